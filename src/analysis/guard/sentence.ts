// What one sentence forbids and permits.
import { cuesOf, find, has, is, shapeOf } from "./notation.ts";
import { FOREIGN, PHRASES, REMARKS, rewrite } from "./phrases.ts";
import { ALLOW_LISTS, BANS, FOREIGN_BANS, LIMITS, PERMITS, type Row, VOIDS } from "./rows.ts";
import type { Word } from "./words.ts";

export interface Statement {
  readonly bans: boolean;
  /** "all" is every skill. A ban that holds on a condition, or for skills that it only describes, is on "some". */
  readonly on: "all" | "some" | "named" | "plugin" | "workers" | "brief";
  /** The skills or plugins that it is about or, if it is on all, the skills that it exempts. */
  readonly names: readonly string[];
  /** It leaves out the skills that the brief asks for. */
  readonly isOthers?: boolean | undefined;
}

/** The skills that "it" or "them" would stand for. */
export interface Topic {
  readonly phrase: Word;
  /** They were put to the reader as something to load, and not as the matter of the task. */
  readonly isOffered: boolean;
}

export interface Reading {
  /** The sentence as phrases. */
  readonly words: Word[];
  readonly statements: Statement[];
  readonly topic: Topic | undefined;
  /** A pronoun stood for the skills of the sentence before. */
  readonly refersBack: boolean;
}

/** No clause is longer, and the cap keeps the cost of a long sentence linear. */
const WINDOW = 48;
/** How much further off a condition may stand. */
const REACH = 150;
const ON_OFFER = `(?:YOU [^BREAK]* OFFER | MODAL [^BREAK]* OFFER | OPEN [IF EVEN MUST NEGATION] | [NOT YOU] AUX* VERB) [^STOP COMMA]* TARGET
  | OPEN TARGET (?:[COLON QUESTION] | [^BREAK WORD]* [OFFER WIDE BANNED]) | OPEN [NONE KEEP] OF? TARGET`;
/** Another thing to refer to has come up. */
const NEW_NOUN = "(?:^|BREAK) [^BREAK]* [VERB EDIT DOING REPORT] (?:[THE ANY THIS] WIDE* [WORD FILE] | NAME)";

const around = (shape: string, at: number): { window: string; from: number } => {
  const from = Math.max(0, at - WINDOW);
  return { from, window: shape.slice(from, at) + shapeOf([{ tag: "TARGET" }]) + shape.slice(at + 1, at + WINDOW) };
};

/** Puts in the place of each pronoun the skills that it stands for. */
function resolve(sentence: readonly Word[], earlier: Topic | undefined): Omit<Reading, "statements"> {
  const words = [...sentence];
  // "If you are offered a skill, decline." "Load none."
  const isCutShort = has("(?:^|[COMMA STOP]) SO? (?:SHUN | DO NOT) $", shapeOf(words));
  if (isCutShort || (words.at(-1)?.text === "none" && is("VERB", words.at(-2))))
    words.push(...(is("NOT", words.at(-1)) ? ["USE", "IT"] : ["IT"]).map((tag) => ({ tag, text: "", start: 0 })));
  const shape = shapeOf(words);
  let [topic, since, refersBack] = [earlier, 0, false];
  for (const [at, word] of words.entries()) {
    if (is("SKILLPHRASE", word)) {
      topic = { phrase: word, isOffered: has(ON_OFFER, around(shape, at).window) };
      since = at + 1 + (find("^[^BREAK]*", shape.slice(at + 1, at + WINDOW))?.[0].length ?? 0);
    } else if (
      word.tag === "IFSO" &&
      !has("NOT", shape.slice(0, at)) &&
      topic?.isOffered &&
      topic.phrase.tag === "MENU"
    )
      words[at] = { ...word, tag: "SETTING" };
    else if (word.tag === "IT" || word.tag === "THATSKILL") {
      const phrase = has(NEW_NOUN, shape.slice(Math.max(since, at - WINDOW), at)) ? undefined : topic?.phrase;
      const fits = !(word.text === "it" && phrase?.text === "skills") && !/^(?:anything|else)$/.test(word.text);
      const isMeant = word.tag === "THATSKILL" || topic?.isOffered || is("LOAD", words[at - 1]);
      if (phrase && fits && isMeant && (!word.isOthers || is("LOAD", words[at - 1]) || is("BE", words[at + 1]))) {
        words[at] = word.isOthers ? { ...word, tag: "MENU" } : { ...phrase, start: word.start };
        refersBack ||= topic === earlier;
      } else if (word.tag === "THATSKILL") words[at] = { ...word, tag: "NAMED" };
    }
  }
  const lasts = topic !== earlier || refersBack;
  return { words, refersBack, topic: lasts ? topic : undefined };
}

interface Clause {
  readonly row: Row;
  readonly shape: string;
  readonly from: number;
  readonly to: number;
  readonly isVoid: boolean;
  readonly isLimited: boolean;
}

