import {
  lazy,
  matchesOf,
  type Range,
  sectionKindAt,
  sectionOf,
  type Usage,
  usageAt,
  type Wording,
} from "../../src/engine/rule-api.ts";

export interface Question extends Range {
  readonly kind: "tool" | "wait" | "ask";
  /** It comes up only when something is amiss, and ending with the question is a fair way to put it. */
  readonly isFallback: boolean;
}

const PERSON = "(?:the )?(?:user|human|operator)";
const CONSENT = "(?:approval|confirmation|consent|sign-?off|go-ahead|permission)";
/** Each opens with the verb of its order. */
const WAITING = [
  String.raw`(?:wait:? for|await) (?:\w+ )?(?:${PERSON}\b|their \w+|${CONSENT}|(?<=\buser\b[^.\n]{0,80})(?:response|answer|reply|input|selection|choice|decision))`,
  `(?:get|obtain|request|require|ask for) (?:explicit )?(?:${PERSON}(?:'s)? ${CONSENT}|${CONSENT} (?:from ${PERSON}|before))`,
  String.raw`ask (?:for (?:explicit |their )?${CONSENT}\b|(?:first )?before \w+ing\b)|let ${PERSON} (?:choose|pick|select)\b`,
];
const ASKING = [
  String.raw`(?:ask|prompt|interview) ${PERSON}\b(?!'| to (?!confirm|choose|pick|select|approve))`,
  String.raw`(?:confirm|check|clarify) (?:\w+ ){0,3}with ${PERSON}\b`,
  "(?<!: )ask (?:[\\w-]+ ){0,2}clarifying questions? (?:before|first)",
];
/** A wait that is put as a ban or a condition. */
const gates = lazy(
  () =>
    new RegExp(
      String.raw`\b(?:(?:do not|don't|never) (?:proceed|continue) (?:[\w-]+ ){0,4}(?:until|without)|only (?:proceed|continue) (?:after|once)|(?:proceed|continue) only (?:after|once)) (?:explicit )?${PERSON}(?:'s)? (?:has |explicitly )?(?:confirm|approv|respon|answer|repl)`,
      "gi",
    ),
);
const wordings = lazy(() => new RegExp(`\\b(?:(${WAITING.join("|")})|${ASKING.join("|")})`, "gi"));
/** A search that ignores case is slow, and few texts pass this one. */
const MAY_GATE = / (?:until|without|after|once) (?:explicit )?(?:the )?(?:[Uu]ser|human|operator)/;
const CALLS = /^(?:use|call|ask|invoke|present|confirm|prompt|offer|get|gather|clarify)$/;
/** A teammate does get its lead's answer. */
const OF_ANOTHER_AGENT = /\b(?:lead|orchestrator|coordinator|parent|caller|SendMessage)\b/;
const TROUBLE =
  /\b(?:error|edge case|fail|fallback|escalat|uncertain|unclear|ambigu|stuck|blocked|missing|exception|when|if)/i;

function isFallback({ isConditional, passage, sentence, at }: Usage, kind: Question["kind"]): boolean {
  if (isConditional) return true;
  const opening = [sectionOf(passage)?.text, passage.item?.parent?.parent?.children[0]?.text].join(" ");
  const isStop = kind === "ask" && sentence.tokens.slice(0, at).some(({ word }) => word === "stop" || word === "→");
  return (
    isStop ||
    TROUBLE.test(opening) ||
    (kind === "ask" &&
      passage.sentences().some((other) => other.end <= sentence.start && /^\W*(?:if|when)\b/i.test(other.text)))
  );
}

/** In a fence, a step of pseudo-code is told from sample output by its capitals: "WAIT: for the user". */
function isOrder({ passage, sentence, at, verb }: Usage): boolean {
  const token = sentence.tokens[at];
  return passage.kind === "fence"
    ? at === 0 && /^[A-Z]+$/.test(token?.text ?? "")
    : passage.kind === "paragraph" && verb === token?.word;
}

/** The places where a text tells its reader to turn to the user. */
export function* questionsIn({ text, outline }: Wording, tool: string): Iterable<Question> {
  for (let start = text.indexOf(tool); start >= 0; start = text.indexOf(tool, start + 1)) {
    const usage = usageAt(outline(), start);
    if (!usage) continue;
    const end = start + tool.length;
    const isCalled =
      usage.passage.kind === "fence"
        ? /[(:]/.test(text.charAt(end)) || usage.verb === "use"
        : CALLS.test(usage.verb ?? "") || usage.isForeign;
    if (isCalled) yield { start, end, kind: "tool", isFallback: false };
  }
  for (const { index: start, 0: words, 1: waiting } of matchesOf(wordings(), text)) {
    const usage = usageAt(outline(), start);
    if (!usage || !isOrder(usage)) continue;
    if (OF_ANOTHER_AGENT.test(usage.sentence.text)) continue;
    const kind = waiting ? "wait" : "ask";
    yield { start, end: start + words.length, kind, isFallback: isFallback(usage, kind) };
  }
  for (const { index: start, 0: words } of MAY_GATE.test(text) ? matchesOf(gates(), text) : []) {
    const isStep =
      outline().at(start)?.kind === "paragraph" && !/example|comment/.test(sectionKindAt(outline(), start));
    if (isStep) yield { start, end: start + words.length, kind: "wait", isFallback: false };
  }
}
