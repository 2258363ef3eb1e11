// A folder may come with its `.git`, whose settings can name programs. None of them may run.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** What must be added to a git command in one repository. */
export interface Precautions {
  /** Settings to override, by key. */
  readonly settings: ReadonlyMap<string, string>;
  /** A partial clone may fetch what it lacks. */
  readonly mayFetch: boolean;
}

const FILTER = /^(filter\..*\.)[a-z]+$/s;
const RUNS_ON_FETCH =
  /^(?:core\.(?:sshcommand|gitproxy|askpass|alternaterefscommand)|credential\.(?:.*\.)?helper|remote\..*\.(?:uploadpack|vcs)|gc\.recentobjectshook)$/s;
/** A word of each of those keys, and of the ways to bring in another file. */
const MAY_NAME_PROGRAM = /filter|include|worktreeconfig|command|proxy|askpass|credential|uploadpack|vcs|hook/i;

/** Most repositories set nothing of the kind, which shows without asking git. */
function isPlain(root: string): boolean {
  try {
    const isOwnFolder = process.env.GIT_DIR === undefined && process.env.GIT_COMMON_DIR === undefined;
    return (
      isOwnFolder &&
      !existsSync(join(root, ".git/commondir")) &&
      existsSync(join(root, ".git/HEAD")) &&
      !MAY_NAME_PROGRAM.test(readFileSync(join(root, ".git/config"), "utf8"))
    );
  } catch {
    return false;
  }
}

/** `listKeys` gives git's scope and key of every setting, in turns. The user's own settings are trusted. */
export function precautionsFor(root: string, listKeys: () => readonly string[]): Precautions {
  const records = isPlain(root) ? [] : listKeys();
  const keys = records.filter((_, at) => records[at - 1] === "local" || records[at - 1] === "worktree");
  const settings = new Map([
    ["core.fsmonitor", "false"],
    ["core.hooksPath", "/dev/null"],
  ]);
  for (const filter of keys.flatMap((key) => FILTER.exec(key)?.[1] ?? [])) {
    for (const step of ["clean", "smudge", "process"]) settings.set(filter + step, "");
    settings.set(`${filter}required`, "false");
  }
  return { settings, mayFetch: !keys.some((key) => RUNS_ON_FETCH.test(key)) };
}
