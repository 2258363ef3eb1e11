import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { git, repository, run, tree, write } from "../support/cli.ts";
import { DESCRIPTION, ECHO, GUARD, launch, leaky, PLAIN, pathOf, rulesOf, unguarded } from "../support/examples.ts";
import { skill } from "../support/project.ts";

const staged = (cwd: string, ...args: string[]) => run(["--staged", "--format", "json", ...args], { cwd });
const stage = (cwd: string, files: Record<string, string>) => git(write(cwd, files), "add", "-A");

function rename(cwd: string, from: string, to: string) {
  const text = readFileSync(join(cwd, pathOf(from)), "utf8");
  rmSync(join(cwd, ".claude/skills", from), { recursive: true });
  write(cwd, { [pathOf(to)]: text.replace(`name: ${from}`, `name: ${to}`) });
}

describe("--staged", () => {
  it("is quiet about old findings, also when their lines move", () => {
    const cwd = repository(leaky());
    stage(cwd, skill("licence-audit", DESCRIPTION, `# Title\n\nFirst read the notes.\n\n${launch(ECHO)}`));
    expect(staged(cwd)).toMatchObject({ status: 0 });
    expect(staged(cwd).json()).toMatchObject({ findings: [], hidden: { old: 2 } });
  });

  it("reads the index, not the working files", () => {
    const cwd = repository(unguarded());
    stage(cwd, leaky());
    write(cwd, { ...skill("licence-audit", DESCRIPTION), ...unguarded("untracked") });
    expect(rulesOf(staged(cwd).json())).toEqual(["brief-echoes-host", "missing-guard"]);
  });

  it("gives everyone the same report, whatever their home folder holds", () => {
    const cwd = repository(unguarded());
    stage(cwd, unguarded("digest", launch(ECHO)));
    const env = { HOME: tree(skill("legal", DESCRIPTION)) };
    expect(run(["--staged", "--format", "json"], { cwd, env }).json()).toEqual(staged(cwd).json());
  });

  it("reports an untouched brief that a reworded description puts at risk", () => {
    const cwd = repository({
      ...unguarded("digest", launch(ECHO)),
      ...skill("legal", "Answer questions on contracts."),
    });
    stage(cwd, skill("legal", DESCRIPTION));
    expect(staged(cwd).json().findings).toMatchObject([{ rule: "brief-echoes-skill", file: pathOf("digest") }]);
  });

  it("reports a new site although an old one in the same file was mended", () => {
    const cwd = repository(unguarded());
    stage(cwd, unguarded("tally", `${launch(`${PLAIN} ${GUARD}`)}\n\n${launch("Sort the rows by date.")}`));
    expect(staged(cwd).json().findings).toMatchObject([{ rule: "missing-guard", line: 10 }]);
  });

  it("reports a guard that is taken away", () => {
    const cwd = repository(skill("licence-audit", DESCRIPTION, launch(`${ECHO} ${GUARD}`)));
    stage(cwd, leaky());
    expect(staged(cwd).status).toBe(1);
  });

  it("treats everything in a first commit as new", () => {
    const cwd = tree(leaky());
    git(cwd, "init", "-q");
    git(cwd, "add", "-A");
    expect(staged(cwd).status).toBe(1);
  });

  it("works in a worktree and from a subfolder", () => {
    const worktree = join(tree(), "work tree");
    git(repository(unguarded()), "worktree", "add", "-q", "--detach", worktree);
    stage(worktree, leaky());
    expect(staged(join(worktree, ".claude")).json().findings).toMatchObject([{ file: pathOf("licence-audit") }, {}]);
  });

  it("follows symbolic links within the index", () => {
    const cwd = repository({
      "skills/licence-audit/SKILL.md": Object.values(leaky())[0],
      ".claude/settings.json": "{}",
    });
    symlinkSync("../skills", join(cwd, ".claude/skills"));
    symlinkSync(".", join(cwd, "loop"));
    git(cwd, "add", "-A");
    expect(staged(cwd).json()).toMatchObject({ skills: [{ file: "skills/licence-audit/SKILL.md" }], findings: [] });
  });

  it("with --fix stages nothing and keeps unstaged work", () => {
    const cwd = repository({});
    stage(cwd, { ...unguarded(), ...unguarded("other") });
    const draft = unguarded("other", `${launch(PLAIN)}\n\nA draft.`);
    write(cwd, draft);
    const index = git(cwd, "ls-files", "-s");
    run(["--staged", "--fix", "--rule", "missing-guard"], { cwd });
    expect(git(cwd, "ls-files", "-s")).toBe(index);
    expect(readFileSync(join(cwd, pathOf("other")), "utf8")).toBe(draft[pathOf("other")]);
    expect(readFileSync(join(cwd, pathOf("tally")), "utf8")).toMatch(/any skill/);
  });
});

