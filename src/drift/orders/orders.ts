import { isA } from "../../text/lexicon.ts";
import { type Outline, outlineOfText } from "../../text/outline.ts";
import { leadInOf, type Passage } from "../../text/passages.ts";
import { polarityOf } from "../../text/polarity.ts";
import { sectionKindAt } from "../../text/sections.ts";
import { Sentence } from "../../text/sentences.ts";
import type { Token } from "../../text/tokens.ts";
import type { Said } from "../contract/contract.ts";
import { ACTS, has, isVerbOf } from "./acts.ts";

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
/** Verbs whose object names the act: "run the deploy", "do a force push". */
const LIGHT = "run rerun re-run do execute try retry trigger kick-off start perform use need needs finish redo";
const TOOLS = "git npm cargo docker kubectl helm terraform";
const RUNNABLE = "script workflow pipeline job target task command step";
/** What is ordered after one of these and a "to" or "that" is the job of the thing that gets written. */
const AUTHORS =
  "write add create make build implement document explain describe show tell update change extend generate draft teach";
const FILLERS =
  "please pls now again too also first then thanks asap already right away straight directly ahead just quickly manually yourself";
const FINITE =
  /^(?:fail(?:s|ed)|broke|breaks|work(?:s|ed)|hangs|crash(?:es|ed)|looks|seems|takes|took|keeps|gives|throws|returns|succeeded|went|didn't|did|wasn't)$/;
const POSTPONES = /^(?:later|tomorrow|myself|ourselves|eventually|someday)$/;
/** The labels of a tool's own output, which people paste. */
const PASTED =
  /^(?:[❯$%>⏺⎿]\s|\[[^\]]{1,40}\]\s|(?:hint|error|warning|fatal|remote|info|usage|help|tip|todo|npm \w+)\b!?:)/i;

