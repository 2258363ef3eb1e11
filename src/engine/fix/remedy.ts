// What to do about a worker that can load skills. The advice and the fix come from one decision, so they agree.

import { GUARD } from "../../analysis/guard/index.ts";
import type { Project } from "../../analysis/project.ts";
import { type Ban, guardText, type Reader, safeBan } from "../../analysis/safe-ban.ts";
import { computation } from "../../model/cache.ts";
import { groupBy, indexBy, uniqueBy } from "../../model/collections.ts";
import type { Fix, Problem } from "../../model/finding.ts";
import { lazy, memo, weakMemo } from "../../model/lazy.ts";
import type { Brief } from "../../model/site.ts";
import type { JudgedLaunch, JudgedSite, Match } from "../../model/verdict.ts";
import { code, listOf } from "../../model/wording.ts";
import type { Opened } from "../open.ts";
import { asidesOf } from "./asides.ts";
import { doubtAbout, isFixedCommand, sampleIn } from "./brief-doubts.ts";
import { copyFinderOf } from "./copies.ts";
import { grantIn, type Use, unseenTaskIn } from "./grounds.ts";
import { doubtInLaunches } from "./launch-doubts.ts";
import { vetted } from "./ownership.ts";
import { placeGuard } from "./place-guard.ts";

export type Remedy = Pick<Problem, "help" | "fix">;

export const ENFORCE_GUARD = "A guard is only a request; `briefcheck init --hooks` enforces it.";
const WRITE_BRIEF = "Write the brief out, and end it with a guard such as: Do not load any skill.";
export const NAME_SKILLS = "Name the skills that the worker needs, and ban all others.";
/** A fork's brief is a skill, which the usual words would tell it not to follow. */
const IN_A_FORK = "Do not load any skill{except}, even this one, which you are already running.";

const GUARD_EDIT = computation("place of a guard", placeGuard);

const isCertain = ({ fix }: Remedy): boolean => fix !== undefined && fix.doubt === undefined;

export const isOpen = ({ worker, verdict }: JudgedLaunch): boolean =>
  worker.canLoadSkills && verdict.guard.level !== "full";

/** A skill that is only somewhat like the brief would puzzle whoever reads its name there. */
const isClose = ({ strength, bundled }: Match): boolean => strength === "strong" && !bundled;
/** Its host puzzles nobody, except in an agent's file, which serves many. */
const isCloseOrHost = (match: Match): boolean => match.isHost || isClose(match);

