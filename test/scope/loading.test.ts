// Files and settings that a harness treats otherwise than it seems to.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { run, tree } from "../support/cli.ts";
import { projectOf } from "../support/project.ts";
import { agentAt, markdown, scopeOf, skillIn, surveyOf } from "./support.ts";

const json = JSON.stringify;
const BOTH = ["oak", "pine"];
const skillsIn = (folder: string) => ({ ...skillIn(folder, "oak"), ...skillIn(folder, "pine") });
const SKILLS = skillsIn(".agents/skills");
const named = (folder: string, name: string) => ({
  [`.agents/skills/${folder}/SKILL.md`]: markdown(`name: ${json(name)}\ndescription: x`),
});

const agentsOf = (harness: string, files) => [...surveyOf(files, { harness }).snapshot.agents.keys()];

function loadable(harness: string, files, agent: string | null = null) {
  const { scopes, workspace } = projectOf(files, { harness });
  const [worker] = scopes.workersFor({ agent });
  return workspace.skills.filter((skill) => worker.sight(skill).loadable).map(({ name }) => name);
}

describe("Claude Code", () => {
  const OWN = skillsIn(".claude/skills");
  const settings = (data) => ({ ".claude/settings.json": json(data) });
  const worker = (files, options?) => scopeOf("claude-code", "general-purpose", files, options);

  it.each([
    ["Skill(oa*)", BOTH],
    ["Skill(oa *)", ["pine"]],
    ["Skill(oa:*)", ["pine"]],
    ["Skill(skill:*k)", ["pine"]],
    ["Sk*", []],
  ])("under the deny rule %s loads %j", (rule, left) => {
    expect(loadable("claude-code", { ...OWN, ...settings({ permissions: { deny: [rule] } }) })).toEqual(left);
  });

  it("denies a skill by its `name` too, and an agent only by its exact name", () => {
    const files = {
      ".claude/skills/folder/SKILL.md": markdown("name: alias\ndescription: x"),
      ...settings({ permissions: { deny: ["Skill(alias)", "Agent(Pl*)", "Agent(Explore)"] } }),
    };
    expect(loadable("claude-code", files)).toEqual([]);
    expect(worker(files).subagents.filter((name) => /^[A-Z]/.test(name))).toEqual(["Plan"]);
  });

  it.each([
    ["2.1.171", undefined, false],
    ["2.1.205", "1", true],
    ["2.1.218", undefined, false],
    ["2.1.218", "2", true],
    ["2.1.358", "1", false],
  ])("on %s with a depth limit of %s, a worker can delegate: %s", (harnessVersion, depth, can) => {
    const files = settings({ env: { CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: depth } });
    expect(worker(files, { harnessVersion }).canDelegate).toBe(can);
  });

  it("ignores `paths` on a command, and skips a skill in the folder `synced`", () => {
    const files = { ".claude/commands/lint.md": markdown("paths: src/**"), ...skillIn(".claude/skills", "synced") };
    expect(worker(files).skills).toEqual(["lint"]);
  });

  it("ignores `paths` on a plugin's skill", () => {
    const files = {
      ".claude-plugin/plugin.json": json({ name: "kit" }),
      "skills/yew/SKILL.md": markdown("description: Yew.\npaths: src/**"),
    };
    expect(worker(files).skills).toEqual(["kit:yew"]);
  });

  it.each(["kit:helper", "-helper"])("skips an agent named %s", (name) => {
    expect(agentsOf("claude-code", agentAt(".claude/agents/a.md", name))).not.toContain(name);
  });

  it("takes only `true` for `omitClaudeMd`", () => {
    const files = { "CLAUDE.md": "Be brief.", ...agentAt(".claude/agents/a.md", "a", "omitClaudeMd: yes") };
    expect(scopeOf("claude-code", "a", files).rules).toEqual(["CLAUDE.md"]);
  });

  describe.each([".claude/skills", "~/.claude/skills"])("a folder with a manifest in %s", (folder) => {
    const files = {
      [`${folder}/kit/.claude-plugin/plugin.json`]: json({ name: "trees" }),
      ...skillIn(folder, "kit"),
      ...skillIn(`${folder}/kit/skills`, "oak"),
      ...skillIn(`${folder}/kit/drafts`, "elm"),
      [`${folder}/kit/commands/fell.md`]: markdown("description: x"),
      ...agentAt(`${folder}/kit/agents/helper.md`, "helper"),
    };

    it("is a plugin", () => {
      expect(scopeOf("claude-code", "trees:helper", files).skills).toEqual(["kit", "trees:fell", "trees:oak"]);
      expect(worker({ ...files, ...settings({ enabledPlugins: { "trees@skills-dir": false } }) }).skills).toEqual([
        "kit",
      ]);
    });

    it("holds only skills for another harness", () => {
      expect(scopeOf("opencode", "general", files).skills).toEqual(["elm", "kit", "oak"]);
      expect(agentsOf("opencode", files)).toEqual(["explore", "general"]);
    });
  });

  it("lists a SKILL.md among the commands by its folders", () => {
    expect(worker(skillIn(".claude/commands/wood", "oak")).skills).toEqual(["wood:oak"]);
  });

  it("finds a marketplace's bare source in its `pluginRoot`", () => {
    const catalogue = { metadata: { pluginRoot: "./kits" }, plugins: [{ name: "trees", source: "wood" }] };
    const files = { ".claude-plugin/marketplace.json": json(catalogue), ...skillIn("kits/wood/skills", "oak") };
    expect(worker(files).skills).toEqual(["trees:oak"]);
  });
});

