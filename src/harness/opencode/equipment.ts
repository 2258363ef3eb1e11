import type { Equipment } from "../../model/equipment.ts";
import type { WorkerType } from "../adapter.ts";
import { equipmentFrom, type ToolsByAbility } from "../equipment.ts";
import { matchesWildcard } from "../values.ts";
import { agentLayers, type Config } from "./config.ts";
import { type Permission, permissionsOf } from "./permissions.ts";

const toolsOf = ({ is2 }: Config): ToolsByAbility => ({
  run: [is2 ? "shell" : "bash"],
  read: ["read", "grep"],
  write: ["edit"],
  fetch: ["webfetch"],
});

/** In the older `tools` map, `write` and `patch` stand for `edit`. Under `permission` they mean nothing. */
const isAbout = ({ tool, reason }: Permission, name: string): boolean =>
  matchesWildcard(tool, name, "?") ||
  (name === "edit" && /^(?:write|patch)$/.test(tool) && reason.startsWith("`tools`"));

/** @param howToAllow The sentence that allows a tool. */
export function equipmentOf(type: WorkerType, config: Config, howToAllow: (tool: string) => string): Equipment {
  const own = agentLayers(type, config);
  const lines = [...permissionsOf(config, config.is2), ...permissionsOf(own, config.is2)];
  // A primary agent can hand the work to another.
  const certainty = own.get("mode")?.value === "subagent" || !type.agent ? "certain" : "detour";
  return equipmentFrom(toolsOf(config), (tool) => {
    const last = lines.findLast((line) => isAbout(line, tool));
    const byDefault = type.name === "explore" && tool === "edit" ? "it is read-only" : undefined;
    const reason = last ? (last.value || last.pattern !== "*" ? undefined : last.reason) : byDefault;
    return reason === undefined ? undefined : { tool, reason, help: howToAllow(tool), certainty };
  });
}
