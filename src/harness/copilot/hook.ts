import { isRecord } from "../../model/collections.ts";
import {
  type Action,
  type FileEdit,
  type HookFormat,
  OTHER,
  optionalText,
  type Payload,
  promptAction,
  requiredText,
  shellAction,
} from "../hook-events.ts";

/** Copilot also runs the hooks in `.claude/settings.json`, with Claude Code's key names around its own arguments. */
const RENAMED_KEYS = {
  sessionId: "session_id",
  toolName: "tool_name",
  toolArgs: "tool_input",
  toolResult: "tool_result",
  agentId: "agent_id",
  agentType: "agent_type",
  parentAgentId: "parent_agent_id",
};

function withOwnKeys(payload: Payload): Payload {
  const renamed = Object.entries(RENAMED_KEYS).map(([own, other]) => [own, payload[own] ?? payload[other]]);
  return { ...payload, ...Object.fromEntries(renamed) };
}

/** Older versions send the arguments as JSON text, and a patch comes as bare text. */
function argumentsOf({ toolArgs }: Payload): Payload {
  if (typeof toolArgs !== "string") return isRecord(toolArgs) ? toolArgs : {};
  return toolArgs.trimStart().startsWith("{") ? JSON.parse(toolArgs) : { input: toolArgs };
}

function patchEdits(patch: string): FileEdit[] {
  const side = (hunk: string, mark: string): string =>
    hunk
      .split("\n")
      .flatMap((line) => (line[0] === mark || line[0] === " " ? [line.slice(1)] : []))
      .join("\n");
  return patch.split(/^(?=\*\*\* (?:Add|Update|Delete) File: )/m).flatMap((section): FileEdit[] => {
    const [, verb, path] = /^\*\*\* (\w+) File: ([^\r\n]+)/.exec(section) ?? [];
    if (path === undefined) return [];
    if (verb === "Add") return [{ path, content: `${side(section, "+")}\n`, original: null }];
    if (verb === "Delete") return [{ path, removes: true }];
    const hunks = section.split(/^@@.*$/m).map((hunk) => ({ from: side(hunk, "-"), to: side(hunk, "+") }));
    const movedTo = /^\*\*\* Move to: ([^\r\n]+)/m.exec(section)?.[1];
    if (movedTo) return [{ path, removes: true }, { path: movedTo }];
    return [{ path, replacements: hunks.filter(({ from, to }) => from !== to) }];
  });
}

function editsOf(tool: string, input: Payload): FileEdit[] {
  if (!["create", "write", "edit", "str_replace_editor", "apply_patch"].includes(tool)) return [];
  const patch = optionalText(input.input ?? input.patch);
  if (patch !== undefined) return patchEdits(patch);
  if (input.command === "view") return [];
  const path = requiredText(input, "path");
  const [content, from] = [optionalText(input.file_text), optionalText(input.old_str)];
  if (content !== undefined) return [{ path, content, original: null }];
  return [{ path, replacements: from === undefined ? undefined : [{ from, to: optionalText(input.new_str) ?? "" }] }];
}

function actionOf(payload: Payload): Action {
  if (typeof payload.prompt === "string") return promptAction(payload.prompt);
  const tool = optionalText(payload.toolName)?.toLowerCase();
  if (tool === undefined || payload.error !== undefined) return OTHER;
  const input = argumentsOf(payload);
  const isDone = payload.toolResult !== undefined;
  if (tool === "bash" || tool === "powershell")
    return shellAction(isDone ? "shell-done" : "shell", tool, input, payload.toolResult);
  const edits = editsOf(tool, input);
  if (isDone) return edits.length > 0 ? { kind: "edited", edits } : OTHER;
  switch (tool) {
    case "task":
    case "agent":
      return { kind: "launch", brief: requiredText(input, "prompt"), agent: optionalText(input.agent_type) ?? null };
    case "skill":
      return { kind: "load", skill: requiredText(input, "skill") };
    case "view":
    case "read":
      return { kind: "read", path: requiredText(input, "path") };
    default:
      return edits.length > 0 ? { kind: "edit", edits } : OTHER;
  }
}

export const copilotHook: HookFormat = {
  harness: "copilot",
  promptsWorkers: true,
  recognises: (payload) =>
    typeof payload.sessionId === "string" ||
    (typeof payload.timestamp === "string" && "session_id" in payload && !("transcript_path" in payload)),

  read(wire) {
    const payload = withOwnKeys(wire);
    const [id, parent] = [optionalText(payload.agentId), optionalText(payload.parentAgentId)];
    const session = parent ?? requiredText(payload, "sessionId");
    const time = new Date(payload.timestamp as string | number).getTime();
    return {
      action: actionOf(payload),
      session,
      cwd: requiredText(payload, "cwd"),
      worker: id ? { id, agent: optionalText(payload.agentType) ?? null, parent: session } : undefined,
      // Calls have no id, and parallel ones may share a time; prompts do not.
      call: typeof payload.prompt === "string" && time ? String(time) : undefined,
    };
  },

  write({ refusal, brief, toAgent, toUser }, wire) {
    const answer = JSON.stringify({
      ...(refusal && { permissionDecision: "deny", permissionDecisionReason: refusal }),
      ...(brief && { modifiedArgs: { ...argumentsOf(withOwnKeys(wire)), prompt: brief } }),
      additionalContext: toAgent,
    });
    // A progress line is the one thing that Copilot shows the user. The refusal is shown with the failed call.
    return toUser && !refusal ? `${JSON.stringify({ type: "progress", message: toUser })}\n${answer}` : answer;
  },

  filesOfSkill: (name) =>
    [".github", ".agents", ".claude", "~/.copilot", "~/.agents"].map((base) => `${base}/skills/${name}/SKILL.md`),

  surroundings: (env) => ({
    projectFolder: env.COPILOT_PROJECT_DIR,
    attended: !env.COPILOT_AGENT_PROMPT && !env.CI,
    liveSession: env.COPILOT_AGENT_SESSION_ID,
    inAgentShell: env.COPILOT_AGENT_SESSION_ID !== undefined && env.COPILOT_PROJECT_DIR === undefined,
  }),
};
