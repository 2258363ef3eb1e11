/** For 95% intervals. */
const Z = 1.959964;

export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

/** Wilson's score interval, which stays honest at 0 and at small counts. Undefined without trials. */
export function rateOf(hits: number, trials: number): Estimate | undefined {
  if (trials === 0) return undefined;
  const centre = (hits + Z ** 2 / 2) / (trials + Z ** 2);
  const reach = (Z * Math.sqrt((hits * (trials - hits)) / trials + Z ** 2 / 4)) / (trials + Z ** 2);
  return { value: hits / trials, low: hits === 0 ? 0 : centre - reach, high: hits === trials ? 1 : centre + reach };
}

/** `a` less `b`, with Newcombe's interval from the two Wilson intervals. */
export function differenceOf(a: Estimate, b: Estimate): Estimate {
  const value = a.value - b.value;
  return {
    value,
    low: value - Math.hypot(a.value - a.low, b.high - b.value),
    high: value + Math.hypot(a.high - a.value, b.value - b.low),
  };
}
