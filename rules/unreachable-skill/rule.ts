import {
  type Agent,
  atSite,
  code,
  compareSeverity,
  fieldText,
  groupBy,
  type HarnessId,
  type JudgedLaunch,
  type JudgedSite,
  listOf,
  type Mention,
  memo,
  type Problem,
  type Project,
  type Rule,
  type Severity,
  uniqueBy,
  type Worker,
} from "../../src/engine/rule-api.ts";
import { isWrittenForVsCode } from "./vs-code.ts";

const NEARBY = 12;
const NAMES_SHOWN = 3;
const SPEAKS_OF_SKILLS = /skill|[\s`][/$][a-z]/i;
/** One of a skill's files, which a worker can read without the skill tool. */
const NAMES_A_FILE = /\w\.md\b|\breferences\b/;

const lineAt = (text: string, offset: number): string =>
  text.slice(text.lastIndexOf("\n", offset) + 1, offset + 200).split("\n", 1)[0] as string;

const HEADS_OWN_SKILLS = /^#+ (?!.*\b(?:related|other|also|complement|not)).*\bskills\b/i;
const OPENS_ITEM = /^[ \t]*(?:[-*+]|\d+[.)]) [ *`]*$/;

/** An item of a list under a heading such as "Available skills", which reads as a grant and is none. */
function isListedAsOwn(text: string, { start, intent }: Mention): boolean {
  if (intent !== "cites" || !OPENS_ITEM.test(text.slice(text.lastIndexOf("\n", start) + 1, start))) return false;
  const heading = text.lastIndexOf("\n#", start) + 1;
  return HEADS_OWN_SKILLS.test(text.slice(heading, heading + 100));
}

const isPath = ({ form }: Mention): boolean => form.startsWith("skill-");

const isCalledASkill = (text: string, { form, start, end }: Mention): boolean =>
  form === "call" || /skill/i.test(text.slice(Math.max(0, start - NEARBY), end + NEARBY));

/**
 * The first request for each skill that the worker neither has nor can get, grouped by cause.
 * A skill whose path it is given, it can read.
 */
function unmet<T extends Mention>(
  text: string,
  mentions: readonly T[],
  worker: Worker,
  { scopes, workspace }: Project,
): T[][] {
  const byPath = mentions.filter(isPath).map(({ skill }) => skill);
  const given = new Set([...worker.preloaded, ...byPath]);
  // The name may be that of a copy for another harness, or of a command that a skill hides.
  const isMet = ({ skill }: Mention): boolean =>
    [skill, ...scopes.skillsNamed(skill.name)].some((each) => given.has(each) || worker.sight(each).loadable);
  const mayMeanOther = (mention: Mention): boolean => {
    const { form, written, skill } = mention;
    // An installer for another harness turns commands into skills.
    if (skill.kind === "command" && worker.harness !== "claude-code") return true;
    if ((form !== "prose" && form !== "code") || isCalledASkill(text, mention)) return false;
    return scopes.isBuiltIn("agent", written) || workspace.agents.some(({ aliases }) => aliases.includes(written));
  };
  const asked = uniqueBy(
    mentions.filter(({ intent }) => intent === "asks"),
    ({ skill }) => skill,
  );
  // Of several copies, the one in the worker's own plugin gives the cause.
  const nearest = ({ skill }: Mention): Mention["skill"] =>
    scopes.skillsNamed(skill.name).find(({ plugin }) => plugin && plugin.name === worker.definition?.plugin?.name) ??
    skill;
  const missing = asked
    .filter((mention) => !isMet(mention) && !mayMeanOther(mention))
    .map((mention) => ({ ...mention, skill: nearest(mention) }));
  return [...groupBy(missing, ({ skill }) => worker.sight(skill).reason).values()];
}

/** `docs/get_skill`, `mcp__docs__read_instructions` */
const SERVES_SKILLS = /\w(?:\/|__)[\w-]{0,40}(?:skill|instructions)/i;

