import type { BriefForm } from "../../model/site.ts";
import type { Range } from "../../model/span.ts";
import { lineEnd, lineStart, matchAt, trimmed } from "../../text/search.ts";

/** The value of one argument of a call. The range is its content. */
export interface Value extends Range {
  readonly form: Extract<BriefForm, "string" | "yaml-block" | "fence" | "prose">;
  /** Where reading goes on. */
  readonly after: number;
}

const OPENING_QUOTE = /f?("""|'''|["'`“])/y;
const YAML_BLOCK = /[|>][+-]?[ \t]*\n|\n/y;
const OPENS_ON_NEXT_LINE = /\n\s{0,80}(?=(```|~~~|> )|["“])/y;
const NEXT_KEY = String.raw`["'\x60]?[\w-]{1,40}["'\x60]?[ \t]?[:=]`;
// Prompts hold unescaped quote marks, so a mark closes the string only where the call's syntax resumes.
const AFTER_STRING = new RegExp(
  [
    String.raw`[ \t]{0,9}(?:,\s{0,80}(?:${NEXT_KEY}|[)}]|\$\{|\/\/|#)|,[ \t]?["'][^\n]{0,400}\)|\+)`,
    String.raw`\s{0,80}[)}][)};,\x60. \t]{0,9}(?:\n|$|\/\/|#|(?<=\x60[.,]? ))`,
    String.raw`[ \t,]{0,9}\n[ \t]{0,40}(?:[-*] )?(?:[a-z_]{1,30}[ \t]?[:=]|(?:Task|Agent)\b|<\/(?:Task|Agent)>)`,
  ].join("|"),
  "y",
);

/** A string with this many quote marks in it ends there, so that no text is searched again and again. */
const MAX_INNER_MARKS = 600;

/** Reads the string that opens at `at`. It ends by `limit`, closed or not. */
export function readString(text: string, at: number, limit: number): Value | undefined {
  const opening = matchAt(OPENING_QUOTE, text, at);
  const start = at + (opening?.[0].length ?? 0);
  if (!opening || start > limit) return undefined;
  const closer = opening[1] === "“" ? "”" : (opening[1] as string);
  const rest = text.slice(start, limit);
  let fallback: number | undefined;
  let end: number | undefined;
  let marks = 0;
  for (let mark = rest.indexOf(closer); mark >= 0 && end === undefined; mark = rest.indexOf(closer, mark + 1)) {
    if (rest[mark - 1] === "\\") continue;
    const next = mark + closer.length;
    const isPaired = marks++ % 2 === 0;
    if (
      closer.length === 3 ||
      marks > MAX_INNER_MARKS ||
      (isPaired && (next === rest.length || matchAt(AFTER_STRING, rest, next)))
    )
      end = mark;
    else if (isPaired && (rest[next] === "\n" || rest[mark - 1] === "\n")) end = mark;
    else if (isPaired) fallback ??= mark;
  }
  end = start + (end ?? fallback ?? rest.length);
  return { form: "string", after: Math.min(limit, end + closer.length), ...trimmed(text, { start, end }) };
}

/** Reads a prompt: a string, a YAML block under the key at `keyAt`, or the rest of the line. */
export function readPrompt(text: string, at: number, keyAt: number, limit: number): Value | undefined {
  const nextLine = matchAt(OPENS_ON_NEXT_LINE, text, at);
  // A fence or quote under the key is read as Markdown.
  if (nextLine?.[1]) return undefined;
  const string = readString(text, at + (nextLine?.[0].length ?? 0), limit);
  if (string) return string;
  const block = matchAt(YAML_BLOCK, text, at);
  const start = block ? at + block[0].length : at;
  const firstLine = block ? start : lineEnd(text, at) + 1;
  const margin = text.slice(lineStart(text, keyAt), keyAt);
  let end = endOfIndented(text, firstLine, widthOf(margin));
  // After "- Prompt: |", authors line the text up with the key.
  if (end <= start && /^\s*[-*] \W*$/.test(margin))
    end = endOfIndented(text, firstLine, widthOf(margin.split(/[-*]/)[0] as string));
  end = Math.max(start, end);
  return { form: block ? "yaml-block" : "prose", after: end, ...trimmed(text, { start, end }) };
}

const widthOf = (indent: string): number => indent.replaceAll("\t", "    ").length;

const INDENT = /[ \t]*/y;

/** The end of the lines from `from` on that are indented past `column`. */
function endOfIndented(text: string, from: number, column: number): number {
  let end = Math.min(from - 1, text.length);
  for (let at = from; at < text.length; ) {
    const indent = matchAt(INDENT, text, at)?.[0] ?? "";
    const stop = lineEnd(text, at);
    if (at + indent.length < stop) {
      if (widthOf(indent) <= column) break;
      end = stop;
    }
    at = stop + 1;
  }
  return end;
}
