// What becomes of a worker that loads a skill by accident.
import type { Skill } from "../model/definition.ts";
import { lazy, memo } from "../model/lazy.ts";
import type { Harm } from "../model/verdict.ts";
import { claimOf } from "./overlap/claim.ts";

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

/** Whether it is a procedure whose effects outlast the worker's own task: it commits, publishes, sends or deletes. */
const hasSideEffects = (skill: Skill): boolean =>
  !isReference(skill) && (acts().described.test(claimOf(skill).claimed) || acts().command.test(skill.document.text));

export function createHarmOf(delegates: (skill: Skill) => boolean): (skill: Skill, host?: Skill) => Harm | undefined {
  const harmOf = memo((skill: Skill) => (delegates(skill) ? "delegates" : hasSideEffects(skill) ? "acts" : undefined));
  // A copy of the host, such as the command that stands for it, is as bad.
  return (skill, host) => (skill.name === host?.name ? "host" : harmOf(skill));
}
