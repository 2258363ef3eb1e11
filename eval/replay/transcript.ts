import { type Row, rowOf, rowsOf, textOf, textsOf } from "../../src/harness/transcript.ts";
import { parseLines } from "../../src/hook/store.ts";

// A Claude Code transcript, as the events that a hook would have been sent.

export interface Worker {
  readonly id: string;
  /** The call that launched it. */
  readonly launch: string;
}

export interface Call {
  readonly id: string;
  readonly tool: string;
  readonly input: Row;
  readonly cwd: string;
  readonly branch?: string;
  readonly worker?: Worker | undefined;
}

export type Step =
  | { readonly is: "prompt"; readonly text: string }
  | { readonly is: "message"; readonly text: string; readonly worker?: Worker | undefined }
  | { readonly is: "call"; readonly call: Call }
  /** `response` is undefined for a call that failed or that the user refused. */
  | { readonly is: "result"; readonly call: Call; readonly response: unknown };

export interface Transcript {
  readonly steps: readonly Step[];
  /** The text of each skill and command that was loaded, by name. */
  readonly skills: ReadonlyMap<string, string>;
}

const tagged = (text: string, tag: string): string | undefined =>
  new RegExp(`<${tag}>([^]*?)</${tag}>`).exec(text)?.[1]?.trim();

export function readTranscript(text: string): Transcript {
  const steps: Step[] = [];
  const skills = new Map<string, string>();
  const calls = new Map<string, Call>();
  const seen = new Set<unknown>();
  /** The skill whose text the harness is about to add. */
  let loading: string | undefined;

  function readUser(row: Row, worker: Worker | undefined): void {
    const { content } = rowOf(row.message);
    const results = rowsOf(content).filter(({ type }) => type === "tool_result");
    for (const block of results) {
      const call = calls.get(textOf(block.tool_use_id));
      const response = block.is_error ? undefined : (row.toolUseResult ?? textsOf(block.content).join("\n"));
      if (call) steps.push({ is: "result", call, response });
    }
    const said = textsOf(content).join("\n");
    if (results.length > 0 || worker || !said || row.isCompactSummary || said.startsWith("[Request interrupted"))
      return;
    if (row.isMeta) {
      if (loading && !said.startsWith("<local-command")) skills.set(loading, said);
      loading = undefined;
      return;
    }
    const command = tagged(said, "command-name");
    loading = command?.replace(/^\//, "");
    steps.push({ is: "prompt", text: command ? `${command} ${tagged(said, "command-args") ?? ""}`.trim() : said });
  }

  function readAssistant(row: Row, { cwd, gitBranch }: Row, worker: Worker | undefined): void {
    for (const block of rowsOf(rowOf(row.message).content)) {
      if (block.type === "text") steps.push({ is: "message", text: textOf(block.text), worker });
      if (block.type !== "tool_use" || calls.has(textOf(block.id))) continue;
      const call = {
        id: textOf(block.id),
        tool: textOf(block.name),
        input: rowOf(block.input),
        cwd: textOf(cwd),
        branch: textOf(gitBranch),
        worker,
      };
      calls.set(call.id, call);
      steps.push({ is: "call", call });
      if (call.tool === "Skill") loading = textOf(call.input.skill);
    }
  }

  for (const outer of parseLines(text)) {
    const data = rowOf(outer.data);
    const worker =
      data.type === "agent_progress" ? { id: textOf(data.agentId), launch: textOf(outer.parentToolUseID) } : undefined;
    const row = worker ? rowOf(data.message) : outer;
    if (outer.isSidechain === true || (row.uuid && seen.has(row.uuid))) continue;
    seen.add(row.uuid);
    if (row.type === "user") readUser(row, worker);
    if (row.type === "assistant") readAssistant(row, outer, worker);
  }
  return { steps, skills };
}
