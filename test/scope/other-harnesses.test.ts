import { describe, expect, it } from "vitest";
import { projectOf } from "../support/project.ts";
import { agentAt, markdown, scopeOf, skillIn, surveyOf } from "./support.ts";

const SKILLS = { ...skillIn(".agents/skills", "oak"), ...skillIn(".agents/skills", "pine") };
const BOTH = ["oak", "pine"];

const ODD = {
  ...skillIn(".agents/skills/group", "deep"),
  ...skillIn(".agents/skills", "manual", "disable-model-invocation: true"),
  ...skillIn(".claude/skills", "claude"),
  ...skillIn("~/.claude/skills", "mine"),
  ".agents/skills/folder/SKILL.md": markdown("name: named\ndescription: x"),
  ".agents/skills/nameless/SKILL.md": markdown("description: x"),
  ".agents/skills/mute/SKILL.md": markdown("name: mute"),
};

it.each([
  ["codex", "default", "deep manual named nameless"],
  ["opencode", "general", "claude deep folder mine nameless"],
  ["qwen", "general-purpose", "named"],
  ["openclaw", "main", "deep named nameless"],
  ["gemini", "generalist", "manual named"],
  ["copilot", "task", "claude deep mute named nameless"],
  ["cursor", "explore", "claude deep mine mute named nameless"],
  ["antigravity", "self", "deep manual mute named nameless"],
])("%s has its own folders and required keys", (harness, agent, skills) => {
  expect(scopeOf(harness, agent, ODD).skills).toEqual(skills.split(" "));
});

describe("Codex", () => {
  const helper = (extra: string) => ({
    ".codex/agents/helper.toml": `name = "helper"\ndescription = "d"\ndeveloper_instructions = "i"\n${extra}`,
  });
  const config = (text: string) => ({ "~/.codex/config.toml": text });
  const OLDER = config('model = "gpt-5.5"');
  const entry = (key: string, enabled = false) => `[[skills.config]]\n${key}\nenabled = ${enabled}`;

  it.each([
    ["skills.include_instructions = false", []],
    [entry('name = "pine"'), ["oak"]],
    [entry('path = "../../.agents/skills/pine/SKILL.md"'), ["oak"]],
    [entry('path = "../../.agents/skills/pine"'), BOTH],
    [entry('name = "pine"', true), BOTH],
  ])("applies %j only to a worker that is not forked", (keys, skills) => {
    expect(scopeOf("codex", "helper", { ...SKILLS, ...helper(keys), ...OLDER })).toMatchObject({
      skills,
      canDelegate: false,
    });
    expect(scopeOf("codex", "helper", { ...SKILLS, ...helper(keys) })).toMatchObject({
      skills: BOTH,
      canDelegate: true,
    });
  });

  it("closes a worker whose launch asks for no fork", () => {
    const { scopes } = projectOf({ ...SKILLS, ...helper("skills.include_instructions = false") });
    expect(scopes.workersFor({ agent: "helper" })[0].canLoadSkills).toBe(true);
    expect(scopes.workersFor({ agent: "helper", directive: 'fork_turns: "none"' })[0].canLoadSkills).toBe(false);
  });

  it("follows the shell switch, the depth limit, roles and the opt-out file", () => {
    const files = {
      ...SKILLS,
      ...helper("[features]\nshell_tool = false"),
      ...config('model = "unheard-of"\n[agents]\nmax_depth = 2\n[agents.scout]\ndescription = "d"'),
      ".agents/skills/oak/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n",
    };
    expect(scopeOf("codex", "helper", files)).toMatchObject({
      skills: ["pine"],
      canLoadSkills: false,
      canDelegate: true,
    });
    expect(scopeOf("codex", "scout", files).canLoadSkills).toBe(true);
  });

  it.each([
    [{}, undefined, "name-only"],
    [{}, "0.160.1", "described"],
    [config("features.omit_skill_descriptions = false"), undefined, "described"],
  ])("lists names only, by default and of late: case %#", (files, harnessVersion, listed) => {
    const { scopes, workspace } = projectOf({ ...SKILLS, ...files }, { harness: "codex", harnessVersion });
    expect(scopes.workersFor({ agent: null })[0].sight(workspace.skills[0]).listed).toBe(listed);
  });

  it("reads the newest copy of an enabled plugin, and not its own unpacked skills", () => {
    const files = {
      ...config('[plugins."kit@shop"]\nenabled = true'),
      ...skillIn("~/.codex/plugins/cache/shop/kit/1.9.0/skills", "old"),
      ...skillIn("~/.codex/plugins/cache/shop/kit/1.10.0/skills", "new"),
      ...skillIn("~/.codex/skills/.system", "imagegen"),
    };
    expect(scopeOf("codex", "default", files).skills).toEqual(["kit:new"]);
  });
});

