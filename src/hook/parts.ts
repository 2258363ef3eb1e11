import type { Action, HookAnswer } from "../harness/hook-events.ts";
import type { Context } from "./context.ts";

type Deed = Extract<Action, { command: string } | { edits: unknown }>;

/** What the hook asks of the drift half, which is built on it. */
export interface DriftHalf {
  /** An answer marks the prompt as the reply to a pause. */
  onPrompt(context: Context, prompt: string): HookAnswer | undefined;
  beforeAction(context: Context, deed: Deed): HookAnswer | undefined;
  afterAction(context: Context, done: Deed | Extract<Action, { kind: "answered" | "looked-up" }>): void;
}

/** Each part is a bundle of its own, so that a call pays only for the code that it needs. */
export interface Parts {
  drift(): DriftHalf;
  isolation(): typeof import("./isolation/index.ts");
  findings(): typeof import("./findings.ts");
}
