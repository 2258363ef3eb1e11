import type { Range } from "../model/span.ts";

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** `matchAll` copies its pattern on every call, which costs more than most searches. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = matchAt(pattern, text, 0); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Some words as a group of alternatives. A prefilter is made this way from the data that it stands for. */
export const anyOf = (words: Iterable<string>): string => `(?:${Array.from(words, escapeRegExp).join("|")})`;

export function lineEnd(text: string, at: number): number {
  const end = text.indexOf("\n", at);
  return end < 0 ? text.length : end;
}

/** The start of a line, or of the last stretch of a very long one. */
export function lineStart(text: string, at: number): number {
  const from = Math.max(0, at - 400);
  return from + text.slice(from, at).lastIndexOf("\n") + 1;
}

const isSpace = (char: string | undefined): boolean => char === " " || char === "\n" || char === "\t";

export function trimmed(text: string, { start, end }: Range): Range {
  while (end > start && isSpace(text[end - 1])) end--;
  while (start < end && isSpace(text[start])) start++;
  return { start, end };
}

export const holds = ({ start, end }: Range, offset: number): boolean => start <= offset && offset < end;

/** How many items of a sorted list come before the first that fails the test. */
export function countBefore<T>(sorted: readonly T[], isBefore: (item: T) => boolean): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(sorted[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Of some ranges in order, the number of the last that starts at or before an offset; 0 if none does. */
export const indexAt = (ranges: readonly Range[], offset: number): number =>
  Math.max(0, countBefore(ranges, ({ start }) => start <= offset) - 1);