describe("OpenCode", () => {
  const helper = (keys: string) => ({ ...SKILLS, ".opencode/agents/helper.md": markdown(`mode: subagent\n${keys}`) });

  it.each([
    ["tools: {read: true}", BOTH, true, false],
    ["tools: {skill: false}", [], false, false],
    ["permission: {skill: deny, task: allow}", [], false, true],
    ['permission: {skill: {"*": deny, oak: allow}}', ["oak"], true, false],
    ['permission: {skill: {oak: allow, "*": deny}}', [], false, false],
    ['permission: {skill: {"p*e": deny}}', ["oak"], true, false],
    ['permission: {"*": allow}', BOTH, true, false],
  ])("with %j", (keys, skills, canLoadSkills, canDelegate) => {
    expect(scopeOf("opencode", "helper", helper(keys))).toMatchObject({ skills, canLoadSkills, canDelegate });
  });

  it("reads agents, permissions, rules and folders from JSON with comments", () => {
    const files = {
      ...helper("permission: {skill: allow}"),
      ...skillIn("~/extra", "elm"),
      "CLAUDE.md": "",
      "guide/a/b.md": "",
      "opencode.jsonc": `{ // ours
        "permission": {"skill": {"pine": "deny"}}, "instructions": ["guide/**/*.md"], "skills": {"paths": ["~/extra"]},
        "agent": {"build": {"permission": {"skill": "deny"}}, "shut": {"permission": {"skill": "deny"}}},}`,
    };
    const { agents } = surveyOf(files, { harness: "opencode" }).snapshot;
    expect([...agents].map(([name, { skills }]) => `${name}: ${skills}`)).toEqual([
      "explore: ",
      "general: elm,oak",
      "helper: elm,oak,pine",
      "shut: ",
    ]);
    expect(agents.get("general").rules).toEqual(["CLAUDE.md", "guide/a/b.md"]);
  });
});

describe("Gemini CLI", () => {
  const helper = (keys: string) => ({ ...SKILLS, ...agentAt(".gemini/agents/helper.md", "helper", keys) });

  it.each([
    ["", true],
    ['tools: ["*"]', true],
    ["tools: [activate_skill]", true],
    ["tools: [invoke_agent]", false],
  ])("with %j", (keys, canLoadSkills) => {
    const skills = canLoadSkills ? BOTH : [];
    expect(scopeOf("gemini", "helper", helper(keys))).toMatchObject({ skills, canLoadSkills, canDelegate: false });
  });

  it.each([
    ["skills: [oak]", "`skills`"],
    ["tools: [read_file, Grep]", "`Grep`"],
  ])("names an agent that %j keeps from loading", (keys, cause) => {
    const { problems } = surveyOf(helper(keys), { harness: "gemini" }).snapshot;
    expect(problems.get(".gemini/agents/helper.md")).toContain(cause);
  });

  it("hides a disabled skill, and keeps the menu under a policy that refuses the call", () => {
    const files = {
      ...helper(""),
      ".gemini/settings.json": '{"skills": {"disabled": ["pine"]}}',
      "~/.gemini/policies/p.toml":
        '[[rule]]\nsubagent = "helper"\ntoolName = "activate_skill"\ndecision = "deny"\npriority = 9',
    };
    expect(scopeOf("gemini", "helper", files)).toMatchObject({ skills: ["oak"], canLoadSkills: true });
    const { scopes, workspace } = projectOf(files);
    const loadable = (agent) => scopes.workersFor({ agent })[0].sight(workspace.skills[0]).loadable;
    expect([loadable("helper"), loadable("generalist")]).toEqual([false, true]);
  });
});

