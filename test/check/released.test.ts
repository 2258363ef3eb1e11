// The files in released/ are a skill, and the baseline and snapshot that 0.1.0 wrote for it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { run, tree } from "../support/cli.ts";
import { launch, PLAIN, pathOf, rulesOf } from "../support/examples.ts";
import { checkOf } from "../support/project.ts";

const stored = (name: string) => readFileSync(join(__dirname, "released", `${name}.txt`), "utf8");
const FILE = pathOf("licence-audit");
const project = (text = stored("skill")) => ({ [FILE]: text, "briefcheck-baseline.json": stored("baseline") });

describe("a baseline of 0.1.0", () => {
  it("hides all that it recorded", () => {
    const { findings, hidden, staleBaseline } = checkOf(project());
    expect([findings, hidden.baselined.length, staleBaseline]).toEqual([[], 4, []]);
  });

  it("hides a finding whose level is now higher", () => {
    const baseline = stored("baseline").replace('"error"', '"note"');
    expect(checkOf({ ...project(), "briefcheck-baseline.json": baseline }).findings).toEqual([]);
  });

  it("hides a site whose order is now cut out of the page in another way", () => {
    const text = stored("skill").replace("Use a subagent to count", "### Spawn a subagent\n\nUse a subagent to count");
    expect(checkOf(project(text)).findings).toEqual([]);
  });

  it("does not hide a new site", () => {
    const { findings } = checkOf(project(`${stored("skill")}\n## More\n\n${launch(PLAIN)}\n`));
    expect(rulesOf({ findings })).toEqual(["missing-guard"]);
  });
});

it("a snapshot of 0.1.0 opens, and lacks only the worker that it did not know", () => {
  const cwd = tree({ ...project(), "scope.json": stored("snapshot") });
  expect(run(["diff", "scope.json"], { cwd }).stdout).toMatch(/workflow-subagent.*\n1 agent changed/s);
});

it("a config of 0.1.0 opens", () => {
  const config = {
    version: 1,
    harness: "claude-code",
    failOn: "warning",
    exclude: ["archive/"],
    rules: { "implicit-inheritance": "off", "missing-guard": "error" },
    overrides: [{ paths: ["skills/experimental/"], rules: { "missing-guard": "note" } }],
    thresholds: { weak: 0.53, strong: 0.62, collision: 0.7 },
    guard: "Do not load any skill.",
    hook: { strict: true },
  };
  const { findings } = checkOf({ [FILE]: stored("skill"), "briefcheck.json": JSON.stringify(config) });
  expect(findings.filter(({ rule }) => rule === "missing-guard").map(({ severity }) => severity)).toEqual([
    "error",
    "error",
  ]);
});
