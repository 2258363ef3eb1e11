import type { Document } from "../model/document.ts";
import { weakMemo } from "../model/lazy.ts";
import type { Range, Span } from "../model/span.ts";
import { TextDocument } from "./document.ts";

/** The range lies between the quote marks. */
export interface TomlString extends Range {
  readonly quote: string;
}

/** Where the string of a top-level key is written. */
export function findTomlString(text: string, key: string): TomlString | undefined {
  const opening = new RegExp(String.raw`^[ \t]{0,40}["']?${key}["']?[ \t]*=[ \t]*("""|'''|["'])`, "m").exec(text);
  if (!opening) return undefined;
  const quote = opening[1] as string;
  const start = opening.index + opening[0].length;
  // Up to two quote marks just before the closing three are part of the text.
  const closes = (at: number): boolean =>
    text.startsWith(quote, at) && (quote.length === 1 || text[at + 3] !== quote[0]);
  let end = start;
  while (end < text.length && !closes(end)) end += quote[0] === '"' && text[end] === "\\" ? 2 : 1;
  return { start, end: Math.min(end, text.length), quote };
}

/** Each escape becomes its character and a space, so that no offset moves. */
export function unescapedInPlace(source: string): string {
  return source.replace(/\\([nt"\\])/g, (_, char: string, at: number) => {
    if (char !== '"') return char === "n" ? " \n" : char === "t" ? "  " : " \\";
    return /(?:^|[\s=([{]|\\n)$/.test(source.slice(Math.max(0, at - 2), at)) ? ' "' : '" ';
  });
}

/** The Markdown in the `prompt` of a Gemini CLI command, at the offsets that it has in the TOML file. */
export class CommandPrompt extends TextDocument {
  constructor(
    private readonly whole: Document,
    readonly string: TomlString,
  ) {
    const source = whole.text.slice(string.start, string.end);
    super(whole.file, "\n".repeat(string.start) + (string.quote[0] === '"' ? unescapedInPlace(source) : source));
  }

  override spanOf(range: Range): Span {
    return this.whole.spanOf(range);
  }

  /** The offset, or the start of the escape that it would cut in two. */
  outsideEscape(offset: number): number {
    let from = offset;
    while (this.string.quote[0] === '"' && this.whole.text[from - 1] === "\\") from--;
    return offset - ((offset - from) % 2);
  }
}

export const commandPromptOf = weakMemo((document: Document): CommandPrompt | undefined => {
  const string = document.file.endsWith(".toml") ? findTomlString(document.text, "prompt") : undefined;
  return string && new CommandPrompt(document, string);
});
