import type { Document } from "../../model/document.ts";
import type { Edit } from "../../model/finding.ts";
import type { Brief, BriefForm } from "../../model/site.ts";
import { editsAsMarkdown, encode, lineBefore, type Syntax, syntaxOf, type Words, wordsOf } from "./syntax.ts";

interface Insertion {
  readonly at: number;
  readonly text: string;
}

interface Target extends Words {
  readonly document: Document;
  readonly form: BriefForm;
  readonly syntax: Syntax;
}

const ENDS_SENTENCE = /(?<!\.)[.!?。！？][*_)]*[ \t]*$/;
const IN_QUOTE_MARKS = /^["“][\s\S]+["”]$/;
/** A lower heading opens a section, and its text stays with it. */
const TITLE = /^# /;
const OPENS_STRUCTURE = /^\s*(?:[-*+] |\d+[.)] |[#<>|{[$]|```|~~~)/;
/** What comes after such words is a payload, to be copied or worked on, and a guard would become part of it. */
const OPENS_PAYLOAD =
  /:\s|\b(?:following|follows|below|verbatim|exactly|literally|titled|saying|message|the (?:words?|text|line))\b/i;
const GIVES_ROLE = /^\W*You are\b/;
const LEADS_ON = /[:,]\W*$|\b(?:the following|below)\b/i;
const OPENS_SECTION = /^#{1,6} |^\W*[A-Z][\w ]{0,40}\W{0,2}:/;
const OPENS_DATA = /^\s*(?:[>|{["$]|```|~~~|<(?![a-z_-]+>$))/;
/** Code in which the string is not the first or the last piece of its value. */
const JOINED_BEFORE = /(?:\+\s*|["']\s+)[a-z]?(?:"""|'{3}|["'`])\s*$/;
const JOINED_AFTER = /^\s*(?:"""|'{3}|(?!"""|'{3})["'`])(?:\s*\+|\s+[a-z]?["']|[\w$])/;
const AROUND = 80;

const endsSentence = (text: string): boolean => ENDS_SENTENCE.test(text.slice(-AROUND));
const isString = (form: BriefForm): boolean => form === "string" || form === "shell-argument";

/** The one insertion that adds a guard to a brief, if there is a place where it is sure to be read as an order. */
export const placeGuard = (document: Document, brief: Brief, guard: string): Edit | undefined =>
  editsAsMarkdown(document, brief, (markdown) => {
    const found = insertionIn(markdown, { ...brief, ...brief.firstLiteral }, guard);
    return found ? [{ file: document.file, start: found.at, end: found.at, text: found.text }] : [];
  })[0];

function insertionIn(document: Document, brief: Brief, guard: string): Insertion | undefined {
  const words = wordsOf(document, brief);
  const { form } = brief;
  // A parent would pass on only what stands between the marks.
  if ((form === "quote" || form === "fence") && IN_QUOTE_MARKS.test(words.source))
    return insertionIn(document, { ...brief, form: "string", start: words.start + 1, end: words.end - 1 }, guard);
  const target = { ...words, document, form, syntax: syntaxOf(document, brief) };
  const isShort =
    isString(form) && /[^\s>]/.test(lineBefore(document, words.start)) && !/\n[ \t>]*\n/.test(words.source);
  if (isShort || !target.syntax.allowsLines) return asSentence(target, encode(target.syntax, guard));
  return isJoinedBefore(target) ? undefined : asParagraph(target, guard);
}

function isJoinedBefore({ document: { text }, form, start }: Target): boolean {
  const before = text.slice(Math.max(0, start - AROUND), start);
  // In a shell a space parts two arguments, where in other code it may join two strings.
  return form === "shell-argument"
    ? /[^\s=<$"']\$?["']{1,2}$/.test(before)
    : form === "string" && JOINED_BEFORE.test(before);
}

function isJoinedAfter({ document: { text }, form, end }: Target): boolean {
  const after = text.slice(end, end + AROUND);
  return form === "shell-argument" ? /^["']{1,2}[\w$\\]/.test(after) : JOINED_AFTER.test(after);
}

/** The end reads best. But after a path, a variable or a payload more words would join it, so there the guard goes first. */
function asSentence(target: Target, guard: string): Insertion | undefined {
  const { start, end, source } = target;
  if (endsSentence(source) && !OPENS_PAYLOAD.test(source) && !isJoinedAfter(target))
    return { at: end, text: ` ${guard}` };
  return isJoinedBefore(target) ? undefined : { at: start, text: `${guard} ` };
}

/** A brief tends to end in an output format or in pasted data, so the guard follows its opening words or leads. */
function asParagraph(target: Target, guard: string): Insertion | undefined {
  const { syntax, source } = target;
  const lines = linesOf(target);
  const nextFrom = (from: number): number => lines.findIndex((line, index) => index > from && line.source !== "");
  const first = TITLE.test(source) ? nextFrom(0) : 0;
  const opening = lines[first];
  // Front matter counts only at the very start.
  if (!opening || source.startsWith("---")) return undefined;
  const blank = lines.findIndex((line, index) => index > first && line.source === "");
  const paragraph = lines.slice(first, blank < 0 ? undefined : blank);
  const closing = paragraph.at(-1) ?? opening;
  const next = blank < 0 ? undefined : lines[nextFrom(blank)];
  const words = paragraph.map((line) => line.source).join(" ");
  // What follows an order may be the very text that it is about, unless a heading or a label parts them.
  const isWhole = GIVES_ROLE.test(words)
    ? !LEADS_ON.test(words)
    : endsSentence(words) && !OPENS_PAYLOAD.test(words) && (!next || OPENS_SECTION.test(next.source));
  const standsAlone =
    isWhole &&
    !paragraph.some((line) => OPENS_STRUCTURE.test(line.source)) &&
    (next ? !OPENS_DATA.test(next.source) : !isJoinedAfter(target) || !isString(target.form));
  return standsAlone
    ? { at: pastBlanks(target, closing.end), text: encode(syntax, `\n\n${guard}`) }
    : { at: opening.start, text: encode(syntax, `${guard}\n\n`) };
}

/** Each line without the margin and trailing blanks. */
function linesOf({ start, source, syntax: { margin } }: Target): Words[] {
  let at = start;
  return source.split("\n").map((line, index) => {
    const skipped = index === 0 ? 0 : (/^[ \t>]*/.exec(line.slice(0, margin.length))?.[0].length ?? 0);
    const own = line.slice(skipped).trimEnd();
    const words = { start: at + skipped, end: at + skipped + own.length, source: own };
    at += line.length + 1;
    return words;
  });
}

/** So that the line itself does not change. */
function pastBlanks({ document: { text }, form }: Target, offset: number): number {
  let end = offset;
  while (text[end] === " " || text[end] === "\t") end++;
  return text[end] === "\n" || !isString(form) ? end : offset;
}
