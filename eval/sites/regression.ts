import { BIAS } from "../../src/analysis/sites/score.ts";
import { ownerOf } from "../clones.ts";
import { seeded, shuffled } from "../random.ts";

/** A labelled line. It may hold several sentences, and it is a launch if any one of them is. */
export interface Example {
  readonly repo: string;
  readonly sentences: readonly (readonly string[])[];
  readonly isLaunch: boolean;
}

export interface Settings {
  /** A feature that fewer owners use is one project's habit, and may quote it. */
  readonly fewestOwners: number;
  readonly epochs: number;
  readonly rate: number;
  /** The share of a sentence's features that each step leaves out, so that none is relied on alone. */
  readonly dropout: number;
  readonly decay: number;
  /** How many times a launch counts, since few lines are one. */
  readonly launchWeight: number;
  /** Below 1 for a feature that should gain weight slowly. */
  scaleOf(feature: string): number;
  /** Its features are kept however few others use them. */
  isOwnText(repo: string): boolean;
}

function featuresWorthKeeping(examples: readonly Example[], { fewestOwners, isOwnText }: Settings): string[] {
  const owners = new Map<string, Set<string>>();
  for (const { repo, sentences } of examples) {
    for (const feature of sentences.flat()) {
      const known = owners.get(feature) ?? new Set();
      if (known.size < fewestOwners) owners.set(feature, known.add(isOwnText(repo) ? `${known.size}` : ownerOf(repo)));
    }
  }
  return [BIAS, ...[...owners].flatMap(([feature, known]) => (known.size < fewestOwners ? [] : feature))];
}

/** Logistic regression by AdaGrad. Each step learns from the line's highest-scoring sentence. */
export function fit(examples: readonly Example[], settings: Settings): Map<string, number> {
  const { epochs, rate, dropout, decay, launchWeight } = settings;
  const features = featuresWorthKeeping(examples, settings);
  const numbers = new Map(features.map((feature, number) => [feature, number]));
  const rows = examples.map(({ sentences, isLaunch }) => ({
    sentences: sentences.map((sentence) => sentence.flatMap((feature) => numbers.get(feature) ?? [])),
    target: Number(isLaunch),
  }));
  const scales = features.map(settings.scaleOf);
  const weights = new Float64Array(features.length);
  const squares = new Float64Array(features.length).fill(1);
  const sumOf = (sentence: readonly number[]): number => {
    let sum = 0;
    for (const number of sentence) sum += (weights[number] as number) * (scales[number] as number);
    return sum;
  };
  const random = seeded(1);
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const { sentences, target } of shuffled(rows, random)) {
      const best = sentences.reduce((a, b) => (sumOf(b) > sumOf(a) ? b : a));
      const seen = best.filter(() => random() >= dropout);
      const sum = (weights[0] as number) + sumOf(seen) / (1 - dropout);
      const error = (1 / (1 + Math.exp(-sum)) - target) * (target ? launchWeight : 1);
      for (const number of [0, ...seen]) {
        const slope = error * (scales[number] as number) + (number === 0 ? 0 : decay * (weights[number] as number));
        squares[number] = (squares[number] as number) + slope * slope;
        weights[number] = (weights[number] as number) - (rate * slope) / Math.sqrt(squares[number] as number);
      }
    }
  }
  return new Map(
    features.map((feature, number) => [feature, (weights[number] as number) * (scales[number] as number)]),
  );
}
