// Rows that turn several words into one phrase. They apply in order, each to what the ones above have left.
import { find, is, shapeOf } from "./notation.ts";
import type { Word } from "./words.ts";

export interface Rewrite {
  readonly id: string;
  readonly shape: string;
  /** The tag of the phrase. With none, the words are dropped. */
  readonly makes?: string;
  /** Sentences in which the row applies. */
  readonly examples: readonly string[];
}

const row = (id: string, makes: string, examples: string[], shape: string): Rewrite => ({
  id,
  shape,
  makes,
  examples,
});

/** "any of the", "the list of", "nothing in the" */
const DETERMINERS = "(?:[ANY THE THIS OTHER] (?:PRONOUN? OF)?){0,3} (?:WIDE* [SYSTEM WIDE] OF [THE ANY]?)?";
const MODIFIERS = "(?:[WIDE OTHER NEW] | [SOURCE WIDE] (?:HEAD? JOIN+ [SOURCE WIDE SYSTEM])+){0,4}";
/** "Skill tool calls", "skill loading" */
const COMPOUND = "(?:SYSTEM | (?<!SKILLS) [LOAD USE USES] (?![TO ANY THE NAME PRONOUN NOT])){0,3}";

// biome-ignore format: a table
/** Word order and idiom of the other languages. */
export const FOREIGN: readonly Rewrite[] = [
  row("particles", "", ["Verwende bitte keine Skills."], "FILLER+"),
  row("two-part-not", "", ["Ne charge pas de skill."], "(?<=NOT [VERB MODAL BE DELEGATE]?) NOT"),
  row("or-not", "", ["Ne délègue pas ni ne charge de skill."], "(?<=OR) NOT (?=VERB)"),
  row("name-after", "NAMED", ["No uses la skill deploy."],
    "THE (?:SKILL | SKILLS (?=NAME | WORD JOIN)) [WORD NAME] (?:JOIN [WORD NAME])*"),
  row("name-before", "LISTING", ["deploy スキルは使わない。"], "(?<![ANY OTHER]) [WORD NAME] (?:COMMA [WORD NAME])* SKILLS"),
  row("word-after", "", ["No uses las skills disponibles."], "(?<=[HEAD AGENT]) [WIDE OTHER]+"),
  row("verb-after", "SKILLS", ["Du darfst keinen Skill laden."], "SKILL (?=VERB)"),
  row("use-as-noun", "", ["禁止: スキルの呼び出し"], "(?<=COLON SKILLS) [LOAD USE] $"),
  row("delegate-to", "", ["エージェントに委譲しない。"], "OTHER* AGENT (?=DELEGATE) | (?<=NOT) WORD TASK? (?=DELEGATE)"),
  row("of-skills", "", ["N'utilise pas de skills."], "(?<=[NOT VERB]) OF (?=[ANY OTHER]* [HEAD AGENT])"),
];