describe("Copilot CLI", () => {
  const helper = (keys: string) => ({
    ...SKILLS,
    "AGENTS.md": "",
    ...agentAt(".github/agents/h.agent.md", "helper", keys),
  });

  it.each([
    ["skills: [oak]", { skills: BOTH, preloaded: ["oak"], canDelegate: true, rules: [] }],
    ["tools: []\nskills: [oak]", { skills: [], preloaded: ["oak"], canLoadSkills: false }],
    ["tools: Read, Skill", { skills: BOTH, canDelegate: false }],
    ["tools: [agent/runSubagent]", { skills: [], canDelegate: true }],
    ["include-custom-instructions: true", { rules: ["AGENTS.md"] }],
  ])("with %j", (keys, scope) => {
    expect(scopeOf("copilot", "helper", helper(keys))).toMatchObject(scope);
  });

  it("drops a skill whose description is over 1,024 characters", () => {
    const withLength = (length: number) => ({
      ".github/skills/elm/SKILL.md": markdown(`name: elm\ndescription: ${"e".repeat(length)}`),
    });
    expect(scopeOf("copilot", "task", withLength(1024))?.skills).toEqual(["elm"]);
    expect(scopeOf("copilot", "task", withLength(1025))?.skills).toEqual([]);
  });

  it("lists top-level Claude Code commands and plugins, and drops loose YAML and skills inside skills", () => {
    const files = {
      ...SKILLS,
      ...skillIn(".agents/skills/oak", "inner"),
      ...skillIn("~/.copilot/installed-plugins/shop/kit/skills", "elm"),
      "~/.copilot/settings.json": '{"enabledPlugins": {"kit@shop": true}}',
      ".agents/skills/loose/SKILL.md": markdown("name: loose\ndescription: Use when: ever"),
      ".claude/commands/ship.md": "Ship.",
      ".claude/commands/git/push.md": "Push.",
    };
    expect(scopeOf("copilot", "task", files).skills).toEqual(["elm", ...BOTH, "ship"]);
    expect(scopeOf("copilot", "explore", files)).toMatchObject({
      skills: [],
      canLoadSkills: false,
      canDelegate: false,
    });
  });
});

it("says that a Cursor worker's menu is assumed, whatever its tools", () => {
  const files = { ...SKILLS, ...agentAt(".claude/agents/w.md", "w", "tools: Read") };
  const { inherit, skills } = surveyOf(files, { harness: "cursor" }).explain("w");
  expect(inherit).toEqual({ value: true, reason: expect.stringContaining("assumed") });
  expect(skills).toHaveLength(2);
});

it("gives an Antigravity agent in its own folders what it lists", () => {
  const files = {
    ...SKILLS,
    ".agents/rules/style.md": "",
    ".agents/rules/tests.md": "",
    ".agents/agents/lead/agent.md": markdown("rules: [rules/style.md]"),
    ...agentAt(".agents/agents/shut.md", "shut", "inheritCustomizations: false\nskills: [skills/oak]"),
  };
  expect(scopeOf("antigravity", "lead", files)).toMatchObject({ skills: BOTH, rules: ["style"], subagents: ["shut"] });
  expect(scopeOf("antigravity", "shut", files)).toMatchObject({ skills: ["oak"], rules: [], subagents: [] });
});
