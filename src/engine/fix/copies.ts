import { groupBy } from "../../model/collections.ts";
import { lazy, memo, weakMemo } from "../../model/lazy.ts";
import { baseName, folderOf, isInHome } from "../../model/paths.ts";
import type { Workspace } from "../../model/workspace.ts";

/** A file and its links and per-harness copies in the project, sorted, so that all of them give the same list. */
export type CopyFinder = (file: string) => readonly string[];

const withoutHarnessFolder = (file: string): string => file.replace(/^\.[^/]+\//, "");

export const copyFinderOf = weakMemo((workspace: Workspace): CopyFinder => {
  const { files, markdownFiles } = workspace;
  const byPlace = lazy(() => groupBy(markdownFiles, withoutHarnessFolder));
  const namesakes = lazy(() => groupBy(markdownFiles, baseName));
  const byIdentity = memo((name: string) => groupBy(namesakes().get(name) ?? [], (file) => files.identity(file)));

  /** The same place in each copy of the skill that holds the file. */
  function inCopiesOfSkill(file: string): string[] {
    for (let folder = folderOf(file); folder !== ""; folder = folderOf(folder)) {
      const skill = workspace.definedIn(`${folder}/SKILL.md`);
      if (skill) return skill.placements.map((copy) => folderOf(copy.file) + file.slice(folder.length));
    }
    return [];
  }

  return memo((file) => {
    const candidates = [
      ...(workspace.definedIn(file)?.placements.map((copy) => copy.file) ?? inCopiesOfSkill(file)),
      ...(byPlace().get(withoutHarnessFolder(file)) ?? []),
      ...(byIdentity(baseName(file)).get(files.identity(file)) ?? []),
    ];
    const text = workspace.document(file)?.text;
    const copies = candidates.filter((other) => !isInHome(other) && workspace.document(other)?.text === text);
    return [...new Set([file, ...copies])].sort();
  });
});
