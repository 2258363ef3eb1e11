import type { Agent } from "../../model/definition.ts";
import { childOf, isWithin, resolvePath } from "../../model/paths.ts";
import type { Adapter, Found, ReadSettings, Registration } from "../adapter.ts";
import { isToml, NOT_MARKDOWN, registered } from "../facts.ts";
import { namesOf, stringsOf } from "../values.ts";
import { compareVersions } from "../version.ts";
import { ADVICE } from "./advice.ts";
import { listingBudget } from "./budget.ts";
import { AGENT_TYPES, BUILT_IN_COMMANDS, BUNDLED_SKILLS, WORKFLOW_WORKER } from "./built-ins.ts";
import { equipmentOf } from "./equipment.ts";
import { grantOf } from "./grant.ts";
import { ignoredSettings } from "./ignored.ts";
import { workerLimits } from "./limits.ts";
import { listingOf } from "./listing.ts";
import { enabledPlugins } from "./plugins.ts";
import { ruleFiles } from "./rules.ts";
import { readSettings } from "./settings.ts";

const MANIFEST = ".claude-plugin/plugin.json";
const FORK_REENTRY_REFUSED_FROM = "2.1.145";
const WORKFLOWS_FROM = "2.1.154";

export const claudeCode: Adapter = {
  id: "claude-code",
  title: "Claude Code",
  versions: { oldest: "2.1.77", newest: "2.1.358" },
  measured: true,
  folders: {
    skills: ["~/.claude/skills", ".claude/skills"],
    commands: ["~/.claude/commands", ".claude/commands"],
    agents: [".claude/agents", "~/.claude/agents"],
    workflows: [".claude/workflows", "~/.claude/workflows"],
  },
  signs: [".claude", ".claude-plugin"],
  manifest: MANIFEST,
  namesakes: "first wins",
  namesSkillsByFolder: true,
  findsPluginsAmongSkills: true,
  loadsByReading: false,
  workflowWorker: WORKFLOW_WORKER,
  builtInWorkers: [...AGENT_TYPES, WORKFLOW_WORKER],
  bundledSkills: BUNDLED_SKILLS,
  builtInCommands: BUILT_IN_COMMANDS,
  alsoShips: {
    skills: ["batch", "debug", "deep-research", "design-sync", "review", "run-skill-generator", "schedule", "verify"],
    agents: ["claude-code-guide"],
  },
  addedFolders: enabledPlugins,
  at: (version) =>
    compareVersions(version, WORKFLOWS_FROM) < 0
      ? { builtInWorkers: AGENT_TYPES, folders: { ...claudeCode.folders, workflows: [] } }
      : {},
  open(context) {
    const settings = readSettings(context.settings, context.startPath.at(-1));
    return {
      list: (found) => listingOf(found, settings),
      register: (found) => register(found, context.settings),
      grant: (type, occasion) => grantOf(type, occasion, settings, context.version),
      ruleFiles: () => ruleFiles(context, settings),
      advice: ADVICE,
      ignoredSettings,
      equip: (type) => equipmentOf(type, context.settings),
      limits: workerLimits(),
      listingBudget: (type) => listingBudget(settings, context.version, type),
      launchWays: ["teammate", "workflow"],
      refusesForkReentry: compareVersions(context.version, FORK_REENTRY_REFUSED_FROM) >= 0,
    };
  },
};

/** A plugin's agent needs no keys, and its subfolder is part of its name unless the manifest lists its file. */
function register(found: Found<Agent>, read: ReadSettings): Registration {
  const { definition, file, plugin } = found;
  if (isToml(found)) return NOT_MARKDOWN;
  // Its own tools start with a capital. It will not start a worker whose whole list is written for another harness.
  const tools = namesOf(definition.fields.tools);
  if (tools.length > 0 && !tools.some((tool) => /^(?:[A-Z*]|mcp__)/.test(tool))) {
    return { refused: "its `tools` names no tool that Claude Code has" };
  }
  if (!plugin) {
    if (/^-|:/.test(definition.name)) return { refused: "its `name` has a colon, or starts with a dash" };
    return registered(found, definition.name, ["name", "description"]);
  }
  const listed = stringsOf(read(childOf(plugin.folder, MANIFEST))?.agents).map((path) =>
    resolvePath(plugin.folder, path),
  );
  const usual = childOf(plugin.folder, "agents");
  const entry = listed.find((path) => path !== undefined && isWithin(path, file));
  // A list of files replaces the usual folder. Any other list is a broken manifest, which is reported by its entries.
  if (listed.some((path) => path?.endsWith(".md")) && entry === undefined && isWithin(usual, file))
    return { refused: `\`agents\` in ${childOf(plugin.folder, MANIFEST)} does not list it` };
  const base = entry ?? usual;
  const groups = isWithin(base, file)
    ? file
        .slice(base.length + 1)
        .split("/")
        .slice(0, -1)
    : [];
  return { name: [plugin.name, ...groups, definition.name].join(":") };
}
