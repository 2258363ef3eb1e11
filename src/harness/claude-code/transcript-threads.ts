// Whose row is this? Claude Code has kept its workers in several ways; docs/audit.md lists them.
import { baseName, folderOf } from "../../model/paths.ts";
import { parseRow, type Row, rowOf, type ThreadHeader, type TranscriptSource, textOf, textsOf } from "../transcript.ts";

/** The harness's own side calls. Their files look like workers' and replay the parent's history. */
const SIDE_CALL = /^a(?:compact|side_question|prompt_suggestion)-/;
/** Sent to each built-in agent at start-up, to fill the prompt cache. */
const WARM_UP = "Warmup";
/** A team is named after this much of its lead's id. */
const TEAM_ID_CHARS = 8;

export const withoutExtension = (path: string): string => path.replace(/\.jsonl$/i, "");

/** `<session>/subagents`, if the file lies anywhere below one. */
export const workersFolderAbove = (path: string): string | undefined => /^.*\/subagents(?=\/)/.exec(path)?.[0];

const textIn = (row: Row): string => textsOf(rowOf(row.message).content).join("");

/** @param first The first row of a thread. */
export const isSideCall = (first: Row): boolean =>
  first.isSidechain === true && (SIDE_CALL.test(textOf(first.agentId)) || textIn(first) === WARM_UP);

/** Version 2.0 starts a worker's file with its first reply. */
export const lacksBrief = (first: Row): boolean =>
  first.type === "assistant" || (first.type === "user" && textIn(first) === "");

/** A person's session, or a teammate in a pane of its own, which is saved as one. */
export function sessionHeader(first: Row, { path }: TranscriptSource): ThreadHeader {
  const [id, cwd] = [baseName(withoutExtension(path)), textOf(first.cwd)];
  const [name, team] = [textOf(first.agentName), textOf(first.teamName)];
  if (name && team && textIn(first).startsWith("<teammate-message"))
    return { id: `${name}@${team}`, parent: team, cwd };
  const session = textOf(first.sessionId) || id;
  return { id, cwd, aliases: [session, `session-${session.slice(0, TEAM_ID_CHARS)}`] };
}

export function workerHeader(id: string, first: Row, { path, readNearby }: TranscriptSource): ThreadHeader {
  const meta = rowOf(parseRow(readNearby(`${withoutExtension(path)}.meta.json`) ?? "{}"));
  const session = baseName(folderOf(workersFolderAbove(path) ?? "")) || textOf(first.sessionId);
  return {
    id,
    parent: textOf(meta.parentAgentId) || session,
    // A teammate's `agentType` is its name.
    agent: textOf(meta.spawnedAgentType) || textOf(meta.agentType),
    cwd: textOf(first.cwd),
    group: /\/subagents\/workflows\/([^/]+)\/[^/]+$/.exec(path)?.[1],
    lacksBrief: lacksBrief(first),
  };
}

/** Version 1 gives a worker no id. Its rows form a chain, and the first row's id serves. */
export class Chains {
  readonly #firstOf = new Map<unknown, string>();
  #latest = "";

  idOf({ uuid, parentUuid }: Row): string {
    // A torn line breaks a chain. A worker's rows are written together, so it goes on with the latest.
    const known = this.#firstOf.get(parentUuid) ?? (parentUuid === null ? "" : this.#latest);
    this.#latest = known || textOf(uuid) || "sidechain";
    if (typeof uuid === "string") this.#firstOf.set(uuid, this.#latest);
    return this.#latest;
  }
}
