import type { Definition } from "../../model/definition.ts";
import { weakMemo } from "../../model/lazy.ts";
import { baseName, folderOf } from "../../model/paths.ts";

/** Harnesses without namespaces install `tools:lint` as `tools-lint`, and some double the colon. */
export const nameKey = (name: string): string => (name.includes(":") ? name.replace(/:+/g, "-") : name).toLowerCase();

const indexOf = weakMemo((definitions: readonly Definition[]) => {
  const index = new Map<string, Definition[]>();
  for (const definition of definitions) {
    for (const alias of definition.aliases) {
      const key = nameKey(alias);
      if (!index.get(key)?.push(definition)) index.set(key, [definition]);
    }
  }
  return index;
});

/** Definitions by the key of each of their spellings. One list is indexed once. */
export const indexByName = <T extends Definition>(definitions: readonly T[]): ReadonlyMap<string, readonly T[]> =>
  indexOf(definitions) as Map<string, T[]>;

/** Commands are referred to as skills are. */
export type Kind = "skill" | "agent";

export const kindOf = ({ kind }: Definition): Kind => (kind === "agent" ? "agent" : "skill");

/** "plugin" of "plugin:skill"; empty if there is none. */
export const prefixOf = (name: string): string => name.slice(0, Math.max(0, name.indexOf(":")));

/** What a text may call a file, judged from its path alone. */
export function namesOfFile(file: string): string[] {
  const name = baseName(file);
  if (name === "SKILL.md") return [baseName(folderOf(file))];
  return /(?:^|\/)(?:agent|command)s?\//.test(file) ? [name, name.replace(/\..*/, "")] : [name];
}

/** A name of one word is also an ordinary word, so it needs more around it to count. */
export const isPlainWord = (name: string): boolean => !/[-_:]/.test(name);

const STAND_IN_PART =
  /(?:^|[-_:])(?:my|your|some|example|sample|appropriate|foo|bar|baz|xyz|xxx|name|namespace|other(?!:)|another|[abxyn1-3]$)(?:$|[-_:])/;
const ONLY_GENERIC_WORDS =
  /^(?:(?:plugin|skill|agent|sub|subagent|command|type|slug|id|string|str|none|null|new|target|custom|speciali[sz]ed|specific|chosen|selected)[-_:]?)+$/;

/** `my-skill`, `AGENT_NAME` */
export const isStandIn = (name: string): boolean =>
  /[A-Z]|^\d|[-_:]$|^.$/.test(name) || STAND_IN_PART.test(name) || ONLY_GENERIC_WORDS.test(name);
