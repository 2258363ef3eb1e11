// What an expression is known to hold. Lists and records are worked out only as far as a reader looks into them.
import type { Range } from "../../../model/span.ts";
import type { Call, Literal, Routine } from "../../../parse/code/program.ts";

/** Where some words of a text are written, and how they came into it. */
export interface Source {
  readonly literal: Literal;
  /** The literal, or the sum that it is a term of. */
  readonly run: Range;
  /** The call of a function of the file that passed it in. */
  readonly caller: Call | undefined;
  /** It is filled into other text, or text is made from it. */
  readonly isInner: boolean;
  /** It comes through a name that is read elsewhere too. */
  readonly isShared: boolean;
}

export interface Piece {
  /** For what is only known when the code runs, its slot as it is written. */
  readonly text: string;
  /** Undefined for a slot. */
  readonly source?: Source | undefined;
  /** The slot takes the text of a file, whose path ends like this. */
  readonly file?: string | undefined;
}

export type Later = () => Value;

export interface Text {
  readonly kind: "text";
  readonly pieces: readonly Piece[];
}

export interface Fields {
  readonly kind: "record";
  readonly fields: ReadonlyMap<string, Later>;
  /** It may have further fields. */
  readonly isOpen: boolean;
  /** Where it is written. */
  readonly at?: Range;
}

/** What is passed to a call. */
export interface Arguments {
  at(index: number, name?: string): Value;
  readonly count: number;
  named(): Fields;
}

/** The arguments of the functions that are being followed. */
export type Frames = ReadonlyMap<Routine, Arguments>;

export type Value =
  | Text
  | Fields
  | { readonly kind: "list"; readonly items: readonly Later[] }
  | { readonly kind: "routine"; readonly routine: Routine; readonly frames: Frames }
  /** Something from outside the file. A call of it adds `()` to the path, and keeps what it was made with. */
  | { readonly kind: "import"; readonly path: string; readonly madeWith?: Arguments | undefined }
  | { readonly kind: "nothing" | "unknown" };

export const UNKNOWN: Value = { kind: "unknown" };
export const NOTHING: Value = { kind: "nothing" };

export const textFrom = (pieces: readonly Piece[]): Text => ({ kind: "text", pieces });
export const listFrom = (items: readonly Value[]): Value => ({ kind: "list", items: items.map((item) => () => item) });
export const spelt = ({ pieces }: Text): string => pieces.map(({ text }) => text).join("");

/** @param slot Stands for a value that is no text. */
export const piecesOf = (value: Value, slot: string): readonly Piece[] =>
  value.kind === "text" ? value.pieces : [{ text: slot }];

export const asInner = (pieces: readonly Piece[]): Piece[] =>
  pieces.map((piece) => (piece.source ? { ...piece, source: { ...piece.source, isInner: true } } : piece));

/** The text, if all of it is known. */
export const stringOf = (value: Value): string | undefined =>
  value.kind === "text" && value.pieces.every(({ source }) => source) ? spelt(value) : undefined;

/** The items, if all are known text. */
export function stringsOf(value: Value): string[] | undefined {
  const strings = value.kind === "list" ? value.items.map((item) => stringOf(item())) : undefined;
  return strings?.every((string) => string !== undefined) ? strings : undefined;
}

export function memberOf(value: Value, key: string): Value {
  if (value.kind === "record") return value.fields.get(key)?.() ?? (value.isOpen ? UNKNOWN : NOTHING);
  if (value.kind === "list") return value.items[Number(key)]?.() ?? UNKNOWN;
  if (value.kind === "import") return { ...value, path: `${value.path}.${key}` };
  return value.kind === "nothing" ? NOTHING : UNKNOWN;
}

/** Later records win. What is not known may replace any field, but is taken only to add some. */
export function merged(values: readonly Value[]): Fields {
  const records = values.filter((value) => value.kind === "record");
  const isOpen = values.some((value) => (value.kind === "record" ? value.isOpen : value.kind !== "nothing"));
  return { kind: "record", fields: new Map(records.flatMap(({ fields }) => [...fields])), isOpen };
}
