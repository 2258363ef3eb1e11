import type { Range, Span } from "../../model/span.ts";
import { type Clause, isConditional } from "../../text/clauses.ts";
import type { Outline } from "../../text/outline.ts";
import { leadInOf, type Passage, sectionOf, sentenceIn } from "../../text/passages.ts";
import { polarityOf } from "../../text/polarity.ts";
import { sectionKindAt } from "../../text/sections.ts";
import type { Sentence } from "../../text/sentences.ts";
import type { WorkerText } from "./texts.ts";

/** How a text uses the words at one place. */
export interface Usage {
  readonly passage: Passage;
  readonly sentence: Sentence;
  /** The number of their first token. */
  readonly at: number;
  /** The verb of the order that they are part of, in lower case. */
  readonly verb: string | undefined;
  readonly isConditional: boolean;
  /** The sentence is not in English, so that it may be an order though it has no `verb`. */
  readonly isForeign: boolean;
}

const FOREIGN_LETTERS = /[\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff\u3041-\ud7a3]/;
const ENGLISH_WORD = /\b(?:the|and|you|with|for|of|to|is|it)\b/i;
const LANGUAGE_REACH = 400;
/** What stands under such a title is what the worker returns. */
const OUTPUT_TITLE = /\b(?:format|template|schema)s?\W*$/i;

function isForeign({ document: { text } }: Outline, { tokens, start, end }: Sentence): boolean {
  if (tokens.some(({ kind, word }) => (kind === "word" || kind === "run") && FOREIGN_LETTERS.test(word))) return true;
  const around = text.slice(Math.max(0, start - LANGUAGE_REACH), end + LANGUAGE_REACH);
  return !ENGLISH_WORD.test(around.slice(around.indexOf("\n---\n") + 1).replace(/`[^`\n]*`/g, ""));
}

/** Code in an aside or after a colon belongs to the order before it: "Get the diff: `git diff`". */
function orderOf({ clauses, tokens }: Sentence, clause: Clause): Clause | undefined {
  // "(run the tests, deploy)" lists things.
  if (clause.mood === "order") return clause.link === "aside" ? undefined : clause;
  const opener = tokens[clause.from]?.word;
  const before = clauses[clauses.indexOf(clause) - 1];
  const isOnlyCode = tokens[clause.from + 1]?.kind === "code";
  return (opener === ":" || opener === "(" || opener === "—") && isOnlyCode && before?.mood === "order"
    ? before
    : undefined;
}

/** "Your job is to run…" is an order too. */
const dutyOf = ({ tokens, text }: Sentence): string | undefined =>
  /^\W*your (?:job|task) is to /i.test(text)
    ? tokens[tokens.findIndex(({ word }) => word === "to") + 1]?.word
    : undefined;

/** Undefined where the words are ruled out, or stand in an example, a comment or a format for the answer. */
export function usageAt(outline: Outline, offset: number): Usage | undefined {
  const passage = outline.at(offset);
  const sentence = passage && offset < passage.end ? sentenceIn(passage, offset) : undefined;
  if (!passage || !sentence || sentence.tokens.length === 0) return undefined;
  const kind = sectionKindAt(outline, offset);
  const at = sentence.tokenAt(offset);
  if ((kind !== "step" && kind !== "advice") || polarityOf(sentence, at) !== "positive") return undefined;
  if (passage.kind === "fence" && OUTPUT_TITLE.test(sectionOf(passage)?.text ?? "")) return undefined;
  const order = orderOf(sentence, sentence.clauseOf(at));
  const leadIn = leadInOf(passage);
  const opening = leadIn?.kind === "paragraph" ? leadIn.sentences().at(-1) : undefined;
  return {
    passage,
    sentence,
    at,
    verb: order ? sentence.tokens[order.verb]?.word : dutyOf(sentence),
    isConditional: isConditional(sentence) || (opening !== undefined && isConditional(opening)),
    isForeign: isForeign(outline, sentence),
  };
}

/** The place of some words of a worker's text, or of the text's start if they cannot be found again. */
export const spanIn = ({ document, locate, start }: WorkerText, range: Range): Span =>
  document.spanOf(locate(range) ?? { start, end: start + 1 });
