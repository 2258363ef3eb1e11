// Fields, headings, tables and paths share words with skills and ask for nothing. An error takes an order.
import { isA } from "../../text/lexicon.ts";
import type { Sentence } from "../../text/sentences.ts";
import type { Claim } from "./claim.ts";
import type { Request } from "./request.ts";
import { termsIn } from "./terms.ts";

/** Stems. "Check the logs" is a request for a skill that audits them. */
const INSPECTS = /^(?:review|check|verifi|valid|audit|inspect|evalu|assess|scan)$/;

/** A plain form, which may be a verb that the lexicon lacks. */
const PLAIN_FORM = /^[a-z]+(?<![^s]s|ing|ed)$/;
/** With this many of the skill's words, an order may have another verb. */
const WORDS_FOR_ANY_VERB = 3;

/** The verbs of its orders, and of "You review…", "You are planning…" and "Your job is to review…". */
function verbsOf({ tokens, clauses }: Sentence): string[] {
  return clauses.flatMap(({ from, to, verb }) => {
    const words = tokens
      .slice(from, to)
      .filter(({ kind, word }) => kind !== "mark" && word !== "without")
      .map(({ word }) => word);
    const [first = "", second, third] = words;
    if (verb >= 0) return tokens[verb]?.word ?? [];
    if (isA("reader", first)) return (second === "are" ? third?.match(/.*ing$/)?.[0] : second) ?? [];
    if (first === "your") return words.includes("to") ? (words[words.indexOf("to") + 1] ?? []) : [];
    return from === 0 && tokens.length > 3 && PLAIN_FORM.test(first) ? first : [];
  });
}

/** Whether a sentence of the request tells the worker to do what the skill does, to something that the skill claims. */
export function isOrdered({ sentences }: Request, { words, opening, subject }: Claim): boolean {
  const stems = new Set(words.map(({ term }) => term.stem));
  const inspects = [...opening, ...subject].some(({ stem }) => INSPECTS.test(stem));
  return sentences.some(({ sentence, terms }) => {
    const prose = sentence.tokens.filter(
      ({ kind, word }) => kind === "run" || (kind === "word" && !word.includes("/")),
    );
    const spoken = termsIn(prose.map(({ word }) => word).join(" "));
    const shared = spoken.filter(({ stem }) => stems.has(stem) && terms.some((term) => term.stem === stem)).length;
    if (shared < 2 || sentence.text.startsWith("|")) return false;
    // "Review this plan" has all the words of "Write a plan", and asks for something else.
    const fits = (verb: string): boolean => {
      const stem = termsIn(verb)[0]?.stem ?? "";
      return stems.has(stem) || (INSPECTS.test(stem) ? inspects : isA("verb", verb) && shared >= WORDS_FOR_ANY_VERB);
    };
    return sentence.clauses.some(({ mood }) => mood === "unknown") || verbsOf(sentence).some(fits);
  });
}
