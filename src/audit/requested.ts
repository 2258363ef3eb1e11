// Puts what a transcript holds before the logic by which the hook decides that the user or the rules asked for a skill.
import { requestFor, ruleSources, type Source, stillHolds } from "../analysis/asked/requests.ts";
import { startsWorkers } from "../analysis/asked/starts-workers.ts";
import type { Project } from "../analysis/project.ts";
import { bareName, type Skill } from "../model/definition.ts";
import type { HarnessId } from "../model/harness.ts";
import { memo } from "../model/lazy.ts";
import { TextDocument } from "../parse/document.ts";
import type { Ancestry } from "./launches.ts";
import { recent } from "./recent.ts";
import type { LaunchRecord, ThreadRecord } from "./thread-record.ts";

const RULES_KEPT = 64;

export interface Circumstances {
  readonly thread: ThreadRecord;
  readonly harness: HarnessId;
  readonly ancestry: Ancestry;
  /** The skill that launched the worker. */
  readonly host: Skill | undefined;
}

/** Who asked for a skill, if the request still held for this worker. */
export type Requester = (skill: Skill, circumstances: Circumstances) => "user" | "rules" | undefined;

export const isNamed = (skill: Skill, name: string): boolean =>
  skill.aliases.some((alias) => bareName(alias).toLowerCase() === bareName(name).toLowerCase());

export function createRequester(project: Project): Requester {
  const rulesToday = memo((harness: HarnessId) => ruleSources(project, harness));
  const rulesThen = recent<Source>(RULES_KEPT);

  function rulesOf({ thread, harness }: Circumstances, session: LaunchRecord | undefined): readonly Source[] {
    const recorded = new Map([...(session?.by.rules ?? []), ...(thread.rules ?? [])]);
    if (recorded.size === 0) return rulesToday(harness);
    return [...recorded].map(([file, text]) =>
      rulesThen(text, () => ({ text, document: new TextDocument(file, text) })),
    );
  }

  return (skill, circumstances) => {
    const { thread, ancestry, host } = circumstances;
    const session = ancestry.isComplete ? ancestry.launches.at(-1) : undefined;
    const rules = rulesOf(circumstances, session);
    const said = session?.by.said.slice(0, session.saidBefore) ?? [];
    const request = requestFor([...rules, ...said], skill.aliases);
    if (!request) return undefined;

    const loaders = ancestry.launches.filter(({ by, loadedBefore }) =>
      by.loaded.slice(0, loadedBefore).some((name) => isNamed(skill, name)),
    );
    const isHost = host !== undefined && isNamed(skill, host.name);
    const installed = project.workspace.definedIn(skill.file);
    const holds = stillHolds(request, {
      byMainAgent: isHost || loaders.some(({ by }) => by.isSession),
      byWorker: loaders.some(({ by }) => !by.isSession),
      // Of a skill that is not installed, all that is known is whether it was running at this launch.
      startsWorkers: () =>
        installed && installed.kind !== "agent" ? startsWorkers(project, installed, thread.messages[0] ?? "") : isHost,
    });
    if (!holds) return undefined;
    return requestFor(said, skill.aliases) ? "user" : "rules";
  };
}
