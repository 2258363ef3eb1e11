import { editFixes } from "../engine/fix/fix.ts";
import { unguardedIn } from "../engine/fix/guard-fixes.ts";
import { type FixOptions, type FixPlan, planFixes } from "../engine/fix/index.ts";
import type { CheckResult } from "../engine/result.ts";
import { listOf, plural } from "../model/wording.ts";
import { toPatch } from "../report/patch.ts";
import { oneLine } from "../report/text.ts";
import type { Location } from "../workspace/locate.ts";
import { StaleFile, UnwritableFile } from "../workspace/safe-write.ts";
import { previewChanges, refusalOf, type Written, writeChanges } from "../workspace/write.ts";
import { printExactly, terminalStyle } from "./terminal.ts";

const SAYS_GENERATED = /<!--[^>]{0,200}\b(?:auto-?generated|generated (?:from|by)|do not edit)\b/i;

export interface FixFlags extends Pick<FixOptions, "recheck"> {
  /** Print the diff and write nothing. */
  readonly dryRun?: boolean | undefined;
  /** The result is of the index, so what is written still has to be staged. */
  readonly staged?: boolean | undefined;
}

export interface FixOutcome {
  /** What is left to report. After a dry run, all that there was. */
  readonly result: CheckResult;
  /** A file could not be written, and the exit status must be 2. */
  readonly refused: boolean;
}

/** Performs `--fix` or `--dry-run`. Only the diff goes to standard output; what was done goes to standard error. */
export function runFix({ root }: Location, result: CheckResult, flags: FixFlags): FixOutcome {
  const { recheck, dryRun, staged } = flags;
  const plan = planFixes(result, {
    recheck,
    refusalOf(file) {
      const refusal = refusalOf(root, file, result.project.workspace.document(file)?.text ?? "");
      return staged && refusal instanceof StaleFile ? new UnwritableFile(file, "it has unstaged changes") : refusal;
    },
  });
  const written = (dryRun ? previewChanges : writeChanges)(root, plan.changes);
  if (dryRun) printExactly(toPatch(written, terminalStyle()));
  const notes = [
    summaryOf(plan, written.length, flags),
    ...baselineNote(result),
    ...generatedNote(written),
    ...plan.dropped.map(
      ({ place, obstacle = "no safe fix was found" }) => `${place.file}:${place.line}: left for you: ${obstacle}.`,
    ),
    ...plan.refusals.map(({ message }) => `briefcheck: ${message}`),
  ];
  process.stderr.write(notes.map((note) => `${oneLine(note)}\n`).join(""));
  return { result: dryRun ? result : plan.result, refused: plan.refusals.length > 0 };
}

function summaryOf({ made }: FixPlan, files: number, { dryRun, staged }: FixFlags): string {
  if (made.length === 0) return dryRun ? "Nothing would change." : "Nothing was changed.";
  const guards = made.filter(({ kind }) => kind === "guard").length;
  const references = made.length - guards;
  const deeds = [
    guards > 0 && `${dryRun ? "add" : "added"} ${plural(guards, "guard")}`,
    references > 0 && `${dryRun ? "rewrite" : "rewrote"} ${plural(references, "reference")}`,
  ].filter((deed) => deed !== false);
  const what = `${listOf(deeds)} in ${plural(files, "file")}.`;
  if (dryRun) return `Would ${what}`;
  return `${what.charAt(0).toUpperCase()}${what.slice(1)}${staged ? " Nothing was staged: review the changes, then `git add` them." : ""}`;
}

function baselineNote({ hidden }: CheckResult): string[] {
  const count = unguardedIn(hidden.baselined).length + editFixes(hidden.baselined).length;
  return count > 0 ? [`Add --no-baseline to fix ${plural(count, "finding")} in the baseline too.`] : [];
}

/** The fix is still made, since the generated file is the one that an agent reads. */
function generatedNote(written: readonly Written[]): string[] {
  const files = written
    .filter(({ before }) => SAYS_GENERATED.test(before.toString("utf8", 0, 4096)))
    .map(({ file }) => file);
  return files.length > 0
    ? [`Make the same change in the source of ${listOf(files, 2)}, or the next build will undo it.`]
    : [];
}
