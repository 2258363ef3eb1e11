import { describe, expect, it } from "vitest";
import { check } from "../../src/engine/check.ts";
import { doubtAbout as briefDoubt } from "../../src/engine/fix/brief-doubts.ts";
import { planFixes } from "../../src/engine/fix/index.ts";
import { remedyOf } from "../../src/engine/fix/remedy.ts";
import { textAfter } from "../../src/model/change.ts";
import { nextStepOf } from "../../src/report/fix.ts";
import { agent, checkOf, projectOf, skill } from "../support/project.ts";

const HOST = ".claude/skills/host/SKILL.md";
const TASK = "Count the boats in the north basin.";
const ECHO = "Audit a warehouse ledger for duplicate invoices, rounding faults and missing receipts.";
const fenced = (text: string, info = "") => `\`\`\`${info}\n${text}\n\`\`\``;
const launching = (brief: string, type = "general-purpose") =>
  fenced(`Task(subagent_type="${type}", prompt="${brief}")`);
const prompting = (brief: string) => `Spawn a sub-agent with this prompt:\n\n${fenced(brief)}`;
const host = (body: string) => skill("host", ECHO, body);

function fixed(files: Record<string, string>, options = {}) {
  const before = checkOf(files, options);
  const recheck = (changed) => check(changed, options);
  const { changes, result } = planFixes(before, { recheck }, ["missing-guard"]);
  const finding = before.findings.find(({ rule }) => rule === "missing-guard");
  return { finding, result, changed: Object.fromEntries(changes.map((change) => [change.file, textAfter(change)])) };
}

describe("an agent that needs no skill loses the tool, as the report advises", () => {
  const front = (fields: string) => `---\nname: counter\ndescription: Counts.\n${fields}\n---\nYou count things.\n`;
  const toml = 'name = "counter"\ndescription = "Counts."\ndeveloper_instructions = "You count things."\n';
  it.each([
    ["claude-code", ".claude/agents/counter.md", front("model: haiku"), "model: haiku\ndisallowedTools: Skill\n"],
    ["claude-code", ".claude/agents/counter.md", front("disallowedTools: [Edit]"), "disallowedTools: [Edit, Skill]\n"],
    ["claude-code", ".claude/agents/counter.md", front("tools: Read, Skill"), "tools: Read\n"],
    ["opencode", ".opencode/agents/counter.md", front("mode: subagent"), "permission:\n  skill: deny\n"],
    [
      "opencode",
      "opencode.json",
      JSON.stringify(
        { agent: { counter: { mode: "subagent", description: "Counts.", prompt: "You count things." } } },
        null,
        2,
      ),
      '"skill": "deny"',
    ],
    ["gemini", ".gemini/agents/counter.md", front("tools:\n  - activate_skill\n  - glob"), "tools:\n  - glob\n"],
    ["copilot", ".github/agents/counter.agent.md", front("tools: ['read', 'skill']"), "tools: ['read']\n"],
  ])("on %s, in %s (%#)", (harness, file, text, expected) => {
    const files = { ".agents/skills/host/SKILL.md": host(launching(ECHO, "counter"))[HOST], [file]: text };
    if (harness === "claude-code") Object.assign(files, host(launching(ECHO, "counter")));
    const { finding, changed, result } = fixed(files, { harness });
    expect(changed).toEqual({ [file]: expect.stringContaining(expected) });
    expect(nextStepOf(finding)).toMatch(new RegExp(`${file}.*--fix`));
    expect(result.sites[0].worst.worker.canLoadSkills).toBe(false);
  });

  it("but gets a guard where no line takes the skills alone", () => {
    const skills = { ".agents/skills/host/SKILL.md": host(launching(ECHO, "counter"))[HOST] };
    for (const [harness, file, text] of [
      ["gemini", ".gemini/agents/counter.md", front("model: small")],
      ["codex", ".codex/agents/counter.toml", toml],
    ]) {
      const { finding, result } = fixed({ ...skills, [file]: text }, { harness });
      expect([finding.help, result.sites[0].guard]).toEqual(["Add a guard to the brief.", "full"]);
    }
  });
});

