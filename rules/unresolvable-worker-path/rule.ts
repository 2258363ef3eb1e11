import type { Rule } from "../../src/engine/rule-api.ts";
import { relativePaths } from "./relative-paths.ts";
import { unreplacedVariables } from "./variables.ts";

export const unresolvableWorkerPath: Rule = {
  id: "unresolvable-worker-path",
  summary: "a path or variable that means nothing where the worker runs",
  severity: "error",
  *check(project) {
    for (const source of project.workerTexts()) {
      // A parent that puts a task in its own words resolves the paths as it does.
      if (source.form === "prose") continue;
      const worker = source.worker();
      const { variables } = worker ? project.scopes.limitsOf(worker.harness) : {};
      if (!variables) continue;
      if (source.text.includes("$")) yield* unreplacedVariables(source, variables, project);
      // A fork is told its skill's folder.
      if (source.form !== "fork-body") yield* relativePaths(source, variables, project);
    }
  },
};
