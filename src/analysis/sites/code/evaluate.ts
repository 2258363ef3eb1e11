// Follows constants, sums, templates and calls within one file. Where the code may go several ways, each is tried.
import { groupBy } from "../../../model/collections.ts";
import { lazy } from "../../../model/lazy.ts";
import { LIMITS } from "../../../model/limits.ts";
import type { Range } from "../../../model/span.ts";
import {
  type Assignment,
  type Call,
  type Expression,
  type Field,
  keyOf,
  type Literal,
  type Name,
  type Parameter,
  type Program,
  type Routine,
  scopeHolding,
} from "../../../parse/code/program.ts";
import { holds } from "../../../text/search.ts";
import { callLibrary, callMethod } from "./library.ts";
import {
  type Arguments,
  asInner,
  type Fields,
  type Frames,
  type Later,
  memberOf,
  merged,
  NOTHING,
  piecesOf,
  type Source,
  stringOf,
  textFrom,
  UNKNOWN,
  type Value,
} from "./values.ts";

/** The code is too intricate to follow within the limits. */
export class TooIntricate extends Error {}

/** One way through the code. */
export interface Way {
  /** What the callee is. */
  callee(): Value;
  readonly args: Arguments;
}

export interface Evaluator {
  /**
   * Reads a call in each way that the code may reach it: first the usual one, then with one choice changed at a time.
   * @throws TooIntricate
   */
  eachWay<T>(call: Call, read: (way: Way) => readonly T[]): T[];
  /** The effort that the file may take is used up. */
  isSpent(): boolean;
}

interface Context extends Pick<Source, "caller" | "isShared"> {
  readonly frames: Frames;
  readonly depth: number;
}

/** The option taken at each place that has several. */
type Choices = ReadonlyMap<object, number>;

/** A call that runs a routine. With `over`, it runs it for each item of that list, which is passed at `itemAt`. */
interface Use {
  readonly call: Call;
  readonly routine: Routine;
  readonly over?: Expression;
  readonly itemAt?: number;
}

const DEEPEST = 60;
const LONGEST_SLOT = 80;
const TOP: Context = { frames: new Map(), depth: 0, caller: undefined, isShared: false };

const assignmentsOf = ({ scope, name }: Name): Assignment[] | undefined => scopeHolding(scope, name)?.names.get(name);

function routinesIn(expression: Expression | undefined): Routine[] {
  if (expression?.kind !== "name") return expression?.kind === "routine" ? [expression] : [];
  return (assignmentsOf(expression) ?? []).flatMap(({ value }) => (value.kind === "routine" ? value : []));
}

function usesIn(call: Call): Use[] {
  const { callee, args } = call;
  if (callee.kind === "member" && /^(?:map|flatMap|forEach)$/.test(keyOf(callee.key) ?? ""))
    return routinesIn(args[0]).map((routine) => ({ call, routine, over: callee.of, itemAt: 0 }));
  const [over, ...stages] = args;
  // In a workflow, each stage after the first gets the last result, and then the item.
  if (callee.kind === "name" && callee.name === "pipeline" && over)
    return stages.flatMap((stage, at) =>
      routinesIn(stage).map((routine) => ({ call, routine, over, itemAt: at && 1 })),
    );
  return routinesIn(callee).map((routine) => ({ call, routine }));
}

