// Every run needs it, and it would lose its code cache if it were loaded after the flags are set.
import "node:os";

const EVERYWHERE = "--regexp-tier-up-ticks=0 --semi-space-growth-factor=16 --heap-growing-percent=10";

/** By V8 version. An unknown flag is printed as an error, so other versions keep their defaults. */
const FLAGS: ReadonlyMap<number, string> = new Map([
  [11, `${EVERYWHERE} --interrupt-budget=2000000`],
  [12, `${EVERYWHERE} --invocation-count-for-turbofan=50000`],
  [13, `${EVERYWHERE} --invocation-count-for-turbofan=50000`],
]);

/**
 * Tells V8 that this process ends within moments: compile each pattern once, optimise only very hot code, and let no
 * garbage pile up in a large project. These are heuristics that V8 reads as it goes; flags that switch a feature off can
 * crash it once it has started. Any flag voids the code caches, Node's own too, so call this after the bundle is compiled.
 */
export function tuneForShortRun(): void {
  const flags = FLAGS.get(Number.parseInt(process.versions.v8, 10));
  const { setFlagsFromString }: typeof import("node:v8") = require("node:v8");
  if (flags) setFlagsFromString(flags);
}
