// What the rules about sites have in common.
import { CUTS } from "../analysis/sites/score.ts";
import type { Problem, Related } from "../model/finding.ts";
import { compareRisk, type GuardLevel, type JudgedLaunch, type JudgedSite, type Match } from "../model/verdict.ts";
import { code, listOf } from "../model/wording.ts";

/** A worker that loads its host and can start others recurses, which is worth a warning at even odds. Other harm takes more. */
const LIKELY = { recursion: 0.5, other: 0.65 } as const;
const SHOWN_TERMS = 4;
const SHOWN_SKILLS = 3;

/** Whether the worker is open to this load, is likely to make it, and would do harm by it. */
function isThreat(
  site: JudgedSite,
  { worker, verdict }: JudgedLaunch,
  { risk, harm, score, strength }: Match,
): boolean {
  if (!harm || compareRisk(risk, "medium") < 0 || site.confidence < CUTS.sureSite) return false;
  // A fork, and a worker that is sent to a skill, have their procedure and look for no other.
  if (site.kind === "fork" || verdict.mentions.some(({ intent }) => intent === "asks")) return false;
  return strength === "strong" || score >= LIKELY[harm === "host" && worker.canDelegate ? "recursion" : "other"];
}

/** The likeliest load that a maintainer would want to rule out, if there is one. */
export const threatAt = (site: JudgedSite, launch: JudgedLaunch): Match | undefined =>
  launch.verdict.matches.find((match) => isThreat(site, launch, match));

const HARMS = { host: "its own host", delegates: "which starts workers", acts: "which has side effects" } as const;

/** A problem is a warning where it leaves a threat open, and then its message names that. */
export function byThreat(message: string, threat: Match | undefined): Pick<Problem, "message" | "severity"> {
  if (!threat?.harm) return { message, severity: "note" };
  return { message: `${message}; it may load ${code(threat.name)}, ${HARMS[threat.harm]}`, severity: "warning" };
}

/** The agent or the template that this launch may share with others, and where one change mends them all. */
function sharedBy({ worker, briefs: [brief] }: JudgedLaunch): string | undefined {
  return worker.definition?.file ?? (brief?.form === "template" ? `${brief.file}:${brief.line}` : undefined);
}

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
export const remedyFor = (launch: JudgedLaunch): Pick<Problem, "help" | "toClose" | "cause"> => ({
  help: "Keep skills from this worker.",
  toClose: launch,
  cause: sharedBy(launch),
});

function echoProblem(site: JudgedSite, launch: JudgedLaunch, match: Match, lesser: readonly Match[] = []): Problem {
  const description = match.skill && { ...match.skill.document.spanOfKey("description"), label: "the description" };
  const others = lesser.map(({ name }) => name);
  const besides = others.length > 0 ? `; the worker may also load ${listOf(others.map(code), SHOWN_SKILLS)}` : "";
  return {
    severity: match.risk === "high" ? "error" : isThreat(site, launch, match) ? "warning" : "note",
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
    const [closest, ...lesser] = matches
      .slice(errors.length)
      .sort((a, b) => Number(isThreat(site, launch, b)) - Number(isThreat(site, launch, a)));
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

/** A launch with a written brief and this much of a guard, whose worker can load skills; one under threat first. */
export function openLaunch(site: JudgedSite, guard: GuardLevel): JudgedLaunch | undefined {
  const open = [site.worst, ...site.launches].filter(
    ({ briefs, worker, verdict }) => briefs.length > 0 && worker.canLoadSkills && verdict.guard.level === guard,
  );
  return open.find((launch) => threatAt(site, launch)) ?? open[0];
}