/** The first row that fits the phrase at a place, and what the words around it do to it. */
export function clauseAt(
  words: readonly Word[],
  shape: string,
  at: number,
  rows: readonly Row[],
  note?: (id: string) => void,
): Clause | undefined {
  const { window, from } = around(shape, at);
  const tags = new Set(words.slice(from, at + WINDOW).map(({ tag }) => tag));
  for (const row of rows) {
    const cues = cuesOf(row.shape);
    const found = cues.length === 0 || cues.some((tag) => tags.has(tag)) ? find(row.shape, window) : null;
    if (!found) continue;
    const [start, end] = [found.index, found.index + found[0].length];
    const [begin, close] = shapeOf([{ tag: "BEGIN" }, { tag: "END" }]);
    const marked = [
      shape.slice(Math.max(0, from - REACH), from),
      window.slice(0, start),
      begin,
      found[0],
      close,
      window.slice(end),
      shape.slice(at + WINDOW, at + REACH),
    ].join("");
    const voided = VOIDS.find((other) => has(other.shape, marked));
    const limit = LIMITS.find((other) => has(other.shape, marked));
    for (const applied of [row, voided, limit]) if (applied) note?.(applied.id);
    return { row, shape: found[0], from: from + start, to: from + end, isVoid: !!voided, isLimited: !!limit };
  }
  return undefined;
}

function banOf(words: readonly Word[], at: number, clause: Clause): Statement | undefined {
  const { tag, names = [], isOthers } = words[at] as Word;
  const isOfUse = has("[LOAD USE USED]", clause.shape);
  if (clause.isVoid || (tag === "FILES" && !isOfUse)) return undefined;
  if (tag === "WORKERS") return { bans: true, on: "workers", names: [] };
  if (clause.isLimited) {
    // With no verb of use, "ignore skills that the applicant left out" is no ban at all.
    const isBan = isOfUse || tag === "NAMED" || !has("SHUN", clause.shape) || has("[HEDGE UNLESS]", shapeOf(words));
    return isBan ? { bans: true, on: "some", names: [] } : undefined;
  }
  if (tag === "NAMED") return { bans: true, on: "named", names };
  if (tag === "SOME") return { bans: true, on: names.length > 0 ? "plugin" : "some", names };
  const spared = words.filter((word) => word.tag === "SPARED").flatMap((word) => word.names ?? []);
  return { bans: true, on: "all", names: spared, isOthers };
}

function permitOf(words: readonly Word[], at: number, clause: Clause): Statement | undefined {
  const { tag, names = [], isOthers } = words[at] as Word;
  const spared = words[at + 1]?.tag === "SPARED" ? (words[at + 1]?.names ?? []) : [];
  if (clause.isVoid || tag === "WORKERS" || tag === "FILES") return undefined;
  // "Use any skill except x" bans x.
  if (spared.length > 0) return { bans: true, on: "named", names: spared };
  return { bans: false, on: tag === "NAMED" || names.length > 0 ? "named" : "all", names, isOthers };
}

/** A sentence's words as phrases, before any pronoun is resolved. */
export function phrasesOf(sentence: readonly Word[], isEnglish: boolean, note?: (id: string) => void): Word[] {
  return rewrite(isEnglish ? sentence : rewrite(sentence, FOREIGN, note), PHRASES, note);
}

/** @param note Is told the id of each row that applies. */
export function readSentence(
  sentence: readonly Word[],
  isEnglish: boolean,
  earlier?: Topic,
  note?: (id: string) => void,
): Reading {
  const { words: resolved, topic, refersBack } = resolve(phrasesOf(sentence, isEnglish, note), earlier);
  // "Do not delegate" is "do not use workers".
  const words = rewrite(resolved, REMARKS, note).flatMap((word, at, all) => {
    const isBare =
      word.tag === "DELEGATE" || (word.tag === "SPAWN" && word.text.startsWith("spawn") && !is("NOUN", all[at + 1]));
    // "N'utilise que le skill x" leaves the other skills unsaid.
    const isOfTheRest = !isEnglish && word.tag === "SPARED" && word.isOthers && !all.some(({ tag }) => tag === "MENU");
    if (isOfTheRest) return [{ ...word, tag: "MENU", names: [] }, word];
    return isBare ? ["SPAWN", "WORKERS"].map((tag) => ({ ...word, tag })) : word;
  });
  const shape = shapeOf(words);
  const bans = isEnglish ? BANS : [...BANS, ...FOREIGN_BANS];
  const speaksOfSkills = has("SKILLPHRASE", shape);
  const statements: Statement[] = [];
  for (const [at, word] of words.entries()) {
    const isPhrase = is("SKILLPHRASE", word) || word.tag === "WORKERS";
    const ban = isPhrase ? clauseAt(words, shape, at, bans, note) : undefined;
    const mayBeListed = !ban && (word.tag === "NAMED" || (is("NAME", word) && speaksOfSkills));
    const list = mayBeListed ? clauseAt(words, shape, at, ALLOW_LISTS, note) : undefined;
    const isList = list && !list.isVoid && !list.isLimited && (word.tag === "NAMED" || has("MENU", list.shape));
    const permit = is("SKILLPHRASE", word) && !ban ? clauseAt(words, shape, at, PERMITS, note) : undefined;
    const listed = isList
      ? words.slice(at, list.to).flatMap((one) => one.names ?? (is("NAME", one) ? one.text : []))
      : [];
    const statement =
      listed.length > 0
        ? ({ bans: true, on: "all", names: listed, isOthers: true } as const)
        : (ban && banOf(words, at, ban)) || (permit && permitOf(words, at, permit));
    if (statement) statements.push(statement);
  }
  return { words, statements, topic, refersBack };
}
