// The names that the rows of the grammar are written with. The tags of words are in english.ts.
import { createPatterns } from "../../text/pattern.ts";
import { VERBS, WORDS } from "./english.ts";

/** Given by a token's form: a word that is not in the vocabulary, a name, a path, a mark. */
const FORMS =
  "WORD DOING USED USES NAME SLUG COMMAND QUOTE CLAUDEDIR AGENTSDIR BESIDES COMMA COLON STOP LEFT RIGHT QUESTION";
/** Made by the rows of phrases.ts. */
const PHRASES = "MENU FILES SOME NAMED WORKERS IT THATSKILL SETTING SPARED";
/** The phrase that a row is tried on, and the edges of what it matched. */
const PLACES = "TARGET BEGIN END";

export const { shapeOf, find, has, part, is, cuesOf } = createPatterns({
  tags: [...Object.keys(VERBS), ...Object.keys(WORDS), ...`${FORMS} ${PHRASES} ${PLACES}`.split(" ")],
  sets: {
    WORD: "WORD DOING RULES PLACE ASIDE TRAIT CALLER SAME NEW",
    NAME: "NAME SLUG COMMAND CLAUDEDIR AGENTSDIR",
    STOP: "STOP LEFT RIGHT",
    MODAL: "MUST MAY DO",
    USE: "USE TOUCH",
    VERB: "LOAD USE SPAWN",
    /** Only English has a tag for the participle. */
    PASSIVE: "USED VERB",
    EDIT: "EDIT CREATE",
    ANY: "ANY EVERY SEVERAL",
    WIDE: "WIDE AVAILABLE VAGUE LISTED",
    SYSTEM: "SYSTEM FILE CALLABLE",
    TASK: "TASK BRIEF",
    REPORT: "REPORT SAID",
    HEDGE: "HEDGE TRY",
    HEAD: "SKILL SKILLS",
    SKILLPHRASE: "MENU FILES SOME NAMED",
    /** May stand anywhere in a ban. */
    FILL: "SETTING HEDGE SPARED",
    AUX: "MODAL BE TO FILL",
    JOIN: "COMMA OR AND",
    BREAK: "COMMA COLON STOP QUESTION AND BUT SO",
    NOUN: "ANY THE THIS OTHER WIDE SOURCE WORD NAME QUOTE SYSTEM TASK PRONOUN IT SKILLPHRASE WORKERS",
    NEGATION: "NOT NO NONE SHUN BANNED WITHOUT LOATH",
  },
  parts: {
    NAMES: "NAME (?:JOIN{1,2} THE? NAME)*",
    /** The start of a clause, and of one that has the reader as its subject. */
    OPEN: "(?<=^|BREAK) FILL*",
    ORDER: "OPEN (?:[YOU WORKERS] FILL*)?",
    ENDS: "FILL* (?=$|[BREAK OR])",
    THING: "NOUN [NOUN VERB USES]{0,3} | [VERB EDIT]",
    /** The target, or a list that has it. */
    OBJECT: "FILL* OF? (?:THING JOIN{1,2}){0,8} NO? OF? TARGET",
    OTHERS: "(?:JOIN{1,2} NO? THING){0,8}?",
    VERBS: "THE? VERB (?:JOIN{1,2} [VERB EDIT] | [COMMA OR]{1,2} WORD){0,6}",
    ACTION: "[^BREAK NEGATION IF UNLESS OR TARGET] [^BREAK NEGATION IF UNLESS OR TARGET]{0,9}",
    /** To use the target, alone or among other actions. Without "or", a comma may bring what to do instead. */
    ACT: `(?:ACTION [COMMA OR]{1,2}){0,6} (?<!COMMA) VERBS OBJECT
      | (?:ACTION COMMA){1,6} VERBS OBJECT (?=[^STOP BUT]* (?:COMMA OR | OR [VERB EDIT DOING] .))`,
  },
});
