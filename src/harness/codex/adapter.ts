import { isRecord } from "../../model/collections.ts";
import type { Agent, Definition } from "../../model/definition.ts";
import type { IgnoredSetting } from "../../model/scope.ts";
import { code } from "../../model/wording.ts";
import { addTomlLine } from "../../parse/field-edits.ts";
import type { Adapter, Advice, Context, Found, Registration } from "../adapter.ts";
import { bundled, isToml, registered } from "../facts.ts";
import { ignoredUserOnly } from "../ignored-keys.ts";
import { alongStartPath, asRules, firstPresent } from "../rule-files.ts";
import { stringsOf, valueAt } from "../values.ts";
import { type Config, enabledPlugins, readConfig } from "./config.ts";
import { asksForNoFork, grantOf } from "./grant.ts";
import { listingOf, optsOut, policyFile, readsBrokenYaml, rejectsLooseYaml } from "./listing.ts";

const TITLE = "Codex";
const HIDES_MENU = "skills.include_instructions = false";
const CLOSING_LINE = code(HIDES_MENU);
const RULE_NAMES = ["AGENTS.override.md", "AGENTS.md"];

export const codex: Adapter = {
  id: "codex",
  title: TITLE,
  versions: { oldest: "0.160.1", newest: "0.177.4" },
  measured: true,
  folders: {
    skills: [".agents/skills", ".codex/skills", "~/.agents/skills", "~/.codex/skills"],
    commands: [],
    agents: [".codex/agents", "~/.codex/agents"],
  },
  signs: [".codex", ".codex-plugin", ".agents/plugins/marketplace.json"],
  namesakes: "both listed",
  mindsByteOrderMark: true,
  loadsByReading: true,
  builtInWorkers: ["default", "explorer", "worker"],
  bundledSkills: bundled({
    imagegen: "Generate or edit raster images such as photos, illustrations and sprites.",
    "openai-docs": "Answer questions on OpenAI products, APIs and Codex from the official documentation.",
    "skill-creator": "Create a new skill or update an existing skill.",
    "skill-installer": "Install skills from a curated list or a GitHub repository.",
  }),
  builtInCommands: [],
  rejectsLooseYaml,
  readsBrokenYaml,
  addedFolders: enabledPlugins,
  open(context) {
    const config = readConfig(context);
    const { files } = context.workspace;
    return {
      list: (found) => listingOf(found, config, context),
      register: (found) => register(found, config),
      configuredWorkers: [...config.roles.keys()],
      startsNoWorker: config.startsNoWorker,
      grant: (type, occasion) => grantOf(type, occasion, config, files),
      ruleFiles: () => asRules(ruleFiles(context, config)),
      advice: adviceFor(config),
      ignoredSettings: (definition) => ignoredSettings(definition, config, context),
      expands: config.forksByDefault ? undefined : "$name",
    };
  },
};

/** An unknown key makes it skip the file. Its own keys are many, so only those of other harnesses are looked for. */
const isForeign = ([key, value]: [string, unknown]): boolean =>
  /[A-Z-]|^(?:dis)?allowed_tools$/.test(key) || ((key === "tools" || key === "skills") && !isRecord(value));

function register(found: Found<Agent>, { roles }: Config): Registration {
  if (!isToml(found)) return { refused: "it is not a TOML file" };
  const { fields, name } = found.definition;
  const [foreign] = Object.entries(fields).find(isForeign) ?? [];
  if (foreign) return { refused: `${TITLE} rejects its key ${code(foreign)}` };
  const role = [...roles].find(([, layer]) => layer?.file === found.file)?.[0];
  return role ? { name: role } : registered(found, name, ["name", "description", "developer_instructions"]);
}

function ruleFiles(context: Context, config: Config): string[] {
  const { files } = context.workspace;
  const inHome = RULE_NAMES.map((name) => `~/.codex/${name}`);
  const names = [...RULE_NAMES, ...stringsOf(config.get("project_doc_fallback_filenames")?.value)];
  return [...firstPresent(files, inHome), ...alongStartPath(context, (at) => firstPresent(files, names.map(at)))];
}

function adviceFor({ forksByDefault }: Config): Advice {
  const unforked = forksByDefault ? ', and spawn it with `fork_turns: "none"`' : "";
  return {
    declare: `Put ${CLOSING_LINE} at the top of its file${unforked}; or write \`true\` to keep the menu.`,
    closeMenu: ({ agent }) =>
      agent
        ? `Put ${CLOSING_LINE} at the top of ${agent.file}${unforked}.`
        : `Define an agent of your own, .codex/agents/closed.toml, with ${CLOSING_LINE}${unforked}.`,
    closing({ definition }) {
      // A forked worker has its parent's menu, whatever its own file says.
      return forksByDefault ? undefined : addTomlLine(definition.document, HIDES_MENU);
    },
    loadSkills: ({ agent }) => agent && `Remove \`shell_tool = false\` from ${agent.file}.`,
    delegate: () => "Write `max_depth = 2` under `[agents]` in .codex/config.toml.",
  };
}

const isEverUnforked = ({ workspace }: Context): boolean =>
  workspace.markdownFiles.some((file) => asksForNoFork(workspace.document(file)?.text ?? ""));

function ignoredSettings(definition: Definition, config: Config, context: Context): IgnoredSetting[] {
  const { file, fields, kind } = definition;
  if (kind !== "agent") {
    const help = `Write \`policy: {allow_implicit_invocation: false}\` in ${policyFile(file)}.`;
    return ignoredUserOnly(definition, TITLE, help).filter(() => !optsOut(file, context));
  }
  const entries = [valueAt(fields, "skills", "config")].flat();
  const closesMenu = valueAt(fields, "skills", "include_instructions") === false;
  const hides = closesMenu || entries.some((entry) => valueAt(entry, "enabled") === false);
  if (hides && config.forksByDefault && !isEverUnforked(context)) {
    const message = `A forked worker keeps its parent's menu, so \`skills\` hides nothing from ${code(definition.name)}`;
    return [{ key: "skills", message, help: 'Spawn it with `fork_turns: "none"`.', doubtful: true }];
  }
  if (closesMenu) return [];
  const folder = entries
    .filter((entry) => valueAt(entry, "enabled") === false)
    .map((entry) => valueAt(entry, "path"))
    .find((path) => typeof path === "string" && !path.endsWith("SKILL.md"));
  if (typeof folder === "string") {
    const message = `${TITLE} ignores a folder in \`skills.config\`, so ${code(folder)} stays on the menu`;
    const help = `Write ${code(`path = ${JSON.stringify(`${folder.replace(/[\\/]$/, "")}/SKILL.md`)}`)}.`;
    return [{ key: "skills", message, help }];
  }
  if (!entries.every((entry) => valueAt(entry, "enabled") === true)) return [];
  const message = "`enabled = true` in `skills.config` is not an allowlist, so every other skill stays on the menu";
  const help = `Write ${CLOSING_LINE}, or give each unwanted skill \`enabled = false\`.`;
  return [{ key: "skills", message, help, doubtful: true }];
}
