import type { Agent } from "../../model/definition.ts";
import type { Ability, Equipment, Lack } from "../../model/equipment.ts";
import { code } from "../../model/wording.ts";
import type { Found, ReadSettings, WorkerType } from "../adapter.ts";
import { equipmentFrom, FULLY_EQUIPPED, type ToolsByAbility } from "../equipment.ts";
import { matchesWildcard } from "../values.ts";
import { grantTool } from "./advice.ts";
import { deadEntriesOf, ignoredServers, overruledEntries } from "./dead-entries.ts";
import { toolRules } from "./tools.ts";

const TOOLS = {
  run: ["Bash"],
  read: ["Read", "Grep"],
  write: ["Write", "Edit"],
  fetch: ["WebFetch"],
  search: ["WebSearch"],
} as const satisfies ToolsByAbility;
/** The key `memory` grants these, whatever `tools` says. */
const FOR_MEMORY = ["Read", "Write", "Edit"];
const READ_ONLY_WORKERS = ["Explore", "Plan"];

const isMcp = (tool: string): boolean => tool.startsWith("mcp__");

/** A server's name stands for all its tools. */
const covers = (entry: string, tool: string): boolean =>
  entry === tool || entry === "*" || (isMcp(entry) && (tool.startsWith(`${entry}__`) || matchesWildcard(entry, tool)));

export function equipmentOf(type: WorkerType, read: ReadSettings): Equipment {
  if (type.agent) return customEquipment(type, type.agent, read);
  if (!READ_ONLY_WORKERS.includes(type.name)) return FULLY_EQUIPPED;
  // Its prompt forbids it to write through the shell as well.
  const lack: Lack = {
    tool: "Write",
    reason: "it is read-only",
    help: "Launch `general-purpose`, or have the worker return the text and let its parent write it.",
    certainty: "certain",
  };
  return {
    ...FULLY_EQUIPPED,
    lacks: (ability) => (ability === "write" ? lack : undefined),
    lacksTool: (name) => (TOOLS.write.some((tool) => tool === name) ? lack : undefined),
    withheld: () => TOOLS.write,
  };
}

function customEquipment(type: WorkerType, agent: Found<Agent>, read: ReadSettings): Equipment {
  const { fields } = agent.definition;
  if (!("tools" in fields || "disallowedTools" in fields))
    return { ...FULLY_EQUIPPED, deadEntries: () => ignoredServers(agent, read) };
  const hasOwnServers = "mcpServers" in fields && !agent.plugin;
  const rules = toolRules(fields.tools);
  const allowed = "tools" in fields ? rules.map(({ tool }) => tool) : ["*"];
  const shells = rules.filter(({ tool }) => tool === "Bash");
  const hasNarrowShell =
    shells.length > 0 && shells.every(({ argument }) => argument !== undefined && argument !== "*");
  if (allowed.includes("PowerShell")) allowed.push("Bash");
  if (fields.memory) allowed.push(...FOR_MEMORY);
  const removed = toolRules(fields.disallowedTools);

  function withheld(tool: string): Lack | undefined {
    const removal = removed.find((rule) => covers(rule.tool, tool));
    if (!removal && allowed.some((entry) => covers(entry, tool))) return undefined;
    const whole = removal?.argument ? ", which removes the whole tool" : "";
    return {
      tool,
      reason: removal
        ? `its \`disallowedTools\` has ${code(removal.written)}${whole}`
        : `its \`tools\` lacks ${code(tool)}`,
      // Most lacks are never reported.
      get help() {
        return `In ${agent.file}, ${grantTool(type, removal?.tool ?? tool)}.`;
      },
      certainty: "certain",
    };
  }

  /** Another worker or a server's tool may do the work. */
  function withOtherWays(ability: Ability, lack: Lack): Lack {
    const hasServers = allowed.some(isMcp) || hasOwnServers;
    const isForServers = ability === "fetch" || ability === "search";
    if (allowed.includes("Agent") || (hasServers && isForServers)) return { ...lack, certainty: "detour" };
    // Whoever removes a tool by name, or lists the shell for a few commands, does not mean it to stand in.
    const isRemoved =
      lack.certainty === "detour" &&
      ((hasNarrowShell && ability === "write") || removed.some(({ tool }) => tool === lack.tool));
    return isRemoved || (hasServers && lack.certainty === "certain") ? { ...lack, certainty: "unsure" } : lack;
  }

  const own = equipmentFrom(TOOLS, withheld);
  return {
    lacks(ability) {
      const lack = own.lacks(ability);
      return lack && withOtherWays(ability, lack);
    },
    lacksTool: (name) => (isMcp(name) && !hasOwnServers ? withheld(name) : own.lacksTool(name)),
    withheld: own.withheld,
    deadEntries: () => [
      ...deadEntriesOf(agent, allowed, read),
      ...overruledEntries(allowed, removed),
      ...ignoredServers(agent, read),
    ],
  };
}
