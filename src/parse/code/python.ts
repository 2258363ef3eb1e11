import type { parser } from "@lezer/python";
import { lazy } from "../../model/lazy.ts";
import type { Range } from "../../model/span.ts";
import {
  assign,
  callAt,
  type Expression,
  type Field,
  inBlock,
  inRoutine,
  keyOf,
  type Literal,
  listAt,
  memberAt,
  nameAt,
  outermost,
  ownName,
  type Place,
  type Program,
  type Routine,
  type Slot,
  startOf,
  store,
  sumOf,
  unknownAt,
} from "./program.ts";

type Node = ReturnType<typeof parser.parse>["topNode"];

const lezer = lazy((): { parser: typeof parser } => require("@lezer/python"));

const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|([\\'"nt\n]))/gi;
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", t: "\t", "\n": "" };
const BRANCHES = /^(?:IfStatement|WhileStatement|MatchClause|TryStatement)$/;
/** Operators that call for no code of their own, by the method that does the same. */
const OPERATOR_METHODS: Readonly<Record<string, string>> = { "/": "joinpath", "%": "__mod__" };

export function parsePython(source: string): Program {
  const place = startOf(source);
  translate(lezer().parser.parse(source).topNode, place);
  const { program } = place;
  // The grammar lacks a few valid forms, and gets past them. Only an error that it does not get past hides anything.
  const isRecovered = program.calls.some(({ start }) => start > (program.brokenAt ?? 0));
  return isRecovered ? { ...program, brokenAt: undefined } : program;
}

const rangeOf = ({ from, to }: Node): Range => ({ start: from, end: to });
const textOf = (node: Node | undefined, { program }: Place): string =>
  node ? program.source.slice(node.from, node.to) : "";

function childrenOf(node: Node, place: Place): Node[] {
  const children: Node[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (child.type.isError) place.program.brokenAt ??= child.from;
    if (child.name !== "Comment" && child.name !== "TypeDef") children.push(child);
  }
  return children;
}

/** The tree is flat where commas or keywords part things. */
function splitAt(nodes: readonly Node[], separator: string): Node[][] {
  const groups: Node[][] = [[]];
  for (const node of nodes) {
    if (node.name === separator) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups.filter((group) => group.length > 0);
}

function translate(node: Node, place: Place): Expression {
  const range = rangeOf(node);
  const children = childrenOf(node, place);
  const [first, second, third] = children;
  const inner = children.slice(1, -1);
  const read = (child: Node | undefined): Expression => (child ? translate(child, place) : unknownAt(range));
  switch (node.name) {
    case "String":
    case "FormatString":
      return literalOf(node, place);
    case "Number":
      return {
        kind: "literal",
        ...range,
        parts: [textOf(node, place)],
        content: range,
        form: "string",
        isPlain: false,
      };
    case "ContinuedString":
      return sumOf(children.map(read), range);
    case "None":
      return { kind: "nothing", ...range };
    case "VariableName":
      return nameAt(place, textOf(node, place), range);
    case "AwaitExpression":
    case "ParenthesizedExpression":
      return read(second);
    case "BinaryExpression": {
      const [left, operator, right] = [read(first), textOf(second, place), read(children.at(-1))];
      if (operator === "+") return sumOf([left, right], range);
      if (operator === "or") return { kind: "fallback", ...range, first: left, second: right };
      const key = OPERATOR_METHODS[operator];
      if (!key) return unknownAt(range);
      return { kind: "call", ...range, callee: { kind: "member", ...range, of: left, key }, args: [right], named: [] };
    }
    case "ConditionalExpression":
      read(third);
      return { kind: "either", ...range, options: [read(first), read(children.at(-1))] };
    case "ArrayExpression":
    case "TupleExpression":
    case "SetExpression":
      return listAt(
        place,
        splitAt(inner, ",").map((item) => itemOf(item, place)),
        range,
      );
    case "DictionaryExpression":
      return { kind: "record", ...range, fields: splitAt(inner, ",").map((entry) => entryOf(entry, place)) };
    case "ArrayComprehensionExpression":
    case "ComprehensionExpression":
      return comprehensionOf(inner, range, place);
    case "MemberExpression": {
      const key = second?.name === "." ? textOf(third, place) : read(second && childrenOf(second, place)[1]);
      return memberAt(place, read(first), key, range);
    }
    case "CallExpression":
      return callAt(place, { callee: read(first), ...argumentsOf(second, place) }, range);
    case "LambdaExpression":
      return routineOf(node, children, place);
    default:
      runStatement(node, children, place);
      return unknownAt(range);
  }
}

function runStatement(node: Node, children: readonly Node[], place: Place): void {
  const range = rangeOf(node);
  switch (node.name) {
    case "ImportStatement":
      runImport(children, range, place);
      return;
    case "AssignStatement":
    case "NamedExpression": {
      const sides = splitAt(children, "AssignOp");
      const value = sides.length > 1 && valuesOf(sides.pop() as Node[], place);
      if (value) for (const side of sides) bind(valuesOf(side, place), value, place, node);
      return;
    }
    case "UpdateStatement":
      store(place, valuesOf(children.slice(0, 1), place), valuesOf(children.slice(2), place), true);
      return;
    case "FunctionDefinition": {
      const name = textOf(node.getChild("VariableName") ?? undefined, place);
      const routine = routineOf(node, children, place);
      if (isInClass(node)) assign(place, ownName(name), routine, { at: 0, into: outermost(place.scope) });
      else assign(place, name, routine, { at: 0 });
      return;
    }
    case "ReturnStatement":
      if (children.length > 1) place.scope.routine?.results.push(valuesOf(children.slice(1), place));
      return;
    case "ForStatement": {
      const body = children.findIndex(({ name }) => name === "Body");
      const loop = { ...place, branch: range };
      runLoopHead(children.slice(children.findIndex(({ name }) => name === "for") + 1, body), loop);
      for (const rest of children.slice(body)) translate(rest, loop);
      return;
    }
    case "WithStatement": {
      let value = unknownAt(range);
      for (const [index, child] of children.entries()) {
        if (children[index - 1]?.name === "as") bind(translate(child, place), value, place);
        else if (child.name !== "as") value = translate(child, place);
      }
      return;
    }
    default:
      for (const [index, child] of children.entries()) {
        const mayRun = BRANCHES.test(node.name) && children[index - 1]?.name !== "try";
        translate(child, mayRun ? { ...place, branch: rangeOf(child) } : place);
      }
  }
}

const isInClass = ({ parent }: Node): boolean =>
  parent?.name === "DecoratedStatement" ? isInClass(parent) : parent?.parent?.name === "ClassDefinition";

function runImport(children: readonly Node[], range: Range, place: Place): void {
  const at = children.findIndex(({ name }) => name === "import");
  const spelt = (nodes: readonly Node[] = []): string => nodes.map((node) => textOf(node, place)).join("");
  const from = spelt(children.slice(1, Math.max(1, at)));
  const names = children.slice(at + 1).filter(({ name }) => name !== "(" && name !== ")");
  for (const [imported, alias] of splitAt(names, ",").map((entry) => splitAt(entry, "as"))) {
    const own = spelt(alias ? imported : imported?.slice(0, 1));
    // An import in a `try` is the one that counts, whatever `except` puts in its place.
    assign(
      place,
      alias ? spelt(alias) : own,
      { kind: "import", ...range, path: from ? `${from}.${own}` : own },
      { at: 0 },
    );
  }
}

function bind(target: Expression, value: Expression, place: Place, statement?: Node): void {
  const { start, end } = value;
  if (target.kind === "list") {
    for (const [index, item] of target.items.entries())
      bind(item, { kind: "member", start, end, of: value, key: `${index}` }, place);
  } else if (target.kind === "name" && statement && isInClass(statement)) {
    assign(place, ownName(target.name), value, { into: outermost(place.scope) });
  } else store(place, target, value, false, true);
}

/** One value, or several with commas between. */
function valuesOf(nodes: readonly Node[], place: Place): Expression {
  const items = splitAt(nodes, ",").map((item) => itemOf(item, place));
  const range = { start: nodes[0]?.from ?? 0, end: nodes.at(-1)?.to ?? 0 };
  return items.length === 1 ? (items[0] as Expression) : { kind: "list", ...range, items };
}

function itemOf(nodes: readonly Node[], place: Place): Expression {
  const value = translate(nodes.at(-1) as Node, place);
  return nodes[0]?.name === "*" ? { kind: "spread", start: value.start, end: value.end, of: value } : value;
}

function entryOf(nodes: readonly Node[], place: Place): Field {
  const value = translate(nodes.at(-1) as Node, place);
  if (nodes[0]?.name === "**") return { key: undefined, value };
  const key = nodes[1]?.name === "AssignOp" ? textOf(nodes[0], place) : keyOf(translate(nodes[0] as Node, place));
  return { key, value: key === undefined ? unknownAt(value) : value };
}

function argumentsOf(list: Node | undefined, place: Place): { args: Expression[]; named: Field[] } {
  const inner = list ? childrenOf(list, place).slice(1, -1) : [];
  if (list && inner.some(({ name }) => name === "for"))
    return { args: [comprehensionOf(inner, rangeOf(list), place)], named: [] };
  const all = splitAt(inner, ",");
  const isNamed = ([first, second]: readonly Node[]): boolean => first?.name === "**" || second?.name === "AssignOp";
  return {
    args: all.filter((nodes) => !isNamed(nodes)).map((nodes) => itemOf(nodes, place)),
    named: all.filter(isNamed).map((nodes) => entryOf(nodes, place)),
  };
}

/** `a, b in items`, and any condition after it. */
function runLoopHead(head: readonly Node[], place: Place): void {
  const [targets = [], [items, ...rest] = []] = splitAt(head, "in");
  if (!items) return;
  const of = translate(items, place);
  bind(valuesOf(targets, place), { kind: "item", start: of.start, end: of.end, of }, place);
  for (const node of rest) translate(node, place);
}

function comprehensionOf(nodes: readonly Node[], range: Range, outer: Place): Expression {
  // The item is written before the loop that it is made in, as in a function that the loop calls.
  const place = inBlock(outer, { kind: "routine", ...range, results: [] });
  const [item = [], ...loops] = splitAt(nodes, "for");
  for (const head of loops) runLoopHead(head, place);
  for (const node of item) translate(node, inBlock(place, outer.scope.routine));
  return unknownAt(range);
}

function routineOf(node: Node, children: readonly Node[], outer: Place): Routine {
  const routine: Routine = { kind: "routine", ...rangeOf(node), results: [] };
  const place = inRoutine(outer, routine);
  const list = node.getChild("ParamList");
  const written = (list ? childrenOf(list, place) : []).filter(({ name }) => name !== "(" && name !== ")");
  const parameters = splitAt(written, ",").filter(([first]) => !/^(?:self|cls)$/.test(textOf(first, place)));
  for (const [index, [first, second, third]] of parameters.entries()) {
    const range = rangeOf(first as Node);
    const [name, fallback] = [textOf(first, place), third && translate(third, outer)];
    if (first?.name !== "VariableName") assign(place, textOf(second, place), unknownAt(range));
    else assign(place, name, { kind: "parameter", ...range, of: routine, index, name, fallback });
  }
  const body = translate(children.at(-1) as Node, place);
  if (node.name === "LambdaExpression") routine.results.push(body);
  return routine;
}

function literalOf(node: Node, place: Place): Literal {
  const { source } = place.program;
  const [opening = "", prefix = "", quote = ""] =
    /^(\w*)("""|'''|.)/.exec(source.slice(node.from, node.from + 6)) ?? [];
  const content = { start: node.from + opening.length, end: node.to - quote.length };
  const isRaw = /r/i.test(prefix);
  const decoded = (start: number, end: number): string => {
    const written = source.slice(start, end);
    const text = node.name === "FormatString" ? written.replace(/([{}])\1/g, "$1") : written;
    return isRaw ? text : text.replace(ESCAPE, unescaped);
  };
  const parts: (string | Slot)[] = [];
  let at = content.start;
  for (const slot of node.getChildren("FormatReplacement")) {
    const inner = slot.firstChild?.nextSibling;
    parts.push(decoded(at, slot.from), { ...rangeOf(slot), value: translate(inner ?? slot, place) });
    at = slot.to;
  }
  parts.push(decoded(at, content.end));
  const isPlain = /^f?$/i.test(prefix) && source[content.start] !== "\\";
  return { kind: "literal", ...rangeOf(node), parts, content, form: "string", isPlain };
}

function unescaped(_: string, byte: string | undefined, unit: string | undefined, char: string): string {
  const code = byte ?? unit;
  return code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPED[char] ?? char);
}
