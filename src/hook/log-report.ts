import { code } from "../model/wording.ts";
import { beside, truncate } from "../report/layout.ts";
import { oneLine, type Style } from "../report/text.ts";
import type { LogEntry } from "./log.ts";

const MARGIN = 11;

export function logReport(entries: readonly LogEntry[], { colors, width }: Style): string {
  if (entries.length === 0) return "The hook has added no guard and refused no skill in this project.\n";
  const row = (label: string, text: string): string[] => beside(`  ${label}`, colors.dim, MARGIN, text, width);
  const blocks = entries.map((entry) => {
    const worker = entry.agent ? `a ${code(entry.agent)} worker` : "a worker";
    const title = entry.kind === "guard" ? `Gave ${worker} a guard` : `Refused ${code(entry.skill)} to ${worker}`;
    return [
      `${colors.bold(oneLine(title))}  ${colors.dim(`${entry.at.slice(0, 16).replace("T", " ")} UTC`)}`,
      ...row("brief", truncate(oneLine(entry.brief), width - MARGIN)),
      ...(entry.kind === "guard"
        ? [...row("because", entry.why), ...row("added", entry.guard)]
        : row("told", entry.why)),
    ].join("\n");
  });
  return `${blocks.join("\n\n")}\n`;
}
