// A second check, on the project with fixes laid over it, says which of them helped and which did harm.
import type { Change } from "../../model/change.ts";
import { groupBy } from "../../model/collections.ts";
import type { Block, Document } from "../../model/document.ts";
import { compareSeverity, type Finding } from "../../model/finding.ts";
import { memo } from "../../model/lazy.ts";
import type { Span } from "../../model/span.ts";
import { GUARD_LEVELS, type JudgedLaunch, type JudgedSite } from "../../model/verdict.ts";
import { shapeOf } from "../../parse/code-shape.ts";
import type { CheckResult } from "../result.ts";

/** The project once some edits are made, and the way from a place before them to the same place after. */
export interface Trial {
  readonly result: CheckResult;
  siteAfter(site: JudgedSite): JudgedSite | undefined;
  /** It is gone, or less severe. */
  hasMended(finding: Finding): boolean;
  /** One of its workers is more closed than it was. */
  hasClosed(site: JudgedSite): boolean;
  hasNewError(place: Span): boolean;
}

const lineKey = ({ file, line }: Pick<Span, "file" | "line">): string => `${line} ${file}`;

function isMoreClosed(then: JudgedLaunch, now: JudgedLaunch | undefined): boolean {
  if (!now) return false;
  const [was, is] = [then.verdict.guard, now.verdict.guard];
  return (
    (then.worker.canLoadSkills && !now.worker.canLoadSkills) ||
    GUARD_LEVELS.indexOf(is.level) > GUARD_LEVELS.indexOf(was.level) ||
    is.banned.length > was.banned.length
  );
}

export function createTrial(before: CheckResult, changes: readonly Change[], result: CheckResult): Trial {
  const editsIn = new Map(changes.map(({ file, edits }) => [file, edits]));
  const [sitesThen, sitesNow] = [groupBy(before.project.sites(), lineKey), groupBy(result.project.sites(), lineKey)];
  const [findingsThen, findingsNow] = [groupBy(before.findings, lineKey), groupBy(result.findings, lineKey)];

  /** For each line, how many were added above it. */
  const shiftsIn = memo((file: string): number[] => {
    const edits = editsIn.get(file);
    const then = before.project.workspace.document(file);
    if (!edits || !then) return [];
    const shifts = new Array<number>(then.lineAt(then.text.length) + 2).fill(0);
    for (const { start, end, text } of edits) {
      const below = then.lineAt(start) + 1;
      shifts[below] = (shifts[below] ?? 0) + text.split("\n").length - then.text.slice(start, end).split("\n").length;
    }
    let sum = 0;
    return shifts.map((added) => (sum += added));
  });

  /** Lines that are added within the place's first line may stand before or after what it held. */
  function standingFor<T>({ file, line }: Span, byLine: ReadonlyMap<string, T[]>): T[] {
    const shifts = shiftsIn(file);
    const found: T[] = [];
    for (let at = line + (shifts[line] ?? 0); at <= line + (shifts[line + 1] ?? 0); at++)
      found.push(...(byLine.get(lineKey({ file, line: at })) ?? []));
    return found;
  }

  function siteAfter(site: JudgedSite): JudgedSite | undefined {
    // A finding's site may come from a check without the home folder, and so be another object.
    const index = (sitesThen.get(lineKey(site)) ?? []).findIndex(
      ({ column, directive }) => column === site.column && directive === site.directive,
    );
    return standingFor(site, sitesNow)[Math.max(0, index)];
  }

  return {
    result,
    siteAfter,
    hasMended: (finding) =>
      !standingFor(finding, findingsNow).some(
        ({ rule, key, severity }) =>
          rule === finding.rule && key === finding.key && compareSeverity(severity, finding.severity) >= 0,
      ),
    hasClosed: memo((site: JudgedSite) => {
      const after = siteAfter(site);
      return site.launches.some((launch, index) => isMoreClosed(launch, after?.launches[index]));
    }),
    hasNewError(place) {
      const known = (findingsThen.get(lineKey(place)) ?? []).filter(({ severity }) => severity === "error");
      return standingFor(place, findingsNow).some(
        (now) => now.severity === "error" && !known.some(({ rule }) => rule === now.rule),
      );
    },
  };
}

const fencesIn = (blocks: readonly Block[]): Block[] =>
  blocks.flatMap((block) => (block.kind === "fence" ? block : fencesIn(block.children)));

const languageOf = ({ info }: Block): string => /^\w*/.exec(info.toLowerCase())?.[0] ?? "";

/** The places at which a document no longer parses as it did: as a whole, or in one of its code blocks. */
function brokenIn(then: Document, now: Document): Span[] {
  const { file } = then;
  const whole = [{ file, line: 1, endLine: 1 }];
  const isReshaped = (language: string, was: string, is: string): boolean => {
    const shape = was === is ? undefined : shapeOf(language, was);
    return shape !== undefined && shape !== shapeOf(language, is);
  };
  if (/\.jsonc?$/.test(file)) return shapeOf("json", then.text) && !shapeOf("json", now.text) ? whole : [];
  if (!then.frontMatter.problem && now.frontMatter.problem) return whole;
  const [was, is] = [fencesIn(then.blocks), fencesIn(now.blocks)];
  if (was.length !== is.length) return whole;
  return was
    .filter((fence, at) => isReshaped(languageOf(fence), fence.text, is[at]?.text ?? ""))
    .map(({ line, endLine }) => ({ file, line, endLine }));
}

/** The places that the changes have made worse: what no longer parses, or a site that is lost, cut short or unguarded. */
export function damageOf(before: CheckResult, changes: readonly Change[], trial: Trial): Span[] {
  const [then, now] = [before.project.workspace, trial.result.project.workspace];
  const changed = new Set(changes.map(({ file }) => file));
  const broken = [...changed].flatMap((file) => {
    const [was, is] = [then.document(file), now.document(file)];
    const isLost =
      (then.definedIn(file) && !now.definedIn(file)) ||
      (file.endsWith(".toml") && then.settings(file) && !now.settings(file));
    return was && is && !isLost ? brokenIn(was, is) : { file, line: 1, endLine: 1 };
  });
  const oldNames = new Set(
    changes.flatMap(({ before, edits }) => edits.map(({ start, end }) => before.slice(start, end))),
  );
  const harmed = before.project.sites().flatMap((site) => {
    const touched = [site, ...site.launches.flatMap((launch) => launch.briefs)].filter(({ file }) => changed.has(file));
    // Once a renamed agent is found again, its sites are read as they were before the rename.
    if (touched.length === 0 || site.launches.some(({ agent }) => agent && oldNames.has(agent))) return [];
    const after = trial.siteAfter(site);
    if (!after || after.launches.length < site.launches.length) return touched;
    const isCut = (launch: JudgedLaunch, index: number): boolean => {
      const own = after.launches[index];
      return isMoreClosed(launch, own) && (own?.verdict.text.length ?? 0) < launch.verdict.text.length;
    };
    return (site.guard === "full" && after.guard !== "full") || site.launches.some(isCut) ? touched : [];
  });
  return [...broken, ...harmed];
}
