import { code } from "../../model/wording.ts";
import { addToList, removeFromList } from "../../parse/field-edits.ts";
import type { Advice, WorkerType } from "../adapter.ts";
import { addLine, addPreloads } from "../facts.ts";
import { namesOf } from "../values.ts";
import { WORKFLOW_WORKER } from "./built-ins.ts";
import { parseToolRule, toolRules } from "./tools.ts";

const NEW_AGENT = ".claude/agents/worker.md";

/** The change to an agent's file that gives it a tool, if its file is what withholds it. */
export function grantTool({ agent }: WorkerType, tool: string): string | undefined {
  if (!agent) return undefined;
  const { fields } = agent.definition;
  const removed = toolRules(fields.disallowedTools).find((rule) => rule.tool === tool);
  if (removed) return `remove ${code(removed.written)} from \`disallowedTools\``;
  const lacks = "tools" in fields && !toolRules(fields.tools).some((rule) => rule.tool === tool || rule.tool === "*");
  return lacks ? `write ${code(`tools: ${[...namesOf(fields.tools), tool].join(", ")}`)}` : undefined;
}

export const ADVICE: Advice = {
  declare: 'List what it needs, as in `tools: Read, Grep, Glob`, or write `tools: "*"` to keep everything.',
  closeMenu(type) {
    const { agent } = type;
    if (!agent) return addLine(type, "disallowedTools: Skill, Agent", NEW_AGENT);
    const { fields } = agent.definition;
    const granted = toolRules(fields.tools).filter(({ tool }) => tool === "Skill");
    if (granted.length > 0)
      return `Remove ${granted.map(({ written }) => code(written)).join(" and ")} from \`tools\` in ${agent.file}.`;
    const line = `disallowedTools: ${[...namesOf(fields.disallowedTools), "Skill"].join(", ")}`;
    return "disallowedTools" in fields ? `Write ${code(line)} in ${agent.file}.` : addLine(type, line, NEW_AGENT);
  },
  closing({ definition: { document, fields } }) {
    const isSkill = (written: string): boolean => parseToolRule(written).tool === "Skill";
    const isListed = namesOf(fields.tools).some(isSkill);
    return isListed ? removeFromList(document, "tools", isSkill) : addToList(document, "disallowedTools", "Skill");
  },
  loadSkills: ({ agent }, skills) =>
    agent ? addPreloads(agent, skills) : "Launch `general-purpose`, which has the skill tool.",
  delegate(type) {
    if (type.name === WORKFLOW_WORKER) return "Start those workers from the workflow's script.";
    if (!type.agent)
      return type.name === "general-purpose" ? undefined : "Launch `general-purpose`, which has the agent tool.";
    const change = grantTool(type, "Agent");
    return change && `In ${type.agent.file}, ${change}.`;
  },
};
