import { posix } from "node:path";
import { baseName, isWithin } from "../../model/paths.ts";
import { parseShell, type ShellCommand, type ShellStep } from "../../parse/shell.ts";
import type { Access, Effect } from "../effect.ts";
import { withSlashes } from "../paths.ts";
import { createBudget } from "./budget.ts";
import { type AccessDetails, type Call, parseArguments, UNKNOWN } from "./call.ts";
import { asProgram } from "./cmdlets.ts";
import { LONGEST_PATH, MOST_ALTERNATIVES, type Scope, textOf, wordsOf } from "./expansion.ts";
import { reachDatabaseIn } from "./hosts.ts";
import { asBash } from "./powershell.ts";
import { follow, printedBy } from "./programs.ts";

export interface ShellStart {
  readonly cwd: string;
  readonly root: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly isPowerShell?: boolean;
}

interface Shell {
  cwd: string | undefined;
  /** Folders left by `cd` and `pushd`, the latest last. */
  earlier: (string | undefined)[];
  variables: Map<string, string>;
}

const LONGEST_NAME = 255;
const LONGEST_VALUE = 64 * 1024;
/** Against copying the same text. */
const PARSING_COST = 8;

const forked = (shell: Shell): Shell => ({
  ...shell,
  earlier: [...shell.earlier],
  variables: new Map(shell.variables),
});

/** `posix.resolve` would take a path that starts with a drive for a relative one. */
const normalised = (path: string): string => posix.join(path, ".");

