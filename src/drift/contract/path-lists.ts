import { isIn } from "../lists.ts";
import type { Pattern } from "./patterns.ts";

export interface Token {
  /** Without quote marks and the punctuation around it. */
  readonly word: string;
  readonly start: number;
  readonly quoted: boolean;
  /** The punctuation that follows. */
  readonly tail: string;
  readonly startsLine: boolean;
  readonly startsBullet: boolean;
}

const TOKEN = /(?:`([^`\n]{1,200})`|"([^"\n]{1,200})"|(?<![\w])'([^'\n]{1,200})'(?!\w)|([^\s`"]{1,300}))([.,;:!?)*]*)/g;
const BULLET = /^(?:[-*•]|\d+[.)])$/;

export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  let [end, startsBullet] = [0, false];
  for (const match of text.matchAll(TOKEN)) {
    const [whole, code, double, single, bare, after = ""] = match;
    const startsLine = text.slice(end, match.index).includes("\n");
    end = match.index + whole.length;
    if (startsLine && BULLET.test(whole)) {
      startsBullet = true;
      continue;
    }
    const [, word = "", tail = after] =
      bare === undefined ? [] : (/^(?:\(|\*\*(?![/.]))*(.*?)((?:(?<![/])\*\*|[.,;:!?)])*)$/.exec(bare) ?? []);
    const quoted = code ?? double ?? single;
    if ((quoted ?? word) === "" && tail === "") continue;
    tokens.push({
      word: quoted ?? word,
      start: match.index,
      quoted: quoted !== undefined,
      tail,
      startsLine,
      startsBullet,
    });
    startsBullet = false;
  }
  return tokens;
}

const FILE_NAME =
  /^(?:[\w@*{},.-]*\.[a-z][a-z0-9]{0,9}|\.[a-z][\w-]+|(?:Make|Docker|Gem|Pod|Proc|Rake|Jenkins|Vagrant|Caddy|Pip|Fast|[Jj]ust)file|README|CHANGELOG|LICENSE)$/;
const NOT_A_FILE = /^(?:e\.g|i\.e|and\/or|(?:Node|Next|Vue|Nuxt|Express)\.js|console\.\w+|process\.env)$|:\/\//;

