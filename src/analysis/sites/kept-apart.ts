import { indexBy, uniqueBy } from "../../model/collections.ts";
import { lazy } from "../../model/lazy.ts";
import { baseName, folderOf, isWithin } from "../../model/paths.ts";
import type { Brief } from "../../model/site.ts";
import { isTitle, isUnder, type Passage } from "../../text/passages.ts";
import { anyOf, indexAt, matchesOf } from "../../text/search.ts";
import { sectionKindAt } from "../../text/sections.ts";
import { countWords } from "../../text/tokens.ts";
import { withDoubt } from "./briefs.ts";
import { type Draft, hasExactBrief, type Template } from "./draft.ts";
import { leadsIn, readLabel } from "./labels.ts";
import { findLinks } from "./links.ts";
import type { Page } from "./page.ts";
import { CUTS } from "./score.ts";
import { addressesWorker, isNamedAsCollection, isNamedAsPrompt } from "./templates.ts";
import { topicOf } from "./topic.ts";
import { stemsOf } from "./vocabulary.ts";
import { blockText } from "./written.ts";

// Prompts that an order means and does not hold: under a label further on, or in a file named after the worker.

interface KeptPrompt {
  readonly label: Passage;
  readonly topic: readonly string[];
  readonly namesWorker: boolean;
  readonly brief: Brief;
}

const FEWEST_WORDS = 6;
/** The most that one order sends, so that the work does not grow as orders times prompts. */
const MOST_PROMPTS = 12;

const promptWord = lazy(() => new RegExp(anyOf(stemsOf("PROMPT")), "gi"));

function keptPrompts(page: Page): KeptPrompt[] {
  const { document, outline } = page;
  const offsets = matchesOf(promptWord(), document.text).map(({ index }) => index);
  const kept = outline.holding(offsets).flatMap((label): KeptPrompt[] => {
    const last = leadsIn(label) ? label.sentences().at(-1) : undefined;
    const { namesPrompt, namesOutput, namesWorker } = readLabel(last?.tokens ?? [], page);
    if (!last || !namesPrompt || namesOutput || /^(?:example|ban|comment)$/.test(sectionKindAt(outline, label.start)))
      return [];
    // A title may have one sentence between itself and its block.
    const next = label.next();
    const between = isTitle(label) && next?.kind === "paragraph" && !isTitle(next) ? next : undefined;
    const block = between ? between.next() : next;
    const brief = block && block.kind !== "paragraph" ? blockText(document, block) : undefined;
    if (
      !brief ||
      countWords(brief.text) < FEWEST_WORDS ||
      readLabel(between?.sentences()[0]?.tokens ?? [], page).namesOutput
    )
      return [];
    const isCalledPrompt = namesWorker || /spawn|prompt(?!s)|プロンプト|提示词|프롬프트/i.test(last.text);
    return isCalledPrompt || addressesWorker(brief.text)
      ? [{ label, topic: topicOf(last.text), namesWorker, brief }]
      : [];
  });
  // Of a title and a sentence above one block, the nearer is its label.
  return kept.filter(({ brief }, at) => kept[at + 1]?.brief.start !== brief.start);
}

/** A call goes by the name of its prompt, and any other order by that of its worker. */
function topicOfDraft({ prompts, topic }: Draft): readonly string[] {
  const variables = prompts.flatMap(({ variable }) => variable ?? []);
  return variables.length > 0 ? topicOf(variables.join(" ")) : topic;
}

/** A worker's title above a block, with no order of its own, is one more label. */
function labelledBy({ hasVerb, kind, passage, directive, prompts }: Draft): KeptPrompt[] {
  const brief = prompts[0]?.briefs[0];
  const isLabel = !hasVerb && !kind && prompts.length === 1 && brief && brief.form !== "prose";
  return isLabel ? [{ label: passage, topic: topicOf(directive), namesWorker: true, brief }] : [];
}

