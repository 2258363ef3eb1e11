import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { run, tree } from "../support/cli.ts";
import { DESCRIPTION, ECHO, launch } from "../support/examples.ts";
import { agent, findingsOf, skill } from "../support/project.ts";
import { agentAt, markdown, skillIn } from "./support.ts";

const said = (rule: string) => (files: Record<string, string>) =>
  findingsOf(rule, files).map(({ severity, message, help }) => `${severity}: ${message}. ${help}`);
const one = (pattern: RegExp) => [expect.stringMatching(pattern)];
const launching = (type: string, brief: string, extra = "") =>
  skill("host", "Hosts.", `\`\`\`js\nAgent({ subagent_type: "${type}", prompt: "${brief}" })\n\`\`\``, extra);
const PLUGIN = { ".claude-plugin/plugin.json": '{"name": "kit"}' };
const USER_ONLY = "disable-model-invocation: true";

describe("implicit-inheritance", () => {
  const found = said("implicit-inheritance");

  it("is a warning once a launch makes a harmful load likely", () => {
    expect(found(agent("w"))).toEqual(one(/^note/));
    expect(found({ ...agent("w"), ...launching("w", "Count the pears.") })).toEqual(one(/^note/));
    expect(found({ ...agent("w"), ...skill("audit", DESCRIPTION, launch(ECHO, "Launch the `w` subagent:")) })).toEqual(
      one(/^warning.*its own host/),
    );
  });

  it("gives each harness's own line, and is silent where there is none", () => {
    expect(found(agentAt(".opencode/agents/w.md", "w"))).toEqual(one(/OpenCode.*permission: \{skill: deny\}/));
    expect(found(agentAt(".agents/agents/w.md", "w"))).toEqual(one(/inheritCustomizations: false/));
    expect(found(agentAt(".cursor/agents/w.md", "w"))).toEqual([]);
  });
});

describe("false-isolation", () => {
  const found = said("false-isolation");
  const codexAgent = (keys: string) => ({
    ".codex/agents/w.toml": `name = "w"\ndescription = "d"\ndeveloper_instructions = "i"\n${keys}`,
  });

  it("judges a copy by the harness that its folder is named for", () => {
    const plugin = { ".cursor-plugin/plugin.json": '{ "name": "kit" }' };
    const copyIn = (folder: string) => ({ ...plugin, ...agentAt(`${folder}/agents/w.md`, "w", "tools: {read: true}") });
    expect(found(copyIn(".cursor-plugin"))).toEqual([expect.stringContaining("Cursor ignores")]);
    expect(found(copyIn(".opencode-plugin"))).toEqual([expect.stringContaining("On OpenCode")]);
  });

  it.each([
    [agent("w", "allowed-tools: Read Grep"), /^error.*`tools: Read, Grep`/],
    [agent("w", "disallowed-tools: Skill"), /^error.*`disallowedTools: Skill`/],
    [agentAt(".agents/agents/w.md", "w", "inheritCustomizations: none"), /^warning.*neither true nor false/],
    [agent("w", "deniedTools: [Skill]"), /^error.*`disallowedTools: Skill`/],
    [agent("w", "permission: {skill: deny}"), /^error.*`disallowedTools: Skill`/],
    [skill("s", "S.", "Go.", "context: fork\ntools: Read"), /^error.*on a skill.*`agent:`/],
    [agentAt(".opencode/agents/w.md", "w", "skills: [oak]"), /^warning: OpenCode.*skill: deny/],
    [agent("w", "skills: []"), /^warning.*`disallowedTools: Skill`/],
    [skill("s", "S.", "", "disableModelInvocation: true"), /^error.*`disable-model-invocation: true`/],
    [skillIn(".codex/skills", "s", USER_ONLY), /^error: Codex.*allow_implicit_invocation: false/],
    [{ ...skill("s", "S.", "", USER_ONLY), "opencode.json": '{"agent": {}}' }, /^warning: OpenCode.*"s":"deny"/],
    [codexAgent("skills.include_instructions = false"), /^warning.*fork_turns/],
    [agentAt(".cursor/agents/w.md", "w", "tools: Read"), /^error: Cursor/],
    [
      { ...agent("w-x", "tools: Read"), ...skill("s", "S.", "", "context: fork\nagent: W_x") },
      /^error.*runs as `general-purpose`.*`agent: w-x`/,
    ],
  ])("reports case %#", (files, pattern) => {
    expect(found(files)).toEqual(one(pattern));
  });

  it.each([
    skill("s", "S.", "", `allowed-tools: Read\n${USER_ONLY}`),
    agent("w", "tools: Read\nallowed-tools: Read\ndisallowed-tools: Write\nskills: []"),
    { ...agent("w", "tools: Read"), ".cursor/rules/a.mdc": "" },
    { ...codexAgent("skills.include_instructions = false"), "AGENTS.md": 'Spawn with fork_turns: "none".' },
  ])("passes case %#", (files) => {
    expect(found(files)).toEqual([]);
  });
});

