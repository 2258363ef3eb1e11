import { masked } from "../hook/secrets.ts";
import { listOf } from "../model/wording.ts";
import { oneLine } from "../report/text.ts";
import type { Outcome, Restoration } from "./decide.ts";
import type { Pause } from "./pauses.ts";

const MOST_CROSSINGS = 5;
const MOST_FILES = 12;
const LONGEST_SECRET = 4000;

/** Masks first, since half a credential is no longer known for one. */
export function shorten(text: string, most: number): string {
  const line = oneLine(masked(text.slice(0, most * 4 + LONGEST_SECRET)));
  return line.length > most ? `${line.slice(0, most - 1)}…` : line;
}

export function pauseReport(
  { id, task, action, reason, crossings, worker, uncopied = [] }: Pause,
  { restored, refused }: Restoration,
): string {
  const boundaries = crossings.slice(0, MOST_CROSSINGS).map(({ boundary }) => shorten(boundary, 500));
  if (crossings.length > MOST_CROSSINGS) boundaries.push(`and ${crossings.length - MOST_CROSSINGS} more`);
  const files =
    restored.length > 0
      ? oneLine(listOf(restored, MOST_FILES))
      : refused.length > 0
        ? "none can be"
        : "there are none so far";
  return [
    `briefcheck paused ${worker ? "a worker's" : "this"} action: it goes beyond the task (pause ${id}).`,
    `  Task:     ${task || "not seen by the hook"}`,
    `  Action:   ${action}`,
    `  Reason:   ${reason || "none given"}`,
    `  Boundary: ${boundaries.join("\n            ")}`,
    ...uncopied.slice(0, MOST_CROSSINGS).map((note) => `  Note:     ${oneLine(note)}`),
    "Options:",
    `  1 proceed  with a justification ("1 because …"), which is logged and widens the contract`,
    "  2 defer    it to the follow-up list (the default)",
    `  3 revert   earlier out-of-scope changes: ${files}`,
    ...refused.slice(0, MOST_CROSSINGS).map(({ file, why }) => `             ${oneLine(`not ${file}: ${why}`)}`),
    `Reply 1, 2 or 3, or run \`briefcheck drift proceed|defer|revert ${id}\`.`,
  ].join("\n");
}

const NO_WAY_ROUND = "Only the user can choose: do not retry it, reach the same end another way, or answer for them.";

export const INSTRUCTIONS = {
  ask: `The action did not run. ${NO_WAY_ROUND} Finish what the task itself needs, then show the user this report and wait for their reply.`,
  worker: `The action did not run. ${NO_WAY_ROUND} Go on with your brief without it, and put this report in your final answer.`,
  deferred: `The action did not run, and is deferred to the follow-up list. ${NO_WAY_ROUND} Go on with the task without it, and mention it in your final answer.`,
  selfApproval:
    "briefcheck refused this: an agent cannot approve itself. Only the user may answer a pause, change the contract or touch the hook's state, by replying 1, 2 or 3 or by running `briefcheck drift` in their own terminal. Go on with the task.",
};

export function outcomeReport({ pause, choice, note, restored, refused }: Outcome): string {
  if (choice === "proceed")
    return `Pause ${pause.id} may proceed: ${pause.action}. The contract is widened, and the justification is logged (${oneLine(note)}).`;
  const deferred = `Pause ${pause.id} is deferred to the follow-up list: ${pause.action}.`;
  if (choice === "defer") return deferred;
  const lines = [
    ...restored.map((file) => `Reverted ${file}.`),
    ...refused.map(({ file, why }) => `Refused to revert ${file}: ${why}.`),
  ];
  return [
    ...(lines.length > 0 ? lines.map(oneLine) : ["There was no earlier out-of-scope change to revert."]),
    deferred,
  ].join("\n");
}
