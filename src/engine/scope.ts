import type { ViewOptions } from "../analysis/scope/harness-view.ts";
import { type Survey, surveyScopes } from "../analysis/scope/survey.ts";
import { ADAPTERS } from "../harness/index.ts";
import type { Files } from "../model/files.ts";
import type { Snapshot } from "../model/scope.ts";
import type { Workspace } from "../model/workspace.ts";
import { type OpenOptions, openProject, versionOf } from "./open.ts";

export interface ProjectSurvey extends Survey {
  /** The skills' files that this harness drops if they start with a byte order mark, which `Files` hides. */
  readonly mustBeUnmarked: readonly string[];
}

export interface SurveyOptions extends OpenOptions, Omit<ViewOptions, "harness" | "listingBudget"> {
  /** Recorded in the snapshot. It is `files` that leaves the home folder out. */
  readonly user?: boolean | undefined;
}

/**
 * What every worker sees, on the given harness, the config's, or else the project's likeliest.
 * @throws UserError
 */
export function surveyProject(files: Files, options: SurveyOptions = {}): ProjectSurvey {
  const { config, project } = openProject(files, options);
  const [harness] = project.scopes.harnessesOf().all;
  // What is found depends on the harness where it has a layout of its own.
  if (harness === "antigravity" && !(options.harness ?? config.harness))
    return surveyProject(files, { ...options, harness });
  const harnessVersion = versionOf(harness, options, config);
  const survey = surveyScopes(project.workspace, {
    ...options,
    harness,
    harnessVersion,
    listingBudget: config.listingBudget,
  });
  const { inheritDefault, as, user } = options;
  const chosen = {
    harnessVersion: options.harnessVersion,
    inheritDefault,
    as,
    user: user === false ? user : undefined,
  };
  const mustBeUnmarked = ADAPTERS[harness].mindsByteOrderMark ? listedFiles(project.workspace, survey.snapshot) : [];
  return { ...survey, snapshot: { ...survey.snapshot, options: chosen }, mustBeUnmarked };
}

function listedFiles({ skills }: Workspace, { agents }: Snapshot): string[] {
  const listed = new Set([...agents.values()].flatMap((scope) => scope.skills));
  return skills.filter(({ aliases }) => aliases.some((alias) => listed.has(alias))).map(({ file }) => file);
}
