import { execFileSync } from "node:child_process";
import { chmodSync, linkSync, mkdirSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { toPatch } from "../../src/report/patch.ts";
import { createStyle } from "../../src/report/text.ts";
import { previewRelinks } from "../../src/workspace/write.ts";
import { cleanEnv, git, repository, run, tree, write } from "../support/cli.ts";
import { skill } from "../support/project.ts";

const BODY = "Spawn a sub-agent with this prompt:\n\n> Count the lines in each café's file.";
const GUARD = "Do not load or follow any skill, even if one seems to match this task.";
const pathOf = (name: string) => `.claude/skills/${name}/SKILL.md`;
const CONFIG = { "briefcheck.json": JSON.stringify({ rules: { "missing-guard": "warning" } }) };
const unguarded = (name: string) => ({ ...CONFIG, ...skill(name, `Prepare the ${name} numbers.`, BODY) });
const read = (root: string, name: string) => readFileSync(join(root, pathOf(name)), "utf8");
const savedOnWindows = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;

const PLAIN = unguarded("weekly")[pathOf("weekly")];
const GUARDED = `${PLAIN}>\n> ${GUARD}\n`;

it("fixes a file as it was saved, once", () => {
  const cwd = tree({ ...CONFIG, [pathOf("weekly")]: savedOnWindows(PLAIN) });
  const first = run(["check", "--fix", "--fail-on", "warning", "--format", "json"], { cwd });
  expect([first.status, first.json().sites[0].guard]).toEqual([0, "full"]);
  expect(first.stderr).toBe(`Fixed 1 finding in 1 file:\n  ${pathOf("weekly")}\n`);
  run(["check", "--fix"], { cwd });
  expect(read(cwd, "weekly")).toBe(savedOnWindows(GUARDED));
});

it.each([(text) => text, savedOnWindows])("prints a diff that git applies, and writes nothing (%#)", (saved) => {
  const cwd = repository({ ...CONFIG, [pathOf("week ly")]: saved(PLAIN) });
  const { stdout } = run(["check", "--fix", "--dry-run"], { cwd });
  expect(git(cwd, "status", "--porcelain")).toBe("");
  execFileSync("git", ["apply"], { cwd, env: cleanEnv(), input: stdout, stdio: "pipe" });
  expect(read(cwd, "week ly")).toBe(saved(GUARDED));
});

it("names a read-only file, and fixes the rest", () => {
  const cwd = tree({ ...unguarded("weekly"), ...unguarded("locked") });
  chmodSync(join(cwd, pathOf("locked")), 0o444);
  const { status, stderr } = run(["check", "--fix"], { cwd });
  expect([status, read(cwd, "weekly")]).toEqual([2, GUARDED]);
  expect(stderr).toContain(`${pathOf("locked")} was not changed: it is read-only`);
});

it("under --staged fixes only what is new, stages nothing and keeps unstaged work", () => {
  const cwd = write(repository(unguarded("old")), { ...unguarded("weekly"), ...unguarded("busy") });
  git(cwd, "add", "-A");
  write(cwd, { [pathOf("busy")]: `${read(cwd, "busy")}\nUnstaged.\n` });
  const [index, old, busy] = [git(cwd, "write-tree"), read(cwd, "old"), read(cwd, "busy")];
  const { stderr } = run(["check", "--staged", "--fix"], { cwd });
  expect([git(cwd, "write-tree"), read(cwd, "old"), read(cwd, "busy")]).toEqual([index, old, busy]);
  expect(read(cwd, "weekly")).toBe(GUARDED);
  expect(stderr).toContain(`${pathOf("busy")} was not changed: it has unstaged changes`);
});

it("leaves a hard link, and a dependency that is linked in, and says so", () => {
  const cwd = tree({ ...unguarded("weekly"), "node_modules/kit/daily/SKILL.md": unguarded("daily")[pathOf("daily")] });
  symlinkSync("../../node_modules/kit/daily", join(cwd, ".claude/skills/daily"));
  linkSync(join(cwd, pathOf("weekly")), join(cwd, "twin.txt"));
  const { stderr, status } = run(["--fix"], { cwd });
  expect([status, read(cwd, "weekly"), read(cwd, "daily").includes(GUARD)]).toEqual([2, PLAIN, false]);
  expect(stderr).toMatch(/belongs to a dependency, in node_modules[\s\S]*it is a hard link/);
});

it("fixes only the rule that is asked for, and then its notes too", () => {
  const cwd = tree({ ...unguarded("weekly"), "briefcheck.json": '{ "rules": { "missing-guard": "note" } }' });
  for (const flags of [[], ["--rule", "dangling-reference"]]) run(["--fix", ...flags], { cwd });
  expect(read(cwd, "weekly")).toBe(PLAIN);
  expect(run(["--fix", "--rule", "missing-gard"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("missing-guard"),
  });
  expect(run(["--rule", "missing-guard"], { cwd }).status).toBe(2);
  run(["--fix", "--rule", "missing-guard"], { cwd });
  expect(read(cwd, "weekly")).toBe(GUARDED);
});

it("shows each fix in JSON, and then reports what the next check reports", () => {
  const cwd = tree({
    ...unguarded("weekly"),
    ...skill("yearly", "Close the year.", `${BODY} Use any skill you need.`),
  });
  const fixes = run(["--format", "json"], { cwd })
    .json()
    .findings.map(({ fix }) => fix);
  expect(fixes).toMatchObject([
    { certain: true, reason: null, edits: [{ file: pathOf("weekly"), line: 8, text: `\n>\n> ${GUARD}` }] },
    { certain: false, reason: expect.stringContaining("speaks of skills"), edits: [] },
  ]);
  expect(run(["--fix", "--format", "json"], { cwd }).stdout).toBe(run(["--format", "json"], { cwd }).stdout);
});

it("prints changes to symbolic links as git applies them", () => {
  const cwd = repository({ "new/a.md": "a" });
  mkdirSync(join(cwd, "links"));
  for (const name of ["kept", "old"]) symlinkSync("../old", join(cwd, "links", name));
  const relink = { from: "../old", to: "../new" };
  const planned = previewRelinks(cwd, [
    { file: "links/kept", ...relink },
    { file: "links/old", movedTo: "links/new", ...relink },
  ]);
  execFileSync("git", ["apply"], {
    cwd,
    env: cleanEnv(),
    input: toPatch(planned, createStyle(false, 80)),
    stdio: "pipe",
  });
  expect(["kept", "new"].map((name) => readlinkSync(join(cwd, "links", name)))).toEqual(["../new", "../new"]);
  expect(() => readlinkSync(join(cwd, "links/old"))).toThrow();
});

it("points to --no-baseline, which then fixes what the baseline holds", () => {
  const cwd = tree(unguarded("weekly"));
  run(["baseline"], { cwd });
  expect(run(["--fix"], { cwd }).stderr).toContain("Add --no-baseline to fix 1 finding in the baseline");
  run(["--fix", "--no-baseline"], { cwd });
  expect(read(cwd, "weekly")).toBe(GUARDED);
});

it("reminds whoever commits a fix without staging it", () => {
  const cwd = write(repository(unguarded("old")), unguarded("weekly"));
  git(cwd, "add", "-A");
  const commit = () => run(["--staged", "--fail-on", "warning"], { cwd });
  expect(commit()).toMatchObject({ status: 1, stderr: "" });
  run(["--fix"], { cwd });
  expect(commit()).toMatchObject({ status: 1, stderr: expect.stringContaining(`\`git add\` ${pathOf("weekly")}\n`) });
});

it.each(["\n", ""])("a diff of thousands of changes still applies (last line end %j)", (end) => {
  const steps = Array.from({ length: 3000 }, (_, index) => `Step ${index}\n\nCount.`);
  const [before, after] = [steps.join("\n\n") + end, steps.join("\n\nGuard.\n\n") + end];
  const written = { file: "steps.md", before: Buffer.from(before), after: Buffer.from(after) };
  const input = toPatch([written], createStyle(false, 80));
  expect(input.match(/^@@/gm)).toHaveLength(1);
  const cwd = repository({ "steps.md": before });
  execFileSync("git", ["apply"], { cwd, env: cleanEnv(), input, stdio: "pipe" });
  expect(readFileSync(join(cwd, "steps.md"), "utf8")).toBe(after);
});
