import { echoProblems, type Rule } from "../../src/engine/rule-api.ts";

export const briefEchoesSkill: Rule = {
  id: "brief-echoes-skill",
  summary: "a brief that resembles another skill that the worker can load",
  severity: "warning",
  *check(project) {
    for (const site of project.sites()) yield* echoProblems(site, (match) => !match.isHost);
  },
};
