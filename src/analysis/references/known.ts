// What a name may answer to: a definition, something of the harness's own, or a file that authors speak of as one.

import { pluginsOfMarketplace } from "../../harness/marketplace.ts";
import { textOf } from "../../harness/values.ts";
import { groupBy } from "../../model/collections.ts";
import { bareName, type Definition } from "../../model/definition.ts";
import { lazy, memo } from "../../model/lazy.ts";
import { baseName, childOf, folderOf, isWithin } from "../../model/paths.ts";
import type { Workspace } from "../../model/workspace.ts";
import { indexByName, type Kind, nameKey, prefixOf } from "./names.ts";
import { isInPluginCode, textOfFile } from "./plugins.ts";

export interface KnownNames {
  /** The prefixes of the project's plugins and groups of commands. */
  readonly prefixes: ReadonlySet<string>;
  hasOwnPrefix(name: string): boolean;
  /** How many definitions have a prefix. */
  countUnder(prefix: string): number;
  /** Of both kinds if none is given. */
  named(name: string, kind?: Kind): readonly Definition[];
  /** `isExact` says that a harness looks the name up, so that its kind must be right. Prose confuses the kinds. */
  answers(name: string, kind: Kind, isExact: boolean): boolean;
}

const PART_OF_A_SKILL = /(?:^|\/)(?:sub-?(?:skill|agent)s\/|commands\/|(?:skill|agent)s\/[^/]*$)/;
const KINDS: readonly Kind[] = ["skill", "agent"];
const NONE: readonly Definition[] = [];

