import { compareText } from "../../model/collections.ts";
import type { Skill } from "../../model/definition.ts";
import type { ListingBudget } from "../../model/equipment.ts";
import type { HarnessView } from "./harness-view.ts";

/** A listing that does not fit. */
export interface Overflow {
  readonly budget: ListingBudget;
  /** What the whole listing would take. */
  readonly characters: number;
  /** The skills that are listed by name only, in the listing's order. */
  readonly dropped: readonly Skill[];
}

/**
 * Hands out descriptions as the harness does before any skill has been used: every name stays, and a description that
 * does not fit is passed over.
 * @param characters Replaces the harness's own budget.
 */
export function overflowOf(view: HarnessView, skills: readonly Skill[], characters?: number): Overflow | undefined {
  const own = view.install.listingBudget?.();
  if (!own) return undefined;
  const budget =
    characters === undefined
      ? own
      : { ...own, characters, source: "by `listingBudget`", howToRaise: () => "raise `listingBudget`" };
  const entries = skills.flatMap((skill) => {
    const { listing, found, condition } = view.menu.entryOf(skill) ?? {};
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
