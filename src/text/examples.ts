import type { Range } from "../model/span.ts";

/** Stands in for each character of an example. It is no part of any word, and a line of it introduces nothing. */
export const BLANK = "%";

const FENCE_LINE = /(`{3,}|~{3,})([^\n]*)/g;
const SAMPLE_TAG =
  /<((?:\w{1,20}[-_])?(?:examples?|samples?|quote|excerpt|needle|data|document|input|transcript|snippet|code|pre|del))(?: [^<>\n]{0,200})?>/gi;
const EMPHASIS_TAG = /<\/?(?:[biu]|em|strong)>/g;
const INLINE_TAG = /<(?<=\w <)([\w-]{1,40})>[^<>\n]*<\/\1>/g;

function fencesIn(text: string): Range[] {
  const fences: Range[] = [];
  let open: { start: number; marks: string } | undefined;
  for (const { 0: line, 1: marks = "", 2: info = "", index } of text.matchAll(FENCE_LINE)) {
    if (!/^[ \t>]*(?:[-*] |\d+\. )?$/.test(text.slice(text.lastIndexOf("\n", index) + 1, index))) continue;
    if (!open && !info.includes("`")) open = { start: index, marks };
    else if (open && marks.startsWith(open.marks) && info.trim() === "") {
      fences.push({ start: open.start, end: index + line.length });
      open = undefined;
    }
  }
  // A fence that holds the whole text is the brief itself. One that never closes was cut from a longer text.
  const [only] = fences;
  return only && only.end - only.start >= text.trim().length ? [] : fences;
}

function taggedIn(text: string): Range[] {
  const ranges: Range[] = [];
  const unclosed = new Set<string>();
  for (const { 1: tag = "", index: start } of text.matchAll(SAMPLE_TAG)) {
    if (start < (ranges.at(-1)?.end ?? 0) || unclosed.has(tag)) continue;
    const close = text.indexOf(`</${tag}>`, start);
    // `<input>` with no end is a placeholder.
    if (close < 0) unclosed.add(tag);
    else ranges.push({ start, end: close + tag.length + 3 });
  }
  return ranges;
}

function blanked(text: string, ranges: readonly Range[]): string {
  let result = "";
  for (const { start, end } of ranges) result += text.slice(result.length, start) + BLANK.repeat(end - start);
  return result + text.slice(result.length);
}

/** The text with fenced and tagged examples blanked out, and every offset unchanged. */
export function withoutExamples(text: string): string {
  const unfenced = text.includes("```") || text.includes("~~~") ? blanked(text, fencesIn(text)) : text;
  if (!unfenced.includes("</")) return unfenced;
  return blanked(unfenced, taggedIn(unfenced))
    .replace(EMPHASIS_TAG, (tag) => " ".repeat(tag.length))
    .replace(INLINE_TAG, (tagged) => BLANK.repeat(tagged.length));
}
