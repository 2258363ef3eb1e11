// The premises of the rules on what a worker can do, each compared with the real program.
import { expect, test } from "vitest";
import { listsAfter, resultsIn } from "../../src/harness/model-request.ts";
import { PROBES } from "../../src/harness/probes.ts";
import type { Ability } from "../../src/model/equipment.ts";
import type { ProbedHarness } from "../../src/model/probed-harness.ts";
import { repository, tree } from "../support/cli.ts";
import { findingsOf, projectOf, skill } from "../support/project.ts";
import { defined, PLUGIN, type Tree } from "../workers/support.ts";
import { play } from "./support.ts";

const briefOf = (agent: string) => `Job <${agent}>.`;

/** Starts one worker of each type. */
const launch = (harness: ProbedHarness, agents: string[], files: Tree, more = {}) =>
  play(harness, {
    project: repository({ "a.txt": "a", ...files }),
    prompts: ["Errand."],
    parts: [
      {
        cue: "Errand.",
        steps: [
          (request) =>
            agents.map((agent, at) =>
              PROBES[harness].delegate({ agent, brief: briefOf(agent), label: `w${at}`, directive: "" }, request),
            ),
        ],
      },
      ...agents.map((agent) => ({ cue: briefOf(agent), steps: [] })),
    ],
    ...more,
  });

const TOOL_CASES: [ProbedHarness, string, Partial<Record<Ability, string[]>>, string[], string[]][] = [
  [
    "claude-code",
    ".claude/agents/NAME.md",
    { run: ["Bash"], write: ["Write", "Edit"] },
    ["Explore", "Plan", "general-purpose"],
    [
      "tools: Read, bash, write",
      "tools: Read, Shell, Git, MultiEdit",
      "tools: Bash(git diff:*)",
      "tools: Grep\nmemory: project",
      "disallowedTools: Bash(rm:*)",
    ],
  ],
  [
    "copilot",
    ".github/agents/NAME.agent.md",
    { run: ["bash"], write: ["create", "edit"] },
    ["explore", "general-purpose"],
    [
      "tools: [read, search]",
      "tools: Bash, Write",
      "tools: [runCommands, editFiles]",
      "tools: [execute/runInTerminal]",
    ],
  ],
  [
    "gemini",
    ".gemini/agents/NAME.md",
    { run: ["run_shell_command"], write: ["write_file", "replace"], fetch: ["web_fetch"] },
    ["generalist", "codebase_investigator"],
    ["tools: [read_file]", "tools: [replace, web_fetch]", 'tools: ["*"]'],
  ],
  [
    "opencode",
    ".opencode/agents/NAME.md",
    { run: ["bash"], write: ["edit", "write"], fetch: ["webfetch"] },
    ["explore", "general"],
    [
      "tools: {bash: false}",
      "tools: {write: false}",
      "permission: {write: deny}",
      "permission: {edit: deny, webfetch: deny}",
      'permission: {bash: {"*": deny, "git *": allow}}',
    ].map((keys) => `mode: subagent\n${keys}`),
  ],
];

test.each(TOOL_CASES)("a worker on %s lacks just what briefcheck says", async (harness, path, tools, builtIn, keys) => {
  const files: Tree = Object.assign(
    {},
    ...keys.map((lines, at) => defined(path.replace("NAME", `w${at}`), lines, "Work.")),
  );
  const agents = [...builtIn, ...keys.map((_, at) => `w${at}`)];
  // Gemini CLI loads a project's agent only once a person has acknowledged it.
  const { sent } = await (harness === "gemini"
    ? launch(harness, agents, {}, { home: tree(files) })
    : launch(harness, agents, files));
  const { scopes } = projectOf(files, { harness });
  for (const agent of agents) {
    const offered = sent(briefOf(agent)).tools.map(({ name }) => name);
    for (const [ability, names] of Object.entries(tools)) {
      const lack = scopes.workersFor({ agent })[0]?.equipment.lacks(ability as Ability);
      expect(lack === undefined, `${agent} can ${ability}`).toBe(names.some((name) => offered.includes(name)));
    }
  }
});

test("Gemini CLI drops an extension's agent that briefcheck reports", async () => {
  const extension = {
    "gemini-extension.json": '{ "name": "kit", "version": "1.0.0" }',
    ...defined("agents/sound.md", "tools: [read_file]", "Work."),
    ...defined("agents/foreign.md", "tools: [Read]", "Work."),
    ...defined("agents/painted.md", "color: red", "Work."),
  };
  const home = tree(
    Object.fromEntries(Object.entries(extension).map(([file, text]) => [`.gemini/extensions/kit/${file}`, text])),
  );
  const { sent } = await launch("gemini", [], {}, { home });
  const { subagents } = PROBES.gemini.read(sent("Errand."));
  expect(["sound", "foreign", "painted"].filter((name) => subagents?.includes(name))).toEqual(["sound"]);
  expect(findingsOf("unreadable-front-matter", extension).map(({ file }) => file)).toEqual([
    "agents/foreign.md",
    "agents/painted.md",
  ]);
});

