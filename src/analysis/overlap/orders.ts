// Fields, headings, tables and paths share words with skills and ask for nothing. An error takes an order.
import { isA } from "../../text/lexicon.ts";
import type { Sentence } from "../../text/sentences.ts";
import type { Claim } from "./claim.ts";
import type { Request } from "./request.ts";
import { termsIn } from "./terms.ts";

/** Stems. "Check the logs" is a request for a skill that audits them. */
const INSPECTS = /^(?:review|check|verifi|valid|audit|inspect|evalu|assess|scan)$/;

/** The verbs of its orders, and of "You review…" and "You are planning…". A verb that the lexicon lacks opens its sentence. */
function verbsOf({ tokens, clauses }: Sentence): string[] {
  return clauses.flatMap(({ from, verb }) => {
    const [first, second, third] = tokens.slice(from, from + 3).map(({ word }) => word);
    if (verb >= 0) return tokens[verb]?.word ?? [];
    if (isA("reader", first)) return (second === "are" ? third : second) ?? [];
    return tokens[from]?.kind === "word" && /^[a-zà-ÿ]+$/.test(first ?? "") && tokens.length > 3 && from === 0
      ? (first ?? [])
      : [];
  });
}

/** Whether a sentence of the request tells the worker to do what the skill does, to something that the skill claims. */
export function isOrdered({ sentences }: Request, { words, opening, subject }: Claim): boolean {
  const stems = new Set(words.map(({ term }) => term.stem));
  const inspects = [...opening, ...subject].some(({ stem }) => INSPECTS.test(stem));
  const isOwn = (verb: string): boolean =>
    termsIn(verb).some(({ stem }) => stems.has(stem) || (inspects && INSPECTS.test(stem)));
  return sentences.some(({ sentence, terms }) => {
    if (terms.filter(({ stem }) => stems.has(stem)).length < 2) return false;
    return sentence.clauses.some(({ mood }) => mood === "unknown") || verbsOf(sentence).some(isOwn);
  });
}
