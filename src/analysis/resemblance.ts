import { groupBy, uniqueBy } from "../model/collections.ts";
import type { Skill } from "../model/definition.ts";
import type { Match } from "../model/verdict.ts";
import type { Worker } from "../model/worker.ts";
import { type Catalogue, entryOf, type Fit, type Scored } from "./overlap/catalogue.ts";
import { type CutOffs, contributionsOf } from "./overlap/probability.ts";

/** A match, before the brief's intent and guard are known. */
export type Resemblance = Omit<Match, "closed" | "intended" | "harm" | "risk">;

export interface Comparison {
  readonly catalogue: Catalogue;
  readonly cutOffs: CutOffs;
  readonly worker: Worker;
  readonly host: Skill | undefined;
  /** Skills that the brief asks for by name, which match whatever their score. */
  readonly asked: ReadonlySet<Skill>;
}

const MOST_PICKED = 5;
const NEARLY = 0.8;

/** A host scores high for its place as well as for its words. */
const HOST_AS_RIVAL = 0.6;

/** A worker picks what fits best. So below even odds, a skill counts only from this score: nearly that of any on the menu. */
export const barAmong = (menu: readonly Pick<Match, "score" | "isHost">[]): number =>
  Math.min(0.5, NEARLY * Math.max(0, ...menu.map(({ score, isHost }) => score * (isHost ? HOST_AS_RIVAL : 1))));

/** Copies of a skill whose bodies differ are one entry to a worker. One that it sees stands for them, the host first. */
function withoutTwins(found: Resemblance[]): Resemblance[] {
  const rank = ({ isHost, visible }: Resemblance): number => (visible ? 0 : 2) + (isHost ? 0 : 1);
  return [...groupBy(found, ({ name }) => name).values()].flatMap((namesakes) => {
    namesakes.sort((a, b) => rank(a) - rank(b));
    return uniqueBy(namesakes, ({ description }) => description);
  });
}

/** Everything that one worker's texts resemble, from weak upward. */
export function findResemblances(
  scored: Scored,
  { catalogue, cutOffs, worker, host, asked }: Comparison,
): Resemblance[] {
  const isMatch = ({ score }: { readonly score: number }): boolean => score > 0 && score >= cutOffs.weak;

  function resemblanceOf(fit: Fit, visible: boolean): Resemblance {
    const { score, terms, entry } = fit;
    const { skill, listing } = entry;
    const isStrong = score > 0 && score >= cutOffs.strong;
    return {
      name: listing.name,
      skill,
      description: listing.text,
      score,
      contributions: () => contributionsOf(fit.features()),
      strength: isStrong ? "strong" : "weak",
      isOrdered: isStrong && fit.isOrdered(),
      visible,
      terms,
      bundled: !skill,
      catchAll: skill !== undefined && catalogue.catchAlls().includes(skill),
      isHost: skill !== undefined && skill === host,
    };
  }

  /** Scored by its description as this worker is shown it. */
  function installed(skill: Skill, known?: Fit): Resemblance {
    const { listed, loadable, text } = worker.sight(skill);
    const entry = entryOf(skill, listed === "name-only" ? skill.description : text);
    const fit = known?.entry.listing === entry.listing ? known : scored.fitOf(entry, skill === host);
    return resemblanceOf(fit, worker.canLoadSkills && loadable && listed !== "hidden");
  }

  const always = new Set([...(host ? [host] : []), ...asked, ...catalogue.catchAlls()]);
  const given = [...always]
    .map((skill) => installed(skill))
    .filter((one) => isMatch(one) || one.catchAll || asked.has(one.skill as Skill));
  const others = scored
    .closest(cutOffs.weak)
    .flatMap((fit) => {
      const { skill, bundled } = fit.entry;
      if (skill) return always.has(skill) ? [] : installed(skill, fit);
      return worker.bundled.includes(bundled) ? resemblanceOf(fit, worker.canLoadSkills) : [];
    })
    .sort((a, b) => Number(b.visible) - Number(a.visible) || b.score - a.score);
  const isRival = ({ visible, bundled }: Resemblance): boolean => !bundled && (visible || !worker.canLoadSkills);
  const bar = barAmong([...given, ...others].filter(isRival));
  const close = others.filter((one) => isMatch(one) && one.score >= bar);
  const names = [...new Set(close.map(({ name }) => name))].slice(0, MOST_PICKED);
  const found = [...given, ...close.filter(({ name }) => names.includes(name))];
  return found.length > 1 ? withoutTwins(found) : found;
}
