import { type Command, Option } from "commander";
import { LAUNCH_WAYS, type LaunchWay } from "../../model/scope.ts";
import { formatOption, type ProjectFlags, withProjectFlags } from "../options.ts";

export interface SurveyFlags extends ProjectFlags {
  readonly inheritDefault?: "on" | "off";
  readonly as?: LaunchWay;
}

export interface ScopeFlags extends SurveyFlags {
  readonly agent?: string;
  readonly all?: boolean;
  readonly format: "pretty" | "json";
}

export const withSurveyFlags = (command: Command): Command =>
  withProjectFlags(command)
    .addOption(
      new Option("--inherit-default <state>", "what an agent that declares nothing inherits").choices(["on", "off"]),
    )
    .addOption(new Option("--as <way>", "start each agent as a teammate, or from a workflow").choices(LAUNCH_WAYS));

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
