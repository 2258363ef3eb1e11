import type { Files } from "../../model/files.ts";
import { childOf, folderOf } from "../../model/paths.ts";
import type { AddedFolder, Context, ReadSettings } from "../adapter.ts";
import { type Layer, type Layers, pathNamedIn, readLayers } from "../layers.ts";
import { parsePluginId } from "../marketplace.ts";
import { entriesOf, textOf, valueAt } from "../values.ts";
import { compareVersions } from "../version.ts";

const USER_CONFIG = "~/.codex/config.toml";

/** The bundled models that get the newer delegation tool. Any other name gets the older one. */
const FORKING_MODELS = `gpt-6.3-astra gpt-6.2-sol gpt-6.2-astra gpt-6-astra gpt-6.1-sol gpt-6.1-terra gpt-6-sol gpt-6-luna
gpt-5.6-sol gpt-5.6-terra gpt-daybreak-blue-latest gpt-daybreak-red-latest`;

export interface Config extends Layers {
  /** The parent has the newer delegation tool, which copies its conversation to the worker unless told not to. */
  readonly forksByDefault: boolean;
  /** Why it has no delegation tool at all. */
  readonly startsNoWorker: string | undefined;
  /** The workers that `[agents.NAME]` tables define, with the file that each names as its `config_file`. */
  readonly roles: ReadonlyMap<string, Layer | undefined>;
}

export function readConfig({ workspace, settings, startPath }: Context): Config {
  const inProject = startPath.map((folder) => childOf(folder, ".codex/config.toml")).reverse();
  const layers = readLayers(settings, [...inProject, USER_CONFIG]);
  const model = layers.get("model")?.value;
  const feature = layers.get("features", "multi_agent_v2")?.value;
  const forced = feature === true || valueAt(feature, "enabled") === true;
  const enabled = layers.get("agents", "enabled");
  const roles = new Map<string, Layer | undefined>();
  for (const { file, data } of layers.layers.toReversed()) {
    for (const [key, role] of entriesOf(data.agents)) {
      const path = pathNamedIn(workspace.files, folderOf(file), textOf(valueAt(role, "config_file")));
      const [own] = readLayers(settings, path === undefined ? [] : [path]).layers;
      const name = textOf(own?.data.name) || key;
      const isDescribed = valueAt(role, "description") ?? own?.data.description;
      if (isDescribed || roles.has(name)) roles.set(name, own ?? roles.get(name));
    }
  }
  return {
    ...layers,
    roles,
    startsNoWorker: enabled?.value === false && !forced ? `${enabled.file} has \`agents.enabled = false\`` : undefined,
    forksByDefault: forced || typeof model !== "string" || FORKING_MODELS.split(/\s/).includes(model),
  };
}

export function enabledPlugins(files: Files, read: ReadSettings): AddedFolder[] {
  if (files.kind("~/.codex/plugins/cache") === undefined) return [];
  return entriesOf(read(USER_CONFIG)?.plugins).flatMap(([id, entry]) => {
    const { plugin, market } = parsePluginId(id) ?? {};
    if (!plugin || valueAt(entry, "enabled") === false) return [];
    const cache = `~/.codex/plugins/cache/${market}/${plugin}`;
    const versions = files.list(cache).flatMap(({ name, kind }) => (kind === "folder" ? [name] : []));
    const active = versions.includes("local") ? "local" : versions.sort(compareVersions).at(-1);
    return active ? [{ folder: `${cache}/${active}`, plugin }] : [];
  });
}
