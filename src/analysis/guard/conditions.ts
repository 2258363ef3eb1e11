// What limits a ban to some cases, times, places or purposes.
import { narrows, type Stance, shapeAfter, shapeBefore } from "./clause.ts";
import { has, part, pattern, type Sentence, type Token, wordsOf } from "./pattern.ts";

/** "except those listed below" leaves the worker no choice, where "except those you need" does. */
export const NAMED_BY_THE_BRIEF =
  /\b(?:named|listed|specified|mentioned)\b.*\b(?:here|above|below|this)\b|\bthis (?:brief|prompt|template|message|task) (?:names|lists|tells|instructs|asks|says|specifies)|\bpreloaded\b/;

/** The rest of the sentence, up to a ban that has conditions of its own. */
export const SCOPE = "^(?:[^NOT STOP] | STOP (?=[UNLESS EXCEPT BUT THE]))*";

/** "[skills] or the Task tool [for deploys]" */
const LATER_OBJECTS = "^(?:[COMMA OR]+ [THE ANY]? [SYSTEM AGENT]{1,2})+ (?=[PREP IF])";
/** The words that follow a clause directly and belong to it. */
const TAIL = "^[^COMMA OR AND BUT SO STOP COLON EVEN EXCEPT AS QUESTION UNLESS]*";
const TRAILING =
  "UNLESS | ^[^COMMA STOP]* COMMA IF (?![PRONOUN ANY]) | ^[^STOP AND SO]* BUT (?:ONLY | YOU MODAL (?:IF|$)) | ^ONLY | ^BUT THE (?!NAME | WORD SKILL)";
const FRONTED =
  "(?<=^|[STOP COLON BUT] | [COMMA AND] (?=IF)) [IF PREP UNLESS MODAL PAST] [^STOP COLON]*? [COMMA COLON] (?:[^STOP COLON COMMA]* [AND BUT])?$ | UNLESS$";

/** Conditions that hold whenever the ban matters: a skill is on offer, or the reader is at work as a worker. */
const ALWAYS_HOLDS = "SKILL | OFFER | ^IF YOU? BE? [TASK MODAL] PREP? [THIS THE PRONOUN]";
/** "If you were started as a subagent," */
const IS_A_WORKER = "^IF YOU [PAST BE]+ (?:[SPAWN LOAD] AS)? ANY AGENT COMMA$";
/** "In this directory" and "at this stage" are less than "in this task". */
const PART_OF_THE_TASK =
  /\b(?:in|on|at|inside|under|within|during) th(?:is|ese) (?:director|folder|file|branch|package|module|section|stage|phase|point)|\bat the end\b/;

/** "First pass:", "Phase 2:" */
const STAGE_LABEL =
  /^(?:(?:first|second|initial|last|final) (?:pass|phase|round|attempt)|(?:pass|phase|round|attempt) \w+) :/;

function limits(shape: string, tokens: readonly Token[]): boolean {
  if (has(IS_A_WORKER, shape)) return false;
  // "Before you go on, …" only asks for attention.
  const isCondition = has("^IF .", shape) && tokens[0]?.text !== "before" && !has(ALWAYS_HOLDS, shape);
  return isCondition || narrows(shape) || PART_OF_THE_TASK.test(wordsOf(tokens));
}

function isLimitedBefore({ tokens, shape }: Sentence, from: number): boolean {
  if (STAGE_LABEL.test(wordsOf(tokens.slice(0, 3)))) return true;
  const fronted = part(FRONTED, shapeBefore(shape, from));
  // "You may be offered `x` or another skill; if so, …"
  if (tokens[from - 2]?.text === "if so" && has("MODAL .* OFFER .* OR [ANY OTHER]+ SKILL", shape.slice(0, from)))
    return false;
  // "Do the work, …" is no condition, where "Should the build fail, …" is.
  if (has("^MODAL", fronted) && tokens[from - fronted.length]?.text !== "should") return false;
  // "Once `x` is loaded, …" before a ban on the others
  const isSequel =
    /^(?:after|once)$/.test(tokens[0]?.text ?? "") &&
    has("^IF [YOU BE LOAD THE]* NAME [SKILL BE LOAD]* COMMA .* OTHER", shape);
  return !isSequel && (has("UNLESS", fronted) || limits(fronted, tokens.slice(from - fronted.length, from)));
}

function isLimitedAfter({ tokens, shape }: Sentence, { to, explicit }: Stance): boolean {
  const after = shapeAfter(shape, to);
  // "Skills are off limits to subagents" means the reader.
  if (has("[BANNED ALLOWED]$", shapeBefore(shape, to)) && has("^[TO PREP] ANY? AGENT (?:AS YOU)? $", after))
    return false;
  const isAside = tokens[to]?.text === "(" && has("^STOP IF", after);
  const start = to + (isAside ? 1 : part(LATER_OBJECTS, after).length);
  const tail = part(TAIL, shapeAfter(shape, start));
  if (limits(tail, tokens.slice(start, start + tail.length))) return true;
  // "to deploy", "as an excuse", "such as `x`"
  if ((explicit && has("^TO LOAD", after)) || has("^AS [ANY THE] (?![WIDE AGENT])", after)) return true;
  if (/^(?:like|such as)$/.test(tokens[to]?.text ?? "")) return true;

  const scope = part(SCOPE, after);
  const condition = pattern(TRAILING).exec(scope);
  return condition !== null && !NAMED_BY_THE_BRIEF.test(wordsOf(tokens.slice(to + condition.index, to + scope.length)));
}

export const isLimited = (sentence: Sentence, stance: Stance): boolean =>
  isLimitedBefore(sentence, stance.from) || isLimitedAfter(sentence, stance);
