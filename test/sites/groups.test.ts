import { describe, expect, test } from "vitest";
import { agent, checkOf } from "../support/project.ts";
import { briefsOf, fence, sitesOf, TASK } from "./support.ts";

const FOLDER = ".claude/skills/harbour";
const ARCHIVIST = agent("archivist", "", "File the logs.");
const LONG = "Walk along the quay, write down the name and the length of every boat, and note which ones lie low.";

const agentsOf = (body: string, others = {}) =>
  sitesOf(body, { ...ARCHIVIST, ...others }).map(({ launches }) => launches.map(({ agent }) => agent).join());
const textsOf = (body: string, others = {}) =>
  sitesOf(body, others).map((site) => briefsOf(site).map(({ text }) => text));

describe("an order", () => {
  test.each([
    ["Delegate to archivist for the old logs.", "archivist"],
    ["Run a `tide-reader` with the chart.", "tide-reader"],
    ["Invoke the basin's tide-reader with the chart.", "tide-reader"],
    ["Subagents help. Delegate to `explore` for the charts.", "explore"],
    ["The table is long, so dispatch the `tide-reader` subagent to read it.", "tide-reader"],
    [
      "Use the tide-reader subagent to read the table,\nthen use the wind-reader subagent to read the gauge.",
      "tide-reader,wind-reader",
    ],
    [fence("Step 1\n├── Invoke tide-reader agent\n└── Go home"), "tide-reader"],
  ])("names its workers: %s", (body, names) => expect(agentsOf(body)).toEqual([names]));

  test.each([
    "Subagents help.\n\n1. Dispatch a separate surveyor with the chart.",
    "Spawn parallel counting tasks to cover each basin.",
    "While the kettle boils, you may dispatch a subagent to count the boats.",
    "1. Orchestrator dispatches a subagent to count the boats.",
    "Launch `codex review` in the background.",
    fence('gemini $MODEL -p "$JOB"', "bash"),
    fence(`tmux new-session -d "claude -p '${TASK}'"`, "bash"),
  ])("is found: %s", (body) => expect(sitesOf(body)).toHaveLength(1));

  test.each([
    "Subagents help.\n\n1. Spawn the tide daemon with its config.",
    "Subagents help.\n\n1. Spawn a container with the chart.",
    "In async code, spawn two blocking tasks to read the gauge.",
    "| Agent | Purpose |\n|---|---|\n| `tide-reader` | Water |",
    fence('COMMAND="claude -p"', "bash"),
  ])("is not found: %s", (body) => expect(sitesOf(body)).toEqual([]));

  test("names an agent by its path below the agents folder", () => {
    const nested = { ".opencode/agent/tides/check.md": "---\ndescription: Checks.\n---\nCheck the table." };
    expect(textsOf("Dispatch `tides/check` with the chart.", nested)).toEqual([["Check the table."]]);
  });

  test("stays a site when a call of another agent comes further down", () => {
    const call = fence(`Task(subagent_type="wind-reader", prompt="${TASK}")`);
    const body = `Invoke tide-reader with the chart.\n\n${"Wait.\n\n".repeat(5)}${call}`;
    expect(agentsOf(body)).toEqual(["tide-reader", "wind-reader"]);
  });
});

describe("a group", () => {
  test("is a site for each worker that has a label and a brief", () => {
    const body = `Launch two agents.\n\n**Agent 1: North**\n\n${fence(LONG)}\n\n**Agent 2: South**\n\n${fence(`${LONG} Hurry.`)}`;
    expect(textsOf(body)).toEqual([[LONG], [`${LONG} Hurry.`]]);
  });

  test("is one site where the list only shares out the work", () => {
    const body =
      "Launch two agents:\n\n- Agent 1: count the boats in the north\n- Agent 2: count the boats in the south";
    expect(textsOf(body)).toHaveLength(1);
  });

  test("may be announced in passing, above the names of its agents", () => {
    const body = `When launching each agent:\n\n**tide-reader**:\n> ${TASK}\n\n**wind-reader**:\n> ${LONG}`;
    expect(agentsOf(body)).toEqual(["tide-reader", "wind-reader"]);
  });
});

describe("a template", () => {
  const PROMPT = `You are the counter. ${TASK}`;

  test("may be named from a subfolder of the skill", () => {
    const files = { [`${FOLDER}/references/prompts/count.md`]: PROMPT };
    expect(textsOf("Spawn a subagent with the prompt from `prompts/count.md`.", files)).toEqual([[PROMPT]]);
  });

  test("may be in a collection that is linked further down", () => {
    const collection = `## Counter prompt\n\n${fence(PROMPT)}\n\n## Weigher prompt\n\n${fence("You are the weigher. Weigh it all.")}`;
    const body = "## Step 1\n\nSpawn a counter agent for each basin.\n\n## Files\n\n- references/agent-prompts.md";
    expect(textsOf(body, { [`${FOLDER}/references/agent-prompts.md`]: collection })).toEqual([[PROMPT]]);
  });

  test("may be described in the place of a call's prompt", () => {
    const body =
      "Use the Task tool:\n\n- subagent_type: Explore\n- prompt: the counting template in references/count.md";
    expect(textsOf(body, { [`${FOLDER}/references/count.md`]: PROMPT })[0]).toContain(PROMPT);
  });
});

describe("other harnesses' forms", () => {
  test("a subagent call takes a task", () => {
    const call = fence(`subagent({ agent: "tide-reader", task: "${TASK}" })`, "ts");
    expect(textsOf(call)).toEqual([[TASK, "Read the tide table."]]);
  });

  test("a Gemini CLI command is searched", () => {
    const command = 'description = "Tides"\nprompt = """\n1. Delegate to the `tide-reader` agent with the chart\n"""\n';
    expect(sitesOf("Rest.", { ".gemini/commands/tides.toml": command })).toMatchObject([{ line: 3, kind: "file" }]);
  });

  test.each([
    ["subtask: true", ["fork"]],
    ["agent: counter", ["fork"]],
    ["agent: counter\nsubtask: false", []],
    ["agent: build", []],
  ])("an OpenCode command with %j", (fields, kinds) => {
    const { sites } = checkOf({
      ".opencode/agent/counter.md": "---\ndescription: Counts.\nmode: subagent\n---\nCount.",
      ".opencode/command/count.md": `---\ndescription: Counts boats.\n${fields}\n---\n${TASK}`,
    });
    expect(sites.map(({ kind }) => kind)).toEqual(kinds);
  });
});
