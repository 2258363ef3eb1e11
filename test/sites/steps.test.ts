import { expect, test } from "vitest";
import { briefsOf, FORMS, fence, ORDERS, sitesOf, TASK } from "./support.ts";

const FOLDER = ".claude/skills/harbour";
const agentsIn = (body: string) => sitesOf(body).map(({ launches }) => launches.map(({ agent }) => agent).join());
const call = fence(`Task(subagent_type="tide-reader", prompt="${TASK}")`);

test.each([
  "Call `tide-reader` on the chart.",
  "Use `@tide-reader` to read the chart.",
  fence("Task (tide-reader): read the chart"),
  "Use @tide-reader for the chart.",
  "Subagent: tide-reader",
  "Open the chart. Then Task(tide-reader) with its path.",
  "## Chart integration\n\nIf there is a chart, spawn the `tide-reader` agent alongside the others.",
])("an order names a defined agent: %s", (body) => {
  expect(agentsIn(body)).toEqual(["tide-reader"]);
});

test.each([
  ["after 'then'", `${call}\n\nThen launch the \`tide-reader\` agent.`],
  ["in a section of its own", `## Dawn\n\nInvoke \`tide-reader\` via Task tool.\n\n## Dusk\n\n${call}`],
])("the same agent is launched again %s", (_, body) => {
  expect(agentsIn(body)).toEqual(["tide-reader", "tide-reader"]);
});

test.each([
  "## Delegate to Tide-Reader Agent\n\nLaunch the tide-reader agent via the Task tool.",
  "**Dispatch tide-reader subagent:**\n\nUse the Task tool with port:tide-reader type.",
])("two spellings of an agent make one site: %s", (body) => {
  expect(sitesOf(body)).toHaveLength(1);
});

test("a numbered step is no advice, whatever its title", () => {
  expect(sitesOf(`## Step 1: Count\n\n${FORMS.quote[0]}\n\n## Step 2: Summary\n\n${ORDERS[0]}`)).toHaveLength(2);
});

test("a worker's task may stand under its letter", () => {
  const [site] = sitesOf(`Launch one subagent:\n\n**Worker A:**\n${TASK}`);
  expect(briefsOf(site)[0].text).toContain(TASK);
});

test.each([
  ["worker.md", "Start one worker per basin using the prompt in [worker.md](worker.md)."],
  ["prompts/count.txt", "Spawn a subagent with the prompt in `prompts/count.txt`."],
  ["count.txt", fence("cat count.txt | claude -p", "bash")],
])("the brief is the file %s", (file, body) => {
  const sites = sitesOf(body, { [`${FOLDER}/${file}`]: TASK });
  expect(sites.map(briefsOf)).toMatchObject([[{ file: `${FOLDER}/${file}`, text: TASK }]]);
});

test("a text file of data is no brief", () => {
  const sites = sitesOf("Spawn a subagent that reads `boats.txt`.", { [`${FOLDER}/boats.txt`]: "Gull, Tern" });
  expect(sites.map(briefsOf)).toEqual([[]]);
});

test("a fence inside a prompt's fence does not end the prompt or hide what follows", () => {
  const brief = `${TASK}\n\n${fence("## Boats", "text")}\n\nReport the total.`;
  const sites = sitesOf(`Spawn a subagent with this prompt:\n\n${fence(brief)}\n\n## Next\n\n${FORMS.quote[0]}`);
  expect(sites.map((site) => briefsOf(site)[0].text)).toEqual([brief, TASK]);
});

test.each([
  ["SKILL.md", true],
  ["the sub-skill SKILL.md", undefined],
  ["that skill's SKILL.md", undefined],
])("a worker that is sent to %s is handed its host: %s", (file, isHost) => {
  expect(sitesOf(`Spawn a subagent and tell it to read ${file}.`)[0].handsOverHost).toBe(isHost);
});

test.each([
  ["chart.md", undefined],
  ["`<task_folder>/chart.md`", undefined],
  ["`.claude/commands/chart.md`", true],
])("only a path with its folder is the command, and not its output: %s", (path, isHost) => {
  const command = {
    ".claude/commands/chart.md": `Invoke \`tide-reader\` via Task tool with the full ${path} content.`,
  };
  const sites = sitesOf("Sail.", command);
  expect(sites.map(({ handsOverHost }) => handsOverHost)).toEqual([isHost]);
});

test("a command in a sentence may take its prompt from a variable", () => {
  expect(sitesOf('Execute `codex exec "$PROMPT" --json`.')).toMatchObject([{ kind: "cli", harness: "codex" }]);
});
