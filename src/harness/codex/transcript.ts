import { unescape as decodeUrl } from "node:querystring";
import { folderOf } from "../../model/paths.ts";
import {
  type Action,
  between,
  type MenuEntry,
  parseBulletMenu,
  parseRow,
  type Row,
  type RowReader,
  rowOf,
  rowsOf,
  type ThreadHeader,
  type ThreadLog,
  type TranscriptFormat,
  type TranscriptSource,
  textOf,
  textsOf,
} from "../transcript.ts";

const SESSIONS = "~/.codex/sessions";
const DAY_FOLDER = /\/\d{4}\/\d\d\/\d\d$/;
const SHELL_TOOLS = ["exec_command", "shell_command", "shell", "local_shell"];
const BOOKKEEPING_ROWS = [
  ...["turn_context", "world_state", "compacted", "inter_agent_communication_metadata"],
  ...["token_usage_record", "security_risk_score", "retained_context"],
];
/** The harness sends these in the user's role too. */
const INJECTED_CONTEXT = /^\s*<(?:environment_context|user_instructions|subagent_notification|turn_aborted)>/;
const RULES_HEADING = "# AGENTS.md instructions";
/** Ends the inherited history in versions that do not number it. */
const FORK_NOTICE = "You are the newly spawned agent.";
const FAILED_OUTPUT = /^(?:Process exited with code|Exit code:) -?[1-9]|^Script failed|"exit_code":\s*-?[1-9]/m;
const COMPLETE_OUTPUT = /^(?:Process (?:exited|running)|Exit code:|Script )|"exit_code"/m;

