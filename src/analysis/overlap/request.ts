import { memo, recent } from "../../model/lazy.ts";
import { type Sentence, splitSentences } from "../../text/sentences.ts";
import { withoutRanges } from "../reading.ts";
import { negatedIn } from "./refusals.ts";
import { type Term, termsIn } from "./terms.ts";

/** What a text is to its worker: a prompt, its agent's definition, or the words of a launch that has no brief. */
export type Part = "prompt" | "persona" | "launch";

/** How a request uses one term. */
export interface Use {
  readonly term: Term;
  /** Its prominence: 1 at the opening, and less further down. */
  value: number;
  /** It stands among the first words, of the text or of a statement of the task. */
  isLeading: boolean;
  /** The sentences that hold it, by their place in `sentences`. */
  readonly places: number[];
}

/** What one worker is asked to do. */
export interface Request {
  /** By stem. */
  readonly uses: ReadonlyMap<string, Use>;
  readonly sentences: readonly Reading[];
  /** The weight of the distinct terms of each sentence. */
  readonly weights: readonly number[];
  /** From 1 for a line or two, which hold nothing but the task, to 0 for a page. */
  readonly brevity: number;
  /** The weight of all terms, each times its prominence. */
  readonly mass: number;
  /** The weight of the leading terms. */
  readonly leadingMass: number;
  /** How many of those are proper names. */
  readonly names: number;
  readonly isLaunch: boolean;
}

interface Reading {
  readonly sentence: Sentence;
  readonly terms: readonly Term[];
  readonly statesTask: boolean;
}

/** A definition says first what its agent is for, and goes on to list all that it knows. */
const CHARACTERS_READ: Readonly<Record<Part, number>> = { prompt: 3000, persona: 1200, launch: 600 };
const EXCERPT = 300;
const MOST_STATEMENTS = 3;
const TASK = "(?:task|job|goal|mission|objective|assignment|purpose|role)";
const STATES_TASK = new RegExp(String.raw`^\W{0,4}(?:your (?:\w+ )?${TASK}\b|${TASK}\W{0,3}(?::|$)|you are\b)`, "i");
const LATE_STATEMENT = new RegExp(
  String.raw`\byour\s+(?:\w+\s+)?${TASK}\b|^[#*<> \t]{0,8}${TASK}[*> \t]{0,8}(?::|$)`,
  "im",
);

const VARIABLE = String.raw`\$\{?[a-z]{1,40}_\w+|\bclaude_\w+`;
const PLACEHOLDER = String.raw`\{[^{}"]{1,100}\}`;
const HARNESS_FOLDER = String.raw`\.(?:claude|agents|codex|opencode|gemini|cursor)[/\\](?:skills[/\\])?`;
const EXTENSION = String.raw`\.(?:md|json|txt|ya?ml)\b`;
/** These would make every brief a request about plugins, skills and Markdown. */
const PLUMBING = new RegExp([VARIABLE, PLACEHOLDER, HARNESS_FOLDER, EXTENSION].join("|"), "gi");

const LEADING_TERMS = 16;
/** Prominence falls with the square root of one plus the place over this. */
const FADING = 6;
/** The place that a statement of the task is moved up to. */
const STATEMENT_PLACE = 4;
/** What an agent's definition counts for beside a prompt. */
const BESIDE_PROMPT = 0.6;
/** In terms. */
const BRIEF = 25;
const LONG = 60;

export const isExcerpted = (text: string, part: Part): boolean => text.length > CHARACTERS_READ[part] + EXCERPT;

/** The opening; of the rest, a statement of the task and the end. */
function excerptOf(text: string, part: Part): string {
  if (!isExcerpted(text, part)) return text;
  const limit = CHARACTERS_READ[part];
  const late = text.slice(limit).search(LATE_STATEMENT);
  const statement = late < 0 ? "" : text.slice(limit + late, limit + late + EXCERPT);
  return `${text.slice(0, limit)}\n\n${statement}\n\n${text.slice(-EXCERPT)}`;
}

/** "Do not write tests" asks for no tests. */
const withoutBans = (sentence: Sentence): string =>
  withoutRanges(
    sentence.text,
    negatedIn(sentence).map(({ start, end }) => ({ start: start - sentence.start, end: end - sentence.start })),
  );

function readSentences(text: string, part: Part): Reading[] {
  return splitSentences(excerptOf(text, part).replace(PLUMBING, " ")).map((sentence) => ({
    sentence,
    terms: termsIn(withoutBans(sentence)),
    statesTask: STATES_TASK.test(sentence.text),
  }));
}

// One agent's definition comes with many prompts, and `--staged` and `--fix` read the same briefs more than once.
const readAs = memo((part: Part) => recent((text) => readSentences(text, part)));

export interface Text {
  readonly text: string;
  readonly part: Part;
}

/** Reads all that one worker is given as one request. */
export function readRequest(texts: readonly Text[]): Request {
  const uses = new Map<string, Use>();
  const sentences: Reading[] = [];
  const weights: number[] = [];
  let length = 0;

  function add(term: Term, prominence: number, isLeading: boolean): void {
    let use = uses.get(term.stem);
    if (use) {
      use.value = Math.max(use.value, prominence);
      use.isLeading ||= isLeading;
    } else {
      use = { term, value: prominence, isLeading, places: [] };
      uses.set(term.stem, use);
    }
    const sentence = sentences.length - 1;
    if (use.places.at(-1) === sentence) return;
    use.places.push(sentence);
    (weights[sentence] as number) += term.weight;
  }

  for (const { text, part } of texts) {
    const standing = part === "persona" && texts.length > 1 ? BESIDE_PROMPT : 1;
    let [place, statements] = [0, 0];
    for (const reading of readAs(part)(text)) {
      const { terms, statesTask } = reading;
      if (statesTask && place > 2 * STATEMENT_PLACE && statements++ < MOST_STATEMENTS) place = STATEMENT_PLACE;
      sentences.push(reading);
      weights.push(0);
      for (const term of terms) add(term, standing / Math.sqrt(1 + place / FADING), place++ < LEADING_TERMS);
      length += terms.length;
    }
  }

  let [mass, leadingMass, names] = [0, 0, 0];
  uses.forEach(({ term, value, isLeading }) => {
    mass += term.weight * value;
    if (isLeading) leadingMass += term.weight;
    if (isLeading && term.isProperName) names++;
  });
  const brevity = Math.min(1, Math.max(0, (LONG - length) / (LONG - BRIEF)));
  return { uses, sentences, weights, brevity, mass, leadingMass, names, isLaunch: texts[0]?.part === "launch" };
}
