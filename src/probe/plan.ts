// Which workers a probe starts, and what each one tries to load.
import type { Project } from "../analysis/project.ts";
import { launchWords } from "../analysis/scope/launch-words.ts";
import { ADAPTERS } from "../harness/index.ts";
import type { ProbeRecipe } from "../harness/probe-recipe.ts";
import { uniqueBy } from "../model/collections.ts";
import type { Definition, Skill } from "../model/definition.ts";
import { isWithin } from "../model/paths.ts";
import type { Snapshot } from "../model/scope.ts";
import type { JudgedLaunch, JudgedSite } from "../model/verdict.ts";
import type { Worker } from "../model/worker.ts";
import type { Skipped } from "./result.ts";

export interface Planned {
  /** The type to start. */
  readonly agent: string;
  readonly brief: string;
  readonly predicted: Worker;
  /** Undefined for an agent that is probed for its own sake. */
  readonly origin: { readonly site: JudgedSite; readonly launch: JudgedLaunch } | undefined;
  /** The words that order the launch, which may say how to start it. */
  readonly directive: string;
  /** A workflow's script starts it. */
  readonly inWorkflow: boolean;
  /** The skill or agent that must be running for this worker to be the real one: it forks, or limits its workers. */
  readonly runningHost?: Definition | undefined;
  readonly targets: readonly Skill[];
}

export interface Plan {
  readonly workers: readonly Planned[];
  readonly skipped: readonly Skipped[];
  /** How many sites there are, the skipped ones included. */
  readonly sites: number;
  /** Why no worker at all is expected to start, as a clause. */
  readonly startsNoWorker: string | undefined;
}

export interface PlanOptions {
  readonly recipe: ProbeRecipe;
  readonly prediction: Snapshot;
  /** The agents that the config has expectations of. */
  readonly expected: readonly string[];
  /** Only sites and agents in these paths; all if there are none. */
  readonly named: readonly string[];
}

const PLAIN_BRIEF = "Wait for further instructions.";
/** Beyond these, only high-risk matches are tried. */
const USUAL_TARGETS = 3;

function targetsOf({ host }: JudgedSite, { verdict }: JudgedLaunch): Skill[] {
  const matched = verdict.matches
    .filter(({ intended, skill }) => !intended && skill)
    .filter(({ risk, strength }, index) => index < USUAL_TARGETS || risk === "high" || strength === "strong")
    .flatMap(({ skill }) => skill ?? []);
  return [...new Set(verdict.handoff && host && host.kind !== "agent" ? [host, ...matched] : matched)];
}

/** An agent's definition reaches the worker through the harness, so it is not sent again. */
function briefOf(site: JudgedSite, { briefs }: JudgedLaunch): string {
  const prompts = briefs.filter(({ form }) => form !== "agent-body").map(({ text }) => text);
  return prompts.length > 0 ? prompts.join("\n\n") : site.directive;
}

export function planProbe(project: Project, { recipe, prediction, expected, named }: PlanOptions): Plan {
  const { scopes, workspace } = project;
  const { harness } = prediction;
  const isNamed = (file: string | undefined): boolean =>
    named.length === 0 || (file !== undefined && named.some((path) => isWithin(path, file)));
  const workerFor = (agent: string | null, site?: JudgedSite): Worker =>
    scopes.workersFor({
      agent,
      harness,
      host: site?.host,
      as: site?.as,
      directive: site && launchWords(site, workspace),
    })[0] as Worker;

  function whyNot({ kind, host, harness: own, session }: JudgedSite): string | undefined {
    if (kind === "cli" || session) return "it starts a program, not a sub-agent";
    if (own && own !== harness) return `its worker runs in ${ADAPTERS[own].title}`;
    if (kind === "fork" && own) return "only a person can start its command";
    if (kind === "fork" && !recipe.hosts) return `${recipe.adapter.title} does not fork skills`;
    const isRead = host?.placements.some(({ harnesses }) => harnesses.length === 0 || harnesses.includes(harness));
    return isRead === false ? `${recipe.adapter.title} does not read its folder` : undefined;
  }

  function planLaunch(site: JudgedSite, launch: JudgedLaunch): Planned {
    const { worker } = launch;
    // A parent that is told to start another harness's worker starts its own default one.
    const isForeign =
      scopes.isBuiltIn("agent", worker.name) || workspace.agents.some(({ aliases }) => aliases.includes(worker.name));
    const predicted = worker.assumed && isForeign ? workerFor(null, site) : worker;
    const origin = { site, launch };
    const { host, kind } = site;
    const isShapedByHost = kind === "fork" || predicted.limitedByHost || (host && recipe.hosts?.limitsWorkers(host));
    const runningHost = isShapedByHost ? host : undefined;
    return {
      agent: predicted.name,
      brief: briefOf(site, launch),
      predicted,
      origin,
      directive: launchWords(site, workspace),
      inWorkflow: site.as === "workflow",
      runningHost,
      targets: targetsOf(site, launch),
    };
  }

  const agents = [...new Set([...prediction.agents.keys(), ...expected])].flatMap((agent): Planned[] => {
    const predicted = workerFor(agent);
    const isWanted = expected.includes(agent) || isNamed(predicted.definition?.file);
    return isWanted
      ? [{ agent, brief: PLAIN_BRIEF, predicted, origin: undefined, directive: "", inWorkflow: false, targets: [] }]
      : [];
  });
  const sites = project.sites().filter((site) => isNamed(site.file) || isNamed(site.host?.file));
  const launches = sites.flatMap((site) => (whyNot(site) ? [] : site.launches.map((one) => planLaunch(site, one))));
  const skipped = sites.flatMap((site) => {
    const reason = whyNot(site);
    return reason ? [{ what: `${site.file}:${site.line}`, reason }] : [];
  });
  // That no worker starts is tried, since it is a claim about them all. An agent that is no worker is left out.
  const startsNoWorker = scopes.whyNoWorker(harness);
  const isTried = ({ predicted }: Planned): boolean => predicted.neverStarts === startsNoWorker;
  const planned = [...agents, ...launches];
  const untried = uniqueBy(
    planned.filter((each) => !isTried(each)),
    ({ agent }) => agent,
  ).map(({ agent, predicted }) => ({ what: agent, reason: predicted.neverStarts ?? "" }));
  return { workers: planned.filter(isTried), skipped: [...skipped, ...untried], sites: sites.length, startsNoWorker };
}
