import type { Document } from "../../model/document.ts";
import { memo } from "../../model/lazy.ts";
import type { Brief } from "../../model/site.ts";
import type { Range } from "../../model/span.ts";
import { isInside, isProseFence, isTitle, languageOf, type Passage } from "../../text/passages.ts";
import { holds, matchesOf, trimmed } from "../../text/search.ts";
import type { Sentence } from "../../text/sentences.ts";
import { countWords } from "../../text/tokens.ts";
import { briefAt, fenceBrief, withDoubt } from "./briefs.ts";
import type { Prompt, Start } from "./draft.ts";
import { labelOf, readLabel } from "./labels.ts";
import { isNumberedWorker, leadingAgent } from "./names.ts";
import type { Page } from "./page.ts";
import { addressesWorker } from "./templates.ts";
import { readString } from "./values.ts";

// Prompts that are written out in the procedure: in a fence, a quote, a tag or quote marks.

/** How far a prompt in quote marks or a tag may run on past its paragraph. */
const MAX_QUOTED = 12_000;
/** How far below its start a quote may resume. */
const MAX_INTERRUPTION = 30_000;

/** Where text is pasted into a quote without its marks, the quote resumes with an empty `>` line. */
function endOfQuote({ text }: Document, quote: Passage): number {
  const at = text.slice(quote.end, quote.end + MAX_INTERRUPTION).search(/\n[^>\n]*\n>\n> /);
  for (let next = at < 0 ? undefined : quote.next(); next; next = next.next()) {
    if (next.kind === "heading" && next.block.level <= (quote.heading?.block.level ?? 0)) break;
    if (next.end > quote.end + at + 1 && next.kind === "quote") return next.end;
  }
  return quote.end;
}

