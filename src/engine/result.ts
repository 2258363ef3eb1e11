import type { Project } from "../analysis/project.ts";
import { compareSeverity, type Severity } from "../model/finding.ts";
import type { Rename } from "../model/rename.ts";
import type { Unsure } from "../model/site.ts";
import type { JudgedSite } from "../model/verdict.ts";
import type { Config } from "../workspace/config.ts";
import type { Identity, Reported } from "./identity.ts";

export type { Reported };

/** What one run of `check` found. Every report and the UI are made from this. */
export interface CheckResult {
  readonly project: Project;
  readonly config: Config;
  /** The paths that the report is about; empty for the whole project. */
  readonly named: readonly string[];
  /** Those in the paths that were named, by place. */
  readonly sites: readonly JudgedSite[];
  /** The places there that may launch a worker, and were not judged. */
  readonly unsure: readonly Unsure[];
  /** What is left to act on, by place. */
  readonly findings: readonly Reported[];
  readonly hidden: {
    readonly suppressed: readonly Reported[];
    readonly baselined: readonly Reported[];
    /** Already there at the revision compared with. */
    readonly old: readonly Reported[];
  };
  /** Entries of the baseline that match no finding. */
  readonly staleBaseline: readonly Identity[];
  /** Set when only what is new is reported. */
  readonly comparison?: { readonly base: string; readonly renames: readonly Rename[] } | undefined;
}

export const fails = ({ findings, config }: CheckResult, failOn: Severity = config.failOn ?? "error"): boolean =>
  findings.some(({ severity, personal }) => !personal && compareSeverity(severity, failOn) >= 0);
