import type { Command } from "commander";
import { formatOption, withSurveyFlags } from "../options.ts";
import type { DiffFlags } from "../run-diff.ts";

export function addDiff(program: Command): void {
  withSurveyFlags(program.command("diff"))
    .description("compare a snapshot of `scope` with another, or with the files now")
    .argument("<before>", "a snapshot from `briefcheck scope --format json`")
    .argument("[after]", "a snapshot or a folder (default: this project)")
    .option("--all", "show every name in full")
    .addOption(formatOption(["pretty", "tsv", "json"]))
    .action(async (before: string, after: string | undefined, flags: DiffFlags) => {
      const { runDiff } = await import("../run-diff.ts");
      runDiff(before, after, flags);
    });
}