/** Undefined for a word that is no path, or whose start is unknown. */
function resolve(cwd: string | undefined, word: string): Pick<Access, "path" | "from"> | undefined {
  if (word === "" || word === "-" || word[0] === UNKNOWN || word.length > LONGEST_PATH) return undefined;
  const path = word.replaceAll(UNKNOWN, "*");
  if (/^(?:[A-Za-z]:)?\//.test(path)) return { path };
  return cwd === undefined ? undefined : { path: `${cwd}/${path}`, from: cwd };
}

/**
 * What a command line would do, following `cd`, variables, pipes and the programs that start others. Runs nothing.
 * @throws Error if it is too long to follow.
 */
export function effectsOfCommand(written: string, { cwd, root, env, isPowerShell }: ShellStart): Effect[] {
  const source = isPowerShell ? asBash(written) : written;
  const effects: Effect[] = [];
  const spend = createBudget();
  /** The outermost simple command that is being followed. */
  let typed: string | undefined;
  /** Kept so that a folder reached by climbing out of the project is not taken for scratch space. */
  const climbed = new Map<string, string>();
  /** Whatever asks for a new folder asks for the work in it too. */
  const made = new Map<string, string>();

  function emit(effect: Effect): void {
    spend("effects");
    effects.push({ command: typed, ...effect });
  }

  const variable = (shell: Shell, name: string): string | undefined =>
    name === "PWD"
      ? shell.cwd
      : name === "OLDPWD"
        ? shell.earlier.at(-1)
        : (shell.variables.get(name) ?? (Object.hasOwn(env, name) ? env[name] : undefined));

  const scopeOf = (shell: Shell): Scope => ({
    spend,
    variable: (name) => variable(shell, name),
    outputOf(steps) {
      const last = walk(steps, forked(shell));
      return last && printedBy(last, root);
    },
  });

  function changeFolder(shell: Shell, name: string, args: readonly string[]): void {
    const [target = variable(shell, "HOME") ?? UNKNOWN] = parseArguments(args).operands;
    const from = shell.cwd;
    const path = resolve(from, target)?.path;
    const reached = path && path.length <= LONGEST_PATH ? normalised(path) : undefined;
    shell.cwd = name === "popd" || target === "-" ? shell.earlier.pop() : reached;
    if (name !== "popd") shell.earlier.push(from);
    if (path && from && target.startsWith("..")) climbed.set(shell.cwd ?? "", climbed.get(from) ?? from);
  }

  function access(kind: Access["kind"], folder: string | undefined, word: string, details?: AccessDetails): void {
    const place = resolve(folder, word);
    if (!place) return;
    const path = normalised(place.path);
    if (details?.askedBy) made.set(path, details.askedBy);
    const askedBy = [...made].find(([top]) => isWithin(top, path))?.[1];
    emit({ kind, ...place, from: climbed.get(place.from ?? "") ?? place.from, askedBy, ...details });
  }

  type Feed = Pick<Call, "input" | "upstream" | "asRoot">;

  function start(words: readonly string[], shell: Shell, feed: Feed, shared?: AccessDetails): Call | undefined {
    spend("steps");
    spend("words", words.length);
    const [program, ...args] = words;
    if (program === undefined) return undefined;
    const folder = shell.cwd;
    let started: Call | undefined;
    const call: Call = {
      ...feed,
      name: baseName(program).slice(0, LONGEST_NAME),
      args,
      cwd: folder,
      read: (path, details) => access("read", folder, path, details),
      write: (path, details) => access("write", folder, path, { ...details, ...shared }),
      emit,
      run(inner, options = {}) {
        const moved = options.folder === undefined ? shell : forked(shell);
        if (options.folder !== undefined) changeFolder(moved, "cd", [options.folder]);
        started = start(inner, moved, { ...feed, asRoot: options.asRoot || feed.asRoot }, options.details ?? shared);
      },
      runScript(script) {
        spend("characters", script.length * PARSING_COST);
        walk(parseShell(script), call.name === "eval" ? shell : forked(shell));
      },
    };
    if (program.includes("/")) call.read(program);
    if (["cd", "pushd", "popd"].includes(program)) changeFolder(shell, program, args);
    else follow(call);
    return started ?? call;
  }

  function runCommand(
    { assignments, words, redirects }: ShellCommand,
    shell: Shell,
    upstream: readonly Call[],
  ): Call | undefined {
    const expanded = wordsOf(words, scopeOf(shell));
    const lasts = ["export", "declare", "local", "readonly", undefined].includes(expanded[0]);
    for (const { name, value } of assignments) {
      const text = textOf(value, scopeOf(shell));
      if (expanded.length > 0) reachDatabaseIn({ emit }, text);
      // An empty value is nearly always a placeholder that some branch fills in.
      if (lasts) shell.variables.set(name, text === "" || text.length > LONGEST_VALUE ? UNKNOWN : text);
    }
    const targets = redirects.map(({ kind, word }) => ({ kind, text: textOf(word, scopeOf(shell)) }));
    const previous = upstream.at(-1);
    const input = targets.find(({ kind }) => kind === "input")?.text ?? (previous && printedBy(previous, root));
    const folder = shell.cwd;
    const call = start(isPowerShell ? asProgram(expanded) : expanded, shell, { input, upstream });
    for (const { kind, text } of targets) {
      if (kind === "read") access("read", folder, text);
      if (kind !== "write" && kind !== "append") continue;
      const printed = call && printedBy(call, root);
      access("write", folder, text, { edit: kind === "append" ? { appends: printed } : { content: printed } });
    }
    return call;
  }

  /** Gives the last program that ran. */
  function walk(steps: readonly ShellStep[], shell: Shell, upstream: readonly Call[] = []): Call | undefined {
    let last: Call | undefined;
    for (const step of steps) {
      if (step.kind === "command") {
        const outer = typed;
        typed ??= source.slice(step.start, step.end);
        last = runCommand(step, shell, upstream);
        typed = outer;
      } else if (step.kind === "subshell") last = walk(step.steps, forked(shell), upstream);
      else if (step.kind === "pipeline") {
        let stages: Call[] = [];
        for (const stage of step.stages) {
          last = walk(stage, forked(shell), stages);
          if (last) stages = [...stages, last];
        }
      } else {
        const values = wordsOf(step.values, scopeOf(shell)).slice(0, MOST_ALTERNATIVES);
        for (const value of values.length > 0 ? values : [UNKNOWN]) {
          spend("steps");
          shell.variables.set(step.name, value);
          walk(step.steps, shell);
        }
      }
    }
    return last;
  }

  walk(parseShell(source), {
    cwd,
    earlier: [],
    variables: new Map([["TMPDIR", env.TMPDIR ?? withSlashes(env.TEMP ?? "/tmp")]]),
  });
  return effects;
}
