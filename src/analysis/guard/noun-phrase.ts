import { shapeAfter, shapeBefore, type Target } from "./clause.ts";
import { has, part, pattern, type Sentence, type Token } from "./pattern.ts";

/** How much of the menu a phrase covers. */
export type Reach = "all" | "some" | "named" | "unrelated";

/** Tokens that stand for skills or for workers. */
export interface NounPhrase extends Target {
  readonly about: "skills" | "workers";
  readonly reach: Reach;
  /** For "some", a plugin's skills are `plugin:*`. */
  readonly names: readonly string[];
  /** It says "other", so it leaves out the skills that the brief asks for. */
  readonly others: boolean;
  /** It means what an earlier phrase meant: always for a pronoun, and perhaps for "that skill". */
  readonly refersBack?: "always" | "perhaps";
  /** It is about SKILL.md files, which a brief may put off limits for editing only. */
  readonly isFile?: boolean;
}

const NAMES = "NAME (?:[COMMA OR AND]+ THE? NAME)*";
const DETERMINERS = "(?:(?<=[IF MODAL]) PRONOUN OF)? (?:[NO NONE ANY THE THIS OTHER] (?:PRONOUN? OF)?)*";
/** "the list of", "any kind of", "instructions that come from", "nothing in" */
const CONTAINER = "(?:(?:WIDE* [SYSTEM WIDE] (?:THAT WORD)? OF | (?<=NONE) PREP) [THE ANY]?)?";
const MODIFIERS = `SOURCE? ${NAMES} SYSTEM? | SOURCE (?:SKILL? [COMMA OR AND]+ SOURCE)+ | [WIDE SOURCE HUMAN WORD SYSTEM AGENT]{0,3}`;
const BEFORE_HEAD = `(${DETERMINERS} ${CONTAINER}) (${MODIFIERS})$`;
/** "Skill tool calls", "skill loading" */
const COMPOUND = "^(?:SYSTEM | [LOAD USE] (?!TO))*";
const OF_A_PERSON =
  /^(?:soft|hard|technical|language|analytical|prior|social|interpersonal|communication|leadership|people|writing|motor|life|transferable|special|combat|passive|alexa|word|term|their|his|her|presentation|negotiation|management|typing|maths?|sales|speaking|problem-solving|self-reported)$/;
const NOT_A_NAME = /^(?:wrong|right|correct|best|first|last|next|nearest|closest|proper|appropriate)$/;

export const namesIn = (tokens: readonly Token[]): string[] =>
  tokens.filter(({ tag }) => tag === "NAME").map(({ text }) => text);

function phraseOf({ shape }: Sentence, from: number, to: number, rest: Partial<NounPhrase>): NounPhrase {
  const own = shape.slice(from, to);
  const negated = has("^[NO NONE]", own);
  return { about: "skills", from, to, reach: "all", names: [], negated, others: has("OTHER", own), ...rest };
}

function wordsBefore({ shape }: Sentence, head: number): { determiners: string; modifiers: string; from: number } {
  const [, determiners = "", modifiers = ""] = pattern(BEFORE_HEAD).exec(shapeBefore(shape, head)) ?? [];
  return { determiners, modifiers, from: head - determiners.length - modifiers.length };
}

function workerPhrase(sentence: Sentence, head: number): NounPhrase {
  const { determiners, modifiers, from } = wordsBefore(sentence, head);
  const { text } = sentence.tokens[head] as Token;
  const after = shapeAfter(sentence.shape, head + 1);
  // "the queue workers", "the user agent" and "a helper function" are programs.
  const isProgram =
    (has("THE$ | ^OTHER", determiners) && has("[WORD NAME SOURCE]", modifiers)) ||
    (/^(?:agent|worker|helper)$/.test(text) && has("^[WORD SYSTEM]", after));
  const to = head + 1 + (text.endsWith("s") ? 0 : part("^[SYSTEM SPAWN LOAD USE]", after).length);
  return phraseOf(sentence, from, to, { about: "workers", reach: isProgram ? "unrelated" : "all" });
}

