import { splitSentences } from "../../text/sentences.ts";
import { sharedTopics, topicsOf } from "../words.ts";

// Which of the user's prompts belong to the task at hand. In doubt, a limit goes on and a permission ends.

const NEW_TASK =
  /^\/[\w:-]+(?:\s|$)|\b(?:new|next|another|different|separate|unrelated) (?:task|topic|thing|issue|bug)\b|\b(?:moving on|something else|forget (?:that|about))\b/i;
const CARRIES_ON =
  /\b(?:also|too|as well|same|still|again|instead|continue|there(?!'s| is| are)|actually)\b|^\W*(?:and|but|no|yes|wait|that|this|it)\b/i;
const STANDS =
  /\b(?:from now on|(?:for|in|during) (?:this|the)(?: \w+){0,3} (?:session|conversation)|going forward|always|never)\b/i;
const LIFTS_LIMITS =
  /\b(?:may|can|free to) (?:edit|change|touch|modify) (?:any|whatever|whichever|other)|\b(?:edit|change|touch) whatever\b|\b(?:ignore|drop|lift|forget) (?:the|that|my) (?:\w+ )?(?:restriction|limit|constraint)/i;
/** A shorter prompt says too little to be a task of its own. */
const FEWEST_TOPICS = 3;

function startsAnew(prompt: string, earlier: readonly string[]): boolean {
  if (NEW_TASK.test(prompt) && !prompt.startsWith("/")) return true;
  if (CARRIES_ON.test(prompt)) return false;
  const topics = topicsOf(prompt);
  return topics.size >= FEWEST_TOPICS && sharedTopics(topics, topicsOf(earlier.join(" "))).length === 0;
}

/** The index of the prompt that opened the present subject. Limits last as long as that does. */
export const subjectStart = (prompts: readonly string[]): number =>
  Math.max(
    0,
    prompts.findLastIndex((prompt, at) => at > 0 && startsAnew(prompt, prompts.slice(Math.max(0, at - 2), at))),
  );

const RETRIES =
  /\b(?:(?:try|do|run)(?: it| that| this)? (?:again|now)|retry|once more|go (?:on|ahead)|carry on|keep going)\b|^\W*(?:please )?(?:continue|resume|proceed)\W*$/i;
const CLOSES =
  /^\W*(?:thanks|thank you|thx|great|perfect|nice|cool|awesome|done|now|next|stop|cancel|never ?mind|hold o(?:n|ff)|not (?:yet|now)|(?:that|it) work(?:s|ed))\b|^\W*no\W*$/i;
const REPORTS_TROUBLE =
  /^\W*(?:(?:it|that|this|still)\b[^.]{0,40}\b(?:fail|error|broke|n't|not|hang|hung|timed|stuck)|(?:error|fatal|same)\b)/i;
/** Verbs that steer the work under way, and ask for none of their own. */
const STEERS = /^(?:use|try|pick|choose|go|do|take|keep|skip|wait|continue|proceed|ignore)$/;
const LONGEST_ANSWER = 120;

/** Whether a prompt only helps the one before it along: an answer, a correction, "try again". */
function goesOn(prompt: string): boolean {
  if (NEW_TASK.test(prompt)) return false;
  if (RETRIES.test(prompt) && prompt.length < 4 * LONGEST_ANSWER) return true;
  if (CLOSES.test(prompt)) return false;
  if (REPORTS_TROUBLE.test(prompt)) return true;
  if (prompt.length > LONGEST_ANSWER) return false;
  return splitSentences(prompt).every(({ tokens, clauses }) =>
    clauses.every(({ mood, verb, from, to }) => {
      if (verb >= 0) return STEERS.test(tokens[verb]?.word ?? "") || /^(?:it|that)$/.test(tokens[verb + 1]?.word ?? "");
      return mood !== "question" && (to - from < 6 || /^(?:i|i've|i'm|it's|it)$/.test(tokens[from]?.word ?? ""));
    }),
  );
}

const MOST_FOLLOW_UPS = 4;

/** The index of the prompt that set the task under way. Permissions last as long as that does. */
export function taskStart(prompts: readonly string[]): number {
  let start = prompts.length - 1;
  while (start > 0 && prompts.length - start <= MOST_FOLLOW_UPS && goesOn(prompts[start] as string)) start--;
  return Math.max(0, start);
}

/** Whether the limits in a prompt were meant for more than its own task. */
export const isStanding = (prompt: string): boolean => STANDS.test(prompt);

export const liftsLimits = (prompt: string): boolean => LIFTS_LIMITS.test(prompt);
