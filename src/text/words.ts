// Plain words, for comparing vocabularies. Several times as fast as tokens, which keep paths, quotes and marks whole.
import { lazy } from "../model/lazy.ts";
import type { Range } from "../model/span.ts";

// Plain ranges rather than \p{L}, which takes longer to compile than a whole brief takes to score.
const UNSPACED = "\\u3005\\u3041-\\u30fa\\u30fc-\\u30ff\\u3400-\\u9fff\\uf900-\\ufaff\\uff66-\\uff9f";
const ALPHABETS = "\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u1fff\\uff10-\\uff19\\uff21-\\uff3a\\uff41-\\uff5a";
const HANGUL = "\\uac00-\\ud7a3";
const LANGUAGE_NAME = "[cCfF](?:\\+\\+|#)";
const WORD = new RegExp(`${LANGUAGE_NAME}|[a-zA-Z0-9${ALPHABETS}]{2,}|[${HANGUL}]{2,}|[${UNSPACED}]+`, "g");
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`);

/** The segmenter's cost grows faster than its input, so a run of Chinese or Japanese is cut up first. */
const PIECE = /.{1,200}/g;

const segmenter = lazy(() => new Intl.Segmenter("zh", { granularity: "word" }));

function split(run: string): string[] {
  if (!HAS_UNSPACED.test(run)) return [run];
  return (run.match(PIECE) ?? []).flatMap((piece) => Array.from(segmenter().segment(piece), ({ segment }) => segment));
}

/** The words of a text, in lower case. */
export function wordsOf(text: string): string[] {
  const runs = text.toLowerCase().match(WORD) ?? [];
  return HAS_UNSPACED.test(text) ? runs.flatMap(split) : runs;
}

/** The same, each with its place. */
export function* placedWordsOf(text: string): Iterable<Range & { readonly word: string }> {
  for (const run of text.matchAll(WORD)) {
    let start = run.index;
    for (const word of split(run[0])) {
      yield { word: word.toLowerCase(), start, end: start + word.length };
      start += word.length;
    }
  }
}
