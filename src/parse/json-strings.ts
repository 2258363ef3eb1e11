import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import type { Document, FrontMatter } from "../model/document.ts";
import { weakMemo } from "../model/lazy.ts";
import type { Range, Span } from "../model/span.ts";
import { TextDocument } from "./document.ts";
import { unescapedInPlace } from "./toml-string.ts";

const treeOf = weakMemo(({ text }: Document) => parseTree(text, [], { allowTrailingComma: true }));

function nodeAt(document: Document, path: readonly (string | number)[]): Node | undefined {
  const tree = treeOf(document);
  return tree && findNodeAtLocation(tree, [...path]);
}

/** Where a string is written in a JSON file, between its quote marks. */
export function findJsonString(document: Document, path: readonly (string | number)[]): Range | undefined {
  const node = nodeAt(document, path);
  return node?.type === "string" ? { start: node.offset + 1, end: node.offset + node.length - 1 } : undefined;
}

/** Where a key is written, with its value. */
export function findJsonEntry(document: Document, path: readonly string[]): Range | undefined {
  const entry = nodeAt(document, path)?.parent;
  return entry && { start: entry.offset, end: entry.offset + entry.length };
}

/** The Markdown in a string of a JSON file, at the offsets that it has there. */
export class JsonPrompt extends TextDocument {
  constructor(
    private readonly whole: Document,
    private readonly entryPath: readonly string[],
    private readonly string: Range,
  ) {
    super(whole.file, whole.text.slice(0, string.start) + unescapedInPlace(whole.text.slice(string.start, string.end)));
  }

  override get frontMatter(): FrontMatter {
    return { data: Object.create(null), bodyOffset: this.string.start };
  }

  override spanOf(range: Range): Span {
    return this.whole.spanOf(range);
  }

  override spanOfKey(key: string): Span {
    const { whole, entryPath, string } = this;
    return whole.spanOf(findJsonEntry(whole, [...entryPath, key]) ?? findJsonEntry(whole, entryPath) ?? string);
  }
}
