import { compareText, groupBy, uniqueBy } from "../../model/collections.ts";
import { bareName, type Skill } from "../../model/definition.ts";
import { lazy, memo } from "../../model/lazy.ts";
import { createMentionFinder } from "../references/mentions.ts";
import type { Scopes } from "../scope/index.ts";
import { claimOf } from "./claim.ts";
import { claimsNothing, splitClauses } from "./clauses.ts";
import { sharedBy, spell } from "./common-terms.ts";
import { createLikeness, MOST_ADDED, vectorOf } from "./likeness.ts";
import { closePairs, pairsWithFirst } from "./pairs.ts";
import { readPassages } from "./passages.ts";
import { termOf } from "./terms.ts";

export interface Collision {
  /** The earlier of the two in the workspace, so a project's skill comes before one from the home folder. */
  readonly first: Skill;
  readonly second: Skill;
  /** From 0 to 1. */
  readonly score: number;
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
/** The least score of two names that are the same words, such as `review-pr` and `pr-reviews`. */
const SAME_WORDS = 0.7;
/** More copies of one description than this are each paired with the first, and not with one another. */
const MOST_COPIES = 4;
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
    .map((word) => (word.length > 1 && termOf(word)) || `"${word}"`)
    .sort()
    .join(" ");

function collisionOf(first: Skill, second: Skill, score: number): Collision {
  const terms = lazy(() => {
    const [whole] = readPassages(`${splitClauses(claimOf(first).text).claimed} ${first.name}`).main;
    return whole ? spell(sharedBy(whole, claimOf(second)), whole) : [];
  });
  return { first, second, score, terms };
}

function pairWithFirst([first, ...others]: readonly Skill[], score: number): Collision[] {
  return first ? others.map((other) => collisionOf(first, other, score)) : [];
}

/** The pairs of skills that claim the same requests, closest first. */
export function findCollisions(skills: readonly Skill[], options: CollisionOptions = {}): Collision[] {
  const { threshold = COLLISION_THRESHOLD, shareMenu = () => true, with: only } = options;
  const others = skills.filter((skill) => skill !== only && skill.description && !claimsNothing(skill.description));
  const claiming = only ? [only, ...others] : others;

  const copies = only ? [] : [...groupBy(claiming, (skill) => skill.description).values()];
  const folded = copies.flatMap((group) => (group.length > MOST_COPIES ? pairWithFirst(group, 1) : []));
  const foldedSkills = new Set(folded.map(({ second }) => second));
  const distinct = claiming.filter((skill) => !foldedSkills.has(skill));

  const likeness = createLikeness();
  const vectors = distinct.map((skill) => vectorOf(claimOf(skill)));
  const least = Math.max(threshold / 2, threshold - MOST_ADDED);
  const alike = (only ? pairsWithFirst : closePairs)(vectors, least).flatMap((pair) => {
    const [first, second] = [distinct[pair.first] as Skill, distinct[pair.second] as Skill];
    const score = likeness(claimOf(first), claimOf(second), pair.cosine);
    return score >= threshold ? collisionOf(first, second, score) : [];
  });
  const namedAlike = [...groupBy(SAME_WORDS >= threshold ? claiming : [], wordsOfName).values()]
    .filter((group) => group.length > 1 && (!only || group[0] === only))
    .flatMap((group) => pairWithFirst(group, SAME_WORDS));

  const found = [...folded, ...alike, ...namedAlike]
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
