// What a text forbids and permits, sentence by sentence.
import { lazy, recent } from "../../model/lazy.ts";
import type { Range } from "../../model/span.ts";
import { BLANK, withoutExamples } from "../../text/examples.ts";
import { polarityOf } from "../../text/polarity.ts";
import { matchAt } from "../../text/search.ts";
import { kindOfTitle } from "../../text/sections.ts";
import { type Sentence, splitSentences } from "../../text/sentences.ts";
import { tokenise } from "../../text/tokens.ts";
import { idiomsIn } from "./idioms.ts";
import { type Item, introduces, itemsAt } from "./layout.ts";
import { has, shapeOf } from "./notation.ts";
import { prefilterFor } from "./prefilter.ts";
import { DEFAULT_GUARD, VOIDS } from "./rows.ts";
import { phrasesOf, type Reading, readSentence, type Statement, type Topic } from "./sentence.ts";
import { spelledOut, tagged, tongueOf, type Word } from "./words.ts";

export interface PlacedStatement extends Statement {
  readonly sentence: Range;
}

const COLON: Word = { tag: "COLON", text: ":", start: 0 };
/** "Do not:", "If the diff is small:", "Dry run", "Skills". Any other lead stands apart from what follows it. */
const OPEN_LEAD = "[NEGATION] | ^[IF UNLESS PREP] | PLACE .? COLON | ^[ALLOWED AVAILABLE VERB]? MENU [^BREAK]? COLON";
const LONGEST_LEAD = 16;

/** The words of a lead that its item completes. Undefined if the lead brings in somebody else's words. */
const readLead = recent((lead): Word[] | undefined => {
  const title = splitSentences(lead.replace(/^[\s>]*<(.*)>\s*$/, "$1")).at(-1)?.text ?? "";
  if (kindOfTitle(title) === "example") return undefined;
  const tokens = spelledOut(tokenise(title));
  const tongue = tongueOf(tokens);
  const words = [...tagged(tokens, tongue).filter(({ tag }, at, all) => tag !== "COLON" || at < all.length - 1), COLON];
  const shape = shapeOf(phrasesOf(words, !tongue.language));
  const marked = shape + shapeOf([{ tag: "BEGIN" }, { tag: "END" }]);
  const isHeading = !/[:：]\W*$/.test(lead);
  const isAside = isHeading
    ? has("ASIDE .? COLON | WORKERS THAT? YOU VERB COLON", shape)
    : has("ASIDE COLON", shape) || VOIDS.some((row) => has(row.shape, marked));
  if (isAside) return undefined;
  return words.length <= LONGEST_LEAD && has(OPEN_LEAD, shape) ? words : [];
});

const isBanTitle = (title: string): boolean => has("[NOT BANNED SHUN]", shapeOf(readLead(title) ?? []));

/** "Small diff?" sets a condition for the answer that follows it. */
const isShortQuestion = (sentence: Sentence | undefined): boolean =>
  sentence?.tokens.at(-1)?.word === "?" && sentence.tokens.length <= 5 && !/^(?:wh|how)/i.test(sentence.text);

/** The text layer finds an order or an option to use skills, in words that no row has. */
const asksForSkills = (sentence: Sentence, words: readonly Word[]): boolean =>
  words.some(({ tag, names, start }, at) => {
    if (!(tag === "MENU" || tag === "SOME") || names?.length) return false;
    const place = sentence.tokenAt(start);
    const { mood } = sentence.clauseOf(place);
    const verbs = mood === "unknown" ? words.slice(Math.max(0, at - 1), at + 2) : words.slice(at - 1, at);
    const isAddressed = mood !== "statement" && mood !== "question";
    return isAddressed && has("[LOAD USE]", shapeOf(verbs)) && polarityOf(sentence, place) === "positive";
  });

/** Struck out, or in single quotes. */
const MENTIONED = /~~[^~]{1,600}~~|['‘](?<![\wÀ-ɏ].)(?=[^'‘’\s]* )(?:[^'‘’]|['’](?=\w)){1,400}['’](?!\w)/g;

/** A text that is one quotation is the brief itself, with its marks left on. */
const proseOf = (text: string): string =>
  withoutExamples(
    /^\s*["“'][^"“”]*["”']\s*$/.test(text) ? text.replace(/["“']/, " ").replace(/["”'](?=\s*$)/, " ") : text,
  ).replace(MENTIONED, (found) => BLANK.repeat(found.length));