/** A way to the skill that the harness's facts do not cover, as a clause. */
function otherWayOf({ definition, canLoadSkills }: Worker): string | undefined {
  if (!definition || canLoadSkills) return undefined;
  if (isWrittenForVsCode(definition)) return "that holds on Copilot CLI, and VS Code reads skills as files";
  return SERVES_SKILLS.test(fieldText(definition, "tools")) ? "one of its MCP tools may serve skills" : undefined;
}

function describe(
  mentions: readonly Mention[],
  worker: Worker,
  severity: Severity,
): Pick<Problem, "severity" | "message" | "help" | "key" | "subjects"> {
  const otherWay = otherWayOf(worker);
  const skills = mentions.map(({ skill }) => skill);
  const names = skills.map(({ name }) => name);
  const sights = skills.map(worker.sight);
  const remedies = new Set(sights.map(({ howToLoad }) => howToLoad));
  const [them, help] = [
    names.length > 1 ? "them" : "it",
    remedies.size > 1 ? worker.howToLoadAll(skills) : [...remedies][0],
  ];
  const reason = `${sights[0]?.reason}${otherWay ? `; ${otherWay}` : ""}`;
  return {
    severity: otherWay && severity === "error" ? "warning" : severity,
    message: `${code(worker.name)} is told to use ${listOf(names.map(code), NAMES_SHOWN)} and cannot load ${them}: ${reason}`,
    help: help ?? "Give the worker the path of the skill's file instead.",
    key: names.join(" "),
    subjects: names,
  };
}

function* skippedPreloads(agent: Agent, worker: Worker): Iterable<Problem> {
  for (const { skill, reason, howToLoad } of worker.skippedPreloads) {
    // `paths` holds a skill back in a harness's own folder and not in a plugin, and a source folder may become either.
    const isSure = !skill.fields.paths || skill.placements.some(({ harnesses }) => harnesses.length > 0);
    yield {
      ...agent.document.spanOfKey("skills"),
      severity: isSure ? "error" : "warning",
      message: `${code(agent.name)} does not get its preload ${code(skill.name)}: ${reason}`,
      help: howToLoad ?? `Remove ${code(skill.name)} from \`skills\`.`,
      key: `preload ${skill.name}`,
      subjects: [skill.name],
    };
  }
}

/** An order that the worker cannot obey in any other way. */
const isFirmIn =
  (text: string) =>
  (mention: Mention): boolean =>
    mention.isOrder && !mention.hasOtherMeans && !NAMES_A_FILE.test(lineAt(text, mention.start));

function* inBody({ document }: Agent, worker: Worker, project: Project): Iterable<Problem> {
  const { bodyOffset } = document.frontMatter;
  const body = document.text.slice(bodyOffset);
  const skipped = new Set(worker.skippedPreloads.map(({ skill }) => skill));
  const found = project
    .findMentions(body)
    .filter((mention) => !skipped.has(mention.skill) && (mention.isOrder || isPath(mention) || !mention.isSample));
  const listed = new Set(found.filter((mention) => isListedAsOwn(body, mention)).map(({ start }) => start));
  /** A command may be one for the user to type, and a pointer leaves the agent able to do its work. */
  function severityOf(mention: Mention): Severity {
    if (!isFirmIn(body)(mention)) return listed.has(mention.start) ? "warning" : "note";
    if (isCalledASkill(body, mention)) return "error";
    return mention.isOptional || /\binstead\b/.test(lineAt(body, mention.start)) ? "note" : "warning";
  }
  const mentions = found
    .map((mention): Mention => (listed.has(mention.start) ? { ...mention, intent: "asks" } : mention))
    .sort((a, b) => compareSeverity(severityOf(b), severityOf(a)));
  for (const group of unmet(body, mentions, worker, project)) {
    const [worst] = group as [Mention];
    const span = document.spanOf({ start: bodyOffset + worst.start, end: bodyOffset + worst.end });
    yield {
      ...span,
      ...describe(
        group.toSorted((a, b) => a.start - b.start),
        worker,
        severityOf(worst),
      ),
    };
  }
}

