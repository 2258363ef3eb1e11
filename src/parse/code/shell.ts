import { type Command, forEachChild, parse, type Redirection, type SyntaxNode, type Word, type WordPart } from "unbash";
import type { Range } from "../../model/span.ts";
import {
  assign,
  callAt,
  type Expression,
  inRoutine,
  type Literal,
  listAt,
  nameAt,
  outermost,
  type Place,
  type Program,
  READ_FILE,
  type Routine,
  SHELL,
  type Slot,
  scopeHolding,
  startOf,
  store,
  sumOf,
  unknownAt,
} from "./program.ts";

const BRANCHES = /^(?:If|Case|CaseItem|While|AndOr|Select)$/;

export function parseShellScript(source: string): Program {
  const place = startOf(source);
  const script = parse(source);
  place.program.brokenAt = script.errors?.[0]?.pos;
  outputOf(script, place);
  return place.program;
}

const rangeOf = ({ pos, end }: { pos: number; end: number }): Range => ({ start: pos, end });
const importAt = (path: string, { start, end }: Range): Expression => ({ kind: "import", start, end, path });
/** Functions and the files that a script writes have names apart from its variables. */
const routineName = (name: string): string => `${name}()`;
const fileName = ({ value }: Word): string => `>${value.replace(/[{}]/g, "")}`;

/** Translates a part of a script. Gives what it prints, if that is written in it. */
function outputOf(node: SyntaxNode, place: Place, input?: Expression): Expression | undefined {
  const range = rangeOf(node);
  switch (node.type) {
    case "Command":
      return runCommand(node, place, input);
    case "Pipeline":
      return node.commands.reduce<Expression | undefined>(
        (piped, stage, index) => outputOf(stage, place, piped ?? (index > 0 ? unknownAt(range) : undefined)),
        input,
      );
    case "Redirected":
      return unlessSaved(outputOf(node.command, place), node.redirects, place);
    case "Function": {
      const routine: Routine = { kind: "routine", ...range, results: [] };
      assign(place, routineName(node.name.value), routine, { at: 0, into: outermost(place.scope) });
      routine.results.push(outputOf(node.body, inRoutine(place, routine)) ?? unknownAt(range));
      return undefined;
    }
    case "For": {
      const loop = { ...place, branch: range };
      const of = listAt(
        place,
        (node.wordlist ?? []).map((word) => argumentOf(word, place)),
        rangeOf(node.name),
      );
      assign(loop, node.name.value, { kind: "item", ...rangeOf(node.name), of });
      return outputOf(node.body, loop);
    }
    case "Word":
      return void wordOf(node, place);
    default: {
      const outputs: Expression[] = [];
      const isBranching = BRANCHES.test(node.type);
      forEachChild(node, (child) => {
        const output = outputOf(child, isBranching ? { ...place, branch: rangeOf(child) } : place, input);
        if (output) outputs.push(output);
      });
      if (outputs.length === 0) return undefined;
      if (isBranching) return { kind: "either", ...range, options: [...outputs, { kind: "nothing", ...range }] };
      return outputs.length === 1 ? outputs[0] : joined(outputs, "\n", range);
    }
  }
}

function joined(items: readonly Expression[], between: string, range: Range): Expression {
  const gap: Literal = { kind: "literal", ...range, parts: [between], content: range, form: "string", isPlain: false };
  return items.length === 1 ? (items[0] as Expression) : sumOf(items.flatMap((item) => [gap, item]).slice(1), range);
}

function runCommand(command: Command, place: Place, piped: Expression | undefined): Expression | undefined {
  const range = rangeOf(command);
  const name = command.name?.value;
  for (const item of [...command.prefix, ...command.args]) {
    if (item.type !== "Assignment") continue;
    const { value: written } = item;
    const value =
      written.type === "Word"
        ? wordOf(written, place)
        : listAt(
            place,
            written.elements.map((word) => argumentOf(word, place)),
            rangeOf(written),
          );
    store(
      place,
      { kind: "name", ...range, name: item.name, scope: place.scope },
      value,
      item.append === true,
      name === "local",
    );
  }
  if (!command.name) return inputOf(command.redirects, place);
  const words = command.args.filter((arg) => arg.type === "Word");
  const input = inputOf(command.redirects, place) ?? piped;
  const operands = words.filter(({ value }) => !/^-\w*$/.test(value));
  const printed = (value: Expression | undefined): Expression | undefined =>
    unlessSaved(value, command.redirects, place);
  if (name === "read") {
    const target = operands.at(-1);
    if (target)
      store(
        place,
        { kind: "name", ...range, name: target.value, scope: place.scope },
        input ?? unknownAt(range),
        false,
      );
    return undefined;
  }
  if (name === "cat")
    return printed(
      operands.length > 0
        ? joined(
            operands.map((word) => fileOf(word, place)),
            "\n",
            range,
          )
        : input,
    );
  const findsProgram = name === "which" || (name === "command" && words[0]?.value === "-v");
  if (name === "echo" || findsProgram)
    return printed(
      joined(
        operands.map((word) => wordOf(word, place)),
        " ",
        range,
      ),
    );
  if (name === "printf") {
    const [format = unknownAt(range), ...items] = operands.map((word) => wordOf(word, place));
    const callee: Expression = { kind: "member", ...range, of: format, key: "__mod__" };
    return printed({ kind: "call", ...range, callee, args: [{ kind: "list", ...range, items }], named: [] });
  }
  const args = words.map((word) => argumentOf(word, place));
  const line: Expression = { kind: "list", ...range, items: [argumentOf(command.name, place), ...args] };
  callAt(
    place,
    { callee: importAt(SHELL, range), args: [line], named: input ? [{ key: "input", value: input }] : [] },
    range,
  );
  const own = routineName(name ?? "");
  const call = callAt(place, { callee: nameAt(place, own, range), args }, range);
  return scopeHolding(place.scope, own) ? printed(call) : undefined;
}