/** Gives each order with no prompt the one that is kept for it. The label of that prompt is then no site of its own. */
function withKeptPrompts(page: Page, drafts: readonly Draft[], waiting: readonly Draft[]): readonly Draft[] {
  const all = uniqueBy([...keptPrompts(page), ...drafts.flatMap(labelledBy)], ({ brief }) => brief.start);
  const byTopic = indexBy(waiting, topicOfDraft);
  const isWaiting = new Set(waiting);
  const sent = new Map<Draft, Brief[]>();
  const absorbed = new Set<Draft>();
  const unnamed = all.filter(({ topic }) => topic.length === 0);
  const [general] =
    unnamed.length === 1
      ? unnamed
      : unnamed.filter(
          ({ namesWorker }, _, some) => namesWorker && some.filter((other) => other.namesWorker).length === 1,
        );
  for (const kept of all) {
    const number = indexAt(drafts, kept.brief.start);
    const holder = drafts[number]?.prompts.some(({ briefs }) => briefs[0]?.start === kept.brief.start)
      ? drafts[number]
      : undefined;
    if (holder && (holder.hasVerb || holder.prompts.length > 1)) continue;
    const above = drafts[holder ? number - 1 : indexAt(drafts, kept.label.start)];
    const isOwnSection =
      above && above.start < kept.label.start && isUnder(kept.label, above.section) && isWaiting.has(above);
    const named = byTopic.get(kept.topic[0] ?? "") ?? (kept === general && waiting.length === 1 ? waiting : []);
    const senders = (isOwnSection && above.prompts.every(({ variable }) => !variable) ? [above] : named).filter(
      (draft) => (sent.get(draft)?.length ?? 0) < MOST_PROMPTS,
    );
    const isSure = kept.namesWorker || addressesWorker(kept.brief.text);
    for (const sender of senders)
      sent.set(sender, [
        ...(sent.get(sender) ?? []),
        isSure ? kept.brief : withDoubt(kept.brief, "the prompt is kept apart from its launch"),
      ]);
    if (holder && senders.length > 0) absorbed.add(holder);
  }
  const briefs = [...sent.values()].flat().sort((a, b) => a.start - b.start);
  const isInPrompt = ({ start }: Draft): boolean =>
    start >= (briefs[indexAt(briefs, start)]?.start ?? Number.POSITIVE_INFINITY) &&
    start < (briefs[indexAt(briefs, start)] as Brief).end;
  return drafts.flatMap((draft) => {
    const [first, ...others] = sent.get(draft) ?? [];
    if (!first) return absorbed.has(draft) || isInPrompt(draft) ? [] : draft;
    const [open, ...rest] = draft.prompts;
    return {
      ...draft,
      prompts: [
        { ...open, briefs: [first, ...(open?.briefs ?? [])] },
        ...rest,
        ...others.map((brief) => ({ briefs: [brief] })),
      ],
    };
  });
}

const ROLE_TEMPLATES = [
  "./*-prompt.md",
  "references/*-prompt.md",
  "templates/*-prompt.md",
  "prompts/*.md",
  "personas/*.md",
];

/** "Spawn a tide critic" means `tide-critic-prompt.md` or `prompts/critic.md`, if the procedure has one beside it. */
function templatesByRole({ document: { file: from }, links }: Page): (draft: Draft) => Template[] {
  const files = lazy(() =>
    ROLE_TEMPLATES.flatMap((path) => links.resolveAll(from, path))
      .filter((file) => file !== from && isWithin(folderOf(from), file))
      .map((file) => ({ file, name: topicOf(baseName(file)) }))
      .sort((a, b) => b.name.length - a.name.length),
  );
  return (draft) => {
    const titled = /\bthe ((?:[\w-]+ ){1,2})(?:prompt|template)\b/i.exec(draft.directive)?.[1] ?? "";
    const words = [...topicOfDraft(draft), ...topicOf(titled)];
    const best =
      words.length > 0
        ? files().find(({ name }) => name.length > 0 && name.every((word) => words.includes(word)))
        : undefined;
    return best ? [{ file: best.file }] : [];
  };
}

const TITLED = /\bthe ((?:[\w-]+ ){1,2}(?:prompt|template))\b/gi;
/** How far below an order its section is read for such a title. */
const TITLE_REACH = 4000;

/** "The tide critic template", in an order's section, means `tide-critic-template.md` beside it. */
function templatesByTitle({ document: { file: from, text }, links }: Page, { start }: Draft): Template[] {
  const [section = ""] = text.slice(start, start + TITLE_REACH).split(/\n#+ /, 1);
  const files = matchesOf(TITLED, section).flatMap(([, title = ""]) => {
    const name = `${title.toLowerCase().replaceAll(" ", "-")}.md`;
    return (isNamedAsPrompt(name) && links.resolve(from, name)) || [];
  });
  return [...new Set(files)]
    .filter((file) => file !== from)
    .map((file) => ({ file, doubt: "the launch gives the title of this file, and not its path" }));
}

/** A procedure that keeps all its prompts in one file links to it once, often far from the launches. */
const collectionsOf = ({ document: { file, text }, links }: Page): Template[] =>
  [
    ...new Set(
      findLinks(text).flatMap(({ target }) => (isNamedAsCollection(target) && links.resolve(file, target)) || []),
    ),
  ]
    .filter((other) => other !== file)
    .map((other) => ({ file: other, doubt: "the launch does not say which prompt of the file it sends" }));

export function withBriefsKeptApart(page: Page, drafts: readonly Draft[]): readonly Draft[] {
  const lacksBrief = (draft: Draft): boolean => draft.kind !== "cli" && !hasExactBrief(draft);
  const waiting = drafts.filter((draft) => lacksBrief(draft) && draft.confidence >= CUTS.firmSentence);
  if (waiting.length === 0) return drafts;
  const byRole = templatesByRole(page);
  const collections = lazy(() => collectionsOf(page));
  return withKeptPrompts(page, drafts, waiting).map((draft) => {
    if (!lacksBrief(draft) || draft.agents.some(({ name }) => page.isAgent(name))) return draft;
    const ofRole = byRole(draft);
    const templates = ofRole.length > 0 ? ofRole : templatesByTitle(page, draft);
    return { ...draft, templates: templates.length > 0 ? templates : collections() };
  });
}
