import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { baselineText } from "../../src/engine/baseline.ts";
import { suppressionEdits } from "../../src/engine/suppress.ts";
import { changesOf, textAfter } from "../../src/model/change.ts";
import { run, tree, write } from "../support/cli.ts";
import { DESCRIPTION, ECHO, GUARD, launch, leaky, PLAIN, pathOf, rulesOf, unguarded } from "../support/examples.ts";
import { checkOf, skill } from "../support/project.ts";

describe("the baseline", () => {
  const baselineOf = (files: Record<string, string>) => ({
    "briefcheck-baseline.json": baselineText(checkOf(files).findings),
  });

  it("passes until something is new, and is pruned on request", () => {
    const cwd = tree(leaky());
    expect(run(["baseline", "--prune"], { cwd }).stdout).toContain("no stale entry");
    expect(existsSync(join(cwd, "briefcheck-baseline.json"))).toBe(false);
    expect(run(["baseline"], { cwd }).stdout).toContain("Wrote 2 findings");
    expect(run(["--fail-on", "note"], { cwd }).status).toBe(0);
    expect(run(["--no-baseline"], { cwd }).status).toBe(1);
    write(cwd, { ...skill("licence-audit", DESCRIPTION), ...unguarded() });
    expect(run([], { cwd }).stdout).toContain("2 stale entries");
    run(["baseline", "--prune"], { cwd });
    expect(run(["--format", "json"], { cwd }).json()).toMatchObject({
      staleBaseline: [],
      findings: [{ rule: "missing-guard" }],
    });
  });

  it("survives a moved file and a reworded brief", () => {
    const baseline = baselineOf(unguarded());
    expect(checkOf({ ...baseline, ...unguarded("sums") }).findings).toEqual([]);
    expect(checkOf({ ...baseline, ...unguarded("tally", launch("Count the words in {file}.")) }).findings).toEqual([]);
  });

  it("does not cover a copy of the site in another file", () => {
    const { findings } = checkOf({ ...baselineOf(unguarded()), ...unguarded(), ...unguarded("a-copy") });
    expect(findings.filter(({ rule }) => rule === "missing-guard")).toMatchObject([{ file: pathOf("a-copy") }]);
  });

  it("does not cover a finding that has become more severe", () => {
    const baseline = baselineOf(skill("licence-audit", DESCRIPTION, launch(`${ECHO} ${GUARD}`)));
    expect(rulesOf(checkOf({ ...baseline, ...leaky() }))).toContain("brief-echoes-host");
  });

  it.each([
    ["{", "not valid JSON"],
    ["", "is empty"],
    ['{"version":1}', '"findings" is missing'],
    ['{"version":3,"findings":[]}', "newer briefcheck"],
  ])("is named when it reads %j", (text, cause) => {
    expect(() => checkOf({ ...leaky(), "briefcheck-baseline.json": text })).toThrow(
      new RegExp(`^briefcheck-baseline.json: .*${cause}`),
    );
  });
});

