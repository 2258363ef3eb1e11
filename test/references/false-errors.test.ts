import { expect, it } from "vitest";
import { launch, unguarded } from "../support/examples.ts";
import { agent, checkOf, skill } from "../support/project.ts";

const errorsOf = (files: Record<string, string>) =>
  checkOf(files).findings.flatMap(({ severity, rule }) => (severity === "error" ? [rule] : []));

it.each([
  ["a plural in brackets", "## Pick the Skill(s)", "Call Skill(pick-one).", "dangling-reference"],
  ["another program's function", 'It calls fetch_skill("sales").', 'Call Skill("sales").', "dangling-reference"],
  [
    "the file of a skill under test",
    launch("The skill is at {SKILL_PATH}. Read the SKILL.md and try it."),
    launch("Read the SKILL.md and try it."),
    "skill-file-handoff",
  ],
  [
    "a cross-reference",
    launch("Count the rows (see SKILL.md)."),
    launch("See SKILL.md and count."),
    "skill-file-handoff",
  ],
  [
    "a type that must not be used",
    'Never pass `subagent_type: "sums"`.',
    'Pass `subagent_type: "sums"`.',
    "dangling-reference",
  ],
  [
    "an excerpt",
    launch("Apply these: [paste the rules from SKILL.md]"),
    launch("Apply the rules from SKILL.md."),
    "skill-file-handoff",
  ],
  [
    "a tip for the user",
    launch("Count the rows, and end with this line. Tip: run /tally again after an import."),
    launch("Count the rows, then run /tally again."),
    "delegation-cycle",
  ],
  ["a call that is ruled out", 'Use a worker, NOT Skill("sums").', 'Use Skill("sums").', "dangling-reference"],
  [
    "a call that is marked as wrong",
    '```\n# WRONG\nSkill("sums")\n```',
    '```\n# WRONG\nsums()\n# RIGHT\nSkill("sums")\n```',
    "dangling-reference",
  ],
  ["a call that is crossed out", '```\nSkill("sums")  ❌ Wrong\n```', '```\nSkill("sums")\n```', "dangling-reference"],
  ["a variable", "```\nSkill(skill=next_step)\n```", '```\nSkill(skill="next_step")\n```', "dangling-reference"],
  [
    "a class of that name",
    '```\nSkill(\n  name="sums")\n```',
    '```\nSkill(\n  skill="sums")\n```',
    "dangling-reference",
  ],
  [
    "a call with a fallback",
    'Call `Skill("sums")`.\n\nIf that skill is not available, add by hand.',
    'Call `Skill("sums")`.\n\nIf the sum is odd, add again.',
    "dangling-reference",
  ],
  [
    "the name of the caller",
    launch("Count the rows. Invoked from `/sums` and `/tally` after an import."),
    launch("Count the rows. Invoke `/tally` after an import."),
    "delegation-cycle",
  ],
  [
    "a load that depends on a case",
    launch("Count the rows. If the sheet is huge, use /tally on each half."),
    launch("Count the rows. When invoked, use /tally on each half."),
    "delegation-cycle",
  ],
  [
    "a message in the form of the answer",
    launch("Count the rows, or answer:\n> ```\n> Mend the sheet and run /tally again.\n> ```"),
    launch("Count the rows. Mend the sheet and run /tally again."),
    "delegation-cycle",
  ],
  [
    "the file that started the worker",
    launch("You are started by nobody else: dispatched by `tally/SKILL.md`. Count the rows."),
    launch("Your steps are in `tally/SKILL.md`. Count the rows."),
    "skill-file-handoff",
  ],
  [
    "the file of each of many skills",
    launch("For each installed skill, read the SKILL.md and count its lines."),
    launch("For each row, read the SKILL.md and count."),
    "skill-file-handoff",
  ],
  ["a slash command shown alone", launch("/tally sheet.csv"), launch("Run /tally on the sheet."), "delegation-cycle"],
  ["a name with a dot", 'Call Skill("tally.rows").', 'Call Skill("sums").', "dangling-reference"],
  [
    "a skill that the worker goes well with",
    launch("Count the rows. This worker works well with the `tally` skill."),
    launch("Count the rows with the `tally` skill."),
    "delegation-cycle",
  ],
  [
    "a command that is described",
    launch("Count the rows.\n> `/tally` adds them later."),
    launch("Count the rows.\n> `/tally` the sheet."),
    "delegation-cycle",
  ],
])("%s is no error", (_, harmless, harmful, rule) => {
  expect(errorsOf(unguarded("tally", harmless))).toEqual([]);
  expect(errorsOf(unguarded("tally", harmful))).toContain(rule);
});

