import { fullEntry } from "../../harness/claude-code/listing.ts";
import { uniqueBy } from "../../model/collections.ts";
import { bareName, type Skill } from "../../model/definition.ts";
import type { Document } from "../../model/document.ts";
import { weakMemo } from "../../model/lazy.ts";
import { splitRefusals } from "./refusals.ts";
import { type Term, termsIn } from "./terms.ts";

/** A term, and how much it counts in one text. */
export interface Valued {
  readonly term: Term;
  value: number;
}

/** The requests that one entry on the menu lays claim to. */
export interface Claim {
  /** The description, as it is listed. */
  readonly text: string;
  /** The same without what it turns away. */
  readonly claimed: string;
  /** The distinct terms of that and of the name, valued as in BM25. */
  readonly words: readonly Valued[];
  /** The words from this place on stand in the name alone. */
  readonly nameOnlyFrom: number;
  /** The terms of the name that say what it is about. */
  readonly subject: readonly Term[];
  /** The first terms of the description. */
  readonly opening: readonly Term[];
  /** The terms that stand only in clauses such as "Not for slides". */
  readonly refused: readonly Term[];
  readonly isCommand: boolean;
}

// BM25, with a fixed typical length so that one skill's score does not depend on the others.
const SATURATION = 2.5;
const LENGTH_EFFECT = 0.9;
const TYPICAL_LENGTH = 40;
const NAME_COUNTS_AS = 2;
/** A word of a name that is this rare, and that the description never uses, is a label such as a team's prefix. */
const LABEL_WEIGHT = 0.89;
const OPENING_TERMS = 8;
/** These only lead up to a request. */
const PREFACE = /^(?:when|user|skill|help)$/;
/** Claude Code cuts an entry here, and no harness shows more. */
const LONGEST_ENTRY = 1536;

const distinct = (terms: readonly Term[]): Term[] => uniqueBy(terms, ({ stem }) => stem);

export function readClaim(name: string, text: string, isCommand = false): Claim {
  const bare = bareName(name).slice(0, LONGEST_ENTRY);
  const { claimed, refused } = splitRefusals(bare, text.slice(0, LONGEST_ENTRY));
  const described = termsIn(claimed);
  const named = distinct(termsIn(bare));
  const byStem = new Map<string, Valued>();
  const words: Valued[] = [];
  const opening: Term[] = [];

  function count(term: Term, times: number): void {
    const known = byStem.get(term.stem);
    if (known) known.value += times;
    else byStem.set(term.stem, words[words.push({ term, value: times }) - 1] as Valued);
  }

  for (const term of described) {
    if (opening.length < OPENING_TERMS && !byStem.has(term.stem) && !PREFACE.test(term.stem)) opening.push(term);
    count(term, 1);
  }
  const nameOnlyFrom = words.length;
  const subject = named.filter(({ stem, weight }) => weight < LABEL_WEIGHT || byStem.has(stem));
  for (const term of named) count(term, NAME_COUNTS_AS);
  const length = described.length + named.length;
  const damping = SATURATION * (1 - LENGTH_EFFECT + (LENGTH_EFFECT * length) / TYPICAL_LENGTH);
  for (const word of words) word.value = (word.term.weight * word.value * (SATURATION + 1)) / (word.value + damping);
  return {
    text,
    claimed,
    words,
    nameOnlyFrom,
    subject: subject.length > 0 ? subject : named,
    opening,
    refused: refused ? distinct(termsIn(refused)).filter(({ stem }) => !byStem.has(stem)) : [],
    isCommand,
  };
}

/** All that a claim is read from. */
export interface Listing {
  readonly name: string;
  readonly text: string;
  readonly isCommand: boolean;
}

export const claimIn = weakMemo(({ name, text, isCommand }: Listing) => readClaim(name, text, isCommand));

/** A document outlives one check, and its claims with it. */
const listingsIn = weakMemo((_: Document): Listing[] => []);

/** `text` is the description as one harness shows it. */
export function listingOf(skill: Skill, text = fullEntry(skill)): Listing {
  const { name, kind, document } = skill;
  const known = listingsIn(document);
  const isCommand = kind === "command";
  const listing = known.find((one) => one.text === text && one.name === name && one.isCommand === isCommand);
  return listing ?? (known[known.push({ name, text, isCommand }) - 1] as Listing);
}

export const menuOf = weakMemo((skills: readonly Skill[]) => skills.map((skill) => listingOf(skill)));

export const claimOf = (skill: Skill, listed?: string): Claim => claimIn(listingOf(skill, listed));
