// Which skills the user and the project's rules ask for. In doubt a skill counts as asked for, since it must then load.

import { bareName } from "../../model/definition.ts";
import type { Document } from "../../model/document.ts";
import type { HarnessId } from "../../model/harness.ts";
import { weakMemo } from "../../model/lazy.ts";
import { outlineOf } from "../../text/outline.ts";
import { leadInOf } from "../../text/passages.ts";
import { polarityOf } from "../../text/polarity.ts";
import { anyOf, lineEnd, lineStart, matchesOf } from "../../text/search.ts";
import { type Sentence, sentenceAt } from "../../text/sentences.ts";
import type { Project } from "../project.ts";

/** A prompt or a rule file. */
export interface Source {
  readonly text: string;
  /** Set for a rule file. */
  readonly document?: Document;
}

export interface Request {
  /** It says that workers are to use the skill. */
  readonly isForWorkers: boolean;
}

/** A place where a text names a skill. */
interface Naming {
  readonly offset: number;
  readonly sentence: Sentence;
  readonly isBan: boolean;
}

/** These reach a worker once it opens a file that they cover. */
const LATER_RULES = /(?:^|\/)(?:CLAUDE|AGENTS)\.md$|(?:^|\/)\.claude\/rules\//;
const WORD = /[a-z\d]+/g;
const SKILL_WORD = "(?:skills?|スキル|技能|스킬|habilidade?s?|compétences?|навык|скилл)";
const MORE_NAMES = String.raw`(?:[\w-]+(?:,? and |, ))*`;
const MARK_REACH = 60;
const MARK_BEFORE = new RegExp(
  String.raw`(?:[/$\x60*"“]|\w:|\b(?:use|load|invoke) |${SKILL_WORD}\W{0,4}${MORE_NAMES})$`,
  "i",
);
const MARK_AFTER = new RegExp(String.raw`^(?:(?:,? and |, )[\w-]+)*\W{0,2}${SKILL_WORD}`, "i");
const USE = String.raw`\b(?:use|uses|using|load|invoke|follow|apply|run|call)\b`;
const WORKERS = String.raw`(?:sub-?)?(?:agent|worker|teammate)s?\b`;
const OPENS_ROW = /^[\s>]*(?:[-*+|│├└]|\d+\.)\P{L}*(?:[\w.-]+[:/])*$/u;
const DEMAND = new RegExp(String.raw`${USE}|\b(?:must|always|requir|mandatory)`, "i");
const WORKERS_BEFORE = new RegExp(`${WORKERS}[^]*${USE}`, "i");
const WORKERS_AFTER = new RegExp(String.raw`\b(?:in|inside) (?:each|every|all|the) ${WORKERS}`, "i");

/** The rule files that may reach a worker. */
export function ruleSources({ workspace, scopes }: Project, harness: HarnessId): Source[] {
  const files = new Set([
    ...scopes.ruleFilesOf(harness),
    ...workspace.markdownFiles.filter((file) => LATER_RULES.test(file)),
  ]);
  const rules = [...files].flatMap((file) => workspace.document(file) ?? []);
  return rules.map((document) => ({ text: document.text, document }));
}

/** "SQL style" and "review" are ordinary words, unless something marks them as a name. */
function isMarked(text: string, offset: number, written: string): boolean {
  const before = text.slice(Math.max(0, offset - MARK_REACH), offset);
  const after = text.slice(offset + written.length, offset + written.length + MARK_REACH);
  const fillsItem = /[-*] $/.test(before) && /^\s*(?:$|[\n:(—])/.test(after);
  return fillsItem || /[-_]/.test(written) || MARK_BEFORE.test(before) || MARK_AFTER.test(after);
}

/** Where a text names a skill, or the path of its file. */
export function namingsIn(text: string, aliases: readonly string[]): Naming[] {
  const name = anyOf(new Set(aliases.map(bareName))).replace(/[-_ ]/g, "[-_ ]");
  const pattern = new RegExp(String.raw`(?<![\w-]|\w[/.])${name}(?![\w/-]|\.\w)|(?<=/)${name}(?=/SKILL\.md)`, "gi");
  return matchesOf(pattern, text).flatMap(({ 0: written, index: offset }) => {
    if (!isMarked(text, offset, written)) return [];
    const sentence = sentenceAt(text, offset);
    return [{ offset, sentence, isBan: polarityOf(sentence, sentence.tokenAt(offset)) === "negative" }];
  });
}

/** The line above a list or the head of a table, and the heading above that. */
function introductionOf(document: Document, offset: number): string {
  const passage = outlineOf(document).at(offset);
  const lead = passage?.kind === "table" ? passage.text.split("\n", 1)[0] : passage && leadInOf(passage)?.text;
  return `${passage?.heading?.text ?? ""}\n${lead ?? ""}`;
}

/** A row of a list of what there is, or of a tree of files, asks for nothing. */
function isCatalogueEntry({ text, document }: Source, { offset }: Naming): boolean {
  if (!document || !OPENS_ROW.test(text.slice(lineStart(text, offset), offset))) return false;
  return !DEMAND.test(`${introductionOf(document, offset)}\n${text.slice(offset, lineEnd(text, offset))}`);
}

function isForWorkers({ offset, sentence: { text, start } }: Naming): boolean {
  return WORKERS_BEFORE.test(text.slice(0, offset - start)) || WORKERS_AFTER.test(text.slice(offset - start));
}

const wordsIn = weakMemo(({ text }: Source) => new Set(text.toLowerCase().match(WORD)));

/** The last source that names the skill decides, so a prompt can overrule a rule or an earlier prompt. */
export function requestFor(sources: readonly Source[], aliases: readonly string[]): Request | undefined {
  let request: Request | undefined;
  const openings = aliases.map((alias) => bareName(alias).toLowerCase().match(WORD)?.[0] ?? "");
  // A full ban asks this of every skill, and most stand in no source.
  for (const source of sources.filter((each) => openings.some((word) => word === "" || wordsIn(each).has(word)))) {
    const namings = namingsIn(source.text, aliases).filter((naming) => !isCatalogueEntry(source, naming));
    const asks = namings.filter(({ isBan }) => !isBan);
    if (asks.length > 0) request = { isForWorkers: request?.isForWorkers || asks.some(isForWorkers) };
    else if (namings.length > 0 && !source.document) request = undefined;
  }
  return request;
}

/** What the agents above a worker have done with one skill. */
export interface UseAbove {
  readonly byMainAgent: boolean;
  readonly byWorker: boolean;
  /** Whether loading the skill would start more workers. */
  startsWorkers(): boolean;
}

/**
 * Whether a request lets one more worker load its skill. One for a skill that starts workers is met once an agent above
 * has loaded it, unless it speaks of the workers themselves. Even then it holds for one level.
 */
export function stillHolds({ isForWorkers }: Request, { byMainAgent, byWorker, startsWorkers }: UseAbove): boolean {
  const isMet = byWorker || (byMainAgent && !isForWorkers);
  return !(isMet && startsWorkers());
}
