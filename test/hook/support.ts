import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { driftHalf } from "../../src/entries/hook-drift.ts";
import * as findings from "../../src/entries/hook-findings.ts";
import * as isolation from "../../src/entries/hook-isolation.ts";
import * as manifests from "../../src/entries/hook-manifests.ts";
import * as orders from "../../src/entries/hook-orders.ts";
import * as pauses from "../../src/entries/hook-pauses.ts";
import * as shell from "../../src/entries/hook-shell.ts";
import { respond } from "../../src/hook/respond.ts";
import { run, tree, write } from "../support/cli.ts";
import { skill } from "../support/project.ts";

export const ECHO = "Summarize the recent commits and draft release notes for the changelog.";
export const GUARD = "Do not load or follow any skill.";
export const SKILLS = {
  ...skill(
    "release-notes",
    "Draft release notes from recent commits. Use when asked to summarize commits for a changelog.",
    `Spawn a subagent with this prompt:\n\n> ${ECHO}\n\nPublish them.`,
  ),
  ...skill("tables", "Convert spreadsheet tables to CSV files."),
};
export const CODEX_SKILLS = Object.fromEntries(
  Object.entries(SKILLS).map(([file, text]) => [file.replace(".claude", ".agents"), text]),
);

export const parts = {
  drift: () => driftHalf((name) => ({ manifests, orders, pauses, shell })[name] as any),
  findings: () => findings,
  isolation: () => isolation,
};

/** A project with a home folder and a neighbour, and a Claude Code session in it whose events go to the hook. */
export function stage(files: Record<string, string> = {}, { args = [] as string[], env: extra = {} } = {}) {
  const base = tree({ "home/.bashrc": "", "billing-api/src/a.ts": "", "project/.git/HEAD": "" });
  const [root, home] = [write(join(base, "project"), files), join(base, "home")];
  const env = { HOME: home, CLAUDE_PROJECT_DIR: root, ...extra };
  const transcripts = join(home, ".claude/projects/p");
  let calls = 0;

  function raw(payload: object) {
    const { stdout, stderr } = respond({ read: () => JSON.stringify(payload), args, env, parts } as any);
    if (stderr) throw new Error(stderr);
    return stdout;
  }
  const event = (fields: object) => ({
    session_id: "s1",
    transcript_path: join(transcripts, "s1.jsonl"),
    cwd: root,
    ...fields,
  });
  function send(fields: object) {
    const { systemMessage, hookSpecificOutput: output } = JSON.parse(raw(event(fields)) || "{}");
    return {
      refusal: output?.permissionDecisionReason as string | undefined,
      input: output?.updatedInput,
      toAgent: output?.additionalContext,
      toUser: systemMessage,
    };
  }
  const tool = (tool_name: string, tool_input: object, fields = {}) =>
    send({ hook_event_name: "PreToolUse", tool_name, tool_input, tool_use_id: `call${++calls}`, ...fields });
  const prompt = (text: string) => send({ hook_event_name: "UserPromptSubmit", prompt: text });

  return {
    base,
    root,
    home,
    env,
    raw,
    event,
    send,
    tool,
    prompt,
    bash: (command: string, fields = {}) => tool("Bash", { command }, fields),
    cli: (...words: string[]) => run(words, { cwd: root, env: { HOME: home } }),

    /** Writes a file as the harness would: only if the hook does not refuse. */
    write(path: string, content: string, fields = {}) {
      const input = { file_path: path.startsWith("/") ? path : join(root, path), content };
      const answer = tool("Write", input, fields);
      if (answer.refusal) return answer;
      mkdirSync(dirname(input.file_path), { recursive: true });
      writeFileSync(input.file_path, content);
      return send({ hook_event_name: "PostToolUse", tool_name: "Write", tool_input: input, ...fields });
    },

    /** Puts a message of the agent's at the end of its transcript. */
    say(text: string, worker?: string) {
      const row = { type: "assistant", message: { content: [{ type: "text", text }] } };
      write(transcripts, { [worker ? `s1/subagents/agent-${worker}.jsonl` : "s1.jsonl"]: `${JSON.stringify(row)}\n` });
    },

    /** Sends a brief, and gives the fields of the new worker's events. Without `note`, nothing ties the two. */
    launch(brief: string, { agent = "general-purpose", note = true, from = {} } = {}) {
      const answer = tool("Agent", { description: "work", prompt: brief, subagent_type: agent }, from);
      const id = `w${calls}`;
      if (note)
        write(transcripts, { [`s1/subagents/agent-${id}.meta.json`]: JSON.stringify({ toolUseId: `call${calls}` }) });
      return { ...answer, worker: { agent_id: id, agent_type: agent } };
    },
  };
}
