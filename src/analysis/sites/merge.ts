import type { Block } from "../../model/document.ts";
import { isInside, isUnder, type Passage, sectionOf } from "../../text/passages.ts";
import { countBefore } from "../../text/search.ts";
import type { PassedOver, Prompt, Start } from "./draft.ts";
import { isListed, isSameLaunch } from "./joins.ts";
import { isNumberedWorker } from "./names.ts";
import { addressesWorker } from "./templates.ts";

// A procedure speaks of one launch several times: in a title, in an order, in the call, and in remarks afterwards.

/** The starts of one launch, and the passages that go on about it. */
export interface Group {
  readonly starts: Start[];
  readonly reach: Passage[];
  /** Those written out in its reach. */
  readonly prompts: Prompt[];
}

type PromptReader = (passage: Passage) => readonly Prompt[];

/** The most passages between an order and its brief. */
const MAX_REACH = 24;
/** The same, where each numbered worker of a group has a brief. */
const MAX_GROUP_REACH = 200;
const STEP_TAG = /^<\/?(?:step|phase|process)\b/i;

/** The item of a numbered list that holds a passage, however deep in bullets. */
function stepOf({ item }: Passage): Block | undefined {
  while (item && !item.parent?.ordered) item = item.parent?.parent;
  return item;
}

/** Whether a passage is past the section, or the numbered step, in which a launch was ordered. */
function isPast(passage: Passage, order: Passage): boolean {
  if (passage.kind === "rule" || STEP_TAG.test(passage.text)) return true;
  const section = sectionOf(order);
  if (passage.kind === "heading") {
    const isBelow = section !== undefined && section.block.level > 1 && isUnder(passage, section);
    return !isBelow && !(isNumberedWorker(passage) && !isNumberedWorker(section ?? order));
  }
  const step = stepOf(order);
  return step?.parent !== undefined && isInside(passage, step.parent) && !isInside(passage, step);
}

/** A brief may tell its worker to make a call or run an agent. */
const isQuotedIn = ({ passage, start, formal }: Start): boolean =>
  formal?.kind !== "block" &&
  (passage.kind === "quote" ||
    (passage.kind === "fence" && addressesWorker(passage.text.slice(0, start - passage.start))));

const firstOffset = ({ briefs }: Prompt): number => briefs[0]?.start ?? 0;

function hasOwnPrompt({ formal, passage, start }: Start, promptsIn: PromptReader): boolean {
  if (formal) return formal.prompts.some((prompt) => firstOffset(prompt) >= start);
  if (promptsIn(passage).some((prompt) => firstOffset(prompt) >= start)) return true;
  const next = passage.kind === "fence" || passage.kind === "table" ? undefined : passage.next();
  // A title may have one sentence between itself and its block.
  const block = passage.kind === "heading" && next?.kind === "paragraph" ? next.next() : next;
  return block !== undefined && block.kind !== "paragraph" && promptsIn(block).length > 0;
}

/** The passages that may go on about a launch. The group grows while they are read. */
function* reachOf({ starts, reach }: Group): Iterable<Passage> {
  const { passage: first, formal } = starts[0] as Start;
  yield first;
  if (first.kind === "table" || (first.kind === "fence" && !formal)) return;
  let limit = MAX_REACH;
  for (let passage = first.next(); passage && reach.length < limit; passage = passage.next()) {
    const order = starts.findLast((later) => !isListed({ starts: starts.slice(0, 3), later })) as Start;
    if (isPast(passage, order.passage)) return;
    if (isNumberedWorker(passage)) limit = Math.min(reach.length + MAX_REACH, MAX_GROUP_REACH);
    yield passage;
  }
}

/** One launch has at most this many starts, so that the work does not grow as their square. */
const MAX_STARTS = 60;

/** Groups a page's starts, which are in order, into launches. What a prompt tells its worker is no start of the host. */
export function merge(
  starts: readonly Start[],
  promptsIn: PromptReader,
): { groups: Group[]; passedOver: PassedOver[] } {
  const groups: Group[] = [];
  const passedOver: PassedOver[] = [];
  const holdsLaunch = new Set(starts.flatMap((start) => (start.formal && !isQuotedIn(start) ? start.passage : [])));
  /** The number of the first start that is in no group, and where the text of the last prompt or call ends. */
  let [next, covered] = [0, 0];

  function passOverCovered(): void {
    for (let start = starts[next]; start && start.start < covered; start = starts[++next])
      passedOver.push({ start: start.start, end: start.end, reason: "it is part of a brief", isUnsure: false });
  }

  function add(group: Group): void {
    const start = starts[next++] as Start;
    group.starts.push(start);
    if (start.formal) covered = start.end;
  }

  /** Takes in a passage's prompts and starts, in order. False once it meets the start of another launch. */
  function read(group: Group, passage: Passage): boolean {
    const isCalled = (): boolean => group.starts.some((start) => start.formal && hasOwnPrompt(start, promptsIn));
    const from = Math.max(covered, (group.starts[0] as Start).start);
    const prompts = holdsLaunch.has(passage) || isCalled() ? [] : promptsIn(passage);
    let taken = countBefore(prompts, (prompt) => firstOffset(prompt) < from);
    for (;;) {
      passOverCovered();
      const [later, prompt] = [starts[next], prompts[taken]];
      if (prompt && (!later || firstOffset(prompt) <= later.start)) {
        group.prompts.push(prompt);
        covered = Math.max(covered, prompt.briefs[0]?.end ?? 0);
        taken++;
        continue;
      }
      if (!later || later.start >= passage.end) return true;
      const meeting = {
        starts: group.starts,
        last: group.starts.at(-1) as Start,
        later,
        isComplete: group.prompts.length > 0 || isCalled(),
        hasOwnPrompt: hasOwnPrompt(later, promptsIn),
      };
      if (group.starts.length === MAX_STARTS || !isSameLaunch(meeting)) return false;
      add(group);
    }
  }

  while (next < starts.length) {
    const group: Group = { starts: [], reach: [], prompts: [] };
    groups.push(group);
    add(group);
    for (const passage of reachOf(group)) {
      if (passage.end <= covered && group.reach.length > 0) continue;
      const goesOn = read(group, passage);
      if (goesOn || group.reach.length === 0) group.reach.push(passage);
      if (goesOn) continue;
      // The section that holds the next launch is that launch's.
      const title = passage.heading ? group.reach.indexOf(passage.heading) : -1;
      if (title > 0) group.reach.length = title;
      break;
    }
    passOverCovered();
  }
  return { groups, passedOver };
}
