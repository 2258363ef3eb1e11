import { describe, expect, test } from "vitest";
import { briefsOf, fence, sitesOf, TASK } from "./support.ts";

const FOLDER = ".claude/skills/harbour";
const PROMPT = `You are the counter. ${TASK}`;
const OTHER = "You are the weigher. Weigh the catch of every boat.";

const textsOf = (body: string, others = {}) =>
  sitesOf(body, others).map((site) => briefsOf(site).map(({ text }) => text));
const agentsOf = (body: string) => sitesOf(body).map(({ launches }) => launches.map(({ agent }) => agent).join());

describe("a prompt that is kept apart from its order", () => {
  test("is found after the steps of its section", () => {
    const steps = "## Count\n\n1. Spawn a subagent for the basin.\n2. Wait.\n3. Note the total.";
    expect(textsOf(`${steps}\n\n**Spawn template:**\n\n${fence(PROMPT)}`)).toEqual([[PROMPT]]);
  });

  test("goes to the worker that its heading names", () => {
    const steps =
      "## Go\n\n1. Spawn a counting agent per basin.\n2. Spawn a weighing agent per boat.\n\n## Rest\n\nSleep.";
    const kept = `## Weighing prompt\n\n${fence(OTHER)}\n\n## Counting prompt\n\n${fence(PROMPT)}`;
    expect(textsOf(`${steps}\n\n${kept}`)).toEqual([[PROMPT], [OTHER]]);
  });

  test.each(["COUNT_PROMPT", "countPrompt(basin)"])("goes to the call that names it %s", (name) => {
    const call = fence(`Task(subagent_type="Explore", prompt=${name})`);
    const kept = `## Weigh prompt\n\n${fence(OTHER)}\n\n## Count prompt\n\n${fence(PROMPT)}`;
    expect(textsOf(`## Go\n\n${call}\n\n${kept}`)).toEqual([[PROMPT]]);
  });

  test("is one prompt under a title and a label", () => {
    const kept = `## Agent prompt\n\nUse this prompt for every agent:\n\n${fence(PROMPT)}`;
    expect(textsOf(`## Go\n\n1. Spawn a subagent per basin.\n\n## Rest\n\nSleep.\n\n${kept}`).flat()).toEqual([PROMPT]);
  });

  test("holds no site of the host", () => {
    const prompt = `${PROMPT}\nSpawn tide-reader for the depths.`;
    expect(textsOf(`## Go\n\n1. Spawn a subagent per basin.\n2. Wait.\n\n**Prompt:**\n\n${fence(prompt)}`)).toEqual([
      [prompt],
    ]);
  });

  test("is a site if no order sends it", () => {
    expect(textsOf(`Subagents help.\n\n## Count\n\n**Prompt template per agent:**\n\n${fence(PROMPT)}`)).toEqual([
      [PROMPT],
    ]);
  });

  test("goes to no order if it is one of several with no name", () => {
    const kept = (title: string) => `## ${title}\n\n### Agent prompt\n\n${fence(PROMPT)}`;
    const body = `${kept("Dawn")}\n\n${kept("Dusk")}\n\n## Noon\n\n1. Spawn a subagent per basin.`;
    expect(textsOf(body)).toEqual([[PROMPT], [PROMPT], []]);
  });

  test.each([
    "**Standard prompt:**\n\nOffer a choice:",
    "Prompt the user with:",
    "**Report template:**",
    "**System prompt:**",
  ])("is not one under %s", (label) => {
    expect(textsOf(`## Go\n\n1. Spawn a subagent per basin.\n2. Wait.\n\n${label}\n\n${fence(PROMPT)}`)).toEqual([[]]);
  });
});

describe("templates", () => {
  const files = { [`${FOLDER}/boat-counter-prompt.md`]: PROMPT, [`${FOLDER}/weigher-prompt.md`]: OTHER };

  test("a worker's role names the prompt file beside the procedure", () => {
    const body =
      "## Go\n\n1. Dispatch a boat counter agent.\n2. Dispatch a weigher agent.\n3. Dispatch a net mender agent.";
    expect(textsOf(body, files)).toEqual([[PROMPT], [OTHER], []]);
  });

  test("a title in the order's section names the file, unless that is a form for output", () => {
    const titled = { [`${FOLDER}/subagent-template.md`]: PROMPT, [`${FOLDER}/report-template.md`]: OTHER };
    const order = "## Go\n\nSpawn a subagent per basin.\n\n";
    const fill = "Fill in the subagent template, and then the report template.";
    expect(textsOf(order + fill, titled)).toEqual([[PROMPT]]);
    expect(textsOf(`${order}## Later\n\n${fill}`, titled)).toEqual([[]]);
  });

  test("a table may have a column of briefs", () => {
    const table = "| Lens | Brief | Notes |\n|---|---|---|\n| Boats | [a](a.md) | c.md |\n| Catch | `b.md` | |";
    const lenses = { [`${FOLDER}/a.md`]: PROMPT, [`${FOLDER}/b.md`]: OTHER, [`${FOLDER}/c.md`]: "Old notes." };
    expect(textsOf(`Spawn two subagents:\n\n${table}`, lenses)).toEqual([[PROMPT, OTHER]]);
  });

  test.each([
    "Spawn a subagent to count.\n\nRead `count.md` for the limits, the inputs and the prompt.",
    "Spawn a subagent to count (see `count-prompt.md`).",
    fence('Task(subagent_type="Explore", prompt="{the text of count-prompt.md}")'),
  ])("is named by: %s", (body) => {
    const [texts] = textsOf(body, { [`${FOLDER}/count.md`]: PROMPT, [`${FOLDER}/count-prompt.md`]: PROMPT });
    expect(texts).toContain(PROMPT);
  });

  test("of several prompts in one file, a worker gets its own, and a group gets all", () => {
    const prompts = { [`${FOLDER}/prompts.md`]: `## Counter\n\n${fence(PROMPT)}\n\n## Weigher\n\n${fence(OTHER)}` };
    expect(textsOf("Spawn a weigher agent with its prompt from `prompts.md`.", prompts)).toEqual([[OTHER]]);
    const [group] = sitesOf("Spawn two agents with the prompts from `prompts.md`.", prompts);
    expect(group.launches.map(({ briefs }) => briefs.map(({ text }) => text))).toEqual([[PROMPT], [OTHER]]);
  });

  test("a guide that the worker reads is a template", () => {
    const body = "Spawn a subagent that reads `basin-guide.md`.";
    const guide = (text: string) => textsOf(body, { [`${FOLDER}/basin-guide.md`]: text });
    expect(guide(TASK)).toEqual([[TASK]]);
  });
});

