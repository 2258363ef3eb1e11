import { baseName, folderOf } from "../../model/paths.ts";
import {
  type Action,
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

const PROJECTS = "~/.gemini/tmp";
/** Holds the absolute path of the project whose folder it lies in. */
const PROJECT_MARKER = ".project_root";
const NOTICE_ROWS = ["info", "warning", "error"];
/** Later changes to the history. What a worker was sent before them still happened. */
const EDIT_KEYS = ["$set", "$patch", "$rewindTo"];
const FINAL_STATUSES = ["success", "error", "cancelled"];

const isHeader = (row: Row): boolean => typeof row.sessionId === "string" && typeof row.projectHash === "string";

function headerOf(row: Row, { path, readNearby }: TranscriptSource): ThreadHeader {
  const project = /^.*(?=\/chats\/)/.exec(path)?.[0];
  return {
    id: textOf(row.sessionId),
    parent: row.kind === "subagent" ? baseName(folderOf(path)) : undefined,
    cwd: project && readNearby(`${project}/${PROJECT_MARKER}`)?.trim(),
  };
}

function actionOf(tool: string, input: Row): Action | undefined {
  if (tool === "activate_skill") return { kind: "load", skill: textOf(input.name) };
  if (tool === "read_file") return { kind: "read", path: textOf(input.file_path) };
  if (tool === "replace" || tool === "write_file") return { kind: "edit", path: textOf(input.file_path) };
  if (tool !== "run_shell_command") return undefined;
  return { kind: "shell", command: textOf(input.command), folder: textOf(input.dir_path) };
}

/** A call is written again each time that its status changes. */
function readCall(call: Row, log: ThreadLog): void {
  const [callId, tool, input] = [textOf(call.id), textOf(call.name), rowOf(call.args)];
  if (typeof call.agentId === "string") log.launched(call.agentId, { agent: textOf(input.agent_name) || tool });
  const action = actionOf(tool, input);
  if (!action) return;
  log.called(callId, tool, action);
  if (!FINAL_STATUSES.includes(textOf(call.status))) return;
  const output = textOf(rowOf(rowOf(rowsOf(call.result)[0]?.functionResponse).response).output);
  // A command that fails still has the status "success".
  const exitedBadly = action.kind === "shell" && /^Exit Code: -?[1-9]/m.test(output.slice(-300));
  log.answered(callId, call.status === "success" && !exitedBadly, () => output);
}

function reader(source: TranscriptSource): RowReader {
  let log: ThreadLog | undefined;
  function readMessage(message: Row): boolean {
    if (!log) return false;
    if (message.type === "user") {
      // A call to a tool that the worker lacks stays "scheduled", and is refused only here.
      for (const part of rowsOf(message.content)) {
        const { id, response } = rowOf(part.functionResponse);
        if (rowOf(response).error !== undefined) log.answered(textOf(id), false);
      }
      // The rule files come first, as parts of the same message.
      const text = textsOf(message.content).at(-1);
      if (text) log.told(text);
    } else if (message.type === "gemini") for (const call of rowsOf(message.toolCalls)) readCall(call, log);
    else return NOTICE_ROWS.includes(textOf(message.type));
    return true;
  }
  return (row) => {
    if (isHeader(row)) log ??= source.thread(headerOf(row, source));
    else if (!EDIT_KEYS.some((key) => key in row)) return readMessage(row);
    return true;
  };
}

export const geminiTranscripts: TranscriptFormat = {
  harness: "gemini",
  home: PROJECTS,
  recognises: isHeader,
  reader,
  foldersFor: (root, files) =>
    files
      .list(PROJECTS)
      .filter(({ name }) => files.read(`${PROJECTS}/${name}/${PROJECT_MARKER}`)?.startsWith(root))
      .map(({ name }) => `${PROJECTS}/${name}/chats`),
  workersFolder: (path, { id }) => `${folderOf(path)}/${id}`,
};
