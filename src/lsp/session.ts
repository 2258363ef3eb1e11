import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { CheckerOptions } from "../engine/checker.ts";
import { systemReasonOf } from "../model/errors.ts";
import { pathBelow } from "../workspace/disk-files.ts";
import { type Location, locateProject } from "../workspace/locate.ts";
import { standsAlone } from "../workspace/root.ts";
import type { WatchEvents } from "../workspace/watcher.ts";
import { LiveProject, type OpenFile } from "./live-project.ts";
import { type Address, addressOf, nearestExisting, realPathOf } from "./paths.ts";

export interface SessionOptions extends CheckerOptions {
  /** False leaves out the home folder. */
  readonly user: boolean;
}

const DEFINES_SOMETHING = /[\\/](?:SKILL\.md|(?:agent|command)s?[\\/][^\\/]+\.(?:md|toml))$/;

/** The folders and files that the editor has open, and the projects that they belong to. */
export class Session {
  readonly #folders = new Map<string, Address>();
  readonly #files = new Map<string, OpenFile>();
  readonly #projects = new Map<string, LiveProject>();
  /** By the URI of a folder or an open file. */
  readonly #owners = new Map<string, LiveProject>();

  constructor(
    private readonly options: SessionOptions,
    private readonly events: WatchEvents & { onProblem(message: string): void },
  ) {}

  get projects(): LiveProject[] {
    return [...this.#projects.values()];
  }

  get openFiles(): OpenFile[] {
    return [...this.#files.values()];
  }

  openFile(uri: string): OpenFile | undefined {
    return this.#files.get(uri);
  }

  projectOf(uri: string): LiveProject | undefined {
    return this.#owners.get(uri);
  }

  changeFolders(added: readonly string[], removed: readonly string[]): void {
    for (const uri of removed) this.#folders.delete(uri);
    for (const folder of added.flatMap((uri) => addressOf(uri) ?? [])) this.#folders.set(folder.uri, folder);
    this.#assignProjects();
  }

  setText(uri: string, version: number, text: string): void {
    const known = this.#files.get(uri);
    const address = known ?? addressOf(uri);
    if (!address) return;
    this.#files.set(uri, { ...address, version, text });
    if (!known) this.#assignProjects();
    this.#textChanged(address);
  }

  close(uri: string): void {
    const address = this.#files.get(uri);
    if (!address) return;
    this.#files.delete(uri);
    this.#assignProjects();
    this.#textChanged(address);
  }

  diskChanged(): void {
    for (const project of this.#projects.values()) project.diskChanged();
    this.#assignProjects();
  }

  end(): void {
    this.#folders.clear();
    this.#files.clear();
    this.#assignProjects();
  }

  /** A file of a project, spelt as the editor spells it, which may be by way of a link. */
  addressIn(project: LiveProject, file: string): Address | OpenFile {
    const real = realPathOf(project.absolute(file));
    const open = this.openFiles.find((each) => each.real === real);
    if (open) return open;
    const [path = real] = [...this.#folders.values()].flatMap((folder) => {
      const below = pathBelow(folder.real, real);
      return below === undefined ? [] : join(folder.path, below);
    });
    return { uri: pathToFileURL(path).href, path, real };
  }

  #textChanged(address: Address): void {
    for (const project of this.#projects.values()) if (project.fileOf(address)) project.textChanged();
  }

  /** Opens the projects that are needed, and ends the rest. */
  #assignProjects(): void {
    const located = [
      ...[...this.#folders.values()].map(
        ({ uri, path }) => [uri, existsSync(path) ? this.#locate(path) : undefined] as const,
      ),
      ...this.openFiles.map((open) => [open.uri, this.#locateFile(open)] as const),
    ];
    this.#owners.clear();
    for (const [uri, location] of located) {
      if (!location) continue;
      const project =
        this.#projects.get(location.root) ?? new LiveProject(location, this.options, () => this.openFiles, this.events);
      this.#projects.set(location.root, project);
      this.#owners.set(uri, project);
    }
    const needed = new Set(this.#owners.values());
    for (const [root, project] of this.#projects) {
      if (!needed.has(project) && this.#projects.delete(root)) project.stopWatching();
    }
  }

  /** The project that `briefcheck check` would take, run in `cwd`. */
  #locate(cwd: string, ...paths: string[]): Location | undefined {
    try {
      return { ...locateProject({ cwd, paths, user: this.options.user }), named: [] };
    } catch (error) {
      // One folder that cannot be entered must not stop the others.
      this.events.onProblem(`${paths[0] ?? cwd} is not checked: ${systemReasonOf(error)}`);
      return undefined;
    }
  }

  #locateFile({ path, real }: Address): Location | undefined {
    const [inFolder] = [...this.#folders.values()]
      .sort((a, b) => b.real.length - a.real.length)
      .flatMap((folder) => {
        const below = pathBelow(folder.path, path) ?? pathBelow(folder.real, real);
        return below === undefined || !existsSync(folder.real) ? [] : { cwd: folder.real, below };
      });
    if (inFolder) return this.#locate(inFolder.cwd, nearestExisting(dirname(join(inFolder.cwd, inFolder.below))));
    const location = this.#locate(nearestExisting(dirname(real)));
    if (!location) return undefined;
    // A note in the home folder or in /tmp must not start a walk of all that lies there.
    const isProject = standsAlone(location.root) || (DEFINES_SOMETHING.test(real) && existsSync(dirname(real)));
    return isProject && location.root !== realPathOf(homedir()) ? location : undefined;
  }
}