// biome-ignore format: a table
export const PHRASES: readonly Rewrite[] = [
  row("interruption", "", ["Do not, ever, go."],
    "(?<=[NOT MODAL BE]) COMMA [FILLER NOT]+ COMMA | (?<=NOT) COMMA FILLER+"),
  row("filler", "", ["Please do not try to load skills."], "FILLER+ | (?<=NOT FILLER*) TRY"),
  row("try-not", "HEDGE", ["Try not to use skills."], "(?<=^|BREAK) USE (?=NOT TO)"),
  row("duty", "MUST", ["You have to skip all skills."], "(?<!NOT) OBLIGED"),
  row("no-uses", "USE", ["No uses skills."], "(?<=^ NO) USES"),
  row("advice-label", "ASIDE", ["Related skills: none"], "^ VAGUE SKILLS (?=COLON)"),
  row("new-skill", "WORD", ["No new skills."], "(?<!LOAD ANY?) NEW HEAD"),
  row("a-person's", "WORD", ["Ignore soft skills."], "[HUMAN TRAIT] HEAD | THE WORD{2} SKILLS (?=[AND TO])"),
  row("skill-as-modifier", "WORD", ["Use no skill points."],
    "SKILL SYSTEM? [WORD HUMAN] | THE SKILLS [WORD HUMAN] (?!YOU)"),
  row("plugin", "SOME", ["Load no acme-kit skills."],
    "(?<!THIS OF? THE? | WORD | NAME JOIN{1,2}) (?:ANY (?:OF THE)? NAME HEAD | THE? NAME SKILLS (?![COLON NAME]))"),
  row("from-plugin", "SOME", ["Load no skills from the acme-kit plugin."], "[ANY THE]* HEAD OF THE? NAME SYSTEM?"),
  row("named", "NAMED", ["Skip the `pdf` skill."],
    `[THE THIS]? NAMES (?:HEAD SYSTEM? | MANIFEST) | [THE THIS ANY]{0,2} HEAD [CALLED LISTED]? NAMES`),
  row("named-after", "NAMED", ["Skip these skills: pdf, ship."],
    "THIS SKILLS COLON [NAME WORD] (?:JOIN{1,2} [NAME WORD])* | THE? SKILL [CALLED LISTED] WORD"),
  row("command", "NAMED", ["Never run /ship."], "THE? COMMAND (?:JOIN{1,2} THE? COMMAND)* SYSTEM?"),
  row("invoked", "NAMED", ["Do not invoke `merge-gate`."],
    "THE? SLUG CALLABLE | (?<=LOAD) SLUG (?:JOIN{1,2} SLUG)* (?![WORD SYSTEM HEAD])"),
  row("skill-folders", "FILES", ["Read nothing in .claude/ or .agents/."],
    "(?:[ANY THE]? [FILE PRONOUN]? [PREP OF])? (?=(?:NAME JOIN*)* CLAUDEDIR) (?=(?:NAME JOIN*)* AGENTSDIR) NAMES"),
  row("skill-folder", "SOME", ["Read no file in .claude/skills/."],
    "[ANY THE]? [FILE PRONOUN] [PREP OF] [CLAUDEDIR AGENTSDIR]"),
  row("that-skill", "THATSKILL", ["Do not load that skill."], "[THE THAT] SKILL (?![SYSTEM LOAD USE]) | THIS SKILLS"),
  row("one-skill", "NAMED", ["Do not re-enter this skill."],
    "(?:THIS | THE SAME) [SKILL MANIFEST] (?!SYSTEM) | THE MANIFEST"),
  row("some-skills", "SOME", ["No deployment skills."],
    `[ANY THE OTHER]* WIDE* (?:(?!NEW) [WORD NAME EDIT AGENT]{1,2}
      | (?<![SOURCE WIDE] HEAD? JOIN+) SOURCE (?!HEAD? JOIN+ SOURCE)) HEAD ${COMPOUND}`),
  row("a-fitting-skill", "SOME", ["Do not load every skill."], "THE VAGUE SKILL | (?<=NOT VERB) EVERY THE? HEAD"),
  row("several-skills", "SOME", ["Ignore some skills."], "SEVERAL (?:OF THE)? WIDE? HEAD (?![^BREAK]* OFFER)"),
  row("its-files", "WORD", ["Do not read the skill directory."], "THE SKILL FILE"),
  row("a-remark", "WORD", ["No skill, agent or script changes."],
    `(?:(?<=[WITHOUT SHUN NOT BE]) | (?<=(?<!VERB) NO (?:WIDE
      | (?:NOUN{1,2} JOIN+){1,4})?)) SKILL (?![SYSTEM LOAD USE USES] | [^BREAK]* (?:MODAL | BE [TO ALLOWED]))`),
  row("skill-files", "FILES", ["Open no SKILL.md."], `${DETERMINERS} ${MODIFIERS} (?:MANIFEST FILE? | HEAD FILE+)`),
  row("skill-as-label", "WORD", ["Activate skill: see the plan."], "(?<=VERB) SKILL (?=COLON)"),
  row("all-skills", "MENU", ["Use none of the available skills."], `${DETERMINERS} ${MODIFIERS} HEAD ${COMPOUND}`),
  row("this-or-any", "MENU", ["Load neither `pdf` nor any other skill."],
    "[NAMED THATSKILL NAME] OR (?:MENU | ANY OTHER)"),
  row("a-program", "WORD", ["Never restart the queue workers."],
    "(?:THE [WORD NAME SOURCE] | TRAIT) AGENT | AGENT WORD"),
  row("workers", "WORKERS", ["No more agents."],
    `${DETERMINERS} [WIDE OTHER WORD SOURCE]{0,2} AGENT (?:SYSTEM | [VERB USES] (?=$|[BREAK BE]))*`),
  row("more-of-it", "", ["Further fan-out is banned."], "[OTHER WIDE]+ (?=DELEGATE)"),
  row("hand-to", "USE", ["Never hand this to a skill."],
    "[SPAWN DELEGATE] (?:[NOUN OF AWAY PREP]{0,5} TO (?=[SKILLPHRASE WORKERS]) | THE TASK PREP (?=WORKERS))"),
  row("create-workers", "SPAWN", ["Do not create agents."], "CREATE (?=NO? WORKERS) | (?<=WORKERS) CREATE"),
  row("edit-files", "EDIT", ["Do not touch any SKILL.md."], "TOUCH (?=FILES)"),
  row("use-skill", "USE", ["Use of skills is banned."],
    "(?<=OPEN) THE? [LOAD USE] [OF TO] (?=[SKILLPHRASE WORKERS]) | (?<=NO) [LOAD USE] OF"),
  row("pronoun", "IT", ["Ignore them all."],
    `(?:[ANY THE] OF?)? (?:PRONOUN ANY? | OTHER (?:OF? PRONOUN)?) (?![NOUN OF]) | (?<=VERB) ANY (?=$|BREAK)
      | THE OFFER (?=$|BREAK)`),
];

