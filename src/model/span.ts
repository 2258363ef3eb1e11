/** Lines of one file, from 1 and inclusive. `file` is relative to the project, or starts with `~/`. */
export interface Span {
  readonly file: string;
  readonly line: number;
  readonly endLine: number;
  readonly column?: number;
}

/** Offsets into a text; `end` is exclusive. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Replaces a range of a document's text. */
export interface Edit extends Range {
  readonly file: string;
  readonly text: string;
}
