// What a text tells its reader about a name or a path. Every judgement of prose in this folder is made here.
import type { Document } from "../../model/document.ts";
import { recent } from "../../model/lazy.ts";
import type { Range } from "../../model/span.ts";
import type { Mention } from "../../model/verdict.ts";
import { isConditional } from "../../text/clauses.ts";
import { isA } from "../../text/lexicon.ts";
import { type Outline, outlineOf, outlineOfText } from "../../text/outline.ts";
import { leadInOf, type Passage, sectionOf, sentenceIn } from "../../text/passages.ts";
import { polarityOf } from "../../text/polarity.ts";
import { holds } from "../../text/search.ts";
import { type SectionKind, sectionKindAt } from "../../text/sections.ts";
import { type Sentence, sentenceAt } from "../../text/sentences.ts";
import type { Token } from "../../text/tokens.ts";
import { means } from "./vocabulary.ts";

/** "orders": use it. "points": it is the source of a method, or further reading. "cites": it is only spoken of. */
export type Stance = "orders" | "points" | "bans" | "cites";

export interface Usage {
  readonly stance: Stance;
  /** The word that the name's phrase hangs on; undefined where it opens its sentence, item or cell. */
  readonly governor: string | undefined;
  /** It holds only in some cases, or the reader may choose. */
  readonly isOptional: boolean;
  readonly section: SectionKind;
  readonly isFenced: boolean;
  readonly sentence: Sentence;
  /** The number of the name's token. */
  readonly at: number;
  /** The heading above, and the line that introduces its list or fence or heads its table. */
  readonly frame: string;
}

const isNameLike = (token: Token | undefined): boolean =>
  token !== undefined &&
  token.kind !== "mark" &&
  token.kind !== "run" &&
  (token.kind !== "word" || token.isSetOff || /[-:/$]/.test(token.word));

