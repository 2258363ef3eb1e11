import { closeSync, constants, existsSync, fstatSync, openSync, readSync } from "node:fs";
import { basename, join } from "node:path";
import type { Payload, Teammate, Turn } from "../harness/hook-events.ts";
import type { Context } from "./context.ts";
import { namesIn, parseLines } from "./store.ts";

const WINDOW_BYTES = 256 * 1024;
const FLUSH_WAIT_MS = 300;
const BRIEF_WAIT_MS = 2000;
const POLL_MS = 15;

function linesAt(file: string | undefined, end: "head" | "tail"): string[] {
  if (file === undefined || !existsSync(file)) return [];
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return [];
    const { size } = stats;
    const bytes = Buffer.allocUnsafe(Math.min(size, WINDOW_BYTES));
    const length = readSync(descriptor, bytes, 0, bytes.length, end === "head" ? 0 : size - bytes.length);
    return bytes.toString("utf8", 0, length).split("\n");
  } finally {
    closeSync(descriptor);
  }
}

/** Where one of a worker's files is: in its usual place, or in the folder of a workflow's run. */
function located({ event: { runsFolder } }: Context, file: string | undefined): string | undefined {
  if (file === undefined || runsFolder === undefined || existsSync(file) || !existsSync(runsFolder)) return file;
  return (
    namesIn(runsFolder)
      .map((run) => join(runsFolder, run, basename(file)))
      .find((path) => existsSync(path)) ?? file
  );
}

const sleep = (): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);

/** The first JSON value in the harness's note on this worker, on one line or on several. */
export function launchNoteOf({ event }: Context): Payload | undefined {
  const lines = linesAt(event.launchNote, "head");
  return parseLines(lines[0] ?? "")[0] ?? parseLines(lines.join(""))[0];
}

/** A workflow's worker has its brief only in its transcript, which may be written a moment after its first call. */
export function awaitBrief(context: Context): void {
  const { launchNote } = context.event;
  if (located(context, launchNote) === launchNote) return;
  openingOf(context, BRIEF_WAIT_MS);
}

function openingOf(context: Context, patienceMs: number): Turn | undefined {
  for (let waited = 0; ; waited += POLL_MS) {
    const opening = findTurn(context, "head", ({ from }) => from !== "agent");
    if (opening || waited >= patienceMs) return opening;
    sleep();
  }
}

/** Who a session's agent is in its team, if it is in one. A new teammate has had no prompt. */
export function teammateInTranscript(context: Context): Teammate | undefined {
  const isNew = context.liveSession !== undefined && context.session.all("prompt").length === 0;
  return openingOf(context, isNew ? BRIEF_WAIT_MS : 0)?.teammate;
}

/** The first turn from one end that `wanted` accepts. Rows are parsed only as far as needed. */
function findTurn(context: Context, end: "head" | "tail", wanted: (turn: Turn) => boolean): Turn | undefined {
  const lines = linesAt(located(context, context.event.transcript), end);
  for (const line of end === "head" ? lines : lines.reverse()) {
    const [row] = parseLines(line);
    const turn = row && context.format.turnOf?.(row);
    if (turn && wanted(turn)) return turn;
  }
  return undefined;
}

/** In a worker, its brief; in the main agent, the user's latest prompt. */
export const taskInTranscript = (context: Context): string | undefined =>
  findTurn(context, context.event.worker ? "head" : "tail", (turn) => turn.from === "user")?.text;

/** What the agent last said, if it has spoken since the user did. */
export function lastMessage(context: Context): string {
  const turn = findTurn(context, "tail", ({ from, text }) => from === "user" || (from === "agent" && text !== ""));
  return turn?.from === "agent" ? turn.text : "";
}

/**
 * Waits for the model's present reply to reach the transcript. Claude Code writes a message 0.1 s after it ends, so it
 * is missing only if the call that follows took less than that to generate. Too dear for anything but a pause.
 */
export function awaitTranscript(context: Context): void {
  if (context.liveSession !== context.event.session || context.event.transcript === undefined) return;
  for (let waited = 0; waited < FLUSH_WAIT_MS; waited += POLL_MS) {
    const { call, transcript } = context.event;
    if (findTurn(context, "tail", () => true)?.from === "agent") return;
    if (call && linesAt(located(context, transcript), "tail").some((line) => line.includes(call))) return;
    sleep();
  }
}
