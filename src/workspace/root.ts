import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

export const CONFIG_FILE = "briefcheck.json";

const HARNESS_MARKS = [".claude", ".agents", ".codex", ".opencode", ".gemini", ".qwen", ".cursor", ".claude-plugin"];
const STICKY_BIT = 0o1000;

/** An empty `.git` folder is no repository; sandboxes leave them behind. */
export function isRepository(folder: string): boolean {
  const mark = statSync(join(folder, ".git"), { throwIfNoEntry: false });
  return mark !== undefined && (mark.isFile() || existsSync(join(folder, ".git/HEAD")));
}

export const standsAlone = (folder: string): boolean => existsSync(join(folder, CONFIG_FILE)) || isRepository(folder);

/** Anyone can leave a mark in a folder such as /tmp. */
const isShared = (folder: string): boolean =>
  ((statSync(folder, { throwIfNoEntry: false })?.mode ?? 0) & STICKY_BIT) !== 0;

/**
 * The project that a folder belongs to: the nearest one with a config file or a git repository, else the nearest with a
 * harness's folder, else the folder itself. The home folder is a project only when the search starts there.
 */
export function findRoot(start: string, home: string | undefined): string {
  const folders = [start];
  for (let at = start; at !== home && dirname(at) !== at; at = dirname(at)) {
    if (dirname(at) === home || isShared(dirname(at))) break;
    folders.push(dirname(at));
  }
  const hasHarnessFolder = (folder: string): boolean => HARNESS_MARKS.some((mark) => existsSync(join(folder, mark)));
  return folders.find(standsAlone) ?? folders.find(hasHarnessFolder) ?? start;
}
