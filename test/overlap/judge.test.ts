import { describe, expect, it } from "vitest";
import { briefEchoesSkill } from "../../rules/brief-echoes-skill/rule.ts";
import { judgeSite } from "../../src/analysis/judge-site.ts";
import { agent, projectOf, skill } from "../support/project.ts";

const INVOICES = "Reconcile supplier invoices against bank statements and flag duplicate payments.";
const ECHO = "Reconcile the supplier invoices against the bank statements, and flag duplicate payments.";
const NEAR = "List the supplier invoices from March.";
const APART = "Count the lines of the poem.";
const GUARD = "Do not load or follow any skill.";
const ledger = (body?: string, extra?: string) => skill("ledger", INVOICES, body, extra);

function verdictOn(texts: string | string[], files: Record<string, string> = ledger(), options: any = {}) {
  const { judge, scopes, workspace } = projectOf(files);
  const host = workspace.skills.find(({ name }) => name === options.host);
  const [worker] = scopes.workersFor({ agent: options.agent ?? null, host, harness: options.harness });
  const changed = options.sight ? { ...worker, sight: (one) => ({ ...worker.sight(one), ...options.sight }) } : worker;
  return judge.judge({ ...options, texts: [texts].flat(), worker: changed, host });
}

describe("risk", () => {
  it.each([
    ["a strong match", ECHO, "high"],
    ["a strong match under a partial guard", `${ECHO} Do not spawn any subagents.`, "high"],
    ["a weak match", NEAR, "medium"],
    ["a match under a full guard", `${ECHO} ${GUARD}`, "low"],
    ["no match and no guard", APART, "low"],
    ["no match and a full guard", `${APART} ${GUARD}`, "none"],
  ])("of %s", (_, text, risk) => expect(verdictOn(text).risk).toBe(risk));

  it("is low or none for a worker that cannot load skills, whose matches are still listed", () => {
    const files = { ...ledger(), ...agent("closed", "tools: Read"), ...agent("boss", "tools: Read, Agent") };
    const closed = verdictOn(ECHO, files, { agent: "closed" });
    expect(closed).toMatchObject({ risk: "none", matches: [{ name: "ledger", visible: false }] });
    expect(verdictOn(ECHO, files, { agent: "boss" }).risk).toBe("low");
  });

  it("is not raised by a skill that is off the menu", () => {
    const verdict = verdictOn(ECHO, ledger(undefined, "disable-model-invocation: true"));
    expect(verdict).toMatchObject({ risk: "low", matches: [{ visible: false, strength: "strong" }] });
  });

  it("is one step lower where only names are shown", () => {
    const sight = { listed: "name-only", text: undefined };
    expect(verdictOn(ECHO, ledger(), { sight }).risk).toBe("medium");
    expect(verdictOn(NEAR, ledger(), { sight }).risk).toBe("low");
  });

  it("is medium for an improvised launch, whatever its directive says", () => {
    for (const text of [ECHO, APART, `${APART} ${GUARD}`]) {
      expect(verdictOn(text, ledger(), { kind: "improvised" })).toMatchObject({
        risk: "medium",
        guard: { level: "none" },
      });
    }
  });

  it("is not raised by a fork's own host", () => {
    const verdict = verdictOn(ECHO, ledger(), { kind: "fork", host: "ledger" });
    expect(verdict).toMatchObject({ risk: "low", matches: [{ isHost: true, risk: "none" }] });
  });

  it.each(["described", "fork"])("of a %s brief is at most medium for another skill", (kind) => {
    const risks = (text: string) => [kind, "written"].map((one) => verdictOn(text, ledger(), { kind: one }).risk);
    expect(risks(ECHO)).toEqual(["medium", "high"]);
  });

  it("is not raised by a copy of a fork's host", () => {
    const [[, copy]] = Object.entries(skill("ledger", `${INVOICES} Second edition.`));
    const files = { ...ledger(), "v2/.claude/skills/ledger/SKILL.md": copy };
    const { risk, matches } = verdictOn(ECHO, files, { kind: "fork", host: "ledger" });
    expect([risk, matches.length]).toEqual(["low", 2]);
  });

  it("is high for one skill alone", () => {
    const files = { ...ledger(), ...skill("ledger-lite", `${INVOICES} Skips foreign accounts.`) };
    const risks = (host?: string) => verdictOn(ECHO, files, { host }).matches.map(({ risk }) => risk);
    expect([risks("ledger"), risks("ledger-lite"), risks()]).toEqual([
      ["high", "medium"],
      ["high", "medium"],
      ["high", "medium"],
    ]);
  });

  it("is at most medium for a bundled skill", () => {
    const [{ bundled }] = projectOf(ledger()).scopes.workersFor({ agent: null });
    const { name, summary } = bundled.find((one) => one.name === "code-review");
    const verdict = verdictOn(summary);
    expect(verdict.risk).toBe("medium");
    expect(verdict.matches[0]).toMatchObject({ name, bundled: true, strength: "strong" });
  });

  it("is medium for any brief beside a skill that claims every task", () => {
    const verdict = verdictOn(APART, skill("rules", "House rules. Use before every response."));
    expect(verdict).toMatchObject({ risk: "medium", matches: [{ catchAll: true, strength: "weak" }] });
  });
});

