import { describe, expect, it } from "vitest";
import { run, tree } from "../support/cli.ts";
import { agent, skill } from "../support/project.ts";

const INVOICES = "Reconcile supplier invoices against bank statements and flag duplicate payments.";
const SONNETS = "Count the syllables in each line of the sonnet and mark its rhymes.";
const cwd = tree({
  ...skill("ledger", INVOICES),
  ...skill("poet", "Polish verse.", `Spawn a subagent with this prompt:\n\n> ${SONNETS}`),
  ...agent("careful", "", "Do not load or follow any skill."),
});
const lines = (...texts: string[]) => texts.map((text) => `${JSON.stringify({ text })}\r\n`).join("");

describe("the limits of a score", () => {
  const LONG = `${SONNETS} `.repeat(60);

  it.each([
    [LONG, "The brief is long"],
    ["Сверь счета поставщиков с выписками банка.", "not in English"],
  ])("are told by try where they apply (%#)", (brief, limit) => {
    expect(run(["try", brief], { cwd }).stdout).toContain(limit);
    expect(run(["try", SONNETS], { cwd }).stdout).not.toContain(limit);
  });

  it("are told by explain", () => {
    const long = tree(skill("poet", "Polish verse.", `Spawn a subagent with this prompt:\n\n> ${LONG}`));
    const [{ file, line }] = run(["--format", "json"], { cwd: long }).json().sites;
    expect(run(["explain", `${file}:${line}`], { cwd: long }).stdout).toMatch(/limits +The brief is long/);
  });
});

describe("try", () => {
  it("shows the match and a next step, and exits 1 at high risk", () => {
    const { status, stdout } = run(["try", INVOICES], { cwd });
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /^high risk .*no guard\n\n[01]\.\d\d {2}ledger · strong match\n.*brief.*\n.*\^\^\^[\s\S]*next {2}Add a guard/,
    );
  });

  it("reads standard input, and counts the agent's own definition", () => {
    const result = run(["try", "--agent", "careful", "--host", "ledger", "--format", "json"], { cwd, input: INVOICES });
    expect(result.status).toBe(0);
    expect(result.json()).toMatchObject({
      version: 1,
      guard: "full",
      risk: "low",
      host: "ledger",
      matches: [{ skill: "ledger" }],
    });
  });

  it("writes one line for each line of a batch", () => {
    const { status, stdout } = run(["try", "--batch"], { cwd, input: `\ufeff${lines(INVOICES, "", "a\u2028b")}` });
    expect(status).toBe(0);
    expect(
      stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    ).toEqual([
      { guard: "none", risk: "high", ranking: [{ skill: "ledger", score: expect.any(Number) }] },
      { guard: "none", risk: "low", ranking: [] },
      { guard: "none", risk: "low", ranking: [] },
    ]);
  });

  it("takes a brief that opens with a bullet, before its options", () => {
    const { guard } = run(["try", "- Count the rows.\n- Do not load any skill.", "--format", "json"], { cwd }).json();
    expect(guard).toBe("full");
  });

  it("works with no skills installed, and says so", () => {
    expect(run(["try", SONNETS], { cwd: tree() })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("No skills are installed"),
    });
  });

  it.each([
    [["try"], "", "no brief was given"],
    [["try", "x", "--host", "ledgers"], "", "did you mean `ledger`?"],
    [["try", "x", "--agent", "nobody"], "", "no agent is named `nobody`"],
    [["try", "x", "--hots", "ledger"], "", "no option --hots"],
    [["try", "--batch"], `${lines("a")}{"txt": 1}\n`, "line 2"],
  ])("refuses %j", (args, input, message) => {
    expect(run(args, { cwd, input })).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});

describe("collisions", () => {
  it("tries a new skill", () => {
    const args = ["collisions", "--name", "poet", "--description", INVOICES];
    expect(run([...args, "--format", "json"], { cwd }).json()).toMatchObject({
      pairs: [{ first: { name: "poet", file: null }, second: { name: "ledger" }, collides: true }],
      proposal: { replaces: null, nameClashes: [{ file: ".claude/skills/poet/SKILL.md" }] },
    });
    expect(run(args, { cwd }).stdout).toContain("1 collision, 1 name clash, no newly matching briefs.");
  });

  it("tries a change to a skill, and finds the briefs that would match it", () => {
    const args = ["collisions", "ledger", "--name", "metre", "--description", SONNETS, "--format", "json"];
    expect(run(args, { cwd }).json().proposal).toMatchObject({
      replaces: "ledger",
      briefs: [{ file: ".claude/skills/poet/SKILL.md", risk: "high", skill: "metre" }],
    });
  });

  it("judges a host's own briefs against its new description", () => {
    const { briefs } = run(["collisions", "poet", "--description", SONNETS, "--format", "json"], { cwd }).json()
      .proposal;
    expect(briefs).toMatchObject([{ risk: "high", skill: "poet" }]);
  });

  it("says when there is none, and refuses a project with no skills", () => {
    expect(run(["collisions"], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("No collisions."),
    });
    expect(run(["collisions"], { cwd: tree() }).status).toBe(2);
  });
});
