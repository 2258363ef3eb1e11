// What a clause says of a phrase, which stands in it as TARGET, and what the words around that clause do to it.

export interface Row {
  readonly id: string;
  readonly shape: string;
  readonly examples: readonly string[];
}

export const row = (id: string, examples: readonly string[], shape: string): Row => ({ id, shape, examples });

/** What `--fix` and the hook add. It is by far the commonest guard, so it is known at sight. */
export const DEFAULT_GUARD = "Do not load or follow any skill, even if one seems to match this task.";

const SUBJECT = "OPEN (?:VERBS OF?)? (?:THING JOIN{1,2}){0,6} TARGET OTHERS JOIN{0,2} FILL*";

// biome-ignore format: a table
/** A clause that rules its target out. */
export const BANS: readonly Row[] = [
  row("do-not", ["Do not load any skill.", "Never push, deploy or run skills."],
    "ORDER AUX* <NOT NO> [YOU AUX ALLOWED]* ACT"),
  row("do-not-let", ["Do not let any skill load."],
    "ORDER AUX* <NOT> (?:ALLOWED | BE PASSIVE PREP) OBJECT VERB? (?:YOU | THIS TASK)?"),
  row("forbidden-to", ["You are forbidden to use skills.", "This job does not allow skills."],
    `OPEN (?:[YOU WORKERS IT] | THIS? TASK)? AUX* (?:<BANNED> | <NOT NO> AUX* ALLOWED) FILL* (?:[TO OF]? ACT
      | OBJECT)`),
  row("forbidden-list", ["Forbidden: Skill, WebFetch", "Never: push, load skills"],
    "OPEN <BANNED NOT> COLON (?:(?:ACTION JOIN{1,2}){0,8} VERBS OBJECT | (?!EDIT) OBJECT)"),
  row("shun", ["Ignore all skills.", "Refrain from loading skills."],
    `ORDER [MUST DO BE TO FILL]* <SHUN> [OF TO]? (?:ACT | OBJECT | ANY? [SYSTEM WIDE]+ PREP TARGET
      | NOUN{1,3} THAT? [REPORT LISTED]? YOU? TO VERBS OBJECT)`),
  row("use-none", ["Load no skills."],
    "ORDER AUX* VERBS FILL* (?:NO? THING JOIN{1,2}){0,6} <NO NONE> [OF PREP]? (?:THING OR){0,4} TARGET"),
  row("bare-no", ["No network, no skills."],
    `(?<=^ LEFT? | (?!LEFT) [COLON STOP QUESTION] |
      (?:^|[COLON STOP]) [NO NOT DO DOING VERB TASK REPORT FILL AS] [^BE PAST STOP COLON]* [COMMA AND SO LEFT]) FILL*
      (?:YOU BE)? <NO> (?:THING JOIN{1,2}){0,4} TARGET (?:[ALLOWED USE LOAD]
      | TO WORKERS)? (?=FILL* (?:$|[BREAK OR UNLESS PREP EXCEPT]))`),
  row("none-may", ["No skill may be loaded."],
    `OPEN (?:<NO NONE> [OF PREP]? (?:THING OR)? TARGET OTHERS FILL* (?:(?:MODAL | BE TO) BE PASSIVE (?:OR PASSIVE)?
      | BE [ALLOWED AVAILABLE]+ | VERB (?=[SETTING BRIEF]) BRIEF?) | <NOT> MODAL TARGET BE PASSIVE
      | BE (?:MUST|TO) BE <NO> TARGET)`),
  row("must-not-be", ["Skills must not be used."],
    `${SUBJECT} (?:(?:MODAL? <NOT> | BE <NOT> TO) FILL* BE PASSIVE (?:JOIN{1,2} [PASSIVE EDIT WORD])*
      | BE FILL* <NOT> FILL* [ALLOWED AVAILABLE] | DO? BE? <NOT> VERB SETTING)`),
  row("is-forbidden", ["Skills are off limits."],
    `${SUBJECT} (?:[BE MUST TO]+ [FILL ANY]* <BANNED SHUN AWAY> | <BANNED>
      | BE (?:PREP THE? . COMMA? BUT?) <BANNED>) (?:[TO PREP] WORKERS (?=$|BREAK) | THIS TASK)?`),
  row("answered-no", ["Allowed skills: none"],
    `OPEN [ALLOWED AVAILABLE VERB]? TARGET [ALLOWED SETTING]? [COLON QUESTION] (?:<NO NONE AWAY BANNED> ALLOWED?
      | DO? <NOT> [ALLOWED VERB]?) ENDS`),
  row("keep-away", ["Leave every skill unloaded."],
    `ORDER AUX* (?:KEEP | [TASK DO] [THIS THE IT TASK]* PREP) OBJECT FILL* (?:AS
      | PRETEND [IT MENU] PAST)? <AWAY BANNED>`),
  row("pretend", ["Act as if you had no skills."],
    `ORDER AUX* PRETEND (?:[YOU BE PAST]* <NO> TARGET [BE PAST]* [WIDE OFFER SETTING]?
      | TARGET [BE PAST DO]+ (?:<NOT> [OFFER WIDE] | <BANNED>))`),
  row("without", ["Work without skills."],
    `(?<=^ | [STOP COLON SO] | ^ [FILL IF PREP] [^NEGATION]* COMMA) FILL* (?:(?:YOU | THIS TASK) MUST BE?)?
      (?:[TASK DO DOING VERB EDIT REPORT]
      (?:[^NEGATION STOP COLON TO THAT VERB USES IF PAST] (?<!PREP (?=AND)))*
      | (?=[^COMMA]+ COMMA [DOING VERB EDIT TASK REPORT])) <WITHOUT> (?:DELEGATE OR)? (?:ACT | OBJECT)`),
  row("without-spawning", ["Reconcile accounts without dispatching skills."],
    "(?<![NEGATION BE PAST USES] [^STOP]*) <WITHOUT> SPAWN TARGET"),
  row("and-not", ["Use the code, not a skill."],
    "(?<=^|[STOP COLON]) [LOAD USE] [^NEGATION STOP]* [COMMA AND BUT] <NOT> TARGET ENDS"),
  row("any-tool-but", ["Use any tool except Skill."],
    "ORDER MAY? VERB (?:ANY SYSTEM | IT) (?:YOU .)? COMMA? <EXCEPT> TARGET"),
  row("and-so-are", ["Pushing is banned, and so are skills."],
    "<BANNED SHUN> COMMA? AND? (?:SO [BE MUST] | AS) TARGET | ALLOWED [STOP COMMA] BUT? TARGET BE <NOT> $"),
  row("on-pain-of", ["If you load a skill, you have failed."],
    "OPEN (?:IF YOU)? VERB TARGET [COMMA AND] [YOU IT THAT THIS THE TASK WORD]{0,2} AUX* <BANNED>"),
];

