import { lazy } from "../model/lazy.ts";
import type { Range } from "../model/span.ts";
import { matchAt } from "./search.ts";

export interface Token extends Range {
  /** A "run" is unbroken Chinese, Japanese or Korean, which holds several words or a word and its particles. */
  readonly kind: "word" | "run" | "code" | "quote" | "link" | "mark";
  /** As written, without backticks, quote marks or emphasis. A path, `/name` or `plugin:name` is one word. */
  readonly text: string;
  /** `text` in lower case, with straight apostrophes and ASCII marks. */
  readonly word: string;
  /** In backticks or in bold. */
  readonly isSetOff: boolean;
}

// Plain ranges rather than \p{L}, which takes longer to compile than a file takes to read.
export const RUN_LETTERS =
  "\\u3005\\u3041-\\u30fa\\u30fc-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7a3\\uf900-\\ufaff\\uff66-\\uff9f";
const LETTERS = "A-Za-z0-9\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u1fff";

export const CODE = "`[^`]{1,400}`";
export const QUOTE = '"[^"]{1,2000}"|“[^“”]{1,2000}”|「[^「」]{1,2000}」|„[^„“]{1,2000}“|«[^«»]{1,2000}»';
const LINK = String.raw`\[[^\][]{1,200}\]\([^()]{1,300}\)`;
const MARK = String.raw`[,;:()?|—–→，、；：（）？❌⛔✗🚫✅]|(?<=\s)(?:--?|->|=>)(?=\s)`;
const WORD = String.raw`(?:[@$#]|[.~/]{1,6}|--?)?[${LETTERS}]+(?:(?:[-_./]{1,3}|['’:@])[${LETTERS}]+|:\/\/[${LETTERS}]+)*\/?`;
const tokenPattern = lazy(
  () => new RegExp(`(${WORD})|(${CODE})|(${QUOTE})|(${LINK})|(${MARK})|[${RUN_LETTERS}]+`, "gu"),
);

const PLAIN_MARKS = new Map(
  Object.entries({ "，": ",", "、": ",", "；": ";", "：": ":", "（": "(", "）": ")", "？": "?", "–": "—", "-": "—" }),
);

/** Room for a guard that exempts some hundreds of skills. It keeps the cost of an endless sentence flat. */
const MAX_TOKENS = 2000;

/** The tokens of a text that starts at `offset`. Full stops, emphasis and other symbols are left out. */
export function tokenise(text: string, offset = 0): Token[] {
  const tokens: Token[] = [];
  for (
    let match = matchAt(tokenPattern(), text, 0);
    match && tokens.length < MAX_TOKENS;
    match = tokenPattern().exec(text)
  ) {
    const { index, 0: whole } = match;
    const end = index + whole.length;
    const kind = match[1]
      ? "word"
      : match[2]
        ? "code"
        : match[3]
          ? "quote"
          : match[4]
            ? "link"
            : match[5]
              ? "mark"
              : "run";
    const written = kind === "code" || kind === "quote" ? whole.slice(1, -1) : whole;
    tokens.push({
      kind,
      text: written,
      word: kind === "mark" ? (PLAIN_MARKS.get(whole) ?? whole) : written.toLowerCase().replace("’", "'"),
      isSetOff: kind === "code" || (text[index - 1] === "*" && text[end] === "*"),
      start: offset + index,
      end: offset + end,
    });
  }
  return tokens;
}

const counted = lazy(() => new RegExp(`[${RUN_LETTERS}]{1,2}|[^\\s${RUN_LETTERS}]+`, "g"));

/** Up to a few hundred. A run has about two characters to a word. */
export const countWords = (text: string): number => text.slice(0, 2000).match(counted())?.length ?? 0;
