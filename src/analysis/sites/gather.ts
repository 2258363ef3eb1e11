import { uniqueBy } from "../../model/collections.ts";
import { above, isInside, isTitle, listAfter, type Passage, sectionOf } from "../../text/passages.ts";
import { holds } from "../../text/search.ts";
import type { Sentence } from "../../text/sentences.ts";
import { countWords } from "../../text/tokens.ts";
import { describedPrompts, speaksOfWorker } from "./described.ts";
import {
  agentKey,
  type Draft,
  hasExactBrief,
  isWrittenOut,
  type NamedAgent,
  type Prompt,
  type Start,
} from "./draft.ts";
import { findHandedFiles } from "./handed-files.ts";
import type { Group } from "./merge.ts";
import { leadingAgent, listedAgents, typesIn } from "./names.ts";
import type { Page } from "./page.ts";
import { topicOf, workerTopicOf } from "./topic.ts";
import { isWorker, sensesOf } from "./vocabulary.ts";

// A group's workers, prompts and files, gathered from its reach.

/** A site starts at most this many lines above the words that hand over its prompt. */
const MAX_LEAD_IN_LINES = 10;
/** With fewer words for each worker, a list only says how the work is shared out. */
const WORDS_OF_OWN_BRIEF = 16;

function agentsOfGroup(page: Page, { starts, reach }: Group): NamedAgent[] {
  const orders = starts.filter(({ sentence }) => sentence);
  const ordering = new Set(orders.map(({ passage }) => passage));
  const lists = [...ordering].flatMap((passage) => listAfter(passage) ?? []);
  const prose = reach.filter(({ kind }) => kind === "paragraph" || kind === "table");
  const typed = starts.some(({ formal }) => formal) ? [] : prose.flatMap(typesIn);
  const named = [...typed, ...orders.flatMap(({ agents }) => agents)];
  if (named.length > 0 || orders.length === 0) return typed.length > 0 ? typed : named;
  const below = reach.flatMap((passage) => {
    if (passage.kind === "table") return ordering.has(passage.previous() as Passage) ? listedAgents(passage, page) : [];
    return isTitle(passage) || lists.some((list) => isInside(passage, list)) ? (leadingAgent(passage, page) ?? []) : [];
  });
  if (below.length > 0) return below;
  // "Launch all selected agents" and "delegate to this agent" mean those just named.
  const { passage, sentence } = orders.at(-1) as Start;
  if (/\b(?:this|that) (?:sub-?)?agent\b/i.test(sentence?.text ?? ""))
    return [leadingAgent(passage, page) ?? []].flat();
  // A title's order goes on in the passage beneath it.
  const words = orders.flatMap((order) => [order.sentence, isTitle(order.passage) ? order.passage.next() : undefined]);
  const refersBack = /\b(?:all|these|both|selected|chosen|applicable)\s[^.]{0,20}agents\b/i.test(
    words.map((part) => part?.text).join(" "),
  );
  const earlier = refersBack ? [...above(passage, 12)].reverse() : [];
  return earlier.flatMap((other) => (other.item || other.kind === "table" ? listedAgents(other, page) : []));
}

/** The order's sentences, with those right after them that go on about the task. */
function directiveOf({ starts }: Group): string {
  const formal = starts.find((start) => start.formal)?.formal;
  const sentences = starts.flatMap(({ passage, sentence }) => {
    const later =
      sentence && passage.kind === "paragraph" ? passage.sentences().filter(({ start }) => start >= sentence.end) : [];
    return sentence ? [sentence, ...later.filter(speaksOfWorker)] : [];
  });
  const words = [...new Set(sentences)].map(({ text }) => text).join(" ");
  return formal?.kind === "cli" ? `${words} ${formal.directive}`.trim() : words || (formal?.directive ?? "");
}

