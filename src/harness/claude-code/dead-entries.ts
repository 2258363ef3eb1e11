import { uniqueBy } from "../../model/collections.ts";
import type { Agent, Plugin } from "../../model/definition.ts";
import type { DeadEntry } from "../../model/equipment.ts";
import { childOf, resolvePath } from "../../model/paths.ts";
import { code } from "../../model/wording.ts";
import type { Found, ReadSettings } from "../adapter.ts";
import { entriesOf, valueAt } from "../values.ts";
import type { ToolRule } from "./tools.ts";

/** Other names for a tool: other harnesses', retired ones and common guesses. In lower case, with no separators. */
const OTHER_NAMES: Readonly<Record<string, readonly string[]>> = {
  Bash: ["shell", "terminal", "execute", "runcommand", "runcommands", "runshellcommand", "runinterminal", "git", "gh"],
  Read: ["view", "readfile", "fileread"],
  Write: ["create", "writefile", "filewrite", "createfile"],
  Edit: ["editfile", "editfiles", "strreplace"],
  Grep: ["grepsearch", "searchfiles"],
  Glob: [],
  WebFetch: ["fetch"],
  WebSearch: ["googlewebsearch"],
  Skill: [],
  Agent: [],
};

/** The entries of `tools` that grant nothing, where no other entry grants what they meant. */
export function deadEntriesOf({ plugin }: Found<Agent>, entries: readonly string[], read: ReadSettings): DeadEntry[] {
  if (entries.includes("*")) return [];
  return entries.flatMap((written) => {
    const dead = written.startsWith("mcp__") ? deadServerEntry(written, plugin, read) : misnamedTool(written);
    const isGranted = (entry: string): boolean => `${dead?.meant}__`.startsWith(`${entry.replace(/__\*$/, "")}__`);
    return dead && !entries.some(isGranted) ? [dead] : [];
  });
}

/** A plugin's agent gets no server from its own `mcpServers`. A bare name there only points to one of the session's. */
export function ignoredServers({ plugin, definition }: Found<Agent>, read: ReadSettings): DeadEntry[] {
  if (!plugin) return [];
  const own = serversOf(plugin, read);
  return [definition.fields.mcpServers]
    .flat()
    .flatMap((servers) => entriesOf(servers).map(([name]) => name))
    .filter((name) => !own.includes(name))
    .map((written) => ({
      written,
      key: "mcpServers",
      reason: "Claude Code ignores that key in a plugin's agent",
      help: `Define the server in ${childOf(plugin.folder, ".mcp.json")}, and grant it as ${code(`mcp__plugin_${asToolName(plugin.name)}_${asToolName(written)}`)}.`,
    }));
}

/** `Bash(rm:*)` in `disallowedTools` is meant to ban one command, and takes the shell away. */
export const overruledEntries = (entries: readonly string[], removed: readonly ToolRule[]): DeadEntry[] =>
  uniqueBy(removed, ({ tool }) => tool)
    .filter(({ tool, argument }) => argument !== undefined && entries.includes(tool))
    .map(({ tool, written }) => ({
      written: tool,
      reason: `${code(written)} in \`disallowedTools\` removes the whole tool`,
      help: `Move each ${code(`${tool}(…)`)} from \`disallowedTools\` to \`permissions.deny\` in .claude/settings.json.`,
    }));

function misnamedTool(written: string): DeadEntry | undefined {
  if (Object.hasOwn(OTHER_NAMES, written)) return undefined;
  const plain = written.toLowerCase().replace(/[_-]/g, "");
  const [meant] =
    Object.entries(OTHER_NAMES).find(([tool, names]) => tool.toLowerCase() === plain || names.includes(plain)) ?? [];
  if (!meant) return undefined;
  const isRespelling = meant.toLowerCase() === plain;
  const reason = isRespelling ? "a tool's name must be spelt exactly" : "Claude Code has no such tool";
  return { written, reason, meant, isRespelling };
}

const asToolName = (name: string): string => name.replace(/[^\w-]/g, "_");

function deadServerEntry(written: string, plugin: Plugin | undefined, read: ReadSettings): DeadEntry | undefined {
  if (written === "mcp__*")
    return { written, reason: "a pattern must name its server", help: "Write `mcp__SERVER__*` for each server." };
  if (!plugin) return undefined;
  const [, server = "", ...tool] = written.split("__");
  const own = serversOf(plugin, read).map(asToolName);
  const fullName = (name: string): string => `plugin_${asToolName(plugin.name)}_${name}`;
  const isSame = (name: string): boolean => name.replaceAll("-", "_") === server.replaceAll("-", "_");
  const meant = own.find((name) => isSame(name) || isSame(fullName(name)) || isSame(`${plugin.name}_${name}`));
  if (meant === undefined || own.some((name) => fullName(name) === server)) return undefined;
  return {
    written,
    reason: "the tools of a plugin's own server carry the plugin's name",
    meant: ["mcp", fullName(meant), ...tool].join("__"),
    isRespelling: true,
  };
}

/** From `.mcp.json`, and from the manifest or the files that it names. */
function serversOf({ folder }: Plugin, read: ReadSettings): string[] {
  const declared = read(childOf(folder, ".claude-plugin/plugin.json"))?.mcpServers;
  return [".mcp.json", declared].flat().flatMap((source) => {
    const file = typeof source === "string" && source.endsWith(".json") ? resolvePath(folder, source) : undefined;
    const data = file === undefined ? source : read(file);
    return entriesOf(valueAt(data, "mcpServers") ?? data).map(([name]) => name);
  });
}
