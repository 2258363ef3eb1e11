import type { Fact } from "../../model/scope.ts";
import { code } from "../../model/wording.ts";
import type { Grant, Occasion, WorkerType } from "../adapter.ts";
import { BY_DEFAULT, builtIn, no, yes } from "../facts.ts";
import { matchesWildcard } from "../values.ts";
import { agentLayers, allowsNesting, type Config, disablingFile } from "./config.ts";
import { type Permission, permissionsOf } from "./permissions.ts";

export const BUILT_IN_WORKERS = ["general", "explore"] as const;
/** Built-in agents that the settings can configure and that are not workers. */
export const PRIMARY_AGENTS = ["build", "plan", "title", "summary", "compaction"];

export const agentTool = ({ is2 }: Config): string => (is2 ? "subagent" : "task");

const isBuiltIn = ({ name }: WorkerType): boolean => BUILT_IN_WORKERS.some((each) => each === name);

/** Version 2 takes an agent of no mode for a primary one, and version 1 for both. */
function isPrimaryOnly(type: WorkerType, config: Config): boolean {
  const own = agentLayers(type, config);
  const mode = own.get("mode")?.value;
  return mode === "primary" || (config.is2 && mode === undefined && own.layers.length > 0 && !isBuiltIn(type));
}

const decide = (rules: readonly Permission[], name: string): Fact =>
  rules.findLast(({ pattern }) => matchesWildcard(pattern, name, "?")) as Permission;

/** A tool is withheld only when its last line denies everything. */
function offered(rules: readonly Permission[]): Fact {
  const { value, pattern, reason } = rules.at(-1) as Permission;
  return { value: value || pattern !== "*", reason };
}

function whyNoWorker(type: WorkerType, config: Config): string | undefined {
  const file = disablingFile(agentLayers(type, config), config);
  if (file) return `${file} disables ${code(type.name)}`;
  // Version 1 does not offer a primary agent, but starts one that is named.
  return config.is2 && isPrimaryOnly(type, config)
    ? `${code(type.name)} has no \`mode\` of \`subagent\` or \`all\``
    : undefined;
}

export function grantOf(type: WorkerType, { main, host }: Occasion, config: Config): Grant {
  const { is2 } = config;
  const own = agentLayers(main ? { name: "build", agent: undefined } : type, config);
  const written = [...permissionsOf(config, is2), ...permissionsOf(own, is2)];
  const rulesFor = (tool: string, byDefault: boolean): Permission[] => [
    { ...(byDefault ? yes(BY_DEFAULT) : builtIn(false, type.name)), tool, pattern: "*" },
    ...written.filter((rule) => matchesWildcard(rule.tool, tool, "?")),
  ];

  const skillRules = rulesFor("skill", type.name !== "explore");
  const inherit = decide(skillRules, "*");
  const loads = offered(skillRules);
  const launchRules = rulesFor(agentTool(config), is2 ? !isBuiltIn(type) : type.name !== "explore");
  const isPrimary = main || isPrimaryOnly(type, config);
  const isWorkerOnly = own.get("mode")?.value === "subagent";
  const mayDelegate = is2 || isPrimary || written.some(({ tool }) => tool === "task");
  return {
    declared: skillRules.length > 1,
    inherit,
    canLoadSkills: is2 && !loads.value ? yes(`the tool stays and refuses every call, since ${loads.reason}`) : loads,
    loadsRefused: !loads.value,
    canDelegate: mayDelegate ? offered(launchRules) : no("a worker gets `task` only if its `permission` names it"),
    // An agent of no mode may also run as the primary one, where it does delegate.
    launchesRefused: !isPrimary && (host !== undefined || isWorkerOnly) && !allowsNesting(config),
    neverStarts: main ? undefined : whyNoWorker(type, config),
    rules: yes(BY_DEFAULT),
    canStart: (other) =>
      !isPrimaryOnly(other, config) &&
      !disablingFile(agentLayers(other, config), config) &&
      decide(launchRules, other.name).value,
    exception(name) {
      const decision = decide(skillRules, name);
      const { value, reason } = decision;
      return value && decision === inherit ? undefined : { shown: value, loadable: value, reason };
    },
  };
}
