import { type Change, changesOf, textAfter } from "../../model/change.ts";
import { groupBy, indexBy, uniqueBy } from "../../model/collections.ts";
import type { UserError } from "../../model/errors.ts";
import type { Files } from "../../model/files.ts";
import type { Edit, Fix, Relink } from "../../model/finding.ts";
import { memo } from "../../model/lazy.ts";
import type { Span } from "../../model/span.ts";
import type { Workspace } from "../../model/workspace.ts";
import { MemoryFiles } from "../../workspace/memory-files.ts";
import type { CheckResult, Reported } from "../result.ts";
import { copyFinderOf } from "./copies.ts";
import { createTrial, damageOf, type Trial } from "./trial.ts";

/** A certain fix, which is kept only if a second check shows that it helps. */
export interface Candidate {
  readonly fix: Fix;
  /** Undefined when a guard was asked for by site. */
  readonly finding?: Reported | undefined;
  helped(trial: Trial): boolean;
}

export interface FixOptions {
  /** The check that gave the result, run on other files. */
  recheck(files: Files): CheckResult;
  /** Why a file cannot be written, if it cannot. Fixes that need it are left out. */
  refusalOf?(file: string): UserError | undefined;
}

/** Fixes that have been tried in memory. Nothing is written yet. */
export interface FixPlan {
  /** A file may have several, to be made in order. */
  readonly changes: readonly Change[];
  readonly relinks: readonly Relink[];
  readonly made: readonly Candidate[];
  /** Those that did not help, or harmed something else. */
  readonly dropped: readonly Candidate[];
  readonly refusals: readonly UserError[];
  /** What a check finds once the changes are made. It cannot see the relinks. */
  readonly result: CheckResult;
}

/** Checks after which only the nearest fix is blamed for damage, and checks in all, however many fixes there are. */
const RETRIES = 3;
const MOST_CHECKS = 6;

const keyOf = ({ file, start, end, text }: Edit): string => `${file}\n${start}\n${end}\n${text}`;

/** Tries all the fixes at once, and again without those that fail, until a check finds nothing wrong with the rest. */
export function planFrom(before: CheckResult, candidates: readonly Candidate[], options: FixOptions): FixPlan {
  const { workspace } = before.project;
  const copiesOf = copyFinderOf(workspace);
  const inCopies = memo((edits: readonly Edit[]) =>
    edits.flatMap((edit) => copiesOf(edit.file).map((file): Edit => ({ ...edit, file }))),
  );
  const editsOf = ({ fix }: Candidate): Edit[] => inCopies(fix.edits);
  const refusalOf = memo((file: string) => options.refusalOf?.(file));
  const refusalsOf = (candidate: Candidate): UserError[] =>
    editsOf(candidate).flatMap(({ file }) => refusalOf(file) ?? []);

  const refusals = [...new Set(candidates.flatMap(refusalsOf))];
  let left = withoutOverlaps(
    candidates.filter((candidate) => refusalsOf(candidate).length === 0),
    editsOf,
  );
  const dropped: Candidate[] = [];
  for (let checks = 0; checks < MOST_CHECKS && left.length > 0; checks++) {
    const changes = changesOf(workspace, uniqueBy([...new Set(left.map(editsOf))].flat(), keyOf));
    const texts = new Map(changes.map((change) => [change.file, textAfter(change)]));
    const result = options.recheck(new MemoryFiles(texts, workspace.files));
    const trial = createTrial(before, changes, result);

    const inFile = indexBy(left, (candidate) => editsOf(candidate).map(({ file }) => file));
    // The nearest fix is the likeliest cause. If the damage outlasts the retries, the whole file is given up.
    const blamed = [...groupBy(damageOf(before, changes, trial), ({ file }) => file)].flatMap(([file, places]) => {
      const suspects = inFile.get(file) ?? [];
      return checks < RETRIES ? places.flatMap((place) => nearestTo(place, suspects, editsOf, workspace)) : suspects;
    });
    const failed = new Set([...blamed, ...left.filter((candidate) => !candidate.helped(trial))]);
    if (failed.size === 0) {
      const relinks = uniqueBy(
        left.flatMap(({ fix }) => fix.relinks ?? []),
        ({ file }) => file,
      );
      return { changes, relinks, made: left, dropped, refusals, result };
    }
    dropped.push(...failed);
    left = left.filter((candidate) => !failed.has(candidate));
  }
  return { changes: [], relinks: [], made: [], dropped: [...dropped, ...left], refusals, result: before };
}

/** Of two fixes that rewrite the same text differently, the later waits for the next pass. */
function withoutOverlaps(candidates: readonly Candidate[], editsOf: (candidate: Candidate) => Edit[]): Candidate[] {
  const takenIn = memo((_file: string) => new Map<number, string>());
  // The end counts too, so that two insertions at one place are made one after the other.
  const offsetsOf = ({ start, end }: Edit): number[] => Array.from({ length: end - start + 1 }, (_, at) => start + at);
  const takes = memo((edits: Edit[]): boolean => {
    const claims = edits.map((edit) => ({ taken: takenIn(edit.file), key: keyOf(edit), offsets: offsetsOf(edit) }));
    if (claims.some(({ taken, key, offsets }) => offsets.some((at) => (taken.get(at) ?? key) !== key))) return false;
    for (const { taken, key, offsets } of claims) for (const at of offsets) taken.set(at, key);
    return true;
  });
  return candidates.filter((candidate) => takes(editsOf(candidate)));
}

/** Several findings may share the nearest edit. */
function nearestTo(
  place: Span,
  suspects: readonly Candidate[],
  editsOf: (candidate: Candidate) => Edit[],
  workspace: Workspace,
): Candidate[] {
  const distanceOf = ({ file, start }: Edit): number => {
    if (file !== place.file) return Number.POSITIVE_INFINITY;
    const line = workspace.document(file)?.lineAt(start) ?? 1;
    return Math.max(0, place.line - line, line - place.endLine);
  };
  const least = (distances: readonly number[]): number =>
    distances.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  const distances = suspects.map((candidate) => least(editsOf(candidate).map(distanceOf)));
  const nearest = least(distances);
  return suspects.filter((_, index) => distances[index] === nearest);
}
