import { code, type Definition, looseName, type Problem, type Project, type Rule } from "../../src/engine/rule-api.ts";

function* ignoredKeys(definition: Definition, { scopes }: Project): Iterable<Problem> {
  if (definition.kind === "agent" && !scopes.workerOf(definition)) return;
  const readers = scopes.evidentFor(definition);
  // An agent is written in the format of one harness, where a skill is shared.
  const judges = definition.kind === "agent" ? readers.slice(0, 1) : readers;
  // Where a skill in a source folder is installed is a guess.
  const isSource = definition.placements.every(({ harnesses, plugin }) => harnesses.length === 0 && !plugin);
  const possible = isSource ? scopes.harnessesOf(definition).all : readers;
  const reported = new Set<string>();
  for (const harness of judges) {
    for (const { key, message, help, doubtful } of scopes.ignoredSettings(definition, harness)) {
      const isHonoured = possible.some(
        (other) => !scopes.ignoredSettings(definition, other).some((found) => found.key === key),
      );
      if (reported.has(key)) continue;
      reported.add(key);
      const severity = doubtful || (definition.kind !== "agent" && isHonoured) ? "warning" : "error";
      yield { ...definition.document.spanOfKey(key), severity, message, help, key, subjects: [definition.name] };
    }
  }
}

/** A fork whose `agent` the harness cannot find runs as its default worker, with no error. */
function* misnamedForkAgent(host: Definition, { scopes }: Project): Iterable<Problem> {
  const { context, agent } = host.fields;
  if (context !== "fork" || typeof agent !== "string") return;
  const [actual] = scopes.workersFor({ agent, host, fork: true });
  const [meant] = scopes.workersFor({ agent, host, harness: actual?.harness });
  if (!actual || !meant?.definition || actual.definition === meant.definition) return;
  // A missing prefix is unqualified-agent-type's matter, and a wrong one dangling-reference's.
  if (meant.name.includes(":") && looseName(meant.name) !== looseName(agent)) return;
  yield {
    ...host.document.spanOfKey("agent"),
    severity: meant.canLoadSkills ? "warning" : "error",
    message: `${scopes.titleOf(actual.harness)} has no agent ${code(agent)}, so the fork runs as ${code(actual.name)}`,
    help: `Write ${code(`agent: ${meant.name}`)}.`,
    key: "agent",
    subjects: [host.name],
  };
}

const onlyDescribes = (key: string): boolean => key === "name" || key === "description" || key === "model";

export const falseIsolation: Rule = {
  id: "false-isolation",
  summary: "a setting that looks like a restriction and is ignored",
  severity: "error",
  *check(project) {
    const { skills, agents } = project.workspace;
    for (const definition of [...skills, ...agents]) {
      if (definition.origin !== "project" || Object.keys(definition.fields).every(onlyDescribes)) continue;
      yield* ignoredKeys(definition, project);
      if (definition.kind !== "agent") yield* misnamedForkAgent(definition, project);
    }
  },
};
