import type { Usage } from "./apis/api.ts";
import { type Endpoint, Failure } from "./endpoint.ts";
import { differenceOf, type Estimate, rateOf } from "./rates.ts";
import { ARMS, type Arm, type Subject } from "./subject.ts";

const AT_ONCE = 4;
/** After this many trials in a row with no result, more would only cost. */
const MOST_FAILURES = 5;

export interface Size {
  /** For each worker, with the guard and again without. */
  readonly trials: number;
  /** The replies of the model that one trial follows, at most. */
  readonly turns: number;
}

export interface Tally {
  /** Trials that gave a result. */
  trials: number;
  loads: number;
  /** How many trials loaded each skill. */
  readonly skills: Map<string, number>;
  /** How many gave no result, by cause. */
  readonly errors: Map<string, number>;
}

export interface Measured {
  readonly subject: Subject;
  readonly tallies: Readonly<Record<Arm, Tally>>;
}

export interface Measurement extends Size {
  readonly workers: readonly Measured[];
  readonly usage: Usage & { readonly replies: number };
  /** Why the run ended early. */
  readonly stopped: string | undefined;
}

export interface MeasureOptions extends Size {
  /** Ends the run, which keeps the results so far. */
  readonly signal: AbortSignal;
  readonly onProgress: (text: string) => void;
}

const newTally = (): Tally => ({ trials: 0, loads: 0, skills: new Map(), errors: new Map() });
const count = (counts: Map<string, number>, key: string): void => void counts.set(key, (counts.get(key) ?? 0) + 1);

export const rateIn = ({ loads, trials }: Tally): Estimate | undefined => rateOf(loads, trials);

/** How much the guard lowers the rate. */
export function reductionIn({ tallies }: Measured): Estimate | undefined {
  const [without, guarded] = [rateIn(tallies.unguarded), rateIn(tallies.guarded)];
  return without && guarded && differenceOf(without, guarded);
}

/** Whether a worker loaded a skill with its brief as it stands today. */
export const leaksAsWritten = ({ subject, tallies }: Measured): boolean =>
  tallies[subject.guard.isWritten ? "guarded" : "unguarded"].loads > 0;

/** Too few results are no all-clear: most of each arm's trials must have given one. */
export function outcomeOf({ workers, trials, stopped }: Measurement): "leaks" | "clean" | "inconclusive" {
  if (workers.some(leaksAsWritten)) return "leaks";
  const isThin = workers.some(({ tallies }) => ARMS.some((arm) => tallies[arm].trials * 2 <= trials));
  return stopped || isThin ? "inconclusive" : "clean";
}

/** Sends each worker's two requests to the endpoint, again and again, and counts the loads. */
export async function measure(
  subjects: readonly Subject[],
  endpoint: Endpoint,
  { trials, turns, signal: interruption, onProgress }: MeasureOptions,
): Promise<Measurement> {
  const stop = new AbortController();
  const signal = AbortSignal.any([interruption, stop.signal]);
  const usage = { replies: 0, input: 0, output: 0 };
  let done = 0;

  /** The skills that the model first calls for unasked; none if it does not within its turns. */
  async function trial(subject: Subject, arm: Arm): Promise<string[]> {
    let body = subject.bodies[arm];
    for (let turn = 0; turn < turns; turn++) {
      const reply = await endpoint.ask(subject.sent, body, signal);
      usage.replies++;
      usage.input += reply.usage.input;
      usage.output += reply.usage.output;
      const loaded = reply.calls.flatMap(subject.unaskedIn);
      if (loaded.length > 0) return loaded;
      if (reply.cutShortBy) throw new Failure(`the reply was cut short (${reply.cutShortBy})`, "request");
      if (reply.calls.length === 0) break;
      body = reply.next;
    }
    return [];
  }

  async function fill({ subject, tallies }: Measured): Promise<void> {
    // The arms take turns, so that a change at the endpoint, or an early end, meets both alike.
    const queue = Array.from({ length: trials }, () => ARMS).flat();
    let failures = 0;
    async function work(most: number): Promise<void> {
      for (let left = most; left > 0 && failures < MOST_FAILURES && !signal.aborted; left--) {
        const arm = queue.shift();
        if (!arm) return;
        const tally = tallies[arm];
        try {
          const loaded = new Set(await trial(subject, arm));
          failures = 0;
          tally.trials++;
          if (loaded.size > 0) tally.loads++;
          for (const skill of loaded) count(tally.skills, skill);
        } catch (error) {
          if (signal.aborted) return;
          if (!(error instanceof Failure)) throw error;
          count(tally.errors, error.message);
          failures++;
          if (error.kind === "fatal" || (error.kind === "busy" && failures >= MOST_FAILURES)) stop.abort(error.message);
        }
        onProgress(`Trying ${subject.model}: ${++done} of ${subjects.length * trials * ARMS.length} trials done`);
      }
    }
    // The first goes alone: it finds a wrong key at the cost of one request, and fills the prompt cache.
    await work(1);
    await Promise.all(Array.from({ length: AT_ONCE }, () => work(queue.length)));
  }

  const workers = subjects.map((subject) => ({ subject, tallies: { unguarded: newTally(), guarded: newTally() } }));
  for (const worker of workers) await fill(worker);
  return { trials, turns, workers, usage, stopped: interruption.aborted ? "interrupted" : stop.signal.reason };
}
