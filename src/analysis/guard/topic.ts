import { narrows, shapeAfter, shapeBefore } from "./clause.ts";
import type { NounPhrase } from "./noun-phrase.ts";
import { has, part, type Sentence } from "./pattern.ts";

/** What "them" or "it" would stand for, and the token from which another noun would take its place. */
export interface Topic extends Pick<NounPhrase, "about" | "reach" | "names"> {
  readonly since: number;
  /** Skills at large were spoken of, whether or not as on offer. */
  readonly isGeneral?: boolean;
  /** "It" cannot stand for them. */
  readonly isPlural?: boolean;
}

const IN_CLAUSE = "[^STOP COLON COMMA BUT SO]*";

/** A pronoun can ban skills only if they were on offer to the reader, and not the matter of the task. */
export function topicOf({ shape, tokens }: Sentence, phrase: NounPhrase, hasStance: boolean): Topic {
  const { about, reach, names, from, to } = phrase;
  // "Apart from the x skill, use none."
  if (reach === "named" && tokens[from - 1]?.tag === "EXCEPT" && from === 1)
    return { about, reach: "all", names: [], since: to };
  // "`x` or another skill"
  if (reach === "all" && phrase.others && tokens[from - 1]?.tag === "OR")
    return { about, reach, names: [], since: shape.length - part("[^STOP]*$", shape).length, isGeneral: true };
  if (reach !== "all") return { about, reach, names, since: to };
  const before = part(`${IN_CLAUSE}$`, shapeBefore(shape, from));
  const after = part(`^${IN_CLAUSE}`, shapeAfter(shape, to));
  const isAddressed = tokens.slice(from - before.length, to + after.length).some(({ text }) => /^your?$/.test(text));
  const isPlain = has("^(?:[IF EVEN MODAL AS PREP]*$ | EVEN? IF? [YOU THE BE ANY] [^WORD NAME HUMAN EDIT]*$)", before);
  // "No skill file was changed" puts none on offer.
  const isOffered =
    hasStance ||
    (isPlain && !(phrase.negated && phrase.isFile)) ||
    has("^[SHUN EVEN]", before) ||
    (isAddressed && has("[OFFER WIDE]", before + after));
  const isNarrowed =
    !hasStance && (has("^[THAT PREP OF]", after) || has("^IF", before)) && narrows(after) && !has("OFFER", after);
  // After "you may want to skip skills", a bare "do not" asks for them.
  const isShunned = has("[YOU TO MODAL] SHUN$", before);
  return {
    about,
    names,
    reach: isOffered && !isNarrowed && !isShunned ? "all" : "unrelated",
    isPlural: tokens[to - 1]?.text === "skills" && !has("[SYSTEM OF]", shape.slice(from, to)),
    isGeneral: !isNarrowed && !has("HUMAN", shape),
    since: to + after.length,
  };
}

/** What a phrase means, given the phrase before it. Undefined for a pronoun that stands for something else. */
export function meaningOf(
  { shape, tokens }: Sentence,
  phrase: NounPhrase,
  topic: Topic | undefined,
): NounPhrase | undefined {
  if (!phrase.refersBack) return phrase;
  const isCurrent =
    topic !== undefined &&
    !has("[THE ANY THIS] WIDE* [WORD NAME] | [EDIT REPORT]", shape.slice(topic.since, phrase.from));
  if (phrase.refersBack === "perhaps")
    return isCurrent && topic.reach === "all" && topic.about === "skills" ? { ...phrase, reach: "all" } : phrase;
  if (!isCurrent || (topic.isPlural && tokens[phrase.from]?.text === "it")) return undefined;
  const { about, names } = topic;
  // Little but a skill is invoked or activated.
  const reach =
    topic.isGeneral && /^(?:invoke|activate|load)$/.test(tokens[phrase.from - 1]?.text ?? "") ? "all" : topic.reach;
  return phrase.others && reach === "named" ? phrase : { ...phrase, about, reach, names };
}
