import type { Skill } from "./definition.ts";
import type { Launch, Site } from "./site.ts";
import type { Range } from "./span.ts";
import type { Worker } from "./worker.ts";

/** From least to most. */
export const RISKS = ["none", "low", "medium", "high"] as const;
export type Risk = (typeof RISKS)[number];

export const compareRisk = (a: Risk, b: Risk): number => RISKS.indexOf(a) - RISKS.indexOf(b);

/** From weakest to strongest. */
export const GUARD_LEVELS = ["none", "partial", "full"] as const;
export type GuardLevel = (typeof GUARD_LEVELS)[number];

export interface Guard {
  readonly level: GuardLevel;
  /** The sentences that make the guard, which are left out of scoring. */
  readonly sentences: readonly Range[];
  /** Names that a full guard exempts, as written. */
  readonly allowed: readonly string[];
  /** Names that it bans one by one, as written. */
  readonly banned: readonly string[];
  /** Plugins whose skills it bans all together. */
  readonly bannedPlugins: readonly string[];
  readonly bansSpawning: boolean;
}

/** A place where a text names an installed skill. The range is the name or path, without sigil or backticks. */
export interface Mention extends Range {
  readonly skill: Skill;
  readonly written: string;
  readonly form: "slash" | "dollar" | "call" | "code" | "prose" | "skill-file" | "skill-folder";
  /** Whether the text asks its reader to use the skill, forbids it, or only refers to it. */
  readonly intent: "asks" | "bans" | "cites";
  /** It asks plainly: this is no pointer, advice or sample. */
  readonly isOrder: boolean;
  /** It holds only in some cases. */
  readonly isOptional: boolean;
  /** The reader may take another means, which is no skill. */
  readonly hasOtherMeans: boolean;
  /** It stands in a fence, an example or a comment. */
  readonly isSample: boolean;
}

/** Why a load would do harm: the skill is the worker's own host, launches workers, or has side effects. */
export type Harm = "host" | "delegates" | "acts";

/** What one feature of a brief and a description adds to the log-odds of a load. */
export interface Contribution {
  /** As a phrase: "shared words". */
  readonly feature: string;
  readonly value: number;
  readonly logOdds: number;
}

export interface Match {
  readonly name: string;
  /** Undefined for a harness's bundled skill. */
  readonly skill: Skill | undefined;
  /** The text that the brief was compared with. */
  readonly description: string;
  /** The fitted chance that a worker who is offered the skill loads it. */
  readonly score: number;
  /** How the score came about, largest part first. It is the logistic function of their sum. */
  contributions(): readonly Contribution[];
  readonly strength: "weak" | "strong";
  /** It is strong, and a sentence of the brief gives the skill's own order. */
  readonly isOrdered: boolean;
  /** The worker is shown this skill and can load it. */
  readonly visible: boolean;
  readonly intended: boolean;
  /** Shared words as the brief spells them, in lower case, heaviest first. */
  readonly terms: readonly string[];
  readonly bundled: boolean;
  readonly catchAll: boolean;
  readonly isHost: boolean;
  /** The guard bans this skill: in general, by name or by plugin. */
  readonly closed: boolean;
  /** Undefined if a load would do none, is intended or cannot happen. */
  readonly harm: Harm | undefined;
  /** The risk that this match alone gives the worker. */
  readonly risk: Risk;
}

export interface Verdict {
  /** The judged text: a worker's briefs joined by a blank line. All ranges here refer to it. */
  readonly text: string;
  readonly guard: Guard;
  readonly risk: Risk;
  /** Riskiest first, then by score. */
  readonly matches: readonly Match[];
  readonly mentions: readonly Mention[];
  /** The worker is given, or sent to, the host's own file. */
  readonly handoff: boolean;
}

export interface JudgedLaunch extends Launch {
  readonly worker: Worker;
  readonly verdict: Verdict;
}

export interface JudgedSite extends Site {
  readonly launches: readonly JudgedLaunch[];
  /** The riskiest launch. */
  readonly worst: JudgedLaunch;
  readonly risk: Risk;
  /** The weakest guard among its launches. */
  readonly guard: GuardLevel;
  /** The best match for each skill over all launches, riskiest first. */
  readonly matches: readonly Match[];
}
