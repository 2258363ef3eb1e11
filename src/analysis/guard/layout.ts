// A list item or a table cell may complete the words of its heading, its lead-in or its column.
import type { Range } from "../../model/span.ts";
import { lineEnd } from "../../text/search.ts";

/** A paragraph, list item or table cell. */
export interface Item extends Range {
  /** The words that it continues, or nothing. */
  readonly lead: string;
}

const LIST_MARK = /^[ \t>]*(?:[-*+•]|\d{1,3}[.)])[ \t]/;
const HEADING = /^[ \t>]*(?:#{1,6} .*|\*\*[^*]+\*\*:?|<[\w -]+>)[ \t]*$/;
const LABELLED = /^[ \t>]*(?:[*_]*[A-Z][\w -]{0,24}[*_]*:|❌|⛔|✗|🚫|✅|✓|<\w)/;
const NO_WORDS = /^[\s>%=-]*$/;
const LOOK_BACK = 2000;
const LONGEST_LEAD = 400;

const isRow = (line: string): boolean => /^\s*\|/.test(line);
export const introduces = (line: string): boolean => HEADING.test(line) || /[:：][*_\s]*$/.test(line.slice(-8));
const indentOf = (line: string): number => line.search(/[^ \t>]/);

/** Whether a line is the hard-wrapped rest of the one before. */
const continues = (previous: string, line: string): boolean =>
  !(NO_WORDS.test(previous) || introduces(previous) || isRow(previous)) &&
  !(NO_WORDS.test(line) || LIST_MARK.test(line) || HEADING.test(line) || LABELLED.test(line) || isRow(line));

/** The lines above the one at `start`, nearest first. */
function* linesAbove(text: string, start: number): Generator<string> {
  for (let end = start - 1; end > 0 && end > start - LOOK_BACK; ) {
    const from = text.lastIndexOf("\n", end - 1) + 1;
    yield text.slice(from, end);
    end = from - 1;
  }
}

/** The line that introduces a line, past any earlier items of the same list. */
function leadOf(line: string, above: Iterable<string>): string {
  const isListed = LIST_MARK.test(line);
  const isSibling = (other: string): boolean =>
    isListed &&
    (LIST_MARK.test(other) ? indentOf(other) >= indentOf(line) : other.startsWith(" ") && !introduces(other));
  let lead = "";
  for (lead of above) if (!/^[\s>]*$/.test(lead) && !isSibling(lead)) break;
  if (!introduces(lead) || isSibling(lead)) return "";
  // A quotation under a line of prose is somebody else's.
  const quotes = /^\s*>/.test(line) && !/^\s*>|\byou/i.test(lead) && !HEADING.test(lead) && lead.split(" ").length > 3;
  return quotes ? "Example:" : lead.slice(-LONGEST_LEAD);
}

/** A cell continues its column's title, and also the cell to its left. */
function cellsOf(row: string, offset: number, above: readonly string[], isBan: (title: string) => boolean): Item[] {
  const ruler = above.findIndex((line) => !isRow(line) || /^[\s|:-]+$/.test(line));
  const titles = (isRow(above[ruler] ?? "") && above[ruler + 1]?.split("|")) || [];
  const cells = row.split("|");
  let start = offset;
  return cells.map((cell, column) => {
    const title = titles[column] ?? "";
    const lead = isBan(title) ? title : `${cells[column - 1] ?? ""} ${title}`;
    const item = { start, end: start + cell.length, lead: lead.trim().slice(-LONGEST_LEAD) };
    start = item.end + 1;
    return item;
  });
}

/** The item that holds an offset, or the cells of its row. It starts no earlier than `floor`. */
export function itemsAt(text: string, offset: number, floor: number, isBan: (title: string) => boolean): Item[] {
  let start = floor + text.slice(floor, offset).lastIndexOf("\n") + 1;
  let end = lineEnd(text, offset);
  let [first, last] = [text.slice(start, end), text.slice(start, end)];
  if (isRow(first)) return cellsOf(first, start, [...linesAbove(text, start)], isBan);
  for (const line of linesAbove(text, start)) {
    if (start <= floor || !continues(line, first)) break;
    first = line;
    start -= line.length + 1;
  }
  while (end < text.length && continues(last, text.slice(end + 1, lineEnd(text, end + 1)))) {
    last = text.slice(end + 1, lineEnd(text, end + 1));
    end += last.length + 1;
  }
  const tag = /^ *<([\w-]+)>(?=.*\w)/.exec(first)?.[1];
  return [{ start, end, lead: tag ? `# ${tag.replace(/[-_]/g, " ")}` : leadOf(first, linesAbove(text, start)) }];
}
