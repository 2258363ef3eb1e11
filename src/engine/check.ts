import type { Project } from "../analysis/project.ts";
import type { Files } from "../model/files.ts";
import { finish, type Steps } from "../model/steps.ts";
import type { JudgedSite } from "../model/verdict.ts";
import { ContentCache } from "../workspace/cache/content-cache.ts";
import { watchingHome, withoutHome } from "../workspace/file-views.ts";
import { readBaseline } from "./baseline.ts";
import { withRemedy } from "./fix/remedy.ts";
import { identify, type Reported } from "./identity.ts";
import { selectionOf } from "./named-paths.ts";
import { type Opened, type OpenOptions, openProject } from "./open.ts";
import { findRenames } from "./renames.ts";
import type { CheckResult } from "./result.ts";
import { compareFindings, runRules } from "./run-rules.ts";
import { applySuppressions } from "./suppress.ts";
import { whatIsNew } from "./what-is-new.ts";

/** An earlier state of the project. */
export interface Base {
  /** What a person calls it: "HEAD", "main". */
  readonly name: string;
  readonly files: Files;
  /** The other side of a merge that is under way. What it brings along is not new either. */
  readonly merged?: () => Files | undefined;
}

export interface CheckOptions extends OpenOptions {
  /** False reports the findings in the baseline too. */
  readonly baseline?: boolean | undefined;
  /** Report only what is new since then. */
  readonly base?: Base | undefined;
  /** Runs on each project before its rules do, which would otherwise find and judge all its sites in one step. */
  readonly prepare?: ((project: Project) => Steps) | undefined;
}

interface Examined extends Opened {
  readonly kept: Reported[];
  readonly suppressed: Reported[];
}

function* examine({ config, project }: Opened, { prepare }: CheckOptions): Steps<Examined> {
  if (prepare) yield* prepare(project);
  const findings = yield* identify(yield* runRules(project, config), project.workspace);
  return { config, project, ...applySuppressions(findings, project.suppressions()) };
}

/** Runs every rule, then sets aside what is accepted, in the baseline, old, or outside the named paths. */
export const check = (files: Files, options: CheckOptions = {}): CheckResult => finish(checkInSteps(files, options));

export function* checkInSteps(files: Files, asked: CheckOptions): Steps<CheckResult> {
  // A run may see the project several times: with and without the home folder, before and after a change.
  const given = { ...asked, results: asked.results ?? new ContentCache() };
  const { base, named = [] } = given;
  let earlier: Opened | undefined;
  // Today's config for both, so that a change of config is not itself news.
  const openOther = (other: Files): Opened =>
    openProject(withoutHome(other), { ...given, config: opened.config, renames: undefined });
  const openBase = (baseFiles: Files): Opened => {
    earlier ??= openOther(baseFiles);
    return earlier;
  };
  const options: CheckOptions = base
    ? { ...given, renames: (now) => findRenames(openBase(base.files).project.workspace, now) }
    : given;

  // What a change makes worse is the same for everyone.
  const watched = watchingHome(base ? withoutHome(files) : files);
  const opened = openProject(watched, options);
  const seen = yield* examine(opened, given);
  const { config, project } = seen;
  // The verdict must be the same for everyone, so it comes from the project's files alone.
  const shared = watched.homeWasRead()
    ? yield* examine(openProject(withoutHome(files), { ...options, config, renames: project.formerNames }), given)
    : seen;

  const baseline = whatIsNew(given.baseline === false ? [] : readBaseline(files), shared.kept, shared.project);
  const before = base && baseline.fresh.length > 0 ? (yield* examine(openBase(base.files), given)).kept : [];
  const own = whatIsNew(before, baseline.fresh, shared.project);
  const merged = own.fresh.length > 0 ? base?.merged?.() : undefined;
  const theirs = merged ? (yield* examine(openOther(merged), given)).kept : [];
  const change = whatIsNew(theirs, own.fresh, shared.project);
  const personal = shared === seen ? [] : whatIsNew(shared.kept, seen.kept, project).fresh.map(asPersonal);

  const { hasFile, hasSite, hasFinding } = selectionOf(named);
  const asSeen = shared === seen ? (finding: Reported) => finding : withSitesOf(project);
  const select = (findings: readonly Reported[]): Reported[] =>
    findings
      .filter(hasFinding)
      .map((finding) => withRemedy(finding.personal ? seen : shared, asSeen(finding), finding.site));

  return {
    project,
    config,
    named,
    sites: project.sites().filter(hasSite),
    unsure: project.siteFinder.unsure().filter(hasFile),
    findings: select([...change.fresh, ...personal]).sort(compareFindings),
    hidden: {
      suppressed: select(shared.suppressed),
      baselined: select(baseline.known),
      old: select([...own.known, ...change.known]),
    },
    staleBaseline: baseline.gone.filter(hasFile),
    comparison: base && { base: base.name, renames: project.renames() },
  };
}

/** A finding of the project alone is shown with the risk that its site has for this user. */
function withSitesOf(project: Project): (finding: Reported) => Reported {
  const placeOf = ({ file, line, column, kind }: JudgedSite): string => `${kind} ${line}:${column} ${file}`;
  const sites = new Map(project.sites().map((site) => [placeOf(site), site]));
  return (finding) => (finding.site ? { ...finding, site: sites.get(placeOf(finding.site)) ?? finding.site } : finding);
}

const asPersonal = (finding: Reported): Reported => ({
  ...finding,
  message: `${finding.message}, with what is installed in your home folder`,
  fingerprint: `${finding.fingerprint}~`,
  severity: "note",
  personal: true,
});
