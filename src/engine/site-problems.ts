// What the rules about sites have in common.
import type { Problem, Related, Severity } from "../model/finding.ts";
import type { GuardLevel, JudgedLaunch, JudgedSite, Match, Risk } from "../model/verdict.ts";
import { code, listOf } from "../model/wording.ts";

const SEVERITY_BY_RISK: Readonly<Record<Risk, Severity>> = {
  high: "error",
  medium: "warning",
  low: "note",
  none: "note",
};
const SHOWN_TERMS = 4;
const SHOWN_SKILLS = 3;

/** The place of a problem that belongs to a whole site, with the launch's briefs as related places. */
export function atSite(
  site: JudgedSite,
  launch: JudgedLaunch,
  ...more: Related[]
): Pick<Problem, "file" | "line" | "endLine" | "column" | "site" | "related"> {
  const briefs = launch.briefs.map(({ file, line, endLine }) => ({ file, line, endLine, label: "the brief" }));
  return {
    file: site.file,
    line: site.line,
    endLine: site.endLine,
    column: site.column ?? 1,
    site,
    related: [...briefs, ...more],
  };
}

/** Leaves the help and the fix of a problem to the engine, which gives the strongest remedy that the launch lacks. */
export const remedyFor = (launch: JudgedLaunch): Pick<Problem, "help" | "toClose"> => ({
  help: "Keep skills from this worker.",
  toClose: launch,
});

function echoProblem(site: JudgedSite, launch: JudgedLaunch, match: Match, lesser: readonly Match[] = []): Problem {
  const description = match.skill && { ...match.skill.document.spanOfKey("description"), label: "the description" };
  const others = lesser.map(({ name }) => name);
  const besides = others.length > 0 ? `; the worker may also load ${listOf(others.map(code), SHOWN_SKILLS)}` : "";
  return {
    severity: SEVERITY_BY_RISK[match.risk],
    message: describeEcho(match) + besides,
    ...remedyFor(launch),
    key: match.isHost ? "" : match.name,
    subjects: [match.name, ...others],
    echo: { text: launch.verdict.text, match },
    ...atSite(site, launch, ...(description ? [description] : [])),
  };
}

/** What a site's written briefs resemble by accident: a problem for each error, and one a worker for all the rest. */
export function echoProblems(site: JudgedSite, isWanted: (match: Match) => boolean): Problem[] {
  const unintended = site.matches.filter((match) => match.risk !== "none" && isWanted(match));
  if (unintended.length === 0) return [];
  return site.launches.flatMap((launch) => {
    if (launch.briefs.length === 0) return [];
    const matches = unintended.filter((match) => launch.verdict.matches.includes(match));
    const errors = matches.filter(({ risk }) => risk === "high").map((match) => echoProblem(site, launch, match));
    const [closest, ...lesser] = matches.slice(errors.length);
    return closest ? [...errors, echoProblem(site, launch, closest, lesser)] : errors;
  });
}

function describeEcho({ name, isHost, bundled, catchAll, strength, terms, closed }: Match): string {
  const guarded = closed ? ", under a guard" : "";
  if (catchAll && strength === "weak") return `${code(name)} claims every task, so the worker may load it${guarded}`;
  const whose = isHost ? "its own host " : bundled ? "the bundled skill " : "";
  const shared = terms.length > 0 ? ` (${terms.slice(0, SHOWN_TERMS).join(", ")})` : "";
  return `The brief ${strength === "strong" ? "reads like" : "resembles"} ${whose}${code(name)}${shared}${guarded}`;
}

/** A launch with a written brief and this much of a guard, whose worker can load skills. */
export const openLaunch = (site: JudgedSite, guard: GuardLevel): JudgedLaunch | undefined =>
  [site.worst, ...site.launches].find(
    ({ briefs, worker, verdict }) => briefs.length > 0 && worker.canLoadSkills && verdict.guard.level === guard,
  );
