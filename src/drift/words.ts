import { isA } from "../text/lexicon.ts";
import { polarityOf } from "../text/polarity.ts";
import { escapeRegExp, matchesOf } from "../text/search.ts";
import { sentenceAt } from "../text/sentences.ts";
import { isIn } from "./lists.ts";

/** Finds any of these patterns, in any case and however the lines are wrapped. */
export const phrases = (...sources: string[]): RegExp => new RegExp(sources.join("|").replaceAll(" ", "\\s+"), "gi");

/** With straight quotes and "\n" line ends. */
export const plainText = (text: string): string =>
  /[\r‘’“”]/.test(text) ? text.replace(/\r\n?/g, "\n").replace(/[‘’]/g, "'").replace(/[“”]/g, '"') : text;

const TOO_COMMON = `the and for with that thi from into are was not but all any can will let its out now also
  here while too src lib app index main new add fix use file code make some them then should when what you our have`;

/** The stems of the words in prose, a path or an identifier that say what it is about. */
export function topicsOf(text: string): Set<string> {
  const words = text.match(/[A-Z]?[a-z]{2,}|[A-Z]{3,}(?![a-z])/g) ?? [];
  const stems = words.map((word) => word.toLowerCase().replace(/(?<=...)(?:ing|ed|ies|es|s|e|y)$/, ""));
  return new Set(
    stems.filter((stem, at) => stem.length > 2 && !isIn(TOO_COMMON, stem) && !isIn(TOO_COMMON, words[at] ?? "")),
  );
}

const isSameTopic = (a: string, b: string): boolean =>
  a === b || (Math.min(a.length, b.length) > 3 && (a.startsWith(b) || b.startsWith(a)));

/** The topics of `some` that are also in `others`; "auth" meets "authentication". */
export const sharedTopics = (some: ReadonlySet<string>, others: ReadonlySet<string>): string[] =>
  [...some].filter((topic) => others.has(topic) || [...others].some((other) => isSameTopic(topic, other)));

/** The part of a sentence before an offset, and the part from it on. */
export function sentenceAround(text: string, at: number): { before: string; after: string } {
  const { start, end } = sentenceAt(text, at);
  return { before: text.slice(start, at), after: text.slice(at, end).replace(/[.!?]$/, "") };
}

/** Whether the words at an offset are ruled out, as in "without lodash". "It can't find lodash" only reports a fault. */
export function isRuledOut(text: string, at: number): boolean {
  const sentence = sentenceAt(text, at);
  const token = sentence.tokenAt(at);
  if (polarityOf(sentence, token) === "positive") return false;
  const before = sentence.tokens.slice(sentence.clauseOf(token).from, token).map(({ word }) => word);
  const negator = before.findLastIndex((word) => isA("negator", word));
  return !/^(?:can't|cannot|couldn't|doesn't|didn't|isn't|won't|no module|not (?:find|found|resolve))\b/.test(
    before.slice(Math.max(0, negator)).join(" "),
  );
}

const MOST_MATCHES = 20;

/** Whether a text says something other than to rule it out. `phrase` must be global. */
export const affirms = (text: string, phrase: RegExp): boolean =>
  matchesOf(phrase, text)
    .slice(0, MOST_MATCHES)
    .some(({ index }) => !isRuledOut(text, index));

export const mentions = (text: string, name: string): boolean =>
  affirms(text, new RegExp(String.raw`(?<![\w-])${escapeRegExp(name)}(?![\w-])`, "gi"));
