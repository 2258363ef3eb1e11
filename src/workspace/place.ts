import { ADAPTERS } from "../harness/index.ts";
import type { Definition, Origin, Plugin } from "../model/definition.ts";
import type { Entry, Files } from "../model/files.ts";
import type { HarnessId } from "../model/harness.ts";
import { baseName, childOf, folderOf } from "../model/paths.ts";
import { type IgnoreRules, isIgnored, withIgnoreFiles } from "./ignore-files.ts";
import { harnessHomes, installedFolderAt, isUnknownHome } from "./installed-folders.ts";

/** A file that stands where definitions do. */
export interface Candidate {
  readonly file: string;
  readonly kind: Definition["kind"];
  /** The commands or agents folder that it lies in. */
  readonly base: string;
  /** Its place alone makes it a definition. Otherwise its front matter must say so. */
  readonly certain: boolean;
  readonly harnesses: readonly HarnessId[];
  readonly origin: Origin;
  readonly plugin: Definition["plugin"];
  readonly insideSkill?: boolean;
  readonly isWorkflow?: boolean;
  /** The file itself is a symbolic link. */
  readonly linked?: boolean;
}

/** What the folders above say of the files in a folder. */
export interface Place extends Pick<Candidate, "base" | "certain" | "harnesses" | "origin" | "plugin"> {
  readonly holds: "command" | "agent" | undefined;
  readonly inSkill: boolean;
  readonly ignores: IgnoreRules;
  /** Inside an ignored harness folder, where only the installed folders count. */
  readonly ignored: boolean;
  /** Identities of the linked folders above, to stop loops. */
  readonly links: readonly string[];
  readonly depth: number;
  /** The folder of an unknown harness or program that this lies in. */
  readonly unknownHome?: string;
  /** In an installed plugin, the paths that hold its definitions. */
  readonly parts?: readonly string[];
}

const NOT_A_DEFINITION = /^(?:README|CHANGELOG|LICENSE|CONTRIBUTING|AGENTS|CLAUDE|GEMINI)\.md$/i;

export const ROOT: Place = {
  base: "",
  certain: false,
  harnesses: [],
  origin: "project",
  plugin: undefined,
  holds: undefined,
  inSkill: false,
  ignores: [],
  ignored: false,
  links: [],
  depth: 0,
};

type FindPlugin = (folder: string, entries: readonly Entry[]) => Plugin | undefined;

export function placeOf(
  files: Files,
  folder: string,
  entries: readonly Entry[],
  outer: Place,
  pluginIn: FindPlugin,
): Place {
  const installed = installedFolderAt(folder);
  if (installed) {
    const holds = installed.holds === "skills" ? undefined : installed.holds === "agents" ? "agent" : "command";
    const plugin = outer.origin === "plugin" ? outer.plugin : undefined;
    const { harnesses } = installed;
    return {
      ...outer,
      holds,
      plugin,
      harnesses,
      base: folder,
      certain: true,
      inSkill: false,
      ignores: [],
      ignored: false,
    };
  }
  let place = outer;
  if (outer.harnesses.length > 0) place = inPluginAmongSkills(files, folder, outer, pluginIn) ?? outer;
  else {
    const ignores = withIgnoreFiles(outer.ignores, files, folder, entries);
    const plugin = pluginIn(folder, entries);
    place = { ...place, ignores, plugin: plugin ?? outer.plugin };
    if (!plugin && isUnknownHome(baseName(folder), entries)) place = { ...place, unknownHome: folder };
  }
  if (entries.some(({ name }) => name === "SKILL.md")) {
    // A repository that is one skill may still keep commands and agents beside it.
    return { ...place, holds: undefined, inSkill: folder !== "" && folder !== place.plugin?.folder };
  }
  const name = pluralNameOf(files, folder);
  if (place.holds || (name !== "agents" && name !== "commands")) return place;
  const certain = !place.inSkill && place.plugin !== undefined && folder === childOf(place.plugin.folder, name);
  // Every program has commands of its own, which no harness puts on a menu.
  if (name === "commands" && (place.inSkill || place.unknownHome === folderOf(folder))) return place;
  return { ...place, holds: name === "agents" ? "agent" : "command", base: folder, certain };
}

