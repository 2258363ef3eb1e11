import { escapeRegExp } from "../../text/search.ts";
import { isCode, isDocumentation, isTest } from "../file-kinds.ts";
import { sharedTopics, topicsOf } from "../words.ts";

/** A set of files, as a person names it. */
export type Pattern =
  /** A file, folder or glob. Unless it is `rooted` it may stand at any depth, as `utils.ts` does. */
  | { readonly kind: "path"; readonly text: string; readonly rooted?: boolean }
  | { readonly kind: "tests" | "existing-tests" | "docs" | "production" }
  /** Described and not named: "the migration". */
  | { readonly kind: "topic"; readonly text: string };

const MOST_WILDCARDS = 6;
const GLOB_PARTS: Readonly<Record<string, string>> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };

/** A placeholder such as `<name>` or `$NAME` becomes a wildcard. */
export const cleanPath = (text: string): string =>
  text
    .replaceAll("\\", "/")
    .replace(/<[\w -]+>|\$\{?[A-Z_]+\}?(?=\/|$)/g, "*")
    .replace(/^(?:@|\.\/)|(?:\/\*{1,2}|\/)$/g, "");

function matchesPath(text: string, path: string, rooted: boolean): boolean {
  const [glob, file] = [cleanPath(text).toLowerCase(), path.toLowerCase()];
  if (glob === "." || glob === "") return true;
  if (!/[*?{]/.test(glob)) {
    // "README" is README.md, ".sql" is any such file, and "gateway" only a folder.
    if (/^\.[^/]+$/.test(glob) && !rooted && file.endsWith(glob)) return true;
    const endings = glob.includes(".") || /^[a-z][^/]*$/.test(text) ? ["/"] : ["/", "."];
    return endings
      .map((ending) => `/${file}/`.indexOf(`/${glob}${ending}`))
      .some((at) => (rooted ? at === 0 : at >= 0));
  }
  if (glob.split(/\*+/).length > MOST_WILDCARDS) return false;
  const source = glob.replace(/\*\*\/|\*+|\?|\{[^{}]*\}|[^*?{]+|\{/g, (part) =>
    /^\{.*\}$/.test(part)
      ? `(?:${part.slice(1, -1).split(",").map(escapeRegExp).join("|")})`
      : /^[*?]/.test(part)
        ? (GLOB_PARTS[part] ?? ".*")
        : escapeRegExp(part),
  );
  return new RegExp(`${rooted && glob.includes("/") ? "^" : "(?:^|/)"}${source}(?:/|$)`).test(file);
}

/** `path` is relative to the project. */
export function matches(pattern: Pattern, path: string, exists: boolean): boolean {
  switch (pattern.kind) {
    case "path":
      return matchesPath(pattern.text, path, pattern.rooted ?? false);
    case "tests":
      return isTest(path);
    case "existing-tests":
      return exists && isTest(path);
    case "docs":
      return isDocumentation(path);
    case "production":
      return isCode(path) && !isTest(path) && !path.includes(".config.");
    case "topic":
      return sharedTopics(topicsOf(pattern.text), topicsOf(path)).length > 0;
  }
}

/** Whether some of a pattern's files may lie in a folder. */
export function mayLieIn(pattern: Pattern, folder: string): boolean {
  if (pattern.kind !== "path" || folder === "") return true;
  const text = cleanPath(pattern.text);
  return `/${text}`.includes(`/${folder.replace(/\/?\*.*/, "")}/`) || text.startsWith("*") || /^[^/]+\.\w+$/.test(text);
}
