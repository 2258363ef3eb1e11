// The functions of the languages' own libraries through which text is followed. None of them is run.
import { READ_FILE } from "../../../parse/code/program.ts";
import {
  type Arguments,
  asInner,
  listFrom,
  memberOf,
  merged,
  type Piece,
  piecesOf,
  spelt,
  stringOf,
  type Text,
  textFrom,
  UNKNOWN,
  type Value,
} from "./values.ts";

const SLOT = "{…}";
/** They give their argument, or as good as that. */
const SAME =
  /^(?:String|String\.raw|str|list|tuple|sorted|Object\.freeze|Array\.from|(?:textwrap\.|ts-dedent\.)?dedent|inspect\.cleandoc|shutil\.which|Bun\.which|(?:util\.)?promisify|string\.Template|shlex\.split|open|Bun\.file|URL)$/;
const SAME_METHOD = /^(?:trim(?:Start|End)?|[lr]?strip|toString|encode|filter|slice|copy|resolve|expanduser)$/;
const READS = /^(?:fs(?:[./]promises)?\.readFile(?:Sync)?|Deno\.readTextFile(?:Sync)?)$/;
const JOINS_PATH = /^(?:(?:os\.)?path\.(?:join|resolve)|pathlib\.Path)$/;
/** Classes that only hold their named arguments. */
const RECORD = /^dict$|\.(?:Claude(?:Agent|Code)Options|AgentDefinition)$/;

const all = (args: Arguments): Value[] => Array.from({ length: args.count }, (_, index) => args.at(index));

function joined(values: readonly Value[], between: Text): Text {
  return textFrom(
    asInner(values.flatMap((value, index) => [...(index > 0 ? between.pieces : []), ...piecesOf(value, SLOT)])),
  );
}

/** Text of our own that stands with the words of a value. */
const besides = (value: Value | undefined, text: string): Piece => ({
  text,
  source: value?.kind === "text" ? value.pieces.find(({ source }) => source)?.source : undefined,
});

const pathOf = (values: readonly Value[]): Text => joined(values, textFrom([besides(values.at(-1), "/")]));

function fileAt(path: Value): Value {
  if (path.kind !== "text") return UNKNOWN;
  const known = path.pieces.slice(path.pieces.findLastIndex(({ source }) => !source) + 1);
  return textFrom([{ text: SLOT, file: spelt(textFrom(known)).replace(/^\//, "") }]);
}

/** Puts what is known into the slots of a text. */
function filled({ pieces }: Text, slot: RegExp, valueFor: (written: string) => Value): Text {
  const fill = (piece: Piece): readonly Piece[] =>
    piece.text
      .split(slot)
      .flatMap((text, index) => (index % 2 === 0 ? [{ ...piece, text }] : piecesOf(valueFor(text), text)));
  return textFrom(asInner(pieces.flatMap((piece) => (piece.source ? fill(piece) : piece))));
}

const orUnknown = (value: Value): Value => (value.kind === "nothing" ? UNKNOWN : value);

/** @returns Undefined for a function that is not known. */
export function callLibrary(path: string, args: Arguments): Value | undefined {
  if (SAME.test(path)) return args.at(0);
  if (path === READ_FILE || READS.test(path)) return fileAt(args.at(0));
  if (JOINS_PATH.test(path)) return pathOf(all(args));
  if (RECORD.test(path)) return merged([args.at(0), args.named()]);
  if (/^os\.(?:getenv|environ\.get)$/.test(path)) return orUnknown(args.at(1, "default"));
  if (/^Object\.(?:values|entries)$/.test(path)) return callMethod(args.at(0), path.slice("Object.".length), args);
  if (path === "enumerate") {
    const list = args.at(0);
    return list.kind === "list"
      ? { ...list, items: list.items.map((item) => () => listFrom([UNKNOWN, item()])) }
      : UNKNOWN;
  }
  if (path !== "shlex.quote" && path !== "JSON.stringify") return undefined;
  const value = args.at(0);
  if (value.kind !== "text") return UNKNOWN;
  const mark = besides(value, '"');
  const escaped = value.pieces.map((piece) => ({ ...piece, text: piece.text.replace(/["\\]/g, "\\$&") }));
  return textFrom(asInner([mark, ...escaped, mark]));
}

/** @returns Undefined for a method that is not known. */
export function callMethod(owner: Value, method: string, args: Arguments): Value | undefined {
  if (method === "joinpath") return pathOf([owner, ...all(args)]);
  if (owner.kind === "import" || owner.kind === "unknown") return undefined;
  if (SAME_METHOD.test(method)) return owner.kind === "text" && method === "slice" ? UNKNOWN : owner;
  if (owner.kind === "list") {
    const between = args.at(0);
    if (method === "concat")
      return { ...owner, items: [...owner.items, ...(between.kind === "list" ? between.items : [])] };
    return method === "join"
      ? joined(
          owner.items.map((item) => item()),
          textFrom(piecesOf(between, SLOT)),
        )
      : undefined;
  }
  if (owner.kind === "record") {
    const entries = [...owner.fields];
    if (method === "values") return { kind: "list", items: entries.map(([, value]) => value) };
    if (method === "items" || method === "entries")
      return {
        kind: "list",
        items: entries.map(
          ([, value]) =>
            () =>
              listFrom([UNKNOWN, value()]),
        ),
      };
    const key = method === "get" ? stringOf(args.at(0)) : undefined;
    return key === undefined ? undefined : memberOf(owner, key);
  }
  return owner.kind === "text" ? callOnText(owner, method, args) : undefined;
}

function callOnText(text: Text, method: string, args: Arguments): Value | undefined {
  let position = 0;
  switch (method) {
    case "read":
    case "read_text":
    case "text":
      return fileAt(text);
    case "join": {
      const list = args.at(0);
      return list.kind === "list" ? callMethod(list, "join", { ...args, at: () => text }) : UNKNOWN;
    }
    case "format":
    case "substitute":
    case "safe_substitute":
      return filled(text, method === "format" ? /((?<!\{)\{\w*\})/ : /(\$\{?\w+\}?)/, (written) => {
        const name = written.replace(/\W/g, "");
        return args.at(name === "" ? position++ : /^\d/.test(name) ? Number(name) : Number.POSITIVE_INFINITY, name);
      });
    case "__mod__": {
      const given = args.at(0);
      return filled(text, /(%[sdb])/, () => (given.kind === "list" ? memberOf(given, `${position++}`) : given));
    }
    case "replace":
    case "replaceAll": {
      const old = stringOf(args.at(0))?.replace(/\W/g, "\\$&");
      return old ? filled(text, new RegExp(`(${old})`), () => args.at(1)) : textFrom(asInner(text.pieces));
    }
    default:
      return undefined;
  }
}
