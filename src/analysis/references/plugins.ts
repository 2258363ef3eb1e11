// A plugin supplies skills and agents that no file of the project defines.
import { UnreadableFile } from "../../model/errors.ts";
import { weakMemo } from "../../model/lazy.ts";
import { childOf } from "../../model/paths.ts";
import type { Workspace } from "../../model/workspace.ts";

/** A project's own, and a repository that is the user's whole configuration. */
const OPENCODE_FOLDERS = [".opencode", ""];
const LISTS_PLUGINS = /"plugin"\s*:\s*\[\s*[^\]\s]/;

/** Read apart from the workspace's documents, since a script that cannot be read is no finding. */
export function textOfFile({ files }: Workspace, file: string): string {
  try {
    return files.read(file) ?? "";
  } catch (error) {
    if (error instanceof UnreadableFile) return "";
    throw error;
  }
}

const openCodeConfigs = (workspace: Workspace, folder: string): string =>
  ["opencode.json", "opencode.jsonc"].map((name) => textOfFile(workspace, childOf(folder, name))).join("");

/** The project enables plugins from elsewhere, or is the source of one that OpenCode runs. */
export const usesPlugins = (workspace: Workspace): boolean =>
  textOfFile(workspace, ".claude/settings.json").includes("enabledPlugins") ||
  OPENCODE_FOLDERS.some((folder) => LISTS_PLUGINS.test(openCodeConfigs(workspace, folder))) ||
  textOfFile(workspace, "package.json").includes('"@opencode-ai/plugin"');

/** The project's settings enable a plugin of this name, or one of its own plugins needs it. */
export function dependsOn({ settings, pluginFolders }: Workspace, plugin: string): boolean {
  const declared = [
    settings(".claude/settings.json")?.enabledPlugins,
    ...pluginFolders.map((folder) => settings(childOf(folder, ".claude-plugin/plugin.json"))?.dependencies),
  ];
  return [`"${plugin}"`, `"${plugin}@`].some((spelling) => JSON.stringify(declared).includes(spelling));
}

/** The OpenCode plugins that have a `config` hook, in which they can add agents and commands. */
const pluginCode = weakMemo((workspace: Workspace) =>
  OPENCODE_FOLDERS.filter((folder) => folder !== "" || openCodeConfigs(workspace, folder) !== "")
    .flatMap((folder) => [childOf(folder, "plugin"), childOf(folder, "plugins")])
    .flatMap((folder) => workspace.files.list(folder).map(({ name }) => childOf(folder, name)))
    .filter((file) => /\.[cm]?[jt]s$/.test(file))
    .map((file) => textOfFile(workspace, file))
    .filter((code) => /\bconfig\b/.test(code) && /\b(?:agent|command)\b/.test(code))
    .join("\n"),
);

/** The name is a string or a key in such a plugin. */
export function isInPluginCode(workspace: Workspace, name: string): boolean {
  const code = pluginCode(workspace);
  return [`"${name}"`, `'${name}'`, ` ${name}: {`, `.${name} =`].some((spelling) => code.includes(spelling));
}
