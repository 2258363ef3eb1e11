// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the harness's variables are written this way
import { describe, expect, it } from "vitest";
import { agent, findingsOf, skill } from "../support/project.ts";
import { defined, fixed, levels, PLUGIN } from "./support.ts";

describe("worker-cannot-ask", () => {
  const RULE = "worker-cannot-ask";
  const ASK = "Ask the user which branch to use.";
  it.each([
    [ASK, "warning"],
    ["Show the plan and wait for approval before you go on.", "warning"],
    ["Get the user's confirmation, then delete them.", "warning"],
    ["If it is unclear, use AskUserQuestion.", "warning"],
    ["AskUserQuestion で方針を確認する。", "warning"],
    ["If it is unclear, ask the user.", "note"],
    ["## Error handling\n\nAsk the user how to go on.", "note"],
    ["Show the options to the user and wait for a response.", "warning"],
    ["```text\nSHOW: the plan\nWAIT: for user response\n```", "warning"],
    ["Start the server and wait for a response.", ""],
    ["Do not ask the user anything.", ""],
    ["Never use AskUserQuestion.", ""],
    ["Message the lead and wait for approval.", ""],
    ["Check that forms ask the user for consent.", ""],
    [`${ASK} As a subagent you cannot, so return NEEDS_INPUT.`, ""],
  ])("%s", (body, level) => {
    expect(levels(RULE, agent("w", "", body))).toBe(level);
    expect(levels(RULE, skill("s", "S.", body, "context: fork"))).toBe(level);
    expect(levels(RULE, skill("s", "S.", body))).toBe("");
  });

  it.each([
    [{ ...agent("w", "", ASK), ".claude/settings.json": '{ "agent": "w" }' }, ""],
    [{ ...agent("w", "", ASK), "README.md": "Start it with `claude --agent w`." }, ""],
    [agent("w", "tools: Read, AskUserQuestion"), "warning"],
    [skill("s", "S.", "Work.", "context: fork\nallowed-tools: AskUserQuestion"), "warning"],
    [skill("s", "S.", "Work.", "allowed-tools: AskUserQuestion"), ""],
    [defined(".opencode/agents/w.md", "mode: subagent", ASK), ""],
    [skill("s", "S.", `Launch a subagent with this prompt:\n\n> ${ASK}`), "warning"],
    [skill("s", "S.", `Agent(subagent_type: "fork", prompt: "${ASK}")`), ""],
  ])("case %#", (files, level) => {
    expect(levels(RULE, files)).toBe(level);
  });
});

describe("unresolvable-worker-path", () => {
  const RULE = "unresolvable-worker-path";
  const GOOD = "${CLAUDE_PLUGIN_ROOT}/skills/s/references/list.md";
  const kit = (body: string, keys = "") => ({
    ...PLUGIN,
    ...defined("skills/s/SKILL.md", "", "Work."),
    "skills/s/references/list.md": "A list.",
    ...defined("agents/w.md", keys, body),
  });

  it.each([
    "../skills/s/references/list.md",
    "skills/s/references/list.md",
    "references/list.md",
    "$CLAUDE_PLUGIN_ROOT/skills/s/references/list.md",
  ])("mends %s", (path) => {
    expect(levels(RULE, kit(`Read \`${path}\`.`))).toBe("error");
    expect(fixed(RULE, kit(`Read \`${path}\`.`))).toEqual(kit(`Read \`${GOOD}\`.`));
  });

  it.each([
    [kit(`Read \`${GOOD}\`.`), ""],
    [kit("Read `src/main.ts`."), ""],
    [kit("Read `${CLAUDE_SKILL_DIR}/references/list.md`."), "error"],
    [kit("Check that hooks use `$CLAUDE_PLUGIN_ROOT` for their paths."), ""],
    [kit("See `skills/s/references/list.md` for more."), "warning"],
    [kit("`../skills/s/references/list.md` を読む。"), "warning"],
    [kit("This rule comes from `skills/s/SKILL.md`."), "note"],
    [kit("Read `references/list.md`.", "skills: [s]"), "note"],
    [kit("Topic: $ARGUMENTS"), "note"],
    [{ ...agent("w", "", "Read `docs/a.md`."), "docs/a.md": "A." }, ""],
    [{ ...agent("w", "", "Read `../../docs/a.md`."), "docs/a.md": "A." }, "warning"],
    [agent("w", "", "Run `${CLAUDE_PROJECT_DIR}/a.sh`."), "warning"],
    [{ ...skill("s", "S.", "Read `references/a.md`.", "context: fork"), ".claude/skills/s/references/a.md": "A." }, ""],
  ])("case %#", (files, level) => {
    expect(levels(RULE, files)).toBe(level);
  });

  it("mends a path in a quoted brief, and not the parent's own", () => {
    const files = (path: string) => ({
      ...skill(
        "s",
        "S.",
        `Read \`references/a.md\`. Launch a subagent with this prompt:\n\n> Begin.\n> Read \`${path}\`.`,
      ),
      ".claude/skills/s/references/a.md": "A.",
    });
    expect(fixed(RULE, files("references/a.md"))).toEqual(files("${CLAUDE_SKILL_DIR}/references/a.md"));
  });
});

