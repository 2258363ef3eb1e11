import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { RULES } from "../../rules/index.ts";
import { RULE_IDS } from "../../src/model/finding.ts";
import { BIN, cleanEnv, ROOT, repository, run, tree } from "../support/cli.ts";
import { DESCRIPTION, ECHO, GUARD, launch, leaky, pathOf, rulesOf, unguarded } from "../support/examples.ts";
import { skill } from "../support/project.ts";

const many = (count: number) =>
  Object.assign(
    {},
    ...Array.from({ length: count }, (_, n) => skill(`sheet-${n}`, `Sheet${n}x.`, launch(`Count item${n}.`))),
  );

describe("the report", () => {
  it("shows the bundled example's leak", async () => {
    const { status, stdout } = run(["check", "fixtures/example"], { cwd: ROOT });
    expect(status).toBe(1);
    await expect(stdout).toMatchFileSnapshot("example-report.txt");
    expect(readFileSync(join(ROOT, "README.md"), "utf8")).toContain(stdout);
  });

  it("folds repeated warnings until --all is given", () => {
    const cwd = tree({ ...many(30), ...leaky(), ...{ "briefcheck.json": '{"rules":{"missing-guard":"warning"}}' } });
    const folded = run([], { cwd }).stdout;
    expect(folded.startsWith(pathOf("licence-audit"))).toBe(true);
    expect(folded).toMatch(/missing-guard · 28 sites/);
    expect(run(["--all"], { cwd }).stdout.match(/\[missing-guard\]/g)).toHaveLength(31);
  });

  it("folds a guarded site, unless its file is named", () => {
    const cwd = tree(skill("licence-audit", DESCRIPTION, launch(`${ECHO} ${GUARD}`)));
    expect(run([], { cwd }).stdout).toMatch(/^note brief-echoes-host · 1 site/);
    expect(run([pathOf("licence-audit")], { cwd }).stdout).toContain("brief  │");
  });

  it("shows escape codes from a skill as text", () => {
    const cwd = tree(skill("licence-audit", DESCRIPTION, launch(`\u001b[2J${ECHO}`)));
    const { stdout } = run([], { cwd });
    expect(stdout).toContain("\\x1b[2J");
    expect(stdout).not.toContain("\u001b");
  });

  it("holds nothing that a CI runner takes for a command, and JSON keeps its value", () => {
    const name = `${"a".repeat(50)} ::error::b ##[error]c \u009b`;
    const cwd = tree({
      "skills/##[error]d/SKILL.md": leaky()[pathOf("licence-audit")].replace(
        /name: .*/,
        `name: ${JSON.stringify(name)}`.replace("\u009b", "\\x9b"),
      ),
    });
    const [pretty, json] = [run([], { cwd }), run(["--format", "json"], { cwd })];
    expect(pretty.stdout).toMatch(/^ +\\u003a:error::b/m);
    expect(pretty.stdout + json.stdout).not.toMatch(/^\s*::|##\[|\u009b/m);
    expect(json.json().skills[0]).toMatchObject({ name, file: "skills/##[error]d/SKILL.md" });
  });

  it.runIf(existsSync("/dev/full"))("gives one message when it cannot be written", () => {
    const stdio = ["ignore", openSync("/dev/full", "w"), "pipe"];
    const { status, stderr } = spawnSync(process.execPath, [BIN], { cwd: tree(leaky()), env: cleanEnv(), stdio });
    expect([status, `${stderr}`]).toEqual([2, "briefcheck: could not write the output: no space left on device\n"]);
  });

  it("is whole when piped, and quiet when the pipe closes early", () => {
    const cwd = tree(many(300));
    expect(run(["--format", "json"], { cwd }).json().sites).toHaveLength(300);
    const script = '"$0" "$1" --format json 2>err | head -c 1; cat err';
    expect(execFileSync("sh", ["-c", script, process.execPath, BIN], { cwd, env: cleanEnv(), encoding: "utf8" })).toBe(
      "{",
    );
  });
});

describe("the exit status", () => {
  it("follows --fail-on and the config", () => {
    expect(run([], { cwd: tree(unguarded()) }).status).toBe(0);
    expect(run(["--fail-on", "note"], { cwd: tree(unguarded()) }).status).toBe(1);
    expect(run([], { cwd: tree({ ...unguarded(), "briefcheck.json": '{"failOn":"note"}' }) }).status).toBe(1);
  });

  it("is 2 when the project has nothing to check, whatever the home folder holds", () => {
    const { status, stderr } = run([], { cwd: tree({ "README.md": "# Hi" }), env: { HOME: tree(unguarded()) } });
    expect([status, stderr]).toEqual([2, expect.stringContaining("found no skill, command or agent")]);
  });

  it("is not changed by skills in the home folder", () => {
    const cwd = tree(unguarded("digest", launch(ECHO)));
    const env = { HOME: tree(skill("licence-audit", DESCRIPTION)) };
    const withHome = run(["--format", "json"], { cwd, env });
    expect(withHome.status).toBe(0);
    expect(withHome.json().sites[0]).toMatchObject({ risk: "high", matches: [{ skill: "licence-audit" }] });
    expect(withHome.json().findings).toContainEqual(
      expect.objectContaining({ rule: "brief-echoes-skill", severity: "note" }),
    );
    expect(run([], { cwd, env }).stdout).toContain("high risk");
    expect(run(["--format", "json", "--no-user"], { cwd, env }).json().sites[0].matches).toEqual([]);
  });

  it.each([
    [["nowhere.md"], "nowhere.md: no such file or folder"],
    [["colisions"], "Did you mean `briefcheck collisions`?"],
    [["--format", "xml"], "Allowed choices"],
    [["explain", "missing-gaurd"], "did you mean `missing-guard`?"],
  ])("is 2 for %j", (args, message) => {
    expect(run(args, { cwd: tree(unguarded()) })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe("paths", () => {
  const files = { ...unguarded("digest", launch(ECHO)), ...skill("licence-audit", DESCRIPTION), ...unguarded() };

  it("narrow the report, and every skill is still compared", () => {
    const report = run([".claude\\skills\\digest", "--format", "json"], { cwd: tree(files) }).json();
    expect(report.sites).toMatchObject([{ host: "digest", risk: "high" }]);
    expect(report.skills).toHaveLength(3);
  });

  it("are relative to the project from a subfolder", () => {
    const cwd = join(repository(files), ".claude/skills/tally");
    expect(run(["SKILL.md", "--format", "json"], { cwd }).json().findings).toMatchObject([{ file: pathOf("tally") }]);
  });

  it("may name a lone SKILL.md elsewhere", () => {
    const folder = tree({ "SKILL.md": Object.values(leaky())[0] });
    expect(rulesOf(run([join(folder, "SKILL.md"), "--format", "json"], { cwd: tree() }).json())).toContain(
      "brief-echoes-host",
    );
  });
});

describe("a guard", () => {
  const siteOf = (body: string, more = {}) =>
    run(["--format", "json"], { cwd: tree({ ...skill("licence-audit", DESCRIPTION, body), ...more }) }).json().sites[0];

  it("counts inside the brief and nowhere else", () => {
    expect(siteOf(launch(`${ECHO} ${GUARD}`))).toMatchObject({ guard: "full", risk: "low" });
    expect(siteOf(`${GUARD}\n\n${launch(ECHO)}\n\n${GUARD}`)).toMatchObject({ guard: "none", risk: "high" });
  });

  it("does not excuse sending the worker to the host's file", () => {
    expect(siteOf(launch(`Follow ${pathOf("licence-audit")}. ${GUARD}`)).risk).toBe("high");
  });

  it("is needed just as much in a linked procedure", () => {
    const steps = { ".claude/skills/licence-audit/steps.md": launch(ECHO) };
    expect(siteOf("Follow [the steps](steps.md).", steps)).toMatchObject({ host: "licence-audit", risk: "high" });
  });
});

it("has one folder, one entry and one page for every rule", () => {
  const folders = readdirSync(join(ROOT, "rules")).filter((name) => name !== "index.ts");
  expect(folders.sort()).toEqual([...RULE_IDS].sort());
  expect(RULES.map(({ id }) => id).sort()).toEqual(folders);
  expect(run(["explain", "missing-guard"], { cwd: tree() }).stdout).toMatch(/^# missing-guard\n/);
});
