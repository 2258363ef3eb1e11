import type { Document, FrontMatterProblem } from "./document.ts";
import type { HarnessId } from "./harness.ts";
import type { Span } from "./span.ts";

export type Origin = "project" | "user" | "plugin";

export interface Plugin {
  readonly name: string;
  readonly folder: string;
}

/** One place at which a definition is found. */
export interface Placement {
  readonly file: string;
  /** The harnesses that own the folder. Empty for a source folder, which counts as installed in all of them. */
  readonly harnesses: readonly HarnessId[];
  /** The name that the path gives: a skill's folder, a command's `group:stem` or an agent's stem. */
  readonly pathName: string;
  readonly origin: Origin;
  readonly plugin: Plugin | undefined;
  /** An agent's file among a skill's own files, where no harness looks for agents. */
  readonly insideSkill?: boolean | undefined;
  /** The file is the harness's settings, which have an entry for it. */
  readonly inSettings?: boolean;
  /** The file is a saved workflow's script. It counts as a command. */
  readonly isWorkflow?: boolean | undefined;
}

interface Defined {
  /** What a person calls it, with no plugin prefix. A harness may list it under another name. */
  readonly name: string;
  /** Every spelling that refers to it: the name, its folder or file stem, and each with the plugin prefix. */
  readonly aliases: readonly string[];
  /** As written; empty if there is none. */
  readonly description: string;
  readonly file: string;
  /** `file` first, then its symlinked and identical copies. */
  readonly placements: readonly Placement[];
  /** "plugin" means installed in the home folder; a plugin's source is "project". */
  readonly origin: Origin;
  readonly plugin: Plugin | undefined;
  /** The front matter, or the whole of a TOML file. Has no prototype. */
  readonly fields: Readonly<Record<string, unknown>>;
  readonly document: Document;
  /** Set for an agent that a settings file defines. `fields` stand there, and `document` is only its prompt. */
  readonly entry?: Span;
}

/** Something on the skill menu. Harnesses list commands there too. */
export interface Skill extends Defined {
  readonly kind: "skill" | "command";
}

export interface Agent extends Defined {
  readonly kind: "agent";
}

export type Definition = Skill | Agent;

/** A key's text, or its list's texts with commas between. YAML may put anything there. */
export const fieldText = ({ fields }: Pick<Definition, "fields">, key: string): string =>
  [fields[key]]
    .flat()
    .filter((item) => typeof item === "string")
    .join();

export const isWorkflow = ({ placements }: Definition): boolean => placements[0]?.isWorkflow === true;

/** "plugin:skill" without its prefix. */
export const bareName = (name: string): string => name.slice(name.lastIndexOf(":") + 1);

/** The `key: value` line that a fault in the front matter belongs to. */
export function looseLineOf({ document }: Definition, { line }: FrontMatterProblem): string {
  const above = document.text.slice(0, document.offsetOfLine(line + 1)).split("\n");
  return above.findLast((text) => /^[\w-]+:/.test(text)) ?? "";
}