/** What is sent to a file is not printed, and is what a later command reads there. */
function unlessSaved(
  output: Expression | undefined,
  redirects: readonly Redirection[],
  place: Place,
): Expression | undefined {
  const redirect = redirects.find(({ operator, descriptor }) => operator.startsWith(">") && !descriptor);
  if (redirect?.type !== "Redirect" || !redirect.target || !output) return output;
  assign(place, fileName(redirect.target), output, { adds: redirect.operator === ">>", into: outermost(place.scope) });
  return undefined;
}

function fileOf(word: Word, place: Place): Expression {
  const range = rangeOf(word);
  const read: Expression = {
    kind: "call",
    ...range,
    callee: importAt(READ_FILE, range),
    args: [wordOf(word, place)],
    named: [],
  };
  return { kind: "fallback", ...range, first: nameAt(place, fileName(word), range), second: read };
}

function inputOf(redirects: readonly Redirection[], place: Place): Expression | undefined {
  const redirect = redirects.findLast(({ operator }) => operator.startsWith("<"));
  if (redirect?.type === "HereDoc") {
    const { body } = redirect;
    const parts = body.parts?.flatMap((part) => partsOf(part, place)) ?? [body.text];
    return { kind: "literal", ...rangeOf(body), parts, content: rangeOf(body), form: "heredoc", isPlain: true };
  }
  if (!redirect?.target || redirect.target.value === "/dev/null") return undefined;
  return redirect.type === "HereString" ? wordOf(redirect.target, place) : fileOf(redirect.target, place);
}

/** An array, or a variable outside quote marks, may be several words. */
function argumentOf(word: Word, place: Place): Expression {
  const of = wordOf(word, place);
  return /^\$[{\w]|\[@\]\}"?\}?$|^"\$@"$/.test(word.text) ? { kind: "spread", ...rangeOf(word), of } : of;
}

function wordOf(word: Word, place: Place): Expression {
  const range = rangeOf(word);
  const parts = word.parts?.flatMap((part) => partsOf(part, place)) ?? [word.value];
  const [only] = parts;
  if (parts.length === 1 && typeof only === "object") return only.value;
  const isQuoted = word.parts?.length === 1 && /^["']/.test(word.text);
  const [opens, closes] = [/^\$?["']/.exec(word.text)?.[0].length ?? 0, Number(/["']$/.test(word.text))];
  const content = { start: range.start + opens, end: range.end - closes };
  return { kind: "literal", ...range, parts, content, form: "shell-argument", isPlain: isQuoted };
}

function partsOf(part: WordPart, place: Place): (string | Slot)[] {
  const range = rangeOf(part);
  const slot = (value: Expression | undefined): Slot[] => [{ ...range, value: value ?? unknownAt(range) }];
  switch (part.type) {
    case "Literal":
    case "Glob":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [part.value];
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.flatMap((child) => partsOf(child, place));
    case "SimpleExpansion":
      return slot(variableOf(part.text.slice(1), range, place));
    case "ParameterExpansion": {
      const { operation, parameter, prefix, index } = part;
      const first = variableOf(parameter, range, place);
      if (prefix || (index && !/^[@*]$/.test(index.value))) return slot(undefined);
      if (!operation) return slot(first);
      if (operation.type !== "Default") return slot(undefined);
      const second = wordOf(operation.operand, place);
      if (operation.operator.endsWith("+"))
        return slot({ kind: "either", ...range, options: [second, { kind: "nothing", ...range }] });
      return slot(operation.operator.endsWith("?") ? first : { kind: "fallback", ...range, first, second });
    }
    case "CommandExpansion":
    case "ProcessSubstitution":
      // Within backticks, escapes may shift the places that the parser gives.
      return slot(part.script && !/^`.*\\/s.test(part.text) ? outputOf(part.script, place) : undefined);
    default:
      return slot(undefined);
  }
}

function variableOf(name: string, range: Range, place: Place): Expression {
  const of = place.scope.routine;
  return of && /^[1-9]$/.test(name)
    ? { kind: "parameter", ...range, of, index: Number(name) - 1 }
    : nameAt(place, name, range);
}
