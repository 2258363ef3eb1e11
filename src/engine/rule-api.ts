// All that a rule may import.
import type { Project } from "../analysis/project.ts";
import type { Problem, RuleId, Severity } from "../model/finding.ts";

export type { Handover } from "../analysis/delegation.ts";
export { looseName } from "../analysis/scope/names.ts";
export { rootOf } from "../analysis/scope/placing.ts";
export { ordersLaunch } from "../analysis/sites/orders-launch.ts";
export { CUTS } from "../analysis/sites/score.ts";
export { signOfPlainInstall } from "../analysis/workers/plain-install.ts";
export { searchOf, type Wording, type WorkerText } from "../analysis/workers/texts.ts";
export * from "../analysis/workers/usage.ts";
export { type Cache, computation } from "../model/cache.ts";
export * from "../model/collections.ts";
export * from "../model/definition.ts";
export type * from "../model/document.ts";
export type * from "../model/equipment.ts";
export * from "../model/finding.ts";
export * from "../model/harness.ts";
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
export { type Outline, outlineOf } from "../text/outline.ts";
export { languageOf, leadInOf, sectionOf } from "../text/passages.ts";
export { polarityOf } from "../text/polarity.ts";
export { anyOf, escapeRegExp, matchesOf } from "../text/search.ts";
export { sectionKindAt } from "../text/sections.ts";
export { sentenceAt, splitSentences } from "../text/sentences.ts";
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
export { fieldText } from "../model/definition.ts";
