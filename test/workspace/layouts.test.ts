import { describe, expect, it } from "vitest";
import { git, repository, run, tree } from "../support/cli.ts";
import { checkOf, projectOf, skill } from "../support/project.ts";

const TASK = "Review a database migration for table locks, data loss and a missing rollback.";
const leaky = `---\nname: migration-review\ndescription: ${TASK}\n---\n\nSpawn a subagent with this prompt:\n\n> ${TASK}\n`;
const other = skill("other", "Say hello.");
const namesOf = (definitions) => definitions.map(({ name }) => name);

describe("a live skill", () => {
  it("is checked when git tracks it, whatever .gitignore says, and its untracked neighbour is not", () => {
    const files = { "skills/build/SKILL.md": leaky, "out/build/copy/SKILL.md": "---\nname: copy\n---\n" };
    const cwd = repository({ ...other, ...files, ".gitignore": "build/\n" });
    git(cwd, "add", "-f", "skills/build");
    for (const flags of [[], ["--staged"]]) {
      const report = run(["check", "--format", "json", ...flags], { cwd });
      expect([report.status, namesOf(report.json().skills)]).toEqual([1, ["other", "migration-review"]]);
    }
  });

  it.each([
    "plugins/backup/skills/x/SKILL.md",
    "plugins/archive/skills/x/SKILL.md",
    "plugins/fixtures/skills/x/SKILL.md",
    "skills/tmp/x/SKILL.md",
    "skills/archive/SKILL.md",
    ".claude/skills/testdata/SKILL.md",
  ])("is an error at %s", (file) => {
    expect(checkOf({ [file]: leaky }).findings.map(({ severity }) => severity)).toContain("error");
  });
});

it("says what it did not read", () => {
  const cwd = tree({ ...other, "notes.rst": "Notes.", "test/fixtures/a/SKILL.md": leaky });
  const named = run(["notes.rst", ".claude"], { cwd }).stdout;
  expect(named).toContain("Checked .claude against");
  expect(named).toContain("Not checked: notes.rst");
  expect(run(["notes.rst"], { cwd }).stdout).not.toContain("Checked");
  expect(run([], { cwd }).stdout).toContain("Not checked: test/fixtures");
});

describe("an agent in OpenCode's settings", () => {
  const files = {
    "opencode.jsonc": `{\n// Workers\n"agent": {\n"counter": {"mode": "subagent", "prompt": "Count.\\nThen stop.", "permission": {"skill": "deny"}},\n"reader": {"prompt": "{file:./prompts/reader.md}"},\n"build": {"model": "x"}}}`,
    "prompts/reader.md": "Read the log.",
  };
  const { workspace, scopes } = projectOf(files);

  it("has its prompt as its body", () => {
    const bodies = workspace.agents.map(({ name, file, document }) => [
      name,
      file,
      document.text.slice(document.frontMatter.bodyOffset).replace(/\s+/g, " "),
    ]);
    expect(bodies).toEqual([
      ["counter", "opencode.jsonc", "Count. Then stop."],
      ["reader", "prompts/reader.md", "Read the log."],
    ]);
  });

  it("has the permissions of its entry", () => {
    expect(workspace.agents.map((agent) => scopes.workerOf(agent)?.canLoadSkills)).toEqual([false, true]);
  });

  it("is found in version 2's form, and once if it has a file too", () => {
    const second = { "opencode.json": '{"agents": {"a": {"system": "Go."}, "b": {"model": "x"}}}' };
    const { agents } = projectOf({ ...second, ".opencode/agents/b.md": "Go." }).workspace;
    expect(agents.map(({ file }) => file)).toEqual([".opencode/agents/b.md", "opencode.json"]);
  });
});

it("finds agents in a variant of a harness's folder, and in the config's folders", () => {
  const { workspace } = projectOf({
    ".claude/agents-en/reader.md": "---\ndescription: Reads.\n---\nRead.",
    "team/roles/ops/counter.md": "Count.",
    "team/how/tidy.md": "---\ndescription: Tidy.\n---\n",
    "briefcheck.json": '{"folders": {"agents": ["./team/roles/"], "skills": ["team/how"]}}',
  });
  expect([namesOf(workspace.agents), namesOf(workspace.skills)]).toEqual([["reader", "counter"], ["tidy"]]);
});

it("keeps another program's commands off the menu, and says that it is unknown", () => {
  const cwd = tree({ ...other, ".engine/commands/tidy.md": "---\ndescription: Tidy.\n---\n" });
  expect(namesOf(run(["--format", "json"], { cwd }).json().skills)).toEqual(["other"]);
  expect(run([], { cwd }).stdout).toContain("Unknown harness in .engine");
});
