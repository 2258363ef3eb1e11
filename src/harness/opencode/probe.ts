import { captures, listsAfter, namesInSkillTags, promptOf, toolNamed } from "../model-request.ts";
import { DUMMY_KEY, markdownAgent, type ProbeRecipe } from "../probe-recipe.ts";
import { opencode } from "./adapter.ts";
import { isVersion2 } from "./versions.ts";

const AGENT_KEYS = ["description", "mode", "permission", "permissions", "tools", "disable", "disabled", "hidden"];
const SETTINGS = [
  "permission",
  "permissions",
  "tools",
  "instructions",
  "subagent_depth",
  "experimental.subagent_depth",
  ...AGENT_KEYS.flatMap((key) => [`agent.*.${key}`, `agents.*.${key}`]),
];
const SETTINGS_FILES = ["", ".opencode/", "~/.opencode/", "~/.config/opencode/"]
  .flatMap((folder) => [`${folder}opencode.json`, `${folder}opencode.jsonc`])
  .concat("~/.config/opencode/config.json");

const configFor = (url: string): object => ({
  autoupdate: false,
  share: "disabled",
  snapshot: false,
  model: "probe/scripted",
  small_model: "probe/scripted",
  enabled_providers: ["probe"],
  provider: {
    probe: {
      npm: "@ai-sdk/openai-compatible",
      options: { baseURL: `${url}/v1`, apiKey: DUMMY_KEY },
      models: { scripted: { name: "scripted", tool_call: true } },
    },
  },
});

const ON_VERSION_2: Partial<ProbeRecipe> = {
  // Without --standalone it would start a service that outlives the probe.
  lockdown: ["--standalone", "--auto"],
  delegate: ({ agent, brief, label }) => ({ name: "subagent", input: { description: label, prompt: brief, agent } }),
  load: (id) => ({ name: "skill", input: { id } }),
  read(request) {
    const subagent = toolNamed(request, "subagent");
    return {
      skills: captures(promptOf(request), /<skill>\s*<id>([^<\n]+)<\/id>/g),
      canLoadSkills: toolNamed(request, "skill") !== undefined,
      canDelegate: subagent !== undefined,
      subagents: captures(listsAfter(subagent?.description ?? "", "Available subagents:"), /^- (.+?): /gm),
    };
  },
};

export const opencodeProbe: ProbeRecipe = {
  adapter: opencode,
  command: "opencode",
  npmPackage: "@opencode/cli",

  start: ({ url, prompt, resume }) => ({
    args: ["run", prompt, "--title", "probe", ...(resume ? ["--continue"] : [])],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(configFor(url)),
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      npm_config_offline: "true",
    },
  }),

  allowed: {
    keys: [...AGENT_KEYS, "disable-model-invocation", "metadata"],
    settings: Object.fromEntries(SETTINGS_FILES.map((file) => [file, SETTINGS])),
  },
  // With --auto, a load that a person would be asked to approve goes through. Deny rules still win.
  lockdown: ["--pure", "--auto"],
  folders: { skills: ".opencode/skills", agents: ".opencode/agents" },
  openAgent: (name) => [`${name}.md`, markdownAgent(name, "mode: subagent", "permission: { skill: allow }")],
  transcripts: ".local/share/opencode",
  batchSize: 20,
  at: (version) => (isVersion2(version) ? ON_VERSION_2 : {}),

  delegate: ({ agent, brief, label }) => ({
    name: "task",
    input: { description: label, prompt: brief, subagent_type: agent },
  }),

  load: (name) => ({ name: "skill", input: { name } }),

  read(request) {
    const task = toolNamed(request, "task");
    return {
      skills: namesInSkillTags(promptOf(request)),
      canLoadSkills: toolNamed(request, "skill") !== undefined,
      canDelegate: task !== undefined,
      subagents: captures(listsAfter(task?.description ?? "", "the tools they have access to:"), /^- (.+?): /gm),
    };
  },
};
