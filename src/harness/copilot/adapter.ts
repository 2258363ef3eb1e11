import type { Agent, Definition } from "../../model/definition.ts";
import type { Files } from "../../model/files.ts";
import type { IgnoredSetting } from "../../model/scope.ts";
import { code } from "../../model/wording.ts";
import type {
  Adapter,
  AddedFolder,
  Context,
  Found,
  Grant,
  Occasion,
  ReadSettings,
  Registration,
  WorkerType,
} from "../adapter.ts";
import {
  addPreloads,
  BUILT_IN_WINS,
  builtIn,
  bundled,
  isToml,
  NOT_MARKDOWN,
  no,
  openGrant,
  registered,
  withPluginPrefix,
  yes,
} from "../facts.ts";
import { emptyPreloadList, ignoredOnAgent, misspeltUserOnly, USER_ONLY_KEY } from "../ignored-keys.ts";
import { foldersNamedIn } from "../layers.ts";
import { livePluginFolder, parsePluginId } from "../marketplace.ts";
import { alongStartPath, asRules, filesUnder, present } from "../rule-files.ts";
import { withImports } from "../rule-imports.ts";
import {
  addToToolList,
  closeToolList,
  closingToolList,
  declareToolList,
  hasToolList,
  listsTool,
} from "../tool-list.ts";
import { entriesOf, namesOf, stringsOf, switchOf, valueAt } from "../values.ts";
import { equipmentOf } from "./equipment.ts";
import { listingOf, USER_SETTINGS } from "./listing.ts";

const TITLE = "Copilot CLI";
const DEFAULT_WORKER = "general-purpose";
const CLOSED_TOOLS = "read, search, edit, execute";
const RULES_KEY = "include-custom-instructions";
const AGENT_TOOL = ["agent", "task", "custom-agent", "runsubagent", "agent/runsubagent"] as const;

export const copilot: Adapter = {
  id: "copilot",
  title: TITLE,
  versions: { oldest: "1.0.102", newest: "1.0.102" },
  measured: true,
  folders: {
    skills: [".github/skills", ".agents/skills", ".claude/skills", "~/.copilot/skills", "~/.agents/skills"],
    commands: [".claude/commands"],
    agents: ["~/.copilot/agents", ".github/agents", ".claude/agents"],
  },
  signs: [".github/agents", ".github/skills", ".github/plugin", ".github/copilot-instructions.md"],
  namesakes: "first wins",
  loadsByReading: false,
  builtInWorkers: [DEFAULT_WORKER, "code-review", "explore", "research", "security-review", "task"],
  bundledSkills: bundled({
    "customize-cloud-agent": "Set up the environment of the Copilot cloud agent with copilot-setup-steps.yml.",
    "github-pr-media": "Upload an image or video and embed it in a GitHub pull request.",
  }),
  builtInCommands: [],
  alsoShips: { agents: ["rubber-duck"] },
  rejectsLooseYaml: () => true,
  addedFolders: (files, read) => [
    ...enabledPlugins(files, read),
    ...foldersNamedIn(files, read(USER_SETTINGS)?.skillDirectories),
  ],
  open: (context) => ({
    list: (found) =>
      listingOf(found, context.workspace.files, stringsOf(context.settings(USER_SETTINGS)?.disabledSkills)),
    register,
    grant: (type, occasion) => ({ ...grantOf(type, occasion), canStart }),
    ruleFiles: () => withImports(context.workspace, asRules(ruleFiles(context))),
    equip: equipmentOf,
    advice: {
      declare: declareToolList(CLOSED_TOOLS),
      closeMenu: (type) => closeToolList(type, "skill", CLOSED_TOOLS, ".github/agents/worker.agent.md"),
      closing: (agent) => closingToolList(agent, "skill"),
      loadSkills: ({ agent }, skills) =>
        agent ? addPreloads(agent, skills) : `Launch ${code(DEFAULT_WORKER)}, which has \`skill\`.`,
      delegate: (type) => addToToolList(type, "agent", DEFAULT_WORKER),
    },
    ignoredSettings,
  }),
};

function enabledPlugins(files: Files, read: ReadSettings): AddedFolder[] {
  const settings = read(USER_SETTINGS);
  return entriesOf(settings?.enabledPlugins).flatMap(([id, isEnabled]) => {
    const { plugin, market = "" } = parsePluginId(id) ?? {};
    if (!plugin || isEnabled !== true) return [];
    const live = livePluginFolder(files, read, valueAt(settings, "extraKnownMarketplaces", market), plugin);
    return [{ plugin, folder: live ?? `~/.copilot/installed-plugins/${market}/${plugin}` }];
  });
}

function register(found: Found<Agent>): Registration {
  if (isToml(found)) return NOT_MARKDOWN;
  if (found.definition.fields.tools === null) return { refused: "its `tools` is blank" };
  const name = withPluginPrefix(found, found.definition.name);
  return copilot.builtInWorkers.includes(name) ? BUILT_IN_WINS : registered(found, name, ["description"]);
}

/** `infer` is the former key, with the opposite sense. */
function canStart({ agent }: WorkerType): boolean {
  const fields = agent?.definition.fields;
  return !(switchOf(fields?.[USER_ONLY_KEY]) ?? switchOf(fields?.infer) === false);
}

function grantOf({ agent, name }: WorkerType, { main }: Occasion): Grant {
  if (agent) return customGrant(agent);
  if (main || name === DEFAULT_WORKER) return openGrant();
  const lacks = builtIn(false, name);
  const base = { ...openGrant(), rules: lacks };
  return name === "explore" ? { ...base, inherit: lacks, canLoadSkills: lacks, canDelegate: lacks } : base;
}

function customGrant(agent: Found<Agent>): Grant {
  const { definition, file } = agent;
  const canLoadSkills = listsTool(agent, ["skill"]);
  const line = code(`${RULES_KEY}: true`);
  return {
    declared: hasToolList(agent),
    inherit: canLoadSkills,
    canLoadSkills,
    canDelegate: listsTool(agent, AGENT_TOOL),
    rules: switchOf(definition.fields[RULES_KEY]) ? yes(`${file} has ${line}`) : no(`${file} lacks ${line}`),
    preloads: namesOf(definition.fields.skills),
  };
}

function ruleFiles(context: Context): string[] {
  const { files, document } = context.workspace;
  const isForAll = (globs: unknown): boolean => stringsOf(globs).every((glob) => glob === "**" || glob === "**/*");
  const forAllFiles = (folder: string, ending: string, key: string): string[] =>
    filesUnder(files, folder, ending).filter((file) => isForAll(document(file)?.frontMatter.data[key]));
  const names = ["AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"];
  return [
    ...present(files, ["~/.copilot/copilot-instructions.md"]),
    ...forAllFiles("~/.copilot/instructions", ".instructions.md", "applyTo"),
    ...alongStartPath(context, (at) => [
      ...present(files, names.map(at)),
      ...forAllFiles(at(".github/instructions"), ".instructions.md", "applyTo"),
      ...forAllFiles(at(".claude/rules"), ".md", "paths"),
    ]),
  ];
}

function ignoredSettings(definition: Definition): IgnoredSetting[] {
  if (definition.kind !== "agent") return misspeltUserOnly(definition, TITLE);
  if ("tools" in definition.fields) return [];
  const help = `List the tools that it needs, as in ${code(`tools: [${CLOSED_TOOLS}]`)}.`;
  return [
    ...ignoredOnAgent(definition, ["allowedTools", "disallowedTools"], TITLE, help),
    ...emptyPreloadList(definition, TITLE, help),
  ];
}