function skillPhrase(sentence: Sentence, head: number): NounPhrase {
  const { tokens, shape } = sentence;
  const { determiners, modifiers, from } = wordsBefore(sentence, head);
  const { text } = tokens[head] as Token;
  const isSingular = text.endsWith("skill");
  const compound = part(isSingular ? COMPOUND : "^SYSTEM*", shapeAfter(shape, head + 1));
  const comma = tokens[head - 1]?.text === "one" ? "COMMA" : "";
  const apposed = part(
    `^(?:CALLED WORD | [CALLED COLON ${comma}]? ${NAMES})`,
    shapeAfter(shape, head + 1 + compound.length),
  );
  const to = head + 1 + compound.length + apposed.length;
  const isFile = tokens
    .slice(head, to)
    .some((token) => /^(?:skill\.md|file|definition|director[yi]|folder|loader|api|module)/.test(token.text));
  const phrase = (reach: Reach, names: string[] = []): NounPhrase =>
    phraseOf(sentence, from, to, { reach, names, isFile });

  const names = namesIn(tokens.slice(from, to));
  const isOne = (isSingular || text === "skill.md") && compound === "";
  if (text === "menu") return phraseOf(sentence, head, head + 1, {});
  if (has("HUMAN", modifiers) || (names.length === 0 && OF_A_PERSON.test(tokens[head - 1]?.text ?? "")))
    return phrase("unrelated");
  if (names.length === 0 && has("CALLED WORD", apposed)) return phrase("named", [(tokens[to - 1] as Token).text]);
  // "skill points" and "the skills page", but not "the skills described earlier"
  const mayModify = isSingular || (has("THE$", determiners) && !/(?:ed|ly|wn|en|er|re)$/.test(tokens[to]?.text ?? ""));
  if (names.length === 0 && has(mayModify ? "^[WORD HUMAN]" : "^HUMAN", shapeAfter(shape, to)))
    return phrase("unrelated");
  if (names.length > 0) {
    // "acme-tools skills" are a plugin's, where "the acme-tools skill" is one.
    const isFamily =
      (has("ANY", determiners) && !has("THIS", determiners)) ||
      (text === "skills" && names.length === 1 && apposed === "");
    const families = names.map((name) => `${name}:*`);
    return isFamily ? phrase("some", families) : phrase("named", names);
  }
  // With no determiner it is a heading, as in "skill not found" and "Activate skill:", unless it starts a label.
  const isLabel = has("^COLON", shapeAfter(shape, to)) && !has("[LOAD USE]$", shapeBefore(shape, from));
  if (isOne && determiners === "" && text === "skill" && !isLabel) return phrase("unrelated");
  if (text === "skills" && has("THIS", determiners)) {
    return has("^COLON", shapeAfter(shape, to)) ? phrase("some") : { ...phrase("some"), refersBack: "perhaps" };
  }
  if (isOne && !has("[ANY NO OTHER]", determiners) && (determiners !== "" || text === "skill.md")) {
    const last = modifiers ? (tokens[head - 1] as Token) : undefined;
    if (last?.text === "same") return phrase("named");
    if (last && last.tag !== "WIDE")
      return NOT_A_NAME.test(last.text) ? phrase("unrelated") : phrase("named", [last.text]);
    return tokens[from]?.text === "this" ? phrase("named") : { ...phrase("named"), refersBack: "perhaps" };
  }
  const isNarrowed = has("[WORD SYSTEM] | ^[^SOURCE]* SOURCE [^SOURCE]*$", modifiers);
  return phrase(isNarrowed && !(tokens[head - 1]?.text === "new" && has("ANY", determiners)) ? "some" : "all");
}

const FOLDER = /^(?:tmp|etc|usr|var|dev|opt|home|proc|bin|src)$/;
const INVOKING = /^(?:invok|re-?(?:run|invok|enter)|trigger|activat)/;

