import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** A file or folder as the editor names it, and where that leads. */
export interface Address {
  readonly uri: string;
  readonly path: string;
  readonly real: string;
}

export const nearestExisting = (path: string): string =>
  existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));

/** With links followed. The file need not be saved yet, nor its folder made. */
export const realPathOf = (path: string): string =>
  nearestExisting(path) === path ? realpathSync.native(path) : join(realPathOf(dirname(path)), basename(path));

/** Undefined for what is no file of this machine: an untitled buffer, one side of a diff, a remote file. */
export function addressOf(uri: string): Address | undefined {
  try {
    const path = resolve(fileURLToPath(uri));
    return { uri, path, real: realPathOf(path) };
  } catch {
    return undefined;
  }
}
