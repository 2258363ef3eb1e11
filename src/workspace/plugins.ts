import type { AddedFolder, ReadSettings } from "../harness/adapter.ts";
import { ADAPTERS } from "../harness/index.ts";
import { pluginsOfMarketplace } from "../harness/marketplace.ts";
import { stringsOf, textOf } from "../harness/values.ts";
import type { Plugin } from "../model/definition.ts";
import type { Entry, Files } from "../model/files.ts";
import { HARNESS_IDS, type HarnessId } from "../model/harness.ts";
import { baseName, childOf, isInHome, isWithin, resolvePath } from "../model/paths.ts";

export interface InstalledPlugin extends AddedFolder {
  readonly harness: HarnessId;
}

const MANIFESTS: ReadonlyMap<string, string> = new Map([
  [".claude-plugin", ".claude-plugin/plugin.json"],
  [".codex-plugin", ".codex-plugin/plugin.json"],
  [".cursor-plugin", ".cursor-plugin/plugin.json"],
  ["gemini-extension.json", "gemini-extension.json"],
  ["qwen-extension.json", "qwen-extension.json"],
]);
const PARTS = ["skills", "commands", "agents", "workflows"];

/** The plugins and added folders that the user has enabled in the home folder. Those in the project are its sources. */
export const installedPlugins = (files: Files, settings: ReadSettings): InstalledPlugin[] =>
  HARNESS_IDS.flatMap((harness) =>
    (ADAPTERS[harness].addedFolders?.(files, settings) ?? [])
      .filter(({ folder }) => isInHome(folder))
      .map((added) => ({ ...added, harness })),
  );

function manifestIn(files: Files, folder: string, entries: readonly Entry[]): string | undefined {
  for (const { name } of entries) {
    const manifest = MANIFESTS.get(name);
    if (manifest && files.kind(childOf(folder, manifest)) === "file") return childOf(folder, manifest);
  }
  return undefined;
}

/** The plugin whose source this folder is. */
export function pluginAt(
  files: Files,
  settings: ReadSettings,
  folder: string,
  entries: readonly Entry[],
): Plugin | undefined {
  const manifest = manifestIn(files, folder, entries);
  return manifest ? { name: textOf(settings(manifest)?.name) || baseName(folder) || "plugin", folder } : undefined;
}

/** The plugins that a marketplace in this folder lists, by their own folders. They need no manifest. */
export function pluginsListedAt(settings: ReadSettings, folder: string, entries: readonly Entry[]): Plugin[] {
  if (!entries.some(({ name }) => name === ".claude-plugin")) return [];
  const listed = pluginsOfMarketplace(settings, folder);
  // Several that share the marketplace's own folder each take a part of it, as may one that is only a list of skills.
  const isOnePlugin = listed.length === 1 && entries.some(({ name }) => name === "agents");
  return listed.filter((plugin) => plugin.folder !== folder || isOnePlugin);
}

/** The paths of an installed plugin that hold definitions. Its copy also has whatever else was in its repository. */
export function partsOfPlugin(files: Files, settings: ReadSettings, folder: string): string[] {
  const manifest = manifestIn(files, folder, files.list(folder));
  const named = PARTS.flatMap((key) => stringsOf(manifest && settings(manifest)?.[key]));
  const paths = [...PARTS, "SKILL.md", ...named].flatMap((path) => resolvePath(folder, path) ?? []);
  return paths.filter((path) => isWithin(folder, path));
}
