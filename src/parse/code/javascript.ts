import type { ParserPlugin } from "@babel/parser";
import type * as js from "@babel/types";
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
  listAt,
  memberAt,
  nameAt,
  outermost,
  ownName,
  type Place,
  type Program,
  type Routine,
  startOf,
  store,
  sumOf,
  unknownAt,
} from "./program.ts";

const babel = lazy((): Pick<typeof import("@babel/parser"), "parse"> => require("@babel/parser"));

const BRANCHES = /^(?:IfStatement|SwitchCase|CatchClause|WhileStatement|ForStatement|ForInStatement)$/;

/** Reads JavaScript or TypeScript. A workflow may `return` and `await` outside any function. */
export function parseJavaScript(source: string, { jsx = false, from = 0 } = {}): Program {
  const place = startOf(source);
  const plugins: ParserPlugin[] = ["typescript", "decorators", ...(jsx ? (["jsx"] as const) : [])];
  try {
    const { program } = babel().parse(source.slice(from), {
      sourceType: "module",
      allowReturnOutsideFunction: true,
      errorRecovery: true,
      attachComment: false,
      startIndex: from,
      startColumn: 0,
      plugins,
    });
    for (const statement of program.body) translate(statement, place);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    place.program.brokenAt = (error as { pos?: number }).pos ?? from;
  }
  return place.program;
}

const rangeOf = ({ start, end }: js.Node): Range => ({ start: start ?? 0, end: end ?? 0 });
const moduleOf = (specifier: string): string => specifier.replace(/^(?:node|npm):/, "").replace(/(?<=.)@[^/]*$/, "");

function translate(node: js.Node, place: Place): Expression {
  const range = rangeOf(node);
  const read = (child: js.Node): Expression => translate(child, place);
  const maybe = (child: js.Node): Expression => translate(child, { ...place, branch: rangeOf(child) });
  const content = { start: range.start + 1, end: range.end - 1 };
  switch (node.type) {
    case "StringLiteral":
      return { kind: "literal", ...range, parts: [node.value], content, form: "string", isPlain: true };
    case "NumericLiteral":
      return { kind: "literal", ...range, parts: [`${node.value}`], content: range, form: "string", isPlain: false };
    case "TemplateLiteral": {
      const parts = node.quasis.flatMap((quasi, index) => {
        const [inner, next] = [node.expressions[index], node.quasis[index + 1]];
        const text = quasi.value.cooked ?? quasi.value.raw;
        return inner && next
          ? [text, { start: rangeOf(quasi).end, end: rangeOf(next).start, value: read(inner) }]
          : text;
      });
      return { kind: "literal", ...range, parts, content, form: "string", isPlain: true };
    }
    case "TaggedTemplateExpression":
      return callAt(
        place,
        { callee: read(node.tag), args: [{ ...read(node.quasi), isPlain: false } as Expression] },
        range,
      );
    case "NullLiteral":
      return { kind: "nothing", ...range };
    case "Identifier":
      return node.name === "undefined" ? { kind: "nothing", ...range } : nameAt(place, node.name, range);
    case "ThisExpression":
      return nameAt(place, "this", range);
    case "AwaitExpression":
      return read(node.argument);
    case "TSAsExpression":
    case "TSSatisfiesExpression":
      return typed(read(node.expression), node.typeAnnotation, place);
    case "TSNonNullExpression":
      return read(node.expression);
    case "BinaryExpression":
      return node.operator === "+" ? sumOf(termsOf(node).map(read), range) : visitChildren(node, place);
    case "ConditionalExpression":
      read(node.test);
      return { kind: "either", ...range, options: [maybe(node.consequent), maybe(node.alternate)] };
    case "LogicalExpression": {
      const [first, second] = [read(node.left), maybe(node.right)];
      return node.operator === "&&"
        ? { kind: "either", ...range, options: [second, { kind: "nothing", ...range }] }
        : { kind: "fallback", ...range, first, second };
    }
    case "SpreadElement":
      return { kind: "spread", ...range, of: read(node.argument) };
    case "ArrayExpression":
      return listAt(
        place,
        node.elements.map((item) => (item ? read(item) : unknownAt(range))),
        range,
      );
    case "ObjectExpression":
      return { kind: "record", ...range, fields: node.properties.map((property) => fieldOf(property, place)) };
    case "MemberExpression":
    case "OptionalMemberExpression":
      return memberAt(place, read(node.object), nameOfKey(node.property, node.computed, place), range);
    case "CallExpression":
    case "OptionalCallExpression":
    case "NewExpression": {
      const {
        callee,
        arguments: [first],
      } = node;
      const isImport = callee.type === "Import" || (callee.type === "Identifier" && callee.name === "require");
      return isImport && first?.type === "StringLiteral"
        ? { kind: "import", ...range, path: moduleOf(first.value) }
        : callAt(place, { callee: read(callee), args: node.arguments.map(read) }, range);
    }
    case "ArrowFunctionExpression":
    case "FunctionExpression":
    case "ObjectMethod":
      return routineOf(node, place);
    default:
      runStatement(node, place);
      return unknownAt(range);
  }
}

