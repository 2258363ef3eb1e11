import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { surveyProject } from "../../src/engine/scope.ts";
import { diffTsv } from "../../src/report/diff-rows.ts";
import { cleanEnv, git, ROOT, repository, run, tree, write } from "../support/cli.ts";
import { agent, findingsOf, memory, skill } from "../support/project.ts";

const FILE = ".claude/skills/notes/SKILL.md";
const notes = skill("notes", "Take notes.");

describe("a repository's own git settings", () => {
  it.each([
    ["filter.x.clean", "*.md filter=x"],
    ["filter.x.process", "*.md filter=x"],
    ["filter.a=b.clean", "*.md filter=a=b"],
    ["diff.x.textconv", "*.md diff=x"],
    ["diff.external", ""],
    ["core.fsmonitor", ""],
  ])("run nothing through %s", (key, attributes) => {
    const cwd = repository(notes);
    const mark = join(tree(), "ran");
    write(cwd, { ...skill("notes", "Take notes.", "Invoke the `gone-away` skill.") });
    git(cwd, "add", "-A");
    git(cwd, "config", "include.path", "more");
    git(cwd, "config", "--file", ".git/more", key, `touch '${mark}'; cat`);
    write(cwd, { ".gitattributes": attributes });
    for (const flags of [[], ["--staged"], ["--since", "HEAD"]]) {
      utimesSync(join(cwd, FILE), 1, 1);
      expect(run(["check", ...flags], { cwd }).stdout).toContain("gone-away");
    }
    expect(existsSync(mark)).toBe(false);
  });

  it("run nothing to fetch what a partial clone lacks", () => {
    const origin = repository(notes);
    git(origin, "config", "uploadpack.allowFilter", "true");
    write(origin, skill("notes", "Take notes.", "Invoke the `gone-away` skill."));
    git(origin, "commit", "-qam", "more");
    const cwd = tree();
    git(cwd, "clone", "-q", "--filter=blob:none", `file://${origin}`, ".");
    const mark = join(tree(), "ran");
    git(cwd, "config", "remote.origin.uploadpack", `touch '${mark}'; git-upload-pack`);
    run(["check", "--since", "HEAD~"], { cwd });
    expect(existsSync(mark)).toBe(false);
    git(cwd, "config", "--unset", "remote.origin.uploadpack");
    expect(run(["check", "--since", "HEAD~"], { cwd }).stdout).toContain("gone-away");
  });
});

it("ignores a damaged code cache", () => {
  const copy = tree();
  for (const part of ["bin", "dist", "package.json"]) cpSync(join(ROOT, part), join(copy, part), { recursive: true });
  const cache = join(copy, "dist/core.cjs.cache");
  const whole = readFileSync(cache);
  for (const damaged of [Buffer.from(whole).fill(0, 200_000, 204_096), whole.subarray(0, 99_999), Buffer.alloc(0)]) {
    writeFileSync(cache, damaged);
    const options = { cwd: tree(notes), env: cleanEnv() };
    expect(spawnSync(process.execPath, [join(copy, "bin/briefcheck.js")], options).status).toBe(0);
  }
});

it.each([
  ["=1+1", "tidy", "'=1+1\tskills\t\t+tidy\n"],
  ["-2", "kit:tidy", "'-2\tskills\t\t+kit:tidy\n"],
  ['"=1"', "SUM(A1)", "'\"=1\"\tskills\t\t'+SUM(A1)\n"],
])("keeps the TSV cells of %s and %s text", (name, gained, row) => {
  expect(diffTsv([{ agent: name, field: "skills", gained: true, name: gained }])).toBe(row);
});

it.each([
  [FILE, "", "is empty"],
  [FILE, " \n", "is empty"],
  [".claude/skills/notes/skill.md", notes[FILE], "case of a name"],
  ["skills/notes/Skill.MD", notes[FILE], "case of a name"],
  [FILE, "---\nname: notes\ndescription:\u00a0Take notes.\n---\n", "no-break space"],
  [FILE, "---\nname: notes\ndescription:\u00a0Use when: asked.\n---\n", "no-break space"],
  [FILE, "---\ndescription:\u3000Take notes.\n---\n", "U+3000"],
])("names the cause in %s with %j", (file, text, cause) => {
  expect(findingsOf("unreadable-front-matter", { [file]: text })).toMatchObject([
    { file, message: expect.stringContaining(cause) },
  ]);
});

it("refuses a survey past its limit", () => {
  const many = Array.from({ length: 1600 }, (_, at) => ({ ...skill(`s${at}`, "Do."), ...agent(`a${at}`) }));
  expect(() => surveyProject(memory(Object.assign({}, ...many)))).toThrow(/limit of 5000000/);
});
