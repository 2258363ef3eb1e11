import type { Cache } from "./cache.ts";
import type { Agent, Definition, Skill } from "./definition.ts";
import type { Document } from "./document.ts";
import type { BrokenLink, Files } from "./files.ts";

export interface ScriptFile {
  readonly file: string;
  /** The user named this very file. */
  readonly isNamed: boolean;
  /** The user named a folder that holds it. */
  readonly isInNamedFolder: boolean;
  /** It is ignored or excluded. Costs more than a look into the file. */
  isLeftOut(): boolean;
}

/** Everything that was found in a project and the home folder. */
export interface Workspace {
  readonly files: Files;
  /** Costly work on texts goes through this, so that a later run need not do it again. */
  readonly results: Cache;
  /** Skills and commands: the project's first, each group by path. Copies count once. */
  readonly skills: readonly Skill[];
  readonly agents: readonly Agent[];
  /** Every Markdown file of the project that is not ignored or excluded, by path. */
  readonly markdownFiles: readonly string[];
  /** The project's JavaScript, TypeScript, Python and shell files. */
  readonly scripts: readonly ScriptFile[];
  /** The files in which its packages list their dependencies. */
  readonly manifests: readonly string[];
  /** A skill's file in the wrong case, which no harness loads on Linux. */
  readonly misnamed: readonly string[];
  /** The project's folders that have a plugin's manifest or a marketplace. */
  readonly pluginFolders: readonly string[];
  readonly brokenLinks: readonly BrokenLink[];
  /** The folders of harnesses or programs of which nothing is known, such as `.factory`. */
  readonly unknownHomes: readonly string[];
  /** Folders of test data that hold skills, and were not entered. */
  readonly testData: readonly string[];
  /** Why each file that was asked for could not be read. Grows as documents are opened. */
  readonly unreadable: ReadonlyMap<string, string>;
  /** Read once. Undefined if the file is missing or unreadable. */
  document(file: string): Document | undefined;
  /** A JSON, TOML or YAML file, read once. Undefined if it is missing, or broken and then listed in `unreadable`. */
  settings(file: string): Readonly<Record<string, unknown>> | undefined;
  /** The definition whose file this is, or a copy of it. */
  definedIn(file: string): Definition | undefined;
}

/** A file or folder that was not searched, or not wholly. */
export interface NotRead {
  readonly file: string;
  /** As a clause. */
  readonly reason: string;
}
