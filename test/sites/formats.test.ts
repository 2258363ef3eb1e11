import { expect, test } from "vitest";
import { checkOf } from "../support/project.ts";
import { briefsOf, fence, sitesOf, TASK } from "./support.ts";

test("only the prompt of a TOML command is searched", () => {
  const order = `Spawn a subagent with this prompt: "${TASK}"`;
  const toml = `description = '${order}'\n# ${order}\nprompt = """\nRest.\n"""\n# ${order}\n`;
  expect(sitesOf("Rest.", { ".gemini/commands/rest.toml": toml })).toEqual([]);
});

test.each([
  [".claude/commands/count.md", "subtask: true", []],
  [".opencode/commands/count.md", "agent: general", ["fork"]],
])("a subtask is OpenCode's: %s with %s", (file, fields, kinds) => {
  const { sites } = checkOf({ [file]: `---\ndescription: Counts boats.\n${fields}\n---\n${TASK}` });
  expect(sites.map(({ kind }) => kind)).toEqual(kinds);
});

test("a group that is split keeps the agent that gets no prompt", () => {
  const body = `Launch \`tide-reader\`, \`wind-reader\` and \`moon-reader\` agents:\n\n**tide-reader**:\n\n${fence(TASK)}\n\n**wind-reader**:\n\n${fence(TASK)}`;
  const sites = sitesOf(body, {
    ".claude/agents/moon-reader.md": "---\nname: moon-reader\ndescription: Moon.\n---\nLook up.",
  });
  expect(sites.map(({ launches }) => launches.map(({ agent }) => agent))).toEqual([
    ["tide-reader", "moon-reader"],
    ["wind-reader"],
  ]);
});

test("a path under agents/ that defines no agent is a template", () => {
  const [site] = sitesOf(fence(`Task("agents/counter.md", "${TASK}")`), {
    ".claude/skills/harbour/agents/counter.md": "You count boats.",
  });
  expect([site.missing, briefsOf(site).map(({ text }) => text)]).toEqual([undefined, [TASK, "You count boats."]]);
});

test("a wrapped command ends with the wrapper's quote", () => {
  const [site] = sitesOf(fence('retry "claude -p hello" && git commit -m "Add the count"', "bash"));
  expect([site.kind, briefsOf(site)]).toEqual(["cli", []]);
});

test("thousands of orders and kept prompts are paired in good time", () => {
  const names = Array.from({ length: 4000 }, (_, at) =>
    at
      .toString(26)
      .replace(/\d/g, (n) => "qrstuvwxyz"[n])
      .padStart(3, "q"),
  );
  const orders = names.map((name, at) => `## Step ${at}\n\nSpawn a k${name}x subagent to count.`);
  const prompts = names.map((name) => `## k${name}x agent prompt\n\n${fence(`You are a counter. ${TASK}`)}`);
  const sites = sitesOf([...orders, ...prompts].join("\n\n"));
  expect(sites.filter(({ kind }) => kind === "block")).toHaveLength(names.length);
});
