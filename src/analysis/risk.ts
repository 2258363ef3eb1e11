import type { Skill } from "../model/definition.ts";
import { compareRisk, type GuardLevel, type Match, RISKS, type Risk } from "../model/verdict.ts";
import type { Worker } from "../model/worker.ts";
import { isReference } from "./harm.ts";
import type { Resemblance } from "./resemblance.ts";

/**
 * A described brief is prose about what to tell the worker, which the parent puts in its own words. A persona is an
 * agent's definition with no prompt. A sample, or the brief of a doubtful site, may never be sent.
 */
export type BriefKind = "written" | "described" | "persona" | "sample" | "improvised" | "fork";

export interface Circumstances {
  readonly guard: GuardLevel;
  readonly kind: BriefKind;
  readonly host: Skill | undefined;
  /** The skills whose names stand in the brief. */
  readonly named: ReadonlySet<Skill>;
}

type Standing = Pick<Match, "closed" | "harm"> & { readonly isNameOnly: boolean };

/** Nearly every brief is faintly like its host, so such a match below this is listed and raises no site to medium. */
const FAINT = 0.4;

const stepDown = (risk: Risk): Risk => RISKS[RISKS.indexOf(risk) - 1] ?? "none";

/** Whether the score is of the very words that the worker is sent, and their author had no other skill in mind. */
function isPlainAccident({ skill, isHost }: Resemblance, { kind, host, named }: Circumstances): boolean {
  // Our summary of a bundled skill only stands in for its description.
  if (!skill || [...named].some(({ name }) => name !== host?.name)) return false;
  return kind === "written" || (isHost && (kind === "described" || kind === "persona"));
}

/** The risk of a match that the brief does not intend. */
export function riskOfMatch(
  match: Resemblance,
  { isNameOnly, closed, harm }: Standing,
  circumstances: Circumstances,
): Risk {
  const { kind, host } = circumstances;
  // Copies of the host count too, such as those of other releases.
  if (!match.visible || (kind === "fork" && match.name === host?.name)) return "none";
  if (closed || (match.isHost && match.strength === "weak" && match.score < FAINT)) return "low";
  // An agent that picks up knowledge, or a skill of its own trade, is working as meant.
  const isWelcome =
    !harm && !match.catchAll && match.skill !== undefined && (kind === "persona" || isReference(match.skill));
  if (isWelcome) return match.strength === "strong" && !isNameOnly ? "medium" : "low";
  const risk = match.isOrdered && isPlainAccident(match, circumstances) ? "high" : "medium";
  return isNameOnly ? stepDown(risk) : risk;
}

/** A brief that reads like one skill is bound to read like its copies and kin too. Only the closest stays high, the host first. */
export function withOneFault(matches: readonly Match[]): Match[] {
  const [fault] = matches
    .filter(({ risk }) => risk === "high")
    .sort((a, b) => Number(b.isHost) - Number(a.isHost) || b.score - a.score);
  return matches.map((match) => (match.risk === "high" && match !== fault ? { ...match, risk: "medium" } : match));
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