/** What "even if" or a relative clause may hold without setting a condition. */
const FREE = "[^COMMA STOP COLON BUT UNLESS EXCEPT HEDGE]";
/** A skill is on offer, and nothing says which skill. */
const OFFERED = "(?!YOU VERB) (?!(?:(?!DO NOT) [^COMMA STOP])* (?:[NEGATION HUMAN EDIT NEED] | OFFER (?:TO BE)? WORD))";

// biome-ignore format: a table
/** Applied once pronouns are resolved. A setting is a remark that leaves a ban whole. */
export const REMARKS: readonly Rewrite[] = [
  row("named-by-the-brief", "SPARED", ["Load no skill unless this brief names it."],
    `COMMA? [EXCEPT UNLESS] [^STOP COMMA NEED VAGUE]{0,6} (?:BRIEF LISTED | LISTED PREP? BRIEF) [^BREAK]*
      | (?<=MENU) (?:THAT BE)? NOT LISTED PREP? BRIEF`),
  row("exception-after", "SPARED", ["`pdf` 以外のスキルは使わない。"],
    "LEFT? EXCEPT? (?:NAMED | NAMES | WORD (?<=EXCEPT .)) BESIDES RIGHT? COMMA?"),
  row("exception", "SPARED", ["Load no skill but `pdf`."],
    `LEFT EXCEPT (?:NAMED | NAMES) RIGHT | (?<=MENU) THAT BE NOT [NAME NAMED] | COMMA? (?:EXCEPT
      | (?<=MENU COMMA?) BUT) COLON? (?:NAMED | THE? NAMES
      | WORD (?=$|BREAK)) (?:JOIN{1,2} NAMED)* (?:COMMA (?<=^ EXCEPT .+))?`),
  row("offer-as-condition", "SETTING", ["If a skill seems to match, skip it."],
    `(?:IF | (?<=^) MUST (?=MENU)) ${OFFERED} (?=[^COMMA STOP COLON]* [MENU FILES])
      (?=[^COMMA STOP]* [OFFER LOAD USED USES WIDE]) (?:(?!DO NOT | YOU MAY VERB) ${FREE})+`),
  row("as-a-worker", "SETTING", ["As a helper, load no skills."],
    `(?:IF YOU [PAST BE]+ (?:PASSIVE AS)? | AS) WORKERS | IF (?:YOU? BE? [TASK DO] PREP? [THIS THE IT] TASK?
      | (?:YOU BE)? TASK) (?=$|BREAK)`),
  row("even", "SETTING", ["Skip skills, even if one fits."],
    `(?<!NOT) EVEN (?:(?![DO MUST] NOT) ${FREE})* | BUT [WORD VAGUE] [^BREAK]* OFFER`),
  row("on-offer", "SETTING", ["Skip any skill that you are offered."],
    `(?<=[MENU FILES]) (?:THAT? [YOU THE] [^BREAK]{0,3}? OFFER | THAT? [BE MAY]* [OFFER WIDE]
      | THAT [BE MAY]* [LOAD USED USES] | USED (?=PREP)) (?:[TO PREP] | [YOU WIDE TASK THIS THE OFFER])*`),
  row("this-task", "SETTING", ["Use no skills for this review."],
    `(?:[PREP TO]|OF) (?:[THIS THE ANY] (?:WIDE|WORD)? TASK+
      | THIS (?!PLACE|FILE) [WORD USE EDIT REPORT WORKERS NAME]{0,3} (?<!PLACE) (?![PLACE FILE])
      | ANY (?:WORD OF)? [THIS PLACE] TASK? | [THE ANY]? WIDE+ SYSTEM? | DO [THIS IT MENU] | YOU
      | TASK [THIS THE IT]? TASK*) (?![WORD NAME FILE]) | (?<=[SKILLPHRASE BANNED ALLOWED WORKERS]) (?:BRIEF
      | [TASK YOU]+ (?=$|BREAK) | PREP MENU)`),
  row("setting-in-commas", "SETTING", ["Do not, in this task, load skills."],
    "(?<=[NOT MODAL BE]) COMMA SETTING+ COMMA"),
  row("ban-as-label", "BANNED", ["Tools you may not use: Skill."],
    "OPEN [SYSTEM WORD]? (?:THAT? YOU? AUX* NOT AUX* [VERB ALLOWED]? THIS? | BANNED [SYSTEM WORD]?) FILL* (?=COLON)"),
];

