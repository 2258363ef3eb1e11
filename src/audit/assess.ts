import type { Project } from "../analysis/project.ts";
import { textOf } from "../harness/values.ts";
import type { HarnessId } from "../model/harness.ts";
import type { Thresholds } from "../model/thresholds.ts";
import type { Verdict } from "../model/verdict.ts";
import { endsOf } from "../model/wording.ts";
import { matchJson } from "../report/json.ts";
import type { Ancestry } from "./launches.ts";
import { bodyOf, type Setting, sortUses } from "./leaks.ts";
import { createMenus, type MenuThen } from "./menus.ts";
import { openingOf } from "./opening.ts";
import { recent } from "./recent.ts";
import { createRequester } from "./requested.ts";
import type { AuditedWorker, Judgement } from "./result.ts";
import { createSiteMatcher } from "./site-matcher.ts";
import { JUDGED_CHARS, type ThreadRecord } from "./thread-record.ts";

export interface Case {
  readonly thread: ThreadRecord;
  readonly harness: HarnessId;
  readonly transcript: string;
}

export type Assessor = (found: Case, ancestry: Ancestry) => AuditedWorker;

/** All that the reading of a brief depends on, besides the menu. */
interface Sending {
  readonly harness: HarnessId;
  readonly agent: string;
  readonly running: string | undefined;
  readonly isFork: boolean;
  readonly text: string | undefined;
}

interface Reading extends Setting {
  readonly opening: string;
  readonly judgement: Judgement | undefined;
}

const MATCHES_KEPT = 5;
const READINGS_KEPT = 64;
const SHARED_VALUES_KEPT = 1024;

/** Turns the record of a worker into its result, which holds no more of the transcript than is printed. */
export function createAssessor(project: Project, thresholds: Thresholds | undefined): Assessor {
  const menuOf = createMenus(project, thresholds);
  const siteOf = createSiteMatcher(project);
  const whoAsked = createRequester(project);
  // A runaway sends one brief hundreds of times, and its workers share most of what is kept of them.
  const readings = recent<Reading>(READINGS_KEPT);
  const judgements = recent<Judgement>(SHARED_VALUES_KEPT);
  const names = recent<string>(SHARED_VALUES_KEPT);
  const shared = (name: string): string => names(name, () => name);

  function judgementOf({ risk, guard, handoff, matches }: Verdict): Judgement {
    const kept: Judgement = {
      risk,
      guard: guard.level,
      handoff,
      matches: matches.slice(0, MATCHES_KEPT).map(matchJson),
    };
    const json = JSON.stringify(kept);
    return judgements(json, () => JSON.parse(json));
  }

  function read({ harness, agent, running, isFork, text }: Sending, menu: MenuThen): Reading {
    const runningSkill = running === undefined ? undefined : menu.skillNamed(running);
    const site = siteOf({ text, agent, isFork, host: runningSkill && project.workspace.definedIn(runningSkill.file) });
    const host = site?.host && site.host.kind !== "agent" ? menu.skillNamed(site.host.name) : runningSkill;
    const worker = menu.workerOf(harness, agent);
    if (text === undefined) return { opening: "", site, host, worker, judgement: undefined };

    const texts = worker.definition ? [text, bodyOf(worker.definition)] : [text];
    const verdict = menu.judge.judge({ texts, worker, host, kind: isFork ? "fork" : "written" });
    return { opening: openingOf(text), site, host, worker, judgement: judgementOf(verdict) };
  }

  /** Some versions record no type for a forked skill, whose own file then tells. */
  function forkedAs({ forkedSkill }: ThreadRecord, harness: HarnessId, menu: MenuThen): string {
    const skill = forkedSkill && project.workspace.definedIn(menu.skillNamed(forkedSkill).file);
    return skill ? menu.workerOf(harness, textOf(skill.fields.agent)).name : "";
  }

  return ({ thread, harness, transcript }, ancestry) => {
    const [{ header }, [launch]] = [thread, ancestry.launches];
    if (header.lacksBrief) thread.messages[0] ??= launch?.brief;
    const menu = menuOf(harness, thread.menu);
    const [sent] = thread.messages;
    const sending: Sending = {
      harness,
      agent: shared(header.agent || launch?.agent || forkedAs(thread, harness, menu)),
      running: thread.forkedSkill ?? thread.runningSkill ?? launch?.runningSkill,
      isFork: thread.forkedSkill !== undefined,
      text: sent && endsOf(sent, JUDGED_CHARS),
    };
    const reading = readings([menu.key, ...Object.values(sending)].join("\0"), () => read(sending, menu));
    const { leaks, expected } = sortUses(thread, menu, reading, (skill) =>
      whoAsked(skill, { thread, harness, ancestry, host: reading.host }),
    );
    return {
      id: header.id,
      harness,
      agent: sending.agent,
      parent: shared(launch?.by.id ?? header.parent ?? ""),
      transcript,
      brief: sent !== undefined ? "readable" : thread.messages.length > 0 && !header.lacksBrief ? "hidden" : "missing",
      opening: reading.opening,
      isBriefCut: (sent?.length ?? 0) > 2 * JUDGED_CHARS,
      unfollowedAt: thread.unfollowedAt,
      site: reading.site,
      host: (reading.site?.host ?? reading.host)?.name,
      judgement: reading.judgement,
      leaks,
      expected,
    };
  };
}