/** The number of the token before the name's phrase: "use" in "use the `a` and `b` skills". */
function governorOf(tokens: readonly Token[], at: number): number {
  const isOneOfSeveral = tokens.slice(at + 1, at + 40).find(({ word }) => means("thing", word))?.word === "skills";
  let before = at - 1;
  for (; before >= 0; before--) {
    const token = tokens[before] as Token;
    const { word } = token;
    const earlier = tokens[before - 1];
    if (means("use", word)) break;
    const isJoint = word === "," || isA("or", word) || (isA("and", word) && word !== "then");
    const isInList =
      isJoint && (isOneOfSeveral || isNameLike(earlier) || means("thing", earlier?.word) || earlier?.word === ",");
    // "Load skill: x", "the Skill tool with x", "Skill(x)"
    const isArgument =
      /^(?:[:(]|with)$/.test(word) &&
      (means("thing", earlier?.word) || (word === ":" && means("use", earlier?.word) && earlier?.word !== "trigger"));
    // "the shared x skill"
    const isAdjective =
      before === at - 1 &&
      token.kind === "word" &&
      isA("determiner", earlier?.word) &&
      earlier?.word !== "this" &&
      !isA("preposition", word);
    const isListed =
      before < at - 1 &&
      (isNameLike(token) || (isOneOfSeveral && /^(?:,|and|or)$/.test(tokens[before + 1]?.word ?? ""))) &&
      !/[\w]\.\w/.test(word);
    if (
      !(
        isInList ||
        isArgument ||
        isAdjective ||
        isListed ||
        isA("determiner", word) ||
        means("thing", word) ||
        word === "only"
      )
    )
      break;
  }
  return before;
}

/** "Suggest that they run", "the user must run", "Tip: run" */
const isForOthers = (tokens: readonly Token[], verb: number): boolean =>
  tokens.slice(0, verb).some(({ word }, at) => {
    const next = tokens[at + 1]?.word;
    if (means("advise", word))
      return at > 0 ? !isA("auxiliary", tokens[at - 1]?.word) : next !== ":" || !word.endsWith("ed");
    return means("others", word) && verb - at <= 5 && !tokens.slice(at, verb).some((token) => token.word === ",");
  });

/** The stance that the word before the name's phrase gives it, if the sentence does not negate it. */
function stanceUnder(sentence: Sentence, at: number, before: number): Stance {
  const { tokens } = sentence;
  const word = tokens[before]?.word;
  const earlier = tokens[before - 1]?.word;
  const { mood, verb, from, link } = sentence.clauseOf(Math.max(0, before));
  const isAddressed = mood === "order" || mood === "option";
  const after = tokens[at + 1 + Number(means("thing", tokens[at + 1]?.word))];
  if (after?.kind === "run" && means("useAfter", after.word)) return "orders";
  if (word === undefined || mood === "question" || isForOthers(tokens, before)) return "cites";
  if (tokens[before]?.kind === "run") return means("useBefore", word) ? "orders" : "cites";
  if (means("use", word)) {
    // "Agents that use x", "they use x", "when you run x"
    const hasSubject =
      isA("pronoun", earlier) ||
      earlier === "that" ||
      (!isAddressed &&
        /[^s]s$/.test(earlier ?? "") &&
        !isA("adverb", earlier) &&
        !isA("preposition", tokens[from]?.word));
    return verb === before || !(hasSubject || link === "condition") ? "orders" : "cites";
  }
  const clause = tokens.slice(from, before);
  if (means("means", word)) {
    const isOfSomethingElse = verb === before - 1 && means("use", earlier);
    const isTaken =
      isAddressed && !isOfSomethingElse && !/ed$/.test(earlier ?? "") && !clause.some((token) => token.word === "of");
    return isTaken ? "orders" : "cites";
  }
  if (word === "to" && /^delegates?$/.test(earlier ?? "")) return "orders";
  if (means("source", word) || (word === "to" && means("source", earlier))) return "points";
  const isMethod = isA("preposition", word) && clause.slice(-4).some((token) => means("method", token.word));
  return isMethod && word !== "for" ? "points" : "cites";
}

function stanceIn(sentence: Sentence, at: number, before: number, start: number): Stance {
  const { tokens } = sentence;
  const token = tokens[at];
  if (!token) return "cites";
  const words = tokens.slice(0, at).map(({ word }) => word);
  // "Use no skill except x" asks for it, and "use any skill except x" bans it.
  const lead = words.join(" ");
  if (means("except", lead) && tokens.some(({ word }) => means("thing", word))) {
    return /\boff limits\b/.test(lead) ||
      words.some((word) => isA("negator", word) || isA("shun", word) || isA("banned", word))
      ? "orders"
      : "bans";
  }
  const isRuledOut =
    [at, before + 1].some((part) => polarityOf(sentence, part) === "negative") ||
    /^[^,;]* off limits/.test(sentence.text.slice(start - sentence.start));
  if (isRuledOut) return "bans";
  if (token.kind === "quote" && start > token.start + 2) return "cites";
  // "You do not count; for that, use x" sends the work elsewhere.
  if (words.some((word) => isA("negator", word)) && /\bfor (?:that|this|those)\b/i.test(sentence.text)) return "cites";
  return stanceUnder(sentence, at, before);
}

/** What the line above a list says of each item that opens with a name: "Load these skills:", "Do not:". */
function stanceOfList(leadIn: Passage | undefined): Stance | undefined {
  const sentence = leadIn?.kind === "paragraph" ? leadIn.sentences().at(-1) : undefined;
  const clause = sentence?.clauses.findLast(({ verb }) => verb >= 0);
  if (!sentence || !clause || !means("use", sentence.tokens[clause.verb]?.word)) return undefined;
  if (polarityOf(sentence, clause.verb) === "negative") return "bans";
  return /\b(?:these|following)\b.{0,20}\bskills\b/i.test(sentence.text) ? "orders" : undefined;
}

function readUsage(outline: Outline, { start }: Range): Usage {
  const { text } = outline.document;
  const found = outline.at(start);
  const passage = found && holds(found, start) ? found : undefined;
  const sentence = (passage && sentenceIn(passage, start)) ?? sentenceAt(text, start);
  const at = sentence.tokenAt(start);
  const before = governorOf(sentence.tokens, at);
  const word = sentence.tokens[before];
  const governor = word?.kind === "mark" || /^\d+$/.test(word?.word ?? "") ? undefined : word?.word;
  const leadIn = passage && leadInOf(passage);
  const head = passage?.kind === "table" ? passage.sentences()[0] : leadIn?.sentences().at(-1);
  const frame = `${(passage && sectionOf(passage))?.text ?? ""}\n${head?.text.slice(-200) ?? ""}`;
  const section = passage ? sectionKindAt(outline, start) : "about";

  let stance = stanceIn(sentence, at, before, start);
  if (stance === "cites" && before < 0) stance = stanceOfList(leadIn) ?? stance;
  if (stance !== "bans" && (passage?.kind === "heading" || means("otherWork", frame))) stance = "cites";
  else if (section === "ban" && stance === "orders" && !sentence.clauses.slice(0, -1).some(({ verb }) => verb >= 0))
    stance = "bans";
  // "When invoked, …" always holds.
  const hasCondition = (part: Sentence | undefined): boolean =>
    part !== undefined && isConditional(part) && !means("start", part.text);
  const isOptional = sentence.clauseOf(at)?.mood === "option" || hasCondition(sentence) || hasCondition(head);
  const isFenced = passage?.kind === "fence";
  return { stance, governor, isOptional, section, isFenced, sentence, at, frame };
}

/** An agent's body is read at every site that launches it. */
const outlineFor = recent(outlineOfText);

export const usageAt = (source: Document | string, range: Range): Usage =>
  readUsage(typeof source === "string" ? outlineFor(source) : outlineOf(source), range);

export const intentOf = ({ stance }: Usage): Mention["intent"] =>
  stance === "orders" || stance === "points" ? "asks" : stance;

export const intentAt = (text: string, range: Range): Mention["intent"] => intentOf(usageAt(text, range));

/** The sentence in lower case, with `@` for the name and `_` for other code, which may hold any word. */
export const proseOf = ({ sentence, at }: Usage): string =>
  sentence.tokens
    .map((token, index) => (index === at ? "@" : token.kind === "code" || /^[/$]/.test(token.word) ? "_" : token.word))
    .join(" ");

/** A note that the name is an old one. An order is no note, whatever else its sentence says. */
export const tellsHistory = (usage: Usage): boolean =>
  means("pastTitle", usage.frame) || (usage.stance !== "orders" && means("past", proseOf(usage)));

/** The name follows "e.g." or "such as". */
export const isIllustrated = ({ sentence, at }: Usage): boolean =>
  means(
    "illustration",
    sentence.tokens
      .slice(Math.max(0, at - 7), at)
      .map(({ word }) => word)
      .join(" "),
  );
