import { type Command, InvalidArgumentError, Option } from "commander";
import { UserError } from "../../model/errors.ts";
import { PROBED_HARNESSES, type ProbedHarness } from "../../model/probed-harness.ts";
import { locateProject } from "../../workspace/locate.ts";
import { formatOption, noUserOption } from "../options.ts";
import { print, progressLine, terminalStyle } from "../terminal.ts";

interface Flags {
  readonly harness?: ProbedHarness;
  readonly bin?: string;
  readonly timeout?: number;
  readonly snapshot?: string;
  readonly keepTranscripts?: string;
  readonly live?: boolean;
  readonly trials: number;
  readonly turns: number;
  readonly model?: string;
  readonly yes?: boolean;
  readonly user: boolean;
  readonly format: string;
}

const EXIT_STATUS = { passed: 0, failed: 1, inconclusive: 2 } as const;
const LONGEST_TIMEOUT = 86_400;
const [MOST_TRIALS, MOST_TURNS] = [1000, 20];
const LIVE_FLAGS = ["trials", "turns", "model", "yes"];

const countUpTo =
  (most: number) =>
  (text: string): number => {
    const value = Number(text);
    if (Number.isInteger(value) && value >= 1 && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };

function seconds(text: string): number {
  const value = Number(text);
  if (value > 0 && value <= LONGEST_TIMEOUT) return value;
  throw new InvalidArgumentError(`Give a number of seconds, above 0 and up to ${LONGEST_TIMEOUT}.`);
}

export function addProbe(program: Command): void {
  program
    .command("probe")
    .description("start the real harness on a scripted model, and report what each worker is sent")
    .argument("[paths...]", "probe only the sites and agents in these files or folders")
    .addOption(new Option("--harness <id>", "the harness to start (default: the project's)").choices(PROBED_HARNESSES))
    .option("--bin <path>", "its program (default: the one on PATH)")
    .option("--timeout <seconds>", "the longest that one run of it may take (default: 120; 600 for OpenClaw)", seconds)
    .option("--snapshot <file>", "write what was seen as a snapshot for `diff`")
    .option("--keep-transcripts <folder>", "copy the harness's transcripts there, for `audit`")
    .addOption(
      new Option("--live", "try each guard on your own model; says what it will send, and asks first").conflicts([
        "snapshot",
        "keepTranscripts",
      ]),
    )
    .option("--trials <n>", "with --live: trials with the guard, and as many without", countUpTo(MOST_TRIALS), 20)
    .option("--turns <n>", "with --live: the replies that one trial follows", countUpTo(MOST_TURNS), 3)
    .option("--model <name>", "with --live: the model (default: ANTHROPIC_MODEL or OPENAI_MODEL)")
    .option("--yes", "with --live: send without asking")
    .addOption(noUserOption())
    .addOption(formatOption(["pretty", "json"]))
    .action(async (paths: string[], flags: Flags, command: Command) => {
      const stray = LIVE_FLAGS.find((name) => !flags.live && command.getOptionValueSource(name) === "cli");
      if (stray) throw new UserError(`--${stray} needs --live`);
      const location = locateProject({ paths, user: flags.user });
      const progress = progressLine();
      const options = { ...flags, timeoutSeconds: flags.timeout, searchPath: process.env.PATH ?? "" };
      if (flags.live) return (await import("../run-live.ts")).runLive(location, options, progress);

      const { probe, probeJson, probeText, untilInterrupted } = await import("../../probe/index.ts");
      const result = await untilInterrupted((signal) =>
        probe(location, { ...options, signal, onProgress: progress.show }).finally(progress.clear),
      );
      process.exitCode = EXIT_STATUS[result.outcome];
      print(flags.format === "json" ? probeJson(result) : probeText(result, terminalStyle()));
    });
}