/** A call with no prompt of its own sends the one that is written out beside it. */
function promptsOf(page: Page, group: Group): readonly Prompt[] {
  const called = group.starts.flatMap(({ formal }) => formal?.prompts ?? []);
  if (called.some(({ briefs }) => briefs.length > 0) || group.starts.some(({ formal }) => formal?.kind === "cli"))
    return called;
  const isWhole = group.prompts.some(({ briefs }) => briefs.some(({ form, doubt }) => form !== "string" || !doubt));
  const described = isWhole || called.length > 0 ? [] : describedPrompts(page, group);
  const isLoose = ({ briefs: [quoted] }: Prompt): boolean =>
    !described.some(({ briefs }) => briefs.some((brief) => holds(brief, quoted?.start ?? 0)));
  const [first, ...others] = described;
  const loose = group.prompts.filter(isLoose);
  // A sentence in quote marks is only one part of a described brief.
  const own =
    first && others.length === 0
      ? [{ ...first, briefs: [...loose.flatMap(({ briefs }) => briefs), ...first.briefs] }]
      : [...loose, ...described];
  return called.length === 0 || own.length === 0
    ? [...called, ...own]
    : called.map((call) => ({ ...call, briefs: (own[0] as Prompt).briefs }));
}

function startOf({ document }: Page, { starts, prompts }: Group): number {
  const briefAt = prompts[0]?.briefs[0]?.start ?? Number.POSITIVE_INFINITY;
  const best = Math.max(...starts.map(({ passage, confidence }) => (isTitle(passage) ? 0 : confidence)));
  const main =
    starts.find(({ formal }) => formal) ??
    starts.findLast(({ start }) => start < briefAt && prompts.length > 0) ??
    starts.find(({ passage, confidence }) => !isTitle(passage) && confidence === best);
  const line = main ? document.lineAt(main.start) : 0;
  const { start, passage } = starts.find((other) => document.lineAt(other.start) >= line - MAX_LEAD_IN_LINES) as Start;
  // A site starts where a comment can stand above it, which is not inside a fence.
  const opensFence = passage.kind === "fence" && document.text.slice(passage.start, start).split("\n").length < 4;
  return opensFence ? Math.min(start, document.offsetOfLine(passage.block.line)) : start;
}

/** A group in which each worker has a label and a brief of its own is a site for each. */
function splitByWorker(draft: Draft, { isAgent }: Page): Draft[] {
  const labelled = draft.prompts.filter(({ labelAt }) => labelAt !== undefined);
  const words = labelled.reduce((sum, { briefs }) => sum + countWords(briefs[0]?.text ?? ""), 0);
  if (
    labelled.length < 2 ||
    (!labelled.every((prompt) => prompt.agent && isWrittenOut(prompt)) && words < labelled.length * WORDS_OF_OWN_BRIEF)
  )
    return [draft];
  const briefed = new Set(draft.prompts.map(({ agent }) => agent && agentKey(agent)));
  const unbriefed = briefed.has(undefined)
    ? []
    : draft.agents.filter((agent) => isAgent(agent.name) && !briefed.has(agentKey(agent)));
  return labelled.map((prompt, at) => {
    const [from, to] = [
      at === 0 ? 0 : draft.prompts.indexOf(prompt),
      draft.prompts.indexOf(labelled[at + 1] as Prompt),
    ];
    const prompts = draft.prompts.slice(from, to < 0 ? undefined : to);
    const agents = !prompt.agent ? draft.agents : at === 0 ? unbriefed : [];
    const start = at === 0 ? draft.start : (prompt.labelAt as number);
    return { ...draft, start, end: prompts.at(-1)?.briefs.at(-1)?.end ?? draft.end, agents, prompts };
  });
}

/** "Spawn template:" has none. */
const hasVerb = ({ tokens }: Sentence, { isAgent }: Page): boolean =>
  tokens.some(
    (token, at) =>
      sensesOf(token, isAgent).some((sense) => sense === "LAUNCH" || sense === "CALL") &&
      !/^(?:prompt|template)s?$/.test(tokens[at + 1]?.word ?? "") &&
      !/^us(?:e|ing)$/.test(token.word),
  );

/** A brief that is kept far below does not stretch the site. */
const MAX_STRETCH = 6000;

