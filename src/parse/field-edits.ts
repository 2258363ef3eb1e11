// Edits to one key of a definition's front matter, in the style that the file has. Each is undefined unless the
// result reads back with that one change.
import { textAfter } from "../model/change.ts";
import { isRecord } from "../model/collections.ts";
import type { Document } from "../model/document.ts";
import { UnreadableFile } from "../model/errors.ts";
import type { Edit } from "../model/finding.ts";
import { parseFrontMatter } from "./front-matter.ts";
import { parseToml } from "./settings.ts";

/** An item of a list that is written on one line. `Bash(git add, git rm)` is one. */
const INLINE_ITEM = /[^\s,()[\]"'#]+(?:\([^)]*\))?/g;
const BLOCK_ITEM = /^([ \t]*- +)(["']?)(.*?)\2[ \t]*(?:#.*)?\n/gm;

const itemsIn = (value: unknown): string[] => [value ?? []].flat().join(",").match(INLINE_ITEM) ?? [];

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** What follows the key's colon, to the end of its last line. */
function writtenValue(document: Document, key: string): { start: number; source: string } {
  const { line, endLine } = document.spanOfKey(key);
  const start = document.text.indexOf(":", document.offsetOfLine(line)) + 1;
  return { start, source: document.text.slice(start, document.offsetOfLine(endLine + 1)) };
}

function ifReadsBack(
  { file, text, frontMatter: before }: Document,
  key: string,
  changes: readonly Omit<Edit, "file">[],
  isMeant: (value: unknown) => boolean,
): Edit[] | undefined {
  if (before.bodyOffset === 0 || before.problem?.recovered === false) return undefined;
  const edits = changes.map((change) => ({ file, ...change }));
  const after = parseFrontMatter(textAfter({ file, before: text.slice(0, before.bodyOffset), edits }));
  const keepsRest = isSame({ ...before.data, [key]: undefined }, { ...after.data, [key]: undefined });
  return keepsRest && before.problem?.fault === after.problem?.fault && isMeant(after.data[key]) ? edits : undefined;
}

const insertion = (at: number, text: string): Omit<Edit, "file"> => ({ start: at, end: at, text });

/** `value` is YAML. A new key goes below `tools`, or else last. */
export function setField(document: Document, key: string, value: string): Edit[] | undefined {
  const { data, bodyOffset } = document.frontMatter;
  const line = `${value.startsWith("\n") ? "" : " "}${value}\n`;
  const isSet = (found: unknown): boolean => found !== undefined;
  if (key in data) {
    const { start, source } = writtenValue(document, key);
    return ifReadsBack(document, key, [{ start, end: start + source.length, text: line }], isSet);
  }
  const addedAt = (below: number): Edit[] | undefined =>
    ifReadsBack(document, key, [insertion(document.offsetOfLine(below + 1), `${key}:${line}`)], isSet);
  const belowTools = "tools" in data ? addedAt(document.spanOfKey("tools").endLine) : undefined;
  return belowTools ?? addedAt(document.lineAt(bodyOffset - 1) - 1);
}

/** Adds `name: value` as the last entry of a map, which need not exist. */
export function addToMap(document: Document, key: string, name: string, value: string): Edit[] | undefined {
  const map = document.frontMatter.data[key];
  if (map === undefined) return setField(document, key, `\n  ${name}: ${value}`);
  if (!isRecord(map) || name in map) return undefined;
  const { start, source } = writtenValue(document, key);
  const indent = /^[^\n{]*\n([ \t]+)/.exec(source)?.[1];
  const added = indent
    ? insertion(start + source.length, `${indent}${name}: ${value}\n`)
    : insertion(start + source.search(/\s*}\s*$/), `, ${name}: ${value}`);
  return ifReadsBack(document, key, [added], (found) => isSame(found, { ...map, [name]: value }));
}

/** The list need not exist. */
export function addToList(document: Document, key: string, item: string): Edit[] | undefined {
  const list = document.frontMatter.data[key];
  const items = itemsIn(list);
  if (items.length === 0) return setField(document, key, Array.isArray(list) ? `[${item}]` : item);
  const { start, source } = writtenValue(document, key);
  const isMeant = (found: unknown): boolean => isSame(itemsIn(found), [...items, item]);
  const row = [...source.matchAll(BLOCK_ITEM)].at(-1);
  if (row) {
    const added = insertion(start + row.index + row[0].length, `${row[1]}${row[2]}${item}${row[2]}\n`);
    return ifReadsBack(document, key, [added], isMeant);
  }
  const last = items.at(-1) as string;
  const end = source.replace(/\s#.*/g, (comment) => " ".repeat(comment.length)).lastIndexOf(last) + last.length;
  const quote = (Array.isArray(list) && /^["']/.exec(source.slice(end))?.[0]) || "";
  const gap = items.length > 1 && !source.includes(",") ? " " : ", ";
  return ifReadsBack(document, key, [insertion(start + end + quote.length, gap + quote + item + quote)], isMeant);
}

/** Adds a last row to a list that has one row to a line or more. `yaml` is `row` written on one line. */
export function appendRow(document: Document, key: string, yaml: string, row: object): Edit[] | undefined {
  const list = document.frontMatter.data[key];
  const { start, source } = writtenValue(document, key);
  const dash = /\n([ \t]*- +)/.exec(source)?.[1];
  if (!dash || !Array.isArray(list)) return undefined;
  const added = insertion(start + source.length, `${dash}${yaml}\n`);
  return ifReadsBack(document, key, [added], (found) => isSame(found, [...list, row]));
}

/** Undefined if nothing would be left, since to some harnesses an empty list means everything. */
export function removeFromList(document: Document, key: string, isItem: (item: string) => boolean): Edit[] | undefined {
  const list = document.frontMatter.data[key];
  const kept = itemsIn(list).filter((item) => !isItem(item));
  if (kept.length === 0 || kept.length === itemsIn(list).length) return undefined;
  const { start, source } = writtenValue(document, key);
  const cut = (from: number, to: number): Omit<Edit, "file"> => ({ start: start + from, end: start + to, text: "" });
  const isMeant = (found: unknown): boolean => isSame(itemsIn(found), kept);
  const rows = [...source.matchAll(BLOCK_ITEM)];
  if (rows.length > 0) {
    const cuts = rows.filter((row) => isItem(row[3] ?? "")).map((row) => cut(row.index, row.index + row[0].length));
    return ifReadsBack(document, key, cuts, isMeant);
  }
  const written = [...source.matchAll(INLINE_ITEM)].map(({ 0: item, index }) => {
    const marks = Array.isArray(list) && /["']/.test(source.charAt(index - 1)) ? 1 : 0;
    return { isCut: isItem(item), from: index - marks, to: index + item.length + marks };
  });
  const firstKept = written.findIndex(({ isCut }) => !isCut);
  // An item takes the comma before it along, or the one after it if it opens the list.
  const cuts = written.flatMap(({ isCut, from, to }, at) => {
    if (!isCut) return [];
    return at < firstKept ? cut(from, written[at + 1]?.from ?? to) : cut(written[at - 1]?.to ?? from, to);
  });
  return ifReadsBack(document, key, cuts, isMeant);
}

/** Adds a `key = value` line to a TOML file, after the comments that open it. */
export function addTomlLine({ file, text }: Document, line: string): Edit[] | undefined {
  const edits = [{ file, ...insertion(/^(?:[ \t]*(?:#.*)?\n)*/.exec(text)?.[0].length ?? 0, `${line}\n`) }];
  try {
    parseToml(file, textAfter({ file, before: text, edits }));
    return edits;
  } catch (error) {
    if (error instanceof UnreadableFile) return undefined;
    throw error;
  }
}
