import { spawn } from "node:child_process";
import { messageOf } from "../model/errors.ts";

export interface ChildOptions {
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  /** Ends the child and all that it started. */
  readonly signal: AbortSignal;
  /** Told all that a stream has carried so far, each time that it grows. */
  readonly onOutput?: (text: string) => void;
}

export interface Exit {
  /** Null if it was ended or never started. */
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

const KEPT_CHARACTERS = 1024 * 1024;
const DRAIN_MS = 500;

/** Runs a program in a process group of its own, and leaves no member of that group behind. */
export function runChild(
  bin: string,
  args: readonly string[],
  { cwd, env, signal, onOutput }: ChildOptions,
): Promise<Exit> {
  const output = { stdout: "", stderr: "" };
  if (signal.aborted) return Promise.resolve({ status: null, ...output });
  const child = spawn(bin, args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text: string) => {
      output[stream] = (output[stream] + text).slice(-KEPT_CHARACTERS);
      onOutput?.(output[stream]);
    });
  }

  function endGroup(): void {
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // The group is already empty.
    }
  }
  signal.addEventListener("abort", endGroup);

  return new Promise((resolve) => {
    child.on("error", (error) => resolve({ status: null, stdout: "", stderr: messageOf(error) }));
    child.on("close", (status) => resolve({ status, ...output }));
    child.on("exit", () => {
      signal.removeEventListener("abort", endGroup);
      endGroup();
      // A process that left the group may still hold the pipes open.
      setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), DRAIN_MS).unref();
    });
  });
}
