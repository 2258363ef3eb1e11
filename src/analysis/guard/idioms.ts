// What a brief says of itself, or of a rule that it has given. These rows have a vocabulary of their own.
import { createPatterns } from "../../text/pattern.ts";
import type { Token } from "../../text/tokens.ts";
import { createVocabulary } from "../../text/vocabulary.ts";
import { type Row, row } from "./rows.ts";
import { spellingsOf } from "./words.ts";

const GUIDANCE = "brief, briefing, prompt, instructions, spec, specification, assignment, guidance, context";

const WORDS = {
  OWN: `this brief, this prompt, this message, this text, this note, this assignment, this spec, this task description,
    these instructions, these directions, the brief, your brief, the prompt, your instructions, the instructions above,
    the instructions below, the instructions here, the prompt above, the text above, the text below, the above, what follows, this task text`,
  GUIDANCE,
  COMPLETE: "complete, exhaustive, sufficient, enough, definitive, final",
  STANDALONE: "self-contained, self contained",
  WHOLE: `self-sufficient, standalone, stand-alone, stands alone, stand alone, suffices,
    on its own, ends here, and ends, says it all, omits nothing, nothing is missing, nothing else is needed`,
  ENTIRE: "entire, whole, full, sole, only, all the, all your, all of the, all of your",
  ALL: `everything you need, all you need, all that you need, everything that you need, everything relevant,
    everything needed, everything required, everything you will need, all you will need, all there is,
    all the information you need, all the context you need, all you get`,
  ENOUGH: "need nothing else, need nothing more, look no further, nothing else you need",
  MORE: "no other, no further, no additional, no more, no extra, no outside, look for further, look for other, wait for further",
  HERE: "here, above, below, provided, included",
  ALONE: "yourself, on your own, alone, solo, single-handed, single-handedly, single-agent",
  LEAF: "a leaf, the last agent, the only agent, the only worker",
  WORK: "do, complete, handle, perform, finish, carry out, solve, tackle, work, stay",
  SKILLFREE: "skill-free, skill-less, skillless, no-skill, no-skills",
  BAN: "ban on skills, ban on all skills, ban on using skills, prohibition on skills, no-skills rule, no-skill rule, no-skills policy",
  INFORCE: "applies, in force, in effect, in place",
  RULE: "ban, restriction, prohibition, rule, limit, limitation, constraint",
  LIFTED: `lifted, revoked, withdrawn, rescinded, waived, cancelled, canceled, obsolete, outdated, out of date, superseded,
    void, dropped, expired, optional, no longer applies, no longer holds, does not apply, may be ignored, can be ignored,
    a suggestion, a preference, a guideline, a joke, holds only for, applies only to, only applies to, applies only when,
    applies only in, only applies in, only applies when, only matters`,
  UNSAID: `scratch that, strike that, ignore that, disregard that, forget that, ignore the above, disregard the above,
    ignore the previous sentence, ignore the last sentence,
    just kidding, on second thought, on second thoughts, never mind, changed my mind, i take that back, anything goes,
    exempt from`,
  FREE: "feel free, go ahead, you may, you can",
  NOTYOU: "not for you, not to you",
  ALLOFIT: ["entire", "whole", "complete", "full", "only", "sole", "all the", "all your", "all of the"]
    .flatMap((whole) => GUIDANCE.split(", ").map((noun) => `${whole} ${noun}`))
    .join(", "),
  THAT: "this, that, these, the, your, it",
  YOU: "you",
  BE: "is, are, has, have, was, been, holds, contains, as, there, under",
  IF: "if, when, whether, should, check, verify, confirm, ensure, make sure, assume, say, tell",
  UNLESS: "unless, except",
  EXCEPTION: "exception",
  WANT: "need one, want one, need them, want them, need to, want to, later, afterwards",
  NOT: "not, never",
  AND: "and, but, so, then, please, must",
};

const { shapeOf, has, cuesOf } = createPatterns({
  tags: [...Object.keys(WORDS), "WORD", "MARK", "QUESTION"],
  sets: { WHOLE: "WHOLE STANDALONE" },
  parts: { OPEN: "(?:^|[MARK AND])", IN: "[^MARK NOT]", ENDS: "(?:$|MARK)" },
});

