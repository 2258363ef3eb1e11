import type { Agent, Definition } from "../../model/definition.ts";
import type { Files } from "../../model/files.ts";
import type { IgnoredSetting } from "../../model/scope.ts";
import { code } from "../../model/wording.ts";
import type { Adapter, AddedFolder, Context, Found, ReadSettings, Registration } from "../adapter.ts";
import { addPreloads, BUILT_IN_WINS, bundled, isToml, NOT_MARKDOWN, registered, withPluginPrefix } from "../facts.ts";
import { emptyPreloadList, ignoredOnAgent, misspeltUserOnly } from "../ignored-keys.ts";
import { foldersNamedIn } from "../layers.ts";
import { livePluginFolder, parsePluginId } from "../marketplace.ts";
import { alongStartPath, asRules, filesUnder, present } from "../rule-files.ts";
import { withImports } from "../rule-imports.ts";
import { addToToolList, closeToolList, closingToolList, declareToolList } from "../tool-list.ts";
import { entriesOf, stringsOf, valueAt } from "../values.ts";
import { equipmentOf } from "./equipment.ts";
import { DEFAULT_WORKER, grantOf } from "./grant.ts";
import { listingOf, USER_SETTINGS } from "./listing.ts";

const TITLE = "Copilot CLI";
const CLOSED_TOOLS = "read, search, edit, execute";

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
    grant: grantOf,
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
