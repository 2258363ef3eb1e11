import { IN_RUNS, isA } from "./lexicon.ts";
import type { Token } from "./tokens.ts";

/**
 * An order tells the reader to act or not to; an option leaves it to them. Chinese, Japanese and Korean write an order
 * as they do a statement, so their mood is unknown.
 */
export type Mood = "order" | "option" | "statement" | "question" | "unknown";

/** Tokens `from` up to `to`. The word or mark that joins it to the clause before is its first. */
export interface Clause {
  readonly from: number;
  readonly to: number;
  /** "and", "or" and "comma" go on with the clause before; "condition" and "dependent" hang on a main clause. */
  readonly link: "start" | "and" | "or" | "comma" | "condition" | "dependent" | "aside";
  readonly mood: Mood;
  /** The number of the verb of an order or an option; otherwise -1. */
  readonly verb: number;
}

const wordAt = (tokens: readonly Token[], at: number): string | undefined => {
  const token = tokens[at];
  return token?.kind === "word" || token?.kind === "mark" ? token.word : undefined;
};

const isAdverb = (word: string | undefined): boolean =>
  isA("adverb", word) || (/^[a-z]{3,}ly$|^[\d.]+[a-z]?$/.test(word ?? "") && !isA("verb", word));

/** "Do not", "never", "under no circumstances". */
const mayPrecedeVerb = (word: string | undefined): boolean =>
  isAdverb(word) || isA("negator", word) || isA("and", word) || word === "to" || word === "circumstances";

/** Whether the token is a verb in its plain form. `isSure` asks for more than a word that could be one. */
function isPlainVerb(tokens: readonly Token[], at: number, isSure: boolean): boolean {
  const [word, next] = [wordAt(tokens, at), wordAt(tokens, at + 1)];
  if (word === undefined || isA("auxiliary", next)) return false;
  if (isA("verb", word) || isA("shun", word)) return next !== "of" && !(isSure && (next === "," || isA("or", next)));
  const isGrammar = (["determiner", "pronoun", "preposition", "condition", "subordinator"] as const).some((name) =>
    isA(name, word),
  );
  if (isGrammar || !/^[a-zà-ÿ-]{2,}$/.test(word) || /(?:[^s]s|ing|[^e]ed)$/.test(word)) return false;
  if (isA("auxiliary", word)) return word === "have" && !isSure;
  return isA("determiner", next) || next === "it" || next === "them" || (!isSure && tokens[at + 1]?.kind === "code");
}