/** An object that is given a type, or a record of that type, counts as a call of the type: so Python would write it. */
function typed(value: Expression, type: js.Node | null | undefined, place: Place): Expression {
  if (type?.type === "TSTypeAnnotation") return typed(value, type.typeAnnotation, place);
  if (value.kind !== "record" || type?.type !== "TSTypeReference" || type.typeName.type !== "Identifier") return value;
  if (type.typeParameters) return typed(value, type.typeParameters.params.at(-1), place);
  callAt(place, { callee: nameAt(place, type.typeName.name, rangeOf(type)), args: [value] }, value);
  return value;
}

/** Without recursion, as a long prompt is a deep tree. */
function termsOf(sum: js.Node): js.Node[] {
  const terms: js.Node[] = [];
  let left = sum;
  for (; left.type === "BinaryExpression" && left.operator === "+"; left = left.left) terms.push(left.right);
  return [left, ...terms.reverse()];
}

function runStatement(node: js.Node, place: Place): void {
  const range = rangeOf(node);
  switch (node.type) {
    case "ImportDeclaration":
      for (const specifier of node.specifiers) {
        const key = specifier.type === "ImportSpecifier" ? `.${nameOfKey(specifier.imported, false, place)}` : "";
        assign(
          place,
          specifier.local.name,
          { kind: "import", ...range, path: moduleOf(node.source.value) + key },
          { at: 0 },
        );
      }
      return;
    case "VariableDeclarator":
      if (node.init)
        bind(
          node.id,
          typed(translate(node.init, place), "typeAnnotation" in node.id ? node.id.typeAnnotation : undefined, place),
          place,
        );
      else if (node.id.type === "Identifier") place.scope.names.set(node.id.name, []);
      return;
    case "AssignmentExpression":
      store(place, translate(node.left, place), translate(node.right, place), node.operator === "+=");
      return;
    case "FunctionDeclaration":
      assign(place, node.id?.name ?? "", routineOf(node, place), { at: 0 });
      return;
    case "ClassMethod":
    case "ClassProperty": {
      const value = node.type === "ClassMethod" ? routineOf(node, place) : node.value && translate(node.value, place);
      const name = ownName(keyOf(nameOfKey(node.key, node.computed, place)) ?? "");
      if (value) assign(place, name, value, { into: outermost(place.scope) });
      return;
    }
    case "ReturnStatement": {
      const value = node.argument && translate(node.argument, place);
      if (value) place.scope.routine?.results.push(value);
      return;
    }
    case "ForOfStatement": {
      const loop = inBlock({ ...place, branch: range });
      const of = translate(node.right, place);
      const target = node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left;
      if (target) bind(target, { kind: "item", start: of.start, end: of.end, of }, loop);
      translate(node.body, loop);
      return;
    }
    default:
      visitChildren(node, node.type === "BlockStatement" ? inBlock(place) : place);
  }
}

function visitChildren(node: js.Node, place: Place): Expression {
  const isBranching = BRANCHES.test(node.type);
  for (const child of Object.values(node).flat()) {
    if (typeof child?.type !== "string") continue;
    const branch = node.type === "IfStatement" ? rangeOf(child) : rangeOf(node);
    translate(child, isBranching ? { ...place, branch } : place);
  }
  return unknownAt(rangeOf(node));
}

const nameOfKey = (key: js.Node, isComputed: boolean | undefined, place: Place): string | Expression =>
  key.type === "Identifier" && !isComputed
    ? key.name
    : key.type === "StringLiteral"
      ? key.value
      : translate(key, place);

function fieldOf(property: js.ObjectExpression["properties"][number], place: Place): Field {
  if (property.type === "SpreadElement") return { key: undefined, value: translate(property.argument, place) };
  const key = keyOf(nameOfKey(property.key, property.computed, place));
  const value = translate(property.type === "ObjectProperty" ? property.value : property, place);
  return { key, value: key === undefined ? unknownAt(value) : value };
}

function routineOf(node: js.Function, outer: Place): Routine {
  const routine: Routine = { kind: "routine", ...rangeOf(node), results: [] };
  const place = inRoutine(outer, routine);
  node.params.forEach((parameter, index) => {
    bind(parameter, { kind: "parameter", ...rangeOf(parameter), of: routine, index }, place);
  });
  const body = translate(node.body, place);
  if (node.body.type !== "BlockStatement") routine.results.push(body);
  return routine;
}

/** Declares the names of a pattern. */
function bind(pattern: js.Node | null, value: Expression, place: Place): void {
  const { start, end } = value;
  const part = (key: string | Expression): Expression => ({ kind: "member", start, end, of: value, key });
  switch (pattern?.type) {
    case "Identifier":
      assign(place, pattern.name, value);
      return;
    case "AssignmentPattern":
      bind(
        pattern.left,
        { kind: "fallback", start, end, first: value, second: translate(pattern.right, place) },
        place,
      );
      return;
    case "RestElement":
      bind(pattern.argument, unknownAt(value), place);
      return;
    case "ArrayPattern":
      for (const [index, item] of pattern.elements.entries()) bind(item, part(`${index}`), place);
      return;
    case "ObjectPattern":
      for (const property of pattern.properties) {
        if (property.type === "RestElement") bind(property, value, place);
        else bind(property.value, part(nameOfKey(property.key, property.computed, place)), place);
      }
  }
}
