// Reads what each worker was sent from the recorded requests.
import { type ModelRequest, promptOf, resultsIn } from "../harness/model-request.ts";
import type { ProbeRecipe } from "../harness/probe-recipe.ts";
import { CANARY, CONTROL } from "../harness/probe-recipe.ts";
import { namesOf } from "../harness/values.ts";
import { compareText } from "../model/collections.ts";
import type { Definition } from "../model/definition.ts";
import type { Copy } from "./copy/index.ts";
import { type Actor, callName, PARENT_CUE } from "./launch.ts";
import type { Load, Observation } from "./result.ts";
import type { Session } from "./session.ts";

export interface Seen {
  readonly observation: Observation;
  /** It is shown skills that nobody named for it. */
  readonly seesCanary: boolean;
  /** It can load a skill: it has the tool and a menu, or it did load one. */
  readonly isOpen: boolean;
  /** The targets whose text reached it. */
  readonly loaded: readonly Actor["targets"][number][];
}

export interface ObserveOptions {
  readonly recipe: ProbeRecipe;
  readonly copy: Copy;
  /** Whether a name on a menu is one of the harness's own skills. */
  readonly isBundled: (name: string) => boolean;
}

const sorted = (names: readonly string[]): string[] =>
  [...new Set(names)].filter((name) => name !== CANARY && name !== CONTROL).sort(compareText);

/** A preload is reported as the agent's file spells it. */
const spellingOf = (skill: Definition | typeof CANARY, { planned }: Actor): string | undefined =>
  namesOf(planned?.predicted.definition?.fields.skills).find(
    (name) => skill !== CANARY && skill.aliases.includes(name),
  );

export const requestsOf = ({ exchanges }: Session, cue: string): ModelRequest[] =>
  exchanges.filter((exchange) => exchange.cue === cue).map(({ request }) => request);

/** The workers that the parent was offered. */
export const offeredAgents = (session: Session, recipe: ProbeRecipe): string[] =>
  requestsOf(session, PARENT_CUE).flatMap((request) => recipe.read(request).subagents);

/** What a worker saw, or why that is not known. */
export function observe(actor: Actor, session: Session, options: ObserveOptions): Seen | "never started" | "cut short" {
  const { recipe, copy, isBundled } = options;
  const [first] = requestsOf(session, actor.cue);
  if (!first) return "never started";
  const answer = session.exchanges.find(({ cue, step }) => cue === actor.cue && step === 1)?.request;
  const results = answer ? resultsIn(answer) : [];
  const offer = recipe.read(first);
  const text = promptOf(first);
  const nameOf = (skill: Definition | typeof CANARY): string => callName(skill, offer.skills, recipe);

  const preloaded = copy.bodies.foundIn(text).filter((skill) => copy.bodies.for(skill) !== actor.cue);
  const arrived = [...preloaded, ...copy.bodies.foundIn(promptOf({ messages: results }))];
  // Whichever of two namesakes answers, the request for that name succeeded.
  const arrivedNames = arrived.map(nameOf);
  const loaded = actor.targets.filter(
    (skill) =>
      arrivedNames.includes(nameOf(skill)) ||
      results.some((result) => recipe.hosts?.confirmsLoad(result.text, nameOf(skill))),
  );
  const asked = actor.targets.filter((skill) => recipe.load(nameOf(skill), first));
  if (asked.length > 0 && !answer) return "cut short";
  const loads = actor.targets.map((skill): Load => {
    const outcome = loaded.includes(skill) ? "loaded" : asked.includes(skill) ? "refused" : "not offered";
    return { skill: nameOf(skill), outcome };
  });

  // Some harnesses name the other workers only after a first reply, and then name the same ones as to the parent.
  const subagents = offer.subagents.length > 0 ? offer.subagents : offeredAgents(session, recipe);
  return {
    isOpen: (offer.canLoadSkills && offer.skills.length > 0) || loaded.some((skill) => !preloaded.includes(skill)),
    seesCanary: offer.skills.includes(CANARY),
    loaded,
    observation: {
      skills: sorted(offer.skills.filter((name) => !isBundled(name))),
      bundledSkills: sorted(offer.skills.filter((name) => isBundled(name))),
      preloaded: sorted(preloaded.map((skill) => spellingOf(skill, actor) ?? nameOf(skill))),
      rules: sorted(copy.rules.foundIn(text)),
      subagents: offer.canDelegate ? sorted(subagents) : [],
      canLoadSkills: offer.canLoadSkills,
      canDelegate: offer.canDelegate,
      loads,
    },
  };
}
