import type { Definition } from "./definition.ts";
import type { HarnessId } from "./harness.ts";

/** A yes or no, with the file, key or default that decides it, as a clause. */
export interface Fact {
  readonly value: boolean;
  readonly reason: string;
}

/** A name on one of a worker's lists, or kept off it, and why. */
export interface Reasoned {
  readonly name: string;
  readonly reason: string;
}

export const SCOPE_LISTS = ["skills", "rules", "subagents", "preloaded"] as const;
export type ScopeList = (typeof SCOPE_LISTS)[number];

/** What one agent is shown when it starts. Lists are sorted. */
export interface AgentScope extends Readonly<Record<ScopeList, readonly string[]>> {
  /** It gets the skill menu as a whole, so a new skill reaches it unasked. */
  readonly inherit: boolean;
  /** Its file or the settings decide `inherit`. Otherwise a default of the harness does. */
  readonly declared: boolean;
  readonly canLoadSkills: boolean;
  readonly canDelegate: boolean;
}

/** Ways to start a worker, other than the plain call, that change what it gets. */
export const LAUNCH_WAYS = ["teammate", "workflow"] as const;
export type LaunchWay = (typeof LAUNCH_WAYS)[number];

/** The choices that a snapshot was taken with, so that it can be taken again. */
export interface SnapshotOptions {
  readonly harnessVersion?: string | undefined;
  readonly inheritDefault?: boolean | undefined;
  readonly as?: LaunchWay | undefined;
  /** False if the home folder was left out. */
  readonly user?: boolean | undefined;
}

export const SNAPSHOT_VERSION = 1;

export interface Snapshot {
  readonly harness: HarnessId;
  readonly harnessVersion?: string | undefined;
  readonly options?: SnapshotOptions | undefined;
  readonly agents: ReadonlyMap<string, AgentScope>;
  readonly bundledSkills: readonly string[];
  /** Each agent file that the harness does not load as written, and each unreadable file, with the cause. */
  readonly problems?: ReadonlyMap<string, string> | undefined;
}

/** One agent's scope with a reason for each part. */
export interface ExplainedScope extends Readonly<Record<ScopeList, readonly Reasoned[]>> {
  readonly name: string;
  /** Its file, or a few words for a worker that has none. */
  readonly origin: string;
  readonly declared: boolean;
  readonly inherit: Fact;
  readonly canLoadSkills: Fact;
  readonly canDelegate: Fact;
  readonly getsRules: Fact;
  readonly bundledSkills: readonly string[];
  /** Skills that are in the harness's folders and not in this agent's first listing. */
  readonly notShown: readonly Reasoned[];
}

/** One difference between two snapshots. */
export interface ScopeChange {
  readonly agent: string;
  readonly field: "agent" | "inherit" | ScopeList | "canLoadSkills" | "canDelegate";
  /** The agent or name was added, or the switch went from false to true. */
  readonly gained: boolean;
  /** Set for a change to a list. */
  readonly name?: string;
}

/** A key that looks like a restriction, and that a harness does not treat as one. */
export interface IgnoredSetting {
  readonly key: string;
  /** What happens instead, as a sentence with no full stop. */
  readonly message: string;
  /** The exact line to write. */
  readonly help: string;
  /** Other readings of the key are plausible, or no worker gains anything by it today. */
  readonly doubtful?: boolean;
}

/** Two things that answer to one name on a harness. */
export interface NameClash {
  readonly harness: HarnessId;
  readonly name: string;
  /** The name comes from the file's path, and not from its `name` key. */
  readonly namedByPath: boolean;
  /** The project's definition to report. */
  readonly definition: Definition;
  readonly file: string;
  readonly other:
    | { readonly kind: Definition["kind"]; readonly file: string }
    | { readonly kind: "built-in command" | "bundled skill" | "built-in worker"; readonly file?: undefined };
  /** With "depends", some sessions or installations have both, and others only one. */
  readonly winner: "this" | "other" | "both listed" | "unknown" | "depends";
  /** The two seem to be copies for different harnesses. */
  readonly isPort: boolean;
}
