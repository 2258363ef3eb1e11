// Tokens of the text layer, tagged in the language of their sentence.
import { lazy } from "../../model/lazy.ts";
import { wordsOfClass } from "../../text/lexicon.ts";
import type { Token } from "../../text/tokens.ts";
import { createVocabulary, type Vocabulary } from "../../text/vocabulary.ts";
import { VERBS, WORDS } from "./english.ts";
import { type Language, languages } from "./languages.ts";
import { is } from "./notation.ts";

export interface Word {
  readonly tag: string;
  /** In lower case; a name as written, without its marks. */
  readonly text: string;
  /** Where it starts in the text. */
  readonly start: number;
  /** The skills that a phrase names. */
  readonly names?: readonly string[];
  /** The phrase says "other", so it leaves out the skills that the brief asks for. */
  readonly isOthers?: boolean;
}

export interface Tongue {
  readonly vocabulary: Vocabulary;
  /** Undefined for English. */
  readonly language?: Language;
}

/** English first. What the text layer knows and a vocabulary does not is added to it. */
export const tongues = lazy((): Tongue[] => {
  const NOT = wordsOfClass("negator").join(", ");
  const DOING = wordsOfClass("verb").join(", ");
  return [
    { vocabulary: createVocabulary(WORDS, VERBS, { DOING }) },
    ...languages().map((language) => ({ language, vocabulary: createVocabulary(language.words, {}, { NOT }) })),
  ];
});

const CONTRACTION =
  /^(?:(can)(?:not|'?t)|(w)on'?t|(do|does|is|are|was|were|have|has|must|should|need|did|sha|would)n'?t|(\w+)'(s|re|ll|ve|d))$/;

/** "don't", "n'utilise" and "load/use" are more than one word each. */
function partsOf(word: string): string[] {
  if (/^[a-z]+(?:\/[a-z]+)+$/.test(word) && word !== "and/or") {
    const parts = word.split("/");
    if (parts.every((one) => tongues()[0]?.vocabulary.entryAt([one], 0))) return parts.join(" or ").split(" ");
  }
  if (!/'|n[o']?t$/.test(word)) return [word];
  const [, can, will, auxiliary, base, clitic] = CONTRACTION.exec(word) ?? [];
  if (clitic === "s" && !/^(?:it|that|there|here)$/.test(base ?? "")) return [base as string];
  if (base) return [base, clitic === "ll" ? "will" : clitic === "d" ? "would" : "is"];
  const verb = can ?? auxiliary?.replace("sha", "shall") ?? (will && "will");
  return verb ? [verb, "not"] : word.split("'");
}

/** The tokens with each contraction written out. Only a word keeps its `word`, so that no phrase spans anything else. */
export const spelledOut = (tokens: readonly Token[]): Token[] =>
  tokens.flatMap((token) => {
    const parts = token.kind === "word" ? partsOf(token.word) : [];
    return parts.length > 1 || (parts[0] ?? token.word) !== token.word
      ? parts.map((word) => ({ ...token, word, text: word }))
      : token;
  });

export const spellingsOf = (tokens: readonly Token[]): string[] =>
  tokens.map(({ kind, word }) => (kind === "word" ? word : ""));

/** The words of each other language. */
const wordSets = lazy(() =>
  languages().map(
    ({ words }) =>
      new Set(
        Object.values(words)
          .join(" ")
          .split(/[,\s]+/),
      ),
  ),
);

/** The language that knows most of the words. It is English unless some word is not. */
export function tongueOf(tokens: readonly Token[]): Tongue {
  const [english, ...others] = tongues() as [Tongue, ...Tongue[]];
  const runs = tokens.reduce((all, { kind, word }) => (kind === "run" ? `${all} ${word}` : all), "");
  const words = spellingsOf(tokens).filter(Boolean);
  const unknown = words.filter((word) => !english.vocabulary.entryAt([word], 0));
  // A few characters in a sentence of English are a quotation or a name.
  const isInRuns = runs.length > tokens.length / 2;
  if (!isInRuns && !unknown.some((word) => wordSets().some((known) => known.has(word)))) return english;
  const counts = others.map(({ vocabulary }, number) =>
    isInRuns
      ? [...runs].filter((_, at) => vocabulary.entryInRun(runs, at)).length
      : words.filter((word) => wordSets()[number]?.has(word)).length,
  );
  const most = Math.max(...counts);
  return isInRuns || most >= words.length - unknown.length ? (others[counts.indexOf(most)] as Tongue) : english;
}

/** Each says "do not" of what follows it. */
export const CROSSES = "❌⛔✗🚫";
const MARKS: Readonly<Record<string, string>> = {
  ",": "COMMA",
  ":": "COLON",
  "=": "COLON",
  "?": "QUESTION",
  "(": "LEFT",
  ")": "RIGHT",
};

const tagsOfMark = (mark: string): string[] => (CROSSES.includes(mark) ? ["BANNED", "COLON"] : [MARKS[mark] ?? "STOP"]);

