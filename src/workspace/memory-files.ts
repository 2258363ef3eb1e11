import { compareText } from "../model/collections.ts";
import type { BrokenLink, Entry, Files } from "../model/files.ts";
import { baseName, folderOf } from "../model/paths.ts";
import { cleanText } from "../parse/text.ts";

/** Texts held in memory, laid over other files if `base` is given. */
export class MemoryFiles implements Files {
  readonly #folders = new Map<string, Map<string, Entry>>();

  constructor(
    private readonly texts: ReadonlyMap<string, string>,
    private readonly base?: Files,
  ) {
    for (const file of texts.keys()) {
      for (let path = file; path !== "" && path !== "~"; path = folderOf(path)) {
        const entries = this.#folders.get(folderOf(path)) ?? new Map<string, Entry>();
        entries.set(baseName(path), { name: baseName(path), kind: path === file ? "file" : "folder" });
        this.#folders.set(folderOf(path), entries);
      }
    }
  }

  list(folder: string): readonly Entry[] {
    const below = this.base?.list(folder) ?? [];
    const own = this.#folders.get(folder);
    if (!own) return below;
    const merged = new Map([...own, ...below.map((entry) => [entry.name, entry] as const)]);
    return [...merged.values()].sort((a, b) => compareText(a.name, b.name));
  }

  kind(path: string): Entry["kind"] | undefined {
    return this.texts.has(path) ? "file" : this.#folders.has(path) ? "folder" : this.base?.kind(path);
  }

  read(path: string): string | undefined {
    const raw = this.texts.get(path);
    return raw === undefined ? this.base?.read(path) : cleanText(path, raw);
  }

  brokenLinks(folder: string): readonly BrokenLink[] {
    return this.base?.brokenLinks(folder) ?? [];
  }

  isTracked(path: string): boolean {
    return this.base?.isTracked(path) ?? false;
  }

  identity(path: string): string {
    return this.base?.identity(path) ?? path;
  }

  locate(absolutePath: string): string | undefined {
    return this.base?.locate(absolutePath);
  }
}
