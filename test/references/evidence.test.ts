import { describe, expect, it } from "vitest";
import { launch, pathOf } from "../support/examples.ts";
import { agent, findingsOf, projectOf, skill } from "../support/project.ts";

const levels = (rule: string, files: Record<string, string>, options = {}) =>
  findingsOf(rule, files, options).map(({ severity }) => severity);
const dangling = (files: Record<string, string>, options = {}) => levels("dangling-reference", files, options);
const definition = (name: string, body: string) =>
  `---\nname: ${name}\ndescription: Tend the ${name}.\n---\n\n${body}\n`;
const plugin = (body: string, more = {}) => ({
  "farm/.claude-plugin/plugin.json": '{"name":"farm"}',
  "farm/skills/barn/SKILL.md": definition("barn", body),
  ...more,
});

describe("a missing name", () => {
  it.each([
    ["Run `/farm:plough` first.", ["error"]],
    ["- `/farm:plough` turns the soil", ["warning"]],
    ["### With /farm:plough", ["warning"]],
    ["Use `farm:ready` to start the pump.", ["warning"]],
    ["Run `/farm:plough`. Then run `/farm:sow`. Then run `/farm:reap`.", ["warning", "warning", "warning"]],
    ["Do NOT spawn `farm:herder`, it is gone.", []],
    ['Pass `subagent_type: "old.farm:herder"`.', []],
    ['Pass `subagent_type: "herder"`.', ["warning"]],
    ["Read `.claude/skills/weather/SKILL.md` first.", ["warning"]],
  ])("in a plugin: %s", (body, expected) => expect(dangling(plugin(body))).toEqual(expected));

  it("is the plugin's own when it has a near name, or git shows it removed", () => {
    const call = 'Pass `subagent_type: "herder"`.';
    expect(dangling(plugin(call, { "farm/agents/goat-herder.md": definition("goat-herder", "Herd.") }))).toEqual([
      "error",
    ]);
    expect(dangling(plugin(call), { renames: () => [{ kind: "agent", from: "herder" }] })).toEqual(["error"]);
  });

  it("is not missing if a subfolder or the manifest gives it that name", () => {
    const crew = { "farm/agents/crew/herder.md": definition("herder", "Herd.") };
    expect(dangling(plugin('Pass `subagent_type: "farm:crew:herder"`.', crew))).toEqual([]);
    expect(dangling(plugin('Pass `subagent_type: "farm:staff:herder"`.', crew))).toEqual(["error"]);
    const listed = {
      "farm/.claude-plugin/plugin.json": '{"name":"farm","commands":["./commands/field/sow.md"]}',
      "farm/commands/field/sow.md": "Sow the field.",
    };
    expect(dangling(plugin("Run `/farm:sow` first.", listed))).toEqual([]);
  });

  it("is only a warning in background reading", () => {
    const files = (folder: string) => ({
      ...skill("barn", "Tend the barn."),
      [`.claude/skills/barn/${folder}/crew.md`]: 'Pass `subagent_type: "herder"`.',
    });
    expect(dangling(files("references"))).toEqual(["warning"]);
    expect(dangling(files("steps"))).toEqual(["error"]);
  });

  it("is told as removed in every spelling", () => {
    const found = findingsOf(
      "dangling-reference",
      plugin("This skill delegates to the `hay-count` skill.\n\nUse farm:hay-count next."),
      {
        renames: () => [{ kind: "skill", from: "hay-count" }],
      },
    );
    expect(found).toMatchObject(
      Array(2).fill({ severity: "error", message: expect.stringContaining("was removed from this project") }),
    );
  });
});

it("warns of a template that lies in another skill's folder", () => {
  const files = plugin("Dispatch a subagent using the prompt template in `prompts/count.md`.", {
    "farm/skills/silo/SKILL.md": definition("silo", "Fill it."),
    "farm/skills/silo/prompts/count.md": "Count the sacks.",
  });
  expect(dangling(files)).toEqual(["warning"]);
});

it.each([
  ["Sowing and crop-rotation are the usual skills here.", "error", true],
  ["Then comes crop-rotation, as ever.", "warning", false],
  ["This skill ends where the crop-rotation method starts.", "warning", false],
])("after a rename, reads the bare old name in: %s", (body, severity, isFixed) => {
  const files = { ...skill("barn", "Tend the barn.", body), ...skill("rotation", "Plan the fields.") };
  const found = findingsOf("dangling-reference", files, {
    renames: () => [{ kind: "skill", from: "crop-rotation", to: "rotation" }],
  });
  expect(found.map((finding) => [finding.severity, !finding.fix?.doubt])).toEqual([[severity, isFixed]]);
});

it("is sure of a cycle only in the skill's own steps", () => {
  const step = launch("Invoke the barn skill for the next stall.");
  const linked = { ...skill("barn", "Tend the barn.", "Follow [the log](../../../log.md)."), "log.md": step };
  expect(levels("delegation-cycle", linked)).toEqual(["warning"]);
  expect(levels("delegation-cycle", skill("barn", "Tend the barn.", step))).toEqual(["error"]);
});

it.each([
  ["Use the `hay-count` skill.", true],
  ["You do not count bales; for that, use the `hay-count` skill.", false],
])("an agent with no skill tool: %s", (body, isError) => {
  const files = { ...agent("herder", "tools: Read\n", body), ...skill("hay-count", "Count bales.") };
  expect(levels("unreachable-skill", files).includes("error")).toBe(isError);
});

it.each([
  ["Invoke the barn skill.", true],
  ["`/barn stalls --deep` adds three more checks.", false],
  ['Set a timer with prompt: "Invoke Skill(barn) to go on."', false],
])("a cycle through an agent that says: %s", (body, isError) => {
  const files = { ...skill("barn", "Tend the barn.", "Launch the `herder` subagent."), ...agent("herder", "", body) };
  expect(levels("delegation-cycle", files).includes("error")).toBe(isError);
});

it("reads whose job a skill is, and a skill named with @", () => {
  const intents = (text: string) =>
    projectOf(plugin("Sweep."))
      .findMentions(text)
      .map(({ intent }) => intent);
  expect(intents("That is the farmer's job, via the `barn` skill.")).toEqual(["cites"]);
  expect(intents("Use the @skill-farm:barn skill with:")).toEqual(["asks"]);
});

describe("loose front matter", () => {
  const NESTED = "description: Tend.\ninputs:\n  - about: The stall (default: all)";
  it.each([
    [pathOf("barn"), 'description: Tend.\nargument-hint: "<stall>" [--all]', "note", 4],
    [pathOf("barn"), "description: [draft Tend the barn\nmodel: haiku", "warning", 3],
    [pathOf("barn"), 'description: "Tend" stalls: all', "warning", 3],
    [pathOf("barn"), 'description: "Tend the "old" barn"', "error", 3],
    [pathOf("barn"), NESTED, "error", 5],
    [".codex/skills/barn/SKILL.md", NESTED, "warning", 5],
    [".codex/skills/barn/SKILL.md", 'description: "Tend" stalls: all', "error", 3],
    [".gemini/skills/barn/SKILL.md", "description: Tend\n  stalls. Use on: all", "warning", 4],
  ])("in %s: %s", (file, lines, severity, line) => {
    const files = { [file]: `---\nname: barn\n${lines}\n---\n\nSweep.\n` };
    expect(findingsOf("unreadable-front-matter", files)).toMatchObject([{ severity, line }]);
  });
});
