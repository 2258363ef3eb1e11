// Each case pairs a text that only looks like a fault with its nearest real one.
import { expect, it } from "vitest";
import { DESCRIPTION, ECHO, launch, unguarded } from "../support/examples.ts";
import { agent, findingsOf, skill } from "../support/project.ts";

const severitiesOf = (rule: string, files: Record<string, string>) =>
  findingsOf(rule, files).map(({ severity }) => severity);

const copilotAgent = (keys: string) => ({
  ".github/skills/tide-tables/SKILL.md": "---\nname: tide-tables\ndescription: Look up tides.\n---\nLook them up.\n",
  ".github/agents/pilot.agent.md": `---\ndescription: Plans a passage.\n${keys}\n---\nUse the \`tide-tables\` skill.\n`,
});

it.each([
  ["tools: [read]\ntarget: vscode", "warning"],
  ["tools: [read/readFile]", "warning"],
  ["tools: [read, codebase]", "warning"],
  ["tools: [read]\nhandoffs: []", "warning"],
  ["tools: [read, harbour/get_skill]", "warning"],
  ["tools: [read, harbour/get_depth]", "error"],
  ["tools: [read/readFile]\ntarget: github-copilot", "error"],
])("an agent with %j and no skill tool gets: %s", (keys, severity) => {
  expect(severitiesOf("unreachable-skill", copilotAgent(keys))).toEqual([severity]);
});

it("loose YAML is an error only in an agent that is not written for VS Code", () => {
  const loose = (tools: string) => copilotAgent(`name: Pilot: coastal\ntools: [${tools}]`);
  expect(severitiesOf("unreadable-front-matter", loose("search/codebase"))).toEqual(["warning"]);
  expect(severitiesOf("unreadable-front-matter", loose("view"))).toEqual(["error"]);
});

it("a command in a TOML file exists", () => {
  const plugin = {
    ".claude-plugin/plugin.json": '{ "name": "port" }',
    "skills/berths/SKILL.md": "---\ndescription: Assign berths.\n---\nRun `/port:survey` first.",
  };
  expect(severitiesOf("dangling-reference", plugin)).toEqual(["error"]);
  expect(severitiesOf("dangling-reference", { ...plugin, "commands/port/survey.toml": 'prompt = "Go."' })).toEqual([]);
});

it("the start of a name that the file gives in full is no error", () => {
  const files = (more: string) => ({
    ...skill("tide-table-lookup", "Look up tides."),
    ...unguarded("tally", `Use the tide-table skill.${more}`),
  });
  expect(severitiesOf("dangling-reference", files(" It is `tide-table-lookup`."))).toEqual(["warning"]);
  expect(severitiesOf("dangling-reference", files(""))).toEqual(["error"]);
});

it("a form to fill in is no step", () => {
  const files = { ...unguarded(), ".claude/skills/tally/templates/sheet.md": "Use the `round-off` skill." };
  expect(severitiesOf("dangling-reference", files)).toEqual(["warning"]);
});

it.each([
  ["You are running the /tally routine for one sheet. Add its rows.", []],
  ["Follow the tally skill's checklist.", []],
  ["Run the /tally routine for one sheet.", ["error"]],
])("the brief %j makes these cycles: %j", (brief, severities) => {
  expect(severitiesOf("delegation-cycle", unguarded("tally", launch(brief)))).toEqual(severities);
});

it("a fork that misnames its agent does not get that agent's orders", () => {
  const files = (name: string) => ({
    ...skill("tally", "Prepare the sheet.", "Add the rows.", "context: fork\nagent: row-adder"),
    ...skill("recount", "Check a sum.", launch("Use the `tally` skill.")),
    ".claude/agents/row-adder.md": `---\nname: ${name}\ndescription: Adds rows.\n---\nUse the \`recount\` skill.`,
  });
  expect(severitiesOf("delegation-cycle", files("Row Adder"))).toEqual(["warning"]);
  expect(severitiesOf("delegation-cycle", files("row-adder"))).toEqual(["error"]);
});

it("a prompt that trails off is a sample", () => {
  const files = (end: string) =>
    skill(
      "licence-audit",
      DESCRIPTION,
      `Task(subagent_type="general-purpose", prompt="Audit the licences of third-party dependencies${end}")`,
    );
  expect(severitiesOf("brief-echoes-host", files("..."))).toEqual(["warning"]);
  expect(severitiesOf("brief-echoes-host", files("."))).toEqual(["error"]);
});

it("an agent's file that echoes its host is one error, and each prompt is another", () => {
  const twice = (step: string) => skill("licence-audit", DESCRIPTION, `## Server\n\n${step}\n\n## Client\n\n${step}`);
  const byFile = { ...twice("Launch the `counsel` subagent."), ...agent("counsel", "", ECHO) };
  expect(severitiesOf("brief-echoes-host", byFile)).toEqual(["error"]);
  expect(severitiesOf("brief-echoes-host", twice(launch(ECHO)))).toEqual(["error", "error"]);
});
