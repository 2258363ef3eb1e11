import { isRecord } from "../../model/collections.ts";
import { type Agent, type Definition, looseLineOf } from "../../model/definition.ts";
import type { Adapter, Folders, Found, Registration } from "../adapter.ts";
import { bundled, isToml, NOT_MARKDOWN } from "../facts.ts";
import { foldersNamedIn } from "../layers.ts";
import { entriesOf, textOf, valueAt } from "../values.ts";
import { adviceFor, permit } from "./advice.ts";
import { agentLayers, agentTables, type Config, disablingFile, readConfig, USER_FOLDER } from "./config.ts";
import { equipmentOf } from "./equipment.ts";
import { BUILT_IN_WORKERS, grantOf, PRIMARY_AGENTS } from "./grant.ts";
import { ignoredSettings } from "./ignored.ts";
import { listingOn1, listingOn2 } from "./listing.ts";
import { ruleFiles } from "./rules.ts";
import { isVersion2, VERSION_1, VERSION_2, versionIn } from "./versions.ts";

const MODES = ["subagent", "primary", "all"];
const EFFECTS = ["allow", "ask", "deny"];
const COLOR = /^(?:#[0-9a-fA-F]{6}|primary|secondary|accent|success|warning|error|info)$/;

const BUNDLED_IN_1 = bundled({
  "customize-opencode": "Edit OpenCode's own configuration, agents, skills and plugins.",
});
const BUNDLED_IN_2 = bundled({
  opencode: "Answer questions on OpenCode itself: its configuration, plugins, SDK and migration from version 1.",
  report: "Publish a bug of the OpenCode program itself to its tracker, with diagnostics.",
});

/** @param own OpenCode's own folders. */
const foldersIn = (own: readonly string[]): Folders => ({
  skills: [
    ...own.flatMap((base) => [`${base}/skills`, `${base}/skill`]),
    ...[".claude", ".agents", "~/.claude", "~/.agents"].map((base) => `${base}/skills`),
  ],
  commands: [".opencode/commands", ".opencode/command"],
  agents: own.flatMap((base) => [`${base}/agents`, `${base}/agent`]),
});

export const opencode: Adapter = {
  id: "opencode",
  title: "OpenCode",
  versions: { oldest: VERSION_1, newest: VERSION_2 },
  measured: true,
  folders: foldersIn(["~/.opencode", ".opencode", USER_FOLDER]),
  signs: [".opencode", "opencode.json", "opencode.jsonc"],
  namesakes: "unknown",
  loadsByReading: false,
  builtInWorkers: BUILT_IN_WORKERS,
  bundledSkills: [...BUNDLED_IN_1, ...BUNDLED_IN_2],
  builtInCommands: [],
  alsoShips: { agents: ["build", "plan"] },
  // It repairs a value that has a colon in it, and nothing else.
  rejectsLooseYaml: (definition, problem) =>
    problem.fault === "duplicate-key" || !/:.*:/.test(looseLineOf(definition, problem)),
  addedFolders: (files, read) =>
    readConfig(read, [""]).layers.flatMap(({ data }) =>
      foldersNamedIn(files, valueAt(data.skills, "paths") ?? data.skills),
    ),
  versionIn,
  at: (version) =>
    isVersion2(version)
      ? {
          versions: { oldest: VERSION_2, newest: VERSION_2 },
          folders: foldersIn([".opencode", USER_FOLDER]),
          bundledSkills: BUNDLED_IN_2,
          namesSkillsByFolder: true,
        }
      : { versions: { oldest: VERSION_1, newest: VERSION_1 }, bundledSkills: BUNDLED_IN_1 },
  open(context) {
    const config = readConfig(context.settings, context.startPath, isVersion2(context.version));
    const configured = config.layers.flatMap(({ data }) =>
      agentTables(config).flatMap((table) => entriesOf(data[table]).map(([name]) => name)),
    );
    const isEnabled = (name: string): boolean =>
      !disablingFile(agentLayers({ name, agent: undefined }, config), config);
    return {
      list: config.is2 ? listingOn2 : listingOn1,
      register: (found) => register(found, config),
      grant: (type, occasion) => grantOf(type, occasion, config),
      ruleFiles: () => ruleFiles(context, config),
      equip: (type) => equipmentOf(type, config, (tool) => permit(type, config, tool, "allow")),
      advice: adviceFor(config, context.workspace),
      ignoredSettings: (definition) => ignoredSettings(definition, config, context.isVersionStated),
      configuredWorkers: configured.filter((name) => !PRIMARY_AGENTS.includes(name) && isEnabled(name)),
      expands: config.is2 ? undefined : "@path",
    };
  },
};

const isPermission = (row: unknown): boolean =>
  ["action", "resource"].every((key) => textOf(valueAt(row, key))) && EFFECTS.includes(textOf(valueAt(row, "effect")));

/** What is wrong with a value, most often one written for Claude Code. */
function faultIn({ tools, color, mode, permissions }: Definition["fields"], { is2 }: Config): string | undefined {
  if (tools !== undefined && !isRecord(tools)) return "its `tools` is not a map";
  if (mode !== undefined && !MODES.includes(textOf(mode))) return `its \`mode\` is none of ${MODES.join(", ")}`;
  if (!is2)
    return color === undefined || COLOR.test(textOf(color))
      ? undefined
      : "its `color` is neither #rrggbb nor a theme's colour";
  const isList = permissions === undefined || (Array.isArray(permissions) && permissions.every(isPermission));
  return isList ? undefined : "its `permissions` is not a list of `{action, resource, effect}`";
}

function register(found: Found<Agent>, config: Config): Registration {
  if (isToml(found)) return NOT_MARKDOWN;
  const { fields } = found.definition;
  const fault = faultIn(fields, config);
  if (fault) return { refused: config.is2 ? fault : `${fault}, which stops OpenCode 1 with a config error` };
  const byPath = /\/agents?\/(.*)\.md$/.exec(found.file)?.[1] ?? found.pathName;
  const name = config.is2 ? byPath : textOf(fields.name) || byPath;
  const file = disablingFile(agentLayers({ name, agent: found }, config), config);
  return file ? { refused: `${file} disables it` } : { name };
}
