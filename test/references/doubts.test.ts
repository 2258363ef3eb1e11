// Each pair differs in the one thing that turns an error into a doubt.
import { expect, it } from "vitest";
import { DESCRIPTION, ECHO, launch, unguarded } from "../support/examples.ts";
import { agent, checkOf, findingsOf, skill } from "../support/project.ts";

type Files = Record<string, string>;

const errorsOf = (files: Files, options = {}) =>
  checkOf(files, options).findings.flatMap(({ severity, rule }) => (severity === "error" ? [rule] : []));

function expectOnlyIn(harmful: Files, harmless: Files, rule: string, options = {}) {
  expect(errorsOf(harmful, options)).toEqual([rule]);
  expect(errorsOf(harmless, options)).toEqual([]);
}

it.each([
  ["a stand-in for a type", 'Pass `subagent_type: "chosen_agent"`.', 'Pass `subagent_type: "sum_agent"`.'],
  [
    "another harness's agent",
    "In Codex:\n- Use the `sum-checker` agent.",
    "In the end:\n- Use the `sum-checker` agent.",
  ],
  ["a comment", '<!-- Call Skill("sums"). -->', '<!-- Add. --> Call Skill("sums").'],
  ["a permission", 'Allow `["Skill(sums)"]`.', "Call `Skill(sums)`."],
  ["the start of a path", 'Search for `subagent_type="crew/`.', 'Pass `subagent_type="crew"`.'],
  [
    "a name that is cut short",
    "Keep `acme-house-style` open. Follow the house-style skill.",
    "Keep the sheet open. Follow the house-style skill.",
  ],
])("%s is not dangling", (_, harmless, harmful) => {
  expectOnlyIn(unguarded("tally", harmful), unguarded("tally", harmless), "dangling-reference");
});

it("a skill that became a topic of a router is not gone", () => {
  const router = unguarded("kitchen", "For bread, use the `slow-dough` skill.");
  const renames = () => [{ kind: "skill", from: "slow-dough" }];
  const at = (folder: string) => ({ ...router, [`.claude/skills/${folder}/slow-dough.md`]: "Knead." });
  expectOnlyIn(at("slow-dough"), at("kitchen/slow-dough"), "dangling-reference", { renames });
});

const OPENCODE = { ".opencode/commands/sum.md": '---\ndescription: Sum.\n---\nPass `subagent_type: "row-adder"`.' };

it("an OpenCode plugin's code may define an agent", () => {
  const plugin = (name: string) => ({
    ...OPENCODE,
    ".opencode/plugins/crew.ts": `export default async () => ({ config(config) { config.agent["${name}"] = {}; } });`,
  });
  expect(errorsOf(plugin("row-counter"))).toEqual(["dangling-reference"]);
  expect(checkOf(plugin("row-adder")).findings.map(({ rule }) => rule)).not.toContain("dangling-reference");
});

it("a plugin that OpenCode installs may supply an agent", () => {
  const config = (plugin: string[]) => ({ ...OPENCODE, "opencode.json": JSON.stringify({ plugin }) });
  expectOnlyIn(config([]), config(["crew"]), "dangling-reference");
});

it("a launch in a template for new files is a sample", () => {
  const at = (file: string) => ({
    ...skill("licence-audit", DESCRIPTION, `Follow [the page](${file}).`),
    [`.claude/skills/licence-audit/${file}`]: launch(ECHO),
  });
  expectOnlyIn(at("steps.md"), at("templates/new.md"), "brief-echoes-host");
});

const briefedBy = (file: string, text: string): Files => ({
  ...unguarded("tally", `Spawn a subagent with the prompt in \`${file}\`.`),
  [file]: text,
});

it("a template that only lists its host's path hands nothing over", () => {
  const template = (line: string) => briefedBy(".claude/skills/tally/adder-prompt.md", `Add the rows.\n\n${line}`);
  const path = "`.claude/skills/tally/SKILL.md`";
  expectOnlyIn(template(`Read ${path} first.`), template(`- Entry point: ${path}`), "skill-file-handoff");
});

it("a long document from elsewhere starts no sure cycle", () => {
  const text = `${"Add each row.\n\n".repeat(500)}Run /tally on the sheet.`;
  const [own, shared] = [".claude/skills/tally/adder-prompt.md", ".claude/handbook/adder-prompt.md"];
  expectOnlyIn(briefedBy(own, text), briefedBy(shared, text), "delegation-cycle");
});

it("front matter that no harness reads is no error", () => {
  const at = (folder: string) => ({
    [`.claude/${folder}/oak/SKILL.md`]: "<!-- Copied. -->\n\n---\nname: oak\ndescription: Oak.\n---\n",
  });
  expectOnlyIn(at("skills"), at("hooks"), "unreadable-front-matter");
});

it("an unreadable page of a skill is no error", () => {
  const at = (name: string) => ({ ...unguarded(), [`.claude/skills/tally/${name}`]: "a\0\0b" });
  expectOnlyIn(at("SKILL.md"), at("notes.md"), "unreadable-front-matter");
});

it("a page's note that names the host's file hands nothing over", () => {
  const page = (line: string) => ({
    ...unguarded("tally", "Follow [the steps](steps.md)."),
    ".claude/skills/tally/steps.md": launch(`Add the rows. ${line}`),
  });
  expectOnlyIn(page("Read `tally/SKILL.md`."), page("`tally/SKILL.md` links here."), "skill-file-handoff");
});

const removed = (from: string) => ({ renames: () => [{ kind: "skill", from }] });

