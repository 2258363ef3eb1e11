// What the keys that change files do to the selected row.

import { BASELINE_FILE } from "../engine/baseline.ts";
import { candidatesOf, type FixPlan, isCertain, planClosing, planReword } from "../engine/fix/index.ts";
import { planFrom } from "../engine/fix/plan.ts";
import { fixOfSite, isOpen } from "../engine/fix/remedy.ts";
import { createTrial } from "../engine/fix/trial.ts";
import type { Reported } from "../engine/result.ts";
import type { Change } from "../model/change.ts";
import { UserError } from "../model/errors.ts";
import { compareSeverity } from "../model/finding.ts";
import { isInHome } from "../model/paths.ts";
import type { Brief } from "../model/site.ts";
import type { JudgedSite } from "../model/verdict.ts";
import { plural } from "../model/wording.ts";
import { riskLabel } from "../report/words.ts";
import { previewChanges, previewRelinks } from "../workspace/write.ts";
import type { Dialog } from "./dialogs/dialog.ts";
import { preview } from "./dialogs/preview.ts";
import { prompt } from "./dialogs/prompt.ts";
import { Reword } from "./dialogs/reword.ts";
import { briefBehind, launchOf, leadingMatches } from "./views/site-detail.ts";
import type { Row, Selection } from "./views/view.ts";
import type { Undo, Workbench } from "./workbench.ts";

/** Looks at the check that follows a write, and says what is wrong if anything is. */
export type Review = () => string | undefined;

/** What an action may ask of the session. */
export interface Desk {
  readonly bench: Workbench;
  open(dialog: Dialog): void;
  refuse(text: string): void;
  /** Says that slow work is starting. */
  busy(doing: string): void;
  /** Ends the running check, so that nothing is planned from a stale one. */
  catchUp(): void;
  /** These two make a write that `u` can take back. */
  apply(deed: string, changes: readonly Change[], review?: Review): void;
  commit(deed: string, files: readonly string[], write: () => Undo): void;
}

/** @throws UserError to say why it cannot be done. */
export type Action = (desk: Desk, selection: Selection<Row>) => void;

const UNWRITTEN = "No brief is written here. Press e and write one.";

export const isGuardable = ({ launches }: JudgedSite): boolean =>
  launches.some((launch) => isOpen(launch) && launch.briefs.length > 0);

/** The row has a fix other than the one that closes its site. */
export const hasOwnFix = ({ findings = [] }: Row): boolean => findings.some(({ fix, site }) => !site && isCertain(fix));

function orRefusal(plan: FixPlan, otherwise: string): FixPlan {
  if (plan.changes.length + plan.relinks.length > 0) return plan;
  throw plan.refusals[0] ?? new UserError(`${otherwise} Press e to edit the file.`);
}

function propose(desk: Desk, title: string, deed: string, plan: FixPlan, site: JudgedSite | undefined): void {
  const { bench } = desk;
  const { root } = bench.location;
  const { changes, relinks } = orRefusal(plan, "A second check did not bear the fix out.");
  const after = site && createTrial(bench.result, changes, plan.result).siteAfter(site);
  const files = [...changes, ...relinks].map(({ file }) => file);
  desk.open(
    preview({
      title,
      written: [...previewChanges(root, changes), ...previewRelinks(root, relinks)],
      outcome: ({ colors }) => (site && after ? colors.dim(`${site.risk} → `) + riskLabel(after.risk, colors) : ""),
      apply() {
        try {
          desk.commit(deed, files, () => bench.write(changes, relinks));
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
          // Not thrown on, which would leave open a diff that can never apply.
          desk.refuse(`${error.message}. Press g for a new diff.`);
        }
      },
    }),
  );
}

function whyNoGuard(site: JudgedSite | undefined): string {
  if (!site) return "There is no brief here to guard.";
  if (site.guard === "full") return "This brief has a full guard already.";
  if (site.launches.some(({ briefs }) => briefs.length === 0)) return UNWRITTEN;
  return "This worker cannot load skills, so it needs no guard.";
}

