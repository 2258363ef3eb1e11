import type { Agent, Definition } from "../../model/definition.ts";
import type { Files } from "../../model/files.ts";
import { childOf } from "../../model/paths.ts";
import type { IgnoredSetting } from "../../model/scope.ts";
import { code } from "../../model/wording.ts";
import { addToList, removeFromList } from "../../parse/field-edits.ts";
import type { Adapter, AddedFolder, Advice, Context, Found, ReadSettings, Registration } from "../adapter.ts";
import { addLine, bundled, isToml, NOT_MARKDOWN, registered } from "../facts.ts";
import { ignoredOnAgent, misspeltUserOnly } from "../ignored-keys.ts";
import { foldersNamedIn, type Layers, readLayers } from "../layers.ts";
import { alongStartPath, asRules, filesUnder, present } from "../rule-files.ts";
import { withImports } from "../rule-imports.ts";
import { declareToolList } from "../tool-list.ts";
import { stringsOf, textOf, valueAt } from "../values.ts";
import { grantOf } from "./grant.ts";
import { listingOf } from "./listing.ts";
import { entriesIn, equipmentOf, FOREIGN_NAMES, hasTool, howToGrant, limitsTools, spells } from "./tools.ts";

const TITLE = "Qwen Code";
const MANIFEST = "qwen-extension.json";
const USER_SETTINGS = "~/.qwen/settings.json";
const VALID_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,48}[\p{L}\p{N}]$/u;
const RESERVED_NAMES = ["self", "system", "user", "model", "tool", "config", "default", "main"];
const SHORTEST_PROMPT = 10;

export const qwen: Adapter = {
  id: "qwen",
  title: TITLE,
  versions: { oldest: "0.35.1", newest: "0.35.1" },
  measured: true,
  folders: {
    skills: [".qwen/skills", ".agents/skills", "~/.qwen/skills", "~/.agents/skills"],
    commands: [".qwen/commands", "~/.qwen/commands"],
    agents: [".qwen/agents", "~/.qwen/agents"],
  },
  signs: [".qwen", MANIFEST],
  needsSign: true,
  manifest: MANIFEST,
  namesakes: "first wins",
  loadsByReading: false,
  builtInWorkers: ["general-purpose", "Explore", "fork", "review-agent", "statusline-setup"],
  bundledSkills: bundled({
    "agent-delegation": "Guidance on writing the prompt for a sub-agent or a fork.",
    batch: "Apply one change to many files in parallel.",
    dataviz: "Design a chart, graph, map or dashboard to visualise data.",
    "extension-creator": "Scaffold and test a Qwen Code extension.",
    "goal-draft": "Draft a verifiable goal for the /goal command.",
    loop: "Run a prompt again on a schedule.",
    "qc-helper": "Answer questions on using and configuring Qwen Code.",
    review: "Review local changes, files or a pull request for correctness, security and performance.",
    simplify: "Clean up recently changed code for reuse and efficiency.",
    stuck: "Diagnose a frozen or slow Qwen Code session.",
    "workflow-authoring": "Reference for writing a script for the Workflow tool.",
    "workflow-creator": "Create, edit or save a workflow in .qwen/workflows.",
  }),
  builtInCommands: [],
  // These two run other programs.
  alsoShips: { agents: ["claude-code", "codex"] },
  addedFolders,
  open(context) {
    const inProject = childOf(context.startPath.at(-1) ?? "", ".qwen/settings.json");
    const settings = readLayers(context.settings, [inProject, USER_SETTINGS]);
    return {
      list: (found) => listingOf(found, settings),
      register,
      grant: (type, occasion) => grantOf(type, occasion, settings),
      ruleFiles: () => withImports(context.workspace, asRules(ruleFiles(context, settings))),
      equip: equipmentOf,
      advice: ADVICE,
      ignoredSettings,
    };
  },
};

function addedFolders(files: Files, read: ReadSettings): AddedFolder[] {
  const root = "~/.qwen/extensions";
  const extensions = files.list(root).flatMap(({ name, kind }) => {
    const plugin = kind === "folder" && textOf(read(`${root}/${name}/${MANIFEST}`)?.name);
    return plugin ? [{ folder: `${root}/${name}`, plugin }] : [];
  });
  return [...extensions, ...foldersNamedIn(files, valueAt(read(USER_SETTINGS), "skills", "directories"))];
}

