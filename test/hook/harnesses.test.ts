import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { run, write } from "../support/cli.ts";
import { agent } from "../support/project.ts";
import { CODEX_SKILLS, ECHO, GUARD, SKILLS, stage } from "./support.ts";

const PLAIN = "Count the lines in each file under lib.";

describe("Claude Code", () => {
  const refusal = (session: ReturnType<typeof stage>, skill: string, worker = {}) =>
    session.tool("Skill", { skill }, worker).refusal;

  test("a teammate is tied by its name to its brief, its type and later messages", () => {
    const session = stage({ ...SKILLS, ...agent("scribe", "", GUARD) });
    const launches = { ada: [`${PLAIN} ${GUARD}`], bo: [PLAIN], cy: [PLAIN, "scribe"] };
    for (const [name, [prompt, subagent_type]] of Object.entries(launches))
      session.tool("Agent", { name, prompt, subagent_type });
    session.prompt("How is the team doing?");
    const refused = () =>
      Object.keys(launches).map((name) =>
        Boolean(refusal(session, "tables", { agent_id: `a${name}-1`, agent_type: name })),
      );
    expect(refused()).toEqual([true, false, true]);
    session.tool("SendMessage", { to: "ada", message: "Now use the tables skill." });
    session.tool("SendMessage", { to: "bo", message: GUARD });
    expect(refused()).toEqual([false, true, true]);
  });

  test("a teammate in a session of its own is found through its transcript; a main agent with a type is not one", () => {
    const session = stage(SKILLS);
    session.tool("Agent", { name: "ada", prompt: `${PLAIN} ${GUARD}` });
    const opening = { type: "user", message: { content: "<teammate-message>" } };
    const sessionOf = (id: string, row: object) => ({
      session_id: id,
      agent_type: "general-purpose",
      transcript_path: join(write(session.home, { [id]: JSON.stringify(row) }), id),
    });
    const pane = sessionOf("pane", { ...opening, teamName: "session-s1", agentName: "ada" });
    expect([pane, sessionOf("main", opening)].map((from) => Boolean(refusal(session, "tables", from)))).toEqual([
      true,
      false,
    ]);
    session.send({ hook_event_name: "UserPromptSubmit", prompt: "Use the tables skill.", ...pane });
    expect(refusal(session, "tables", pane)).toBeUndefined();
  });

  function workflowWorker(session: ReturnType<typeof stage>, id: string, brief: string) {
    const worker = { agent_id: id, agent_type: "workflow-subagent" };
    const started = session.send({ hook_event_name: "SubagentStart", ...worker });
    const content = `[Workflow harness — computed task] The task follows:\n${brief.replace(/^/gm, "  ")}`;
    write(join(session.home, ".claude/projects/p/s1/subagents/workflows/run1"), {
      [`agent-${id}.meta.json`]: "{}",
      [`agent-${id}.jsonl`]: JSON.stringify({ type: "user", isSidechain: true, message: { content } }),
    });
    return { ...started, worker };
  }

  test("a workflow's worker is held to the guard in its own transcript", () => {
    const session = stage(SKILLS);
    const workers = [`${PLAIN}\n\n${GUARD}`, PLAIN].map((brief, at) => workflowWorker(session, `w${at}`, brief));
    expect(workers.map(({ toAgent }) => toAgent)).toEqual([undefined, undefined]);
    expect(workers.map(({ worker }) => Boolean(refusal(session, "tables", worker)))).toEqual([true, false]);
  });

  test("a workflow's workers are warned off their host, unless they are told to use it; the user hears once", () => {
    const session = stage(SKILLS);
    session.prompt("/release-notes");
    const [first, second] = [PLAIN, "Use the release-notes skill."].map((brief, at) =>
      workflowWorker(session, `w${at}`, brief),
    );
    expect(second.toAgent).toContain("Do not load or follow the release-notes skill");
    expect(
      [first, second].map(({ toUser, worker }) => [toUser, refusal(session, "release-notes", worker)].map(Boolean)),
    ).toEqual([
      [true, true],
      [false, false],
    ]);
  });

  test("a worker cannot print its host's file with a shell command, but can search it", () => {
    const session = stage(SKILLS, { args: ["--only", "isolation"] });
    session.prompt("/release-notes");
    const { worker } = session.launch(PLAIN);
    const refused = ["cd .claude && cat skills/release-notes/SKILL.md", "grep -c x .claude/skills/*/SKILL.md"];
    expect(refused.map((command) => Boolean(session.bash(command, worker).refusal))).toEqual([true, false]);
  });
});

