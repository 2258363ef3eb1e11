import { COMMAND_LINE } from "./command-line.ts";
import type { Reader, Script } from "./reader.ts";
import { SDK } from "./sdk.ts";
import { WORKFLOW } from "./workflow.ts";

const READERS: readonly Reader[] = [WORKFLOW, SDK, COMMAND_LINE];

/** Those that see their sign in a script. */
export const readersFor = (script: Script, hasHost: boolean): Reader[] =>
  READERS.filter((reader) => (hasHost || !reader.needsHost) && reader.hasSign(script));
