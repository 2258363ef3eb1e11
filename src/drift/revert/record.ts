import { textAfterEdit } from "../../hook/edits.ts";
import type { Session } from "../../hook/session.ts";
import { namesIn, readText, replace } from "../../hook/store.ts";
import { groupBy } from "../../model/collections.ts";
import type { Crossing, Edit } from "../effect.ts";
import { isDisposable, isHarnessNote, isLockFile, isManifest } from "../file-kinds.ts";
import type { Hearing, PlacedAccess } from "../hearing.ts";
import { realPath } from "../paths.ts";
import type { Places } from "../places.ts";
import { ABSENT, type Change, changesIn, copyPath, look, recordChange, stateOf, UNCOPIED } from "./changes.ts";
import { privacyOf } from "./private-files.ts";

// Notes what a call is about to change. Its result is worked out beforehand, since whatever is on disk afterwards may
// hold an edit that the user saved while the harness was asking for permission.

const MOST_COPIES = 50;
const MOST_NOTES = 5;

/** The writes that a revert may want back, with the files that they take their bytes from. */
export function writesToRecord({ accesses, others, places }: Hearing, crossings: readonly Crossing[]): PlacedAccess[] {
  const addsPackage = crossings.some(({ kind }) => kind === "dependency");
  const manifests = others
    .flatMap((effect) => (addsPackage && effect.kind === "dependency" && effect.folder) || [])
    .flatMap((folder) => namesIn(folder).map((name) => `${folder}/${name}`))
    .filter((path) => isManifest(path) || isLockFile(path))
    .map((path): PlacedAccess => ({ kind: "write", path, place: places.locate({ kind: "write", path }) }));
  const writes = [...accesses, ...manifests].filter(
    ({ kind, extent }) => kind === "write" && extent !== "names" && extent !== "upkeep",
  );
  const matters = ({ place }: PlacedAccess): boolean =>
    crossings.some(({ subject }) => subject === place.path) ||
    (place.kind === "project" && !isDisposable(place.relative) && !isHarnessNote(place.relative));
  const carriesBytes = writes.some(({ edit }) => edit?.source !== undefined) && writes.some(matters);
  return carriesBytes ? writes : writes.filter(matters);
}

/** What each file holds once all the writes are made, in order. A file whose bytes cannot be told is set to null. */
function resultsOf(writes: readonly PlacedAccess[]): Map<string, Buffer | undefined | null> {
  const results = new Map<string, Buffer | undefined | null>();
  const removed = new Map<string, Buffer | undefined | null>();
  function bytesAt(path: string): Buffer | undefined | null {
    if (results.has(path)) return results.get(path);
    const now = look(path);
    return now ? now.bytes : null;
  }
  function after(edit: Edit, bytes: Buffer | undefined | null): Buffer | undefined | null {
    const source = edit.source && realPath(edit.source);
    if (source) return (edit.moves ? removed.get(source) : bytesAt(source)) ?? null;
    if (edit.removes) return undefined;
    if (bytes === null && edit.content === undefined) return null;
    const text = edit.rewrite?.(bytes?.toString() ?? "") ?? textAfterEdit(bytes?.toString() ?? "", edit);
    return text === undefined ? null : Buffer.from(text);
  }
  for (const { place, edit = {} } of writes) {
    const bytes = edit.content === undefined ? bytesAt(place.path) : null;
    if (edit.removes) removed.set(place.path, bytes);
    results.set(place.path, after(edit, bytes));
  }
  return results;
}

/** What a pause tells the user before they approve these writes. */
export const uncopiedAmong = (writes: readonly PlacedAccess[], { root, show }: Places): string[] =>
  [...new Set(writes.map(({ place }) => place.path))].slice(0, MOST_NOTES).flatMap((path) => {
    const now = look(path);
    const why = now ? now.bytes && privacyOf(root, path, now.bytes) : "odd";
    return why ? `no copy is kept of ${show(path)}, as ${UNCOPIED[why]}, so this cannot be reverted` : [];
  });