describe("Codex", () => {
  const SEALED = "gAAAAABmb2xkZWQtYnJpZWY_x-1=";
  function codex(files = {}) {
    const session = stage(
      { ...CODEX_SKILLS, ...files },
      { args: ["--only", "isolation"], env: { CLAUDE_PROJECT_DIR: undefined } },
    );
    const said: string[] = [];
    function send(fields: object) {
      said.push(session.raw(session.event({ turn_id: "t", ...fields })));
      return JSON.parse(said.at(-1) || "{}").hookSpecificOutput ?? {};
    }
    const tool = (tool_name: string, tool_input: object, worker = {}) =>
      send({ hook_event_name: "PreToolUse", tool_name, tool_input, tool_use_id: `c${said.length}`, ...worker });
    const prompt = (text: string, worker = {}) =>
      send({ hook_event_name: "UserPromptSubmit", prompt: text, ...worker });
    function start(id: string, agent_path: string | null) {
      const header = {
        type: "session_meta",
        payload: { source: { subagent: { thread_spawn: { parent_thread_id: "s1", agent_path } } } },
      };
      write(session.home, { [`${id}.jsonl`]: `${JSON.stringify(header)}\n{}\n` });
      const worker = { agent_id: id, agent_type: "default", transcript_path: join(session.home, `${id}.jsonl`) };
      return { worker, context: send({ hook_event_name: "SubagentStart", ...worker }).additionalContext };
    }
    const spawn = (message: string, task_name: string) => tool("collaborationspawn_agent", { message, task_name });
    const reads = (name: string, worker = {}) =>
      tool("Bash", { command: `sed -n 1,200p .agents/skills/${name}/SKILL.md` }, worker).permissionDecision !== "deny";
    return { said, tool, prompt, start, spawn, reads };
  }

  test("the guard comes as context to the right worker, reading is loading, and nothing is ever allowed", () => {
    const { said, spawn, start, reads } = codex();
    expect([spawn(ECHO, "notes"), spawn(PLAIN, "count")]).toEqual([{}, {}]);
    const [count, notes] = [start("a", "/root/count"), start("b", "/root/notes")];
    expect([count.context, notes.context]).toEqual([undefined, expect.stringContaining("the release-notes skill")]);
    expect([
      reads("release-notes", notes.worker),
      reads("tables", notes.worker),
      reads("release-notes", count.worker),
    ]).toEqual([false, true, true]);
    expect(said.join()).not.toMatch(/"allow"|updatedInput/);
  });

  test("workers of the older tool that start together get their guard with their own prompt", () => {
    const { tool, start, prompt } = codex();
    for (const message of [ECHO, PLAIN]) tool("spawn_agent", { message });
    const [a, b] = [start("a", null), start("b", null)];
    expect([a.context, b.context]).toEqual([undefined, undefined]);
    expect(
      [prompt(PLAIN, a.worker), prompt(ECHO, b.worker)].map(({ additionalContext }) => Boolean(additionalContext)),
    ).toEqual([false, true]);
  });

  test.each([
    ["read", (session) => session.reads("release-notes")],
    ["typed", (session) => session.prompt("Run $release-notes for May.")],
  ])("under a sealed brief, a worker is kept from the host that its parent %s", (_, load) => {
    const session = codex();
    load(session);
    session.spawn(SEALED, "w");
    const { worker, context } = session.start("a", "/root/w");
    expect(context).toContain("the release-notes skill");
    expect([session.reads("release-notes", worker), session.reads("tables", worker)]).toEqual([false, true]);
  });

  test("under a sealed brief, the guard that the host's own brief has is enforced", () => {
    const file = ".agents/skills/release-notes/SKILL.md";
    const session = codex({ [file]: CODEX_SKILLS[file].replace(`> ${ECHO}`, `> ${ECHO} ${GUARD}`) });
    session.reads("release-notes");
    session.spawn(SEALED, "w");
    const { worker, context } = session.start("a", "/root/w");
    expect([context, session.reads("tables", worker)]).toEqual([expect.stringContaining("any skill"), false]);
  });

  test("a guarded worker may read the skills that are its subject", () => {
    const { spawn, start, reads } = codex();
    spawn(`Proofread the tables skill. ${GUARD}`, "w");
    expect(reads("tables", start("a", "/root/w").worker)).toBe(true);
  });
});

test.each([
  ["1", "task", "subagent_type", "name", ""],
  ["2", "subagent", "agent", "id", "You are a subagent spawned by another session.\n"],
])("OpenCode %s has briefs guarded and loads refused, at any depth", (_, tool, type, key, preamble) => {
  const session = stage(SKILLS, { env: { CLAUDE_PROJECT_DIR: undefined } });
  const send = (sessionID: string, parentID: string | undefined, fields: object) =>
    JSON.parse(
      session.raw({ opencode: 1, directory: session.root, sessionID, parentID, agent: "general", ...fields }) || "{}",
    );
  send("main", undefined, { tool: "skill", input: { [key]: "release-notes" } });
  expect(send("main", undefined, { tool, input: { prompt: ECHO, [type]: "general" } }).brief).toContain("Do not load");
  send("a", "main", { prompt: preamble + PLAIN });
  send("b", "a", { prompt: preamble + PLAIN });
  const refused = (name: string) => Boolean(send("b", "a", { tool: "skill", input: { [key]: name } }).refusal);
  expect([refused("release-notes"), refused("tables")]).toEqual([true, false]);
});

test.each([
  { hook_event_name: "preToolUse", tool_name: "Shell", tool_input: { command: "touch ~/x" }, cwd: "" },
  { hook_event_name: "PreToolUse", session_id: "s", tool_name: "Task", tool_input: { prompt: ECHO } },
  { hook_event_name: "beforeSubmitPrompt", prompt: "Hello" },
])("Cursor gets valid JSON that grants nothing: %j", (fields) => {
  const { root, env } = stage(SKILLS);
  const input = `\uFEFF${JSON.stringify({ conversation_id: "c", cursor_version: "3.0", workspace_roots: [root], ...fields })}`;
  for (const args of [[], ["--only", "drift"], ["--wrong"]]) {
    expect(run(["hook", ...args], { cwd: root, input, env })).toMatchObject({ status: 0, stdout: "{}\n" });
  }
});
