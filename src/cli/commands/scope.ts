import type { Command } from "commander";
import { formatOption, withSurveyFlags } from "../options.ts";
import type { ScopeFlags } from "../run-scope.ts";

export function addScope(program: Command): void {
  withSurveyFlags(program.command("scope [dir]"))
    .description("show what each worker is given: skills, rules and sub-agents")
    .option("--agent <name>", "show one agent, with the reason for each entry")
    .option("--all", "show every agent and name in full")
    .addOption(formatOption(["pretty", "json"]))
    .action(async (dir: string | undefined, flags: ScopeFlags) => {
      const { runScope } = await import("../run-scope.ts");
      runScope(dir, flags);
    });
}
