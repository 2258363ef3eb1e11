// Where each skill, command and agent stands in the copy.
import { isAmongSkills } from "../../analysis/scope/placing.ts";
import type { ProbeRecipe } from "../../harness/probe-recipe.ts";
import { uniqueBy } from "../../model/collections.ts";
import type { Definition, Placement } from "../../model/definition.ts";
import { isWithin } from "../../model/paths.ts";
import type { ProbedHarness } from "../../model/probed-harness.ts";
import { installedFolderOf } from "../../workspace/installed-folders.ts";

export interface Installed {
  readonly definition: Definition;
  /** The file that it is copied from. */
  readonly source: string;
  readonly path: string;
}

export interface Installation {
  readonly files: readonly Installed[];
  /** The name of each plugin, by its folder in the copy. */
  readonly plugins: ReadonlyMap<string, string>;
}

export interface InstallOptions {
  readonly harness: ProbedHarness;
  readonly recipe: ProbeRecipe;
  /** Whether a source file is meant for this harness. One that is not may stop it from starting. */
  readonly suits: (definition: Definition) => boolean;
}

const asFileName = (name: string): string => name.slice(0, 80).replace(/^\.|[/\\\0]/g, "-");

/** Its path below the folder that holds definitions of its kind. */
function pathInFolder(
  { kind, name }: Definition,
  { file, pathName, isWorkflow }: Placement,
  recipe: ProbeRecipe,
): string {
  if (isWorkflow) return `${asFileName(name)}.js`;
  if (kind === "command") return `${pathName.split(":").map(asFileName).join("/")}.md`;
  if (kind === "skill") return `${asFileName(recipe.adapter.namesSkillsByFolder ? pathName : name)}/SKILL.md`;
  return asFileName(name) + (/(?:\.agent)?\.\w+$/.exec(file)?.[0] ?? "");
}

/**
 * Every harness's folders are copied in place, since a new version may start to read one. What a source repository
 * keeps elsewhere, and the user's plugins, are installed where this harness looks.
 */
export function install(definitions: readonly Definition[], { harness, recipe, suits }: InstallOptions): Installation {
  const { movesAgents, plugins, folders } = recipe;
  const pluginFolders = new Map<string, string>();

  function folderFor({ kind }: Definition, { plugin, isWorkflow }: Placement): string | undefined {
    const holder = isWorkflow ? "workflows" : (`${kind}s` as const);
    if (!plugin || !plugins?.holds.includes(kind)) return folders[holder];
    const folder = pluginFolders.get(plugin.name) ?? `${plugins.folder}/briefcheck-plugin-${pluginFolders.size}`;
    pluginFolders.set(plugin.name, folder);
    return `${folder}/${holder}`;
  }

  // An agent that the settings define comes with them.
  const found = definitions.flatMap((definition) =>
    definition.placements.flatMap((at) => (at.inSettings ? [] : { definition, at })),
  );
  const isInPlace = (at: Placement): boolean => {
    // A headless run loads no plugin from the project's own folders.
    if (recipe.adapter.findsPluginsAmongSkills && isAmongSkills(at)) return false;
    return at.harnesses.length > 0 && at.origin !== "plugin" && installedFolderOf(at.file) !== undefined;
  };

  const inPlace = found.flatMap(({ definition, at }) => {
    const { file: source } = at;
    const moves = movesAgents && isWithin(movesAgents.from, source);
    const path = moves ? movesAgents.to + source.slice(movesAgents.from.length) : source;
    return isInPlace(at) ? { definition, source, path } : [];
  });
  const added = found.flatMap(({ definition, at }) => {
    const isWanted = !isInPlace(at) && (at.harnesses.length === 0 || at.harnesses.includes(harness));
    const folder = isWanted && suits(definition) && folderFor(definition, at);
    return folder ? { definition, source: at.file, path: `${folder}/${pathInFolder(definition, at, recipe)}` } : [];
  });
  return {
    files: uniqueBy([...inPlace, ...added], ({ path }) => path),
    plugins: new Map([...pluginFolders].map(([name, folder]) => [folder, name])),
  };
}
