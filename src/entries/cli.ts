import { CommanderError } from "commander";
import { systemReasonOf, UserError } from "../model/errors.ts";
import { inert, printable } from "../report/text.ts";
import { tuneForShortRun } from "../workspace/short-run.ts";

const COULD_NOT_RUN = 2;
const LONG_RUNNING: ReadonlySet<string | undefined> = new Set(["ui", "lsp", "probe", "audit"]);

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : COULD_NOT_RUN;
    return;
  }
  const text = error instanceof UserError ? error.message : `internal error: ${(error as Error).stack ?? error}`;
  process.stderr.write(inert(`briefcheck: ${printable(text)}\n`));
  process.exitCode = COULD_NOT_RUN;
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // The reader has gone, as `head` does; the verdict stands.
  if (error.code !== "EPIPE") fail(new UserError(`could not write the output: ${systemReasonOf(error)}`));
  process.exit();
});

if (!LONG_RUNNING.has(process.argv[2])) tuneForShortRun();
// Loaded only now, as a pattern keeps the settings that it was made under.
const { createProgram }: typeof import("../cli/program.ts") = require("../cli/program.ts");
createProgram().parseAsync().catch(fail);
