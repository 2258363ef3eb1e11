// A name that only looks alike is mostly another skill: `tavily-search` is no slip for `code-search`.
import { bareName, type Definition } from "../../src/engine/rule-api.ts";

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

/** The one name that is a slip away, or has the same words, or has one word more or less. */
export function closestName(written: string, names: readonly string[]): string | undefined {
  const stems = stemsOf(written);
  const related = [...new Set(names)].filter(
    (name) => name[0] === written[0] || stems.some((stem) => name.includes(stem)),
  );
  const differingBy = (count: number): string[] => related.filter((name) => extraWords(stems, stemsOf(name)) === count);
  const [best] = [related.filter((name) => isSlip(written, name)), differingBy(0), differingBy(1)].filter(
    (found) => found.length > 0,
  );
  return best?.length === 1 ? best[0] : undefined;
}

const fullNameOf = ({ aliases, name }: Definition): string => aliases.find((alias) => alias.includes(":")) ?? name;

/** The real name that a missing one was probably meant to be, with a prefix if it had one. */
export function suggestionFor(name: string, definitions: readonly Definition[]): string | undefined {
  const written = bareName(name);
  const prefix = name.slice(0, name.indexOf(":") + 1);
  const siblings = definitions.filter(({ aliases }) => aliases.some((alias) => alias.startsWith(prefix)));
  const namesakes = definitions.filter((other) => bareName(other.name) === written);
  // Many plugins have a `setup`, so only a name that one of them has shows that the prefix is what is wrong.
  if (prefix && new Set(namesakes.map(fullNameOf)).size === 1) return fullNameOf(namesakes[0] as Definition);
  const best = closestName(
    written,
    siblings.map((other) => bareName(other.name)),
  );
  const found = siblings.find((other) => bareName(other.name) === best);
  return found && (prefix ? fullNameOf(found) : found.name);
}