/** "src/a.ts:12" and "@src/a.ts" name src/a.ts. */
export function pathIn({ word }: Token): string | undefined {
  const path = word
    .replace(/(?::\d+)+$|#L\d.*$/, "")
    .replace(/^@/, "")
    .replace(/^\$\{?HOME\}?/, "~");
  const looksLikeOne = (/[/\\]/.test(path) && /\w/.test(path) && !/'s$|[()]/.test(path)) || FILE_NAME.test(path);
  return looksLikeOne && !NOT_A_FILE.test(path) ? path : undefined;
}

const FOLDER_NOUNS = "folder folders directory directories dir package module file files tree code";
const FILLERS = `the a any all anything these those this two three following files file code in inside within under
  to at of on or and nor & either its their existing generated other plus folder folders directory directories dir package module tree paths path is are`;
const JOINS = "and or nor & plus";
const DETERMINERS = "the its their any";
const ENDS_A_NAME =
  "and or nor & but only alone untouched unchanged as is are at for please unless except while when they it - — must should";
const LONGEST_DETOUR = 4;

export interface ListOptions {
  /** Whether the project has a folder or file of this name. */
  readonly has: (name: string) => boolean;
  /** Reads "the timeout in a.ts" as a.ts, and "a.ts and the migration" as two things. */
  readonly loose: boolean;
}

/** A bare word names files only where it stands alone: "the tests", but not "the test timeout". */
function bareName(tokens: readonly Token[], at: number, { has }: ListOptions): Pattern | undefined {
  const [{ word, tail, quoted }, next] = [tokens[at] as Token, tokens[at + 1]];
  const following = next?.word.toLowerCase() ?? "";
  const isWhole =
    tail !== "" ||
    !next ||
    next.startsLine ||
    next.startsBullet ||
    isIn(FOLDER_NOUNS, following) ||
    isIn(ENDS_A_NAME, following);
  if (!isWhole && !quoted) return undefined;
  if (/^(?:tests?|specs)$/i.test(word))
    return { kind: tokens[at - 1]?.word.toLowerCase() === "existing" ? "existing-tests" : "tests" };
  if (/^(?:docs|documentation|markdown)$/i.test(word)) return { kind: "docs" };
  if (/^(?:production|non-test|application|implementation)$/i.test(word) && following === "code")
    return { kind: "production" };
  if (/^lock-?files?$/i.test(word) || (word === "lock" && following.startsWith("file")))
    return { kind: "path", text: "*{.lock,-lock.json,-lock.yaml}" };
  return /^[\w.-]+$/.test(word) && has(word) ? { kind: "path", text: word } : undefined;
}

/** The files listed at the start of a text, and the words that follow them. */
export function readList(text: string, options: ListOptions): { patterns: Pattern[]; rest: string } {
  const tokens = tokensOf(text);
  const patterns: Pattern[] = [];
  let isBulleted = false;
  /** "- anything under src/": the bullet has yet to name its file. */
  let isLeadIn = false;
  let detour = 0;
  let at = 0;
  for (; at < tokens.length; at++) {
    const [token, previous] = [tokens[at] as Token, tokens[at - 1]];
    const word = token.word.toLowerCase();
    const isJoined =
      previous?.tail.includes(",") || isIn(JOINS, previous?.word.toLowerCase() ?? "") || isIn(JOINS, word);
    // A line that follows a finished name, with no comma between, is a new instruction.
    const leavesLine =
      token.startsLine && !isJoined && !pathIn(token) && previous !== undefined && pathIn(previous) !== undefined;
    if (token.startsBullet && patterns.length === 0 && detour === 0) isBulleted = true;
    else if (isBulleted ? token.startsLine : token.startsBullet || leavesLine) break;
    // The rest of a bullet describes its file.
    if (isBulleted && !token.startsBullet && !isJoined && !isLeadIn) continue;
    if (token.startsBullet || !isIn(FILLERS, word)) isLeadIn = isIn(FILLERS, word);

    // "The Flyway migrations" are the only ones, where "the auth tests" are some of many.
    if (
      token.tail === "" &&
      !isIn(JOINS, word) &&
      !pathIn(token) &&
      /^migrations$/i.test(tokens[at + 1]?.word ?? "") &&
      /^(?:[A-Z]|d(?:b|atabase)$|sql$|old$)/.test(token.word)
    )
      continue;
    const path = pathIn(token);
    const pattern: Pattern | undefined = path
      ? { kind: "path", text: path }
      : isIn(FILLERS, word)
        ? undefined
        : bareName(tokens, at, options);
    if (pattern) {
      if (detour > 0 && patterns.length === 0 && !/^(?:in|of|inside|within|under)$/i.test(previous?.word ?? "")) break;
      patterns.push(pattern);
    } else if (!isIn(FILLERS, word) && word !== "" && !isBulleted) {
      const isListItem = isJoined && (token.tail !== "" || at === tokens.length - 1);
      const isDescribed = patterns.length > 0 && (isListItem || isIn(DETERMINERS, previous?.word.toLowerCase() ?? ""));
      if (options.loose && isDescribed)
        patterns.push({ kind: "topic", text: `${token.word} ${token.tail ? "" : (tokens[at + 1]?.word ?? "")}` });
      else if (!options.loose || patterns.length > 0 || ++detour > LONGEST_DETOUR) break;
    }
    if (!isBulleted && /[.;!?]/.test(token.tail)) return { patterns, rest: "" };
  }
  return { patterns, rest: text.slice(tokens[at]?.start ?? text.length) };
}