function opensOrder(tokens: readonly Token[], at: number): boolean {
  while (isAdverb(wordAt(tokens, at)) || isA("and", wordAt(tokens, at))) at++;
  const word = wordAt(tokens, at);
  return isA("reader", word) || /^(?:not|don't|never)$/.test(word ?? "") || isPlainVerb(tokens, at, true);
}

/** How the token starts a new clause, if it does. */
function linkAt(tokens: readonly Token[], at: number, open: Clause["link"], from: number): Clause["link"] | undefined {
  const word = wordAt(tokens, at);
  if (word === undefined) return undefined;
  if (word === "(") return "aside";
  if (word === ")") return open === "aside" ? "comma" : undefined;
  if (word === ",") {
    const opener = wordAt(tokens, from + Number(tokens[from]?.kind === "mark"));
    // "Do not, for any reason, …" has not reached its verb.
    if (isA("negator", wordAt(tokens, at - 1)) || (at - from < 9 && isInterrupted(tokens, from, at))) return undefined;
    if (open === "condition" || open === "dependent" || isA("preposition", opener)) return "start";
    return opensOrder(tokens, at + 1) && !isA("and", wordAt(tokens, at + 1)) ? "comma" : undefined;
  }
  if (tokens[at]?.kind === "mark") return word === "?" ? undefined : "start";
  if (isA("condition", word) && word !== "otherwise") return "condition";
  if (isA("but", word) && wordAt(tokens, at + 1) !== "of") return "start";
  if (word === "then" || word === "so") return opensOrder(tokens, at + 1) ? "start" : undefined;
  if (isA("subordinator", word)) return "dependent";
  if (at > from && (isA("and", word) || isA("or", word)) && opensOrder(tokens, at + 1))
    return isA("or", word) ? "or" : "and";
  return undefined;
}

const isInterrupted = (tokens: readonly Token[], from: number, to: number): boolean =>
  tokens.slice(from, to - 1).some(({ word }, at) => isA("negator", word) && tokens[from + at + 1]?.word === ",");

type Head = Pick<Clause, "mood" | "verb">;
const STATEMENT: Head = { mood: "statement", verb: -1 };

/** "Can you…", "I want you to…", "make sure to…", "go ahead and…". */
const POLITE =
  /^(?:(?:can|could|would|will) you|(?:i|we)(?:'d| would)? (?:want|need|like) you to|(?:make|be) sure(?: to| that| you)?|go ahead|remember to|under no)(?= |$)/;

function headOf(tokens: readonly Token[], from: number, to: number): Head {
  let mood: Mood = "order";
  let isAddressed = false;
  for (let at = from; at < to; at++) {
    const token = tokens[at] as Token;
    const word = wordAt(tokens, at);
    if (token.kind === "run") return { mood: "unknown", verb: -1 };
    const polite = isAddressed ? null : POLITE.exec([0, 1, 2, 3, 4].map((step) => wordAt(tokens, at + step)).join(" "));
    if (polite) {
      at += polite[0].split(" ").length - 1;
      isAddressed = true;
    } else if (isA("reader", word) || word === "we") {
      const next = wordAt(tokens, at + 1);
      if (!isA("duty", next) && !isA("leave", next) && !isA("negator", next) && word !== "you'll") return STATEMENT;
      isAddressed = true;
    } else if (isA("leave", word)) mood = wordAt(tokens, at + 1) === "not" ? "order" : "option";
    else if (word === "no" && !isAddressed) return STATEMENT;
    else if (isPlainVerb(tokens, at, false) && !(isAddressed && isA("duty", word)) && !mayPrecedeVerb(word))
      return { mood, verb: at };
    else if (
      !(token.kind === "mark" || mayPrecedeVerb(word) || isA("duty", word) || isA("or", word) || isA("but", word))
    )
      return (isAddressed || mood === "option") && word ? { mood, verb: at } : afterSubject(tokens, at, to);
  }
  return STATEMENT;
}

/** The clause does not open with a verb. It may still be in a language that ends with one. */
const afterSubject = (tokens: readonly Token[], from: number, to: number): Head =>
  tokens.slice(from, to).some(({ kind }) => kind === "run") ? { mood: "unknown", verb: -1 } : STATEMENT;

export function splitClauses(tokens: readonly Token[]): Clause[] {
  const clauses: Clause[] = [];
  const isQuestion =
    tokens.at(-1)?.word === "?" &&
    !POLITE.test(
      tokens
        .slice(0, 2)
        .map(({ word }) => word)
        .join(" "),
    );
  let [from, link] = [0, "start" as Clause["link"]];
  let main: Head | undefined;
  function close(to: number): void {
    let head = link === "condition" || link === "dependent" ? STATEMENT : headOf(tokens, from, to);
    // "The planner may read it and spawn…": a joined verb shares the mood of the first.
    const isJoined = (link === "and" || link === "or") && !isA("reader", wordAt(tokens, from + 1));
    if (isJoined && main && head.verb >= 0 && main.mood !== "unknown") head = { ...head, mood: main.mood };
    if (isQuestion) head = { ...head, mood: "question" };
    if (link === "start" || link === "comma") main = to - from > 1 || head.verb >= 0 ? head : main;
    clauses.push({ from, to, link, mood: head.mood, verb: head.verb });
  }
  for (let at = 0; at < tokens.length; at++) {
    const next = linkAt(tokens, at, link, from);
    if (!next) continue;
    if (at > from) close(at);
    [from, link] = [at, next];
  }
  close(tokens.length);
  return clauses;
}

/** Whether a sentence holds only in some cases. "Even if" sets no condition. */
export const isConditional = ({ tokens }: { readonly tokens: readonly Token[] }): boolean =>
  tokens.some(({ kind, word }, at) =>
    kind === "run"
      ? IN_RUNS.condition.test(word)
      : kind === "word" && isA("condition", word) && !/^(?:even|as|at)$/.test(tokens[at - 1]?.word ?? ""),
  );
