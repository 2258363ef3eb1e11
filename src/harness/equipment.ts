// Small pieces from which the adapters state what a worker can do.
import type { Ability, Equipment, Lack } from "../model/equipment.ts";

export const FULLY_EQUIPPED: Equipment = { lacks: () => undefined, lacksTool: () => undefined, deadEntries: () => [] };

/** A shell reads, writes and fetches too. */
export const withShellDetour = (ability: Ability, lack: Lack, hasShell: boolean): Lack =>
  hasShell && ability !== "run" ? { ...lack, certainty: "detour" } : lack;

/** The tools that give each ability, the usual one first. */
export type ToolsByAbility = Readonly<Partial<Record<Ability, readonly [string, ...string[]]>>>;

/** For a harness on which each tool is either given or withheld. `withheld` says why, if it is. */
export function equipmentFrom(tools: ToolsByAbility, withheld: (tool: string) => Lack | undefined): Equipment {
  function lacksAll(ability: Ability): Lack | undefined {
    const lacks = (tools[ability] ?? []).map(withheld);
    return lacks.includes(undefined) ? undefined : lacks[0];
  }
  return {
    ...FULLY_EQUIPPED,
    lacks(ability) {
      const lack = lacksAll(ability);
      return lack && withShellDetour(ability, lack, lacksAll("run") === undefined);
    },
    lacksTool: (name) => (Object.values(tools).some((names) => names.includes(name)) ? withheld(name) : undefined),
  };
}
