import type { Install, WorkerType } from "../../harness/adapter.ts";
import { compareText, groupBy } from "../../model/collections.ts";
import type { Skill } from "../../model/definition.ts";
import type { ListingBudget } from "../../model/equipment.ts";
import type { HarnessId } from "../../model/harness.ts";
import { lazy, memo } from "../../model/lazy.ts";
import type { Menu } from "./menu.ts";
import { rootOf } from "./placing.ts";

/** A listing that does not fit. */
export interface Overflow {
  readonly budget: ListingBudget;
  /** What the whole listing would take. */
  readonly characters: number;
  /** The skills that are listed by name only, in the listing's order. */
  readonly dropped: readonly Skill[];
}

/** How a harness shares out the room in its listing. */
export interface Rationing {
  /** What the main agent's listing of these skills leaves out. */
  overflowOf(skills: readonly Skill[]): Overflow | undefined;
  /** Why a worker is shown only the name of a skill, as a clause. */
  whyNameOnly(skill: Skill, type: WorkerType): string | undefined;
}

export interface RationingOptions {
  readonly harness: HarnessId;
  readonly install: Install;
  readonly menu: Menu;
  readonly skills: readonly Skill[];
  /** Replaces the harness's own budget. */
  readonly characters: number | undefined;
}

/** Skills that are installed as one: a plugin, a project's folders, or a collection that people pick from. */
export function setOf({ placements }: Skill, harness: HarnessId): string | undefined {
  const own = placements.find(({ harnesses }) => harnesses.includes(harness));
  const [source] = placements.filter(({ harnesses }) => harnesses.length === 0);
  if (own) return `project ${rootOf(own)}`;
  return source && `${source.plugin ? "plugin" : "collection"} ${rootOf(source)}`;
}

/**
 * Hands out descriptions as the harness does before any skill has been used: every name stays, and a description that
 * does not fit is passed over.
 */
function overflowIn(menu: Menu, skills: readonly Skill[], budget: ListingBudget): Overflow | undefined {
  const entries = skills.flatMap((skill) => {
    const { listing, found, condition } = menu.entryOf(skill) ?? {};
    if (!listing || !found || listing.listed === "hidden" || condition) return [];
    const cost = budget.costOf(listing.name, listing.text?.() ?? skill.description);
    const description = listing.listed === "described" ? cost.description : 0;
    return [{ skill, name: listing.name, rank: found.rank, forName: cost.name, description }];
  });
  const forNames = entries.reduce((sum, { forName }) => sum + forName, budget.reserved);
  const whole = entries.reduce((sum, { description }) => sum + description, forNames);
  if (whole <= budget.characters) return undefined;

  let room = Math.max(0, budget.characters - forNames);
  const dropped: Skill[] = [];
  for (const { skill, description } of entries.sort((a, b) => a.rank - b.rank || compareText(a.name, b.name))) {
    if (description <= room) room -= description;
    else dropped.push(skill);
  }
  return dropped.length > 0 ? { budget, characters: whole, dropped } : undefined;
}

export function createRationing({ harness, install, menu, skills, characters }: RationingOptions): Rationing {
  const budgetOf = memo((type: WorkerType | undefined): ListingBudget | undefined => {
    const own = install.listingBudget?.(type);
    return own && characters !== undefined
      ? { ...own, characters, source: "by `listingBudget`", howToRaise: () => "raise `listingBudget`" }
      : own;
  });
  // Only what is sure to be installed together counts, so that no one person's skills lower a project's risk.
  const keyOf = memo((skill: Skill) => (skill.origin === "project" ? setOf(skill, harness) : "home"));
  const sets = lazy(() => groupBy(skills, keyOf));
  const droppedBy = new Map<string, ReadonlySet<Skill>>();

  return {
    overflowOf(listed) {
      const budget = budgetOf(undefined);
      return budget && overflowIn(menu, listed, budget);
    },
    whyNameOnly(skill, type) {
      const budget = budgetOf(type.agent ? type : undefined);
      const set = budget && keyOf(skill);
      if (!budget || !set || set.startsWith("collection")) return undefined;
      const key = `${budget.characters} ${set}`;
      const dropped = droppedBy.get(key) ?? new Set(overflowIn(menu, sets().get(set) ?? [], budget)?.dropped);
      droppedBy.set(key, dropped);
      return dropped.has(skill)
        ? `the listing is past its ${budget.characters} characters ${budget.source}`
        : undefined;
    },
  };
}
