// OpenCode has no command hooks. These are the events that our own plugin sends; see hook-setup.ts.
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

/** Version 2 puts this line above every brief. */
const PREAMBLE = /^You are a subagent spawned by another session\.\n/;

/** Where the versions differ, the first name is version 1's. */
function actionOf(payload: Payload): Action {
  if (typeof payload.prompt === "string") return promptAction(payload.prompt.replace(PREAMBLE, ""));
  const [tool, input] = [requiredText(payload, "tool"), rowOf(payload.input)];
  const either = (older: string, newer: string): string => optionalText(input[older]) ?? requiredText(input, newer);
  switch (tool) {
    case "task":
    case "subagent":
      return {
        kind: "launch",
        brief: requiredText(input, "prompt"),
        agent: optionalText(input.subagent_type ?? input.agent) ?? null,
      };
    case "skill":
      return { kind: "load", skill: either("name", "id") };
    case "read":
      return { kind: "read", path: either("filePath", "path") };
    case "bash":
    case "shell":
      return shellAction("shell", tool, input);
    default:
      return OTHER;
  }
}

export const opencodeHook: HookFormat = {
  harness: "opencode",
  recognises: (payload) => payload.opencode === 1,
  promptsWorkers: true,

  read(payload) {
    const [id, parent] = [requiredText(payload, "sessionID"), optionalText(payload.parentID)];
    return {
      action: actionOf(payload),
      session: parent ?? id,
      cwd: requiredText(payload, "directory"),
      worker: parent ? { id, agent: optionalText(payload.agent) ?? null, parent } : undefined,
      call: optionalText(payload.callID),
    };
  },

  write: ({ refusal, brief, toUser }) => JSON.stringify({ refusal, brief, message: toUser }),
  surroundings: () => NO_SURROUNDINGS,
  filesOfSkill: (name) =>
    [".opencode", ".agents", ".claude", "~/.config/opencode"].map((base) => `${base}/skills/${name}/SKILL.md`),
};
