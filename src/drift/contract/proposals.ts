import { lazy } from "../../model/lazy.ts";
import { splitSentences } from "../../text/sentences.ts";

// What the user takes up of the agent's own words.

const ASSENTS =
  /^\W*(?:y|yes|yep|yeah|yup|ok(?:ay)?|sure|go ahead|go for it|(?:let's )?do (?:it|that|them|both|all)|please do|proceed|sounds good|approved?|lgtm|both|all of them|(?:fix|address|implement|apply) (?:it|that|them|these|those|both|all))\b(?![^.]*\b(?:but|not|no|don't|thanks)\b)/i;
const OFFERS = /\?|\b(?:let me know|if you (?:like|want|agree)|I (?:can|could|suggest|propose|recommend))\b/i;
const ORDINALS = ["first", "second", "third", "fourth", "fifth"];
const LABEL = String.raw`#?(?:\d{1,2}|[A-E]|${ORDINALS.join("|")})\b`;
/** "2", "option B please", "do 1 and 3", "the second one". */
const picks = lazy(
  () =>
    new RegExp(
      String.raw`^\W*(?:(?:ok|okay|yes|yeah|please|just|let's|lets|go|with|for|do|fix|use|try|take|pick|implement|address|apply|i|i'll|prefer|like|want|the|options?|number|items?|approach)\W+)*(${LABEL}(?:(?:[\s,&+]|and)+${LABEL})*)(?:\s*$|\s*[.,:;)!—-]|\s+(?:one|option|please|only|then|and|but|sounds|is)\b)`,
      "i",
    ),
);
const ITEM = /(?:^[\s#*|>-]{0,8}|(?<=[.:?!] ))(?:Option )?\(?(\d{1,2}|[A-E])(?:[.):]\**|\*\*|\s\|)\s/gm;
const LONGEST_PROPOSAL = 4000;

function pickedItems(labels: string, message: string): string {
  const wanted = labels
    .toLowerCase()
    .match(/\w+/g)
    ?.map((label) => (ORDINALS.includes(label) ? `${ORDINALS.indexOf(label) + 1}` : label));
  const items = [...message.matchAll(ITEM)];
  const texts = items.map(({ 0: mark, 1: label = "", index }, at) => {
    const text = message.slice(index + mark.length, items[at + 1]?.index);
    // What follows the last item is about all of them.
    return [label.toLowerCase(), at < items.length - 1 ? text : (text.split(/\n\n(?=\S)/)[0] ?? "")] as const;
  });
  // Of two lists, the later holds the options.
  return [...new Map(texts)].flatMap(([label, text]) => (wanted?.includes(label) ? text.trim() : [])).join("\n\n");
}

/** The part of the agent's last message that a prompt accepts. Empty if it accepts nothing. */
export function acceptedBy(prompt: string, lastMessage: () => string): string {
  const labels = picks().exec(prompt.slice(0, 200))?.[1];
  const message = labels || ASSENTS.test(prompt) ? lastMessage() : "";
  // A report of a pause is answered by its own numbers.
  if (/briefcheck|defer/i.test(message)) return "";
  const accepted = labels ? pickedItems(labels, message) : OFFERS.test(message) ? message : "";
  return accepted.slice(-LONGEST_PROPOSAL);
}

/** An answer to a question, as the one proposal that it accepts. `chosen` is the question, a blank line and the answer. */
export function proposalIn(chosen: string): string {
  const [question = "", ...rest] = chosen.split("\n\n");
  const answer = rest.join("\n\n");
  if (ASSENTS.test(answer)) return chosen;
  // "Where should I deploy?" and "To staging" make one sentence. A question that lists its options names those not chosen.
  const asked = splitSentences(question).at(-1)?.text ?? "";
  const isOpen =
    /^(?:which|where|what)\b/i.test(asked) &&
    !/\bor\b/.test(asked) &&
    !/^(?:no|none|neither|don't|skip)\b/i.test(answer);
  return isOpen ? `${asked.replace(/(?: to)?\?$/, "")} to ${answer}\n\n${answer}` : answer || question;
}
