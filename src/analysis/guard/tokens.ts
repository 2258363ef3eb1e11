import { entryAt } from "./look-up.ts";
import type { Token } from "./pattern.ts";
import { piecesOf } from "./pieces.ts";
import { standsForTool, tagInContext } from "./word-sense.ts";

/** A skill may be named with any word, even one of the grammar's own, so the list in an exception is taken as names. */
const EXEMPTED =
  /\b((?:other than|exception, you may use|Do not load or follow) the )(?!(?:relevant|right|best|matching) )([^\s,]+(?= skill(?![\w-]))|(?:[^\s,]+, ){0,500}[^\s,]+ and \S+(?= skills\b))/i;

function withNames(pieces: Token[], text: string, offset: number): Token[] {
  const found = /other than the |exception, you|or follow the /i.test(text) && EXEMPTED.exec(text);
  if (!found) return pieces;
  const [, lead = "", list = ""] = found;
  const start = offset + found.index + lead.length;
  const end = start + list.length;
  const names = list.split(/, | and /).flatMap((name): Token[] => [
    { start, end, tag: "AND", text: "and" },
    { start, end, tag: "NAME", text: name.replace(/[`*"“”/$]/g, "") },
  ]);
  return [
    ...pieces.filter((piece) => piece.end <= start),
    ...names.slice(1),
    ...pieces.filter((piece) => piece.start >= end),
  ];
}

/** "IMPORTANT:" adds nothing to what follows it. */
const EMPTY_LABEL = /^(?:important|critical|note|reminder|warning|caution|rules?|constraints?)$/;

const TOOLS = new Set(["skill", "task"]);

const isKnown = (text: string): boolean => entryAt([{ text }], 0) !== undefined;

/** Tags the words of a text that starts at `offset`, and drops fillers with the commas around them. */
export function tokenize(text: string, offset = 0): Token[] {
  const written = withNames(piecesOf(text, offset, isKnown), text, offset);
  const pieces = /^\([^()]*\)$/.test(text) ? written.slice(1, -1) : written;
  const tokens: Token[] = [];
  const isLabelled = pieces[1]?.tag === "COLON" && pieces.length > 2 && EMPTY_LABEL.test(pieces[0]?.text ?? "");
  for (let at = isLabelled ? 2 : 0; at < pieces.length; at++) {
    const piece = pieces[at] as Token;
    const { start } = piece;
    const entry = piece.tag === "WORD" ? entryAt(pieces, at) : undefined;
    if (!entry) {
      const isName = piece.tag === "WORD" && /\w[-_:/]\w/.test(piece.text);
      const { end } = piece;
      tokens.push(isName ? { start, end, tag: "NAME", text: text.slice(start - offset, end - offset) } : piece);
      continue;
    }
    at += entry.length - 1;
    const previous = tokens.at(-1)?.tag;
    const next = pieces[at + 1];
    const sense = tagInContext(entry, previous, next);
    if (sense !== "FILLER") {
      const isTool =
        TOOLS.has(entry.text) && /^[ST][a-z]/.test(text.slice(start - offset)) && standsForTool(previous, next);
      const { end } = pieces[at] as Token;
      const tag = isTool && entry.text === "task" ? "AGENT" : sense;
      tokens.push({ start, end, tag, text: isTool ? "tool" : entry.text });
    } else if (previous === undefined && (next?.tag === "COMMA" || next?.tag === "COLON")) at++;
    else if (previous === "COMMA" && next?.tag === "COMMA") {
      tokens.pop();
      at++;
    } else if (previous === "COMMA" && tokens.at(-2)?.tag === "NOT") tokens.pop();
  }
  return tokens;
}