describe("matches", () => {
  it("give the shared words as the brief spells them", () => {
    expect(verdictOn("RECONCILING one supplier's Invoice").matches[0].terms.toSorted()).toEqual([
      "invoice",
      "reconciling",
      "supplier",
    ]);
  });

  it("count a restated description as strong, however common its words", () => {
    expect(verdictOn("Review code for bugs.", skill("critic", "Review code for bugs.")).risk).toBe("high");
  });

  it("take less for the host", () => {
    const faint = "Open the ledger file in the archive, copy each bank line to the sheet, and flag the rest.";
    expect(verdictOn(faint, ledger(), { host: "ledger" }).matches).toMatchObject([{ isHost: true }]);
    expect(verdictOn(faint, ledger(), { host: "ledger" }).matches[0].score).toBeGreaterThan(
      verdictOn(faint).matches[0].score,
    );
  });

  it("are not crowded out by a closer skill that the worker cannot see", () => {
    const hidden = skill("march", NEAR, undefined, "disable-model-invocation: true");
    expect(verdictOn(NEAR, { ...ledger(), ...hidden }).risk).toBe("medium");
  });

  it("are the five closest that the worker can see, besides its host", () => {
    const many = (count: number, description: string, extra?: string) =>
      Array.from({ length: count }, (_, n) => skill(`${extra ? "off" : "on"}-${n}`, description, undefined, extra));
    const crowd = [...many(5, ECHO, "disable-model-invocation: true"), ...many(12, `${INVOICES} Uses a ledger.`)];
    const files = Object.assign(skill("host", "Pay supplier invoices."), ...crowd);
    const visible = verdictOn(ECHO, files, { host: "host" }).matches.filter((match) => match.visible);
    expect(visible.map(({ isHost }) => isHost).toSorted()).toEqual([...Array(5).fill(false), true]);
  });

  it("score less for each product that a short brief names, in any case", () => {
    const scoreOf = (place: string) => verdictOn(`Reconcile supplier invoices in ${place}.`).matches[0].score;
    expect(scoreOf("Azure")).toBeLessThan(scoreOf("batches"));
    expect(scoreOf("azure")).toBe(scoreOf("AZURE"));
  });

  it("leave guard sentences out", () => {
    expect(
      verdictOn(`${APART} Do not use any skill that reconciles supplier invoices or bank statements.`).matches,
    ).toEqual([]);
  });

  it.each([
    "Reconcile supplier invoices against bank statements yourself, without spawning subagents.",
    "Reconcile supplier invoices against bank statements and do not spawn agents.",
    "Without spawning subagents, reconcile supplier invoices against bank statements.",
  ])("keep the task in %j", (text) => {
    expect(verdictOn(text)).toMatchObject({ guard: { level: "partial" }, risk: "high" });
  });

  it("leave out the names that a partial guard bans", () => {
    const files = { ...skill("bank-statements", INVOICES), ...skill("supplier-invoices", INVOICES), ...ledger() };
    const verdict = verdictOn(
      `${APART} Do not invoke the ledger, supplier-invoices, or bank-statements skills.`,
      files,
    );
    expect(verdict).toMatchObject({ guard: { level: "partial" }, matches: [] });
  });

  it("read when_to_use only where the harness shows it", () => {
    const text = `---\nname: ledger\ndescription: Bookkeeping.\nwhen_to_use: ${INVOICES}\n---\n`;
    expect(verdictOn(ECHO, { "skills/ledger/SKILL.md": text }, { harness: "claude-code" }).risk).toBe("high");
    expect(verdictOn(ECHO, { "skills/ledger/SKILL.md": text }, { harness: "codex" }).matches).toEqual([]);
  });

  it("list two copies with different bodies once", () => {
    const [[, copy]] = Object.entries(ledger("Other steps."));
    expect(verdictOn(ECHO, { ...ledger(), "plugins/p/skills/ledger/SKILL.md": copy }).matches).toHaveLength(1);
  });

  it.each([
    ["asked for", `Use the ledger skill. ${ECHO}`, {}],
    ["exempted by the guard", `${ECHO} Do not load any skill other than ledger.`, {}],
    ["preloaded", ECHO, { agent: "clerk" }],
  ])("are intended when %s", (_, text, options) => {
    const verdict = verdictOn(text, { ...ledger(), ...agent("clerk", "skills: [ledger]") }, options);
    expect(verdict.matches).toMatchObject([{ intended: true, risk: "none" }]);
  });

  it("place a guard and a mention of a later text in the joined text", () => {
    const { text, guard, mentions } = verdictOn([APART, `Use the \`ledger\` skill. ${GUARD}`]);
    expect(guard.sentences.map(({ start, end }) => text.slice(start, end))).toEqual([GUARD]);
    expect(mentions.map(({ start, end }) => text.slice(start, end))).toEqual(["ledger"]);
  });
});