describe("unreachable-skill", () => {
  const found = said("unreachable-skill");
  const OAK = skill("oak-care", "Prunes oaks.");
  const MANUAL = skill("oak-care", "Prunes oaks.", "Prune.", USER_ONLY);
  const ORDER = "Use the oak-care skill.";

  it.each([
    [{ ...MANUAL, ...launching("general-purpose", "Run /oak-care on the north field.") }, /^error.*Remove `disable/],
    [{ ...MANUAL, ...agent("w", "skills: [oak-care]", ORDER) }, /^error.*preload/],
    [{ ...MANUAL, ...agent("w", "", ORDER) }, /^error/],
    [{ ...OAK, ...agent("w", "tools: Read"), ...launching("w", ORDER) }, /^error.*`skills: \[oak-care\]`/],
    [{ ...OAK, ...agent("w", "tools: Read", ORDER), ...launching("w", "Go to the north field.") }, /^error/],
    [
      { ...OAK, ...skill("elm-care", "Elms."), ...agent("w", "tools: Read", `${ORDER} Use the elm-care skill.`) },
      /`skills: \[oak-care, elm-care\]`/,
    ],
    [{ ...OAK, ...agent("w", "tools: Read", "For details, see the `oak-care` skill.") }, /^note/],
    [{ ...OAK, ...agent("w", "tools: Read", "## Available skills\n\n- **oak-care**: pruning") }, /^warning/],
  ])("reports case %# once", (files, pattern) => {
    expect(found(files)).toEqual(one(pattern));
  });

  it.each([
    { ...OAK, ...agent("w", "tools: Read", "## Related skills\n\n- **oak-care**: pruning") },
    { ...OAK, ...agent("w", "tools: Read", "Do not use the oak-care skill.") },
    { ...OAK, ...agent("w", "tools: Read", `${ORDER} Read .claude/skills/oak-care/SKILL.md.`) },
    { ...OAK, ...agent("w", "tools: Read", "Answer so:\n\n```\nRun /oak-care next.\n```") },
    { ...OAK, ...skillIn(".agents/skills", "oak-care"), ...launching("general-purpose", ORDER) },
    {
      ...OAK,
      ...agent("oak-care"),
      ...agent("w", "tools: Read, Agent", "Invoke `oak-care` first.\n\nThat takes skill."),
    },
    { ...skillIn(".cursor/skills", "oak-care", USER_ONLY), ...agentAt(".cursor/agents/w.md", "w", "", ORDER) },
    { ...OAK, ".claude/commands/oak-care.md": "Prune.", ...launching("general-purpose", ORDER) },
  ])("passes case %#", (files) => {
    expect(found(files)).toEqual([]);
  });
});

describe("worker-cannot-delegate", () => {
  const found = said("worker-cannot-delegate");
  const FAN_OUT = "Spawn three subagents in parallel, each with this prompt:\n\n> Count the pears in one row.";
  const CENSUS = skill("pear-census", "Counts pears.", FAN_OUT);

  it("follows a brief to a skill that fans out", () => {
    expect(found({ ...CENSUS, ...launching("Explore", "Invoke the pear-census skill.") })).toEqual(
      one(/`general-purpose`/),
    );
    expect(found({ ...CENSUS, ...launching("general-purpose", "Invoke the pear-census skill.") })).toEqual([]);
  });

  it("reads an order to fan out in the brief itself, and not a ban", () => {
    const order = "Start one subagent per row and add up their counts.";
    expect(found(launching("Explore", order))).toEqual(one(/The brief tells `Explore`/));
    expect(found(launching("general-purpose", order))).toEqual([]);
    expect(found(launching("Explore", "Count the pears. Do not spawn subagents."))).toEqual([]);
  });

  it("reports a preload once, in the agent's file", () => {
    const twice = skill("again", "Again.", "Launch the `w` subagent with this prompt:\n\n> Go to the south field.");
    const files = {
      ...CENSUS,
      ...agent("w", "tools: Read\nskills: [pear-census]"),
      ...launching("w", "Go north."),
      ...twice,
    };
    expect(findingsOf("worker-cannot-delegate", files)).toMatchObject([{ file: ".claude/agents/w.md", line: 5 }]);
  });

  it("reports a fork whose agent cannot delegate, and not a command line", () => {
    expect(found(skill("s", "S.", FAN_OUT, "context: fork\nagent: Explore"))).toEqual(one(/runs as `Explore`/));
    expect(found(agent("w", "tools: Bash", 'Run:\n\n```sh\nclaude -p "Count the pears in one row."\n```'))).toEqual([]);
  });
});

describe("name-shadowing", () => {
  const found = said("name-shadowing");
  const port = (folder: string) => skillIn(folder, "oak", "", `Written for ${folder}.`);

  it.each([
    [skill("compact", "Ours."), /^warning.*hides the built-in command.*`project-compact\/`/],
    [agent("Explore"), /^note.*built-in worker/],
    [{ ...port(".claude/skills"), ...port("~/.claude/skills") }, /is hidden.*~\/.claude/],
    [{ ...port(".codex/skills"), ...port(".agents/skills") }, /^warning.*both listed on Codex/],
    [{ ...agent("w"), ...agentAt(".claude/agents/old.md", "w") }, /no fixed winner/],
    [{ ...PLUGIN, ...port("skills"), "commands/oak.md": markdown("description: Oak.") }, /skill `kit:oak` is hidden/],
    [{ ...port(".claude/skills"), ...port(".opencode/skills") }, /^note.*OpenCode/],
    [skill("debug", "Ours."), /^note.*may hide the bundled skill/],
    [{ ...PLUGIN, ...skillIn("skills", "resume") }, /^note.*may hide the built-in command/],
    [{ ...port(".claude/skills"), ".claude/skills/elm/SKILL.md": markdown("name: oak") }, /^warning.*either text/],
    [{ ...port(".claude/skills"), ...port(".gemini/skills"), ...port(".kiro/skills") }, /^note.*either text/],
  ])("reports case %#", (files, pattern) => {
    expect(found(files)).toEqual(one(pattern));
  });

  it.each([
    { ...port(".claude/skills"), ...port("source/skills") },
    { ...PLUGIN, "commands/help.md": markdown("description: Ours.") },
    { ...port("skills"), ...port("skills/for-codex") },
    { ...port("a/.claude/skills"), ...port("b/.claude/skills") },
    { ...skillIn(".claude/skills", "oak"), ...skillIn("~/.claude/skills", "oak") },
  ])("passes case %#", (files) => {
    expect(found(files)).toEqual([]);
  });
});

describe("unreadable-front-matter", () => {
  const found = said("unreadable-front-matter");
  const loose = (folder: string, line: string) => skillIn(folder, "oak", line);

  it.each([
    [loose(".gemini/skills", "note: a: b"), one(/^warning/)],
    [loose(".github/skills", "note: a: b"), one(/^error.*Copilot CLI will not load it/)],
    [loose(".opencode/skills", "note: a: b"), one(/^warning/)],
    [loose(".opencode/skills", "argument-hint: [a] [b]"), one(/^error.*OpenCode/)],
    [loose(".claude/skills", "argument-hint: [a] [b]"), one(/^note/)],
    [agentAt(".gemini/agents/w.md", "w", "skills: [oak]"), one(/^warning: Gemini CLI will not load.*`skills`/)],
    [{ ".claude/agents/w.md": markdown("name: w") }, one(/^warning.*no `description`/)],
    [{ ".claude/agents/notes.md": "Notes for our agents.\n" }, []],
    [agentAt(".gemini/agents/w.md", "w", "model: a: b"), one(/^error.*Gemini/)],
  ])("follows the harness's own reader in case %#", (files, expected) => {
    expect(found(files)).toEqual(expected);
  });
});

it("reports a file once, at its real path, when a link makes a skill of it", () => {
  const cwd = tree({
    ".claude/commands/oak.md": markdown(
      "name: oak\ndescription: Oak #1",
      "Spawn a subagent with this prompt:\n\n> Count the pears.",
    ),
    ".gemini/skills/oak/.keep": "",
  });
  symlinkSync("../../../.claude/commands/oak.md", join(cwd, ".gemini/skills/oak/SKILL.md"));
  const { sites, findings } = run(["--format", "json"], { cwd }).json();
  expect([...sites, ...findings].map(({ file }) => file)).toEqual(Array(3).fill(".claude/commands/oak.md"));
  expect(run(["scope", "--harness", "gemini", "--format", "json"], { cwd }).json().agents.generalist.skills).toEqual([
    "oak",
  ]);
});
