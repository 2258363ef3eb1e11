import { withoutRanges } from "../../analysis/reading.ts";
import type { Reader } from "../../analysis/safe-ban.ts";
import { bareName } from "../../model/definition.ts";
import { holds } from "../../text/search.ts";
import { namingsIn } from "./requests.ts";
import type { Named } from "./situation.ts";

const keyOf = (name: string): string => bareName(name).replace(/^[/$]/, "").toLowerCase();

/** A worker's brief and definition, without the sentences that ban skills. */
export const taskOf = ({ verdict: { text, guard } }: Reader): string => withoutRanges(text, guard.sentences);

/** Whether the brief or the agent's definition names a skill, other than to rule it out. */
export const namesSkill = (reader: Reader, { name, skill }: Named): boolean =>
  namingsIn(taskOf(reader), skill?.aliases ?? [keyOf(name)]).some(({ isBan }) => !isBan);

/** Whether the brief or the agent's definition tells the worker to use a skill, or exempts it from its guard. */
export function asksFor(reader: Reader, named: Named): boolean {
  const { verdict, worker, host } = reader;
  const { name, skill } = named;
  const keys = [name, ...(skill?.aliases ?? [])].map(keyOf);
  if (verdict.guard.allowed.some((allowed) => keys.includes(keyOf(allowed)))) return true;
  if (!skill) return namesSkill(reader, named);
  const isInGuard = (offset: number): boolean => verdict.guard.sentences.some((sentence) => holds(sentence, offset));
  // To allow a host because its file is named would invite the very recursion that a guard is for.
  const isHandOff = (form: string): boolean => skill === host && form.startsWith("skill-");
  return (
    worker.preloaded.includes(skill) ||
    verdict.mentions.some(
      (mention) =>
        mention.skill === skill && mention.intent === "asks" && !isHandOff(mention.form) && !isInGuard(mention.start),
    )
  );
}
