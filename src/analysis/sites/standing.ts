import { groupBy, indexBy } from "../../model/collections.ts";
import { lazy } from "../../model/lazy.ts";
import { isInNumberedList, isNumbered, type Passage } from "../../text/passages.ts";
import { anyOf } from "../../text/search.ts";
import { sectionKindAt } from "../../text/sections.ts";
import { countWords } from "../../text/tokens.ts";
import { agentKey, agentsOf, type Draft, hasExactBrief, isWrittenOut } from "./draft.ts";
import { fileKindOf, shapeOf } from "./features.ts";
import type { Page } from "./page.ts";
import { stemsOf } from "./vocabulary.ts";

// How a launch stands among the others of its page. A summary, a reminder or a manual's sample reads like an order,
// and shows itself by its place and by a fuller launch of the same worker.

/** The fewest words of a prompt that is no stub. A manual's sample commands have a few too. */
const WORDS_OF_PROMPT = { call: 4, cli: 8 };

/** A marked brief, or a call or command with its prompt written out, is a site by its form. */
export const isCertain = ({ kind, prompts }: Draft): boolean =>
  kind === "block" ||
  (kind !== undefined &&
    prompts.some(({ briefs }) =>
      briefs.some(({ doubt, text }) => !doubt && countWords(text) >= WORDS_OF_PROMPT[kind]),
    ));

const anyWordForAgent = lazy(() => new RegExp(anyOf([...stemsOf("AGENT"), "Task", "teammate"]), "i"));

function briefOf({ prompts, templates }: Draft): string {
  const briefs = prompts.flatMap((prompt) => prompt.briefs);
  const written = briefs.filter(({ form }) => form !== "prose");
  if (written.length > 0) return written.some(({ doubt }) => !doubt) ? "a written prompt" : "a likely prompt";
  return templates.length > 0 ? "a template" : briefs.length > 0 ? "a described brief" : "no brief";
}

const isInStep = (section: Passage | undefined): boolean =>
  section !== undefined && (isNumbered(section) || /^\W*\S+ ?-?\d/.test(section.text) || isInStep(section.heading));

/** The features of each draft, in order. */
export function standingsOf(page: Page, drafts: readonly Draft[]): string[][] {
  const strengthOf = (draft: Draft): number =>
    draft.confidence + Number(hasExactBrief(draft) || draft.kind !== undefined);
  const bestOf = (some: readonly Draft[]): Draft => some.reduce((a, b) => (strengthOf(b) >= strengthOf(a) ? b : a));
  const bests = <Key>(groups: Map<Key, Draft[]>): Map<Key, Draft> =>
    new Map([...groups].map(([key, some]) => [key, bestOf(some)]));
  const byAgent = bests(indexBy(drafts, (draft) => agentsOf(draft).map(agentKey)));
  const byTopic = bests(indexBy(drafts, ({ topic }) => topic));
  const bySection = bests(groupBy(drafts, ({ section }) => section));
  const byOuterSection = bests(groupBy(drafts, ({ section }) => section?.heading));
  const best = drafts.length > 0 ? bestOf(drafts) : undefined;
  const hasSteps = drafts.some(({ section, confidence }) => confidence > 0.5 && isInStep(section));
  const prompted = new Map(
    drafts
      .filter(({ prompts }) => prompts.some(isWrittenOut))
      .flatMap((draft) => agentsOf(draft).map((name) => [agentKey(name), draft] as const)),
  );
  const speaksOfAgents =
    drafts.some(({ kind, agents }) => kind || agents.length > 0) || anyWordForAgent().test(page.document.text);
  const commands = drafts.filter(({ kind }) => kind === "cli").length;

  return drafts.map((draft, at) => {
    const { kind = "order", confidence, passage, section } = draft;
    const names = agentsOf(draft);
    const worker = names.some(({ name }) => page.isAgent(name))
      ? "a defined agent"
      : names.length > 0
        ? "a named worker"
        : "no name";
    const brief = briefOf(draft);
    const isVague = !hasExactBrief(draft) && worker !== "a defined agent";
    const isOutdone = (other: Draft | undefined): boolean =>
      other !== undefined && strengthOf(other) > strengthOf(draft) + 0.2;
    const opening =
      (section?.block.level ?? 1) === 1 && !isInNumberedList(passage) && passage.start < page.document.text.length / 5;
    const facts = {
      "in a numbered step": isInStep(section),
      "in a numbered list": isInNumberedList(passage),
      "in the opening lines": opening,
      "outside the steps that hold launches": hasSteps && !isInStep(section),
      "its agent has a fuller launch":
        names.length > 0 && names.every((name) => isOutdone(byAgent.get(agentKey(name)))),
      "its agent is launched again": names.length > 0 && names.every((name) => byAgent.get(agentKey(name)) !== draft),
      "its role has a fuller launch": draft.topic.some((word) => isOutdone(byTopic.get(word))),
      "its section has a fuller launch": isOutdone(bySection.get(section)),
      "a section below has a fuller launch": section !== undefined && isOutdone(byOuterSection.get(section)),
      "the page has a fuller launch": isOutdone(best),
      "the best launch of the page": best === draft,
      "close above another": (drafts[at + 1]?.start ?? Number.POSITIVE_INFINITY) - draft.end < 200 && isVague,
      "said more than once": draft.starts > 1,
      "one of many commands": kind === "cli" && commands > 5,
      "no word for a worker": !draft.namesWorker,
      "no word for an agent on the page": !speaksOfAgents && !hasExactBrief(draft),
      "the entry of an option": /^\W{1,3}--\w/.test(passage.text),
      "a later launch of its agent has a prompt":
        names.some((name) => (prompted.get(agentKey(name))?.start ?? 0) > draft.start) &&
        !draft.prompts.some(isWrittenOut),
      "only a title": draft.isOnlyTitle,
      "a placeholder in the command": kind === "cli" && /<[\w -]+>/.test(draft.directive),
      "only a label": !draft.hasVerb,
    };
    const holding = Object.entries(facts).flatMap(([fact, holds]) => (holds ? fact : []));
    // Each step up counts on top of those below it.
    const levels =
      kind === "order" ? [0.2, 0.3, 0.45, 0.6, 0.75, 0.9, 0.97, 0.99].filter((level) => confidence >= level) : [];
    return [
      ...levels.map((level) => `words:over ${level}`),
      ...holding.map((fact) => `place:${fact}`),
      ...(isVague ? holding.map((fact) => `place:vague and ${fact}`) : []),
      `form:${kind}`,
      `form:${kind} with ${brief}`,
      `form:${kind} with ${worker}`,
      `form:${brief} for ${worker}`,
      `form:${kind} in ${fileKindOf(page)}`,
      `form:${kind} in ${shapeOf(passage)}`,
      `form:${kind} in ${sectionKindAt(page.outline, passage.start)}`,
    ];
  });
}
