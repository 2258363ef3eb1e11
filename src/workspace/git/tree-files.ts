import { isAbsolute, join } from "node:path";
import { compareText } from "../../model/collections.ts";
import { UnreadableFile } from "../../model/errors.ts";
import type { BrokenLink, Entry, Files } from "../../model/files.ts";
import { memo } from "../../model/lazy.ts";
import { LIMITS } from "../../model/limits.ts";
import { baseName, childOf, folderOf, isInHome, resolvePath } from "../../model/paths.ts";
import { cleanText } from "../../parse/text.ts";
import { tooLarge } from "../disk-files.ts";
import { readBlobs } from "./run.ts";
import { isOnDisk, SYMLINK, type TreeEntry } from "./trees.ts";

/** Where a path leads once links are followed. */
interface Target {
  readonly path: string;
  readonly onDisk: boolean;
}

/** The files of a git index or revision. A file that is the same in the working folder is read there, which is quicker. */
export class TreeFiles implements Files {
  readonly #folders = new Map<string, Set<string>>([["", new Set()]]);

  constructor(
    private readonly root: string,
    private readonly tree: ReadonlyMap<string, TreeEntry>,
    private readonly disk: Files,
    private readonly isSameOnDisk: (path: string, object: string) => boolean,
  ) {
    for (const path of tree.keys()) this.#add(path);
  }

  /** The blobs that will surely be asked for, in one call for each repository. */
  readonly #blobsIn = memo((repository: string) => {
    const wanted = [...this.tree].filter(
      ([path, entry]) =>
        (entry.repository ?? "") === repository &&
        (entry.mode === SYMLINK ||
          (path.endsWith(".md") && !isOnDisk(entry) && !this.isSameOnDisk(path, entry.object))),
    );
    return readBlobs(join(this.root, repository), [...new Set(wanted.map(([, { object }]) => object))]);
  });

  readonly #following = new Set<string>();

  readonly #target = memo((path: string): Target => {
    if (path === "" || isInHome(path)) return { path, onDisk: path !== "" };
    const parent = this.#target(folderOf(path));
    const direct = childOf(parent.path, baseName(path));
    const entry = parent.onDisk ? undefined : this.tree.get(direct);
    if (entry?.mode !== SYMLINK || this.#following.has(direct)) {
      return { path: direct, onDisk: parent.onDisk || isOnDisk(entry) };
    }
    const link = this.#blob(direct, entry).toString();
    const inside = isAbsolute(link) ? this.disk.locate(link) : resolvePath(parent.path, link);
    if (inside === undefined || isInHome(inside)) return { path: direct, onDisk: true };
    this.#following.add(direct);
    const target = this.#target(inside);
    this.#following.delete(direct);
    return target;
  });

  list(folder: string): readonly Entry[] {
    const { path, onDisk } = this.#target(folder);
    if (onDisk) return this.disk.list(path);
    return [...(this.#folders.get(path) ?? [])].sort(compareText).flatMap((name) => {
      const kind = this.kind(childOf(path, name));
      return kind ? [{ name, kind, linked: this.tree.get(childOf(path, name))?.mode === SYMLINK }] : [];
    });
  }

  kind(given: string): Entry["kind"] | undefined {
    const { path, onDisk } = this.#target(given);
    if (onDisk) return this.disk.kind(path);
    const mode = this.tree.get(path)?.mode;
    return this.#folders.has(path) ? "folder" : mode !== undefined && mode !== SYMLINK ? "file" : undefined;
  }

  read(given: string): string | undefined {
    const { path, onDisk } = this.#target(given);
    const entry = this.tree.get(path);
    if (onDisk || (entry && this.isSameOnDisk(path, entry.object))) return this.disk.read(path);
    if (!entry || entry.mode === SYMLINK) return undefined;
    const blob = this.#blob(path, entry);
    if (blob.length > LIMITS.fileBytes) throw tooLarge(given);
    return cleanText(given, blob.toString());
  }

  brokenLinks(folder: string): readonly BrokenLink[] {
    const { path, onDisk } = this.#target(folder);
    if (onDisk) return this.disk.brokenLinks(path);
    return [...(this.#folders.get(path) ?? [])].flatMap((name) => {
      const file = childOf(path, name);
      const entry = this.tree.get(file);
      return entry?.mode === SYMLINK && !this.kind(file) ? [{ file, target: this.#blob(file, entry).toString() }] : [];
    });
  }

  isTracked(given: string): boolean {
    const { path, onDisk } = this.#target(given);
    return onDisk ? this.disk.isTracked(path) : this.kind(path) !== undefined;
  }

  identity(given: string): string {
    const { path, onDisk } = this.#target(given);
    return onDisk || path === "" ? this.disk.identity(path) : `${this.disk.identity("")}/${path}`;
  }

  locate(absolutePath: string): string | undefined {
    return this.disk.locate(absolutePath);
  }

  #blob(path: string, { object, repository = "" }: TreeEntry): Buffer {
    const blob = this.#blobsIn(repository).get(object) ?? readBlobs(join(this.root, repository), [object]).get(object);
    if (!blob) throw new UnreadableFile(path, "git does not have its content");
    return blob;
  }

  #add(path: string): void {
    const folder = folderOf(path);
    if (!this.#folders.has(folder)) {
      this.#folders.set(folder, new Set());
      this.#add(folder);
    }
    this.#folders.get(folder)?.add(baseName(path));
  }
}
