import { isRecord } from "../../model/collections.ts";
import { childOf } from "../../model/paths.ts";
import type { ReadSettings, WorkerType } from "../adapter.ts";
import { type Layers, layersOf, readLayers } from "../layers.ts";
import { valueAt } from "../values.ts";

export const USER_FOLDER = "~/.config/opencode";

/** The settings, and the version that reads them. */
export interface Config extends Layers {
  readonly is2: boolean;
}

export function readConfig(read: ReadSettings, startPath: readonly string[], is2 = false): Config {
  const inProject = startPath.flatMap((folder) => [folder, childOf(folder, ".opencode")]).reverse();
  const files = [...(is2 ? [] : ["~/.opencode"]), ...inProject, USER_FOLDER].flatMap((folder) =>
    ["opencode.jsonc", "opencode.json"].map((name) => childOf(folder, name)),
  );
  return { ...readLayers(read, [...files, `${USER_FOLDER}/config.json`]), is2 };
}

/** The keys under which the settings configure agents. */
export const agentTables = ({ is2 }: Config): string[] => (is2 ? ["agents", "agent"] : ["agent"]);

/** An agent's own file, then its entry in each settings file. */
export function agentLayers({ agent, name }: WorkerType, config: Config): Layers {
  const entries = config.layers.flatMap(({ file, data }) =>
    agentTables(config).flatMap((table) => {
      const entry = valueAt(data, table, name);
      return isRecord(entry) ? [{ file, data: entry }] : [];
    }),
  );
  return layersOf(
    agent && !(agent.inSettings && entries.length > 0)
      ? [{ file: agent.file, data: agent.definition.fields }, ...entries]
      : entries,
  );
}

/** The file that disables an agent. */
export function disablingFile(own: Layers, { is2 }: Config): string | undefined {
  const setting = (is2 ? own.get("disabled") : undefined) ?? own.get("disable");
  return setting?.value === true ? setting.file : undefined;
}

export const allowsNesting = (config: Config): boolean =>
  Number((config.is2 ? config.get("experimental", "subagent_depth") : config.get("subagent_depth"))?.value) > 1;
