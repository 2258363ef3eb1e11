import { asksFor, type Named, namesSkill, taskOf } from "../../analysis/asked/brief-asks.ts";
import { startsWorkers } from "../../analysis/asked/starts-workers.ts";
import { writeBan, writeGuard } from "../../analysis/guard/write.ts";
import { mayWant, type Reader } from "../../analysis/safe-ban.ts";
import type { Action, HookAnswer, RunningWorker } from "../../harness/hook-events.ts";
import type { Skill } from "../../model/definition.ts";
import type { Match } from "../../model/verdict.ts";
import { code, listOf } from "../../model/wording.ts";
import { oneLine } from "../../report/text.ts";
import type { Context } from "../context.ts";
import { lineageOf } from "../lineage.ts";
import { writeLog } from "../log.ts";
import { Situation } from "./situation.ts";

interface Addition {
  readonly guard: string;
  /** As a clause. */
  readonly why: string;
}

const SPEAKS_OF_SKILLS = /skill/i;
const STRICT = "`hook.strict` is on";
const UNLESS_TOLD = "This does not hold for a skill that your task tells you to use.";

const namesOf = (named: readonly Named[]): string[] => [...new Set(named.map(({ name }) => name))].sort();
const shortList = (names: readonly string[]): string => listOf(names.map(code), 3);

/** A ban on all skills but those that the brief names and those that have been asked for. */
function fullGuard(situation: Situation, reader: Reader, brief: string, alsoSpared: readonly string[] = []): string {
  const { project, config } = situation;
  const hosts = situation.hosts(brief);
  const installed = project.workspace.skills.map((skill) => ({ name: skill.name, skill }));
  const spared = [...installed, ...reader.worker.bundled].filter(
    (named: Named) =>
      asksFor(reader, named) ||
      situation.requestFor(named, brief) ||
      (!hosts.includes(named.skill as Skill) && namesSkill(reader, named)),
  );
  // A skill that a plugin of the harness's own supplies is on no list of ours.
  const commands = brief.match(/(?<=^\s*\/)[a-z][\w-]*:[\w:-]+/g) ?? [];
  return writeGuard([...new Set([...namesOf(spared), ...commands, ...alsoSpared])], config.guard);
}

/** The ban that a brief needs: on the skills that it echoes and that would start more workers. */
function additionTo(situation: Situation, brief: string, agent: string | null): Addition | undefined {
  const { project, config } = situation;
  const reader = situation.reader(brief, agent);
  if (reader.verdict.guard.level === "full" || !reader.worker.canLoadSkills) return undefined;
  if (config.hook?.strict) return { guard: fullGuard(situation, reader, brief), why: STRICT };

  // A worker that is left to pick its own skills is meant to pick those that match. Its host is never one of them.
  const isWanted = (match: Match): boolean =>
    asksFor(reader, match) ||
    situation.requestFor(match, brief) !== undefined ||
    (!match.isHost &&
      (namesSkill(reader, match) ||
        (SPEAKS_OF_SKILLS.test(taskOf(reader)) && mayWant(reader, match.name, project.workspace.skills))));
  const echoed = reader.verdict.matches.filter((match) => {
    const { skill, risk, closed, catchAll, strength } = match;
    const isEchoed = risk !== "none" && !closed && (!catchAll || strength === "strong");
    return skill && isEchoed && startsWorkers(project, skill, brief) && !isWanted(match);
  });
  if (echoed.length === 0) return undefined;
  const names = namesOf(echoed);
  return { guard: writeBan(names), why: `it echoes ${shortList(names)}, which would start more workers` };
}

/** With no brief to read, what is known is the skill that sent the worker, and what that skill's own briefs say. */
function additionUnseen(situation: Situation, agent: string | null): Addition | undefined {
  const { project, config, context } = situation;
  const reader = situation.reader("", agent);
  if (reader.verdict.guard.level === "full" || !reader.worker.canLoadSkills) return undefined;
  if (config.hook?.strict) return { guard: fullGuard(situation, reader, ""), why: STRICT };

  const hosts = situation.hosts("");
  const written = hosts.flatMap((host) => project.siteFinder.of(host)).flatMap((site) => project.judged(site).launches);
  const guards = written.map(({ verdict }) => verdict.guard);
  // Elsewhere the brief can be read by the time of a load, and then speaks for itself.
  if (context.format.sealsBriefs && guards.length > 0 && guards.every(({ level }) => level === "full")) {
    const asked = project.workspace.skills.filter((skill) =>
      written.some((launch) => asksFor({ ...launch, host: reader.host }, { name: skill.name, skill })),
    );
    const guard = fullGuard(situation, reader, "", [...namesOf(asked), ...guards.flatMap(({ allowed }) => allowed)]);
    return { guard, why: `every brief in ${shortList(namesOf(hosts))} has one` };
  }
  const names = namesOf(
    hosts.filter(
      (skill) =>
        !situation.requestFor({ name: skill.name, skill }, "") && !asksFor(reader, { name: skill.name, skill }),
    ),
  );
  if (names.length === 0) return undefined;
  return { guard: writeBan(names), why: `an agent above it is running ${shortList(names)}, which starts workers` };
}

/** Logs an addition, and gives what to tell the user. */
function report(context: Context, { guard, why }: Addition, agent: string | null, brief: string): string {
  writeLog(context, { kind: "guard", agent, brief, why, guard });
  return oneLine(`briefcheck gave a worker a guard, because ${why}: "${guard}"`);
}

/** Adds a guard to a brief that needs one. */
export function judgeLaunch(
  context: Context,
  { brief, agent }: Extract<Action, { kind: "launch" }>,
): HookAnswer | undefined {
  const sender = context.event.worker?.id;
  const situation = new Situation(context, sender ? [sender, ...lineageOf(context, sender).ancestors] : [null]);
  const addition = additionTo(situation, brief, agent);
  if (!addition || brief.includes(addition.guard)) return undefined;
  return { brief: `${brief}\n\n${addition.guard}`, toUser: report(context, addition, agent, brief) };
}

/** Gives the guard as context to a worker whose brief could not be changed. */
export function judgeStart(context: Context, worker: RunningWorker): HookAnswer | undefined {
  const { session, format } = context;
  if (session.all("guard").some((given) => given.worker === worker.id)) return undefined;
  const { briefs, ancestors, agent, wasLaunched } = lineageOf(context, worker.id);
  if (wasLaunched && !format.sealsBriefs) return undefined;
  const situation = new Situation(context, ancestors);
  const [addition, ...others] = (briefs.length > 0 ? briefs : [""]).map((brief) =>
    brief ? additionTo(situation, brief, agent) : additionUnseen(situation, agent),
  );
  if (!addition || others.some((other) => other?.guard !== addition.guard)) return undefined;

  const { guard } = addition;
  const isNews = !session.recent("guard").some((given) => given.text === guard);
  session.record({ is: "guard", worker: worker.id, text: guard });
  const toUser = report(context, addition, agent, briefs[0] ?? "");
  // A workflow starts workers by the dozen, and their briefs are read only later.
  return {
    toAgent: format.sealsBriefs || briefs[0] ? guard : `${guard} ${UNLESS_TOLD}`,
    toUser: isNews ? toUser : undefined,
  };
}
