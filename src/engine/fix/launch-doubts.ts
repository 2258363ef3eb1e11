// Bans that would be out of place in a brief, given who sends it and who gets it. Each doubt is a clause.
import type { Ban } from "../../analysis/safe-ban.ts";
import { isWorkflow } from "../../model/definition.ts";
import { isWithin } from "../../model/paths.ts";
import type { Brief } from "../../model/site.ts";
import { code } from "../../model/wording.ts";
import type { Workspace } from "../../model/workspace.ts";
import { defersToFile, type Use } from "./grounds.ts";

/** A slot such as `<prompt from checker.md>`. */
const TAKES_IN_PROMPT = /[<[{][^<>[\]{}\n]{0,40}\b(?:prompt|template|instructions) [^<>[\]{}\n]{0,80}\.md[>\]}]/i;

function doubtAboutNames(names: readonly string[], isAgent: boolean, uses: readonly Use[]): string | undefined {
  const isOnlyHost = (name: string): boolean => uses.every(({ site }) => site.host?.aliases.includes(name));
  if (isAgent && !names.every(isOnlyHost))
    return "the agent may serve several skills, and a ban by name in its file would hold for them all";
  const matches = uses.flatMap(({ launch }) => launch.verdict.matches);
  const workflow = matches.find(({ name, skill }) => skill && isWorkflow(skill) && names.includes(name));
  if (workflow) return `${code(workflow.name)} is a workflow, which the ban would call a skill`;
  const source = uses
    .filter(defersToFile)
    .flatMap(({ launch }) => launch.verdict.mentions)
    .find(({ form, skill }) => form === "skill-folder" && skill.aliases.some((alias) => names.includes(alias)));
  return source && `the task is a file of ${code(source.skill.name)}, which the ban would contradict`;
}

/** @param uses All the launches that get the brief. */
export function doubtInLaunches(
  workspace: Workspace,
  ban: Ban,
  brief: Brief,
  uses: readonly Use[],
): string | undefined {
  const isShipped = ({ site: { file, host } }: Use): boolean => !host?.plugin || isWithin(host.plugin.folder, file);
  if (!uses.some(isShipped)) return "the launch lies outside its host's plugin, so it may only describe one";
  if (brief.form === "string" && TAKES_IN_PROMPT.test(brief.text))
    return "the brief takes in a prompt from another file, and the guard belongs there";
  const isAgent = brief.form === "agent-body" || workspace.definedIn(brief.file)?.kind === "agent";
  return ban.kind === "by-name" ? doubtAboutNames(ban.names, isAgent, uses) : undefined;
}
