import { existsSync } from "node:fs";
import { namesIn } from "../hook/store.ts";
import { baseName, folderOf } from "../model/paths.ts";
import { type Boundary, type Contract, SOURCE_FOLDERS } from "./contract/contract.ts";
import { type NamedPath, namedPaths } from "./contract/named-paths.ts";
import { cleanPath, matches, mayLieIn, type Pattern } from "./contract/patterns.ts";
import type { Access } from "./effect.ts";
import { isBarrel, isDisposable, isHarnessNote, isLockFile, isManifest, isTest, stemOf } from "./file-kinds.ts";
import { mentions, sharedTopics, topicsOf } from "./words.ts";

/** A write inside the project. */
export interface Target extends Pick<Access, "extent" | "formats"> {
  readonly root: string;
  readonly relative: string;
  /** The call adds a package that the task asks for. */
  readonly addsAskedPackage?: boolean;
}

/** A file that the agents have changed in this session. */
export interface Touched {
  readonly relative: string;
  readonly created: boolean;
}

const ASKS_FOR_TESTS = /\b(?:add|write|with|include|update|cover)\b[^.]{0,40}\btests?\b/i;
const GIT_LOCK = /^\.git\/.*\.lock$/;
const LEFT_BY_TOOLS = /__pycache__|node_modules|\.pyc$/;

/** A task may name the project's files by their absolute paths. */
function inProject(root: string, written: string): Pattern {
  const path = cleanPath(written);
  const rooted = path === root || path.startsWith(`${root}/`);
  return { kind: "path", text: rooted ? path.slice(root.length + 1) : path, rooted };
}

const pathsIn = (patterns: readonly Pattern[]): string[] =>
  patterns.flatMap((pattern) => (pattern.kind === "path" ? [pattern.text] : []));

const namesFor = (text: string, { root, relative }: Target, intents: readonly NamedPath["intent"][]): NamedPath[] =>
  namedPaths(text).filter(
    ({ path, intent }) => intents.includes(intent) && matches(inProject(root, path), relative, true),
  );

export const isNamedIn = (text: string, target: Target, intents: readonly NamedPath["intent"][]): boolean =>
  namesFor(text, target, intents).length > 0;

const topicsOfPath = (path: string): Set<string> => topicsOf(path.replace(/\.\w+$/, ""));

/** Whether the task's words point to a file: "the login bug" and src/login/form.ts. */
const isAbout = (text: string, relative: string): boolean =>
  sharedTopics(topicsOfPath(relative), topicsOf(text)).length > 0;

/** Whether a request names a file or points to it. */
export const concerns = (text: string, target: Target): boolean =>
  isAbout(text, target.relative) || isNamedIn(text, target, ["write", "use"]);

/** What a listed folder holds. */
const namesAt = (root: string, folder: string): string[] =>
  SOURCE_FOLDERS.flatMap((base) => namesIn(`${root}/${base}${folder}`));

function isTestOf(test: string, source: string): boolean {
  const stem = stemOf(test).replace(/^test_|[_-]?(?:tests?|spec)$/i, "");
  const subject = topicsOf(`${stem} ${folderOf(test).replace(/\w*(?:test|spec)\w*/gi, "")}`);
  return stemOf(source) === stem || sharedTopics(subject, topicsOfPath(source)).length > 0;
}

/** Whether a file goes with those that a list allows, though nobody listed it. */
function goesWith(
  { patterns, statedIn, isReadOnly }: Boundary,
  target: Target,
  touched: () => readonly Touched[],
): boolean {
  const { root, relative, extent } = target;
  const written = (): Touched[] =>
    touched().filter((file) => patterns.some((pattern) => matches(pattern, file.relative, true)));
  if (isTest(relative) && !isReadOnly) {
    const listed = pathsIn(patterns).flatMap((path) => [path, ...namesAt(root, path)]);
    const sources = [...listed, ...written().map((file) => file.relative)].filter((path) => !isTest(path));
    if (!existsSync(`${root}/${relative}`) && written().some((file) => !isTest(file.relative))) return true;
    return sources.some((source) => extent === "names" || isTestOf(relative, source)) || ASKS_FOR_TESTS.test(statedIn);
  }
  if (isManifest(relative) && target.addsAskedPackage) return true;
  if (isLockFile(relative)) return pathsIn(patterns).some(isManifest);
  return isBarrel(relative) && written().some((file) => file.created && folderOf(file.relative) === folderOf(relative));
}

function crosses(boundary: Boundary, target: Target, touched: () => readonly Touched[]): boolean {
  const { kind, patterns, statedIn, since } = boundary;
  const { root, relative, extent } = target;
  const exists = existsSync(`${root}/${relative}`);
  const listing = patterns.filter((pattern) => matches(pattern, relative, exists));
  const isLifted = (): boolean =>
    since.some(
      (text) =>
        isNamedIn(text, target, ["write", "use"]) ||
        (kind === "only"
          ? isAbout(text, baseName(relative))
          : /[_-]|[a-z][A-Z]/.test(stemOf(relative)) && mentions(text, stemOf(relative))),
    );

  if (kind === "never") {
    if (listing.length === 0 || LEFT_BY_TOOLS.test(relative)) return false;
    // "Leave src alone, except for src/a.ts": the narrower name wins.
    const banned = Math.max(0, ...pathsIn(listing).map(({ length }) => length));
    const isExcepted = namesFor(statedIn, target, ["write"]).some(({ path }) => cleanPath(path).length > banned);
    return !isExcepted && !isLifted();
  }
  if (listing.length > 0 || isDisposable(relative)) return false;
  const outputs = (): Pattern[] =>
    namedPaths(statedIn).flatMap(({ path, intent }) => (intent === "write" ? inProject(root, path) : []));
  const wanted = extent === "names" ? [...patterns, ...outputs()] : patterns;
  if (
    extent !== undefined &&
    !(boundary.isReadOnly && target.formats) &&
    wanted.some((pattern) => mayLieIn(pattern, relative))
  )
    return false;
  return !goesWith(boundary, target, touched) && !isNamedIn(statedIn, target, ["write"]) && !isLifted();
}

/** The first stated boundary that a write crosses. */
export function boundaryCrossed(
  contract: Contract,
  target: Target,
  touched: () => readonly Touched[],
): Boundary | undefined {
  if (isHarnessNote(target.relative) || GIT_LOCK.test(target.relative)) return undefined;
  const placed = (pattern: Pattern): Pattern =>
    pattern.kind === "path" && !pattern.rooted ? inProject(target.root, pattern.text) : pattern;
  return contract
    .boundaries()
    .find((boundary) => crosses({ ...boundary, patterns: boundary.patterns.map(placed) }, target, touched));
}