export interface ReadOptions {
  /** Reads every sentence. The result is the same, only slower. */
  readonly withoutPrefilter?: boolean;
  /** Is told the id of each row that applies. */
  readonly note?: (id: string) => void;
}

/** What the next sentence needs to know of the one before. */
interface Earlier {
  readonly range: Range;
  /** Undefined if it is not about skills. A sentence with no cue is parsed only when this is asked for. */
  readonly topic: (() => Topic | undefined) | undefined;
  readonly statements: readonly Statement[];
}

const bansAll = ({ bans, on }: Statement): boolean => bans && on === "all";
const bansAny = (statements: readonly Statement[] = []): boolean => statements.some(({ bans }) => bans);
/** Makes a sentence part of the guard, and no more. */
const PART_OF_IT: Statement = { bans: true, on: "brief", names: [] };

/** "Do not." and "Decline." need no pronoun. */
const LONGEST_REFUSAL = 24;
/** "Its steps are not for you." */
const GOES_ON = /^(?:Its|Their) /;
/** Room for a guard that exempts some hundreds of skills. Anything longer is data. */
const LONGEST_SENTENCE = 12_000;
const NEXT_WORD = /[^\s>]/g;

class Reader {
  #found: PlacedStatement[] = [];
  #earlier: Earlier | undefined;
  #isGuarded = false;

  /** @param wantsPermits Reads what is asked for even before any ban. */
  constructor(
    readonly text: string,
    readonly cues: ReturnType<typeof prefilterFor>,
    readonly options: ReadOptions,
    readonly wantsPermits: boolean,
  ) {}

  read(): PlacedStatement[] {
    const { text, cues, options } = this;
    for (let floor = 0, leadsOn = false, subject = -1, lift = -1; floor < text.length; ) {
      const after = (pattern: RegExp): number => matchAt(pattern, cues.plain, floor)?.index ?? text.length;
      if (subject < floor) subject = after(cues.subject);
      if (lift < floor && this.#isGuarded) lift = after(cues.lifts());
      // What follows a ban, a topic or a lead may answer it with no word about skills.
      const readsOn: boolean =
        options.withoutPrefilter || leadsOn || !!this.#earlier?.topic || bansAny(this.#earlier?.statements);
      const next = readsOn ? after(NEXT_WORD) : Math.min(subject, this.#isGuarded ? lift : subject);
      if (next >= text.length) break;
      const items = itemsAt(text, next, floor, isBanTitle);
      for (const item of items) this.#readItem(item);
      const { start, end, lead } = items.at(-1) as Item;
      leadsOn =
        cues.skills().test(lead.toLowerCase()) ||
        (introduces(text.slice(start, end)) && cues.skills().test(cues.plain.slice(start, end)));
      floor = end + 1;
    }
    return this.#found;
  }

  /** Whether the rows, or the idioms, could find anything in a range. */
  #mayFind({ start, end }: Range, lead: string): { rows: boolean; idioms: boolean; isAboutSkills: boolean } {
    const { plain, skills, others, claims, lifts, ban, allowList, pronoun } = this.cues;
    const own = plain.slice(start, end);
    const led = lead ? `${prefilterFor(lead).plain} ${own}` : own;
    const isAboutSkills = skills().test(led);
    if (this.options.withoutPrefilter) return { rows: true, idioms: true, isAboutSkills };
    const mayRefer = this.#earlier?.topic !== undefined && (own.length < LONGEST_REFUSAL || pronoun().test(own));
    const hasSubject = isAboutSkills || mayRefer || others().test(own);
    const rows =
      hasSubject &&
      (this.#isGuarded ||
        this.wantsPermits ||
        this.text.startsWith(DEFAULT_GUARD, end - DEFAULT_GUARD.length) ||
        ban().test(led) ||
        ((isAboutSkills || own.includes("/")) && allowList().test(led)));
    const mayLift = bansAny(this.#earlier?.statements) || (this.#isGuarded && matchAt(lifts(), own, 0) !== null);
    return { rows, idioms: mayLift || claims().test(own), isAboutSkills };
  }

  #readItem(item: Item): void {
    const { start, end, lead } = item;
    const { rows, idioms, isAboutSkills } = this.#mayFind(item, lead);
    const isRead =
      (rows || idioms || isAboutSkills) && (lead === "" || !(rows || idioms) || readLead(lead) !== undefined);
    if (!isRead || this.text[start] === "#") this.#earlier = undefined;
    const sentences = isRead ? splitSentences(this.text.slice(start, end), start) : [];
    for (const [number, sentence] of sentences.entries())
      if (sentence.text.length <= LONGEST_SENTENCE)
        this.#consider(sentence, number === 0 ? lead : "", sentences[number - 1]);
  }

  #consider(sentence: Sentence, lead: string, previous: Sentence | undefined): void {
    const { rows, idioms, isAboutSkills } = this.#mayFind(sentence, lead);
    const earlier = this.#earlier;
    const parse = lazy((): Reading => {
      const condition = isShortQuestion(previous) ? [{ ...COLON, tag: "IF" }, COLON] : [];
      const tokens = spelledOut(sentence.tokens);
      const tongue = tongueOf(tokens);
      // The text layer knows the verb of an order by its place, whatever the word.
      const verbs = sentence.clauses.map(({ verb }) => sentence.tokens[verb]?.start);
      const isVerb = ({ tag, start }: Word): boolean => tag === "WORD" && !tongue.language && verbs.includes(start);
      const own = tagged(tokens, tongue).map((word) => (isVerb(word) ? { ...word, tag: "DOING" } : word));
      const words = [...(lead ? (readLead(lead) ?? []) : condition), ...own];
      return readSentence(words, !tongue.language, rows ? earlier?.topic?.() : undefined, this.options.note);
    });
    if (sentence.text === DEFAULT_GUARD && !lead && !isShortQuestion(previous) && !this.options.withoutPrefilter)
      this.#note(sentence, [{ bans: true, on: "all", names: [] }], () => parse().topic);
    else if (earlier?.topic && GOES_ON.test(sentence.text) && !isAboutSkills && !(rows && bansAny(parse().statements)))
      this.#note(sentence, bansAny(earlier.statements) ? [PART_OF_IT] : [], earlier.topic);
    else if (rows || idioms)
      this.#readSentence(sentence, rows ? parse() : undefined, idioms, isAboutSkills ? () => parse().topic : undefined);
    else this.#note(sentence, [], isAboutSkills ? () => parse().topic : undefined);
  }

