import { LIMITS } from "../../model/limits.ts";
import { folderInRepository, GitFailure, gitRecords, readBlobs } from "./run.ts";

/** What uncommitted work and recent commits did to definition files. An age is 0 for the first, then counts commits back. */
export interface RecentChanges {
  /** The last text of each file that was removed, or is being changed. */
  readonly former: ReadonlyMap<string, string>;
  /** The age of that removal or change. */
  readonly left: ReadonlyMap<string, number>;
  /** The age at which each file was first added, if that is recent. */
  readonly added: ReadonlyMap<string, number>;
}

const RECENT_COMMITS = 100;
const STATUS = "status --porcelain -z --untracked-files=all --no-renames -- *.md *.toml".split(" ");
const LOG = `log -${RECENT_COMMITS} --format=%h --raw -z --no-abbrev --no-renames --no-relative`.split(" ");
/** Every plain check asks, and must not wait for a network. */
const OFFLINE = { offline: true };
const DEFINITION_FILE = /(?:^|\/)(?:SKILL\.md|(?:agents?|commands?)\/.*\.(?:md|toml)|[^/]*\.agent\.md)$/;

/** Undefined where git cannot say, as outside a repository, before the first commit or in a partial clone. */
export function recentChanges(root: string): RecentChanges | undefined {
  const folder = folderInRepository(root);
  if (folder === undefined) return undefined;
  const objects = new Map<string, string>();
  const left = new Map<string, number>();
  const added = new Map<string, number>();
  let age = 0;
  const note = (status: string, fromTop: string, object: string): void => {
    const path = folder ? fromTop.slice(folder.length + 1) : fromTop;
    if (!fromTop.startsWith(folder && `${folder}/`) || !DEFINITION_FILE.test(path) || path.includes("\n")) return;
    if (/[A?]/.test(status)) added.set(path, age);
    else if (!objects.has(path)) {
      objects.set(path, object);
      left.set(path, age);
    }
  };

  try {
    for (const record of gitRecords(root, STATUS, OFFLINE))
      note(record.slice(0, 2), record.slice(3), `HEAD:${record.slice(3)}`);
    const records = gitRecords(root, LOG, OFFLINE);
    // A commit's id is followed by two records for each of its files.
    for (let at = 0; at < records.length; at++) {
      const [, , object = "", , status] = records[at]?.split(" ") ?? [];
      if (status === undefined) age++;
      else if (status === "A" || status === "D") note(status, records[++at] ?? "", object);
      else at++;
    }
    const blobs = readBlobs(root, [...objects.values()], OFFLINE);
    const former = [...objects].flatMap(([path, object]) => {
      const blob = blobs.get(object);
      return blob && blob.length <= LIMITS.fileBytes ? [[path, blob.toString()] as const] : [];
    });
    return { former: new Map(former), left, added };
  } catch (error) {
    if (error instanceof GitFailure) return undefined;
    throw error;
  }
}