it("an agent in a skill's copy of some manual is no error", () => {
  const manual = { ".claude/skills/tally/docs/api.md": 'Pass `subagent_type: "log-reader"` to resume.' };
  expect(errorsOf({ ...skill("tally", "Prepare the sheet."), ...manual })).toEqual([]);
});

it("a skill on how to write skills names made-up ones", () => {
  const guide = (name: string) => ({
    ...skill(name, "Explain the format."),
    [`.claude/skills/${name}/forms.md`]: 'A step may be `Skill("sums")`.',
  });
  expect(errorsOf(guide("writing-skills"))).toEqual([]);
  expect(errorsOf(guide("writing-letters"))).toEqual(["dangling-reference"]);
});

it("a file of a skill can be read without the skill tool", () => {
  const reader = (line: string) => ({
    ...skill("trace-bug", "Find a fault."),
    ...agent("reader", "tools: Read", line),
  });
  expect(errorsOf(reader("Follow `steps.md` in the trace-bug skill."))).toEqual([]);
  expect(errorsOf(reader("Follow the trace-bug skill."))).toEqual(["unreachable-skill"]);
});

it("a key that only a guessed harness ignores is no error", () => {
  const at = (folder: string) => ({
    ".codex/config.toml": "",
    [`${folder}/oak/SKILL.md`]: "---\nname: oak\ndescription: Oak.\ndisable-model-invocation: true\n---\n",
  });
  expect(errorsOf(at("skills"))).toEqual([]);
  expect(errorsOf(at(".codex/skills"))).toEqual(["false-isolation"]);
});

it("a checklist that is named after its skill is not the skill", () => {
  expect(errorsOf(unguarded("count-the-rows", launch("Follow the count-the-rows checklist below.")))).toEqual([]);
  expect(errorsOf(unguarded("count-the-rows", launch("Follow the count-the-rows skill.")))).toContain(
    "delegation-cycle",
  );
});

it("a cross-reference in an agent's long manual is no hand-off", () => {
  const files = (line: string) => ({
    ...skill("tally", "Prepare the sheet.", "Launch the `adder` subagent with this prompt:\n\n> Go."),
    ...agent("adder", "", `${"Add each row.\n\n".repeat(250)}${line}`),
  });
  expect(errorsOf(files("Round the sums per `tally/SKILL.md`."))).toEqual([]);
  expect(errorsOf(files("Read `tally/SKILL.md` first."))).toEqual(["skill-file-handoff"]);
});

it("a template for new skills is not a skill", () => {
  const template = { "templates/new/SKILL.md": "---\nname: <name>\ntags: <a: b\n  c: d>\n---\n" };
  expect(checkOf({ ...skill("tally", "Prepare the sheet."), ...template }).findings).toEqual([]);
});

it("an MCP tool with the plugin's prefix is no error", () => {
  const plugin = (line: string) => ({
    ".claude-plugin/plugin.json": '{ "name": "ci" }',
    "skills/builds/SKILL.md": `---\ndescription: Look at builds.\n---\n${line}`,
  });
  expect(errorsOf(plugin("Call `ci:get_logs` first."))).toEqual([]);
  expect(errorsOf(plugin("Call `ci:get-logs` first."))).toEqual(["dangling-reference"]);
});

it("a review of what a skill makes is not a request for that skill", () => {
  const host = (brief: string) => skill("rollout-plan", "Write a rollout plan for a canary deployment.", launch(brief));
  expect(errorsOf(host("Review this rollout plan for the canary deployment."))).toEqual([]);
  expect(errorsOf(host("Draft a rollout plan for the canary deployment."))).toEqual(["brief-echoes-host"]);
});

it("a skill that an agent names for other work is no error", () => {
  const reader = (heading: string) => ({
    ...skill("trace-bug", "Find the cause of a fault."),
    ...agent("reader", "tools: Read", `Read logs.\n\n## ${heading}\n\n- For crashes, use the trace-bug skill.`),
  });
  expect(errorsOf(reader("When not to use"))).toEqual([]);
  expect(errorsOf(reader("What this agent does NOT do"))).toEqual([]);
  expect(errorsOf(reader("Do not use when"))).toEqual([]);
  expect(errorsOf(reader("Recommended next steps"))).toEqual([]);
  expect(errorsOf(reader("Steps"))).toEqual(["unreachable-skill"]);
});
