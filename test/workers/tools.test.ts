import { describe, expect, it } from "vitest";
import { agent, findingsOf, skill } from "../support/project.ts";
import { defined, fixed, levels, PLUGIN } from "./support.ts";

const RULE = "worker-lacks-tool";
const F = "```";

describe("an agent that only reads", () => {
  it.each([
    ["Run `git diff main` first.", "error"],
    ["1. **Collect**: run `npm test` and read the output.", "error"],
    ["You must execute `./scripts/check.sh` before you answer.", "error"],
    ["Run `shipit status --all`.", "error"],
    [`Run these:\n\n${F}bash\npytest -q\n${F}`, "error"],
    [`## Steps\n\n${F}bash\ngit log -5\n${F}`, "warning"],
    ["Get the changes: `git diff HEAD`", "warning"],
    ["Find the author with `git blame FILE`.", "warning"],
    ["If there are tests, run `npm test`.", "warning"],
    ["Run the test suite and report.", "warning"],
    ["Use the Bash tool to list the tags.", "error"],
    ["Write your findings to `reports/audit.md`.", "error"],
    ["Save the result to the output file.", "error"],
    ["Save to the `outputFile` path.", "error"],
    ["- Writes the plan to `plan.md`", "warning"],
    ["The parent writes the plan to `plan.md`.", ""],
    ["Read the topic: `chat read <id>`", "warning"],
    [`Check the version:\n\n${F}bash\nshipit version\n${F}`, "warning"],
    [`Run this:\n\n${F}bash\ngrep -rn TODO src\n${F}`, ""],
    ["Use the Write tool for the report.", "error"],
    ["Use WebFetch to get the page.", "error"],
    ["Fetch the changelog from https://example.com/changes.", "warning"],
    ["Search the web for known issues.", "warning"],
    ["Call `mcp__tides__forecast` for the port.", "error"],
    ["まず `git diff` を実行して変更を確認する。", "warning"],
    ["Führe zuerst `npm test` aus.", "warning"],
    ["将结果保存到 `out/report.md`。", "warning"],
    ["Do not run `git push`.", ""],
    ["`git push` は実行しない。", ""],
    ["Tell the user to run `npm install`.", ""],
    ["Suggest that they run `npm audit fix`.", ""],
    ["Flag any script that calls `curl URL`.", ""],
    ["The parent gives you the output of `git diff`.", ""],
    ["Describe the usual tasks (run tests, deploy).", ""],
    [`## Examples\n\nRun \`git diff\`.`, ""],
    [`## Output format\n\n${F}\nRun \`npm test\` to confirm.\n${F}`, ""],
    ["Never write to `out.md`.", ""],
    ["Write a short summary of `README.md`.", ""],
    ["Use `mcp__tides__forecast` if it is available.", ""],
    ["You have no Bash. Run `git diff` in your head.", "note"],
  ])("%s", (body, level) => {
    expect(levels(RULE, agent("w", "tools: Read, Grep", body))).toBe(level);
  });
});

