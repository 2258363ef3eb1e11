import { recent } from "../../model/lazy.ts";
import { wordsOf } from "../../text/words.ts";
import { shelfOf } from "./shelf.ts";
import { plainForm, stemOf } from "./stem.ts";
import table from "./weights.generated.json";

/** A word that says something of a task. */
export interface Term {
  /** In lower case. */
  readonly spelling: string;
  /** The same for all inflections. */
  readonly stem: string;
  /** From 0 to 1: how rare it is in public skill descriptions. */
  readonly weight: number;
  /** Public descriptions mostly write it with a capital, as they do "Azure" and "PDF". */
  readonly isProperName: boolean;
}

/** Below 1, so that one rare word does not outweigh several ordinary ones. */
const FLATTENING = 0.75;
/** The count assumed for a word in a script that the table does not cover, which is unknown rather than rare. */
const UNCOUNTED = 20;
/** Hashes and the like are no words. */
const IDENTIFIER = /^(?=.*\d)(?:.{13}|[\da-f]{7,}$)/;
const SPELLINGS_KEPT = 50_000;

/** Each holds rows of " spelling spelling =stem:count;", with "^" after a proper name. Searching them in place makes loading free. */
const shelfFor = (word: string): string => table.shelves[shelfOf(word)] as string;

const weightOfCount = (count: number): number => (1 - Math.log(count + 1) / Math.log(table.descriptions)) ** FLATTENING;

function lookUp(spelling: string, word: string, needle = ` ${word} `): Term | undefined {
  const shelf = shelfFor(word);
  const found = shelf.indexOf(needle);
  if (found < 0) return undefined;
  const start = shelf.indexOf("=", found) + 1;
  const colon = shelf.indexOf(":", start);
  const end = shelf.indexOf(";", colon);
  const weight = weightOfCount(Number(shelf.slice(colon + 1, end)));
  return { spelling, stem: shelf.slice(start, colon), weight, isProperName: shelf[end + 1] === "^" };
}

function unlisted(spelling: string): Term | null {
  const plain = IDENTIFIER.test(spelling) ? undefined : plainForm(spelling);
  if (plain === undefined) return null;
  const known = plain === spelling ? undefined : lookUp(spelling, plain);
  if (known) return known;
  const stem = stemOf(plain);
  const weight = weightOfCount(stem.charCodeAt(0) < 128 ? 1 : UNCOUNTED);
  return lookUp(spelling, stem, `=${stem}:`) ?? { spelling, stem, weight, isProperName: false };
}

/** Null for a stop word. */
export const termOf = recent((spelling) => lookUp(spelling, spelling) ?? unlisted(spelling), SPELLINGS_KEPT);

/** The terms of a text, in order. */
export function termsIn(text: string): Term[] {
  const words = wordsOf(text);
  const terms: Term[] = [];
  for (let at = 0; at < words.length; at++) {
    const term = termOf(words[at] as string);
    if (term) terms.push(term);
  }
  return terms;
}
