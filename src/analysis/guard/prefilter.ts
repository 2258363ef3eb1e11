// Most of a brief is about its task. These tests, all derived from the rows and their words, pick what is worth reading.
import { lazy, memo } from "../../model/lazy.ts";
import { RUN_LETTERS } from "../../text/tokens.ts";
import { keysOf, sourceOf } from "../../text/vocabulary.ts";
import { IDIOMS, type Idiom, idiomCues, idiomVocabulary } from "./idioms.ts";
import { cuesOf } from "./notation.ts";
import { ALLOW_LISTS, BANS, FOREIGN_BANS, type Row } from "./rows.ts";
import { CROSSES, tongues } from "./words.ts";

const HAS_RUNS = new RegExp(`[${RUN_LETTERS}]`);
const CONTRACTED_NOT = String.raw`n't|(?:ca|wo|do|es|is|are|as|ere|ve|st|ld|ed|id|sha)(?:nt|nnot)\b`;
const SLUG = String.raw`[a-z\d][-:][a-z\d]`;

/** Words of Chinese, Japanese and Korean are left out for a text that has none. */
const patternsFor = memo((hasRuns: boolean) => {
  const phrases = (tags: readonly string[]): string[] =>
    tongues()
      .flatMap(({ vocabulary }) => vocabulary.phrasesOf(tags))
      .filter((phrase) => hasRuns || !HAS_RUNS.test(phrase));
  const english = (tag: string): string => sourceOf(tongues()[0]?.vocabulary.phrasesOf([tag]) ?? []);
  const idioms = (...kinds: Idiom["says"][]): string =>
    sourceOf(idiomVocabulary.phrasesOf(idiomCues(IDIOMS.filter(({ says }) => kinds.includes(says)))));
  const skills = `${keysOf(phrases(["SKILL", "SKILLS", "MANIFEST"]))}|\\.(?:claude|agents)(?!/[\\w.])`;
  const others = [
    keysOf(phrases(["AGENT", "DELEGATE"])),
    String.raw`spawn|\x60task\x60|[/$](?<![\w/.~}].)[a-z][\w:-]*(?![\w:/-]|\.[a-z])`,
    String.raw`${SLUG}[\w:\x60*-]{0,60}\s(?:slash\s)?(?:command|workflow)`,
  ].join("|");
  const claims = idioms("brief", "workers", "skills");
  const named = String.raw`${english("LOAD")}[\s\x60*"]+[a-z\d]*${SLUG}`;
  const cues = (rows: readonly Row[]): string => sourceOf(phrases(rows.flatMap(({ shape }) => cuesOf(shape))));
  return {
    /** What a sentence must be about. */
    subject: new RegExp(`${skills}|${others}|${named}|${claims}`, "g"),
    skills: lazy(() => new RegExp(skills)),
    others: lazy(() => new RegExp(`${others}|${named}`)),
    claims: lazy(() => new RegExp(claims)),
    lifts: lazy(() => new RegExp(idioms("lifts"), "g")),
    ban: lazy(() => new RegExp(`${cues([...BANS, ...FOREIGN_BANS])}|${CONTRACTED_NOT}|¬`)),
    allowList: lazy(() => new RegExp(cues(ALLOW_LISTS))),
    pronoun: lazy(() => new RegExp(sourceOf(phrases(["PRONOUN", "NONE", "OTHER", "ANY"])))),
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
