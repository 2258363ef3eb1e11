import { atSite, bareName, code, type Rule, remedyFor } from "../../src/engine/rule-api.ts";

export const forkReentry: Rule = {
  id: "fork-reentry",
  summary: "a forked skill that can call itself",
  severity: "warning",
  *check(project) {
    for (const site of project.sites()) {
      const { host, worst: launch } = site;
      if (site.kind !== "fork" || !host || host.kind === "agent") continue;
      const { worker, verdict } = launch;
      const isBanned =
        verdict.guard.level === "full" || verdict.guard.banned.some((name) => host.aliases.includes(bareName(name)));
      if (isBanned || !worker.canLoadSkills || worker.sight(host).listed === "hidden") continue;
      const refused = worker.refusesForkReentry;
      yield {
        ...atSite(site, launch),
        severity: refused ? "note" : "warning",
        message: `${code(host.name)} is on the menu of its own fork, ${refused ? "though this version refuses the call" : "which may call it again"}`,
        ...remedyFor(launch),
        key: "",
      };
    }
  },
};
