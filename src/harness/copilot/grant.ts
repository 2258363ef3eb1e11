import type { Agent } from "../../model/definition.ts";
import { code } from "../../model/wording.ts";
import type { Found, Grant, Occasion, WorkerType } from "../adapter.ts";
import { builtIn, no, openGrant, yes } from "../facts.ts";
import { USER_ONLY_KEY } from "../ignored-keys.ts";
import { type AgentFile, hasToolList, listsTool } from "../tool-list.ts";
import { namesOf, switchOf } from "../values.ts";

export const DEFAULT_WORKER = "general-purpose";
const RULES_KEY = "include-custom-instructions";
const AGENT_TOOL = ["agent", "task", "custom-agent", "runsubagent", "agent/runsubagent"] as const;

/** A worker passes its `tools` on as a limit to its own workers. An agent that a person has chosen does not. */
export function limitingParent({ host, isHostLaunched, main }: Occasion): AgentFile | undefined {
  if (main || host?.kind !== "agent") return undefined;
  const parent = { definition: host, file: host.file };
  // A parent that cannot delegate starts nothing, which is a fault of its own.
  if (!hasToolList(parent) || !listsTool(parent, AGENT_TOOL).value) return undefined;
  const isForPeople = switchOf(host.fields["user-invocable"] ?? host.fields["user-invokable"]);
  return isForPeople === false || (canStart(host) && isHostLaunched?.()) ? parent : undefined;
}

export function grantOf(type: WorkerType, occasion: Occasion): Grant {
  const own: Grant = { ...ownGrant(type, occasion), canStart: ({ agent }) => !agent || canStart(agent.definition) };
  const parent = limitingParent(occasion);
  if (!parent) return own;
  if (!own.canLoadSkills.value || listsTool(parent, ["skill"]).value) return { ...own, limitedByHost: true };
  const lacks = no(`it inherits the limits of its parent, and \`tools\` in ${parent.file} lacks \`skill\``);
  const howToLoad = `Add \`skill\` to \`tools\` in ${parent.file}.`;
  const exception = { shown: false, loadable: false, reason: lacks.reason, howToLoad };
  return { ...own, limitedByHost: true, inherit: lacks, canLoadSkills: lacks, exception: () => exception };
}

/** `infer` is the former key, with the opposite sense. */
function canStart({ fields }: Agent): boolean {
  return !(switchOf(fields[USER_ONLY_KEY]) ?? switchOf(fields.infer) === false);
}

function ownGrant({ agent, name }: WorkerType, { main }: Occasion): Grant {
  if (agent) return customGrant(agent);
  if (main || name === DEFAULT_WORKER) return openGrant();
  const lacks = builtIn(false, name);
  const base = { ...openGrant(), rules: lacks };
  return name === "explore" ? { ...base, inherit: lacks, canLoadSkills: lacks, canDelegate: lacks } : base;
}

function customGrant(agent: Found<Agent>): Grant {
  const { definition, file } = agent;
  const canLoadSkills = listsTool(agent, ["skill"]);
  const line = code(`${RULES_KEY}: true`);
  return {
    declared: hasToolList(agent),
    inherit: canLoadSkills,
    canLoadSkills,
    canDelegate: listsTool(agent, AGENT_TOOL),
    rules: switchOf(definition.fields[RULES_KEY]) ? yes(`${file} has ${line}`) : no(`${file} lacks ${line}`),
    preloads: namesOf(definition.fields.skills),
  };
}
