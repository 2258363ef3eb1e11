import { existsSync } from "node:fs";
import { posix } from "node:path";
import { readUsersFile } from "../hook/users-files.ts";
import { pathFrom, realPath } from "./paths.ts";

// What git's own files say of a checkout.

/** The top of the checkout that holds a path. */
export function checkoutOf(path: string): string | undefined {
  for (let folder = path; folder.length > 1 && folder.includes("/"); folder = posix.dirname(folder))
    if (existsSync(`${folder}/.git`)) return folder;
  return undefined;
}

/** In a linked worktree, `.git` is a file that points to it. */
function gitFolderOf(top: string): string {
  const pointer = /^gitdir: (.*)/.exec(readUsersFile(`${top}/.git`) ?? "")?.[1];
  return realPath(pointer ? pathFrom(top, pointer.trim()) : `${top}/.git`);
}

/** The same for all the worktrees of one repository. */
export const repositoryOf = (top: string): string => gitFolderOf(top).replace(/\/worktrees\/[^/]+$/, "");

export function branchAt(folder: string): string | undefined {
  const top = checkoutOf(posix.normalize(folder));
  return top && /^ref: refs\/heads\/(\S+)/.exec(readUsersFile(`${gitFolderOf(top)}/HEAD`) ?? "")?.[1];
}
