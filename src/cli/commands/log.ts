import { existsSync } from "node:fs";
import type { Command } from "commander";
import { toJson } from "../../report/json.ts";
import { formatOption } from "../options.ts";
import { print, terminalStyle } from "../terminal.ts";

export function addLog(program: Command): void {
  program
    .command("log")
    .description("list the guards that the hook has added and the loads that it has refused")
    .addOption(formatOption(["pretty", "json"]))
    .action(async ({ format }: { format: string }) => {
      const { supervisedAt } = await import("../../hook/context.ts");
      const { readLog } = await import("../../hook/log.ts");
      const { logReport } = await import("../../hook/log-report.ts");
      const entries = readLog(supervisedAt(process.cwd(), process.env, existsSync).state);
      print(format === "json" ? toJson({ version: 1, entries }) : logReport(entries, terminalStyle()));
    });
}
