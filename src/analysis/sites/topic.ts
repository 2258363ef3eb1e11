import { isA } from "../../text/lexicon.ts";
import type { Sentence } from "../../text/sentences.ts";
import { sensesOf, sensesOfWord } from "./vocabulary.ts";

/** Said of any worker or prompt, so they tell none from another. */
const COMMON =
  /^(?:tools?|step|phase|general|purpose|type|speciali[sz]ed|appropriate|relevant|selected|remaining|additional|fresh|new|separate|independent|single|dedicated|background|foreground|named|exactly|following|same|next|only|focused|two|three|four|five|haiku|sonnet|opus|task|worker|workers)$/;

const isTelling = (word: string): boolean =>
  word.length > 2 &&
  !COMMON.test(word) &&
  !(["determiner", "preposition", "and", "condition", "subordinator", "adverb"] as const).some((name) =>
    isA(name, word),
  ) &&
  sensesOfWord(word).every((sense) => sense === "ROLE");

/** The words that tell one worker from another, cut short so that "investigator" is "investigation" too. */
export const topicOf = (text: string): string[] =>
  (text.slice(0, 600).match(/[A-Z]?[a-z]{2,}|[A-Z]{3,}/g) ?? [])
    .map((word) => word.toLowerCase())
    .filter(isTelling)
    .map((word) => word.replace(/(?:er|or|ing)?s?$/, "").slice(0, 6));

/** The same, of what an order calls its worker: "tide" and "critic" in "spawn a tide critic per basin". */
export function workerTopicOf({ tokens }: Sentence): string[] {
  const senses = tokens.map((token) => sensesOf(token, () => false)[0]);
  const verb = senses.findIndex((sense) => sense === "LAUNCH" || sense === "CALL");
  const rest = tokens.slice(verb + 1, verb + 9);
  const end = rest.findIndex(
    ({ kind, word }, at) => at > 0 && (kind === "mark" || isA("preposition", word) || isA("subordinator", word)),
  );
  return topicOf(
    rest
      .slice(0, end < 0 ? undefined : end)
      .map(({ text }) => text)
      .join(" "),
  );
}
