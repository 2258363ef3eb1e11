import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { Session } from "../../hook/session.ts";
import { append, digest, namesIn, readBytes, readRecords, remove } from "../../hook/store.ts";

// The record of what the agents did to each file. A file's state is the digest of its bytes, or ABSENT.

export const ABSENT = "absent";

/** Why no copy is kept of a file. */
export const UNCOPIED = {
  odd: "it is a folder, a link, a pattern or a large file",
  ignored: "git ignores it",
  secret: "it may hold a secret",
  many: "the command changes too many files",
} as const;

/** One call's write to one file. */
export interface Change {
  readonly id: string;
  readonly path: string;
  /** Undefined outside the project. */
  readonly relative?: string | undefined;
  /** How many prompts the user had given. */
  readonly turn: number;
  /** The pause whose "proceed" let it through. */
  readonly approvedIn?: number | undefined;
  readonly before?: string | undefined;
  /** What the call itself leaves. Undefined where that cannot be told from an edit of the user's. */
  readonly after?: string | undefined;
  /** The file in `copies/` that holds the bytes before. */
  readonly copy?: string | undefined;
  readonly uncopied?: keyof typeof UNCOPIED | undefined;
  readonly mode?: number | undefined;
  /** The file that it was copied or moved from. */
  readonly source?: string | undefined;
  readonly isMove?: boolean | undefined;
  /** For a manifest or lock file, the install command whose end shows `after`. */
  readonly call?: string | undefined;
}

const LARGEST_COPY = 4 * 1024 * 1024;

const indexOf = (session: Session): string => join(session.folder, "changes.jsonl");
export const copyPath = (session: Session, name: string): string => join(session.folder, "copies", name);

export function stateOf(bytes: Buffer | undefined): string {
  if (!bytes) return ABSENT;
  // Four bytes to a step, since a run this short is never compiled.
  const words = new Int32Array(Math.ceil(bytes.length / 4));
  new Uint8Array(words.buffer).set(bytes);
  return `${bytes.length}-${digest(words)}`;
}

/** A file as it is now. Undefined for anything but a plain file of modest size, or none. */
export function look(path: string): { bytes: Buffer | undefined; mode?: number } | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return path.includes("*") ? undefined : { bytes: undefined };
    return stats.isFile() && stats.size <= LARGEST_COPY ? { bytes: readBytes(path), mode: stats.mode } : undefined;
  } catch {
    return undefined;
  }
}

/** A later record with the same id adds to the first. */
type Stored = Change & { readonly reverted?: true; readonly was?: "file" | "absent" | "uncopied" };

export const recordChange = (session: Session, record: Partial<Stored> & Pick<Change, "id">): void =>
  append(indexOf(session), record);

/** Version 0.1.0 said only what a file `was`, and kept its states as the copies `ID.before` and `ID.after`. */
function migrated(session: Session, { was, ...change }: Stored): Change {
  if (was === undefined) return change;
  if (was === "uncopied") return { ...change, uncopied: "odd" };
  const [before, after] = ["before", "after"].map((end) =>
    stateOf(readBytes(copyPath(session, `${change.id}.${end}`))),
  );
  return {
    ...change,
    before: was === "file" && before === ABSENT ? "lost" : before,
    after,
    copy: `${change.id}.before`,
  };
}

/** Oldest first, without those that were reverted. */
export function changesIn(session: Session): Change[] {
  const byId = new Map<string, Stored>();
  for (const record of readRecords<Stored>(indexOf(session)))
    byId.set(record.id, { ...byId.get(record.id), ...record });
  return [...byId.values()].flatMap((change) => (change.reverted || !change.path ? [] : migrated(session, change)));
}

/** Whether a revert could still take in a change: it was approved, or a boundary set now would apply to it. */
export const isInReach = ({ approvedIn, turn }: Change, prompts: number): boolean =>
  approvedIn !== undefined || turn >= prompts - 1;

export function dropNeedlessCopies(session: Session, prompts: number): void {
  const names = namesIn(copyPath(session, ""));
  if (names.length === 0) return;
  const needed = changesIn(session).filter((change) => isInReach(change, prompts));
  const kept = new Set(needed.flatMap(({ id, copy }) => [copy, `${id}.after`]));
  for (const name of names) if (!kept.has(name) && !name.endsWith(".tmp")) remove(copyPath(session, name));
}