export function createEvaluator(program: Program): Evaluator {
  const uses = lazy(() => groupBy(program.calls.flatMap(usesIn), ({ routine }) => routine));
  const reads = lazy(() => groupBy(program.reads, assignmentsOf));
  // Cost stays in proportion to the file, whatever it holds.
  let effortLeft = LIMITS.codeSteps + program.source.length * 20;
  let choices: Choices = new Map();
  let met = new Map<object, number>();

  function spend(effort: number): void {
    effortLeft -= effort;
    if (effortLeft < 0) throw new TooIntricate();
  }

  function choose<T>(place: object, options: readonly T[]): T | undefined {
    if (options.length > 1) met.set(place, options.length);
    return options[choices.get(place) ?? 0] ?? options[0];
  }

  /** What stands in a text for something that is not known. */
  function slotAt({ start, end }: Range, isBraced = false): string {
    const written = end - start > LONGEST_SLOT ? "" : program.source.slice(start, end);
    // Code in a slot is not sent, and may hold any words.
    if (!/^[\w$.{}[\]]+$/.test(written)) return "{…}";
    return isBraced || written.startsWith("$") ? written : `{${written}}`;
  }

  function evaluate(expression: Expression, outer: Context): Value {
    spend(1);
    if (outer.depth > DEEPEST) return UNKNOWN;
    const context = { ...outer, depth: outer.depth + 1 };
    const value = follow(expression, context);
    if (value.kind === "text") spend(value.pieces.length);
    if (value.kind === "list") spend(value.items.length);
    return value;
  }

  function follow(expression: Expression, context: Context): Value {
    const read = (inner: Expression | undefined): Value => (inner ? evaluate(inner, context) : UNKNOWN);
    switch (expression.kind) {
      case "literal":
        return textOf(expression, expression, context);
      case "sum":
        return sumOf(
          expression.parts.map((part) => [
            part,
            part.kind === "literal" ? textOf(part, expression, context) : inner(read(part)),
          ]),
        );
      case "either":
        return read(choose(expression, expression.options));
      case "fallback": {
        const first = read(expression.first);
        if (first.kind === "nothing") return read(expression.second);
        if (first.kind !== "unknown" && !(first.kind === "import" && first.path.startsWith("process."))) return first;
        const second = read(expression.second);
        // An empty default says nothing of what is usually there.
        return stringOf(second) === "" || (second.kind === "list" && second.items.length === 0) ? UNKNOWN : second;
      }
      case "name":
        return valueOfName(expression, context);
      case "parameter":
        return valueOfParameter(expression, context);
      case "item":
        return itemOf(expression, read(expression.of));
      case "list":
        return { kind: "list", items: itemsOf(expression.items, context) };
      case "record":
        return { ...recordOf(expression.fields, context), at: expression };
      case "member": {
        const owner = read(expression.of);
        const key = typeof expression.key === "string" ? expression.key : stringOf(read(expression.key));
        return key === undefined ? itemOf(expression, owner) : memberOf(owner, key);
      }
      case "call": {
        const result = resultOf(expression, context);
        return result.kind === "record" ? { at: expression, ...result } : result;
      }
      case "routine":
        return { kind: "routine", routine: expression, frames: context.frames };
      case "import":
        return { kind: "import", path: expression.path };
      default:
        return expression.kind === "nothing" ? NOTHING : UNKNOWN;
    }
  }

  const inner = (value: Value): Value => (value.kind === "text" ? textFrom(asInner(value.pieces)) : value);

  function textOf(literal: Literal, run: Range, context: Context): Value {
    const source = { literal, run, caller: context.caller, isShared: context.isShared, isInner: false };
    spend((literal.end - literal.start) >> 6);
    return textFrom(
      literal.parts.flatMap((part) =>
        typeof part === "string"
          ? { text: part, source }
          : asInner(piecesOf(evaluate(part.value, context), slotAt(part, true))),
      ),
    );
  }

  function sumOf(terms: readonly (readonly [Range, Value])[]): Value {
    const values = terms.map(([, value]) => value);
    if (values.some(({ kind }) => kind === "list")) return { kind: "list", items: values.flatMap(spread) };
    if (values.some(({ kind }) => kind === "text"))
      return textFrom(terms.flatMap(([range, value]) => piecesOf(value, slotAt(range))));
    return values.some(({ kind }) => kind === "record") ? merged(values) : UNKNOWN;
  }

  function spread(value: Value): readonly Later[] {
    if (value.kind === "list") return value.items;
    const words = stringOf(value)?.match(/\S+/g);
    if (value.kind !== "text" || !words) return value.kind === "nothing" || stringOf(value) === "" ? [] : [() => value];
    return words.map((text) => () => textFrom([{ text, source: value.pieces[0]?.source }]));
  }

  const itemsOf = (items: readonly Expression[], context: Context): Later[] =>
    items.flatMap((item) =>
      item.kind === "spread" ? spread(evaluate(item.of, context)) : lazy(() => evaluate(item, context)),
    );

  function recordOf(fields: readonly Field[], context: Context): Fields {
    spend(fields.length);
    return merged(
      fields.map(({ key, value }): Value => {
        const later = lazy(() => evaluate(value, context));
        return key === undefined ? later() : { kind: "record", fields: new Map([[key, later]]), isOpen: false };
      }),
    );
  }

  function itemOf(place: object, owner: Value): Value {
    const items = owner.kind === "list" ? owner.items : owner.kind === "record" ? [...owner.fields.values()] : [];
    return choose(place, items)?.() ?? UNKNOWN;
  }

  function valueOfName(use: Name, outer: Context): Value {
    const { name, start } = use;
    const scope = scopeHolding(use.scope, name);
    // Nothing in the file gives it, so it is the language's or the harness's own.
    if (!scope)
      return /^[A-Za-z]/.test(name) && program.source[start] !== "$" ? { kind: "import", path: name } : UNKNOWN;
    const all = scope.names.get(name) ?? [];
    spend(all.length);
    const imported = all.find(({ value }) => value.kind === "import");
    if (imported) return evaluate(imported.value, outer);
    // A function may run after any line around it.
    const isSeen = ({ at, value }: Assignment): boolean =>
      at <= start || (scope.routine !== use.scope.routine && (value.kind === "routine" || !holds(value, start)));
    const isSure = ({ branch }: Assignment): boolean => !branch || holds(branch, start);
    const seen = all.filter(isSeen);
    const since = seen.slice(
      Math.max(
        0,
        seen.findLastIndex((each) => !each.adds && isSure(each)),
      ),
    );
    const settings = since.filter(({ adds }) => !adds);
    // `x = ""` before the branches that set it is only a declaration.
    const isBlank = ({ value }: Assignment): boolean => value.kind === "nothing" || keyOf(value) === "";
    const set = choose(all, settings.every(isBlank) ? settings : settings.filter((each) => !isBlank(each)));
    if (!set) return UNKNOWN;
    const context = (reads().get(all)?.length ?? 0) > 1 ? { ...outer, isShared: true } : outer;
    const added = since.filter(
      (each) => each.adds && each.at >= set.at && (isSure(each) || choose(each, [true, false])),
    );
    const first = evaluate(set.value, context);
    if (added.length === 0) return first;
    return sumOf([[use, first], ...added.map(({ value }) => [value, inner(evaluate(value, context))] as const)]);
  }

  function valueOfParameter(parameter: Parameter, context: Context): Value {
    const { of, index, name, fallback } = parameter;
    let args = context.frames.get(of);
    if (!args) {
      const use = choose(of, uses().get(of) ?? []);
      if (!use) return UNKNOWN;
      if (use.over) return index === use.itemAt ? itemOf(use.call, evaluate(use.over, context)) : UNKNOWN;
      args = argumentsOf(use.call, { ...context, caller: use.call });
    }
    const value = args.at(index, name);
    return value.kind === "nothing" && fallback ? evaluate(fallback, context) : value;
  }

  function argumentsOf(call: Call, context: Context): Arguments {
    const items = lazy(() => itemsOf(call.args, context));
    const named = lazy(() => recordOf(call.named, context));
    return {
      named,
      count: call.args.length,
      at: (index, name) =>
        (name === undefined ? undefined : named().fields.get(name)?.()) ??
        items()[index]?.() ??
        (name !== undefined && named().isOpen ? UNKNOWN : NOTHING),
    };
  }

  function resultOf(call: Call, context: Context): Value {
    const args = argumentsOf(call, context);
    const { callee } = call;
    const method = callee.kind === "member" && typeof callee.key === "string" ? callee.key : undefined;
    const owner = evaluate(callee.kind === "member" && method ? callee.of : callee, context);
    const known = method && callMethod(owner, method, args);
    if (known) return known;
    const target = method ? memberOf(owner, method) : owner;
    if (target.kind === "import")
      return (
        callLibrary(target.path, args) ??
        (/claude/i.test(target.path) ? { kind: "import", path: `${target.path}()`, madeWith: args } : UNKNOWN)
      );
    // A function that calls itself is not followed again.
    if (target.kind !== "routine" || context.frames.has(target.routine)) return UNKNOWN;
    const result = choose(target.routine.results, target.routine.results);
    const frames = new Map([...context.frames, ...target.frames, [target.routine, args]]);
    return result ? evaluate(result, { ...context, frames }) : UNKNOWN;
  }

  return {
    isSpent: () => effortLeft < 0,
    eachWay<T>(call: Call, read: (way: Way) => readonly T[]): T[] {
      const results: T[] = [];
      const ways: { taken: Choices; varied: ReadonlySet<object> }[] = [{ taken: new Map(), varied: new Set() }];
      for (const { taken, varied } of ways) {
        [choices, met] = [taken, new Map()];
        const found = read({ callee: () => evaluate(call.callee, TOP), args: argumentsOf(call, TOP) });
        results.push(...found);
        // Only the earliest choices, which say what is called, can make a launch of a call that is none.
        const open = found.length > 0 ? [...met] : [...met].slice(0, taken.size > 0 ? 0 : 2);
        const known = new Set([...varied, ...met.keys()]);
        for (const [place, count] of open)
          for (let option = 1; option < count && !varied.has(place); option++)
            ways.push({ taken: new Map([...taken, [place, option]]), varied: known });
        if (ways.length > LIMITS.codeWays) throw new TooIntricate();
      }
      return results;
    },
  };
}
