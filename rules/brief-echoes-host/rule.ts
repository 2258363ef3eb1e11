import { echoProblems, type Problem, type Rule, uniqueBy } from "../../src/engine/rule-api.ts";

/** An agent's file that echoes a skill is one error, however often that skill launches it with no prompt of its own. */
function faultOf(problem: Problem): Problem | string {
  const { site, severity, echo } = problem;
  const launch = site?.launches.find(({ verdict }) => verdict.text === echo?.text);
  const [brief] = launch?.briefs ?? [];
  return severity === "error" && brief?.form === "agent-body" ? `${site?.host?.file} ${brief.file}` : problem;
}

export const briefEchoesHost: Rule = {
  id: "brief-echoes-host",
  summary: "a brief that resembles its own host's description",
  severity: "warning",
  check: (project) =>
    uniqueBy(
      project.sites().flatMap((site) => echoProblems(site, (match) => match.isHost)),
      faultOf,
    ),
};
