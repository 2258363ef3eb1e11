import { fieldText } from "../../model/definition.ts";
import type { Ability, Equipment, Lack } from "../../model/equipment.ts";
import { code } from "../../model/wording.ts";
import type { Occasion, WorkerType } from "../adapter.ts";
import { FULLY_EQUIPPED, withShellDetour } from "../equipment.ts";
import { type AgentFile, addToToolList, hasToolList } from "../tool-list.ts";
import { limitingParent } from "./grant.ts";

/** The usual entry for an ability, and the entries that may give it. It takes Claude Code's and VS Code's names too. */
const ENTRIES: Readonly<Partial<Record<Ability, readonly [string, RegExp]>>> = {
  run: ["execute", /(?:^|,)\s*\*|exec|shell|bash|terminal(?!Last|Selection)|run_?(?:command|task|test)/i],
  write: ["edit", /(?:^|,)\s*\*|edit|write|create|patch|replace/i],
};

export function equipmentOf(type: WorkerType, occasion: Occasion): Equipment {
  const own = ownEquipment(type);
  const parent = limitingParent(occasion);
  if (!parent) return own;
  const limit = ownEquipment({ name: parent.definition.name, agent: parent });
  return {
    ...own,
    lacks(ability) {
      const inherited = limit.lacks(ability);
      const reason = `it inherits the limits of ${code(parent.definition.name)}, which lacks ${code(inherited?.tool ?? "")}`;
      return own.lacks(ability) ?? (inherited && { ...inherited, reason, certainty: "unsure" });
    },
  };
}

function ownEquipment(type: { readonly name: string; readonly agent: AgentFile | undefined }): Equipment {
  const { agent, name } = type;
  if (agent ? !hasToolList(agent) : name !== "explore") return FULLY_EQUIPPED;
  const listed = agent ? fieldText(agent.definition, "tools") : "read, search, execute";
  const has = (ability: Ability): boolean => ENTRIES[ability]?.[1].test(listed) ?? true;
  return {
    ...FULLY_EQUIPPED,
    lacks(ability) {
      const [entry] = ENTRIES[ability] ?? [];
      if (!entry || has(ability)) return undefined;
      const lack: Lack = {
        tool: entry,
        reason: agent ? `its \`tools\` lacks ${code(entry)}` : "it is read-only",
        help: addToToolList(type, entry, "general-purpose"),
        // An entry may be a set of tools that the user has defined.
        certainty: /(?:^|,)\s*(?:agent|task|runSubagent)\b/i.test(listed) ? "detour" : "unsure",
      };
      return withShellDetour(ability, lack, has("run"));
    },
  };
}
