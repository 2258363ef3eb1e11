import type { Range } from "../model/span.ts";
import { GUARD_LEVELS, type Guard } from "../model/verdict.ts";
import { polarityOf } from "../text/polarity.ts";
import { Sentence } from "../text/sentences.ts";

/** Stands between the texts that one worker is given. */
export const BETWEEN_TEXTS = "\n\n";

/** The ranges found in each text, as ranges of the joined text. */
export function joinRanges<T extends Range>(texts: readonly string[], found: readonly (readonly T[])[]): T[] {
  let next = 0;
  return texts.flatMap((text, index) => {
    const offset = next;
    next += text.length + BETWEEN_TEXTS.length;
    return (found[index] ?? []).map((range) => ({ ...range, start: range.start + offset, end: range.end + offset }));
  });
}

/** A worker gets all its texts together, so the strongest guard among them covers it. */
export function joinGuards(texts: readonly string[], guards: readonly Guard[]): Guard {
  return {
    level: GUARD_LEVELS.findLast((level) => guards.some((guard) => guard.level === level)) ?? "none",
    sentences: joinRanges(
      texts,
      guards.map((guard) => guard.sentences),
    ),
    allowed: guards.flatMap((guard) => guard.allowed),
    banned: guards.flatMap((guard) => guard.banned),
    bannedPlugins: guards.flatMap((guard) => guard.bannedPlugins),
    bansSpawning: guards.some((guard) => guard.bansSpawning),
  };
}

export function withoutRanges(text: string, ranges: readonly Range[], leave = (_cut: string): string => " "): string {
  let kept = "";
  let from = 0;
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    kept += text.slice(from, start) + leave(text.slice(Math.max(from, start), end));
    from = Math.max(from, end);
  }
  return kept + text.slice(from);
}

const ABOUT_THE_GUARD = /\b(?:skills?|brief|prompt|instructions?|(?:sub-?)?agents?|workers?|everything)\b|`/i;

/** What a guard's sentence says besides: "Audit the logs" in "Audit the logs, and do not start other agents". */
function taskIn(text: string): string {
  const sentence = new Sentence(text);
  const { tokens, clauses } = sentence;
  return clauses
    .filter(({ link }) => link !== "condition")
    .map(({ from, to }) => {
      const asked = tokens.slice(from, to).filter((_, at) => polarityOf(sentence, from + at) === "positive");
      return asked.length > 0 ? text.slice(asked[0]?.start, asked.at(-1)?.end) : "";
    })
    .filter((clause) => !ABOUT_THE_GUARD.test(clause))
    .join(" ");
}

/** The text that is scored. A partial guard does not cover a task that shares its sentence, so that task stays. */
export const withoutGuard = (text: string, { level, sentences }: Guard): string =>
  withoutRanges(text, sentences, (sentence) => ` ${level === "full" ? "" : taskIn(sentence)}. `);
