import {
  type Agent,
  childOf,
  type Definition,
  folderOf,
  isWithin,
  looseName,
  type Project,
  signOfPlainInstall,
  weakMemo,
} from "../../src/engine/rule-api.ts";

/** The plugin's agent that a name means and does not find. */
export interface Meant {
  readonly agent: Agent;
  readonly fullName: string;
  /** The title of the harness that wants the full name. */
  readonly harness: string;
  /** The file is run from the plugin, so the name is sure to fail. */
  readonly isSure: boolean;
  /** Why the bare name may be right somewhere, as a clause. */
  readonly doubt: string | undefined;
}

const PLUGIN_PARTS = ["skills", "commands", "agents", "references"];

/** The full names of the agents that lie in no subfolder. Most launches use one, which spares them the look-up. */
const wholeNames = weakMemo(
  ({ workspace }: Project) =>
    new Set(
      workspace.agents.flatMap(({ plugin, file, name }) =>
        plugin && folderOf(file) === childOf(plugin.folder, "agents") ? `${plugin.name}:${name}` : [],
      ),
    ),
);

/** A wrong prefix is dangling-reference's matter. */
export function meantBy(name: string, file: string, host: Definition | undefined, project: Project): Meant | undefined {
  const { scopes } = project;
  if (wholeNames(project).has(name)) return undefined;
  const readers = scopes.evidentFor(host);
  const harness = readers.find((id) => scopes.limitsOf(id).needsPluginPrefix);
  const [worker] = harness ? scopes.workersFor({ agent: name, host, harness }) : [];
  const { definition: agent, name: fullName = "" } = worker ?? {};
  if (!harness || !agent?.plugin || !fullName.includes(":") || looseName(fullName) === looseName(name))
    return undefined;
  if (name.includes(":") && !name.startsWith(`${agent.plugin.name}:`)) return undefined;
  const { folder } = agent.plugin;
  // Agents elsewhere in a plugin's repository are installed some other way.
  if (!agent.placements.some((place) => isWithin(childOf(folder, "agents"), place.file))) return undefined;
  const doubt = PLUGIN_PARTS.some((part) => isWithin(childOf(folder, part), file))
    ? signOfPlainInstall(agent.plugin, project.workspace)
    : "this file is not part of the agent's plugin";
  const other = readers.find((id) => id !== harness);
  return {
    agent,
    fullName,
    harness: scopes.titleOf(harness),
    isSure: doubt === undefined,
    doubt: doubt ?? (other && `${scopes.titleOf(other)} reads this file too, and may want the bare name`),
  };
}
