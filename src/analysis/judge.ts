import { type Cache, computation, NO_CACHE } from "../model/cache.ts";
import { compareText } from "../model/collections.ts";
import type { Agent, Definition, Skill } from "../model/definition.ts";
import { lazy, memo, recent } from "../model/lazy.ts";
import type { Thresholds } from "../model/thresholds.ts";
import { compareRisk, type Match, type Verdict } from "../model/verdict.ts";
import type { Worker } from "../model/worker.ts";
import { singlesOut, withinProject } from "./guard/coverage.ts";
import { GUARD } from "./guard/index.ts";
import { createHarmOf } from "./harm.ts";
import { asksFor, isIntended, sendsToHost } from "./intent.ts";
import { createCatalogue } from "./overlap/catalogue.ts";
import { cutOffsOf } from "./overlap/probability.ts";
import type { Part, Text } from "./overlap/request.ts";
import { BETWEEN_TEXTS, joinGuards, joinRanges, withoutGuard } from "./reading.ts";
import { createMentionFinder } from "./references/mentions.ts";
import { findResemblances } from "./resemblance.ts";
import { type BriefKind, riskOfMatch, riskOfWorker, withOneFault } from "./risk.ts";
import { agentBody } from "./sites/briefs.ts";

export interface JudgeOptions {
  readonly skills: readonly Skill[];
  /** Whether a skill launches workers itself. Costs a parse, so it is asked only of matches. */
  readonly delegates: (skill: Skill) => boolean;
  readonly thresholds?: Thresholds | undefined;
  readonly results?: Cache;
}

export interface Hearing {
  /** What one worker is given. For an improvised site, the directive. */
  readonly texts: readonly string[];
  readonly worker: Worker;
  readonly host?: Definition | undefined;
  readonly kind?: BriefKind;
  readonly handsOverHost?: boolean | undefined;
}

export interface Judge {
  /** The one judgement of a brief, for every command. */
  judge(hearing: Hearing): Verdict;
  /** Every skill that scores above zero, best first. */
  rank(text: string): { readonly skill: Skill; readonly score: number }[];
}

const TASK = computation("task", withoutGuard);

export function createJudge({ skills, delegates, thresholds, results = NO_CACHE }: JudgeOptions): Judge {
  const catalogue = createCatalogue(skills, results);
  const cutOffs = cutOffsOf(thresholds);
  const harmOf = createHarmOf(delegates, results);
  const mentionFinder = lazy(() => createMentionFinder(skills, results));
  const personaOf = memo((agent: Agent | undefined) => agent && agentBody(agent)?.text);
  const read = recent((text) => {
    const guard = results.of(GUARD, text);
    const mentionsFrom = memo((host: Skill | undefined) => mentionFinder()(text, host));
    const task = guard.level === "partial" ? results.of(TASK, text, guard) : withoutGuard(text, guard);
    return { text, guard, mentionsFrom, taskAs: memo((part: Part): Text => ({ text: task, part })) };
  });

  function judge({ texts, worker, host: launcher, kind = "written", handsOverHost = false }: Hearing): Verdict {
    const host = launcher?.kind === "agent" ? undefined : launcher;
    const readings = texts.map(read);
    // The directive of an improvised launch speaks to the parent, so a ban in it never reaches the worker.
    const guards = kind === "improvised" ? [] : readings.map((reading) => reading.guard);
    const guard = withinProject(joinGuards(texts, guards), skills, host);
    const mentions = joinRanges(
      texts,
      readings.map(({ mentionsFrom }) => mentionsFrom(host)),
    );
    const asked = new Set(mentions.filter((mention) => asksFor(mention, host)).map(({ skill }) => skill));
    const named = new Set(mentions.map(({ skill }) => skill));
    const wanted = [...asked, ...worker.assigned];

    const persona = personaOf(worker.definition);
    const partOf = (text: string): Part =>
      kind === "improvised" ? "launch" : kind === "persona" || text === persona ? "persona" : "prompt";
    const scored = catalogue.score(readings.map(({ text, taskAs }) => taskAs(partOf(text))));
    const circumstances = { guard: guard.level, kind, host, named };
    const judged = findResemblances(scored, { catalogue, cutOffs, worker, host, asked }).map((found): Match => {
      const intended = isIntended(found, wanted, guard);
      const isNameOnly = found.skill !== undefined && worker.sight(found.skill).listed === "name-only";
      const closed = !intended && (guard.level === "full" || singlesOut(guard, found));
      const harm = found.skill && found.visible && !intended ? harmOf(found.skill, host) : undefined;
      const risk = intended ? "none" : riskOfMatch(found, { isNameOnly, closed, harm }, circumstances);
      return { intended, closed, harm, risk, ...found };
    });
    const matches = withOneFault(judged);
    matches.sort((a, b) => compareRisk(b.risk, a.risk) || b.score - a.score || compareText(a.name, b.name));

    // A fork's brief is its host's file already.
    const handoff =
      kind !== "fork" &&
      (handsOverHost ||
        readings.some(({ text, mentionsFrom }) => sendsToHost(text, mentionsFrom(host), host, persona)));
    const risk = handoff ? "high" : riskOfWorker(worker, matches, circumstances);
    return { text: texts.join(BETWEEN_TEXTS), guard, risk, matches, mentions, handoff };
  }

  return {
    judge,
    rank: (text) =>
      catalogue
        .score([read(text).taskAs("prompt")])
        .all()
        .sort((a, b) => b.score - a.score || compareText(a.skill.name, b.skill.name)),
  };
}