describe("what grants a tool", () => {
  const RUN = "Run `git diff`.";
  const WRITE = "Write the report to `out.md`.";
  it.each([
    [agent("w", "", RUN), ""],
    [agent("w", "tools: Read, Bash(git diff:*)", RUN), ""],
    [agent("w", "disallowedTools: Bash(rm:*)", RUN), "error"],
    [agent("w", "disallowedTools: Write, Edit", WRITE), "warning"],
    [agent("w", "tools: Read, Bash\ndisallowedTools: Bash(rm:*)", RUN), "warning"],
    [agent("w", "tools: Read, bash", RUN), "error"],
    [agent("w", "tools: Read, Agent", RUN), "note"],
    [agent("w", "tools: Read, mcp__git", RUN), "warning"],
    [agent("w", "tools: Read, Bash", WRITE), "note"],
    [agent("w", "tools: Read\nmemory: project", WRITE), ""],
    [agent("w", "tools: Read, mcp__tides", "Call `mcp__tides__forecast`."), ""],
    [defined(".gemini/agents/w.md", "tools: [read_file]", RUN), "error"],
    [defined(".gemini/agents/w.md", "tools: [run_shell_command]", RUN), ""],
    [defined(".opencode/agents/w.md", "mode: subagent\npermission: {bash: deny}", RUN), "error"],
    [defined(".opencode/agents/w.md", 'mode: subagent\npermission: {bash: {"*": deny, "git *": allow}}', RUN), ""],
    [defined(".opencode/agents/w.md", "mode: subagent\ntools: {write: false, bash: false}", WRITE), "error"],
    [defined(".github/agents/w.agent.md", "tools: [read, search]", RUN), "warning"],
    [defined(".github/agents/w.agent.md", "tools: [read, runCommands]", RUN), ""],
    [defined(".claude/agents/w/AGENTS.md", "tools: Read", RUN), "error"],
    [defined(".cursor/agents/w.md", "readonly: true", RUN), "warning"],
    [skill("s", "S.", WRITE, "context: fork\nagent: Explore"), "error"],
    [skill("s", "S.", `Launch an \`Explore\` subagent with this prompt:\n\n> ${WRITE}`), "error"],
    [skill("s", "S.", `Launch a \`general-purpose\` subagent with this prompt:\n\n> ${WRITE}`), ""],
  ])("case %#", (files, level) => {
    expect(levels(RULE, files)).toBe(level);
  });

  it("reports a brief at its own line, once for each tool", () => {
    const body = "Launch the `w` agent with this prompt:\n\n> Look around.\n> Run `git log`. Run `git diff`.";
    expect(findingsOf(RULE, { ...agent("w", "tools: Read"), ...skill("s", "S.", body) })).toMatchObject([
      { file: ".claude/skills/s/SKILL.md", line: 9, help: "In .claude/agents/w.md, write `tools: Read, Bash`." },
    ]);
  });
});

describe("an entry that grants nothing", () => {
  const server = { ...PLUGIN, ".mcp.json": '{ "mcpServers": { "tides": {} } }' };

  it("gets the plugin's name, in the body too", () => {
    const files = (name: string) => ({
      ...server,
      ...defined("agents/w.md", `tools: Read, mcp__${name}__*`, `Call \`mcp__${name}__forecast\`.`),
    });
    expect(levels(RULE, files("tides"))).toBe("error");
    expect(fixed(RULE, files("tides"))).toEqual(files("plugin_kit_tides"));
    expect(levels(RULE, files("plugin_kit_tides"))).toBe("");
  });

  it("is respelt in `tools` alone", () => {
    const files = (tool: string) => agent("w", `tools: Read, ${tool}`, "Know your bash.");
    expect(fixed(RULE, files("bash"))).toEqual(files("Bash"));
  });

  it.each([
    ["mcp__tides__forecast, mcp__plugin_kit_tides", ""],
    ["Read, mcp__weather__forecast", ""],
    ["Read, mcp__*", "warning"],
    ["Read, Shell", "warning"],
    ["Bash, Git", ""],
  ])("%s", (tools, level) => {
    expect(levels(RULE, { ...server, ...defined("agents/w.md", `tools: ${tools}`, "Work.") })).toBe(level);
  });
});

describe("an agent of a Gemini CLI extension", () => {
  const extension = { "gemini-extension.json": '{ "name": "kit" }' };
  it.each([
    [{ ...extension, ...defined("agents/w.md", "tools: [read_file]", "Work.") }, ""],
    [{ ...extension, ...defined("agents/w.md", "tools: [Read]", "Work.") }, "error"],
    [{ ...extension, ...PLUGIN, ...defined("agents/w.md", "color: red", "Work.") }, "warning"],
    [{ ...PLUGIN, ...defined("agents/w.md", "color: red", "Work.") }, ""],
  ])("is reported if it does not load: case %#", (files, level) => {
    expect(levels("unreadable-front-matter", files)).toBe(level);
  });
});
