import { isRecord } from "../../model/collections.ts";
import type { Agent, Definition, Skill } from "../../model/definition.ts";
import { looseLineOf } from "../../model/definition.ts";
import { childOf } from "../../model/paths.ts";
import type { IgnoredSetting } from "../../model/scope.ts";
import { code } from "../../model/wording.ts";
import { addToMap } from "../../parse/field-edits.ts";
import { appendJson } from "../../parse/json-edit.ts";
import type { Adapter, Advice, Context, Found, Listing, ReadSettings, Registration, WorkerType } from "../adapter.ts";
import {
  bundled,
  incomplete,
  isInHiddenFolder,
  isToml,
  NOT_MARKDOWN,
  notASkill,
  offMenu,
  onMenu,
  tooDeep,
} from "../facts.ts";
import { ignoredOnAgent, ignoredUserOnly } from "../ignored-keys.ts";
import { foldersNamedIn, type Layers, readLayers } from "../layers.ts";
import { entriesOf, textOf, valueAt } from "../values.ts";
import { equipmentOf } from "./equipment.ts";
import { agentLayers, allowsNesting, grantOf, PRIMARY_AGENTS } from "./grant.ts";
import { ruleFiles } from "./rules.ts";

const TITLE = "OpenCode";
const USER_FOLDER = "~/.config/opencode";
const MODES = ["subagent", "primary", "all"];
const COLOR = /^(?:#[0-9a-fA-F]{6}|primary|secondary|accent|success|warning|error|info)$/;
const CLOSING_LINE = "permission: {skill: deny}";

export const opencode: Adapter = {
  id: "opencode",
  title: TITLE,
  versions: { oldest: "1.19.5", newest: "1.19.5" },
  measured: true,
  folders: {
    skills: [
      ...[".opencode", "~/.opencode", USER_FOLDER].flatMap((base) => [`${base}/skills`, `${base}/skill`]),
      ...[".claude", ".agents", "~/.claude", "~/.agents"].map((base) => `${base}/skills`),
    ],
    commands: [".opencode/commands", ".opencode/command"],
    agents: ["~/.opencode", ".opencode", USER_FOLDER].flatMap((base) => [`${base}/agents`, `${base}/agent`]),
  },
  signs: [".opencode", "opencode.json", "opencode.jsonc"],
  namesakes: "unknown",
  loadsByReading: false,
  builtInWorkers: ["general", "explore"],
  bundledSkills: bundled({ "customize-opencode": "Edit OpenCode's own configuration, agents, skills and plugins." }),
  builtInCommands: [],
  alsoShips: { agents: ["build", "plan"] },
  // It repairs a value that has a colon in it, and nothing else.
  rejectsLooseYaml: (definition, problem) =>
    problem.fault === "duplicate-key" || !/:.*:/.test(looseLineOf(definition, problem)),
  addedFolders: (files, read) =>
    readConfig(read, [""]).layers.flatMap(({ data }) => foldersNamedIn(files, valueAt(data, "skills", "paths"))),
  open(context) {
    const config = readConfig(context.settings, context.startPath);
    const configured = config.layers.flatMap(({ data }) => entriesOf(data.agent).map(([name]) => name));
    const isEnabled = (name: string): boolean => config.get("agent", name, "disable")?.value !== true;
    return {
      list: listingOf,
      register: (found) => register(found, config),
      grant: (type, occasion) => grantOf(type, occasion, config),
      ruleFiles: () => ruleFiles(context, config),
      equip: (type) => equipmentOf(type, config, (tool) => permit(type, `${tool}: allow`, { [tool]: "allow" })),
      advice: adviceFor(config, context),
      ignoredSettings: (definition) => ignoredSettings(definition, config),
      configuredWorkers: configured.filter((name) => !PRIMARY_AGENTS.includes(name) && isEnabled(name)),
      expands: "@path",
    };
  },
};

function readConfig(read: ReadSettings, startPath: readonly string[]): Layers {
  const inProject = startPath.flatMap((folder) => [folder, childOf(folder, ".opencode")]).reverse();
  const files = ["~/.opencode", ...inProject, USER_FOLDER].flatMap((folder) =>
    ["opencode.jsonc", "opencode.json"].map((name) => childOf(folder, name)),
  );
  return readLayers(read, [...files, `${USER_FOLDER}/config.json`]);
}

function listingOf(found: Found<Skill>): Listing {
  const { definition, file } = found;
  const { kind, name, description } = definition;
  if (kind === "command") return notASkill(name);
  // Hidden folders are entered only among other harnesses' skills.
  if (isInHiddenFolder(found) && file.includes("opencode/skill")) return tooDeep(name, found);
  const unlisted = description ? undefined : { ...offMenu(name, `${file} has no \`description\``), loadable: true };
  return incomplete(found, ["name"]) ?? unlisted ?? onMenu(name, found);
}

/** What is wrong with a value, most often one written for Claude Code. */
function faultIn({ tools, color, mode }: Definition["fields"]): string | undefined {
  if (tools !== undefined && !isRecord(tools)) return "its `tools` is not a map";
  if (color !== undefined && !COLOR.test(textOf(color))) return "its `color` is neither #rrggbb nor a theme's colour";
  return mode === undefined || MODES.includes(textOf(mode)) ? undefined : `its \`mode\` is none of ${MODES.join(", ")}`;
}

function register(found: Found<Agent>, config: Layers): Registration {
  if (isToml(found)) return NOT_MARKDOWN;
  const { fields } = found.definition;
  const fault = faultIn(fields);
  if (fault) return { refused: `${fault}, which stops ${TITLE} with a config error` };
  const name = textOf(fields.name) || (/\/agents?\/(.*)\.md$/.exec(found.file)?.[1] ?? found.pathName);
  const disabled = agentLayers({ name, agent: found }, config).get("disable");
  return disabled?.value === true ? { refused: `${disabled.file} disables it` } : { name };
}

function permit({ agent, name }: WorkerType, yaml: string, permission: object): string {
  if (!agent || agent.inSettings)
    return `Add ${code(`"agent": ${JSON.stringify({ [name]: { permission } })}`)} to opencode.json.`;
  return "permission" in agent.definition.fields
    ? `Write ${code(yaml)} under \`permission\` in ${agent.file}.`
    : `Add ${code(`permission: {${yaml}}`)} to ${agent.file}.`;
}

const adviceFor = (config: Layers, { workspace }: Context): Advice => ({
  declare: `Write ${code(CLOSING_LINE)}, or \`allow\` to keep the menu.`,
  closeMenu: (type) => permit(type, "skill: deny", { skill: "deny" }),
  closing({ definition: { document, fields, entry, name } }) {
    // An agent of another mode is also one that people talk to.
    if (fields.mode !== "subagent" || valueAt(fields.permission, "skill") !== undefined) return undefined;
    if (!entry) return addToMap(document, "permission", "skill", "deny");
    const { file, text } = workspace.document(entry.file) ?? {};
    if (!file || !text || valueAt(workspace.settings(file), "agent", name) === undefined) return undefined;
    if (typeof fields.permission === "string") return undefined;
    const edits = isRecord(fields.permission)
      ? appendJson(text, ["agent", name, "permission"], "deny", "skill")
      : appendJson(text, ["agent", name], { skill: "deny" }, "permission");
    return edits.map((edit) => ({ file, ...edit }));
  },
  loadSkills(type, skills) {
    const allowed = skills.map((skill) => [skill, "allow"]);
    const yaml = `skill: {"*": deny, ${allowed.map((pair) => pair.join(": ")).join(", ")}}`;
    return permit(type, yaml, { skill: Object.fromEntries([["*", "deny"], ...allowed]) });
  },
  delegate(type) {
    const isOffered = grantOf(type, {}, config).canDelegate.value;
    const steps = [
      isOffered ? [] : permit(type, "task: allow", { task: "allow" }),
      allowsNesting(config) ? [] : 'Write `"subagent_depth": 2` in opencode.json.',
    ];
    return steps.flat().join(" ");
  },
});

function ignoredSettings(definition: Definition, config: Layers): IgnoredSetting[] {
  const { fields, kind, name } = definition;
  if (kind !== "agent") {
    if (config.get("permission", "skill", name)?.value === "deny") return [];
    const help = `Add ${code(`"permission": ${JSON.stringify({ skill: { [name]: "deny" } })}`)} to opencode.json.`;
    return ignoredUserOnly(definition, TITLE, help);
  }
  if (["skill", "*"].some((key) => valueAt(fields.permission, key) ?? valueAt(fields.tools, key) === false)) return [];
  const help = `Write ${code(CLOSING_LINE)}.`;
  const found = ignoredOnAgent(definition, ["allowedTools", "disallowedTools"], TITLE, help);
  found.push(...ignoredOnAgent(definition, ["skills"], TITLE, help).map((setting) => ({ ...setting, doubtful: true })));
  const switches = entriesOf(fields.tools);
  if (switches.length > 0 && switches.every(([, isOn]) => isOn === true) && valueAt(fields.tools, "skill") !== true) {
    const message = `On ${TITLE} a \`tools\` map that only says \`true\` restricts nothing, so ${code(name)} keeps every tool`;
    found.push({ key: "tools", message, help: 'Put `"*": false` first in the map.', doubtful: true });
  }
  return found;
}
