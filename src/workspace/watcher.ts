import { type FSWatcher, statSync, watch } from "node:fs";
import type { Entry } from "../model/files.ts";
import { childOf, folderOf, isWithin } from "../model/paths.ts";
import { languageOfScript } from "../model/script.ts";
import { DiskFiles, type DiskOptions } from "./disk-files.ts";

/** A save is several events. */
const SETTLE_MS = 20;
const MAY_MATTER = /\.(?:md|toml|jsonc?|ya?ml|gitignore|ignore)$/i;
const OUT_OF_WATCHES = ["ENOSPC", "EMFILE"];

export interface WatchEvents {
  /** With the files and folders that have changed. */
  onChange(paths: readonly string[]): void;
  /** The system would not watch another folder. */
  onLimit(): void;
}

/**
 * Watches just the folders that a check looks into, so never an ignored one, and each from before it is read, so
 * that no change falls between the two. A folder's watch outlasts the files that an atomic save replaces.
 */
export class Watcher {
  readonly #folders = new Map<string, FSWatcher | undefined>();
  readonly #listed = new Set<string>();
  /** What each file held when it was last read. */
  readonly #texts = new Map<string, string | undefined>();
  readonly #touched = new Set<string>();
  readonly #disk: DiskFiles;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly options: DiskOptions,
    private readonly events: WatchEvents,
  ) {
    this.#disk = new DiskFiles(options);
  }

  /** A fresh view of the project, whose every read is watched from then on. */
  open(): DiskFiles {
    const watcher = this;
    return new (class extends DiskFiles {
      override list(folder: string): readonly Entry[] {
        if (this.kind(folder) === "folder") watcher.#watch(folder);
        watcher.#listed.add(folder);
        return super.list(folder);
      }
      override read(path: string): string | undefined {
        if (this.kind(folderOf(path)) === "folder") watcher.#watch(folderOf(path));
        watcher.#texts.delete(path);
        const text = super.read(path);
        watcher.#texts.set(path, text);
        return text;
      }
    })(this.options);
  }

  close(): void {
    clearTimeout(this.#timer);
    for (const handle of this.#folders.values()) handle?.close();
  }

  #watch(folder: string): void {
    const absolute = this.#disk.absolute(folder);
    if (absolute === undefined || this.#folders.has(folder)) return;
    try {
      const handle = watch(absolute, (event, name) => this.#notice(childOf(folder, name ?? ""), event === "rename"));
      this.#folders.set(
        folder,
        handle.on("error", () => this.#notice(folder, true)),
      );
    } catch (error) {
      if (!OUT_OF_WATCHES.includes((error as NodeJS.ErrnoException).code ?? "")) return;
      this.#folders.set(folder, undefined);
      this.events.onLimit();
    }
  }

  #notice(path: string, isReplaced: boolean): void {
    const wasFolder = isReplaced && this.#folders.has(path);
    // What a file holds matters only if it was read, and a new entry only in a folder that was listed.
    const isNewEntry = isReplaced && this.#listed.has(folderOf(path));
    if (
      !wasFolder &&
      !this.#texts.has(path) &&
      !(isNewEntry && (MAY_MATTER.test(path) || languageOfScript(path) || this.#isFolder(path)))
    )
      return;
    // A new folder of the same name needs a new watch.
    if (wasFolder) {
      for (const [folder, handle] of this.#folders) {
        if (isWithin(path, folder) && this.#folders.delete(folder)) handle?.close();
      }
    }
    this.#touched.add(path);
    this.#timer ??= setTimeout(() => this.#settle(), SETTLE_MS);
  }

  #settle(): void {
    const files = new DiskFiles(this.options);
    const changed = [...this.#touched].filter((path) => {
      const text = this.#textNow(files, path);
      // One of our own writes has been checked already.
      return text === undefined || text !== this.#texts.get(path);
    });
    // A file that has gone is not read again, and may come back with the text that it had.
    const stale = new Set(changed);
    const isStale = (path: string): boolean => stale.has(path) || (path !== "" && isStale(folderOf(path)));
    for (const path of this.#texts.keys()) if (isStale(path)) this.#texts.set(path, undefined);
    this.#touched.clear();
    this.#timer = undefined;
    if (changed.length > 0) this.events.onChange(changed);
  }

  #isFolder(path: string): boolean {
    try {
      return statSync(this.#disk.absolute(path) ?? "").isDirectory();
    } catch {
      return false;
    }
  }

  #textNow(files: DiskFiles, path: string): string | undefined {
    try {
      return files.read(path);
    } catch {
      return undefined;
    }
  }
}
