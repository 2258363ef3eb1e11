import type { ReadSettings } from "../harness/adapter.ts";
import type { Plugin } from "../model/definition.ts";
import type { BrokenLink, Entry, Files } from "../model/files.ts";
import type { HarnessId } from "../model/harness.ts";
import { lazy } from "../model/lazy.ts";
import { LIMITS } from "../model/limits.ts";
import { baseName, childOf, folderOf, isInHome, isWithin, resolvePath } from "../model/paths.ts";
import { languageOfScript } from "../model/script.ts";
import type { ScriptFile } from "../model/workspace.ts";
import { definesAgents } from "./configured-agents.ts";
import { type IgnoreRules, isIgnored, patternsAt } from "./ignore-files.ts";
import { harnessHomes, installedFolderAt, userFolders } from "./installed-folders.ts";
import {
  type Candidate,
  candidateAt,
  flatSkillAt,
  hasOpenCodeSign,
  type Place,
  placeOf,
  ROOT,
  workflowsBelow,
} from "./place.ts";
import { installedPlugins, partsOfPlugin, pluginAt, pluginsListedAt } from "./plugins.ts";

export interface WalkOptions {
  /** Patterns in .gitignore syntax that also apply to installed folders. */
  readonly exclude?: readonly string[] | undefined;
  /** Paths that the user named, which are entered even if they are ignored. */
  readonly named?: readonly string[] | undefined;
  /** Further folders whose Markdown files define agents, commands or skills. */
  readonly folders?: { readonly [Key in "skills" | "commands" | "agents"]?: readonly string[] | undefined } | undefined;
  /** With "antigravity", the root may be a plain config folder of flat Markdown files. */
  readonly harness?: HarnessId | undefined;
}

export interface Walked {
  readonly candidates: Candidate[];
  readonly markdownFiles: string[];
  readonly scripts: ScriptFile[];
  readonly manifests: string[];
  readonly tooDeep: string[];
  /** Folders in which definitions would be, and which seem to hold nothing. */
  readonly empty: string[];
  /** A skill's file in the wrong case, with no `SKILL.md` beside it. */
  readonly misnamed: string[];
  /** Settings files that may define agents. */
  readonly agentSettings: string[];
  readonly pluginFolders: string[];
  readonly brokenLinks: BrokenLink[];
  readonly unknownHomes: string[];
  readonly testData: string[];
}

const NEVER_ENTERED: ReadonlySet<string> = new Set([".git", "node_modules", ".venv", "__pycache__"]);
/** Skills kept as test data are not installed anywhere. */
const TEST_DATA: ReadonlySet<string> = new Set(["fixtures", "__fixtures__", "testdata", "test-fixtures"]);
const MANIFESTS: ReadonlySet<string> = new Set(["package.json", "pyproject.toml", "requirements.txt"]);
const TEST_DATA_DEPTH = 5;
const PLAIN_FOLDERS: ReadonlyMap<string, Candidate["kind"]> = new Map([
  ["agents", "agent"],
  ["subagents", "agent"],
  ["skills", "skill"],
]);
const FOR_DEFINITIONS = /(?:^|\/)(?:skills|agents|commands)(?:\/[^/]+)?$/;

