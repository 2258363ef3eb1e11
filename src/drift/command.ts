import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Environment } from "../harness/hook-events.ts";
import { HOOK_FORMATS } from "../harness/hook-formats.ts";
import { type Supervised, supervisedAt } from "../hook/context.ts";
import { Session, sessionFolder } from "../hook/session.ts";
import { UserError } from "../model/errors.ts";
import { code } from "../model/wording.ts";
import { pathBelow } from "../workspace/disk-files.ts";
import { type Agreement, amendAgreement, clearAgreement, readAgreement } from "./contract/agreement.ts";
import { limitsIn } from "./contract/contract.ts";
import { decide, type Outcome, previewRevert } from "./decide.ts";
import { type Choice, isFollowUp, type Pause, pausesToShow, recordDecision } from "./pauses.ts";
import { pauseReport } from "./report.ts";

// What `briefcheck drift` does, apart from how it is printed.

export interface Desk extends Supervised {
  readonly cwd: string;
}

export const deskAt = (cwd: string, env: Environment): Desk => ({ ...supervisedAt(cwd, env, existsSync), cwd });

/** The hook sees a plain `briefcheck drift proceed`; this also stops one that an agent hides in a script. */
function requireUser({ env, state }: Desk): void {
  const sessions = HOOK_FORMATS.flatMap((format) => format.surroundings(env).liveSession ?? []);
  if (sessions.some((id) => existsSync(sessionFolder(state, id)))) {
    throw new UserError(
      "this shell belongs to the agent, which cannot approve itself; reply 1, 2 or 3, or use a terminal of your own",
    );
  }
}

export const reportOn = (desk: Desk, pause: Pause): string =>
  pauseReport(pause, previewRevert(desk, new Session(desk.state, pause.session)));

function pauseNumbered({ state }: Desk, id: string | undefined): Pause {
  const pauses = pausesToShow(state);
  if (id !== undefined) {
    const named = pauses.find((pause) => String(pause.id) === id);
    if (!named) throw new UserError(`there is no pause ${id} in this project; \`briefcheck drift log\` lists them`);
    return named;
  }
  const waiting = pauses.filter(({ decision }) => !decision);
  if (waiting.length > 1)
    throw new UserError(`several pauses are waiting; name one of ${waiting.map((pause) => pause.id).join(", ")}`);
  const latest = pauses.at(-1);
  const pause = waiting[0] ?? (latest?.decision?.by === "default" ? latest : undefined);
  if (!pause) throw new UserError("no pause is waiting; name one from `briefcheck drift log`");
  return pause;
}

/** `words` are a pause's number, if any, and then the justification. */
export function choose(desk: Desk, choice: Choice, words: readonly string[]): Outcome {
  requireUser(desk);
  const id = /^\d+$/.test(words[0] ?? "") ? words[0] : undefined;
  const note = words
    .slice(id === undefined ? 0 : 1)
    .join(" ")
    .trim();
  const pause = pauseNumbered(desk, id);
  if (choice === "proceed" && note === "") {
    throw new UserError(
      `give a justification for the log: briefcheck drift proceed ${pause.id} "why this belongs to the task"`,
    );
  }
  return decide(desk, pause, choice, "command", note);
}

export function markDone(desk: Desk, id: string): Pause {
  requireUser(desk);
  const pause = pauseNumbered(desk, id);
  if (!isFollowUp(pause)) throw new UserError(`pause ${id} is not on the follow-up list`);
  recordDecision(desk.state, pause.id, { choice: "done", by: "command", note: "" });
  return pause;
}

/** Adds to the agreed contract, after emptying it if `clear` is set. With nothing to change, only reads it. */
export function agree(desk: Desk, terms: Agreement, clear: boolean): Agreement {
  const inProject = (path: string): string => {
    const below = pathBelow(desk.root, resolve(desk.cwd, path.replaceAll("\\", "/")));
    if (below === undefined) throw new UserError(`${path} is outside the project; use --allow for such a path`);
    return below || ".";
  };
  const amendment = {
    ...terms,
    files: terms.files.map(inProject),
    forbidden: terms.forbidden.map(inProject),
    allowed: terms.allowed.map((name) => (name.startsWith("..") ? resolve(desk.cwd, name) : name)),
  };
  const unread = terms.limits.find((text) => limitsIn(desk.root, text).length === 0);
  if (unread !== undefined)
    throw new UserError(`no boundary could be read in ${code(unread)}; write it like "do not change the tests"`);

  const amends = Object.values(amendment).some((value) =>
    Array.isArray(value) ? value.length > 0 : value !== undefined,
  );
  if (clear || amends) requireUser(desk);
  if (clear) clearAgreement(desk.state);
  if (amends) amendAgreement(desk.state, amendment);
  return readAgreement(desk.state);
}
