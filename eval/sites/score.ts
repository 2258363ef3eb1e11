import { createSiteFinder } from "../../src/analysis/sites/index.ts";
import type { Model } from "../../src/analysis/sites/score.ts";
import { groupBy } from "../../src/model/collections.ts";
import type { Site } from "../../src/model/site.ts";
import type { Workspace } from "../../src/model/workspace.ts";
import { foldOf, openClone, tunedOn } from "../clones.ts";
import { type SiteLabel, type SiteLabels, siteLabels } from "./labels.ts";
import { pairUp } from "./pairs.ts";
import { FOLDS, fitModels } from "./train.ts";

const FIGURES = ["found", "real", "brief located"] as const;

export interface Outcome {
  readonly labels: SiteLabels;
  readonly figure: (typeof FIGURES)[number];
  readonly isRight: boolean;
  readonly line: number;
}

export function outcomesOf(labels: SiteLabels, sites: readonly Site[], workspace: Workspace): Outcome[] {
  // Identical copies count once, under the first.
  const original = (file: string): string => workspace.definedIn(file)?.file ?? file;
  const hasBrief = ({ briefs }: SiteLabel, { launches }: Site): boolean =>
    launches
      .flatMap((launch) => launch.briefs)
      .some((found) =>
        briefs.some(
          ({ file, lines: [first, last] }) =>
            found.file === original(file) && found.line <= last && found.endLine >= first,
        ),
      );
  const { pairs, spurious } = pairUp(
    labels,
    sites.filter(({ file }) => file === original(labels.file)),
  );
  const outcome = (figure: Outcome["figure"], isRight: boolean, line: number): Outcome => ({
    labels,
    figure,
    isRight,
    line,
  });
  return [
    ...pairs.flatMap(({ label, site }) => {
      const [line] = label.lines;
      if (!site) return outcome("found", false, line);
      const located = label.briefs.length > 0 ? [outcome("brief located", hasBrief(label, site), line)] : [];
      return [outcome("found", true, line), outcome("real", true, line), ...located];
    }),
    ...spurious.map(({ line }) => outcome("real", false, line)),
  ];
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Averaged over repositories, so that no single one dominates. */
export const figuresOf = (outcomes: readonly Outcome[]): string =>
  FIGURES.map((figure) => {
    const rows = outcomes.filter((outcome) => outcome.figure === figure);
    const shares = [...groupBy(rows, ({ labels }) => labels.repo).values()].map((own) =>
      mean(own.map(({ isRight }) => Number(isRight))),
    );
    return `${figure} ${mean(shares).toFixed(3)} (${rows.filter(({ isRight }) => isRight).length} of ${rows.length})`;
  }).join(", ");

function report(
  title: string,
  clones: string,
  files: readonly SiteLabels[],
  modelFor: (repo: string) => Model | undefined,
): void {
  const outcomes = [...groupBy(files, ({ repo }) => repo)].flatMap(([repo, own]) => {
    const workspace = openClone(clones, repo);
    if (!workspace) return [];
    const sites = createSiteFinder(workspace, modelFor(repo)).all();
    return own.flatMap((labels) => outcomesOf(labels, sites, workspace));
  });
  for (const [isEnglish, rows] of groupBy(outcomes, ({ labels }) => labels.language === "en"))
    console.log(`${title}, ${isEnglish ? "English" : "other languages"}: ${figuresOf(rows)}`);
}

export function score(clones: string): void {
  const isTuned = tunedOn();
  const files = groupBy(siteLabels(), ({ repo }) => isTuned(repo));
  report("Sites of owners that were never tuned on", clones, files.get(false) ?? [], () => undefined);
  const { without } = fitModels(clones);
  report(
    "Sites of the others, each left out of training",
    clones,
    files.get(true) ?? [],
    (repo) => without[foldOf(repo, FOLDS)],
  );
}
