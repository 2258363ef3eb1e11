import { baseName } from "../../model/paths.ts";
import type { MissingTarget } from "../../model/site.ts";
import { isConditional } from "../../text/clauses.ts";
import { above, columnOf, isInside, listAfter, type Passage } from "../../text/passages.ts";
import { polarityOf } from "../../text/polarity.ts";
import type { Sentence } from "../../text/sentences.ts";
import { tokenise } from "../../text/tokens.ts";
import { speaksOfWorker } from "./described.ts";
import type { Start, Template } from "./draft.ts";
import { readLabel } from "./labels.ts";
import { findLinks, hasPlaceholder, type Link, namesFolder, PROMPT_EXTENSION } from "./links.ts";
import type { Group } from "./merge.ts";
import type { Page } from "./page.ts";
import { isNamedAsPrompt } from "./templates.ts";

/** The files that a launch gives to its worker. */
export interface HandedFiles {
  readonly templates: Template[];
  /** Skills, commands and the file itself, which are more than a prompt. */
  readonly procedures: string[];
  readonly missing: MissingTarget[];
  handsOverHost: boolean;
  /** Where the last words about a template end. */
  end: number;
}

// Each is tested on the words of the clause before a path.
const GIVES =
  /\b(?:contents? of|reads|(?:to|must|should) read|follow(?:s|ing)?|seed(?:ed)?|verbatim|fill(?:ing|ed)?|give (?:each|it|them)|(?:re-?)?dispatch|spawn|launch)\b.{0,40}$/;
const WRITES =
  /\b(?:writes?|writing|written|saves?|saved|creates?|produces?|generates?|outputs?|appends?|updates?|stores?)\b[^,]{0,60}$/;
const HANDS =
  /\b(?:giv(?:e|ing)|hand(?:ing)?|pass(?:ing)?|send(?:ing)?|point(?:ing)?|includ(?:e|ing)|attach(?:ing)?|past(?:e|ing)|provid(?:e|ing)|with|to (?:read|follow)|(?:it|that|which|each|agents?|workers?) (?:(?:should|must|will) )?(?:reads?|follows?|gets?|receives?))\b.{0,60}$/;
