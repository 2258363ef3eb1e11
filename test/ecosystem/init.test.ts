import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { BIN, cleanEnv, git, repository, run, tree, write } from "../support/cli.ts";
import { skill } from "../support/project.ts";

const CLEAN = skill("notes", "Summarise a ticket for the weekly notes.");
const BROKEN = { ".claude/skills/broken/SKILL.md": "---\nname: broken\n" };
const init = (cwd: string, ...flags: string[]) => run(["init", ...flags], { cwd });
const read = (root: string, file: string) => readFileSync(join(root, file), "utf8");

function commit(root: string, files: Record<string, string>) {
  git(write(root, files), "add", "-A");
  try {
    git(root, "commit", "-qm", "change");
    return "committed";
  } catch (error) {
    return error.stderr;
  }
}

it("sets up a hook that passes old findings and stops a new one", () => {
  const root = repository({ ...CLEAN, ".claude/skills/old/SKILL.md": "---\nname: old\n" });
  expect(init(root, "--harness", "claude-code").stdout).toMatch(
    /created +briefcheck.json\ncreated +.git\/hooks\/pre-commit/,
  );
  expect(JSON.parse(read(root, "briefcheck.json"))).toEqual({ version: 1, harness: "claude-code" });
  expect(commit(root, { "README.md": "Hello" })).toBe("committed");
  expect(commit(root, BROKEN)).toContain("unreadable-front-matter");
  expect(init(root).stdout).toBe("unchanged briefcheck.json\nunchanged .git/hooks/pre-commit\n");
});

it("serves every worktree from one of them", () => {
  const root = repository(CLEAN);
  const linked = join(tree(), "linked");
  git(root, "worktree", "add", "-q", linked);
  init(linked);
  expect(commit(linked, BROKEN)).toContain("unreadable-front-matter");
  expect(commit(root, BROKEN)).toContain("unreadable-front-matter");
});

it("checks a project in a subfolder, through core.hooksPath, and names no path of this machine there", () => {
  const inside = (files) =>
    Object.fromEntries(Object.entries(files).map(([file, text]) => [`it's here/${file}`, text]));
  const root = repository(inside({ ...CLEAN, "briefcheck.json": "{}" }));
  git(root, "config", "core.hooksPath", ".githooks");
  init(join(root, "it's here"));
  expect(read(root, "it's here/briefcheck.json")).toBe("{}");
  expect(read(root, ".githooks/pre-commit")).not.toContain("bin/briefcheck.js");
  expect(commit(root, BROKEN)).toBe("committed");
  expect(commit(root, inside(BROKEN))).toContain("unreadable-front-matter");
});

it("prefers the project's own briefcheck, and stops the commit if there is none at all", () => {
  const root = repository({ ...CLEAN, ".gitignore": "node_modules" });
  init(root);
  git(root, "config", "briefcheck.script", "/moved/away.js");
  expect(commit(root, {})).toContain("briefcheck was not found");
  write(root, { "node_modules/.bin/briefcheck": '#!/bin/sh\necho "local $*"; exit 1' });
  chmodSync(join(root, "node_modules/.bin/briefcheck"), 0o755);
  expect(commit(root, {})).toContain("local check --staged --fail-on warning");
});

it.each([
  [".git/hooks/pre-commit", "|| exit 1"],
  [".pre-commit-config.yaml", "language: system"],
  ["lefthook.yml", "run: "],
  [".lefthook.jsonc", '"run": "'],
  [".config/lefthook.toml", 'run = "'],
])("leaves %s alone and says what to add", (file, hint) => {
  const root = write(repository(CLEAN), { [file]: "# mine\n" });
  const { stdout, status } = init(root);
  expect([status, read(root, file)]).toEqual([0, "# mine\n"]);
  expect(stdout).toContain(hint);
  expect(existsSync(join(root, ".git/hooks/pre-commit"))).toBe(file.startsWith(".git/"));
  init(root, "--remove");
  expect(read(root, file)).toBe("# mine\n");
});

it("writes husky's own file, not one that husky generates", () => {
  const root = write(repository(CLEAN), { ".husky/_/pre-commit": "generated" });
  git(root, "config", "core.hooksPath", ".husky/_");
  expect(init(root).stdout).toMatch(/created +.husky\/pre-commit/);
});

it("writes husky's file in a clone where husky is not set up yet", () => {
  const root = repository({ ...CLEAN, ".husky/commit-msg": "true\n" });
  expect(init(root).stdout).toMatch(/created +.husky\/pre-commit\n +Once husky is set up/);
});

it("lets a commit pass on a branch that lacks the project's folder", () => {
  const root = repository({ "kit/briefcheck.json": "{}" });
  init(join(root, "kit"));
  git(root, "rm", "-rq", "kit");
  expect(commit(root, { "README.md": "Hello" })).toBe("committed");
});

it("keeps out of a hooks folder that other repositories share", () => {
  const [root, shared] = [repository(CLEAN), tree()];
  git(root, "config", "core.hooksPath", shared);
  expect(init(root).stdout).toContain("outside this repository");
  expect(readdirSync(shared)).toEqual([]);
});

