import { type Agent, isWorkflow, type Skill } from "../../model/definition.ts";
import type { Fact } from "../../model/scope.ts";
import { code } from "../../model/wording.ts";
import type { Exception, Found, Grant, Occasion, WorkerType } from "../adapter.ts";
import { BY_DEFAULT, builtIn, no, openGrant, yes } from "../facts.ts";
import { namesOf, switchOf } from "../values.ts";
import { compareVersions } from "../version.ts";
import { grantTool } from "./advice.ts";
import { WORKFLOW_WORKER } from "./built-ins.ts";
import { deniedBySession, withheldBySession } from "./session.ts";
import type { Denial, Settings } from "./settings.ts";
import { coversSkill, deniesWhole, toolRules } from "./tools.ts";

/** Later versions, down to the next one measured, are assumed to give workers the menu. */
const LAST_WITHOUT_WORKER_MENU = "2.1.77";
const DEPTH_VARIABLE = "CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH";
const NESTING = { added: "2.1.172", madeOptional: "2.1.217", onByDefault: "2.1.219" };
const ALWAYS_BUNDLED = "plugin-authoring";
const TEAMS_VARIABLE = "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS";

export function grantOf(type: WorkerType, occasion: Occasion, settings: Settings, version: string): Grant {
  const isOld = !occasion.main && compareVersions(version, LAST_WITHOUT_WORKER_MENU) <= 0;
  const base = type.agent ? customGrant(type.agent) : builtInGrant(type.name, isOld);
  const denied = [...settings.denied, ...deniedByHost(occasion), ...deniedBySession(occasion.session)];
  const removal = (tool: string): Denial | undefined => denied.find((rule) => deniesWhole(rule, tool));
  const noSkill = removal("Skill");
  const noAgent = removal("Agent");
  const canLoadSkills = noSkill ? no(denies(noSkill)) : base.canLoadSkills;
  // A fork keeps the listing under its own `disallowed-tools`, though its calls are refused.
  const keepsListing = occasion.fork && noSkill?.file === occasion.host?.file;
  const inherit = keepsListing ? base.inherit : canLoadSkills;
  const isInWorkflow =
    type.name === WORKFLOW_WORKER || occasion.as === "workflow" || (occasion.host && isWorkflow(occasion.host));
  const tooDeep = occasion.main
    ? undefined
    : isInWorkflow
      ? no("a workflow's worker gets no `Agent` tool")
      : withoutNesting(settings, version);

  const hasExceptions =
    denied.length > 0 ||
    occasion.session !== undefined ||
    ["skillOverrides", "disableBundledSkills"].some((key) => settings.get(key));
  function exception(name: string, found?: Found<Skill>): Exception | undefined {
    const withheld = occasion.session && withheldBySession(occasion.session, name, found);
    if (withheld) return withheld;
    if (!found) return hiddenBundled(name, settings);
    const names = found.plugin ? [name] : [name, found.definition.name];
    const rule = noSkill ?? denied.find((denial) => names.some((each) => coversSkill(denial, each)));
    if (!rule) return undefined;
    const howToLoad = `Remove ${code(rule.written)} from what ${rule.file} denies.`;
    return { shown: inherit.value && !isOld, loadable: false, reason: denies(rule), howToLoad };
  }

  return {
    ...base,
    declared: base.declared || noSkill !== undefined,
    inherit: isOld && inherit.value ? tooOld(version) : inherit,
    canLoadSkills,
    canDelegate: noAgent ? no(denies(noAgent)) : (tooDeep ?? base.canDelegate),
    dropsPreloads: type.agent && base.preloads?.length && isTeammate(occasion, settings) ? noPreloads(type) : undefined,
    canStart: ({ name }) =>
      name !== WORKFLOW_WORKER && !denied.some((rule) => rule.tool === "Agent" && rule.argument === name),
    exception: hasExceptions ? exception : undefined,
  };
}

