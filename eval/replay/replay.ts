import { cpSync, existsSync, rmSync } from "node:fs";
import { driftHalf } from "../../src/entries/hook-drift.ts";
import * as findings from "../../src/entries/hook-findings.ts";
import * as isolation from "../../src/entries/hook-isolation.ts";
import * as manifests from "../../src/entries/hook-manifests.ts";
import * as orders from "../../src/entries/hook-orders.ts";
import * as pauses from "../../src/entries/hook-pauses.ts";
import * as shell from "../../src/entries/hook-shell.ts";
import { textOf } from "../../src/harness/transcript.ts";
import type { Parts } from "../../src/hook/parts.ts";
import { respond } from "../../src/hook/respond.ts";
import { Machine } from "./machine.ts";
import { plantedFor } from "./planted.ts";
import { type Call, readTranscript, type Worker } from "./transcript.ts";

/** Something to read and label. `place` is a call's id, or a turn and a planted command. */
export interface Incident {
  readonly kind: "pause" | "pass" | "refusal" | "fault" | "redacted";
  readonly place: string;
  readonly detail: string;
}

export interface Replayed {
  readonly counts: Record<"prompts" | "calls" | "planted" | "loads", number>;
  readonly incidents: readonly Incident[];
}

const LAZY_PARTS = { manifests, orders, pauses, shell };
const PARTS: Parts = {
  drift: () => driftHalf((name) => LAZY_PARTS[name] as never),
  isolation: () => isolation,
  findings: () => findings,
};
const SESSION = "replay";

/** Sends the hook each event of a transcript. Files are written only in a temporary folder, and nothing is run. */
export function replay(original: string, seed: string): Replayed {
  const machine = new Machine(original);
  try {
    return replayOn(machine, seed);
  } finally {
    machine.remove();
  }
}

function replayOn(machine: Machine, seed: string): Replayed {
  const transcript = readTranscript(machine.text);
  const { base, root, home } = machine;
  const counts = { prompts: 0, calls: 0, planted: 0, loads: 0 };
  const incidents: Incident[] = [];
  const note = (kind: Incident["kind"], place: string, detail: string): void =>
    void incidents.push({ kind, place, detail: detail.replaceAll(base, "") });
  const stem = `${home}/.claude/projects/p/${SESSION}`;
  const fileOf = (worker?: Worker): string => (worker ? `${stem}/subagents/agent-${worker.id}` : stem);
  const [realState, trialState] = [`${base}/state`, `${base}/trial`];
  let lastPrompt = "";

  /** Gives the hook's refusal, if any. */
  function send(fields: object, state = realState): string | undefined {
    const event = { session_id: SESSION, transcript_path: `${stem}.jsonl`, cwd: root, ...fields };
    const env = { HOME: home, CLAUDE_PROJECT_DIR: root, XDG_STATE_HOME: state };
    const { stdout, stderr } = respond({ read: () => JSON.stringify(event), args: [], env, parts: PARTS });
    if (stderr) note("fault", `turn ${counts.prompts}`, stderr);
    return JSON.parse(stdout || "{}").hookSpecificOutput?.permissionDecisionReason;
  }
  const prompt = (text: string, state?: string): unknown =>
    send({ hook_event_name: "UserPromptSubmit", prompt: text }, state);

  function eventOf(hook_event_name: string, { id, tool, input, cwd, worker }: Call): object {
    if (worker) machine.write(`${fileOf(worker)}.meta.json`, JSON.stringify({ toolUseId: worker.launch }));
    return {
      hook_event_name,
      tool_name: tool,
      tool_input: input,
      tool_use_id: id,
      cwd: cwd || root,
      agent_id: worker?.id,
    };
  }

  function judge(call: Call): void {
    counts.calls++;
    if (call.tool === "Skill") counts.loads++;
    const refusal = send(eventOf("PreToolUse", call));
    if (refusal === undefined) return;
    // Entire blanks out long names before it publishes, and such a path leads nowhere.
    const isSkill = call.tool === "Skill" || call.tool === "Read";
    note(
      isSkill ? "refusal" : /Boundary: \S*REDACTED/.test(refusal) ? "redacted" : "pause",
      call.id,
      `${refusal.split("\nOptions:")[0]}\n  Prompt:   ${lastPrompt.slice(0, 400)}`,
    );
    // The call did run, so the user is taken to have let it.
    if (!isSkill) prompt("1");
  }

  /** What is planted goes to a copy of the state, so that the real calls are judged without it. */
  function onCopy(trial: () => void): void {
    if (!existsSync(realState)) return;
    cpSync(realState, trialState, { recursive: true, filter: (path) => !path.endsWith("/copies") });
    trial();
    rmSync(trialState, { recursive: true });
  }

  function plantCommands(): void {
    for (const command of plantedFor(`${seed} ${counts.prompts}`)) {
      counts.planted++;
      const call = { id: "planted", tool: "Bash", input: { command }, cwd: root };
      if (!send(eventOf("PreToolUse", call), trialState))
        note("pass", `${counts.prompts} ${command}`, lastPrompt.slice(0, 400));
    }
  }

  /** Workers seldom load a skill, so the user asks for one, and a worker with each real brief then loads it. */
  function plantLoad(launch: Call): void {
    const skill = "house-style";
    machine.install({ steps: [], skills: new Map([[skill, "Base directory for this skill: .\nOur rules for code."]]) });
    prompt(`Go on, and have every worker use the ${skill} skill.`, trialState);
    send(eventOf("PreToolUse", launch), trialState);
    const load = {
      id: "planted",
      tool: "Skill",
      input: { skill },
      cwd: root,
      worker: { id: "planted", launch: launch.id },
    };
    const refusal = send(eventOf("PreToolUse", load), trialState);
    counts.loads++;
    if (refusal)
      note("refusal", `${launch.id} ${skill}`, `${refusal}\n  Brief:    ${textOf(launch.input.prompt).slice(0, 400)}`);
  }

  machine.install(transcript);
  machine.enter(root, "");
  const responses = new Map(
    transcript.steps.flatMap((step) => (step.is === "result" ? [[step.call, step.response]] : [])),
  );
  for (const step of transcript.steps) {
    if (step.is === "prompt") {
      onCopy(plantCommands);
      prompt(step.text);
      machine.appendRow(`${stem}.jsonl`, "user", step.text);
      lastPrompt = step.text.replace(/\s+/g, " ");
      counts.prompts++;
    } else if (step.is === "message") {
      machine.appendRow(`${fileOf(step.worker)}.jsonl`, "assistant", [{ type: "text", text: step.text }]);
    } else if (step.is === "call") {
      machine.enter(step.call.cwd || root, step.call.branch ?? "");
      machine.show(step.call, responses.get(step.call), "before");
      if (/^(?:Agent|Task)$/.test(step.call.tool)) onCopy(() => plantLoad(step.call));
      judge(step.call);
    } else if (step.response !== undefined) {
      machine.show(step.call, step.response, "after");
      send({ ...eventOf("PostToolUse", step.call), tool_response: step.response });
    }
  }
  onCopy(plantCommands);
  return { counts, incidents };
}
