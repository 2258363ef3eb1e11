import { bareName, type Skill } from "../../model/definition.ts";
import type { Verdict } from "../../model/verdict.ts";
import { holds } from "../../text/search.ts";
import { withoutRanges } from "../reading.ts";
import type { Reader } from "../safe-ban.ts";
import { namingsIn } from "./requests.ts";

/** A skill by the name that the harness uses. One that the harness ships has no file. */
export interface Named {
  readonly name: string;
  readonly skill?: Skill | undefined;
}

/** A worker and what it was told, which need not have been scored. */
export interface Briefed extends Pick<Reader, "worker" | "host"> {
  readonly verdict: Pick<Verdict, "text" | "guard" | "mentions">;
}

const keyOf = (name: string): string => bareName(name).replace(/^[/$]/, "").toLowerCase();

/** A worker's brief and definition, without the sentences that ban skills. */
export const taskOf = ({ verdict: { text, guard } }: Briefed): string => withoutRanges(text, guard.sentences);

/** Whether the brief or the agent's definition names a skill, other than to rule it out. */
export const namesSkill = (reader: Briefed, { name, skill }: Named): boolean =>
  namingsIn(taskOf(reader), skill?.aliases ?? [keyOf(name)]).some(({ isBan }) => !isBan);

/** Whether the brief or the agent's definition tells the worker to use a skill, or exempts it from its guard. */
export function asksFor(reader: Briefed, named: Named): boolean {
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
