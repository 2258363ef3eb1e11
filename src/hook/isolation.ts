import type { Project } from "../analysis/project.ts";
import { withoutRanges } from "../analysis/reading.ts";
import { nameKey } from "../analysis/references/names.ts";
import { spellingsOf } from "../analysis/references/spellings.ts";
import { intentAt } from "../analysis/references/usage.ts";
import { guardFor, intendedSkills } from "../engine/fix/guard-text.ts";
import { type Opened, openProject } from "../engine/open.ts";
import type { Action, HookAnswer, HookEvent } from "../harness/hook-events.ts";
import { bareName, type Skill } from "../model/definition.ts";
import type { Verdict } from "../model/verdict.ts";
import { code, listOf } from "../model/wording.ts";
import type { Worker } from "../model/worker.ts";
import { oneLine } from "../report/text.ts";
import type { Context } from "./context.ts";
import { lineageOf } from "./lineage.ts";
import { filesOf, projectPath } from "./project-files.ts";

type RunningWorker = NonNullable<HookEvent["worker"]>;

const BACK_TO_WORK =
  "Do not load it again or read its file. Carry out the task in your brief yourself, with your own tools, and report back.";

const open = (context: Context): Opened => openProject(filesOf(context), { harness: context.format.harness });

const delegates = (project: Project, skill: Skill): boolean => project.siteFinder.of(skill).length > 0;

const keyOf = (name: string): string => nameKey(name.trim().replace(/^[/$]/, ""));

/** A plugin's skill answers to its name with or without the prefix; two plugins' skills of one name stay apart. */
const skillsNamed = ({ workspace }: Project, name: string): Skill[] =>
  workspace.skills.filter(({ aliases }) => aliases.some((alias) => nameKey(alias) === keyOf(name)));

/** Which of these skills a text asks for. They need not have a file, as a harness's own have not. */
const askedFor = (text: string, names: readonly string[]): string[] =>
  names.filter((name) =>
    spellingsOf(text, name).some(
      (spelling) => (spelling.form !== "bare" || spelling.noun === "skill") && intentAt(text, spelling) === "asks",
    ),
  );

/** The skills that these agents have loaded since the user's last real prompt, the latest last. */
function loadedBy({ session }: Context, project: Project, agents: readonly (string | null)[]): Skill[] {
  return session.recent("load").flatMap(({ by, skill }) => (agents.includes(by) ? skillsNamed(project, skill) : []));
}

function hear(
  { format }: Context,
  project: Project,
  brief: string,
  agent: string | null,
  host?: Skill,
): { worker: Worker; verdict: Verdict } {
  const worker = project.scopes.workersFor({ agent, host, harness: format.harness })[0] as Worker;
  const document = worker.definition?.document;
  const texts = document ? [brief, document.text.slice(document.frontMatter.bodyOffset)] : [brief];
  return { worker, verdict: project.judge.judge({ texts, worker, host }) };
}

/** Adds the guard to a brief that needs one. */
export function judgeLaunch(
  context: Context,
  { brief, agent }: Extract<Action, { kind: "launch" }>,
): HookAnswer | undefined {
  const { config, project } = open(context);
  const sender = context.event.worker?.id;
  const line = sender ? [sender, ...lineageOf(context, sender).ancestors] : [null];
  const { worker, verdict } = hear(context, project, brief, agent, loadedBy(context, project, line).at(-1));
  if (verdict.guard.level === "full") return undefined;

  const echoed = verdict.matches.filter(
    ({ skill, risk, catchAll, strength }) =>
      skill && risk !== "none" && (!catchAll || strength === "strong") && delegates(project, skill),
  );
  if (echoed.length === 0 && !config.hook?.strict) return undefined;
  const bundled = worker.bundled.map(({ name }) => name);
  const guard = guardFor([{ worker, verdict }], config.guard, askedFor(brief, bundled));
  if (brief.includes(guard)) return undefined;

  const names = listOf(
    echoed.map(({ name }) => code(name)),
    3,
  );
  const why =
    echoed.length > 0
      ? `it echoes ${names}, which would start more workers if this one loaded it`
      : "`hook.strict` is on";
  return {
    brief: `${brief}\n\n${guard}`,
    toUser: oneLine(`briefcheck added a guard to a worker's brief, because ${why}: "${guard}"`),
  };
}