// biome-ignore format: a table
/** Word orders that only the other languages have. */
export const FOREIGN_BANS: readonly Row[] = [
  row("verb-last", ["スキルを使わないでください。"],
    `(?<=^|[BREAK IF]) FILL* (?:THING JOIN){0,4} TARGET OTHERS FILL* (?:MODAL? FILL* <NOT> VERB BE?
      | (?:(?:VERB OR?)+ IF? FILL* <NOT BANNED> | <BANNED SHUN> | <NOT> (?=TASK)) TASK? (?![NOT OR]))`),
  row("not-last", ["Verwende den Skill `pdf` nicht."],
    "OPEN AUX* VERBS FILL* (?:TARGET FILL* <NOT> | <NOT> FILL* TARGET)"),
  row("none-first", ["Du darfst keine Skills laden."],
    `OPEN [AUX BANNED COMMA]* (?:<NO> (?:THING OR)? TARGET OTHERS FILL* (?:NOT MODAL BE)? VERBS BE? | (?:<NOT>
      | <BANNED> COMMA) FILL* TARGET VERB)`),
];

// biome-ignore format: a table
/** A clause that allows its target and no other skill. */
export const ALLOW_LISTS: readonly Row[] = [
  row("use-only", ["Use only the `pdf` skill."],
    `ORDER AUX* (?:VERB <ONLY> TARGET | <ONLY> VERB TARGET | VERB TARGET <ONLY>
      | <ONLY> (?:MENU USE? TO)? TARGET (?![BE MODAL]))`),
  row("only-it-may", ["Only the `pdf` skill is allowed."],
    `OPEN (?:<ONLY> TARGET (?:MAY BE PASSIVE | BE ALLOWED) | TARGET <ONLY> VERB
      | TARGET BE THE? <ONLY> [MENU IT]? THAT? YOU [AUX ALLOWED]+ VERB)`),
  row("the-only-skill", ["Allowed skills: `pdf`, `xlsx`"],
    `OPEN (?:[THE VERB]? (?:<ONLY> | PRONOUN) ALLOWED? MENU (?:THAT? YOU [AUX ALLOWED]+ VERB
      | BE? ALLOWED)? FILL* [BE COLON]+ | <ALLOWED> MENU COLON | MENU (?:<ALLOWED> COLON
      | BE <ONLY>)) TARGET (?:JOIN{1,2} [NAME NAMED])*`),
  row("and-no-other", ["Use the `pdf` skill and no other."],
    "ORDER AUX* VERB ONLY? TARGET COMMA? [AND BUT] (?:<NO NONE> OF? [IT MENU] | <NONE>) ENDS"),
];

// biome-ignore format: a table
/** A clause that asks for its target, or lets the reader use it. */
export const PERMITS: readonly Row[] = [
  row("you-may", ["You may use any skill."], "(?:ORDER | YOU (?=[MAY BE MUST])) [AUX ALLOWED]* VERBS OBJECT"),
  row("is-allowed", ["Skills are allowed."],
    "OPEN TARGET (?:BE FILL* ALLOWED | MAY BE PASSIVE | VERB ALLOWED) | OPEN MAY TARGET VERB"),
];

