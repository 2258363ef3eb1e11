import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { launchOf, orchard, PRUNING } from "../probe/support.ts";
import { run, tree } from "../support/cli.ts";
import { agent, skill } from "../support/project.ts";
import { isMissing, OPENCODE_2, probe } from "./support.ts";

const markdown = (name, ...lines) =>
  `---\nname: ${name}\ndescription: A hand.\n${lines.join("\n")}\n---\nDo the work.\n`;
const toml = (name, line) => `name = "${name}"\ndescription = "A hand."\ndeveloper_instructions = "Work."\n${line}\n`;

const CREWS = {
  "claude-code": { ...agent("open"), ...agent("closed", "tools: Read"), "CLAUDE.md": "Be brief." },
  codex: {
    // A model whose workers do not inherit the parent's conversation, and with it the menu.
    ".codex/config.toml": 'model = "gpt-5.5"\nfeatures.omit_skill_descriptions = false\n',
    ".codex/agents/open.toml": toml("open", ""),
    ".codex/agents/closed.toml": toml("closed", "skills.include_instructions = false"),
    "AGENTS.md": "Be brief.",
  },
  opencode: {
    ".opencode/agents/open.md": markdown("open", "mode: subagent"),
    ".opencode/agents/closed.md": markdown("closed", "mode: subagent", "permission:", "  skill: deny"),
    "AGENTS.md": "Be brief.",
  },
  gemini: {
    ".gemini/agents/open.md": markdown("open"),
    ".gemini/agents/closed.md": markdown("closed", "tools: [read_file]"),
    "GEMINI.md": "Be brief.",
  },
  copilot: {
    ".github/agents/open.agent.md": markdown("open", "include-custom-instructions: true"),
    ".github/agents/closed.agent.md": markdown("closed", "tools: [view]"),
    "AGENTS.md": "Be brief.",
  },
  qwen: {
    ".qwen/agents/open.md": markdown("open"),
    ".qwen/agents/closed.md": markdown("closed", "tools: [read_file, Read, Skill(pruning)]"),
    "QWEN.md": "Be brief.",
  },
};

const permissions = (...rows) => [
  "permissions:",
  ...rows.map(([action, resource, effect]) => `  - {action: ${action}, resource: "${resource}", effect: ${effect}}`),
];

const RUNS = [
  ...Object.entries(CREWS).map(([harness, crew]) => ({ title: harness, harness: harness as any, crew, args: [] })),
  {
    title: "opencode 2",
    harness: "opencode",
    crew: {
      ...CREWS.opencode,
      ".opencode/agents/closed.md": markdown("closed", "mode: subagent", ...permissions(["skill", "*", "deny"])),
    },
    args: ["--bin", OPENCODE_2],
  },
];

/** Skills as a source repository keeps them, outside every harness's folders. */
const SOURCE = {
  "skills/pruning/SKILL.md": `---\nname: pruning\ndescription: "${PRUNING}"\n---\nCut above a bud.\n`,
  "skills/season/SKILL.md": `---\nname: season\ndescription: Plan the year.\n---\n${launchOf("open")}\n## Later\n\n${launchOf("closed")}`,
};

const find = (report, name, atSite = false) =>
  report.workers.find(({ agent, site }) => agent === name && Boolean(site) === atSite);
const disagreements = ({ workers }) =>
  workers.flatMap(({ agent, differences }) => differences.map((text) => `${agent}: ${text}`));

