import { describe, expect, it } from "vitest";
import { run, tree } from "../support/cli.ts";
import { agent, findingsOf, skill } from "../support/project.ts";

const INVOICES = "Reconcile supplier invoices against bank statements and flag duplicate payments.";
const NEAR = "The supplier invoices and the bank statements of March, please.";
const APART = "Count the lines of the poem.";
const launch = (brief: string, type = "a") => `Spawn ${type} subagent with this prompt:\n\n> ${brief}`;
const levels = (rule: string, files: Record<string, string>) => findingsOf(rule, files).map(({ severity }) => severity);

describe("missing-guard", () => {
  const beside = (body?: string, name = "ledger") => ({
    ...skill(name, INVOICES, body),
    ...skill("close", "Close the month.", launch(NEAR)),
  });
  const atClose = (files: Record<string, string>) =>
    findingsOf("missing-guard", files).find(({ file }) => file.includes("close"))?.severity;

  it("is a warning where the worker is likely to load its host", () => {
    expect(levels("missing-guard", skill("ledger", INVOICES, launch(NEAR)))).toEqual(["warning"]);
    expect(levels("missing-guard", skill("ledger", INVOICES, launch(APART)))).toEqual(["note"]);
  });

  it("is a warning where another skill starts workers or has side effects", () => {
    expect(atClose(beside(launch(APART)))).toBe("warning");
    expect(atClose(beside("Then run `git push`."))).toBe("warning");
    expect(atClose(beside())).toBe("note");
    expect(atClose(beside("Then run `git push`.", "ledger-patterns"))).toBe("note");
  });

  it("can be required everywhere", () => {
    const config = { "briefcheck.json": JSON.stringify({ rules: { "missing-guard": "error" } }) };
    expect(levels("missing-guard", { ...skill("ledger", INVOICES, launch(APART)), ...config })).toEqual(["error"]);
  });
});

it("improvised-brief is a warning only where the launch reads like its host", () => {
  const levelsOf = (task: string) =>
    levels("improvised-brief", skill("ledger", INVOICES, `Spawn a subagent to ${task}.`));
  expect([levelsOf("reconcile the supplier invoices"), levelsOf("count the lines")]).toEqual([["warning"], ["note"]]);
});

it("sites that share an agent are one item", () => {
  const step = launch(NEAR, "the `clerk`");
  const cwd = tree({
    ...skill("ledger", INVOICES, `## One\n\n${step}\n\n## Two\n\n${step} And April.`),
    ...agent("clerk", ""),
  });
  const { stdout } = run([], { cwd });
  expect(stdout.match(/\[brief-echoes-host\]/g)).toHaveLength(1);
  expect(stdout).toMatch(/also at +\S+SKILL\.md:\d+/);
});

describe("description-collision", () => {
  const printers = (more = "") =>
    skill("printers", `Repairs office printers. Use when the user says "why won't it print".${more}`);

  it("is a warning for one quoted trigger, and is gone once that is handed over", () => {
    const network = (ending: string) => skill("network", `Reports on routers and cabling. ${ending}`);
    expect(levels("description-collision", { ...printers(), ...network('Use for "why won\'t it print".') })).toEqual([
      "warning",
    ]);
    const repaired = network('For "why won\'t it print", use the printers skill.');
    expect(
      levels("description-collision", {
        ...printers(" Routers and cabling belong to the network skill."),
        ...repaired,
      }),
    ).toEqual([]);
  });
});
