// npm run eval -- CLONES, or npm run train -- CLONES. docs/figures.md says how to fill the folder of clones.
import { resolve } from "node:path";
import { score as scoreLeaks } from "./leaks/score.ts";
import { train as trainLeaks } from "./leaks/train.ts";
import { score as scoreSites } from "./sites/score.ts";
import { train as trainSites } from "./sites/train.ts";

const PARTS: Record<string, Record<string, (clones: string) => void>> = {
  eval: { sites: scoreSites, leaks: scoreLeaks },
  train: { sites: trainSites, leaks: trainLeaks },
};

const [task = "", clones, only] = process.argv.slice(2);
const parts = Object.entries(PARTS[task] ?? {}).filter(([name]) => only === undefined || name === only);
if (clones === undefined || parts.length === 0) {
  console.error(`Usage: npm run ${task} -- CLONES [${Object.keys(PARTS.eval ?? {}).join(" | ")}]`);
  process.exitCode = 2;
} else for (const [, run] of parts) run(resolve(clones));
