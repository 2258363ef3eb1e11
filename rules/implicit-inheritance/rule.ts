import { byThreat, code, groupBy, type Rule, threatAt } from "../../src/engine/rule-api.ts";

export const implicitInheritance: Rule = {
  id: "implicit-inheritance",
  summary: "an agent that leaves its scope to a default",
  severity: "note",
  *check(project) {
    const { workspace, scopes } = project;
    const launches = groupBy(
      project
        .sites()
        .flatMap((site) => site.launches.map((launch) => ({ site, launch, threat: threatAt(site, launch) }))),
      ({ launch }) => launch.worker.definition,
    );
    for (const agent of workspace.agents) {
      const worker = agent.origin === "project" ? scopes.workerOf(agent) : undefined;
      if (!worker?.howToDeclare) continue;
      const own = launches.get(agent) ?? [];
      const { site, threat } = own.find((one) => one.threat) ?? own[0] ?? {};
      const gets = worker.inherits
        ? `every skill${worker.canDelegate ? " and can start workers" : ""}`
        : "no skill menu";
      yield {
        file: agent.file,
        line: 1,
        endLine: 1,
        ...byThreat(`${code(agent.name)} gets ${gets}, only by a default of ${scopes.titleOf(worker.harness)}`, threat),
        help: worker.howToDeclare,
        key: "",
        subjects: [agent.name],
        related: site ? [{ file: site.file, line: site.line, endLine: site.endLine, label: "launched here" }] : [],
      };
    }
  },
};