/** OpenCode also reads `agent` and `command`, and people publish its config folder as a repository or a part of one. */
function pluralNameOf(files: Files, folder: string): string {
  const name = baseName(folder);
  // A translation or variant, which is copied over `agents` to be used.
  if (/^agents[-_.][a-z]/i.test(name) && harnessHomes().has(baseName(folderOf(folder)))) return "agents";
  if (name !== "agent" && name !== "command") return name;
  const parent = folderOf(folder);
  const hasSign = ADAPTERS.opencode.signs.some((sign) => files.kind(childOf(parent, sign)) === "file");
  return hasSign || baseName(parent) === "opencode" ? `${name}s` : name;
}

/** Claude Code takes a folder among its skills for a plugin if it has a manifest. Other harnesses see only skills there. */
function inPluginAmongSkills(files: Files, folder: string, outer: Place, pluginIn: FindPlugin): Place | undefined {
  const name = baseName(folder);
  if (name !== "skills" && name !== "commands" && name !== "agents") return undefined;
  const root = folderOf(folder);
  if (!folderOf(root).endsWith(".claude/skills") || !files.kind(`${root}/.claude-plugin/plugin.json`)) return undefined;
  const harnesses = name === "skills" ? outer.harnesses : (["claude-code"] as const);
  return { ...outer, harnesses, plugin: pluginIn(root, files.list(root)), inSkill: false };
}

export const hasOpenCodeSign = (files: Files, folder: string): boolean =>
  ADAPTERS.opencode.signs.some((sign) => files.kind(childOf(folder, sign)) !== undefined);

/** OpenCode 2 takes a Markdown file that lies directly in a folder of skills for a skill. */
export function flatSkillAt(file: string, { base, harnesses, origin, plugin }: Place): Candidate | undefined {
  const isAmongSkills =
    folderOf(file) === base && harnesses.includes("opencode") && installedFolderAt(base)?.holds === "skills";
  if (!isAmongSkills || !file.endsWith(".md")) return undefined;
  return { file, kind: "skill", base, certain: false, harnesses: ["opencode"], origin, plugin };
}

/** The scripts that Claude Code may list as saved workflows: those directly in `workflows`, in its own folder or beside skills. */
export function workflowsBelow(files: Files, folder: string, place: Place): Candidate[] {
  const { origin, plugin, harnesses } = place;
  const base = childOf(folder, "workflows");
  const isOwn = baseName(folder) === ".claude";
  const isBesideSkills = harnesses.length === 0 && !place.inSkill && files.kind(childOf(folder, "skills")) === "folder";
  const isIgnoredHere = place.ignored || isIgnored(place.ignores, base, "folder");
  if (!isOwn && (isIgnoredHere || !(isBesideSkills || folder === plugin?.folder))) return [];
  const from = isOwn ? { harnesses: ["claude-code"] as const, plugin: undefined } : { harnesses, plugin };
  return files
    .list(base)
    .filter(({ name, kind }) => kind === "file" && name.endsWith(".js"))
    .map(({ name }) => ({
      ...from,
      file: childOf(base, name),
      kind: "command",
      base,
      certain: false,
      origin,
      isWorkflow: true,
    }));
}

export function candidateAt(
  file: string,
  name: string,
  place: Place,
  plain?: Candidate["kind"],
): Candidate | undefined {
  const { base, harnesses, origin, plugin } = place;
  if (name === "SKILL.md") {
    const kind = base.endsWith(".claude/commands") ? "command" : "skill";
    return { file, kind, base, certain: true, harnesses, origin, plugin };
  }
  if (plain && name.endsWith(".md") && !NOT_A_DEFINITION.test(name)) {
    return { file, kind: plain, base: folderOf(file), certain: true, harnesses, origin, plugin };
  }
  const kind = name.endsWith(".agent.md") ? "agent" : place.holds;
  // In a harness's own commands folder even a README is put on the menu.
  const isPaperwork = NOT_A_DEFINITION.test(name) && !(kind === "command" && harnesses.length > 0);
  // `agents/reviewer/AGENTS.md` is an agent if its front matter says so.
  const mayBeAgent = kind === "agent" && name === "AGENTS.md" && folderOf(file) !== base;
  if (!kind || (isPaperwork && !mayBeAgent) || (name.endsWith(".toml") && kind !== "agent")) return undefined;
  return {
    file,
    kind,
    base,
    certain: place.certain && place.holds === kind && !mayBeAgent,
    harnesses,
    origin,
    plugin,
    insideSkill: place.inSkill,
  };
}
