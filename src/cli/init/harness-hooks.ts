import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { HookSetup } from "../../harness/hook-setup.ts";
import { HOOK_SETUPS } from "../../harness/hook-setups.ts";
import { UserError } from "../../model/errors.ts";
import type { HarnessId } from "../../model/harness.ts";
import { listOf } from "../../model/wording.ts";
import { bytesOf, type Replacement, replaceFiles } from "../../workspace/safe-write.ts";
import { planModule } from "./hook-module.ts";
import type { HookPlan, HookRequest } from "./hook-plan.ts";
import { planSettings } from "./hook-settings.ts";
import type { Step } from "./step.ts";

type Change = HookPlan & Replacement;

const PURPOSES = { isolation: "enforces guards", drift: "pauses what goes beyond the task" };
const DRIFT_LIMITS = "It reads tasks in English, and does not see MCP tools or the inside of a script.";
const NAMES_COPY =
  "The hook names this machine's copy of briefcheck. Before you commit it, install briefcheck in the project or globally and run this again.";
/** Copilot would run Claude Code's settings anyway. The others ask something more of the user, so they are opt-in. */
const BY_DEFAULT: readonly HarnessId[] = ["claude-code", "copilot"];

/** A pipe in its place would never end. */
const plainBytes = (root: string, file: string): Buffer | undefined =>
  existsSync(join(root, file)) && statSync(join(root, file)).isFile() ? bytesOf(root, file) : undefined;

function changeFor(setup: HookSetup, request: HookRequest): Change {
  const before = plainBytes(request.root, setup.file);
  const plan = setup.kind === "module" ? planModule(setup, before, request) : planSettings(setup, before, request);
  return { ...plan, file: setup.file, before };
}

const alters = ({ before, after }: Change): boolean => before !== after;

const outcomeOf = (change: Change): Step["outcome"] =>
  !alters(change) ? "unchanged" : !change.after ? "deleted" : change.before ? "updated" : "created";

function setupOf(harness: HarnessId): HookSetup {
  const setup = HOOK_SETUPS.find((known) => known.harness === harness);
  if (setup) return setup;
  throw new UserError(`the hook runs on ${listOf(HOOK_SETUPS.map((known) => known.harness))}, not on ${harness}`);
}

/**
 * Turns halves of the hook on, in all the files or in none.
 * @throws UserError
 */
export function addHarnessHooks(request: HookRequest, harness?: HarnessId): Step[] {
  const { root, halves } = request;
  const used = HOOK_SETUPS.filter(({ marks }) => marks.length === 0 || marks.some((at) => existsSync(join(root, at))));
  const setups = harness ? [setupOf(harness)] : used.filter((setup) => BY_DEFAULT.includes(setup.harness));
  const canRun = (setup: HookSetup): boolean => halves.every((half) => setup.halves.includes(half));
  if (!setups.every(canRun)) throw new UserError(`--drift is not available on ${harness}; --hooks is`);

  const changes = setups.map((setup) => ({ ...changeFor(setup, request), nextStep: setup.nextStep }));
  replaceFiles(root, changes.filter(alters));
  const purpose = `While an agent runs, it ${listOf(halves.map((half) => PURPOSES[half]))}.`;
  const limits = halves.includes("drift") ? ` ${DRIFT_LIMITS}` : "";
  const steps = changes.map((change): Step => {
    const { file, active, left, namesCopy, nextStep } = change;
    if (active.length === 0) return { outcome: "failed", file, note: left };
    const notes = [alters(change) && purpose + limits, nextStep, alters(change) && namesCopy && NAMES_COPY, left];
    return { outcome: outcomeOf(change), file, active, note: notes.filter(Boolean).join(" ") };
  });
  const others = harness || !halves.includes("isolation") ? [] : used.filter((setup) => !setups.includes(setup));
  const hints = others
    .filter(({ file }) => !plainBytes(root, file)?.includes("briefcheck"))
    .map(({ file, harness }): Step => {
      return { outcome: "skipped", file, note: `To add it, run \`briefcheck init --hooks --harness ${harness}\`.` };
    });
  return [...steps, ...hints];
}

/** Turns halves of the hook off. A file that cannot be changed is reported, and the others go ahead. */
export function removeHarnessHooks(request: HookRequest, harness?: HarnessId): Step[] {
  const setups = (harness ? [setupOf(harness)] : HOOK_SETUPS).filter(
    ({ file, halves }) =>
      halves.some((half) => request.halves.includes(half)) && plainBytes(request.root, file)?.includes("briefcheck"),
  );
  return setups.flatMap((setup): Step[] => {
    try {
      const change = changeFor(setup, request);
      const { file, active, left: note } = change;
      if (!alters(change)) return note ? [{ outcome: "skipped", file, active, note }] : [];
      replaceFiles(request.root, [change]);
      return [{ outcome: outcomeOf(change), file, active, note }];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return [
        {
          outcome: "failed",
          file: setup.file,
          note: `Nothing was taken out: ${"reason" in error ? error.reason : error.message}.`,
        },
      ];
    }
  });
}
