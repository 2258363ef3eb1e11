import {
  type Row,
  type RowReader,
  rowOf,
  type ThreadHeader,
  type TranscriptFormat,
  type TranscriptSource,
  textOf,
} from "../transcript.ts";
import { Conversation } from "./transcript-messages.ts";
import {
  Chains,
  isSideCall,
  lacksBrief,
  sessionHeader,
  withoutExtension,
  workerHeader,
  workersFolderAbove,
} from "./transcript-threads.ts";

const PROJECTS = "~/.claude/projects";
/** A longer folder name is cut here and ends in a hash. */
const LONGEST_FOLDER_NAME = 200;

const CONVERSATION_ROWS = ["user", "assistant", "attachment"];
const BOOKKEEPING_ROWS = [
  ...["system", "summary", "progress", "queue-operation", "last-prompt", "fork-context-ref", "file-history-snapshot"],
  ...["call-started", "tools-used", "cost-state", "atis-latch", "custom-title", "ai-title", "permission-mode"],
  ...["pr-link", "mode", "agent-setting"],
];

function reader(source: TranscriptSource): RowReader {
  /** By a worker's id; the session's is under "". Null for a side call, whose rows are passed over. */
  const threads = new Map<string, Conversation | null>();
  const chains = new Chains();
  const open = (header: ThreadHeader): Conversation =>
    new Conversation(header.id, source.thread(header), header.parent !== undefined);

  function start(id: string, first: Row): Conversation | null {
    if (id === "") return open(sessionHeader(first, source));
    if (isSideCall(first)) {
      source.thread({ id }).told("");
      return null;
    }
    const session = first.agentId === undefined ? threads.get("") : undefined;
    if (!session) return open(workerHeader(id, first, source));
    session.startedUnnamed(id, first);
    return open({ id, parent: session.id, isCopy: true, lacksBrief: lacksBrief(first) });
  }

  function threadOf(row: Row): Conversation | null {
    const id = row.isSidechain === true ? textOf(row.agentId) || chains.idOf(row) : "";
    if (!threads.has(id)) threads.set(id, start(id, row));
    return threads.get(id) ?? null;
  }

  /** An `agent_progress` row holds one row of a worker, and stands among its parent's. */
  function readRelayed(row: Row, { agentId, message, prompt }: Row): boolean {
    const [parent, id, inner] = [threadOf(row), textOf(agentId), rowOf(message)];
    if (!parent || id === "" || inner.message === undefined) return parent === null;
    if (!threads.has(id)) {
      parent.heardFrom(id, textOf(row.parentToolUseID), textOf(prompt));
      threads.set(id, open({ id, parent: parent.id, isCopy: true, lacksBrief: lacksBrief(inner) }));
    }
    threads.get(id)?.read(inner);
    return true;
  }

  return (row) => {
    const type = textOf(row.type);
    if (type === "progress" && rowOf(row.data).type === "agent_progress") return readRelayed(row, rowOf(row.data));
    if (!CONVERSATION_ROWS.includes(type)) return type.startsWith("api-request") || BOOKKEEPING_ROWS.includes(type);
    threadOf(row)?.read(row);
    return type === "attachment" || row.message !== undefined;
  };
}

export const claudeCodeTranscripts: TranscriptFormat = {
  harness: "claude-code",
  home: PROJECTS,
  recognises: ({ type, sessionId, isSidechain }) =>
    BOOKKEEPING_ROWS.includes(textOf(type)) ||
    (typeof type === "string" && (typeof sessionId === "string" || typeof isSidechain === "boolean")),
  reader,
  foldersFor(root, files) {
    // A session started in a subfolder is saved under a longer name.
    const prefix = root.replace(/[^a-zA-Z0-9]/g, "-").slice(0, LONGEST_FOLDER_NAME);
    return files.list(PROJECTS).flatMap(({ name }) => (name.startsWith(prefix) ? `${PROJECTS}/${name}` : []));
  },
  workersFolder: (path) => workersFolderAbove(path) ?? `${withoutExtension(path)}/subagents`,
  keepsWorkersBeside: true,
  workersAreIn: "Claude Code keeps them in SESSION/subagents/, or in 2.0 as agent-ID.jsonl beside the session",
  isOtherFile: (path) => /\/subagents\/workflows\/[^/]+\/journal\.jsonl$/.test(path),
};
