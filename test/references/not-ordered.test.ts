import { expect, it } from "vitest";
import { DESCRIPTION, ECHO, launch, PLAIN } from "../support/examples.ts";
import { agent, checkOf, findingsOf, skill } from "../support/project.ts";

const severitiesOf = (rule: string, files: Record<string, string>) =>
  findingsOf(rule, files).map(({ severity }) => severity);

const converter = skill("convert-doc", "Turn one format into another.");

it.each([
  ["Use the `convert-doc` skill, or `pandoc`, to open it.", "note"],
  ["This agent handles letters and slides. For slides use the `convert-doc` skill.", "error"],
  ["Use the `convert-doc` skill to open a letter or a slide.", "error"],
  ["To open a letter or a slide, use the `convert-doc` skill.", "error"],
  ["Use the `convert-doc` skill or the `scan-doc` skill.", "error"],
])("an agent with no skill tool that is told %j gets: %s", (order, severity) => {
  const files = { ...converter, ...agent("clerk", "tools: Read, Bash", order) };
  expect(severitiesOf("unreachable-skill", files)).toEqual([severity]);
});

it("a brief that offers a means besides the skill is a warning", () => {
  const files = (brief: string) => ({
    ...converter,
    ...agent("clerk", "tools: Read, Bash"),
    ...skill("tally", "Prepare the sheet.", launch(brief, "Launch the `clerk` subagent with this prompt:")),
  });
  expect(severitiesOf("unreachable-skill", files("Use the `convert-doc` skill or `pandoc`."))).toEqual(["warning"]);
  expect(severitiesOf("unreachable-skill", files("Use the `convert-doc` skill."))).toEqual(["error"]);
});

it.each([
  ["For more on rounding, see the `round-sums` skill.", "warning"],
  ["See the `round-sums` skill for further examples.", "warning"],
  ["Use the `round-sums` skill for more than ten rows.", "error"],
])("a missing skill in %j gets: %s", (line, severity) => {
  expect(severitiesOf("dangling-reference", skill("tally", "Prepare the sheet.", line))).toEqual([severity]);
});

it("the directions in a file of prompts are not sent to a worker", () => {
  const files = (title: string) => ({
    ...skill("tally", "Prepare the sheet.", "Spawn a subagent with its prompt from [prompts](prompts.md)."),
    ".claude/skills/tally/prompts.md": `## ${title}\n\nRead SKILL.md first.\n\n## Rows\n\n${PLAIN}\n\n## Sums\n\nAdd them up.\n`,
  });
  expect(severitiesOf("skill-file-handoff", files("How to use"))).toEqual([]);
  expect(severitiesOf("skill-file-handoff", files("Columns"))).toEqual(["error"]);
});

it("a file that lists whom to launch is not their brief", () => {
  const files = (order: string) => ({
    ...skill("tally", "Prepare the sheet.", order),
    "docs/crew.md": "Run /tally to start.\n",
  });
  expect(severitiesOf("delegation-cycle", files("Launch all the subagents in `docs/crew.md`."))).toEqual([]);
  expect(severitiesOf("delegation-cycle", files("Launch a subagent that reads `docs/crew.md`."))).toEqual(["error"]);
});

it("the chosen agents are those listed in the step before", () => {
  const body = `## Pick\n\n- \`npm-reader\`\n- \`pip-reader\`\n\n## Step 2: Launch agents in parallel\n\nStart the chosen agents together.\n\nGive each agent this prompt:\n\n> ${ECHO}`;
  const { sites, findings } = checkOf({
    ...skill("licence-audit", DESCRIPTION, body),
    ...agent("npm-reader", "tools: Read"),
    ...agent("pip-reader", "tools: Read"),
  });
  expect(sites.flatMap(({ launches }) => launches.map((each) => each.agent))).toEqual(["npm-reader", "pip-reader"]);
  expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
});

it.each(["box-reference", "run-box"])("the fork %s describes another skill's job and does not ask for it", (name) => {
  const files = {
    ...skill("licence-audit", DESCRIPTION),
    ...skill(name, "All that the box can do.", DESCRIPTION, "context: fork"),
  };
  expect(checkOf(files).sites).toMatchObject([{ risk: "medium" }]);
  // A fork has its procedure already, so the echo is no warning.
  expect(findingsOf("brief-echoes-skill", files)).toMatchObject([{ severity: "note", subjects: ["licence-audit"] }]);
});
