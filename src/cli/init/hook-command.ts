// The shell command that starts the hook: how `init` writes it, and how it knows its own again.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Environment, HookHalf } from "../../harness/hook-events.ts";
import { LOCAL_SCRIPT, OR_SAY_SO, type SettingsSetup } from "../../harness/hook-setup.ts";
import { folderInRepository } from "../../workspace/git/run.ts";

/** Where briefcheck may be found. */
export interface Installs {
  /** The project's folder, absolute. */
  readonly root: string;
  /** The absolute path of the running bin/briefcheck.js. */
  readonly script: string;
  readonly env: Environment;
}

export interface HookCommand {
  readonly program: string;
  /** Undefined if it runs both. */
  readonly half: string | undefined;
}

const TOP = "$(git rev-parse --show-toplevel)";
const PLAIN_FOLDER = /^[\w .@/-]*$/;
const OWN_COMMAND =
  /^(?<program>briefcheck|node "(?:\$(?:env:)?CLAUDE_PROJECT_DIR|\$\(git rev-parse --show-toplevel\)[\w .@/-]*)\/node_modules\/briefcheck\/bin\/briefcheck\.js"|node '(?:[^']|'\\'')*[\\/]bin[\\/]briefcheck\.js') hook(?: --only (?<half>isolation|drift))?$/;

/** Undefined unless the command is one that `init` writes, with nothing before or after it. */
export function readOwnCommand(command: string): HookCommand | undefined {
  const fallback = [OR_SAY_SO, "; exit 0"].find((ending) => command.endsWith(ending)) ?? "";
  const found = OWN_COMMAND.exec(command.slice(0, command.length - fallback.length))?.groups;
  return found && { program: found.program as string, half: found.half };
}

export const hookCommand = (program: string, halves: readonly HookHalf[]): string =>
  `${program} hook${halves.length === 1 ? ` --only ${halves[0]}` : ""}`;

export const isInProject = ({ root }: Installs): boolean => existsSync(join(root, LOCAL_SCRIPT));

/** npm puts a project's own programs on PATH only while one of its scripts runs. */
export const isOnPath = ({ env }: Installs): boolean =>
  (env.PATH ?? "")
    .split(delimiter)
    .some((folder) => !/node_modules[\\/]\.bin$/.test(folder) && existsSync(join(folder, "briefcheck")));

export const namesACopy = (program: string): boolean => program.startsWith("node '");

function projectInShell({ projectVariable }: SettingsSetup, root: string): string | undefined {
  if (projectVariable) return `$${projectVariable}`;
  const folder = folderInRepository(root);
  return folder === undefined || !PLAIN_FOLDER.test(folder) ? undefined : TOP + (folder && `/${folder}`);
}

/** `npx` would add its own start-up to every tool call, so the hook is always started directly. */
export function programFor(setup: SettingsSetup, installs: Installs, earlier: string | undefined): string {
  const project = isInProject(installs) && projectInShell(setup, installs.root);
  if (project) return `node "${project}/${LOCAL_SCRIPT}"`;
  if (isOnPath(installs)) return "briefcheck";
  return earlier && !namesACopy(earlier) ? earlier : `node '${installs.script.replaceAll("'", "'\\''")}'`;
}
