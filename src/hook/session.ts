import { join } from "node:path";
import { append, fileNameOf, readRecords } from "./store.ts";

/** `by` is a worker's id, or null for the main agent. */
export type Entry =
  | { readonly is: "prompt"; readonly text: string; readonly call?: string | undefined }
  /** A prompt that answered a pause, and so set no task. */
  | { readonly is: "reply"; readonly text: string; readonly call?: string | undefined }
  /** A plan or proposal of the agent's that the user accepted. */
  | { readonly is: "accepted"; readonly text: string; readonly byPrompt?: boolean }
  | { readonly is: "load"; readonly by: string | null; readonly skill: string }
  | { readonly is: "refusal"; readonly by: string; readonly file: string }
  /** An option that the user picked, or words that they typed, in answer to the agent's question. */
  | { readonly is: "chosen"; readonly text: string }
  /** A guard that a worker was given beside its brief. */
  | { readonly is: "guard"; readonly worker: string; readonly text: string }
  | {
      readonly is: "launch";
      readonly by: string | null;
      readonly call: string;
      readonly agent: string | null;
      readonly name?: string | undefined;
    }
  | {
      readonly is: "start";
      readonly worker: string;
      readonly agent: string | null;
      readonly call?: string | undefined;
      readonly name?: string | undefined;
      readonly parent?: string | undefined;
    }
  | { readonly is: "pause"; readonly id: number }
  | { readonly is: "findings"; readonly fingerprints: readonly string[] };

export type EntryOf<K extends Entry["is"]> = Extract<Entry, { is: K }>;

/** Every call reads every prompt, so only this much counts at each end of a long text. */
export const END_CHARS = 16_000;

export const sessionFolder = (project: string, id: string): string => join(project, "sessions", fileNameOf(id));

/** What has happened in one session of a harness, with all its workers. */
export class Session {
  readonly folder: string;
  #entries: Entry[] | undefined;

  constructor(
    project: string,
    readonly id: string,
  ) {
    this.folder = sessionFolder(project, id);
  }

  get entries(): readonly Entry[] {
    this.#entries ??= readRecords<Entry>(join(this.folder, "journal.jsonl"));
    return this.#entries;
  }

  record(entry: Entry): void {
    append(join(this.folder, "journal.jsonl"), entry);
    this.#entries?.push(entry);
  }

  all<K extends Entry["is"]>(is: K): EntryOf<K>[] {
    return this.entries.filter((entry): entry is EntryOf<K> => entry.is === is);
  }

  /** The entries of one kind since the user's last real prompt. */
  recent<K extends Entry["is"]>(is: K): EntryOf<K>[] {
    const since = this.entries.slice(this.entries.findLastIndex((entry) => entry.is === "prompt") + 1);
    return since.filter((entry): entry is EntryOf<K> => entry.is === is);
  }

  /** Briefs are long and many, so they stay out of the journal that every call reads. `key` is a launch or a worker. */
  addBrief(key: string, text: string): void {
    append(this.#briefFile(key), { text });
  }

  briefs(key: string): string[] {
    return [...new Set(readRecords<{ text: string }>(this.#briefFile(key)).map(({ text }) => text))];
  }

  #briefFile(key: string): string {
    return join(this.folder, "briefs", `${fileNameOf(key)}.jsonl`);
  }
}
