/** A weight for each feature, in hundredths of a log-odds. */
export type Weights = Readonly<Record<string, number>>;

/** What `npm run train` fits: three logistic regressions, each on what the one before lets through. */
export interface Model {
  /** Whether a line is worth parsing, by its words alone. */
  readonly line: Weights;
  /** Whether a sentence orders a launch. */
  readonly sentence: Weights;
  /** Whether a launch is a site of its own, or only sums up or repeats another. */
  readonly site: Weights;
}

export const BIAS = "bias:";

/** The least probability at which each step goes on. */
export const CUTS = {
  line: 0.06,
  sentence: 0.15,
  /** A weaker sentence opens a launch only where no other is under way. */
  firmSentence: 0.6,
  unsure: 0.2,
  site: 0.38,
  /** A fix may be written into the brief. */
  sureSite: 0.75,
} as const;

export function probabilityOf(features: Iterable<string>, weights: Weights): number {
  let sum = weights[BIAS] ?? 0;
  for (const feature of features) {
    const weight = weights[feature];
    // A word such as "constructor" finds the prototype's member.
    if (typeof weight === "number") sum += weight;
  }
  return 1 / (1 + Math.exp(-sum / 100));
}
