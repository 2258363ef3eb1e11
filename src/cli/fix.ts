import type { Checked } from "../engine/check-location.ts";
import { type FixPlan, isCertain, isTakenUp, planFixes } from "../engine/fix/index.ts";
import { filesOf } from "../engine/fix/ownership.ts";
import type { CheckResult, Reported } from "../engine/result.ts";
import { compareText, groupBy } from "../model/collections.ts";
import type { RuleId } from "../model/finding.ts";
import { memo } from "../model/lazy.ts";
import { listOf, plural } from "../model/wording.ts";
import { toPatch } from "../report/patch.ts";
import { oneLine } from "../report/text.ts";
import { type Replacement, replaceEach, StaleFile, UnwritableFile } from "../workspace/safe-write.ts";
import { previewChanges, previewRelinks, refusalOf } from "../workspace/write.ts";
import { printExactly, terminalStyle } from "./terminal.ts";

const NOT_BORNE_OUT = "a second check, with the change made in memory, did not bear it out";
const REASONS_SHOWN = 10;
const PLACES_A_REASON = 2;

export interface FixFlags {
  /** Print the diff and write nothing. */
  readonly dryRun?: boolean | undefined;
  /** The result is of the index, so what is written still has to be staged. */
  readonly staged?: boolean | undefined;
  readonly rule?: readonly RuleId[] | undefined;
}

export interface FixOutcome {
  /** What is left to report. After a dry run, all that there was. */
  readonly result: CheckResult;
  /** A file could not be written, and the exit status must be 2. */
  readonly refused: boolean;
}

/**
 * Performs `--fix` or `--dry-run`. Only the diff goes to standard output; what was done goes to standard error.
 * @param checkAgain Reads the project anew, so that the report is the one that the next `check` gives.
 */
export function runFix(root: string, checked: Checked, flags: FixFlags, checkAgain: () => CheckResult): FixOutcome {
  const { result, recheck } = checked;
  const { dryRun, staged, rule } = flags;
  const refusalFor = (file: string): UnwritableFile | undefined => {
    const refusal = refusalOf(root, file, result.project.workspace.document(file)?.text ?? "");
    return staged && refusal instanceof StaleFile ? new UnwritableFile(file, "it has unstaged changes") : refusal;
  };
  const plan = planFixes(result, { recheck, refusalOf: memo(refusalFor) }, rule);
  const left: UnwritableFile[] = [];
  const leave = (refusal: UnwritableFile): void => void left.push(refusal);
  const planned = [...previewChanges(root, plan.changes, leave), ...previewRelinks(root, plan.relinks, leave)];
  if (dryRun) printExactly(toPatch(planned, terminalStyle()));
  else left.push(...replaceEach(root, planned));

  const unchanged = new Set(left.map(({ file }) => file));
  const written = planned.filter(({ file }) => !unchanged.has(file));
  const after = withDoubts(dryRun || staged || planned.length + left.length === 0 ? plan.result : checkAgain(), plan);
  const refusals = [...plan.refusals, ...left];
  const notes = [
    ...doneLines(plan, written, unchanged, flags),
    ...leftLines(after.findings.filter((finding) => isTakenUp(finding, rule))),
    ...baselineNote(result, rule),
    ...refusals.map(({ message }) => `briefcheck: ${message}`),
  ];
  process.stderr.write(notes.map((note) => `${/^ */.exec(note)?.[0]}${oneLine(note.trimStart())}\n`).join(""));
  return { result: dryRun ? result : after, refused: refusals.length > 0 };
}

/** The report must not go on offering a fix that was tried and dropped. */
function withDoubts(result: CheckResult, { dropped }: FixPlan): CheckResult {
  const failed = new Set(dropped.map(({ finding }) => finding?.fingerprint));
  const findings = result.findings.map((finding) =>
    isCertain(finding.fix) && failed.has(finding.fingerprint)
      ? { ...finding, fix: { ...finding.fix, doubt: NOT_BORNE_OUT } }
      : finding,
  );
  return { ...result, findings };
}

function doneLines(
  { made }: FixPlan,
  written: readonly Replacement[],
  unchanged: ReadonlySet<string>,
  { dryRun, staged }: FixFlags,
): string[] {
  if (written.length === 0) return [dryRun ? "Nothing would change." : "Nothing was changed."];
  const fixed = made.filter(({ fix }) => !filesOf(fix).some((file) => unchanged.has(file)));
  const what = `${plural(fixed.length, "finding")} in ${plural(written.length, "file")}`;
  // The diff names them already.
  if (dryRun) return [`Would fix ${what}.`];
  return [
    `Fixed ${what}:`,
    ...written.map(({ file }) => `  ${file}`).sort(compareText),
    ...(staged ? ["Nothing was staged: review the changes, then `git add` them."] : []),
  ];
}

function leftLines(findings: readonly Reported[]): string[] {
  const doubted = findings.filter(({ fix }) => fix?.doubt);
  if (doubted.length === 0) return [];
  const reasons = [...groupBy(doubted, ({ fix }) => fix?.doubt)].sort(([, a], [, b]) => b.length - a.length);
  const rest = reasons.length - REASONS_SHOWN;
  return [
    `Left ${plural(doubted.length, "finding")} for you:`,
    ...reasons.slice(0, REASONS_SHOWN).map(([doubt, own]) => {
      const places = new Set(own.map(({ file, line }) => `${file}:${line}`));
      return `  ${listOf([...places], PLACES_A_REASON)}: ${doubt}.`;
    }),
    ...(rest > 0 ? [`  and ${plural(rest, "more reason")}, which \`briefcheck --all\` gives.`] : []),
  ];
}

function baselineNote({ hidden }: CheckResult, rules: readonly RuleId[] | undefined): string[] {
  const { length } = hidden.baselined.filter((finding) => isTakenUp(finding, rules) && isCertain(finding.fix));
  return length > 0 ? [`Add --no-baseline to fix ${plural(length, "finding")} in the baseline too.`] : [];
}
