import { groupBy } from "../../model/collections.ts";
import { lazy, memo, weakMemo } from "../../model/lazy.ts";
import { baseName, folderOf, isInHome } from "../../model/paths.ts";
import type { Workspace } from "../../model/workspace.ts";

/** A file and all others of its name and text in the project, sorted, so that all of them give the same list. */
export type CopyFinder = (file: string) => readonly string[];

export const copyFinderOf = weakMemo((workspace: Workspace): CopyFinder => {
  const textOf = (file: string): string | undefined => workspace.document(file)?.text;
  const namesakes = lazy(() => groupBy(workspace.markdownFiles, baseName));
  // Heads first: to read the body of every skill would keep a stored report from standing after any edit.
  const headOf = (file: string): string | undefined => workspace.document(file)?.head;
  const byHead = memo((name: string) => groupBy(namesakes().get(name) ?? [], headOf));
  const byText = memo((files: readonly string[]) => groupBy(files, textOf));

  /** The same place in each copy of the skill that holds the file, which need not be Markdown. */
  function inCopiesOfSkill(file: string): string[] {
    for (let folder = folderOf(file); folder !== ""; folder = folderOf(folder)) {
      const skill = workspace.definedIn(`${folder}/SKILL.md`);
      if (skill) return skill.placements.map((copy) => folderOf(copy.file) + file.slice(folder.length));
    }
    return [];
  }

  return memo((file) => {
    const text = textOf(file);
    const candidates = [
      ...(workspace.definedIn(file)?.placements.map((copy) => copy.file) ?? inCopiesOfSkill(file)),
      ...(byText(byHead(baseName(file)).get(headOf(file)) ?? []).get(text) ?? []),
    ];
    const copies = candidates.filter((other) => !isInHome(other) && textOf(other) === text);
    return [...new Set([file, ...copies])].sort();
  });
});
