import type { Definition } from "./definition.ts";

/** A kind of work that takes a tool, whatever a harness calls that tool. */
export type Ability = "run" | "read" | "write" | "fetch" | "search";

/** Why a worker cannot do something. */
export interface Lack {
  /** The tool that it would need. */
  readonly tool: string;
  /** As a clause: "its `tools` lacks `Bash`". */
  readonly reason: string;
  /** The exact line to write, as a sentence. */
  readonly help: string;
  /** "unsure": the fact is not measured, or another tool may serve. "detour": it can, by a way that was not meant. */
  readonly certainty: "certain" | "unsure" | "detour";
}

/** An entry of an agent's `tools` that grants nothing. */
export interface DeadEntry {
  readonly written: string;
  /** The key that has it, if not `tools`. */
  readonly key?: string;
  /** As a clause. */
  readonly reason: string;
  /** The entry that grants what was meant. */
  readonly meant?: string | undefined;
  /** What to do where no other entry would serve, as a sentence. */
  readonly help?: string;
  /** `meant` is the same name, spelt as the harness wants it. */
  readonly isRespelling?: boolean;
}

/** What one type of worker can do with its tools. */
export interface Equipment {
  /** Undefined if it has the ability, or may have. */
  lacks(ability: Ability): Lack | undefined;
  /** Undefined also for a name that is no tool of the harness, or one for skills, workers or questions. */
  lacksTool(name: string): Lack | undefined;
  /** The harness's own tools for which `lacksTool` has an answer. */
  withheld(): readonly string[];
  deadEntries(): readonly DeadEntry[];
}

/** Where a text stands: in the body of a definition, or in a file that is opened with a tool. */
export type TextPlace = Pick<Definition, "kind" | "plugin"> | "opened file";

/** A variable that a harness replaces in some texts before the model reads them. */
export interface Variable {
  readonly name: string;
  readonly standsFor: "plugin folder" | "plugin data" | "skill folder" | "project folder" | "arguments";
  /** The one spelling that is replaced. */
  readonly written: string;
  isReplacedIn(place: TextPlace): boolean;
}

/** What holds for every worker of a harness, whatever its tools. Each part is set only where it was measured. */
export interface WorkerLimits {
  /** The tool for questions to the user, which no worker gets but those named. */
  readonly asking?: { readonly tool: string; readonly keptBy: readonly string[] };
  readonly variables?: readonly Variable[];
  /** A plugin's agent is found only by its full name. */
  readonly needsPluginPrefix?: boolean;
  /** Launches past this many at once are refused. */
  readonly mostAtOnce?: number;
}

/** The room that a harness gives the skill listing. */
export interface ListingBudget {
  readonly characters: number;
  /** Where the number comes from, as a phrase: "on the default model". */
  readonly source: string;
  /** What the harness's own skills take of it. */
  readonly reserved: number;
  /** What a skill takes with its name alone, and what its description adds. */
  costOf(name: string, description: string): { readonly name: number; readonly description: number };
  /** The line with which a user makes room for this many characters, as a clause. */
  howToRaise(characters: number): string;
}
