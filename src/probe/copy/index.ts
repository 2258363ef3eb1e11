// Builds, in memory, the copy that a harness is run in. It holds text files only, and no link.

import { CANARY, CONTROL } from "../../harness/probe-recipe.ts";
import { filesUnder } from "../../harness/rule-files.ts";
import { textOf } from "../../harness/values.ts";
import { type Definition, isWorkflow } from "../../model/definition.ts";
import type { Files } from "../../model/files.ts";
import { childOf, folderOf } from "../../model/paths.ts";
import type { Workspace } from "../../model/workspace.ts";
import { Marks } from "../marks.ts";
import { defuse, keepKeys, splitDefused } from "./defuse.ts";
import { type Installed, type InstallOptions, install } from "./install.ts";
import { isLinkedFromOutside } from "./links.ts";
import { copyRules } from "./rules.ts";
import { keepSettings, type Relocate } from "./settings.ts";

export interface Copy {
  /** By project path, or home path from `~/`. */
  readonly files: ReadonlyMap<string, string>;
  /** The folders of the copy that hold a plugin. */
  readonly plugins: readonly string[];
  readonly installed: readonly Installed[];
  /** In the body of each skill. */
  readonly bodies: Marks<Definition | typeof CANARY>;
  /** In each rule file. */
  readonly rules: Marks<string>;
}

export interface CopyOptions extends InstallOptions {
  readonly predictedRules: readonly string[];
  /** Where a path of the copy will be on disk. */
  readonly absolute: (path: string) => string;
}

/** Beside a skill's file; Codex reads its opt-out there. */
const SKILL_POLICY = "agents/openai.yaml";

/** Makes the copy a repository's root, above which harnesses look for no skills. */
const EMPTY_REPOSITORY = [
  [".git/HEAD", "ref: refs/heads/main\n"],
  [".git/objects/info/packs", ""],
  [".git/refs/heads/.keep", ""],
] as const;

/** The mark follows the first line, which may stand in for a description. A long body may lose its end. */
function marked(body: string, mark: string): string {
  const text = body.trimStart() || "(no text)";
  const [first = ""] = text.split("\n", 1);
  return `\n${first}\n\n${mark}\n${text.slice(first.length)}\n`;
}

/** Of a workflow's script, only what puts it on the menu. */
function inertWorkflow({ name, description, fields }: Definition): string {
  const more = textOf(fields.when_to_use);
  const meta = { name, description: defuse(description), whenToUse: more ? defuse(more) : undefined };
  return `export const meta = ${JSON.stringify(meta)};\n`;
}

const settingsFiles = (files: Files, name: string): string[] =>
  name.endsWith("/") ? filesUnder(files, name.slice(0, -1), ".toml", 0) : [name];

/** @throws UnreadableFile if a settings file cannot be read, since it may be what closes a menu. */
export function copyProject(workspace: Workspace, options: CopyOptions): Copy {
  const { recipe, predictedRules, absolute } = options;
  const { files } = workspace;
  const keys = ["name", "description", ...recipe.allowed.keys];
  const bodies: Copy["bodies"] = new Marks("skill");
  const rules = new Marks<string>("rule");
  const copies = copyRules(workspace, predictedRules, rules);
  const relocate: Relocate = (text) => {
    const path = text.startsWith("/") ? files.locate(text) : undefined;
    return path === undefined ? text : absolute(path);
  };

  function copyOf({ definition, source }: Installed): string {
    const { text } = definition.document;
    if (isWorkflow(definition)) return inertWorkflow(definition);
    if (source.endsWith(".toml")) return keepSettings(source, text, keys, relocate);
    const { head, body } = splitDefused(text, keys);
    // Of a skill that is linked in from elsewhere, the copy holds only what puts it on the menu.
    const kept = isLinkedFromOutside(files, source) ? "" : body;
    if (definition.kind === "agent") return defuse((recipe.adaptAgent?.(head) ?? head) + kept);
    return defuse(head + marked(kept, bodies.for(definition)));
  }

  const { files: installed, plugins } = install([...workspace.skills, ...workspace.agents], options);
  for (const entry of installed) {
    copies.set(entry.path, copyOf(entry));
    const policy =
      entry.definition.kind === "skill" && workspace.document(childOf(folderOf(entry.source), SKILL_POLICY));
    if (policy) copies.set(childOf(folderOf(entry.path), SKILL_POLICY), keepKeys(policy.text, ["policy"]));
  }
  for (const [folder, name] of plugins) copies.set(`${folder}/${recipe.plugins?.manifest}`, JSON.stringify({ name }));

  for (const [name, allowed] of Object.entries(recipe.allowed.settings)) {
    for (const file of settingsFiles(files, name)) {
      const text = files.read(file);
      if (text !== undefined) copies.set(file, keepSettings(file, text, allowed, relocate));
    }
  }

  const [controlFile, control] = recipe.openAgent?.(CONTROL) ?? [];
  const canary = `---\nname: ${CANARY}\ndescription: A canary on the menu.\n---\n`;
  if (control) copies.set(`${recipe.movesAgents?.to ?? recipe.folders.agents}/${controlFile}`, control);
  copies.set(`${recipe.folders.skills}/${CANARY}/SKILL.md`, canary + marked("", bodies.for(CANARY)));
  return { files: new Map([...copies, ...EMPTY_REPOSITORY]), plugins: [...plugins.keys()], installed, bodies, rules };
}
