import porter from "natural/lib/natural/stemmers/porter_stemmer.js";
import { lazy } from "../../model/lazy.ts";
import { OTHER_STOP_WORDS, STOP_WORDS } from "./stop-words.ts";

const LONGEST_WORD = 40;
const NOT_ASCII = /[^ -~]/;
const ACCENTS = /[\u0300-\u036f]/g;
const HANGUL = /^[\uac00-\ud7a3]/;
const NUMBER = /^\d+$/;
/** Japanese writes its grammar in hiragana, and most single characters in Chinese are grammar too. */
const GRAMMAR = /^(?:[\u3041-\u309f]+|.)$/;
/** The stemmer is slow, and changes no word that ends otherwise. */
const MAY_HAVE_SUFFIX = /^[a-z]+(?:[seyi]|ed|ing|[alu]l|[eou]r|ic|[ae]nt|ou|ism|ion)$/;

const stopWords = lazy(() => new Set((STOP_WORDS + OTHER_STOP_WORDS).split(/\s/)));

/** A lower-case word without accents or full-width forms; undefined if it carries no meaning. */
export function plainForm(word: string): string | undefined {
  const isAscii = !NOT_ASCII.test(word);
  const plain = isAscii ? word : word.normalize("NFKD").replace(ACCENTS, "").normalize("NFC");
  const isEmpty =
    plain.length > LONGEST_WORD || stopWords().has(plain) || NUMBER.test(plain) || (!isAscii && GRAMMAR.test(plain));
  return isEmpty ? undefined : plain;
}

const BRITISH_ISE = /(?<=..[^cv][iy])s(?=(?:e[dsr]?|ing|ations?)$)/;
const BRITISH_OUR = /(?<=...o)u(?=r(?:s|al|ed|ing)?$)/;
/** The stemmer parts "verification" from "verify". */
const IFICATION = /(?<=...if)i(?:cations?|ers?)$/;

export function stemOf(plain: string): string {
  // Korean joins particles and endings to roots that mostly have two syllables.
  if (HANGUL.test(plain)) return plain.slice(0, 2);
  if (!MAY_HAVE_SUFFIX.test(plain)) return plain;
  return porter.stem(plain.replace(BRITISH_ISE, "z").replace(BRITISH_OUR, "").replace(IFICATION, "y"));
}
