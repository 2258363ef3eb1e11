import { type Change, changesOf } from "../../model/change.ts";
import { uniqueBy } from "../../model/collections.ts";
import type { Finding, Fix, RuleId } from "../../model/finding.ts";
import type { Brief } from "../../model/site.ts";
import type { JudgedSite } from "../../model/verdict.ts";
import type { Workspace } from "../../model/workspace.ts";
import type { CheckResult, Reported } from "../result.ts";
import { suppressionEdits } from "../suppress.ts";
import { copyFinderOf } from "./copies.ts";
import { type Candidate, type FixOptions, type FixPlan, planFrom } from "./plan.ts";
import { rewordBrief } from "./reword.ts";

export type { FixOptions, FixPlan };

const MOST_PASSES = 10;

export const isCertain = (fix: Fix | undefined): fix is Fix => fix !== undefined && fix.doubt === undefined;

/** Whether `--fix` concerns itself with a finding. A note is not worth a change unless its rule is asked for. */
export const isTakenUp = ({ rule, severity, personal }: Reported, rules: readonly RuleId[] = []): boolean =>
  !personal && (rules.length > 0 ? rules.includes(rule) : severity !== "note");

/** The certain fixes of these findings. */
export const candidatesOf = (findings: readonly Reported[]): Candidate[] =>
  findings.flatMap((finding): Candidate[] => {
    const { fix, site } = finding;
    if (!isCertain(fix)) return [];
    // A check in memory cannot see where a link leads.
    if (fix.relinks?.length) return [{ fix, finding, helped: () => true }];
    const helped: Candidate["helped"] = (trial) =>
      site && trial.hasClosed(site) ? !trial.hasNewError(site) : trial.hasMended(finding);
    return [{ fix, finding, helped }];
  });

/** Plans the certain fixes of `result`, or of some rules only. It writes nothing. */
export function planFixes(result: CheckResult, options: FixOptions, rules?: readonly RuleId[]): FixPlan {
  let plan: FixPlan = { changes: [], relinks: [], made: [], dropped: [], refusals: [], result };
  const settled = new Set<string>();
  const isAtSite = ({ site }: Finding): boolean => site !== undefined;
  // One fix may open the way to another, and a second run must find nothing left to do.
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const tried = plan.made.length + plan.dropped.length;
    // Fixes at sites go last, since a rename or a tool list decides what a guard may ban.
    for (const atSites of [false, true]) {
      const findings = plan.result.findings.filter(
        (finding) => isAtSite(finding) === atSites && isTakenUp(finding, rules) && !settled.has(finding.fingerprint),
      );
      const next = planFrom(plan.result, candidatesOf(findings), options);
      const relinked = next.made.filter(({ fix }) => fix.relinks?.length);
      for (const { finding } of [...next.dropped, ...relinked]) settled.add(finding?.fingerprint ?? "");
      plan = {
        changes: [...plan.changes, ...next.changes],
        relinks: uniqueBy([...plan.relinks, ...next.relinks], ({ file }) => file),
        made: [...plan.made, ...next.made],
        dropped: [...plan.dropped, ...next.dropped],
        refusals: uniqueBy([...plan.refusals, ...next.refusals], ({ message }) => message),
        result: next.result,
      };
    }
    if (plan.made.length + plan.dropped.length === tried) break;
  }
  return plan;
}

/** Plans a fix that closes one site of `result`, whether or not a finding asks for it. */
export const planClosing = (result: CheckResult, site: JudgedSite, fix: Fix, options: FixOptions): FixPlan =>
  planFrom(result, [{ fix, helped: (trial) => trial.hasClosed(site) && !trial.hasNewError(site) }], options);

/** Plans the comments that accept these findings, tried as any fix is. */
export function planAcceptance(
  result: CheckResult,
  findings: readonly Reported[],
  reason: string,
  options: FixOptions,
): FixPlan {
  const comments: Candidate = {
    fix: { title: "Accept", edits: suppressionEdits(result.project.workspace, findings, reason) },
    helped: (trial) => trial.result.hidden.suppressed.length > result.hidden.suppressed.length,
  };
  return planFrom(result, [comments], options);
}

/** The changes that give a brief new text, in its file and in that file's copies. */
export function planReword(workspace: Workspace, brief: Brief, text: string): Change[] {
  const document = workspace.document(brief.file);
  if (!document) return [];
  const edits = rewordBrief(document, brief, text);
  return changesOf(
    workspace,
    copyFinderOf(workspace)(brief.file).flatMap((file) => edits.map((edit) => ({ ...edit, file }))),
  );
}
