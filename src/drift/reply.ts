import type { HookAnswer } from "../harness/hook-events.ts";
import type { Context } from "../hook/context.ts";
import { lastMessage } from "../hook/transcript.ts";
import { listOf } from "../model/wording.ts";
import { acceptedBy } from "./contract/proposals.ts";
import { decide } from "./decide.ts";
import { CHOICES, type Choice, readPause } from "./pauses.ts";
import { outcomeReport } from "./report.ts";
import { dropNeedlessCopies } from "./revert/changes.ts";

const NUMBERED = /^(?:option\s+|#)?([123])(?:\s*[.):,—–-](?!\d)|\s|$)\s*(?:(proceed|defer|revert)\b[\s.:,—–-]*)?/i;
const BY_NAME = /^(proceed|defer|revert)(?:\s*[.!]?$|\s*[:,—–-]\s*|\s+(?=because\b))/i;
/** "1 more thing", "3 tests fail". */
const COUNTS =
  /^\d\s+(?:(?:more|other|last|of|quick|small|new)\b|(?:\w+\s+)?(?:thing|test|error|file|issue|question|bug|warning|line|case|check)s?\s+(?:is|are|was|were|still|fail\w*|left|remain\w*|broke\w*|ha[sv]e?|need\w*)\b)/i;
const EXPLAINS = /^\d[.)]?\s+(?:because|since|please|and|then|for|it|that|we|i)\b/i;

/** The choice that a prompt makes, if it is an answer and not a new request that happens to start with a number. */
export function readReply(prompt: string): { choice: Choice; note: string } | undefined {
  const text = prompt.trim();
  const named = BY_NAME.exec(text);
  if (named) return { choice: named[1]?.toLowerCase() as Choice, note: text.slice(named[0].length) };
  const [opening, digit, name] = NUMBERED.exec(text) ?? [];
  const choice = CHOICES[Number(digit) - 1];
  if (!opening || !choice || (name && name.toLowerCase() !== choice)) return undefined;
  const note = text.slice(opening.length);
  const isList = /(?:^|\s)[2-4][.)]\s/.test(note);
  // Reverting changes files, so "3. Add a spinner" must not pass for it.
  const runsOn = !name && (choice === "revert" ? /^\d[.)]?\s+\w/ : /^\d\s+\w/).test(text);
  if (isList || (runsOn && (choice === "proceed" ? COUNTS.test(text) : !EXPLAINS.test(text)))) return undefined;
  return { choice, note };
}

/** Settles the pauses since the user last spoke. Gives an answer only if the prompt was a reply to one. */
export function onPrompt(context: Context, prompt: string): HookAnswer | undefined {
  const { session, state } = context;
  const spoke = session.entries.findLastIndex(({ is }) => is === "prompt" || is === "reply");
  const ids = session.entries.slice(spoke + 1).flatMap((entry) => (entry.is === "pause" ? [entry.id] : []));
  const pauses = [...new Set(ids.reverse())].flatMap((id) => readPause(state, id) ?? []);
  const open = pauses.filter(({ decision }) => !decision || decision.by === "default");
  const reply = open.length > 0 ? readReply(prompt) : undefined;

  // A reply answers the latest pause alone, so that nothing is approved unseen.
  const unanswered = open.slice(reply ? 1 : 0);
  for (const pause of unanswered)
    if (!pause.decision) decide(context, pause, "defer", "default", "the user did not choose");
  if (!reply || !open[0]) {
    dropNeedlessCopies(session, session.all("prompt").length + 1);
    const accepted = open.length === 0 ? acceptedBy(prompt, () => lastMessage(context)) : "";
    if (accepted) session.record({ is: "accepted", text: accepted, byPrompt: true });
    return undefined;
  }

  const outcome = outcomeReport(decide(context, open[0], reply.choice, "reply", reply.note));
  const others =
    unanswered.length > 0
      ? `\nAlso deferred: pause ${listOf(unanswered.map(({ id }) => String(id)).reverse(), 10)}; see \`briefcheck drift\`.`
      : "";
  const next =
    reply.choice === "proceed" ? "You may now repeat that action." : "Do not do it. Go on with the original task.";
  return {
    toUser: `briefcheck: ${outcome}${others}`,
    toAgent: `briefcheck: the user chose to ${reply.choice}. ${outcome}${others}\n${next}`,
  };
}