/** Makes the fix that the row advises. On a site with no finding, that is the one that closes it. */
export const guard: Action = (desk, { row }) => {
  const { result, fixOptions } = desk.bench;
  const { site, findings = [] } = row;
  const [own] = candidatesOf(findings.toSorted((a, b) => compareSeverity(b.severity, a.severity)));
  const fix = own?.fix ?? (site && fixOfSite(result, site)) ?? findings.find((finding) => finding.fix)?.fix;
  if (!fix) throw new UserError(whyNoGuard(site));
  if (fix.doubt) throw new UserError(`Left for you: ${fix.doubt}. Press e to edit the file.`);
  desk.busy("Trying the fix…");
  const plan =
    own || !site ? planFrom(result, own ? [own] : [], fixOptions) : planClosing(result, site, fix, fixOptions);
  propose(desk, fix.title, "Made the fix", plan, site);
};

const briefsIn = ({ result }: Workbench, file: string): Brief[] =>
  result.project
    .sites()
    .flatMap(({ launches }) => launches.flatMap(({ briefs }) => briefs))
    .filter((brief) => brief.file === file);

/** The brief in the latest check, so that a draft survives edits to the rest of its file. */
function briefNow(bench: Workbench, before: Brief): Brief {
  const distance = ({ start }: Brief): number => Math.abs(start - before.start);
  const [brief] = briefsIn(bench, before.file)
    .filter(({ text }) => text === before.text)
    .sort((a, b) => distance(a) - distance(b));
  if (!brief) throw new UserError("The brief has changed on disk, so this draft was not saved.");
  return brief;
}

const lettersOf = (text: string): string => text.replace(/[^\p{Ll}\p{Lu}\p{Lo}]+/gu, "");

function saveDraft(desk: Desk, brief: Brief, draft: string): void {
  const { bench } = desk;
  desk.catchUp();
  const changes = planReword(bench.result.project.workspace, briefNow(bench, brief), draft);
  const letters = lettersOf(draft);
  // A fence line or a blank one can end a brief early, and what is cut off would then look safe.
  desk.apply("Reworded the brief", changes, () =>
    briefsIn(bench, brief.file).some(({ text }) => lettersOf(text).includes(letters))
      ? undefined
      : "Saved, but not all of it now reads as the brief. Press u to undo, or e to look.",
  );
}

export const reword: Action = (desk, { row: { site, match: own }, across }) => {
  if (!site) throw new UserError("There is no brief here to reword.");
  const { bench } = desk;
  const match = own ?? leadingMatches(site)[across];
  const launch = launchOf(site, match);
  const brief = briefBehind(launch, match);
  if (!brief) throw new UserError(UNWRITTEN);
  if (isInHome(brief.file)) throw new UserError("This brief lies outside the project.");
  if (brief.firstLiteral)
    throw new UserError("Code puts this brief together from pieces, so reword it in your editor.");
  const save = (draft: string): void => saveDraft(desk, brief, draft);
  desk.open(new Reword({ project: bench.result.project, site, launch, brief, match, save }));
};

function closable({ findings = [] }: Row): Reported[] {
  const shared = findings.filter(({ personal }) => !personal);
  if (shared.length > 0) return shared;
  throw new UserError(
    findings.length > 0 ? "Only your home folder brings this about, so it fails no check." : "Nothing is open here.",
  );
}

export const accept: Action = (desk, { row }) => {
  const findings = closable(row);
  const { bench } = desk;
  const { workspace } = bench.result.project;
  const counted = plural(findings.length, "finding");
  function onEnter(reason: string): void {
    if (reason.trim() === "") throw new UserError("Give a reason: it goes into the comment.");
    desk.catchUp();
    const files = findings.map((finding) => (finding.site ?? finding).file);
    const isStale = (file: string): boolean =>
      workspace.document(file)?.text !== bench.result.project.workspace.document(file)?.text;
    if (files.some(isStale)) throw new UserError("The file has changed on disk. Press Escape and look again.");
    desk.busy("Writing the comment…");
    const { changes } = orRefusal(bench.planAcceptance(findings, reason), "No comment can accept this.");
    desk.apply(`Accepted ${counted} with a comment`, changes);
  }
  desk.open(prompt({ label: `Accept ${counted} because:`, verbs: ["accept", "cancel"], onEnter }));
};

export const defer: Action = (desk, { row }) => {
  const findings = closable(row);
  desk.commit(`Deferred ${plural(findings.length, "finding")} to ${BASELINE_FILE}`, [], () =>
    desk.bench.defer(findings),
  );
};
