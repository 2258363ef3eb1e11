import type { Thresholds } from "../../model/thresholds.ts";
import type { Contribution } from "../../model/verdict.ts";
import { FEATURES, type Features } from "./features.ts";
import fitted from "./model.generated.json";

export const FEATURE_NAMES = Object.keys(FEATURES) as (keyof Features)[];

/** The chance of a load, by logistic regression. With no shared word there is nothing to go by, and it is 0. */
export function probabilityOf(features: Features, weights: Features = fitted): number {
  if (features.words === 0) return 0;
  let logOdds = 0;
  for (const name of FEATURE_NAMES) logOdds += weights[name] * features[name];
  return 1 / (1 + Math.exp(-logOdds));
}

export const contributionsOf = (features: Features): Contribution[] =>
  FEATURE_NAMES.filter((name) => features[name] !== 0)
    .map((name) => ({ feature: FEATURES[name], value: features[name], logOdds: fitted[name] * features[name] }))
    .sort((a, b) => Math.abs(b.logOdds) - Math.abs(a.logOdds));

export interface CutOffs {
  readonly weak: number;
  readonly strong: number;
}

const WEAK = 0.2;
const STRONG = 0.8;

export function cutOffsOf(thresholds: Thresholds = {}): CutOffs {
  const strong = thresholds.strong ?? Math.max(STRONG, thresholds.weak ?? 0);
  return { weak: Math.min(strong, thresholds.weak ?? WEAK), strong };
}
