import type { HookAnswer, HookHalf } from "../harness/hook-events.ts";
import { endsOf } from "../model/wording.ts";
import type { Context } from "./context.ts";
import { recordWorker } from "./lineage.ts";
import type { Parts } from "./parts.ts";
import { prune } from "./prune.ts";
import { masked } from "./secrets.ts";
import { END_CHARS } from "./session.ts";
import { digest, stateFolder } from "./store.ts";

const TYPED_COMMAND = /^\s*\/([\w:.-]+)(?:\s|$)/;
const MAY_DEFINE = /(?:^|[\\/])SKILL\.md$|\.agent\.md$|(?:^|[\\/])(?:skills?|agents?|commands?)[\\/].*\.(?:md|toml)$/i;

/** Records what both halves need, and hands the event to the half that decides it. */
export function handle(context: Context, halves: readonly HookHalf[], parts: Parts): HookAnswer | undefined {
  const { session } = context;
  const { action, worker, call } = context.event;
  const [isolates, watchesDrift] = [halves.includes("isolation"), halves.includes("drift")];
  const by = worker?.id ?? null;
  if (action.kind === "other" || (action.kind === "read" && !action.path.endsWith("SKILL.md"))) return undefined;
  recordWorker(context);

  switch (action.kind) {
    case "prompt":
      if (worker) return void session.addBrief(worker.id, action.text);
      return onPrompt(context, action.text, watchesDrift ? parts : undefined);
    case "plan-approved":
      return void session.record({ is: "accepted", text: endsOf(action.text, END_CHARS) });
    case "message":
      return void session.addBrief(action.worker, action.text);
    case "started":
      if (call) session.record({ is: "start", worker: action.worker, agent: action.agent, call });
      return undefined;
    case "launch": {
      // Recorded before it is judged, so that a fault in judging does not lose it.
      const key = call ?? digest(action.brief);
      session.addBrief(key, action.brief);
      session.record({ is: "launch", by, call: key, agent: action.agent });
      const answer = isolates ? parts.isolation().judgeLaunch(context, action) : undefined;
      if (answer?.brief) session.addBrief(key, answer.brief);
      return answer;
    }
    case "load": {
      const answer = isolates && worker ? parts.isolation().judgeLoad(context, worker, action.skill) : undefined;
      if (!answer) session.record({ is: "load", by, skill: action.skill });
      return answer;
    }
    case "read":
      return isolates && worker ? parts.isolation().judgeRead(context, worker, action.path) : undefined;
    case "edit":
    case "shell":
      return watchesDrift ? parts.drift().beforeAction(context, action) : undefined;
    case "shell-done":
    case "answered":
    case "looked-up":
      return watchesDrift ? void parts.drift().afterAction(context, action) : undefined;
    case "edited": {
      if (watchesDrift) parts.drift().afterAction(context, action);
      const edits = isolates ? action.edits.filter(({ path }) => MAY_DEFINE.test(path)) : [];
      return edits.length > 0 ? parts.findings().reportFindings(context, edits) : undefined;
    }
  }
}

function onPrompt(context: Context, prompt: string, parts: Parts | undefined): HookAnswer | undefined {
  const { session, env } = context;
  const { call } = context.event;
  if (context.inAgentShell && context.liveSession === session.id) {
    throw new Error("this prompt came from the agent's own shell, so it was ignored");
  }
  const text = endsOf(prompt, END_CHARS);
  // With the hook installed twice, each prompt arrives twice.
  const last = session.entries.at(-1);
  if (
    call &&
    (last?.is === "prompt" || last?.is === "reply") &&
    last.call === call &&
    masked(last.text) === masked(text)
  ) {
    return undefined;
  }

  const answer = parts?.drift().onPrompt(context, text);
  session.record({ is: answer ? "reply" : "prompt", text, call });
  const typed = TYPED_COMMAND.exec(text)?.[1];
  if (typed) session.record({ is: "load", by: null, skill: typed });
  prune(stateFolder(env));
  return answer;
}
