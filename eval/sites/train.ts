import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Model, Weights } from "../../src/analysis/sites/score.ts";
import { compareText } from "../../src/model/collections.ts";
import { foldOf, tunedOn } from "../clones.ts";
import { siteExamplesOf, wordExamplesOf } from "./examples.ts";
import { type LabelledPage, labelledPages } from "./labels.ts";
import { type Example, fit, type Settings } from "./regression.ts";
import { WRITTEN, writtenPages } from "./wordings.ts";

const OUTPUT = join(__dirname, "../../src/analysis/sites/model.generated.json");
export const FOLDS = 4;

const USUAL: Settings = {
  fewestOwners: 3,
  epochs: 8,
  rate: 0.1,
  dropout: 0.25,
  decay: 0.002,
  launchWeight: 2,
  scaleOf: () => 1,
  isOwnText: (repo) => repo === WRITTEN,
};

const SETTINGS: Record<keyof Model, Settings> = {
  line: { ...USUAL, fewestOwners: 5, dropout: 0.1, launchWeight: 4 },
  // A single word tells less of a new project than a class of words or the grammar does.
  sentence: { ...USUAL, scaleOf: (feature) => (/^(?:word|heading):(?![A-Z_]+$)/.test(feature) ? 0.5 : 1) },
  site: { ...USUAL, epochs: 40, dropout: 0, decay: 0.01, launchWeight: 1 },
};

/** In hundredths. Smaller weights change no decision, and are most of the table. */
const LEAST_WEIGHT = 8;

function weightsFrom(step: keyof Model, examples: readonly Example[], leftOut: number | undefined): Weights {
  const own = examples.filter(({ repo }) => repo === WRITTEN || foldOf(repo, FOLDS) !== leftOut);
  const rounded = [...fit(own, SETTINGS[step])].map(
    ([feature, weight]) => [feature, Math.round(weight * 100)] as const,
  );
  return Object.fromEntries(
    rounded.filter(([, weight]) => Math.abs(weight) >= LEAST_WEIGHT).sort(([a], [b]) => compareText(a, b)),
  );
}

/** The model of all owners that may be tuned on, and for each fold the model of all but its owners. */
export function fitModels(clones: string): { whole: Model; without: Model[] } {
  const withSites: LabelledPage[] = [];
  const words = { line: [] as Example[], sentence: [] as Example[] };
  for (const pages of [labelledPages(clones, tunedOn()), writtenPages()]) {
    for (const labelled of pages) {
      const { line, sentence } = wordExamplesOf(labelled);
      words.line.push(...line);
      words.sentence.push(...sentence);
      if ("sites" in labelled.labels) withSites.push(labelled);
    }
  }
  const ofWords = (leftOut?: number): Model => ({
    line: weightsFrom("line", words.line, leftOut),
    sentence: weightsFrom("sentence", words.sentence, leftOut),
    site: {},
  });
  const partial = Array.from({ length: FOLDS }, (_, fold) => ofWords(fold));
  const sites = withSites.flatMap((labelled) =>
    siteExamplesOf(labelled, partial[foldOf(labelled.labels.repo, FOLDS)] as Model),
  );
  return {
    whole: { ...ofWords(), site: weightsFrom("site", sites, undefined) },
    without: partial.map((model, fold) => ({ ...model, site: weightsFrom("site", sites, fold) })),
  };
}

/** One weight to a line, so that a new model's diff can be read. */
export const writeModel = (model: Model): void =>
  writeFileSync(OUTPUT, `${JSON.stringify(model, null, "\t").replaceAll("\t", "")}\n`);

export function train(clones: string): void {
  const { whole } = fitModels(clones);
  writeModel(whole);
  console.log(`Sites: ${Object.values(whole).flatMap(Object.keys).length} weights.`);
}
