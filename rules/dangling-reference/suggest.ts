// A name that only looks alike is mostly another skill: `tavily-search` is no slip for `code-search`.
import {
  bareName,
  type Cache,
  computation,
  type Definition,
  groupBy,
  indexBy,
  memo,
  weakMemo,
} from "../../src/engine/rule-api.ts";

const STEM_LENGTH = 6;
const SHORTEST_SLIP = 5;

const stemsOf = (name: string): string[] =>
  name
    .toLowerCase()
    .split(/[-_ ]/)
    .map((word) => word.replace(/(?:ing|s)$/, "").slice(0, STEM_LENGTH));

/** One letter is wrong, added, left out or out of place. */
function isSlip(written: string, name: string): boolean {
  if (Math.abs(written.length - name.length) > 1 || written[0] !== name[0] || name.length < SHORTEST_SLIP) return false;
  let from = 0;
  while (from < name.length && written[from] === name[from]) from++;
  const isSwap = written[from] === name[from + 1] && written[from + 1] === name[from];
  const skips = isSwap
    ? [[2, 2]]
    : [
        [1, 1],
        [1, 0],
        [0, 1],
      ];
  return skips.some(([a = 0, b = 0]) => written.slice(from + a) === name.slice(from + b));
}

/** How many words one name has beyond all the words of the other. A name of one word is no shortening of a longer one. */
function extraWords(written: readonly string[], name: readonly string[]): number | undefined {
  const [shorter, longer] = written.length <= name.length ? [written, name] : [name, written];
  const isWithin = shorter.every((stem) => longer.includes(stem)) && (name.length > 1 || written.length === 1);
  return isWithin ? longer.length - shorter.length : undefined;
}

/** Some names, by what a close one must share with the written one. */
interface NameIndex {
  readonly byStem: ReadonlyMap<string, readonly Named[]>;
  readonly byShape: ReadonlyMap<string, readonly string[]>;
}

interface Named {
  readonly name: string;
  readonly stems: readonly string[];
}

function indexNames(names: readonly string[]): NameIndex {
  const distinct = [...new Set(names)];
  const named = distinct.map((name) => ({ name, stems: stemsOf(name) }));
  return {
    byStem: indexBy(named, ({ stems }) => stems),
    byShape: groupBy(distinct, (name) => `${name[0]}${name.length}`),
  };
}

function closestIn({ byStem, byShape }: NameIndex, written: string): string | undefined {
  const slips = [-1, 0, 1]
    .flatMap((change) => byShape.get(`${written[0]}${written.length + change}`) ?? [])
    .filter((name) => isSlip(written, name));
  const stems = stemsOf(written);
  const related = [...new Set(stems.flatMap((stem) => byStem.get(stem) ?? []))].filter(
    ({ name }) => name[0] === written[0] || stems.some((stem) => name.includes(stem)),
  );
  const differingBy = (count: number): string[] =>
    related.filter((other) => extraWords(stems, other.stems) === count).map(({ name }) => name);
  const best = [slips, differingBy(0), differingBy(1)].find((found) => found.length > 0);
  return best?.length === 1 ? best[0] : undefined;
}

/** The one name that is a slip away, or has the same words, or has one word more or less. */
export const closestName = (written: string, names: readonly string[]): string | undefined =>
  closestIn(indexNames(names), written);

const indexOf = weakMemo(indexNames);
const CLOSEST = computation("closest name", (written: string, names: readonly string[]) =>
  closestIn(indexOf(names), written),
);

const fullNameOf = ({ aliases, name }: Definition): string => aliases.find((alias) => alias.includes(":")) ?? name;

/** Gives the real name that a missing one was probably meant to be, with a prefix if it had one. */
export function createSuggester(
  definitions: readonly Definition[],
  results: Cache,
): (name: string) => string | undefined {
  const prefixOf = (name: string): string => name.slice(0, name.indexOf(":") + 1);
  const byBareName = groupBy(definitions, ({ name }) => bareName(name));
  const byPrefix = indexBy(definitions, ({ aliases }) => ["", ...aliases.map(prefixOf)]);
  const namesUnder = memo((prefix: string) => (byPrefix.get(prefix) ?? []).map(({ name }) => bareName(name)));
  return (name) => {
    const prefix = prefixOf(name);
    const namesakes = byBareName.get(bareName(name)) ?? [];
    // Many plugins have a `setup`, so only a name that one of them has shows that the prefix is what is wrong.
    if (prefix && new Set(namesakes.map(fullNameOf)).size === 1) return fullNameOf(namesakes[0] as Definition);
    const best = results.of(CLOSEST, bareName(name), namesUnder(prefix));
    const candidates = best === undefined ? [] : byBareName.get(best);
    const found = candidates?.find(({ aliases }) => aliases.some((alias) => alias.startsWith(prefix)));
    return found && (prefix ? fullNameOf(found) : found.name);
  };
}
