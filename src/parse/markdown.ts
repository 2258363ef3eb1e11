import MarkdownIt, { type Env, type StateBlock, type Token } from "markdown-it";
import type { Block, BlockKind } from "../model/document.ts";
import { lazy } from "../model/lazy.ts";
import { LIMITS } from "../model/limits.ts";
import { BRIEF_MARK, SUPPRESSION_MARK } from "../model/suppression.ts";
import { skeletonOf } from "./chapters.ts";

/** markdown-it's own state walks every character and fills in every token, which is half the cost of a parse. */
class LeanState extends MarkdownIt.StateBlock {
  constructor(text: string, ...rest: [md: StateBlock["md"], env: Env, tokens: Token[]]) {
    // Given no text, the base class marks only the end.
    super("", ...rest);
    this.src = text;
    for (let start = 0, first = 0; ; first = start) {
      let width = 0;
      for (; text[first] === " " || text[first] === "\t"; first++) width += text[first] === " " ? 1 : 4 - (width % 4);
      if (first >= text.length) break;
      const end = text.indexOf("\n", first);
      this.#markLine(this.lineMax++, start, end < 0 ? text.length : end, first - start, width);
      start = (end < 0 ? text.length : end) + 1;
    }
    this.#markLine(this.lineMax, text.length, text.length, 0, 0);
  }

  #markLine(line: number, start: number, end: number, indent: number, width: number): void {
    this.bMarks[line] = start;
    this.eMarks[line] = end;
    this.tShift[line] = indent;
    this.sCount[line] = width;
    this.bsCount[line] = 0;
  }

  override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
    const level = nesting < 0 ? this.level - 1 : this.level;
    const token = { type, tag, nesting, level, map: null, content: "", info: "", markup: "" } as Token;
    this.level += nesting;
    this.tokens.push(token);
    return token;
  }

  override getLines(begin: number, end: number, indent: number, keepLastLF: boolean): string {
    if (this.level > 0 || indent > 0 || begin >= end) return super.getLines(begin, end, indent, keepLastLF);
    return this.src.slice(this.bMarks[begin], (this.eMarks[end - 1] as number) + Number(keepLastLF));
  }
}

const parser = lazy(() => {
  // With HTML on, a tag such as <steps> hides the fence beneath it.
  const markdown = new MarkdownIt("default", { html: false, maxNesting: LIMITS.markdownNesting });
  markdown.block.State = LeanState;
  return markdown;
});

const KINDS = new Map<string, BlockKind>([
  ["heading_open", "heading"],
  ["paragraph_open", "paragraph"],
  ["fence", "fence"],
  ["code_block", "indented"],
  ["table_open", "table"],
  ["hr", "rule"],
  ["bullet_list_open", "list"],
  ["ordered_list_open", "list"],
  ["list_item_open", "item"],
  ["blockquote_open", "quote"],
]);

interface OpenBlock extends Block {
  text: string;
  readonly parent: OpenBlock | undefined;
  readonly children: Block[];
}

interface Parsed {
  readonly blocks: readonly Block[];
  /** markdown-it silently drops whatever follows its nesting limit. */
  readonly tooDeepAtLine: number | undefined;
}

function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  parser().block.parse(text, parser(), {}, tokens);
  return tokens;
}

/**
 * The block structure of a text whose first line is `firstLine`. Inline markup is left as written.
 * @param mayNest False if the text is known to have no fence inside a fence.
 */
export function parseMarkdown(text: string, firstLine = 1, mayNest = true): Parsed {
  const { kept, lineOf } = withoutOwnComments(mayNest ? withNestedFences(text) : text, firstLine);

  const blocks: Block[] = [];
  let open: OpenBlock | undefined;
  let tooDeepAtLine: number | undefined;
  for (const token of tokensOf(kept)) {
    const kind = KINDS.get(token.type);
    if (kind && token.map) {
      const block: OpenBlock = {
        kind,
        line: lineOf(token.map[0]),
        endLine: lineOf(token.map[1] - 1),
        text: token.content,
        level: kind === "heading" ? Number(token.tag[1]) : 0,
        info: kind === "fence" ? token.info.trim() : "",
        ordered: token.type === "ordered_list_open",
        parent: open,
        children: [],
      };
      (open?.children ?? blocks).push(block);
      if (token.nesting === 1) open = block;
      if (token.level >= LIMITS.markdownNesting - 1) tooDeepAtLine ??= block.line;
    } else if (open?.kind === "table" && token.type !== "table_close") open.text += tableText(token);
    else if (open && token.type === "inline") open.text = token.content;
    else if (token.nesting === -1) open = open?.parent;
  }
  return { blocks, tooDeepAtLine };
}

const runOf = (marker: string): string => marker.repeat(LIMITS.markdownNesting / 2 - 2);
const DEEP_RUNS = [runOf("> "), runOf(">"), runOf("- "), `\n${runOf("  ")}`];

/** Whether a text looks nested past the limit, without parsing it. */
export const mayNestTooDeep = (text: string): boolean => DEEP_RUNS.some((run) => text.includes(run));

/** Lengthens the marks of each fence that has fences inside, as its author should have. */
function withNestedFences(text: string): string {
  const marks = skeletonOf(text).nests.flatMap(({ start, end }) => [start, end]);
  return [0, ...marks]
    .map((from, index) => (index > 0 ? text[from]?.repeat(8) : "") + text.slice(from, marks[index]))
    .join("");
}

const OWN_COMMENT = new RegExp(String.raw`^[ \t>]*<!--\s*(?:${SUPPRESSION_MARK}|${BRIEF_MARK}).*-->\s*$`);

/** With HTML off a comment is a paragraph, so a line that silences a finding would split a list or join a sentence. */
function withoutOwnComments(text: string, firstLine: number): { kept: string; lineOf(index: number): number } {
  if (!text.includes(SUPPRESSION_MARK) && !text.includes(BRIEF_MARK))
    return { kept: text, lineOf: (index) => firstLine + index };
  const lines = text.split("\n");
  const isFenced = new Uint8Array(lines.length);
  for (const { type, map } of tokensOf(text)) if (type === "fence" && map) isFenced.fill(1, ...map);
  const indexes = [...lines.keys()].filter((index) => isFenced[index] || !OWN_COMMENT.test(lines[index] as string));
  return {
    kept: indexes.map((index) => lines[index]).join("\n"),
    lineOf: (index) => firstLine + (indexes[index] ?? lines.length - 1),
  };
}

/** A table reads as one line a row, `| cell | cell |`, without the line of dashes. */
function tableText(token: Token): string {
  if (token.type === "inline") return `| ${token.content} `;
  return token.type === "tr_close" ? "|\n" : "";
}
