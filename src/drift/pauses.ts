import { join } from "node:path";
import { maskedRecord } from "../hook/secrets.ts";
import { append, create, namesIn, readRecords } from "../hook/store.ts";
import { isRecord } from "../model/collections.ts";
import { isWithin } from "../model/paths.ts";
import type { Crossing } from "./effect.ts";

/** In the order in which a report numbers them. */
export const CHOICES = ["proceed", "defer", "revert"] as const;
export type Choice = (typeof CHOICES)[number];

export interface Decision {
  /** "done" takes a deferred action off the follow-up list. */
  readonly choice: Choice | "done";
  /** "default" is a deferral that nobody chose. */
  readonly by: "reply" | "command" | "default";
  readonly note: string;
  readonly at: string;
}

/** One call that was stopped. Its file holds this, then each decision on it. */
export interface Pause {
  readonly id: number;
  readonly at: string;
  readonly session: string;
  /** Null for the main agent. */
  readonly worker: string | null;
  readonly task: string;
  readonly action: string;
  readonly reason: string;
  readonly crossings: readonly Crossing[];
  /** A sentence for each file that could not be reverted if the action went ahead. */
  readonly uncopied?: readonly string[] | undefined;
  readonly decisions: readonly Decision[];
  /** The latest; undefined while it waits. */
  readonly decision?: Decision | undefined;
}

export type PauseFacts = Omit<Pause, "id" | "at" | "decisions" | "decision">;

const folderIn = (state: string): string => join(state, "pauses");
const fileOf = (state: string, id: number): string => join(folderIn(state), `${id}.jsonl`);
const idsIn = (state: string): number[] =>
  namesIn(folderIn(state))
    .map((name) => Number.parseInt(name, 10))
    .filter(Number.isInteger)
    .sort((a, b) => a - b);

const hasTexts = (record: unknown, ...keys: string[]): boolean =>
  isRecord(record) && keys.every((key) => typeof record[key] === "string");

const isPause = (record: Pause): boolean =>
  hasTexts(record, "at", "session", "task", "action", "reason") &&
  Array.isArray(record.crossings) &&
  record.crossings.every((crossing) => hasTexts(crossing, "kind", "subject", "boundary"));

const isDecision = (record: Decision): boolean =>
  hasTexts(record, "by", "note") && [...CHOICES, "done"].includes(record.choice);

/** A damaged record is passed over, or it would keep the hook from ever pausing again. */
export function readPause(state: string, id: number): Pause | undefined {
  const [first, ...rest] = readRecords<Pause & Decision>(fileOf(state, id));
  const decisions = rest.filter(isDecision);
  return first && isPause(first) ? { ...first, id, decisions, decision: decisions.at(-1) } : undefined;
}

/** Version 0.1.0 stored its pauses unmasked. */
export const pausesToShow = (state: string): Pause[] => maskedRecord(readPauses(state));

/** Oldest first. */
export const readPauses = (state: string): Pause[] => idsIn(state).flatMap((id) => readPause(state, id) ?? []);

export function recordPause(state: string, facts: PauseFacts): Pause {
  const at = new Date().toISOString();
  let id = (idsIn(state).at(-1) ?? 0) + 1;
  while (!create(fileOf(state, id), { at, ...facts })) id++;
  return { id, at, ...facts, decisions: [] };
}

export function recordDecision(state: string, id: number, decision: Omit<Decision, "at">): void {
  append(fileOf(state, id), { ...decision, at: new Date().toISOString() });
}

/** Reverting puts the paused action off as well. */
export const isFollowUp = ({ decision }: Pause): boolean =>
  decision?.choice === "defer" || decision?.choice === "revert";

/** Whether a pause was about a crossing, or about the folder or the write that takes it in. */
export const covers = (pause: Pause, { kind, subject }: Crossing): boolean =>
  pause.crossings.some(
    (earlier) =>
      (earlier.kind === kind || (earlier.kind === "outside-write" && kind === "outside-read")) &&
      isWithin(earlier.subject, subject),
  );
