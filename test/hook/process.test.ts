import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { claudeCodeSetup } from "../../src/harness/claude-code/hook-setup.ts";
import { projectFolder, stateFolder } from "../../src/hook/store.ts";
import { BIN, cleanEnv, ROOT, run, tree } from "../support/cli.ts";
import { ECHO, GUARD, SKILLS, stage } from "./support.ts";

const OUTSIDE = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "touch ~/x" } };
const below = (folder: string) => readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name)));

describe("faults block nothing and say so", () => {
  const session = stage({ ...SKILLS, "briefcheck.json": "{" });
  const event = (fields: object) => JSON.stringify(session.event(fields));
  test.each([
    ["no input", "", {}],
    ["broken JSON", "{", {}],
    ["an unknown shape", "[1]", {}],
    ["a missing field", event({ ...OUTSIDE, tool_input: {} }), {}],
    ["a broken config", event({ ...OUTSIDE, tool_name: "Agent", tool_input: { prompt: ECHO } }), {}],
    ["state that cannot be written", event(OUTSIDE), { XDG_STATE_HOME: join(session.root, "briefcheck.json") }],
    ["a command too long to follow", event({ ...OUTSIDE, tool_input: { command: "ls;".repeat(6000) } }), {}],
  ])("%s", (_, input, env) => {
    const { status, json, stderr } = run(["hook"], { cwd: session.root, input, env: { ...session.env, ...env } });
    expect([status, json()]).toEqual([0, { systemMessage: stderr.trim() }]);
    expect(stderr).toContain("blocked nothing");
  });
});

test("events and tools that are not its business pass in silence", () => {
  const { raw, event } = stage();
  expect(raw(event({ hook_event_name: "Stop" })) + raw(event({ ...OUTSIDE, tool_name: "constructor" }))).toBe("");
});

test.each(["core.cjs", "hook.cjs", "hook-drift.cjs", "hook-manifests.cjs", "hook-shell.cjs"])(
  "the code cache of %s is accepted",
  (bundle) => {
    const code = `require("./bin/load.js").compile("${bundle}").script.cachedDataRejected`;
    expect(spawnSync(process.execPath, ["-p", code], { cwd: ROOT, env: cleanEnv(), encoding: "utf8" }).stdout).toBe(
      "false\n",
    );
  },
);

test("a damaged code cache of the hook is ignored", () => {
  const copy = tree();
  for (const folder of ["bin", "dist"]) cpSync(join(ROOT, folder), join(copy, folder), { recursive: true });
  const cache = join(copy, "dist/hook.cjs.cache");
  writeFileSync(cache, readFileSync(cache).fill(0, 8192, 12288));
  const code = 'require("./bin/load.js").compile("hook.cjs").script.cachedDataRejected';
  expect(spawnSync(process.execPath, ["-p", code], { cwd: copy, env: cleanEnv(), encoding: "utf8" }).stdout).toBe(
    "undefined\n",
  );
});

test("each half can run alone", () => {
  const acts = (half: string) => {
    const session = stage(SKILLS, { args: ["--only", half] });
    const { input, worker } = session.launch(ECHO);
    const refused = session.tool("Skill", { skill: "tables" }, session.launch(GUARD).worker).refusal;
    return [input, refused, session.bash("touch ~/x", worker).refusal].map(Boolean);
  };
  expect(acts("isolation")).toEqual([true, true, false]);
  expect(acts("drift")).toEqual([false, false, true]);
});

describe("state", () => {
  test("survives 30 workers at once, is private, and lies outside the project", async () => {
    const session = stage();
    session.prompt("Fix the build.");
    await Promise.all(
      Array.from({ length: 30 }, (_, at) => {
        const child = spawn(process.execPath, [BIN, "hook"], {
          env: cleanEnv(session.env),
          stdio: ["pipe", "ignore", "inherit"],
        });
        child.stdin.end(
          JSON.stringify(session.event({ ...OUTSIDE, agent_id: `w${at}`, tool_input: { command: `touch ~/${at}` } })),
        );
        return once(child, "close");
      }),
    );
    const { pauses } = session.cli("drift", "log", "--format", "json").json();
    expect(new Set(pauses.map(({ action }) => action)).size).toBe(30);
    const state = stateFolder(session.env);
    expect(new Set([state, ...below(state)].map((path) => statSync(path).mode & 0o777))).toEqual(
      new Set([0o700, 0o600]),
    );
    expect(readdirSync(session.root)).toEqual([".git"]);
    expect(readFileSync(join(state, ".gitignore"), "utf8")).toBe("*\n");
  });

  test("survives a kill in mid-write", () => {
    const session = stage();
    session.prompt("Edit only src/a.ts.");
    session.write("src/b.ts", "b");
    for (const file of below(stateFolder(session.env)))
      if (file.endsWith(".jsonl")) appendFileSync(file, '\n{"version":1,"is":"pro');
    session.prompt("1 because b needs it");
    expect(session.write("src/b.ts", "b").refusal).toBeUndefined();
    expect(session.write("src/c.ts", "c").refusal).toContain("Edit only src/a.ts");
  });

  test("is pruned: sessions after two weeks, pauses after three months", () => {
    const session = stage();
    session.bash("touch ~/x");
    const project = projectFolder(session.env, session.root);
    function afterDays(days: number) {
      const then = new Date(Date.now() - days * 86_400_000);
      for (const path of below(stateFolder(session.env))) utimesSync(path, then, then);
      session.send({ hook_event_name: "UserPromptSubmit", prompt: "Hello.", session_id: `s-${days}` });
      return ["sessions/s1", "pauses/1.jsonl"].map((path) => existsSync(join(project, path)));
    }
    expect([afterDays(2), afterDays(20), afterDays(100)]).toEqual([
      [true, true],
      [false, true],
      [false, false],
    ]);
  });

  test("follows the session when the agent changes folder and no variable names the project", () => {
    const session = stage({ "web/.git/HEAD": "" }, { env: { CLAUDE_PROJECT_DIR: undefined } });
    session.prompt("Edit only web/a.ts.");
    expect(session.bash("touch b.ts", { cwd: join(session.root, "web") }).refusal).toContain("changes web/b.ts");
  });
});

