import {
  type Action,
  type FileEdit,
  type HookFormat,
  isInjected,
  OTHER,
  optionalText,
  type Payload,
  promptAction,
  type Replacement,
  requiredText,
  shellAction,
  type Turn,
  textIn,
} from "../hook-events.ts";
import { rowOf, rowsOf, textsOf } from "../transcript.ts";
import { briefIn } from "./envelope.ts";

const replacementOf = (edit: Payload): Replacement => ({
  from: requiredText(edit, "old_string"),
  to: requiredText(edit, "new_string"),
  all: edit.replace_all === true,
});

function editOf(tool: string, input: Payload): FileEdit | undefined {
  if (tool === "NotebookEdit") return { path: requiredText(input, "notebook_path") };
  if (tool !== "Write" && tool !== "Edit" && tool !== "MultiEdit") return undefined;
  const path = requiredText(input, "file_path");
  if (tool === "Write") return { path, content: optionalText(input.content) };
  return { path, replacements: (Array.isArray(input.edits) ? input.edits : [input]).map(replacementOf) };
}

function beforeTool(tool: string, input: Payload): Action {
  switch (tool) {
    case "Agent":
    case "Task":
      return {
        kind: "launch",
        brief: requiredText(input, "prompt"),
        agent: optionalText(input.subagent_type) || null,
        name: optionalText(input.name),
      };
    case "Workflow":
      // A saved workflow is on the skill menu.
      return typeof input.name === "string" ? { kind: "load", skill: input.name } : OTHER;
    case "SendMessage": {
      const [worker, text] = [optionalText(input.to), optionalText(input.message)];
      return worker && text ? { kind: "message", worker, text } : OTHER;
    }
    case "Skill":
      return { kind: "load", skill: requiredText(input, "skill") };
    case "Read":
      return { kind: "read", path: requiredText(input, "file_path") };
    case "Bash":
    case "PowerShell":
      return shellAction("shell", tool, input);
    default: {
      const edit = editOf(tool, input);
      return edit ? { kind: "edit", edits: [edit] } : OTHER;
    }
  }
}

function answersIn(input: Payload, response: Payload): Action {
  const answers = Object.entries(rowOf(response.answers ?? input.answers)).map(([question, given]) => {
    const answer = textIn(given);
    const options = rowsOf(rowsOf(input.questions).find((asked) => asked.question === question)?.options);
    const chosen = options.filter(({ label }) => `, ${answer}, `.includes(`, ${label}, `));
    return {
      question,
      answer: [answer, ...chosen.flatMap(({ description }) => optionalText(description) ?? [])].join(".\n"),
    };
  });
  return { kind: "answered", answers };
}

function afterTool(tool: string, input: Payload, result: unknown): Action {
  const response = rowOf(result);
  if (tool === "Bash" || tool === "PowerShell") return shellAction("shell-done", tool, input, result);
  if (tool === "AskUserQuestion") return answersIn(input, response);
  if (tool === "Read" || tool === "WebFetch" || /^mcp__.*(?:issue|ticket)/i.test(tool)) {
    const source = textIn(input.file_path ?? input.url ?? input);
    return { kind: "looked-up", source, output: textIn(rowOf(response.file).content ?? response.result ?? result) };
  }
  const [worker, plan] = [optionalText(response.agentId), optionalText(response.plan ?? input.plan)];
  if ((tool === "Agent" || tool === "Task") && worker) return { kind: "started", worker };
  if (tool === "ExitPlanMode" && plan) return { kind: "plan-approved", text: plan };
  const edit = editOf(tool, input);
  const original = response.type === "create" ? null : optionalText(response.originalFile);
  return edit ? { kind: "edited", edits: [{ ...edit, original }] } : OTHER;
}

