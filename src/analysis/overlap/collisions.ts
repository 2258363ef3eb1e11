import { type Cache, computation, NO_CACHE } from "../../model/cache.ts";
import { compareText, uniqueBy } from "../../model/collections.ts";
import { bareName, type Skill } from "../../model/definition.ts";
import type { Document } from "../../model/document.ts";
import { memo } from "../../model/lazy.ts";
import { createMentionFinder } from "../references/mentions.ts";
import type { Scopes } from "../scope/index.ts";
import { ALIKE, COMMON_WORDS } from "./alike.ts";
import { listingOf, menuOf } from "./claim.ts";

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
  readonly results?: Cache;
  readonly threshold?: number | undefined;
  /** Whether some agent is offered both. */
  readonly shareMenu?: (first: Skill, second: Skill) => boolean;
  /** Only the pairs with this skill, which is then the first of each. */
  readonly with?: Skill | undefined;
}

export const COLLISION_THRESHOLD = 0.65;
const NEAR_COPY = 0.75;
const COPY = 0.95;
const LONGEST_WRAPPER = 1200;

export const THIN_BODY = computation("thin body", ({ text, frontMatter: { bodyOffset } }: Document) =>
  text.length - bodyOffset <= LONGEST_WRAPPER ? text.slice(bodyOffset) : "",
);

/** It only hands over to the other, so a request ends in the same place either way. */
function wraps({ kind, description, document }: Skill, wrapped: Skill, results: Cache): boolean {
  const own = `${kind === "command" ? description : ""}\n\n${results.of(THIN_BODY, document)}`;
  if (!own.includes(bareName(wrapped.name))) return false;
  const mentions = createMentionFinder([wrapped], results)(own);
  return mentions.some(({ intent }) => intent === "asks" || (kind === "command" && intent === "cites"));
}

/** Namesakes are left to name-shadowing. */
const areOne = (a: Skill, b: Skill, results: Cache): boolean =>
  bareName(a.name) === bareName(b.name) || wraps(a, b, results) || wraps(b, a, results);

/** Two plugins are installed apart, and a command beside a skill is mostly the way to type it. */
function competes(a: Skill, b: Skill, score: number, sameWords: boolean): boolean {
  if (a.plugin && b.plugin && a.plugin.name !== b.plugin.name) return false;
  return a.kind === "skill" && b.kind === "skill" ? sameWords || score >= NEAR_COPY : score >= COPY;
}

/** The pairs of skills that claim the same requests, closest first. */
export function findCollisions(installed: readonly Skill[], options: CollisionOptions = {}): Collision[] {
  const { threshold = COLLISION_THRESHOLD, shareMenu = () => true, with: only, results = NO_CACHE } = options;
  const skills = only ? [only, ...installed.filter((skill) => skill !== only)] : installed;
  const descriptions = skills.map(({ description }) => description);
  const found = results
    .of(ALIKE, menuOf(skills), descriptions, threshold, only && 0)
    .map(({ places, score, triggers, sameWords }): Collision => {
      const [first, second] = places.map((place) => skills[place]) as [Skill, Skill];
      const isPressing = options.threshold !== undefined || competes(first, second, score, sameWords);
      const terms = (): string[] => results.of(COMMON_WORDS, listingOf(first), listingOf(second));
      return { first, second, score, triggers, isPressing, terms };
    })
    .filter(({ first, second }) => !areOne(first, second, results) && shareMenu(first, second))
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
