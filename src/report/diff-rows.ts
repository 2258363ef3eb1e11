import type { ScopeChange } from "../model/scope.ts";
import { sortedJson } from "./scope-json.ts";
import { printable } from "./text.ts";

/** What stands under "was" and "now". */
export function cellsOf({ field, gained, name }: ScopeChange): [was: string, now: string] {
  if (field === "agent") return ["", gained ? "added" : "removed"];
  if (name === undefined) return [String(!gained), String(gained)];
  return gained ? ["", `+${name}`] : [`-${name}`, ""];
}

/** A spreadsheet takes a cell that starts so for a formula, or strips the quotes from one. */
const STARTS_FORMULA = /^\s*[=+\-@"]/;
/** `+name` and `-name` are the format's own, and a plain name can call no function. */
const SIGNED_NAME = /^[+-][\p{L}\p{N}_.~][\p{L}\p{M}\p{N}_.:/ -]*$/u;

function tsvCell(text: string, column: number): string {
  const cell = printable(text.replaceAll("\\", "\\\\").replaceAll("\t", "\\t").replaceAll("\n", "\\n"));
  return STARTS_FORMULA.test(cell) && !(column > 0 && SIGNED_NAME.test(cell)) ? `'${cell}` : cell;
}

export const diffTsv = (changes: readonly ScopeChange[]): string =>
  changes.map((change) => `${[change.agent, change.field, ...cellsOf(change)].map(tsvCell).join("\t")}\n`).join("");

export const diffJson = (changes: readonly ScopeChange[]): string =>
  sortedJson({
    version: 1,
    changes: changes.map((change) => {
      const [was, now] = cellsOf(change);
      return { agent: change.agent, field: change.field, was, now };
    }),
  });