/** `isSupplied` says that a harness ships a name, or that the config lists it. */
export function knownNames(workspace: Workspace, isSupplied: (kind: Kind, name: string) => boolean): KnownNames {
  const { files, skills, agents, markdownFiles } = workspace;
  const prefixes = new Set<string>();
  const roots = new Set([".claude"]);
  for (const { name, plugin, origin } of [...skills, ...agents]) {
    if (origin !== "project") continue;
    if (name.includes(":")) prefixes.add(prefixOf(name));
    if (!plugin) continue;
    prefixes.add(plugin.name);
    roots.add(plugin.folder);
  }
  // A plugin that only bundles others defines nothing itself.
  for (const folder of workspace.pluginFolders) {
    const name = textOf(workspace.settings(childOf(folder, ".claude-plugin/plugin.json"))?.name);
    if (name) prefixes.add(name);
  }
  const hasOwnPrefix = (name: string): boolean => prefixes.has(prefixOf(name));

  const countUnder = memo(
    (prefix: string): number =>
      [...skills, ...agents].filter(({ name, plugin }) => plugin?.name === prefix || prefixOf(name) === prefix).length,
  );

  function named(name: string, kind?: Kind): readonly Definition[] {
    if (kind === undefined) return [...named(name, "skill"), ...named(name, "agent")];
    return indexByName<Definition>(kind === "agent" ? agents : skills).get(nameKey(name)) ?? NONE;
  }

  /** Scripts in a `workflows` folder are started as commands are, under the name that each declares. */
  const workflows = lazy(() =>
    [...roots]
      .map((folder) => childOf(folder, "workflows"))
      .flatMap((folder) => files.list(folder).map(({ name }) => childOf(folder, name)))
      .filter((file) => /\.[cm]?js$/.test(file))
      .flatMap((file) => /\bname:\s*["']([\w:-]+)/.exec(workspace.document(file)?.text ?? "")?.[1] ?? []),
  );
  /** Gemini CLI keeps the command `/group:name` in `commands/group/name.toml`. */
  const commandFolders = lazy(() =>
    ["", ".gemini", ...roots].map((root) => childOf(root, "commands")).filter((folder) => files.kind(folder)),
  );
  const isTomlCommand = (name: string): boolean =>
    commandFolders().some((folder) => files.kind(`${folder}/${name.replaceAll(":", "/")}.toml`) === "file");
  /** The `skills` installer lists what it fetches, and .gitignore what is kept out of the repository on purpose. */
  const untracked = lazy(() => {
    const text = ["skills-lock.json", ".gitignore", ".claude/.gitignore"]
      .map((file) => textOfFile(workspace, file))
      .join("\n");
    return new Set(
      text.match(/(?<=")[\w:-]+(?=":)|(?<=^[^!#\n]{0,80}\b(?:skill|agent|command)s\/)[\w-]+(?=(?:\.md|\/\**)?$)/gm),
    );
  });
  const isInSkill = (folder: string): boolean =>
    workspace.definedIn(childOf(folder, "SKILL.md")) !== undefined || (folder !== "" && isInSkill(folderOf(folder)));
  /** A skill keeps steps and topics in files of their own, which prose calls skills or agents too. */
  const parts = lazy(
    () =>
      new Set(
        markdownFiles
          .filter(
            (file) =>
              !workspace.definedIn(file) &&
              (PART_OF_A_SKILL.test(file) || (baseName(file).includes("-") && isInSkill(folderOf(file)))),
          )
          .map(baseName),
      ),
  );
  /** The sources from which a tool writes each harness's agents, and whatever an unknown harness may take for one. */
  const generated = lazy(
    () =>
      new Set(
        markdownFiles
          .filter(
            (file) =>
              (/(?:^|\/)sub-?agents\//.test(file) || workspace.unknownHomes.some((home) => isWithin(home, file))) &&
              !isInSkill(folderOf(file)),
          )
          .map(baseName),
      ),
  );
  const isPart = (name: string): boolean => parts().has(`${bareName(name)}.md`);

  /** A plugin's name stands for its skills, `/skill:step` for one step of a skill, and a part's name for its file. */
  const standsForOther = (name: string): boolean =>
    prefixes.has(name) || (!hasOwnPrefix(name) && named(prefixOf(name)).length > 0) || isPart(name);

  const byBareName = memo((kind: Kind) =>
    groupBy<Definition, string>(kind === "agent" ? agents : skills, ({ name }) => bareName(name)),
  );

  /** A plugin's file in a subfolder is called by way of that folder, unless the manifest lists the file itself. */
  function isInSubfolder(name: string, kind: Kind): boolean {
    const folders = name.split(":").slice(1, -1);
    const definitions = (hasOwnPrefix(name) && byBareName(kind).get(bareName(name))) || NONE;
    return definitions.some(({ plugin, file }) => {
      if (plugin?.name !== prefixOf(name)) return false;
      if (folders.length > 0) return `/${file}`.includes(`/${kind}s/${folders.join("/")}/`);
      const manifest = workspace.document(childOf(plugin.folder, ".claude-plugin/plugin.json"));
      return manifest?.text.includes(`${file.slice(plugin.folder.length)}"`) ?? false;
    });
  }

  /** A marketplace may offer a folder under a name of its own, and a folder with no manifest may yet be a plugin. */
  const offered = lazy(() =>
    workspace.pluginFolders.flatMap((folder) => pluginsOfMarketplace(workspace.settings, folder)),
  );
  const isOfferedAs = (prefix: string, { file, plugin }: Definition): boolean =>
    (!plugin && file.split("/").includes(prefix)) ||
    offered().some(({ name, folder }) => name === prefix && isWithin(folder, file));

  function answers(name: string, kind: Kind, isExact: boolean): boolean {
    const isDefined = (spelling: string): boolean => named(spelling, isExact ? kind : undefined).length > 0;
    if (isDefined(name) || isSupplied(kind, name)) return true;
    if (
      name.includes(":") &&
      named(bareName(name), isExact ? kind : undefined).some(
        (found) => isOfferedAs(prefixOf(name), found) && found.plugin?.name !== prefixOf(name),
      )
    )
      return true;
    if (!isExact && isDefined(name.replaceAll("_", "-"))) return true;
    // Prose that was copied with a plugin's skills keeps its prefix, and the reader takes the copy.
    if (!isExact && !hasOwnPrefix(name) && named(bareName(name)).some(({ plugin }) => !plugin)) return true;
    if ((isExact ? [kind] : KINDS).some((each) => isInSubfolder(name, each))) return true;
    if (isInPluginCode(workspace, name) || (kind === "agent" && generated().has(`${name}.md`))) return true;
    return (
      (!isExact && (standsForOther(name) || isTomlCommand(name))) ||
      untracked().has(name) ||
      workflows().includes(bareName(name))
    );
  }

  return { prefixes, hasOwnPrefix, countUnder, named, answers };
}
