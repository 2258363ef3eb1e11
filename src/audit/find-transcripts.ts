import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { resolve, sep } from "node:path";
import type { ThreadHeader, TranscriptFormat } from "../harness/transcript.ts";
import { compareText, groupBy } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { memo } from "../model/lazy.ts";
import { folderOf } from "../model/paths.ts";
import { type DiskFiles, pathBelow } from "../workspace/disk-files.ts";
import type { LineReader } from "./lines.ts";
import type { SkippedFile } from "./result.ts";
import { ThreadRecord } from "./thread-record.ts";
import { TranscriptFile } from "./transcript-file.ts";

interface Headed {
  readonly path: string;
  readonly format: TranscriptFormat;
  readonly header: ThreadHeader;
}

const UNSEARCHED_FOLDERS = ["node_modules", ".git"];
const NO_CONTEXT = { line: () => 0, shared: (text: string) => text, launched() {}, finished() {} };

const realPath = (path: string): string => realpathSync.native(path).replaceAll(sep, "/");

/** A session's folder follows its file at once, so that its launches need not be kept for long. */
const orderOf = (entry: Dirent): string => (entry.isDirectory() ? `${entry.name}/` : entry.name);

export const reasonOf = (error: unknown): string => {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (syscall === undefined) throw error;
  return `it cannot be read (${code})`;
};

/** Finds transcript files, each parent before its workers where their names allow. Paths are real, with "/". */
export class TranscriptFinder {
  /** Folders that could not be searched. */
  readonly skipped: SkippedFile[] = [];

  constructor(private readonly lines: LineReader) {}

  /**
   * All that lies in a folder; a file with the workers that descend from it.
   * @throws UserError
   */
  named(paths: readonly string[], cwd: string): string[] {
    const named = paths.map((path) => {
      const absolute = resolve(cwd, path.replaceAll("\\", "/"));
      const stats = this.#stat(absolute);
      if (!stats) throw new UserError(`${path}: no such file or folder`);
      return { absolute, stats };
    });
    const childrenBelow = memo((folder: string) => childrenOf(this.#headedBelow(folder)));
    const childrenIn = memo((folder: string) => childrenOf(this.#headedBelow(folder, false)));
    const found = named.flatMap(({ absolute, stats }) => {
      if (stats.isDirectory()) return this.#below(absolute);
      // A pipe can be read only once.
      if (!stats.isFile()) return absolute;
      const path = realPath(absolute);
      const [headed] = this.#headed(path);
      const folder = headed?.format.workersFolder(path, headed.header);
      if (!headed || !folder) return path;
      const isBeside = headed.format.keepsWorkersBeside && headed.header.parent === undefined;
      return withDescendants([headed], [childrenBelow(folder), ...(isBeside ? [childrenIn(folderOf(path))] : [])]);
    });
    return [...new Set(found)];
  }

  /** The sessions that were started in a project or below it, and their workers. */
  ofProject(root: string, files: DiskFiles, formats: readonly TranscriptFormat[]): string[] {
    return formats.flatMap((format) => {
      const all = format.foldersFor(root, files).flatMap((folder) => this.#headedBelow(files.absolute(folder) ?? ""));
      const own = all.filter(({ header: { cwd } }) => cwd && pathBelow(root, cwd) !== undefined);
      const chosen = new Set(withDescendants(own, [childrenOf(all)]));
      return all.flatMap(({ path }) => (chosen.delete(path) ? path : []));
    });
  }

  #headedBelow(path: string, isDeep = true): Headed[] {
    return this.#below(path, isDeep).flatMap((file) => this.#headed(file));
  }

  /** Reads only as far as the first thread's header. */
  #headed(path: string): Headed[] {
    const found: Headed[] = [];
    try {
      new TranscriptFile(path, this.lines).read(
        (header, format) => {
          found.push({ path, format, header });
          return new ThreadRecord(header, NO_CONTEXT);
        },
        () => found.length > 0,
      );
    } catch (error) {
      this.skipped.push({ file: path, reason: reasonOf(error) });
    }
    return found.slice(0, 1);
  }

  #below(start: string, isDeep = true, seen = new Set<string>()): string[] {
    const stats = this.#stat(start);
    if (!stats) return [];
    const path = realPath(start);
    if (!stats.isDirectory()) return stats.isFile() && /\.jsonl$/i.test(start) ? [path] : [];
    if (seen.has(path)) return [];
    seen.add(path);
    try {
      return readdirSync(path, { withFileTypes: true })
        .sort((a, b) => compareText(orderOf(a), orderOf(b)))
        .flatMap((entry) => {
          if (entry.isFile()) return /\.jsonl$/i.test(entry.name) ? `${path}/${entry.name}` : [];
          if (!isDeep || UNSEARCHED_FOLDERS.includes(entry.name)) return [];
          return this.#below(`${path}/${entry.name}`, isDeep, seen);
        });
    } catch (error) {
      this.skipped.push({ file: path, reason: reasonOf(error) });
      return [];
    }
  }

  #stat(path: string): Stats | undefined {
    try {
      return statSync(path, { throwIfNoEntry: false });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EACCES")
        this.skipped.push({ file: path, reason: reasonOf(error) });
      return undefined;
    }
  }
}

type Children = ReadonlyMap<string | undefined, readonly Headed[]>;

const childrenOf = (all: readonly Headed[]): Children => groupBy(all, ({ header }) => header.parent);

function withDescendants(seeds: readonly Headed[], places: readonly Children[]): string[] {
  const family = new Set(seeds);
  for (const { header } of family) {
    const names = [header.id, ...(header.aliases ?? [])];
    for (const child of places.flatMap((children) => names.flatMap((name) => children.get(name) ?? [])))
      family.add(child);
  }
  return [...family].map(({ path }) => path);
}
