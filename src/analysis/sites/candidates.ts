import { groupBy } from "../../model/collections.ts";
import type { Document } from "../../model/document.ts";
import { lazy } from "../../model/lazy.ts";
import { type Passage, sentenceIn } from "../../text/passages.ts";
import { anyOf, matchesOf } from "../../text/search.ts";
import type { Sentence } from "../../text/sentences.ts";
import { RUN_LETTERS } from "../../text/tokens.ts";
import type { Page } from "./page.ts";
import { CUTS, probabilityOf } from "./score.ts";
import { cueStems } from "./vocabulary.ts";

/** A sentence that speaks of a worker or of launching, and so may order a launch. */
export interface Candidate {
  readonly passage: Passage;
  readonly sentence: Sentence;
}

/** In lower, title and upper case. The `i` flag would make the search several times as slow. */
const inEachCase = (stem: string): string[] => [stem, stem.charAt(0).toUpperCase() + stem.slice(1), stem.toUpperCase()];

/** Stems in other scripts are short, and in one pattern with the rest they would keep it from skipping ahead. */
const cues = lazy(() => {
  const stems = cueStems();
  const shortest = stems.filter((stem) => !stems.some((other) => other !== stem && stem.includes(other)));
  const byScript = groupBy(new Set(shortest.flatMap(inEachCase)), (stem) => stem.charCodeAt(0) < 256);
  const others = byScript.get(false) ?? [];
  return {
    latin: new RegExp(`${anyOf(byScript.get(true) ?? [])}|Task\\b|prompt:\\n`, "g"),
    others: lazy(() => new RegExp(anyOf(others), "g")),
  };
});

/** A name that is set off, or the rest of one from its first hyphen. */
const POSSIBLE_NAME = /[`@*]([\w:/-]{2,80}(?: [A-Z]\w{1,20})?)|-(?<=([\w:]{1,40})-)([\w:-]{0,60}\w)/g;

const OTHER_SCRIPT = /[\u0370-\u1fff\u3040-\ud7ff]/;

const cuesIn = ({ text }: Document): number[] =>
  [...matchesOf(cues().latin, text), ...(OTHER_SCRIPT.test(text) ? matchesOf(cues().others(), text) : [])].map(
    ({ index }) => index,
  );

/** Where the body speaks of a worker, of launching or of a defined agent, in ascending order. */
export function cueOffsets({ document, isAgent, hasAgents }: Page): number[] {
  const names = (hasAgents ? matchesOf(POSSIBLE_NAME, document.text) : [])
    .filter((match) => isAgent(match[1] ?? `${match[2]}-${match[3]}`))
    .map(({ index }) => index + 1);
  return [...cuesIn(document), ...names].filter((at) => at >= document.frontMatter.bodyOffset).sort((a, b) => a - b);
}

const LINE_PART = new RegExp(`[a-z_]+|[${RUN_LETTERS}]{1,2}|[:\`|#@(.]|\\d`, "g");
const AROUND_CUE = 70;

/** What can be known of a cue without a parse: the words and marks beside it on its line, and how they stand. */
export function lineFeaturesAt(text: string, offset: number): string[] {
  const [lead, rest] = [text.slice(Math.max(0, offset - AROUND_CUE), offset), text.slice(offset, offset + AROUND_CUE)];
  const partsOf = (line: string): string[] => line.toLowerCase().match(LINE_PART) ?? [];
  const before = partsOf(lead.slice(lead.lastIndexOf("\n") + 1));
  const after = partsOf(rest.split("\n", 1)[0] as string);
  const [own, next = "END"] = after;
  const [last = "START", first = own] = [before.at(-1), before[before.lastIndexOf(".") + 1]];
  return [
    ...before,
    ...after.slice(0, 6),
    `^${first}`,
    `<${last}`,
    `<<${before.at(-2)}`,
    `=${own}`,
    `>${next}`,
    `${last} ${own}`,
    `${own} ${next}`,
  ];
}

/** Most cues are in lines that plainly order nothing, and parsing those would be most of the cost of a run. */
export const isWorthParsing =
  ({ document, model }: Page) =>
  (offset: number): boolean =>
    probabilityOf(lineFeaturesAt(document.text, offset), model.line) >= CUTS.line;

/** The sentences at some offsets, which are in ascending order. Only their sections are parsed. */
export function candidatesAt({ outline }: Page, offsets: readonly number[]): Candidate[] {
  const candidates: Candidate[] = [];
  for (const offset of offsets) {
    if (offset < (candidates.at(-1)?.sentence.end ?? 0)) continue;
    const passage = outline.at(offset);
    const sentence = passage && sentenceIn(passage, offset);
    if (passage && sentence && sentence.start <= offset && offset < sentence.end)
      candidates.push({ passage, sentence });
  }
  return candidates;
}
