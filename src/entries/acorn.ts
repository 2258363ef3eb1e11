export { parse, parseExpressionAt } from "acorn";
