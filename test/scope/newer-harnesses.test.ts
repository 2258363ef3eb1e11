import { describe, expect, it } from "vitest";
import { textAfter } from "../../src/model/change.ts";
import { checkOf, findingsOf, projectOf } from "../support/project.ts";
import { agentAt, markdown, scopeOf, skillIn, surveyOf } from "./support.ts";

const rows = (...lines: string[]) => `permissions:\n${lines.map((line) => `  - {${line}}`).join("\n")}`;
const DENY_SKILLS = 'action: skill, resource: "*", effect: deny';
const DENY_EDITS = 'action: edit, resource: "*", effect: deny';
const said = (rule: string, files, options = {}) =>
  findingsOf(rule, files, options).map(({ severity, message }) => `${severity}: ${message}`);

/** An agent's scope once the edits that close it are made. */
function closed(harness: string, file: string, files: Record<string, string>, agent = "w") {
  const { scopes } = projectOf(files, { harness });
  const edits = scopes.workersFor({ agent })[0]?.closing ?? [];
  return scopeOf(harness, agent, { ...files, [file]: textAfter({ file, before: files[file] as string, edits }) });
}

describe("OpenCode", () => {
  const FILE = ".opencode/agents/w.md";
  const worker = (extra = "", body?: string) => agentAt(FILE, "w", `mode: subagent\n${extra}`, body);
  const skills = { ...skillIn(".opencode/skills", "a"), ...skillIn(".opencode/skills", "b") };
  const manual = skillIn(".opencode/skills", "m", "disable-model-invocation: true");

  it.each([
    [worker(), "2"],
    [worker(rows(DENY_SKILLS)), "2"],
    [{ ...worker("permission: {skill: deny}"), "opencode.json": '{"agents": {}}' }, "2"],
    [{ ...worker(), "~/.config/opencode/opencode.json": '{"agent": {}}' }, "2"],
    [worker("permission: {skill: deny}"), "1"],
    [agentAt(FILE, "w"), "1"],
    [{ ...worker(), "opencode.jsonc": '{"subagent_depth": 2}' }, "1"],
  ])("tells the version from the project's files in case %#", (files, major) => {
    expect(surveyOf(files).snapshot.harnessVersion?.[0]).toBe(major);
  });

  it("finds no fault in version 2's own keys", () => {
    const allow = rows(DENY_SKILLS, "action: skill, resource: m, effect: allow");
    const files = {
      ...skills,
      ...manual,
      ...worker(allow, "Use the `m` skill."),
      ...agentAt(".opencode/agents/boss.md", "boss", rows(DENY_SKILLS)),
    };
    expect(checkOf(files).findings).toEqual([]);
  });

  it("is sure that `disable-model-invocation` is ignored only when told that it is version 1", () => {
    const files = { ...manual, ...worker("permission: {skill: deny}") };
    expect(said("false-isolation", files)).toEqual([expect.stringMatching(/^warning: OpenCode 1 ignores/)]);
    expect(said("false-isolation", files, { harnessVersion: "1.19.5" })).toEqual([expect.stringMatching(/^error/)]);
    expect(said("false-isolation", files, { harnessVersion: "2.2.5" })).toEqual([]);
  });

  it("reports the form of permissions that the version passes over, unless the other says the same", () => {
    const both = (row: string) => worker(`permission: {skill: deny}\n${rows(row)}`);
    expect(said("false-isolation", both(DENY_EDITS))).toEqual([expect.stringContaining("ignores `permission` beside")]);
    expect(said("false-isolation", both(DENY_SKILLS))).toEqual([]);
    expect(said("false-isolation", worker(rows(DENY_SKILLS)), { harnessVersion: "1.19.5" })).toEqual([
      expect.stringContaining("1 ignores `permissions`"),
    ]);
  });

  it("counts a worker whose every load is refused as closed, though it keeps the tool", () => {
    const files = { ...skills, ...worker(rows(DENY_SKILLS)) };
    expect(scopeOf("opencode", "w", files)).toMatchObject({ skills: [], canLoadSkills: true });
    expect(projectOf(files).scopes.workersFor({ agent: "w" })[0]?.canLoadSkills).toBe(false);
  });

  it.each([
    [FILE, worker(rows(DENY_EDITS))],
    [FILE, worker("permissions:\n- action: edit\n  resource: '*'\n  effect: deny\ncolor: red")],
    [FILE, worker()],
    ["opencode.json", { "opencode.json": '{"agents": {"w": {"mode": "subagent", "system": "Work."}}}' }],
  ])("closes an agent in the form that it will honour, in case %#", (file, files) => {
    expect(closed("opencode", file, { ...skills, ...files })).toMatchObject({ inherit: false, skills: [] });
  });

  it("says that a call cannot start a primary agent on version 2, or a disabled one", () => {
    const calling = (type: string) =>
      skillIn(".opencode/skills", "host", "", `\`\`\`js\ntask({ subagent_type: "${type}", prompt: "Count." })\n\`\`\``);
    const primary = { ...agentAt(FILE, "w", rows(DENY_EDITS)), ...calling("w") };
    const disabled = { "opencode.json": '{"agent": {"general": {"disable": true}}}', ...calling("general") };
    expect([primary, disabled].flatMap((files) => said("worker-cannot-delegate", files))).toEqual([
      "warning: OpenCode does not start this worker: `w` has no `mode` of `subagent` or `all`",
      "warning: OpenCode does not start this worker: opencode.json disables `general`",
    ]);
  });

  it("reads a flat skill only on version 2, and `~/.opencode` only on version 1", () => {
    const files = {
      ".claude/skills/flat.md": markdown("description: Flat."),
      ".claude/skills/README.md": "# Skills",
      ...skillIn("~/.opencode/skills", "old"),
    };
    const on = (harnessVersion: string) => scopeOf("opencode", "general", files, { harnessVersion })?.skills;
    expect([on("1.19.5"), on("2.2.5")]).toEqual([["old"], ["flat"]]);
    expect(projectOf(files).workspace.skills.map(({ name }) => name)).toEqual(["old"]);
  });
});

