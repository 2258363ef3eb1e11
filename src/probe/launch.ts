// Turns a plan into scripts, one for each run of the harness.
import { resultsIn, type ToolCall } from "../harness/model-request.ts";
import type { ProbeRecipe } from "../harness/probe-recipe.ts";
import { CANARY, CONTROL } from "../harness/probe-recipe.ts";
import { groupBy } from "../model/collections.ts";
import type { Agent, Definition } from "../model/definition.ts";
import { defuse } from "./copy/defuse.ts";
import type { Copy } from "./copy/index.ts";
import { Marks } from "./marks.ts";
import type { Part, Step } from "./mock/script.ts";
import type { Planned } from "./plan.ts";

/** One worker as the script knows it. */
export interface Actor {
  /** Undefined for the control. */
  readonly planned: Planned | undefined;
  readonly agent: string;
  readonly brief: string;
  readonly cue: string;
  readonly targets: readonly (Definition | typeof CANARY)[];
}

export interface Run {
  readonly prompt: string;
  readonly parts: readonly Part[];
  readonly actors: readonly Actor[];
}

export const PARENT_CUE = "[briefcheck parent]";
const HOST_CUE = "[briefcheck host]";

/** The name to ask for: the one on the menu, or else the likeliest. */
export function callName(skill: Definition | typeof CANARY, listed: readonly string[], recipe: ProbeRecipe): string {
  if (skill === CANARY) return CANARY;
  const names = [...skill.placements.map(({ pathName }) => pathName), skill.name];
  const prefixed = skill.placements.flatMap(({ plugin, pathName }) =>
    plugin ? [`${plugin.name}:${pathName}`, `${plugin.name}:${skill.name}`] : [],
  );
  const likeliest = recipe.adapter.namesSkillsByFolder ? (prefixed[0] ?? names[0]) : undefined;
  return [...prefixed, ...names].find((name) => listed.includes(name)) ?? likeliest ?? skill.name;
}

const inGroupsOf = <T>(size: number, items: readonly T[]): T[][] =>
  [...groupBy(items.entries(), ([index]) => Math.floor(index / size)).values()].map((group) =>
    group.map(([, item]) => item),
  );

export interface ScriptOptions {
  readonly recipe: ProbeRecipe;
  readonly copy: Copy;
  /** The type by which the harness starts an agent. */
  readonly nameOf: (agent: Agent) => string;
  readonly onWorkerDone: () => void;
}

export function scriptRuns(workers: readonly Planned[], { recipe, copy, nameOf, onWorkerDone }: ScriptOptions): Run[] {
  const cues = new Marks<Planned | undefined>("probe");
  const isFork = (planned: Planned | undefined): boolean => planned?.origin?.site.kind === "fork";

  function actorOf(planned: Planned): Actor {
    const host = planned.runningHost;
    // A fork's brief is its host's body, which has a mark of its own.
    const cue = host && isFork(planned) ? copy.bodies.for(host) : cues.for(planned);
    return { ...planned, planned, cue, brief: defuse(planned.brief) };
  }

  function runOf(actors: readonly Actor[], host?: Definition): Run {
    const done = new Set<Actor>();
    let wake = (): void => {};

    const workerPart = (actor: Actor): Part => {
      const finish = (): ToolCall[] => {
        if (actor.planned && !done.has(actor)) onWorkerDone();
        done.add(actor);
        wake();
        return [];
      };
      let hasAsked = false;
      const load: Step = (request) => {
        // A fork that may call itself would otherwise never stop.
        if (hasAsked) return [];
        hasAsked = true;
        const { skills } = recipe.read(request);
        const calls = actor.targets.flatMap((skill) => recipe.load(callName(skill, skills, recipe), request) ?? []);
        return calls.length > 0 ? calls : finish();
      };
      return { cue: actor.cue, steps: [load, finish] };
    };

    const delegate: Step = (request) =>
      actors
        .filter(({ planned }) => !isFork(planned))
        .map(({ agent, brief, cue, planned }, index) =>
          recipe.delegate(
            {
              agent,
              brief: `${brief}\n\n${cue}`,
              directive: planned?.directive ?? "",
              inWorkflow: planned?.inWorkflow ?? false,
              label: `probe_${index}`,
            },
            request,
          ),
        );

    // The harness would exit with the parent, and end its workers.
    const awaitWorkers: Step = async (request) => {
      const running = resultsIn(request).filter(({ text }) => recipe.hasSpawned?.(text)).length;
      while (done.size < running) await new Promise<void>((resolve) => (wake = resolve));
      return [];
    };

    if (host?.kind === "agent") {
      const order = { agent: nameOf(host), brief: HOST_CUE, directive: "", label: "probe_host" };
      const parent: Part = { cue: PARENT_CUE, steps: [(request) => [recipe.delegate(order, request)]] };
      const parts = [...actors.map(workerPart), { cue: HOST_CUE, steps: [delegate, awaitWorkers] }, parent];
      return { actors, prompt: `Start. ${PARENT_CUE}`, parts };
    }
    const name = host && callName(host, [], recipe);
    const typed = host && name && recipe.hosts?.promptFor(host, name);
    const loadHost: Step[] = name && !typed ? [(request) => [recipe.load(name, request) ?? []].flat()] : [];
    const parent = { cue: PARENT_CUE, steps: [...loadHost, delegate, awaitWorkers] };
    return { actors, prompt: `${defuse(typed ?? "Start.")} ${PARENT_CUE}`, parts: [...actors.map(workerPart), parent] };
  }

  const control: Actor = {
    planned: undefined,
    agent: CONTROL,
    brief: `Use the ${CANARY} skill.`,
    cue: cues.for(undefined),
    targets: [CANARY],
  };
  return [...groupBy([control, ...workers.map(actorOf)], ({ planned }) => planned?.runningHost)].flatMap(
    ([host, actors]) => inGroupsOf(recipe.batchSize, actors).map((batch) => runOf(batch, host)),
  );
}