function register(found: Found<Agent>): Registration {
  if (isToml(found)) return NOT_MARKDOWN;
  const { name, document } = found.definition;
  if (found.via === "folder" && !/\/agents\/[^/]+$/.test(found.file)) return { refused: "it lies in a subfolder" };
  if (RESERVED_NAMES.includes(name.toLowerCase())) return { refused: `the name ${code(name)} is reserved` };
  if (!VALID_NAME.test(name))
    return { refused: "its `name` is not 2 to 50 letters and digits, with `-` or `_` between" };
  const prompt = document.text.slice(document.frontMatter.bodyOffset).trim();
  if (prompt.length < SHORTEST_PROMPT) return { refused: `its body is shorter than ${SHORTEST_PROMPT} characters` };
  return registered(found, name, ["name", "description"]);
}

function ruleFiles(context: Context, settings: Layers): string[] {
  const { files, document } = context.workspace;
  const chosen = stringsOf(settings.get("context", "fileName")?.value);
  const names = chosen.length > 0 ? chosen : ["QWEN.md", "AGENTS.md"];
  const forAllFiles = (folder: string): string[] =>
    filesUnder(files, folder, ".md").filter((file) => stringsOf(document(file)?.frontMatter.data.paths).length === 0);
  return [
    ...present(files, [...names.map((name) => `~/.qwen/${name}`), ".qwen/QWEN.local.md"]),
    ...alongStartPath(context, (at) => present(files, names.map(at))),
    ...["~/.qwen/rules", ".qwen/rules"].flatMap(forAllFiles),
  ];
}

const isSkillTool = (entry: string): boolean => spells(entry, "skill");

const ADVICE: Advice = {
  declare: declareToolList("read_file, grep_search, glob"),
  closeMenu(type) {
    const { agent } = type;
    const listed = agent && limitsTools(agent.definition) ? entriesIn(agent.definition.fields.tools) : [];
    // An emptied list would give every tool back.
    if (agent && listed.some((entry) => !isSkillTool(entry)))
      return `Remove ${code(listed.find(isSkillTool) ?? "skill")} from \`tools\` in ${agent.file}.`;
    return agent && "disallowedTools" in agent.definition.fields
      ? `Add \`skill\` to \`disallowedTools\` in ${agent.file}.`
      : addLine(type, "disallowedTools: skill", ".qwen/agents/worker.md");
  },
  closing: ({ definition }) =>
    (limitsTools(definition) ? removeFromList(definition.document, "tools", isSkillTool) : undefined) ??
    addToList(definition.document, "disallowedTools", "skill"),
  loadSkills: (type) => howToGrant(type, "skill"),
  delegate: (type) =>
    hasTool(type, "agent").value
      ? "Allow `agent` in the settings, with a `model.maxSubagentDepth` above 1."
      : howToGrant(type, "agent"),
};

function ignoredSettings(definition: Definition): IgnoredSetting[] {
  if (definition.kind !== "agent") return misspeltUserOnly(definition, TITLE);
  if (limitsTools(definition)) return [];
  const { fields, name } = definition;
  const removed = entriesIn(fields.disallowedTools);
  const help = "List what it needs, as in `tools: [read_file, grep_search, glob]`.";
  const found = ignoredOnAgent(definition, ["allowedTools"], TITLE, help);
  if (!removed.some(isSkillTool)) {
    found.push(
      ...ignoredOnAgent(definition, ["skills"], TITLE, help).map((setting) => ({ ...setting, doubtful: true })),
    );
  }
  if (Array.isArray(fields.tools) && fields.tools.length === 0) {
    found.push({ key: "tools", message: `On ${TITLE} \`tools: []\` gives ${code(name)} every tool`, help });
  }
  const kept = removed.flatMap((written) => {
    const meant = FOREIGN_NAMES.get(written);
    return meant && !removed.some((entry) => spells(entry, meant)) ? [{ written, meant }] : [];
  });
  if (kept.length === 0) return found;
  const [written, meant] = [kept.map((each) => code(each.written)), kept.map((each) => code(each.meant))];
  const message = `${TITLE} has no ${written.join(" or ")}, so ${code(name)} keeps ${meant.join(" and ")}`;
  return [...found, { key: "disallowedTools", message, help: `Write ${meant.join(" and ")} in \`disallowedTools\`.` }];
}
