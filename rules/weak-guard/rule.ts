import {
  atSite,
  byThreat,
  code,
  type Guard,
  listOf,
  openLaunch,
  type Rule,
  remedyFor,
  threatAt,
} from "../../src/engine/rule-api.ts";

function shortfallOf({ banned, bannedPlugins, bansSpawning }: Guard): string {
  const names = [...banned.map(code), ...bannedPlugins.map((plugin) => `the skills of ${code(plugin)}`)];
  if (names.length > 0) return `The guard bans only ${listOf(names, 3)}, so every other skill may still load`;
  if (bansSpawning) return "The guard bans only spawning, so a skill may still load, and spawn for the worker";
  return "The guard does not ban skills in general, so one may still load";
}

export const weakGuard: Rule = {
  id: "weak-guard",
  summary: "a guard that leaves most skills allowed",
  severity: "warning",
  *check(project) {
    for (const site of project.sites()) {
      const launch = openLaunch(site, "partial");
      if (!launch) continue;
      const level = byThreat(shortfallOf(launch.verdict.guard), threatAt(site, launch));
      yield { ...atSite(site, launch), ...level, ...remedyFor(launch), key: "" };
    }
  },
};