const parseMenu = (text: string): MenuEntry[] =>
  parseBulletMenu(between(`${text}\n#`, "### Available skills", "\n#") ?? "").map(({ name, description }) => ({
    name,
    description: description.replace(/ ?\(file: .*$/, ""),
  }));

function headerOf(meta: Row): ThreadHeader {
  const spawn = rowOf(rowOf(rowOf(meta.source).subagent).thread_spawn);
  const parent = textOf(spawn.parent_thread_id) || undefined;
  return { id: textOf(meta.id), parent, agent: textOf(spawn.agent_role) || "default", cwd: textOf(meta.cwd) };
}

/** A command is a script, or an argument list such as `bash -lc SCRIPT`. */
function shellAction(command: unknown, folder: unknown): Action {
  const words = Array.isArray(command) ? command.map(textOf) : [textOf(command)];
  const isWrapped = /^-(?:l?c|command)$/i.test(words.at(-2) ?? "");
  const script = isWrapped || words.length === 1 ? words.at(-1) : words.map((word) => `'${word}'`).join(" ");
  return { kind: "shell", command: script ?? "", folder: decodeUrl(textOf(folder).replace(/^file:\/\//, "")) };
}

/** The literal commands in a script for the `exec` tool. */
export const commandsIn = (script: string): string =>
  [...script.matchAll(/\bcmd["']?\s*:\s*(?:("(?:[^"\\\n]|\\.){0,4000}")|'([^'\n]{0,4000})'|`([^`]{0,4000})`)/g)]
    .map(([, json, single, template]) => single ?? template ?? textOf(parseRow(`{"cmd":${json}}`)?.cmd))
    .join("\n");

function readUserMessage(content: unknown, log: ThreadLog): void {
  const said: string[] = [];
  for (const text of textsOf(content)) {
    if (text.startsWith("<skill>")) {
      // Codex pastes in any skill that a message names as `$name`.
      const skill = between(text, "<name>", "</name>") ?? "";
      log.called(skill, `$${skill}`, { kind: "load", skill });
      log.answered(skill, true);
    } else if (text.trimStart().startsWith(RULES_HEADING)) {
      log.ruled("AGENTS.md", between(text, "<INSTRUCTIONS>", "</INSTRUCTIONS>") ?? text);
    } else if (!INJECTED_CONTEXT.test(text)) said.push(text);
  }
  if (said.length > 0) log.told(said.join("\n\n"));
}

function readAgentMessage(content: unknown, log: ThreadLog): void {
  const [envelope = "", ...payload] = textsOf(content).join("").split("Payload:\n");
  if (!envelope.includes("NEW_TASK")) return;
  const sealed = rowsOf(content)
    .map((part) => textOf(part.encrypted_content))
    .join("");
  // A provider that does not encrypt leaves plain words in that field; ciphertext has no spaces.
  log.told(sealed === "" ? payload.join("Payload:\n") : sealed.includes(" ") ? sealed : undefined);
}

function readItem(item: Row, log: ThreadLog): void {
  const [callId, tool] = [textOf(item.call_id), textOf(item.name)];
  if (item.type === "message" && item.role === "user") readUserMessage(item.content, log);
  else if (item.type === "agent_message") readAgentMessage(item.content, log);
  else if (item.type === "function_call" && SHELL_TOOLS.includes(tool)) {
    const { cmd, command, workdir } = rowOf(parseRow(textOf(item.arguments)));
    log.called(callId, tool, shellAction(cmd ?? command, workdir));
  } else if (item.type === "custom_tool_call" && tool === "exec") {
    log.called(callId, tool, { kind: "shell", command: commandsIn(textOf(item.input)) });
  } else if (item.type === "custom_tool_call" && tool === "apply_patch") {
    for (const [, path = ""] of textOf(item.input).matchAll(/^\*\*\* Update File: (.*)/gm)) {
      log.called(callId, tool, { kind: "edit", path });
    }
  } else if (item.type === "function_call_output" || item.type === "custom_tool_call_output") {
    const output = textsOf(item.output).join("");
    if (output.startsWith(FORK_NOTICE)) log.inherited();
    const status = output.slice(0, 200) + output.slice(-200);
    log.answered(callId, COMPLETE_OUTPUT.test(status) && !FAILED_OUTPUT.test(status), () => output);
    const worker = output.startsWith('{"agent_id"') && textOf(parseRow(output)?.agent_id);
    if (worker) log.launched(worker);
  }
}

function readEvent(item: Row, log: ThreadLog): void {
  if (item.type === "SubAgentActivity" && item.kind === "started") log.launched(textOf(item.agent_thread_id));
  if (item.type !== "CommandExecution") return;
  // The only record of a command that an `exec` script put together.
  log.called(textOf(item.id), "shell", shellAction(item.command, item.cwd));
  log.answered(textOf(item.id), item.exit_code === 0, () => textOf(item.aggregated_output));
}

function reader(source: TranscriptSource): RowReader {
  let log: ThreadLog | undefined;
  let ownHistoryStart = 0;
  let position = -1;
  /** A fork's id, while its inherited history is not numbered and has not ended. */
  let unnumberedFork: string | undefined;
  return (row) => {
    const payload = rowOf(row.payload);
    position = typeof row.ordinal === "number" ? row.ordinal : position + 1;
    if (row.type === "session_meta") {
      // A fork repeats its parent's header after its own.
      if (log) return true;
      log = source.thread(headerOf(payload));
      const { subagent_history_start_ordinal: start } = payload;
      if (typeof start === "number") ownHistoryStart = start;
      else if (payload.forked_from_id) unnumberedFork = textOf(payload.id);
      return true;
    }
    if (row.type !== "response_item" && row.type !== "event_msg") return BOOKKEEPING_ROWS.includes(textOf(row.type));
    if (!log) return false;

    // Ids start with the time, so a fork's own turns sort after it.
    if (unnumberedFork && payload.type === "task_started" && textOf(payload.turn_id) > unnumberedFork) {
      unnumberedFork = undefined;
      log.inherited();
    }
    if (payload.role === "developer") {
      const text = textsOf(payload.content).find((part) => part.startsWith("<skills_instructions>"));
      if (text) log.shown({ text, parse: parseMenu });
    } else if (position < ownHistoryStart) return true;
    else if (row.type === "response_item") readItem(payload, log);
    else readEvent(rowOf(payload.item), log);
    return true;
  };
}

export const codexTranscripts: TranscriptFormat = {
  harness: "codex",
  home: SESSIONS,
  recognises: (row) => row.type === "session_meta" && row.payload !== undefined,
  reader,
  foldersFor: () => [SESSIONS, "~/.codex/archived_sessions"],
  workersFolder: (path) => folderOf(path).replace(DAY_FOLDER, ""),
};
