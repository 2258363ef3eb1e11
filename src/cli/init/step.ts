import type { HookHalf } from "../../harness/hook-events.ts";
import { wrap } from "../../report/layout.ts";
import { oneLine, printable, type Style } from "../../report/text.ts";

/** What `init` did to one file, or left for the user to do. */
export interface Step {
  readonly outcome: "created" | "updated" | "deleted" | "unchanged" | "skipped" | "failed";
  readonly file: string;
  readonly note?: string | undefined;
  /** The halves of the hook that a harness's file turns on afterwards. */
  readonly active?: readonly HookHalf[];
  /** Lines for the user to paste. */
  readonly snippet?: string;
}

const TINTS = {
  created: "green",
  updated: "green",
  deleted: "green",
  unchanged: "dim",
  skipped: "yellow",
  failed: "red",
} as const;

export function stepsReport(steps: readonly Step[], { colors, width }: Style): string {
  const gutter = " ".repeat("unchanged ".length);
  return steps
    .flatMap(({ outcome, file, note, snippet }) => {
      const paint = colors[TINTS[outcome]];
      return [
        paint(outcome.padEnd(gutter.length)) + printable(file),
        ...wrap(oneLine(note ?? ""), width - gutter.length).map((line) => gutter + line),
        ...(snippet ? ["", ...snippet.split("\n").map((line) => `  ${printable(line)}`), ""] : []),
      ];
    })
    .map((line) => `${line}\n`)
    .join("");
}
