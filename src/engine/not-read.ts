import { isWithin } from "../model/paths.ts";
import type { CheckResult } from "./result.ts";

export interface NotRead {
  readonly file: string;
  /** As a clause. */
  readonly reason: string;
}

/** The named paths in which nothing was searched, and the skills that were passed over as test data. */
export function notRead({ project, named, sites, findings }: CheckResult): NotRead[] {
  const { workspace, siteFinder } = project;
  const testData = workspace.testData
    .filter((folder) => named.length === 0 || named.some((path) => isWithin(path, folder)))
    .map((file) => ({ file, reason: "it is taken for test data; name it to check it" }));
  if (named.length === 0) return testData;
  const read = [
    ...siteFinder.files(),
    ...siteFinder.scripts(),
    ...[...workspace.skills, ...workspace.agents].flatMap(({ placements }) => placements.map(({ file }) => file)),
    ...sites.flatMap(({ launches }) => launches.flatMap(({ briefs }) => briefs.map(({ file }) => file))),
    ...findings.map(({ file }) => file),
  ].filter((file) => !workspace.unreadable.has(file) && !workspace.misnamed.includes(file));
  const reasonFor = (path: string): string =>
    workspace.unreadable.get(path) ??
    (workspace.files.kind(path) === "file" && /\.(?:md|toml)$/i.test(path) && !workspace.markdownFiles.includes(path)
      ? "it is excluded"
      : "it is no skill, command or agent, and none leads to it");
  const unread = named.filter((path) => !read.some((file) => isWithin(path, file)));
  return [...unread.map((file) => ({ file, reason: reasonFor(file) })), ...testData];
}