/** A name that is a skill's without the word beside it: `/name`, "the name command", "invoke `some-name`". */
function namePhrase(sentence: Sentence, at: number): NounPhrase | undefined {
  const { tokens, shape } = sentence;
  const { text, invokes } = tokens[at] as Token;
  if (invokes && FOLDER.test(text)) return undefined;
  const isCommand = /command|workflow/.test(tokens[at + 1]?.text ?? "") && (invokes || text.includes("-"));
  const isInvoked =
    INVOKING.test(tokens[at + (has("^MODAL NOT BE LOAD", shapeAfter(shape, at + 1)) ? 4 : -1)]?.text ?? "") &&
    /^[a-z\d]+(?:[-:][a-z\d]+)+$/.test(text) &&
    !has("^[WORD SYSTEM]", shapeAfter(shape, at + 1));
  // Only a plugin's skill is loaded by a name such as `kit:lint`.
  const isLoaded = tokens[at - 1]?.text === "load" && /^[a-z-]+:[a-z-]+$/.test(text);
  const isExcepted =
    has("SKILL COMMA? BUT NOT$", shapeBefore(shape, at)) ||
    (text.includes("-") && has("^[^WORD]* OTHER SKILL BE ALLOWED", shapeAfter(shape, at)));
  const isApposed = has(
    "^[COMMA STOP] (?:[THE THAT THIS] | PRONOUN BE [ANY THE]) WORD? SKILL",
    shapeAfter(shape, at + 1),
  );
  if (!(invokes || isCommand || isInvoked || isLoaded || isExcepted || isApposed)) return undefined;
  const from = tokens[at - 1]?.tag === "THE" ? at - 1 : at;
  return phraseOf(sentence, from, at + (isCommand ? 2 : 1), { reach: "named", names: [text] });
}

const NOUN_FOLLOWS = "[WORD NAME QUOTE SKILL AGENT SYSTEM WIDE SOURCE HUMAN ANY THE OF OTHER PRONOUN]";
const PRONOUN = `^(?:[NO NONE ANY THE]* (?:PRONOUN? OF)? (?:OTHER (?:OF? PRONOUN)? | PRONOUN ANY? | THIS (?!TASK)) | NONE | ANY (?!TASK)) (?!${NOUN_FOLLOWS})`;

const STANDS_FOR_ONE = /^(?:(?:the|that|such) (?:suggestion|offer|recommendation)s?|(?:its|their) instructions)$/;

function pronounPhrase(sentence: Sentence, at: number): NounPhrase | undefined {
  if (STANDS_FOR_ONE.test(`${sentence.tokens[at]?.text} ${sentence.tokens[at + 1]?.text}`))
    return phraseOf(sentence, at, at + 2, { refersBack: "always" });
  const { length } = part(PRONOUN, sentence.shape.slice(at, at + 8));
  const isIndefinite = sentence.tokens
    .slice(at, at + length)
    .some(({ text }) => /^(?:nothing|anything|else|an?$)/.test(text));
  return length > 0 && !isIndefinite ? phraseOf(sentence, at, at + length, { refersBack: "always" }) : undefined;
}

const PRONOUN_TAGS = new Set(["NO", "NONE", "ANY", "THE", "THIS", "OTHER", "PRONOUN"]);

function phraseAt(sentence: Sentence, at: number, mayReferBack: boolean): NounPhrase | undefined {
  const { tag } = sentence.tokens[at] as Token;
  if (tag === "SKILL") return skillPhrase(sentence, at);
  if (tag === "AGENT") return workerPhrase(sentence, at);
  if (tag === "NAME") return namePhrase(sentence, at);
  return mayReferBack && PRONOUN_TAGS.has(tag) ? pronounPhrase(sentence, at) : undefined;
}

/** Each phrase about skills or workers, and each pronoun that could stand for one, in order. */
export function nounPhrases(sentence: Sentence, hasTopic: boolean): NounPhrase[] {
  const phrases: NounPhrase[] = [];
  for (let at = 0; at < sentence.tokens.length; at++) {
    const phrase = phraseAt(sentence, at, hasTopic || phrases.length > 0);
    if (!phrase) continue;
    while ((phrases.at(-1)?.to ?? 0) > phrase.from) phrases.pop();
    phrases.push(phrase);
    at = phrase.to - 1;
  }
  return phrases;
}
