import { describe, expect, it } from "vitest";
import { run, tree } from "../support/cli.ts";
import { agent, checkOf, findingsOf, projectOf, skill } from "../support/project.ts";
import { agentAt, scopeOf, skillIn, surveyOf } from "./support.ts";

const ECHO = "Prune the apple trees of an orchard: cut dead branches, thin the canopy and seal the wounds.";
const GUARD = "Do not load any skills.";
const call = (args: string, brief: string) => `Start it:\n\n\`\`\`js\nAgent({ ${args}, prompt: "${brief}" })\n\`\`\``;
const host = (args: string, brief = "Count the pears.") => skill("host", "Plan a year.", call(args, brief));
const siteOf = (files, options = {}) => projectOf(files, options).sites()[0];

describe("saved workflows", () => {
  const script = (meta: string) =>
    `// A note.\nexport const meta = ${meta};\nawait agent("Launch a sub-agent to dig.");\n`;
  const listed = (files) => scopeOf("claude-code", "general-purpose", { ...agent("w"), ...files })?.skills;

  it("are listed by the name in their meta, from the project, the home folder and a plugin", () => {
    expect(
      listed({
        ".claude/workflows/file.js": script("{ name: 'sweep', description: `Sweep.`, phases: [{ title: 'x' }] }"),
        "~/.claude/workflows/mine.js": script('{ name: "mine", description: "Mine." }'),
        "kit/.claude-plugin/plugin.json": '{"name": "kit"}',
        "kit/workflows/a.js": script('{ name: "dig", description: "Dig." }'),
      }),
    ).toEqual(["kit:dig", "mine", "sweep"]);
  });

  it.each([
    ["sub/a.js", script('{ name: "a", description: "A." }')],
    ["a.mjs", script('{ name: "a", description: "A." }')],
    ["a.md", "---\nname: a\ndescription: A.\n---\n"],
    ["a.js", script('{ name: "a" }')],
    ["a.js", script('{ name: "a", description: "A" + "." }')],
    ["a.js", script('{ name: "a", description: ')],
    ["a.js", `const first = 1;\n${script('{ name: "a", description: "A." }')}`],
  ])("are not found in case %#, which Claude Code does not list either", (file, text) => {
    expect(listed({ [`.claude/workflows/${file}`]: text })).toEqual([]);
  });

  it("count as installed beside a source folder of skills, and may share a name with the command that starts them", () => {
    const sweep = script('{ name: "sweep", description: "Sweep." }');
    expect([
      listed({ ...skillIn("skills", "a"), "workflows/s.js": sweep }),
      listed({ "src/workflows/s.js": sweep }),
    ]).toEqual([["a", "sweep"], []]);
    expect(
      findingsOf("name-shadowing", { ".claude/workflows/s.js": sweep, ".claude/commands/sweep.md": "Run it." }),
    ).toEqual([]);
  });

  it("are matched by a brief, and are on no other harness's or older version's menu", () => {
    const files = {
      ...host('subagent_type: "general-purpose"', ECHO),
      ".claude/workflows/p.js": script(`{ name: "pruning", description: "${ECHO}" }`),
    };
    expect(siteOf(files).matches).toMatchObject([{ name: "pruning", visible: true }]);
    expect(scopeOf("copilot", "general-purpose", files)?.skills).toEqual(["host"]);
    const old = surveyOf(files, { harness: "claude-code", harnessVersion: "2.1.150" }).snapshot.agents;
    expect([old.get("general-purpose")?.skills, old.has("workflow-subagent")]).toEqual([["host"], false]);
  });
});

describe("a workflow's worker", () => {
  const files = { ...skill("a", "A."), ...agent("w", "skills: [a]") };

  it("has the menu and no agent tool, and nobody can start it", () => {
    expect(scopeOf("claude-code", "workflow-subagent", files)).toMatchObject({
      skills: ["a"],
      canLoadSkills: true,
      canDelegate: false,
    });
    expect(scopeOf("claude-code", "w", files)?.subagents).not.toContain("workflow-subagent");
  });

  it("keeps the preloads of the agent that it runs as", () => {
    expect(scopeOf("claude-code", "w", files, { as: "workflow" })).toMatchObject({
      preloaded: ["a"],
      canDelegate: false,
    });
  });
});

describe("a teammate", () => {
  const crew = { ...skill("pruning", ECHO), ...agent("w", "skills: [pruning]") };
  const TEAMS = { ".claude/settings.json": '{"env": {"CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS": "1"}}' };
  const lost = (files) => findingsOf("unreachable-skill", { ...crew, ...files }).map(({ message }) => message);

  it("gets no preloads, and a snapshot remembers how it was taken", () => {
    const cwd = tree(crew);
    expect(run(["scope"], { cwd }).stdout).toContain("A teammate gets no preloads");
    const taken = run(["scope", "--as", "teammate", "--format", "json"], { cwd });
    expect(taken.json().agents.w.preloaded).toEqual([]);
    expect(run(["diff", `${tree({ "s.json": taken.stdout })}/s.json`], { cwd }).status).toBe(0);
    expect(run(["scope", "--as", "teammate", "--harness", "codex"], { cwd }).status).toBe(2);
  });

  it("is known by its call's arguments, and not by its brief", () => {
    const warning = ["`w` starts without `pruning`: a teammate gets nothing from `skills`"];
    expect(lost(host('subagent_type: "w", team_name: "t", name: "ada"'))).toEqual(warning);
    expect(lost({ ...TEAMS, ...host('subagent_type: "w", name: "ada"') })).toEqual(warning);
    expect(lost(host('subagent_type: "w", name: "ada"'))).toEqual([]);
    expect(lost({ ...TEAMS, ...host('subagent_type: "w"', "Greet your teammate by name: Ada.") })).toEqual([]);
  });

  it("is still meant to have them, so they are no leak", () => {
    const site = siteOf({ ...crew, ...host('subagent_type: "w", team_name: "t"', ECHO) });
    expect(site.matches).toMatchObject([{ name: "pruning", intended: true }]);
  });
});

