// Most of a brief is about its task. These patterns pick what is worth reading; scripts/guard-prefilter.ts derives them.
import { lazy, memo } from "../../model/lazy.ts";
import { RUN_LETTERS } from "../../text/tokens.ts";
import sources from "./prefilter.generated.json";
import { CROSSES } from "./words.ts";

const HAS_RUNS = new RegExp(`[${RUN_LETTERS}]`);

const patternsFor = memo((hasRuns: boolean) => {
  const { skills, others, claims, lifts, ban, allowList, pronoun } = hasRuns ? sources.withRuns : sources.latin;
  const compiled = (source: string, flags = ""): (() => RegExp) => lazy(() => new RegExp(source, flags));
  return {
    /** What a sentence must be about. */
    subject: new RegExp(`${skills}|${others}|${claims}`, "g"),
    skills: compiled(skills),
    others: compiled(others),
    claims: compiled(claims),
    lifts: compiled(lifts, "g"),
    ban: compiled(ban),
    allowList: compiled(allowList),
    pronoun: compiled(pronoun),
  };
});

/**
 * The text in lower case with its offsets unchanged, and the patterns to try on it. V8 compiles a pattern once more
 * for text of two bytes to a character, so that is avoided where it can be.
 */
export function prefilterFor(text: string) {
  const hasRuns = HAS_RUNS.test(text);
  const narrow = text.replace(hasRuns ? /[İ’❌⛔✗\udeab]/g : /[^\0-\xff]/g, (mark) =>
    mark === "’" ? "'" : CROSSES.includes(mark) ? "¬" : " ",
  );
  const plain = (hasRuns ? narrow : Buffer.from(narrow, "latin1").toString("latin1")).toLowerCase();
  return { plain, ...patternsFor(hasRuns) };
}
