import type { Fact } from "../../model/scope.ts";
import { code } from "../../model/wording.ts";
import type { Layer, Layers } from "../layers.ts";
import { entriesOf, itemsOf, textOf, valueAt } from "../values.ts";

/** One line of a permission table. The last one that matches decides. */
export interface Permission extends Fact {
  readonly tool: string;
  readonly pattern: string;
}

/** A tool's one action, or its actions by pattern. */
type Entry = Permission | ReadonlyMap<string, Permission>;

/** The older `tools` map, then `permission`. A tool that both name has the place of the first and the entry of the second. */
function tableOf({ file, data }: Layer): Map<string, Entry> {
  const table = new Map<string, Entry>();
  for (const [tool, isOn] of entriesOf(data.tools)) {
    const value = isOn !== false;
    table.set(tool, { tool, pattern: "*", value, reason: `\`tools\` in ${file} has ${code(`${tool}: ${value}`)}` });
  }
  const line = (tool: string, pattern: string, action: unknown): Permission => {
    const what = code(pattern === "*" ? tool : `${tool}: ${pattern}`);
    const value = action !== "deny";
    return { tool, pattern, value, reason: `\`permission\` in ${file} ${value ? "allows" : "denies"} ${what}` };
  };
  for (const [tool, given] of entriesOf(
    typeof data.permission === "string" ? { "*": data.permission } : data.permission,
  )) {
    const lines = entriesOf(given).map(([pattern, action]) => [pattern, line(tool, pattern, action)] as const);
    table.set(tool, typeof given === "string" ? line(tool, "*", given) : new Map(lines));
  }
  return table;
}

/** Files are merged key by key, and a key keeps the place that it first had. So a later file's line need not come last. */
function mergedTables(layers: readonly Layer[]): Permission[] {
  const merged = new Map<string, Entry>();
  for (const layer of layers.toReversed()) {
    for (const [tool, entry] of tableOf(layer)) {
      const earlier = merged.get(tool);
      merged.set(tool, earlier instanceof Map && entry instanceof Map ? new Map([...earlier, ...entry]) : entry);
    }
  }
  return [...merged.values()].flatMap((entry) => ("tool" in entry ? entry : [...entry.values()]));
}

/** Version 2's names for what a table of version 1 calls otherwise. */
const RENAMED: ReadonlyMap<string, string> = new Map([
  ["bash", "shell"],
  ["task", "subagent"],
  ["write", "edit"],
  ["patch", "edit"],
]);

/** A file's `permissions` list, or else its tables in the list's terms. */
function listOf(layer: Layer): Permission[] {
  const { file, data } = layer;
  if (data.permissions === undefined) {
    return mergedTables([layer]).map((line) => ({ ...line, tool: RENAMED.get(line.tool) ?? line.tool }));
  }
  return itemsOf(data.permissions).map((item) => {
    const [tool, pattern] = [textOf(valueAt(item, "action")), textOf(valueAt(item, "resource"))];
    const value = valueAt(item, "effect") !== "deny";
    const what = code(pattern === "*" ? tool : `${tool}: ${pattern}`);
    return { tool, pattern, value, reason: `\`permissions\` in ${file} ${value ? "allows" : "denies"} ${what}` };
  });
}

/** Version 2 puts each file's lines after those of the files that it beats. */
export const permissionsOf = ({ layers }: Layers, is2: boolean): Permission[] =>
  is2 ? layers.toReversed().flatMap(listOf) : mergedTables(layers);
