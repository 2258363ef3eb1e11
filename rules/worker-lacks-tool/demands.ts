import { anyOf, code, matchesOf, type Range, type Usage, usageAt, type Wording } from "../../src/engine/rule-api.ts";

/** A place where a text asks for work that takes a tool. */
export interface Demand extends Range {
  /** Follows "is told to". */
  readonly what: string;
  /** "plain" is an order with no condition. */
  readonly strength: "plain" | "likely";
}

export const strengthOf = ({ verb, isConditional }: Usage): Demand["strength"] =>
  verb && !isConditional ? "plain" : "likely";

/** Fences hold formats and samples, and tables hold overviews. */
export function inProse({ outline }: Wording, offset: number): Usage | undefined {
  const usage = usageAt(outline(), offset);
  return usage?.passage.kind === "paragraph" || usage?.passage.kind === "quote" ? usage : undefined;
}

/** The orders that open with words of a pattern. */
export function* ordersIn(source: Wording, pattern: RegExp, what: string): Iterable<Demand> {
  for (const { index: start, 0: words } of matchesOf(pattern, source.text)) {
    const usage = inProse(source, start);
    if (usage?.verb && usage.verb === usage.sentence.tokens[usage.at]?.word)
      yield { start, end: start + words.length, what, strength: "likely" };
  }
}

const CALLS = /^(?:use|call|invoke|run|try|query)$/;
const BY_MEANS_OF = /^(?:via|with|using|through|calling)$/;
/** The text knows that the tool may be missing. */
const HEDGE =
  /\b(?:(?:un)?available|access|installed|configured|connected|present|enabled|optional(?:ly)?|e\.g)\b|利用可能|可用/i;

/** The calls that a text asks for by the name of one of `tools`. */
export function* callsIn(source: Wording, tools: readonly string[]): Iterable<Demand & { readonly tool: string }> {
  const { text } = source;
  for (const { index: start, 0: tool } of matchesOf(new RegExp(String.raw`\b${anyOf(tools)}\b(?!-\w)`, "g"), text)) {
    const end = start + tool.length;
    // "Write" and "Read" are words too.
    const isName =
      /_|.[A-Z]/.test(tool) ||
      text[start - 1] === "`" ||
      (/\buse $/i.test(text.slice(Math.max(0, start - 5), start)) && text.startsWith(" to ", end)) ||
      /^(?:\*\*)? ?(?:tool\b|ツール|工具|도구)/.test(text.slice(end, end + 8));
    const usage = isName ? inProse(source, start) : undefined;
    if (!usage || HEDGE.test(usage.sentence.text)) continue;
    const { verb, sentence, at, isForeign } = usage;
    if (sentence.tokens[at]?.kind === "quote" || !sentence.tokens[at]?.text.startsWith(tool)) continue;
    const before =
      sentence.tokens.slice(sentence.clauseOf(at).from, at).findLast(({ word }) => word !== "the")?.word ?? "";
    const isCalled = verb !== undefined && (CALLS.test(before) || BY_MEANS_OF.test(before));
    const hasChoice = sentence.tokens.slice(at, at + 4).some(({ word }) => word === "or");
    if ((isCalled || (isForeign && sentence.clauseOf(at).link !== "aside")) && !hasChoice)
      yield { start, end, tool, what: `use ${code(tool)}`, strength: strengthOf(usage) };
  }
}
