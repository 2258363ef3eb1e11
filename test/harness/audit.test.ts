import { expect, test } from "vitest";
import type { ToolCall } from "../../src/harness/model-request.ts";
import { PROBES } from "../../src/harness/probes.ts";
import type { Step } from "../../src/probe/mock/script.ts";
import { repository, run } from "../support/cli.ts";
import { play } from "./support.ts";

const PROMPT = "Bring in the harvest.";
const STRAYS = "Count the ladders in the shed and report any that are broken.";
const ASKED = "Use the pruning skill on the fourth row.";
const REFUSED = "Weigh each basket twice.";
/** Otherwise Codex makes mount points such as `.git` in /tmp, and may leave them there. */
const READ_ONLY = ["-c", 'sandbox_mode="read-only"'];

const skillFile = (name: string, body: string) => `---\nname: ${name}\ndescription: Use for ${name}.\n---\n\n${body}\n`;

test.each([
  ["claude-code", "general-purpose", "loaded", []],
  ["codex", "default", "read", [...READ_ONLY, "-m", "gpt-5.5"]],
  ["codex", "default", "read", READ_ONLY],
  ["copilot", "general-purpose", "loaded", []],
  ["gemini", "generalist", "loaded", []],
] as const)("audit finds the one stray worker in a real run of %s (%#)", async (harness, agent, how, args) => {
  const recipe = PROBES[harness];
  const folder = recipe.folders.skills;
  const project = repository({
    [`${folder}/harvest/SKILL.md`]: skillFile(
      "harvest",
      `Dispatch a subagent with this prompt:\n\n\`\`\`\n${STRAYS.replace("the shed", "{PLACE}")}\n\`\`\``,
    ),
    [`${folder}/pruning/SKILL.md`]: skillFile("pruning", "Prune in winter."),
  });
  const load =
    (skill: string, instead = skill): Step =>
    (request) => [JSON.parse(JSON.stringify(recipe.load(skill, request)).replaceAll(skill, instead)) as ToolCall];

  // Some harnesses stop when the parent does, so its last reply waits for the workers' last requests.
  const ends = [STRAYS, ASKED, REFUSED].map(() => {
    let reach = () => {};
    const reached = new Promise<void>((resolve) => {
      reach = resolve;
    });
    const step: Step = () => {
      reach();
      return [];
    };
    return { reached, step };
  });
  const launch: Step = (request) =>
    [STRAYS, ASKED, REFUSED].map((brief, at) => recipe.delegate({ agent, brief, label: `task_${at}` }, request));
  const wait: Step = () => Promise.all(ends.map(({ reached }) => reached)).then(() => []);
  const { home } = await play(harness, {
    project,
    args: [...args],
    prompts: [PROMPT],
    parts: [
      { cue: PROMPT, steps: [load("harvest"), launch, wait] },
      { cue: STRAYS, steps: [load("pruning"), ends[0].step] },
      { cue: ASKED, steps: [load("pruning"), ends[1].step] },
      { cue: REFUSED, steps: [load("pruning", "absent"), ends[2].step] },
    ],
  });

  const { status, json } = run(["audit", "--format", "json"], { cwd: project, env: { HOME: home } });
  const { workers, skipped } = json();
  const sent = (brief: string) =>
    workers.find((worker: { brief: { opening: string } }) => worker.brief.opening === brief);
  expect(status).toBe(1);
  expect(workers).toHaveLength(3);
  expect(sent(STRAYS)).toMatchObject({
    agent,
    site: { file: `${folder}/harvest/SKILL.md` },
    leaks: [{ skill: "pruning", how, evidence: { confirmed: true } }],
  });
  expect(sent(ASKED)).toMatchObject({ leaks: [], expected: [{ skill: "pruning", because: "brief" }] });
  expect(sent(REFUSED)).toMatchObject({ leaks: [], expected: [] });
  expect(skipped).toEqual({ rows: { torn: 0, unknown: 0, tooLong: 0 }, files: [], workers: [] });
});

test("audit reads a real workflow's worker, and who asked for each of its skills", async () => {
  const names = ["harvest", "pruning", "grafting", "weeding"];
  const project = repository({
    ...Object.fromEntries(names.map((name) => [`.claude/skills/${name}/SKILL.md`, skillFile(name, "Take care.")])),
    "CLAUDE.md": "Always use the grafting skill.\n",
  });
  const script = `export const meta = { name: "count", description: "Count" };\nawait agent(${JSON.stringify(STRAYS)});`;
  const { home } = await play("claude-code", {
    project,
    args: ["--allowedTools=Workflow,Skill"],
    prompts: [`/harvest ${ASKED}`],
    parts: [
      { cue: ASKED, steps: [[{ name: "Workflow", input: { script } }]] },
      { cue: STRAYS, steps: names.slice(1).map((skill) => [{ name: "Skill", input: { skill } }]) },
    ],
  });

  const { workers, skipped } = run(["audit", "--format", "json"], { cwd: project, env: { HOME: home } }).json();
  expect(workers).toMatchObject([
    {
      agent: "workflow-subagent",
      host: "harvest",
      brief: { opening: STRAYS },
      expected: [
        { skill: "pruning", because: "user" },
        { skill: "grafting", because: "rules" },
      ],
      leaks: [{ skill: "weeding" }],
    },
  ]);
  expect(skipped).toEqual({ rows: { torn: 0, unknown: 0, tooLong: 0 }, files: [], workers: [] });
});