function draftsOf(page: Page, group: Group): Draft[] {
  const { starts } = group;
  const formals = starts.flatMap(({ formal }) => formal ?? []);
  const files = findHandedFiles(page, group);
  const hasOwnPrompt = formals.some(
    ({ prompts, kind }) => kind === "cli" || prompts.some(({ briefs }) => briefs.some(({ doubt }) => !doubt)),
  );
  const templates = uniqueBy(
    [...formals.flatMap((formal) => formal.templates), ...(hasOwnPrompt ? [] : files.templates)],
    ({ file }) => file,
  );
  const prompts = promptsOf(page, group);
  const isTyped = formals.some((formal) => formal.kind === "cli" || formal.prompts.some(({ agent }) => agent));
  const agents = isTyped ? [] : uniqueBy(agentsOfGroup(page, group), agentKey);
  const last = starts.at(-1) as Start;
  const ends = prompts
    .flatMap(({ briefs }) => briefs)
    .flatMap(({ start, end }) => (start < last.end + MAX_STRETCH ? end : []));
  const senses = starts.flatMap(
    ({ sentence }) => sentence?.tokens.flatMap((token) => sensesOf(token, page.isAgent)) ?? [],
  );
  const { passage } = starts.reduce((a, b) => (b.confidence > a.confidence ? b : a));
  const draft: Draft = {
    start: startOf(page, group),
    end: Math.max(last.passage.kind === "paragraph" && !last.formal ? last.passage.end : last.end, files.end, ...ends),
    kind: formals[0]?.kind,
    harness: formals[0]?.harness,
    directive: directiveOf(group),
    confidence: Math.max(...starts.map(({ confidence }) => confidence)),
    agents,
    topic: [
      ...starts.flatMap(({ sentence }) => (sentence ? workerTopicOf(sentence) : [])),
      ...topicOf([...agents, ...starts.flatMap((start) => start.agents)].map(({ name }) => name).join(" ")),
    ],
    prompts,
    templates,
    handed: files.procedures,
    missing: hasOwnPrompt ? [] : files.missing,
    handsOverHost: files.handsOverHost,
    passage,
    section: sectionOf(passage),
    starts: starts.length,
    isOnlyTitle: starts.every((start) => isTitle(start.passage)),
    hasVerb: formals.length > 0 || starts.some(({ sentence }) => sentence && hasVerb(sentence, page)),
    namesWorker: formals.length > 0 || agents.length > 0 || senses.some(isWorker),
  };
  return splitByWorker(draft, page);
}

const firstBriefAt = ({ prompts }: Draft): number | undefined => prompts[0]?.briefs[0]?.start;

export function gather(page: Page, groups: readonly Group[]): Draft[] {
  const drafts: Draft[] = [];
  for (const draft of groups.flatMap((group) => draftsOf(page, group))) {
    const last = drafts.at(-1);
    // A call that only refers to the prompt above is that prompt's launch.
    if (
      last &&
      !last.kind &&
      draft.kind === "call" &&
      firstBriefAt(draft) !== undefined &&
      firstBriefAt(draft) === firstBriefAt(last)
    ) {
      const prompts = draft.prompts.map((prompt) => ({
        ...prompt,
        briefs: [...(last.prompts[0] as Prompt).briefs, ...prompt.briefs.slice(1)],
      }));
      drafts[drafts.length - 1] = { ...draft, start: last.start, directive: last.directive, prompts };
    }
    // A worker's label takes that worker from the order above it.
    else if (last && last.agents.length > 1 && !draft.hasVerb && draft.prompts.some(isWrittenOut)) {
      const taken = new Set(draft.agents.map(agentKey));
      drafts.splice(-1, 1, { ...last, agents: last.agents.filter((agent) => !taken.has(agentKey(agent))) }, draft);
    }
    // An order inside a described brief is more of that description.
    else if (!last || draft.start >= last.end || draft.kind || hasExactBrief(draft)) drafts.push(draft);
  }
  return drafts;
}