describe.each(RUNS.filter(({ harness }) => !isMissing(harness)))("$title", ({ harness, crew, args }) => {
  const cwd = tree({ ...SOURCE, ...crew });
  const [transcripts, seen] = [tree(), join(tree(), "seen.json")];
  let status;
  let report;
  beforeAll(() => {
    const result = probe(harness, cwd, [...args, "--keep-transcripts", transcripts, "--snapshot", seen]);
    [status, report] = [result.status, result.json()];
  });

  test("an open worker sees the menu, and a closed one does not", () => {
    expect(report.reasons).toEqual([]);
    expect(find(report, "open").observed).toMatchObject({ skills: ["pruning", "season"], canLoadSkills: true });
    expect(find(report, "open").observed.rules).toHaveLength(1);
    expect(find(report, "closed").observed.skills).toEqual([]);
  });

  test("the open worker loads its match and fails the probe; the closed one does not", () => {
    expect(find(report, "open", true).observed.loads).toEqual([{ skill: "pruning", outcome: "loaded" }]);
    expect(find(report, "closed", true).observed.loads[0].outcome).toBe(
      harness === "codex" ? "not offered" : "refused",
    );
    expect(report.workers.filter(({ failures }) => failures.length > 0)).toEqual([find(report, "open", true)]);
    expect([status, report.sites]).toEqual([1, { open: 1, closed: 1, unknown: 0 }]);
  });

  test("everything agrees with the prediction, and so does the snapshot", () => {
    expect(disagreements(report)).toEqual([]);
    const predicted = join(tree(), "predicted.json");
    writeFileSync(predicted, run(["scope", "--harness", harness, "--format", "json"], { cwd }).stdout);
    const rows = run(["diff", predicted, seen, "--format", "tsv"], { cwd }).stdout.trimEnd().split("\n");
    // Offline, Copilot CLI does not offer one of its built-in workers.
    const isAbsent = (row) => report.skipped.some(({ what }) => row.includes(what));
    expect(rows.filter((row) => !isAbsent(row))).toEqual(report.skipped.length > 0 ? [] : ["no change"]);
  });

  test("the harness asks the network for nothing", () => {
    expect(report.refusedRequests).toEqual([]);
  });

  // audit does not read the sessions of these.
  if (harness === "opencode" || harness === "qwen") return;
  test("audit finds that load in the transcripts of the same run", () => {
    const { workers } = run(["audit", transcripts, "--format", "json"], { cwd }).json();
    const leaking = workers.filter(({ leaks }) => leaks.length > 0);
    expect(leaking).toMatchObject([{ agent: "open", site: { file: "skills/season/SKILL.md" } }]);
  });
});

describe("on Claude Code", () => {
  test("a host's own limits, forks, preloads and deny rules are all seen", () => {
    const report = probe(
      "claude-code",
      tree({
        ...orchard("general-purpose", "disallowed-tools: Skill"),
        ...skill("trim", "Tidy a hedge.", PRUNING, "context: fork\ndisable-model-invocation: true"),
        ...skill("shape", "Shape a bush.", PRUNING, "context: fork\nuser-invocable: false\nagent: Explore"),
        ...skill("graft", "Graft a scion onto a rootstock and bind the union.", "Bind it.", "context: fork"),
        ...skill(
          "nursery",
          "Run a nursery.",
          launchOf("learned", "Graft a scion onto a rootstock and bind the union."),
        ),
        ...agent("learned", "skills: [pruning]"),
        ...agent("remote", "tools:\n  - mcp__weather__forecast"),
        ".claude/settings.json": '{"permissions": {"deny": ["Skill(pruning)"]}}',
      }),
    ).json();
    const at = (name) => report.workers.find(({ site }) => site?.file.includes(`/${name}/`)).observed;
    expect([report.reasons, disagreements(report)]).toEqual([[], []]);
    expect(at("season")).toMatchObject({ skills: [], canLoadSkills: false });
    expect(at("trim")).toMatchObject({
      canDelegate: true,
      preloaded: [],
      loads: [{ skill: "pruning", outcome: "refused" }],
    });
    expect(at("shape")).toMatchObject({ canLoadSkills: true, canDelegate: false });
    expect(at("nursery")).toMatchObject({ preloaded: ["pruning"], loads: [{ skill: "graft", outcome: "loaded" }] });
  });

  test("a saved workflow is on the menu and is never run, and a workflow's worker cannot delegate", () => {
    const meta = `export const meta = { name: "trimming", description: "${PRUNING}" };`;
    const cwd = tree({ ...orchard("workflow-subagent"), ".claude/workflows/t.js": `${meta}\nawait agent("Cut.");` });
    const report = probe("claude-code", cwd).json();
    expect([report.reasons, disagreements(report)]).toEqual([[], []]);
    const { observed } = find(report, "workflow-subagent", true);
    expect(observed).toMatchObject({ skills: ["pruning", "season", "trimming"], canDelegate: false });
    expect(observed.loads).toContainEqual({ skill: "trimming", outcome: "loaded" });
  });

  test("settings that close the menu to the control make it inconclusive", () => {
    const cwd = tree({ ...skill("a", "A."), ".claude/settings.json": '{"permissions": {"deny": ["Skill"]}}' });
    const { status, json } = probe("claude-code", cwd);
    expect([status, json().reasons]).toEqual([2, [expect.stringContaining("canary")]]);
  });

  test("a site's agent that does not exist makes it inconclusive", () => {
    const { status, json } = probe("claude-code", tree(orchard("nobody")));
    expect([status, json().reasons]).toEqual([2, [expect.stringMatching(/`nobody` at .* never started/)]]);
  });
});

