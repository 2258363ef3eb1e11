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
const LONG_PROMPT = `briefcheck read only the first and last ${END_CHARS} characters of this prompt, and enforces no limit that stands between them.`;
const MAY_DEFINE = /(?:^|[\\/])SKILL\.md$|\.agent\.md$|(?:^|[\\/])(?:skills?|agents?|commands?)[\\/].*\.(?:md|toml)$/i;

/** Records what both halves need, and hands the event to the half that decides it. */
export function handle(context: Context, halves: readonly HookHalf[], parts: Parts): HookAnswer | undefined {
  const { session, format } = context;
  const { action, worker, call } = context.event;
  const [isolates, watchesDrift] = [halves.includes("isolation"), halves.includes("drift")];
  const by = worker?.id ?? null;
  const mayReadSkill = isolates && readsSkillFile(context);
  if (action.kind === "other" || (action.kind === "read" && !mayReadSkill)) return undefined;
  if (action.kind === "shell" && !mayReadSkill && !watchesDrift) return undefined;
  recordWorker(context);

  switch (action.kind) {
    case "prompt":
      if (!worker) return onPrompt(context, action.text, watchesDrift ? parts : undefined);
      session.addBrief(worker.id, action.text);
      // Among workers that started together, this may be the first word of which brief is whose.
      return isolates && format.sealsBriefs ? parts.isolation().judgeStart(context, worker) : undefined;
    case "plan-approved":
      return void session.record({ is: "accepted", text: endsOf(action.text, END_CHARS) });
    case "message":
      return void session.addBrief(action.worker, action.text);
    case "started":
      if (call) return void session.record({ is: "start", worker: action.worker, agent: null, call });
      return isolates && worker ? parts.isolation().judgeStart(context, worker) : undefined;
    case "launch": {
      // Recorded before it is judged, so that a fault in judging does not lose it.
      const key = call ?? digest(action.brief);
      session.addBrief(key, action.brief);
      session.record({ is: "launch", by, call: key, agent: action.agent, name: action.name });
      const answer = isolates && !format.sealsBriefs ? parts.isolation().judgeLaunch(context, action) : undefined;
      if (answer?.brief) session.addBrief(key, answer.brief);
      return answer;
    }
    case "load": {
      const answer = isolates && mayBeWorker(context) ? parts.isolation().judgeLoad(context, action.skill) : undefined;
      if (!answer) session.record({ is: "load", by, skill: action.skill });
      return answer;
    }
    case "read":
      return parts.isolation().judgeRead(context, [action.path]);
    case "edit":
    case "shell": {
      const refusal =
        mayReadSkill && "command" in action ? parts.isolation().judgeCommand(context, action.command) : undefined;
      return refusal ?? (watchesDrift ? parts.drift().beforeAction(context, action) : undefined);
    }
    case "answered":
      for (const { question, answer } of action.answers) {
        session.record({ is: "chosen", text: /^\s*no\b/i.test(answer) ? answer : `${question}\n\n${answer}` });
      }
      return watchesDrift ? void parts.drift().afterAction(context, action) : undefined;
    case "shell-done":
    case "looked-up":
      return watchesDrift ? void parts.drift().afterAction(context, action) : undefined;
    case "edited": {
      if (watchesDrift) parts.drift().afterAction(context, action);
      const edits = isolates ? action.edits.filter(({ path }) => MAY_DEFINE.test(path)) : [];
      return edits.length > 0 ? parts.findings().reportFindings(context, edits) : undefined;
    }
  }
}

const mayBeWorker = ({ event }: Context): boolean => event.worker !== undefined || event.mayBeTeammate === true;

/** A cheap test, which keeps the analysis unloaded for every other read and command. */
function readsSkillFile(context: Context): boolean {
  const { action } = context.event;
  const text = action.kind === "read" ? action.path : action.kind === "shell" ? action.command : "";
  return text.includes("SKILL.md") && (mayBeWorker(context) || context.format.loadsByReading === true);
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
  const typed = context.format.commandsIn?.(text) ?? TYPED_COMMAND.exec(text)?.slice(1) ?? [];
  for (const skill of typed) session.record({ is: "load", by: null, skill });
  prune(stateFolder(env));
  return answer ?? (parts && text !== prompt ? { toUser: LONG_PROMPT } : undefined);
}