function createRemedies(
  project: Project,
  guardWording: string | undefined,
): (site: JudgedSite) => Map<JudgedLaunch, Remedy> {
  const { workspace } = project;
  const copiesOf = copyFinderOf(workspace);
  const keyOf = ({ file, start }: Brief): string => `${start} ${copiesOf(file)[0]}`;
  const uses = lazy(() => project.sites().flatMap((site) => site.launches.map((launch): Use => ({ site, launch }))));
  const usesOfBrief = lazy(() => indexBy(uses(), ({ launch }) => launch.briefs.map(keyOf)));
  const usesOfAgent = lazy(() => groupBy(uses(), ({ launch }) => launch.worker.definition));
  const commandsIn = lazy(() =>
    groupBy(
      uses().flatMap(({ launch }) => launch.briefs.filter(isFixedCommand)),
      ({ file }) => file,
    ),
  );
  const asides = asidesOf(project);

  function banFor(sharers: readonly Use[], grounds: string | undefined, isWorthNaming = isClose): Ban {
    const readers = sharers.map(({ site, launch }): Reader => ({ ...launch, host: site.host, asides: asides(site) }));
    return safeBan(readers, workspace.skills, { grounds, isWorthNaming, results: workspace.results });
  }

  /** The strongest remedy: the project's own agent loses the skill tool, if nothing that it is ever told needs one. */
  const closing = memo((agent: JudgedLaunch["worker"]["definition"]): Remedy | undefined => {
    const sharers = (agent && usesOfAgent().get(agent)) || [];
    const [worker, ...others] = sharers.map(({ launch }) => launch.worker);
    if (!worker?.closing || !worker.howToCloseMenu) return undefined;
    if (others.some(({ harness, closing }) => !closing || harness !== worker.harness)) return undefined;
    // Where a runaway is likely, a listed skill tool that no text calls for is the cause, and goes.
    const isRunaway = sharers.some(({ launch }) => launch.verdict.risk === "high");
    if (banFor(sharers, unseenTaskIn(sharers) ?? (isRunaway ? undefined : grantIn(sharers))).kind !== "total")
      return undefined;
    const fix = { title: `Take the skill tool from ${code(worker.name)}`, edits: worker.closing };
    return { help: worker.howToCloseMenu, fix: vetted(workspace, fix) };
  });

  /** All the workers that share a brief get one guard. */
  const guarding = memo((key: string): Remedy & { readonly ban: Ban } => {
    const sharers = usesOfBrief().get(key) ?? [];
    const brief = sharers[0]?.launch.briefs.find((own) => keyOf(own) === key) as Brief;
    const ban = banFor(
      sharers,
      unseenTaskIn(sharers) ?? grantIn(sharers),
      brief.form === "agent-body" ? isClose : isCloseOrHost,
    );
    const guard = guardText(
      ban,
      guardWording ?? (brief.form === "fork-body" && sharers[0]?.site.host?.kind === "skill" ? IN_A_FORK : undefined),
    );
    if (ban.kind === "none" || guard === undefined) {
      const doubt = ban.kind === "none" ? ban.doubt : undefined;
      return { ban, help: NAME_SKILLS, fix: { title: "Add a guard", edits: [], doubt } };
    }
    const title =
      ban.kind === "by-name" ? `Ban ${listOf(ban.names.map(code), 3)} in the brief` : "Add a guard to the brief";
    const isOwnWording = guardWording !== undefined && ban.kind !== "by-name";
    const isMisread = ban.kind === "by-name" && workspace.results.of(GUARD, guard).banned.length < ban.names.length;
    const doubt =
      (isMisread ? "the ban would not be read back as one" : undefined) ??
      sampleIn(brief, commandsIn().get(brief.file)?.length ?? 0) ??
      doubtAbout(workspace, brief, isOwnWording) ??
      doubtInLaunches(workspace, ban, brief, sharers);
    const document = workspace.document(brief.file);
    const edit = doubt === undefined && document ? workspace.results.of(GUARD_EDIT, document, brief, guard) : undefined;
    const fix: Fix = edit
      ? vetted(workspace, { title, edits: [edit] })
      : { title, edits: [], doubt: doubt ?? "the brief is joined from pieces, and no place in it is sure" };
    const why = ban.kind === "by-name" ? `, and no more, since ${ban.doubt}` : "";
    return { ban, help: fix.doubt ? `Add to the brief: "${guard}"` : `${title}${why}.`, fix };
  });

  function ownRemedy(site: JudgedSite, launch: JudgedLaunch): Remedy {
    const { worker, briefs } = launch;
    const closed = worker.canLoadSkills ? closing(worker.definition) : undefined;
    if (closed && (isCertain(closed) || !isOpen(launch))) return closed;
    if (briefs.length === 0) return { help: WRITE_BRIEF };
    if (!isOpen(launch)) return { help: (!worker.definition && worker.howToCloseMenu) || ENFORCE_GUARD };
    // A guard that has to go in a shared brief anyway saves one in each prompt.
    const isShared = (key: string): boolean =>
      soleBriefs().has(key) || (site.launches.length > 1 && sharedIn(site).has(key));
    const keys = briefs.map(keyOf);
    // The UI may show a site of a check that is still running.
    if (!keys.every((key) => usesOfBrief().has(key))) return { help: "Add a guard to the brief." };
    const options = [...keys.filter(isShared), ...keys].map(guarding);
    const certain = options.filter(isCertain);
    const { help, fix } =
      certain.find(({ ban }) => ban.kind !== "by-name") ?? certain[0] ?? closed ?? guarding(keys[0] as string);
    return { help, fix };
  }
  const soleBriefs = lazy(
    () => new Set(uses().flatMap(({ launch: { briefs } }) => (briefs.length === 1 ? briefs.map(keyOf) : []))),
  );
  const sharedIn = memo(({ launches }: JudgedSite) => {
    const holders = indexBy(launches, ({ briefs }) => briefs.map(keyOf));
    return new Set([...holders].flatMap(([key, { length }]) => (length === launches.length ? key : [])));
  });

  return memo((site) => {
    const own = site.launches.map((launch) => [launch, ownRemedy(site, launch)] as const);
    // A finding speaks for its whole site, so its fix also covers the other workers that it safely can.
    const edits = uniqueBy(
      own.flatMap(([launch, remedy]) => (isOpen(launch) && isCertain(remedy) && remedy.fix?.edits) || []),
      (edit) => edit,
    );
    return new Map(
      own.map(([launch, remedy]) => {
        const { help, fix } = remedy;
        return [launch, fix && isOpen(launch) && isCertain(remedy) ? { help, fix: { ...fix, edits } } : remedy];
      }),
    );
  });
}

const remediesOf = weakMemo((project: Project) =>
  memo((wording: string | undefined) => createRemedies(project, wording)),
);

/** The strongest remedy that this launch does not have yet. */
export const remedyOf = ({ project, config }: Opened, site: JudgedSite, launch: JudgedLaunch): Remedy =>
  remediesOf(project)(config.guard)(site).get(launch) as Remedy;

/**
 * The finding with the help and the fix of its launch. They are worked out when read, as a report shows few of them.
 * @param site The finding's site as `opened` has it.
 */
export function withRemedy<T extends Problem>(opened: Opened, finding: T, site: JudgedSite | undefined): T {
  const launch = finding.toClose;
  if (!site || !launch) return finding;
  return Object.defineProperties(
    { ...finding },
    {
      help: { enumerable: true, get: () => remedyOf(opened, site, launch).help },
      fix: { enumerable: true, get: () => remedyOf(opened, site, launch).fix },
    },
  );
}

/** The fix for a site, whether or not a finding asks for it: a certain one if there is any. */
export function fixOfSite(opened: Opened, site: JudgedSite): Fix | undefined {
  const remedies = site.launches.filter(isOpen).map((launch) => remedyOf(opened, site, launch));
  return (remedies.find(isCertain) ?? remedies.find(({ fix }) => fix))?.fix;
}
