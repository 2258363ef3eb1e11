import type { Skill } from "../../model/definition.ts";
import type { Equipment } from "../../model/equipment.ts";
import type { Files } from "../../model/files.ts";
import { folderOf } from "../../model/paths.ts";
import { code } from "../../model/wording.ts";
import type { Adapter, Found, Listing, WorkerType } from "../adapter.ts";
import { equipmentFrom, type ToolsByAbility } from "../equipment.ts";
import { bundled, incomplete, isInHiddenFolder, offMenu, onMenu, tooDeep, userOnly } from "../facts.ts";
import { misspeltUserOnly } from "../ignored-keys.ts";
import { foldersNamedIn } from "../layers.ts";
import { asRules, present } from "../rule-files.ts";
import { valueAt } from "../values.ts";
import { agentsIn, CONFIG_FILE, type Config, hasTool, MAIN_AGENT, type Tool } from "./config.ts";
import { grantOf, isSwitchedOff } from "./grant.ts";

const TITLE = "OpenClaw";
const TOOLS: ToolsByAbility = {
  run: ["exec"],
  read: ["read"],
  write: ["write", "edit"],
  fetch: ["web_fetch"],
  search: ["web_search"],
};

export const openclaw: Adapter = {
  id: "openclaw",
  title: TITLE,
  versions: { oldest: "2026.9.6", newest: "2026.9.6" },
  measured: true,
  // Its first folder is the workspace's bare `skills`, which counts as installed on every harness.
  folders: { skills: [".agents/skills", "~/.agents/skills", "~/.openclaw/skills"], commands: [], agents: [] },
  signs: [".openclaw", ".clawhub", "openclaw.json", "openclaw.plugin.json"],
  needsSign: true,
  isWrittenFor: ({ fields }) => ["openclaw", "clawdbot"].some((key) => valueAt(fields.metadata, key) !== undefined),
  namesakes: "first wins",
  loadsByReading: true,
  builtInWorkers: [MAIN_AGENT],
  // Those that need no program or key. Some forty more appear where theirs is installed.
  bundledSkills: bundled({
    clawhub: "Search ClawHub for a skill, and install or publish one.",
    "diagram-maker": "Draw an SVG or Excalidraw diagram of a concept, architecture or flow.",
    healthcheck: "Audit and harden the host that OpenClaw runs on.",
    "skill-creator": "Create a new skill or update an existing skill.",
    spike: "Build a throwaway prototype to test feasibility and compare approaches.",
    taskflow: "Run a resumable workflow with approvals and sub-agents.",
    visualize: "Create an inline visual or a dashboard widget.",
    weather: "Get the current weather or a forecast for a place.",
  }),
  builtInCommands: [],
  alsoShips: { skills: ["coding-agent", "gh-issues", "github", "notion", "obsidian", "summarize", "tmux"] },
  // It falls back on reading line by line.
  readsBrokenYaml: () => true,
  addedFolders: (files, read) => foldersNamedIn(files, valueAt(read(CONFIG_FILE), "skills", "load", "extraDirs")),
  open({ settings, workspace: { files } }) {
    const config = settings(CONFIG_FILE);
    return {
      list: (found) => listingOf(found, config, files),
      register: () => ({ refused: `${TITLE} has agents only in its settings` }),
      configuredWorkers: [...agentsIn(config).keys()],
      grant: (type, occasion) => grantOf(type, occasion, config),
      ruleFiles: () => asRules(present(files, ["AGENTS.md"])),
      equip: (type) => equipmentOf(type, config),
      advice: {
        declare: undefined,
        closeMenu: ({ name }) =>
          name === MAIN_AGENT
            ? `Spawn it with the \`agentId\` of an agent that has \`skills: []\` in ${CONFIG_FILE}.`
            : `Write \`skills: []\` under ${code(`agents.entries.${name}`)} in ${CONFIG_FILE}.`,
        loadSkills: () => `Allow \`read\` in ${CONFIG_FILE}.`,
        delegate: () => `In ${CONFIG_FILE}, allow \`sessions_spawn\` and a \`maxSpawnDepth\` above 1.`,
      },
      ignoredSettings: (definition) => misspeltUserOnly(definition, TITLE),
      expands: "$name",
    };
  },
};

/** It does not look below a skill's own folder. */
function isInsideSkill({ file, groups }: Found<Skill>, files: Files): boolean {
  let folder = folderOf(file);
  return groups.some(() => {
    folder = folderOf(folder);
    return files.kind(`${folder}/SKILL.md`) !== undefined;
  });
}

function listingOf(found: Found<Skill>, config: Config, files: Files): Listing {
  const { name } = found.definition;
  if (isInHiddenFolder(found) || isInsideSkill(found, files)) return tooDeep(name, found);
  if (isSwitchedOff(config, name)) {
    const key = code(`skills.entries.${name}.enabled`);
    return offMenu(name, `${CONFIG_FILE} sets ${key} to false`, `Set ${key} to true in ${CONFIG_FILE}.`);
  }
  // `$name` in a brief still reaches a skill that is for people only.
  const manual = userOnly(name, found);
  return incomplete(found, ["description"]) ?? (manual ? { ...manual, loadable: true } : onMenu(name, found));
}

/** The policy lies in one person's home folder, so it is never certain for the project. */
const equipmentOf = ({ name }: WorkerType, config: Config): Equipment =>
  equipmentFrom(TOOLS, (tool) => {
    const { value, reason } = hasTool(config, name, tool as Tool, true);
    return value ? undefined : { tool, reason, help: `Allow ${code(tool)} in ${CONFIG_FILE}.`, certainty: "unsure" };
  });
