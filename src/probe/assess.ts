// Holds what a worker was seen to get against the prediction, the config and its site's matches.
import { judgeSite } from "../analysis/judge-site.ts";
import type { Project } from "../analysis/project.ts";
import { onlyIn } from "../analysis/scope/diff.ts";
import type { Definition, Skill } from "../model/definition.ts";
import type { AgentScope, Snapshot } from "../model/scope.ts";
import type { Verdict } from "../model/verdict.ts";
import { code, listOf } from "../model/wording.ts";
import type { Worker } from "../model/worker.ts";
import type { Config } from "../workspace/config.ts";
import type { Seen } from "./observe.ts";
import type { Planned } from "./plan.ts";
import type { Observation, ProbedWorker } from "./result.ts";

export interface AssessOptions {
  readonly project: Project;
  readonly prediction: Snapshot;
  /** By the harness's name for the agent. */
  readonly expectations: ReadonlyMap<string, Expectation>;
}

type Expectation = NonNullable<Config["expect"]>[string];

const ABILITIES = { canLoadSkills: "load skills", canDelegate: "delegate" } as const;
const LISTS = { skills: "is shown", preloaded: "has preloaded", rules: "is given" } as const;
const MOST_NAMES = 5;

const names = (items: readonly string[]): string => listOf(items.map(code), MOST_NAMES);
const isCalled = (definition: Definition, name: string): boolean => definition.aliases.includes(name);

/** The agent's predicted scope, less what its site takes away. */
function predictedFor(
  { predicted, origin, runningHost, inWorkflow }: Planned,
  scope: AgentScope,
  skills: readonly Skill[],
): AgentScope {
  if (!origin) return scope;
  const shown = new Set(skills.flatMap((skill) => (predicted.sight(skill).listed === "hidden" ? [] : skill.aliases)));
  const { canLoadSkills, canDelegate } = runningHost || inWorkflow ? predicted : scope;
  return { ...scope, canLoadSkills, canDelegate, skills: scope.skills.filter((name) => shown.has(name)) };
}

function differences(observed: Observation, predicted: AgentScope): string[] {
  const abilities = (["canLoadSkills", "canDelegate"] as const)
    .filter((key) => observed[key] !== predicted[key])
    .map((key) => `it ${observed[key] ? "can" : "cannot"} ${ABILITIES[key]}`);
  const lists = (["skills", "preloaded", "rules"] as const).flatMap((key) => {
    const [more, fewer] = [onlyIn(observed[key], predicted[key]), onlyIn(predicted[key], observed[key])];
    return [
      ...(more.length > 0 ? [`it ${LISTS[key]} ${names(more)}`] : []),
      ...(fewer.length > 0 ? [`it ${LISTS[key].replace(" ", " not ")} ${names(fewer)}`] : []),
    ];
  });
  return [...abilities, ...lists];
}

function loadDifferences({ targets, predicted, origin }: Planned, { observation, loaded }: Seen): string[] {
  return targets.flatMap((skill, index) => {
    const load = observation.loads[index];
    const isRefusedReentry = origin?.site.kind === "fork" && origin.site.host === skill && predicted.refusesForkReentry;
    const isPredicted = (predicted.sight(skill).loadable && !isRefusedReentry) || predicted.preloaded.includes(skill);
    if (!load || load.outcome === "not offered" || isPredicted === loaded.includes(skill)) return [];
    return `it ${isPredicted ? "cannot" : "can"} load ${code(load.skill)}`;
  });
}

function brokenExpectations(observed: Observation, expected: Expectation, skills: readonly Skill[]): string[] {
  const abilities = (["canLoadSkills", "canDelegate"] as const)
    .filter((key) => observed[key] && expected[key] === false)
    .map((key) => `it can ${ABILITIES[key]}, and the config expects that it cannot`);
  const allowed = expected.skills;
  // What the user has installed never decides the exit status.
  const isUnexpected = (name: string): boolean =>
    skills.some(
      (skill) => skill.origin === "project" && isCalled(skill, name) && !allowed?.some((one) => isCalled(skill, one)),
    );
  const extra = allowed ? [...new Set([...observed.skills, ...observed.preloaded])].filter(isUnexpected) : [];
  return extra.length > 0 ? [...abilities, `it is shown ${names(extra)}, which the config does not expect`] : abilities;
}

/** A wrong prediction must not excuse a site, so its brief is judged again for the worker as it really is. */
function judgeAgain({ origin, predicted, targets }: Planned, seen: Seen, project: Project): Verdict | undefined {
  if (!origin) return undefined;
  const { skills, canDelegate } = seen.observation;
  const worker: Worker = {
    ...predicted,
    canLoadSkills: seen.isOpen,
    canDelegate,
    sight(skill) {
      const sight = predicted.sight(skill);
      if (!targets.includes(skill)) return sight;
      const shown = sight.listed === "hidden" ? "described" : sight.listed;
      const listed = skills.some((name) => isCalled(skill, name)) ? shown : "hidden";
      return { ...sight, listed, loadable: seen.loaded.includes(skill) };
    },
  };
  const site = { ...origin.site, launches: [origin.launch] };
  return judgeSite(site, { ...project.scopes, workersAt: () => [worker] }, project.judge).worst.verdict;
}

function riskyLoads({ origin, targets }: Planned, { loaded }: Seen, verdict: Verdict | undefined): string[] {
  const isRisky = (skill: Skill): boolean =>
    Boolean(verdict?.handoff && skill === origin?.site.host) ||
    Boolean(verdict?.matches.some((match) => match.skill === skill && match.risk === "high"));
  const risky = targets.filter((skill) => skill.origin === "project" && loaded.includes(skill) && isRisky(skill));
  return risky.length > 0 ? [`its site is high risk, and it loaded ${names(risky.map(({ name }) => name))}`] : [];
}

export function assess(
  planned: Planned,
  seen: Seen,
  { project, prediction, expectations }: AssessOptions,
): ProbedWorker {
  const { agent, origin, predicted } = planned;
  const { observation: observed } = seen;
  const { skills } = project.workspace;
  const scope = prediction.agents.get(predicted.name);
  const verdict = judgeAgain(planned, seen, project);
  const expected = expectations.get(agent);
  return {
    agent,
    site: origin?.site,
    risk: verdict?.risk,
    isOpen: seen.isOpen,
    observed,
    differences: scope
      ? [...differences(observed, predictedFor(planned, scope, skills)), ...loadDifferences(planned, seen)]
      : ["it exists"],
    failures: [
      ...(expected ? brokenExpectations(observed, expected, skills) : []),
      ...riskyLoads(planned, seen, verdict),
    ],
  };
}
