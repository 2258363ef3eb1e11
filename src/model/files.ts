export interface Entry {
  readonly name: string;
  readonly kind: "file" | "folder";
  /** The entry is a symbolic link, and `kind` is that of its target. */
  readonly linked?: boolean;
}

/** A symbolic link that leads nowhere. */
export interface BrokenLink {
  readonly file: string;
  /** As the link spells it. */
  readonly target: string;
}

/** A read-only view of a project and the home folder (`~/…`): a disk, a git index, a revision or memory. */
export interface Files {
  /** Sorted by name. Empty if there is no such folder. */
  list(folder: string): readonly Entry[];
  kind(path: string): Entry["kind"] | undefined;
  /**
   * The text with no byte order mark and "\n" line ends; undefined if there is no such file.
   * @throws UnreadableFile, also for a folder that `list` was not allowed into.
   */
  read(path: string): string | undefined;
  /** The links in a folder that `list` leaves out. */
  brokenLinks(folder: string): readonly BrokenLink[];
  /** git tracks this Markdown or TOML file, or one in this folder. May ask git. */
  isTracked(path: string): boolean;
  /** The same string for all paths that lead to one file or folder. */
  identity(path: string): string;
  /** The project or home path of an absolute path that a settings file names, if it has one. */
  locate(absolutePath: string): string | undefined;
}
