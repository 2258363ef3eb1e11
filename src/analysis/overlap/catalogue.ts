import { ADAPTERS } from "../../harness/index.ts";
import { type Cache, computation } from "../../model/cache.ts";
import { groupBy } from "../../model/collections.ts";
import type { Skill } from "../../model/definition.ts";
import { latest, lazy, weakMemo } from "../../model/lazy.ts";
import type { BundledSkill } from "../../model/worker.ts";
import { claimIn, type Listing, listingOf, menuOf } from "./claim.ts";
import { claimsEveryTask } from "./description.ts";
import { type Features, featuresOf, sharedBy } from "./features.ts";
import { isOrdered } from "./orders.ts";
import { createSearch } from "./postings.ts";
import { probabilityOf } from "./probability.ts";
import { readRequest, type Text } from "./request.ts";
import { spell } from "./shared-words.ts";

/** Something that a worker may find on its menu. */
export type Entry =
  | { readonly listing: Listing; readonly skill: Skill; readonly bundled?: undefined }
  | { readonly listing: Listing; readonly skill?: undefined; readonly bundled: BundledSkill };

/** How closely one request comes to one entry. */
export interface Fit {
  readonly entry: Entry;
  readonly score: number;
  /** Shared words as the request spells them, heaviest first. */
  readonly terms: readonly string[];
  /** Worked out only for a strong fit. */
  isOrdered(): boolean;
  features(): Features;
}

/** All that one worker is given, compared with the catalogue. */
export interface Scored {
  fitOf(entry: Entry, isHost?: boolean): Fit;
  /** Of the few that share most words with it, those that score at least this. */
  closest(least: number): Fit[];
  /** Every skill that shares any. */
  all(): { readonly skill: Skill; readonly score: number }[];
}

/** The installed skills, and those that any harness bundles. */
export interface Catalogue {
  score(texts: readonly Text[]): Scored;
  /** The skills that claim every task. */
  catchAlls(): readonly Skill[];
}

/** Copies of one name and description count as one. */
const SHORTLIST = 24;
const MOST_USERS = 48;

/** `listed` is the description as one harness shows it. */
export const entryOf = (skill: Skill, listed?: string): Entry => ({ listing: listingOf(skill, listed), skill });

const bundledEntries = lazy((): Entry[] =>
  Object.values(ADAPTERS)
    .flatMap((adapter) => adapter.bundledSkills)
    .map((bundled) => ({ listing: { name: bundled.name, text: bundled.summary, isCommand: false }, bundled })),
);

const REQUESTS_KEPT = 16;
const requestOf = latest(readRequest, REQUESTS_KEPT);

const featuresFor = (texts: readonly Text[], listing: Listing, isHost = false): Features =>
  featuresOf(requestOf(texts), claimIn(listing), isHost);

/** A place counts through the menu, and on through the bundled skills. */
const indexOf = weakMemo((menu: readonly Listing[]) => {
  const listings = [...menu, ...bundledEntries().map(({ listing }) => listing)];
  const groups = groupBy(listings.keys(), (place) => `${listings[place]?.name}\n${listings[place]?.text}`);
  const copies = [...groups.values()].map((places) => ({ places, listing: listings[places[0] as number] as Listing }));
  const words = copies.map(({ listing }) => claimIn(listing).words);
  return { copies, search: createSearch(words, MOST_USERS) };
});

/** For each, the places of its copies. */
const CLOSEST = computation("closest", (texts: readonly Text[], menu: readonly Listing[], least: number) => {
  const { copies, search } = indexOf(menu);
  return search(requestOf(texts).uses.values(), SHORTLIST).flatMap((found) => {
    const { places, listing } = copies[found] as (typeof copies)[number];
    const score = probabilityOf(featuresFor(texts, listing));
    return score > 0 && score >= least ? [places] : [];
  });
});

const FIT = computation("fit", (texts: readonly Text[], listing: Listing, isHost: boolean) => ({
  score: probabilityOf(featuresFor(texts, listing, isHost)),
  terms: spell(sharedBy(requestOf(texts), claimIn(listing))),
}));

const IS_ORDERED = computation("is ordered", (texts: readonly Text[], listing: Listing) =>
  isOrdered(requestOf(texts), claimIn(listing)),
);

const CATCH_ALLS = computation("catch-alls", (menu: readonly Listing[]) =>
  menu.flatMap((listing, place) => (claimsEveryTask(claimIn(listing).claimed) ? place : [])),
);

export function createCatalogue(skills: readonly Skill[], results: Cache): Catalogue {
  const entryAt = (place: number): Entry =>
    place < skills.length ? entryOf(skills[place] as Skill) : (bundledEntries()[place - skills.length] as Entry);

  function score(texts: readonly Text[]): Scored {
    const fitOf = (entry: Entry, isHost = false, listing = entry.listing): Fit => {
      const { score, terms } = results.of(FIT, texts, listing, isHost);
      return {
        entry,
        score,
        terms,
        isOrdered: () => results.of(IS_ORDERED, texts, listing),
        features: () => featuresFor(texts, listing, isHost),
      };
    };
    const closest = (least: number): Fit[] =>
      results.of(CLOSEST, texts, menuOf(skills), least).flatMap((places) => {
        const copies = places.map(entryAt);
        return copies.map((entry) => fitOf(entry, false, copies[0]?.listing));
      });
    const all: Scored["all"] = () =>
      skills
        .map((skill) => ({ skill, score: probabilityOf(featuresFor(texts, listingOf(skill))) }))
        .filter((fit) => fit.score > 0);
    return { fitOf, closest, all };
  }

  const catchAlls = lazy(() => results.of(CATCH_ALLS, menuOf(skills)).map((place) => skills[place] as Skill));
  return { score, catchAlls };
}
