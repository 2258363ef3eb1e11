import { uniqueBy } from "../model/collections.ts";
import type { Launch, Site } from "../model/site.ts";
import { compareRisk, GUARD_LEVELS, type JudgedLaunch, type JudgedSite } from "../model/verdict.ts";
import type { Judge } from "./judge.ts";
import { isSampleLaunch } from "./references/material.ts";
import type { BriefKind } from "./risk.ts";
import type { Scopes } from "./scope/index.ts";
import { CUTS } from "./sites/score.ts";

const riskiest = (launches: readonly JudgedLaunch[]): JudgedLaunch =>
  launches.reduce((worst, launch) => (compareRisk(launch.verdict.risk, worst.verdict.risk) > 0 ? launch : worst));

function kindOf(site: Site, { briefs: [prompt] }: Launch): BriefKind {
  if (site.kind === "fork") return "fork";
  if (!prompt) return "improvised";
  if (isSampleLaunch(site) || site.confidence < CUTS.sureSite) return "sample";
  if (prompt.form === "agent-body") return "persona";
  return prompt.form === "prose" ? "described" : "written";
}

/** Judges each worker of a site on each harness that could run it. The site takes the worst. */
export function judgeSite(site: Site, scopes: Scopes, judge: Judge): JudgedSite {
  const { host, handsOverHost } = site;
  const judgeLaunch = (launch: Launch): JudgedLaunch => {
    const isWritten = launch.briefs.length > 0;
    const texts = isWritten ? launch.briefs.map((brief) => brief.text) : [site.directive];
    const kind = kindOf(site, launch);
    const workers = scopes.workersAt(site, launch.agent);
    return riskiest(
      workers.map((worker) => ({
        worker,
        verdict: judge.judge({ texts, worker, host, kind, handsOverHost }),
        agent: launch.agent,
        briefs: launch.briefs,
      })),
    );
  };

  const launches = site.launches.map(judgeLaunch);
  const worst = riskiest(launches);
  const matches = launches
    .flatMap((launch) => launch.verdict.matches)
    .sort((a, b) => compareRisk(b.risk, a.risk) || b.score - a.score);
  const guard = GUARD_LEVELS.find((level) => launches.some(({ verdict }) => verdict.guard.level === level)) ?? "none";
  const distinct = uniqueBy(matches, (match) => match.skill ?? match.name);
  // A site may have been judged before. A spread would do, but V8 is slow to add keys to one.
  return Object.assign({} as Site, site, { launches, worst, risk: worst.verdict.risk, guard, matches: distinct });
}
