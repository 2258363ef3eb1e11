import type { Supervised } from "../hook/context.ts";
import { masked } from "../hook/secrets.ts";
import { Session } from "../hook/session.ts";
import { homeOf } from "../hook/store.ts";
import { boundaryCrossed, concerns, type Touched } from "./boundaries.ts";
import { contractOf } from "./contract/contract.ts";
import { realPath, showPath, withSlashes } from "./paths.ts";
import { type Choice, type Decision, type Pause, recordDecision } from "./pauses.ts";
import { ABSENT, type Change, changesIn } from "./revert/changes.ts";
import { previewUndo, type Result, undo } from "./revert/undo.ts";

/** What a revert does, or would do. */
export interface Restoration {
  readonly restored: readonly string[];
  readonly refused: readonly { readonly file: string; readonly why: string }[];
}

export interface Outcome extends Restoration {
  readonly pause: Pause;
  readonly choice: Choice;
  readonly note: string;
}

export const touchedBy = (changes: readonly Change[]): Touched[] =>
  changes.flatMap(({ relative, before }) => (relative === undefined ? [] : [{ relative, created: before === ABSENT }]));

const shownPath = ({ root, env }: Supervised, path: string): string =>
  showPath(withSlashes(root), realPath(withSlashes(homeOf(env))), path);

/**
 * The changes that lie outside the task: those that a "proceed" let through, and those that a boundary set since rules
 * out. Work for an earlier request is not out of scope just because the present one is narrower.
 */
function outOfScope(project: Supervised, session: Session, changes: readonly Change[]): Change[] {
  const contract = contractOf({ project, session });
  const prompts = session.all("prompt");
  return changes.filter(({ approvedIn, relative, turn }) => {
    if (approvedIn !== undefined) return true;
    if (relative === undefined) return false;
    const target = { root: withSlashes(project.root), relative };
    const wasAsked = (): boolean => concerns(prompts[turn - 1]?.text ?? "", target);
    const isRecent = turn === prompts.length || (turn === prompts.length - 1 && !wasAsked());
    const boundary = isRecent && boundaryCrossed(contract, target, () => touchedBy(changes));
    return Boolean(boundary && !boundary.isReadOnly);
  });
}

const restorationOf = (project: Supervised, results: readonly Result[]): Restoration => ({
  restored: results.flatMap(({ path, obstacle }) => (obstacle ? [] : shownPath(project, path))),
  refused: results.flatMap(({ path, obstacle }) => (obstacle ? { file: shownPath(project, path), why: obstacle } : [])),
});

export function previewRevert(project: Supervised, session: Session): Restoration {
  const all = changesIn(session);
  return restorationOf(project, previewUndo(session, outOfScope(project, session, all), all));
}

/** Carries out the user's choice, whether it came as a reply or as a command. */
export function decide(project: Supervised, pause: Pause, choice: Choice, by: Decision["by"], given = ""): Outcome {
  const implied = pause.reason ? `accepted the agent's reason: ${pause.reason}` : "no reason given";
  const note = masked(given) || (choice === "proceed" ? implied : "");
  let [restored, refused]: [Restoration["restored"], Restoration["refused"]] = [[], []];
  if (choice === "revert") {
    const session = new Session(project.state, pause.session);
    const all = changesIn(session);
    const changes = outOfScope(project, session, all);
    ({ restored, refused } = restorationOf(project, undo(session, changes, all)));
    // What was taken back is no longer agreed.
    for (const id of new Set(changes.flatMap(({ approvedIn }) => approvedIn ?? []))) {
      if (id !== pause.id) recordDecision(project.state, id, { choice, by, note: `taken back at pause ${pause.id}` });
    }
  }
  // Marks the turn in which leave was given, which may be long after the pause.
  if (choice === "proceed" && by === "command")
    new Session(project.state, pause.session).record({ is: "pause", id: pause.id });
  const results = [
    ...restored.map((file) => `restored ${file}`),
    ...refused.map(({ file, why }) => `left ${file}: ${why}`),
  ];
  recordDecision(project.state, pause.id, { choice, by, note: [note, ...results].filter(Boolean).join("; ") });
  return { pause, choice, note, restored, refused };
}
