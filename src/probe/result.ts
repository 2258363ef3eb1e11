import type { Snapshot } from "../model/scope.ts";
import type { Span } from "../model/span.ts";
import type { Risk } from "../model/verdict.ts";

export interface Load {
  readonly skill: string;
  /** "not offered": the worker had no way even to ask. */
  readonly outcome: "loaded" | "refused" | "not offered";
}

/** What the real harness sent one worker. Lists of names are sorted. */
export interface Observation {
  readonly skills: readonly string[];
  readonly bundledSkills: readonly string[];
  readonly preloaded: readonly string[];
  readonly rules: readonly string[];
  readonly subagents: readonly string[];
  readonly canLoadSkills: boolean;
  readonly canDelegate: boolean;
  readonly loads: readonly Load[];
}

export interface ProbedWorker {
  readonly agent: string;
  readonly site: Span | undefined;
  /** The site's risk, judged again with what was observed. */
  readonly risk: Risk | undefined;
  /** It can load some skill. */
  readonly isOpen: boolean;
  readonly observed: Observation;
  /** Where it departs from what `scope` predicts, as clauses. */
  readonly differences: readonly string[];
  /** Why it fails the probe, as clauses. */
  readonly failures: readonly string[];
}

export interface Skipped {
  readonly what: string;
  readonly reason: string;
}

export interface SiteCount {
  /** Some worker of the site can load a skill. */
  readonly open: number;
  readonly closed: number;
  /** The site was skipped, or one of its workers was not seen. */
  readonly unknown: number;
}

export interface ProbeResult {
  readonly title: string;
  readonly outcome: "passed" | "failed" | "inconclusive";
  /** Why it is inconclusive, as clauses. */
  readonly reasons: readonly string[];
  readonly workers: readonly ProbedWorker[];
  readonly sites: SiteCount;
  readonly skipped: readonly Skipped[];
  /** What the harness asked the network for. None of it was passed on. */
  readonly refused: readonly string[];
  /** What each agent was shown, with the harness and its version. */
  readonly snapshot: Snapshot;
}
