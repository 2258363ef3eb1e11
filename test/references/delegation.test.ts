import { describe, expect, it } from "vitest";
import { agent, findingsOf, skill } from "../support/project.ts";

const launchOf = (name: string, prompt: string) => `Launch the \`${name}\` subagent with this prompt:\n\n> ${prompt}`;
const FAN_OUT = "Spawn three subagents in parallel, each with this prompt:\n\n> Count the pears in one row.";

describe("delegation-cycle", () => {
  const messages = (files) => findingsOf("delegation-cycle", files).map((f) => `${f.severity} ${f.message}`);

  it("reports an agent's loop once, however often it is launched", () => {
    const body = `${launchOf("picker", "Go north.")}\n\n## Later\n\n${launchOf("picker", "Go south.")}`;
    const picker = (text: string) => ({ ...skill("harvest", "Pick.", body), ...agent("picker", "", text) });
    expect(messages(picker("Invoke the `harvest` skill."))).toEqual([expect.stringMatching(/^error.* will launch/)]);
    expect(messages(picker("If the field is large:\n\n- Invoke the `harvest` skill."))).toEqual([
      expect.stringMatching(/^warning.* may launch/),
    ]);
  });

  it("does not follow a chain past a worker that cannot delegate", () => {
    const files = (tools: string) => ({
      ...skill("harvest", "Pick.", launchOf("picker", "Invoke the `pack-up` skill.")),
      ...skill("pack-up", "Pack.", launchOf("picker", "Invoke the `harvest` skill.")),
      ...agent("picker", tools),
    });
    expect(messages(files("tools: Skill"))).toEqual([]);
    expect(messages(files("tools: Skill, Agent"))).toEqual([expect.stringMatching(/^error/)]);
  });
});

describe("worker-cannot-delegate", () => {
  const count = (files) => findingsOf("worker-cannot-delegate", files).length;
  const picker = (body: string) => agent("picker", "tools: Read, Skill", body);

  it("passes an agent that shows how it is launched", () => {
    const call = (name: string) => picker(`\`\`\`\nAgent(subagent_type="${name}", prompt="Pick the row.")\n\`\`\``);
    expect(count(call("picker"))).toBe(0);
    expect(count(call("Explore"))).toBe(1);
  });

  it("passes a prompt that opens with its own worker's name", () => {
    const host = (name: string) => skill("harvest", "Pick.", launchOf("picker", `Use the ${name} subagent to pick.`));
    expect(count({ ...picker("Pick."), ...host("picker") })).toBe(0);
    expect(count({ ...picker("Pick."), ...host("packer") })).toBe(1);
  });

  it("passes a list of whose job the rest is", () => {
    const files = (lead: string) => ({
      ...picker(`${lead}\n\n- Crates: delegate to the \`packer\` agent`),
      ...agent("packer"),
    });
    expect(count(files("You do not handle:"))).toBe(0);
    expect(count(files("Afterwards:"))).toBe(1);
  });

  it("passes a text that says what to do without workers", () => {
    expect(count(picker(`${FAN_OUT}\n\nIf subagents are not available, count each row yourself.`))).toBe(0);
    expect(count(picker(FAN_OUT))).toBe(1);
  });

  it("reports a skill that an agent always loads once, and one that it may load never", () => {
    const files = (line: string) => ({
      ...picker(line),
      ...skill("pear-census", "Count.", FAN_OUT),
      ...skill("north", "North.", launchOf("picker", "Go north.")),
      ...skill("south", "South.", launchOf("picker", "Go south.")),
    });
    expect(count(files("Invoke the `pear-census` skill."))).toBe(1);
    expect(count(files("If asked for totals, invoke the `pear-census` skill."))).toBe(0);
  });
});
