import { existsSync, lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { UnreadableFile } from "../../model/errors.ts";
import { parseSettings } from "../../parse/settings.ts";
import { cleanText } from "../../parse/text.ts";
import { pathBelow } from "../../workspace/disk-files.ts";
import { gitAnswer } from "../../workspace/git/run.ts";
import { attempt, refusalIn, replaceFiles, UnwritableFile } from "../../workspace/safe-write.ts";
import { HOOK_MANAGERS, type HookManager } from "./hook-managers.ts";
import { checkArguments, hookScript, SCRIPT_KEY, shellWord } from "./hook-script.ts";
import { runsCheck } from "./runs-check.ts";
import type { Step } from "./step.ts";

interface HookPlace {
  /** The repository's working folder. */
  readonly top: string;
  /** The project's path below `top`. */
  readonly folder: string;
  readonly path: string;
  /** `path` as the user is shown it. */
  readonly file: string;
  /** The folder of this repository that holds it. Undefined where a setting or a link leads out, to shared hooks. */
  readonly boundary: string | undefined;
  /** Git runs it itself, and so only if it is executable. */
  readonly needsMode: boolean;
  readonly awaitsHusky: boolean;
}

function findPlace(root: string): HookPlace | undefined {
  const top = gitAnswer(root, ["rev-parse", "--show-toplevel"]);
  if (!top) return undefined;
  const gitPath = (...args: string[]): string => resolve(top, gitAnswer(top, ["rev-parse", ...args]) ?? "");
  const common = gitPath("--git-common-dir");
  const hooks = gitPath("--git-path", "hooks");
  const husky = join(top, ".husky");
  // In a fresh clone husky is not set up yet. Once it is, git runs none of its own hooks.
  const awaitsHusky = hooks === join(common, "hooks") && existsSync(husky);
  // Husky points git at scripts that it generates, which run the ones beside them.
  const own = awaitsHusky ? husky : /[\\/]\.husky[\\/]_$/.test(hooks) ? dirname(hooks) : hooks;
  let existing = own;
  while (!existsSync(existing)) existing = dirname(existing);
  const path = join(own, "pre-commit");
  return {
    top,
    folder: pathBelow(top, root) ?? "",
    path,
    file: shown(root, path),
    boundary: [top, common].find((folder) => pathBelow(realpathSync(folder), realpathSync(existing)) !== undefined),
    needsMode: own === hooks,
    awaitsHusky,
  };
}

const textAt = (path: string): string =>
  existsSync(path) && statSync(path).isFile() ? attempt(path, () => readFileSync(path, "utf8")) : "";

const shown = (root: string, path: string): string => relative(root, path).replaceAll("\\", "/");

const mentionsUs = (path: string): boolean => /^[^#\n]*\bbriefcheck(?![\w-]|\.json)/m.test(textAt(path));

/** Git's checkout may have changed the line ends of a committed hook. */
const isOurs = ({ path, folder }: HookPlace): boolean => textAt(path).replaceAll("\r", "") === hookScript(folder);

/** Why git would not run the hook that is there, as a sentence. */
function faultOf({ path, needsMode }: HookPlace): string | undefined {
  if (process.platform === "win32") return undefined;
  if (textAt(path).includes("\r\n")) return "It cannot run, since it has Windows line ends.";
  return needsMode && (statSync(path).mode & 0o100) === 0 ? "Git skips it, since it is not executable." : undefined;
}

function managerAt({ top }: HookPlace): (HookManager & { readonly config: string }) | undefined {
  const found = HOOK_MANAGERS.flatMap((manager) =>
    manager.files.map((name) => ({ ...manager, config: join(top, name) })),
  );
  return found.find(({ config }) => existsSync(config));
}

function isSetToCheck(manager: HookManager, config: string, folder: string): boolean {
  try {
    const settings = parseSettings(config, cleanText(config, textAt(config)));
    return manager.commandsIn(settings).some((command) => runsCheck(command, folder));
  } catch (error) {
    if (error instanceof UnreadableFile) return false;
    throw error;
  }
}

/** What there is to say where a hook or a hook manager is in the way. */
function adviceFor(root: string, place: HookPlace, script: string): Step | undefined {
  const { folder, path, file } = place;
  const command = `${programFor(place, script)} ${checkArguments(folder)}`;
  const runs = (at: string): Step => {
    if (faultOf(place)) return { outcome: "skipped", file, note: faultOf(place) };
    const note = place.awaitsHusky ? "It runs briefcheck once husky is set up." : "It already runs briefcheck.";
    return { outcome: "unchanged", file: shown(root, at), note };
  };
  const add = (at: string, why: string, snippet: string): Step => {
    const what = mentionsUs(at) ? "It names briefcheck, but may not run it on every commit. If not, add" : "Add";
    return { outcome: "skipped", file: shown(root, at), note: `${why} ${what} this:`, snippet };
  };

  if (runsCheck(textAt(path).replaceAll("\r", ""), folder)) return runs(path);
  const manager = managerAt(place);
  if (manager) {
    const { name, signature, config } = manager;
    if (!isSetToCheck(manager, config, folder))
      return add(config, `${name} runs the hooks here.`, manager.snippet(command));
    if (textAt(path).includes(signature)) return runs(config);
    const note = `It lists briefcheck, but git does not call ${name} here yet. Run \`${name} install\`.`;
    return { outcome: "skipped", file: shown(root, config), note };
  }
  const line = `${command} || exit 1`;
  if (!place.boundary) return add(path, "The hooks folder lies outside this repository.", line);
  return lstatSync(path, { throwIfNoEntry: false }) && add(path, "There is a hook already.", line);
}

function replaceHook({ boundary = "", path, file }: HookPlace, before?: Buffer, after?: Buffer): void {
  const refusal = refusalIn(() =>
    replaceFiles(boundary, [{ file: relative(boundary, path), before, after, mode: 0o755 }]),
  );
  if (refusal) throw new UnwritableFile(file, refusal.reason);
}

/** Writes the pre-commit hook if nothing else is in its place. Otherwise it says what to add, and changes nothing. */
export function addGitHook(root: string, script: string): Step {
  const place = findPlace(root);
  if (!place) return { outcome: "skipped", file: "git hook", note: "This is not a git repository." };
  const { top, folder, file } = place;
  const isThere = isOurs(place);
  if (!isThere) {
    const advice = adviceFor(root, place, script);
    if (advice) return advice;
    replaceHook(place, undefined, Buffer.from(hookScript(folder)));
  }
  gitAnswer(top, ["config", "--local", SCRIPT_KEY, script]);
  if (isThere) return { outcome: faultOf(place) ? "skipped" : "unchanged", file, note: faultOf(place) };
  const when = place.awaitsHusky ? "Once husky is set up, it" : "It";
  return {
    outcome: "created",
    file,
    note: `${when} stops a commit that adds an error or a warning. Old findings pass.`,
  };
}

/** Deletes the hook only if it is exactly what `addGitHook` wrote, and names the other files that call briefcheck. */
export function removeGitHook(root: string): Step[] {
  const place = findPlace(root);
  if (!place) return [];
  const { top, path, file } = place;
  const isDeletable = place.boundary !== undefined && isOurs(place) && !lstatSync(path).isSymbolicLink();
  const note = "It names briefcheck, but is not a file that `init` wrote here. Edit it by hand.";
  const left = [isDeletable ? undefined : path, managerAt(place)?.config].flatMap((other): Step[] =>
    other && mentionsUs(other) ? [{ outcome: "skipped", file: shown(root, other), note }] : [],
  );
  if (!isDeletable) return left;
  replaceHook(place, readFileSync(path));
  gitAnswer(top, ["config", "--local", "--unset", SCRIPT_KEY]);
  return [{ outcome: "deleted", file }, ...left];
}

/** How a line in someone else's hook should start briefcheck. */
function programFor({ top, folder }: HookPlace, script: string): string {
  const local = [join(folder, "node_modules/.bin/briefcheck"), "node_modules/.bin/briefcheck"];
  const installed = local.find((path) => existsSync(join(top, path)));
  if (installed) return shellWord(installed.replaceAll("\\", "/"));
  return /[\\/]node_modules[\\/]/.test(script) ? "briefcheck" : `node ${shellWord(script)}`;
}