test.each([
  `Spawn a subagent for the basin. Your goal is to find:\n\n- ${TASK}`,
  `Spawn a subagent to look for:\n\n- ${TASK}`,
  `Spawn a subagent for the basin.\n\nProvide these details:\n\n- ${TASK}`,
  `1. Spawn one agent per basin.\n   - Each agent receives the chart\n   - ${TASK}`,
  `Spawn two agents.\n\n**Agent "north"**\n\n- ${TASK}`,
])("a list is the worker's task: %s", (body) => {
  expect(textsOf(body)).toEqual([[expect.stringContaining(TASK)]]);
});

test.each(["It returns:", "Scale by size:"])("a list under %s is no task", (words) => {
  expect(textsOf(`Spawn a subagent for the basin. ${words}\n\n- the number of boats`)).toEqual([[]]);
});

describe("one launch that is spoken of twice", () => {
  const launch = `Spawn a counting subagent with this prompt:\n\n${fence(TASK)}`;

  test.each([`## Count\n\nSpawn one agent per basin.\n\n### Charts\n\nOpen them.\n\n### Go\n\n${launch}`])(
    "is one site: %s",
    (body) => {
      expect(textsOf(body)).toEqual([[TASK]]);
    },
  );

  test.each([
    `## Count\n\nSpawn a weighing agent per basin.\n\n### Charts\n\nOpen them.\n\n### Go\n\n${launch}`,
    `## Step 1: Count\n\n${launch}\n\n## At dusk\n\nSpawn \`wind-reader\` for the night.`,
    "## Go\n\nSpawn a counting agent for the basin.\n\nSpawn the weighing agent for each boat.",
  ])("is two if the other order has a worker or a step of its own: %s", (body) => {
    expect(sitesOf(body)).toHaveLength(2);
  });
});

test("an order in a guide is a site if it is a step or has a prompt", () => {
  const inGuide = (text: string) => sitesOf("Sail.", { [`${FOLDER}/references/agent-patterns.md`]: text });
  expect(inGuide("## Step 1: Count\n\nSpawn a subagent for each basin.")).toHaveLength(1);
  expect(inGuide(`## Fan out\n\nSpawn a subagent with this prompt:\n\n${fence(TASK)}`)).toHaveLength(1);
});

test.each([
  "Invoke the Tide Reader agent for the chart.",
  "## Anti-pattern detection\n\nSpawn the `tide-reader` agent.",
  "## Phase 1: Look\n\n- [ ] Spawn the `tide-reader` agent.",
  "Invoke the TideReader agent for the chart.",
  "Consider launching the `tide-reader` agent.",
  `- Delegate to tide-reader:\n\n${fence(TASK)}`,
  fence('subagent_type: "tide-reader"\nrun_in_background: true'),
  fence(`Agent tool (subagent_type: tide-reader):\n"${TASK}"`),
  '1. `Agent("agents/tide-reader.md")` with the chart',
])("names a defined agent: %s", (body) => {
  expect(agentsOf(body)).toEqual(["tide-reader"]);
});

test("calls in consecutive items are a group, unless each has its prompt", () => {
  expect(agentsOf("- Task tide-reader(chart)\n- Task wind-reader(chart)")).toEqual(["tide-reader,wind-reader"]);
  expect(agentsOf(`1. Task(tide-reader, "${TASK}")\n2. Task(wind-reader, "${TASK}")`)).toHaveLength(2);
});

test.each([
  "Always pass a `model` to the Agent tool.",
  "Pass the chart to every `tide-reader` subagent.",
  "Subagents vary. Keep it short: spawn prompts for agents are costly.",
  "## Use subagents when\n\n- the harbour is big",
  "## What this skill does not do\n\n- Tides: delegate to the `tide-reader` agent.",
  "Use a **Task** for small jobs.",
])("is no launch: %s", (body) => {
  expect(sitesOf(body)).toEqual([]);
});

test("two bold orders that name no worker share the prompt below them", () => {
  const table = "| Basin |\n|---|\n| north |";
  const orders = `**Always spawn these agents:**\n\n${table}\n\n**Spawn these agents in a storm:**\n\n${table}`;
  expect(textsOf(`## Go\n\n${orders}\n\n**Prompt:**\n\n${fence(PROMPT)}`)).toEqual([[PROMPT]]);
});

test("a described brief sends a quoted rule word for word, and no other quotation", () => {
  const ban = "Do not invoke any skill.";
  const given = (noun) =>
    textsOf(`Spawn a subagent per basin; give it the chart, the tide table and ${noun} "${ban}"`)[0];
  expect(given("the rule")).toEqual([expect.stringContaining("the tide table"), ban]);
  expect(given("the log line")).toEqual([expect.stringContaining("the tide table")]);
});
