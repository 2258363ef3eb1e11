import { type Agent, childOf, type Definition, isWithin, looseName, type Project } from "../../src/engine/rule-api.ts";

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

const INSTALLERS = ["install.sh", "install.ps1", "bin/install.js", "scripts/install.sh"];
const PLUGIN_PARTS = ["skills", "commands", "agents", "references"];

/** Why a file may be used where the plugin's agent has no prefix, or is another agent altogether. */
function doubtOfPlace(file: string, folder: string, { workspace }: Project): string | undefined {
  if (!PLUGIN_PARTS.some((part) => isWithin(childOf(folder, part), file)))
    return "this file is not part of the agent's plugin";
  const installer = INSTALLERS.map((name) => childOf(folder, name)).find((script) =>
    /\bagents\b/.test(workspace.document(script)?.text ?? ""),
  );
  return installer && `${installer} may install the agent outside the plugin, where it has no prefix`;
}

/** A wrong prefix is dangling-reference's matter. */
export function meantBy(name: string, file: string, host: Definition | undefined, project: Project): Meant | undefined {
  const { scopes } = project;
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
  const doubt = doubtOfPlace(file, folder, project);
  const other = readers.find((id) => id !== harness);
  return {
    agent,
    fullName,
    harness: scopes.titleOf(harness),
    isSure: doubt === undefined,
    doubt: doubt ?? (other && `${scopes.titleOf(other)} reads this file too, and may want the bare name`),
  };
}