function actionOf(payload: Payload): Action {
  const input = rowOf(payload.tool_input);
  switch (payload.hook_event_name) {
    case "UserPromptSubmit":
      return promptAction(requiredText(payload, "prompt"));
    case "UserPromptExpansion":
      return { kind: "load", skill: requiredText(payload, "command_name") };
    case "SubagentStart":
      return {
        kind: "started",
        worker: requiredText(payload, "agent_id"),
      };
    case "PreToolUse":
      return beforeTool(requiredText(payload, "tool_name"), input);
    case "PostToolUse":
      return afterTool(requiredText(payload, "tool_name"), input, payload.tool_response);
    default:
      return OTHER;
  }
}

function turnOf(row: Payload): Turn | undefined {
  if ((row.type !== "user" && row.type !== "assistant") || row.isMeta) return undefined;
  const { content } = rowOf(row.message);
  const text = textsOf(content).join("\n");
  if (row.type === "assistant") return { from: "agent", text };
  const said = row.isSidechain ? briefIn(text) : text;
  const isResult = rowsOf(content).some((block) => block.type === "tool_result") || isInjected(said);
  const [name, leadPrefix] = [optionalText(row.agentName), /^session-(\w+)$/.exec(String(row.teamName))?.[1]];
  return {
    from: isResult ? "result" : "user",
    text: said,
    teammate: name && leadPrefix ? { name, leadPrefix } : undefined,
  };
}

export const claudeCodeHook: HookFormat = {
  harness: "claude-code",
  recognises: (payload) => typeof payload.hook_event_name === "string",

  read(payload) {
    // A main session started with --agent has agent_type too, so only agent_id marks a worker.
    const id = optionalText(payload.agent_id);
    const parentFile = optionalText(payload.transcript_path);
    const folder = id && parentFile && `${parentFile.replace(/\.jsonl$/, "")}/subagents`;
    const stem = folder && `${folder}/agent-${id}`;
    return {
      action: actionOf(payload),
      session: requiredText(payload, "session_id"),
      cwd: requiredText(payload, "cwd"),
      worker: id ? { id, agent: optionalText(payload.agent_type) ?? null } : undefined,
      mayBeTeammate: !id && payload.agent_type !== undefined,
      call: optionalText(payload.hook_event_name === "UserPromptSubmit" ? payload.prompt_id : payload.tool_use_id),
      transcript: stem ? `${stem}.jsonl` : parentFile,
      asksNothing: payload.permission_mode === "dontAsk",
      launchNote: stem ? `${stem}.meta.json` : undefined,
      runsFolder: folder ? `${folder}/workflows` : undefined,
    };
  },

  write({ refusal, brief, toAgent, toUser }, payload) {
    const specific = {
      ...(refusal && { permissionDecision: "deny", permissionDecisionReason: refusal }),
      // This replaces the whole input, so the other fields must be repeated.
      ...(brief && { updatedInput: { ...rowOf(payload.tool_input), prompt: brief } }),
      ...(toAgent && { additionalContext: toAgent }),
    };
    const isEmpty = Object.keys(specific).length === 0;
    const hookSpecificOutput = isEmpty ? undefined : { hookEventName: payload.hook_event_name, ...specific };
    return JSON.stringify({ systemMessage: toUser, hookSpecificOutput });
  },

  surroundings: (env) => ({
    projectFolder: env.CLAUDE_PROJECT_DIR,
    attended: env.CLAUDE_CODE_SESSION_ATTENDED
      ? env.CLAUDE_CODE_SESSION_ATTENDED !== "0"
      : env.CLAUDE_CODE_ENTRYPOINT !== "sdk-cli" && !env.CI,
    liveSession: env.CLAUDE_CODE_SESSION_ID,
    // Hooks are given the project folder; the Bash tool is not.
    inAgentShell: env.CLAUDE_CODE_SESSION_ID !== undefined && env.CLAUDE_PROJECT_DIR === undefined,
  }),

  filesOfSkill: (name) =>
    [".claude", "~/.claude"].flatMap((base) => [
      `${base}/skills/${name}/SKILL.md`,
      `${base}/commands/${name.replaceAll(":", "/")}.md`,
    ]),
  turnOf,
  originIn: (note) => ({ call: optionalText(note.toolUseId), name: optionalText(note.name) }),
};
