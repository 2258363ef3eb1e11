import * as v from "valibot";
import { UnreadableFile } from "../model/errors.ts";
import { nearestName } from "../model/nearest-name.ts";

/**
 * Checks the content of a stored file. The error names the first wrong key and suggests the right one.
 * @throws UnreadableFile
 */
export function validate<T extends v.GenericSchema>(file: string, schema: T, value: unknown): v.InferOutput<T> {
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  // A misspelt key also makes the right one missing, and is the more useful of the two.
  const issue = result.issues.find(({ expected }) => expected === "never") ?? result.issues[0];
  const keys = (issue.path ?? []).map(({ key }) => String(key));
  const place = keys.length > 0 ? `"${keys.join(".")}"` : "the file";
  if (issue.expected === "never") {
    const known = keysAt(schema, keys.slice(0, -1));
    const nearest = nearestName(keys.at(-1) ?? "", known);
    const hint = nearest ? `Did you mean "${nearest}"?` : `The keys there are ${known.join(", ")}.`;
    throw new UnreadableFile(file, `unknown key ${place}. ${hint}`);
  }
  if (issue.received === "undefined")
    throw new UnreadableFile(file, `${place} is ${keys.length ? "missing" : "empty"}`);
  // Several versions may be expected, as in "(1 | 2)".
  const newest = Number(issue.expected?.match(/\d+/g)?.at(-1));
  if (keys.join() === "version" && typeof issue.input === "number" && issue.input > newest) {
    throw new UnreadableFile(file, `format version ${issue.input} is from a newer briefcheck; upgrade to read it`);
  }
  throw new UnreadableFile(file, `${place} must be ${inWords(issue.expected ?? "")}, not ${inWords(issue.received)}`);
}

const TYPES: ReadonlyMap<string, string> = new Map([
  ["string", "text in quotes"],
  ["number", "a number"],
  ["boolean", "true or false"],
  ["Array", "a list"],
  ["Object", "an object"],
  ["Map", "an object"],
]);

/** Valibot's notation for a type, a bound or a choice, as a person would say it. */
function inWords(notation: string): string {
  if (notation.startsWith("(")) return `one of ${notation.slice(1, -1).replaceAll(" | ", ", ")}`;
  return TYPES.get(notation) ?? notation.replace(/^>=/, "at least ").replace(/^<=/, "at most ");
}

interface Shape {
  readonly wrapped?: Shape;
  readonly entries?: Readonly<Record<string, Shape>>;
  readonly item?: Shape;
  readonly value?: Shape;
}

function keysAt(schema: v.GenericSchema, path: readonly string[]): string[] {
  const unwrap = (shape: Shape | undefined): Shape | undefined => shape?.wrapped ?? shape;
  let shape = unwrap(schema as Shape);
  for (const key of path) shape = unwrap(shape?.entries?.[key] ?? shape?.item ?? shape?.value);
  return Object.keys(shape?.entries ?? {});
}
