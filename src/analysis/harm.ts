// What becomes of a worker that loads a skill by accident.
import { type Cache, computation } from "../model/cache.ts";
import type { Skill } from "../model/definition.ts";
import type { Document } from "../model/document.ts";
import { lazy, memo } from "../model/lazy.ts";
import type { Harm } from "../model/verdict.ts";
import { claimIn, type Listing, listingOf } from "./overlap/claim.ts";

const REFERENCE_WORD =
  "patterns|practices|guide(?:lines)?|references?|conventions|standards|principles|checklists?|knowledge|expertise";
const reference = lazy(() => ({
  name: new RegExp(`[-_:](?:${REFERENCE_WORD})$`, "i"),
  opening: new RegExp(
    String.raw`^\W{0,3}(?:(?:covers|master|teaches)\b|(?:(?!an? |the )[\w./-]{1,40}\s+){0,4}(?:${REFERENCE_WORD})(?:\s*[.,:—–]|\s+(?:for|and|with|on|to)\b))`,
    "i",
  ),
}));

/** Whether a skill is named or described as knowledge of a topic, as "Caching patterns" is, and not as a job to do. */
export const isReference = ({ name, description }: Skill): boolean =>
  reference().name.test(name) || reference().opening.test(description);

const ACT = "(?:commit|push|merge|deploy|publish|release|ship|delete|purge|send|post|upload|submit|migrate|roll ?back)";
const acts = lazy(() => ({
  described: new RegExp(
    String.raw`(?:^|\b(?:and|then) )${ACT}(?:e?s)?(?! (?:notes?|messages?|requests?|conflicts?))[ ,.]`,
    "i",
  ),
  command:
    /\b(?:git (?:commit|push|merge|rebase|reset --hard)|gh (?:pr|issue|release) (?:create|merge|comment|review|edit|close)|(?:npm|pnpm|cargo) publish|(?:kubectl|terraform) (?:apply|delete|destroy))\b/,
}));

export const ACTS = computation(
  "acts",
  ({ text }: Document, listing: Listing) =>
    acts().described.test(claimIn(listing).claimed) || acts().command.test(text),
);

/** Whether it is a procedure whose effects outlast the worker's own task: it commits, publishes, sends or deletes. */
const hasSideEffects = (skill: Skill, results: Cache): boolean =>
  !isReference(skill) && results.of(ACTS, skill.document, listingOf(skill));

export function createHarmOf(
  delegates: (skill: Skill) => boolean,
  results: Cache,
): (skill: Skill, host?: Skill) => Harm | undefined {
  const harmOf = memo((skill: Skill) =>
    delegates(skill) ? "delegates" : hasSideEffects(skill, results) ? "acts" : undefined,
  );
  // A copy of the host, such as the command that stands for it, is as bad.
  return (skill, host) => (skill.name === host?.name ? "host" : harmOf(skill));
}