describe("Copilot CLI", () => {
  const sender = (session: ReturnType<typeof stage>) => (fields: object) =>
    JSON.parse(
      session
        .raw({ sessionId: "main", timestamp: 1, cwd: session.root, ...fields })
        .trim()
        .split("\n")
        .at(-1) || "{}",
    );
  const worker = (id: string, parent: string) => ({
    sessionId: id,
    agentId: id,
    agentType: "general-purpose",
    parentAgentId: parent,
  });

  test("has briefs guarded and loads refused, at any depth", () => {
    const send = sender(stage(SKILLS));
    send({ prompt: "/release-notes" });
    expect(send({ toolName: "task", toolArgs: JSON.stringify({ name: "n", prompt: ECHO }) }).modifiedArgs).toEqual({
      name: "n",
      prompt: expect.stringContaining("Do not load"),
    });
    send({ ...worker("a", "main"), prompt: "Count the files." });
    send({ ...worker("b", "a"), prompt: "Count the lines." });
    const load = (skill: string) =>
      send({ ...worker("b", "a"), toolName: "skill", toolArgs: { skill } }).permissionDecision;
    expect([load("release-notes"), load("tables")]).toEqual(["deny", undefined]);
  });

  test("is paused in its own keys, in Claude Code's and for a patch; a worker's prompt is no reply", () => {
    const session = stage();
    const send = sender(session);
    send({ prompt: "Edit only src/a.ts." });
    const patch = {
      toolName: "apply_patch",
      toolArgs: "*** Begin Patch\n*** Update File: src/b.ts\n@@\n-a\n+b\n*** End Patch",
    };
    expect(send(patch).permissionDecisionReason).toContain("changes src/b.ts");
    const renamed = {
      hook_event_name: "PreToolUse",
      session_id: "main",
      timestamp: "2027-01-01T00:00:00Z",
      cwd: session.root,
    };
    expect(
      JSON.parse(session.raw({ ...renamed, tool_name: "Write", tool_input: { path: "src/b.ts", file_text: "" } }))
        .permissionDecision,
    ).toBe("deny");
    send({ ...worker("a", "main"), prompt: "1" });
    expect(send(patch).permissionDecision).toBe("deny");
    expect(send({ prompt: "1", timestamp: 2 }).additionalContext).toContain("may proceed");
    expect(send(patch)).toEqual({});
  });
});

describe("the plugin", () => {
  const json = (path: string) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));

  test("has the package's version, and asks for the same events as init", () => {
    const entries = claudeCodeSetup.entries('node "${CLAUDE_PLUGIN_ROOT}/run.cjs"', ["isolation", "drift"]);
    expect(json("plugin/hooks/hooks.json")).toEqual({ hooks: Object.fromEntries(entries) });
    expect(json("plugin/.claude-plugin/plugin.json").version).toBe(json("package.json").version);
  });

  test("finds briefcheck on PATH or in the project, and otherwise says what to do", () => {
    const copy = join(tree(), "plugin");
    cpSync(join(ROOT, "plugin"), copy, { recursive: true });
    const session = stage();
    const answer = (env: object) =>
      spawnSync(process.execPath, [join(copy, "run.cjs")], {
        input: JSON.stringify(session.event(OUTSIDE)),
        env: { ...session.env, ...env },
        encoding: "utf8",
      }).stdout;
    expect(answer({})).toContain("the briefcheck package is not installed");
    const PATH = tree();
    symlinkSync(BIN, join(PATH, "briefcheck"));
    expect(answer({ PATH })).toContain('"deny"');
    expect(answer({ PATH, CLAUDE_PLUGIN_OPTION_DRIFT: "false" })).toBe("");
    mkdirSync(join(session.root, "node_modules"));
    symlinkSync(ROOT, join(session.root, "node_modules/briefcheck"));
    expect(answer({})).toContain('"deny"');
  });
});
