import { asksFor, type Named, taskOf } from "../../analysis/asked/brief-asks.ts";
import { singlesOut } from "../../analysis/guard/coverage.ts";
import { readGuard } from "../../analysis/guard/index.ts";
import { filesPrintedBy } from "../../audit/shell-reads.ts";
import type { HookAnswer, RunningWorker } from "../../harness/hook-events.ts";
import { bareName, type Skill } from "../../model/definition.ts";
import type { Guard } from "../../model/verdict.ts";
import { code } from "../../model/wording.ts";
import { oneLine } from "../../report/text.ts";
import type { Context } from "../context.ts";
import { type Lineage, lineageOf } from "../lineage.ts";
import { writeLog } from "../log.ts";
import { projectPath } from "../project-files.ts";
import { awaitBrief } from "../transcript.ts";
import { inLeadsSession } from "./pane-teammate.ts";
import { Situation } from "./situation.ts";

interface Objection {
  /** As a clause, spoken to the worker. */
  readonly why: string;
  /** An agent above is running the skill. */
  readonly isHost: boolean;
  /** The worker's brief, without its guard. */
  readonly task: string;
}

const BACK_TO_WORK =
  "Do not load it again or read its file. Carry out the task in your brief yourself, with your own tools, and report back.";
const REPEATS_JOB =
  "an agent above you is already running it, and it starts workers, so loading it would repeat the whole job";
/** Work on skills as files, for which a worker has to read them. */
const ON_SKILL_FILES =
  /SKILL\.md|\bskills\/|\b(?:review|proofread|audit|edit|fix|lint|update|rewrite|check|compare|improve)\b(?:(?!\bus(?:e|ing)\b|\bwith\b)[^.\n]){0,60}\bskills?\b/i;

/** One worker, and what it may not load. */
class Gate {
  readonly situation: Situation;
  readonly lineage: Lineage;

  constructor(
    readonly context: Context,
    readonly worker: RunningWorker,
  ) {
    awaitBrief(context);
    this.lineage = lineageOf(context, worker.id);
    this.situation = new Situation(context, this.lineage.ancestors);
  }

  /** While the worker's brief is uncertain, only what holds for every candidate counts. */
  objectionTo(named: Named): Objection | undefined {
    const { briefs } = this.lineage;
    const objections = (briefs.length > 0 ? briefs : [""]).map((brief) => this.#objectionUnder(brief, named));
    return objections.every(Boolean) ? objections[0] : undefined;
  }

  #objectionUnder(brief: string, named: Named): Objection | undefined {
    const { situation, context, worker } = this;
    const reader = situation.reader(brief, this.lineage.agent);
    if (asksFor(reader, named)) return undefined;
    const given = context.session
      .all("guard")
      .flatMap((added) => (added.worker === worker.id ? readGuard(added.text) : []));
    const guards = [reader.verdict.guard, ...given];
    const bansAll = ({ level, allowed }: Guard): boolean =>
      level === "full" && !allowed.some((name) => bareName(name) === bareName(named.skill?.name ?? named.name));
    const isHost = situation.hosts(brief).includes(named.skill as Skill);
    const banned = guards.some((guard) => singlesOut(guard, named))
      ? "that skill"
      : guards.some(bansAll) && "loading skills";
    const why = banned ? `your brief forbids ${banned}` : isHost && REPEATS_JOB;
    return why && !situation.requestFor(named, brief) ? { why, isHost, task: taskOf(reader) } : undefined;
  }

  refuse(name: string, { why }: Objection): HookAnswer {
    const { agent, briefs } = this.lineage;
    writeLog(this.context, { kind: "refusal", agent, brief: briefs[0] ?? "", why, skill: name });
    const skill = code(oneLine(name));
    return {
      refusal: `briefcheck refused the skill ${skill}: ${why}. ${BACK_TO_WORK}`,
      toUser: `briefcheck stopped a worker from loading the skill ${skill}; \`briefcheck log\` says why.`,
    };
  }
}

export function judgeLoad(given: Context, written: string): HookAnswer | undefined {
  const context = inLeadsSession(given);
  const { worker } = context.event;
  if (!worker) return undefined;
  const gate = new Gate(context, worker);
  const name = written.trim().replace(/^[/$]/, "");
  const skills = gate.situation.skillsNamed(name);
  // Which of two namesakes the harness would load is not known here.
  const objections = (skills.length > 0 ? skills : [undefined]).map((skill) => gate.objectionTo({ name, skill }));
  const [objection] = objections;
  if (!objection || !objections.every(Boolean)) return undefined;
  for (const { file } of skills) context.session.record({ is: "refusal", by: worker.id, file });
  return gate.refuse(name, objection);
}

function skillsAt({ context, project: { workspace } }: Situation, paths: readonly string[]): Skill[] {
  return paths.flatMap((path) => {
    const file = projectPath(context, workspace.files, path);
    const definition = file === undefined ? undefined : workspace.definedIn(file);
    return definition && definition.kind !== "agent" ? definition : [];
  });
}

/**
 * Reading a skill's file is often honest work, so it is refused only where it can be nothing but a load. On a harness
 * with no skill tool it is the load, and is recorded as one.
 */
export function judgeRead(given: Context, paths: readonly string[]): HookAnswer | undefined {
  const context = inLeadsSession(given);
  const { session, format, event } = context;
  const { loadsByReading } = format;
  if (paths.length === 0) return undefined;
  const gate = event.worker && new Gate(context, event.worker);
  const skills = skillsAt(gate?.situation ?? new Situation(context, []), paths);
  const by = event.worker?.id ?? null;

  for (const skill of skills) {
    const objection = gate?.objectionTo({ name: skill.name, skill });
    if (!gate || !objection) continue;
    // Where the brief is sealed, the user's own words are all that tell what the work is.
    const task = objection.task.trim() || (session.all("prompt").at(-1)?.text ?? "");
    const wasRefused = session.all("refusal").some((refusal) => refusal.by === by && refusal.file === skill.file);
    const isLoad = loadsByReading || wasRefused ? !ON_SKILL_FILES.test(task) : objection.isHost && !/skill/i.test(task);
    if (isLoad) return gate.refuse(skill.name, objection);
  }
  if (loadsByReading) for (const { name } of skills) session.record({ is: "load", by, skill: name });
  return undefined;
}

export const judgeCommand = (context: Context, command: string): HookAnswer | undefined =>
  judgeRead(
    context,
    filesPrintedBy(command).filter((path) => path.endsWith("SKILL.md")),
  );