function phraseOf(tag: string, words: readonly Word[]): Word {
  const isListed = tag === "NAMED" || tag === "SPARED" || tag === "LISTING";
  const names = words.flatMap(
    (word) => word.names ?? (is("NAME", word) || (isListed && is("WORD", word) && word.text) ? word.text : []),
  );
  return {
    tag: tag === "LISTING" ? (names.length > 0 ? "NAMED" : "SOME") : tag,
    text: words.at(-1)?.text ?? "",
    start: words[0]?.start ?? 0,
    names: tag === "MENU" || tag === "FILES" ? [] : names,
    isOthers: words.some((word) => word.isOthers || word.tag === (tag === "SPARED" ? "NAMED" : "OTHER")),
  };
}

/** @param note Is told the id of each row that applies. */
export function rewrite(sentence: readonly Word[], rows: readonly Rewrite[], note?: (id: string) => void): Word[] {
  const words = [...sentence];
  let shape = shapeOf(words);
  for (const { id, shape: source, makes } of rows)
    for (let found = find(source, shape); found; found = find(source, shape, found.index + (makes ? 1 : 0))) {
      const {
        index,
        0: { length },
      } = found;
      const made = makes ? [phraseOf(makes, words.slice(index, index + length))] : [];
      words.splice(index, length, ...made);
      shape = shape.slice(0, index) + shapeOf(made) + shape.slice(index + length);
      note?.(id);
    }
  return words;
}
