import { atSite, byThreat, code, openLaunch, type Rule, remedyFor, threatAt } from "../../src/engine/rule-api.ts";

export const missingGuard: Rule = {
  id: "missing-guard",
  summary: "a brief with no guard, for a worker that can load skills",
  severity: "warning",
  *check(project) {
    for (const site of project.sites()) {
      const launch = openLaunch(site, "none");
      if (!launch) continue;
      const message = `The brief has no guard, and ${code(launch.worker.name)} can load skills`;
      yield { ...atSite(site, launch), ...byThreat(message, threatAt(site, launch)), ...remedyFor(launch), key: "" };
    }
  },
};