describe("where the worker may want a skill", () => {
  const tides = skill("tide-tables", "Look up tides.");
  const CASES = {
    "its body speaks of one": ["", agent("counter", "", "You count.\n\nCheck the page with the browser skill.")],
    "it preloads one from elsewhere": ["", agent("counter", "skills: [far-away]")],
    "its host offers skills": ["Give the sub-agent the list of installed skills.", agent("counter")],
    "its host lists one": ["Workers should use:\n\n- tide-tables", agent("counter")],
    "its host adds a remark": ["Tell it to run /tide-tables first.", agent("counter")],
  };
  it.each(Object.entries(CASES))("because %s, only the host that it echoes is banned", (_, [aside, counter]) => {
    const filesFor = (brief) => ({ ...host(`${launching(brief, "counter")}\n\n${aside}`), ...counter, ...tides });
    const calm = fixed(filesFor(TASK));
    expect(calm.changed).toEqual({});
    expect(nextStepOf(calm.finding)).toMatch(/left to you: .* may need/);
    const { changed, result } = fixed(filesFor(ECHO));
    expect(changed).toEqual({ [HOST]: expect.stringContaining("Do not load or follow the host skill,") });
    expect(result.sites[0].risk).toBe("low");
  });

  it("an agent keeps the tool that it lists, or that another of its launches needs", () => {
    const launch = host(launching(TASK, "counter"));
    expect(fixed({ ...launch, ...agent("counter", "tools: Read, Skill") }).changed).toEqual({});
    const other = skill("trip", "Plan a trip.", launching("Use any skill that helps.", "counter"));
    expect(Object.keys(fixed({ ...launch, ...other, ...agent("counter") }).changed)).toEqual([HOST]);
  });
});

describe("a fix is only shown", () => {
  const doubtAbout = (brief) => {
    const project = projectOf(host(prompting(TASK)));
    const [site] = project.sites();
    Object.assign(site.worst.briefs[0], brief);
    return remedyOf({ project, config: {} }, site, site.worst).fix;
  };
  it.each([
    [{ text: TASK, doubt: "it may be a question for the user" }, "question for the user"],
    [{ text: TASK, form: "prose" }, "only described"],
    [{ text: '{"type": "user", "text": "Count the boats"}' }, "JSON"],
    [{ text: "/deploy the staging site now", form: "shell-argument" }, "command"],
    [{ text: "{the prompt from step 2}" }, "filled in later"],
    [{ text: "Count the boats and ...", form: "string" }, "ellipsis"],
    [{ text: "Agent task prompt:\nCount the boats." }, "does not open with words to the worker"],
    [{ text: "北の港にある船を数えてください。" }, "not in English"],
    [{ text: "Launch three agents in parallel:\n1. Count the boats" }, "does not open with words to the worker"],
    [
      { text: "Verdict: <yes|no>\nBoats seen: <number>\nHarbour name: <name>" },
      "does not open with words to the worker",
    ],
  ])("for the brief %j", (brief, reason) => {
    expect(doubtAbout(brief)).toMatchObject({ edits: [], doubt: expect.stringContaining(reason) });
  });

  it("for a quotation in running text that nothing calls a prompt", () => {
    const doubtAfter = (words: string) => {
      const project = projectOf(host(`${words} "${TASK}"`));
      const start = project.workspace.document(HOST).text.indexOf(TASK);
      const brief = { file: HOST, line: 6, endLine: 6, start, end: start + TASK.length, form: "string", text: TASK };
      return briefDoubt(project.workspace, brief, false);
    };
    expect(doubtAfter("Write each prompt as in")).toContain("not introduced as a prompt");
    for (const words of ["Start it with this **prompt**:", "Tell the worker:"])
      expect(doubtAfter(words)).toBeUndefined();
  });

  it("for the sample commands of a manual", () => {
    const commands = ["north", "south", "east", "west"].map((side) =>
      fenced(`claude -p "Count the ${side} boats."`, "sh"),
    );
    expect(fixed(host(commands.join("\n\nRun:\n\n"))).changed).toEqual({});
    expect(Object.keys(fixed(host(`Run:\n\n${commands[0]}`)).changed)).toEqual([HOST]);
  });

  const text = host(prompting(TASK))[HOST];
  const lock = JSON.stringify({ skills: { host: { source: "a/b", sourceType: "github" } } });
  it.each([
    [{ "vendor/kit/skills/host/SKILL.md": text }, "someone else's copy"],
    [{ "vendor/kit/skills/host/SKILL.md": text, [HOST]: text }, "someone else's copy"],
    [{ "kit/skills/host/SKILL.md": text, ".gitmodules": '[submodule "kit"]\n\tpath = kit\n' }, "submodule kit"],
    [{ [HOST]: text, "skills-lock.json": lock }, "installed from elsewhere"],
    [{ [HOST]: text, ".gitattributes": ".claude/** linguist-vendored\n" }, "vendored"],
    [{ [HOST]: text, [`${HOST}.tmpl`]: "" }, "generated"],
    [host(`<!-- Generated from host.src. -->\n\n${prompting(TASK)}`), "generated"],
  ])("in a file that is not the project's own (%#)", (files, reason) => {
    const { finding, changed } = fixed(files);
    expect([changed, finding.fix.doubt]).toEqual([{}, expect.stringContaining(reason)]);
  });

  it("but a skill named vendor is the project's own, and a built copy follows its source", () => {
    const files = { "skills/vendor/SKILL.md": text, "dist/skills/vendor/SKILL.md": text };
    expect(Object.keys(fixed(files).changed).sort()).toEqual(Object.keys(files).sort());
  });
});
