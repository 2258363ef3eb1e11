import type { Block, Document } from "../model/document.ts";
import type { Range } from "../model/span.ts";
import { indexAt, matchesOf, trimmed } from "./search.ts";
import type { Sentence } from "./sentences.ts";

/** One block of a document in reading order, with lists flattened. The range leaves out fence lines and markers. */
export interface Passage extends Range {
  readonly kind: "heading" | "paragraph" | "fence" | "quote" | "table" | "rule";
  readonly block: Block;
  /** The source text of the range. */
  readonly text: string;
  /** The innermost list item that holds it. */
  readonly item: Block | undefined;
  /** The heading above it; for a heading below the second level, the one a level up. */
  readonly heading: Passage | undefined;
  /** Split once. A fence or a table gives its lines or rows. */
  sentences(): readonly Sentence[];
  previous(): Passage | undefined;
  next(): Passage | undefined;
}

const LINE_MARKERS = /(?:[ \t>]|(?:[-*+]|\d{1,9}[.)]|#{1,6})(?=[ \t])){0,200}/y;
const CLOSING_FENCE = /^[ \t>]*(?:`{3,}|~{3,})\s*$/;

export function contentOf(document: Document, block: Block): Range {
  const { text } = document;
  const end = document.offsetOfLine(block.endLine + 1);
  if (block.kind === "fence") {
    const lastLine = document.offsetOfLine(block.endLine);
    const isClosed = block.endLine > block.line && CLOSING_FENCE.test(text.slice(lastLine, end));
    return trimmed(text, { start: document.offsetOfLine(block.line + 1), end: isClosed ? lastLine : end });
  }
  let start = document.offsetOfLine(block.line);
  if (block.kind === "quote") start = text.indexOf(">", start) + 1;
  else {
    LINE_MARKERS.lastIndex = start;
    start += LINE_MARKERS.exec(text)?.[0].length ?? 0;
  }
  return trimmed(text, { start, end });
}

/** Up to `count` passages before one, nearest first. */
export function* above(passage: Passage, count: number): Generator<Passage> {
  for (let other = passage.previous(); other && count-- > 0; other = other.previous()) yield other;
}

export function isSoonAfter(passage: Passage, earlier: Passage, steps: number): boolean {
  const next = steps > 0 ? earlier.next() : undefined;
  return next !== undefined && (next === passage || isSoonAfter(passage, next, steps - 1));
}

export function isInside(passage: Passage, container: Block): boolean {
  for (let block = passage.block.parent; block; block = block.parent) if (block === container) return true;
  return false;
}

/** The list that starts right after a passage. */
export function listAfter(passage: Passage): Block | undefined {
  const list = passage.next()?.item?.parent;
  return list && !isInside(passage, list) ? list : undefined;
}

/** The passages of a list, given the passage before it. */
export function passagesOf(list: Block, before: Passage): Passage[] {
  const passages: Passage[] = [];
  for (let next = before.next(); next && isInside(next, list); next = next.next()) passages.push(next);
  return passages;
}

export const sectionOf = (passage: Passage): Passage | undefined =>
  passage.kind === "heading" ? passage : passage.heading;

/** Directly under a heading, or under one of its subheadings. */
export const isUnder = ({ heading }: Passage, section: Passage | undefined): boolean =>
  heading === section || (heading !== undefined && isUnder(heading, section));

/** A heading, or a bold line that stands for one. */
export const isTitle = ({ kind, text }: Passage): boolean =>
  kind === "heading" || (kind === "paragraph" && /^\*\*[^*\n]{1,70}\*\*:?$/.test(text));

export const isNumbered = (title: Passage | undefined): boolean =>
  /^\W*(?:(?:step|phase|stage) )?\d/i.test(title?.block.text ?? "");

/** In a numbered item, or in a bullet beneath one. */
export const isInNumberedList = ({ item }: Passage): boolean =>
  item?.parent?.ordered === true || item?.parent?.parent?.parent?.ordered === true;

export interface Cell {
  readonly text: string;
  readonly rowAt: number;
}

/** A table's cells beneath the first title that passes the test. */
export function columnOf({ text, start }: Passage, isTitled: (title: string) => boolean): Cell[] {
  const [head, ...rows] = matchesOf(/[^\n]+/g, text);
  const column = head?.[0].split("|").findIndex(isTitled) ?? -1;
  return column < 0 ? [] : rows.map((row) => ({ text: row[0].split("|")[column] ?? "", rowAt: start + row.index }));
}

export const languageOf = ({ block }: Passage): string => /^[\w+#-]*/.exec(block.info)?.[0].toLowerCase() ?? "";

/** A fence that holds words, not code or data. */
export const isProseFence = (passage: Passage): boolean =>
  passage.kind === "fence" && /^(?:|text|txt|plain|plaintext|markdown|md|prompt|xml|none)$/.test(languageOf(passage));

/** The sentence of a passage that holds an offset. */
export const sentenceIn = (passage: Passage, offset: number): Sentence | undefined =>
  passage.sentences()[indexAt(passage.sentences(), offset)];

/** The passage that introduces a fence, a quote or the list of an item. */
export function leadInOf(passage: Passage): Passage | undefined {
  const list = passage.kind === "fence" || passage.kind === "quote" ? undefined : passage.item?.parent;
  if (!list) return passage.kind === "paragraph" || passage.kind === "heading" ? undefined : passage.previous();
  return beforeList(list, passage);
}

const listLeadIns = new WeakMap<Block, Passage | undefined>();

/** Remembered, or a long list would be walked once for each item. */
function beforeList(list: Block, passage: Passage): Passage | undefined {
  if (!listLeadIns.has(list)) {
    let before = passage.previous();
    while (before && isInside(before, list)) before = before.previous();
    listLeadIns.set(list, before);
  }
  return listLeadIns.get(list);
}
