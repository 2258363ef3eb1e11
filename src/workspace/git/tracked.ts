import { existsSync } from "node:fs";
import { join } from "node:path";
import { folderInRepository, GitFailure, gitRecords } from "./run.ts";

/** The Markdown and TOML files of the index, each after its tag. Only their paths are read, so nothing is fetched. */
function taggedFiles(root: string): string[] {
  if (folderInRepository(root) === undefined) return [];
  try {
    return gitRecords(root, ["ls-files", "-z", "-t", "--", "*.md", "*.toml"], { offline: true });
  } catch (error) {
    if (error instanceof GitFailure) return [];
    throw error;
  }
}

export const trackedFiles = (root: string): string[] => taggedFiles(root).map((record) => record.slice(2));

/** Those that a sparse checkout leaves out. */
export function leftOutFiles(root: string): string[] {
  const isWhole = existsSync(join(root, ".git/HEAD")) && !existsSync(join(root, ".git/info/sparse-checkout"));
  return isWhole ? [] : taggedFiles(root).flatMap((record) => (record.startsWith("S ") ? record.slice(2) : []));
}
