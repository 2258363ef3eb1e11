// For the harnesses on which an agent's `tools` list is the only way to withhold a tool.
import type { Agent } from "../model/definition.ts";
import type { Edit } from "../model/finding.ts";
import type { Fact } from "../model/scope.ts";
import { code } from "../model/wording.ts";
import { removeFromList } from "../parse/field-edits.ts";
import type { Found, WorkerType } from "./adapter.ts";
import { addLine, BY_DEFAULT, no, yes } from "./facts.ts";
import { stringsOf } from "./values.ts";

/** An agent at one of its places. */
export type AgentFile = Pick<Found<Agent>, "definition" | "file">;

export const hasToolList = ({ definition }: AgentFile): boolean =>
  definition.fields.tools !== undefined && definition.fields.tools !== null;

/** Only commas separate the names in a string. */
export const toolsOf = ({ definition }: AgentFile): string[] =>
  stringsOf(definition.fields.tools).flatMap((text) => stringsOf(text.split(",")));

/** `names` are the spellings of one tool in lower case, the usual one first. */
export function listsTool(agent: AgentFile, names: readonly [string, ...string[]]): Fact {
  const { file } = agent;
  if (!hasToolList(agent)) return yes(`${BY_DEFAULT}, since ${file} has no \`tools\``);
  const listed = toolsOf(agent).find((tool) => tool === "*" || names.includes(tool.toLowerCase()));
  return listed ? yes(`\`tools\` in ${file} has ${code(listed)}`) : no(`\`tools\` in ${file} lacks ${code(names[0])}`);
}

/** `example` is a list of tools that leaves the menu closed. */
export const declareToolList = (example: string): string =>
  `List what it needs, as in ${code(`tools: [${example}]`)}, or write \`tools: ["*"]\` to keep everything.`;

export function closeToolList(type: WorkerType, tool: string, example: string, newFile: string): string {
  const { agent } = type;
  if (!agent || !hasToolList(agent)) return addLine(type, `tools: [${example}]`, newFile);
  const listed = toolsOf(agent);
  if (listed.includes("*")) return `Write ${code(`tools: [${example}]`)} in ${agent.file}.`;
  return `Remove ${code(listed.find((name) => name.toLowerCase() === tool) ?? tool)} from \`tools\` in ${agent.file}.`;
}

/** Without a list there is nothing to remove from, and a new one would take every other tool too. */
export function closingToolList({ definition }: Found<Agent>, tool: string): Edit[] | undefined {
  if (stringsOf(definition.fields.tools).some((text) => text.includes("*"))) return undefined;
  return removeFromList(definition.document, "tools", (item) => item.toLowerCase() === tool);
}

/** `builtIn` is a worker that has the tool. */
export const addToToolList = (
  { agent }: { readonly agent: AgentFile | undefined },
  tool: string,
  builtIn: string,
): string =>
  agent ? `Add ${code(tool)} to \`tools\` in ${agent.file}.` : `Launch ${code(builtIn)}, which has ${code(tool)}.`;
