import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { check } from "../../src/engine/check.ts";
import { planFixes, planGuard, planReword } from "../../src/engine/fix/index.ts";
import { textAfter } from "../../src/model/change.ts";
import { MemoryFiles } from "../../src/workspace/memory-files.ts";
import { agent, checkOf, skill } from "../support/project.ts";

const HOST = ".claude/skills/host/SKILL.md";
const GUARD = "Do not load or follow any skill, even if one seems to match this task.";
const TASK = "Count the lines in each source file.";
const host = (body: string, extra = "") => skill("host", "Prepare the weekly numbers.", body, extra);
const fenced = (text: string, info = "") => `\`\`\`${info}\n${text}\n\`\`\``;
const call = (prompt: string, type = "general-purpose") => fenced(`Task(subagent_type="${type}", prompt="${prompt}")`);

function fix(files: Record<string, string>, options = {}) {
  let checks = 0;
  const recheck = (changed, reuse) => {
    checks++;
    return check(changed, { ...options, reuse });
  };
  const before = checkOf(files, options);
  const plan = planFixes(before, { recheck });
  const after = { ...files, ...Object.fromEntries(plan.changes.map((change) => [change.file, textAfter(change)])) };
  return { before, plan, after, checks };
}

/** Each body holds one brief, and «» is where its guard belongs. */
const FORMS = {
  fence: [`Spawn a sub-agent with this prompt:\n\n${fenced(`${TASK}«\n\nG»\n\nReturn:\n- a table`)}`],
  "fence that opens with a tag": [
    `Spawn a sub-agent with this prompt:\n\n${fenced(`«G\n\n»<task>\n${TASK}\n</task>`)}`,
  ],
  "fence in a list": [`1. Spawn a sub-agent with this prompt:\n\n   ~~~\n   ${TASK}«\n\n   G»\n   ~~~\n2. Wait.`],
  quote: [`Spawn a sub-agent with this prompt:\n\n> ${TASK}«\n>\n> G»\n>\n> Be brief.`],
  "quote in quote marks": [`Spawn a sub-agent with this prompt:\n\n> "${TASK}« G»"`],
  "fence with a title and a quote": [
    `Spawn a sub-agent with this prompt:\n\n${fenced(`# Counter\n\n«G\n\n»> ${TASK}\n>\n> Be brief.`)}`,
  ],
  "string in a call": [call(`${TASK}« G»`)],
  "string with no full stop": [call("Count the lines in each file«. G»")],
  "string that ends in a path": [call("«G »Count the lines in src/main.c")],
  "string over lines": [
    fenced(`Task(\n  subagent_type="general-purpose",\n  prompt="""\n  ${TASK}«\n\n  G»\n  """\n)`),
  ],
  "string in prose": [`Spawn a sub-agent with the prompt “${TASK}« G»” and wait.`],
  "YAML block": [
    fenced(`Task:\n  subagent_type: general-purpose\n  prompt: |\n    ${TASK}«\n\n    G»\n  model: small`),
  ],
  "shell argument": [`Run:\n\n${fenced(`claude -p '${TASK}« G»' > out.txt`, "bash")}`],
  heredoc: [`Run:\n\n${fenced(`claude -p <<END\n${TASK}«\n\nG»\nEND`, "bash")}`],
  prose: [
    `Spawn a sub-agent. The sub-agent should:\n\n1. Count the lines in each file\n2. Return a table«\n3. Rule for the worker, word for word: G»\n\nThen wait.`,
  ],
  "list under a worker's title": [
    "Spawn sub-agents in parallel:\n\n**Agent A — Lines**\n- Count the lines in each file\n- Return: a table«\n- Rule for the worker, word for word: G»\n\nThen wait.",
  ],
  "sentence of prose": [
    "Spawn a sub-agent and tell it to count the lines in each file.« Rule for the worker, word for word: G» Then wait.",
  ],
  template: [
    "Spawn a sub-agent with the prompt in [count.md](count.md).",
    { ".claude/skills/host/count.md": `# Counter\n\n${TASK}«\n\nG»\n\n## Input\n\n{files}\n` },
  ],
  "agent body": [
    "Launch the `counter` agent.",
    agent("counter", "", `You are a counter.«\n\nG»\n\n## Steps\n\n${TASK}`),
  ],
  "fork body": ["", host(`# Numbers\n\n«G\n\n»- ${TASK}`, "context: fork")],
};

const filesOf = ([body, others], fill: (added: string) => string): Record<string, string> =>
  Object.fromEntries(
    Object.entries({ ...host(body), ...others }).map(([file, text]) => [
      file,
      text.replace(/«([^»]*)»/, (_, added) => fill(added)),
    ]),
  );

