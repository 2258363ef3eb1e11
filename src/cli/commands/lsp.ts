import { type Command, Option } from "commander";
import { noCacheOption, type ProjectFlags, withProjectFlags } from "../options.ts";
import { loadBundle } from "../package-root.ts";

export function addLsp(program: Command): void {
  withProjectFlags(program.command("lsp"))
    .description("run the language server, for an editor")
    .option("--stdio", "talk over standard input and output (the default)")
    .addOption(noCacheOption())
    // Some editors add it, and the protocol library reads it for itself.
    .addOption(new Option("--clientProcessId <id>").hideHelp())
    .action((flags: ProjectFlags) => loadBundle<typeof import("../../lsp/server.ts")>("lsp.cjs").serve(flags));
}
