// What the rest of the analysis needs of one file's reading. It is plain data, so the cache can keep it.
import { computation } from "../../model/cache.ts";
import { uniqueBy } from "../../model/collections.ts";
import { bareName } from "../../model/definition.ts";
import type { Document } from "../../model/document.ts";
import { weakMemo } from "../../model/lazy.ts";
import type { Unsure } from "../../model/site.ts";
import { mayNestTooDeep } from "../../parse/markdown.ts";
import { commandPromptOf } from "../../parse/toml-string.ts";
import { outlineOf } from "../../text/outline.ts";
import type { Draft } from "./draft.ts";
import type { LinkResolver } from "./links.ts";
import shipped from "./model.generated.json";
import type { Page } from "./page.ts";
import { readPage } from "./read-page.ts";
import type { Model } from "./score.ts";
import type { IsAgentName } from "./vocabulary.ts";

/** A draft without its places in the parsed page. */
export type PlainDraft = Omit<Draft, "passage" | "section">;

export interface PageSummary {
  readonly drafts: readonly PlainDraft[];
  readonly unsure: readonly Unsure[];
  readonly tooDeepAtLine: number | undefined;
}

export const EMPTY_SUMMARY: PageSummary = { drafts: [], unsure: [], tooDeepAtLine: undefined };

const agentTestOf = weakMemo((agentNames: readonly string[]): IsAgentName => {
  const names = new Set(agentNames);
  return (name) =>
    names.has(name.toLowerCase()) || (/^[\w-]+:[\w:-]+$/.test(name) && names.has(bareName(name).toLowerCase()));
});

/**
 * @param agentNames In lower case. Undefined if the project has no agent.
 * @param model Another than the one that ships, for training.
 */
export function pageFrom(
  links: Pick<LinkResolver, keyof LinkResolver>,
  file: Document,
  defines: Page["defines"],
  agentNames: readonly string[] | undefined,
  model: Model | undefined,
): Page | undefined {
  const document = !file.file.endsWith(".toml") ? file : defines ? undefined : commandPromptOf(file);
  if (!document) return undefined;
  const isAgent = agentNames ? agentTestOf(agentNames) : () => false;
  const hasAgents = agentNames !== undefined;
  return { document, outline: outlineOf(document), defines, isAgent, links, model: model ?? shipped, hasAgents };
}

export const PAGE_SUMMARY = computation("page", (...given: Parameters<typeof pageFrom>): PageSummary => {
  const page = pageFrom(...given);
  if (!page) return EMPTY_SUMMARY;
  const { document, outline } = page;
  const { drafts, passedOver } = readPage(page);
  const unsure = passedOver.flatMap((place) =>
    place.isUnsure ? { ...document.spanOf(place), reason: place.reason } : [],
  );
  if (mayNestTooDeep(document.text)) outline.all();
  const { tooDeepAtLine } = outline;
  if (drafts.length + unsure.length === 0 && tooDeepAtLine === undefined) return EMPTY_SUMMARY;
  return {
    drafts: drafts.map(({ passage: _passage, section: _section, ...plain }) => plain),
    unsure: uniqueBy(unsure, ({ line }) => line),
    tooDeepAtLine,
  };
});
