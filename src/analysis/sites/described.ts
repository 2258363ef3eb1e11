import type { Brief } from "../../model/site.ts";
import type { Range } from "../../model/span.ts";
import { isInside, isTitle, listAfter, type Passage, passagesOf } from "../../text/passages.ts";
import { polarityOf } from "../../text/polarity.ts";
import { holds, matchesOf, trimmed } from "../../text/search.ts";
import type { Sentence } from "../../text/sentences.ts";
import { countWords } from "../../text/tokens.ts";
import { briefAt, withDoubt } from "./briefs.ts";
import type { Prompt, Start } from "./draft.ts";
import { leadsIn, readLabel } from "./labels.ts";
import type { Group } from "./merge.ts";
import { isNumberedWorker, leadingAgent } from "./names.ts";
import type { Page } from "./page.ts";

// Briefs that the procedure describes to the parent: "each agent should: …", "tell it to…".

const TELLS =
  /\b(?:tell(?:ing)?|instruct(?:ing)?)\s+(?:it|them|(?:[\w`-]+ ){0,3}(?:(?:sub-?)?agent|worker|reviewer|teammate)s?)\b(?: to\b| that\b|(?: only)?:)?\s*/i;
/** "…with this prompt: Count the boats.", "**Task:** Count the boats." */
const RUNS_IN =
  /(?:\b(?:with (?:this|the|the following) (?:prompt|brief|task)|word for word):|^\*\*(?:Task|Prompt|Brief)(?:\*\*:|:\*\*))\s+(?=[A-Z])/m;
/** "Provide these details:", "Focus areas:", "Its job:". */
const GIVES =
  /^\W*(?:provide|pass|include|give|supply|context|inputs?|focus|questions|(?:your |its |their )?(?:goals?|job|tasks?)|it|they|each)\b/i;
/** "Each subagent gets the repository and the rubric." */
const RECEIVES = /^(?=(?:Each|The) (?:\S+ )?(?:sub-?)?agent (?:gets|receives)\b.{25})/s;
/** It opens a sentence, or the part after a semicolon. */
const PROVIDES = /(?:^|; )(?=(?:provide|pass|give) (?:it|them|the (?:sub-?)?agent|context)\b(?!.*\.md\b).{25})/is;
/** `…and the rule "Do not edit files."` */
const QUOTED_RULE = /\b(?:the|this) (?:constraint|instruction|rule):? ["“]([^"“”]{12,2000})["”]/gi;
const ORDERS_PARENT = /^\W*(?:spawn|launch|dispatch|wait|collect|close|the parent)\b/i;

/** Whether a sentence goes on about the worker of the one before. */
export const speaksOfWorker = ({ text }: Sentence): boolean =>
  /^\W*(?:also |then |and )?(?:it|they|each|ask|have|tell|instruct|give|(?:the|this) (?:\S+ )?(?:(?:sub-?)?agent|worker)s?)\b/i.test(
    text,
  );

const proseAt = ({ document }: Page, range: Range, fewestWords: number): Brief[] =>
  countWords(document.text.slice(range.start, range.end)) < fewestWords ? [] : [briefAt(document, range, "prose")];

/** "**log-reader**: read the logs", or a heading for each worker with its task beneath. */
function perWorker(page: Page, { starts, reach }: Group): Prompt[] {
  const order = (starts[0] as Start).passage;
  const container = order.item ?? listAfter(order) ?? listAfter((starts[1] ?? (starts[0] as Start)).passage);
  const prompts: Prompt[] = [];
  for (const passage of reach) {
    if (passage.start < (prompts.at(-1)?.briefs[0]?.end ?? 0)) continue;
    const isItem =
      container !== undefined &&
      passage.item !== order.item &&
      isInside(passage, container) &&
      passage.item?.line === passage.block.line;
    const isSection =
      passage.kind === "heading" && (passage !== order || (starts.length === 1 && isNumberedWorker(passage)));
    const agent = isItem || isSection ? leadingAgent(passage, page) : undefined;
    if (!agent && !isNumberedWorker(passage) && !(isSection && /agent(?: [\dA-Z])?\W{0,4}$/i.test(passage.text)))
      continue;
    const continues = (next: Passage): boolean =>
      isSection
        ? next.kind !== "heading" && next.kind !== "rule"
        : passage.item
          ? next.block.line <= passage.item.endLine
          : next.item !== undefined;
    let last = passage;
    for (let next = last.next(); next && continues(next); next = next.next()) last = next;
    const start = isSection ? (passage.next()?.start ?? last.end) : passage.start;
    const briefs = proseAt(
      page,
      { start, end: last.kind === "fence" ? (last.previous() as Passage).end : last.end },
      6,
    );
    if (briefs.length > 0) prompts.push({ agent, briefs, labelAt: passage.start });
  }
  return prompts;
}

/** The list under the order itself, or under words that go on about its worker. */
function listed(page: Page, passage: Passage, isOrder: boolean, followsOrder: boolean): Brief[] {
  const list = listAfter(passage);
  const last = passage.sentences().at(-1);
  if (!list || !last) return [];
  const label = readLabel(last.tokens, page);
  const isCase = isTitle(passage) && followsOrder;
  const isNested = list.parent !== undefined && list.parent === passage.item;
  const isIntroduced = leadsIn(passage)
    ? ((isOrder || isCase) && passage.kind !== "heading") ||
      GIVES.test(last.text) ||
      ((label.namesPrompt || label.namesWorker) && passage.kind !== "heading")
    : isOrder && isNested && speaksOfWorker(passage.next()?.sentences()[0] ?? last);
  if (!isIntroduced || label.endsWithOutput || /^\W*examples?\b|\b(?:when|if|any of|by \w+)\W*$/i.test(last.text))
    return [];
  const items = passagesOf(list, passage).filter(({ kind }) => kind === "paragraph");
  const isForParent = items.some(({ text, item }) => item?.parent === list && ORDERS_PARENT.test(text));
  const [first] = items;
  if (!first || isForParent || items.every(({ text }) => countWords(text) === 1)) return [];
  return proseAt(page, { start: first.start, end: (items.at(-1) as Passage).end }, 1);
}

/** A described brief, and the rules that it quotes: the worker gets those word for word. */
const withQuotedRules = ({ document }: Page, brief: Brief): Brief[] => [
  brief,
  ...matchesOf(QUOTED_RULE, document.text.slice(brief.start, brief.end)).map(({ index, 0: whole, 1: rule = "" }) => {
    const end = brief.start + index + whole.length - 1;
    return withDoubt(
      briefAt(document, { start: end - rule.length, end }, "string"),
      "this is only a part of the prompt",
    );
  }),
];

/** What follows "tell it to…", with the next sentences for as long as they too are about the worker. */
function told(page: Page, passage: Passage, from: number, isNear: boolean): Brief[] {
  const sentences = passage.sentences().filter(({ end }) => end > from);
  for (const [at, sentence] of sentences.entries()) {
    const runIn = RUNS_IN.exec(sentence.text);
    if (runIn) return proseAt(page, { start: sentence.start + runIn.index + runIn[0].length, end: passage.end }, 4);
    const cue =
      TELLS.exec(sentence.text) ?? (isNear ? (PROVIDES.exec(sentence.text) ?? RECEIVES.exec(sentence.text)) : null);
    if (!cue || polarityOf(sentence, sentence.tokenAt(sentence.start + cue.index)) !== "positive") continue;
    const rest = sentences.slice(at + 1);
    const others = rest.findIndex((later) => !speaksOfWorker(later));
    const runsOn = RUNS_IN.test(rest[others]?.text ?? "");
    const { end } = rest.slice(0, others < 0 || runsOn ? undefined : others).at(-1) ?? sentence;
    const start = sentence.start + cue.index + cue[0].length;
    return proseAt(page, { start, end }, 3).flatMap((brief) => withQuotedRules(page, brief));
  }
  return [];
}

/** The paragraph below "with this prompt:". */
function presented(page: Page, passage: Passage): Brief[] {
  const next = passage.next();
  const label = readLabel(passage.sentences().at(-1)?.tokens ?? [], page);
  const isPlain = next?.kind === "paragraph" && next.item === passage.item && !leadsIn(next);
  return isPlain && /[:：]\W{0,2}$/.test(passage.text) && label.namesPrompt && !label.namesOutput
    ? proseAt(page, next, 4)
    : [];
}

/** "…following <research_guide>", where the document has a section in that tag. */
function tagged({ document }: Page, { sentence }: Start): Brief[] {
  const tag = /(?<=\s)<([a-z][\w-]{2,40})>/.exec(sentence?.text ?? "")?.[1];
  const opening = tag ? document.text.indexOf(`\n<${tag}>\n`) : -1;
  const end = opening < 0 ? -1 : document.text.indexOf(`</${tag}>`, opening);
  return end < 0
    ? []
    : [briefAt(document, trimmed(document.text, { start: opening + `\n<${tag}>`.length, end }), "prose")];
}

/** The lines below an order in a fence of steps, for as long as they are indented or the order opens the fence. */
function belowInFence(page: Page, { passage, sentence, start, end }: Start): Brief[] {
  if (!sentence?.text.endsWith(":")) return [];
  const rest = page.document.text.slice(end, passage.end);
  const column = page.document.spanOf({ start, end }).column;
  const length =
    start === passage.start ? rest.length : (new RegExp(`^(?:\\n {${column},}.*)*`).exec(rest)?.[0].length ?? 0);
  return proseAt(page, trimmed(page.document.text, { start: end, end: end + length }), 4);
}

/** What a group's prose says that its workers are told. */
export function describedPrompts(page: Page, group: Group): Prompt[] {
  const [first] = group.starts as [Start];
  if (first.passage.kind === "table") return [];
  const each = first.passage.kind === "fence" ? [] : perWorker(page, group);
  if (each.length > 0) return each;
  const briefs = first.passage.kind === "fence" ? belowInFence(page, first) : tagged(page, first);
  for (const passage of group.reach) {
    if ((passage.kind !== "paragraph" && !isTitle(passage)) || briefs.some((brief) => holds(brief, passage.start)))
      continue;
    const isOrder = group.starts.some((start) => start.passage === passage);
    const from = passage === first.passage ? first.start : passage.start;
    briefs.push(
      ...([
        listed(page, passage, isOrder, passage.previous() === first.passage && leadsIn(first.passage)),
        told(page, passage, from, group.reach.indexOf(passage) < 3),
        presented(page, passage),
      ].find(({ length }) => length > 0) ?? []),
    );
  }
  const [lead, ...others] = briefs;
  // "Spawn an agent to count the boats" says what the rest is for.
  const purpose = /(?:agent|worker)s? (?:to|that) (?!the |an? )(.+)/is.exec(first.sentence?.text ?? "")?.[1];
  if (!lead) return [];
  return [
    { briefs: [purpose && lead.start > first.end ? { ...lead, text: `${purpose}\n${lead.text}` } : lead, ...others] },
  ];
}
