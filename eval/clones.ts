import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Workspace } from "../src/model/workspace.ts";
import { DiskFiles } from "../src/workspace/disk-files.ts";
import { loadWorkspace } from "../src/workspace/load.ts";

export const readLabels = <Row>(name: string): Row[] =>
  readFileSync(join(__dirname, "labels", name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Row);

export const ownerOf = (repo: string): string => repo.slice(0, repo.indexOf("/")).toLowerCase();

/** Whether a repository's owner has been read or trained on. The labels of all others are only for measuring. */
export function tunedOn(): (repo: string) => boolean {
  const owners = new Set(readFileSync(join(__dirname, "tuned-on.txt"), "utf8").trim().split("\n").map(ownerOf));
  return (repo) => owners.has(ownerOf(repo));
}

/** Which of some parts an owner falls in, for cross-validation. */
export const foldOf = (repo: string, folds: number): number =>
  [...ownerOf(repo)].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) >>> 0, 7) % folds;

/** A clone is the folder OWNER+NAME, at the labelled commit. One that is not there is named and left out. */
export function openClone(clones: string, repo: string): Workspace | undefined {
  const root = join(clones, repo.replace("/", "+"));
  if (existsSync(root)) return loadWorkspace(new DiskFiles({ root }));
  console.error(`No clone of ${repo}.`);
  return undefined;
}