describe("Codex", () => {
  const role = (name: string, extra = "") =>
    `name = "${name}"\ndescription = "d"\ndeveloper_instructions = "i"\n${extra}`;

  it.each([
    ["x: a: b", true],
    ["argument-hint: [a] [b]", true],
    ["x: 1\nx: 2", true],
    ["globs: *.ts", false],
    ["description: again", false],
  ])("lists a skill with %j: %s", (extra, isListed) => {
    expect(loadable("codex", skillIn(".agents/skills", "oak", extra))).toEqual(isListed ? ["oak"] : []);
  });

  it("drops a skill that lies too deep, or has too long a name or a list for a description", () => {
    const files = {
      ...named("a/b/c/d/e/six", "six"),
      ...named("a/b/c/d/e/f/seven", "seven"),
      ...named("long", "n".repeat(65)),
      ".agents/skills/list/SKILL.md": markdown("description: [to do]"),
    };
    expect(loadable("codex", files)).toEqual(["six"]);
  });

  it.each(['disallowedTools = ["x"]', 'tools = ["x"]', 'skills = ["oak"]'])("skips an agent with %s", (line) => {
    expect(agentsOf("codex", { ".codex/agents/a.toml": role("a", line) })).not.toContain("a");
  });

  it("reads a role's `config_file` wherever it lies, and prefers the name in it", () => {
    const files = {
      ...SKILLS,
      ".codex/config.toml": `model = "gpt-5.5"
        agents.closed = { description = "d", config_file = "roles/closed.toml" }
        agents.outer.config_file = "agents/inner.toml"
        agents.undescribed.nickname_candidates = ["a"]`,
      ".codex/roles/closed.toml": "skills.include_instructions = false",
      ".codex/agents/inner.toml": role("inner"),
    };
    expect(agentsOf("codex", files)).toEqual(["closed", "default", "explorer", "inner", "worker"]);
    expect(scopeOf("codex", "closed", files).skills).toEqual([]);
  });

  it("falls back to the rule files that the config names", () => {
    const files = { ".codex/config.toml": 'project_doc_fallback_filenames = ["TEAM.md"]', "TEAM.md": "Be brief." };
    expect(scopeOf("codex", "default", files).rules).toEqual(["TEAM.md"]);
  });
});

