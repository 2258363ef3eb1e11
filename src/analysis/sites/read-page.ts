import { sentenceIn } from "../../text/passages.ts";
import { polarityOf } from "../../text/polarity.ts";
import { holds, indexAt } from "../../text/search.ts";
import { sectionKindAt } from "../../text/sections.ts";
import { candidatesAt, cueOffsets, isWorthParsing } from "./candidates.ts";
import { programOffsets } from "./commands.ts";
import type { Draft, PassedOver, Start } from "./draft.ts";
import { featuresOf } from "./features.ts";
import { callOffsets, findFormal } from "./formal.ts";
import { gather } from "./gather.ts";
import { withBriefsKeptApart } from "./kept-apart.ts";
import { merge } from "./merge.ts";
import { agentsIn, mayRouteAt, routedAgents } from "./names.ts";
import type { Page } from "./page.ts";
import { CUTS, probabilityOf } from "./score.ts";
import { isCertain, standingsOf } from "./standing.ts";
import { mayOrderInUnknownLanguage } from "./unknown-language.ts";
import { createPromptReader } from "./written.ts";

/** A launch, what the model knows of its place on the page, and how likely it is a site. */
export interface Weighed {
  readonly draft: Draft;
  readonly standing: readonly string[];
  readonly confidence: number;
}

export interface PageReading {
  /** Those that are sites. */
  readonly drafts: readonly Draft[];
  readonly weighed: readonly Weighed[];
  readonly passedOver: readonly PassedOver[];
}

export const NOTHING_READ: PageReading = { drafts: [], weighed: [], passedOver: [] };

/** Why a start is no launch whatever its words, if its place says so. */
function vetoOf({ outline }: Page, { start, end, passage, formal, confidence }: Start): PassedOver | undefined {
  const because = (reason: string, isUnsure = false): PassedOver => ({ start, end, reason, isUnsure });
  if (formal?.kind === "block") return undefined;
  const section = sectionKindAt(outline, start);
  if (section === "comment") return because("it is in a comment");
  if (section === "ban") return because("it stands among things not to do");
  const sentence = formal && passage.kind !== "fence" ? sentenceIn(passage, start) : undefined;
  if (sentence && polarityOf(sentence, sentence.tokenAt(start)) === "negative")
    return because("the sentence forbids it");
  // The harness fills this in, so the words are meant for the run.
  if (!formal && passage.kind === "paragraph" && passage.text.includes("$ARGUMENTS")) return undefined;
  if (section === "about" && !formal)
    return because("its section is about the file, and no step", confidence >= CUTS.site);
  return section === "example" ? because("it stands among examples", confidence >= CUTS.site) : undefined;
}

/** The formal launches, and the sentences that may order one, with those that could not be understood. */
function startsOf(page: Page): { found: Start[]; foreign: PassedOver[] } {
  const { document, outline, model } = page;
  const cues = cueOffsets(page);
  const notations = [...callOffsets(document.text, cues), ...programOffsets(document.text)].sort((a, b) => a - b);
  const formal = findFormal(page, outline.holding(notations));
  const isFormal = (offset: number): boolean =>
    formal.length > 0 && holds(formal[indexAt(formal, offset)] as Start, offset);
  const worthParsing = isWorthParsing(page);
  const inProse = cues.filter((offset) => !isFormal(offset) && (worthParsing(offset) || mayRouteAt(page, offset)));
  const found = [...formal];
  const foreign: PassedOver[] = [];
  for (const candidate of candidatesAt(page, inProse)) {
    const { passage, sentence } = candidate;
    const { start, end } = sentence;
    const confidence = probabilityOf(featuresOf(candidate, page), model.sentence);
    const routed = sentence === passage.sentences()[0] ? routedAgents(passage, page) : [];
    if (routed.length > 0) found.push({ start, end, passage, sentence, confidence: 1, agents: routed });
    else if (confidence >= CUTS.sentence)
      found.push({ start, end, passage, sentence, confidence, agents: agentsIn(sentence, page) });
    if (confidence < CUTS.firmSentence && mayOrderInUnknownLanguage(candidate))
      foreign.push({ start, end, reason: "it is in a language that briefcheck does not read", isUnsure: true });
  }
  return { found: found.sort((a, b) => a.start - b.start), foreign };
}

/** Candidates → score → merge → brief → weigh. */
export function readPage(page: Page): PageReading {
  const { found, foreign } = startsOf(page);
  if (found.length === 0) return { ...NOTHING_READ, passedOver: foreign };
  const vetoes = found.map((start) => vetoOf(page, start));
  const starts = found.filter((_, at) => !vetoes[at]);
  const { groups, passedOver } = merge(
    starts,
    createPromptReader(
      page,
      starts.filter(({ sentence }) => sentence),
    ),
  );
  const launches = withBriefsKeptApart(page, gather(page, groups));
  const weighed = standingsOf(page, launches).map((standing, at): Weighed => {
    const draft = launches[at] as Draft;
    return { draft, standing, confidence: isCertain(draft) ? 1 : probabilityOf(standing, page.model.site) };
  });
  const doubted = weighed
    .filter(({ confidence }) => confidence < CUTS.site)
    .map(({ draft: { start, end, kind }, confidence }) => ({
      start,
      end,
      reason: kind ? "it may only show how a launch is written" : "its words may or may not order a launch",
      isUnsure: confidence >= CUTS.unsure || kind !== undefined,
    }));
  const drafts = weighed.flatMap(({ draft, confidence }) => (confidence < CUTS.site ? [] : { ...draft, confidence }));
  const isInSite = ({ start }: PassedOver): boolean =>
    drafts.length > 0 && holds(drafts[indexAt(drafts, start)] as Draft, start);
  const others = [
    ...foreign.filter((place) => !isInSite(place)),
    ...vetoes.flatMap((veto) => veto ?? []),
    ...passedOver,
    ...doubted,
  ];
  return { weighed, drafts, passedOver: others.sort((a, b) => a.start - b.start) };
}
