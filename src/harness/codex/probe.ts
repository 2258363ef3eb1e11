import { captures, type ModelRequest, promptOf, toolNamed } from "../model-request.ts";
import { DUMMY_KEY, OPEN_AGENT_DESCRIPTION, type ProbeRecipe } from "../probe-recipe.ts";
import { codex } from "./adapter.ts";
import { asksForNoFork } from "./grant.ts";

const BATCH_SIZE = 20;
/** Enough to reach the body of a skill, and few enough that Codex shows them all. */
const LINES_READ = 200;
const SCOPE_KEYS = [
  "model",
  "skills.include_instructions",
  "skills.bundled.enabled",
  "skills.config",
  "features.shell_tool",
  "features.multi_agent",
  "features.multi_agent_v2.enabled",
  "features.omit_skill_descriptions",
  "agents.enabled",
  "agents.max_depth",
  "project_doc_fallback_filenames",
];

const ENTRY = /^- (\S.*?): .*\(file: (.+)\)$/gm;
const ROOT = /^- `(r\d+)` = `(.+)`$/gm;

/** Each listed skill's name and file. A forked worker has its parent's menu and then its own. */
function menuOf(request: ModelRequest): [name: string, file: string][] {
  return captures(promptOf(request), /<skills_instructions>(.*?)<\/skills_instructions>/gs).flatMap((menu) => {
    const roots = new Map([...menu.matchAll(ROOT)].map(([, alias, folder]) => [alias, folder]));
    return [...menu.matchAll(ENTRY)].map(([, name = "", file = ""]): [string, string] => [
      name,
      file.replace(/^r\d+/, (alias) => roots.get(alias) ?? alias),
    ]);
  });
}

const shellQuoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

export const codexProbe: ProbeRecipe = {
  adapter: codex,
  command: "codex",
  npmPackage: "@openai/codex",

  start({ url, prompt, resume, project }) {
    const overrides = [
      'model_provider="probe"',
      `model_providers.probe={name="probe",base_url="${url}/v1",wire_api="responses",env_key="PROBE_KEY"}`,
      `projects={${JSON.stringify(project)}={trust_level="trusted"}}`,
      `agents.max_concurrent_threads_per_session=${BATCH_SIZE + 1}`,
      // With write access, Codex's sandbox makes mount points such as /tmp/.git, and may leave them behind.
      'sandbox_mode="read-only"',
      "check_for_update_on_startup=false",
      "analytics.enabled=false",
      "features.plugins=false",
    ];
    return {
      args: ["exec", ...(resume ? ["resume", "--last"] : []), prompt, ...overrides.flatMap((line) => ["-c", line])],
      env: { PROBE_KEY: DUMMY_KEY },
    };
  },

  useModel: (name) => ({ args: [`--model=${name}`] }),

  allowed: {
    keys: ["developer_instructions", ...SCOPE_KEYS],
    settings: { ".codex/config.toml": SCOPE_KEYS, "~/.codex/config.toml": SCOPE_KEYS },
  },
  lockdown: ["hooks", "skill_mcp_dependency_install", "shell_snapshot"].flatMap((name) => [
    "-c",
    `features.${name}=false`,
  ]),
  // Codex names a skill after the nearest manifest above it.
  plugins: { folder: ".agents/skills", manifest: ".codex-plugin/plugin.json", holds: ["skill"] },
  folders: { skills: ".agents/skills", agents: ".codex/agents" },
  openAgent: (name) => [
    `${name}.toml`,
    `name = "${name}"\ndescription = "${OPEN_AGENT_DESCRIPTION}"\ndeveloper_instructions = "Do the task."\n`,
  ],
  transcripts: ".codex/sessions",
  batchSize: BATCH_SIZE,

  delegate({ agent, brief, directive, label }, parent) {
    const input = { message: brief, agent_type: agent };
    const fork_turns = asksForNoFork(directive) ? "none" : undefined;
    // The older tool is not declared until the model searches for it, but can be called.
    const namespace = toolNamed(parent, "spawn_agent")?.namespace ?? "multi_agent_v1";
    return {
      name: "spawn_agent",
      namespace,
      input: namespace === "multi_agent_v1" ? input : { ...input, task_name: label, fork_turns },
    };
  },
  hasSpawned: (result) => result.startsWith("{"),

  // There is no skill tool: a model reads the file that the menu names.
  load(skill, worker) {
    const files = menuOf(worker).flatMap(([name, file]) => (name === skill ? shellQuoted(file) : []));
    if (files.length === 0) return undefined;
    const input = { cmd: `head -n ${LINES_READ} -- ${files.join(" ")}`, login: false };
    return toolNamed(worker, "exec")
      ? { name: "exec", input: `text(await tools.exec_command(${JSON.stringify(input)}))` }
      : { name: "exec_command", input };
  },

  read(request) {
    const spawn = toolNamed(request, "spawn_agent");
    return {
      skills: menuOf(request).map(([name]) => name),
      canLoadSkills: toolNamed(request, "exec", "exec_command") !== undefined,
      // Where `spawn_agent` is undeclared, `list_agent_models` comes and goes with it.
      canDelegate: toolNamed(request, "spawn_agent", "list_agent_models") !== undefined,
      subagents: captures(JSON.stringify(spawn?.parameters ?? ""), /(?:roles:|\})\\n([^\\]+): \{\\n/g),
    };
  },
};