/** Finds the files that may define a skill, command or agent: the project's, then the user's, then plugins'. */
export function walk(files: Files, settings: ReadSettings, options: WalkOptions): Walked {
  const found: Walked = {
    candidates: [],
    markdownFiles: [],
    scripts: [],
    manifests: [],
    tooDeep: [],
    empty: [],
    misnamed: [],
    agentSettings: [],
    pluginFolders: [],
    brokenLinks: [],
    unknownHomes: [],
    testData: [],
  };
  const excluded: IgnoreRules = options.exclude?.length ? [patternsAt("", options.exclude)] : [];

  const added = new Map(
    (["skill", "command", "agent"] as const).flatMap((kind) =>
      (options.folders?.[`${kind}s`] ?? []).flatMap((written) => {
        const folder = resolvePath("", written);
        return folder === undefined ? [] : [[folder, kind] as const];
      }),
    ),
  );
  const isNamed = (path: string): boolean =>
    [...(options.named ?? []), ...added.keys()].some((named) => isWithin(path, named));

  function plainKindOf(folder: string, place: Place): Candidate["kind"] | undefined {
    if (options.harness === "antigravity" && PLAIN_FOLDERS.has(folder)) return PLAIN_FOLDERS.get(folder);
    if (added.size === 0 || place.inSkill) return undefined;
    // In a folder of skills, a subfolder with no SKILL.md holds material.
    return added.get(folder) ?? [...added].find(([base, kind]) => kind !== "skill" && isWithin(base, folder))?.[1];
  }

  // Elsewhere a loose file among the skills is a note or a mistake, and no harness in use reads it.
  const usesOpenCode = lazy(() => options.harness === "opencode" || hasOpenCodeSign(files, ""));
  const listedPlugins = new Map<string, Plugin>();
  function pluginIn(folder: string, entries: readonly Entry[]): Plugin | undefined {
    const own = pluginAt(files, settings, folder, entries);
    if (!own) for (const plugin of pluginsListedAt(settings, folder, entries)) listedPlugins.set(plugin.folder, plugin);
    if (!isInHome(folder) && (own || entries.some(({ name }) => name === ".claude-plugin")))
      found.pluginFolders.push(folder);
    return own ?? listedPlugins.get(folder);
  }

  function visit(folder: string, outer: Place): void {
    const entries = files.list(folder);
    const place = placeOf(files, folder, entries, outer, pluginIn);
    if (entries.length === 0 && FOR_DEFINITIONS.test(folder)) found.empty.push(folder);
    const isProject = place.origin === "project";
    if (isProject && place.unknownHome === folder) found.unknownHomes.push(folder);
    // What is reached through a link is also reached at its real place, or is not the project's.
    if (isProject && !place.ignored && place.links.length === 0) {
      for (const link of files.brokenLinks(folder))
        if (!isIgnored(excluded, link.file, "folder")) found.brokenLinks.push(link);
    }
    const plainKind = plainKindOf(folder, place);
    for (const entry of entries) {
      const { name, kind } = entry;
      if (kind === "file" && isProject && !entry.linked && place.links.length === 0) noteCode(folder, name, place);
      if (kind === "file" ? !/\.(?:md|toml)$/i.test(name) && !definesAgents(name) : NEVER_ENTERED.has(name)) continue;
      const path = childOf(folder, name);
      if (isInHome(path) && isProject) continue;
      if (isProject ? isIgnored(excluded, path, kind) : !isInstalled(path, place)) continue;
      const ignored = (place.ignored || isIgnored(place.ignores, path, kind)) && !isNamed(path);
      if (name === "workflows") addWorkflows(folder, place);
      if (kind === "folder") enter(path, entry, place, ignored);
      else if (ignored && !files.isTracked(path)) continue;
      else if (definesAgents(name)) {
        if (isProject) found.agentSettings.push(path);
      } else {
        if (isProject && isMisnamed(path, place)) found.misnamed.push(path);
        // Gemini CLI keeps a command's Markdown in a TOML string.
        if (isProject && (!name.endsWith(".toml") || /(?:^|\/)commands\//.test(path))) found.markdownFiles.push(path);
        const candidate =
          candidateAt(path, name, place, plainKind) ?? (usesOpenCode() ? flatSkillAt(path, place) : undefined);
        if (candidate) found.candidates.push(entry.linked ? { ...candidate, linked: true } : candidate);
      }
    }
  }

  function noteCode(folder: string, name: string, { ignored, ignores }: Place): void {
    if (MANIFESTS.has(name)) found.manifests.push(childOf(folder, name));
    if (!languageOfScript(name)) return;
    const file = childOf(folder, name);
    // An ignored folder is entered only if it is installed or tracked.
    const isLeftOut = (): boolean =>
      isIgnored(excluded, file, "file") || (!ignored && !isNamed(file) && isIgnored(ignores, file, "file"));
    const isInNamedFolder = options.named?.some((path) => isWithin(path, folder)) ?? false;
    found.scripts.push({ file, isLeftOut, isInNamedFolder, isNamed: options.named?.includes(file) ?? false });
  }

  function addWorkflows(folder: string, place: Place): void {
    const scripts = workflowsBelow(files, folder, place);
    found.candidates.push(...scripts.filter(({ file }) => isInHome(file) || !isIgnored(excluded, file, "file")));
  }

  /** The folder is a skill, a plugin or a group of either, whatever it is called. */
  const isLive = (path: string, outer: Place): boolean =>
    files.kind(`${path}/SKILL.md`) !== undefined ||
    (!outer.inSkill &&
      (outer.harnesses.length > 0 || /(?:^|\/)(?:skills|plugins|agents|commands)$/.test(folderOf(path)))) ||
    [...listedPlugins.keys()].some((folder) => isWithin(path, folder));

  function enter(path: string, { name, linked }: Entry, outer: Place, ignored: boolean): void {
    if (ignored && !harnessHomes().has(name) && !installedFolderAt(path) && !files.isTracked(path)) return;
    if (path.endsWith(".claude/worktrees") && !isNamed(path)) return;
    if (TEST_DATA.has(name) && !isLive(path, outer) && !isNamed(path)) {
      if (outer.origin === "project" && holdsSkill(files, path, TEST_DATA_DEPTH)) found.testData.push(path);
      return;
    }
    if (outer.depth >= LIMITS.folderDepth) return void found.tooDeep.push(path);
    let { links } = outer;
    if (linked) {
      const target = files.identity(path);
      if (links.includes(target) || target === files.identity("")) return;
      links = [...links, target];
    }
    // A named folder is checked whole, whatever the ignore files above say of it.
    const ignores = isNamed(path) && isIgnored(outer.ignores, path, "folder") ? [] : outer.ignores;
    visit(path, { ...outer, links, ignores, ignored, depth: outer.depth + 1 });
  }

  visit("", ROOT);
  for (const folder of userFolders()) visit(folder, { ...ROOT, origin: "user" });
  addWorkflows("~/.claude", { ...ROOT, origin: "user" });
  // An installed copy of a plugin whose source is the project is only an older state of it.
  const ownPlugins = new Set(found.candidates.map(({ plugin }) => plugin?.name));
  for (const { plugin: name, folder, harness } of installedPlugins(files, settings)) {
    const harnesses = [harness];
    if (name === undefined) visit(folder, { ...ROOT, origin: "user", harnesses });
    else if (!ownPlugins.has(name)) {
      const parts = partsOfPlugin(files, settings, folder);
      visit(folder, { ...ROOT, origin: "plugin", harnesses, plugin: { name, folder }, parts });
    }
  }
  return found;
}

const holdsSkill = (files: Files, folder: string, depth: number): boolean =>
  files
    .list(folder)
    .some(
      ({ name, kind, linked }) =>
        name === "SKILL.md" ||
        (kind === "folder" &&
          !linked &&
          depth > 0 &&
          !NEVER_ENTERED.has(name) &&
          holdsSkill(files, `${folder}/${name}`, depth - 1)),
    );

const isMisnamed = (file: string, { inSkill }: Place): boolean =>
  !inSkill && /(?:^|\/)skills\/(?:[^/]+\/){1,2}skill\.md$/i.test(file) && !file.endsWith("/SKILL.md");

/** Codex unpacks its bundled skills in `.system`, and a plugin's copy holds more than the harness loads. */
const isInstalled = (path: string, { parts }: Place): boolean =>
  baseName(path) !== ".system" && (parts?.some((part) => isWithin(part, path) || isWithin(path, part)) ?? true);
