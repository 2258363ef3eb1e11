// All that a rule may import.
import type { Project } from "../analysis/project.ts";
import type { Problem, RuleId, Severity } from "../model/finding.ts";

export type { Handover } from "../analysis/delegation.ts";
export { ordersLaunch } from "../analysis/scope/fan-out.ts";
export * from "../model/collections.ts";
export * from "../model/definition.ts";
export type * from "../model/document.ts";
export * from "../model/finding.ts";
export type * from "../model/harness.ts";
export * from "../model/lazy.ts";
export * from "../model/nearest-name.ts";
export * from "../model/paths.ts";
export type * from "../model/scope.ts";
export type * from "../model/site.ts";
export type * from "../model/span.ts";
export type * from "../model/suppression.ts";
export * from "../model/verdict.ts";
export * from "../model/wording.ts";
export type * from "../model/worker.ts";
export { addToList, removeFromList, setField } from "../parse/field-edits.ts";
export * from "./site-problems.ts";
export type { Project };

export interface Rule {
  readonly id: RuleId;
  /** What it finds, as a phrase. */
  readonly summary: string;
  /** A problem may carry its own. */
  readonly severity: Severity;
  check(project: Project): Iterable<Problem>;
}
