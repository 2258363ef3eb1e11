import { realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { UserError } from "../model/errors.ts";
import { DiskFiles, type DiskOptions, pathBelow } from "./disk-files.ts";
import { trackedFiles } from "./git/tracked.ts";
import { findRoot, standsAlone } from "./root.ts";

export interface LocateOptions {
  readonly cwd?: string | undefined;
  /** Files or folders as the user typed them. */
  readonly paths?: readonly string[] | undefined;
  /** False leaves out the home folder. */
  readonly user?: boolean | undefined;
  readonly env?: NodeJS.ProcessEnv | undefined;
}

/** A project on disk. */
export interface Location extends DiskOptions {
  /** The paths that were named, relative to the root. Empty means the whole project. */
  readonly named: readonly string[];
  /** A fresh view each time, since a view remembers the folders that it has listed. */
  open(): DiskFiles;
}

/** Each folder's variable, and the folder's place below the variable's value. */
const MOVABLE_HOMES = [
  ["~/.claude", "CLAUDE_CONFIG_DIR", ""],
  ["~/.codex", "CODEX_HOME", ""],
  ["~/.copilot", "COPILOT_HOME", ""],
  ["~/.gemini", "GEMINI_CLI_HOME", ".gemini"],
  ["~/.qwen", "QWEN_HOME", ""],
  ["~/.openclaw", "OPENCLAW_STATE_DIR", ""],
  ["~/.config", "XDG_CONFIG_HOME", ""],
] as const;

/** @throws UserError if a path does not exist, or the paths belong to different projects. */
export function locateProject({
  cwd = process.cwd(),
  paths = [],
  user = true,
  env = process.env,
}: LocateOptions): Location {
  const home = env.HOME ?? homedir();
  const here = realpathSync(cwd);
  const targets = paths.map((path) => {
    const absolute = resolve(here, path.replaceAll("\\", "/"));
    const stats = statSync(absolute, { throwIfNoEntry: false });
    if (!stats) throw new UserError(`${path}: no such file or folder`);
    // A link inside the project keeps the name by which the project knows it.
    const known =
      pathBelow(here, absolute) === undefined ? join(realpathSync(dirname(absolute)), basename(absolute)) : absolute;
    return { path, absolute: known, folder: stats.isDirectory() ? known : dirname(known) };
  });

  const root = chooseRoot(findRoot(here, home), targets, home);
  const named = targets.map(({ path, absolute }) => {
    const below = pathBelow(root, absolute);
    if (below === undefined) throw new UserError(`${path} is outside the project; check one project at a time`);
    return below;
  });
  const moved = new Map(
    MOVABLE_HOMES.flatMap(([folder, variable, below]) =>
      env[variable] ? [[folder, resolve(env[variable], below)] as const] : [],
    ),
  );
  const tracked = (): string[] => trackedFiles(root);
  const options: DiskOptions = user ? { root, tracked, home, moved } : { root, tracked };
  return { ...options, named: named.includes("") ? [] : named, open: () => new DiskFiles(options) };
}

/** The working folder's project, unless the paths lie outside it or in a project of their own within it. */
function chooseRoot(current: string, targets: readonly { folder: string }[], home: string): string {
  const [first] = targets;
  if (!first) return current;
  let shared = first.folder;
  while (targets.some(({ folder }) => pathBelow(shared, folder) === undefined) && dirname(shared) !== shared) {
    shared = dirname(shared);
  }
  if (pathBelow(current, first.folder) === undefined) return findRoot(shared, home);
  const own = findRoot(shared, home);
  return standsAlone(own) && pathBelow(current, own) !== undefined ? own : current;
}
