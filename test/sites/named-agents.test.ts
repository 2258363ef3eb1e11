import { expect, test } from "vitest";
import { briefsOf, fence, sitesOf, TASK, withHost } from "./support.ts";

const step = (body: string) => `Subagents are at hand.\n\n## Step 1: Read\n\n${body}`;
const agentsIn = (body: string) => sitesOf(body).map(({ launches }) => launches.map(({ agent }) => agent).join());
const linesOf = (body: string) => {
  const lines = Object.values(withHost(body))[0].split("\n");
  return sitesOf(body).map(({ line }) => lines[line - 1]);
};

test.each([
  "Route each odd reading to **`tide-reader`**.",
  "Before sailing, confirm it with the `tide-reader` agent.",
  "Cross-check depths using `tide-reader` subagent.",
  "Request a forecast from the `tide-reader` agent.",
  "Dispatch the open questions — those of today and of last week — to a `tide-reader` subagent.",
  "Dispatch, in one message, the `tide-reader` agent.",
  "Launch at least 2 `tide-reader` agents.",
  "Spawn no more than three `tide-reader` agents.",
  "Begin by launching the `tide-reader` agent.",
  "I'll use the tide-reader agent to read the chart.",
  "Re-run `tide-reader` on the new chart.",
  "**Invoke**: `tide-reader`",
  "Launch in parallel: `tide-reader`",
])("a step names its doer: %s", (body) => {
  expect(agentsIn(step(body))).toEqual(["tide-reader"]);
});

test.each([
  "Wait for the `tide-reader` agent to finish.",
  "Get the table from the `tide-reader` agent.",
  "Share the chart with the `tide-reader` agent.",
  "Do not route it to `tide-reader`.",
  "Table generated via `tide-reader` agent.",
  "Make the `tide-reader` agent faster.",
  `Run in parallel:\n\n${fence("git status\ngit log -3")}`,
])("a step only speaks of an agent: %s", (body) => {
  expect(sitesOf(step(body))).toEqual([]);
});

test.each([
  fence(`Task for @agent-tide-reader:\n${TASK}`),
  fence(`Task: tide-reader\nprompt: ${TASK}`),
  `Spawn one:\n\n${fence(`Task tool (tide-reader):\n  ${TASK}`)}`,
  `- \`subagent_type\`: \`tide-reader\`\n- Task: "${TASK}"`,
  `**Agent:** tide-reader\n\n**Task:** ${TASK}`,
  `Prompt for \`tide-reader\`:\n\n${fence(TASK)}`,
  `### Launch the survey\n\n**\`tide-reader\`:**\n\n${fence(TASK)}`,
  `Dispatch a subagent. It works alone.\n\n<subagent_prompt>\n${TASK}\n</subagent_prompt>`,
])("the brief is just the task: %s", (body) => {
  expect(sitesOf(step(body)).map((site) => briefsOf(site)[0].text)).toEqual([TASK]);
});

test("a prompt with no quote marks runs to the end of its fence", () => {
  const prompt = `${TASK}\n\nThen weigh them.`;
  const [site] = sitesOf(fence(`Subagent: tide-reader\nPrompt: ${prompt}`));
  expect(briefsOf(site)[0].text).toBe(prompt);
});

test("a pipe may open the line of a command", () => {
  expect(sitesOf(fence("./make-prompt \\\n| claude -p", "bash")).map(({ kind }) => kind)).toEqual(["cli"]);
});

test("like steps are each a site, whatever words their titles hold", () => {
  const titles = ["1. Depth check", "2. Pilot brief", "3. Berth usage review"];
  const body = titles.map((title) => `## ${title}\n\nSpawn a subagent to do it.`).join("\n\n");
  expect(sitesOf(body)).toHaveLength(3);
});

test("a worker's section is not swallowed by the launch above it", () => {
  const body =
    "## Go\n\nSpawn the `tide-reader` agent.\n\n### Agent B\n\nUse the `wind-reader` agent. It reads the gauge.";
  expect(agentsIn(body)).toEqual(["tide-reader", "wind-reader"]);
});

test("a site starts where its prompt is handed over", () => {
  const label = "**Spawn prompt**:";
  const body = `Spawn a subagent.\n\n${"Mind the tide.\n\n".repeat(6)}${label}\n\n${fence(TASK)}`;
  expect(linesOf(body)).toEqual([label]);
});

test.each([
  `If the user stops, tell them:\n\n${fence("Run it again tomorrow.")}`,
  `Then dispatch:\n\n${fence('# Look first\nnotes.search { q: "boats" }')}`,
])("words for the user or another tool are no brief: %s", (body) => {
  expect(sitesOf(`Spawn a subagent to count the boats. Wait.\n\n${body}`).flatMap(briefsOf)).toEqual([]);
});

test("an archived to-do list is no procedure", () => {
  expect(sitesOf("Move old items to TODO.old.md.", { "TODO.old.md": "Spawn a subagent to count the boats." })).toEqual(
    [],
  );
});