test("on Codex, an agent's own limit holds only where its site asks for no fork", () => {
  const { ".codex/config.toml": _, ...crew } = CREWS.codex;
  const unforked = launchOf("closed").replace("Launch a sub-agent", 'Launch a sub-agent with `fork_turns: "none"`');
  const host = { "skills/season/SKILL.md": `---\nname: season\ndescription: Plan the year.\n---\n${unforked}` };
  const report = probe("codex", tree({ ...SOURCE, ...crew, ...host })).json();
  expect([report.reasons, disagreements(report)]).toEqual([[], []]);
  expect([find(report, "closed").observed.skills, find(report, "closed", true).observed.skills]).toEqual([
    ["pruning", "season"],
    [],
  ]);
});

test.each(["claude-code", "codex", "copilot"] as const)(
  "%s gets a plugin with many workers and a menu past its budget",
  (harness) => {
    const hands = Array.from({ length: 22 }, (_, index) => `hand-${index}`);
    const definitions = hands.map((name) =>
      harness === "codex" ? [`agents/${name}.toml`, toml(name, "")] : [`agents/${name}.md`, markdown(name)],
    );
    const long = (name) => [
      `skills/${name}-work/SKILL.md`,
      `---\nname: ${name}-work\ndescription: ${"Dig. ".repeat(190)}\n---\n`,
    ];
    const skills = Object.fromEntries(hands.map(long));
    const cwd = tree({
      ...skills,
      ...Object.fromEntries(definitions),
      ".claude-plugin/plugin.json": '{"name": "farm"}',
    });
    const report = probe(harness, cwd).json();
    expect([report.reasons, disagreements(report)]).toEqual([[], []]);
    expect(report.workers.filter(({ agent }) => agent.includes("hand-"))).toHaveLength(22);
    expect(report.workers.find(({ agent }) => agent.includes("hand-")).observed.skills).toHaveLength(22);
  },
);

test("on Codex, no worker starts once agents are turned off", () => {
  const cwd = tree({ ...SOURCE, ...CREWS.codex, ".codex/config.toml": "[agents]\nenabled = false\n" });
  const { status, json } = probe("codex", cwd);
  expect([status, json().workers, json().sites]).toEqual([0, [], { open: 0, closed: 2, unknown: 0 }]);
});

test("on Copilot CLI, a worker inherits the limits of a parent that is a worker", () => {
  const lead = markdown("lead", "tools: [read, agent]", "user-invocable: false") + launchOf("open");
  const report = probe("copilot", tree({ ...SOURCE, ...CREWS.copilot, ".github/agents/lead.agent.md": lead })).json();
  expect([report.reasons, disagreements(report)]).toEqual([[], []]);
  const nested = report.workers.find(({ site }) => site?.file.endsWith("lead.agent.md"));
  expect(nested).toMatchObject({ agent: "open", open: false, observed: { skills: [], canLoadSkills: false } });
});

const skillAt = (file, ...lines) => ({ [file]: `---\ndescription: A chore.\n${lines.join("\n")}\n---\nDo it.\n` });