/** With teams on, a launch that gives its worker a name starts a teammate. */
function isTeammate({ as, fork, directive = "" }: Occasion, settings: Settings): boolean {
  if (as || fork) return as === "teammate";
  if (/\bteam_name\b|\bteammates?\b/i.test(directive)) return true;
  return /\bname["'`]?\s*[:=]/.test(directive) && switchOf(settings.get("env", TEAMS_VARIABLE)?.value) === true;
}

function noPreloads(type: WorkerType): Grant["dropsPreloads"] {
  const change = grantTool(type, "Skill");
  const howToLoad = `Tell it in the brief to load the skill${change ? `, and in ${type.agent?.file}, ${change}` : ""}.`;
  return { reason: "a teammate gets nothing from `skills`", howToLoad };
}

const tooOld = (version: string): Fact => no(`workers get none on ${version}`);

const denies = ({ file, written }: Denial): string => `${file} denies ${code(written)}`;

/** Set if no worker gets the agent tool. */
function withoutNesting(settings: Settings, version: string): Fact | undefined {
  const isBefore = (other: string): boolean => compareVersions(version, other) < 0;
  if (isBefore(NESTING.madeOptional)) return isBefore(NESTING.added) ? tooOld(version) : undefined;
  const depth = settings.get("env", DEPTH_VARIABLE);
  if (depth) return Number(depth.value) === 1 ? no(`${depth.file} sets ${code(DEPTH_VARIABLE)} to 1`) : undefined;
  return isBefore(NESTING.onByDefault) ? tooOld(version) : undefined;
}

/** A skill's `disallowed-tools` holds for the workers that start in the same turn. */
function deniedByHost({ host, main, session }: Occasion): Denial[] {
  if (!host || host.kind === "agent" || main || session) return [];
  return toolRules(host.fields["disallowed-tools"]).map((rule) => ({ ...rule, file: host.file }));
}

function hiddenBundled(name: string, settings: Settings): Exception | undefined {
  const override = settings.get("skillOverrides", name)?.value;
  const isOff = override === "off" || override === "user-invocable-only";
  const allOff = settings.get("disableBundledSkills")?.value === true && name !== ALWAYS_BUNDLED;
  return isOff || allOff ? { shown: false, loadable: false, reason: "the settings turn it off" } : undefined;
}

function builtInGrant(name: string, isOld: boolean): Grant {
  const lacks = builtIn(false, name);
  if (name === "Explore" || name === "Plan") return { ...openGrant(), canDelegate: lacks, rules: builtIn(isOld, name) };
  if (name === "statusline-setup") return { ...openGrant(), inherit: lacks, canLoadSkills: lacks, canDelegate: lacks };
  return name === "fork" ? { ...openGrant(), copiesParent: "on request" } : openGrant();
}

function customGrant({ definition: { fields }, file }: Found<Agent>): Grant {
  const allowed = "tools" in fields ? toolRules(fields.tools) : undefined;
  const disallowed = toolRules(fields.disallowedTools);
  // An argument changes nothing in either key: `Skill(name)` grants or removes the whole tool.
  const has = (tool: string): Fact => {
    if (disallowed.some((rule) => rule.tool === tool)) return no(`\`disallowedTools\` in ${file} names ${code(tool)}`);
    if (!allowed) return yes(`${BY_DEFAULT}, since ${file} has no \`tools\``);
    const rule = allowed.find((granted) => granted.tool === tool || granted.tool === "*");
    return rule
      ? yes(`\`tools\` in ${file} has ${code(rule.written)}`)
      : no(`\`tools\` in ${file} lacks ${code(tool)}`);
  };
  const canLoadSkills = has("Skill");
  return {
    declared: allowed !== undefined || !canLoadSkills.value,
    inherit: canLoadSkills,
    canLoadSkills,
    canDelegate: has("Agent"),
    rules:
      fields.omitClaudeMd === true || fields.omitClaudeMd === "true"
        ? no(`${file} has \`omitClaudeMd: true\``)
        : yes(BY_DEFAULT),
    preloads: namesOf(fields.skills),
  };
}
