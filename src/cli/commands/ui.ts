import type { Command } from "commander";
import { Checker } from "../../engine/checker.ts";
import { fails } from "../../engine/result.ts";
import { toPretty } from "../../report/pretty.ts";
import { locateProject } from "../../workspace/locate.ts";
import { noCacheOption, type ProjectFlags, withProjectFlags } from "../options.ts";
import { loadBundle } from "../package-root.ts";
import { print, terminalStyle } from "../terminal.ts";

async function run(paths: readonly string[], flags: ProjectFlags & { readonly cache: boolean }): Promise<void> {
  const location = locateProject({ paths, user: flags.user });
  if (process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== "dumb") {
    const { runUi } = await import("../../tui/run.ts");
    return runUi(location, flags, terminalStyle().colors.isColorSupported, loadBundle("tui.mjs"));
  }
  const { result } = new Checker(location, flags).check();
  print(toPretty(result, terminalStyle()));
  process.exitCode = fails(result) ? 1 : 0;
}

export function addUi(program: Command): void {
  withProjectFlags(program.command("ui [paths...]"))
    .description("browse the sites and close each leak, on one screen")
    .addOption(noCacheOption())
    .action(run);
}
