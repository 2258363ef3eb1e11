import { isRecord } from "../model/collections.ts";
import type { Files } from "../model/files.ts";
import type { HarnessId } from "../model/harness.ts";

/** One line of a transcript, or an object within it. Nothing about its shape can be trusted. */
export type Row = Readonly<Record<string, unknown>>;

export interface MenuEntry {
  readonly name: string;
  /** Empty if the harness showed the name alone. */
  readonly description: string;
}

/** The skills that a worker was shown. Most workers get the same text, so it is parsed once, when needed. */
export interface Menu {
  readonly text: string;
  parse(text: string): MenuEntry[];
}

/** A tool call that can put a skill's text before a worker. */
export type Action =
  | { readonly kind: "load"; readonly skill: string }
  | { readonly kind: "read" | "edit"; readonly path: string }
  | { readonly kind: "shell"; readonly command: string; readonly folder?: string };

/** One conversation: a person's session or a worker. */
export interface ThreadHeader {
  readonly id: string;
  /** Undefined for a session. */
  readonly parent?: string | undefined;
  readonly agent?: string | undefined;
  readonly cwd?: string | undefined;
  /** Other names by which its workers may know it. */
  readonly aliases?: readonly string[] | undefined;
  /** The id of a launch that started it among others, such as a workflow's run. */
  readonly group?: string | undefined;
  /** Its rows start after its brief, which only the launch holds. */
  readonly lacksBrief?: boolean | undefined;
  /** Its rows stand in its parent's file, and may stand in another too. */
  readonly isCopy?: boolean | undefined;
}

/** What a parent's transcript says of one worker. */
export interface LaunchFacts {
  readonly agent?: string | undefined;
  readonly brief?: string | undefined;
  readonly forkedSkill?: string | undefined;
  readonly inBackground?: boolean | undefined;
}

/** What a reader tells of one thread, in the order that it happened. */
export interface ThreadLog {
  /** A message to the thread. A worker's first is its brief; undefined if the harness encrypts it. */
  told(text: string | undefined): void;
  /** The user started a skill by its command. `prompt` is what they typed. */
  invoked(skill: string, prompt: string): void;
  /** More of the user's words within a turn: an answer, an accepted plan. */
  added(text: string): void;
  shown(menu: Menu): void;
  /** A rule file, as it was then. */
  ruled(file: string, text: string): void;
  /** The skill that the parent was running when it launched this worker. */
  launchedUnder(skill: string): void;
  /** The worker is a forked skill, and its brief is that skill's body. */
  forkOf(skill: string): void;
  preloaded(skill: string): void;
  /** All that was told so far is the parent's history. */
  inherited(): void;
  called(callId: string, tool: string, action: Action): void;
  /** `output` is asked for only when the call matters. */
  answered(callId: string, succeeded: boolean, output?: () => string): void;
  launched(worker: string, facts?: LaunchFacts): void;
  finished(): void;
}

export interface TranscriptSource {
  /** Absolute, with "/". */
  readonly path: string;
  /** A small file that the harness keeps near the transcript. */
  readNearby(path: string): string | undefined;
  /** The same log for the same id. Only the first header counts. */
  thread(header: ThreadHeader): ThreadLog;
}

/** Takes the rows of one file in order. False for a row of a type that it does not know. */
export type RowReader = (row: Row) => boolean;

export interface TranscriptFormat {
  readonly harness: HarnessId;
  /** The home folder's path below which transcripts are saved. */
  readonly home: string;
  recognises(row: Row): boolean;
  reader(source: TranscriptSource): RowReader;
  /** The home paths that may hold a project's transcripts. `root` is absolute. */
  foldersFor(root: string, files: Files): string[];
  /** The folder to search for the workers of a transcript; undefined if they share its file. */
  workersFolder(path: string, header: ThreadHeader): string | undefined;
  /** Some workers' files lie in the same folder as their session's. */
  readonly keepsWorkersBeside?: boolean;
  /** For a user who gave a session without its workers, as a clause. */
  readonly workersAreIn?: string;
  /** A JSON Lines file that the harness keeps among transcripts, and that is none. */
  readonly isOtherFile?: (path: string) => boolean;
}

export const textOf = (value: unknown): string => (typeof value === "string" ? value : "");

export const rowOf = (value: unknown): Row => (isRecord(value) ? value : {});

export const rowsOf = (value: unknown): Row[] => (Array.isArray(value) ? value.filter(isRecord) : []);

/** The texts of a message, whose content is a string or a list of parts. */
export const textsOf = (content: unknown): string[] =>
  (typeof content === "string" ? [content] : rowsOf(content).map((part) => textOf(part.text))).filter(Boolean);

/** Undefined unless the text is one JSON object. */
export function parseRow(text: string): Row | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The text from the first `open` to the next `close`; undefined if either is missing. */
export function between(text: string, open: string, close: string): string | undefined {
  const start = text.indexOf(open);
  const end = start < 0 ? -1 : text.indexOf(close, start + open.length);
  return end < 0 ? undefined : text.slice(start + open.length, end);
}

/** Reads `- name: description` lines. The description is optional, and an alias may follow the name in brackets. */
export const parseBulletMenu = (text: string): MenuEntry[] =>
  [...text.matchAll(/^- (\S+?)(?: \([^)\n]*\))?(?::(?: (.*))?)?$/gm)].map(([, name = "", description = ""]) => ({
    name,
    description,
  }));
