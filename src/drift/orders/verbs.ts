import { isA } from "../../text/lexicon.ts";
import type { Sentence } from "../../text/sentences.ts";
import type { Token } from "../../text/tokens.ts";
import { isIn } from "../lists.ts";
import { ACTS, isVerbOf } from "./acts.ts";

// Which verbs of a sentence are addressed to the agent.

export interface Verb {
  /** The number of its token. */
  readonly at: number;
  /** In its plain form. */
  readonly word: string;
  /** Its object and the phrases after that. */
  readonly complement: readonly Token[];
  /** The agent itself offered to do it. */
  readonly isOffered: boolean;
}

/** Verbs whose object names the act: "run the deploy", "do a force push". */
export const LIGHT =
  "run rerun re-run do execute try retry trigger kick-off start perform use need needs finish redo go proceed";
/** What follows one of these and a "to" or "that" is the job of the thing that gets written. */
export const AUTHORS =
  "write add create make build implement document explain describe show tell update change extend generate draft";
export const FILLERS = `please pls now again too also first then thanks asap already right away straight directly ahead just quickly
  manually yourself maybe probably finally safely actually yeah yep sure great good cool`;
/** Verbs that mean an act only with the word that follows. */
const HALVES = "force tear roll spin stand bring shut kick back";
const FINITE =
  /^(?:fail(?:s|ed)|broke|breaks|work(?:s|ed)|hangs|crash(?:es|ed)|looks|seems|takes|took|keeps|gives|throws|returns|went|did(?:n't)?)$/;

export const isKnownVerb = (word: string): boolean =>
  isIn(`${LIGHT} rebase amend squash`, word) || Object.values(ACTS).some((wording) => isVerbOf(wording, word));

/** "deployed", "merging", "shipped" and "torn" as their plain verbs. */
function plainFormOf(word: string): string | undefined {
  const stem = word === "torn" ? "tear" : /^(.{3,}?)(?:ed|ing)$/.exec(word)?.[1];
  return stem && [stem, `${stem}e`, stem.slice(0, -1)].find((verb) => isKnownVerb(verb) || isIn(HALVES, verb));
}

// Each of these is tested on the words before a verb.
/** The verb is reported, asked about or hoped for. */
const REMOTE =
  /^(?:why (?!don't|not)|did|does|who)\b|\b(?:how|what|whether|where|says?|said|prints?|reads)\b|\b(?:so that(?: \S+){0,3}|so (?:we|i) can|except)$/;
const WISH =
  /(?:^| )(?:(?:(?:we|you|i)(?: \w+)? (?:need|have|want|ought)|(?:we|i)(?:'d| would) like|^need|time|ok|okay|fine|free|allowed|permission|try|forget|(?:job|task|step) is) to|(?:can|could|shall) (?:we|you|u)|(?:we|you) (?:should|can|may|must)|why (?:don't|not)(?: you| we)?|help me|go|let'?s|let us|don't|do not|never)$/;
const OFFER =
  /(?:^| )(?:(?:shall|should|can|may) (?:i|we)|(?:me|like|want|ready|going) to|i (?:can|could|will|would)|i'll|i'd|suggest|recommend|propose)$/;
/** "Use kubectl to apply it", "kubectl apply it". */
const BY_TOOL = /(?:^| )(?:use|ssh|log) (?:\S+ ){1,3}to$|^(?:git|npm|cargo|docker|kubectl|helm|terraform)$/;
/** "It needs to be published". */
const PASSIVE = /(?:^| )(?:needs?(?: to be)?|(?:has|have) to be|(?:should|must|can) be)(?: force)?$/;
/** "I want this deployed", "get it merged". */
const CAUSED =
  /(?:(?:^| )(?:i|we)(?:'d| would)? (?:want|need|like)|(?:^|(?:^| )(?:and|then|,|you|we|let'?s|to) )get) (?:it|this|that|them|everything|(?:the|this|my|our)(?: \S+){1,3})$/;

const joins = (word: string): boolean => word === "," || isA("and", word);

/** The words that belong to a verb: up to the next clause or verb, without those that are ruled out. */
function complementOf(sentence: Sentence, at: number): Token[] {
  const { tokens } = sentence;
  const words: Token[] = [];
  for (let next = at + 1; next < tokens.length && words.length < 40; next++) {
    const token = tokens[next] as Token;
    const { from, link } = sentence.clauseOf(next);
    const opensClause = from === next && link !== "aside" && token.word !== ")";
    if (opensClause || isA("negator", token.word) || isIn("instead rather so once", token.word)) break;
    const isPurpose = token.word === "to" && !isA("preposition", tokens[next + 2]?.word);
    if ((joins(token.word) || isPurpose) && isKnownVerb(tokens[next + 1]?.word ?? "")) break;
    // After a comma, a list goes on and a remark does not.
    const isFiniteVerb = ({ word }: Token): boolean => isA("auxiliary", word) || /'(?:s|ll|re)$/.test(word);
    if (token.word === "," && (words.length === 0 || tokens.slice(next, next + 6).some(isFiniteVerb))) break;
    if (token.kind !== "mark") words.push(token);
  }
  return words;
}

/** "Deploy to prod failed" and "deploy keys need rotating" open with a noun. */
function isSubject(complement: readonly Token[]): boolean {
  const words = complement.map(({ kind, word }) => (kind === "word" ? word : ""));
  const [first = "", second = ""] = words;
  if (/[^s]s$/.test(first) && !isA("determiner", first) && (isA("verb", second) || second === "need")) return true;
  const relative = words.findIndex((word, at) => at > 0 && isIn("that i we you it", word));
  return words
    .slice(0, relative < 0 ? undefined : relative)
    .some((word) => FINITE.test(word) || isA("auxiliary", word));
}

/** Whether a plain verb is an order. `last` is the order before it in the sentence, and `before` the words before it. */
function isOrder(sentence: Sentence, at: number, last: Verb | undefined, before: string): boolean {
  const { tokens } = sentence;
  const { verb, mood, link, from } = sentence.clauseOf(at);
  const word = tokens[at]?.word ?? "";
  const between = tokens.slice((last?.at ?? at) + 1, at).map((token) => token.word);
  if (last && tokens[at - 1]?.word !== "then" && !isIn(LIGHT, word)) {
    const opensJob = (part: string, index: number): boolean =>
      isIn("that which how", part) ||
      (isIn("to for", part) && (isA("verb", between[index + 1]) || isKnownVerb(between[index + 1] ?? "")));
    if (isIn(AUTHORS, last.word) && between.some(opensJob)) return false;
    if (between.includes(":") && !isIn(LIGHT, last.word)) return false;
  }
  if (link === "condition" || link === "dependent") return false;
  // "When I build it, deploy it and reload, the feed is empty" tells what the user did.
  const isTold = tokens.some(
    (token, index) => index < at && /^when/.test(token.word) && isIn("i we", tokens[index + 1]?.word ?? ""),
  );
  if (isTold && tokens.slice(at).some((token) => isA("auxiliary", token.word) || FINITE.test(token.word))) return false;
  if (WISH.test(before)) return true;
  if (mood === "question") return false;
  if (BY_TOOL.test(before) || word === "needs" || (verb === at && mood !== "statement")) return true;
  const gap = sentence.text.slice(0, (tokens[at] as Token).start - sentence.start);
  if (last && (joins(before.split(" ").at(-1) ?? "") || /[+&]\s*$/.test(gap))) return true;
  // Terse orders open with verbs that no lexicon lists, or with a mistyped "please".
  const isLeadIn = (token: Token): boolean =>
    token.kind === "mark" ||
    isIn(FILLERS, token.word) ||
    /^p[leasz]{2,6}$/.test(token.word) ||
    isA("adverb", token.word);
  return link === "start" && tokens.slice(from, at).every(isLeadIn);
}

/** The object of "deployed" or "deploying", if it is asked for. */
function wishedFor(sentence: Sentence, at: number, before: string): readonly Token[] | undefined {
  const { from, mood, link } = sentence.clauseOf(at);
  if (link === "condition" || link === "dependent") return undefined;
  const earlier = sentence.tokens.slice(from, at);
  if (PASSIVE.test(before))
    return mood === "question"
      ? undefined
      : earlier.filter(({ word }) => !isIn("need needs has have should must can to be", word));
  if (sentence.tokens[at]?.word.endsWith("ing")) return /(?:^| )(?:mind|try)$/.test(before) ? [] : undefined;
  return CAUSED.test(before)
    ? earlier.slice(earlier.findLastIndex(({ word }) => isIn("want need like get", word)) + 1)
    : undefined;
}

const WORDS_BEFORE = 20;

/** `isProposal` says that the sentence is the agent's own, and was accepted. */
export function addressedVerbs(sentence: Sentence, isProposal: boolean): Verb[] {
  const { tokens } = sentence;
  const verbs: Verb[] = [];
  for (const [at, token] of tokens.entries()) {
    const word = token.word.replace(/^re-(?=deploy|start|publish)/, "re");
    const isPlain = isA("verb", word) || isKnownVerb(word) || isIn(HALVES, word) || sentence.clauseOf(at).verb === at;
    const plain = isPlain ? word : plainFormOf(word);
    if (token.kind !== "word" || plain === undefined) continue;
    const earlier = tokens.slice(Math.max(0, at - WORDS_BEFORE), at).map((other) => other.word);
    const before = earlier.filter((other) => !isIn(FILLERS, other) || other === "then" || other === "sure").join(" ");
    const isOffered = isProposal && OFFER.test(before);
    const complement = complementOf(sentence, at);
    // In "see what broke, fix it and deploy", the question ends at the comma.
    const scope = verbs.length > 0 && !isIn(AUTHORS, verbs[0]?.word ?? "") ? before.replace(/^.*,/, "") : before;
    if (!isOffered && (isSubject(complement) || (REMOTE.test(scope) && tokens[at - 1]?.word !== "then"))) continue;
    const object = isOffered
      ? []
      : isPlain
        ? isOrder(sentence, at, verbs.at(-1), before)
          ? []
          : undefined
        : wishedFor(sentence, at, before);
    if (object) verbs.push({ at, word: plain, complement: [...object, ...complement], isOffered });
  }
  return verbs;
}
