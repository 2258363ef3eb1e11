// Most edits change nothing that a check has looked at. Then its report stands, and no rule has to run.

import { ACTS } from "../analysis/harm.ts";
import { THIN_BODY } from "../analysis/overlap/collisions.ts";
import { MISSING_NAMES } from "../analysis/references/missing.ts";
import { TEMPLATE_PATHS } from "../analysis/references/templates.ts";
import { LINKS } from "../analysis/sites/procedures.ts";
import { PAGE_SUMMARY } from "../analysis/sites/summary.ts";
import type { Files } from "../model/files.ts";
import { type CacheOptions, openStore } from "../workspace/cache/stored-cache.ts";
import { holdsStill, type Trace, TracingCache } from "../workspace/cache/trace.ts";
import type { Location } from "../workspace/locate.ts";
import { checkSources, type LocationOptions, type Sources, sourcesOf } from "./check-location.ts";
import { LINE } from "./identity.ts";
import type { CheckResult } from "./result.ts";

/** The work that is done on every file. An edit to a file that other work has read leads to a whole run. */
const REPEATABLE = [PAGE_SUMMARY, MISSING_NAMES, TEMPLATE_PATHS, LINKS, ACTS, THIN_BODY, LINE];

/** As a record, so that a method added to `Files` cannot be left out. */
const FILE_METHODS = Object.keys({
  list: 0,
  kind: 0,
  read: 0,
  brokenLinks: 0,
  isTracked: 0,
  identity: 0,
  locate: 0,
} satisfies Record<keyof Files, 0>) as (keyof Files)[];

/** What git says, in a form that can be compared. */
const gitOf = ({ history, base }: Sources) => ({
  changes: () => Object.values(history.changes() ?? {}).map((map) => [...map]),
  leftOut: history.leftOut,
  isMerging: () => base?.merged?.() !== undefined,
});

function watched(sources: Sources, cache: TracingCache): Sources {
  const { now, base, history } = sources;
  const git = cache.watching("git", gitOf(sources), ["changes", "leftOut", "isMerging"]);
  const merged = (): Files | undefined => {
    const files = git.isMerging() ? base?.merged?.() : undefined;
    // No source has this name, so the trace of a merge never holds.
    return files && cache.watching("merged", files, FILE_METHODS);
  };
  return {
    now: cache.watching("now", now, FILE_METHODS),
    base: base && { name: base.name, files: cache.watching("base", base.files, FILE_METHODS), merged },
    history: { changes: () => git.changes() && history.changes(), leftOut: git.leftOut },
  };
}

export interface Reporter<Report> {
  /** All that the report follows from besides the project: the flags, the terminal. As JSON can hold it. */
  readonly settings: unknown;
  /** Gives plain data, from the result alone. */
  report(result: CheckResult): Report;
}

/** The report of a check: the stored one if it provably stands, or else a new one. @throws UserError */
export function reportOn<Report>(
  location: Location,
  options: LocationOptions & CacheOptions,
  { settings, report }: Reporter<Report>,
): Report {
  const sources = sourcesOf(location, options);
  const store = openStore(location.root, options);
  if (!store) return report(checkSources(sources, location, options).result);

  const last = store.slot<{ trace: Trace; report: Report }>(
    sources.base ? "comparison" : "report",
    JSON.stringify([location.named, settings]),
  );
  const known = last.read();
  const outside = { now: sources.now, ...(sources.base && { base: sources.base.files }), git: gitOf(sources) };
  if (known && holdsStill(known.trace, outside, REPEATABLE)) return known.report;

  const { cache, save } = store.results((entries) => new TracingCache(entries, REPEATABLE));
  const made = report(checkSources(watched(sources, cache), location, { ...options, results: cache }).result);
  save();
  last.write({ trace: cache.trace(), report: made });
  return made;
}
