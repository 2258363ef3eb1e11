import type { Skill } from "../model/definition.ts";
import { compareRisk, type GuardLevel, type Match, RISKS, type Risk } from "../model/verdict.ts";
import type { Worker } from "../model/worker.ts";
import { isReference } from "./overlap/clauses.ts";
import type { Resemblance } from "./resemblance.ts";

/** A described brief is prose about what to tell the worker, which the parent puts in its own words. A sample may never be sent. */
export type BriefKind = "written" | "described" | "sample" | "improvised" | "fork";

export interface Circumstances {
  readonly guard: GuardLevel;
  readonly kind: BriefKind;
  readonly host: Skill | undefined;
}

const stepDown = (risk: Risk): Risk => RISKS[RISKS.indexOf(risk) - 1] ?? "none";

/** Reference material says what each thing does, in the words of the skill that does it, and asks for none of them. */
const isManual = (host: Skill | undefined): boolean => host !== undefined && isReference(host.name, host.description);

/** The risk of a match that the brief does not intend. */
export function riskOfMatch(
  match: Resemblance,
  { isNameOnly, closed }: { readonly isNameOnly: boolean; readonly closed: boolean },
  { kind, host }: Circumstances,
): Risk {
  // Copies of the host count too, such as those of other releases.
  if (!match.visible || (kind === "fork" && match.name === host?.name)) return "none";
  if (closed) return "low";
  // Our summary of a bundled skill and the directive of an improvised launch only stand in for the real words.
  const isSure = match.strength === "strong" && !match.bundled && kind !== "improvised" && kind !== "sample";
  const risk = isSure && !(kind === "fork" && isManual(host)) ? "high" : "medium";
  return isNameOnly ? stepDown(risk) : risk;
}

/** A brief that reads like its host is bound to read like the host's copies and kin too, and that is one fault. */
export function foldedIntoHost(matches: readonly Match[]): Match[] {
  const host = matches.find(({ isHost, risk }) => isHost && risk === "high");
  const isKin = (match: Match): boolean => host !== undefined && match !== host && match.score <= host.score;
  return matches.map((match) => (match.risk === "high" && isKin(match) ? { ...match, risk: "medium" } : match));
}

/** A worker that starts with its parent's conversation has its host's body without loading it. */
function leastRisk({ copiesParent }: Worker, { guard, kind, host }: Circumstances): Risk {
  const copied = host && copiesParent;
  if (guard === "full") return copied ? "low" : "none";
  return kind === "improvised" || copied === "on request" ? "medium" : "low";
}

/** The risk of a worker that is not handed its host's file. */
export function riskOfWorker(worker: Worker, matches: readonly Match[], circumstances: Circumstances): Risk {
  if (!worker.canLoadSkills) return worker.canDelegate || (worker.copiesParent && circumstances.host) ? "low" : "none";
  const floor = leastRisk(worker, circumstances);
  return matches.reduce<Risk>((worst, { risk }) => (compareRisk(risk, worst) > 0 ? risk : worst), floor);
}
