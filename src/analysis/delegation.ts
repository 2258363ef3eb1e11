import { uniqueBy } from "../model/collections.ts";
import type { Definition } from "../model/definition.ts";
import type { JudgedLaunch, JudgedSite, Mention } from "../model/verdict.ts";

/** A worker of `from` that comes to follow the instructions in `to`. */
export interface Handover {
  readonly from: Definition;
  readonly site: JudgedSite;
  readonly launch: JudgedLaunch;
  readonly to: Definition;
  readonly how: "is" | "preloads" | "loads";
  /** The worker is told to load it only in some cases. */
  readonly isConditional?: boolean;
}

/** The places where a worker is told to load a skill, and can. */
const requestsOf = ({ worker, verdict }: JudgedLaunch): Mention[] =>
  verdict.mentions
    .filter(({ skill, form }) => worker.canLoadSkills && !form.startsWith("skill-") && worker.sight(skill).loadable)
    .filter(({ isOrder }) => isOrder);

/** Every step from a skill or agent to another that the files spell out. Likely accidents are not among them. */
export function findHandovers(sites: readonly JudgedSite[]): Handover[] {
  return sites.flatMap((site) => {
    const from = site.host;
    if (!from) return [];
    const steps = site.launches.flatMap((launch): Handover[] => {
      const { definition, preloaded } = launch.worker;
      const step = (to: Definition, how: Handover["how"], conditional = false): Handover => ({
        from,
        site,
        launch,
        to,
        how,
        isConditional: conditional,
      });
      return [
        ...(definition ? [step(definition, "is")] : []),
        ...preloaded.map((skill) => step(skill, "preloads")),
        ...(launch.briefs.length > 0 ? requestsOf(launch) : []).map((request) =>
          step(request.skill, "loads", request.isOptional),
        ),
      ];
    });
    steps.sort((a, b) => Number(a.isConditional) - Number(b.isConditional));
    // A fork already holds its host's text; calling it again is fork-reentry's matter.
    return uniqueBy(steps, ({ to }) => to).filter(({ to }) => site.kind !== "fork" || to !== from);
  });
}

const LONGEST_CYCLE = 8;

/** A preload puts a skill's text in the worker, and so forks nothing. */
const leadsTo = ({ how }: Handover, { site }: Handover): boolean => how !== "preloads" || site.kind !== "fork";

/** The shortest way from the end of `first` back to its start, with `first` at its head. Only its last worker may lack the agent tool. */
export function cycleFrom(
  first: Handover,
  leaving: ReadonlyMap<Definition, readonly Handover[]>,
): Handover[] | undefined {
  const seen = new Set<Definition>([first.to]);
  const chains = [[first]];
  for (const chain of chains) {
    const last = chain.at(-1) as Handover;
    const { to, launch } = last;
    if (to === first.from) return chain;
    if (chain.length === LONGEST_CYCLE || !launch.worker.canDelegate) continue;
    for (const next of leaving.get(to) ?? []) {
      if (seen.has(next.to) || !leadsTo(last, next) || (next.to === first.from && !leadsTo(next, first))) continue;
      seen.add(next.to);
      chains.push([...chain, next]);
    }
  }
  return undefined;
}
