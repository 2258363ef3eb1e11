import { type Stance, shapeAfter } from "./clause.ts";
import type { NounPhrase, Reach } from "./noun-phrase.ts";
import { has, pattern, type Sentence } from "./pattern.ts";
import { qualifiersOf } from "./qualifiers.ts";

/** One thing that a sentence forbids or permits. */
export interface Statement {
  readonly bans: boolean;
  readonly about: "skills" | "workers" | "brief";
  readonly reach: Reach;
  /** The skills that it is about or, if it reaches all, those that it exempts. */
  readonly names: readonly string[];
  /** It leaves out the skills that the brief asks for. */
  readonly others?: boolean;
}

export const banOn = (about: Statement["about"], reach: Reach = "all"): Statement => ({
  bans: true,
  about,
  reach,
  names: [],
});

/** "Ignore skills" and "leave the skill files alone" can be about people or about editing. "Load" cannot. */
function isAboutLoading({ shape, tokens }: Sentence, phrase: NounPhrase, stance: Stance): boolean {
  const verbs = tokens.slice(stance.from, stance.to);
  if (phrase.isFile)
    return verbs.some(
      ({ tag, text }) => (tag === "LOAD" || tag === "USE" || tag === "PRETEND") && !text.startsWith("touch"),
    );
  const isAmongOtherNouns = has("^[COMMA AND OR] WORD (?:[COMMA AND OR STOP]|$)", shapeAfter(shape, phrase.to));
  const isTool = tokens[phrase.to - 1]?.text === "tool";
  if (isAmongOtherNouns && !isTool && !stance.explicit && !phrase.negated && phrase.reach === "all") return false;
  return (
    phrase.reach === "named" ||
    verbs.some(({ tag }) => tag === "LOAD") ||
    !has(stance.explicit ? "HUMAN [^STOP]* SKILL" : "HUMAN", shape)
  );
}

/** "You may ignore skills" and "skills might be unavailable" leave it open, and "I do not use skills" is no order. */
function isOnlyARemark({ tokens, shape }: Sentence, { from, to }: Stance): boolean {
  const words = tokens.slice(from, to);
  const clause = shape.slice(from, to);
  const choice = pattern("MODAL (?=BE? [SHUN BANNED KEEP AWAY])").exec(clause);
  if (choice && /^(?:may|can|might|could)$/.test(words[choice.index]?.text ?? "")) return true;
  if (
    has("^[^NOT NO]* ALLOWED (?:TO [SHUN NOT] | NOT TO)", clause) &&
    !words.some(({ text }) => /^(?:suppos|meant)/.test(text))
  )
    return true;
  const speaker = words[0]?.text;
  // "Short prompts (one line) may not trigger a skill" has its subject before the brackets.
  if (has("^MODAL", clause) && speaker !== "do" && tokens[from - 1]?.text === ")" && from > 3) return true;
  return (
    (speaker === "i" && has("^YOU (?:MODAL NOT [LOAD USE] | BE NO)", clause)) ||
    (speaker === "we" && has("^YOU BE NO", clause))
  );
}

/** What a stance on a phrase comes to, once the rest of the sentence is heard. */
export function statementOf(sentence: Sentence, phrase: NounPhrase, stance: Stance): Statement | undefined {
  const { about, reach, names, others } = phrase;
  if (reach === "unrelated" || (about === "skills" && !isAboutLoading(sentence, phrase, stance))) return undefined;
  if (stance.bans && isOnlyARemark(sentence, stance)) return undefined;
  const { force, exempt } = qualifiersOf(sentence, stance);
  if (force === "void" && (reach !== "named" || names.length === 0)) return undefined;
  // "Use any skill except x" bans x.
  if (!stance.bans)
    return exempt.length > 0 && reach === "all"
      ? { ...banOn(about, "named"), names: exempt }
      : { bans: false, about, reach, names };
  if (reach === "all" && force === "whole") return { bans: true, about, reach, names: exempt, others };
  // Without a verb of use, "ignore skills that the applicant left out" is no ban at all.
  const isSure =
    stance.explicit ||
    reach === "named" ||
    about === "workers" ||
    (force === "whole" && has("^[NO NONE ANY THE]", sentence.shape.slice(phrase.from))) ||
    has("^COMMA? UNLESS", shapeAfter(sentence.shape, phrase.to));
  if (!isSure) return undefined;
  if (reach === "named" && force !== "limited") return { bans: true, about, reach, names };
  return { bans: true, about, reach: "some", names: force === "whole" ? names : [] };
}