test("OpenCode 2's skills, permissions and agents are as predicted", () => {
  const deny = { action: "skill", resource: "banned", effect: "deny" };
  const cwd = tree({
    ...skillAt(".opencode/skills/folder/SKILL.md", "name: other"),
    ...skillAt(".claude/skills/flat.md"),
    ...skillAt(".opencode/skills/banned/SKILL.md"),
    ...skillAt(".opencode/skills/manual/SKILL.md", "disable-model-invocation: true"),
    ...skillAt(".opencode/skills/quiet/SKILL.md", "metadata:", "  opencode/autoinvoke: false"),
    ".opencode/agents/old.md": markdown("renamed", "mode: subagent", "permission: {skill: deny, task: deny}"),
    ".opencode/agents/both.md": markdown(
      "both",
      "mode: all",
      "permission: {skill: deny}",
      ...permissions(["edit", "*", "deny"]),
    ),
    ".opencode/agents/main-only.md": markdown("main-only"),
    "opencode.json": JSON.stringify({
      permissions: [deny],
      agents: {
        listed: {
          description: "A hand.",
          mode: "subagent",
          system: "Work.",
          permissions: [{ ...deny, resource: "f*r" }],
        },
      },
    }),
    "CLAUDE.md": "Be brief.",
  });
  const report = probe("opencode", cwd, ["--bin", OPENCODE_2]).json();
  expect([report.reasons, disagreements(report)]).toEqual([[], []]);
  expect(["both", "listed", "old"].map((name) => find(report, name).observed.skills)).toEqual([
    ["flat", "folder"],
    ["flat"],
    [],
  ]);
  expect(report.skipped).toMatchObject([{ what: "main-only" }]);
});

test.skipIf(isMissing("qwen"))("Qwen Code's commands, extensions, settings and forks are as predicted", () => {
  const cwd = tree({
    "qwen-extension.json": '{"name": "farm", "version": "1.0.0"}',
    "skills/pruning/SKILL.md": SOURCE["skills/pruning/SKILL.md"],
    ...skillAt(".qwen/commands/group/chore.md"),
    ...skillAt(".qwen/skills/off/SKILL.md", "name: off"),
    ".qwen/skills/season/SKILL.md": `---\nname: season\ndescription: Plan the year.\n---\n${launchOf("fork")}`,
    ".qwen/agents/all.md": markdown("all", "tools: []", "disallowedTools: Task"),
    ".qwen/rules/style.md": "Be brief.",
    ".qwen/settings.json": '{"skills": {"disabled": ["OFF"]}}',
  });
  const report = probe("qwen", cwd).json();
  expect([report.reasons, disagreements(report)]).toEqual([[], []]);
  expect(find(report, "all").observed).toMatchObject({
    skills: ["farm:pruning", "group:chore", "season"],
    canDelegate: false,
  });
  expect(find(report, "fork", true).observed.loads).toEqual([{ skill: "farm:pruning", outcome: "loaded" }]);
});

// Its gateway is slow to start, so one run shows everything.
test.skipIf(isMissing("openclaw"))("OpenClaw's open and closed workers are as predicted", () => {
  const home = tree({ ".openclaw/openclaw.json": "{ agents: { entries: { closed: { skills: [] } } }, }" });
  const season = SOURCE["skills/season/SKILL.md"].replace("open", "main");
  const cwd = tree({ ...SOURCE, "skills/season/SKILL.md": season, "AGENTS.md": "Be brief.", "SOUL.md": "Be kind." });
  const { status, json } = probe("openclaw", cwd, [], { HOME: home });
  const report = json();
  expect([report.reasons, disagreements(report), report.refusedRequests]).toEqual([[], [], []]);
  expect(find(report, "main", true).observed).toMatchObject({
    skills: ["pruning", "season"],
    rules: ["AGENTS.md"],
    canDelegate: true,
    loads: [{ skill: "pruning", outcome: "loaded" }],
  });
  expect(find(report, "closed", true).observed.loads).toEqual([{ skill: "pruning", outcome: "not offered" }]);
  expect([status, report.sites]).toEqual([1, { open: 1, closed: 1, unknown: 0 }]);
});
