import type { Block, Document } from "../model/document.ts";
import { latest, lazy } from "../model/lazy.ts";
import { skeletonOf } from "../parse/chapters.ts";
import { TextDocument } from "../parse/document.ts";
import { parseMarkdown } from "../parse/markdown.ts";
import { contentOf, type Passage } from "./passages.ts";
import { countBefore, lineEnd, matchesOf } from "./search.ts";
import { splitSentences } from "./sentences.ts";

/** The line of a heading, or the text between two. */
interface Piece {
  readonly start: number;
  /** Of a heading; otherwise 0. */
  readonly level: number;
  /** The number of the heading's piece that it stands under. */
  readonly under: number | undefined;
  passages: Passage[] | undefined;
}

const LINE = /[^\n]+/g;

/** The passages of a document. The text under a heading is parsed when one of its passages is first asked for. */
export class Outline {
  /** Set once a piece has been cut short by the nesting limit. */
  tooDeepAtLine: number | undefined;
  readonly #pieces: Piece[];
  readonly #hasNests: boolean;

  /** @param inOnePiece Parses the whole body at once. */
  constructor(
    readonly document: Document,
    inOnePiece = false,
  ) {
    const { text, frontMatter } = document;
    const { headings, nests } = skeletonOf(text.slice(frontMatter.bodyOffset));
    const pieces: Piece[] = [{ start: frontMatter.bodyOffset, level: 0, under: undefined, passages: undefined }];
    for (const { start: offset, level } of inOnePiece ? [] : headings) {
      const start = frontMatter.bodyOffset + offset;
      let under = level > 2 ? pieces.at(-1)?.under : undefined;
      while (under !== undefined && (pieces[under] as Piece).level >= level) under = pieces[under]?.under;
      const number = pieces.push({ start, level, under, passages: undefined }) - 1;
      pieces.push({ start: lineEnd(text, start) + 1, level: 0, under: number, passages: undefined });
    }
    this.#pieces = pieces;
    this.#hasNests = nests.length > 0;
  }

  get first(): Passage | undefined {
    return this.#firstFrom(0);
  }

  /** The last passage that starts at or before an offset. */
  at(offset: number): Passage | undefined {
    const number = countBefore(this.#pieces, ({ start }) => start <= offset) - 1;
    const passages = this.#passagesOf(number);
    return passages[countBefore(passages, ({ start }) => start <= offset) - 1] ?? this.#lastUpTo(number - 1);
  }

  /** The passages that hold any of some offsets, which are in ascending order. */
  holding(offsets: readonly number[]): Passage[] {
    const passages: Passage[] = [];
    for (const offset of offsets) {
      const passage = offset < (passages.at(-1)?.end ?? 0) ? undefined : this.at(offset);
      if (passage && offset < passage.end) passages.push(passage);
    }
    return passages;
  }

  all(): Passage[] {
    return this.#pieces.flatMap((_, number) => this.#passagesOf(number));
  }

  // Of two neighbouring pieces one is a heading, which is never empty.
  #firstFrom(number: number): Passage | undefined {
    return this.#passagesOf(number)[0] ?? this.#passagesOf(number + 1)[0];
  }

  #lastUpTo(number: number): Passage | undefined {
    return this.#passagesOf(number).at(-1) ?? this.#passagesOf(number - 1).at(-1);
  }

  /** Empty for a number that is out of range. */
  #passagesOf(number: number): readonly Passage[] {
    const piece = this.#pieces[number];
    if (!piece) return [];
    piece.passages ??= this.#read(piece, number);
    return piece.passages;
  }

  #blocksOf({ start, level }: Piece, end: number | undefined): readonly Block[] {
    const text = this.document.text.slice(start, end);
    const line = this.document.lineAt(start);
    if (level > 0) {
      const title = text.slice(level).trim();
      return [
        {
          kind: "heading",
          line,
          endLine: line,
          text: title,
          level,
          info: "",
          ordered: false,
          parent: undefined,
          children: [],
        },
      ];
    }
    if (text.length <= 1 && text.trim() === "") return [];
    const { blocks, tooDeepAtLine } = parseMarkdown(text, line, this.#hasNests);
    this.tooDeepAtLine ??= tooDeepAtLine;
    return blocks;
  }

  #read(piece: Piece, number: number): Passage[] {
    const { document } = this;
    const passages: Passage[] = [];
    let heading = this.#passagesOf(piece.under ?? -1)[0];

    const visit = (block: Block, item: Block | undefined): void => {
      if (block.kind === "list" || block.kind === "item") {
        for (const child of block.children) visit(child, block.kind === "item" ? block : item);
        return;
      }
      // Prose is often indented inside XML tags, so an indented block is read as prose.
      const kind = block.kind === "indented" ? "paragraph" : block.kind;
      if (kind === "heading")
        while (heading && (block.level <= 2 || heading.block.level >= block.level)) heading = heading.heading;
      const { start, end } = contentOf(document, block);
      const index = passages.length;
      const text = document.text.slice(start, end);
      const passage: Passage = {
        kind,
        block,
        start,
        end,
        text,
        sentences: lazy(() =>
          kind === "fence" || kind === "table"
            ? matchesOf(LINE, text).flatMap(({ 0: line, index }) => splitSentences(line, start + index))
            : splitSentences(text, start),
        ),
        item,
        heading,
        previous: () => (index > 0 ? passages[index - 1] : this.#lastUpTo(number - 1)),
        next: () => passages[index + 1] ?? this.#firstFrom(number + 1),
      };
      passages.push(passage);
      if (kind === "heading") heading = passage;
    };

    for (const block of this.#blocksOf(piece, this.#pieces[number + 1]?.start)) visit(block, undefined);
    return passages;
  }
}

const OUTLINES_KEPT = 250;

/** Every analysis shares it. Only the latest are kept, as a parse is many times the size of its text. */
export const outlineOf = latest((document: Document) => new Outline(document), OUTLINES_KEPT);

/** For a text that is no file, such as a brief. */
export const outlineOfText = (text: string): Outline => new Outline(new TextDocument("", text));
