import { weakMemo } from "../../model/lazy.ts";
import { isConditional } from "../../text/clauses.ts";
import {
  isNumbered,
  isProseFence,
  isTitle,
  languageOf,
  leadInOf,
  listAfter,
  type Passage,
} from "../../text/passages.ts";
import { polarityOf } from "../../text/polarity.ts";
import { indexAt } from "../../text/search.ts";
import { sectionKindAt } from "../../text/sections.ts";
import type { Sentence } from "../../text/sentences.ts";
import type { Token } from "../../text/tokens.ts";
import type { Candidate } from "./candidates.ts";
import { isNumberedWorker } from "./names.ts";
import type { Page } from "./page.ts";
import { isRulesFile } from "./procedures.ts";
import { addressesWorker, isNamedAsGuide } from "./templates.ts";
import { type IsAgentName, isWorker, type Sense, sensesOf } from "./vocabulary.ts";

// What the model knows of a candidate. A feature is "group:value", so that `explain` can say what it means.

const MOST_TOKENS = 60;

/** A token as the model sees it: names, code and numbers differ from one project to the next. */
function formOf({ kind, word }: Token, senses: readonly Sense[]): string {
  const [sense] = senses;
  if (kind === "run") return word.slice(0, 2);
  if (sense === "NAME" || sense === "TASK" || sense === "TYPE_KEY" || sense === "TOOL" || sense === "SKILL")
    return sense;
  if (/\.md\)?$/.test(word)) return "FILE";
  if (kind === "code" || kind === "quote" || kind === "link") return kind.toUpperCase();
  return /^\d/.test(word) ? "NUMBER" : word.length > 16 || word.includes("/") ? "OTHER" : word;
}

function addRun(features: string[], group: string, run: string): void {
  for (let at = 0; at < Math.min(run.length - 1, 40); at++) features.push(`${group}:${run.slice(at, at + 2)}`);
}

/** What the start of a sentence near the candidate says of delegation. */
const sensesNear = (group: string, sentence: Sentence | undefined, isAgent: IsAgentName): string[] =>
  (sentence?.tokens ?? [])
    .slice(0, 16)
    .flatMap((token) => sensesOf(token, isAgent).map((sense) => `${group}:${sense}`));

const headingFeatures = weakMemo(({ isAgent }: Page) =>
  weakMemo((heading: Passage): string[] => {
    const [title] = heading.sentences();
    const features = sensesNear("heading", title, isAgent);
    for (const token of title?.tokens.slice(0, 6) ?? []) {
      if (token.kind === "run") addRun(features, "heading", token.word.slice(0, 8));
      else features.push(`heading:${formOf(token, sensesOf(token, isAgent))}`);
    }
    return features;
  }),
);

export function shapeOf(passage: Passage | undefined): string {
  if (!passage) return "nothing";
  if (passage.kind === "fence")
    return isProseFence(passage) ? "text fence" : /sh$/.test(languageOf(passage)) ? "shell" : "code";
  if (passage.kind !== "paragraph") return passage.block.level === 1 ? "title" : passage.kind;
  if (isTitle(passage)) return "bold line";
  const list = passage.item?.parent;
  return !list ? "paragraph" : list.ordered ? "numbered item" : list.parent ? "inner bullet" : "bullet";
}

export const sizeOf = (count: number): number => Math.min(6, Math.floor(Math.log2(count + 1)));