describe("a suppression", () => {
  const withComment = (comment: string) =>
    checkOf(unguarded("tally", `${comment}\n${launch(PLAIN)}\n\n${launch("Sort the rows.")}`));

  it("accepts the site below it and no other", () => {
    const { findings, hidden } = withComment("<!-- briefcheck-ignore missing-guard: it may pick a skill -->");
    expect(findings).toMatchObject([{ rule: "missing-guard", line: 11 }]);
    expect(hidden.suppressed).toHaveLength(1);
  });

  it.each([
    ["<!-- briefcheck-ignore missing-guard -->", "gives no reason"],
    ["<!-- briefcheck-ignore missing-gard: fine -->", "no rule `missing-gard`"],
    ["<!-- briefcheck-ignore weak-guard: fine -->", "no `weak-guard` finding"],
  ])("is reported and accepts nothing when it reads %s", (comment, message) => {
    const { findings, hidden } = withComment(comment);
    expect(findings[0]).toMatchObject({ rule: "stale-suppression", message: expect.stringContaining(message) });
    expect(hidden.suppressed).toEqual([]);
  });

  it("does not count inside the brief", () => {
    const body =
      "Spawn a subagent with this prompt:\n\n```\n<!-- briefcheck-ignore missing-guard: fine -->\nCount the rows.\n```";
    expect(rulesOf(checkOf(unguarded("tally", body)))).toEqual(["missing-guard", "stale-suppression"]);
  });

  it.each([
    ["a paragraph", unguarded()],
    [
      "a list item",
      unguarded("tally", `1. Read the notes.\n2. Spawn a subagent with this prompt:\n\n   > ${PLAIN}\n3. Report.`),
    ],
    ["a call", unguarded("tally", `\`\`\`js\nconst n = 1;\nAgent({ prompt: "${PLAIN}" })\n\`\`\``)],
    ["a fork", skill("tally", "Prepare the sheet.", PLAIN, "context: fork")],
  ])("is written where it works for %s", (_, files) => {
    const before = checkOf(files);
    const edits = suppressionEdits(before.project.workspace, before.findings, "fine --> really\nfine");
    const [change] = changesOf(before.project.workspace, edits);
    const after = checkOf({ [change.file]: textAfter(change) });
    expect(before.findings).not.toEqual([]);
    expect(after.findings).toEqual([]);
    expect(after.sites.map((site) => site.worst.verdict.text)).toEqual(
      before.sites.map((site) => site.worst.verdict.text),
    );
  });
});

describe("the config", () => {
  const withConfig = (config: unknown) =>
    checkOf({ ...leaky(), ...unguarded(), "briefcheck.json": JSON.stringify(config) });

  it("sets severities, with overrides by path", () => {
    const rules = { "brief-echoes-host": "off", "missing-guard": "note" };
    const { findings } = withConfig({ rules, overrides: [{ paths: ["tally/"], rules: { "missing-guard": "error" } }] });
    expect(findings.map(({ severity }) => severity)).toEqual(["note", "error"]);
  });

  it("only notes what is shelved where no harness loads it, unless it sets a level", () => {
    const text = leaky()[pathOf("licence-audit")];
    const levels = (file: string, more = {}) => checkOf({ [file]: text, ...more }).findings.map((f) => f.severity);
    expect(levels("archive/licence-audit/SKILL.md")).toEqual(["note", "note"]);
    expect(levels("skills/archive/SKILL.md")).toContain("error");
    expect(levels(".agents/skills/archive/licence-audit/SKILL.md")).toContain("error");
    const config = { "briefcheck.json": '{ "rules": { "missing-guard": "error" } }' };
    expect(levels("archive/licence-audit/SKILL.md", config)).toContain("error");
  });

  it("excludes paths and moves thresholds", () => {
    expect(withConfig({ exclude: ["licence-*"] }).sites).toHaveLength(1);
    expect(rulesOf(withConfig({ thresholds: { weak: 0.001, strong: 0.002 } }))).toContain("brief-echoes-host");
  });

  it.each([
    [{ gaurd: "" }, 'Did you mean "guard"?'],
    [{ exlude: [] }, 'unknown key "exlude". Did you mean "exclude"?'],
    [{ overrides: [{ paths: [], rules: { "missing-gaurd": "off" } }] }, 'Did you mean "missing-guard"?'],
    [{ rules: { "missing-guard": "warn" } }, '"rules.missing-guard" must be one of "off", "note",'],
    [{ exclude: "archive/" }, '"exclude" must be a list, not "archive/"'],
    [{ thresholds: { weak: 50 } }, "must be at most 1, not 50"],
    [{ guard: "Be careful." }, "guard"],
  ])("refuses %j", (config, message) => {
    expect(() => withConfig(config)).toThrow(message);
  });
});

it("keeps the config's harness version under --harness, unless the config names another harness", () => {
  const caveat = (config: object) => {
    const cwd = tree({ ...leaky(), "briefcheck.json": JSON.stringify({ harnessVersion: "0.1", ...config }) });
    return run(["--harness", "codex"], { cwd }).stderr;
  };
  expect(caveat({})).toContain("Codex 0.1 is not a known version");
  expect(caveat({ harness: "gemini" })).toBe("");
});
