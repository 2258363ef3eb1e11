import { weakMemo } from "../model/lazy.ts";
import type { Range } from "../model/span.ts";
import { isA } from "./lexicon.ts";
import type { Outline } from "./outline.ts";
import { isTitle, leadInOf, type Passage, sectionOf } from "./passages.ts";
import { holds, indexAt, lineStart, matchesOf } from "./search.ts";

/** What a part of a document is for. Only in a step is the reader plainly meant to act. */
export type SectionKind = "step" | "advice" | "about" | "example" | "ban" | "comment";

/** A title names a kind by its last words, or by its first. The first row that fits wins. */
const TITLES: readonly (readonly [SectionKind, RegExp])[] = [
  [
    "ban",
    /\b(?:anti-?patterns?|red flags|mistakes|pitfalls|failure modes|out of scope)$|\bnot to\b|\b(?:must|should|does) not\b|^(?:never(?: do.*)?|don'?ts?|do not|avoid|bad|wrong|incorrect|forbidden|prohibited)$|^(?:❌|anti-?pattern[: ]*(?:\d|:))|禁止|アンチパターン|反模式|금지/,
  ],
  [
    "example",
    /^(?:\w+ )?examples?\b(?! (?:(?:sub-?)?agent )?prompts?)|\bexamples$|^sample\b|^(?:\w+ )?transcript\b|^(?:beispiel|exemple|ejemplo|exemplo)|(?:使用例|実行例|示例|範例|范例|예시|예제)$|^例/,
  ],
  [
    "about",
    /^(?:related|(?:table of )?contents|see also|changelog|history|faq|integration with|cross-skill)\b|^when to (?:use|invoke)(?: this \w+| each)?$|^(?:関連|相关|관련)/,
  ],
  [
    "advice",
    /\b(?:tips|best practices|principles?|philosophy|strategies|boundaries|responsibilities|use cases|scenarios|triggers|troubleshooting|overview|summary|quick reference|success criteria|how it works|notes|guidelines|checklist|rules|constraints|identity|reminders?|patterns|purpose|objective|role|usage|policy)$|^integration\b|注意|概要|概述|原則|原则|개요|주의|원칙/,
  ],
];

export function kindOfTitle(text: string): SectionKind {
  const title = text
    .slice(0, 200)
    .toLowerCase()
    .replace("’", "'")
    .replace(/^[\d.\s*_]+|(?: ?\([^()]*\))?[*_:：\s]{0,5}$/g, "");
  const [first, second] = title.split(" ", 2);
  // "Generate examples" and "Step 2: Examples" are work to do.
  const isWork =
    /^(?:step|phase|stage) \d/.test(title) || (isA("verb", first) && second !== undefined && first !== "use");
  return (!isWork && TITLES.find(([, words]) => words.test(title))?.[0]) || "step";
}

/** Advice does not pass down, since a title such as "Rules" or "Usage" often holds the steps beneath it. */
const kindOfHeading = weakMemo((heading: Passage): SectionKind => {
  if (heading.block.level <= 1) return "step";
  const outer = heading.heading ? kindOfHeading(heading.heading) : "step";
  return outer === "step" || outer === "advice" ? kindOfTitle(heading.text) : outer;
});

const HIDDEN = /<((?:\w{1,20}[-_])?examples?|commentary)(?: [^<>\n]{0,200})?>|<!--/gi;

const hiddenIn = weakMemo(({ document: { text } }: Outline) => {
  const ranges: (Range & { readonly kind: SectionKind })[] = [];
  const unclosed = new Set<string>();
  for (const { index: start, 1: tag } of text.includes("<") ? matchesOf(HIDDEN, text) : []) {
    const closer = tag ? `</${tag}>` : "-->";
    if (start < (ranges.at(-1)?.end ?? 0) || text[start - 1] === "`" || unclosed.has(closer)) continue;
    const end = text.indexOf(closer, start);
    if (end < 0) unclosed.add(closer);
    else ranges.push({ start, end, kind: tag ? "example" : "comment" });
  }
  return ranges;
});

const ENDS_IN_BAN = /(?:\b(?:never|do not|don['’]t|must not|avoid|forbidden|prohibited)|❌[^\n]{0,60})[*_ ]*:[*_ ]*$/i;
const ENDS_IN_EXAMPLE = /\b(?:for example|for instance|e\.g\.)[*_ ]*:[*_ ]*$/i;
/** The comment right above a line of code. */
const MARKED_WRONG = /(?:^|\n) *(?:#|\/\/) ?(?:❌|WRONG|Wrong|BAD|Bad|INCORRECT|Incorrect|DON'T)[^\n]*\n$/;

/** The remark at the end of one. */
const CROSSED_OUT = /^[^\n✅]*(?:❌ ?(?:$|\n|[Ww]rong|WRONG)|(?:#|\/\/) ?(?:❌|WRONG\b))/;

function kindOfLeadIn(passage: Passage): SectionKind {
  const leadIn = leadInOf(passage);
  if (leadIn?.kind !== "paragraph") return "step";
  const tail = leadIn.text.slice(-100);
  if (ENDS_IN_BAN.test(tail)) return "ban";
  if (ENDS_IN_EXAMPLE.test(tail)) return "example";
  const isLabel = isTitle(leadIn) || (leadIn.text.length < 40 && leadIn.text.endsWith(":"));
  return isLabel ? kindOfTitle(leadIn.text) : "step";
}

/** What the text at an offset is for, by its tag, its lead-in and the headings above it. */
export function sectionKindAt(outline: Outline, offset: number): SectionKind {
  const hidden = hiddenIn(outline)[indexAt(hiddenIn(outline), offset)];
  if (hidden && holds(hidden, offset)) return hidden.kind;
  const passage = outline.at(offset);
  if (!passage) return "step";
  const { text } = outline.document;
  const line = lineStart(text, offset);
  if (passage.kind === "fence" && MARKED_WRONG.test(text.slice(Math.max(passage.start, line - 200), line)))
    return "ban";
  if (passage.kind === "fence" && CROSSED_OUT.test(text.slice(offset, offset + 200))) return "ban";
  const section = sectionOf(passage);
  const outer = section ? kindOfHeading(section) : "step";
  const inner = outer === "step" || outer === "advice" ? kindOfLeadIn(passage) : outer;
  return inner === "step" ? outer : inner;
}
