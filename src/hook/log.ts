// What isolation has changed or refused, in one file for each day so that old ones can be dropped.
import { join } from "node:path";
import { uniqueBy } from "../model/collections.ts";
import type { HarnessId } from "../model/harness.ts";
import type { Context } from "./context.ts";
import { masked } from "./secrets.ts";
import { append, namesIn, readRecords } from "./store.ts";

export type Intervention = {
  /** The worker's type; null for the harness's default. */
  readonly agent: string | null;
  /** Empty if the hook could not read it. */
  readonly brief: string;
  /** As a clause. */
  readonly why: string;
} & ({ readonly kind: "guard"; readonly guard: string } | { readonly kind: "refusal"; readonly skill: string });

export type LogEntry = Intervention & {
  readonly at: string;
  readonly harness: HarnessId;
  readonly session: string;
  readonly call?: string | undefined;
};

const BRIEF_CHARS = 300;

export function writeLog({ state, session, format, event }: Context, intervention: Intervention): void {
  const at = new Date().toISOString();
  // Masked before it is cut, as a part of a credential would not be recognised.
  const brief = masked(intervention.brief).slice(0, BRIEF_CHARS);
  const entry: LogEntry = {
    at,
    harness: format.harness,
    session: session.id,
    call: event.call,
    ...intervention,
    brief,
  };
  append(join(state, "log", `${at.slice(0, 10)}.jsonl`), entry);
}

/** Oldest first. With the hook installed twice, a call is logged twice and listed once. */
export function readLog(state: string): LogEntry[] {
  const days = namesIn(join(state, "log")).sort();
  const entries = days.flatMap((day) => readRecords<LogEntry>(join(state, "log", day)));
  return uniqueBy(entries, (entry) => (entry.call ? JSON.stringify({ ...entry, at: undefined }) : entry));
}