const CALL_SYNTAX = /subagent_type|\b(?:Task|Agent)\(|\bprompt\W{0,3}[:=]/i;

export function fileKindOf({ document: { file }, defines }: Page): string {
  const folder = /(?:^|\/)(references?|workflows|prompts|templates|commands|steps)\/[^/]*$/.exec(file)?.[1];
  return defines?.kind ?? (isRulesFile(file) ? "rules" : isNamedAsGuide(file) ? "a guide" : (folder ?? "other"));
}

const fileFeatures = weakMemo((page: Page): string[] => [
  `file:${fileKindOf(page)}`,
  `file:speaks of sub-agents ${sizeOf(page.document.text.split(/ub-?agent/, 17).length - 1)}`,
]);

const PAST_WORKER = 6;

/** What comes long after "spawn a subagent", or after its colon, is the task, and says nothing of whether it is given. */
function endOfOrder(sentence: Sentence, senses: readonly (readonly Sense[])[]): number | undefined {
  const isVerb = (at: number): boolean =>
    senses[at]?.includes("LAUNCH") === true || (senses[at]?.[0] === "CALL" && sentence.clauseOf(at).verb === at);
  const verb = senses.findIndex((_, at) => isVerb(at) && sentence.tokens[at]?.kind === "word");
  const worker = verb < 0 ? -1 : senses.findIndex((some, at) => at > verb && some.some(isWorker));
  if (worker < 0) return undefined;
  const rest = sentence.tokens.slice(worker + 1, worker + 1 + PAST_WORKER);
  const colon = rest.findIndex(({ word }, at) => word === ":" && !senses[worker + at]?.includes("TYPE_KEY"));
  return worker + 1 + (colon < 0 ? PAST_WORKER : colon + 1);
}

/** The sentence's own words, and what the grammar says of each worker and each verb of launching. */
function wordFeatures({ sentence }: Candidate, page: Page, shape: string): string[] {
  const allSenses = sentence.tokens.slice(0, MOST_TOKENS).map((token) => sensesOf(token, page.isAgent));
  const senses = allSenses.slice(0, endOfOrder(sentence, allSenses));
  const tokens = sentence.tokens.slice(0, senses.length);
  const forms = tokens.map((token, at) => formOf(token, senses[at] as Sense[]));
  const classes = forms.map((form, at) => senses[at]?.join("+") || form);
  const features = [
    `opens:${forms[0]}`,
    `opens:${classes[0]} ${classes[1] ?? "END"}`,
    `opens:${classes[0]} in ${shape}`,
  ];
  const last = tokens.findLast(({ kind }) => kind !== "mark");
  if (last?.kind === "run") features.push(...[1, 2, 3, 4].map((length) => `ends:${last.word.slice(-length)}`));
  else features.push(`ends:${classes[tokens.indexOf(last as Token)]}`);

  for (const [at, token] of tokens.entries()) {
    if (token.kind === "run") addRun(features, "word", token.word);
    else features.push(`word:${forms[at]}`);
    for (const sense of senses[at] as Sense[]) {
      features.push(`word:${sense}`);
      if (sense === "PARALLEL" || sense === "OUTPUT") continue;
      const kind = isWorker(sense) ? "worker" : sense;
      features.push(`pair:${forms[at - 1] ?? "START"} ${kind}`, `pair:${kind} ${forms[at + 1] ?? "END"}`);
      if (sense === "PROMPT" || sense === "SKILL") continue;
      const clause = sentence.clauseOf(at);
      const polarity = polarityOf(sentence, at);
      const stance = polarity === "positive" ? clause.mood : polarity;
      features.push(`clause:${kind} in ${stance}`);
      if (kind !== "worker") {
        features.push(`pair:${forms[at]} ${classes[at + 1] ?? "END"}`, `clause:${forms[at]} in ${stance}`);
        continue;
      }
      features.push(
        `pair:${classes[at - 1] ?? "START"} ${forms[at]}`,
        `pair:${forms[at]} ${classes[at + 1] ?? "END"}`,
        `pair:${classes[at - 2] ?? "START"} _ worker`,
        `pair:worker _ ${classes[at + 2] ?? "END"}`,
        `clause:${sense} in ${stance}`,
        `clause:worker in ${stance} in ${shape}`,
        `clause:worker in ${clause.link} clause`,
      );
      const verbSense = senses[clause.verb]?.[0];
      if (stance === "order" && clause.verb < at && (verbSense === "LAUNCH" || verbSense === "CALL"))
        features.push(`verb:orders ${verbSense} of a worker`, `verb:orders ${verbSense} in ${shape}`);
      if (token.text === page.defines?.name) features.push("word:its own name");
      if (clause.verb >= 0 && clause.verb < at && polarity === "positive")
        features.push(
          `verb:${forms[clause.verb]}`,
          `verb:${classes[clause.verb]} ${sense}`,
          `verb:${sizeOf(at - clause.verb)} away`,
        );
    }
  }
  const said = [...new Set(senses.flat())];
  const stances = new Set(said.map((sense) => (isWorker(sense) ? "worker" : sense)));
  features.push(`senses:${said.slice(0, 3).join(" ")}`, `senses:${[...stances].sort().join(" ")} in ${shape}`);
  if (!stances.has("worker")) features.push(`senses:no worker`, `senses:no worker for ${said[0]}`);
  for (const sense of said) features.push(`senses:${sense} in ${shape}`);
  return features;
}

/** What follows the candidate, which shows whether a brief or a call is at hand. */
function nextFeatures({ passage, sentence }: Candidate, page: Page): string[] {
  const sentences = passage.sentences();
  const following = sentences[indexAt(sentences, sentence.start) + 1];
  const next = passage.next();
  const leads = /[:：][*_]{0,2}$/.test(sentence.text) ? "colon" : following ? "sentence" : "stop";
  const after = following && passage.kind !== "paragraph" ? "line" : listAfter(passage) ? "list" : shapeOf(next);
  const features = [`before:${leads}`, `before:${after}`, `before:${leads} and ${after}`];
  // A block may be the brief, whose words must not decide: adding a guard to it would change the sites.
  const neighbour =
    following ?? (next?.kind === "paragraph" || next?.kind === "heading" ? next.sentences()[0] : undefined);
  features.push(...sensesNear("next", neighbour, page.isAgent));
  if (next?.kind === "paragraph" && passage.kind === "heading")
    features.push(`before:a line and ${shapeOf(next.next())}`);
  const ahead = page.document.text.slice(sentence.end, sentence.end + 300);
  if (addressesWorker(ahead)) features.push("before:words to a worker");
  if (CALL_SYNTAX.test(ahead)) features.push("before:a call or a prompt");
  return features;
}

export function featuresOf(candidate: Candidate, page: Page): Set<string> {
  const { passage, sentence } = candidate;
  const shape = shapeOf(passage);
  const place = indexAt(passage.sentences(), sentence.start);
  const section = sectionKindAt(page.outline, sentence.start);
  const features = [
    ...fileFeatures(page),
    ...wordFeatures(candidate, page, shape),
    ...nextFeatures(candidate, page),
    `shape:${shape}`,
    `shape:sentence ${sizeOf(place)} of ${shape}`,
    `shape:length ${sizeOf(sentence.tokens.length)}`,
    `section:${section}`,
    `section:${isNumbered(passage.heading) ? "numbered" : passage.heading ? shapeOf(passage.heading) : "none"}`,
  ];
  if (place === 0 && isNumberedWorker(passage))
    features.push("shape:numbered worker", `shape:numbered worker in ${shape}`);
  if (isConditional(sentence)) features.push("clause:conditional");
  if (sentence.text.startsWith("**")) features.push(`shape:bold start of ${shape}`);
  if (passage.text.startsWith("[ ]") || passage.text.startsWith("[x]")) features.push("shape:checklist");
  if (passage.kind === "fence" && addressesWorker(passage.text.slice(0, Math.min(600, sentence.start - passage.start))))
    features.push("shape:inside words to a worker");
  if (passage.kind !== "heading" && passage.heading) features.push(...headingFeatures(page)(passage.heading));
  const leadIn = leadInOf(passage);
  if (leadIn && leadIn !== passage.heading)
    features.push(...sensesNear("lead-in", leadIn.sentences().at(-1), page.isAgent));
  return new Set(features);
}
