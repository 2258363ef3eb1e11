import { isRecord } from "../../model/collections.ts";
import type { Fact } from "../../model/scope.ts";
import { code } from "../../model/wording.ts";
import { BY_DEFAULT, no, yes } from "../facts.ts";
import { entriesOf, itemsOf, matchesWildcard, stringsOf, textOf, valueAt } from "../values.ts";

export const CONFIG_FILE = "~/.openclaw/openclaw.json";
/** A worker runs as the agent that starts it, unless `agentId` names another. */
export const MAIN_AGENT = "main";

export type Config = Readonly<Record<string, unknown>> | undefined;

/** The configured agents by id. Earlier versions kept them in a list. */
export const agentsIn = (config: Config): Map<string, Readonly<Record<string, unknown>>> =>
  new Map(
    [
      ...itemsOf(valueAt(config, "agents", "list")).map((entry) => [textOf(valueAt(entry, "id")), entry] as const),
      ...entriesOf(valueAt(config, "agents", "entries")),
    ].flatMap(([id, entry]) => (id && isRecord(entry) ? [[id, entry] as const] : [])),
  );

/** The tools that matter here, each with the other names that cover it in a list. */
const COVERED_BY = {
  read: ["group:fs"],
  write: ["group:fs"],
  edit: ["group:fs"],
  exec: ["group:runtime", "bash"],
  web_fetch: ["group:web", "group:openclaw"],
  web_search: ["group:web", "group:openclaw"],
  sessions_spawn: ["group:sessions", "group:openclaw"],
} as const;
export type Tool = keyof typeof COVERED_BY;

/** What the narrow profiles keep of those tools. */
const PROFILES: ReadonlyMap<string, readonly Tool[]> = new Map([
  ["minimal", []],
  ["messaging", ["sessions_spawn"]],
]);

const covers = (list: unknown, tool: Tool): boolean =>
  stringsOf(list).some((entry) =>
    [tool, ...COVERED_BY[tool]].some((name) => matchesWildcard(entry.toLowerCase(), name)),
  );

/** A tool must pass the profile, then each of the policies for everyone, for the agent and for workers. */
export function hasTool(config: Config, agent: string, tool: Tool, isWorker: boolean): Fact {
  const [shared, own] = [valueAt(config, "tools"), agentsIn(config).get(agent)?.tools];
  const profile = textOf(valueAt(own, "profile") ?? valueAt(shared, "profile"));
  const isAdded = covers(valueAt(own, "alsoAllow") ?? valueAt(shared, "alsoAllow"), tool);
  if (PROFILES.get(profile)?.includes(tool) === false && !isAdded) {
    return no(`the profile ${code(profile)} in ${CONFIG_FILE} lacks ${code(tool)}`);
  }
  const policies = [
    ["tools", shared],
    [`agents.entries.${agent}.tools`, own],
    ["tools.subagents.tools", isWorker ? valueAt(shared, "subagents", "tools") : undefined],
  ] as const;
  for (const [key, policy] of policies) {
    const allowed = valueAt(policy, "allow");
    if (covers(valueAt(policy, "deny"), tool))
      return no(`${code(`${key}.deny`)} in ${CONFIG_FILE} covers ${code(tool)}`);
    if (stringsOf(allowed).length > 0 && !covers(allowed, tool) && !covers(valueAt(policy, "alsoAllow"), tool))
      return no(`${code(`${key}.allow`)} in ${CONFIG_FILE} lacks ${code(tool)}`);
  }
  return yes(BY_DEFAULT);
}
