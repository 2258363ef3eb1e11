import { dirname, resolve } from "node:path";
import { UserError } from "../../model/errors.ts";
import { pathBelow } from "../disk-files.ts";
import { isRepository } from "../root.ts";
import { precautionsFor } from "./distrust.ts";

/** The project's path below the top of its repository: "" if it is the top, undefined if there is no repository. */
export function folderInRepository(root: string): string | undefined {
  const { GIT_DIR, GIT_WORK_TREE } = process.env;
  const below = GIT_DIR && GIT_WORK_TREE ? pathBelow(resolve(GIT_WORK_TREE), root) : undefined;
  if (below !== undefined) return below;
  for (let top = root; ; top = dirname(top)) {
    if (isRepository(top)) return pathBelow(top, root);
    if (dirname(top) === top) return undefined;
  }
}

export class GitFailure extends UserError {}

function environment(): NodeJS.ProcessEnv {
  // A hook in a worktree is given GIT_DIR alone, with which git would take the working folder for the top.
  const { GIT_DIR, GIT_WORK_TREE, ...others } = process.env;
  const isPlaced = GIT_DIR && GIT_WORK_TREE;
  // They are relative to where this process started, and git is run in the project.
  const place = isPlaced ? { GIT_DIR: resolve(GIT_DIR), GIT_WORK_TREE: resolve(GIT_WORK_TREE) } : {};
  return { ...others, ...place, GIT_OPTIONAL_LOCKS: "0" };
}

export interface GitOptions {
  /** Fail, where a partial clone would fetch what it lacks. */
  readonly offline?: boolean;
}

/** @throws GitFailure */
function spawnGit(root: string, args: readonly string[], env: NodeJS.ProcessEnv, input?: string): Buffer {
  // Loaded here, since most runs never start a process.
  const { spawnSync }: typeof import("node:child_process") = require("node:child_process");
  const { status, stdout, stderr, error } = spawnSync("git", args, { cwd: root, env, input, maxBuffer: 2 ** 30 });
  if (error) throw new GitFailure(`git could not be run (${error.message})`);
  if (status !== 0)
    throw new GitFailure(`git ${args[0]}: ${stderr.toString().trim().split("\n")[0]?.replace("fatal: ", "")}`);
  return stdout;
}

const recordsOf = (output: Buffer): string[] => output.toString().split("\0").slice(0, -1);

/** A submodule has settings of its own, so git must not look inside one. */
const INERT_DIFF = ["--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"];
const INERT_FLAGS: Readonly<Record<string, readonly string[]>> = {
  diff: INERT_DIFF,
  log: [...INERT_DIFF, "--no-show-signature"],
  status: ["--ignore-submodules=dirty"],
};
/** Remote helpers, such as `ext::`, are programs too. */
const PLAIN_PROTOCOLS = "https:http:ssh:git:file";

/** Runs git so that it starts no program that the repository names. @throws GitFailure */
function git(
  root: string,
  [command = "", ...rest]: readonly string[],
  { offline }: GitOptions = {},
  input?: string,
): Buffer {
  const env = environment();
  // These read the settings themselves, and run nothing.
  if (command === "config" || command === "rev-parse") {
    return spawnGit(root, [command, ...rest], { ...env, GIT_ALLOW_PROTOCOL: "none" });
  }
  const { settings, mayFetch } = precautionsFor(root, () =>
    recordsOf(spawnGit(root, ["config", "--list", "-z", "--name-only", "--show-scope"], env)),
  );
  // This is how git hands `-c` on, and the only form in which a key may hold "=".
  const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
  const overrides = [...settings].map(([key, value]) =>
    key.includes("=") ? `${quoted(key)}=${quoted(value)}` : quoted(`${key}=${value}`),
  );
  env.GIT_CONFIG_PARAMETERS = [env.GIT_CONFIG_PARAMETERS, ...overrides].filter(Boolean).join(" ");
  env.GIT_ALLOW_PROTOCOL = offline || !mayFetch ? "none" : (env.GIT_ALLOW_PROTOCOL ?? PLAIN_PROTOCOLS);
  return spawnGit(root, [command, ...(INERT_FLAGS[command] ?? []), ...rest], env, input);
}

/** The records that a command prints with `-z`. */
export const gitRecords = (root: string, args: readonly string[], options?: GitOptions): string[] =>
  recordsOf(git(root, args, options));

/** The first line of output, or undefined if git refuses. */
export function gitAnswer(root: string, args: readonly string[]): string | undefined {
  try {
    return git(root, args).toString().split("\n")[0];
  } catch {
    return undefined;
  }
}

/** Reads objects in one call. One that does not exist is left out. */
export function readBlobs(root: string, names: readonly string[], options?: GitOptions): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  if (names.length === 0) return blobs;
  const output = git(root, ["cat-file", "--batch"], options, `${names.join("\n")}\n`);
  let at = 0;
  for (const name of names) {
    const headerEnd = output.indexOf("\n", at);
    const size = /^\w+ \w+ (\d+)$/.exec(output.toString("utf8", at, headerEnd))?.[1];
    at = headerEnd + 1;
    if (size === undefined) continue;
    blobs.set(name, output.subarray(at, at + Number(size)));
    at += Number(size) + 1;
  }
  return blobs;
}
