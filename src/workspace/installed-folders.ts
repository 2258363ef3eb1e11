import type { Folders } from "../harness/adapter.ts";
import { ADAPTERS } from "../harness/index.ts";
import type { Entry } from "../model/files.ts";
import { HARNESS_IDS, type HarnessId } from "../model/harness.ts";
import { lazy } from "../model/lazy.ts";
import { folderOf, isInHome } from "../model/paths.ts";

/** A folder from which some harness loads definitions. */
export interface InstalledFolder {
  readonly holds: Exclude<keyof Folders, "workflows">;
  readonly harnesses: readonly HarnessId[];
}

const known = lazy(() => {
  const folders = new Map<string, InstalledFolder>();
  for (const harness of HARNESS_IDS) {
    for (const holds of ["skills", "commands", "agents"] as const) {
      for (const folder of ADAPTERS[harness].folders[holds]) {
        folders.set(folder, { holds, harnesses: [...(folders.get(folder)?.harnesses ?? []), harness] });
      }
    }
  }
  return folders;
});

export const userFolders = (): string[] => [...known().keys()].filter(isInHome);

/** `.claude`, `.agents` and the like. */
export const harnessHomes = lazy(
  (): ReadonlySet<string> => new Set([...known().keys()].filter((folder) => !isInHome(folder)).map(folderOf)),
);

/** A hidden folder that is laid out as a harness's is. Ports, dotfiles and plugins' manifests are not meant. */
const HOME_LIKE = /^\.(?!config$|github$|.*-plugin$)[a-z][\w-]*$/;
const DEFINITION_FOLDER = /^(?:skills?|commands?|agents?)$/;

/** The folder of a harness or program of which nothing is known, such as `.factory`. */
export const isUnknownHome = (name: string, entries: readonly Entry[]): boolean =>
  HOME_LIKE.test(name) && !harnessHomes().has(name) && entries.some((entry) => DEFINITION_FOLDER.test(entry.name));

/**
 * In a project, a harness's folder counts at any depth, as in a monorepo.
 * One that the harness reads only at home, as in a repository of dotfiles, is still that harness's.
 */
export function installedFolderAt(folder: string): InstalledFolder | undefined {
  if (isInHome(folder)) return known().get(folder);
  const parentStart = folder.lastIndexOf("/", folder.lastIndexOf("/") - 1) + 1;
  if (folder[parentStart] !== ".") return undefined;
  return known().get(folder.slice(parentStart)) ?? known().get(`~/${folder.slice(parentStart)}`);
}

/** The harness's folder that a file lies in, at any depth. */
export function installedFolderOf(file: string): InstalledFolder | undefined {
  const folder = folderOf(file);
  return folder ? (installedFolderAt(folder) ?? installedFolderOf(folder)) : undefined;
}
