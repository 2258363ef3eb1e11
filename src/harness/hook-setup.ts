import type { HarnessId } from "../model/harness.ts";
import type { HookHalf } from "./hook-events.ts";

interface Setup {
  readonly harness: HarnessId;
  /** Relative to the project. */
  readonly file: string;
  /** The halves that can run on this harness. */
  readonly halves: readonly HookHalf[];
  /** Paths that show that a project uses the harness. */
  readonly marks: readonly string[];
  /** What the user must do before the harness runs the hook. */
  readonly nextStep?: string;
}

/** The harness runs shell commands that a JSON file lists under `hooks`, by event. */
export interface SettingsSetup extends Setup {
  readonly kind: "settings";
  /** What a new file holds besides its hooks. */
  readonly preamble: Readonly<Record<string, unknown>>;
  /** The variable that holds the project's folder while a hook runs, if there is one. */
  readonly projectVariable?: string;
  /** The entries to add under each event. */
  entries(command: string, halves: readonly HookHalf[]): Map<string, object[]>;
}

/** The harness imports a module, all of which is ours. */
export interface ModuleSetup extends Setup {
  readonly kind: "module";
  /** @param copy The path of a briefcheck that neither the project nor PATH has. */
  source(copy: string | undefined): string;
}

/** How one harness is told to call the hook. */
export type HookSetup = SettingsSetup | ModuleSetup;

/** The project's own briefcheck. */
export const LOCAL_SCRIPT = "node_modules/briefcheck/bin/briefcheck.js";

export const NOT_STARTED = "briefcheck could not be started, so its hook checked nothing";

/** Copilot refuses a call whose hook exits with an error, as it would for a colleague who lacks briefcheck. */
export const OR_SAY_SO = ` || echo '{"systemMessage":"${NOT_STARTED}"}'`;

/** For each event, the tools for which each half needs it. An event without tools is needed whole. */
export type Needs = Readonly<Record<string, Readonly<Partial<Record<HookHalf, readonly string[]>>>>>;

/** One entry for each event that these halves need: its matcher, then the keys of `entry`. */
export function entriesFor(needs: Needs, halves: readonly HookHalf[], entry: object): Map<string, object[]> {
  const needed = Object.entries(needs).filter(([, byHalf]) => halves.some((half) => byHalf[half]));
  return new Map(
    needed.map(([event, byHalf]) => {
      const matcher = [...new Set(halves.flatMap((half) => byHalf[half] ?? []))].join("|");
      return [event, [{ ...(matcher && { matcher }), ...entry }]];
    }),
  );
}
