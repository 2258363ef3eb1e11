import { aliasFile, type Context } from "./context.ts";
import type { EntryOf, Session } from "./session.ts";
import { create } from "./store.ts";
import { launchNoteOf, taskInTranscript } from "./transcript.ts";

/** Who a worker is. */
export interface Lineage {
  /**
   * Its brief; or, while that cannot be told, every brief that may be its own. Act only on what holds for all.
   * A sealed brief is empty.
   */
  readonly briefs: readonly string[];
  /** The workers above it, and null for the main agent. */
  readonly ancestors: readonly (string | null)[];
  /** Its type. A teammate's events give its name instead. */
  readonly agent: string | null;
  /** The hook saw a launch that may be its own. It sees none for a workflow's worker or a forked skill. */
  readonly wasLaunched: boolean;
}

type Launch = EntryOf<"launch">;

/** Notes a worker, and the launch that started it once the harness tells. */
export function recordWorker(context: Context): void {
  const { event, format, session, state } = context;
  const { worker } = event;
  if (!worker) return;
  const known = session.all("start").filter((start) => start.worker === worker.id);
  if (known.some(({ call, name }) => call ?? name)) return;
  const note = launchNoteOf(context);
  const { call, name, parent = worker.parent } = (note && format.originIn?.(note)) ?? {};
  if (known.length > 0 && !call && !name) return;
  session.record({ is: "start", worker: worker.id, agent: worker.agent, call, name, parent });
  if (worker.parent) create(aliasFile(state, worker.id), { session: session.id });
}

const isSameType = (asked: string | null, started: string | null): boolean =>
  started === null ||
  [asked ?? "general-purpose", asked ?? "default"].some((type) => type.toLowerCase() === started.toLowerCase());

/** The launches that may have started each worker: the one that the harness named, else those still unclaimed. */
function launchesByWorker(session: Session): Map<string, Launch[]> {
  const starts = session.all("start");
  const calls = new Map(starts.flatMap(({ worker, call }) => (call ? [[worker, call] as const] : [])));
  const names = new Map(starts.flatMap(({ worker, name }) => (name ? [[worker, name] as const] : [])));
  const claimed = new Set(calls.values());
  const launches = new Map(session.all("launch").map((launch) => [launch.call, launch]));
  const found = new Map<string, Launch[]>();
  const open = new Map<string, Launch>();
  // A teammate outlives the prompt that started it.
  const named = new Map<string | null | undefined, Launch[]>();
  for (const entry of session.entries) {
    if (entry.is === "prompt") open.clear();
    if (entry.is === "launch" && !claimed.has(entry.call)) {
      open.set(entry.call, entry);
      if (entry.name)
        named.set(entry.name, [...(named.get(entry.name) ?? []).filter(({ by }) => by !== entry.by), entry]);
    }
    if (entry.is !== "start" || found.has(entry.worker)) continue;
    const call = calls.get(entry.worker);
    const possible = call
      ? [launches.get(call) ?? []].flat()
      : (named.get(names.get(entry.worker) ?? entry.agent) ??
        [...open.values()].filter((launch) => isSameType(launch.agent, entry.agent)));
    if (possible.length === 1) open.delete(possible[0]?.call ?? "");
    found.set(entry.worker, possible);
  }
  return found;
}

export function lineageOf(context: Context, worker: string): Lineage {
  const { session, format, event } = context;
  const starts = session.all("start");
  const launches = launchesByWorker(session);

  const ancestors = new Set<string | null>([null]);
  for (let child = worker; ; ) {
    const senders = new Set(launches.get(child)?.map((launch) => launch.by));
    const told = starts.find((start) => start.worker === child && start.parent)?.parent;
    const parent = told ?? (senders.size === 1 ? [...senders][0] : undefined);
    if (!parent || parent === session.id || ancestors.has(parent)) break;
    ancestors.add(parent);
    child = parent;
  }

  const possible = launches.get(worker) ?? [];
  const only = possible.length === 1 ? possible[0] : undefined;
  const isTeammate = only?.name !== undefined && only.name === event.worker?.agent;
  const isCertain =
    only && (isTeammate || starts.some((start) => start.worker === worker && (start.call ?? start.name)));
  const direct = [worker, ...(isCertain && only.name ? [only.name] : [])].flatMap((key) => session.briefs(key));
  const recorded = possible.map((launch) => session.briefs(launch.call).at(-1) ?? "");
  const written = isCertain ? undefined : taskInTranscript(context);
  // Where a worker's brief arrives as its own prompt, `direct` is all of it. Elsewhere it holds later messages.
  const openings = format.promptsWorkers && direct.length > 0 ? [""] : written === undefined ? recorded : [written];
  return {
    briefs: openings.map((opening) => [opening, ...direct].join("\n\n").trim()),
    ancestors: [...ancestors],
    agent: isTeammate ? only.agent : (event.worker?.agent ?? null),
    wasLaunched: possible.length > 0,
  };
}
