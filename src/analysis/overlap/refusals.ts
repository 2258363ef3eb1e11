// A description also says what its skill is not for, and which other skill is. Neither is a claim.
import { lazy } from "../../model/lazy.ts";
import type { Range } from "../../model/span.ts";
import type { Clause } from "../../text/clauses.ts";
import { IN_RUNS, isA, wordsOfClass } from "../../text/lexicon.ts";
import { polarityOf } from "../../text/polarity.ts";
import { anyOf, matchesOf } from "../../text/search.ts";
import { type Sentence, splitSentences } from "../../text/sentences.ts";
import type { Token } from "../../text/tokens.ts";
import { withoutRanges } from "../reading.ts";
import { termsIn } from "./terms.ts";

const POINTER = String.raw`(?:\b(?:use|see|prefer|try|(?:belongs?|go(?:es)?|routes?|defers?|hand(?:s|ed)? (?:off|over)) to|(?:handled|owned|covered) by|that['’]s|that is)|→|->)`;
const SKILL_NAME = String.raw`[\x60/$][\w:/-]{2,60}\x60?|\w{1,30}(?:[-:]\w{1,30}){1,6}`;
const AFTER_NAME = String.raw`(?= ?(?:[.,;)—]|$)| (?:skill|command|instead|for|or)\b)`;
/** "For slides, use deck-maker", "Slides belong to the sibling deck skill". */
const HAND_OFF = String.raw`${POINTER} (?:the )?(?:sibling )?(?:(${SKILL_NAME})${AFTER_NAME}|(?!this |it |the )(\w{2,30})(?= (?:skill|instead)\b))`;
/** Each rules out the rest of its phrase. */
const CONTRAST = String.raw`\b(?:rather than|instead of|distinct from|unlike)\b[^.,;:()—]*`;
/** Each rules out the rest of its sentence. */
const LABEL = String.raw`\b(?:excludes |out of scope|(?:anti-|non-|negative )triggers?\b)|不适用|不用于`;

const patterns = lazy(() => {
  const negations = anyOf([...wordsOfClass("negator"), ...wordsOfClass("shun")]).replaceAll("'", "['’]");
  const inRuns = `${IN_RUNS.negatesNext.source}|${IN_RUNS.negatesLast.source}`;
  return {
    handOff: new RegExp(HAND_OFF, "gi"),
    contrast: new RegExp(CONTRAST, "gi"),
    label: new RegExp(LABEL, "i"),
    negation: new RegExp(String.raw`\b${negations}\b|${inRuns}`, "i"),
  };
});

/** A cheap test before a sentence is parsed. */
const mayNegate = (text: string): boolean => patterns().negation.test(text);

/** In "This skill does not trigger on slides" and "Skip for slides", only the last word tells what is refused. */
const isTelling = ({ kind, word }: Token, opens: boolean): boolean =>
  kind === "run" ||
  (!/^(?:skill|trigger(?:ed)?)$/.test(word) && !(opens && isA("shun", word)) && termsIn(word).length > 0);

/** The clauses that open with a negation. One that opens its sentence governs all up to a semicolon, a dash or a new order. */
export function negatedIn(sentence: Sentence): Range[] {
  if (!mayNegate(sentence.text)) return [];
  const { tokens, clauses } = sentence;
  return clauses.flatMap(({ from, to, link }) => {
    const { start, word } = tokens[from] as Token;
    if (link === "condition" || link === "dependent") return [];
    const opens = from === 0 || word === ";";
    const telling = tokens.slice(from, to).findIndex((token) => isTelling(token, opens));
    const object = telling < 0 ? to - 1 : from + telling;
    if (polarityOf(sentence, object) !== "negative") return [];
    // After "Do not use for:" all the rest is a list.
    if (telling < 0 && opens) return { start, end: sentence.end };
    const ends = opens && word !== "without" ? /^[;—]$/ : /^[;—,)]$/;
    const isAsked = ({ verb, link }: Clause): boolean =>
      verb > object && link !== "aside" && polarityOf(sentence, verb) === "positive";
    const asked = clauses.find(isAsked)?.from;
    const end = tokens.find((token, at) => at === asked || (at > from && ends.test(token.word)));
    return { start, end: end?.start ?? sentence.end };
  });
}

/** The brackets around an offset, or else its stretch between semicolons. */
function stretchAt({ text, start }: Sentence, at: number): Range {
  const isBracketed = text.lastIndexOf("(", at) > text.lastIndexOf(")", at);
  const end = text.indexOf(isBracketed ? ")" : ";", at);
  return {
    start: start + text.lastIndexOf(isBracketed ? "(" : ";", at) + 1,
    end: start + (end < 0 ? text.length : end),
  };
}

/** Parts what the description of the skill with this name claims from what it turns away. */
export function splitRefusals(name: string, description: string): { claimed: string; refused: string } {
  const { handOff, contrast, label } = patterns();
  const text = description.replace(/\s{2,}|[\n\t]/g, " ");
  const ranges = matchesOf(contrast, text).map(({ index, 0: phrase }) => ({
    start: index,
    end: index + phrase.length,
  }));
  const handOffs = matchesOf(handOff, text).filter(([, other, plain]) => !(other ?? plain)?.includes(name));
  const sentences = handOffs.length > 0 || mayNegate(text) || label.test(text) ? splitSentences(text) : [];
  for (const sentence of sentences) {
    const { start, end } = sentence;
    const labelled = sentence.text.search(label);
    if (labelled >= 0) ranges.push({ start: start + labelled, end });
    // The first words say what the skill is for, even if that is to avoid something.
    ranges.push(...negatedIn(sentence).filter((range) => range.start > 0));
    const own = handOffs.filter(({ index }) => index >= start && index < end);
    ranges.push(...own.map(({ index }) => stretchAt(sentence, index - start)).filter((range) => range.start > 0));
  }
  const refused = ranges.map(({ start, end }) => text.slice(start, end)).join(" ");
  return { claimed: withoutRanges(text, ranges), refused };
}
