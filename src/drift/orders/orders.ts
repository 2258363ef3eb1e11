import { isA } from "../../text/lexicon.ts";
import { type Outline, outlineOfText } from "../../text/outline.ts";
import { leadInOf, type Passage } from "../../text/passages.ts";
import { polarityOf } from "../../text/polarity.ts";
import { sectionKindAt } from "../../text/sections.ts";
import { Sentence } from "../../text/sentences.ts";
import type { Token } from "../../text/tokens.ts";
import type { Said } from "../contract/contract.ts";
import { isIn } from "../lists.ts";
import { ACTS } from "./acts.ts";
import { AUTHORS, addressedVerbs, FILLERS, isKnownVerb, LIGHT } from "./verbs.ts";

// What a text tells the agent to do. A word gives no order by occurring: it must be a verb that is addressed to the agent.

export interface Order {
  /** With its particle: "tear-down". */
  readonly verb: string;
  readonly isBan: boolean;
  /** The words of its direct object, without determiners. Empty for "it". */
  readonly object: readonly string[];
  /** Each phrase after that, with its preposition first. */
  readonly phrases: readonly (readonly string[])[];
  /** What "it" may stand for: the words before it, back to the start of the sentence before. */
  readonly context: readonly string[];
  /** It stands in a plan, a ticket or a skill, where most verbs describe a program. */
  readonly isInDocument: boolean;
}

export interface Reading {
  readonly orders: readonly Order[];
  /** The commands that it says to run, as typed. */
  readonly commands: readonly string[];
}

const PARTICLES = "up down out back off in on live rid";
const PRONOUNS = "it this that them these those everything all both";
const RUNNABLE = "script workflow pipeline job target task command step sh yml";
const NOT_NOW = "later tomorrow myself ourselves eventually someday often";
/** The labels of a tool's own output, which people paste. */
const PASTED =
  /^(?:[❯$%>⏺⎿]\s|\[[^\]]{2,40}\]\s|(?:hint|error|warning|fatal|remote|info|usage|help|tip|todo|npm \w+)\b!?:)/i;

function orderOf(
  given: string,
  complement: readonly string[],
  rest: Omit<Order, "verb" | "object" | "phrases">,
): Order {
  let [verb, words] = [given, complement.filter((word) => !isIn(FILLERS, word))];
  const particle = words.findIndex((word, at) => at < 6 && isIn(PARTICLES, word) && isKnownVerb(`${verb}-${word}`));
  if (particle >= 0)
    [verb, words] = [`${verb}-${words[particle]}`, words.toSpliced(particle, words[particle] === "rid" ? 2 : 1)];
  if (verb === "force" && /^push/.test(words[0] ?? "")) [verb, words] = ["force-push", words.slice(1)];
  const forced = words.findIndex((word) => /^(?:force|--force\S*|-f|force-with-lease|forcefully)$/.test(word));
  if (verb === "push" && forced >= 0)
    [verb, words] = ["force-push", words.filter((word, at) => at !== forced && word !== "with")];

  const groups: string[][] = [[]];
  for (const word of words) {
    if (isA("preposition", word) || /^(?:onto|off|live|online|globally)$/.test(word)) groups.push([word]);
    else if (!isA("determiner", word) && !isIn(PRONOUNS, word) && !isIn("up me us", word)) groups.at(-1)?.push(word);
  }
  const [object = [], ...phrases] = groups;
  return { verb, object, phrases, ...rest };
}

/** "Run the deploy script" and "use terraform to apply it" order the act that they name. */
function namedAct({ verb, object, phrases, ...rest }: Order): Order[] {
  if (!isIn(LIGHT, verb)) return [];
  const named = isIn("go proceed", verb) ? (phrases.find(([link]) => link === "with")?.slice(1) ?? []) : object;
  const words = named.flatMap((word) => word.replace(/(?<=deploy)ment/, "").split(/[/:.]+/)).filter(Boolean);
  const forced = words.indexOf("force");
  const at =
    forced >= 0 ? forced : words.findLastIndex((word, index) => index < 4 && isKnownVerb(word) && !isIn(LIGHT, word));
  const after = words.slice(at + 1).filter((word) => !isIn(RUNNABLE, word));
  if (at < 0 || after.some((word) => /^(?:tests?|specs?|checks?|lint|docs?|notes|--dry-run|--help)$/.test(word)))
    return [];
  const order = orderOf(words[at] as string, [...after, ...(at > 0 ? ["with", ...words.slice(0, at)] : [])], rest);
  return [{ ...order, phrases: [...order.phrases, ...phrases] }];
}

const wordsOf = (tokens: readonly Token[]): string[] =>
  tokens.flatMap(({ kind, word }) => (kind === "mark" ? [] : word.split(/\s+/)));

