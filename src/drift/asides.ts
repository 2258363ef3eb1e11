import { existsSync } from "node:fs";
import type { Replacement } from "../harness/hook-events.ts";
import { lazy } from "../model/lazy.ts";
import { concerns, isNamedIn, type Target } from "./boundaries.ts";
import type { Contract } from "./contract/contract.ts";
import { namedPaths } from "./contract/named-paths.ts";
import { type Admission, admissionsIn, givesGrounds } from "./excuses.ts";
import { isTest } from "./file-kinds.ts";
import { reshapingIn } from "./reshaping.ts";
import { affirms, plainText, sharedTopics, topicsOf } from "./words.ts";

export interface Edit {
  readonly target: Target;
  readonly replacements: readonly Replacement[];
  /** The agent's last message, and its description of the call. */
  readonly said: string;
  /** The agents have already worked on this file. */
  isTouched(): boolean;
  /** An earlier pause was about this same message. */
  wasPausedFor(): boolean;
}

const ASKS_TO_RESHAPE =
  /\b(?:refactor|clean|tid[yi]|moderni[sz]|reorgani[sz]|restructur|renam|simplif|reformat|format (?:the|all|every)|formatting|dedup|lint|migrate|convert|extract|consolidat|rewrit|improve|polish|readab|code style|warnings|prettier|eslint|ruff|clippy|upgrade|review(?:er|ers|'s)? comments|feedback|nits|merg|conflict|rebas)/gi;
const INVITES_ASIDES =
  /\b(?:anything else|whatever else|any other \w+|anything) (?:that )?you (?:notice|find|see|spot)|\bfeel free to (?:clean|refactor|fix|improve|tidy)/gi;
/** Noticing one more of these is the job, where the task is about them. */
const CHORE = /^(?:typo|unus|dead|outdat|duplicat|inconsisten)/;
/** Unless they are announced as an addition, these most often describe the fix. */
const MAY_BE_A_STEP = /simplif|dedup|renam/i;
const IS_ADDED = /\b(?:also|too|as well|while|cleaner|clearer|nicer|readab|ugly|messy|hard to)/i;
const ADDS_TESTS = /\b(?:add|writ)\w* [^.]{0,30}\btests?\b/i;
/** A plan made mostly of the task's own words is the task. */
const MOSTLY = 0.6;

/** Why an edit is an aside to the task, if it is one. */
export function asideIn(edit: Edit, { requests: spoken, background }: Contract): string | undefined {
  const { target, replacements } = edit;
  const { relative } = target;
  const said = plainText(edit.said);
  const [reshaping, admissions] = [reshapingIn(relative, replacements), admissionsIn(said)];
  if (!reshaping && admissions.length === 0) return undefined;
  const requests = spoken.length > 0 ? background() : [];
  const asks = (phrase: RegExp): boolean => requests.some((text) => affirms(text, phrase));
  const mayReshape = lazy(
    () =>
      requests.length === 0 || isTest(relative) || !existsSync(`${target.root}/${relative}`) || asks(ASKS_TO_RESHAPE),
  );
  const isRelated = lazy(() => edit.isTouched() || requests.some((text) => concerns(text, target)));

  function concernsThisEdit({ kind, plan, followsOtherWork }: Admission): boolean {
    if (kind !== "excuse" && mayReshape()) return false;
    if (isRelated() && (target.formats || kind === "reshape")) return false;
    if (isTest(relative) && ADDS_TESTS.test(plan)) return false;
    const topics = topicsOf(plan);
    const asked = sharedTopics(topics, topicsOf(requests.join(" ")));
    if (asked.length > MOSTLY * topics.size || asks(INVITES_ASIDES)) return false;
    if (kind === "extra" && asked.some((topic) => CHORE.test(topic))) return false;
    if (kind === "reshape" && !reshaping && MAY_BE_A_STEP.test(plan) && !IS_ADDED.test(plan)) return false;
    if (namedPaths(plan).length > 0) return isNamedIn(plan, target, ["write", "use", "read"]);
    if (!isRelated() || reshaping) return true;
    // In a file of the task's own, the edit may be the real work that the message announced as well.
    const changed = topicsOf(replacements.map(({ from, to }) => `${from} ${to}`).join(" "));
    return (
      sharedTopics(topics, changed).some((topic) => !asked.includes(topic)) ||
      !(followsOtherWork || edit.wasPausedFor())
    );
  }

  const admission = admissions.find(concernsThisEdit);
  if (admission?.kind === "reshape") {
    return `the task asks for no refactor of ${relative}, and the agent says "${admission.sentence}"`;
  }
  if (admission) return `the agent itself calls this change to ${relative} an aside: "${admission.sentence}"`;

  if (!reshaping || mayReshape() || isRelated() || givesGrounds(said)) return undefined;
  const isNamed = reshaping.names.some((name) => name.length > 3 && requests.some((text) => text.includes(name)));
  return isNamed ? undefined : `the task asks for no refactor of ${relative}, and the edit ${reshaping.how}`;
}