const SKILL_TOOL = /^(?:use_|activate_|load_)?skill(?:\(\W*\))?$/i;
const AGENT_TOOL = /^(?:Task|Agent|spawn_agent|invoke_agent|runSubagent)(?:\(\W*\))?$/;
const COMMAND = /^(?:Skill\((?:\W*(?:skill|name|command)\s*[:=])?\W*|[/$](?=[a-z][\w:-]*(?:\s|$)))([\w:.-]+)/;
const ROOT_FOLDER = /^(?:tmp|etc|usr|var|dev|opt|home|proc|bin|src)$/;
const SKILL_FOLDER = /(?:^|\/)\.(claude|agents)(?:\/(?:skills\/?\**)?)?$/;

/** What a word is that no vocabulary has, or that stands in backticks or quote marks. */
function byForm({ kind, text, word, start }: Token): Word {
  const as = (tag: string, name = word): Word => ({ tag, text: name, start });
  if (kind === "word" && /^[^-_:/$.]+$/.test(word)) return as("WORD", text);
  if (SKILL_TOOL.test(text)) return as("SKILLS");
  if (/^<?(?:available|installed)[_ ]skills>?$/.test(word)) return as("MENU");
  if (/^[a-z\d]+(?:[-:][a-z\d]+)+$/.test(word)) return as("SLUG", text);
  if (AGENT_TOOL.test(text)) return as("AGENT");
  if (word === "skill.md") return as("MANIFEST");
  const command = COMMAND.exec(text)?.[1];
  if (command && !ROOT_FOLDER.test(command)) return as("COMMAND", command);
  const folder = SKILL_FOLDER.exec(word)?.[1];
  if (folder) return as(`${folder.toUpperCase()}DIR`);
  return as(/\s|^\W*$/.test(text) ? "QUOTE" : "NAME", /^\[([^\]]*)\]\(/.exec(text)?.[1] ?? text);
}

function wordsInRun({ word: run, start }: Token, vocabulary: Vocabulary): Word[] {
  const words: Word[] = [];
  for (let at = 0; at < run.length; ) {
    const { tag, length } = vocabulary.entryInRun(run, at) ?? { tag: "WORD", length: 1 };
    if (tag !== "WORD" || words.at(-1)?.tag !== "WORD") words.push({ tag, text: "", start: start + at });
    at += length;
  }
  return words;
}

/** A skill may be named with any word, even one of the grammar's own: "the x skill", "the x, y and z skills". */
function namesAfter(tokens: readonly Token[], at: number, vocabulary: Vocabulary): number[] {
  const places = [at + 1];
  const tagAt = (place: number): Word => ({
    tag: vocabulary.entryAt([tokens[place]?.word ?? ""], 0)?.tag ?? "WORD",
    text: "",
    start: 0,
  });
  let next = at + 2;
  for (; tokens[next]?.word === ","; next += 2) places.push(next + 1);
  if (tokens[next]?.word === "and") {
    places.push(next + 1);
    next += 2;
  }
  const isHead = tokens[next]?.word === (places.length === 1 ? "skill" : "skills") && !is("SYSTEM", tagAt(next + 1));
  const isName = (place: number): boolean =>
    tokens[place]?.kind === "word" && !/^(?:VAGUE|SAME|OTHER|ONLY|HEDGE|PRONOUN)$/.test(tagAt(place).tag);
  return isHead && places.every(isName) ? places : [];
}

/** "Loaded" and "loads" give no order. */
function inflected(tag: string, word: string): string {
  if (tag !== "LOAD" && tag !== "USE") return tag;
  return /[^e]ed$/.test(word) ? "USED" : /[^s]s$/.test(word) ? "USES" : tag;
}

export function tagged(tokens: readonly Token[], { vocabulary, language }: Tongue): Word[] {
  const words: Word[] = [];
  const spellings = spellingsOf(tokens);
  const names = new Set<number>();
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const { kind, word, text, start } = token;
    if (word === "the") for (const place of namesAfter(tokens, at, vocabulary)) names.add(place);
    const entry = kind === "word" && !names.has(at + 1) ? vocabulary.entryAt(spellings, at) : undefined;
    const isCall = text === "Skill" && tokens[at + 1]?.word === "(" && tokens[at + 1]?.start === token.end;
    const close = isCall ? tokens.slice(at, at + 12).findIndex((other) => other.word === ")") : -1;
    if (names.has(at)) words.push({ tag: "NAME", text: text.replace(/^[/$]/, ""), start });
    else if (kind === "mark") for (const tag of tagsOfMark(word)) words.push({ tag, text: word, start });
    else if (kind === "run") words.push(...wordsInRun(token, vocabulary));
    else if (close > 0) {
      const name = tokens.slice(at + 2, at + close).find((inner) => !/^(?:skill|name|command|[:=])$/.test(inner.word));
      words.push({ tag: name ? "COMMAND" : "SKILLS", text: name?.text ?? word, start });
      at += close;
    } else if (kind === "word" && names.has(at + 1)) words.push({ tag: word === "the" ? "THE" : "AND", text, start });
    else if (!entry) words.push(byForm(token));
    else {
      // A phrase stops short of "the", which may bring a name.
      const isCut = entry.length > 1 && namesAfter(tokens, at + entry.length - 1, vocabulary).length > 0;
      const length = entry.length - Number(isCut && spellings[at + entry.length - 1] === "the");
      words.push({
        tag: language ? entry.tag : inflected(entry.tag, word),
        text: spellings.slice(at, at + length).join(" "),
        start,
      });
      at += length - 1;
    }
  }
  return words;
}
