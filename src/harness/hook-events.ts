import type { HarnessId } from "../model/harness.ts";

// What the hook is told and what it answers, in no harness's own words.

export const HOOK_HALVES = ["isolation", "drift"] as const;
export type HookHalf = (typeof HOOK_HALVES)[number];

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Replacement {
  readonly from: string;
  readonly to: string;
  readonly all?: boolean;
}

/** One file that a tool changes: its whole new `content`, some `replacements`, or its removal. */
export interface FileEdit {
  readonly path: string;
  readonly content?: string | undefined;
  readonly replacements?: readonly Replacement[] | undefined;
  readonly removes?: boolean;
  /** After the call, the text that the file had, where the harness tells; null if it did not exist. */
  readonly original?: string | null | undefined;
}

export type Action =
  /** Typed by the user, or in a worker its brief. */
  | { readonly kind: "prompt"; readonly text: string }
  /** `brief` is empty if the harness has sealed it. `name` is what the parent calls the worker. */
  | {
      readonly kind: "launch";
      readonly brief: string;
      readonly agent: string | null;
      readonly name?: string | undefined;
    }
  /** `worker` has begun. In the answer to a launch, the event's `call` is that launch. */
  | { readonly kind: "started"; readonly worker: string }
  /** More instructions for a worker that is already running. */
  | { readonly kind: "message"; readonly worker: string; readonly text: string }
  | { readonly kind: "plan-approved"; readonly text: string }
  | { readonly kind: "load"; readonly skill: string }
  | { readonly kind: "read"; readonly path: string }
  | { readonly kind: "edit" | "edited"; readonly edits: readonly FileEdit[] }
  | {
      readonly kind: "shell" | "shell-done";
      readonly command: string;
      readonly purpose: string;
      readonly isPowerShell: boolean;
      /** What it printed, once it is done. */
      readonly output: string;
    }
  /** The user's answers to the agent's questions. A chosen option comes with its description. */
  | { readonly kind: "answered"; readonly answers: readonly { readonly question: string; readonly answer: string }[] }
  /** The agent has read a file, a page or a ticket. `source` is its path, address or id. */
  | { readonly kind: "looked-up"; readonly source: string; readonly output: string }
  | { readonly kind: "other" };

export interface RunningWorker {
  readonly id: string;
  readonly agent: string | null;
  /** Set where each worker has a session of its own. */
  readonly parent?: string;
}

/** What a harness has written down about where a worker comes from. */
export interface Origin {
  /** The launch's call. */
  readonly call?: string | undefined;
  /** The name that the launch gave it. */
  readonly name?: string | undefined;
  readonly parent?: string | undefined;
}

export interface HookEvent {
  readonly action: Action;
  /** Where a harness gives each worker a session of its own, the parent's. */
  readonly session: string;
  readonly cwd: string;
  /** Undefined in the main agent. */
  readonly worker?: RunningWorker | undefined;
  /** It comes from no worker, but its session may be a teammate's. The transcript tells. */
  readonly mayBeTeammate?: boolean;
  /** The same for every delivery of one prompt or tool call. */
  readonly call?: string | undefined;
  /** The file that holds this agent's messages, if the harness keeps one up to date. */
  readonly transcript?: string | undefined;
  /** The user has told the harness never to ask. */
  readonly asksNothing?: boolean | undefined;
  /** A file whose first JSON value tells the worker's origin. */
  readonly launchNote?: string | undefined;
  /** The worker's transcript and note may lie, under the same names, in one of this folder's subfolders. */
  readonly runsFolder?: string | undefined;
}

/** There is no way to say "allow": the harness's own permission prompts always stand. */
export interface HookAnswer {
  /** Blocks the call. The agent reads this. */
  readonly refusal?: string | undefined;
  /** Replaces the brief of a launch. */
  readonly brief?: string | undefined;
  readonly toAgent?: string | undefined;
  readonly toUser?: string | undefined;
}

export interface Teammate {
  readonly name: string;
  /** How the id of its lead's session begins. */
  readonly leadPrefix: string;
}

/** One row of a transcript. "result" is the outcome of a tool call. */
export interface Turn {
  readonly from: "user" | "agent" | "result";
  /** Set in the session of a teammate. */
  readonly teammate?: Teammate | undefined;
  readonly text: string;
}

/** What the environment says of the process that reads it. */
export interface Surroundings {
  readonly projectFolder: string | undefined;
  /** False when it is known that nobody is there to answer. */
  readonly attended: boolean;
  /** The session of the running harness that started this process. */
  readonly liveSession: string | undefined;
  /** Started by an agent's shell tool, and not as a hook. */
  readonly inAgentShell: boolean;
}

/** For a harness that sets no variables. */
export const NO_SURROUNDINGS: Surroundings = {
  projectFolder: undefined,
  attended: true,
  liveSession: undefined,
  inAgentShell: false,
};

export type Payload = Readonly<Record<string, unknown>>;

/** One harness's wire format. */
export interface HookFormat {
  readonly harness: HarnessId;
  recognises(payload: Payload): boolean;
  /** @throws Error if a field that the event needs is missing. */
  read(payload: Payload): HookEvent;
  write(answer: HookAnswer, payload: Payload): string;
  /** What to answer when there is nothing to say, if the harness takes no output as a fault. */
  readonly silence?: string;
  /** A brief cannot be changed, and may be unreadable. A guard is given to the worker when it starts. */
  readonly sealsBriefs?: boolean;
  /** There is no skill tool: an agent loads a skill by reading its file. */
  readonly loadsByReading?: boolean;
  /** A worker's brief may arrive as a prompt of its own. */
  readonly promptsWorkers?: boolean;
  /** The skills that a prompt loads by name, where that is not done with a leading `/name`. */
  commandsIn?(prompt: string): string[];
  surroundings(env: Environment): Surroundings;
  /** Where a skill or command of this name may be defined: in the project, or from `~/`. */
  filesOfSkill(name: string): string[];
  turnOf?(row: Payload): Turn | undefined;
  originIn?(note: Payload): Origin;
}

export const optionalText = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

export function requiredText(from: Payload, key: string): string {
  const value = from[key];
  if (typeof value !== "string") throw new Error(`the event has no \`${key}\``);
  return value;
}

const INJECTED =
  /^\s*<(?:task-notification|subagent(?:_notification)?|system[-_](?:notification|reminder)|[a-z-]+-message|local-command-\w+|bash-\w+|channel)\b/;

/** Harnesses also send their own notices, such as a worker's completion, as prompts. */
export const isInjected = (prompt: string): boolean => INJECTED.test(prompt);

export const OTHER: Action = { kind: "other" };

export const promptAction = (text: string): Action => (isInjected(text) ? OTHER : { kind: "prompt", text });

/** All the text in a tool's input or result, whatever its shape. */
export const textIn = (value: unknown): string =>
  typeof value === "object" && value !== null
    ? Object.values(value).map(textIn).filter(Boolean).join("\n")
    : typeof value === "boolean"
      ? ""
      : String(value ?? "");

export const shellAction = (kind: "shell" | "shell-done", tool: string, input: Payload, result?: unknown): Action => ({
  kind,
  output: textIn(result),
  isPowerShell: tool.toLowerCase() === "powershell",
  command: requiredText(input, "command"),
  purpose: optionalText(input.description) ?? "",
});
