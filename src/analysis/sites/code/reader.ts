import type { HarnessId } from "../../../model/harness.ts";
import { type Language, languageOfScript } from "../../../model/script.ts";
import type { Session } from "../../../model/site.ts";
import type { Range } from "../../../model/span.ts";
import type { Call, Program } from "../../../parse/code/program.ts";
import type { Way } from "./evaluate.ts";
import type { Value } from "./values.ts";

/** A script, or a fence of code in a page. */
export interface Script {
  readonly file: string;
  readonly language: Language;
  readonly text: string;
  readonly isFenced: boolean;
}

/** @param file If it is no script, the text is a fence in it. */
export function scriptIn(file: string, text: string): Script {
  const language = languageOfScript(file);
  return { file, text, language: language ?? "javascript", isFenced: !language };
}

/** One worker that a call starts. */
export interface CodeLaunch {
  /** With "cli", a new process runs the harness's main agent. */
  readonly kind: "call" | "cli";
  readonly harness: HarnessId;
  readonly agent?: string | undefined;
  /** The prompt first, then what else the worker is told. */
  readonly prompts: readonly Value[];
  readonly isInWorkflow?: boolean;
  /** The call only defines the worker. A launch of it in the same file says more, and takes its place. */
  readonly isOnlyDefined?: boolean;
  readonly session?: Session | undefined;
  /** Where it is written, if that is not the call. */
  readonly at?: Range | undefined;
  /** The one of its reader's `traces` that it takes in. */
  readonly trace?: Range | undefined;
}

/** One form of launch in code. */
export interface Reader {
  /** Cheap, and true for every script that may hold such a launch. Without it the script is not parsed. */
  hasSign(script: Script): boolean;
  /** Its launches count only in the scripts of a skill, command or agent. */
  readonly needsHost: boolean;
  /** The workers that a call starts, on one way through the code. */
  read(way: Way, call: Call): CodeLaunch[];
  /** The places that look like part of such a launch. Those that no launch takes in are reported as unsure. */
  traces?(program: Program): Range[];
}

/** The path of what a call calls, if that comes from outside the file. */
export function calleePathOf(way: Way): string {
  const callee = way.callee();
  return callee.kind === "import" ? callee.path : "";
}
