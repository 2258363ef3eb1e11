import type { Project } from "../analysis/project.ts";
import { groupBy } from "../model/collections.ts";
import { compareSeverity } from "../model/finding.ts";
import { lazy, memo } from "../model/lazy.ts";
import { formerRuleOf, type Identity, type Reported, siteAnchors } from "./identity.ts";
import { migratedMatcher } from "./migrated-entry.ts";

export interface Difference<T extends Identity> {
  /** Not there before, or more severe than it was. */
  readonly fresh: Reported[];
  readonly known: Reported[];
  /** Earlier findings that are gone. */
  readonly gone: T[];
}

/** A full guard that is weakened is news; no guard that becomes a partial one is not. */
const coveredRules = (finding: Identity): string[] =>
  [finding.rule, finding.rule === "weak-guard" ? "missing-guard" : (formerRuleOf(finding) ?? [])].flat();

const sortedWords = (key: string, rename: (word: string) => string = (word) => word): string =>
  key.split(" ").map(rename).sort().join(" ");

/** Pairs findings with earlier ones, the surest matches first, each earlier one used once. */
export function whatIsNew<T extends Identity>(
  earlier: readonly T[],
  now: readonly Reported[],
  project: Project,
): Difference<T> {
  const unmatched = new Set(earlier);
  const known = new Set<Reported>();
  let pending = now;

  const isStillThere = migratedMatcher(project.workspace);

  /** Pairs those that share a bucket and pass the test. */
  function pair(
    bucketOf: (finding: Identity) => string,
    isSame: (before: T, finding: Reported) => boolean = () => true,
    keyOf: (key: string, isEarlier: boolean) => string = (key) => sortedWords(key),
  ): void {
    if (pending.length === 0 || unmatched.size === 0) return;
    const buckets = groupBy(unmatched, (before) => `${before.rule} ${keyOf(before.key, true)} ${bucketOf(before)}`);
    pending = pending.filter((finding) => {
      const before = coveredRules(finding)
        .flatMap((rule) => buckets.get(`${rule} ${keyOf(finding.key, false)} ${bucketOf(finding)}`) ?? [])
        .find((candidate) => unmatched.has(candidate) && isSame(candidate, finding));
      if (!before) return true;
      unmatched.delete(before);
      const isUntouched = before.migrated && isStillThere(before, finding);
      if (isUntouched || compareSeverity(finding.severity, before.severity) <= 0) known.add(finding);
      return false;
    });
  }

  const hasLeft = memo((file: string) => project.workspace.files.kind(file) === undefined);
  const standing = lazy(() => new Set(project.sites().map((site) => `${site.file} ${siteAnchors(site)}`)));
  // A site that still stands as it was, and is now clean, has not turned into some other site.
  const mayHaveChanged = (before: T): boolean => !standing().has(`${before.file} ${before.anchors}`);

  function pairAll(newNameOf?: (word: string) => string): void {
    const keyOf = (key: string, isEarlier: boolean): string => sortedWords(key, isEarlier ? newNameOf : undefined);
    pair(({ file, anchors }) => `${file} ${anchors}`, undefined, keyOf);
    pair(({ anchors }) => `${anchors}`, mayHaveChanged, keyOf);
    for (const which of [1, 0] as const) {
      pair(
        ({ anchors }) => anchors[which],
        (before, { file }) => mayHaveChanged(before) && (before.file === file || hasLeft(before.file)),
        keyOf,
      );
    }
    // A finding about a pair may move to the other file of the two.
    const isAbout = (before: T, { site, file, related = [] }: Reported): boolean =>
      !site && (before.file === file || related.some((place) => place.file === before.file));
    pair(() => "", isAbout, keyOf);
  }

  pairAll();
  if (earlier.some(({ migrated }) => migrated)) {
    pair(
      ({ file }) => file,
      (before, finding) => before.migrated === true && isStillThere(before, finding),
      () => "",
    );
  }
  if (pending.length > 0 && unmatched.size > 0) {
    const renamed = new Map(project.renames().map(({ from, to }) => [from, to]));
    if (renamed.size > 0) pairAll((word) => renamed.get(word) ?? word);
  }
  return {
    fresh: now.filter((finding) => !known.has(finding)),
    known: now.filter((finding) => known.has(finding)),
    gone: [...unmatched],
  };
}
