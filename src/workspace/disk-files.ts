import {
  closeSync,
  type Dirent,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { compareText } from "../model/collections.ts";
import { systemReasonOf, UnreadableFile } from "../model/errors.ts";
import type { BrokenLink, Entry, Files } from "../model/files.ts";
import { lazy, memo } from "../model/lazy.ts";
import { LIMITS } from "../model/limits.ts";
import { baseName, childOf, folderOf, isInHome, isWithin } from "../model/paths.ts";
import { cleanText } from "../parse/text.ts";

export interface DiskOptions {
  /** Absolute. */
  readonly root: string;
  /** Undefined leaves the user's files out. */
  readonly home?: string | undefined;
  /** Home folders that an environment variable has moved, such as `~/.claude`. */
  readonly moved?: ReadonlyMap<string, string>;
  /** Lists the project's files that git tracks. */
  readonly tracked?: () => readonly string[];
}

/** The path of `target` below `folder` with "/", or undefined if it lies elsewhere. */
export function pathBelow(folder: string, target: string): string | undefined {
  const path = relative(folder, target);
  return path === ".." || path.startsWith(`..${sep}`) || isAbsolute(path) ? undefined : path.split(sep).join("/");
}

export const tooLarge = (file: string): UnreadableFile =>
  new UnreadableFile(file, `it is larger than the limit of ${LIMITS.fileBytes / 1024 / 1024} MB`);

/** Files on disk. A symbolic link in the project may lead to the project or to a skill's folder, and nowhere else. */
export class DiskFiles implements Files {
  constructor(private readonly options: DiskOptions) {}

  /** The entries of every folder that has been listed, by path. */
  readonly #known = new Map<string, Entry>();

  readonly #unlistable = new Map<string, string>();

  readonly #broken = new Map<string, BrokenLink[]>();

  /** With the folders above them. */
  readonly #tracked = lazy(() => {
    const paths = new Set<string>();
    for (const file of this.options.tracked?.() ?? []) {
      for (let path = file; path !== "" && !paths.has(path); path = folderOf(path)) paths.add(path);
    }
    return paths;
  });

  readonly #entries = memo((folder: string): readonly Entry[] => {
    const absolute = this.absolute(folder);
    let entries: Entry[] = [];
    try {
      if (absolute !== undefined && this.kind(folder) === "folder") entries = this.#readFolder(folder, absolute);
    } catch (error) {
      this.#unlistable.set(folder, systemReasonOf(error));
    }
    for (const entry of entries) this.#known.set(childOf(folder, entry.name), entry);
    return entries;
  });

  /** The real folder that links below a path must stay in; undefined if the path itself has left. */
  readonly #boundary = memo((path: string): string | undefined => {
    if (path === "") return this.identity("");
    const outer = this.#boundary(folderOf(path));
    if (outer === undefined || !this.#entry(path)?.linked) return outer;
    const target = this.identity(path);
    if ([outer, this.identity("")].some((folder) => pathBelow(folder, target) !== undefined)) return outer;
    return this.#holdsSkills(path) ? target : undefined;
  });

  readonly identity = memo((path: string): string => {
    if (path !== "" && !isInHome(path) && !this.#entry(path)?.linked) {
      return `${this.identity(folderOf(path))}${sep}${baseName(path)}`;
    }
    try {
      return realpathSync.native(this.absolute(path) ?? path);
    } catch {
      return path;
    }
  });

  list(folder: string): readonly Entry[] {
    return this.#isAllowed(folder) ? this.#entries(folder) : [];
  }

  kind(path: string): Entry["kind"] | undefined {
    if (path === "") return "folder";
    if (!isInHome(path)) return this.#entry(path)?.kind;
    if (this.#known.has(path)) return this.#known.get(path)?.kind;
    const absolute = this.absolute(path);
    return absolute === undefined ? undefined : kindOf(stat(absolute));
  }

  read(path: string): string | undefined {
    const absolute = this.absolute(path);
    const refusal = this.#unlistable.get(path);
    if (refusal) throw new UnreadableFile(path, refusal);
    if (absolute === undefined || this.kind(path) !== "file") return undefined;
    if (!this.#isAllowed(path)) throw new UnreadableFile(path, "it is a link to a file outside the project");
    let raw: string | undefined;
    try {
      raw = readWithinLimit(absolute);
    } catch (error) {
      throw new UnreadableFile(path, systemReasonOf(error));
    }
    if (raw === undefined) throw tooLarge(path);
    return cleanText(path, raw);
  }

  brokenLinks(folder: string): readonly BrokenLink[] {
    if (this.#isAllowed(folder)) this.#entries(folder);
    return this.#broken.get(folder) ?? [];
  }

  isTracked(path: string): boolean {
    return this.#tracked().has(path);
  }

  locate(absolutePath: string): string | undefined {
    const { root, home, moved = [] } = this.options;
    const mounts: [string, string | undefined][] = [...moved, ["", root], ["~", home]];
    for (const [prefix, folder] of mounts) {
      const below = folder === undefined ? undefined : pathBelow(folder, absolutePath);
      if (below !== undefined) return below ? childOf(prefix, below) : prefix;
    }
    return undefined;
  }

  /** Undefined for a home path when the user's files are left out. */
  absolute(path: string): string | undefined {
    const { root, home, moved = [] } = this.options;
    if (!isInHome(path)) return `${root}/${path}`;
    if (home === undefined) return undefined;
    for (const [prefix, folder] of moved) if (isWithin(prefix, path)) return join(folder, path.slice(prefix.length));
    return join(home, path.slice(1));
  }

  #readFolder(folder: string, absolute: string): Entry[] {
    const entries: Entry[] = [];
    const broken: BrokenLink[] = [];
    for (const entry of readdirSync(absolute, { withFileTypes: true })) {
      const { name } = entry;
      const linked = entry.isSymbolicLink();
      const stats = linked ? stat(join(absolute, name)) : entry;
      const kind = kindOf(stats);
      if (kind) entries.push({ name, kind, linked });
      else if (!stats) broken.push({ file: childOf(folder, name), target: readlinkSync(join(absolute, name)) });
    }
    if (broken.length > 0) this.#broken.set(folder, broken);
    return entries.sort((a, b) => compareText(a.name, b.name));
  }

  #entry(path: string): Entry | undefined {
    if (!this.#known.has(path)) this.#entries(folderOf(path));
    return this.#known.get(path);
  }

  #isAllowed(path: string): boolean {
    return isInHome(path) || this.#boundary(path) !== undefined;
  }

  /** A skill's folder, or a `skills` folder of them. */
  #holdsSkills(folder: string): boolean {
    const isSkill = (path: string): boolean => this.kind(`${path}/SKILL.md`) === "file";
    if (isSkill(folder)) return true;
    const children = baseName(folder) === "skills" ? this.#entries(folder) : [];
    return children.some(({ name }) => isSkill(`${folder}/${name}`));
  }
}

const scratch = lazy(() => Buffer.allocUnsafeSlow(LIMITS.fileBytes + 1));

/** Undefined for a larger file. Asking for the size first would cost half as much again. */
function readWithinLimit(absolute: string): string | undefined {
  const bytes = scratch();
  const file = openSync(absolute, "r");
  try {
    let size = 0;
    for (let added = -1; added !== 0; size += added) added = readSync(file, bytes, size, bytes.length - size, size);
    return size > LIMITS.fileBytes ? undefined : bytes.toString("utf8", 0, size);
  } finally {
    closeSync(file);
  }
}

function stat(absolute: string): Stats | undefined {
  try {
    return statSync(absolute, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

const kindOf = (entry: Stats | Dirent | undefined): Entry["kind"] | undefined =>
  entry?.isFile() ? "file" : entry?.isDirectory() ? "folder" : undefined;
