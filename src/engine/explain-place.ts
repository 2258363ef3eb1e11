import type { Project } from "../analysis/project.ts";
import { candidatesAt, cueOffsets, isWorthParsing } from "../analysis/sites/candidates.ts";
import { featuresOf } from "../analysis/sites/features.ts";
import { CUTS, probabilityOf, type Weights } from "../analysis/sites/score.ts";
import { UserError } from "../model/errors.ts";
import { languageOfScript } from "../model/script.ts";
import type { Span } from "../model/span.ts";
import type { JudgedSite } from "../model/verdict.ts";

/** One step of the site model, with what weighed on it. */
export interface Weighing {
  readonly step: "sentence" | "site";
  /** The words that were weighed. */
  readonly text: string;
  readonly probability: number;
  /** What it had to reach. */
  readonly cut: number;
  /** In log-odds, from the most in favour to the most against. */
  readonly features: readonly { readonly feature: string; readonly weight: number }[];
}

/** Why a line is or is not a site. */
export interface Explanation {
  readonly file: string;
  readonly line: number;
  readonly verdict: "site" | "unsure" | "none";
  /** As a clause. */
  readonly reason: string;
  readonly weighings: readonly Weighing[];
  readonly sites: readonly JudgedSite[];
}

const CERTAIN_BY: Partial<Record<JudgedSite["kind"], string>> = {
  call: "it is a call with its prompt written out",
  cli: "it is an agent command with its prompt written out",
  fork: "its front matter gives the body to a worker",
  block: "it is marked as a brief",
};

const WHY_NOT_PARSED = "the script is no workflow, uses no agent SDK, and runs no agent command for a skill";

function weighing(step: Weighing["step"], text: string, features: Iterable<string>, weights: Weights): Weighing {
  const weighed = [...features].flatMap((feature) =>
    weights[feature] ? { feature, weight: weights[feature] / 100 } : [],
  );
  return {
    step,
    text,
    cut: CUTS[step],
    probability: probabilityOf(features, weights),
    features: weighed.sort((a, b) => b.weight - a.weight),
  };
}

/** @throws UserError if the file has no such line. */
export function explainPlace(project: Project, file: string, line: number): Explanation {
  const { siteFinder, workspace } = project;
  const original = workspace.definedIn(file)?.file ?? file;
  const page = siteFinder.pageOf(original);
  const isAt = (span: Span): boolean => span.file === original && span.line <= line && line <= span.endLine;
  const lines = page?.document ?? workspace.document(original);
  if (lines && line > lines.lineAt(lines.text.length)) throw new UserError(`${file} has no line ${line}`);
  const here = project.sites().filter((site) => isAt(site) || site.launches.some(({ briefs }) => briefs.some(isAt)));
  // A fork spans its whole file, so a site within it comes first.
  const sites = here.some((site) => isAt(site) && site.kind !== "fork")
    ? here.filter((site) => isAt(site) && site.kind !== "fork")
    : here;
  const answer = (verdict: Explanation["verdict"], reason: string, weighings: Weighing[] = []): Explanation => ({
    file,
    line,
    verdict,
    reason,
    weighings,
    sites,
  });
  const [site] = sites;
  if (site && !isAt(site)) return answer("none", "it is part of a brief");
  if (site?.isInCode) return answer("site", "its code starts a worker");
  if (site?.confidence === 1) return answer("site", CERTAIN_BY[site.kind] as string);
  const unsure = siteFinder.unsure().find(isAt);
  if (languageOfScript(original)) {
    if (unsure) return answer("unsure", unsure.reason);
    const isParsed = siteFinder.scripts().includes(original);
    return answer("none", isParsed ? "no call there starts a worker" : WHY_NOT_PARSED);
  }
  if (!page || !siteFinder.files().includes(original))
    return answer("none", "the file is no skill, command or agent, and none leads to it");

  const { document, model } = page;
  const { weighed, passedOver } = siteFinder.readingOf(original);
  const launch = weighed.find(({ draft }) => isAt(document.spanOf(draft)));
  const cues = cueOffsets(page).filter((offset) =>
    launch ? launch.draft.start <= offset && offset < launch.draft.end : document.lineAt(offset) === line,
  );
  const [sentence] = candidatesAt(page, launch?.draft.kind ? [] : cues.filter(isWorthParsing(page)))
    .map((candidate) => weighing("sentence", candidate.sentence.text, featuresOf(candidate, page), model.sentence))
    .sort((a, b) => b.probability - a.probability);
  const weighings = [
    ...(sentence ? [sentence] : []),
    ...(launch ? [weighing("site", launch.draft.directive, launch.standing, model.site)] : []),
  ];
  if (site) return answer("site", "its words and its place are those of a launch", weighings);
  const dropped = passedOver.find((place) => isAt(document.spanOf(place)));
  if (dropped) return answer(dropped.isUnsure ? "unsure" : "none", dropped.reason, weighings);
  if (unsure) return answer("unsure", unsure.reason, weighings);
  if (launch)
    return answer("none", "it shows how this file's own worker is started, or stands in a template", weighings);
  if (sentence && sentence.probability >= sentence.cut)
    return answer("none", "it says more of a launch nearby", weighings);
  return answer(
    "none",
    cues.length > 0 ? "its words do not read as an order to launch" : "it names no worker and no launch",
    weighings,
  );
}