/** The text between the quote mark at `open` and its partner, which may be paragraphs later. */
function quotedRange(text: string, open: number, limit: number): Range | undefined {
  const rest = text.slice(open + 1, limit);
  let depth = 1;
  for (const { index, 0: mark } of rest.matchAll(/\\.|`[^`\n]{1,300}`|["“”「」]|\n#{1,2} /g)) {
    if (mark.startsWith("\n")) break;
    if (mark.length > 1) continue;
    const opens =
      "“「".includes(mark) ||
      (mark === '"' && /[\s([=:]/.test(rest[index - 1] ?? "") && /\S/.test(rest[index + 1] ?? ""));
    depth += opens ? 1 : -1;
    if (depth === 0) return trimmed(text, { start: open + 1, end: open + 1 + index });
  }
  return undefined;
}

const CALLOUT = /^(?:\*\*|\[!|[⚠💡ℹ]|(?:note|warning|important|tip|caution|why)\b[^\n]{0,20}:)/iu;
const PROMPT_TAG = /^<(?:(?:sub[_-]?)?agent[_-]|worker[_-]|task[_-])?(?:prompt|brief)(?:[_-]template)?>/;
const PROMPT_ASSIGNMENT = /\b\w{0,40}prompt\w{0,40} ?= ?(?=f?["'`])/i;
/** A banner, a tree, a sample file, data, a call of some other tool, or a link to another page. */
const FOR_DISPLAY =
  /^(?:[^\n]*\n)?[ \t]*[━─═╔┌◆├└│]|^={10}|^---\n\w+:|^[{[]\s*["{]|^(?:# [^\n]*\n)?(?:Skill\(|\w+\.\w+(?:\(| \{))|^(?:[\w ]{0,12} )?\[[^\]]*\]\([^)]*\)\.?$/;

/** The text of a block that could be a prompt, whatever introduces it. */
export function blockText(document: Document, passage: Passage): Brief | undefined {
  const { kind, text, start } = passage;
  if (countWords(text) < 2 || FOR_DISPLAY.test(text.slice(0, 200))) return undefined;
  if (kind === "quote") return briefAt(document, { start, end: endOfQuote(document, passage) }, "quote");
  if (kind === "fence") {
    if (isProseFence(passage) || (languageOf(passage) === "yaml" && addressesWorker(text)))
      return fenceBrief(document, passage);
    const match = PROMPT_ASSIGNMENT.exec(text);
    const value = match && readString(document.text, start + match.index + match[0].length, passage.end);
    return value ? briefAt(document, value, "string") : undefined;
  }
  if (kind !== "paragraph") return undefined;
  const tag = /^<([\w-]{1,40})>/.exec(text);
  const close = tag ? document.text.slice(start, start + MAX_QUOTED).indexOf(`</${tag[1]}>`) : -1;
  if (tag && close >= 0)
    return briefAt(document, trimmed(document.text, { start: start + tag[0].length, end: start + close }), "fence");
  const mark = /^[*_]?["“「]/.exec(text)?.[0].length;
  const range = mark && quotedRange(document.text, start + mark - 1, Math.max(passage.end, start + MAX_QUOTED));
  if (range) return briefAt(document, range, "string");
  return passage.block.kind === "indented" ? briefAt(document, passage, "fence") : undefined;
}

const opensWithOrder = (passage: Passage): boolean => {
  const [first] = passage.sentences();
  return (
    first !== undefined && first.tokens.length > 2 && first.clauses[0]?.mood === "order" && /^[A-Z]/.test(first.text)
  );
};

const ONLY_A_PART = "this may be only a part of the prompt";
const NOT_CALLED_A_PROMPT = "nothing calls this text the worker's prompt";

/** Finds the prompts of a passage. It knows the page's orders, since a block right below one is its prompt. */
export function createPromptReader(page: Page, orders: readonly Start[]): (passage: Passage) => readonly Prompt[] {
  const { document } = page;
  const ordered = new Set(orders.map(({ sentence }) => sentence));
  const ordering = new Set(orders.map(({ passage }) => passage));

  /** A quote below a list is a note on the whole list, unless the last item leads into it. */
  const followsOrder = (passage: Passage, previous: Passage, leadsIn: boolean): boolean =>
    ordering.has(previous) &&
    previous.kind !== "fence" &&
    (leadsIn || passage.kind !== "quote" || !previous.item || isInside(passage, previous.item));

  /** Past a list or table of settings, a block still belongs to the order above them. */
  function followsSettings(previous: Passage): boolean {
    let before: Passage | undefined = previous;
    for (let count = 0; before && count < 8 && (before.item || before.kind === "table"); count++) {
      if (ordering.has(before)) return false;
      before = before.previous();
    }
    return before !== previous && before !== undefined && ordering.has(before);
  }

  function blockPrompt(passage: Passage): Prompt | undefined {
    const previous = passage.previous();
    const brief = previous && blockText(document, passage);
    if (!previous || !brief) return undefined;
    const label = labelOf(passage, page);
    const isDirect = followsOrder(passage, previous, label.leadsIn);
    const isOrder = isDirect && ordered.has(previous.sentences().at(-1));
    const isAddressed = addressesWorker(brief.text.slice(0, 1000));
    const isTagged = passage.kind === "paragraph" && PROMPT_TAG.test(passage.text);
    const agent =
      label.leadsIn && (!ordering.has(previous) || isTitle(previous)) ? leadingAgent(previous, page) : undefined;
    const isWorkerLabel =
      label.leadsIn && previous.text.length < 120 && (agent !== undefined || isNumberedWorker(previous));
    const isCalled = label.namesPrompt && !label.namesOutput && label.leadsIn;
    const isSure =
      isTagged || isAddressed || isCalled || (isOrder && label.leadsIn && !isTitle(previous) && !label.endsWithOutput);
    if (
      passage.kind === "quote" &&
      !isCalled &&
      !isAddressed &&
      !previous.text.endsWith(":") &&
      CALLOUT.test(passage.text)
    )
      return undefined;
    if (passage.kind === "paragraph" && brief.form === "fence" && !isTagged && !isCalled) return undefined;
    if (passage.kind === "fence" && brief.form === "string") return { briefs: [brief] };
    if (/^\W*(?:example|sample)s?\b/i.test(previous.text) && !isAddressed) return undefined;
    const isNext = previous.kind === "fence" && passage.kind === "fence" && promptsIn(previous).length > 0;
    const isNear =
      isDirect || (label.leadsIn ? label.namesWorker || opensWithOrder(passage) : followsSettings(previous));
    const isPlaced = isOrder || isWorkerLabel || isNext || (isNear && !label.namesOutput);
    if (!isSure && !isPlaced) return undefined;
    const isOneOfRow = passage.kind === "fence" && (isNext || passage.next()?.kind === "fence");
    const labelAt = isWorkerLabel ? previous.start : isOneOfRow ? document.offsetOfLine(passage.block.line) : undefined;
    return {
      agent,
      labelAt,
      briefs: [
        withDoubt(
          brief,
          label.namesPart ? ONLY_A_PART : isSure || (isWorkerLabel && agent) ? undefined : NOT_CALLED_A_PROMPT,
        ),
      ],
    };
  }

  /** What stands in quote marks after an order, a worker's name or the word "prompt". */
  function quotedPrompts(passage: Passage): Prompt[] {
    const prompts: Prompt[] = [];
    const leading = passage.item ? leadingAgent(passage, page) : undefined;
    const limit = passage.kind === "paragraph" ? Math.max(passage.end, passage.start + MAX_QUOTED) : passage.end;
    let after = passage.start;
    for (const { index, 0: mark } of matchesOf(/`[^`]{1,2000}`|(?<=: )'(?:[^']|'\w){1,2000}'|["“「]/g, passage.text)) {
      const open = passage.start + index;
      if (open < after) continue;
      const range =
        mark.length > 1 ? { start: open + 1, end: open + mark.length - 1 } : quotedRange(document.text, open, limit);
      if (!range) break;
      const sentence = passage.sentences().findLast(({ start }) => start < open) as Sentence | undefined;
      const from = Math.max(after, sentence?.start ?? open, open - 90);
      after = range.end + 1;
      const brief = briefAt(document, range, "string");
      if (!sentence || countWords(brief.text) < 4) continue;
      const label = readLabel(
        sentence.tokens.filter(({ start }) => holds({ start: from, end: open }, start)),
        page,
      );
      const lead = document.text.slice(from, open);
      const isSetOff = /(?:[:：—–-]|\b(?:with|to))[*\s]*$/.test(lead);
      const isCalled = label.namesPrompt && !label.endsWithOutput && (isSetOff || /prompt[*\s]*$/i.test(lead));
      const isGiven =
        (ordered.has(sentence) || leading !== undefined || label.namesWorker) && isSetOff && !label.endsWithOutput;
      if (mark[0] === "`" ? !/prompt[*:\s]*$/i.test(lead) : !(isCalled || isGiven || addressesWorker(brief.text)))
        continue;
      // "…, and add: "…"" gives only a part.
      const isWhole =
        (isCalled || ordered.has(sentence) || leading !== undefined) &&
        !/^\s*\+/.test(document.text.slice(after, after + 4));
      prompts.push({
        agent: leading,
        labelAt: leading || isNumberedWorker(passage) ? passage.start : undefined,
        briefs: [isWhole && !label.namesPart ? brief : withDoubt(brief, ONLY_A_PART)],
      });
    }
    return prompts;
  }

  const promptsIn = memo((passage: Passage): readonly Prompt[] => {
    const isPseudocode =
      passage.kind === "fence" &&
      ordering.has(passage) &&
      !ordering.has(passage.previous() as Passage) &&
      !addressesWorker(passage.text.slice(0, 300));
    const block = blockPrompt(passage);
    if (block && !(isPseudocode && block.briefs[0]?.doubt)) return [block];
    const hasProse = passage.kind === "paragraph" || ordering.has(passage);
    const quoted = hasProse && /["“「`']/.test(passage.text) ? quotedPrompts(passage) : [];
    return quoted.length > 0 || !block ? quoted : [block];
  });
  return promptsIn;
}
