import { code } from "../../model/wording.ts";
import type { Exception, Grant, Occasion, WorkerType } from "../adapter.ts";
import { BY_DEFAULT, no, yes } from "../facts.ts";
import { stringsOf, valueAt } from "../values.ts";
import { agentsIn, CONFIG_FILE, type Config, hasTool, MAIN_AGENT } from "./config.ts";

const ASKS_FOR_FORK = /\bcontext\W{1,8}fork\b/;

export const isSwitchedOff = (config: Config, skill: string): boolean =>
  valueAt(config, "skills", "entries", skill, "enabled") === false;

export function grantOf(type: WorkerType, { main, directive = "" }: Occasion, config: Config): Grant {
  const name = main ? MAIN_AGENT : type.name;
  const [own, defaults] = [agentsIn(config).get(name), valueAt(config, "agents", "defaults")];
  const list = own?.skills ?? valueAt(defaults, "skills");
  const allowed = Array.isArray(list) ? stringsOf(list) : undefined;
  const listKey = `${code(own?.skills ? `agents.entries.${name}.skills` : "agents.defaults.skills")} in ${CONFIG_FILE}`;
  const reads = hasTool(config, name, "read", !main);
  const isLeaf = !main && valueAt(defaults, "subagents", "maxSpawnDepth") === 1;
  const targets = stringsOf(
    valueAt(own, "subagents", "allowAgents") ?? valueAt(defaults, "subagents", "allowAgents") ?? name,
  );
  const bundledList = stringsOf(valueAt(config, "skills", "allowBundled"));
  return {
    declared: allowed !== undefined || !reads.value,
    inherit: allowed && reads.value ? no(`${listKey} lists its skills`) : reads,
    canLoadSkills: reads,
    canDelegate: isLeaf
      ? no(`${CONFIG_FILE} sets \`maxSpawnDepth\` to 1`)
      : hasTool(config, name, "sessions_spawn", !main),
    rules: yes(BY_DEFAULT),
    hasAllowlist: Boolean(allowed?.length),
    copiesParent: ASKS_FOR_FORK.test(directive) ? "on request" : undefined,
    canStart: (other) => targets.includes("*") || targets.includes(other.name),
    exception(skill, found): Exception | undefined {
      if (!found && (isSwitchedOff(config, skill) || (bundledList.length > 0 && !bundledList.includes(skill)))) {
        return { shown: false, loadable: false, reason: `${CONFIG_FILE} turns it off` };
      }
      if (!allowed || !reads.value) return undefined;
      const has = allowed.includes(skill);
      const howToLoad = `Add ${code(skill)} to ${listKey}.`;
      return { shown: has, loadable: has, reason: `${listKey} ${has ? "has" : "lacks"} it`, howToLoad };
    },
  };
}
