import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { pathBelow } from "../disk-files.ts";

const MOST_BYTES = 256 * 1024 * 1024;
const MOST_FILES = 200;
const LONGEST_MS = 30 * 24 * 60 * 60 * 1000;

/** A test or a sandbox sets another `HOME`, and inherits a variable that still points into the user's own. */
function isInHomeLeft(folder: string, home: string | undefined): boolean {
  if (home === undefined || pathBelow(home, folder) !== undefined) return false;
  try {
    const own = userInfo().homedir;
    return pathBelow(own, folder) !== undefined && own !== "/";
  } catch {
    // A container's user may have no entry.
    return false;
  }
}

/** A `HOME` that is set holds on every system, so that it alone moves the cache. */
function usersCacheFolder({ XDG_CACHE_HOME, HOME, LOCALAPPDATA }: NodeJS.ProcessEnv): string | undefined {
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME) && !isInHomeLeft(XDG_CACHE_HOME, HOME)) return XDG_CACHE_HOME;
  if (HOME === undefined && process.platform === "win32") return LOCALAPPDATA;
  const home = HOME ?? homedir();
  if (!isAbsolute(home) || !existsSync(home)) return undefined;
  return join(home, process.platform === "darwin" ? "Library/Caches" : ".cache");
}

const realPathOf = (path: string): string =>
  existsSync(path) || dirname(path) === path
    ? realpathSync.native(path)
    : join(realPathOf(dirname(path)), basename(path));

/** Undefined if the project or another user could have put something there. @throws */
export function cacheFolderFor(root: string, env: NodeJS.ProcessEnv): string | undefined {
  const base = usersCacheFolder(env);
  if (base === undefined) return undefined;
  const folder = realPathOf(join(base, "briefcheck"));
  if ([folder, base].some((path) => pathBelow(root, path) !== undefined)) return undefined;
  const stats = statSync(folder, { throwIfNoEntry: false });
  const isPrivate = !stats || !process.getuid || (stats.uid === process.getuid() && (stats.mode & 0o022) === 0);
  return isPrivate ? folder : undefined;
}

export const makeFolder = (folder: string): void => void mkdirSync(folder, { recursive: true, mode: 0o700 });

/** Removes the files that were written longest ago, and with them what a killed run left half written. */
export function prune(folder: string): void {
  const files = readdirSync(folder)
    .filter((name) => /^[\w-]+\.results(?:\.\d+)?$/.test(name))
    .flatMap((name) => {
      const stats = lstatSync(join(folder, name), { throwIfNoEntry: false });
      return stats ? { name, size: stats.size, age: Date.now() - stats.mtimeMs } : [];
    })
    .sort((a, b) => a.age - b.age);
  let bytes = 0;
  files.forEach(({ name, size, age }, newer) => {
    bytes += size;
    if (bytes > MOST_BYTES || newer >= MOST_FILES || age > LONGEST_MS) rmSync(join(folder, name), { force: true });
  });
}
