import type { Range, Span } from "./span.ts";

export type FrontMatterFault =
  | "syntax"
  | "unclosed"
  | "not-first-line"
  | "not-a-map"
  | "not-yaml"
  | "too-large"
  | "unquoted-value"
  | "duplicate-key"
  | "cut-at-hash";

export interface FrontMatterProblem {
  readonly fault: FrontMatterFault;
  readonly line: number;
  readonly column: number;
  /** The cause, as a clause: "the block has no closing ---". */
  readonly cause: string;
  /** A lenient reader gets every key, and `data` holds them. Otherwise text or keys are lost. */
  readonly recovered: boolean;
}

export interface FrontMatter {
  /** Has no prototype, so any key is safe to look up. Empty if there is no block or it cannot be read. */
  readonly data: Readonly<Record<string, unknown>>;
  /** Where the body starts; 0 if there is no block. */
  readonly bodyOffset: number;
  readonly problem?: FrontMatterProblem;
}

export type BlockKind = "heading" | "paragraph" | "fence" | "indented" | "table" | "rule" | "list" | "item" | "quote";

export interface Block {
  readonly kind: BlockKind;
  readonly line: number;
  readonly endLine: number;
  /** Source text without the markers of its containers. Empty for a list, item or quote. */
  readonly text: string;
  /** 1 to 6 for a heading, otherwise 0. */
  readonly level: number;
  /** A fence's info string. */
  readonly info: string;
  /** A numbered list. */
  readonly ordered: boolean;
  readonly parent: Block | undefined;
  readonly children: readonly Block[];
}

/** One text file. Everything but `text` is worked out on first use. */
export interface Document {
  readonly file: string;
  /** As `Files.read` gives it. Every offset in the program refers to this text. */
  readonly text: string;
  readonly frontMatter: FrontMatter;
  /** The text before the body. */
  readonly head: string;
  /** As `text.includes`. A run that only asks this need not be repeated after an edit that leaves the answer alone. */
  includes(words: string): boolean;
  /** The top-level Markdown blocks of the body. */
  readonly blocks: readonly Block[];
  lineAt(offset: number): number;
  /** Where a line starts; the text's length for a line past the end. */
  offsetOfLine(line: number): number;
  spanOf(range: Range): Span;
  /** The lines of a top-level front matter key and its value; line 1 if there is no such key. */
  spanOfKey(key: string): Span;
}
