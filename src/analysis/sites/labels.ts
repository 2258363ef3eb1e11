import { isTitle, type Passage } from "../../text/passages.ts";
import type { Token } from "../../text/tokens.ts";
import type { Page } from "./page.ts";
import { isWorker, sensesOf } from "./vocabulary.ts";

/** What some words say of the text that they introduce. */
export interface Label {
  readonly namesPrompt: boolean;
  readonly namesWorker: boolean;
  /** They speak of what comes back, or of the user. */
  readonly namesOutput: boolean;
  /** They call it something to add to a prompt, or to send to a worker that is already running. */
  readonly namesPart: boolean;
  /** That is the last thing that they speak of, as in "each worker returns:". */
  readonly endsWithOutput: boolean;
}

const PART =
  /^(?:example|sample|add|adds|append|appends|prepend|prefix|suffix|inject|insert|includes?|including|retry|resume|follow-up|addendum|snippet|preamble)$|追加|追記|추가/;

export function readLabel(tokens: readonly Token[], { isAgent }: Pick<Page, "isAgent">): Label {
  const senses = tokens.flatMap((token, at) =>
    tokens[at - 1]?.word === "system" ? (["OUTPUT"] as const) : sensesOf(token, isAgent),
  );
  const last = senses.findLast((sense) => sense === "OUTPUT" || sense === "PROMPT" || isWorker(sense));
  const isOutputFirst =
    senses.find((sense) => sense === "OUTPUT" || sense === "PROMPT" || isWorker(sense)) === "OUTPUT";
  const endsWithOutput =
    last === "OUTPUT" && tokens.slice(-4).some((token) => sensesOf(token, isAgent).includes("OUTPUT"));
  const namesWorker = senses.some(isWorker);
  return {
    namesPrompt: senses.includes("PROMPT"),
    namesWorker,
    namesPart: tokens.some(({ word }) => PART.test(word)),
    namesOutput: last === "OUTPUT" || (isOutputFirst && !namesWorker),
    endsWithOutput,
  };
}

/** Whether a passage ends in a colon, or is a title, or points to what is below. */
export const leadsIn = (passage: Passage): boolean =>
  isTitle(passage) ||
  (passage.kind === "paragraph" &&
    /(?:[:：][*_)]{0,3}|(?:\b(?:this|these|following|below)\b|以下|次の|如下|下記|다음|아래)[^.。]{0,60}[.。]?)$/.test(
      passage.text.slice(-80),
    ));

/** The last sentence before a block. */
export function labelOf(block: Passage, page: Page): Label & { readonly leadsIn: boolean } {
  const previous = block.previous();
  const isProse = previous?.kind === "paragraph" || previous?.kind === "heading";
  const tokens = isProse ? (previous.sentences().at(-1)?.tokens ?? []) : [];
  return { ...readLabel(tokens, page), leadsIn: isProse && leadsIn(previous) };
}
