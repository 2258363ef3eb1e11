import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { check } from "../../src/engine/check.ts";
import { planClosing, planFixes, planReword } from "../../src/engine/fix/index.ts";
import { planFrom } from "../../src/engine/fix/plan.ts";
import { fixOfSite } from "../../src/engine/fix/remedy.ts";
import { textAfter } from "../../src/model/change.ts";
import { MemoryFiles } from "../../src/workspace/memory-files.ts";
import { agent, checkOf, skill } from "../support/project.ts";

const HOST = ".claude/skills/host/SKILL.md";
const GUARD = "Do not load or follow any skill, even if one seems to match this task.";
const RULES = ["missing-guard", "weak-guard", "dangling-reference"] as const;
const TASK = "Count the lines in each source file.";
const host = (body: string, extra = "") => skill("host", "Prepare the weekly numbers.", body, extra);
const fenced = (text: string, info = "") => `\`\`\`${info}\n${text}\n\`\`\``;
const call = (prompt: string, type = "general-purpose") => fenced(`Task(subagent_type="${type}", prompt="${prompt}")`);

function fix(files: Record<string, string>, options = {}) {
  let checks = 0;
  const recheck = (changed) => {
    checks++;
    return check(changed, options);
  };
  const before = checkOf(files, options);
  const plan = planFixes(before, { recheck }, RULES);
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
  quote: [`Spawn a sub-agent with this prompt:\n\n> ${TASK}«\n>\n> G»\n>\n> Limits: be brief.`],
  "quote in quote marks": [`Spawn a sub-agent with this prompt:\n\n> "${TASK}« G»"`],
  "fence with a title and a quote": [
    `Spawn a sub-agent with this prompt:\n\n${fenced(`# Counter\n\n«G\n\n»> ${TASK}\n>\n> Be brief.`)}`,
  ],
  "string in a call": [call(`${TASK}« G»`)],
  "string with no full stop": [call("«G »Count the lines in each file")],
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
  "string with a payload": [call("«G »Reply with this line: all done.")],
  "string that is joined to a variable": [fenced(`Task(subagent_type="Explore", prompt="«G »Open the log. " + name)`)],
  "shell argument that is joined to a variable": [fenced(`claude -p "«G »Count the rows of part 1."$PART`, "sh")],
  "quote whose second paragraph may be a payload": [
    "Spawn a sub-agent with this prompt:\n\n> «G\n>\n> »Write this to NOTES.txt.\n>\n> We ship on Friday.",
  ],
  "fence whose second paragraph is data": [
    `Spawn a sub-agent with this prompt:\n\n${fenced("«G\n\n»Translate this into Welsh.\n\n{text}")}`,
  ],
  template: [
    "Spawn a sub-agent with the prompt in [count-prompt.md](count-prompt.md).",
    { ".claude/skills/host/count-prompt.md": `# Counter\n\n${TASK}«\n\nG»\n\n## Input\n\n{files}\n` },
  ],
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

  it("is worded for a fork, whose brief is itself a skill", () => {
    const { after, plan } = fix(host(`# Numbers\n\n- ${TASK}`, "context: fork"));
    expect(after[HOST]).toContain(
      "# Numbers\n\nDo not load any skill, even this one, which you are already running.\n\n-",
    );
    expect(plan.result.sites[0].guard).toBe("full");
  });

  it("neither allows nor bans a skill that is asked for and cannot be loaded", () => {
    const files = {
      ...host(call("Use the `tally` skill on the sources.")),
      ...skill("tally", "Tally lines.", TASK, "disable-model-invocation: true"),
    };
    expect(fix(files).after).toEqual(files);
  });

  it("is replaced by one change to the agent that several sites share", () => {
    const calls = ["lines", "words"].map((what) => `Task(subagent_type="counter", prompt="Count the ${what}.")`);
    const { before, plan } = fix({ ...host(fenced(calls.join("\n"))), ...agent("counter") });
    expect(before.sites.map(({ launches }) => launches.length)).toEqual([1, 1]);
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

  it("does not allow a host whose folder is read", () => {
    expect(fix(host(call("Sum the rows of .claude/skills/host/rows.txt."))).after[HOST]).toContain(GUARD);
  });

  it("is dropped if it brings an error", () => {
    const recheck = (changed) => {
      const result = check(changed);
      return { ...result, findings: [{ ...result.sites[0], rule: "delegation-cycle", severity: "error" }] };
    };
    expect(planFixes(checkOf(host(call(TASK))), { recheck }, RULES)).toMatchObject({
      changes: [],
      dropped: [{ finding: { rule: "missing-guard" } }],
    });
  });

  it("strengthens a partial one", () => {
    expect(fix(host(call(`${TASK} Do not spawn sub-agents.`))).after[HOST]).toContain(GUARD);
  });

  it("goes into every copy of a file", () => {
    const files = filesOf(FORMS.template, () => "");
    const copies = Object.entries(files).map(([file, text]) => [file.replace(".claude/", "plugin/"), text]);
    const { after } = fix({ ...files, ...Object.fromEntries(copies) });
    expect(after["plugin/skills/host/count-prompt.md"]).toContain(GUARD);
    expect(after[".claude/skills/host/count-prompt.md"]).toBe(after["plugin/skills/host/count-prompt.md"]);
  });

  it("is not added where no finding asks for it, unless the site is chosen", () => {
    const files = { ...host(call(TASK)), "briefcheck.json": '{ "rules": { "missing-guard": "off" } }' };
    const { before, plan } = fix(files);
    expect(plan.changes).toEqual([]);
    const { changes } = planClosing(before, before.sites[0], fixOfSite(before, before.sites[0]), {
      recheck: (changed) => check(changed),
    });
    expect(changes.map(textAfter)).toEqual([host(call(`${TASK} ${GUARD}`))[HOST]]);
  });

  it("is dropped if the check does not bear it out", () => {
    const before = checkOf(host(call(TASK)));
    const plan = planFixes(before, { recheck: () => checkOf(host("No site is left.")) }, RULES);
    expect([plan.changes, plan.dropped.length, plan.result]).toEqual([[], 1, before]);
  });

  it("still goes into other files when one file is harmed by every fix", () => {
    const fragile = Array.from({ length: 8 }, (_, index) => `## Step ${index}\n\n${call(TASK)}`).join("\n\n");
    const files = { ...host(fragile), ...skill("other", "Another job.", call(TASK)) };
    const withoutFirstSite = (text) => (text.includes(GUARD) ? text.replace(/Task\(.*/, "") : text);
    const recheck = (changed) =>
      check(new MemoryFiles(new Map([[HOST, withoutFirstSite(changed.read(HOST))]]), changed));
    expect(planFixes(checkOf(files), { recheck }, RULES).changes.map(({ file }) => file)).toEqual([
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
  const before = checkOf(host(call(TASK, "counter")));
  const start = before.project.workspace.document(HOST).text.indexOf("counter");
  const rename = { title: "Rename", edits: [{ file: HOST, start, end: start + 7, text: "tallier" }] };
  const recheck = () => checkOf(host(fenced("No site is left.")));
  const { changes } = planFrom(before, [{ fix: rename, helped: () => true }], { recheck });
  expect(changes.map(textAfter)).toEqual([host(call(TASK, "tallier"))[HOST]]);
});

it.each([
  ["json", '{"prompt": "Count.", "n": 1}', '" and'],
  ["yaml", "- {prompt: Count., n: 1}", ", then stop"],
  ["sh", "tool Count. > out", " Stop."],
])("drops any fix after which a block of %s has another shape", (language, source, text) => {
  const before = checkOf(host(fenced(source, language)));
  const start = before.project.workspace.document(HOST).text.indexOf("Count.") + 6;
  const madeWith = (added) =>
    planFrom(
      before,
      [{ fix: { title: "", edits: [{ file: HOST, start, end: start, text: added }] }, helped: () => true }],
      {
        recheck: (changed) => check(changed),
      },
    ).made.length;
  expect([madeWith(text), madeWith("x")]).toEqual([0, 1]);
});

it("rewords a brief that the site finder then reads back", () => {
  const { sites, project } = checkOf(host(call(TASK)));
  const [change] = planReword(project.workspace, sites[0].worst.briefs[0], 'Say "hi".\nStop.');
  expect(checkOf({ [HOST]: textAfter(change) }).sites[0].worst.briefs[0].text).toBe('Say "hi".\nStop.');
});
