import { parse, relative } from "node:path";
import type { Session } from "../../hook/session.ts";
import { readBytes } from "../../hook/store.ts";
import { groupBy } from "../../model/collections.ts";
import { type Replacement, refusalIn, replaceFiles } from "../../workspace/safe-write.ts";
import { realPath } from "../paths.ts";
import { ABSENT, type Change, copyPath, look, recordChange, stateOf, UNCOPIED } from "./changes.ts";

/** How far one file can be taken back. */
interface Plan {
  readonly path: string;
  readonly undone: readonly Change[];
  readonly replacement?: Replacement | undefined;
  /** Why it cannot be taken all the way. */
  readonly obstacle?: string | undefined;
}

/** The two ends of a move, or of a copy whose original went later. Undoing one end alone could lose the file. */
const areEnds = (target: Change, source: Change): boolean =>
  source.after === ABSENT &&
  source.before !== ABSENT &&
  source.path !== target.path &&
  (target.source === source.path || (target.after === source.before && !/^0-/.test(source.before ?? "0-")));

/** The changes, in sets that are undone together: those to one file, and both ends of each move. */
function setsOf(wanted: readonly Change[], all: readonly Change[]): Change[][] {
  const taken = new Set<Change>();
  return wanted.flatMap((first) => {
    if (taken.has(first)) return [];
    const set = new Set([first]);
    for (const change of set) {
      taken.add(change);
      for (const other of all) {
        const isSameFile = other.path === change.path && wanted.includes(other);
        if (isSameFile || areEnds(change, other) || areEnds(other, change)) set.add(other);
      }
    }
    return [all.filter((change) => set.has(change))];
  });
}

/** `changes` are to one file, oldest first. */
function planFor(session: Session, path: string, changes: readonly Change[], all: readonly Change[]): Plan {
  const now = realPath(path) === path ? look(path) : undefined;
  const refusal = (obstacle: string): Plan => ({ path, undone: [], obstacle });
  const uncopied = changes.find((change) => change.uncopied)?.uncopied;
  if (uncopied) return refusal(`no copy was kept, as ${UNCOPIED[uncopied]}`);
  if (!now) return refusal("it has changed since");

  const present = stateOf(now.bytes);
  const copyOf = (state: string | undefined): string | undefined =>
    all.find((change) => change.before === state && change.copy)?.copy;
  let [state, obstacle] = [present as string | undefined, undefined as string | undefined];
  const undone: Change[] = [];
  for (const change of changes.toReversed()) {
    const copy = copyOf(change.before);
    // A call that was refused or failed has left the file as it was.
    if (state !== change.before) {
      if (change.isMove && !all.some((other) => areEnds(change, other)))
        obstacle = "it was moved here from a place that is not known";
      else if (change.after === undefined)
        obstacle = `what the command wrote cannot be told from an edit of yours${copy ? `; the earlier text is in ${copyPath(session, copy)}` : ""}`;
      else if (state !== change.after) obstacle = "it has changed since";
    } else if (state === present && change.after === undefined && change.mode !== now.mode)
      obstacle = "its mode has changed";
    if (obstacle) break;
    state = change.before;
    undone.push(change);
  }
  if (state === present) return { path, undone, obstacle };
  const copy = copyOf(state);
  const after = copy && state !== ABSENT ? readBytes(copyPath(session, copy)) : undefined;
  if (stateOf(after) !== state) return refusal(obstacle ?? "its copy is gone");
  const file = relative(parse(path).root, path);
  return { path, undone, obstacle, replacement: { file, before: now.bytes, after, mode: undone.at(-1)?.mode } };
}

export interface Result {
  readonly path: string;
  /** Undefined if it is restored. */
  readonly obstacle?: string | undefined;
}

function plansFor(session: Session, set: readonly Change[], all: readonly Change[]): Plan[] {
  const plans = [...groupBy(set, ({ path }) => path)].map(([path, own]) => planFor(session, path, own, all));
  if (plans.length === 1 || plans.every(({ obstacle }) => !obstacle)) return plans;
  const tied = "it is one end of a move whose other end cannot be undone";
  return plans.map(({ path, obstacle = tied }) => ({ path, undone: [], obstacle }));
}

/** What `undo` would do. */
export const previewUndo = (session: Session, wanted: readonly Change[], all: readonly Change[]): Result[] =>
  setsOf(wanted, all).flatMap((set) => plansFor(session, set, all));

export function undo(session: Session, wanted: readonly Change[], all: readonly Change[]): Result[] {
  return setsOf(wanted, all).flatMap((set): Result[] => {
    const plans = plansFor(session, set, all);
    // An approved write may lie anywhere, so the boundary is the whole disk.
    const disk = parse(plans[0]?.path ?? "").root;
    const failure = refusalIn(() =>
      replaceFiles(
        disk,
        plans.flatMap(({ replacement }) => replacement ?? []),
      ),
    );
    if (failure) return plans.map(({ path }) => ({ path, obstacle: failure.reason }));
    for (const { id } of plans.flatMap(({ undone }) => undone)) recordChange(session, { id, reverted: true });
    return plans;
  });
}
