import type { Action, HookAnswer } from "../harness/hook-events.ts";
import type { Context } from "../hook/context.ts";
import { lineageOf } from "../hook/lineage.ts";
import type { DriftHalf } from "../hook/parts.ts";
import { digest, homeOf } from "../hook/store.ts";
import { awaitTranscript, lastMessage, taskInTranscript } from "../hook/transcript.ts";
import { uniqueBy } from "../model/collections.ts";
import { lazy } from "../model/lazy.ts";
import { endsOf } from "../model/wording.ts";
import { type Contract, contractOf } from "./contract/contract.ts";
import { noteSource } from "./contract/sources.ts";
import { crossingsOf } from "./crossings.ts";
import { touchedBy } from "./decide.ts";
import type { Access, Crossing, Effect } from "./effect.ts";
import { isLockFile, isManifest } from "./file-kinds.ts";
import type { Hearing, PlacedAccess } from "./hearing.ts";
import type { Parts } from "./parts.ts";
import { pathFrom, withSlashes } from "./paths.ts";
import { covers, type Pause, readPauses } from "./pauses.ts";
import { createPlaces, type Places } from "./places.ts";
import { INSTRUCTIONS, shorten } from "./report.ts";
import { changesIn } from "./revert/changes.ts";
import { recordInstall, recordWrites, uncopiedAmong, writesToRecord } from "./revert/record.ts";

export type Deed = Extract<Action, { command: string } | { edits: unknown }>;

const [TASK_CHARS, ACTION_CHARS, REASON_CHARS] = [600, 400, 400];

const SAID_END_CHARS = 2000;
const LONGEST_PATH = 4096;
const INSTALLS = /\b(?:i|install|add|get|require|set)\b/;

const keyOf = (deed: Deed): string =>
  digest("command" in deed ? deed.command : deed.edits.map(({ path }) => path).join("\n"));

const isAccess = (effect: Effect): effect is Access => effect.kind === "read" || effect.kind === "write";

function effectsOf({ event, root, env }: Context, deed: Deed, parts: Parts): Effect[] {
  const [cwd, home] = [withSlashes(event.cwd), withSlashes(homeOf(env))];
  if ("command" in deed) {
    const start = { cwd, root: withSlashes(root), env: { ...env, HOME: home }, isPowerShell: deed.isPowerShell };
    return parts("shell").effectsOfCommand(deed.command, start);
  }
  if (deed.edits.some(({ path }) => path.length > LONGEST_PATH)) throw new Error("the path is too long to name a file");
  return deed.edits.map(({ path, ...edit }) => ({
    kind: "write",
    path: pathFrom(
      cwd,
      path.replace(/^~(?=\/)/, () => home),
    ),
    edit,
  }));
}

const saidOf = (context: Context, deed: Deed): string =>
  endsOf([lastMessage(context), "purpose" in deed ? deed.purpose : ""].filter(Boolean).join("\n\n"), SAID_END_CHARS);

/** One contract, or one for each brief that may be this worker's. */
function contractsOf(context: Context): Contract[] {
  const { event, session, format } = context;
  const terms = { project: context, session, format };
  if (!event.worker)
    return [
      contractOf({ ...terms, fallback: session.all("prompt").length > 0 ? undefined : taskInTranscript(context) }),
    ];
  const { briefs } = lineageOf(context, event.worker.id);
  return briefs.length > 0 ? briefs.map((brief) => contractOf({ ...terms, brief })) : [contractOf(terms)];
}

