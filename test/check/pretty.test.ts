import { describe, expect, it } from "vitest";
import { run, tree } from "../support/cli.ts";
import { DESCRIPTION, ECHO, launch, leaky, pathOf, unguarded } from "../support/examples.ts";
import { skill } from "../support/project.ts";

describe("the report for people", () => {
  it("gives a site the same risk as the summary when a home skill raises it", () => {
    const env = { HOME: tree(skill("licence-audit", DESCRIPTION)) };
    const { stdout } = run([], { cwd: tree(unguarded("digest", launch(ECHO))), env });
    expect(stdout).toMatch(/high risk · digest[\s\S]*1 delegation site: 1 high/);
  });

  it("names a harness that shows only names, and says that this lowers the risk", () => {
    const { stdout } = run(["--harness", "codex"], {
      cwd: tree({ "skills/licence-audit/SKILL.md": leaky()[pathOf("licence-audit")] }),
    });
    expect(stdout).toMatch(/medium risk · licence-audit → default on Codex[\s\S]*shown only this skill's name/);
  });

  it("does not fold away a single place", () => {
    const files = Object.assign(
      { "briefcheck.json": '{"rules":{"missing-guard":"warning"}}' },
      ..."abcdefg".split("").map((letter) => unguarded(`${letter}${letter}x`)),
    );
    expect(run([], { cwd: tree(files) }).stdout).toMatch(/4 sites\n(.*starts `general-purpose`\n){4} +next/);
  });
});
