import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type ProjectSurvey, surveyProject } from "../engine/scope.ts";
import { UserError } from "../model/errors.ts";
import type { HarnessId } from "../model/harness.ts";
import { folderOf } from "../model/paths.ts";
import type { SnapshotOptions } from "../model/scope.ts";
import { plural } from "../model/wording.ts";
import type { Style } from "../report/text.ts";
import { DiskFiles, pathBelow } from "../workspace/disk-files.ts";
import { harnessHomes } from "../workspace/installed-folders.ts";
import { locateProject } from "../workspace/locate.ts";
import type { SurveyFlags } from "./options.ts";
import { terminalStyle, warn } from "./terminal.ts";

const PROBLEMS_SHOWN = 10;
const WIDEST = 80;

/** Long lines of names are hard to read, however wide the terminal. */
export function tableStyle(): Style {
  const style = terminalStyle();
  return { ...style, width: Math.min(style.width, WIDEST) };
}

/** What the flags choose, or else what an earlier snapshot was taken with. */
export function choicesOf(
  { harnessVersion, inheritDefault, as, user }: SurveyFlags,
  earlier: SnapshotOptions = {},
): SnapshotOptions {
  // Either flag asks about another release, which the earlier value of the other would mask.
  const release =
    (harnessVersion ?? inheritDefault)
      ? { harnessVersion, inheritDefault: inheritDefault && inheritDefault === "on" }
      : earlier;
  return { ...release, as: as ?? earlier.as, user: user && earlier.user };
}

/** Antigravity's own folder has `agents/` too, so there only `subagents/` shows the plain layout. */
function plainFolderAt(folder: string): string | undefined {
  const isOwn = /[\\/]\.agents?$/.test(folder);
  if (!isOwn && existsSync(join(folder, "agents"))) return folder;
  return (isOwn ? [folder] : [join(folder, ".agents"), join(folder, ".agent")]).find((own) =>
    existsSync(join(own, "subagents")),
  );
}

/** Surveys a folder, or else the working folder's project, and says on standard error what it had to leave out. */
export function surveyFolder(
  dir: string | undefined,
  harness: HarnessId | undefined,
  choices: SnapshotOptions,
): ProjectSurvey {
  const typed = resolve(dir?.replaceAll("\\", "/") ?? "");
  if (!statSync(typed, { throwIfNoEntry: false })?.isDirectory()) throw new UserError(`${dir}: no such folder`);
  const folder = realpathSync(typed);
  const location = locateProject({ cwd: folder, user: choices.user });
  // A plain config folder stands alone, whatever repository it lies in.
  const plain = harness === "antigravity" ? plainFolderAt(folder) : undefined;
  const files = plain ? new DiskFiles({ ...location, root: plain }) : location.open();
  const below = plain ? "" : (pathBelow(location.root, folder) ?? "");

  let start = below;
  while (start && !files.list(start).some(({ name }) => harnessHomes().has(name))) start = folderOf(start);
  const sources = dir === undefined ? "" : below;
  const survey = surveyProject(files, { ...choices, harness, start, sources, named: below ? [below] : [] });
  for (const caveat of survey.caveats) warn(caveat);
  for (const file of survey.mustBeUnmarked) {
    if (readFileSync(files.absolute(file) ?? file, "utf8").startsWith("\uFEFF"))
      warn(`${file}: listed here, but ${survey.title} drops it until it is saved without a byte order mark`);
  }
  const problems = [...(survey.snapshot.problems ?? [])];
  for (const [file, cause] of problems.slice(0, PROBLEMS_SHOWN)) warn(`${file}: ${cause}`);
  if (problems.length > PROBLEMS_SHOWN) {
    warn(`${plural(problems.length - PROBLEMS_SHOWN, "more file")} under "problems" in \`scope --format json\``);
  }
  return survey;
}
