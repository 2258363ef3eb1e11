import { RULES } from "../../rules/index.ts";
import type { Project } from "../analysis/project.ts";
import { compareText, uniqueBy } from "../model/collections.ts";
import type { Finding, RuleId, Severity } from "../model/finding.ts";
import { isInHome } from "../model/paths.ts";
import type { Steps } from "../model/steps.ts";
import type { Workspace } from "../model/workspace.ts";
import type { Config } from "../workspace/config.ts";
import { isIgnored, patternsAt } from "../workspace/ignore-files.ts";
import { installedFolderOf } from "../workspace/installed-folders.ts";
import { vetted } from "./fix/ownership.ts";

export const compareFindings = (a: Finding, b: Finding): number =>
  compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule);

/** The level that the config sets for a rule in a file, if any. */
function configuredLevels(config: Config): (rule: RuleId, file: string) => Severity | "off" | undefined {
  const overrides = (config.overrides ?? []).map(({ paths, rules }) => ({ rules, paths: [patternsAt("", paths)] }));
  return (rule, file) =>
    overrides.findLast(({ rules, paths }) => rules[rule] && isIgnored(paths, file, "file"))?.rules[rule] ??
    config.rules?.[rule];
}

const SHELF = /(?:^|\/)(?:[._]?(?:archived?|deprecated|retired|attic)|[._](?:backups?|te?mp))(?=\/)/i;

/** Kept for the record, where nothing loads it. A skill or plugin may bear such a name, and a manifest may list one. */
function isShelved({ files, pluginFolders }: Workspace, file: string): boolean {
  const found = SHELF.exec(file);
  if (!found || installedFolderOf(file)) return false;
  const shelf = file.slice(0, found.index + found[0].length);
  const isPlugin =
    pluginFolders.includes(shelf) || /(?:^|\/)(?:plugins\/[^/]*|(?:commands|agents)\/archive)$/.test(shelf);
  return !isPlugin && !files.kind(`${shelf}/SKILL.md`);
}

/** Every finding in the project's own files, by place. */
export function* runRules(project: Project, config: Config = {}): Steps<Finding[]> {
  const levelOf = configuredLevels(config);
  const findings: Finding[] = [];
  for (const rule of RULES) {
    for (const problem of rule.check(project)) {
      const severity =
        levelOf(rule.id, problem.file) ??
        (isShelved(project.workspace, problem.file) ? "note" : (problem.severity ?? rule.severity));
      if (severity === "off" || isInHome(problem.file)) continue;
      const fix = problem.fix && vetted(project.workspace, problem.fix);
      findings.push({ rule: rule.id, ...problem, severity, column: problem.column ?? 1, fix });
      yield;
    }
    yield;
  }
  const distinct = uniqueBy(
    findings,
    ({ rule, file, line, column, message }) => `${rule} ${file}:${line}:${column} ${message}`,
  );
  return distinct.sort(compareFindings);
}