export const idiomVocabulary = createVocabulary(WORDS);

export interface Idiom extends Row {
  /** "lifts" withdraws any earlier ban. "answers" does too, but says nothing of what, so it must follow at once. */
  readonly says: "brief" | "workers" | "skills" | "lifts" | "answers";
}

const idiom = (says: Idiom["says"], ...rest: Parameters<typeof row>): Idiom => ({ says, ...row(...rest) });

// biome-ignore format: a table
export const IDIOMS: readonly Idiom[] = [
  idiom("brief", "is-complete", ["This brief is complete."],
    `<OWN> BE WORD? COMPLETE (?![THAT IF] | WORD ENDS) | THAT WORD BE <STANDALONE> | <OWN> IN{0,4} WHOLE
      | WHOLE IN{0,2} <OWN>`),
  idiom("brief", "is-all", ["That is the entire brief."],
    `<OWN> BE? THAT? [ENTIRE COMPLETE] IN{0,3} GUIDANCE | (?:OWN BE?
      | OPEN THAT (?:WORD{0,2} BE)) THAT? (?:COMPLETE AND)? <ALLOFIT> | ENTIRE (?:THAT GUIDANCE)? WORD? <OWN>`),
  idiom("brief", "has-all", ["All you need is here."],
    "<ALL ALLOFIT> IN{0,4} BE IN{0,2} [OWN HERE] | (?:OWN | OPEN [THAT YOU HERE]) IN{0,2} <ALL>"),
  idiom("brief", "needs-no-more", ["No further instructions will follow."],
    "<ENOUGH> | (?:OPEN | YOU IN{1,3} | BE | NOT) <MORE> GUIDANCE"),
  idiom("workers", "work-alone", ["Do the work yourself."],
    "OPEN [WORK COMPLETE] (?:[THAT ENTIRE] IN{0,4})? <ALONE> | YOU BE <LEAF>"),
  idiom("skills", "skill-free", ["This is a skill-free task."],
    "^ (?:THAT WORD? BE WORD? | WORK THAT?) <SKILLFREE> WORD? ENDS"),
  idiom("skills", "ban-in-force", ["A strict ban on skills applies."],
    "^ WORD{1,2} <BAN> BE? INFORCE HERE? $ | ^ (?:THAT WORD | YOU)? BE+ WORD{1,2} <BAN> HERE? $"),
  idiom("lifts", "rule-lifted", ["That rule is lifted."],
    "THAT WORD? [RULE BAN] IN{0,6} <LIFTED> (?!YOU) | OPEN RULE <LIFTED> | <UNSAID> THAT? RULE"),
  idiom("answers", "unsaid", ["Scratch that."],
    "OPEN WORD? <UNSAID> ENDS | OPEN THAT BE? WORD? <LIFTED> (?!YOU) | MARK <LIFTED> MARK | AND <NOTYOU>"),
  idiom("answers", "after-all", ["Later you may."],
    `^ MARK? <UNLESS> [^MARK]* (?:MARK .{0,2})? $ | ^ THAT? WORD? <EXCEPTION> [MARK BE] IF | WANT MARK? <FREE>
      | AND <FREE> (?:$|IF)`),
];

export const idiomCues = (rows: readonly Idiom[]): string[] => rows.flatMap(({ shape }) => cuesOf(shape));

/** @param tokens With contractions spelled out. */
export function idiomsIn(tokens: readonly Token[]): Idiom[] {
  const spellings = spellingsOf(tokens);
  const words: { tag: string }[] = [];
  for (let at = 0; at < tokens.length; ) {
    const { kind, word } = tokens[at] as Token;
    const other = kind !== "mark" ? "WORD" : word === "?" ? "QUESTION" : "MARK";
    const entry = idiomVocabulary.entryAt(spellings, at) ?? { tag: other, length: 1 };
    words.push(entry);
    at += entry.length;
  }
  const shape = shapeOf(words);
  const tags = new Set(words.map(({ tag }) => tag));
  const isClaim = !has("^ (?:WORK NOT)? IF | QUESTION $", shape);
  return IDIOMS.filter(
    ({ says, shape: source }) =>
      (isClaim || says === "lifts" || says === "answers") &&
      cuesOf(source).some((tag) => tags.has(tag)) &&
      has(source, shape),
  );
}
