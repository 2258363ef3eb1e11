// How far two descriptions lay claim to the same requests.
import type { Claim, Valued } from "./claim.ts";
import { triggerPhrasesIn } from "./description.ts";
import { termsIn } from "./terms.ts";

/** A claim, made ready for comparing with many others. */
export interface Profile {
  readonly claim: Claim;
  /** By stem; a vector of length 1. */
  readonly words: ReadonlyMap<string, Valued>;
  /** Those with several words. A single word is a topic, which many skills may share. */
  readonly triggers: readonly string[];
}

/** Two names always differ, and that does little to tell apart descriptions that do not. */
const NAME_ONLY = 0.4;
/** Skills cut from one pattern, such as one for each language, share most words and no requests. */
const SIBLINGS = 0.75;

export function profileOf(claim: Claim): Profile {
  const words = new Map<string, Valued>();
  let squares = 0;
  claim.words.forEach(({ term, value: claimed }, at) => {
    const value = at < claim.nameOnlyFrom ? claimed : claimed * NAME_ONLY;
    words.set(term.stem, { term, value });
    squares += value * value;
  });
  const length = Math.sqrt(squares);
  words.forEach((word) => {
    word.value /= length;
  });
  const triggers = triggerPhrasesIn(claim.claimed).filter(
    (phrase) => phrase.includes(" ") || termsIn(phrase).length > 1,
  );
  return { claim, words, triggers };
}

/** The terms of the first that the second holds too, each with its part of their cosine. */
export function commonTo(a: Profile, b: Profile): Valued[] {
  const common: Valued[] = [];
  a.words.forEach(({ term, value }, stem) => {
    const other = b.words.get(stem);
    if (other) common.push({ term, value: value * other.value });
  });
  return common;
}

/** Its name holds a word that its description bears out and the other never uses: "rust" in `rust-testing`. */
const standsApart = ({ claim: { subject, words, nameOnlyFrom } }: Profile, other: Profile): boolean =>
  subject.some(
    ({ stem }) => !other.words.has(stem) && words.findIndex(({ term }) => term.stem === stem) < nameOnlyFrom,
  );

/** From 0 to 1. */
export function likenessOf(a: Profile, b: Profile): number {
  const cosine = Math.min(
    1,
    commonTo(a, b).reduce((sum, { value }) => sum + value, 0),
  );
  return standsApart(a, b) && standsApart(b, a) ? cosine * SIBLINGS : cosine;
}
