import { fieldText } from "../../model/definition.ts";
import type { Equipment } from "../../model/equipment.ts";
import { code } from "../../model/wording.ts";
import type { WorkerType } from "../adapter.ts";
import { equipmentFrom, FULLY_EQUIPPED, type ToolsByAbility } from "../equipment.ts";
import { addToToolList, listsTool } from "../tool-list.ts";

const TOOLS: ToolsByAbility = {
  run: ["run_shell_command"],
  read: ["read_file", "read_many_files", "grep_search"],
  write: ["write_file", "replace"],
  fetch: ["web_fetch"],
  search: ["google_web_search"],
};

export function equipmentOf(type: WorkerType): Equipment {
  const { agent, name } = type;
  if (!agent && name !== "codebase_investigator") return FULLY_EQUIPPED;
  const hasServers =
    agent && ("mcp_servers" in agent.definition.fields || /mcp_/.test(fieldText(agent.definition, "tools")));
  return equipmentFrom(TOOLS, (tool) => {
    if (agent ? listsTool(agent, [tool]).value : TOOLS.read?.includes(tool)) return undefined;
    return {
      tool,
      reason: agent ? `its \`tools\` lacks ${code(tool)}` : "it is read-only",
      help: addToToolList(type, tool, "generalist"),
      certainty: hasServers ? "unsure" : "certain",
    };
  });
}
