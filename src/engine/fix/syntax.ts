import type { Block, Document } from "../../model/document.ts";
import type { Edit } from "../../model/finding.ts";
import { languageOfScript } from "../../model/script.ts";
import type { Brief } from "../../model/site.ts";
import type { Range } from "../../model/span.ts";
import { CommandPrompt, commandPromptOf } from "../../parse/toml-string.ts";

/** How text must be written to stand inside one brief. */
export interface Syntax {
  /** What starts each line: indentation and quote markers. */
  readonly margin: string;
  /** Whether a line end may be written as it is. If not, `escape` spells it. */
  readonly allowsLines: boolean;
  /** Whether `$name` and backticks are expanded unless they are escaped. */
  readonly expands: boolean;
  escape(text: string): string;
}

type Quoting = Omit<Syntax, "margin">;

const OPENING_QUOTE = /("""|'''|\$'|["'`“‘«])[\s>]*$/;
const HEREDOC_OPENING = /^<<-?[ \t]*(["'\\]?)/;
const CONTAINER_MARKS = /^(?:[ \t>]|(?:[-*+]|\d{1,9}[.)])(?=[ \t]))*/;

const asWritten = (text: string): string => text;
const backslashed = (text: string, special: RegExp): string => text.replace(special, "\\$&");
const lines = (escaped: Quoting["escape"], expands = false): Quoting => ({
  escape: escaped,
  allowsLines: true,
  expands,
});
const oneLine = (escaped: Quoting["escape"], lineEnd: string): Quoting => ({
  escape: (text) => escaped(text).replaceAll("\n", lineEnd),
  allowsLines: false,
  expands: false,
});

export function syntaxOf(document: Document, brief: Brief): Syntax {
  return { margin: marginOf(document, brief), ...quotingOf(document, brief) };
}

/** The Markdown of a TOML command, if the brief stands in it. */
export function promptHolding(document: Document, { start, end }: Brief): CommandPrompt | undefined {
  const prompt = document instanceof CommandPrompt ? document : commandPromptOf(document);
  return prompt && prompt.string.start <= start && end <= prompt.string.end ? prompt : undefined;
}

/** A brief in a TOML command is edited as the Markdown that it is, and the edits are then escaped for TOML. */
export function editsAsMarkdown(document: Document, brief: Brief, editsOf: (markdown: Document) => Edit[]): Edit[] {
  const prompt = promptHolding(document, brief);
  if (!prompt) return editsOf(document);
  const quoting = tomlQuoting(prompt.string.quote);
  return editsOf(prompt).map(({ file, start, end, text }) => ({
    file,
    start: prompt.outsideEscape(start),
    end: prompt.outsideEscape(end),
    text: quoting.escape(text),
  }));
}

/** `text` as it must be written from the first character of a line of the brief. */
export function encode(syntax: Syntax, text: string): string {
  return indented(syntax.margin, syntax.escape(text));
}

/** A blank line takes the quote markers of the margin, and no trailing space. */
export const indented = (margin: string, text: string): string =>
  text.replace(/\n(?=(\n?))/g, (_, blank: string) => `\n${blank ? margin.trimEnd() : margin}`);

/** A stretch of a document as it is written. */
export interface Words extends Range {
  readonly source: string;
}

/** A brief from its first word to its last, without the space and quote markers around them. */
export function wordsOf({ text }: Document, brief: Brief): Words {
  const lead = brief.text.trimStart().startsWith(">") ? /^\s*/ : /^[\s>]*/;
  const rest = text.slice(brief.start, brief.end).replace(lead, "");
  const [start, source] = [brief.end - rest.length, rest.trimEnd()];
  return { start, end: start + source.length, source };
}

export const lineBefore = ({ text }: Document, offset: number): string =>
  text.slice(text.lastIndexOf("\n", offset - 1) + 1, offset);

function marginOf(document: Document, brief: Brief): string {
  const first = wordsOf(document, brief).start;
  const before = lineBefore(document, first);
  const marks = CONTAINER_MARKS.exec(before)?.[0] ?? "";
  const blanked = marks.replace(/[^\s>]/g, " ");
  if (marks === before || brief.form === "quote" || brief.form === "prose") return blanked;
  // The text opens in the middle of a line, so its later lines show where it stands.
  const later = document.text.slice(first, brief.end).match(/(?<=\n)[ \t>]*(?=[^\s>])/g);
  return later?.sort((a, b) => a.length - b.length)[0] ?? blanked;
}

function quotingOf(document: Document, brief: Brief): Quoting {
  const from = Math.max(0, brief.start - 200);
  const opening = OPENING_QUOTE.exec(document.text.slice(from, brief.start));
  const quote = opening?.[1];
  if (document.file.endsWith(".toml") && !(document instanceof CommandPrompt)) return tomlQuoting(quote);
  if (/\.jsonc?$/.test(document.file)) return tomlQuoting('"');
  switch (brief.form) {
    case "string":
      return stringQuoting(document, { start: opening ? from + opening.index : brief.start, end: brief.end }, quote);
    case "shell-argument":
      return withinWrapper(
        shellQuoting(quote),
        wrapperQuoteOf(lineBefore(document, brief.start).replace(/\\?["']$/, "")),
      );
    case "heredoc": {
      const operator = HEREDOC_OPENING.exec(document.text.slice(document.text.lastIndexOf("<<", brief.start)));
      return operator && !operator[1] ? lines((text) => backslashed(text, /[\\$`]/g), true) : lines(asWritten);
    }
    case "prose":
      // In a call it is a plain YAML value, which a colon or a hash would end.
      if (isInCode(document, brief.start))
        return oneLine((text) => text.replace(/:(?=\s|$)/g, ";").replace(/(?<=\s)#/g, ""), " ");
      return isTableRow(document, brief.end) ? oneLine((text) => backslashed(text, /\|/g), " ") : lines(asWritten);
    default:
      return lines(asWritten);
  }
}

const isTableRow = (document: Document, end: number): boolean => /^[ \t>]*\|/.test(lineBefore(document, end - 1));

function tomlQuoting(quote: string | undefined): Quoting {
  const basic = (text: string): string => backslashed(text, /[\\"]/g);
  if (quote === '"""') return lines(basic);
  if (quote === '"') return oneLine(basic, "\\n");
  // A literal string has no escapes.
  return quote === "'"
    ? oneLine((text) => text.replaceAll("'", "’"), " ")
    : lines((text) => text.replaceAll("'''", "'’'"));
}

