import type { Grant, Occasion } from "../../harness/adapter.ts";
import { FULLY_EQUIPPED } from "../../harness/equipment.ts";
import type { Definition, Skill } from "../../model/definition.ts";
import { lazy, memo } from "../../model/lazy.ts";
import type { BundledSkill, Sight, Worker } from "../../model/worker.ts";
import type { HarnessView } from "./harness-view.ts";
import type { MenuEntry } from "./menu.ts";
import type { RosterEntry } from "./roster.ts";

/** Whether a worker's first listing has a skill that is on the harness's menu. */
export const isShown = (grant: Grant, { listing, found }: MenuEntry): boolean =>
  grant.exception?.(listing.name, found)?.shown ?? grant.inherit.value;

export const bundledFor = ({ adapter, menu }: HarnessView, grant: Grant): BundledSkill[] =>
  adapter.bundledSkills.filter(
    ({ name }) =>
      (grant.exception?.(name)?.shown ?? grant.inherit.value) &&
      (adapter.namesakes === "both listed" || menu.named(name).every(({ listing }) => listing.listed === "hidden")),
  );

export interface Preload extends Pick<Sight, "loadable" | "reason" | "howToLoad"> {
  readonly written: string;
  readonly skill: Skill;
}

/** Each name that an agent's file asks to preload and that some skill has. */
export const preloadsOf = ({ menu }: HarnessView, type: RosterEntry, grant: Grant): Preload[] =>
  (grant.preloads ?? []).flatMap((written) => {
    const entry = menu.find(written, type.agent);
    if (!entry) return [];
    const lost = grant.dropsPreloads && { ...grant.dropsPreloads, loadable: false };
    const { loadable, reason, howToLoad } = lost ?? entry.listing.preload ?? entry.listing;
    return [{ written, skill: entry.found.definition, loadable, reason, howToLoad }];
  });

/** @param host It has just been used, and a skill that has been used keeps its description. */
export function sightOf(
  { install, rationing }: HarnessView,
  type: RosterEntry,
  grant: Grant,
  entry: MenuEntry,
  host?: Definition,
): Sight {
  const { listing, found, condition } = entry;
  const exception = grant.exception?.(listing.name, found);
  const shown = listing.listed !== "hidden" && isShown(grant, entry);
  const loadable = listing.loadable && (exception?.loadable ?? grant.canLoadSkills.value);
  const limit = exception ?? (grant.canLoadSkills.value ? grant.inherit : grant.canLoadSkills);
  const mayBeCut = shown && listing.listed === "described" && found.definition !== host;
  const cut = mayBeCut ? rationing.whyNameOnly(found.definition, type) : undefined;
  const listed = !shown ? "hidden" : cut ? "name-only" : listing.listed;
  const ownReason = cut ?? (condition ? `${found.file} is listed ${condition}` : listing.reason);
  const isWithheld = listing.listed !== "hidden" ? exception || !shown || !loadable : listing.loadable && !loadable;
  const howToLoad = (): string | undefined =>
    listing.loadable
      ? (exception?.howToLoad ?? grant.dropsPreloads?.howToLoad ?? install.advice.loadSkills(type, [listing.name]))
      : listing.howToLoad;
  return {
    listed,
    loadable,
    reason: isWithheld ? limit.reason : ownReason,
    text: listed === "described" ? (listing.text?.() ?? found.definition.description) : undefined,
    howToLoad: loadable ? undefined : howToLoad(),
  };
}

export function createWorker(view: HarnessView, type: RosterEntry, occasion: Occasion, assumed = false): Worker {
  const { adapter, install, menu } = view;
  const grant = view.grant(type, occasion);
  const preloads = lazy(() => preloadsOf(view, type, grant));
  const equipment = lazy(() => install.equip?.(type, occasion) ?? FULLY_EQUIPPED);
  const bundled = lazy(() => bundledFor(view, grant));
  const closing = lazy(() => (type.agent && !occasion.main ? install.advice.closing?.(type.agent) : undefined));
  // Where loading is reading a file, a worker that is shown no skill is as closed as it can be.
  const isShownNothing =
    adapter.loadsByReading && !grant.inherit.value && !grant.own?.skills.length && !grant.hasAllowlist;
  return {
    harness: adapter.id,
    name: type.name,
    definition: type.agent?.definition,
    assumed,
    inherits: grant.inherit.value,
    declared: grant.declared,
    howToDeclare: grant.declared ? undefined : install.advice.declare,
    canLoadSkills: grant.canLoadSkills.value && !grant.loadsRefused && !isShownNothing,
    canDelegate: grant.canDelegate.value && !grant.launchesRefused,
    refusesForkReentry: install.refusesForkReentry ?? false,
    expands: install.expands,
    limitedByHost: grant.limitedByHost ?? false,
    copiesParent: grant.copiesParent,
    neverStarts: grant.neverStarts,
    get equipment() {
      return equipment();
    },
    get preloaded() {
      return preloads().flatMap(({ loadable, skill }) => (loadable ? [skill] : []));
    },
    get assigned() {
      return preloads().map(({ skill }) => skill);
    },
    get skippedPreloads() {
      return preloads().filter(({ loadable }) => !loadable);
    },
    get bundled() {
      return bundled();
    },
    get howToCloseMenu() {
      return occasion.session?.howToCloseMenu ?? (occasion.main ? undefined : install.advice.closeMenu(type));
    },
    get closing() {
      return closing();
    },
    howToLoadAll: (skills) =>
      install.advice.loadSkills(
        type,
        skills.map((skill) => menu.entryOf(skill)?.listing.name ?? skill.name),
      ),
    get howToDelegate() {
      return install.advice.delegate(type);
    },
    sight: memo((skill: Skill): Sight => {
      const entry = menu.entryOf(skill);
      if (entry) return sightOf(view, type, grant, entry, occasion.host);
      const howToLoad = `Make it a skill in ${adapter.folders.skills.find((folder) => folder[0] !== "~")}.`;
      return { listed: "hidden", loadable: false, reason: `${adapter.title} does not read ${skill.file}`, howToLoad };
    }),
  };
}
