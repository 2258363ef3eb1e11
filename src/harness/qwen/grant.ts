import type { Fact } from "../../model/scope.ts";
import { code } from "../../model/wording.ts";
import type { Exception, Grant, Occasion, WorkerType } from "../adapter.ts";
import { BY_DEFAULT, no, yes } from "../facts.ts";
import type { Layers } from "../layers.ts";
import { stringsOf, valueAt } from "../values.ts";
import { fileListing, whySwitchedOff } from "./listing.ts";
import { hasTool, spells } from "./tools.ts";

/** The lists that take a tool from every agent. */
const REMOVALS = [
  ["permissions", "deny"],
  ["tools", "disabled"],
  ["tools", "exclude"],
] as const;

function removal({ layers }: Layers, tool: string): Fact | undefined {
  for (const { file, data } of layers) {
    const keys = REMOVALS.find((path) => stringsOf(valueAt(data, ...path)).some((entry) => spells(entry, tool)));
    if (keys) return no(`${code(keys.join("."))} in ${file} names ${code(tool)}`);
  }
  return undefined;
}

export function grantOf(type: WorkerType, { main }: Occasion, settings: Layers): Grant {
  const noSkill = removal(settings, "skill");
  const canLoadSkills = noSkill ?? hasTool(type, "skill");
  const depth = main ? undefined : settings.get("model", "maxSubagentDepth");
  const tooDeep = depth?.value === 1 ? no(`${depth.file} sets \`model.maxSubagentDepth\` to 1`) : undefined;
  const { agent } = type;
  return {
    declared:
      noSkill !== undefined || (agent !== undefined && ("tools" in agent.definition.fields || !canLoadSkills.value)),
    inherit: canLoadSkills,
    canLoadSkills,
    canDelegate: removal(settings, "agent") ?? tooDeep ?? hasTool(type, "agent"),
    rules: yes(BY_DEFAULT),
    copiesParent: !agent && type.name === "fork" ? "on request" : undefined,
    exception(name, found): Exception | undefined {
      const off = found ? undefined : whySwitchedOff(name, "bundled", settings);
      if (off) return { shown: false, loadable: false, reason: off };
      const rule = `Skill(${name})`;
      const file = canLoadSkills.value ? fileListing(settings, ["permissions", "deny"], rule) : undefined;
      if (!file) return undefined;
      const howToLoad = `Remove ${code(rule)} from what ${file} denies.`;
      return { shown: true, loadable: false, reason: `${file} denies ${code(rule)}`, howToLoad };
    },
  };
}
