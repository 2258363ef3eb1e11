// Edits to JSON text, comments allowed, that leave every other character in place. jsonc-parser's own `modify`
// lays out the lines around an edit anew.
import { createScanner, type Node, parseTree } from "jsonc-parser";
import type { Range } from "../model/span.ts";

export type JsonPath = readonly (string | number)[];

export interface JsonEdit extends Range {
  readonly text: string;
}

const endOf = ({ offset, length }: Node): number => offset + length;
const insertion = (at: number, text: string): JsonEdit => ({ start: at, end: at, text });
const deletion = (start: number, end: number): JsonEdit => ({ start, end, text: "" });

function nodeAt(text: string, path: JsonPath): Node {
  // Of two keys with one name, the last counts.
  const child = (node: Node | undefined, step: string | number): Node | undefined =>
    typeof step === "number"
      ? node?.children?.[step]
      : node?.children?.findLast(({ children }) => children?.[0]?.value === step)?.children?.[1];
  const found = path.reduce(child, parseTree(text, [], { allowTrailingComma: true }));
  if (!found) throw new Error(`the JSON has no ${path.join(".")}`);
  return found;
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

const lineUpTo = (text: string, at: number): string => text.slice(text.lastIndexOf("\n", at - 1) + 1, at);
const indentAt = (text: string, at: number): string => /^[ \t]*/.exec(lineUpTo(text, at))?.[0] ?? "";

/** Adds a last item to the list at `path`, or with `key` a last member to the object there, laid out like the rest. */
export function appendJson(text: string, path: JsonPath, value: unknown, key?: string): JsonEdit[] {
  const container = nodeAt(text, path);
  const last = container.children?.at(-1);
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const onLines = (indent: string): string =>
    `\n${label}${JSON.stringify(value, null, step)}`.replaceAll("\n", `\n${indent}`);
  if (!last) {
    const outer = indentAt(text, container.offset);
    const isOpen = text.slice(container.offset, endOf(container)).includes("\n");
    return [insertion(container.offset + 1, onLines(outer + step) + (isOpen ? "" : `\n${outer}`))];
  }
  const startsLine = lineUpTo(text, last.offset).trim() === "";
  if (!startsLine) return [insertion(endOf(last), `,${label}${JSON.stringify(value)}`)];
  // A comment at the end of the line stays with the item that it is about.
  const comma = commaAfter(text, last);
  const after = comma === undefined ? endOf(last) : comma + 1;
  const lineEnd = after + (/^[ \t]*\/\/.*/.exec(text.slice(after))?.[0].length ?? 0);
  const added = onLines(indentAt(text, last.offset));
  return comma === undefined ? [insertion(after, ","), insertion(lineEnd, added)] : [insertion(lineEnd, `${added},`)];
}

/** Takes out the item or member at `path`, and so undoes `appendJson`. */
export function removeJson(text: string, path: JsonPath): JsonEdit[] {
  const value = nodeAt(text, path);
  const node = value.parent?.type === "property" ? value.parent : value;
  const container = node.parent as Node;
  const siblings = container.children ?? [];
  const [open, close] = [container.offset + 1, endOf(container) - 1];
  if (`${text.slice(open, node.offset)}${text.slice(endOf(node), close)}`.trim() === "") return [deletion(open, close)];

  const previous = siblings[siblings.indexOf(node) - 1];
  const comma = commaAfter(text, node) ?? (previous && commaAfter(text, previous));
  const before = text.slice(0, node.offset).trimEnd();
  // The line break that ends a comment must stay, unless another follows.
  const needsBreak = lineUpTo(text, before.length).includes("//") && !/^[ \t,]*\n/.test(text.slice(endOf(node)));
  const edits = [deletion(needsBreak ? node.offset : before.length, endOf(node))];
  return [...edits, ...(comma === undefined ? [] : [deletion(comma, comma + 1)])].sort((a, b) => a.start - b.start);
}
