import { type Environment, HOOK_HALVES, type HookHalf } from "../harness/hook-events.ts";
import { HOOK_FORMATS } from "../harness/hook-formats.ts";
import { isRecord } from "../model/collections.ts";
import { messageOf } from "../model/errors.ts";
import { contextOf } from "./context.ts";
import { handle } from "./handle.ts";
import type { Parts } from "./parts.ts";

export interface HookRun {
  readonly read: () => string;
  /** The arguments after `hook`. */
  readonly args: readonly string[];
  readonly env: Environment;
  readonly parts: Parts;
}

function halvesIn(args: readonly string[]): readonly HookHalf[] {
  const halves = HOOK_HALVES.filter((half) => ["", `--only ${half}`, `--only=${half}`].includes(args.join(" ")));
  if (halves.length === 0) throw new Error(`the only option is --only ${HOOK_HALVES.join("|")}`);
  return halves;
}

function payloadIn(input: string): unknown {
  try {
    return JSON.parse(input.trim());
  } catch {
    throw new Error(input.trim() ? "the event is not valid JSON" : "there was no event on standard input");
  }
}

/** Answers one event. Never throws: whatever goes wrong, nothing is blocked and the user is told. */
export function respond({ read, args, env, parts }: HookRun): { stdout: string; stderr: string } {
  let tell = (toUser: string): string => JSON.stringify({ systemMessage: toUser });
  try {
    const payload = payloadIn(read());
    const format = isRecord(payload) && HOOK_FORMATS.find((known) => known.recognises(payload));
    if (!format) throw new Error("the event is from no harness that the hook knows");
    tell = (toUser) => format.write({ toUser }, payload);
    const [event, halves] = [format.read(payload), halvesIn(args)];
    const answer = event.action.kind === "other" ? undefined : handle(contextOf(event, format, env), halves, parts);
    const output = answer ? format.write(answer, payload) : format.silence;
    return { stdout: output ? `${output}\n` : "", stderr: "" };
  } catch (error) {
    const cause = (messageOf(error).split("\n")[0] ?? "").replace(/\p{Cc}/gu, " ");
    const message = `briefcheck: the hook could not check this event and blocked nothing: ${cause}`;
    return { stdout: `${tell(message)}\n`, stderr: `${message}\n` };
  }
}