const CITES = /\b(?:see|per|(?<!fill )in|under|according to)$/;
/** "The sub-skill SKILL.md" and "each skill's SKILL.md" are other files. */
const QUALIFIED = /(?:\b(?:the|each|that|a) [\w-]+|'s|\b(?:each|its|their|that|a))$/;
const OWN_FILE =
  /\b(?:this|the present) (?:(?:same|whole|entire|very|full) )?(?:skill(?:['’]s)? (?:own )?(?:file|text|body|instructions|`?SKILL\.md)|`?SKILL\.md|(?:command|instructions?) file|file\b(?!['’]s))/i;
const SHIPPED =
  /^(?:\.\.?\/|\$\{?CLAUDE_(?:PLUGIN_ROOT|SKILL_DIR)\}?\/|(?:prompts|templates|references|agents|personas|briefs|assets|resources)\/)|^[\w-]+-(?:prompt|template)\.md$/;

/** The words before an offset in lower case; undefined if the sentence rules out what stands there. */
function wordsBefore(sentence: Sentence, offset: number): string | undefined {
  const at = sentence.tokenAt(offset);
  if (polarityOf(sentence, at) === "negative") return undefined;
  const words = sentence.tokens.slice(Math.max(0, at - 20), at).map(({ word }) => word);
  return words.slice(words.lastIndexOf(";") + 1).join(" ");
}

const mayBeTemplate = (target: string, from: string): boolean =>
  target !== from && !/^(?:SKILL|README|CLAUDE|AGENTS)\.md$/.test(baseName(target));

/** @param isDirect The sentence orders the launch or goes on about its worker, so "reads x.md" is said of the worker. */
function readLink(page: Page, sentence: Sentence, link: Link, isDirect: boolean, found: HandedFiles): boolean {
  const { document, links } = page;
  const before = wordsBefore(sentence, link.end - 1);
  if (before === undefined || WRITES.test(before)) return false;
  const at = sentence.tokenAt(link.end - 1);
  const text =
    sentence.tokens[at]?.kind === "link" ? tokenise(sentence.tokens[at].text.replace(/\]\(.*|[\w./-]*\.md/g, "")) : [];
  const label = readLabel(
    [...sentence.tokens.slice(Math.max(0, at - 10), at), ...text, ...sentence.tokens.slice(at + 1, at + 10)],
    page,
  );
  const isCalled =
    label.namesPrompt && !/\b(?:output|report|document|response) (?:template|format)/i.test(sentence.text);
  const isNamed = isNamedAsPrompt(link.target);
  const targets = links.resolveAll(document.file, link.target);

  // A bare "design.md" in commands/design.md is the command's output, not the command.
  const isPath =
    namesFolder(link.target) ||
    link.target.endsWith("/SKILL.md") ||
    (link.target === "SKILL.md" && !QUALIFIED.test(before));
  if (isDirect && isPath && HANDS.test(before) && !/[(,—] see\b/.test(before)) found.procedures.push(...targets);

  const isCited = CITES.test(before) && !isCalled;
  const isTemplate = isDirect
    ? isNamedAsPrompt(baseName(link.target)) ||
      (!isCited && (isCalled || isNamed || GIVES.test(before) || /\b(?:persona|prompt) file\b/.test(before)))
    : isNamed
      ? isCalled || !isCited
      : isCalled && (at <= 4 || sentence.tokens[at]?.kind === "link");
  // A text file is more often data than a prompt.
  if (!isTemplate || (link.target.endsWith(".txt") && !isCalled && !isNamed)) return targets.length > 0;
  const doubt =
    isNamed && (isDirect || isCalled) ? undefined : "the file may be something other than the worker's prompt";
  const files = targets.filter((target) => mayBeTemplate(target, document.file));
  found.templates.push(...files.map((file) => ({ file, doubt })));
  if (files.length > 0) found.end = Math.max(found.end, sentence.end);
  const isShipped =
    SHIPPED.test(link.target) && !hasPlaceholder(link.target.replace(SHIPPED, "")) && link.target.endsWith(".md");
  if (
    targets.length === 0 &&
    isDirect &&
    isShipped &&
    /\b(?:prompts?|templates?|brief)\b(?![/.])/i.test(sentence.text.replace(link.target, "")) &&
    !isConditional(sentence)
  )
    found.missing.push({ ...document.spanOf(link), kind: "template", name: link.target });
  return targets.length > 0;
}

function readSentence(page: Page, sentence: Sentence, isDirect: boolean, found: HandedFiles): void {
  let resolvedEnd = 0;
  // A path with a space comes twice: whole, and from its last word.
  for (const link of findLinks(sentence.text, sentence.start, PROMPT_EXTENSION))
    if (link.end !== resolvedEnd && readLink(page, sentence, link, isDirect, found)) resolvedEnd = link.end;
  const own = isDirect ? OWN_FILE.exec(sentence.text) : null;
  const before = own ? wordsBefore(sentence, sentence.start + own.index) : undefined;
  const isPlace = /\b(?:in|of|from|to)$/.test(
    before?.replace(/(?:contents?|text|copy) of$|path (?:of|to)$|(?:it|them) to$/, "") ?? "",
  );
  if (!own || before === undefined || !HANDS.test(before) || isPlace) return;
  if (/skill|command/i.test(own[0])) found.handsOverHost = true;
  else found.procedures.push(page.document.file);
}

function templatesInTable({ document: { file }, links }: Page, table: Passage): Template[] {
  return columnOf(table, (title) => /prompt|template|brief|persona/i.test(title) && !/output|report/i.test(title))
    .flatMap(({ text }) => findLinks(text, 0, PROMPT_EXTENSION))
    .flatMap(({ target }) => links.resolve(file, target) ?? [])
    .flatMap((target) => (mayBeTemplate(target, file) ? { file: target } : []));
}

export function findHandedFiles(page: Page, { starts, reach, prompts }: Group): HandedFiles {
  const found: HandedFiles = { templates: [], procedures: [], missing: [], handsOverHost: false, end: 0 };
  const ordering = new Set(starts.map(({ passage }) => passage));
  const lists = [...ordering].flatMap((passage) => listAfter(passage) ?? []);
  const [first] = starts as [Start];
  const isInPrompt = ({ start }: Sentence): boolean =>
    prompts.some(({ briefs }) => briefs.some((brief) => brief.start <= start && start < brief.end));
  for (const passage of reach) {
    if (passage.kind === "table" && !ordering.has(passage) && prompts.length === 0)
      found.templates.push(...templatesInTable(page, passage));
    const isProse = passage.kind === "paragraph" || passage.kind === "heading";
    const sentences = isProse
      ? /\.(?:md|txt)|his /i.test(passage.text)
        ? passage.sentences()
        : []
      : starts.flatMap((start) => (start.passage === passage && start.sentence) || []);
    const isListed = ordering.has(passage) || lists.some((list) => isInside(passage, list));
    for (const sentence of sentences) {
      const isDirect =
        isListed || speaksOfWorker(sentence) || /^\W*(?:pass|send|hand|point|use)\b/i.test(sentence.text);
      if (!isInPrompt(sentence) && (isDirect || prompts.length === 0)) readSentence(page, sentence, isDirect, found);
    }
  }
  // "Spawn a subagent with that prompt" means the template that was just read.
  const refersBack = /\b(?:prompt|template|brief|with it)\b/i.test(first.sentence?.text ?? "prompt");
  for (const earlier of refersBack && prompts.length === 0 ? above(first.passage, 12) : []) {
    if (found.templates.length > 0 || earlier.kind === "heading") break;
    const { end } = found;
    if (earlier.kind === "paragraph")
      for (const sentence of earlier.sentences()) readSentence(page, sentence, false, found);
    found.end = end;
  }
  return found;
}
