import { compareText, groupBy, uniqueBy } from "../../model/collections.ts";
import { bareName, type Skill } from "../../model/definition.ts";
import { memo } from "../../model/lazy.ts";
import { createMentionFinder } from "../references/mentions.ts";
import type { Scopes } from "../scope/index.ts";
import { claimOf } from "./claim.ts";
import { claimsNothing } from "./description.ts";
import { commonTo, likenessOf, type Profile, profileOf } from "./likeness.ts";
import { createSearch } from "./postings.ts";
import { spell } from "./shared-words.ts";
import { termOf } from "./terms.ts";

export interface Collision {
  /** The earlier of the two in the workspace, so a project's skill comes before one from the home folder. */
  readonly first: Skill;
  readonly second: Skill;
  /** From 0 to 1. */
  readonly score: number;
  /** The phrases on which both ask to be loaded. */
  readonly triggers: readonly string[];
  /** A request could well go to the wrong one, and its maintainer would care or has set the threshold. */
  readonly isPressing: boolean;
  /** Shared words as the first spells them, heaviest first. */
  terms(): readonly string[];
}

export interface CollisionOptions {
  readonly threshold?: number | undefined;
  /** Whether some agent is offered both. */
  readonly shareMenu?: (first: Skill, second: Skill) => boolean;
  /** Only the pairs with this skill, which is then the first of each. */
  readonly with?: Skill | undefined;
}

export const COLLISION_THRESHOLD = 0.65;
/** The least score of two skills that quote one trigger, or whose names are the same words: `review-pr`, `pr-reviews`. */
const SAME_WORDS = 0.7;
const NEAR_COPY = 0.75;
const COPY = 0.95;
/** More skills than this with one description, trigger or name are each paired with the first, and not with one another. */
const MOST_COPIES = 4;
/** Each skill is compared with this many, found by this many of its heaviest words. */
const NEIGHBOURS = 6;
const SEARCHED_WORDS = 12;
const MOST_USERS = 128;
const LONGEST_WRAPPER = 1200;

/** It only hands over to the other, so a request ends in the same place either way. */
function wraps({ kind, description, document }: Skill, wrapped: Skill): boolean {
  const { text, frontMatter } = document;
  const isThin = text.length - frontMatter.bodyOffset <= LONGEST_WRAPPER;
  const own = `${kind === "command" ? description : ""}\n\n${isThin ? text.slice(frontMatter.bodyOffset) : ""}`;
  if (!own.includes(bareName(wrapped.name))) return false;
  const mentions = createMentionFinder([wrapped])(own);
  return mentions.some(({ intent }) => intent === "asks" || (kind === "command" && intent === "cites"));
}

/** Namesakes are left to name-shadowing. */
const areOne = (a: Skill, b: Skill): boolean => bareName(a.name) === bareName(b.name) || wraps(a, b) || wraps(b, a);

const wordsOfName = ({ name }: Skill): string =>
  name
    .toLowerCase()
    .split(/[-_: ]/)
    .map((word) => (word.length > 1 && termOf(word)?.stem) || `"${word}"`)
    .sort()
    .join(" ");

/** Two plugins are installed apart, and a command beside a skill is mostly the way to type it. */
function competes(a: Skill, b: Skill, score: number, sameWords: boolean): boolean {
  if (a.plugin && b.plugin && a.plugin.name !== b.plugin.name) return false;
  return a.kind === "skill" && b.kind === "skill" ? sameWords || score >= NEAR_COPY : score >= COPY;
}

type Pair = readonly [Skill, Skill];

/** The pairs within each group, the earlier skill first. */
const pairsIn = (groups: Iterable<readonly Skill[]>): Pair[] =>
  [...groups].flatMap((group) =>
    group
      .slice(0, group.length > MOST_COPIES ? 1 : -1)
      .flatMap((first, at) => group.slice(at + 1).map((second): Pair => [first, second])),
  );

/** The pairs that are worth measuring. Among thousands, one that shares only common words may be missed. */
function candidatesAmong(skills: readonly Skill[], profile: (skill: Skill) => Profile): Pair[] {
  const copies = [...groupBy(skills, ({ description }) => description).values()];
  const distinct = copies.flatMap((group) => (group.length > MOST_COPIES ? group.slice(0, 1) : group));
  const heaviest = distinct.map((skill) =>
    [...profile(skill).words.values()].sort((a, b) => b.value - a.value).slice(0, SEARCHED_WORDS),
  );
  const search = createSearch(heaviest, MOST_USERS);
  const close = heaviest.flatMap((words, place) =>
    search(words, NEIGHBOURS + 1).flatMap((other): Pair[] =>
      other === place ? [] : [[distinct[place] as Skill, distinct[other] as Skill]],
    ),
  );
  const quoting = distinct.flatMap((skill) => profile(skill).triggers.map((phrase) => ({ skill, phrase })));
  const byTrigger = [...groupBy(quoting, ({ phrase }) => phrase).values()].map((group) =>
    group.map(({ skill }) => skill),
  );
  return [...close, ...pairsIn([...copies, ...byTrigger, ...groupBy(skills, wordsOfName).values()])];
}

/** The pairs of skills that claim the same requests, closest first. */
export function findCollisions(skills: readonly Skill[], options: CollisionOptions = {}): Collision[] {
  const { threshold = COLLISION_THRESHOLD, shareMenu = () => true, with: only } = options;
  const claiming = skills.filter((skill) => skill !== only && skill.description && !claimsNothing(skill.description));
  const places = new Map(claiming.map((skill, place) => [skill, place]));
  const profile = memo((skill: Skill) => profileOf(claimOf(skill)));
  const nameOf = memo(wordsOfName);

  function measure([one, other]: Pair): Collision | [] {
    const [a, b] = [profile(one), profile(other)];
    const triggers = a.triggers.filter((phrase) => b.triggers.includes(phrase));
    const sameWords = triggers.length > 0 || nameOf(one) === nameOf(other);
    const score = Math.max(likenessOf(a, b), sameWords ? SAME_WORDS : 0);
    if (score < threshold || score === 0) return [];
    const [first, second] = (places.get(one) ?? -1) < (places.get(other) ?? -1) ? [one, other] : [other, one];
    const isPressing = options.threshold !== undefined || competes(one, other, score, sameWords);
    return {
      first,
      second,
      score,
      triggers,
      isPressing,
      terms: () => spell(commonTo(profile(first), profile(second))),
    };
  }

  const pairs = only ? claiming.map((other): Pair => [only, other]) : candidatesAmong(claiming, profile);
  const found = pairs
    .flatMap(measure)
    .filter(({ first, second }) => !areOne(first, second) && shareMenu(first, second))
    .sort(
      (a, b) =>
        b.score - a.score || compareText(a.first.file, b.first.file) || compareText(a.second.file, b.second.file),
    );
  return uniqueBy(found, ({ first, second }) => [first.name, second.name].sort().join("\n"));
}

/** Whether the main agent of some harness is offered both skills. */
export function shareMenuIn(scopes: Scopes): (first: Skill, second: Skill) => boolean {
  const agentsOffered = memo((host: Skill) =>
    scopes.workersFor({ agent: null, host, cli: true }).filter((agent) => agent.sight(host).listed !== "hidden"),
  );
  return (first, second) => agentsOffered(first).some((agent) => agent.sight(second).listed !== "hidden");
}