describe("a rename", () => {
  const user = skill(
    "release",
    "Cut a version.",
    "Invoke the `licence-audit` skill, then tag. See /licence-audit-log.",
  );

  it("keeps the findings of the renamed file", () => {
    const cwd = repository({ ...leaky(), ...unguarded("digest", launch(ECHO)) });
    const before = run(["--format", "json"], { cwd }).json().findings.at(-1).fingerprint;
    rename(cwd, "licence-audit", "licence-check");
    git(cwd, "add", "-A");
    expect(staged(cwd).json()).toMatchObject({
      findings: [],
      renames: [{ from: "licence-audit", to: "licence-check" }],
    });
    expect(run(["--format", "json"], { cwd }).json().findings.at(-1).fingerprint).toBe(before);
  });

  it.each(["staged", "unstaged", "committed"])("is followed by --fix when it is %s", (state) => {
    const cwd = repository({ ...skill("licence-audit", DESCRIPTION), ...user });
    rename(cwd, "licence-audit", "copyleft-scan");
    if (state !== "unstaged") git(cwd, "add", "-A");
    if (state === "committed") git(cwd, "commit", "-qm", "rename");
    expect(run([], { cwd })).toMatchObject({ status: 1, stdout: expect.stringContaining("copyleft-scan") });
    expect(run(["--fix"], { cwd }).status).toBe(0);
    expect(readFileSync(join(cwd, pathOf("release")), "utf8")).toContain(
      "`copyleft-scan` skill, then tag. See /licence-audit-log.",
    );
  });
});

describe("--since", () => {
  it("compares with the point at which the branch left", () => {
    const cwd = repository(leaky());
    git(cwd, "branch", "work");
    stage(cwd, skill("licence-audit", DESCRIPTION));
    git(cwd, "commit", "-qm", "mended on main");
    git(cwd, "checkout", "-q", "work");
    write(cwd, unguarded());
    expect(run(["--since", "main", "--format", "json"], { cwd }).json().findings).toMatchObject([
      { file: pathOf("tally") },
    ]);
  });

  it("does not take installed skills that git ignores for new", () => {
    const cwd = repository({
      ".gitignore": ".claude/",
      "skills/a/SKILL.md": "---\ndescription: A.\n---\n",
      ...leaky(),
    });
    expect(run(["--since", "HEAD"], { cwd }).status).toBe(0);
  });

  it("says how to deepen a shallow clone", () => {
    const origin = repository(unguarded());
    git(origin, "commit", "-q", "--allow-empty", "-m", "second");
    const cwd = tree();
    git(cwd, "clone", "-q", "--depth", "1", `file://${origin}`, ".");
    expect(run(["--since", "HEAD"], { cwd }).status).toBe(0);
    expect(run(["--since", "HEAD~1"], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("shallow"),
    });
  });
});

describe("one clear message", () => {
  const refusal = (text: string) => ({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(new RegExp(`^briefcheck: .*${text}.*\n$`)),
  });

  it("for no repository", () => expect(staged(tree(leaky()))).toMatchObject(refusal("needs a git repository")));

  it("for an unknown ref", () => {
    expect(run(["--since", "--output=x"], { cwd: repository(leaky()) })).toMatchObject(refusal("knows no commit"));
  });

  it("for a merge conflict", () => {
    const cwd = repository(unguarded());
    git(cwd, "branch", "side");
    for (const branch of ["side", "main"]) {
      git(cwd, "checkout", "-q", branch);
      stage(cwd, unguarded("tally", branch));
      git(cwd, "commit", "-qm", branch);
    }
    expect(() => git(cwd, "merge", "side")).toThrow();
    expect(staged(cwd)).toMatchObject(refusal("merge conflict"));
  });
});

it("follows the rename of a skill whose name says that it is old", () => {
  const uses = "See [the linter](../old-lint/SKILL.md) and [old-lint](../old-lint/), then run /old-lint.";
  const cwd = repository({ ...skill("old-lint", DESCRIPTION), ...skill("release", "Cut a version.", uses) });
  rename(cwd, "old-lint", "new-lint");
  run(["--fix"], { cwd });
  expect(readFileSync(join(cwd, pathOf("release")), "utf8")).toContain(uses.replaceAll("old-", "new-"));
});