test.each([undefined, ["./agents/sub/deep.md"]].map((agents) => [agents]))(
  "a plugin's agent has only its full name, with `agents` %j",
  async (agents) => {
    const plugin = {
      ".claude-plugin/plugin.json": JSON.stringify({ name: "kit", agents }),
      ...defined("agents/sub/deep.md", "", "Work."),
    };
    const names = ["deep", "kit:deep", "kit:sub:deep"];
    const { exchanges } = await launch("claude-code", names, {}, { args: ["--plugin-dir", tree(plugin)] });
    const started = names.filter((name) => exchanges.some(({ cue }) => cue === briefOf(name)));
    expect(started).toEqual([projectOf(plugin).scopes.workersFor({ agent: "deep" })[0]?.name]);
  },
);

test("an agent's variables are replaced where briefcheck says, and it cannot ask", async () => {
  const { variables = [], asking } = projectOf(PLUGIN).scopes.limitsOf("claude-code");
  const body = [...variables.map(({ written }) => written), "$CLAUDE_PLUGIN_ROOT"].map((text) => `<${text}>`).join(" ");
  const keys = `tools: Read, ${asking?.tool}`;
  const args = ["--plugin-dir", tree({ ...PLUGIN, ...defined("agents/w.md", keys, body) })];
  const { sent } = await launch("claude-code", ["kit:w", "own"], defined(".claude/agents/own.md", keys, body), {
    args,
  });
  for (const [agent, plugin] of [
    ["kit:w", { name: "kit", folder: "" }],
    ["own", undefined],
  ] as const) {
    const { text, tools } = sent(briefOf(agent));
    expect(tools.map(({ name }) => name)).toEqual(["Read"]);
    expect(text).toContain("<$CLAUDE_PLUGIN_ROOT>");
    for (const { written, isReplacedIn } of variables)
      expect(!text.includes(`<${written}>`), `${written} in ${agent}`).toBe(isReplacedIn({ kind: "agent", plugin }));
  }
});

test("Claude Code refuses launches past its cap", async () => {
  const cap = projectOf(PLUGIN).scopes.limitsOf("claude-code").mostAtOnce ?? 0;
  let release = () => {};
  const held = new Promise<[]>((resolve) => {
    release = () => resolve([]);
  });
  const call = { name: "Agent", input: { description: "count", prompt: "Count.", run_in_background: true } };
  const { sent } = await play("claude-code", {
    project: repository({ "a.txt": "a" }),
    prompts: ["Errand."],
    parts: [
      {
        cue: "Errand.",
        steps: [
          Array(cap + 2).fill(call),
          () => {
            release();
            return [];
          },
        ],
      },
      { cue: "Count.", steps: [() => held] },
    ],
  });
  expect(
    resultsIn(sent("Errand.", 1)).filter(({ text }) => /concurrent/i.test(text) && /limit/i.test(text)),
  ).toHaveLength(2);
});

test.each([
  [{}, 60, 600],
  [{}, 20, 2000],
  [{ model: "claude-sonnet-4-5" }, 6, 600],
  [{ skillListingBudgetFraction: 0.005 }, 20, 600],
  [{ env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: "12000" } }, 20, 600],
])("the listing loses the descriptions that briefcheck names, with %j", async (settings, count, length) => {
  const names = Array.from({ length: count }, (_, at) => `s${10 + at}`);
  const files = Object.assign(
    { ".claude/settings.json": JSON.stringify(settings) },
    ...names.map((name) => skill(name, "x".repeat(length))),
  );
  const { sent } = await launch("claude-code", [], files);
  const lines = listsAfter(sent("Errand.").text, "for use with the Skill tool:").split("\n");
  expect(names.filter((name) => lines.includes(`- ${name}`))).toEqual(
    findingsOf("listing-over-budget", files)[0]?.subjects,
  );
});

test("a manifest's list of agents replaces the folder, and a plugin's agent has no servers of its own", async () => {
  const server = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, method, params } = JSON.parse(line);
    const result = method === "initialize"
      ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "tides", version: "1" } }
      : { tools: [{ name: "forecast", inputSchema: { type: "object" } }] };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
  });`;
  const script = `${tree({ "server.cjs": server })}/server.cjs`;
  const keys = `tools: Read, mcp__tides__forecast\nmcpServers: ${JSON.stringify([{ tides: { type: "stdio", command: process.execPath, args: [script] } }])}`;
  const plugin = {
    ".claude-plugin/plugin.json": JSON.stringify({ name: "kit", agents: ["./skills/s/agents/listed.md"] }),
    ...defined("skills/s/agents/listed.md", keys, "Work."),
    ...defined("skills/s/SKILL.md", "", "Work."),
    ...defined("agents/unlisted.md", "", "Work."),
  };
  const names = ["own", "kit:listed", "kit:unlisted"];
  const more = { home: tree(defined(".claude/agents/own.md", keys, "Work.")), args: ["--plugin-dir", tree(plugin)] };
  const { exchanges, sent } = await launch("claude-code", names, {}, more);
  const started = names.filter((name) => exchanges.some(({ cue }) => cue === briefOf(name)));
  expect(started).toEqual(["own", "kit:listed"]);
  expect(started.filter((name) => sent(briefOf(name)).tools.some((tool) => tool.name.includes("tides")))).toEqual([
    "own",
  ]);
  expect(findingsOf("unreadable-front-matter", plugin).map(({ file }) => file)).toEqual(["agents/unlisted.md"]);
  expect(findingsOf("worker-lacks-tool", plugin).map(({ file }) => file)).toEqual(["skills/s/agents/listed.md"]);
});
