import { UnreadableFile, UserError } from "../model/errors.ts";
import type { Files } from "../model/files.ts";
import { lazy } from "../model/lazy.ts";
import { isWithin } from "../model/paths.ts";
import type { FormerName } from "../model/rename.ts";
import { finish, type Steps } from "../model/steps.ts";
import type { Workspace } from "../model/workspace.ts";
import { TextDocument } from "../parse/document.ts";
import { ContentCache } from "../workspace/cache/content-cache.ts";
import { readingOnce } from "../workspace/file-views.ts";
import { type RecentChanges, recentChanges } from "../workspace/git/history.ts";
import { revisionsSince, stagedRevisions } from "../workspace/git/revisions.ts";
import { leftOutFiles } from "../workspace/git/tracked.ts";
import { loadWorkspace } from "../workspace/load.ts";
import type { Location } from "../workspace/locate.ts";
import { MemoryFiles } from "../workspace/memory-files.ts";
import { type Base, type CheckOptions, check, checkInSteps } from "./check.ts";
import { type Ages, findRenames } from "./renames.ts";
import type { CheckResult } from "./result.ts";

export interface LocationOptions extends Omit<CheckOptions, "base" | "named" | "renames" | "leftOut"> {
  readonly staged?: boolean | undefined;
  readonly since?: string | undefined;
  /** A project with no definition passes, as a commit hook needs. */
  readonly allowEmpty?: boolean | undefined;
  /** What an earlier check has asked git, if that still holds. */
  readonly history?: History | undefined;
}

/** What git says of a project. Each part is asked once, when it is needed. */
export interface History {
  readonly changes: () => RecentChanges | undefined;
  readonly leftOut: () => readonly string[];
}

export const historyOf = (root: string): History => ({
  changes: lazy(() => recentChanges(root)),
  leftOut: lazy(() => leftOutFiles(root)),
});

export interface Checked {
  readonly result: CheckResult;
  /** The same check on other files, such as these with a fix laid over them. */
  recheck(files: Files): CheckResult;
}

/** A file that keeps its path and its front matter keeps its names, so it has no part in a rename. */
function withoutBodyEdits(changes: RecentChanges | undefined, files: Files): RecentChanges | undefined {
  if (!changes) return undefined;
  function keepsHead(file: string, before: string): boolean {
    try {
      const { head } = new TextDocument(file, files.read(file) ?? "");
      return head !== "" && before.startsWith(head);
    } catch (error) {
      if (error instanceof UnreadableFile) return false;
      throw error;
    }
  }
  const former = new Map(
    [...changes.former].filter(([file, text]) => changes.left.get(file) !== 0 || !keepsHead(file, text)),
  );
  return { former, added: changes.added, left: new Map([...changes.left].filter(([file]) => former.has(file))) };
}

function recentRenames(changes: RecentChanges | undefined, now: Workspace): FormerName[] {
  if (!changes?.former.size) return [];
  const { former, added, left } = changes;
  const ages: Ages = { added: (file) => added.get(file), left: (file) => left.get(file) ?? 0 };
  return findRenames(loadWorkspace(new MemoryFiles(former)), now, ages);
}

/**
 * Checks a project on disk, or its git index.
 * @throws UserError if there is nothing to check, which must never look like a pass.
 */
export const checkLocation = (location: Location, options: LocationOptions = {}): Checked =>
  finish(checkLocationInSteps(location, options));

/** All that a check reads from. */
export interface Sources {
  readonly now: Files;
  readonly base: Base | undefined;
  readonly history: History;
}

type Place = Pick<Location, "root" | "named"> & { open(): Files };

export function sourcesOf(
  { root, open }: Place,
  { staged, since, history = historyOf(root) }: LocationOptions,
): Sources {
  const disk = readingOnce(open());
  const revisions = staged
    ? stagedRevisions(root, disk)
    : since === undefined
      ? undefined
      : revisionsSince(root, disk, since);
  const changes = lazy(() => withoutBodyEdits(history.changes(), disk));
  return { now: revisions?.now ?? disk, base: revisions?.base, history: { ...history, changes } };
}

export function* checkLocationInSteps(place: Place, options: LocationOptions): Steps<Checked> {
  return yield* checkSourcesInSteps(sourcesOf(place, options), place, options);
}

export const checkSources = (sources: Sources, place: Place, options: LocationOptions): Checked =>
  finish(checkSourcesInSteps(sources, place, options));

function* checkSourcesInSteps(
  { now, base, history }: Sources,
  { named }: Place,
  { staged, allowEmpty, prepare, ...given }: LocationOptions,
): Steps<Checked> {
  let renames: readonly FormerName[] | undefined;
  const options: CheckOptions = {
    ...given,
    named,
    base,
    // A revision has them all.
    leftOut: base ? undefined : history.leftOut,
    results: given.results ?? new ContentCache(),
    renames(workspace) {
      renames ??= recentRenames(history.changes(), workspace);
      return renames;
    },
  };
  const result = yield* checkInSteps(now, { ...options, prepare });
  if (!allowEmpty && isEmpty(result)) {
    const where = staged ? "in the git index" : named.length > 0 ? `in ${named.join(", ")}` : "in this project";
    throw new UserError(
      `found no skill, command or agent ${where}; looked for SKILL.md files and commands/ and agents/ folders`,
    );
  }
  return { result, recheck: (files) => check(files, options) };
}

function isEmpty({ project: { workspace, siteFinder }, named, sites, findings }: CheckResult): boolean {
  const own = [...workspace.skills, ...workspace.agents].filter(({ origin }) => origin === "project");
  // A Gemini CLI command is searched, though it defines nothing.
  if (own.length === 0)
    return (
      sites.length === 0 &&
      workspace.unreadable.size === 0 &&
      !workspace.markdownFiles.some((file) => file.endsWith(".toml"))
    );
  if (named.length === 0 || sites.length + findings.length > 0) return false;
  // A named file may be a procedure or template, which defines nothing itself.
  const holdsSomething = (path: string): boolean =>
    workspace.files.kind(path) === "file" ||
    own.some(({ placements }) => placements.some(({ file }) => isWithin(path, file)));
  return !named.some(holdsSomething) && siteFinder.scriptsAskedFor().length === 0;
}