describe("unfilled-placeholder", () => {
  const LIST = "Fill in:\n\n- `{OLD}`: the old text\n- `{NEW}`: the new text";
  it.each([
    [LIST, "Compare {OLD} with {NEW}.", ""],
    [LIST, "Compare {OLD} with {NEW}, by {RULES}.", "warning"],
    [LIST, "Compare {OLD} with {CURRENT}.", "warning"],
    ["Replace {{old}} and {{new}} with the two texts.", "Compare {{old}} with {{new}}, by {{style_guide}}.", "warning"],
    ["Replace `[DIFF_FILE]` with the path.", "Read [PATCH].", "warning"],
    [`${LIST}\n\nGive it the rules too.`, "Compare {OLD} with {NEW}, by {RULES}.", ""],
    [LIST, "Compare {OLD} with {NEW} in ${HOME}.\n\n## Output format\n\n{VERDICT}", ""],
    ["", "Compare {OLD} with {NEW}.", ""],
  ])("%j, %j", (list, template, level) => {
    const files = {
      ...skill("s", "S.", `Dispatch a subagent with the template in \`prompt.md\`.\n\n${list}`),
      ".claude/skills/s/prompt.md": template,
    };
    expect(levels("unfilled-placeholder", files)).toBe(level);
  });
});

describe("unbounded-fan-out", () => {
  it.each([
    ["Launch one subagent per changed file.", "warning"],
    ["Glob for the packages. For each package, spawn a subagent in parallel.", "warning"],
    ["Find every recipe. Spawn one agent per recipe, all at once.", "warning"],
    ["For each failing test:\n\n1. Spawn a subagent to mend it, in the background.", "warning"],
    ["For each finding identified, launch a subagent in parallel.", "note"],
    ["Launch one subagent per changed file, at most 5 at a time.", ""],
    ["Launch one subagent per changed file, in batches.", ""],
    ["Launch one subagent per changed file, sequentially.", ""],
    ["Launch one subagent per angle (speed, safety, style), in parallel.", ""],
    ["Do not launch one subagent per changed file.", ""],
  ])("%s", (body, level) => {
    expect(levels("unbounded-fan-out", skill("s", "S.", body))).toBe(level);
  });
});

describe("listing-over-budget", () => {
  const RULE = "listing-over-budget";
  const many = (folder: string, count: number, keys = "", letter = "x") =>
    Object.fromEntries(
      Array.from({ length: count }, (_, at) => [
        `${folder}/s${10 + at}/SKILL.md`,
        `---\nname: s${10 + at}\ndescription: ${letter.repeat(1000)}\n${keys}\n---\nWork in ${folder}.`,
      ]),
    );
  const settings = (values: object) => ({ ".claude/settings.json": JSON.stringify(values) });
  const plugin = (name: string) => ({
    [`${name}/.claude-plugin/plugin.json`]: `{"name":"${name}"}`,
    ...many(`${name}/skills`, 20),
  });

  it("leaves more room on a version with fewer bundled skills", () => {
    expect(levels(RULE, many(".claude/skills", 25), { harnessVersion: "2.1.166" })).toBe("");
  });

  it("names the last in the alphabet", () => {
    expect(findingsOf(RULE, many(".claude/skills", 25))).toMatchObject([{ subjects: ["s33", "s34"] }]);
  });

  it.each([
    [many(".claude/skills", 23), ""],
    [many(".claude/skills", 13, "", "字"), "warning"],
    [many(".claude/skills", 25, "disable-model-invocation: true"), ""],
    [{ ...many(".claude/skills", 25), ...settings({ skillListingBudgetFraction: 0.02 }) }, ""],
    [{ ...many(".claude/skills", 2), ...settings({ model: "claude-sonnet-4-5" }) }, "warning"],
    [{ ...many(".claude/skills", 2), "briefcheck.json": '{ "listingBudget": 8000 }' }, "warning"],
    [{ ...plugin("a"), ...plugin("b") }, ""],
    [many("skills", 25), "note"],
    [many(".codex/skills", 25), ""],
  ])("case %#", (files, level) => {
    expect(levels(RULE, files)).toBe(level);
  });
});
