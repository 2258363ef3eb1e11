import { stringsOf } from "../../harness/values.ts";
import { isRecord } from "../../model/collections.ts";
import { parseSettings } from "../../parse/settings.ts";
import { toToml } from "../../parse/toml-text.ts";
import { defuse, staysInside } from "./defuse.ts";

/** Their values name files or addresses that the harness reads. */
const PATH_KEYS: ReadonlySet<string> = new Set(["instructions", "fileName", "project_doc_fallback_filenames"]);

type KeyPath = readonly string[];
/** Turns an absolute path in the real project or home folder into that of its copy. */
export type Relocate = (text: string) => string;

function pick(value: unknown, paths: readonly KeyPath[], relocate: Relocate): unknown {
  const isWhole = paths.some((path) => path.length === 0);
  if (typeof value === "string") return isWhole ? defuse(relocate(value)) : undefined;
  const below = (key: string): readonly KeyPath[] =>
    isWhole ? [[]] : paths.filter(([first]) => first === key || first === "*").map((path) => path.slice(1));
  if (Array.isArray(value))
    return value.map((item) => pick(item, below("*"), relocate)).filter((item) => item !== undefined);
  // A switch may stand in for a table of them.
  if (!isRecord(value)) return isWhole || typeof value === "boolean" ? value : undefined;

  const entries = Object.entries(value).flatMap(([key, child]) => {
    if (below(key).length === 0) return [];
    const kept = pick(PATH_KEYS.has(key) ? insidePaths(child) : child, below(key), relocate);
    return kept === undefined ? [] : [[defuse(key), kept] as const];
  });
  return isWhole || entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function insidePaths(value: unknown): string[] | undefined {
  const paths = stringsOf(value).filter((path) => staysInside("", path));
  return paths.length > 0 ? paths : undefined;
}

function isStrictJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * A JSON or TOML file written anew with only the allowed key paths.
 * @throws UnreadableFile
 */
export function keepSettings(file: string, text: string, allowed: readonly string[], relocate: Relocate): string {
  const isToml = file.endsWith(".toml");
  const paths = allowed.map((path) => path.split("."));
  const kept = pick(parseSettings(file, text), paths, relocate) ?? {};
  if (isToml) return toToml(kept);
  // A harness that ignores a file with comments must ignore its copy too.
  return `${isStrictJson(text) ? "" : "// as loose as the original\n"}${JSON.stringify(kept)}`;
}
