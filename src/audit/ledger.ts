import type { ThreadHeader, ThreadLog, TranscriptFormat } from "../harness/transcript.ts";
import type { Assessor, Case } from "./assess.ts";
import { Launches } from "./launches.ts";
import { recent } from "./recent.ts";
import type { AuditedWorker, SkippedRows } from "./result.ts";
import { type RecordContext, ThreadRecord } from "./thread-record.ts";
import type { TranscriptFile } from "./transcript-file.ts";

/** A finished worker is kept this long, in case it is sent another message. */
const FINISHED_KEPT = 256;
/** Past this, a worker is assessed with what is known, so that memory stays bounded. */
const MOST_WAITING = 10_000;
const SHARED_TEXTS_KEPT = 64;

const useCount = ({ leaks, expected }: AuditedWorker): number => leaks.length + expected.length;

/**
 * Gathers results file by file. A worker is assessed, and its text let go, when its rows end, unless it must wait for
 * the transcripts above it.
 */
export class Ledger {
  readonly skippedRows: SkippedRows = { torn: 0, unknown: 0, tooLong: 0 };
  readonly formats = new Set<TranscriptFormat>();
  transcripts = 0;
  rows = 0;
  /** In the order of reading. */
  readonly #workers: (AuditedWorker | undefined)[] = [];
  readonly #waiting = new Map<number, Case>();
  /** The places of the workers that are known only from a copy of their rows. */
  readonly #copies = new Map<string, number>();
  readonly #launches = new Launches();
  readonly #texts = recent<string>(SHARED_TEXTS_KEPT);

  constructor(private readonly assess: Assessor) {}

  /** False if the file holds no conversation that a reader understands. */
  enter(file: TranscriptFile, transcript: string): boolean {
    const open = new Map<string, Case>();
    const finished = new Set<string>();
    const settle = (id: string): void => {
      const found = open.get(id);
      open.delete(id);
      finished.delete(id);
      if (found?.thread.header.parent !== undefined) this.#admit(found);
    };
    const context: RecordContext = {
      line: () => file.line,
      shared: (text) => this.#texts(text, () => text),
      launched: (worker, launch) => this.#launches.add(worker, launch),
      finished: ({ header }) => {
        finished.add(header.id);
        if (finished.size > FINISHED_KEPT) settle(finished.values().next().value as string);
      },
    };
    const logOf = (header: ThreadHeader, format: TranscriptFormat): ThreadLog => {
      const { harness } = format;
      const found = open.get(header.id) ?? { thread: new ThreadRecord(header, context), harness, transcript };
      open.set(header.id, found);
      finished.delete(header.id);
      this.formats.add(format);
      return found.thread;
    };

    file.read(logOf);
    if (![...open.values()].some(({ thread }) => thread.isUnderstood)) return false;
    for (const id of open.keys()) settle(id);
    this.transcripts++;
    this.rows += file.rows;
    for (const kind of ["torn", "unknown", "tooLong"] as const) this.skippedRows[kind] += file.skipped[kind];
    return true;
  }

  #admit(found: Case): void {
    const { thread } = found;
    const place = this.#workers.push(undefined) - 1;
    const { launches, isComplete } = this.#launches.above(thread);
    const needsLaunch = !thread.header.agent || thread.header.lacksBrief || thread.header.group !== undefined;
    const mustWait = (needsLaunch && launches.length === 0) || (!isComplete && thread.uses().length > 0);
    if (mustWait && this.#waiting.size < MOST_WAITING) this.#waiting.set(place, found);
    else this.#record(place, found);
  }

  #record(place: number, found: Case): void {
    const { header, hasActed } = found.thread;
    const ancestry = this.#launches.above(found.thread);
    // A warm-up: nobody launched it, and it was told nothing and did nothing.
    if (header.lacksBrief && !hasActed && ancestry.launches.length === 0) return;
    const worker = this.assess(found, ancestry);
    this.#launches.settle(found.thread);

    const copied = this.#copies.get(header.id);
    const copy = copied === undefined ? undefined : this.#workers[copied];
    if (copy && header.isCopy && useCount(copy) >= useCount(worker)) return;
    if (copied !== undefined) this.#workers[copied] = undefined;
    this.#workers[place] = worker;
    if (header.isCopy) this.#copies.set(header.id, place);
    else this.#copies.delete(header.id);
  }

  /** Assesses the workers that waited. */
  close(): { workers: AuditedWorker[]; missingWorkers: string[] } {
    for (const [place, found] of this.#waiting) this.#record(place, found);
    this.#waiting.clear();
    for (const [place, worker] of this.#workers.entries()) {
      const copied = worker && this.#copies.get(worker.id);
      if (!worker || copied === place) continue;
      // Its own file was read before its parent's.
      this.#launches.found(worker.id);
      if (copied !== undefined) this.#workers[copied] = undefined;
    }
    return {
      workers: this.#workers.filter((worker) => worker !== undefined),
      missingWorkers: this.#launches.missing(),
    };
  }
}
