import type { HarnessId } from "../model/harness.ts";
import type { Site } from "../model/site.ts";
import type { GuardLevel, Risk } from "../model/verdict.ts";
import type { matchJson } from "../report/json.ts";

/** A skill's text reached a worker. */
export interface SkillUse {
  readonly skill: string;
  readonly how: "loaded" | "read";
  readonly tool: string;
  /** The file that was read, as the worker wrote it. */
  readonly path: string | undefined;
  /** Where the call stands in the transcript. */
  readonly line: number;
  /** False if the transcript holds the call and no answer to it. */
  readonly confirmed: boolean;
}

/** Why a use is no leak. */
export type Excuse = "brief" | "definition" | "user" | "rules" | "skill" | "subject";

export interface ExpectedUse {
  readonly use: SkillUse;
  readonly excuse: Excuse;
}

/** The judgement of a brief as it was sent. */
export interface Judgement {
  readonly risk: Risk;
  readonly guard: GuardLevel;
  readonly handoff: boolean;
  readonly matches: readonly ReturnType<typeof matchJson>[];
}

export interface AuditedWorker {
  readonly id: string;
  readonly harness: HarnessId;
  /** Empty if no transcript that was read names the type. */
  readonly agent: string;
  /** The id of the session or worker that launched it. */
  readonly parent: string;
  readonly transcript: string;
  /** "hidden" if the harness encrypts it. */
  readonly brief: "readable" | "hidden" | "missing";
  readonly opening: string;
  /** The brief is so long that only its ends were judged. */
  readonly isBriefCut: boolean;
  /** The first line at which a shell command may have printed a skill unseen. */
  readonly unfollowedAt: number | undefined;
  readonly site: Site | undefined;
  /** The skill that launched it, if known. */
  readonly host: string | undefined;
  readonly judgement: Judgement | undefined;
  readonly leaks: readonly SkillUse[];
  readonly expected: readonly ExpectedUse[];
}

/** A worker in its place among the others. */
export interface WorkerNode {
  readonly worker: AuditedWorker;
  readonly children: readonly WorkerNode[];
  /** 1 for a worker that the session launched. */
  readonly depth: number;
  /** Workers below it, at any depth. */
  readonly descendants: number;
}

export interface SessionTree {
  /** A worker's id, if the transcripts above it were not read. */
  readonly id: string;
  readonly harness: HarnessId;
  readonly roots: readonly WorkerNode[];
  /** Each worker before its children. */
  readonly nodes: readonly WorkerNode[];
}

export interface SkippedRows {
  /** Not JSON, as a last line is while it is being written. */
  torn: number;
  unknown: number;
  tooLong: number;
}

export interface SkippedFile {
  readonly file: string;
  readonly reason: string;
}

export interface AuditResult {
  /** Only those that launched workers. */
  readonly sessions: readonly SessionTree[];
  readonly transcripts: number;
  readonly rows: number;
  readonly skippedRows: Readonly<SkippedRows>;
  readonly skippedFiles: readonly SkippedFile[];
  /** Ids of workers that were launched and whose transcripts were not found, or only their start. */
  readonly missingWorkers: readonly string[];
}

export const leaked = ({ worker }: WorkerNode): boolean => worker.leaks.length > 0;

export const nodesOf = ({ sessions }: AuditResult): WorkerNode[] => sessions.flatMap(({ nodes }) => nodes);

export const hasLeak = (result: AuditResult): boolean => nodesOf(result).some(leaked);