describe("Qwen Code", () => {
  const FILE = ".qwen/agents/w.md";
  const skills = skillIn(".qwen/skills", "a");

  it("counts only in a project that shows a sign of it, as does OpenClaw", () => {
    const used = (files) => projectOf({ ...skillIn(".agents/skills", "a"), ...files }).scopes.harnessesOf().all;
    expect(used({})).toEqual(["codex", "opencode", "gemini", "copilot"]);
    expect([used({ ".qwen/settings.json": "{}" }), used({ ".clawhub/lock.json": "{}" })]).toEqual([
      ["qwen"],
      ["openclaw"],
    ]);
  });

  it("says that Claude Code's tool names grant nothing, and take nothing away", () => {
    const granted = agentAt(FILE, "hand", "tools: Read, Grep, Bash", "Run `npm test` and report what fails.");
    expect(said("worker-lacks-tool", granted).join()).toMatch(/error: .*`Bash`/);
    expect(
      said("worker-lacks-tool", agentAt(FILE, "hand", "tools: Read, read_file, Shell", "Run `npm test`.")),
    ).toEqual([]);
    expect(said("false-isolation", agentAt(FILE, "hand", "disallowedTools: Bash, Edit"))).toEqual([
      expect.stringContaining("keeps `run_shell_command`"),
    ]);
  });

  it.each(["", "tools: [read_file, Skill]", "tools: [skill]", "tools: []"])("closes an agent with `%s`", (extra) => {
    expect(closed("qwen", FILE, { ...skills, ...agentAt(FILE, "hand", extra) }, "hand")).toMatchObject({
      skills: [],
      canLoadSkills: false,
    });
  });

  it("refuses the agents that Qwen Code does not load", () => {
    const files = {
      ...agentAt(".qwen/agents/model.md", "model"),
      ...agentAt(".qwen/agents/sub/deep.md", "deep"),
      ...agentAt(".qwen/agents/terse.md", "terse", "", "Work."),
    };
    expect(surveyOf(files).snapshot.problems?.size).toBe(3);
  });
});

describe("OpenClaw", () => {
  const skills = { ...skillIn("skills", "a"), ...skillIn(".agents/skills", "b"), "AGENTS.md": "x", "SOUL.md": "y" };
  const on = (config: string, agent = "main") =>
    scopeOf("openclaw", agent, { ...skills, "~/.openclaw/openclaw.json": config });

  it("gives a worker the menu, AGENTS.md and the tool to spawn", () => {
    expect(on("")).toMatchObject({ skills: ["a", "b"], rules: ["AGENTS.md"], canDelegate: true, subagents: ["main"] });
  });

  it.each([
    ["{ agents: { defaults: { skills: ['a'] }, entries: { w: {} } } }", { skills: ["a"], inherit: false }],
    ["{ agents: { defaults: { skills: ['a'] }, list: [{ id: 'w', skills: [] }] } } // old", { skills: [] }],
    ["{ agents: { entries: { w: { tools: { deny: ['group:fs'] } } } } }", { skills: [], canLoadSkills: false }],
    ["{ agents: { entries: { w: { tools: { allow: ['READ'] } } } } }", { skills: ["a", "b"], canDelegate: false }],
    ["{ tools: { profile: 'minimal', alsoAllow: ['read'] }, agents: { entries: { w: {} } } }", { canLoadSkills: true }],
    ["{ skills: { entries: { a: { enabled: false } } }, agents: { entries: { w: {} } } }", { skills: ["b"] }],
  ])("follows %s", (config, expected) => {
    expect(on(config, "w")).toMatchObject(expected);
  });

  it("names a config that is not JSON5, and runs none of it", () => {
    expect(() => on("{ a: process.exit(1) }")).toThrow(/not valid JSON5/);
  });

  it("is shown by a skill's own metadata", () => {
    const files = skillIn("skills", "a", 'metadata: {"openclaw": {"emoji": "x"}}');
    expect(surveyOf(files).snapshot.harness).toBe("openclaw");
  });
});
