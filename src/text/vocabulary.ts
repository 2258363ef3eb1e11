import { lazy } from "../model/lazy.ts";

/** For each tag, its words and phrases in lower case, separated by commas. Of two tags, the first has a word. */
export type WordLists = Readonly<Record<string, string>>;

export interface Entry {
  readonly tag: string;
  /** In words; inside a run, in characters. */
  readonly length: number;
}

export const phrasesIn = (list = ""): string[] => (list ? list.split(/,\s+/) : []);

/** The plain forms that an English verb could have: "invoking", "skipped", "applies". */
function plainForms(word: string): string[] {
  const stem = "gds".includes(word.at(-1) ?? " ") && /^(..+?)(?:ing|e?d|e?s)$/.exec(word)?.[1];
  return stem ? [`${stem}e`, stem, stem.replace(/(.)\1$/, "$1").replace(/i$/, "y")] : [];
}

/**
 * Tags words by their longest phrase. The phrases of `verbs` also stand for their regular English forms, and `others`
 * has the words that are left.
 */
export function createVocabulary(words: WordLists, verbs: WordLists = {}, others: WordLists = {}) {
  const table = lazy(() => {
    const tags = new Map<string, string>();
    const longest = new Map<string, number>();
    for (const [tag, list] of [words, verbs, others].flatMap(Object.entries<string>))
      for (const phrase of phrasesIn(list)) {
        if (!tags.has(phrase)) tags.set(phrase, tag);
        const parts = phrase.split(" ");
        const first = parts[0] as string;
        longest.set(first, Math.max(parts.length, longest.get(first) ?? 0));
      }
    return { tags, longest };
  });

  function lookUp(first: string, sentence: readonly string[], at: number): Entry | undefined {
    const { tags, longest } = table();
    for (let length = Math.min(longest.get(first) ?? 0, sentence.length - at); length > 0; length--) {
      const tag = tags.get(length === 1 ? first : `${first} ${sentence.slice(at + 1, at + length).join(" ")}`);
      if (tag) return { tag, length };
    }
    return undefined;
  }

  return {
    entryAt(sentence: readonly string[], at: number): Entry | undefined {
      const word = sentence[at] as string;
      let best = lookUp(word, sentence, at);
      for (const form of plainForms(word)) {
        const entry = lookUp(form, sentence, at);
        if (entry && entry.tag in verbs && entry.length > (best?.length ?? 0)) best = entry;
      }
      return best;
    },

    /** The same inside a run of Chinese, Japanese or Korean, which has no spaces to go by. */
    entryInRun(run: string, at: number): Entry | undefined {
      for (let length = Math.min(LONGEST_IN_RUN, run.length - at); length > 0; length--) {
        const tag = table().tags.get(run.slice(at, at + length));
        if (tag) return { tag, length };
      }
      return undefined;
    },

    /** The phrases with these tags. A verb is cut to its stem, with `*` for any ending. */
    phrasesOf: (tags: readonly string[]): string[] =>
      [...new Set(tags)].flatMap((tag) => [
        ...phrasesIn(words[tag]),
        ...phrasesIn(others[tag]),
        ...phrasesIn(verbs[tag]).map((phrase) => phrase.replace(/[ey]?(?= |$)/, "*")),
      ]),
  };
}

export type Vocabulary = ReturnType<typeof createVocabulary>;

const LONGEST_IN_RUN = 12;

/** Stands after a phrase in Latin letters, which must end a word. */
const WORD_END = "\n";
const SOURCES: Readonly<Record<string, string>> = {
  " ": "[^a-z]+",
  "*": "[a-z]{0,4}",
  ".": "\\.",
  [WORD_END]: "(?![a-z])",
};

/** Sorted phrases that agree up to `depth`, as a tree of alternatives, which is quicker than a list. */
function treeOf(phrases: readonly string[], depth: number): string {
  const first = phrases[0] as string;
  if (first.length === depth) return "";
  if (phrases.length === 1) return first.slice(depth).replace(/[ *.\n]/g, (mark) => SOURCES[mark] as string);
  const branches: string[] = [];
  for (let from = 0, to = 0; from < phrases.length; from = to) {
    const letter = phrases[from]?.[depth] as string;
    while (phrases[to]?.[depth] === letter) to++;
    branches.push((SOURCES[letter] ?? letter) + treeOf(phrases.slice(from, to), depth + 1));
  }
  return branches.length > 1 ? `(?:${branches.join("|")})` : (branches[0] as string);
}

/** The source of a pattern that finds any of some phrases in lower-case text. */
export function sourceOf(phrases: readonly string[]): string {
  const words = phrases.filter((phrase) => phrase < "\u0100").map((phrase) => phrase + WORD_END);
  const runs = phrases.filter((phrase) => phrase >= "\u0100");
  const source = `(?<![a-z])${treeOf([...new Set(words)].sort(), 0)}`;
  return runs.length > 0 ? `(?:${source}|${treeOf([...new Set(runs)].sort(), 0)})` : source;
}

/** The same, but shorter and less exact: a phrase goes if it holds another, and what is left may stand inside a word. */
export function keysOf(phrases: readonly string[]): string {
  const keys: string[] = [];
  for (const phrase of phrases.map((one) => one.replace(/\*$/, "")).sort((a, b) => a.length - b.length))
    if (!keys.some((key) => phrase.includes(key))) keys.push(phrase);
  return treeOf(keys.sort(), 0);
}
