import { isDeepStrictEqual } from "node:util";
import { BASELINE_FILE, baselineText } from "../engine/baseline.ts";
import type { Checked } from "../engine/check-location.ts";
import { Checker, type CheckerOptions } from "../engine/checker.ts";
import { UnreadableFile } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";
import type { Workspace } from "../model/workspace.ts";
import { cleanText } from "../parse/text.ts";
import { type DiskFiles, tooLarge } from "../workspace/disk-files.ts";
import type { Location } from "../workspace/locate.ts";
import { CONFIG_FILE } from "../workspace/root.ts";
import { type WatchEvents, Watcher } from "../workspace/watcher.ts";
import type { Address } from "./paths.ts";

/** A file that the editor has open. */
export interface OpenFile extends Address {
  readonly version: number;
  readonly text: string;
}

export interface LiveResult extends Checked {
  /** The config or baseline that cannot be read. The check has done without it. */
  readonly broken: readonly UnreadableFile[];
  /** The open files whose text is past a limit. What is on disk was checked in their place. */
  readonly refused: readonly UnreadableFile[];
}

/** One project, with the editor's texts laid over its files. It is checked again only when asked after a change. */
export class LiveProject {
  readonly #checker: Checker;
  #watcher: Watcher;
  #disk: DiskFiles;
  #latest: LiveResult | undefined;
  /** The texts that `#latest` was checked with. */
  #unsaved = new Map<string, string>();
  #change: "none" | "text" | "disk" = "disk";

  constructor(
    readonly location: Location,
    options: CheckerOptions,
    private readonly openFiles: () => Iterable<OpenFile>,
    private readonly events: WatchEvents,
  ) {
    this.#disk = location.open();
    this.#watcher = this.#newWatcher();
    this.#checker = new Checker({ ...location, open: () => this.#watcher.open() }, { ...options, allowEmpty: true });
  }

  /** The project's or home folder's path for an address, if it lies in either. */
  fileOf({ path, real }: Address): string | undefined {
    const [byLink, byTarget] = [this.#disk.locate(path), this.#disk.locate(real)];
    return [byTarget, byLink].find((file) => file !== undefined && !file.startsWith("~")) ?? byLink ?? byTarget;
  }

  absolute(file: string): string {
    return this.#disk.absolute(file) ?? file;
  }

  textChanged(): void {
    if (this.#change === "none") this.#change = "text";
  }

  diskChanged(): void {
    this.#change = "disk";
    this.#disk = this.location.open();
  }

  /** Until the next check. Windows does not move a folder that is watched. */
  stopWatching(): void {
    this.#watcher.close();
    this.#watcher = this.#newWatcher();
    this.diskChanged();
  }

  /** @throws UserError if the project cannot be checked at all. */
  current(): LiveResult {
    // Only a first check shows which paths are links to an open file.
    if (!this.#latest) {
      this.#latest = this.#check(new Map());
      this.#change = "text";
    }
    if (this.#change !== "none") {
      const { unsaved, refused } = this.#unsavedTexts(this.#latest.result.project.workspace);
      // Opening or closing a saved file changes no text.
      const isSame = this.#change === "text" && isDeepStrictEqual(unsaved, this.#unsaved);
      this.#latest = { ...(isSame ? this.#latest : this.#check(unsaved)), refused };
      this.#unsaved = unsaved;
      this.#change = "none";
    }
    return this.#latest;
  }

  #newWatcher(): Watcher {
    return new Watcher(this.location, {
      ...this.events,
      onChange: (paths) => {
        this.diskChanged();
        this.events.onChange(paths);
      },
    });
  }

  #unsavedTexts(workspace: Workspace): { unsaved: Map<string, string>; refused: UnreadableFile[] } {
    const unsaved = new Map<string, string>();
    const refused: UnreadableFile[] = [];
    const placed = [...workspace.skills, ...workspace.agents].flatMap(({ placements }) => placements);
    const known = [...placed.map(({ file }) => file), ...workspace.markdownFiles];
    for (const open of this.openFiles()) {
      const file = this.fileOf(open);
      if (!file) continue;
      if (Buffer.byteLength(open.text) > LIMITS.fileBytes) refused.push(tooLarge(file));
      else if (this.#differsFromDisk(file, open.text)) {
        const links = known.filter((other) => workspace.files.identity(other) === open.real);
        for (const path of [file, ...links]) unsaved.set(path, open.text);
      }
    }
    return { unsaved, refused };
  }

  #differsFromDisk(file: string, text: string): boolean {
    try {
      return this.#disk.kind(file) !== "folder" && this.#disk.read(file) !== cleanText(file, text);
    } catch (error) {
      if (error instanceof UnreadableFile) return true;
      throw error;
    }
  }

  /** A config is broken for as long as it is being typed, so the last one that could be read stands in. */
  #check(unsaved: Map<string, string>, broken: readonly UnreadableFile[] = []): LiveResult {
    try {
      const checked = this.#checker.check({ unsaved, isDiskUnchanged: this.#change !== "disk" });
      return { ...checked, broken, refused: [] };
    } catch (error) {
      if (!(error instanceof UnreadableFile) || broken.some(({ file }) => file === error.file)) throw error;
      const { file } = error;
      if (file !== CONFIG_FILE && file !== BASELINE_FILE) throw error;
      const standIn =
        this.#latest?.result.project.workspace.files.read(file) ?? (file === CONFIG_FILE ? "{}" : baselineText([]));
      return this.#check(new Map(unsaved).set(file, standIn), [...broken, error]);
    }
  }
}