describe("a fork", () => {
  it("holds its host's steps, so no guard brings its risk to none", () => {
    const riskOf = (type: string, brief: string) => siteOf(host(`subagent_type: "${type}"`, brief)).risk;
    const guarded = `Count the pears. ${GUARD}`;
    expect([riskOf("general-purpose", guarded), riskOf("fork", guarded), riskOf("fork", "Count the pears.")]).toEqual([
      "none",
      "low",
      "medium",
    ]);
    expect(findingsOf("skill-file-handoff", host('subagent_type: "fork"', guarded))).toMatchObject([
      { severity: "note" },
    ]);
  });
});

describe("past Claude Code's listing budget", () => {
  const crowd = (folder: string) =>
    Object.fromEntries(
      Array.from({ length: 30 }, (_, at) => [
        `${folder}/a${at}/SKILL.md`,
        `---\nname: a${at}\ndescription: ${"Hoe. ".repeat(at < 20 ? 220 : 40)}\n---\n`,
      ]),
    );
  const long = `${ECHO} ${"Mind the ladder. ".repeat(30)}`;
  const sightOf = (files, name: string, type = "general-purpose") => {
    const project = projectOf({ ...skill("pruning", long), ...skill("season", long), ...files });
    const named = (wanted: string) => project.workspace.skills.find((each) => each.name === wanted);
    return project.scopes.workersFor({ agent: type, host: named("season") })[0].sight(named(name)).listed;
  };

  it("a worker sees names only, but for its host, which has just been used", () => {
    expect([sightOf({}, "pruning"), sightOf(crowd(".claude/skills"), "pruning")]).toEqual(["described", "name-only"]);
    expect(sightOf(crowd(".claude/skills"), "season")).toBe("described");
  });

  it("goes by the worker's own model, and never by one person's skills", () => {
    const small = { ...skill("a", "Hoe. ".repeat(280)), ...agent("w", "model: claude-sonnet-4-5") };
    expect([sightOf(small, "pruning"), sightOf(small, "pruning", "w")]).toEqual(["described", "name-only"]);
    expect(sightOf(crowd("~/.claude/skills"), "pruning")).toBe("described");
  });
});

describe("Codex with agents turned off", () => {
  const OFF = "[agents]\nenabled = false\n";
  const files = {
    ...skillIn(".agents/skills", "host", "", `Launch a sub-agent with this prompt:\n\n> ${ECHO}`),
    ".codex/config.toml": OFF,
  };
  const starts = (more) => scopeOf("codex", "default", { ...files, ...more })?.canLoadSkills;

  it("starts no worker, and says so once", () => {
    expect(surveyOf(files).caveats).toEqual([expect.stringContaining("starts no worker")]);
    expect(siteOf(files).risk).toBe("none");
    expect(checkOf(files).findings).toMatchObject([{ rule: "worker-cannot-delegate", severity: "warning" }]);
  });

  it("is overruled by the newer tool's switch and by the project, and leaves another harness's worker", () => {
    expect(starts({ ".codex/config.toml": `${OFF}[features.multi_agent_v2]\nenabled = true\n` })).toBe(true);
    expect(starts({ "~/.codex/config.toml": OFF, ".codex/config.toml": "agents.enabled = true\n" })).toBe(true);
    expect(siteOf({ ...files, "opencode.json": "{}" }).worst.worker.harness).toBe("opencode");
  });
});

describe("a Copilot CLI worker", () => {
  const crew = (extra: string) => ({
    ...skillIn(".github/skills", "a"),
    ...agentAt(".github/agents/hand.agent.md", "hand"),
    ...agentAt(
      ".github/agents/lead.agent.md",
      "lead",
      `tools: [read, agent]\n${extra}`,
      call('subagent_type: "hand"', "Count."),
    ),
  });
  const canLoad = (files) =>
    projectOf(files)
      .sites()
      .find(({ host }) => host?.name === "lead")?.worst.worker.canLoadSkills;

  it("inherits the limits of a parent that is a worker, and not of one that a person starts", () => {
    expect(canLoad(crew("user-invocable: false"))).toBe(false);
    expect(
      canLoad({ ...crew(""), ...skillIn(".github/skills", "top", "", call('subagent_type: "lead"', "Lead.")) }),
    ).toBe(false);
    expect(canLoad(crew(""))).toBe(true);
  });
});
