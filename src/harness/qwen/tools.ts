import type { Agent } from "../../model/definition.ts";
import type { DeadEntry, Equipment } from "../../model/equipment.ts";
import type { Fact } from "../../model/scope.ts";
import { code } from "../../model/wording.ts";
import type { WorkerType } from "../adapter.ts";
import { equipmentFrom, type ToolsByAbility } from "../equipment.ts";
import { BY_DEFAULT, builtIn, no, yes } from "../facts.ts";
import { stringsOf } from "../values.ts";

/** Each tool's other spellings. Case matters. */
const SPELLINGS: Readonly<Record<string, readonly string[]>> = {
  agent: ["Agent", "Task"],
  edit: ["Edit"],
  glob: ["Glob", "FindFiles"],
  grep_search: ["Grep", "SearchFiles"],
  read_file: ["ReadFile"],
  run_shell_command: ["Shell"],
  skill: ["Skill"],
  web_fetch: ["WebFetch"],
  write_file: ["WriteFile"],
};
/** Claude Code's and Gemini CLI's names that mean nothing here, and the tool that each stands for. */
export const FOREIGN_NAMES: ReadonlyMap<string, string> = new Map([
  ["Read", "read_file"],
  ["Write", "write_file"],
  ["Bash", "run_shell_command"],
  ["replace", "edit"],
  ["search_file_content", "grep_search"],
]);
const BY_ABILITY: ToolsByAbility = {
  run: ["run_shell_command"],
  read: ["read_file", "grep_search"],
  write: ["write_file", "edit"],
  fetch: ["web_fetch"],
};
const BUILT_IN_TOOLS: ReadonlyMap<string, readonly string[]> = new Map([
  ["Explore", ["read_file", "grep_search", "glob", "run_shell_command", "web_fetch", "skill"]],
  ["fork", Object.keys(SPELLINGS).filter((tool) => tool !== "agent")],
  ["review-agent", ["read_file", "grep_search", "glob", "run_shell_command", "write_file", "edit"]],
  ["statusline-setup", ["read_file", "write_file", "edit"]],
]);

/** Only commas separate the names in a string. */
export const entriesIn = (value: unknown): string[] => stringsOf(value).flatMap((text) => stringsOf(text.split(",")));

export const spells = (entry: string, tool: string): boolean =>
  entry === tool || (SPELLINGS[tool]?.includes(entry) ?? false);

/** An empty list, like none, leaves every tool. */
export const limitsTools = ({ fields }: Agent): boolean => {
  const entries = entriesIn(fields.tools);
  return entries.length > 0 && !entries.includes("*");
};

export function hasTool({ agent, name }: WorkerType, tool: string): Fact {
  if (!agent) return BUILT_IN_TOOLS.get(name)?.includes(tool) === false ? builtIn(false, name) : yes(BY_DEFAULT);
  const { definition, file } = agent;
  const entryOf = (key: string): string | undefined =>
    entriesIn(definition.fields[key]).find((entry) => spells(entry, tool));
  const removed = entryOf("disallowedTools");
  if (removed) return no(`\`disallowedTools\` in ${file} names ${code(removed)}`);
  if (!limitsTools(definition)) return yes(`${BY_DEFAULT}, since ${file} does not limit \`tools\``);
  const listed = entryOf("tools");
  return listed ? yes(`\`tools\` in ${file} has ${code(listed)}`) : no(`\`tools\` in ${file} lacks ${code(tool)}`);
}

export function howToGrant({ agent }: WorkerType, tool: string): string {
  if (!agent) return `Launch \`general-purpose\`, which has ${code(tool)}.`;
  const removed = entriesIn(agent.definition.fields.disallowedTools).find((entry) => spells(entry, tool));
  return removed
    ? `Remove ${code(removed)} from \`disallowedTools\` in ${agent.file}.`
    : `Add ${code(tool)} to \`tools\` in ${agent.file}.`;
}

function deadEntriesOf(type: WorkerType): DeadEntry[] {
  return entriesIn(type.agent?.definition.fields.tools).flatMap((written) => {
    const meant = FOREIGN_NAMES.get(written);
    // A list may spell a tool once for each harness.
    return meant && !hasTool(type, meant).value
      ? [{ written, meant, isRespelling: true, reason: `Qwen Code calls that tool ${code(meant)}` }]
      : [];
  });
}

export function equipmentOf(type: WorkerType): Equipment {
  const fields = type.agent?.definition.fields ?? {};
  const hasServers = "mcpServers" in fields || entriesIn(fields.tools).some((entry) => entry.startsWith("mcp__"));
  const certainty = hasTool(type, "agent").value ? "detour" : hasServers ? "unsure" : "certain";
  const equipment = equipmentFrom(BY_ABILITY, (tool) => {
    if (hasTool(type, tool).value) return undefined;
    const isRemoved = entriesIn(fields.disallowedTools).some((entry) => spells(entry, tool));
    const own = isRemoved ? `its \`disallowedTools\` has ${code(tool)}` : `its \`tools\` lacks ${code(tool)}`;
    return { tool, reason: type.agent ? own : "it is built without it", help: howToGrant(type, tool), certainty };
  });
  return { ...equipment, deadEntries: () => deadEntriesOf(type) };
}
