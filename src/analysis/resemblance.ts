import { switchOf } from "../harness/values.ts";
import { groupBy, uniqueBy } from "../model/collections.ts";
import type { Skill } from "../model/definition.ts";
import type { Match } from "../model/verdict.ts";
import type { Worker } from "../model/worker.ts";
import type { Catalogue, Fit, Scored } from "./overlap/catalogue.ts";
import { scoreOf } from "./overlap/evidence.ts";
import type { Candidate, Scale } from "./strength.ts";

/** A match, before the brief's intent and guard are known. */
export type Resemblance = Omit<Match, "closed" | "intended" | "risk">;

export interface Setting {
  readonly catalogue: Catalogue;
  readonly scale: Scale;
  readonly delegates: (skill: Skill) => boolean;
  readonly worker: Worker;
  readonly host: Skill | undefined;
  /** Skills that the brief asks for by name, which match whatever their score. */
  readonly asked: ReadonlySet<Skill>;
  /** Skills whose names stand in the brief at all. */
  readonly named: ReadonlySet<Skill>;
  readonly isLiteral: Candidate["isLiteral"];
}

interface Contender {
  readonly fit: Fit;
  readonly visible: boolean;
  readonly isOffered: boolean;
}

/** A worker picks among the skills that fit best, so it takes no more than these. */
const MOST_OFFERED = 5;
/** The menu is searched from this many times the lowest floor, and then ever lower. */
const FIRST_FLOOR = 2.2;
const NEXT_FLOOR = 0.8;

const byEvidence = (a: Fit, b: Fit): number => b.evidence - a.evidence;

/** The entries that may match, and the best evidence for a skill that the worker could pick. */
function contendersFor(texts: readonly Scored[], setting: Setting): { contenders: Contender[]; best: number } {
  const { catalogue, scale, worker, host, asked } = setting;
  const contenders: Contender[] = [];
  const seen = new Set<object>();
  const offered = new Set<string>();
  let best = 0;

  function addInstalled(skill: Skill, known?: Fit): void {
    const { listed, loadable, text } = worker.sight(skill);
    const entry = catalogue.entryOf(skill, listed === "name-only" ? skill.description : text);
    const [fit] = known?.entry === entry ? [known] : texts.map((scored) => scored.fitOf(entry)).sort(byEvidence);
    if (!fit) return;
    const visible = worker.canLoadSkills && loadable && listed !== "hidden";
    const isOffered = worker.canLoadSkills ? visible : !switchOf(skill.fields["disable-model-invocation"]);
    if (isOffered) {
      best = Math.max(best, fit.evidence);
      offered.add(skill.name);
    }
    contenders.push({ fit, visible, isOffered });
    seen.add(skill);
  }

  function add(fit: Fit): void {
    const { skill, bundled } = fit.entry;
    if (seen.has(skill ?? bundled)) return;
    if (skill) addInstalled(skill, fit);
    else if (worker.bundled.includes(bundled)) {
      contenders.push({ fit, visible: worker.canLoadSkills, isOffered: true });
      seen.add(bundled);
    }
  }

  const isFull = (): boolean => offered.size >= MOST_OFFERED;
  // A long menu always holds close skills, and then the many faint ones need not be weighed.
  for (let floor = scale.floor(best) * FIRST_FLOOR; ; floor = Math.max(floor * NEXT_FLOOR, scale.floor(best))) {
    for (const fit of texts.flatMap((scored) => scored.above(floor)).sort(byEvidence)) {
      if (!isFull() && fit.evidence >= scale.floor(best)) add(fit);
    }
    if (isFull() || floor <= scale.floor(best)) break;
  }
  for (const skill of [host, ...asked, ...catalogue.catchAlls()]) if (skill && !seen.has(skill)) addInstalled(skill);
  return { contenders, best };
}

/** Copies of a skill whose bodies differ are one entry to a worker. One that it sees stands for them, the host first. */
function withoutTwins(found: Resemblance[]): Resemblance[] {
  const rank = ({ isHost, visible }: Resemblance): number => (visible ? 0 : 2) + (isHost ? 0 : 1);
  return [...groupBy(found, ({ name }) => name).values()].flatMap((namesakes) => {
    if (namesakes.length === 1) return namesakes;
    namesakes.sort((a, b) => rank(a) - rank(b));
    return uniqueBy(namesakes, ({ description }) => description);
  });
}

/** Everything that one worker's texts resemble, from weak upward. */
export function findResemblances(texts: readonly Scored[], setting: Setting): Resemblance[] {
  const { scale, delegates, host, asked, named, isLiteral } = setting;
  const { contenders, best } = contendersFor(texts, setting);
  const asksForOther = [...asked].some(({ name }) => name !== host?.name);
  const found: Resemblance[] = [];
  for (const { fit, visible, isOffered } of contenders) {
    const { name, skill, claim } = fit.entry;
    const { text: description, catchAll } = claim;
    const isHost = skill !== undefined && skill === host;
    const measured = scale.strengthOf(fit, {
      texts,
      isLiteral,
      isHost,
      isOffered,
      isNamed: skill !== undefined && named.has(skill),
      best,
      asksForOther,
      delegates: () => skill !== undefined && delegates(skill),
    });
    const strength = measured ?? (catchAll || (skill && asked.has(skill)) ? "weak" : undefined);
    if (!strength) continue;
    const score = scoreOf(fit.evidence);
    found.push({
      name,
      skill,
      description,
      score,
      strength,
      visible,
      terms: fit.terms(),
      bundled: !skill,
      catchAll,
      isHost,
    });
  }
  return found.length > 1 ? withoutTwins(found) : found;
}
