import type { Adapter, Found } from "../../harness/adapter.ts";
import { ADAPTERS } from "../../harness/index.ts";
import { type Definition, isWorkflow, type Placement, type Plugin } from "../../model/definition.ts";
import type { Files } from "../../model/files.ts";
import { childOf, folderOf, isInHome, isWithin } from "../../model/paths.ts";

/** A definition at a place that one harness reads, with its standing there. */
export interface Placed<T extends Definition> extends Found<T> {
  /** Among namesakes the lowest wins. */
  readonly rank: number;
  /** The harness does not read it at its start, but will, as this clause says. */
  readonly condition: string | undefined;
}

export interface Vantage {
  /** The project's root, then each folder down to the one that the harness starts in. */
  readonly startPath: readonly string[];
  /** Source folders below this one count as installed. Undefined leaves them all out. */
  readonly sourcesIn: string | undefined;
}

const RANK = { yielding: 50, workflow: 60, plugin: 200, source: 300, later: 400 };

/** The places of a definition that a harness reads. */
export function place<T extends Definition>(definition: T, adapter: Adapter, vantage: Vantage): Placed<T>[] {
  const isScript = isWorkflow(definition);
  const folders = isScript ? (adapter.folders.workflows ?? []) : adapter.folders[`${definition.kind}s`];
  const placed: Placed<T>[] = [];
  if (folders.length === 0) return placed;
  for (const placement of definition.placements) {
    const { file, harnesses, plugin } = placement;
    const add = (via: Found<T>["via"], rank: number, groups: string[] = [], condition?: string): void => {
      // A skill beats a command of its name, except in a plugin, and a workflow yields to both.
      const yields = definition.kind === (plugin ? "skill" : "command");
      const total = rank + (isScript ? RANK.workflow : yields ? RANK.yielding : 0) + (condition ? RANK.later : 0);
      placed.push({ definition, via, groups, condition, rank: total, ...placement });
    };
    if (harnesses.length === 0) {
      if (vantage.sourcesIn !== undefined && isWithin(vantage.sourcesIn, file)) add("source", RANK.source);
      continue;
    }
    if (!harnesses.includes(adapter.id)) continue;
    const root = isInHome(file) ? "" : rootOf(plugin ? { ...placement, plugin: undefined } : placement);
    const condition = vantage.startPath.includes(root) ? undefined : `during work under ${root}/`;
    if (placement.inSettings) {
      add("folder", folders.length, [], condition);
      continue;
    }
    if (adapter.findsPluginsAmongSkills && isAmongSkills(placement)) {
      add("folder", RANK.plugin, [], condition);
      continue;
    }
    const path = root ? file.slice(root.length + 1) : file;
    const index = folders.findIndex((folder) => isWithin(folder, path));
    const folder = folders[index];
    if (folder !== undefined) {
      const groups =
        definition.kind === "skill"
          ? path
              .slice(folder.length + 1)
              .split("/")
              .slice(0, -2)
          : [];
      add("folder", index, groups, condition);
    } else if (isReadByOtherVersion(placement, adapter)) continue;
    else if (isInHome(file)) add("plugin", RANK.plugin);
    else add("folder", 0, [], "once it is copied to the home folder");
  }
  return placed;
}

function isReadByOtherVersion({ file }: Placement, { id }: Adapter): boolean {
  const { skills, agents } = ADAPTERS[id].folders;
  return [...skills, ...agents].some((folder) => isWithin(folder, file));
}

/** It belongs to a plugin that lies in a harness's folder of skills. */
export const isAmongSkills = ({ plugin, harnesses, origin }: Placement): boolean =>
  plugin !== undefined && harnesses.length > 0 && origin !== "plugin";

export const hasManifest = ({ folder }: Plugin, { manifest }: Adapter, files: Files): boolean =>
  manifest !== undefined && files.kind(childOf(folder, manifest)) === "file";

/** It lies in the `agents` folder of a plugin that has this harness's manifest, such as a Gemini CLI extension. */
export const isPluginsAgent = ({ file, plugin }: Placement, adapter: Adapter, files: Files): boolean =>
  plugin !== undefined && folderOf(file) === childOf(plugin.folder, "agents") && hasManifest(plugin, adapter, files);

const HARNESS_FOLDER = /^(?:(.*)\/)?\.[^/]+\/(?:skill|agent|command|workflow)s?\//;
const SOURCE_FOLDER = /^(?:(.*?)\/)??(?:skills|agents|commands)\//;

/** The plugin, package or project whose definitions are installed together with this one. */
export function rootOf({ file, harnesses, plugin, inSettings }: Placement): string {
  if (inSettings) return folderOf(file).replace(/(?:^|\/)\.[^/]+$/, "");
  if (plugin) return plugin.folder;
  if (isInHome(file)) return "~";
  const match = (harnesses.length > 0 ? HARNESS_FOLDER : SOURCE_FOLDER).exec(file);
  return match ? (match[1] ?? "") : folderOf(folderOf(file));
}
