import type { Skill } from "../../model/definition.ts";
import type { Files } from "../../model/files.ts";
import { childOf } from "../../model/paths.ts";
import { code } from "../../model/wording.ts";
import type { Adapter, AddedFolder, Context, Found, Listing, ReadSettings } from "../adapter.ts";
import { bundled, incomplete, isInHiddenFolder, offMenu, onMenu, tooDeep } from "../facts.ts";
import { ignoredUserOnly } from "../ignored-keys.ts";
import { type Layers, readLayers } from "../layers.ts";
import { alongStartPath, asRules, filesUnder, present } from "../rule-files.ts";
import { withImports } from "../rule-imports.ts";
import { addToToolList, closeToolList, closingToolList, declareToolList } from "../tool-list.ts";
import { matchesWildcard, stringsOf, textOf, valueAt } from "../values.ts";
import { equipmentOf } from "./equipment.ts";
import { disablingFile, grantOf, SKILL_TOOL } from "./grant.ts";
import { BUILT_IN_WORKERS, register } from "./register.ts";

const TITLE = "Gemini CLI";
const CLOSED_TOOLS = "read_file, grep_search, glob";

export const gemini: Adapter = {
  id: "gemini",
  title: TITLE,
  versions: { oldest: "0.72.0", newest: "0.72.0" },
  measured: true,
  folders: {
    skills: [".agents/skills", ".gemini/skills", "~/.agents/skills", "~/.gemini/skills"],
    commands: [],
    agents: [".gemini/agents", "~/.gemini/agents"],
  },
  signs: [".gemini", "gemini-extension.json"],
  manifest: "gemini-extension.json",
  namesakes: "first wins",
  loadsByReading: false,
  builtInWorkers: BUILT_IN_WORKERS,
  bundledSkills: bundled({
    "antigravity-support": "Help with installing the Antigravity CLI and migrating to it.",
    "skill-creator": "Create a new skill or update an existing skill.",
  }),
  builtInCommands: [],
  alsoShips: { agents: ["browser_agent"] },
  rejectsLooseYaml: ({ kind }) => kind === "agent",
  // It falls back on reading line by line.
  readsBrokenYaml: () => true,
  addedFolders: extensions,
  open(context) {
    const { files } = context.workspace;
    const inProject = childOf(context.startPath.at(-1) ?? "", ".gemini/settings.json");
    const settings = readLayers(context.settings, [inProject, "~/.gemini/settings.json"]);
    const policies = readLayers(context.settings, filesUnder(files, "~/.gemini/policies", ".toml", 0));
    return {
      list: (found) => listingOf(found, settings),
      register: (found) => register(found, files),
      grant: (type, occasion) => grantOf(type, occasion, settings, policies),
      ruleFiles: () => withImports(context.workspace, asRules(ruleFiles(context, settings))),
      equip: equipmentOf,
      advice: {
        declare: declareToolList(CLOSED_TOOLS),
        closeMenu: (type) => closeToolList(type, SKILL_TOOL, CLOSED_TOOLS, ".gemini/agents/worker.md"),
        closing: (agent) => closingToolList(agent, SKILL_TOOL),
        loadSkills: (type) => addToToolList(type, SKILL_TOOL, "generalist"),
        delegate: () => undefined,
      },
      ignoredSettings(definition) {
        const help = `Add ${code(`"skills": {"disabled": ["${definition.name}"]}`)} to .gemini/settings.json, which hides it from everyone.`;
        return disablingFile(settings, definition.name) ? [] : ignoredUserOnly(definition, TITLE, help);
      },
    };
  },
};

/** An extension is switched off by patterns of absolute paths, each with `!`. The last that matches decides. */
function extensions(files: Files, read: ReadSettings): AddedFolder[] {
  const root = "~/.gemini/extensions";
  const isEnabled = (plugin: string): boolean => {
    const here = `${files.identity("").replaceAll("\\", "/")}/`;
    const patterns = stringsOf(valueAt(read(`${root}/extension-enablement.json`), plugin, "overrides"));
    return !patterns.findLast((pattern) => matchesWildcard(pattern.replace(/^!/, ""), here))?.startsWith("!");
  };
  return files.list(root).flatMap(({ name }) => {
    const plugin = textOf(read(`${root}/${name}/gemini-extension.json`)?.name);
    return plugin && isEnabled(plugin) ? [{ folder: `${root}/${name}`, plugin }] : [];
  });
}

function listingOf(found: Found<Skill>, settings: Layers): Listing {
  const { name } = found.definition;
  if (found.groups.length > 0 || isInHiddenFolder(found)) return tooDeep(name, found);
  const file = disablingFile(settings, name);
  if (file)
    return offMenu(name, `${file} has it in \`skills.disabled\``, `Remove it from \`skills.disabled\` in ${file}.`);
  return incomplete(found, ["name", "description"]) ?? onMenu(name, found);
}

function ruleFiles(context: Context, settings: Layers): string[] {
  const { files } = context.workspace;
  const names = [...new Set([...stringsOf(settings.get("context", "fileName")?.value), "GEMINI.md"])];
  return [
    ...present(
      files,
      names.map((name) => `~/.gemini/${name}`),
    ),
    ...alongStartPath(context, (at) => present(files, names.map(at))),
  ];
}
