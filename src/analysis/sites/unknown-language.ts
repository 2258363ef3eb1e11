import { isA } from "../../text/lexicon.ts";
import { isProseFence } from "../../text/passages.ts";
import type { Candidate } from "./candidates.ts";
import { isWorker, sensesOfWord } from "./vocabulary.ts";

const GRAMMAR = ["determiner", "pronoun", "preposition", "verb", "auxiliary", "and", "or"] as const;

/** Words that the model knows nothing of, which name a worker and lead into a block as an order does. */
export function mayOrderInUnknownLanguage({ passage, sentence: { tokens, text, end } }: Candidate): boolean {
  const next = end === passage.end && text.endsWith(":") ? passage.next() : undefined;
  if (!next || !(next.kind === "quote" || isProseFence(next)) || tokens.some(({ kind }) => kind === "run"))
    return false;
  const words = tokens.filter(({ kind }) => kind === "word").map(({ word }) => word);
  const known = words.filter((word) => word.length > 1 && GRAMMAR.some((name) => isA(name, word)));
  return words.length >= 5 && known.length === 0 && words.flatMap(sensesOfWord).some(isWorker);
}
