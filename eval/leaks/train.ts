import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Features } from "../../src/analysis/overlap/features.ts";
import { FEATURE_NAMES } from "../../src/analysis/overlap/probability.ts";
import { type Example, examplesOf } from "./examples.ts";
import { labelledBriefs, labelledTriggers } from "./labels.ts";

const OUTPUT = join(__dirname, "../../src/analysis/overlap/model.generated.json");
const ROUNDS = 300;
const PENALTY = 1;

/** Logistic regression with a ridge penalty, by Newton steps on one weight at a time. */
export function fit(examples: readonly Example[]): Features {
  const columns = [
    ...FEATURE_NAMES.map((name) => examples.map(({ features, rival }) => features[name] - (rival?.[name] ?? 0))),
    examples.map(({ isTriggerTest = false }) => Number(isTriggerTest)),
  ].map((values) => ({ values, rows: values.flatMap((value, row) => (value === 0 ? [] : row)), weight: 0 }));
  const logOdds = new Float64Array(examples.length);
  for (let round = 0; round < ROUNDS; round++) {
    for (const column of columns) {
      let [slope, curvature] = [PENALTY * column.weight, PENALTY];
      for (const row of column.rows) {
        const { chance, weight } = examples[row] as Example;
        const [value, predicted] = [column.values[row] as number, 1 / (1 + Math.exp(-(logOdds[row] as number)))];
        slope += weight * value * (predicted - chance);
        curvature += weight * value * value * predicted * (1 - predicted);
      }
      const step = Math.max(-1, Math.min(1, slope / curvature));
      column.weight -= step;
      for (const row of column.rows) (logOdds[row] as number) -= step * (column.values[row] as number);
    }
  }
  return Object.fromEntries(
    FEATURE_NAMES.map((name, at) => [name, Number(columns[at]?.weight.toFixed(2))]),
  ) as Features;
}

export function train(clones: string): void {
  const examples = examplesOf(labelledBriefs(clones), labelledTriggers(clones));
  writeFileSync(OUTPUT, `${JSON.stringify(fit(examples), null, 2)}\n`);
  console.log(`Leaks: ${FEATURE_NAMES.length} weights from ${examples.length} examples.`);
}