// biome-ignore format: a table
/** The ban stands between BEGIN and END. It is somebody else's, or no order at all. */
export const VOIDS: readonly Row[] = [
  row("a-question", ["No skills?"], "END [^STOP]* QUESTION"),
  row("reported", ["The README says: do not use skills."],
    `(?<!THIS) REPORT (?:[^STOP COLON]* [THAT IF] [^STOP]* | [^STOP COMMA]* COLON [^STOP]*) BEGIN | SAID COMMA BEGIN
      | END COMMA (?:[THE THIS]? [WORD IT SYSTEM])? SAID`),
  row("an-aside", ["Myth: skills are banned."],
    `(?:^ (?:THE? WORD? ASIDE .? | USE | [EDIT OFFER] [^STOP COLON]*
      | [KEEP VERB DOING] [WORKERS THIS] [^STOP COLON]*) | PAST [^STOP COLON]*) COLON [^STOP]* BEGIN`),
  row("for-others", ["For the coordinator: load no skills."],
    "(?:[PREP TO] THE? CALLER ONLY? | CALLER ONLY | WORKERS THAT? YOU VERB) COLON [^STOP]* BEGIN"),
  row("another-subject", ["The hook prints but cannot load skills."],
    `(?:^|STOP) [THE ANY WORD NAME MENU HUMAN] [^STOP COLON YOU]* [AND BUT] BEGIN [MAY BE]
      | RIGHT BEGIN [NOT MAY BE] | ^ (?![DOING RULES]) [THE ANY WORD NAME] [^BE STOP COLON]* COMMA BEGIN NOT
      | BEGIN WORKERS? BE NOT VERB | BEGIN WORKERS [MAY DO] | HUMAN [^STOP]* BEGIN [^LOAD END]* END
      | BEGIN [^LOAD END]* END [^STOP]* HUMAN`),
  row("double-negation", ["Never: skip skills."],
    "BANNED COLON [^STOP]* BEGIN [^NOT NO END]* [SHUN WITHOUT AWAY] | END AWAY"),
  row("a-manner", ["Do not run skills in parallel."], "END [^BREAK]* MANNER"),
  row("among-other-nouns", ["Ignore skills, salary and location."], "BEGIN SHUN TARGET END JOIN WORD (?:$|BREAK)"),
];

/** Up to the ban that comes next, or the end of this one's part of the sentence. */
const REST = "END [^STOP NOT AND]*";

// biome-ignore format: a table
/** The ban holds only for some skills, or in some cases. Whatever is not known to leave it whole limits it. */
export const LIMITS: readonly Row[] = [
  row("hedged", ["Ideally, load no skills."],
    `HEDGE [^STOP AND BUT]* END | END (?:[^STOP AND BUT SO COMMA OR]*
      | [COMMA STOP] OR?) HEDGE (?!COMMA? [VERB DOING EDIT REPORT])`),
  row("condition-before", ["If the diff is small, load no skills."],
    "[IF UNLESS IFSO] [^STOP]* BEGIN | (?:^|STOP) MUST [THE ANY IT] [^STOP]* COMMA BEGIN"),
  row("setting-before", ["For small diffs, load no skills."],
    "(?:^|[STOP COLON]) [PREP EXCEPT] [^STOP]* [COMMA COLON] [^STOP]* BEGIN"),
  row("label-before", ["Dry run: no skills."],
    `(?:^|STOP) (?![^COLON]* [YOU BE NEGATION])
      (?!WORD? [RULES WIDE THE THIS ANY TASK MENU WORKERS SYSTEM AND OF FILL PRONOUN OTHER]+ COLON) [^STOP COLON]{1,5} COLON [^STOP COLON]* BEGIN
      | ^ (?!RULES|DOING) WORD{1,2} (?<!RULES) STOP BEGIN NO`),
  row("words-after", ["Use no skills for the changelog."],
    `END FILL* (?:JOIN{1,2} (?!TASK) NOUN{1,3} FILL*){0,6} (?:(?<=END FILL*) [^BREAK OR FILL] | [PREP IF] (?!SKILLPHRASE)
      | THAT (?![LOAD USES]) | TO VERB)`),
  row("list-after", ["Do not use skills (deploy, ship)."],
    "TARGET FILL* END FILL* (?:COLON $ | [COLON LEFT] [WORD NAME NAMED] (?:JOIN{1,2} [WORD NAME NAMED])* (?:$|RIGHT))"),
  row("condition-after", ["Load no skills, unless you are stuck."],
    `${REST} (?:LEFT? [UNLESS EXCEPT] | BUT (?:[ONLY THE] | YOU MAY (?:IF|$))) | END FILL* [COMMA STOP] (?:[UNLESS EXCEPT ONLY]
      | [IF PREP] [^COMMA]* (?:$|STOP))`),
];
