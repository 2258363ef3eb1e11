import { type Candidate, candidatesAt, cueOffsets, lineFeaturesAt } from "../../src/analysis/sites/candidates.ts";
import { featuresOf } from "../../src/analysis/sites/features.ts";
import type { Page } from "../../src/analysis/sites/page.ts";
import { readPage } from "../../src/analysis/sites/read-page.ts";
import type { Model } from "../../src/analysis/sites/score.ts";
import { isCertain } from "../../src/analysis/sites/standing.ts";
import { groupBy } from "../../src/model/collections.ts";
import { holds } from "../../src/text/search.ts";
import type { LabelledPage, LineLabels, SiteLabels } from "./labels.ts";
import { pairUp } from "./pairs.ts";
import type { Example } from "./regression.ts";

// Labels, turned into what each regression learns from.

/** Candidates of which at least one is a launch, or none is. */
interface Bag {
  readonly candidates: readonly Candidate[];
  readonly isLaunch: boolean;
}

type ByLine = Map<number, Candidate[]>;

function bagsOfLines(byLine: ByLine, { launch, unsure, no }: LineLabels): Bag[] {
  const at = (line: number): Candidate[] => byLine.get(line) ?? [];
  // A wrapped sentence is labelled on its first line only.
  const maybe = new Set([...launch, ...unsure].flatMap(at));
  return [
    ...launch.map((line) => ({ candidates: at(line), isLaunch: true })),
    ...no.map((line) => ({ candidates: at(line).filter((candidate) => !maybe.has(candidate)), isLaunch: false })),
  ];
}

/** How far into a site its order may stand. */
const ORDER_LINES = 6;

function bagsOfSites(byLine: ByLine, labels: SiteLabels): Bag[] {
  const between = (first: number, last: number): Candidate[] =>
    [...byLine].flatMap(([line, some]) => (first <= line && line <= last ? some : []));
  const sites = labels.sites.filter(({ kind }) => kind !== "fork");
  const inSites = new Set(sites.flatMap(({ lines: [first, last] }) => between(first - 2, last + 2)));
  return [
    ...sites
      .filter(({ sure, kind }) => sure && kind !== "call" && kind !== "cli")
      .map(({ lines: [first, last] }) => ({
        candidates: between(first, Math.min(last, first + ORDER_LINES)),
        isLaunch: true,
      })),
    ...[...byLine.values()].map((some) => ({
      candidates: some.filter((candidate) => !inSites.has(candidate)),
      isLaunch: false,
    })),
  ];
}

export interface WordExamples {
  readonly line: Example[];
  readonly sentence: Example[];
}

/** What the words of a page teach, as lines and as parsed sentences. */
export function wordExamplesOf({ page, labels }: LabelledPage): WordExamples {
  const { repo } = labels;
  const offsets = cueOffsets(page);
  const cuesOf = new Map(
    candidatesAt(page, offsets).map((candidate) => [
      candidate,
      offsets.filter((offset) => holds(candidate.sentence, offset)),
    ]),
  );
  const placed = [...cuesOf].flatMap(([candidate, cues]) =>
    cues.map((offset) => ({ line: page.document.lineAt(offset), candidate })),
  );
  const byLine = new Map(
    [...groupBy(placed, ({ line }) => line)].map(([line, rows]) => [line, rows.map((row) => row.candidate)]),
  );
  const bags = ("sites" in labels ? bagsOfSites(byLine, labels) : bagsOfLines(byLine, labels))
    .map(({ candidates, isLaunch }) => ({ candidates: [...new Set(candidates)], isLaunch }))
    .filter(({ candidates }) => candidates.length > 0);
  const linesOf = (candidate: Candidate): string[][] =>
    (cuesOf.get(candidate) ?? []).map((offset) => lineFeaturesAt(page.document.text, offset));
  return {
    line: bags.map(({ candidates, isLaunch }) => ({ repo, isLaunch, sentences: candidates.flatMap(linesOf) })),
    sentence: bags.map(({ candidates, isLaunch }) => ({
      repo,
      isLaunch,
      sentences: candidates.map((candidate) => [...featuresOf(candidate, page)]),
    })),
  };
}

/** @param model One that was not trained on the page, or its sentences would all look surer than new ones do. */
export function siteExamplesOf({ page, labels }: LabelledPage, model: Model): Example[] {
  if (!("sites" in labels)) return [];
  const other: Page = { ...page, model };
  const found = readPage(other).weighed.map((weighed) => ({
    ...weighed,
    ...page.document.spanOf(weighed.draft),
    kind: "block" as const,
  }));
  // Of two launches in one labelled site, the one that the product would keep is the fuller.
  const rank = ({ draft }: (typeof found)[number]): number =>
    -draft.confidence - draft.prompts.length - draft.templates.length;
  const { pairs, spurious } = pairUp(labels, found, rank);
  const rows = [
    ...pairs.flatMap(({ site }) => (site ? { site, isLaunch: true } : [])),
    ...spurious.map((site) => ({ site, isLaunch: false })),
  ];
  return rows.flatMap(({ site, isLaunch }) =>
    isCertain(site.draft) ? [] : { repo: labels.repo, isLaunch, sentences: [site.standing] },
  );
}
