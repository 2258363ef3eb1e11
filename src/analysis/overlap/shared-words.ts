import type { Range } from "../../model/span.ts";
import { placedWordsOf } from "../../text/words.ts";
import { UNSHOWN_WORDS } from "./stop-words.ts";
import { type Term, termOf } from "./terms.ts";

const MOST_SHOWN = 12;

/** The evidence for people: the spellings of shared terms, heaviest first. */
export const spell = (shared: readonly { readonly term: Term; readonly value: number }[]): string[] =>
  shared
    .toSorted((a, b) => b.value - a.value)
    .map(({ term }) => term.spelling)
    .filter((word) => !UNSHOWN_WORDS.test(word))
    .slice(0, MOST_SHOWN);

/** Where the terms of a match stand in a brief or a description, in any inflection. */
export function findTerms(text: string, terms: readonly string[]): Range[] {
  const wanted = new Set<string | undefined>(terms.flatMap((word) => termOf(word)?.stem ?? []));
  return [...placedWordsOf(text)]
    .filter(({ word }) => wanted.has(termOf(word)?.stem))
    .map(({ start, end }) => ({ start, end }));
}
