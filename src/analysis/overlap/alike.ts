// Which descriptions are alike, by their words alone.
import { computation } from "../../model/cache.ts";
import { groupBy } from "../../model/collections.ts";
import { memo } from "../../model/lazy.ts";
import { claimIn, type Listing } from "./claim.ts";
import { claimsNothing } from "./description.ts";
import { commonTo, likenessOf, type Profile, profileOf } from "./likeness.ts";
import { createSearch } from "./postings.ts";
import { spell } from "./shared-words.ts";
import { termOf } from "./terms.ts";

/** Two skills by their places on the menu. */
export interface Alike {
  readonly places: readonly [number, number];
  readonly score: number;
  readonly triggers: readonly string[];
  /** They quote one trigger, or their names are the same words. */
  readonly sameWords: boolean;
}

interface Rival {
  readonly place: number;
  readonly listing: Listing;
  readonly description: string;
}

/** The least score of two skills that quote one trigger, or whose names are the same words: `review-pr`, `pr-reviews`. */
const SAME_WORDS = 0.7;
/** More skills than this with one description, trigger or name are each paired with the first, and not with one another. */
const MOST_COPIES = 4;
/** Each skill is compared with this many, found by this many of its heaviest words. */
const NEIGHBOURS = 6;
const SEARCHED_WORDS = 12;
const MOST_USERS = 128;

const profileIn = (listing: Listing): Profile => profileOf(claimIn(listing));

const wordsOfName = ({ listing: { name } }: Rival): string =>
  name
    .toLowerCase()
    .split(/[-_: ]/)
    .map((word) => (word.length > 1 && termOf(word)?.stem) || `"${word}"`)
    .sort()
    .join(" ");

type Pair = readonly [Rival, Rival];

/** The pairs within each group, the earlier skill first. */
const pairsIn = (groups: Iterable<readonly Rival[]>): Pair[] =>
  [...groups].flatMap((group) =>
    group
      .slice(0, group.length > MOST_COPIES ? 1 : -1)
      .flatMap((first, at) => group.slice(at + 1).map((second): Pair => [first, second])),
  );

/** The pairs that are worth measuring. Among thousands, one that shares only common words may be missed. */
function candidatesAmong(skills: readonly Rival[], profile: (skill: Rival) => Profile): Pair[] {
  const copies = [...groupBy(skills, ({ description }) => description).values()];
  const distinct = copies.flatMap((group) => (group.length > MOST_COPIES ? group.slice(0, 1) : group));
  const heaviest = distinct.map((skill) =>
    [...profile(skill).words.values()].sort((a, b) => b.value - a.value).slice(0, SEARCHED_WORDS),
  );
  const search = createSearch(heaviest, MOST_USERS);
  const close = heaviest.flatMap((words, place) =>
    search(words, NEIGHBOURS + 1).flatMap((other): Pair[] =>
      other === place ? [] : [[distinct[place] as Rival, distinct[other] as Rival]],
    ),
  );
  const quoting = distinct.flatMap((skill) => profile(skill).triggers.map((phrase) => ({ skill, phrase })));
  const byTrigger = [...groupBy(quoting, ({ phrase }) => phrase).values()].map((group) =>
    group.map(({ skill }) => skill),
  );
  return [...close, ...pairsIn([...copies, ...byTrigger, ...groupBy(skills, wordsOfName).values()])];
}

/** @param only The place of the one skill to compare with all others. It is then the first of each pair. */
function findAlike(
  menu: readonly Listing[],
  descriptions: readonly string[],
  threshold: number,
  only: number | undefined,
): Alike[] {
  const all = menu.map((listing, place): Rival => ({ place, listing, description: descriptions[place] as string }));
  const claiming = all.filter(({ place, description }) => place !== only && description && !claimsNothing(description));
  const profile = memo(({ listing }: Rival) => profileIn(listing));
  const nameOf = memo(wordsOfName);

  function measure([one, other]: Pair): Alike | [] {
    const [a, b] = [profile(one), profile(other)];
    const triggers = a.triggers.filter((phrase) => b.triggers.includes(phrase));
    const sameWords = triggers.length > 0 || nameOf(one) === nameOf(other);
    const score = Math.max(likenessOf(a, b), sameWords ? SAME_WORDS : 0);
    if (score < threshold || score === 0) return [];
    const [first, second] = one.place === only || one.place < other.place ? [one, other] : [other, one];
    return { places: [first.place, second.place], score, triggers, sameWords };
  }

  const pairs =
    only === undefined
      ? candidatesAmong(claiming, profile)
      : claiming.map((other): Pair => [all[only] as Rival, other]);
  return pairs.flatMap(measure);
}

export const ALIKE = computation("alike", findAlike);

/** As the first spells them, heaviest first. */
export const COMMON_WORDS = computation("common words", (first: Listing, second: Listing) =>
  spell(commonTo(profileIn(first), profileIn(second))),
);
