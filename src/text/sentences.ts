import { lazy } from "../model/lazy.ts";
import type { Range } from "../model/span.ts";
import { type Clause, splitClauses } from "./clauses.ts";
import { indexAt, matchesOf } from "./search.ts";
import { CODE, QUOTE, type Token, tokenise } from "./tokens.ts";

/** Its tokens and clauses are worked out once, on first use. All ranges refer to the text that it was cut from. */
export class Sentence implements Range {
  readonly end: number;
  #tokens: readonly Token[] | undefined;
  #clauses: readonly Clause[] | undefined;

  constructor(
    readonly text: string,
    readonly start = 0,
  ) {
    this.end = start + text.length;
  }

  get tokens(): readonly Token[] {
    this.#tokens ??= tokenise(this.text, this.start);
    return this.#tokens;
  }

  get clauses(): readonly Clause[] {
    this.#clauses ??= splitClauses(this.tokens);
    return this.#clauses;
  }

  /** The number of the token that holds an offset, or of the last one before it. */
  tokenAt(offset: number): number {
    return indexAt(this.tokens, offset);
  }

  /** The clause of the token with this number. */
  clauseOf(at: number): Clause {
    return this.clauses.findLast(({ from }) => from <= at) as Clause;
  }
}

const FULL_STOP = String.raw`(?<!\b(?:e\.g|i\.e|eg|vs|etc|z\. ?B))[.!?][*_)]{0,3}(?=\s|$)|[。！？]`;
const LIST_MARK = String.raw`(?:[-*+•]|\d{1,3}[.)]|[a-z][.)]|#{1,6})[ \t]`;
/** A hard wrap ends nothing. A blank line, an item, a heading, a row, a fence or a bold label does. */
const NEW_BLOCK = String.raw`\n[ \t>]{0,40}(?:${LIST_MARK}|(?=[\n|]|\x60{3}|\*\*[^*\n]{1,60}(?::\*\*|\*\*:)))|\n(?<=(?:^|\n)#[^\n]{0,200}\n)`;
/** Rules written one to a line, with no full stops. A wrapped line is longer, and seldom opens with a capital. */
const NEW_LINE_RULE = String.raw`\n(?<=(?:^|\n)[^\n]{0,58}[^\s,]\n)(?<!\b(?:the|an?|any|no|or|of)\n)(?=[ \t>]{0,40}[A-Z][a-z])`;
/** A ban opens a sentence even where the one before has no full stop. */
const NEW_BAN = String.raw`\s(?<=[a-z\d}%\x60]\s)(?=(?:Do (?:not|NOT)|Don['’]t|Never) [a-z])`;
const TAG = String.raw`(?<=^|\n[ \t]{0,40})<\/?[a-z][^<>\n]{0,200}>|<\/[a-z][\w-]{0,40}>|<!--|-->|\x60{3,}[\w-]{0,20}`;
const QUOTED_STOP = String.raw`(?:${QUOTE})(?<=[.!?].)(?=\s+[A-Z])`;
const parts = lazy(
  () =>
    new RegExp(
      `(${NEW_BLOCK}|${NEW_LINE_RULE}|${NEW_BAN}|${TAG}|^[ \\t>]{0,40}${LIST_MARK})|(${FULL_STOP}|${QUOTED_STOP})|${CODE}|${QUOTE}`,
      "g",
    ),
);

/** Splits prose that starts at `offset`, and drops its list marks. A stop in code or quote marks ends nothing. */
export function splitSentences(text: string, offset = 0): Sentence[] {
  const sentences: Sentence[] = [];
  let from = 0;
  const add = (to: number): void => {
    const raw = text.slice(from, to);
    const words = raw.trim();
    if (words) sentences.push(new Sentence(words, offset + from + raw.length - raw.trimStart().length));
  };
  for (const { index, 0: whole, 1: gap, 2: stop } of matchesOf(parts(), text)) {
    if (!stop && !gap) continue;
    add(stop ? index + whole.length : index);
    from = index + whole.length;
  }
  add(text.length);
  return sentences;
}

const REACH = 1500;

/** The sentence that holds an offset, for a text that has no outline. Only its own paragraph is split. */
export function sentenceAt(text: string, offset: number): Sentence {
  const floor = Math.max(0, offset - REACH);
  const start = floor + text.slice(floor, offset).lastIndexOf("\n\n") + 1;
  const gap = text.slice(offset, offset + REACH).indexOf("\n\n");
  const from = text[start - 1] === "\n" ? start : floor;
  const sentences = splitSentences(text.slice(from, offset + (gap < 0 ? REACH : gap)), from);
  return sentences[indexAt(sentences, offset)] ?? new Sentence("", offset);
}
