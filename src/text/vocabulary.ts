import { lazy } from "../model/lazy.ts";

/** For each tag, its words and phrases in lower case, separated by commas. Of two tags, the first has a word. */
export type WordLists = Readonly<Record<string, string>>;

export interface Entry {
  readonly tag: string;
  /** In words; inside a run, in characters. */
  readonly length: number;
}

const LONGEST_PHRASE = 8;
const LONGEST_IN_RUN = 12;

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
    // The first two words of each longer phrase.
    const openings = new Set<string>();
    for (const [tag, list] of [words, verbs, others].flatMap(Object.entries<string>))
      for (const phrase of phrasesIn(list)) {
        if (!tags.has(phrase)) tags.set(phrase, tag);
        if (phrase.includes(" ")) openings.add(phrase.split(" ", 2).join(" "));
      }
    return { tags, openings };
  });

  function lookUp(first: string, sentence: readonly string[], at: number): Entry | undefined {
    const { tags, openings } = table();
    const longest = openings.has(`${first} ${sentence[at + 1]}`) ? LONGEST_PHRASE : 1;
    for (let length = Math.min(longest, sentence.length - at); length > 0; length--) {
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