/** Decides an edit or a command before it runs: a pause, or silence and a copy of what it will change. */
export function beforeAction(context: Context, deed: Deed, parts: Parts): HookAnswer | undefined {
  const { session, state, event } = context;
  const places = createPlaces(context);
  const effects = effectsOf(context, deed, parts);
  const accesses = effects.filter(isAccess).map((access) => ({ ...access, place: places.locate(access) }));
  const others = effects.filter((effect) => !isAccess(effect)) as Hearing["others"];
  if (others.some(({ kind }) => kind === "approval") || accesses.some(({ place }) => place.kind === "state")) {
    return {
      refusal: INSTRUCTIONS.selfApproval,
      toUser: "briefcheck refused the agent's attempt to answer a pause or change the hook's state.",
    };
  }
  const watched = accesses.filter(
    ({ kind, extent, place }) =>
      place.kind === "outside" || (place.kind === "project" && kind === "write" && extent !== "upkeep"),
  );
  if (watched.length === 0 && others.length === 0) return undefined;

  const changes = lazy(() => changesIn(session));
  const pauses = lazy(() => readPauses(state));
  const hearing: Hearing = {
    accesses: watched,
    others,
    places,
    parts,
    said: lazy(() => saidOf(context, deed)),
    touched: lazy(() => touchedBy(changes())),
    touchedInTask: lazy(() => touchedBy(changes().filter(({ turn }) => turn === session.all("prompt").length))),
    wasPausedFor: (message) =>
      pauses().some((pause) => pause.session === session.id && pause.reason === shorten(message, REASON_CHARS)),
  };

  const verdicts = contractsOf(context).map((contract) => ({ contract, crossings: crossingsOf(hearing, contract) }));
  const { contract, crossings: found } = verdicts.reduce((a, b) => (b.crossings.length < a.crossings.length ? b : a));
  const task = lazy(() => shorten(contract.task(), TASK_CHARS));
  // An approval also reaches a later run of the same task, which is how a deferral with nobody to ask is taken up.
  const approvalOf = (crossing: Crossing): Pause | undefined =>
    pauses().find(
      (pause) =>
        pause.decision?.choice === "proceed" &&
        (pause.session === session.id || (task() !== "" && pause.task === task())) &&
        covers(pause, crossing) &&
        (crossing.kind !== "external" || pause.task === task() || isOfThisTask(pause)),
    );
  /** Leave for an outward act ends with its task. One given by command waits for the prompt that takes it up. */
  function isOfThisTask({ id, decision }: Pause): boolean {
    const at = session.entries.findLastIndex((entry) => entry.is === "pause" && entry.id === id);
    const turn = session.entries.slice(0, at + 1).filter(({ is }) => is === "prompt").length;
    return turn + Number(decision?.by === "command") > contract.turnsBefore();
  }
  const crossings = [...found, ...(event.worker ? handedDown(context, hearing, pauses) : [])];
  const unapproved = uniqueBy(crossings, ({ kind, subject }) => kind + subject).filter(
    (crossing) => !approvalOf(crossing),
  );
  const writes = writesToRecord({ ...hearing, accesses }, crossings);
  if (unapproved.length > 0) {
    awaitTranscript(context);
    const facts = {
      task: task(),
      crossings: unapproved,
      uncopied: uncopiedAmong(writes, places),
      action: actionOf(deed, watched, places),
      reason: shorten(saidOf(context, deed), REASON_CHARS),
    };
    return parts("pauses").pauseAction(
      context,
      { ...facts, session: session.id, worker: event.worker?.id ?? null },
      pauses(),
    );
  }

  function approvalFor(path: string): number | undefined {
    const holdsPackages = isManifest(path) || isLockFile(path);
    const crossing = crossings.find(
      ({ kind, subject }) => subject === path || (kind === "dependency" && holdsPackages),
    );
    return crossing && approvalOf(crossing)?.id;
  }
  if (writes.length > 0)
    recordWrites(writes, {
      session,
      root: places.root,
      earlier: changes(),
      call: keyOf(deed),
      approvalOf: approvalFor,
    });
  return undefined;
}

/** What the main agent was stopped from doing, it cannot allow itself by writing it into a brief. */
function handedDown(context: Context, hearing: Hearing, pauses: () => readonly Pause[]): Crossing[] {
  const { session } = context;
  if (session.all("pause").length === 0) return [];
  const stopped = pauses().filter((earlier) => earlier.session === session.id && earlier.worker === null);
  return crossingsOf(hearing, contractOf({ project: context, session })).filter((crossing) =>
    stopped.some((earlier) => covers(earlier, crossing)),
  );
}

function actionOf(deed: Deed, accesses: readonly PlacedAccess[], places: Places): string {
  if ("command" in deed) return `run \`${shorten(deed.command, ACTION_CHARS)}\``;
  const verbOf = ({ edit }: Access): string =>
    edit?.removes ? "delete" : edit?.content === undefined ? "edit" : "write";
  return shorten(
    accesses.map((access) => `${verbOf(access)} ${places.show(access.place.path)}`).join(", "),
    ACTION_CHARS,
  );
}

export function afterAction(context: Context, done: Parameters<DriftHalf["afterAction"]>[1]): void {
  if ("command" in done && INSTALLS.test(done.command)) recordInstall(context.session, keyOf(done), done.command);
  if ("output" in done) noteSource(context, done);
}