export interface Recording {
  readonly session: Session;
  readonly root: string;
  readonly earlier: readonly Change[];
  /** The same when the call has run. */
  readonly call: string;
  approvalOf(path: string): number | undefined;
}

export function recordWrites(
  writes: readonly PlacedAccess[],
  { session, root, earlier, call, approvalOf }: Recording,
): void {
  const turn = session.all("prompt").length;
  const results = resultsOf(writes.slice(0, MOST_COPIES));
  const isCut = new Set(writes.slice(MOST_COPIES).map(({ place }) => place.path));
  for (const [index, [path, own]] of [...groupBy(writes, ({ place }) => place.path)].entries()) {
    const { place } = own[0] as PlacedAccess;
    const { source, moves } = own.findLast(({ edit }) => edit?.source)?.edit ?? {};
    const change = {
      id: `${Date.now().toString(36)}-${process.pid}-${earlier.length + index}`,
      path,
      relative: place.kind === "project" ? place.relative : undefined,
      turn,
      approvedIn: approvalOf(path),
      source: source && realPath(source),
      isMove: moves || undefined,
    };
    const now = isCut.has(path) ? undefined : look(path);
    if (!now) {
      recordChange(session, { ...change, uncopied: isCut.has(path) ? "many" : "odd" });
      continue;
    }

    const [before, result] = [stateOf(now.bytes), results.get(path)];
    const last = earlier.findLast((other) => other.path === path);
    // A run of edits is undone to its start, so only its first needs a copy.
    const continues =
      last?.turn === turn && last.approvedIn === change.approvedIn && last.after === before && result !== undefined;
    const isCopied = last?.before === before && last.turn === turn && last.copy !== undefined;
    const uncopied = continues || isCopied ? last.uncopied : now.bytes && privacyOf(root, path, now.bytes);
    const copy = now.bytes && !continues && !uncopied ? before : undefined;
    if (copy && now.bytes && !isCopied) replace(copyPath(session, copy), now.bytes);
    const isInstall = own.every(({ edit }) => !edit) && (isManifest(path) || isLockFile(path));
    const after = result === null ? undefined : stateOf(result);
    recordChange(session, {
      ...change,
      before,
      after,
      copy,
      uncopied,
      mode: now.mode,
      call: isInstall ? call : undefined,
    });
  }
}

/** The words that a package manager writes around a package's name. */
const DECLARATION = /^(?:\w*dependenc\w+|groups|dev|require|gem|indirect|version|features|v?\d\w*)$/i;

/** Whether a manifest has only gained the packages that a command names. */
function onlyDeclares(before: string, after: string, command: string): boolean {
  const wordsIn = (text: string): string[] => text.toLowerCase().match(/[^\s"'.,:;=<>^~@/()[\]{}_-]+/g) ?? [];
  const counts = new Map<string, number>();
  for (const word of wordsIn(after)) counts.set(word, (counts.get(word) ?? 0) + 1);
  for (const word of wordsIn(before)) counts.set(word, (counts.get(word) ?? 0) - 1);
  const named = new Set(wordsIn(command));
  return [...counts].every(([word, more]) => more === 0 || (more > 0 && (named.has(word) || DECLARATION.test(word))));
}

/** What an install leaves is known only once it has run. Nobody edits a lock file by hand. */
export function recordInstall(session: Session, call: string, command: string): void {
  for (const { id, path, copy, before, ...change } of changesIn(session)) {
    const now = change.call === call ? look(path) : undefined;
    if (!now) continue;
    const old = before === ABSENT ? "" : copy && readText(copyPath(session, copy));
    const isOwn = isLockFile(path) || (old !== undefined && onlyDeclares(old, String(now.bytes ?? ""), command));
    recordChange(session, { id, call: "", after: isOwn ? stateOf(now.bytes) : undefined });
  }
}