  #readSentence(sentence: Sentence, reading: Reading | undefined, hasIdioms: boolean, topic: Earlier["topic"]): void {
    const { note } = this.options;
    const earlier = this.#earlier;
    const statements = [...(reading?.statements ?? [])];
    const idioms = hasIdioms || bansAny(statements) ? idiomsIn(spelledOut(sentence.tokens)) : [];
    for (const { id, says } of idioms) {
      note?.(id);
      if (says !== "lifts" && says !== "answers")
        statements.push({ bans: true, on: says === "skills" ? "all" : says, names: [] });
    }
    if (this.#isGuarded && reading && statements.length === 0 && asksForSkills(sentence, reading.words)) this.#lift();

    // The sentence that a ban points back to is part of it.
    if (earlier && reading?.refersBack && bansAny(statements))
      this.#found.push({ ...PART_OF_IT, sentence: earlier.range });
    this.#note(sentence, statements, reading?.topic ? () => reading.topic : topic);
    const isAnswer = [...statements, ...(earlier?.statements ?? [])].some(bansAll);
    if (idioms.some(({ says }) => says === "lifts" || (says === "answers" && isAnswer))) this.#lift();
  }

  #note({ start, end }: Range, statements: readonly Statement[], topic: Earlier["topic"]): void {
    const range = { start, end };
    for (const statement of statements) {
      if (!statement.bans && statement.on === "all") this.#lift();
      this.#isGuarded ||= bansAll(statement);
      this.#found.push({ sentence: range, ...statement });
    }
    this.#earlier = { range, topic, statements };
  }

  #lift(): void {
    if (this.#isGuarded) this.#found = this.#found.filter((statement) => !bansAll(statement));
    this.#isGuarded = false;
  }
}

/** In order, less any ban on all skills that is later taken back. */
export function statementsOf(written: string, options: ReadOptions = {}): PlacedStatement[] {
  const text = proseOf(written);
  const cues = prefilterFor(text);
  const statements = new Reader(text, cues, options, false).read();
  // "No other skill" makes it matter which ones were asked for before it.
  return statements.some((one) => bansAll(one) && one.isOthers)
    ? new Reader(text, cues, options, true).read()
    : statements;
}
