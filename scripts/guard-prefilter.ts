// Derives, from the rows of the guard grammar and their words, the patterns that pick what is worth reading.
import { IDIOMS, type Idiom, idiomCues, idiomVocabulary } from "../src/analysis/guard/idioms.ts";
import { cuesOf } from "../src/analysis/guard/notation.ts";
import { ALLOW_LISTS, BANS, FOREIGN_BANS, type Row } from "../src/analysis/guard/rows.ts";
import { tongues } from "../src/analysis/guard/words.ts";
import { groupBy } from "../src/model/collections.ts";
import { RUN_LETTERS } from "../src/text/tokens.ts";

const SOURCES: Readonly<Record<string, string>> = { " ": "[^a-z]+", "*": "[a-z]*", ".": "\\." };

/** Sorted phrases that agree up to `depth`, as a tree of alternatives, which is quicker than a list. */
function treeOf(phrases: readonly string[], depth: number): string {
  const longer = phrases.filter((phrase) => phrase.length > depth);
  const branches = [...groupBy(longer, (phrase) => phrase[depth] as string)].map(
    ([letter, group]) => (SOURCES[letter] ?? letter) + treeOf(group, depth + 1),
  );
  const mayEnd = branches.length > 0 && longer.length < phrases.length;
  return branches.length > 1 || mayEnd ? `(?:${branches.join("|")})${mayEnd ? "?" : ""}` : (branches[0] ?? "");
}

/** The source of a pattern that finds any of some phrases in lower-case text. Those in Latin letters are whole words. */
function sourceOf(phrases: readonly string[]): string {
  const sorted = [...new Set(phrases)].sort();
  const runs = sorted.filter((phrase) => HAS_RUNS.test(phrase));
  const words = sorted.filter((phrase) => !runs.includes(phrase));
  const source = `(?<![a-z])${treeOf(words, 0)}(?![a-z])`;
  return runs.length > 0 ? `(?:${source}|${treeOf(runs, 0)})` : source;
}

/** The same, but shorter and less exact: a phrase goes if it holds another, and what is left may stand inside a word. */
function keysOf(phrases: readonly string[]): string {
  const keys: string[] = [];
  for (const phrase of phrases.map((one) => one.replace(/\*$/, "")).sort((a, b) => a.length - b.length))
    if (!keys.some((key) => phrase.includes(key))) keys.push(phrase);
  return treeOf(keys.sort(), 0);
}

const HAS_RUNS = new RegExp(`[${RUN_LETTERS}]`);
const CONTRACTED_NOT = String.raw`n't|(?:ca|wo|do|es|is|are|as|ere|ve|st|ld|ed|id|sha)(?:nt|nnot)\b`;
const SLUG = String.raw`[a-z\d][-:][a-z\d]`;

/** Words of Chinese, Japanese and Korean are left out for a text that has none. */
function sourcesFor(hasRuns: boolean) {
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
    skills,
    others: `${others}|${named}`,
    claims,
    lifts: idioms("lifts"),
    ban: `${cues([...BANS, ...FOREIGN_BANS])}|${CONTRACTED_NOT}|¬`,
    allowList: cues(ALLOW_LISTS),
    pronoun: sourceOf(phrases(["PRONOUN", "NONE", "OTHER", "ANY"])),
  };
}

/** The contents of prefilter.generated.json, which a test keeps up to date. */
export const derivePrefilter = () => ({ latin: sourcesFor(false), withRuns: sourcesFor(true) });
