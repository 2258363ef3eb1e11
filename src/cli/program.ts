import { Command } from "commander";
import { version } from "../../package.json";
import { addAudit } from "./commands/audit.ts";
import { addBaseline } from "./commands/baseline.ts";
import { addCheck } from "./commands/check.ts";
import { addCollisions } from "./commands/collisions.ts";
import { addDiff } from "./commands/diff.ts";
import { addDrift } from "./commands/drift.ts";
import { addExplain } from "./commands/explain.ts";
import { addInit } from "./commands/init.ts";
import { addLog } from "./commands/log.ts";
import { addLsp } from "./commands/lsp.ts";
import { addProbe } from "./commands/probe.ts";
import { addScope } from "./commands/scope.ts";
import { addTry } from "./commands/try.ts";
import { addUi } from "./commands/ui.ts";

const COMMANDS = [
  addCheck,
  addUi,
  addLsp,
  addTry,
  addExplain,
  addCollisions,
  addScope,
  addDiff,
  addBaseline,
  addInit,
  addProbe,
  addAudit,
  addDrift,
  addLog,
];

export function createProgram(): Command {
  const program = new Command("briefcheck")
    .description("Finds sub-agent briefs that may load a skill they should not.")
    .version(version)
    .exitOverride();
  for (const add of COMMANDS) add(program);
  // Listed for --help only: bin/briefcheck.js sends it to its own bundle.
  program
    .command("hook")
    .description("answer one harness event from standard input")
    .option("--only <half>", "run isolation or drift alone");
  return program;
}
