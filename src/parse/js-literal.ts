// Reads data that is written as JavaScript. Nothing is run.
import type { Expression, SpreadElement } from "acorn";
import { lazy } from "../model/lazy.ts";

const acorn = lazy((): Pick<typeof import("acorn"), "parseExpressionAt"> => require("acorn"));

function valueOfNode(node: Expression | SpreadElement | null): unknown {
  if (node?.type === "Literal") return node.value;
  if (node?.type === "TemplateLiteral" && node.expressions.length === 0) return node.quasis[0]?.value.cooked;
  if (node?.type === "UnaryExpression" && /^[+-]$/.test(node.operator))
    return Number(`${node.operator}${valueOfNode(node.argument)}`);
  if (node?.type === "ArrayExpression") return node.elements.map(valueOfNode);
  if (node?.type !== "ObjectExpression") throw new SyntaxError("it holds more than plain values");
  return Object.fromEntries(
    node.properties.map((property) => {
      if (property.type !== "Property" || property.computed) throw new SyntaxError("it has a computed key");
      const { key, value } = property;
      return [key.type === "Identifier" ? key.name : String(valueOfNode(key)), valueOfNode(value)];
    }),
  );
}

/**
 * The value of the literal that starts at an offset. All of JSON5 but `NaN` and `Infinity` is such a literal.
 * @throws SyntaxError
 */
export const literalAt = (text: string, offset: number): unknown =>
  valueOfNode(acorn().parseExpressionAt(text, offset, { ecmaVersion: "latest" }));
