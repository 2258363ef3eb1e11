import { claimOf } from "../../src/analysis/overlap/claim.ts";
import { type Features, featuresOf } from "../../src/analysis/overlap/features.ts";
import { cutOffsOf, probabilityOf } from "../../src/analysis/overlap/probability.ts";
import { barAmong } from "../../src/analysis/resemblance.ts";
import { foldOf } from "../clones.ts";
import { claimsIn, examplesOf, isForTraining, requestOf } from "./examples.ts";
import { type Labelled, labelledBriefs, labelledTriggers } from "./labels.ts";
import { fit } from "./train.ts";

const FOLDS = 5;

/** The weights to score a repository with. Undefined for those that ship. */
type WeightsFor = (repo: string) => Features | undefined;

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const share = <T>(items: readonly T[], test: (item: T) => boolean): string =>
  `${mean(items.map((item) => Number(test(item)))).toFixed(3)} of ${items.length}`;

interface Pair {
  readonly chance: number;
  readonly score: number;
  readonly isMatch: boolean;
}

/** The skills that were judged for a text stand for its menu. */
const scoredPairs = (rows: readonly Labelled[], weightsFor: WeightsFor): Pair[] =>
  rows.flatMap(({ repo, texts, host, chances }) => {
    const request = requestOf(texts);
    const pairs = [...chances].map(([skill, chance]) => {
      const isHost = skill === host;
      return { chance, isHost, score: probabilityOf(featuresOf(request, claimOf(skill), isHost), weightsFor(repo)) };
    });
    const bar = barAmong(pairs);
    return pairs.map(({ chance, isHost, score }) => {
      return { chance, score, isMatch: score >= cutOffsOf().weak && (isHost || score >= bar) };
    });
  });

function matchFigures(briefs: readonly Labelled[], weightsFor: WeightsFor): Record<string, string> {
  const pairs = scoredPairs(briefs, weightsFor);
  const isPlausible = ({ chance }: Pair): boolean => chance > 0;
  const isMatch = (pair: Pair): boolean => pair.isMatch;
  return {
    "likely loads matched": share(
      pairs.filter(({ chance }) => chance === 1),
      isMatch,
    ),
    "matches plausible": share(pairs.filter(isMatch), isPlausible),
    "strong ones plausible": share(
      pairs.filter(({ score }) => score >= cutOffsOf().strong),
      isPlausible,
    ),
  };
}

/** Top-1 ranks each request against the skills of all the tests given. */
function triggerFigures(tests: readonly Labelled[], weightsFor: WeightsFor): Record<string, string> {
  const claims = claimsIn(tests);
  const scoresOf = (wanted: number): number[] =>
    scoredPairs(tests, weightsFor).flatMap(({ chance, score }) => (chance === wanted ? score : []));
  const negatives = scoresOf(0);
  const area = mean(scoresOf(1).map((score) => mean(negatives.map((other) => (Math.sign(score - other) + 1) / 2))));
  const isFirst = (test: Labelled): boolean => {
    const request = requestOf(test.texts);
    const scores = claims.map((claim) => probabilityOf(featuresOf(request, claim, false), weightsFor(test.repo)));
    const best = Math.max(...scores);
    return best > 0 && claims[scores.indexOf(best)] === claimsIn([test])[0];
  };
  const positives = tests.filter(({ chances }) => [...chances.values()].includes(1));
  return { AUC: `${area.toFixed(3)} of ${tests.length}`, "top-1": share(positives, isFirst) };
}

export function score(clones: string): void {
  const [briefs, tests] = [labelledBriefs(clones), labelledTriggers(clones)];
  const examples = examplesOf(briefs, tests);
  const folds = Array.from({ length: FOLDS }, (_, fold) =>
    fit(examples.filter(({ repo }) => !repo || foldOf(repo, FOLDS) !== fold)),
  );
  const leftOut: WeightsFor = (repo) => folds[foldOf(repo, FOLDS)];
  const shipped: WeightsFor = () => undefined;
  const isHeldOut = (row: Labelled): boolean => !isForTraining(row);
  const isEnglish = ({ language }: Labelled): boolean => language === "en";
  const trained = briefs.filter(isForTraining);
  console.table({
    "cross-validated by owner": matchFigures(trained, leftOut),
    "  English": matchFigures(trained.filter(isEnglish), leftOut),
    "  other languages": matchFigures(
      trained.filter((row) => !isEnglish(row)),
      leftOut,
    ),
    "  judged against a whole menu": matchFigures(
      trained.filter(({ sample }) => sample === "whole"),
      leftOut,
    ),
    "held-out owners": matchFigures(
      briefs.filter(({ sample }) => sample === "held-out"),
      shipped,
    ),
    "fresh owners, whole menu": matchFigures(
      briefs.filter(({ sample }) => sample === "fresh"),
      shipped,
    ),
  });
  console.table({
    "trigger tests, trained on": triggerFigures(tests.filter(isForTraining), shipped),
    "cross-validated by owner": triggerFigures(tests.filter(isForTraining), leftOut),
    "held-out owners": triggerFigures(tests.filter(isHeldOut), shipped),
  });
}
