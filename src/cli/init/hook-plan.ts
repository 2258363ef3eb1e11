import type { HookHalf } from "../../harness/hook-events.ts";
import type { Installs } from "./hook-command.ts";

export interface HookRequest extends Installs {
  /** `--hooks` is "isolation" and `--drift` is "drift". */
  readonly halves: readonly HookHalf[];
  readonly remove: boolean;
}

/** What one harness's file is to become. */
export interface HookPlan {
  /** Undefined for no file. */
  readonly after: Buffer | undefined;
  /** The halves that it then turns on. */
  readonly active: readonly HookHalf[];
  /** It names the path of this machine's briefcheck. */
  readonly namesCopy: boolean;
  /** A sentence on what the user wrote there and `init` leaves alone. */
  readonly left?: string | undefined;
}
