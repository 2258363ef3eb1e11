import type { Clause } from "./clauses.ts";
import { IN_RUNS, isA } from "./lexicon.ts";
import type { Sentence } from "./sentences.ts";
import type { Token } from "./tokens.ts";

/** "Do not edit and run it" is unclear. Whoever must be certain asks for one of the other two. */
export type Polarity = "positive" | "negative" | "unclear";

function negatesNext(tokens: readonly Token[], at: number): boolean {
  const { kind, word } = tokens[at] as Token;
  if (kind === "run") return IN_RUNS.negatesNext.test(word);
  if (kind !== "word") return false;
  const next = tokens[at + 1]?.word ?? "";
  if (word === "instead" || word === "rather") return next === "of" || next === "than";
  // "Not only", "no more than three", "no matter what", and Portuguese "no" for "in the".
  if (isA("negator", word)) return word !== "nor" && !/^(?:only|just|more|less|fewer|matter)$/.test(next);
  return isA("shun", word) || /^n'[a-zà-ÿ]/.test(word);
}

/** Negation that comes after its target: "…is not allowed", "verwende es nicht", "使わない". */
function isNegatedAfter(tokens: readonly Token[], at: number, to: number): boolean {
  for (let next = at; next < to; next++) {
    const { kind, word } = tokens[next] as Token;
    if (kind === "run" && IN_RUNS.negatesLast.test(word)) return true;
    if (kind === "run" && tokens[next + 1]?.word === ",") return false;
    if (kind !== "word" || next === at) continue;
    if (word === "nicht" || (isA("banned", word) && !isA("negator", tokens[next - 1]?.word))) return true;
    const follows = `${tokens[next + 1]?.word} ${tokens[next + 2]?.word}`;
    if (isA("negator", word) && /^(?:allowed|permitted|be (?:used|called|run|invoked|loaded))\b/.test(follows))
      return true;
  }
  return false;
}

/** Two negations cancel: "never skip", "do not merge without". */
function isNegatedBefore(tokens: readonly Token[], from: number, at: number): boolean {
  let count = 0;
  for (let before = from; before < at; before++) if (negatesNext(tokens, before)) count++;
  return count % 2 === 1;
}

const BANNING_LABEL = /^(?:never|not|don't|don'ts|avoid|bad|wrong|incorrect|forbidden|prohibited|禁止)$/;
const BANNING_MARK = /^(?:❌|⛔|✗|🚫)$/;

/** "Never:" or "❌" before the clause. */
const isLabelledAsBan = (tokens: readonly Token[], { from }: Clause): boolean =>
  BANNING_MARK.test(tokens[0]?.word ?? "") ||
  (tokens[from]?.word === ":" && from <= 4 && BANNING_LABEL.test(tokens[from - 1]?.word ?? ""));

/** Whether the sentence rules out the token with this number, be it a verb or its object. */
export function polarityOf(sentence: Sentence, at: number): Polarity {
  const { tokens, clauses } = sentence;
  if (tokens.length === 0) return "positive";
  const clause = sentence.clauseOf(at);
  const token = tokens[at] as Token;
  const isInRun = token.kind === "run" && IN_RUNS.negatesNext.test(token.word);
  const isOwn = isInRun || isNegatedBefore(tokens, clause.from, at) || isNegatedAfter(tokens, at, clause.to);
  if (isOwn || isLabelledAsBan(tokens, clause)) return "negative";

  // "Do not A, B or C" bans all three. With "and" or a comma alone, the last may be what to do instead.
  const number = clauses.indexOf(clause);
  const continues = ({ link }: Clause): boolean =>
    link === "and" || link === "or" || link === "comma" || link === "aside";
  const first = clauses.slice(0, number + 1).findLast((other) => !continues(other));
  if (!continues(clause) || !first || first.link !== "start") return "positive";
  const head = first.verb < 0 ? first.to : first.verb;
  if (!isNegatedBefore(tokens, first.from, head) && !isLabelledAsBan(tokens, first)) return "positive";
  if (/^(?:just|only|simply|instead|please)$/.test(tokens[clause.from + 1]?.word ?? "")) return "positive";
  const last = clauses.slice(number).find(({ link }) => link !== "comma" && link !== "aside");
  return last?.link === "or" || clause.verb < 0 ? "negative" : "unclear";
}