it("writes the config without a repository, and says why there is no hook", () => {
  expect(init(tree(CLEAN))).toMatchObject({ status: 0, stdout: expect.stringContaining("not a git repository") });
});

it("adds and removes the harness's hooks, and keeps the config and other settings", () => {
  const settings = '{\n  "model": "small"\n}\n';
  const root = repository({ ...CLEAN, ".claude/settings.json": settings });
  init(root);
  expect(init(root, "--hooks", "--drift").stdout).toContain("it enforces guards and pauses");
  init(root, "--remove", "--drift");
  expect(read(root, ".claude/settings.json")).toContain("hook --only isolation");
  expect(existsSync(join(root, ".git/hooks/pre-commit"))).toBe(true);
  init(root, "--remove");
  expect(read(root, ".claude/settings.json")).toBe(settings);
  expect([".git/hooks/pre-commit", "briefcheck.json"].map((file) => existsSync(join(root, file)))).toEqual([
    false,
    true,
  ]);
  expect(init(root, "--hooks", "--harness", "gemini").status).toBe(2);
  expect(init(root, "--drift", "--harness", "codex").status).toBe(2);
});

const HOOK = ".git/hooks/pre-commit";
const PRE_COMMIT = ".pre-commit-config.yaml";
const withHook = (text: string, files = {}, mode = 0o755) => {
  const root = write(repository(CLEAN), { ...files, [HOOK]: `#!/bin/sh\n${text}\n` });
  chmodSync(join(root, HOOK), mode);
  return root;
};

it.each([
  ["briefcheck check --staged --fail-on warning || exit 1", true],
  ["npm test\nexec npx --no-install briefcheck", true],
  ["node_modules/.bin/briefcheck check . | tee log", true],
  ["# briefcheck check", false],
  ['echo "run briefcheck check"', false],
  ["git add briefcheck.json", false],
  ["briefcheck --version", false],
  ["briefcheck scope", false],
  ["briefcheck check ./other", false],
  ["exit 0\nbriefcheck check", false],
  ["later() {\nbriefcheck check\n}", false],
  ['[ -n "$CI" ] && briefcheck check', false],
])("says of the hook %j that it already runs briefcheck: %s", (script, runs) => {
  expect(init(withHook(script)).stdout.includes("already runs")).toBe(runs);
});

it.each([
  [PRE_COMMIT, "repos:\n- repo: x\n  hooks:\n  - id: briefcheck", true],
  [PRE_COMMIT, "repos:\n- repo: local\n  hooks:\n  - id: b\n    entry: briefcheck check", true],
  [PRE_COMMIT, "repos:\n- repo: x\n  hooks:\n  - id: briefcheck\n    stages: [manual]", false],
  [PRE_COMMIT, "repos:\n- repo: x\n  hooks:\n  - id: tidy\n    exclude: briefcheck-baseline.json", false],
  [PRE_COMMIT, "repos: [briefcheck", false],
  ["lefthook.yml", "pre-commit:\n  jobs:\n  - run: npx briefcheck check", true],
  ["lefthook.yml", "pre-push:\n  jobs:\n  - run: briefcheck check", false],
  ["lefthook.toml", '[pre-commit.commands.b]\nrun = "briefcheck check"\nskip = true', false],
])("says of %s with %j that it already runs briefcheck: %s", (file, text, runs) => {
  const installed = file === PRE_COMMIT ? "pre-commit hook-impl --hook-type=pre-commit" : "lefthook run pre-commit";
  expect(init(withHook(installed, { [file]: text })).stdout.includes("already runs")).toBe(runs);
});

it("says when git will not run what is there", () => {
  expect(init(withHook("briefcheck check", {}, 0o644)).stdout).toContain("not executable");
  expect(init(withHook("briefcheck check\r")).stdout).toContain("Windows line ends");
  const listed = write(repository(CLEAN), { [PRE_COMMIT]: "repos:\n- repo: x\n  hooks:\n  - id: briefcheck" });
  expect(init(listed).stdout).toMatch(/pre-commit\s+install/);
  expect(init(listed, "--remove").stdout).toContain("Edit it by hand");
});

it("writes and deletes no hook through a link that leaves the repository", () => {
  const [root, outside] = [repository(CLEAN), tree()];
  symlinkSync(outside, join(root, "tools"));
  git(root, "config", "core.hooksPath", "tools/hooks");
  expect([init(root).stdout, readdirSync(outside)]).toEqual([expect.stringContaining("outside this repository"), []]);

  const [first, second] = [repository(CLEAN), repository(CLEAN)];
  init(first);
  symlinkSync(join(first, HOOK), join(second, HOOK));
  init(second, "--remove");
  expect(existsSync(join(second, HOOK))).toBe(true);
});

it("leaves no hook when the disk is full", () => {
  const root = repository({ ...CLEAN, "briefcheck.json": "{}" });
  const { status } = spawnSync("sh", ["-c", `trap '' XFSZ; ulimit -f 0; exec "$0" "$1" init`, process.execPath, BIN], {
    cwd: root,
    env: cleanEnv(),
  });
  expect([status, readdirSync(join(root, ".git/hooks")).filter((name) => !name.endsWith(".sample"))]).toEqual([2, []]);
});