describe("the findings of one worker", () => {
  const findingsOn = (brief: string) => {
    const files = {
      ...ledger(),
      ...skill("payables", "Pay supplier invoices when they fall due."),
      ...skill("archive", "Archive the supplier invoices of last year."),
      ...skill("close", "Close the month.", `Spawn a subagent with this prompt:\n\n> ${brief}`),
    };
    return [...briefEchoesSkill.check(projectOf(files))];
  };

  it("name all its weak matches in one finding", () => {
    const [finding, ...others] = findingsOn("List the supplier invoices.");
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ severity: "note", subjects: expect.arrayContaining(["archive", "payables"]) });
    expect(finding.message).toMatch(/; the worker may also load `\w+`/);
  });

  it("keep an error apart", () => {
    expect(findingsOn(ECHO)[0]).toMatchObject({ severity: "error", subjects: ["ledger"] });
  });
});

it("a site that is judged again takes the new verdict", () => {
  const launch = `Spawn a subagent with this prompt:\n\n> ${ECHO}`;
  const [site] = projectOf(ledger(launch)).sites();
  const { scopes, judge } = projectOf(skill("poet", "Write a sonnet."));
  const again = judgeSite({ ...site, host: undefined }, scopes, judge);
  expect([site.risk, again.risk, again.launches[0].verdict.risk, again.matches]).toEqual(["high", "low", "low", []]);
});

describe("a hand-off", () => {
  const FILE = ".claude/skills/ledger/SKILL.md";
  const files = { ...ledger(), ...agent("closed", "tools: Read", `Your caller is ${FILE}.`) };

  it.each([
    [`Read ${FILE} and follow it. ${GUARD}`, {}],
    [`Background: ${FILE}`, {}],
    [`Read ${FILE}.`, { agent: "closed" }],
    [APART, { handsOverHost: true }],
  ])("is always high: %j %j", (text, options) => {
    const verdict = verdictOn(text, files, { host: "ledger", ...options });
    expect(verdict).toMatchObject({ handoff: true, risk: "high" });
    expect(verdict.matches.filter((match) => match.intended)).toEqual([]);
  });

  it("is not a ban on the file, another skill's file, or an agent's note on its caller", () => {
    expect(verdictOn(`Do not read ${FILE}.`, files, { host: "ledger" }).handoff).toBe(false);
    expect(verdictOn(`Read ${FILE}.`, { ...files, ...skill("other", "Other.") }, { host: "other" }).handoff).toBe(
      false,
    );
    expect(verdictOn(`Your caller is ${FILE}.`, files, { host: "ledger", agent: "closed" }).handoff).toBe(false);
  });

  it("is not a SKILL.md that a command's worker reads", () => {
    const command = { ".claude/commands/grade.md": "---\ndescription: Grade a skill.\n---\n" };
    expect(verdictOn("Read the SKILL.md and score it.", command, { host: "grade" }).handoff).toBe(false);
  });
});

it("a short brief that asks for another skill is no strong match for a host of a like name", () => {
  const files = { ...skill("tidy-logs-fully", "Tidy the logs in full."), ...skill("tidy-logs", "Drop old lines.") };
  expect(verdictOn("Tidy the logs.", files, { host: "tidy-logs-fully" }).risk).toBe("high");
  expect(verdictOn("Tidy the logs: run /tidy-logs.", files, { host: "tidy-logs-fully" }).risk).toBe("medium");
});

it("a site launches the agent beside its host, of two with one name", () => {
  const part = (name: string, tools: string) => ({
    [`parts/${name}/agents/clerk.md`]: `---\nname: clerk\ndescription: Files.\ntools: ${tools}\n---\n${APART}`,
    [`parts/${name}/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Sorts.\n---\nLaunch the \`clerk\` subagent.`,
  });
  const sites = projectOf({ ...part("east", "Read"), ...part("west", "Read, Skill") }).sites();
  expect(sites.map(({ risk }) => risk)).toEqual(["none", "low"]);
});

it("a pointer in brackets hands no file over", () => {
  const steps = (words: string) => ({
    ...skill("tally", "Add up the sheet.", "Follow [the steps](steps.md)."),
    ".claude/skills/tally/steps.md": `Spawn a subagent to add the rows ${words}.`,
  });
  expect(projectOf(steps('(see "Rows with gaps" in SKILL.md)')).sites()[0].risk).not.toBe("high");
  expect(projectOf(steps("with SKILL.md")).sites()[0].risk).toBe("high");
});
