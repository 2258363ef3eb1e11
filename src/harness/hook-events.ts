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
  | { readonly kind: "launch"; readonly brief: string; readonly agent: string | null }
  /** `worker` has begun. In the answer to a launch, the event's `call` is that launch. */
  | { readonly kind: "started"; readonly worker: string; readonly agent: string | null }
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

export interface HookEvent {
  readonly action: Action;
  /** Where a harness gives each worker a session of its own, the parent's. */
  readonly session: string;
  readonly cwd: string;
  /** Undefined in the main agent. */
  readonly worker?: { readonly id: string; readonly agent: string | null; readonly parent?: string } | undefined;
  /** The same for every delivery of one prompt or tool call. */
  readonly call?: string | undefined;
  /** The file that holds this agent's messages, if the harness keeps one up to date. */
  readonly transcript?: string | undefined;
  /** The user has told the harness never to ask. */
  readonly asksNothing?: boolean | undefined;
  /** A JSON file that names the launch which started this worker. */
  readonly launchNote?: string | undefined;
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

/** One row of a transcript. "result" is the outcome of a tool call. */
export interface Turn {
  readonly from: "user" | "agent" | "result";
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

export type Payload = Readonly<Record<string, unknown>>;

/** One harness's wire format. */
export interface HookFormat {
  readonly harness: HarnessId;
  recognises(payload: Payload): boolean;
  /** @throws Error if a field that the event needs is missing. */
  read(payload: Payload): HookEvent;
  write(answer: HookAnswer, payload: Payload): string;
  surroundings(env: Environment): Surroundings;
  /** Where a skill or command of this name may be defined: in the project, or from `~/`. */
  filesOfSkill(name: string): string[];
  turnOf?(row: Payload): Turn | undefined;
  launchIn?(note: Payload): string | undefined;
}

export const optionalText = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

export function requiredText(from: Payload, key: string): string {
  const value = from[key];
  if (typeof value !== "string") throw new Error(`the event has no \`${key}\``);
  return value;
}

const INJECTED =
  /^\s*<(?:task-notification|system[-_](?:notification|reminder)|[a-z-]+-message|local-command-\w+|bash-\w+|channel)\b/;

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
