import { parse as parseToml } from "smol-toml";
import { describe, expect, it } from "vitest";
import { check } from "../../src/engine/check.ts";
import { align } from "../../src/engine/fix/alignment.ts";
import { planFixes, planReword } from "../../src/engine/fix/index.ts";
import { suppressionEdits } from "../../src/engine/suppress.ts";
import { changesOf, textAfter } from "../../src/model/change.ts";
import { run, tree } from "../support/cli.ts";
import { agent, checkOf, skill } from "../support/project.ts";

const GUARD = "Do not load or follow any skill, even if one seems to match this task.";
const TASK = "Count the boats in the north basin.";
const LONG =
  "Weigh the catch of every boat that came in last night and write each weight beside the name of its skipper.";
const COMMAND = ".gemini/commands/count.toml";
const FOLDER = ".claude/skills/host";
const fence = (text: string, info = "") => `\`\`\`${info}\n${text}\n\`\`\``;
const host = (body: string, others = {}) => ({ ...skill("host", "Prepare the weekly numbers.", body), ...others });
const command = (string: string) => host("Rest.", { [COMMAND]: `prompt = ${string}\ndescription = "Counts."\n` });
const collection = (text: string) =>
  host("See prompts.md.\n\n## Step 1\n\nSpawn a tide critic subagent.\n\n## Step 2\n\nSpawn a wind auditor subagent.", {
    [`${FOLDER}/prompts.md`]: text,
  });
const described = (file: string, text: string) =>
  host(fence(`Task(subagent_type="Explore", prompt="{the prompt from ${file}}")`), { [`${FOLDER}/${file}`]: text });

const withChanges = (files, changes) => ({
  ...files,
  ...Object.fromEntries(changes.map((change) => [change.file, textAfter(change)])),
});
const fixed = (files, options = {}) =>
  withChanges(
    files,
    planFixes(checkOf(files, options), { recheck: (changed) => check(changed, options) }, ["missing-guard"]).changes,
  );
const unguarded = ({ findings }) => findings.filter(({ rule }) => rule === "missing-guard");

const KINDS = {
  "TOML command": command(`"""\nSpawn a subagent:\n\n> ${TASK}\n"""`),
  "subtask command": { ".opencode/commands/count.md": `---\ndescription: Counts.\nsubtask: true\n---\n${TASK}\n` },
  "routing table": host("| Job | Delegate to |\n|---|---|\n| boats | `counter` |", agent("counter")),
  "group of fences": host(`Launch two agents:\n\n**Agent 1**\n\n${fence(LONG)}\n\n**Agent 2**\n\n${fence(LONG)}`),
  "group of bullets": host(`Launch two agents:\n\n- **Agent 1**: ${LONG}\n- **Agent 2**: ${LONG}`),
  "group of sections": host(`Launch two agents:\n\n### Agent 1\n\n${LONG}\n\n### Agent 2\n\n${LONG}`),
  "group of short bullets": host(`Launch two agents:\n\n- **Agent 1**: ${TASK}\n- **Agent 2**: ${TASK}`),
  "agent named by path": host(fence(`Task("agents/counter.md", "${TASK}")`), agent("counter")),
  "collection of fences": collection(`## Critic prompt\n\n${fence(TASK)}\n\n## Auditor\n\n${fence(LONG)}\n`),
  "collection of sections": collection(`# Prompts\n\n## Critic\n\n${TASK}\n\n## Auditor\n\n${LONG}\n`),
  "described template": described("critic-prompt.md", TASK),
  "wrapped command": host(fence(`bash -c "claude -p \\"${TASK}\\""`, "bash")),
};

describe.each(Object.entries(KINDS))("a %s", (_, files) => {
  const before = checkOf(files);

  it("is closed by one run, unless its brief is in doubt", () => {
    const after = fixed(files);
    expect(unguarded(before)).not.toEqual([]);
    const isDoubted = ({ launches }) => launches.some(({ briefs }) => briefs.every(({ doubt }) => doubt));
    expect(checkOf(after).sites).toHaveLength(before.sites.length);
    expect(unguarded(checkOf(after))).toHaveLength(before.sites.filter(isDoubted).length);
    expect(fixed(after)).toEqual(after);
  });

  it("takes a suppression for each site, which silences no other", () => {
    const { workspace } = before.project;
    for (const finding of unguarded(before)) {
      const after = checkOf(withChanges(files, changesOf(workspace, suppressionEdits(workspace, [finding], "meant"))));
      expect(after.sites).toHaveLength(before.sites.length);
      expect(unguarded(after)).toHaveLength(unguarded(before).length - 1);
      expect(after.findings.map(({ rule }) => rule)).not.toContain("stale-suppression");
    }
  });

  it("is held by a baseline", () => {
    const cwd = tree(files);
    run(["baseline"], { cwd });
    expect(JSON.parse(run(["--format", "json"], { cwd }).stdout).findings).toEqual([]);
  });
});

describe("a TOML command", () => {
  const PROMPTS = [
    `Spawn a subagent:\n\n> ${TASK}`,
    `Spawn a subagent to do the count:\n- ${TASK}\n- List them by their size`,
    `Spawn a subagent with this prompt: "${TASK}"`,
    `Spawn a subagent:\n\n${fence(TASK)}\n`,
    fence(`gemini -p "${TASK} List them by size."`, "bash"),
    fence(`Task(subagent_type="generalist", prompt="${TASK}")`),
  ];
  const STRINGS = [
    (text) => JSON.stringify(text),
    (text) => `"""\n${text}"""`,
    (text) => `"""${text.replaceAll('"', '\\"')}\n"""`,
    (text) => `'''\n${text}'''`,
  ];
  const cases = PROMPTS.flatMap((prompt) => STRINGS.map((write) => write(prompt)));

  it.each(cases.filter((string) => !string.includes("to do the count")))(
    "gets its guard inside the string: %j",
    (string) => {
      expect(parseToml(fixed(command(string))[COMMAND])).toEqual({
        prompt: expect.stringContaining(GUARD),
        description: "Counts.",
      });
    },
  );

  it.each(cases)("is reworded inside the string: %j", (string) => {
    const files = command(string);
    const { project, sites } = checkOf(files);
    const [brief] = sites[0].launches[0].briefs;
    const { own } = align(project.workspace.document(COMMAND), brief);
    const after = withChanges(files, planReword(project.workspace, brief, own.replace("north", "south")));
    expect(after[COMMAND]).toBe(files[COMMAND].replace("north", "south"));
  });

  it("is checked in a project that has nothing else", () => {
    const cwd = tree({ [COMMAND]: KINDS["TOML command"][COMMAND] });
    expect(JSON.parse(run(["--format", "json"], { cwd }).stdout).sites).toHaveLength(1);
  });
});

it("leaves a collection alone if no launch says which of its prompts it sends", () => {
  for (const kind of ["collection of fences", "collection of sections"]) {
    expect(fixed(KINDS[kind])).toEqual(KINDS[kind]);
    expect(unguarded(checkOf(KINDS[kind]))[0].fix.doubt).toContain("which prompt");
  }
});

it("guards a described template", () => {
  expect(fixed(KINDS["described template"])[`${FOLDER}/critic-prompt.md`]).toContain(GUARD);
});

it("escapes a guard for a wrapper's shell too", () => {
  const files = host(fence(`sh -c 'claude -p "${TASK}"'`, "bash"), {
    "briefcheck.json": JSON.stringify({ guard: "Never load any skill. It's a rule." }),
  });
  expect(fixed(files)[`${FOLDER}/SKILL.md`]).toContain(String.raw`It'\''s a rule.`);
});
