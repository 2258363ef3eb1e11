import { uniqueBy } from "../../model/collections.ts";
import { lazy } from "../../model/lazy.ts";
import type { Range } from "../../model/span.ts";
import { isA } from "../../text/lexicon.ts";
import { columnOf, type Passage } from "../../text/passages.ts";
import { polarityOf } from "../../text/polarity.ts";
import { anyOf, matchAt, matchesOf } from "../../text/search.ts";
import type { Sentence } from "../../text/sentences.ts";
import type { Token } from "../../text/tokens.ts";
import { TYPE_KEYS } from "./calls.ts";
import { agentKey, type NamedAgent } from "./draft.ts";
import type { Page } from "./page.ts";
import { type IsAgentName, isMarkedAsName, nameIn, type Sense, sensesOf } from "./vocabulary.ts";

// Which worker a sentence or a label names.

const BUILT_IN = /^(?:general-?purpose|explore|plan)$/;
const NAME_SHAPED = /^[a-z0-9][\w-]{1,60}(?::[\w-]{1,60}){0,3}$/i;
const DOER_SHAPED = /^[a-z][\w:]*-[\w:-]*(?:er|or|ist|ect|ert)$/;

const isWorkerNoun = (sense: Sense | undefined): boolean => sense === "AGENT" || sense === "SUBAGENT";

/** "The Log Reader agent", "a log critic", "the LogReader agent": a defined agent's name, written as plain words. */
function spelledOut(tokens: readonly Token[], head: number, isAgent: IsAgentName): string | undefined {
  const words = tokens
    .slice(Math.max(0, head - 4), head + 1)
    .map(({ text }) => text.replace(/(?<=[a-z])(?=[A-Z])/g, "-").toLowerCase());
  const noun = (words.pop() as string).replace(/s$/, "");
  const endings = /agent$/.test(noun) ? [[], ["agent"], ["subagent"]] : [[noun]];
  return words
    .flatMap((_, first) => endings.map((ending) => [...words.slice(first), ...ending].join("-")))
    .concat(/agent$/.test(noun) ? [] : noun)
    .find(isAgent);
}

