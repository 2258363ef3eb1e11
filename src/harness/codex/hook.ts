import {
  type Action,
  type HookFormat,
  NO_SURROUNDINGS,
  OTHER,
  optionalText,
  type Payload,
  promptAction,
  requiredText,
  shellAction,
} from "../hook-events.ts";
import { rowOf } from "../transcript.ts";

function launchOf(input: Payload): Action {
  const [message = "", name] = [optionalText(input.message), optionalText(input.task_name)];
  // Only the newer tool names its tasks, and it encrypts the message. Ciphertext has no spaces.
  const isSealed = name !== undefined && /^[\w+/=.:-]+$/.test(message);
  return { kind: "launch", brief: isSealed ? "" : message, agent: optionalText(input.agent_type) ?? null, name };
}

function actionOf(payload: Payload): Action {
  const event = payload.hook_event_name;
  if (event === "UserPromptSubmit") return promptAction(requiredText(payload, "prompt"));
  if (event === "SubagentStart") return { kind: "started", worker: requiredText(payload, "agent_id") };
  if (event !== "PreToolUse") return OTHER;
  const [tool, input] = [requiredText(payload, "tool_name"), rowOf(payload.tool_input)];
  if (tool === "Bash") return shellAction("shell", tool, input);
  return tool.endsWith("spawn_agent") ? launchOf(input) : OTHER;
}

export const codexHook: HookFormat = {
  harness: "codex",
  // Claude Code has the same keys, and numbers its turns with `prompt_id`.
  recognises: (payload) => typeof payload.turn_id === "string" && !("prompt_id" in payload),
  sealsBriefs: true,
  loadsByReading: true,
  promptsWorkers: true,

  read(payload) {
    const id = optionalText(payload.agent_id);
    return {
      action: actionOf(payload),
      session: requiredText(payload, "session_id"),
      cwd: requiredText(payload, "cwd"),
      worker: id ? { id, agent: optionalText(payload.agent_type) ?? null } : undefined,
      call: optionalText(payload.tool_use_id),
      launchNote: id && optionalText(payload.transcript_path),
    };
  },

  // Codex takes a changed input only together with "allow", so no brief is ever sent back.
  write({ refusal, toAgent, toUser }, { hook_event_name: hookEventName }) {
    const denial = refusal && { permissionDecision: "deny", permissionDecisionReason: refusal };
    const specific = denial || (toAgent && { additionalContext: toAgent });
    return JSON.stringify({
      systemMessage: toUser,
      hookSpecificOutput: specific ? { hookEventName, ...specific } : undefined,
    });
  },

  surroundings: () => NO_SURROUNDINGS,
  filesOfSkill: (name) =>
    [".agents", ".codex", "~/.agents", "~/.codex"].map((base) => `${base}/skills/${name}/SKILL.md`),
  commandsIn: (prompt) => prompt.match(/(?<=(?:^|\s)\$)[a-z][\w:-]*\w/gi) ?? [],

  /** A worker's transcript opens with its parent and its path, whose last part is its task's name. */
  originIn(header) {
    const spawn = rowOf(rowOf(rowOf(rowOf(header.payload).source).subagent).thread_spawn);
    return { name: optionalText(spawn.agent_path)?.split("/").at(-1), parent: optionalText(spawn.parent_thread_id) };
  },
};