function* inAgents(project: Project): Iterable<Problem> {
  const { workspace, scopes } = project;
  const offMenu = memo((harness: HarnessId) => {
    const names = scopes.unloadable(harness).flatMap(({ aliases }) => aliases);
    return names.length > 0 ? new RegExp(names.map((name) => name.replace(/\W/g, "\\$&")).join("|")) : undefined;
  });
  for (const agent of workspace.agents) {
    const worker = agent.origin === "project" ? scopes.workerOf(agent) : undefined;
    if (!worker || worker.neverStarts) continue;
    if ("skills" in agent.fields) yield* skippedPreloads(agent, worker);
    // Reading for mentions is dear, and an agent that gets the whole menu can only miss what is on nobody's.
    const cue = worker.inherits && worker.canLoadSkills ? offMenu(worker.harness) : SPEAKS_OF_SKILLS;
    if (cue?.test(agent.document.text)) yield* inBody(agent, worker, project);
  }
}

/** Preloads that the agent gets from a plain launch, and not from this one. */
function* lostAtLaunch(site: JudgedSite, launch: JudgedLaunch, { scopes }: Project): Iterable<Problem> {
  const { worker, verdict } = launch;
  if (!worker.definition || worker.skippedPreloads.length === 0) return;
  const usual = scopes.workerOf(worker.definition)?.preloaded ?? [];
  const isAskedFor = (wanted: Mention["skill"]): boolean =>
    verdict.mentions.some(({ skill, intent }) => skill === wanted && intent === "asks");
  const lost = worker.skippedPreloads.filter(({ skill }) => usual.includes(skill) && !isAskedFor(skill));
  const [first] = lost;
  if (!first) return;
  const names = lost.map(({ skill }) => skill.name);
  yield {
    ...atSite(site, launch),
    severity: "warning",
    message: `${code(worker.name)} starts without ${listOf(names.map(code), NAMES_SHOWN)}: ${first.reason}`,
    help: first.howToLoad ?? "Give the worker the path of the skill's file instead.",
    key: `preload ${worker.name}`,
    subjects: names,
  };
}

function* inBriefs(site: JudgedSite, project: Project): Iterable<Problem> {
  // A command line types its prompt as a user would, and may start in another project.
  if (site.kind === "cli") return;
  for (const launch of site.launches) {
    const { briefs, verdict, worker } = launch;
    if (worker.harness !== site.harness && worker.harness !== project.scopes.evidentFor(site.host)[0]) continue;
    if (worker.neverStarts) continue;
    yield* lostAtLaunch(site, launch, project);
    if (!verdict.mentions.some(({ intent, skill }) => intent === "asks" && !worker.sight(skill).loadable)) continue;
    const prompt = briefs.flatMap(({ form, text }) => (form === "agent-body" ? [] : text)).join("\n\n");
    const orders = project.findMentions(prompt).filter(({ isOrder, skill }) => skill !== site.host && isOrder);
    for (const group of unmet(prompt, [...orders, ...verdict.mentions.filter(isPath)], worker, project)) {
      // Where several workers share a brief, the skill may be another's part of it.
      const isShared = site.launches.some((other) => other !== launch && other.briefs[0]?.text === briefs[0]?.text);
      // Prose about a launch speaks to the parent too.
      const isDescribed = briefs[0]?.form === "prose";
      // A plain word, such as "ultrathink", may be meant as one.
      const isFirm =
        !isShared &&
        !isDescribed &&
        group.some(
          (mention) => (mention.form !== "prose" || isCalledASkill(prompt, mention)) && !mention.hasOtherMeans,
        );
      yield { ...atSite(site, launch), ...describe(group, worker, isFirm ? "error" : "warning") };
    }
  }
}

export const unreachableSkill: Rule = {
  id: "unreachable-skill",
  summary: "a worker that is told to use or preload a skill that it cannot load",
  severity: "error",
  *check(project) {
    yield* inAgents(project);
    for (const site of project.sites()) yield* inBriefs(site, project);
  },
};
