import { code, listOf, plural } from "../../model/wording.ts";
import { spanJson } from "../../report/json.ts";
import { oneLine, type Style } from "../../report/text.ts";
import { type Capture, placeOf } from "./capture.ts";
import type { Endpoint } from "./endpoint.ts";
import {
  leaksAsWritten,
  type Measured,
  type Measurement,
  outcomeOf,
  rateIn,
  reductionIn,
  type Size,
  type Tally,
} from "./measure.ts";
import type { Estimate } from "./rates.ts";
import { ARMS } from "./subject.ts";

/** Tokenisers differ by about this much. */
const [MOST_CHARS_A_TOKEN, FEWEST_CHARS_A_TOKEN] = [4, 3];
const MOST_LISTED = 8;
const MOST_SKILLS = 3;

const figure = (value: number): string => value.toLocaleString("en-US");
const roughly = (value: number): string => figure(Number(value.toPrecision(2)));
const points = (share: number): string => String(Math.round(share * 100));
const lines = (all: readonly string[]): string => `${all.join("\n")}\n`;
const byCount = (counts: ReadonlyMap<string, number>): [string, number][] => [...counts].sort((a, b) => b[1] - a[1]);

function firstOf(all: readonly string[], indent: string): string[] {
  const rest = all.length - MOST_LISTED;
  return [...all.slice(0, MOST_LISTED), ...(rest > 0 ? [`and ${rest} more`] : [])].map(
    (text) => indent + oneLine(text),
  );
}

/** What is about to be sent, where, and at what cost. */
export function planText({ title, subjects }: Capture, { address, keyVariable }: Endpoint, size: Size): string {
  const { trials, turns } = size;
  const bodies = subjects.flatMap((subject) => ARMS.map((arm) => JSON.stringify(subject.bodies[arm])));
  const chars = bodies.reduce((sum, body) => sum + Buffer.byteLength(body), 0) * trials;
  const [fewest, most] = [chars / MOST_CHARS_A_TOKEN, (chars * turns) / FEWEST_CHARS_A_TOKEN];
  const requests = bodies.length * trials;
  const key = keyVariable ? `with the key in ${keyVariable}` : "with no key";
  return lines([
    `This sends what ${title} builds for ${plural(subjects.length, "worker")}: its own prompt and tools, the brief, the`,
    "agent's definition, the rule files and every skill's description, your home folder's too unless --no-user.",
    ...firstOf(
      subjects.map(({ site, agent }) => `${placeOf(site)} (${agent})`),
      "    ",
    ),
    `  to      ${oneLine(address)}, ${key}${address.startsWith("http:") ? ", unencrypted" : ""}`,
    `  model   ${oneLine(listOf([...new Set(subjects.map(({ model }) => model))]))}`,
    `  trials  ${trials} with the guard and ${trials} without for each, of up to ${plural(turns, "turn")}; no tool is run`,
    `  cost    ${figure(requests)}${turns > 1 ? ` to ${figure(requests * turns)}` : ""} requests; roughly ${roughly(fewest)} to ${roughly(most)} input tokens, plus the replies`,
  ]);
}

function armText(label: string, tally: Tally): string[] {
  const rate = rateIn(tally);
  const skills = byCount(tally.skills).map(([name]) => code(oneLine(name)));
  const result = rate
    ? `${tally.loads} of ${tally.trials} loaded, ${points(rate.value)}% (${points(rate.low)} to ${points(rate.high)}%)`
    : "no result";
  const errors = byCount(tally.errors).map(([cause, times]) => `${plural(times, "trial")} gave no result: ${cause}`);
  return [
    `  ${label.padEnd(15)}${result}${skills.length > 0 ? `: ${listOf(skills, MOST_SKILLS)}` : ""}`,
    ...firstOf(errors, " ".repeat(17)),
  ];
}

function effectOf(worker: Measured): string[] {
  const reduction = reductionIn(worker);
  if (!reduction) return [];
  const { value, low, high } = reduction;
  const { unguarded, guarded } = worker.tallies;
  if (unguarded.loads + guarded.loads === 0) return ["No load either way, so this shows nothing about the guard."];
  if (low > 0) return [`The guard lowers the rate by ${points(value)} points (${points(low)} to ${points(high)}).`];
  if (high < 0) return [`The guard raises the rate by ${points(-value)} points (${points(-high)} to ${points(-low)}).`];
  return [`The difference could be chance (${points(low)} to ${points(high)} points); more --trials would narrow it.`];
}

