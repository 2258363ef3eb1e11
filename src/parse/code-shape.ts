import { isRecord } from "../model/collections.ts";
import { UnreadableFile } from "../model/errors.ts";
import { parseJson, parseYaml } from "./settings.ts";
import { parseShell, TooComplex } from "./shell.ts";

/** Keys and nesting, without the text of values. */
function skeletonOf(value: unknown): string | undefined {
  if (!isRecord(value) && !Array.isArray(value)) return undefined;
  return JSON.stringify(value, (_, part) => (typeof part === "string" ? "" : part));
}

/** Commands, their number of words and their expansions, without literal text. */
const shellSkeletonOf = (source: string): string =>
  JSON.stringify(parseShell(source), (key, part) => {
    if (key === "start" || key === "end") return undefined;
    return key === "parts" ? (part as { kind: string }[]).filter(({ kind }) => kind !== "text") : part;
  });

/**
 * The structure of a piece of code. New words inside one of its strings leave it the same.
 * Undefined for another language, and for code that does not parse.
 */
export function shapeOf(language: string, source: string): string | undefined {
  try {
    if (/^(?:(?:ba|z)?sh|shell)$/.test(language)) return shellSkeletonOf(source);
    if (/^ya?ml$/.test(language)) return /[*&]\w/.test(source) ? undefined : skeletonOf(parseYaml("", source));
    return /^jsonc?$/.test(language) || /^\s*\{/.test(source) ? skeletonOf(parseJson("", source)) : undefined;
  } catch (error) {
    if (error instanceof UnreadableFile || error instanceof TooComplex) return undefined;
    throw error;
  }
}