interface Objection {
  readonly why: string;
  /** The skill is an ancestor's, and the brief has nothing to do with skills. */
  readonly barsReading: boolean;
}

/** Why a worker may not load a skill. While its brief is uncertain, only what holds for every candidate counts. */
function objectionTo(
  context: Context,
  project: Project,
  running: RunningWorker,
  name: string,
  skills: readonly Skill[],
): Objection | undefined {
  const { briefs, ancestors } = lineageOf(context, running.id);
  const isAncestors = loadedBy(context, project, ancestors).some(
    (skill) => skills.includes(skill) && delegates(project, skill),
  );
  const spellings = new Set(
    [name, ...skills.flatMap(({ aliases }) => aliases)].flatMap((alias) => [keyOf(alias), keyOf(bareName(alias))]),
  );
  const isMeant = (written: string): boolean => spellings.has(keyOf(written));

  const objections = (briefs.length > 0 ? briefs : [""]).map((brief): Objection | undefined => {
    const { worker, verdict } = hear(context, project, brief, running.agent);
    const { guard, text } = verdict;
    const asked = [
      ...guard.allowed,
      ...intendedSkills({ worker, verdict }),
      ...(skills.length > 0 ? [] : askedFor(text, [name.replace(/^\//, "")])),
    ];
    const isBanned = guard.banned.some(isMeant);
    if (!isBanned && asked.some(isMeant)) return undefined;
    const barsReading = isAncestors && !/skill/i.test(withoutRanges(text, guard.sentences));
    if (isBanned || guard.level === "full")
      return { barsReading, why: `your brief forbids ${isBanned ? "that skill" : "loading skills"}` };
    const why =
      "an agent above you is already running it, and it starts workers, so loading it would repeat the whole job";
    return isAncestors ? { barsReading, why } : undefined;
  });
  return objections.every(Boolean) ? objections[0] : undefined;
}

function refuse(name: string, { why }: Objection): HookAnswer {
  const skill = code(oneLine(name));
  return {
    refusal: `briefcheck refused the skill ${skill}: ${why}. ${BACK_TO_WORK}`,
    toUser: `briefcheck stopped a worker from loading the skill ${skill}.`,
  };
}

export function judgeLoad(context: Context, worker: RunningWorker, name: string): HookAnswer | undefined {
  const { project } = open(context);
  const skills = skillsNamed(project, name);
  const objection = objectionTo(context, project, worker, name, skills);
  if (!objection) return undefined;
  for (const { file } of skills) context.session.record({ is: "refusal", by: worker.id, file });
  return refuse(name, objection);
}

/** Reading a skill's file is often honest work, so it is refused only where it can be nothing but a load. */
export function judgeRead(context: Context, worker: RunningWorker, path: string): HookAnswer | undefined {
  const { project } = open(context);
  const file = projectPath(context, project.workspace.files, path);
  const skill = file === undefined ? undefined : project.workspace.definedIn(file);
  if (!skill || skill.kind === "agent") return undefined;
  const objection = objectionTo(context, project, worker, skill.name, [skill]);
  const wasRefused = context.session
    .all("refusal")
    .some((refusal) => refusal.by === worker.id && refusal.file === skill.file);
  const isItsSubject = (): boolean => lineageOf(context, worker.id).briefs.some((brief) => brief.includes("SKILL.md"));
  return objection && (objection.barsReading || (wasRefused && !isItsSubject()))
    ? refuse(skill.name, objection)
    : undefined;
}
