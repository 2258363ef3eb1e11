import { indexBy } from "../../model/collections.ts";
import type { Document } from "../../model/document.ts";
import { weakMemo } from "../../model/lazy.ts";
import type { Brief } from "../../model/site.ts";
import { outlineOf } from "../../text/outline.ts";
import { isProseFence, type Passage } from "../../text/passages.ts";
import { trimmed } from "../../text/search.ts";
import { bodyOf, briefAt, fenceBrief } from "./briefs.ts";
import { findCalls } from "./calls.ts";
import { topicOf } from "./topic.ts";

const NAMES_PROMPT = /\b(?:prompt|template|brief)\b/i;
const NAMES_OUTPUT = /\b(?:output|report|response|return|result|example|format|schema)s?\b/i;
/** A section that tells the parent about the prompts. */
const NAMES_DIRECTIONS = /^\W*(?:usage|how to use|using (?:these|this|the)|(?:table of )?contents|notes|tips)\b/i;
/** The most text that a template says about its prompt before giving it. */
const MAX_PREAMBLE = 2500;

/** Some line opens as a prompt does. */
export const addressesWorker = (text: string): boolean =>
  /(?:^[^\w\n]{0,12}|[.>] )(?:You are (?:an?|the|\w+ing)\b|You're an?\b|Your (?:task|job|role)\b|あなたは|你是|당신은|너는|Du bist |Tu es |Vous êtes |Eres |Você é )/im.test(
    text,
  );

export const isNamedAsPrompt = (path: string): boolean =>
  /(?:^|\/)(?:prompts?|personas?|(?:sub-?)?agents?|briefs?|roles|reviewers|specialists)\/|(?:prompt|persona|brief|reviewer|(?:agent|dispatch)-template|(?:agent|worker)\.md)[^/]*$/i.test(
    path,
  );

const COLLECTION =
  /(?:^|\/)(?:(?:(?:sub-?)?agent|worker|teammate|dispatch)[-_])?(?:prompts|prompt[-_]templates|briefs)\.md$/;

/** A file that keeps the prompts of several workers. */
export const isNamedAsCollection = (path: string): boolean => COLLECTION.test(path);

const GUIDE_NAME =
  /(?:^|\/)(?:guides|(?:anti-)?patterns)\/[^/]+$|(?:^|[/_-])(?:guide|patterns|practices|mistakes|framework|quickref|cheatsheet|limitations|overview|concepts|categories|authoring|tutorial|faq|tips|sdk|api)(?:[_-][^/]*)?\.md$/i;

/** A file that teaches, by its name or its folder, and is no procedure or prompt. */
export const isNamedAsGuide = (path: string): boolean =>
  GUIDE_NAME.test(path) && !/(?:^|\/)(?:commands|agents)\//.test(path);

export interface TemplatePrompt {
  readonly brief: Brief;
  /** The heading that it stands under. */
  readonly title: string;
}

/** The part of a template file that is sent: the prompts fenced in it, one to a worker, or else all of it. */
export function templatePrompts(document: Document): TemplatePrompt[] {
  const body = bodyOf(document);
  if (body.start === body.end) return [];
  const opening = document.text.slice(body.start, body.start + MAX_PREAMBLE);
  const fenceAt = opening.search(/```|~~~/);
  const mayWrap = fenceAt >= 0 && !addressesWorker(opening.slice(0, fenceAt));
  const fenced = mayWrap ? fencedPrompts(document, body.start + MAX_PREAMBLE) : [];
  if (fenced.length > 0) return fenced;
  const sections = isNamedAsCollection(document.file) ? sectionPrompts(document) : [];
  return sections.length > 1 ? sections : [{ brief: briefAt(document, body, "template"), title: "" }];
}

/** In a collection with no fences, a worker gets only its own section. */
function sectionPrompts(document: Document): TemplatePrompt[] {
  const { text } = document;
  const headings = outlineOf(document)
    .all()
    .filter(({ block }) => block.level === 2);
  return headings.flatMap(({ text: title, block }, index) => {
    const next = headings[index + 1];
    const end = next ? document.offsetOfLine(next.block.line) : text.length;
    const range = trimmed(text, { start: document.offsetOfLine(block.endLine + 1), end });
    return range.start < range.end && !NAMES_OUTPUT.test(title) && !NAMES_DIRECTIONS.test(title)
      ? { brief: briefAt(document, range, "template"), title }
      : [];
  });
}

/** The first fence under a heading that calls it a prompt, or under any heading of a collection. */
function hasOwnTitle({ heading }: Passage, last: TemplatePrompt | undefined, { file }: Document): boolean {
  const title = heading?.text ?? "";
  return (
    title !== last?.title &&
    !NAMES_OUTPUT.test(title) &&
    (/\b(?:prompt|brief)\b/i.test(title) || isNamedAsCollection(file))
  );
}

/** After the first, a fence is a prompt only if it is introduced in the same words, opens as one or is titled as one. */
function fencedPrompts(document: Document, firstBefore: number): TemplatePrompt[] {
  const prompts: TemplatePrompt[] = [];
  let label: string | undefined;
  for (let fence = outlineOf(document).first; fence; fence = fence.next()) {
    if (prompts.length === 0 && fence.start > firstBefore) break;
    if (fence.kind !== "fence") continue;
    const previous = fence.previous();
    const called = findCalls(document.text.slice(0, fence.end), fence, () => fence.end)[0]?.prompt;
    const isPrompt =
      prompts.length === 0
        ? isIntroducedAsPrompt(fence, previous, document)
        : previous?.text === label ||
          addressesWorker(fence.text.slice(0, 200)) ||
          hasOwnTitle(fence, prompts.at(-1), document);
    if (!called && !(isProseFence(fence) && isPrompt)) continue;
    const brief = called ? briefAt(document, called, called.form) : fenceBrief(document, fence);
    prompts.push({ brief, title: fence.heading?.text ?? "" });
    label ??= previous?.text;
  }
  return prompts;
}

const byTitle = weakMemo((prompts: readonly TemplatePrompt[]) => indexBy(prompts, ({ title }) => topicOf(title)));

/** Of a file's prompts, those whose titles come closest to the words of a site. All, if the words point to none. */
export function promptsMeant(prompts: readonly TemplatePrompt[], topic: readonly string[]): Brief[] {
  const shared = new Map<TemplatePrompt, number>();
  let most = 0;
  for (const word of new Set(prompts.length > 1 ? topic : [])) {
    for (const prompt of byTitle(prompts).get(word) ?? []) {
      const count = (shared.get(prompt) ?? 0) + 1;
      shared.set(prompt, count);
      most = Math.max(most, count);
    }
  }
  const meant = most === 0 ? prompts : [...shared.keys()].filter((prompt) => shared.get(prompt) === most);
  return meant.map(({ brief }) => brief).sort((a, b) => a.start - b.start);
}

function isIntroducedAsPrompt(fence: Passage, previous: Passage | undefined, document: Document): boolean {
  if (!previous || addressesWorker(fence.text)) return true;
  const label = `${fence.heading?.text ?? ""} ${previous.text.slice(-120)}`;
  const isMostOfFile = fence.text.length > document.text.length / 2;
  return NAMES_PROMPT.test(label) && (isMostOfFile || !NAMES_OUTPUT.test(label));
}
