// Each fault in the words that authors use for it, beside words that only look like it.
import { expect, test } from "vitest";
import { findingsOf } from "../support/project.ts";
import { defined, levels, PLUGIN } from "./support.ts";

const helper = (keys: string, body: string) => defined(".claude/agents/helper.md", keys, body);
const host = (body: string) => defined(".claude/skills/go/SKILL.md", "", body);
const kit = (body: string) => ({
  ...PLUGIN,
  ...defined("agents/taster.md", "", "Taste."),
  ...defined("agents/pourer.md", "", "Pour."),
  ...defined("skills/brew/SKILL.md", "", "Brew."),
  ...defined("skills/go/SKILL.md", "", body),
});

test.each([
  ["Your job is to run `make lint` and sum it up.", "error"],
  ["Use Write to keep the report.", "error"],
  ["Create a file named `notes.md` with the results.", "error"],
  ["You should save the results in `results.json`.", "error"],
  ["Commit your changes at the end.", "warning"],
  ["Edit the source files to mend each problem.", "warning"],
  ["Look up the docs online.", "warning"],
  ["Запусти `npm test` и сообщи результат.", "warning"],
  ["Write a report as described in `format.md`.", ""],
  ["Never edit the source files.", ""],
])("a reader is told: %s", (body, level) => {
  expect(levels("worker-lacks-tool", helper("tools: Read", body))).toBe(level);
});

test.each([
  ["Read, Bash", "note"],
  ["Read, Bash(git diff:*)", "warning"],
])("a file can be written through the shell of %s", (tools, level) => {
  expect(levels("worker-lacks-tool", helper(`tools: ${tools}`, "Write your findings to `report.md`."))).toBe(level);
});

test.each([
  ["Dispatch the helper agent to run `npm test` and report the failures.", "warning"],
  ["Launch the `helper` agent and tell it to run `npm test`.", "warning"],
  ["Spawn an `Explore` subagent. The subagent should write its findings to `map.md`.", "warning"],
  ["Launch the `helper` agent to review the code, then run `npm test`.", ""],
  ["Launch an Explore agent to map the code → write `map.md`", ""],
])("a launch says: %s", (body, level) => {
  expect(levels("worker-lacks-tool", { ...helper("tools: Read", "Help."), ...host(body) })).toBe(level);
});

test("only a plugin's agent loses the servers that it defines", () => {
  const keys = "mcpServers:\n  - tides:\n      command: tides";
  expect(levels("worker-lacks-tool", { ...PLUGIN, ...defined("agents/a.md", keys, "Work.") })).toBe("warning");
  expect(levels("worker-lacks-tool", helper(keys, "Work."))).toBe("");
});

test.each([
  ["- Task taster(the tea)", "error"],
  ["Launch the `taster` agent on the tea.", "warning"],
  ["Dispatch the taster subagent with the tea.", "note"],
])("a plugin says: %s", (body, level) => {
  expect(levels("unqualified-agent-type", kit(body))).toBe(level);
});

test("a plugin gets one warning for all its bare names in prose", () => {
  const files = {
    ...kit("Launch the `taster` agent on the tea."),
    ...defined("skills/serve/SKILL.md", "", "Launch the `pourer` agent on the tea."),
  };
  expect(findingsOf("unqualified-agent-type", files).map(({ related }) => related?.length)).toEqual([1]);
});

test.each([
  ["**Required:** Use old:brew", "warning"],
  ["Load `old:brew` before you start.", "warning"],
  ['Agent(subagent_type="old:taster")', "warning"],
  ['Agent(subagent_type="old:taster")\n\nAgent(subagent_type="old:pourer")', "error,error"],
  ['Agent(subagent_type="other:taster")\n\nAgent(subagent_type="other:cook")', "note,note"],
  ["Run `build:brew` first.", ""],
])("another prefix stands before a plugin's own name: %s", (body, level) => {
  expect(levels("dangling-reference", kit(body))).toBe(level);
});

test("a plugin that the project needs is no wrong prefix", () => {
  const manifest = { ".claude-plugin/plugin.json": '{ "name": "kit", "dependencies": ["old"] }' };
  expect(levels("dangling-reference", { ...kit('Agent(subagent_type="old:taster")'), ...manifest })).toBe("note");
});

test("an agent in a skill's folder is loaded if the manifest lists it", () => {
  const files = { ...kit("Go."), ...defined("skills/go/agents/cook.md", "tools: Read", "Run `npm test`.") };
  const manifest = { ".claude-plugin/plugin.json": '{ "name": "kit", "agents": ["./skills/go/agents/cook.md"] }' };
  expect(levels("worker-lacks-tool", { ...files, ...manifest })).toBe("error");
});

test("a ban in Japanese is no order to ask", () => {
  expect(levels("worker-cannot-ask", helper("", "AskUserQuestionは使うな。"))).toBe("");
});

test("an agent that the manifest's list leaves out is not loaded", () => {
  const manifest = { ".claude-plugin/plugin.json": '{ "name": "kit", "agents": ["./agents/taster.md"] }' };
  const findings = findingsOf("unreadable-front-matter", { ...kit("Go."), ...manifest });
  expect(findings.map(({ file }) => file)).toEqual(["agents/pourer.md"]);
});

test.each([
  "Do not proceed until the user confirms.",
  "Show the plan and ask for approval.",
  "Always ask before deleting a file.",
  "Let the user choose one of the options.",
])("a worker cannot: %s", (body) => {
  expect(levels("worker-cannot-ask", helper("", body))).toBe("warning");
});

test.each([
  ["Before you start, read:\n\n- `../references/style.md`", "error"],
  ["Follow the rules in ../references/style.md.", "warning"],
  ["Read `templates/plan.md` first.", "warning"],
])("a plugin's agent cannot: %s", (body, level) => {
  const files = { ...PLUGIN, "references/style.md": "x", "templates/plan.md": "x" };
  expect(levels("unresolvable-worker-path", { ...files, ...defined("agents/a.md", "", body) })).toBe(level);
});

test.each([
  ["Launch a subagent with `prompt.md`, setting `{{file}}` to the path.", "Review {{target}}.", "warning"],
  ["Launch a subagent with the prompt in `prompt.md`, unchanged.", "Review {{TARGET}}.", "warning"],
  ["Launch a subagent using `prompt.md`. Fill in FILE and PLAN.", "Check {FILE} and {PLAN} for {READER}.", "warning"],
  ["Launch a subagent using `prompt.md`. Replace <file> with the path.", "Review <file_path>.", "warning"],
  ["Launch a subagent using `prompt.md`. Replace <file> with the path.", "<task>Review <file>.</task>", ""],
])("a template is sent by: %s", (body, template, level) => {
  const files = { ...host(body), ".claude/skills/go/prompt.md": `You are a reviewer.\n\n${template}` };
  expect(levels("unfilled-placeholder", files)).toBe(level);
});

test.each([
  "List the open issues with `gh issue list`. Launch one subagent per issue, in parallel.",
  "For every failing test, dispatch a separate agent to fix it.",
  "Launch a subagent for each module that you find, all at once.",
])("there is no cap in: %s", (body) => {
  expect(levels("unbounded-fan-out", host(body))).toBe("warning");
});
