import { expect, test } from "vitest";
import { briefsOf, fence, open, sitesOf, TASK, withHost } from "./support.ts";

const FOLDER = ".claude/skills/harbour";
const textsOf = (body: string, others = {}) =>
  sitesOf(body, others).map((site) => briefsOf(site).map(({ text }) => text));

test.each([
  ["a quote below a list", "- Spawn a subagent to count the boats\n\n> For tides, see the other skill."],
  ["a link back", "**Hand the count to a subagent**\n\n> Back to [the start](start.md)"],
  ["another tool's call", `Spawn a subagent to count:\n\n${fence('ledger.search("north basin", all boats)')}`],
  ["a list of samples", `Spawn a subagent to count.\n\n**Example prompts**:\n- "${TASK}"`],
  ["a placeholder", fence('Task(subagent_type="Explore", prompt="<what the user asked>")')],
  ["three dots", fence('Task(subagent_type="Explore", prompt="...")')],
])("%s is no brief", (_, body) => {
  expect(textsOf(body)).toEqual([[]]);
});

test.each([
  ["after the call", `Task(subagent_type="Explore"): ${TASK}`, TASK],
  ["in a list after the call", `Task(subagent_type="Explore"): Do this:\n\n1. ${TASK}`, `Do this:\n\n1. ${TASK}`],
  ["below two orders", `Hand the count to a subagent:\n\nUse the Task tool with the basin:\n\n${fence(TASK)}`, TASK],
  ["under a case", `Launch a subagent to count:\n\n**In a big basin:**\n- ${TASK}`, `count:\n${TASK}`],
  ["in a quote that resumes", `Spawn a subagent:\n\n> Go on.\n\n${TASK}\n>\n> Stop.`, `Go on.\n\n${TASK}\n\nStop.`],
])("the brief may stand %s", (_, body, text) => {
  expect(textsOf(body)).toEqual([[text]]);
});

test.each([
  "1. Fill in [it](prompts/boat-prompt.md).\n2. Add the date.\n3. Add the basin.\n4. Add the tide.\n5. Spawn a `general-purpose` subagent with the filled prompt.",
  "Spawn a subagent for each basin. Each gets the boat prompt.",
  "One `Task` call per basin. Use `prompts/boat-prompt.md` verbatim.",
])("a template need not be linked by the order: %s", (body) => {
  expect(textsOf(body, { [`${FOLDER}/prompts/boat-prompt.md`]: TASK })).toEqual([[TASK]]);
});

test("every worker of a long group has its brief, beside a file that they share", () => {
  const workers = Array.from({ length: 14 }, (_, n) => `**Agent ${n % 10}**\n- ${TASK}\n- Weigh them.`);
  const body = `Launch agents in parallel, each to read \`rules.md\`.\n\n${workers.join("\n\n")}`;
  const [site] = sitesOf(body, { [`${FOLDER}/rules.md`]: "Count twice." });
  expect(site.launches.map(({ briefs }) => briefs.length)).toEqual(workers.map(() => 2));
});

test("two orders that each bring in a worker are two sites", () => {
  expect(sitesOf("Spawn one subagent per basin.\n\nFor the sum, spawn a subagent with the totals:")).toHaveLength(2);
});

test("an agent's file that shows its own launch holds no site", () => {
  const text = `---\nname: pilot\ndescription: Steers.\n---\n${fence(`Task(subagent_type="pilot", prompt="${TASK}")`)}`;
  expect(sitesOf("", { ".claude/agents/pilot.md": text })).toEqual([]);
});

test("a file called AGENT.md does not hide the other agents", () => {
  const files = withHost("Invoke the pilot agent to steer.", {
    ".claude/agents/pilot.md": "---\nname: pilot\ndescription: Steers.\n---\nSteer.",
    ".claude/agents/old/AGENT.md": "---\nname: old\ndescription: Rows.\n---\nRow.",
  });
  expect(open(files).finder.all()).toMatchObject([{ launches: [{ agent: "pilot" }] }]);
});

test("the only order of a numbered step is a site, though it says little", () => {
  const body = `## Step 1\n\nSpawn a subagent:\n\n> ${TASK}\n\n## Step 2\n\nAt noon, launch the harbour agents.`;
  expect(sitesOf(body).map(({ kind }) => kind)).toEqual(["block", "improvised"]);
});

test("an agent's name may have spaces", () => {
  const file = { ".github/agents/pilot.agent.md": "---\nname: Night Pilot\ndescription: Steers.\n---\nSteer." };
  expect(textsOf("Run `Night Pilot` and wait.", file)).toEqual([["Steer."]]);
});