function shellQuoting(quote: string | undefined): Quoting {
  if (quote === undefined) return oneLine((text) => backslashed(text, /[^\w\n.,/-]/g), "\\ ");
  if (quote === "$'") return oneLine((text) => backslashed(text, /[\\']/g), "\\n");
  if (quote.endsWith("'")) return lines((text) => text.replaceAll("'", "'\\''"));
  return lines((text) => backslashed(text, /[\\"$`]/g), true);
}

/** The quote mark that is still open at the end of a line of shell, just before a program's name. */
function wrapperQuoteOf(line: string): string | undefined {
  const open = line.replace(/\\.|"(?:[^"\\]|\\.)*"|'[^']*'|(["'].*)/g, "$1");
  return /(?<=\s)["'](?=\w)/.exec(open)?.[0];
}

/** In `ssh box "claude -p '…'"` two shells read the text. */
function withinWrapper(inner: Quoting, quote: string | undefined): Quoting {
  if (quote === undefined) return inner;
  const outer = shellQuoting(quote);
  return { ...inner, expands: inner.expands || outer.expands, escape: (text) => outer.escape(inner.escape(text)) };
}

/** The range starts at the opening quote mark. */
function stringQuoting(document: Document, { start, end }: Range, quote = '"'): Quoting {
  const before = lineBefore(document, start);
  const hasLines = document.text.slice(start, end).includes("\n");
  const isCode = isInCode(document, start) || /\w\(|=[ \t]*$/.test(before);
  if (!isCode || !/["'`]/.test(quote)) {
    const escaped = (text: string): string => withoutQuoteMark(text, quote);
    return hasLines ? lines(escaped) : oneLine(escaped, " ");
  }
  if (
    quote === "'" &&
    !languageOfScript(document.file) &&
    /^[\s>-]*[\w-]+:[ \t]+$/.test(before) &&
    !/^[ \t]*[,)}]/.test(document.text.slice(end + 1))
  ) {
    const yaml = (text: string): string => text.replaceAll("'", "''");
    return hasLines ? lines(yaml) : oneLine(yaml, " ");
  }
  const special = quote === "`" ? /[\\`]|\$(?=\{)/g : quote.endsWith("'") ? /[\\']/g : /[\\"]/g;
  const isFormatted = languageOfScript(document.file) === "python" && /\bf$/i.test(before);
  const escaped = (text: string): string => backslashed(isFormatted ? text.replace(/[{}]/g, "$&$&") : text, special);
  const isJoinedLine = languageOfScript(document.file) !== undefined && /^["']$/.test(quote);
  return (hasLines && !isJoinedLine) || quote.length === 3 ? lines(escaped, quote === "`") : oneLine(escaped, "\\n");
}

/** Prose has no escapes, so a mark that would close the quotation gives way to another. */
function withoutQuoteMark(text: string, quote: string): string {
  return "'‘".includes(quote) ? text.replace(/['‘’]/g, "ʼ") : text.replace(quote === "`" ? /`/g : /["“”«»]/g, "'");
}

export function isInCode(document: Document, offset: number): boolean {
  if (languageOfScript(document.file)) return true;
  const line = document.lineAt(offset);
  const holdsLine = (block: Block): boolean => block.line <= line && line <= block.endLine;
  let block = document.blocks.find(holdsLine);
  while (block && block.children.length > 0) block = block.children.find(holdsLine);
  return block?.kind === "fence" || block?.kind === "indented";
}
