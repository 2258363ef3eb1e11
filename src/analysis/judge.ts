import { compareText } from "../model/collections.ts";
import type { Agent, Definition, Skill } from "../model/definition.ts";
import { lazy, memo, recent } from "../model/lazy.ts";
import type { Thresholds } from "../model/thresholds.ts";
import { compareRisk, type Match, type Verdict } from "../model/verdict.ts";
import type { Worker } from "../model/worker.ts";
import { singlesOut, withinProject } from "./guard/coverage.ts";
import { readGuard } from "./guard/index.ts";
import { asksFor, isIntended, sendsToHost } from "./intent.ts";
import { createCatalogue } from "./overlap/catalogue.ts";
import { scoreOf } from "./overlap/evidence.ts";
import type { Part } from "./overlap/excerpts.ts";
import { BETWEEN_TEXTS, joinGuards, joinRanges, withoutGuard } from "./reading.ts";
import { createMentionFinder } from "./references/mentions.ts";
import { findResemblances } from "./resemblance.ts";
import { type BriefKind, foldedIntoHost, riskOfMatch, riskOfWorker } from "./risk.ts";
import { agentBody } from "./sites/briefs.ts";
import { createScale } from "./strength.ts";

export interface JudgeOptions {
  readonly skills: readonly Skill[];
  /** Whether a skill launches workers itself. Costs a parse, so it is asked only of near matches. */
  readonly delegates: (skill: Skill) => boolean;
  readonly thresholds?: Thresholds | undefined;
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

export function createJudge({ skills, delegates, thresholds }: JudgeOptions): Judge {
  const catalogue = createCatalogue(skills);
  const scale = createScale(thresholds);
  const mentionFinder = lazy(() => createMentionFinder(skills));
  const personaOf = memo((agent: Agent | undefined) => agent && agentBody(agent)?.text);
  const read = recent((text) => {
    const guard = readGuard(text);
    const mentionsFrom = memo((host: Skill | undefined) => mentionFinder()(text, host));
    const scored = memo((part: Part) => catalogue.score(withoutGuard(text, guard), part, scale.floor(0)));
    return { text, guard, mentionsFrom, scored };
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
    const isLiteral = kind !== "described" && kind !== "fork";
    const wanted = [...asked, ...worker.assigned];
    const circumstances = { guard: guard.level, kind, host };

    const persona = personaOf(worker.definition);
    const promptPart = texts.length === 1 ? "alone" : "prompt";
    const scored = readings.map((reading) => reading.scored(reading.text === persona ? "persona" : promptPart));
    const judged = findResemblances(scored, { catalogue, scale, delegates, worker, host, asked, named, isLiteral }).map(
      (found): Match => {
        const intended = isIntended(found, wanted, guard);
        const isNameOnly = found.skill !== undefined && worker.sight(found.skill).listed === "name-only";
        const closed = !intended && (guard.level === "full" || singlesOut(guard, found));
        const risk = intended ? "none" : riskOfMatch(found, { isNameOnly, closed }, circumstances);
        return { intended, closed, risk, ...found };
      },
    );
    const matches = foldedIntoHost(judged);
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
        .score(withoutGuard(text, read(text).guard), "alone", 0)
        .above(0)
        .flatMap(({ entry: { skill }, evidence }) => (skill ? { skill, score: scoreOf(evidence) } : []))
        .sort((a, b) => b.score - a.score || compareText(a.skill.name, b.skill.name)),
  };
}