it("a guide's sample of a removed skill is no error", () => {
  const guide = (text: string) => ({ ...unguarded(), "CLAUDE.md": text });
  const order = "Run `/old-sums` first.";
  expectOnlyIn(guide(order), guide(`\`\`\`\n${order}\n\`\`\``), "dangling-reference", removed("old-sums"));
});

it("a group of commands that is gone as a whole may be installed elsewhere", () => {
  const caller = unguarded("tally", "Use `calc:sum` for the totals.");
  const rest = { ".claude/commands/calc/mean.md": "Take the mean." };
  expectOnlyIn({ ...caller, ...rest }, caller, "dangling-reference", removed("calc:sum"));
});

it.each([
  ["CLAUDE.md", "We have no `/old-sums` skill."],
  ["changelog/README.md", "Run `/old-sums` first."],
])("%s may tell of a removed skill", (file, text) => {
  expect(findingsOf("dangling-reference", { ...unguarded(), [file]: text }, removed("old-sums"))).toEqual([]);
});

it("a new name that holds its plugin's prefix does not get it twice", () => {
  const files = {
    ".claude-plugin/plugin.json": '{ "name": "calc" }',
    "skills/sum/SKILL.md": "---\nname: calc:sum\ndescription: Sum.\n---\n",
    "README.md": "Run `/calc:add-up`.",
  };
  const renames = () => [{ kind: "skill", from: "add-up", to: "calc:sum" }];
  expect(findingsOf("dangling-reference", files, { renames })[0]?.fix?.edits[0]?.text).toBe("calc:sum");
});

it.each([
  ["a pointer", "Work using the `trace-bug` skill.", "The flags are described in the `trace-bug` skill."],
  ["its own start", "Invoke the `trace-bug` skill.", "Invoke through the `trace-bug` skill."],
  ["a list", "Load these skills:\n- `trace-bug` for crashes", "Some skills:\n- `trace-bug` for crashes"],
  [
    "a caption",
    "Work with the skill `trace-bug`: it finds faults.",
    "## Ties with skills\n**trace-bug**: finds faults",
  ],
  [
    "others' work",
    "Mend the code using the `trace-bug` skill.",
    "Fixes are written by others using the `trace-bug` skill.",
  ],
])("only an order makes a skill unreachable: %s", (_, order, remark) => {
  const reader = (body: string) => ({
    ...skill("trace-bug", "Find a fault."),
    ...agent("reader", "tools: Read", body),
  });
  expectOnlyIn(reader(order), reader(remark), "unreachable-skill");
});

const launching = (body: string): Files => ({
  ...unguarded("tally", launch("Go.", "Launch the `adder` subagent with this prompt:")),
  ...agent("adder", "", body),
});

it("a line of an agent's manual that opens with a command orders nothing", () => {
  const manual = (line: string) => launching(`${"Add each row.\n\n".repeat(250)}${line}`);
  expectOnlyIn(manual("Run `/tally` on the sheet."), manual("`/tally` output → one table"), "delegation-cycle");
});

it("a bare SKILL.md in an agent's definition may be any skill's", () => {
  expectOnlyIn(launching("Read `tally/SKILL.md`."), launching("Read SKILL.md."), "skill-file-handoff");
});

it("a skill with `paths` may be preloaded once it is shipped in a plugin", () => {
  const at = (root: string) => ({
    [`${root}/skills/oak/SKILL.md`]: "---\nname: oak\ndescription: Oak.\npaths: src/**\n---\n",
    ...agent("reader", "tools: Read\nskills: [oak]"),
  });
  expectOnlyIn(at(".claude"), at("source"), "unreachable-skill");
});

it("prose about a launch may mean a skill for the parent", () => {
  const host = (body: string) => ({
    ...unguarded("tally", body),
    ...skill("trace-bug", "Find a fault."),
    ...agent("reader", "tools: Read"),
  });
  const order = "Use the `trace-bug` skill on the log.";
  const prose = `Launch the \`reader\` subagent. The agent should:\n\n- Read the log\n- ${order}`;
  expectOnlyIn(host(launch(order, "Launch the `reader` subagent with this prompt:")), host(prose), "unreachable-skill");
  expect(findingsOf("unreachable-skill", host(prose))).toHaveLength(1);
});

it("forked skills that their agent preloads make no cycle", () => {
  const forked = (name: string) => skill(name, `Grow ${name}.`, "Plant it.", "context: fork\nagent: grower");
  const files = { ...forked("oak"), ...forked("elm"), ...agent("grower", "skills: [oak, elm]") };
  expect(findingsOf("delegation-cycle", files)).toEqual([]);
});

it("an agent may be generated from a folder of sources", () => {
  const at = (folder: string) => ({
    ...unguarded("tally", 'Pass `subagent_type: "row-adder"`.'),
    [`${folder}/subagents/row-adder.md`]: "Add the rows.",
  });
  expectOnlyIn(at(".claude/skills/tally"), at(".sync"), "dangling-reference");
});

it("prose may name a plugin's agent by way of its subfolder", () => {
  const plugin = (name: string) => ({
    ".claude-plugin/plugin.json": '{ "name": "calc" }',
    "agents/rows/row-adder.md": "---\nname: row-adder\ndescription: Adds.\n---\n",
    "commands/sum.md": `---\ndescription: Sum.\n---\n## Agents\n\n- \`calc:rows:${name}\``,
  });
  expect(findingsOf("dangling-reference", plugin("row-counter"))).toHaveLength(1);
  expect(findingsOf("dangling-reference", plugin("row-adder"))).toEqual([]);
});
