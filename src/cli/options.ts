import { type Command, InvalidArgumentError, Option } from "commander";
import { HARNESS_IDS, type HarnessId } from "../model/harness.ts";
import { LAUNCH_WAYS, type LaunchWay } from "../model/scope.ts";

export interface ProjectFlags {
  readonly harness?: HarnessId;
  readonly harnessVersion?: string;
  readonly user: boolean;
}

export interface SurveyFlags extends ProjectFlags {
  readonly inheritDefault?: "on" | "off";
  readonly as?: LaunchWay;
}

export const harnessOption = (): Option =>
  new Option("--harness <id>", "the harness that runs the workers").choices(HARNESS_IDS);

export const noUserOption = (): Option =>
  new Option("--no-user", "leave out the skills, agents and plugins in your home folder");

export const noCacheOption = (): Option => new Option("--no-cache", "neither use nor store the results of other runs");

/** The flags of every command that reads a project. */
export function withProjectFlags(command: Command): Command {
  return command
    .addOption(harnessOption())
    .option("--harness-version <version>", "its version (default: the newest measured)")
    .addOption(noUserOption());
}

export const withSurveyFlags = (command: Command): Command =>
  withProjectFlags(command)
    .addOption(
      new Option("--inherit-default <state>", "what an agent that declares nothing inherits").choices(["on", "off"]),
    )
    .addOption(new Option("--as <way>", "start each agent as a teammate, or from a workflow").choices(LAUNCH_WAYS));

/** The first format is the default. */
export const formatOption = (formats: readonly string[]): Option =>
  new Option("--format <format>", "how to print the result").choices(formats).default(formats[0]);

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}
