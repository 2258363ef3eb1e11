import { groupBy } from "../../../model/collections.ts";
import type { Document } from "../../../model/document.ts";
import type { Brief } from "../../../model/site.ts";
import type { Range } from "../../../model/span.ts";
import type { Call } from "../../../parse/code/program.ts";
import { holds, trimmed } from "../../../text/search.ts";
import { countWords } from "../../../text/tokens.ts";
import { briefAt, dedent, withDoubt } from "../briefs.ts";
import { type Piece, type Source, spelt, type Text } from "./values.ts";

type Written = Piece & { readonly source: Source };

/** Fewer words are a label or a joint, and no part of the task. */
const LEAST_WORDS = 3;

const isWritten = (piece: Piece): piece is Written => piece.source !== undefined;
const wordsIn = (pieces: readonly Piece[]): number => countWords(pieces.map(({ text }) => text).join(" "));
const lengthOf = (pieces: readonly Piece[]): number => pieces.reduce((sum, { text }) => sum + text.length, 0);

/** The stretches of code that give a text its words, each with its pieces. */
export const runsOf = ({ pieces }: Text): Written[][] =>
  [...groupBy(pieces.filter(isWritten), ({ source }) => source.run).values()].filter(
    (run) => wordsIn(run) >= LEAST_WORDS,
  );

/** Where a reader would look for the prompt: at the call if it is written there, or else at its first large part. */
function mainRunOf(text: Text, call: Range): Written[] | undefined {
  const nearness = ([first]: readonly Written[]): number => {
    const { caller, run, isInner } = (first as Written).source;
    return caller && holds(caller, run.start) ? 3 : holds(call, run.start) ? 2 : Number(!isInner);
  };
  const all = runsOf(text);
  const longest = all.reduce((most, run) => Math.max(most, lengthOf(run)), 0);
  const isLarge = (run: readonly Written[]): number => Number(lengthOf(run) * 3 >= longest);
  const runs = all.sort((a, b) => nearness(b) - nearness(a) || isLarge(b) - isLarge(a));
  const written = text.pieces.filter(isWritten);
  // `/name $x` is short, and a whole prompt.
  return runs[0] ?? (wordsIn(written) > 1 || /^\/\w/.test(spelt(text)) ? written.slice(0, 1) : undefined);
}

function doubtOf({ text }: Document, { literal, run, isInner, isShared }: Source): string | undefined {
  if (isInner || run.start !== literal.start) return "the prompt is put together from several places in the code";
  if (isShared) return "other code uses the same string";
  const slotHasLines = literal.parts.some(
    (part) => typeof part !== "string" && text.slice(part.start, part.end).includes("\n"),
  );
  return literal.isPlain && !slotHasLines ? undefined : "the string is written in a way that more words may break";
}

/** The brief that a text makes, and the call of a wrapper that passes its words in. Undefined if none are written. */
export function briefOf(
  document: Document,
  text: Text,
  call: Range,
): { brief: Brief; caller: Call | undefined } | undefined {
  const run = mainRunOf(text, call);
  const [first, last] = [run?.[0], run?.at(-1)];
  if (!first || !last) return undefined;
  const { literal, caller } = first.source;
  const contents = [literal.content, last.source.literal.content];
  const range = {
    start: Math.min(...contents.map(({ start }) => start)),
    end: Math.max(...contents.map(({ end }) => end)),
  };
  const own = briefAt(document, trimmed(document.text, range), literal.form);
  const whole = dedent(spelt(text).trim());
  const brief = {
    ...own,
    text: whole,
    ...(whole !== own.text.trim() && { firstLiteral: trimmed(document.text, literal.content) }),
  };
  return { brief: withDoubt(brief, doubtOf(document, first.source)), caller };
}
