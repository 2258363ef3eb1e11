// Reasons to think that workers may want skills which no text names. Each is a clause.
import type { Definition } from "../../model/definition.ts";
import type { JudgedLaunch, JudgedSite } from "../../model/verdict.ts";
import { isOnlySlots } from "./brief-doubts.ts";

/** One launch that gets a brief, or that starts an agent. */
export interface Use {
  readonly site: JudgedSite;
  readonly launch: JudgedLaunch;
}

/** Read from the text, since a file whose front matter is broken still shows what its author meant. */
const LISTS_SKILL_TOOL =
  /^(?:(?:allowed-)?tools:.*\b(?:activate_)?skill\b|\s*- ["']?(?:activate_)?skill(?:["'(]|$)|\s+skill: (?:true|allow|ask))/im;
const DEFERS_TO_FILE =
  /\binstructions (?:at|in|from) [^\n]{0,100}\.md\b|(?:\.md|\})\W* and (?:follow|execute)\b|\b(?:follow|run) [^\n]{0,60}(?<!CLAUDE|AGENTS)\.md\b/i;
const QUALIFIED_NAME = /`[a-z][\w-]*:[a-z][\w:-]*`/;
const OPENING_CHARS = 300;

const listsSkillTool = (definition: Definition | undefined): boolean =>
  definition !== undefined && LISTS_SKILL_TOOL.test(definition.document.head);

export const grantIn = (uses: readonly Use[]): string | undefined =>
  uses.some(
    ({ site, launch }) =>
      listsSkillTool(launch.worker.definition) || (site.kind === "fork" && listsSkillTool(site.host)),
  )
    ? "the worker is granted the skill tool by name, so it may need skills"
    : undefined;

export const defersToFile = ({ launch: { briefs } }: Use): boolean =>
  briefs.length === 1 && DEFERS_TO_FILE.test(briefs[0]?.text.slice(0, OPENING_CHARS) ?? "");

/** Another plugin's agent, whether the launch gives it as the type or only names it. */
const isForeign = ({ site, launch: { agent, worker } }: Use): boolean =>
  !worker.definition && (agent === null ? QUALIFIED_NAME.test(site.directive) : agent.includes(":"));

/** Some of what the worker is told cannot be read here. */
export function unseenTaskIn(uses: readonly Use[]): string | undefined {
  if (uses.some(({ launch }) => isOnlySlots(launch.verdict.text)))
    return "the task is filled in later, and may need skills";
  if (uses.some(isForeign)) return "the agent is defined in another plugin, and may need skills";
  return uses.some(defersToFile) ? "the task is in another file, and may need skills" : undefined;
}
