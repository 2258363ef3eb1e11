import type { CheckResult } from "../engine/result.ts";
import { listOf } from "../model/wording.ts";
import { gitRecords } from "../workspace/git/run.ts";

const MOST_FILES = 3;

export const faultyFiles = ({ findings }: CheckResult): ReadonlySet<string> =>
  new Set(findings.flatMap(({ file, related = [] }) => [file, ...related.map((place) => place.file)]));

/** For whoever has mended a file and not staged it, and so is shown the same findings again. */
export function unstagedNote(root: string, involved: ReadonlySet<string>): string | undefined {
  const files = gitRecords(root, ["diff", "-z", "--name-only", "--relative"]).filter((file) => involved.has(file));
  if (files.length === 0) return undefined;
  return `only what is staged was checked; to include your later changes, \`git add\` ${listOf(files, MOST_FILES)}`;
}
