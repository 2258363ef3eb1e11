import { groupBy } from "../model/collections.ts";
import { bareName } from "../model/definition.ts";
import { lazy, memo } from "../model/lazy.ts";
import { baseName } from "../model/paths.ts";
import { type FormerName, isRename, type Rename } from "../model/rename.ts";
import type { Site } from "../model/site.ts";
import type { Suppression } from "../model/suppression.ts";
import type { Thresholds } from "../model/thresholds.ts";
import type { JudgedSite } from "../model/verdict.ts";
import type { Workspace } from "../model/workspace.ts";
import { cycleFrom, findHandovers, type Handover } from "./delegation.ts";
import { createJudge, type Judge } from "./judge.ts";
import { judgeSite } from "./judge-site.ts";
import { type Collision, findCollisions, shareMenuIn } from "./overlap/collisions.ts";
import { findDanglingReferences } from "./references/dangling.ts";
import { createMentionFinder, type MentionFinder } from "./references/mentions.ts";
import { namesOfFile } from "./references/names.ts";
import type { DanglingReference } from "./references/reference.ts";
import { createScopes, type ScopeOptions, type Scopes } from "./scope/index.ts";
import { createSiteFinder, type SiteFinder } from "./sites/index.ts";
import { findSuppressions } from "./suppressions.ts";
import { findWorkerTexts, type WorkerText } from "./workers/texts.ts";

export interface AnalysisOptions extends ScopeOptions {
  readonly thresholds?: Thresholds | undefined;
  /** May ask git. */
  readonly renames?: ((workspace: Workspace) => readonly FormerName[]) | undefined;
  /** Patterns of names that come from outside the project. */
  readonly installedElsewhere?: readonly string[] | undefined;
  /** The project's files that a sparse checkout does not put on disk. May ask git. */
  readonly leftOut?: (() => readonly string[]) | undefined;
}

/** A workspace and what can be said of it. Each part is worked out on first use. */
export interface Project {
  readonly workspace: Workspace;
  readonly scopes: Scopes;
  readonly judge: Judge;
  readonly siteFinder: SiteFinder;
  readonly findMentions: MentionFinder;
  judged(site: Site): JudgedSite;
  sites(): readonly JudgedSite[];
  workerTexts(): readonly WorkerText[];
  collisions(): readonly Collision[];
  danglingReferences(): readonly DanglingReference[];
  /** A file that is not checked out bears this name, of a definition or a template. */
  isLeftOut(name: string): boolean;
  formerNames(): readonly FormerName[];
  renames(): readonly Rename[];
  handovers(): readonly Handover[];
  /** The shortest chain that leads from a handover back to its start, if there is one. */
  cycleFrom(first: Handover): readonly Handover[] | undefined;
  suppressions(): readonly Suppression[];
}

export function analyse(workspace: Workspace, options: AnalysisOptions = {}): Project {
  const { skills, results } = workspace;
  const { thresholds } = options;
  const siteFinder = createSiteFinder(workspace);
  const scopes = createScopes(workspace, options, () => siteFinder.all());
  const judge = createJudge({ skills, thresholds, results, delegates: (skill) => siteFinder.of(skill).length > 0 });
  const mentionFinder = lazy(() => createMentionFinder(skills, results));
  const formerNames = lazy(() => options.renames?.(workspace) ?? []);
  const leftOut = lazy(() => new Set(options.leftOut?.().flatMap(namesOfFile)));
  const judged = memo((site: Site) => judgeSite(site, scopes, judge));
  const sites = lazy(() => siteFinder.all().map(judged));
  const handovers = lazy(() => findHandovers(sites()));
  const leaving = lazy(() => groupBy(handovers(), ({ from }) => from));
  return {
    workspace,
    scopes,
    judge,
    siteFinder,
    isLeftOut: (name) => leftOut().has(baseName(bareName(name))),
    formerNames,
    renames: lazy(() => formerNames().filter(isRename)),
    findMentions: (text, host) => mentionFinder()(text, host),
    judged,
    sites,
    handovers,
    workerTexts: lazy(() => findWorkerTexts(workspace, scopes, siteFinder.all())),
    cycleFrom: (first) => cycleFrom(first, leaving()),
    suppressions: lazy(() => findSuppressions(workspace, siteFinder.all())),
    collisions: lazy(() =>
      findCollisions(skills, { results, threshold: thresholds?.collision, shareMenu: shareMenuIn(scopes) }),
    ),
    danglingReferences: lazy(() =>
      findDanglingReferences(workspace, {
        isBuiltIn: scopes.isBuiltIn,
        sites: () => siteFinder.all(),
        renames: formerNames,
        leftOut: () => options.leftOut?.() ?? [],
        searched: siteFinder.files,
        installedElsewhere: options.installedElsewhere,
      }),
    ),
  };
}
