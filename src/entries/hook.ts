import { readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import type { Parts } from "../hook/parts.ts";
import { respond } from "../hook/respond.ts";
import { tuneForShortRun } from "../workspace/short-run.ts";

const USAGE = `Usage: briefcheck hook [--only isolation|drift]

Reads one event of Claude Code, Copilot CLI, Codex or OpenCode on standard input and answers in that harness's format.
\`briefcheck init --hooks\` and \`briefcheck init --drift\` install it.
`;

const load = <Exports>(bundle: string): Exports => require(join(__dirname, "../bin/load.js")).load(`${bundle}.cjs`);

function fromCore<Exports>(entry: string): Exports {
  const core = load<Record<string, () => Exports>>("core");
  tuneForShortRun();
  return (core[entry] as () => Exports)();
}

const parts: Parts = {
  drift: () => load<typeof import("./hook-drift.ts")>("hook-drift").driftHalf((name) => load(`hook-${name}`)),
  isolation: () => fromCore("hook-isolation"),
  findings: () => fromCore("hook-findings"),
};

const args = process.argv.slice(3);
const { stdout, stderr } = args.some((arg) => arg === "--help" || arg === "-h")
  ? { stdout: USAGE, stderr: "" }
  : respond({ read: () => readFileSync(0, "utf8"), args, env: process.env, parts });

/** Without a stream, which takes longer to build than most events take to judge. False if some is still on its way. */
function print(descriptor: 1 | 2, text: string): boolean {
  let rest = Buffer.from(text);
  try {
    while (rest.length > 0) rest = rest.subarray(writeSync(descriptor, rest));
  } catch (error) {
    // Any other fault means that nobody is listening.
    if ((error as NodeJS.ErrnoException).code !== "EAGAIN") return true;
    (descriptor === 1 ? process.stdout : process.stderr).on("error", () => {}).write(rest);
  }
  return rest.length === 0;
}

// The exit status is always 0, since harnesses take other values as a refusal. Leaving at once spares a collection.
if ([!stdout || print(1, stdout), !stderr || print(2, stderr)].every(Boolean)) process.exit(0);
