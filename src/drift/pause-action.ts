import type { HookAnswer } from "../harness/hook-events.ts";
import type { Context } from "../hook/context.ts";
import { decide, previewRevert } from "./decide.ts";
import { covers, type Pause, type PauseFacts, recordPause } from "./pauses.ts";
import { INSTRUCTIONS, pauseReport } from "./report.ts";

/** Records a pause and words it for the agent and the user. */
export function pauseAction(context: Context, facts: PauseFacts, earlier: readonly Pause[]): HookAnswer {
  const { session, state, attended } = context;
  // A retry is the same pause, so that the follow-up list holds it once.
  const repeated = earlier.findLast(
    (old) =>
      old.session === facts.session &&
      old.action === facts.action &&
      (old.decision?.by ?? "default") === "default" &&
      facts.crossings.every((crossing) => covers(old, crossing)),
  );
  const current = repeated ?? recordPause(state, facts);
  session.record({ is: "pause", id: current.id });
  if (!attended && !current.decision) decide(context, current, "defer", "default", "nobody to ask");

  const report = pauseReport(current, previewRevert(context, session));
  const instruction = !attended ? INSTRUCTIONS.deferred : facts.worker ? INSTRUCTIONS.worker : INSTRUCTIONS.ask;
  const refusal = `${report}\n\n${instruction}`;
  if (!attended) return { refusal, toUser: `${report}\nThere is nobody to ask, so it is deferred.` };
  // The user sees the main agent's refusals already, and a worker's not at all.
  return {
    refusal,
    toUser: facts.worker
      ? report
      : `briefcheck paused this action (pause ${current.id}). Reply 1 to proceed, 2 to defer or 3 to revert.`,
  };
}