/** Ways to ask that leave the verb out of first place. */
const WISH = String.raw`(?:^| )(?:(?:(?:we|you|i)(?: \w+ly| just| still| also| now)? (?:need|have|want|ought)|(?:we|i)(?:'d| would) like|^need|time|ok|okay|fine|free|allowed|permission|welcome|go-ahead|try|forget|is) to|(?:can|could|shall) (?:we|you|u)|(?:we|you) (?:should|can|may|must)|why (?:don't|not)(?: you| we)?|help me|go|lets|let's|let us|mind)$`;
const OFFER = `(?:^| )(?:(?:shall|should|can|may) (?:i|we)|(?:me|like|want|ready|going|is|be) to|i (?:can|could|will|would)|i'll|i'd|suggest|recommend|propose)$`;
/** "I want this deployed", "get it merged", "it needs to be published". */
const WANTED_DONE =
  /(?:^| )(?:(?:i|we)(?:'d| would)? (?:want|need|like)|get|have|(needs?(?: to be)?|(?:has|have) to be|should be|must be|can be))$/;

const isKnownVerb = (word: string): boolean =>
  has(`${LIGHT} rebase amend squash`, word) || Object.values(ACTS).some((wording) => isVerbOf(wording, word));

/** "deployed", "merging", "shipped" and "torn" as their plain verbs. */
function plainFormOf(word: string): string | undefined {
  const stem = word === "torn" ? "tear" : /^(.{3,}?)(?:ed|ing)$/.exec(word)?.[1];
  return (
    stem &&
    [stem, `${stem}e`, stem.slice(0, -1)].find((verb) => isKnownVerb(verb) || verb === "tear" || verb === "roll")
  );
}

const isFiller = (word: string): boolean => has(FILLERS, word) || isA("adverb", word);
const joins = (word: string): boolean => word === "," || isA("and", word);

function wordsBefore(tokens: readonly Token[], at: number): string {
  while (
    at > 0 &&
    /^(?:please|just|also|now|then|first|maybe|probably|finally|safely|quickly)$/.test(tokens[at - 1]?.word ?? "")
  )
    at--;
  return tokens
    .slice(Math.max(0, at - 5), at)
    .map(({ word }) => word)
    .join(" ");
}

/** Whether the verb at `at` is addressed to the agent. `last` is the verb of the order before it in the sentence. */
function isAddressed(sentence: Sentence, at: number, last: number, voice: Said["voice"]): boolean {
  const { tokens } = sentence;
  const clause = sentence.clauseOf(at);
  const before = wordsBefore(tokens, at);
  const between = tokens.slice(last + 1, at).map(({ word }) => word);
  const isAuthored =
    last >= 0 &&
    has(AUTHORS, tokens[last]?.word ?? "") &&
    between.some((word) => /^(?:to|that|which|how|:)$/.test(word) && (word !== "to" || isVerbAfter(between, word)));
  if (isAuthored && !(tokens[at - 1]?.word === "then" || has(LIGHT, tokens[at]?.word ?? ""))) return false;
  if (voice === "proposal" && new RegExp(OFFER).test(before)) return true;
  if (clause.link === "condition" || clause.link === "dependent") return false;
  const asksAbout = tokens.slice(0, at).some(({ word }) => /^(?:how|what|whether|where)$/.test(word));
  if (new RegExp(WISH).test(before)) return !asksAbout && (!before.endsWith("is to") || voice !== "user");
  // "Use kubectl to apply it", "kubectl apply it".
  if (between.at(-1) === "to" && has("use ssh log", tokens[last]?.word ?? "")) return true;
  if (at === clause.from + 1 && has(TOOLS, before.split(" ").at(-1) ?? "") && clause.mood !== "question") return true;
  if (tokens[at]?.word === "needs" && clause.mood !== "question") return true;
  if (last < 0 && clause.link !== "start" && clause.mood === "statement" && at > 2) return false;
  if (/(?:^| )(?:don't|do not|never)$/.test(before)) return true;
  if (clause.verb === at && (clause.mood === "order" || clause.mood === "option")) return !(asksAbout && last < 0);
  if (
    last >= 0 &&
    (joins(before.split(" ").at(-1) ?? "") ||
      /[+&]\s*$/.test(sentence.text.slice(0, (tokens[at] as Token).start - sentence.start)))
  )
    return true;
  // Terse orders open with verbs that no lexicon lists: "redeploy", "force push please", "ssh in".
  const opening = tokens.slice(clause.from, at);
  return (
    clause.mood !== "question" &&
    opening.every(
      ({ kind, word }) =>
        kind === "mark" ||
        isFiller(word) ||
        /^(?:yeah|yep|sure|and|great|good|cool|thanks|actually|don't|not|never)$/.test(word),
    )
  );
}

const isVerbAfter = (words: readonly string[], link: string): boolean =>
  words.some((word, at) => word === link && (isA("verb", words[at + 1]) || isKnownVerb(words[at + 1] ?? "")));

/** The words that belong to a verb: up to the next clause or verb, without those that are ruled out. */
function complementOf(sentence: Sentence, at: number): Token[] {
  const { tokens } = sentence;
  const words: Token[] = [];
  for (let next = at + 1; next < tokens.length && words.length < 40; next++) {
    const token = tokens[next] as Token;
    const clause = sentence.clauseOf(next);
    const opensClause = clause.from === next && clause.link !== "aside" && token.word !== ")";
    const following = tokens[next + 1]?.word ?? "";
    if (opensClause || isA("negator", token.word) || /^(?:instead|rather|so|once)$/.test(token.word)) break;
    const isPurpose = token.word === "to" && !isA("preposition", tokens[next + 2]?.word);
    if ((joins(token.word) || isPurpose) && isKnownVerb(following)) break;
    // After a comma, a list goes on and a remark does not.
    const isRemark = (): boolean =>
      tokens.slice(next, next + 6).some(({ word }) => isA("auxiliary", word) || /'(?:s|ll|re)$/.test(word));
    if (token.word === "," && (words.length === 0 || isRemark())) break;
    if (token.kind !== "mark") words.push(token);
  }
  return words;
}

function orderOf(
  given: string,
  complement: readonly string[],
  rest: Omit<Order, "verb" | "object" | "phrases">,
): Order {
  let [verb, words] = [given, complement.filter((word) => !has(FILLERS, word))];
  const particle = words.findIndex((word, at) => at < 6 && has(PARTICLES, word) && isKnownVerb(`${verb}-${word}`));
  if (particle >= 0)
    [verb, words] = [`${verb}-${words[particle]}`, words.toSpliced(particle, words[particle] === "rid" ? 2 : 1)];
  if (verb === "force" && /^push/.test(words[0] ?? "")) [verb, words] = ["force-push", words.slice(1)];
  const forced = words.findIndex((word) => /^(?:force|--force\S*|-f|force-with-lease|forcefully)$/.test(word));
  if (verb === "push" && forced >= 0)
    [verb, words] = ["force-push", words.filter((word, at) => at !== forced && word !== "with")];

  const groups: string[][] = [[]];
  for (const word of words) {
    if (isA("preposition", word) || /^(?:onto|off|live|online|globally)$/.test(word)) groups.push([word]);
    else if (!isA("determiner", word) && !has(PRONOUNS, word) && !has("up me us", word)) groups.at(-1)?.push(word);
  }
  const [object = [], ...phrases] = groups;
  return { verb, object, phrases, ...rest };
}

/** "Run the deploy script" and "use terraform to apply it" order the act that they name. */
function namedAct({ verb, object, phrases, ...rest }: Order): Order[] {
  if (!has(LIGHT, verb)) return [];
  const words = object.flatMap((word) => word.split(/[/:.]+/)).filter(Boolean);
  const forced = words.indexOf("force");
  const at =
    forced >= 0 ? forced : words.findLastIndex((word, index) => index < 4 && isKnownVerb(word) && !has(LIGHT, word));
  const after = words.slice(at + 1).filter((word) => !has(`${RUNNABLE} sh yml`, word));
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
  { voice }: Said,
  isInDocument: boolean,
): Reading {
  const { tokens } = sentence;
  const orders: Order[] = [];
  const commands: string[] = [];
  if (PASTED.test(sentence.text)) return { orders, commands };
  // A command on a line of its own.
  if (tokens.length === 1 && tokens[0]?.kind === "code") commands.push(tokens[0].text);
  let last = -1;
  for (const [at, { kind, word }] of tokens.entries()) {
    if (kind !== "word") continue;
    const before = wordsBefore(tokens, at);
    const inflected = plainFormOf(word);
    const isVerb =
      isA("verb", word) || isKnownVerb(word) || has("force tear roll spin stand bring shut kick back", word);
    if (!isVerb && !inflected) {
      if (sentence.clauseOf(at).verb === at && sentence.clauseOf(at).mood === "order") last = at;
      continue;
    }
    const complement = complementOf(sentence, at);
    let words = wordsOf(complement);
    if (inflected && !isVerb) {
      const wish = tokens.findLastIndex(
        (_, end) => end <= at && at - end < 7 && WANTED_DONE.test(wordsBefore(tokens, end)),
      );
      const isPassive = wish === at && WANTED_DONE.exec(before)?.[1] !== undefined;
      const isWished = last === wish - 1 || /(?:want|need|like)$/.test(wordsBefore(tokens, wish));
      const hasOwnObject = isA("determiner", tokens[at - 1]?.word) && !has(PRONOUNS, tokens[at - 1]?.word ?? "");
      const isCaused =
        wish >= 0 && wish < at && word.endsWith("ed") && isWished && !hasOwnObject && !isA("determiner", words[0]);
      const isGerund =
        word.endsWith("ing") &&
        (/(?:^| )(?:mind|try)$/.test(before) || (voice === "proposal" && /(?:suggest|recommend|with)$/.test(before)));
      const clause = sentence.clauseOf(at);
      if (
        !(isPassive || isCaused || isGerund) ||
        (isPassive && (clause.mood === "question" || clause.link === "condition" || clause.link === "dependent"))
      )
        continue;
      const subject = tokens.slice(isPassive ? clause.from : wish, isGerund ? wish : at);
      words = [
        ...wordsOf(subject).filter((part) => !/^(?:needs?|has|have|should|must|can|to|be|force)$/.test(part)),
        ...words,
      ];
      if (tokens[at - 1]?.word === "force") words.push("force");
    } else {
      const isSubject = complement.some(
        (token) => token.kind === "word" && (FINITE.test(token.word) || isA("auxiliary", token.word)),
      );
      const isRelative = complement.some(({ word: part }, index) => index > 0 && /^(?:that|i|we|you|it)$/.test(part));
      if ((isSubject && !isRelative) || !isAddressed(sentence, at, last, voice)) continue;
    }
    last = at;
    if (words.some((part) => POSTPONES.test(part))) continue;
    const isOffered = voice === "proposal" && (new RegExp(OFFER).test(before) || sentence.text.endsWith("?"));
    const isInvited = /why (?:don't|not)/.test(before);
    const isBan =
      !isInvited &&
      (polarityOf(sentence, at) !== "positive" ||
        before.endsWith("don't") ||
        /^(?:nothing|no)$/.test(tokens[at + 1]?.word ?? ""));
    if (word === "needs") words.push("to", tokens[at - 1]?.word ?? "");
    const context = wordsOf([...(previous?.tokens ?? []), ...tokens.slice(0, at)]).slice(-60);
    const order = orderOf(isVerb ? word : (inflected as string), words, {
      isBan,
      context,
      isInDocument: isInDocument && !isOffered,
    });
    orders.push(order, ...namedAct(order));
    const isMeans = (index: number): boolean =>
      has(`${LIGHT} call`, order.verb) ||
      (!has(AUTHORS, word) && /^(?:with|using|via|running|:)$/.test(tokens[index - 1]?.word ?? ""));
    for (const [index, token] of tokens.entries()) {
      const isCommand = index > at && (token.kind === "code" || token.kind === "quote") && isMeans(index);
      if (isCommand && !isBan && polarityOf(sentence, index) === "positive") commands.push(token.text);
    }
    if (has(LIGHT, word) && !isBan)
      commands.push(sentence.text.slice((tokens[at] as Token).end - sentence.start).replace(/^[\s:]+|[.!]$/g, ""));
  }
  // A prompt that is nothing but a command.
  if (voice === "user" && !previous) commands.push(sentence.text);
  return { orders, commands };
}

/** Whether what follows a lead-in is for the agent to do, and not pasted, or what some program is to do. */
function introducesSteps(leadIn: Passage | undefined, isFence: boolean, isInDocument: boolean): boolean {
  const sentence = leadIn?.kind === "paragraph" ? leadIn.sentences().at(-1) : undefined;
  if (!sentence) return true;
  const words = sentence.tokens.map(({ word }) => word);
  const verbs = sentence.clauses.flatMap(({ verb }) => (verb >= 0 ? verb : []));
  if (verbs.some((verb) => polarityOf(sentence, verb) !== "positive")) return !isFence && !sentence.text.endsWith(":");
  if (verbs.some((verb) => has(`${LIGHT} follow`, words[verb] ?? "") || has(ACTS.deploy.sure, words[verb] ?? "")))
    return true;
  const describes = words.some((word) =>
    /^(?:that|which|should|will|says?|said|output|error|got|shows?|readme|docs?)$/.test(word),
  );
  return isFence
    ? isInDocument && !describes && !has(AUTHORS, words[verbs[0] ?? -1] ?? "")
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
      readSentence(sentence, sentences[at - 1] ?? passage.previous()?.sentences().at(-1), said, isInDocument),
    );
  });
  return { orders: readings.flatMap(({ orders }) => orders), commands: readings.flatMap(({ commands }) => commands) };
}
