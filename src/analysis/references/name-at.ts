// The name under an editor's cursor, and what is being typed there.
import { uniqueBy } from "../../model/collections.ts";
import type { Definition } from "../../model/definition.ts";
import type { Document } from "../../model/document.ts";
import { folderOf, isWithin } from "../../model/paths.ts";
import type { Range } from "../../model/span.ts";
import type { Workspace } from "../../model/workspace.ts";
import { indexByName, isPlainWord, type Kind, kindOf, nameKey } from "./names.ts";
import { homeOf } from "./renamed.ts";
import { frontMatterNames } from "./scan.ts";
import { isInvoked, NAME, pathAround, type Spelling, spellingAt } from "./spellings.ts";

/** A name, and the definitions that it may mean: one, unless several are equally near. */
export interface NameUse extends Range {
  readonly definitions: readonly Definition[];
}

/** The part of a name that stands before the cursor. */
export interface OpenName extends Range {
  /** Undefined where either may stand. */
  readonly kind: Kind | undefined;
  /** A harness reads it, so a plugin's prefix belongs to it. */
  readonly isExact: boolean;
  /** Nothing around it says that it is a name. */
  readonly isUnmarked: boolean;
}

const REACH = 120;
const MENTION_MARK = /^(?:agent|skill)-/;

/** Where a definition's `name` key spells its name. */
export function declaredName({ document, fields, name, entry }: Definition): Range | undefined {
  if (entry || fields.name === undefined) return undefined;
  const { line, endLine } = document.spanOfKey("name");
  const start = document.text.indexOf(name, document.offsetOfLine(line) + "name".length);
  return start >= 0 && start < document.offsetOfLine(endLine + 1) ? { start, end: start + name.length } : undefined;
}

function wordAt(text: string, offset: number): Range | undefined {
  const from = Math.max(0, offset - REACH);
  for (const { 0: word, index } of text.slice(from, offset + REACH).matchAll(new RegExp(NAME, "g"))) {
    const [start, end] = [from + index, from + index + word.length];
    const mark = (text[start - 1] === "@" && MENTION_MARK.exec(word)?.[0]) || "";
    if (start <= offset && offset <= end) return { start: start + mark.length, end };
  }
  return undefined;
}

const kindMeantBy = ({ form, noun }: Spelling): Kind | undefined =>
  noun ?? (form === "slash" || form === "dollar" ? "skill" : undefined);

/** Those that a path spells out most fully. */
function atEndOf(text: string, spelling: Spelling, namesakes: readonly Definition[]): readonly Definition[] {
  const written = `/${pathAround(text, spelling).head.replace(/^[@./]*\//, "")}${spelling.name}`;
  const spelt = namesakes.filter(({ placements }) =>
    placements.some(({ file }) => `/${homeOf(file)}`.replace(/\.\w+$/, "").endsWith(written)),
  );
  return spelt.length > 0 || isPlainWord(spelling.name) ? spelt : namesakes;
}

export function nameAt(workspace: Workspace, document: Document, offset: number): NameUse | undefined {
  const { text, file } = document;
  const own = workspace.definedIn(file);
  const declared = own && declaredName(own);
  if (declared && declared.start <= offset && offset <= declared.end) return { ...declared, definitions: [own] };

  const word = wordAt(text, offset);
  const spelling =
    word && (frontMatterNames(own).find(({ start }) => start === word.start) ?? spellingAt(text, word.start, word.end));
  if (!spelling) return undefined;
  const { name, form, start, end } = spelling;
  const kind = kindMeantBy(spelling);
  if (form === "bare" && isPlainWord(name) && !kind && !isInvoked(text, spelling)) return undefined;

  const named = [workspace.skills, workspace.agents].flatMap(
    (definitions) => indexByName<Definition>(definitions).get(nameKey(name)) ?? [],
  );
  const possible = form === "path" ? atEndOf(text, spelling, named) : named;
  const nearness = (found: Definition): number =>
    4 * Number(kindOf(found) === kind) +
    2 * Number(found.origin === "project") +
    Number(found.plugin !== undefined && isWithin(found.plugin.folder, folderOf(file)));
  const nearest = Math.max(...possible.map(nearness));
  const definitions = uniqueBy(
    possible.filter((found) => nearness(found) === nearest),
    (found) => found,
  );
  return definitions.length > 0 ? { start, end, definitions } : undefined;
}

/** The key of the front matter whose value holds an offset. Half-typed YAML does not parse, so this reads the lines. */
function keyAround({ text, frontMatter }: Document, offset: number): string | undefined {
  if (offset >= frontMatter.bodyOffset) return undefined;
  return text
    .slice(0, offset)
    .match(/^[\w-]+(?=:)/gm)
    ?.at(-1);
}

const KIND_UNDER: ReadonlyMap<string | undefined, Kind> = new Map([
  ["skills", "skill"],
  ["agent", "agent"],
]);

/** Undefined where no name can stand. */
export function openNameAt(document: Document, offset: number): OpenName | undefined {
  const before = document.text.slice(Math.max(0, offset - REACH), offset);
  const typed = /(?:[a-z\d][\w:-]*)?$/i.exec(before)?.[0] ?? "";
  const range = { start: offset - typed.length, end: offset };
  const kind = KIND_UNDER.get(keyAround(document, range.start));
  if (kind) return { ...range, kind, isExact: true, isUnmarked: false };

  // The name is read as if it were finished.
  const head = before.slice(0, before.length - typed.length);
  const opensCode = /(?:^|[^`\w])`$/.test(head);
  const spelling = spellingAt(`${head}a-b${opensCode ? "`" : ""}`, head.length, head.length + "a-b".length);
  if (!spelling || spelling.form === "path") return undefined;
  const { form } = spelling;
  const isExact = form === "call" || form === "agent-type" || form === "slash";
  return { ...range, kind: kindMeantBy(spelling), isExact, isUnmarked: form === "bare" && !spelling.noun };
}
