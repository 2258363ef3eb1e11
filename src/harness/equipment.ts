// Small pieces from which the adapters state what a worker can do.
import type { Ability, Equipment, Lack } from "../model/equipment.ts";

export const FULLY_EQUIPPED: Equipment = {
  lacks: () => undefined,
  lacksTool: () => undefined,
  withheld: () => [],
  deadEntries: () => [],
};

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
  function lacks(ability: Ability): Lack | undefined {
    const lack = lacksAll(ability);
    return lack && withShellDetour(ability, lack, lacksAll("run") === undefined);
  }
  return {
    ...FULLY_EQUIPPED,
    lacks,
    lacksTool(name) {
      const [ability] = Object.entries(tools).find(([, names]) => names.includes(name)) ?? [];
      const lack = ability === undefined ? undefined : withheld(name);
      if (lack?.certainty !== "certain") return lack;
      // The text and the tools disagree, but another tool may serve.
      const whole = lacks(ability as Ability);
      return whole?.certainty === "certain"
        ? lack
        : { ...lack, certainty: whole || ability === "write" ? "unsure" : "detour" };
    },
    withheld: () => Object.values(tools).flatMap((names) => names.filter(withheld)),
  };
}
