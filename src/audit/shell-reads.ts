import { posix } from "node:path";
import { baseName } from "../model/paths.ts";
import { parseShell, type ShellCommand, type ShellStep, type ShellWord, TooComplex } from "../parse/shell.ts";

/** Programs that print the files that they are given. A search such as `grep` shows too little to count. */
const PRINTERS = ["cat", "bat", "nl", "head", "tail", "sed", "awk", "less", "more", "tac", "type", "get-content", "gc"];
const WRAPPERS = ["sudo", "command", "env", "time"];
const SHELLS = ["sh", "bash", "zsh"];
/** What these do with a file cannot be told from the command. */
const RUNS_CODE = /^(?:python[\d.]*|node|deno|bun|ruby|perl|php|xargs|eval)$/;
const MOST_VALUES = 64;
const LONGEST_VALUE = 1024;
const LONGEST_COMMAND = 16 * 1024;

interface ShellState {
  folder: string;
  /** A loop's variable has several values. */
  readonly variables: Map<string, string[]>;
  /** Called for a part of the command that may print a file unseen. */
  readonly lostTrack: () => void;
}

function valuesOf(word: ShellWord, { variables }: ShellState): string[] {
  return word.parts.reduce(
    (heads, part) => {
      const tails =
        part.kind === "text" ? [part.text] : (part.kind === "variable" && variables.get(part.name)) || ["*"];
      return heads.flatMap((head) => tails.map((tail) => (head + tail).slice(0, LONGEST_VALUE))).slice(0, MOST_VALUES);
    },
    [""],
  );
}

const from = (folder: string, path: string): string =>
  /^(?:[/~]|[a-z]:)/i.test(path) ? path : posix.join(folder, path);

function printedByCommand({ assignments, words, redirects }: ShellCommand, state: ShellState): string[] {
  for (const { name, value } of assignments) state.variables.set(name, valuesOf(value, state));
  const all = words.flatMap((word) => valuesOf(word, state));
  const [path = "", ...operands] = all.slice(all.findIndex((word) => !WRAPPERS.includes(word)));
  const program = baseName(path).toLowerCase();
  if (RUNS_CODE.test(program) || (program === "find" && operands.includes("-exec"))) state.lostTrack();
  if (program === "cd") state.folder = from(state.folder, operands.at(-1) ?? "~").slice(-LONGEST_VALUE);
  if (SHELLS.includes(program) && /^-l?c$/.test(operands[0] ?? "")) {
    return printedBy(parseShell(operands[1] ?? ""), { ...state, variables: new Map() });
  }

  const editsInPlace = program === "sed" && operands.some((operand) => /^(?:-[a-zA-Z]*i|--in-place)/.test(operand));
  const printsToFile = redirects.some(
    ({ kind, word }) => (kind === "write" || kind === "append") && !valuesOf(word, state)[0]?.startsWith("/dev/"),
  );
  if (!PRINTERS.includes(program) || editsInPlace || printsToFile) return [];
  const inputs = redirects.flatMap(({ kind, word }) => (kind === "read" ? valuesOf(word, state) : []));
  return [...operands, ...inputs].map((operand) => from(state.folder, operand));
}

function printedBy(steps: readonly ShellStep[], state: ShellState): string[] {
  return steps.flatMap((step) => {
    if (step.kind === "command") return printedByCommand(step, state);
    if (step.kind === "pipeline") return step.stages.flatMap((stage) => printedBy(stage, { ...state }));
    if (step.kind === "subshell") return printedBy(step.steps, { ...state });
    state.variables.set(step.name, step.values.flatMap((value) => valuesOf(value, state)).slice(0, MOST_VALUES));
    return printedBy(step.steps, state);
  });
}

/** The operands of each program in a command that prints files. A part that cannot be known is `*`. */
export function filesPrintedBy(command: string, folder = "", lostTrack = (): void => {}): string[] {
  // Backslashes in a Windows path would be read as escapes.
  const source = /\\SKILL\.md/i.test(command) ? command.replaceAll("\\", "/") : command;
  if (source.length > LONGEST_COMMAND) lostTrack();
  try {
    return printedBy(parseShell(source.slice(0, LONGEST_COMMAND)), { folder, variables: new Map(), lostTrack });
  } catch (error) {
    if (!(error instanceof TooComplex)) throw error;
    lostTrack();
    return [];
  }
}
