// What JavaScript, Python and shell have in common, as far as it takes to follow a string to a call.
import type { BriefForm } from "../../model/site.ts";
import type { Range } from "../../model/span.ts";

/** One string as it is written, with what is filled into it. */
export interface Literal extends Range {
  readonly kind: "literal";
  readonly parts: readonly (string | Slot)[];
  /** Without the quote marks. */
  readonly content: Range;
  readonly form: Extract<BriefForm, "string" | "shell-argument" | "heredoc">;
  /** It has the usual escapes of its quote marks, so words can be written into it. */
  readonly isPlain: boolean;
}

/** The range is the slot with its braces. */
export interface Slot extends Range {
  readonly value: Expression;
}

/** With no key, it brings in all the fields of its value. */
export interface Field {
  readonly key: string | undefined;
  readonly value: Expression;
}

export interface Call extends Range {
  readonly kind: "call";
  readonly callee: Expression;
  readonly args: readonly Expression[];
  readonly named: readonly Field[];
}

export interface Routine extends Range {
  readonly kind: "routine";
  readonly results: Expression[];
}

export interface Name extends Range {
  readonly kind: "name";
  readonly name: string;
  readonly scope: Scope;
}

export interface List extends Range {
  readonly kind: "list";
  readonly items: readonly Expression[];
}

export interface Parameter extends Range {
  readonly kind: "parameter";
  readonly of: Routine;
  readonly index: number;
  readonly name?: string | undefined;
  readonly fallback?: Expression | undefined;
}

type Other =
  /** Strings or lists, end to end. */
  | { readonly kind: "sum"; readonly parts: readonly Expression[] }
  | { readonly kind: "either"; readonly options: readonly Expression[] }
  /** `a ?? b`: the second stands in for the first. */
  | { readonly kind: "fallback"; readonly first: Expression; readonly second: Expression }
  | { readonly kind: "spread"; readonly of: Expression }
  /** Any one item of a list, as a loop takes them. */
  | { readonly kind: "item"; readonly of: Expression }
  | { readonly kind: "record"; readonly fields: readonly Field[] }
  | { readonly kind: "member"; readonly of: Expression; readonly key: string | Expression }
  /** A module or something in it, with dots between: `subprocess.run`. */
  | { readonly kind: "import"; readonly path: string }
  | { readonly kind: "nothing" | "unknown" };

export type Expression = Literal | Call | Routine | Name | List | Parameter | (Range & Other);

export interface Assignment {
  /** Where it takes effect. */
  readonly at: number;
  readonly value: Expression;
  /** It adds to the text, list or record that the name holds. */
  readonly adds: boolean;
  /** The innermost block that may or may not run. */
  readonly branch: Range | undefined;
}

export interface Scope {
  readonly names: Map<string, Assignment[]>;
  readonly outer: Scope | undefined;
  readonly routine: Routine | undefined;
}

export interface Program {
  /** Every offset refers to this text. */
  readonly source: string;
  readonly calls: Call[];
  readonly lists: List[];
  /** Each place where a name is read. */
  readonly reads: Set<Name>;
  /** Where the parser first met something that it could not read. */
  brokenAt?: number | undefined;
}

/** Where a translation into a `Program` stands. */
export interface Place {
  readonly program: Program;
  readonly scope: Scope;
  readonly branch: Range | undefined;
}

/** Stands for the shell itself: the callee of a command, whose one argument is the list of its words. */
export const SHELL = "shell.run";
export const READ_FILE = "shell.read";

export const startOf = (source: string): Place => ({
  program: { source, calls: [], lists: [], reads: new Set() },
  scope: { names: new Map(), outer: undefined, routine: undefined },
  branch: undefined,
});

export const inBlock = (place: Place, routine = place.scope.routine): Place => ({
  ...place,
  scope: { names: new Map(), outer: place.scope, routine },
});

export const inRoutine = (place: Place, routine: Routine): Place => ({ ...inBlock(place, routine), branch: routine });

export const scopeHolding = (scope: Scope | undefined, name: string): Scope | undefined =>
  !scope || scope.names.has(name) ? scope : scopeHolding(scope.outer, name);

export const outermost = (scope: Scope): Scope => (scope.outer ? outermost(scope.outer) : scope);

export function assign(
  { scope, branch }: Place,
  name: string,
  value: Expression,
  { at = value.end, adds = false, into = scope }: { at?: number; adds?: boolean; into?: Scope | undefined } = {},
): void {
  const assignments = into.names.get(name) ?? [];
  assignments.push({ at, value, adds, branch });
  into.names.set(name, assignments);
}

export function nameAt({ program, scope }: Place, name: string, { start, end }: Range): Name {
  const read: Name = { kind: "name", start, end, name, scope };
  program.reads.add(read);
  return read;
}

export function listAt({ program }: Place, items: readonly Expression[], { start, end }: Range): List {
  const list: List = { kind: "list", start, end, items };
  program.lists.push(list);
  return list;
}

export const unknownAt = ({ start, end }: Range): Expression => ({ kind: "unknown", start, end });

/** `this.x` and `self.x` are one name for the whole file. */
export const ownName = (key: string): string => `self.${key}`;

export function memberAt(place: Place, of: Expression, key: string | Expression, { start, end }: Range): Expression {
  const isOwn = of.kind === "name" && /^(?:self|cls|this)$/.test(of.name) && typeof key === "string";
  return isOwn ? nameAt(place, ownName(key), { start, end }) : { kind: "member", start, end, of, key };
}

/** A chain of `+` is one sum, however long. */
export function sumOf(parts: readonly Expression[], { start, end }: Range): Expression {
  return { kind: "sum", start, end, parts: parts.flatMap((part) => (part.kind === "sum" ? part.parts : part)) };
}

export const keyOf = (key: string | Expression): string | undefined =>
  typeof key === "string"
    ? key
    : key.kind === "literal" && key.parts.every((part) => typeof part === "string")
      ? key.parts.join("")
      : undefined;

/** An assignment to a name, or to a field of what it holds. @param isLocal A plain name belongs to the current scope. */
export function store(place: Place, target: Expression, value: Expression, adds: boolean, isLocal = false): void {
  if (target.kind === "member") {
    const key = keyOf(target.key);
    const { start, end } = value;
    const fields = [{ key, value: key === undefined || adds ? unknownAt(value) : value }];
    store(place, target.of, { kind: "record", start, end, fields }, true);
  }
  if (target.kind !== "name") return;
  const { name } = target;
  place.program.reads.delete(target);
  const isHere = isLocal && !name.startsWith(ownName(""));
  const into = isHere ? place.scope : (scopeHolding(place.scope, name) ?? outermost(place.scope));
  assign(place, name, value, { adds, into });
}

const ADDS_ITEMS = /^(?:push|append|insert|unshift)$/;
const ADDS_ALL = /^(?:extend|update)$/;

/** Records a call, and what it adds to a list that has a name. */
export function callAt(
  place: Place,
  { callee, args, named = [] }: Pick<Call, "callee" | "args"> & Partial<Pick<Call, "named">>,
  { start, end }: Range,
): Call {
  const call: Call = { kind: "call", start, end, callee, args, named };
  place.program.calls.push(call);
  if (callee.kind === "member" && typeof callee.key === "string") {
    const items = callee.key === "insert" ? args.slice(1) : args;
    if (ADDS_ITEMS.test(callee.key)) store(place, callee.of, { kind: "list", start, end, items }, true);
    if (ADDS_ALL.test(callee.key))
      store(place, callee.of, args[0] ?? { kind: "record", start, end, fields: named }, true);
  }
  return call;
}
