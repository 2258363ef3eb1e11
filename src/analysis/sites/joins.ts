import { isInside, isNumbered, isTitle, listAfter, type Passage } from "../../text/passages.ts";
import { agentKey, type Start } from "./draft.ts";
import { isNumberedWorker } from "./names.ts";
import { CUTS } from "./score.ts";
import { workerTopicOf } from "./topic.ts";

/** What decides whether a later start is more of the same launch. */
export interface Meeting {
  readonly starts: readonly Start[];
  readonly last: Start;
  readonly later: Start;
  /** The group has its prompt, or its call. */
  readonly isComplete: boolean;
  /** The later start has a prompt of its own. */
  readonly hasOwnPrompt: boolean;
}

function namesOther({ starts, later }: Meeting): boolean {
  const known = new Set(starts.flatMap(({ agents }) => agents.map(agentKey)));
  return known.size > 0 && later.agents.some((agent) => !known.has(agentKey(agent)));
}

/** After "spawn a tide critic", "spawn a wind auditor" is another launch. */
function hasOtherRole({ starts, later }: Meeting): boolean {
  const [own = [], ...known] = [later, ...starts].map(({ sentence }) => (sentence ? workerTopicOf(sentence) : []));
  const isNamed = later.agents.length > 0 || starts.some(({ agents }) => agents.length > 0);
  return !isNamed && own.length > 0 && known.flat().length > 0 && !known.flat().some((word) => own.includes(word));
}

const isAnnounced = ({ starts }: Meeting): boolean => starts.every(({ passage }) => isTitle(passage));

/** In the list that the order leads into. */
export function isListed({ starts, later }: Pick<Meeting, "starts" | "later">): boolean {
  return starts.some(({ passage }) => {
    const list = listAfter(passage);
    return list !== undefined && isInside(later.passage, list) && !(isTitle(passage) && list.ordered);
  });
}

const isShortCall = ({ formal, passage, start, end }: Start): boolean =>
  formal?.kind === "call" && !passage.text.slice(start - passage.start, end - passage.start).includes("\n");

/** It opens with its worker, and not with a verb. */
const isWorkerLabel = ({ passage, agents }: Start): boolean =>
  isNumberedWorker(passage) || (agents[0] !== undefined && agents[0].at - passage.start <= 2);

/** Two items of one list, or two cases with a label each. */
const areSiblings = (a: Passage, b: Passage): boolean =>
  a.item
    ? a.item !== b.item && a.item.parent === b.item?.parent
    : [a, b].every(({ text }) => /^\*\*[^*\n]{1,80}(?:\*\* ?[:—–-]|:\*\*)/.test(text));

const isFaint = (starts: readonly Start[]): boolean => starts.every(({ confidence }) => confidence < CUTS.firmSentence);

const OPENS_ANOTHER =
  /^\W*(?:then|next|afterwards?|otherwise|if|when|after|once|for the)\b|\b(?:another|a second|a third)\b/i;

interface Join {
  readonly isSame: boolean;
  fits(meeting: Meeting): boolean;
}
const same = (fits: Join["fits"]): Join => ({ isSame: true, fits });
const other = (fits: Join["fits"]): Join => ({ isSame: false, fits });

/** The first row that fits decides. If none does, the later words only remark on the launch. */
const JOINS: readonly Join[] = [
  // Calls of one line and no prompt, in one block or one to an item.
  same(
    ({ last, later, hasOwnPrompt }) =>
      isShortCall(last) &&
      isShortCall(later) &&
      !hasOwnPrompt &&
      (later.passage === last.passage || later.passage.previous() === last.passage),
  ),
  // The workers listed under one order. Those with a full brief each are parted later.
  same((meeting) => !meeting.later.formal && isWorkerLabel(meeting.later) && isListed(meeting)),
  // A second prompt, so that one worker's guard never covers another.
  other(({ isComplete, hasOwnPrompt }) => isComplete && hasOwnPrompt),
  same(({ last, later }) => later.passage === last.passage && later.passage.kind === "paragraph"),
  // Faint words that bring nothing of their own.
  same(
    ({ later, hasOwnPrompt }) =>
      isFaint([later]) && !hasOwnPrompt && later.agents.length === 0 && later.passage.kind !== "heading",
  ),
  other(({ last, later }) => last.formal?.kind === "cli" || (later.formal?.kind === "cli" && last.agents.length > 0)),
  // "Spawn agents in parallel:", and beneath it "use the log-reader agent to…".
  same(
    (meeting) => isListed(meeting) && (meeting.later.agents.length > 0 || !meeting.later.passage.item?.parent?.ordered),
  ),
  // A call right below an order is that order's, whatever each calls the worker.
  same(({ last, later }) => !last.formal && later.formal !== undefined && later.passage.previous() === last.passage),
  other(namesOther),
  // Faint words and firm ones, neither with its prompt yet, are about one launch.
  same(
    ({ starts, later, isComplete }) =>
      !isComplete &&
      later.passage.kind !== "heading" &&
      isFaint([later]) !== isFaint(starts) &&
      !areSiblings((starts.at(-1) as Start).passage, later.passage),
  ),
  same(({ starts, later }) => later.formal !== undefined && starts.every(({ formal }) => !formal)),
  same((meeting) => !meeting.isComplete && isAnnounced(meeting)),
  other(({ later }) => later.formal !== undefined),
  // "Always spawn these:" and "spawn these if needed:" name no workers to tell apart.
  same(
    ({ isComplete, starts, later }) =>
      !isComplete &&
      isTitle(later.passage) &&
      later.passage.kind !== "heading" &&
      !isWorkerLabel(later) &&
      !isNumbered(later.passage) &&
      [later, ...starts].every(({ agents }) => agents.length === 0),
  ),
  other(({ last, later }) => areSiblings(last.passage, later.passage)),
  // An order that was waiting for its prompt.
  same(
    (meeting) =>
      !meeting.isComplete && meeting.hasOwnPrompt && (isWorkerLabel(meeting.later) || !hasOtherRole(meeting)),
  ),
  other(
    (meeting) =>
      meeting.later.passage.kind === "heading" ||
      hasOtherRole(meeting) ||
      OPENS_ANOTHER.test(meeting.later.sentence?.text ?? ""),
  ),
];

export const isSameLaunch = (meeting: Meeting): boolean => JOINS.find((join) => join.fits(meeting))?.isSame ?? true;
