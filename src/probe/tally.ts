import { compareText, groupBy } from "../model/collections.ts";
import type { AgentScope } from "../model/scope.ts";
import { type AssessOptions, assess } from "./assess.ts";
import { doubtOfControl, doubtOfRun, doubtOfWorker } from "./doubts.ts";
import type { Actor, Run } from "./launch.ts";
import { type ObserveOptions, observe, offeredAgents, type Seen } from "./observe.ts";
import type { Plan, Planned } from "./plan.ts";
import type { ProbedWorker, ProbeResult, SiteCount, Skipped } from "./result.ts";
import type { Session } from "./session.ts";

export type TallyOptions = AssessOptions & Omit<ObserveOptions, "isBundled">;

/** Gathers the runs of a probe into its result. */
export class Tally {
  readonly #workers: ProbedWorker[] = [];
  readonly #scopes = new Map<string, AgentScope>();
  readonly #reasons: string[] = [];
  readonly #refused = new Set<string>();
  readonly #skipped: Skipped[];
  readonly #observing: ObserveOptions;
  /** Whether each worker that was tried can load a skill. */
  readonly #isOpen = new Map<Planned, boolean>();

  constructor(
    private readonly options: TallyOptions,
    private readonly plan: Plan,
  ) {
    const { copy, prediction } = options;
    const copied = new Set(
      copy.installed.flatMap(({ definition }) => (definition.kind === "agent" ? [] : definition.aliases)),
    );
    // A skill of the project may share its name with one of the harness's, and not be listed itself.
    const listed = new Set([...prediction.agents.values()].flatMap(({ skills }) => skills));
    const isBundled = (name: string): boolean =>
      !copied.has(name) || (prediction.bundledSkills.includes(name) && !listed.has(name));
    this.#observing = { ...options, isBundled };
    this.#skipped = [...plan.skipped];
  }

  /** Returns a reason if nothing more can be learnt. */
  add({ actors }: Run, session: Session): string | undefined {
    const { recipe } = this.options;
    for (const target of session.refused) this.#refused.add(target);
    const broken = doubtOfRun(session, recipe);
    if (broken) return broken;

    for (const actor of actors) {
      const seen = observe(actor, session, this.#observing);
      if (typeof seen === "string" && this.plan.startsNoWorker) this.#noteStopped(actor);
      else if (!actor.planned) {
        const doubt = typeof seen === "string" ? doubtOfWorker(actor, seen, session, recipe) : doubtOfControl(seen);
        if (doubt) return doubt;
      } else if (typeof seen !== "string") this.#record(actor.planned, seen);
      else if (this.#isAbsentBuiltIn(actor, session)) {
        this.#skipped.push({
          what: actor.agent,
          reason: `${recipe.adapter.title} does not offer this built-in worker here`,
        });
      } else this.#reasons.push(doubtOfWorker(actor, seen, session, recipe));
    }
    return undefined;
  }

  abandon(reason: string): ProbeResult {
    this.#reasons.push(reason);
    return this.result();
  }

  result(): ProbeResult {
    const { recipe, prediction } = this.options;
    const workers = this.#workers.toSorted(
      (a, b) => compareText(a.site?.file ?? "", b.site?.file ?? "") || (a.site?.line ?? 0) - (b.site?.line ?? 0),
    );
    const bundledSkills = [...new Set(workers.flatMap(({ observed }) => observed.bundledSkills))].sort(compareText);
    const fails = workers.some(({ failures }) => failures.length > 0);
    return {
      title: recipe.adapter.title,
      outcome: this.#reasons.length > 0 ? "inconclusive" : fails ? "failed" : "passed",
      reasons: this.#reasons,
      workers,
      sites: this.#countSites(),
      skipped: this.#skipped,
      refused: [...this.#refused].sort(compareText),
      snapshot: { ...prediction, agents: this.#withUnlistedWorkers(), bundledSkills },
    };
  }

  #countSites(): SiteCount {
    const atSites = this.plan.workers.filter(({ origin }) => origin);
    const states = [...groupBy(atSites, ({ origin }) => origin?.site).values()].map((workers) =>
      workers.map((planned) => this.#isOpen.get(planned)),
    );
    const open = states.filter((each) => each.includes(true)).length;
    const closed = states.filter((each) => each.every((isOpen) => isOpen === false)).length;
    return { open, closed, unknown: this.plan.sites - open - closed };
  }

  /** The settings turn delegation off, and the harness did as predicted. */
  #noteStopped({ planned }: Actor): void {
    if (planned) this.#isOpen.set(planned, false);
    else this.#skipped.push({ what: "every worker", reason: `none starts, since ${this.plan.startsNoWorker}` });
  }

  #record(planned: Planned, seen: Seen): void {
    this.#isOpen.set(planned, seen.isOpen);
    this.#workers.push(assess(planned, seen, this.options));
    if (planned.origin) return;
    const { bundledSkills: _bundled, loads: _loads, ...shown } = seen.observation;
    this.#scopes.set(planned.agent, { ...shown, inherit: seen.seesCanary, declared: planned.predicted.declared });
  }

  /** A harness may start a type that it does not list, so one that is predicted and did start counts as offered. */
  #withUnlistedWorkers(): Map<string, AgentScope> {
    return new Map(
      [...this.#scopes].map(([agent, scope]) => {
        const predicted = scope.canDelegate ? this.options.prediction.agents.get(agent)?.subagents : undefined;
        const started = predicted?.filter((name) => this.#scopes.has(name)) ?? [];
        return [agent, { ...scope, subagents: [...new Set([...scope.subagents, ...started])].sort(compareText) }];
      }),
    );
  }

  /** Built-in workers come and go with versions. One that nothing asks for need not start. */
  #isAbsentBuiltIn({ planned, agent }: Actor, session: Session): boolean {
    const { recipe, expectations } = this.options;
    const isAskedFor = planned?.origin || planned?.predicted.definition || expectations.has(agent);
    const isBuiltIn = recipe.adapter.builtInWorkers.includes(agent);
    return isBuiltIn && !isAskedFor && !offeredAgents(session, recipe).includes(agent);
  }
}
