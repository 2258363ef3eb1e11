import { expect, test } from "vitest";
import { fence, sitesOf, TASK } from "./support.ts";

const step = (body: string) => `Subagents are at hand.\n\n## Step 1: Read\n\n${body}`;
const READERS = "1. `tide-reader`\n2. `wind-reader`";

test.each([
  "1. Run tide-reader to check the tide.",
  "Use the **tide-reader** to check the tide.",
  "Open the chart. Use the\n   `tide-reader` to check it.",
  "Open the chart. @tide-reader check the tide.",
  step(`If the chart is old, use tide-reader:\n\n${fence(TASK)}`),
  "Task tool:\n\n- `subagent_type`: `tide-reader`\n- `description`: tides",
])("finds the agent: %s", (body) => {
  expect(sitesOf(body)).toMatchObject([{ launches: [{ agent: "tide-reader" }] }]);
});

test.each([
  `## Create a Task\n\n${fence(TASK)}`,
  "## Step 1: Execute One Task Per Day\n\nCount the boats.",
  "The chart is approved. @tide-reader presents the result later.",
  "## Tags\n\n- #tide-reader",
  "1. **tide-reader.** Depths and times.",
  "1. Invoke LLM judge with a strict prompt for the count.",
  fence("1. The count ends\n   Agent: tide-reader\n   Score: 0.5", "text"),
  "- [x] Explain the lead-worker\n  prompt to new staff",
  `## Dispatch\n\n${"Look at the sea. ".repeat(50)}\n\n### The \`tide-reader\` agent`,
])("is no site: %s", (body) => {
  expect(sitesOf(body)).toEqual([]);
});

test.each([
  `Run the critic with this prompt:\n\n${fence(TASK)}`,
  step("Invoke all auditors in parallel for the north basin."),
  step("Run the scouts over the basins, with three Task calls."),
  step("If subagents are allowed, run an independent critic for the plan."),
])("a role is a worker: %s", (body) => {
  expect(sitesOf(body)).toHaveLength(1);
});

test.each([step("Run the validators in parallel."), "Run the workers in parallel."])(
  "a role is no worker: %s",
  (body) => {
    expect(sitesOf(body)).toEqual([]);
  },
);

test.each([`Invoke these agents in parallel:\n\n${READERS}`, step(`Invoke these two reviewers:\n\n${READERS}`)])(
  "an order takes the agents listed below it: %s",
  (body) => {
    expect(sitesOf(body)).toMatchObject([{ launches: [{ agent: "tide-reader" }, { agent: "wind-reader" }] }]);
  },
);

test("Cursor's `agent` is a command only where a command stands", () => {
  const sitesOfLine = (line: string) => sitesOf(fence(line, "bash"));
  for (const lead of ["", "timeout 60 ", "cd north && "])
    expect(sitesOfLine(`${lead}agent -p -f "${TASK}"`)).toMatchObject([{ kind: "cli", harness: "cursor" }]);
  expect(sitesOfLine("buoyctl agent -p 8080")).toEqual([]);
});

test("a call with an elided prompt is a site under an order that gives it a task", () => {
  const body = `Spawn a subagent to count the boats.\n\n${fence('Task(subagent_type="Explore", prompt="...")')}`;
  expect(sitesOf("Sail.", { ".claude/skills/harbour/references/ways.md": body })).toHaveLength(1);
});

test.each([
  ['Task(subagent_type="general-purpose", prompt="...")', 0],
  [`Task(subagent_type="general-purpose", prompt="${TASK}")`, 1],
])("a reference file may show only the shape of a call: %s", (call, count) => {
  expect(sitesOf("Sail.", { ".claude/skills/harbour/references/ways.md": fence(call) })).toHaveLength(count);
  expect(sitesOf(fence(call))).toHaveLength(1);
});
