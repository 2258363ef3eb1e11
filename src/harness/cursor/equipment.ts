import type { Equipment } from "../../model/equipment.ts";
import type { WorkerType } from "../adapter.ts";
import { FULLY_EQUIPPED } from "../equipment.ts";
import { switchOf } from "../values.ts";

/** Its docs say that `readonly` stops edits. That it stops commands too is its users' account. */
export function equipmentOf({ agent }: WorkerType): Equipment {
  if (!agent || !switchOf(agent.definition.fields.readonly)) return FULLY_EQUIPPED;
  const help = `Write \`readonly: false\` in ${agent.file}, and forbid edits in its text.`;
  return {
    ...FULLY_EQUIPPED,
    lacks: (ability) =>
      ability === "write" || ability === "run"
        ? { tool: ability, reason: "it has `readonly: true`", help, certainty: "unsure" }
        : undefined,
  };
}
