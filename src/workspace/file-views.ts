import type { Files } from "../model/files.ts";
import { memo } from "../model/lazy.ts";
import { isInHome } from "../model/paths.ts";

export const viewOf = (files: Files, changes: Partial<Files>): Files => ({
  list: (folder) => files.list(folder),
  kind: (path) => files.kind(path),
  read: (path) => files.read(path),
  brokenLinks: (folder) => files.brokenLinks(folder),
  isTracked: (path) => files.isTracked(path),
  identity: (path) => files.identity(path),
  locate: (absolutePath) => files.locate(absolutePath),
  ...changes,
});

/** For a run that may analyse the project more than once. */
export const readingOnce = (files: Files): Files => viewOf(files, { read: memo((path) => files.read(path)) });

/** The project's files alone, as a teammate or CI would see them. */
export const withoutHome = (files: Files): Files =>
  viewOf(files, {
    list: (folder) => (isInHome(folder) ? [] : files.list(folder)),
    kind: (path) => (isInHome(path) ? undefined : files.kind(path)),
    read: (path) => (isInHome(path) ? undefined : files.read(path)),
  });

/** The same files, noting whether anything in the home folder was read. */
export function watchingHome(files: Files): Files & { homeWasRead(): boolean } {
  let wasRead = false;
  function read(path: string): string | undefined {
    wasRead ||= isInHome(path) && files.kind(path) === "file";
    return files.read(path);
  }
  return { ...viewOf(files, { read }), homeWasRead: () => wasRead };
}