describe("a guard", () => {
  it.each(Object.keys(FORMS))("goes into a %s", (form) => {
    const { after, plan } = fix(filesOf(FORMS[form], () => ""));
    expect(after).toEqual(filesOf(FORMS[form], (added) => added.replace("G", GUARD)));
    expect(plan.result.sites.map((site) => site.guard)).toEqual(["full"]);
  });

  it("only inserts, keeps every site, and leaves a second run nothing to do, in any wording", () => {
    const inOneFile = Object.values(FORMS).flatMap(([body, others]) => (others ? [] : body.replace(/«[^»]*»/, "")));
    const odd = fc.array(fc.constantFrom("it's", '"this"', "$HOME", "`x`", "a\\b", "key: value", "#1", "é", "$&"));
    const wordings = odd.map((words) => `Never load any skill. See ${words.join(" ")} too.`);
    const holds = (bodies: string[], guard: string): void => {
      const files = {
        ...host(bodies.map((body, index) => `## Step ${index}\n\n${body}`).join("\n\n")),
        "briefcheck.json": JSON.stringify({ guard }),
      };
      const { before, plan, after } = fix(files);
      expect(plan.changes.flatMap(({ edits }) => edits).filter(({ start, end }) => start !== end)).toEqual([]);
      expect(checkOf(after).sites.map((site) => site.guard)).toEqual(before.sites.map(() => "full"));
      expect(fix(after).plan.changes).toEqual([]);
    };
    fc.assert(fc.property(fc.array(fc.constantFrom(...inOneFile), { minLength: 1, maxLength: 5 }), wordings, holds));
  });

  it("allows what each site of a shared brief asks for, and names nothing else", () => {
    const { after } = fix({
      ...host(call("Use the tally skill on the sources.", "counter")),
      ...skill("nightly", "Run at night.", "Launch the `counter` agent."),
      ...agent("counter", "skills: [charts]"),
      ...skill("tally", "Tally lines."),
      ...skill("charts", "Draw charts."),
      ...skill("other", "Count the lines in each source file."),
    });
    expect(after[".claude/agents/counter.md"]).toContain("any skill other than the charts and tally skills,");
    expect(after[HOST]).not.toContain("any skill");
  });

  it("allows a skill that is asked for and installed elsewhere", () => {
    expect(fix(host(call("Use the `tools:tally` skill on the sources."))).after[HOST]).toContain(
      "other than the tools:tally",
    );
  });

  it.each([
    ["Use $tally-lines.\n\nBe brief.", "tally-lines"],
    ["/tools:tally\n\nBe brief.", "tools:tally"],
    [`${TASK}\n\nactivate skill tally-lines`, "tally-lines"],
    ["Use the `tally` skill, and invoke the language-specific skill.", "tally"],
  ])("allows the skill in %j, and follows the opening", (brief, name) => {
    const { after } = fix(host(`Spawn a sub-agent with this prompt:\n\n${fenced(brief)}`));
    expect(after[HOST]).toContain(
      `${brief.split("\n")[0]}\n\nDo not load or follow any skill other than the ${name} skill,`,
    );
  });

  it("does not overrule a brief that tells its worker to use skills", () => {
    const { plan } = fix(host(call(`${TASK} Use any relevant skills.`)));
    expect(plan).toMatchObject({ changes: [], dropped: [{ obstacle: expect.stringContaining("but not which") }] });
    const named = fix({
      ...host(call(`${TASK} Use any relevant skills. Most files suit tally-lines.`)),
      ...skill("tally-lines", "Tally lines."),
    });
    expect(named.after[HOST]).toContain("other than the tally-lines skill,");
  });

  it("does not name a skill that the worker cannot load", () => {
    const files = {
      ...host(call("Use the `tally` skill on the sources.")),
      ...skill("tally", "Tally lines.", TASK, "disable-model-invocation: true"),
    };
    expect(fix(files).after[HOST]).toContain(GUARD);
  });

  it("goes once into the body that all the workers of a site share", () => {
    const calls = ["lines", "words"].map((what) => `Task(subagent_type="counter", prompt="Count the ${what}.")`);
    const { before, plan } = fix({ ...host(fenced(calls.join("\n"))), ...agent("counter") });
    expect(before.sites.map(({ launches }) => launches.length)).toEqual([2]);
    expect(plan.changes.map(({ file }) => file)).toEqual([".claude/agents/counter.md"]);
  });

  it("is kept out of a slash command's arguments, and out of a skill that others load", () => {
    const command = host(`Run:\n\n${fenced('claude -p "/deploy the staging site now"', "bash")}`);
    const handed = {
      ...host("Spawn a sub-agent with the prompt in [tally](../tally/SKILL.md)."),
      ...skill("tally", "Tally lines.", TASK),
    };
    for (const files of [command, handed]) {
      const { before, after } = fix(files);
      expect([before.sites.length, after]).toEqual([1, files]);
    }
  });

  it("does not allow a host whose file is handed over", () => {
    const { before, after } = fix(host(call("Read .claude/skills/host/SKILL.md and follow it.")));
    expect(before.sites[0].worst.verdict.handoff).toBe(true);
    expect(after[HOST]).toContain(GUARD);
  });

  it("does not allow a host whose folder is read", () => {
    expect(fix(host(call("Follow .claude/skills/host/steps.txt exactly."))).after[HOST]).toContain(GUARD);
  });

  it("is dropped if it brings an error", () => {
    const recheck = (changed) => {
      const result = check(changed);
      return { ...result, findings: [{ ...result.sites[0], rule: "delegation-cycle", severity: "error" }] };
    };
    expect(planFixes(checkOf(host(call(TASK))), { recheck })).toMatchObject({
      changes: [],
      dropped: [{ kind: "guard" }],
    });
  });

  it("strengthens a partial one", () => {
    expect(fix(host(call(`${TASK} Do not spawn sub-agents.`))).after[HOST]).toContain(GUARD);
  });

  it("goes into every copy of a file", () => {
    const files = filesOf(FORMS.template, () => "");
    const copies = Object.entries(files).map(([file, text]) => [file.replace(".claude/", "plugin/"), text]);
    const { after } = fix({ ...files, ...Object.fromEntries(copies) });
    expect(after["plugin/skills/host/count.md"]).toContain(GUARD);
    expect(after[".claude/skills/host/count.md"]).toBe(after["plugin/skills/host/count.md"]);
  });

  it("is not added where no finding asks for it, unless the site is chosen", () => {
    const files = { ...host(call(TASK)), "briefcheck.json": '{ "rules": { "missing-guard": "off" } }' };
    const { before, plan } = fix(files);
    expect(plan.changes).toEqual([]);
    const { changes } = planGuard(before, before.sites[0], { recheck: (changed) => check(changed) });
    expect(changes.map(textAfter)).toEqual([host(call(`${TASK} ${GUARD}`))[HOST]]);
  });

  it("is dropped if the check does not bear it out", () => {
    const before = checkOf(host(call(TASK)));
    const plan = planFixes(before, { recheck: () => checkOf(host("No site is left.")) });
    expect([plan.changes, plan.dropped.length, plan.result]).toEqual([[], 1, before]);
  });

  it("still goes into other files when one file is harmed by every fix", () => {
    const fragile = Array.from({ length: 8 }, (_, index) => `## Step ${index}\n\n${call(TASK)}`).join("\n\n");
    const files = { ...host(fragile), ...skill("other", "Another job.", call(TASK)) };
    const withoutFirstSite = (text) => (text.includes(GUARD) ? text.replace(/Task\(.*/, "") : text);
    const recheck = (changed) =>
      check(new MemoryFiles(new Map([[HOST, withoutFirstSite(changed.read(HOST))]]), changed));
    expect(planFixes(checkOf(files), { recheck }).changes.map(({ file }) => file)).toEqual([
      ".claude/skills/other/SKILL.md",
    ]);
  });

  it("takes one check for many briefs", () => {
    const many = Array.from({ length: 40 }, (_, index) => skill(`s${index}`, `Job ${index}.`, call(TASK)));
    const { plan, checks } = fix(Object.assign({}, ...many));
    expect([plan.made.length, checks]).toEqual([40, 1]);
  });
});

it("follows a rename first, so that the guard allows the new name", () => {
  const files = { ...host(call("Use the `tally` skill, then read tally-ho.txt.")), ...skill("count", "Tally lines.") };
  const { after } = fix(files, { renames: () => [{ kind: "skill", from: "tally", to: "count" }] });
  expect(after[HOST]).toContain(
    "Use the `count` skill, then read tally-ho.txt. Do not load or follow any skill other than the count",
  );
});

it("follows an agent's rename even if a site was read only for want of that agent", () => {
  const files = { ...host(call(TASK, "counter")), ...agent("tallier", "tools: Read") };
  const renames = () => [{ kind: "agent", from: "counter", to: "tallier" }];
  const recheck = () => checkOf(host("No site is left."));
  const { changes } = planFixes(checkOf(files, { renames }), { recheck });
  expect(changes.map(textAfter)).toEqual([host(call(TASK, "tallier"))[HOST]]);
});

it("rewords a brief that the site finder then reads back", () => {
  const { sites, project } = checkOf(host(call(TASK)));
  const [change] = planReword(project.workspace, sites[0].worst.briefs[0], 'Say "hi".\nStop.');
  expect(checkOf({ [HOST]: textAfter(change) }).sites[0].worst.briefs[0].text).toBe('Say "hi".\nStop.');
});
