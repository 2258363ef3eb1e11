import { atSite, byThreat, code, type Rule, remedyFor, threatAt } from "../../src/engine/rule-api.ts";

export const improvisedBrief: Rule = {
  id: "improvised-brief",
  summary: "a launch with no written brief",
  severity: "warning",
  *check(project) {
    for (const site of project.sites()) {
      const launch = site.launches.find(({ briefs, worker }) => briefs.length === 0 && worker.canLoadSkills);
      // A template that is missing is the cause, and dangling-reference names it.
      if (!launch || site.isInCode || site.missing?.some(({ kind }) => kind === "template")) continue;
      const source = site.host ? `the wording of ${code(site.host.name)}` : "its own instructions";
      const message = `No brief is written, so the parent will make one up from ${source}`;
      const threat = threatAt(site, launch);
      const level = byThreat(message, threat?.harm === "host" ? threat : undefined);
      yield { ...atSite(site, launch), ...level, ...remedyFor(launch), key: "" };
    }
  },
};
