import { kindOf } from "../analysis/references/names.ts";
import { groupBy, indexBy, uniqueBy } from "../model/collections.ts";
import type { Definition } from "../model/definition.ts";
import { lazy, memo } from "../model/lazy.ts";
import { type FormerName, isRename } from "../model/rename.ts";
import type { Workspace } from "../model/workspace.ts";

/** When each file came and went, in changes before now. By default one pending change did it all. */
export interface Ages {
  /** Undefined for a file that is older than the history that was read. */
  added(file: string): number | undefined;
  left(file: string): number;
}

/** git's own bar for a rename. */
const ALIKE = 0.5;
const ALL_BUT_THE_SAME = 0.9;

const keyOf = (definition: Definition, text = definition.name): string => `${kindOf(definition)} ${text}`;

const ownDefinitions = ({ skills, agents }: Workspace): Definition[] =>
  [...skills, ...agents].filter(({ origin, entry }) => origin === "project" && !entry);

const linesOf = ({ document }: Definition): string[] =>
  [...new Set(document.text.split("\n").map((line) => line.trim()))].filter(
    (line) => !/^(?:-*|name ?[:=].*)$/.test(line),
  );

/** A rename may or may not have replaced the name in the text. The longer goes first, since one may hold the other. */
function without(text: string, { name }: Definition, { name: other }: Pick<Definition, "name"> = { name }): string {
  const [longer, shorter] = name.length < other.length ? [other, name] : [name, other];
  return text.includes(name) || text.includes(other) ? text.replaceAll(longer, "").replaceAll(shorter, "") : text;
}

const isOfBody = (line: string): boolean => !line.startsWith("description:");
const lengthOf = (lines: readonly string[]): number => lines.reduce((sum, line) => sum + line.length, 0);

/** How much of the longer text the two have in common, from 0 to 1. */
function shareOf(a: readonly string[], b: readonly string[]): number {
  const others = new Set(b);
  return lengthOf(a.filter((line) => others.has(line))) / Math.max(1, lengthOf(a), lengthOf(b));
}

/**
 * Pairs each name that is gone with the definition that has its file or most of its text, if there is one.
 * Two that once stood side by side are two things, however alike.
 */
export function findRenames(before: Workspace, after: Workspace, given?: Ages): FormerName[] {
  const ages = given ?? { added: (file: string) => (before.definedIn(file) ? undefined : 0), left: () => 0 };
  const [former, current] = [ownDefinitions(before), ownDefinitions(after)];
  const names = new Set(current.flatMap((found) => found.aliases.map((alias) => keyOf(found, alias))));
  const formerByName = lazy(() => groupBy(former, (old) => keyOf(old)));
  /** A definition that has only moved is as old as its first file. */
  const ageOf = memo((definition: Definition): number => {
    const places = [definition, ...(formerByName().get(keyOf(definition)) ?? [])].flatMap((each) => each.placements);
    const moved = places.filter(({ file }) => before.definedIn(file)).map(({ file }) => file);
    return Math.max(...[definition.file, ...moved].map((file) => ages.added(file) ?? Number.POSITIVE_INFINITY));
  });
  const lines = memo(linesOf);
  const holders = lazy(() => {
    const oldest = former.reduce((age, { file }) => Math.max(age, ages.left(file)), 0);
    const recent = current.filter((definition) => ageOf(definition) <= oldest);
    return indexBy(recent, (definition) => [
      ...lines(definition),
      ...lines(definition).map((line) => without(line, definition)),
    ]);
  });
  const holdersOf = (definition: Definition, line: string): readonly Definition[] =>
    holders().get(without(line, definition)) ?? holders().get(line) ?? [];
  /** Definitions made from one template share most of their lines, which say nothing of which is which. */
  const ownLines = memo((definition: Definition) =>
    lines(definition).filter((line) => holdersOf(definition, line).every(({ name }, _, all) => name === all[0]?.name)),
  );

  function likenessOf(old: Definition, now: Definition): { to: string; share: number; isGuess: boolean } {
    const [a = [], b = []] = [old, now].map((each) => ownLines(each).map((line) => without(line, old, now)));
    const hasSamePurpose =
      old.description !== "" && without(old.description, old, now) === without(now.description, old, now);
    const hasSameBody = shareOf(a.filter(isOfBody), b.filter(isOfBody)) >= ALL_BUT_THE_SAME;
    return { to: now.name, share: shareOf(a, b), isGuess: !hasSamePurpose && !hasSameBody };
  }

  function successorOf(old: Definition): Pick<FormerName, "to" | "isGuess"> {
    const inPlace = after.definedIn(old.file);
    if (inPlace) return { to: inPlace.name };
    const [best] = [...new Set(ownLines(old).flatMap((line) => holdersOf(old, line)))]
      .filter((definition) => kindOf(definition) === kindOf(old) && ageOf(definition) <= ages.left(old.file))
      .map((definition) => likenessOf(old, definition))
      .sort((a, b) => b.share - a.share);
    return best && best.share >= ALIKE ? { to: best.to, isGuess: best.isGuess } : {};
  }

  const renames = former.flatMap((old): FormerName[] => {
    const isPrefixed = (alias: string): boolean => old.plugin !== undefined && alias.startsWith(`${old.plugin.name}:`);
    const lost = old.aliases.filter((alias) => !isPrefixed(alias) && !names.has(keyOf(old, alias)));
    if (lost.length === 0) return [];
    const fate = { ...successorOf(old), file: old.file, isPending: ages.left(old.file) === 0 };
    return lost.map((from) => ({ kind: kindOf(old), from, ...fate }));
  });
  return uniqueBy([...renames.filter(isRename), ...renames], ({ kind, from }) => `${kind} ${from}`);
}
