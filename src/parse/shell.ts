import { type Command, forEachChild, parse, type Redirection, type SyntaxNode, type WordPart } from "unbash";
import type { Range } from "../model/span.ts";

export type ShellPart =
  | { readonly kind: "text"; readonly text: string; readonly quoted: boolean }
  /** `fallback` is the `x` of `${NAME:-x}`. */
  | { readonly kind: "variable"; readonly name: string; readonly fallback?: ShellWord }
  /** `$(…)`, backticks or `<(…)`. */
  | { readonly kind: "output"; readonly steps: readonly ShellStep[] }
  | { readonly kind: "unknown" };

/** The range is the word in the source, with its quote marks. */
export interface ShellWord extends Range {
  readonly parts: readonly ShellPart[];
}

export interface ShellRedirect {
  /** For "input", `word` is the text of a here-document or here-string. */
  readonly kind: "read" | "write" | "append" | "input";
  readonly word: ShellWord;
}

export interface ShellCommand extends Range {
  readonly kind: "command";
  readonly assignments: readonly { readonly name: string; readonly value: ShellWord }[];
  /** The program, then its arguments. Empty for a bare assignment or the redirections of a block. */
  readonly words: readonly ShellWord[];
  readonly redirects: readonly ShellRedirect[];
}

/** Conditions are flattened: every branch is listed, in source order. */
export type ShellStep =
  | ShellCommand
  | { readonly kind: "subshell"; readonly steps: readonly ShellStep[] }
  | { readonly kind: "pipeline"; readonly stages: readonly (readonly ShellStep[])[] }
  | {
      readonly kind: "loop";
      readonly name: string;
      readonly values: readonly ShellWord[];
      readonly steps: readonly ShellStep[];
    };

export class TooComplex extends Error {}

const LONGEST_SOURCE = 4 * 1024 * 1024;
/** Levels of the syntax tree. A real script has a few for each level that its author sees. */
const DEEPEST = 100;
/** The parser reads a substitution again for each one around it. */
const MOST_REREAD = 8 * 1024 * 1024;

/** How far one reading has gone towards those limits. */
interface Effort {
  depth: number;
  reread: number;
}

/**
 * Reads Bash source without running it. Broken source gives the steps that could be made out.
 * @throws TooComplex
 */
export function parseShell(source: string): ShellStep[] {
  if (source.length > LONGEST_SOURCE) throw new TooComplex("the command is over 4 MB");
  return stepsOf({ depth: 0, reread: 0 }, parse(source));
}

function stepsOf(effort: Effort, node: SyntaxNode | undefined): ShellStep[] {
  if (!node) return [];
  if (node.type === "Script") effort.reread += node.end - node.pos;
  if (++effort.depth > DEEPEST || effort.reread > MOST_REREAD) throw new TooComplex("the command is nested too deeply");
  const steps = stepsByType(effort, node);
  effort.depth--;
  return steps;
}

function stepsByType(effort: Effort, node: SyntaxNode): ShellStep[] {
  switch (node.type) {
    case "Command":
      return [commandOf(effort, node)];
    case "Subshell":
      return [{ kind: "subshell", steps: stepsOf(effort, node.body) }];
    case "Pipeline":
      return node.commands.length > 1
        ? [{ kind: "pipeline", stages: node.commands.map((stage) => stepsOf(effort, stage)) }]
        : stepsOf(effort, node.commands[0]);
    case "For":
      return [
        {
          kind: "loop",
          name: node.name.value,
          values: (node.wordlist ?? []).map((word) => wordOf(effort, word)),
          steps: stepsOf(effort, node.body),
        },
      ];
    case "Redirected":
      return [
        {
          kind: "command",
          start: node.pos,
          end: node.end,
          assignments: [],
          words: [],
          redirects: node.redirects.flatMap((redirect) => redirectOf(effort, redirect)),
        },
        ...stepsOf(effort, node.command),
      ];
    case "CommandExpansion":
    case "ProcessSubstitution":
      return [{ kind: "subshell", steps: stepsOf(effort, node.script) }];
    default: {
      const children: ShellStep[][] = [];
      forEachChild(node, (child) => void children.push(stepsOf(effort, child)));
      return children.flat();
    }
  }
}

function commandOf(effort: Effort, command: Command): ShellCommand {
  const assignments = [...command.prefix, ...command.args].flatMap((item) =>
    item.type === "Assignment" && item.value.type === "Word"
      ? [{ name: item.name, value: wordOf(effort, item.value) }]
      : [],
  );
  const words = [command.name, ...command.args].flatMap((item) =>
    item?.type === "Word" ? [wordOf(effort, item)] : [],
  );
  const redirects = command.redirects.flatMap((redirect) => redirectOf(effort, redirect));
  return { kind: "command", start: command.pos, end: command.end, assignments, words, redirects };
}

function redirectOf(effort: Effort, redirect: Redirection): ShellRedirect[] {
  if (redirect.type === "HereDoc") {
    const { text, parts, pos, end } = redirect.body;
    const inside = parts?.flatMap((part) => partsOf(effort, part, true)) ?? [{ kind: "text", text, quoted: true }];
    return [{ kind: "input", word: { start: pos, end, parts: inside } }];
  }
  const { operator, target } = redirect;
  const copiesDescriptor = operator.endsWith("&") && /^\d*-?$/.test(target?.value ?? "");
  if (!target || copiesDescriptor) return [];
  const word = wordOf(effort, target);
  if (operator === "<<<") return [{ kind: "input", word }];
  return [{ kind: operator.endsWith(">>") ? "append" : operator.includes(">") ? "write" : "read", word }];
}

function wordOf(
  effort: Effort,
  word: { value: string; pos: number; end: number; parts?: readonly WordPart[] | undefined },
): ShellWord {
  const parts = word.parts?.flatMap((part) => partsOf(effort, part, false));
  return { start: word.pos, end: word.end, parts: parts ?? [{ kind: "text", text: word.value, quoted: false }] };
}

function partsOf(effort: Effort, part: WordPart, quoted: boolean): ShellPart[] {
  switch (part.type) {
    case "Literal":
    case "Glob":
      return [{ kind: "text", text: part.value, quoted }];
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [{ kind: "text", text: part.value, quoted: true }];
    case "BraceExpansion":
    case "ExtendedGlob":
      return [{ kind: "text", text: part.text, quoted }];
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.flatMap((child) => partsOf(effort, child, true));
    case "SimpleExpansion":
      return [{ kind: "variable", name: part.text.slice(1) }];
    case "ParameterExpansion": {
      const { operation, parameter: name, prefix, index } = part;
      if (prefix || index) return [{ kind: "unknown" }];
      if (!operation || (operation.type === "Default" && operation.operator.endsWith("?"))) {
        return [{ kind: "variable", name }];
      }
      const hasFallback = operation.type === "Default" && !operation.operator.endsWith("+");
      return [
        hasFallback ? { kind: "variable", name, fallback: wordOf(effort, operation.operand) } : { kind: "unknown" },
      ];
    }
    case "CommandExpansion":
    case "ProcessSubstitution":
      return [{ kind: "output", steps: stepsOf(effort, part.script) }];
    default:
      return [{ kind: "unknown" }];
  }
}
