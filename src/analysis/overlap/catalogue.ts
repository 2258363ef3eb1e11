import { ADAPTERS } from "../../harness/index.ts";
import { groupBy } from "../../model/collections.ts";
import type { Skill } from "../../model/definition.ts";
import { lazy } from "../../model/lazy.ts";
import type { BundledSkill } from "../../model/worker.ts";
import { type Claim, claimOf, readClaim } from "./claim.ts";
import { claimsEveryTask } from "./description.ts";
import { type Features, featuresOf } from "./features.ts";
import { createSearch } from "./postings.ts";
import { probabilityOf } from "./probability.ts";
import { type Request, readRequest, type Text } from "./request.ts";

/** Something that a worker may find on its menu. */
export type Entry =
  | { readonly name: string; readonly claim: Claim; readonly skill: Skill; readonly bundled?: undefined }
  | { readonly name: string; readonly claim: Claim; readonly skill?: undefined; readonly bundled: BundledSkill };

/** How closely one request comes to one entry. */
export interface Fit {
  readonly entry: Entry;
  readonly features: Features;
  readonly score: number;
}

/** All that one worker is given, compared with the catalogue. */
export interface Scored {
  readonly request: Request;
  fitOf(entry: Entry, isHost?: boolean): Fit;
  /** The few that share most words with it. */
  closest(): Fit[];
  /** Every one that shares any. */
  all(): Fit[];
}

/** The installed skills, and those that any harness bundles. */
export interface Catalogue {
  score(texts: readonly Text[]): Scored;
  /** The skills that claim every task. */
  catchAlls(): readonly Skill[];
}

/** Copies of one name and description count as one. */
const SHORTLIST = 12;
const MOST_USERS = 48;

/** `listed` is the description as one harness shows it. */
export const entryOf = (skill: Skill, listed?: string): Entry => ({
  name: skill.name,
  claim: claimOf(skill, listed),
  skill,
});

export function createCatalogue(skills: readonly Skill[]): Catalogue {
  const entries = lazy((): Entry[] => [
    ...skills.map((skill) => entryOf(skill)),
    ...Object.values(ADAPTERS)
      .flatMap((adapter) => adapter.bundledSkills)
      .map((bundled) => ({ name: bundled.name, claim: readClaim(bundled.name, bundled.summary), bundled })),
  ]);
  const copies = lazy(() => [...groupBy(entries(), ({ name, claim }) => `${name}\n${claim.text}`).values()]);
  const search = lazy(() =>
    createSearch(
      copies().map(([entry]) => entry?.claim.words ?? []),
      MOST_USERS,
    ),
  );

  function score(texts: readonly Text[]): Scored {
    const request = readRequest(texts);
    const fitOf = (entry: Entry, isHost = false): Fit => {
      const features = featuresOf(request, entry.claim, isHost);
      return { entry, features, score: probabilityOf(features) };
    };
    const closest = (): Fit[] =>
      search()(request.uses.values(), SHORTLIST).flatMap((place) => {
        const group = copies()[place] as Entry[];
        const fit = fitOf(group[0] as Entry);
        return group.length === 1 ? fit : group.map((entry) => ({ ...fit, entry }));
      });
    const all = (): Fit[] =>
      entries()
        .map((entry) => fitOf(entry))
        .filter((fit) => fit.score > 0);
    return { request, fitOf, closest, all };
  }

  return { score, catchAlls: lazy(() => skills.filter((skill) => claimsEveryTask(claimOf(skill).claimed))) };
}