function readSentence(
  sentence: Sentence,
  previous: Sentence | undefined,
  voice: Said["voice"],
  isInDocument: boolean,
): Reading {
  const { tokens, text, start } = sentence;
  const orders: Order[] = [];
  const commands: string[] = [];
  if (PASTED.test(text)) return { orders, commands };
  // A line, or a prompt, that is nothing but a command.
  if (tokens.length === 1 && tokens[0]?.kind === "code") commands.push(tokens[0].text);
  else if (voice === "user" && !previous) commands.push(text);

  for (const { at, word, complement, isOffered } of addressedVerbs(sentence, voice === "proposal")) {
    const words = wordsOf(complement);
    if (words.some((part) => isIn(NOT_NOW, part))) continue;
    // "Main needs a force push".
    if (word === "needs") words.push("to", tokens[at - 1]?.word ?? "");
    const isRuledOut =
      polarityOf(sentence, at) !== "positive" ||
      tokens[at - 1]?.word === "don't" ||
      isIn("no nothing", tokens[at + 1]?.word ?? "");
    const isBan = isRuledOut && !/^why (?:don't|not)/i.test(text);
    const context = wordsOf([...(previous?.tokens ?? []), ...tokens.slice(0, at)]).slice(-60);
    const order = orderOf(word, words, { isBan, context, isInDocument: isInDocument && !isOffered });
    orders.push(order, ...namedAct(order));
    if (isBan) continue;

    const runs = isIn(`${LIGHT} call`, order.verb);
    for (const [index, { kind, text: command }] of tokens.entries()) {
      if (index <= at || (kind !== "code" && kind !== "quote")) continue;
      const isMeans = runs || (!isIn(AUTHORS, word) && isIn("with using via running :", tokens[index - 1]?.word ?? ""));
      if (isMeans && polarityOf(sentence, index) === "positive") commands.push(command);
    }
    if (runs) commands.push(text.slice((tokens[at] as Token).end - start).replace(/^[\s:]+|[.!]$/g, ""));
  }
  return { orders, commands };
}

/** Whether what follows a lead-in is for the agent to do, and not pasted, or what some program is to do. */
function introducesSteps(leadIn: Passage | undefined, isFence: boolean, isInDocument: boolean): boolean {
  const sentence = leadIn?.kind === "paragraph" ? leadIn.sentences().at(-1) : undefined;
  if (!sentence) return true;
  const words = sentence.tokens.map(({ word }) => word);
  const verbs = sentence.clauses.flatMap(({ verb }) => (verb >= 0 ? verb : []));
  if (verbs.some((verb) => polarityOf(sentence, verb) !== "positive")) return !isFence && !sentence.text.endsWith(":");
  if (verbs.some((verb) => isIn(`${LIGHT} follow`, words[verb] ?? "") || isIn(ACTS.deploy.sure, words[verb] ?? "")))
    return true;
  const describes = words.some((word) =>
    /^(?:that|which|should|will|says?|said|output|error|got|shows?|readme|docs?)$/.test(word),
  );
  return isFence
    ? isInDocument && !describes && !isIn(AUTHORS, words[verbs[0] ?? -1] ?? "")
    : !(describes && sentence.text.endsWith(":"));
}

const isStep = (outline: Outline, passage: Passage, isInDocument: boolean): boolean =>
  /^(?:paragraph|fence)$/.test(passage.kind) &&
  /^(?:step|advice)$/.test(sectionKindAt(outline, passage.start)) &&
  introducesSteps(leadInOf(passage), passage.kind === "fence", isInDocument);

const LONGEST_OPTION = 400;

export function readOrders(said: Said): Reading {
  // People fence what they paste with three quote marks too.
  const outline = outlineOfText(`\n${said.text.replace(/"""/g, "\n```\n")}`);
  // A long message of the agent's is mostly explanation, apart from what it offers to do.
  const isInDocument = said.voice === "document" || (said.voice === "proposal" && said.text.length > LONGEST_OPTION);
  const readings = outline.all().flatMap((passage): Reading[] => {
    if (!isStep(outline, passage, isInDocument)) return [];
    if (passage.kind === "fence") return [{ orders: [], commands: passage.text.replaceAll("\\\n", " ").split("\n") }];
    // In a chat, a line break often stands for a full stop.
    const sentences = passage
      .sentences()
      .flatMap((sentence) =>
        isInDocument || sentence.text.split("\n").some((line) => line.length > 70)
          ? sentence
          : sentence.text.split("\n").map((line) => new Sentence(line.trim())),
      );
    return sentences.map((sentence, at) =>
      readSentence(sentence, sentences[at - 1] ?? passage.previous()?.sentences().at(-1), said.voice, isInDocument),
    );
  });
  return { orders: readings.flatMap(({ orders }) => orders), commands: readings.flatMap(({ commands }) => commands) };
}
