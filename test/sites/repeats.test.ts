import { expect, test } from "vitest";
import { briefsOf, fence, sitesOf, TASK } from "./support.ts";

const agentsIn = (body: string) => sitesOf(body).map(({ launches }) => launches.map(({ agent }) => agent));

test.each([
  "Have `tide-reader` check the tide.",
  "Send the chart to `tide-reader`.",
  "Use tide-reader to check the tide.",
  "@tide-reader check the tide.",
  "Ask @tide-reader for the tide.",
  "## Step 2\n\n**Agent:** `tide-reader`\n\nCheck the tide.",
  "This command invokes the **tide-reader** agent to check the tide.",
  "1. Reads the chart\n2. Spawns the `tide-reader` agent to check the tide",
  "Run these agents:\n\n| Agent | Job |\n|-|-|\n| tide-reader | tides |",
  '**Required**: Agent(subagent_type="tide-reader")',
])("names its agent: %s", (body) => {
  expect(agentsIn(body)).toEqual([["tide-reader"]]);
});

test("a report of a launch gives way to the order", () => {
  const body = "This skill invokes the `tide-reader` agent.\n\n## Go\n\nSpawn `tide-reader` to check the tide.";
  expect(sitesOf(body)).toMatchObject([{ directive: "Spawn `tide-reader` to check the tide." }]);
});

test.each([
  "**Calm** — launch 2 Haiku agents:\n\nCount the boats.\n\n**Storm** — launch 1 Haiku agent:\n\nCount the wrecks.",
  "Spawn `tide-reader` to read the tide.\n\nSpawn a second `tide-reader` agent for the estuary.",
  "1. Spawn `tide-reader` to read the tide.\n2. Spawn a fresh subagent.\n   It should mend the chart.",
])("is two launches: %s", (body) => {
  expect(sitesOf(body)).toHaveLength(2);
});

test.each([
  "Read [the brief](counting.md). Then spawn a subagent with it.",
  "1. Read the prompt in `prompts/count.md`.\n2. Spawn a subagent with that prompt.",
])("takes the template that was just read: %s", (body) => {
  const files = { ".claude/skills/harbour/counting.md": TASK, ".claude/skills/harbour/prompts/count.md": TASK };
  expect(sitesOf(body, files).flatMap(briefsOf)).toMatchObject([{ form: "template", text: TASK }]);
});

test("a brief needs no spaces", () => {
  const brief = "数一数北边港池里有多少条船。";
  expect(sitesOf(`Spawn a subagent with this prompt:\n\n${fence(brief)}`).flatMap(briefsOf)).toMatchObject([
    { text: brief },
  ]);
});