/** The name that the token gives, or that ends with it. */
function nameAt(
  tokens: readonly Token[],
  at: number,
  senses: readonly (Sense | undefined)[],
  page: Page,
): string | undefined {
  const token = tokens[at] as Token;
  if (senses[at] === "NAME") return nameIn(token);
  if (isWorkerNoun(senses[at]) || senses[at] === "ROLE")
    return senses[at - 1] === "NAME" ? undefined : spelledOut(tokens, at, page.isAgent);
  if (token.kind === "mark" || token.kind === "run" || senses[at] === "TASK") return undefined;
  const isBeforeNoun = isWorkerNoun(senses[at + 1]);
  const verb = tokens
    .slice(0, at)
    .findLastIndex(({ word }) => !isA("determiner", word) && !/^(?:to|[:(]|\d+)$/.test(word));
  const isObject = senses[verb] === "LAUNCH" || senses[verb] === "TASK" || tokens[verb]?.word === "invoke";
  const isAfterNoun = isWorkerNoun(senses[verb]) && !tokens[verb]?.word.endsWith("s") && tokens[at - 1]?.word !== "to";
  const isBeforeParticle = tokens[at + 1]?.kind === "run";
  if (page.isAgent(token.text))
    return isBeforeNoun || isObject || isAfterNoun || isBeforeParticle ? token.text : undefined;
  if (BUILT_IN.test(token.word)) {
    const isMarked = isMarkedAsName(token) || (isBeforeNoun && token.text !== "plan");
    return isMarked && (isBeforeNoun || isObject || isAfterNoun || token.word.includes("-")) ? token.text : undefined;
  }
  const isType =
    token.kind === "code"
      ? NAME_SHAPED.test(token.text)
      : tokens[at - 1]?.word === "the" && DOER_SHAPED.test(token.text);
  return isType && (isBeforeNoun || (isAfterNoun && verb === at - 1)) ? token.text : undefined;
}

const typeKey = lazy(
  () =>
    new RegExp(
      String.raw`\b(?:${anyOf(TYPE_KEYS)}|subagent.type)["'\x60*]{0,2}(?: ?[:=|]| of| set to)?[ *]{0,4}(["'\x60]?)((?<=")[\w -]{2,60}(?=")|[\w:{}<>$-]{2,80})`,
      "gi",
    ),
);

/** `subagent_type: log-reader`, in prose, a list or a table. */
export function typesIn({ text, start }: Range & { readonly text: string }): NamedAgent[] {
  return (/type/i.test(text) ? matchesOf(typeKey(), text) : [])
    .filter(({ 0: whole, 1: quote, 2: name }) => quote !== "" || (/[:=]/.test(whole) && !isA("determiner", name)))
    .map(({ index, 2: name = "" }) => ({ name: name.replace(/:$/, ""), at: start + index, mustExist: true }));
}

/** The workers that an order starts. One that it only waits for, takes from or rules out is none of them. */
export function agentsIn(sentence: Sentence, page: Page): NamedAgent[] {
  const typed = typesIn(sentence);
  if (typed.length > 0) return uniqueBy(typed, agentKey);
  const tokens = sentence.tokens.slice(0, 120);
  const senses = tokens.map((token) => sensesOf(token, page.isAgent)[0]);
  const named = tokens.flatMap((token, at): NamedAgent[] => {
    const name = nameAt(tokens, at, senses, page);
    const lead = tokens[at - (isA("determiner", tokens[at - 1]?.word) ? 2 : 1)]?.word;
    if (!name || tokens[at + 1]?.word === "skill" || (lead === "from" && tokens[0]?.word !== "request")) return [];
    const { link } = sentence.clauseOf(at);
    if (link === "condition" || link === "dependent" || polarityOf(sentence, at) === "negative") return [];
    // "The `log-reader` agent" is a type; "a `log-reader` agent" may be only a label.
    const isType = token.kind === "code" && tokens[at - 1]?.word === "the" && isWorkerNoun(senses[at + 1]);
    return [{ name, at: token.start, mustExist: isType && name.includes("-") }];
  });
  return uniqueBy(named, agentKey);
}

/** "Agent 2: …", as a title or the opening of a paragraph. */
export const isNumberedWorker = ({ text }: Passage): boolean =>
  /^\W{0,3}(?:Sub-?[aA]gente?|Agente?|Worker|Reviewer|Teammate|エージェント|代理|에이전트) ?(?:#?[\dA-Z]\d?\b|["“]\w)/.test(
    text,
  );

/** The agent that a list item or a title opens with: "**log-reader** — …". */
export function leadingAgent(passage: Passage, page: Page): NamedAgent | undefined {
  const [sentence] = passage.kind === "paragraph" || passage.kind === "heading" ? passage.sentences() : [];
  const token = sentence?.tokens
    .slice(0, isNumberedWorker(passage) ? 12 : 6)
    .find(
      (word) =>
        sensesOf(word, page.isAgent)[0] === "NAME" ||
        (word.isSetOff && BUILT_IN.test(word.word) && word.word !== "plan"),
    );
  return token ? { name: nameIn(token), at: token.start, mustExist: false } : undefined;
}

/** Every defined agent that a list item or a table names. */
export const listedAgents = (passage: Passage, { isAgent }: Page): NamedAgent[] =>
  passage
    .sentences()
    .flatMap(({ tokens }) => tokens)
    .filter((token) => sensesOf(token, isAgent)[0] === "NAME")
    .map((token) => ({ name: nameIn(token), at: token.start, mustExist: false }));

const ROUTING_TITLE = /^\W*(?:delegate|dispatch|spawn|launch)(?: to)?\W*$/i;
const REST_OF_CELL = /[a-z ]{5,40}\**(?=[ ]*\|)/iy;

/** Whether a cue may be the title of such a column as `routedAgents` reads. */
export const mayRouteAt = ({ document, hasAgents }: Page, offset: number): boolean =>
  hasAgents && ROUTING_TITLE.test(matchAt(REST_OF_CELL, document.text, offset)?.[0] ?? "");

/** The defined agents in a table's column whose title is the order, such as "Delegate to". */
export function routedAgents(passage: Passage, page: Page): NamedAgent[] {
  const cells = passage.kind === "table" ? columnOf(passage, (title) => ROUTING_TITLE.test(title)) : [];
  return cells.flatMap(({ text, rowAt }) => {
    const name = /\w[\w:-]*/.exec(text)?.[0];
    return name && page.isAgent(name) ? { name, at: rowAt, mustExist: false } : [];
  });
}
