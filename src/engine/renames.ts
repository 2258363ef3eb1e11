import { groupBy, uniqueBy } from "../model/collections.ts";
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

const kindOf = ({ kind }: Definition): FormerName["kind"] => (kind === "agent" ? "agent" : "skill");
const keyOf = (definition: Definition, text = definition.name): string => `${kindOf(definition)} ${text}`;

const ownDefinitions = ({ skills, agents }: Workspace): Definition[] =>
  [...skills, ...agents].filter(({ origin, entry }) => origin === "project" && !entry);

/** The lines of a definition that a rename leaves alone. */
function linesOf({ document, name }: Definition): Set<string> {
  const lines = document.text.replaceAll(name, "").split("\n");
  return new Set(lines.map((line) => line.trim()).filter((line) => !/^(?:-*|name ?[:=].*)$/.test(line)));
}

const purposeOf = ({ description, name }: Definition): string => description.replaceAll(name, "");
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
    const rows = recent.flatMap((definition) => [...lines(definition)].map((line) => ({ definition, line })));
    return groupBy(rows, ({ definition, line }) => keyOf(definition, line));
  });
  const holdersOf = (definition: Definition, line: string): readonly { definition: Definition }[] =>
    holders().get(keyOf(definition, line)) ?? [];
  /** Definitions made from one template share most of their lines, which say nothing of which is which. */
  const ownLines = memo((definition: Definition) =>
    [...lines(definition)].filter((line) =>
      holdersOf(definition, line).every((row, _, rows) => row.definition.name === rows[0]?.definition.name),
    ),
  );

  function successorOf(old: Definition): Pick<FormerName, "to" | "isGuess"> {
    const inPlace = after.definedIn(old.file);
    if (inPlace) return { to: inPlace.name };
    const own = ownLines(old);
    const [best] = [...new Set(own.flatMap((line) => holdersOf(old, line).map(({ definition }) => definition)))]
      .filter((definition) => ageOf(definition) <= ages.left(old.file))
      .map((definition) => ({ definition, share: shareOf(own, ownLines(definition)) }))
      .sort((a, b) => b.share - a.share);
    if (!best || best.share < ALIKE) return {};
    const { definition } = best;
    const isSame =
      (purposeOf(old) !== "" && purposeOf(old) === purposeOf(definition)) ||
      shareOf(own.filter(isOfBody), ownLines(definition).filter(isOfBody)) >= ALL_BUT_THE_SAME;
    return { to: definition.name, isGuess: !isSame };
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