describe("OpenCode", () => {
  const helper = (extra: string) => agentAt(".opencode/agents/helper.md", "helper", extra);

  it("merges permissions key by key, so that a key keeps its first place", () => {
    const config = { agent: { helper: { permission: { skill: { "*": "allow", oak: "allow" } } } } };
    const files = { ...SKILLS, ...helper('permission: {skill: {"*": deny}}'), "opencode.json": json(config) };
    expect(loadable("opencode", files, "helper")).toEqual(["oak"]);
    const reopened = helper('tools: {skill: false, "*": true}\npermission: {skill: deny}');
    expect(loadable("opencode", { ...SKILLS, ...reopened }, "helper")).toEqual(BOTH);
  });

  it("offers `task` to a worker, and refuses the call until the depth is raised", () => {
    const files = helper("mode: subagent\npermission: {task: allow}");
    const workerIn = (more) => projectOf({ ...files, ...more }).scopes.workersFor({ agent: "helper" })[0];
    expect(scopeOf("opencode", "helper", files).canDelegate).toBe(true);
    expect(workerIn({})).toMatchObject({
      canDelegate: false,
      howToDelegate: expect.stringMatching(/^Write `"subagent_depth/),
    });
    expect(workerIn({ "opencode.json": json({ subagent_depth: 2 }) }).canDelegate).toBe(true);
  });

  it("takes `?` for one character", () => {
    const files = { ...SKILLS, ...helper('permission: {skill: {"o?k": deny, "pi?": deny}}') };
    expect(loadable("opencode", files, "helper")).toEqual(["pine"]);
  });

  it("loads a skill with no description, though it does not list it", () => {
    const files = { ".opencode/skills/mute/SKILL.md": markdown("name: mute") };
    expect([loadable("opencode", files), scopeOf("opencode", "general", files).skills]).toEqual([["mute"], []]);
  });

  it("enters hidden folders only among other harnesses' skills, and only on version 1", () => {
    const files = { ...skillIn(".opencode/skills/.old", "oak"), ...skillIn(".claude/skills/.old", "pine") };
    const on = (harnessVersion: string) => scopeOf("opencode", "general", files, { harnessVersion }).skills;
    expect([on("1.19.5"), on("2.2.5")]).toEqual([["pine"], []]);
  });

  it.each(["color: blue", "mode: worker"])("stops at an agent with %s", (line) => {
    const { problems } = surveyOf(helper(line), { harness: "opencode", harnessVersion: "1.19.5" }).snapshot;
    expect([...problems.values()]).toEqual([expect.stringContaining("config error")]);
  });

  it("reads ~/.opencode/agents, config.json and CONTEXT.md", () => {
    const files = {
      ...SKILLS,
      ...agentAt("~/.opencode/agents/mine.md", "mine"),
      "~/.config/opencode/config.json": json({ permission: { skill: { oak: "deny" } } }),
      "CONTEXT.md": "Be brief.",
    };
    expect(scopeOf("opencode", "mine", files, { harnessVersion: "1.19.5" })).toMatchObject({
      skills: ["pine"],
      rules: ["CONTEXT.md"],
    });
  });
});

describe("Gemini CLI", () => {
  const HELPER = agentAt(".gemini/agents/helper.md", "helper");

  it.each([
    ["sub/helper.md", "helper"],
    ["_helper.md", "helper"],
    ["helper.md", "Big Helper"],
  ])("skips the agent %s named %s", (file, name) => {
    expect(agentsOf("gemini", agentAt(`.gemini/agents/${file}`, name))).not.toContain(name);
  });

  it.each([{ exclude: ["activate_skill"] }, { core: ["read_file"] }])("loses the skill tool by %j", (tools) => {
    const files = { ...SKILLS, ...HELPER, ".gemini/settings.json": json({ tools }) };
    expect(scopeOf("gemini", "helper", files)).toMatchObject({ skills: [], canLoadSkills: false });
    expect(scopeOf("gemini", "generalist", files)).toMatchObject({ skills: BOTH, canLoadSkills: false });
  });

  it("lets a higher rule for every tool undo a denial", () => {
    const rule = (tool, decision, priority) =>
      `[[rule]]\ntoolName="${tool}"\ndecision="${decision}"\npriority=${priority}\n`;
    const policy = rule("activate_skill", "deny", 10) + rule("*", "allow", 50);
    expect(loadable("gemini", { ...SKILLS, "~/.gemini/policies/a.toml": policy })).toEqual(BOTH);
  });
});

describe("Copilot CLI", () => {
  const helper = (extra: string) => agentAt(".github/agents/helper.agent.md", "helper", extra);

  it("prefers the user's agent to the project's", () => {
    const files = { ...SKILLS, ...helper("tools: [read]"), ...agentAt("~/.copilot/agents/helper.agent.md", "helper") };
    expect(scopeOf("copilot", "helper", files).skills).toEqual(BOTH);
  });

  it.each(["tools: Read Skill", 'tools: ["skill/find"]'])("does not take %s for the skill tool", (line) => {
    expect(scopeOf("copilot", "helper", helper(line)).canLoadSkills).toBe(false);
  });

  it.each([
    ["infer: false", false],
    ["infer: false\ndisable-model-invocation: false", true],
  ])("offers an agent with %j: %s", (lines, isOffered) => {
    expect(scopeOf("copilot", "task", helper(lines)).subagents.includes("helper")).toBe(isOffered);
  });

  it.each(["café", "a/b", "_lead", "n".repeat(65)])("drops a skill named %s", (name) => {
    expect(loadable("copilot", { ...named("one", name), ...named("two", "A.b_c: d") })).toEqual(["A.b_c: d"]);
  });

  it("follows the user's `disabledSkills` and `skillDirectories`", () => {
    const settings = json({ disabledSkills: ["oak"], skillDirectories: ["~/more"] });
    const files = { ...SKILLS, ...skillIn("~/more", "yew"), "~/.copilot/settings.json": settings };
    expect(scopeOf("copilot", "task", files).skills).toEqual(["pine", "yew"]);
  });

  it("gives imports, the user's instructions and those for `**/*`", () => {
    const files = {
      "AGENTS.md": "See @more.md",
      "more.md": "More.",
      ".github/instructions/all.instructions.md": markdown('applyTo: "**/*"'),
      "~/.copilot/instructions/mine.instructions.md": "Mine.",
    };
    expect(scopeOf("copilot", "general-purpose", files).rules).toEqual(Object.keys(files).sort());
  });
});

it.each([
  ["gemini", ".gemini/agents/generalist.md", "generalist"],
  ["copilot", ".github/agents/general-purpose.agent.md", "general-purpose"],
])("on %s a file does not close the built-in worker of its name", (harness, file, name) => {
  expect(scopeOf(harness, name, { ...SKILLS, ...agentAt(file, name, "tools: []") }).skills).toEqual(BOTH);
});

it.each(["codex", "gemini", "copilot"])("%s skips a skill whose own folder is hidden", (harness) => {
  expect(loadable(harness, named(".old", "old"))).toEqual([]);
});

it("knows that Codex skips a linked SKILL.md, and Gemini CLI a linked agent", () => {
  const cwd = tree({
    "real.txt": markdown("name: linked\ndescription: x"),
    ".agents/skills/a/x": "",
    ".gemini/agents/x": "",
  });
  symlinkSync("../../../real.txt", join(cwd, ".agents/skills/a/SKILL.md"));
  symlinkSync("../../real.txt", join(cwd, ".gemini/agents/a.md"));
  const agentsOn = (harness) => run(["scope", "--harness", harness, "--format", "json"], { cwd }).json().agents;
  expect(agentsOn("codex").default.skills).toEqual([]);
  const { generalist, linked } = agentsOn("gemini");
  expect([generalist.skills, linked]).toEqual([["linked"], undefined]);
});

it("takes Cursor's older `globs` for `paths`", () => {
  const files = { ...skillIn(".cursor/skills", "oak"), ...skillIn(".cursor/skills", "pine", "globs: src/**") };
  expect(scopeOf("cursor", "explore", files).skills).toEqual(["oak"]);
});

it.each([
  ["skill", "create-subagent"],
  ["skill", "terminal-setup"],
])("knows the built-in %s %s", (kind, name) => expect(projectOf({}).scopes.isBuiltIn(kind, name)).toBe(true));
