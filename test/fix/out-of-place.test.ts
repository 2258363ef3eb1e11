import { describe, expect, it } from "vitest";
import { check } from "../../src/engine/check.ts";
import { planFixes } from "../../src/engine/fix/index.ts";
import { textAfter } from "../../src/model/change.ts";
import { agent, checkOf, findingsOf, skill } from "../support/project.ts";

const HOST = ".claude/skills/ledger/SKILL.md";
const ECHO = "Audit a warehouse ledger for duplicate invoices, rounding faults and missing receipts.";
const fenced = (text: string) => `\`\`\`\n${text}\n\`\`\``;
const launching = (brief: string, type = "general-purpose") =>
  fenced(`Task(subagent_type="${type}", prompt="${brief}")`);
const host = (body: string) => skill("ledger", ECHO, body);
const plugin = { "kit/.claude-plugin/plugin.json": '{ "name": "kit" }' };

function fixed(files: Record<string, string>) {
  const before = checkOf(files);
  const { changes } = planFixes(before, { recheck: (changed) => check(changed, {}) }, ["missing-guard"]);
  const doubt = before.findings.find(({ rule }) => rule === "missing-guard")?.fix?.doubt;
  return { doubt, changed: Object.fromEntries(changes.map((change) => [change.file, textAfter(change)])) };
}
const left = (reason: string) => ({ changed: {}, doubt: expect.stringContaining(reason) });

describe("a guard", () => {
  it("keeps identical templates of two skills identical", () => {
    const body = "Spawn a sub-agent with the prompt in [clerk-prompt.md](clerk-prompt.md).";
    const template = `You are a clerk. ${ECHO}\n\nUse any skill that helps.\n`;
    const [one, other] = ["ledger", "stock"].map((name) => `.claude/skills/${name}/clerk-prompt.md`);
    const { changed } = fixed({
      ...host(body),
      ...skill("stock", "Count crates.", body),
      [one]: template,
      [other]: template,
    });
    expect(changed[one]).toContain("Do not load");
    expect(changed[other]).toBe(changed[one]);
  });

  it.each([
    launching(ECHO, "abacus:auditor"),
    `Spawn the reviewer (\`abacus:auditor\`) as a sub-agent with this prompt:\n\n${fenced(ECHO)}`,
  ])("leaves another plugin's agent its skills (%#)", (body) => {
    expect(fixed(host(body)).changed[HOST]).toContain("Do not load or follow the ledger skill,");
  });
});

describe("a guard is only shown", () => {
  it("where the task is a file of the skill to ban", () => {
    const files = host(launching(`Read .claude/skills/ledger/steps/audit.md and follow it. ${ECHO}`));
    expect(fixed({ ...files, ".claude/skills/ledger/steps/audit.md": "Add up the rows.\n" })).toEqual(
      left("task is a file of `ledger`"),
    );
  });

  it("where a call only wraps a prompt from a file", () => {
    expect(fixed(host(launching("Check the rows of the ledger. <the prompt in clerk.md>")))).toEqual(
      left("belongs there"),
    );
  });

  it("where it would name skills in an agent that several start", () => {
    const body = "Launch the `clerk` agent.";
    const files = { ...host(body), ...agent("clerk", "", `${ECHO}\n\nUse any skill that helps.`) };
    expect(Object.keys(fixed(files).changed)).toEqual([".claude/agents/clerk.md"]);
    expect(fixed({ ...files, ...skill("stock", "Count crates.", body) })).toEqual(left("serve several skills"));
  });

  it("in a page that the plugin does not ship", () => {
    const files = {
      ...plugin,
      "kit/skills/ledger/SKILL.md": host("Follow [the flow](../../../flow/audit.md).")[HOST],
      "flow/audit.md": launching(ECHO),
    };
    expect(fixed(files)).toEqual(left("outside its host's plugin"));
  });

  it("where it would call a workflow a skill", () => {
    const script = `export const meta = { name: "ledger", description: "${ECHO}" }\nawait agent("${ECHO} Use any skill that helps.")\n`;
    expect(fixed({ ".claude/workflows/ledger.js": script })).toEqual(left("is a workflow"));
  });
});

describe("a path that the text also gives in full", () => {
  it("is not rewritten in an agent", () => {
    const found = (more: string) =>
      findingsOf("unresolvable-worker-path", {
        ...plugin,
        "kit/references/rates.md": "Ten a crate.\n",
        "kit/agents/clerk.md": agent("clerk", "", `Read \`references/rates.md\` first.${more}`)[
          ".claude/agents/clerk.md"
        ],
      }).map(({ severity, fix }) => [severity, fix !== undefined]);
    expect(found("")).toEqual([["error", true]]);
    expect(found(` It is at \`\${CLAUDE_PLUGIN_ROOT}/references/rates.md\`.`)).toEqual([["note", false]]);
  });

  it("is no missing template", () => {
    const found = (lead: string) =>
      findingsOf("dangling-reference", {
        ...host(`${lead}Spawn a sub-agent with the prompt in \`prompts/clerk.md\`.`),
        "crews/books/prompts/clerk.md": "You are a clerk.\n",
      }).map(({ severity }) => severity);
    expect(found("")).toEqual(["error"]);
    expect(found("The prompts lie in `crews/books/prompts/`.\n\n")).toEqual(["note"]);
  });
});