function workerText(worker: Measured, { colors }: Style): string[] {
  const { site, agent, model, guard, isImprovised, opening } = worker.subject;
  return [
    `${colors.bold(oneLine(placeOf(site)))} ${colors.dim(oneLine(`${agent} on ${model}`))}`,
    `  ${"brief".padEnd(15)}${isImprovised ? "none is written; sent instead: " : ""}“${oneLine(opening)}”`,
    `  ${(guard.isWritten ? "its guard" : "guard to add").padEnd(15)}“${oneLine(guard.text)}”`,
    ...armText("without it", worker.tallies.unguarded),
    ...armText("with it", worker.tallies.guarded),
    ...effectOf(worker).map((sentence) => `  ${sentence}`),
    "",
  ];
}

const wasTried = ({ tallies: { unguarded } }: Measured): boolean => unguarded.trials + unguarded.errors.size > 0;

export function liveText({ skipped }: Capture, measurement: Measurement, style: Style): string {
  const { workers, usage, stopped, turns } = measurement;
  const { colors } = style;
  const tried = workers.filter(wasTried);
  const [leaking, all] = [workers.filter(leaksAsWritten).length, plural(tried.length, "worker")];
  const verdict = {
    leaks: `${colors.red(`${leaking} of ${all}`)} loaded a skill unasked with the brief as it is written.`,
    clean: `${colors.green("No load")} within ${plural(turns, "turn")} by ${all} with the brief as it is written. The intervals say how rare one may be.`,
    inconclusive: `${colors.yellow("Inconclusive")}: too few trials gave a result.`,
  };
  return lines([
    ...tried.flatMap((worker) => workerText(worker, style)),
    ...firstOf(
      skipped.map(({ what, reason }) => `Not tried: ${what}: ${reason}.`),
      "",
    ),
    ...(stopped ? [oneLine(`Stopped early: ${stopped}.`)] : []),
    `${plural(usage.replies, "reply", "replies")} used ${figure(usage.input)} input and ${figure(usage.output)} output tokens. Intervals are 95%.`,
    verdict[outcomeOf(measurement)],
  ]);
}

const rounded = (value: number): number => Number(value.toFixed(4));
const intervalJson = (estimate: Estimate | undefined): number[] | null =>
  estimate ? [estimate.low, estimate.high].map(rounded) : null;

function tallyJson(tally: Tally): object {
  const rate = rateIn(tally);
  return {
    trials: tally.trials,
    loads: tally.loads,
    rate: rate ? rounded(rate.value) : null,
    interval: intervalJson(rate),
    skills: byCount(tally.skills).map(([skill, count]) => ({ skill, count })),
    errors: byCount(tally.errors).map(([cause, count]) => ({ cause, count })),
  };
}

function workerJson(worker: Measured): object {
  const { site, agent, model, guard, isImprovised, opening } = worker.subject;
  const reduction = reductionIn(worker);
  return {
    site: spanJson(site),
    agent,
    model,
    brief: { opening, improvised: isImprovised },
    guard: { text: guard.text, written: guard.isWritten },
    unguarded: tallyJson(worker.tallies.unguarded),
    guarded: tallyJson(worker.tallies.guarded),
    reduction: reduction ? { value: rounded(reduction.value), interval: intervalJson(reduction) } : null,
  };
}

/** The contract that docs/live.md describes. */
export function liveJson(captured: Capture, endpoint: Endpoint, measurement: Measurement): string {
  const { harness, harnessVersion, api, skipped } = captured;
  const { trials, turns, usage, stopped, workers } = measurement;
  const report = {
    version: 1,
    harness,
    harnessVersion,
    api: api.id,
    endpoint: endpoint.address,
    trials,
    turns,
    outcome: outcomeOf(measurement),
    stopped: stopped ?? null,
    usage: { replies: usage.replies, inputTokens: usage.input, outputTokens: usage.output },
    workers: workers.map(workerJson),
    skipped,
  };
  return `${JSON.stringify(report, null, 2)}\n`;
}
