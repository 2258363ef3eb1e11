import { uniqueBy } from "../model/collections.ts";
import { isWithin } from "../model/paths.ts";
import type { NotRead } from "../model/workspace.ts";
import type { CheckResult } from "./result.ts";

/** The named paths in which nothing was searched, the skills that were passed over as test data, and unsearched code. */
export function notRead({ project, named, sites, findings }: CheckResult): NotRead[] {
  const { workspace, siteFinder } = project;
  const testData = workspace.testData.map((file) => ({
    file,
    reason: "it is taken for test data; name it to check it",
  }));
  const passedOver = [...siteFinder.scriptsNotRead(), ...testData].filter(
    ({ file }) => named.length === 0 || named.some((path) => isWithin(path, file)),
  );
  if (named.length === 0) return passedOver;
  const read = [
    ...siteFinder.files(),
    ...siteFinder.scripts(),
    ...siteFinder.scriptsAskedFor(),
    ...[...workspace.skills, ...workspace.agents].flatMap(({ placements }) => placements.map(({ file }) => file)),
    ...sites.flatMap(({ launches }) => launches.flatMap(({ briefs }) => briefs.map(({ file }) => file))),
    ...findings.map(({ file }) => file),
  ].filter((file) => !workspace.unreadable.has(file) && !workspace.misnamed.includes(file));
  const reasonFor = (path: string): string =>
    workspace.unreadable.get(path) ??
    siteFinder.scriptsNotRead().find(({ file }) => file === path)?.reason ??
    (workspace.files.kind(path) === "file" && /\.(?:md|toml)$/i.test(path) && !workspace.markdownFiles.includes(path)
      ? "it is excluded"
      : "it is no skill, command or agent, and none leads to it");
  const unread = named.filter((path) => !read.some((file) => isWithin(path, file)));
  return uniqueBy([...unread.map((file) => ({ file, reason: reasonFor(file) })), ...passedOver], ({ file }) => file);
}
