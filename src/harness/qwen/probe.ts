import { captures, listsAfter, promptOf, toolNamed } from "../model-request.ts";
import { DUMMY_KEY, markdownAgent, type ProbeRecipe } from "../probe-recipe.ts";
import { qwen } from "./adapter.ts";

const HOME_SETTINGS = {
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false },
  memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false },
  // Otherwise it asks the server for the size.
  model: { generationConfig: { contextWindowSize: 1_000_000 } },
};
const SETTINGS = [
  ...["disabled", "defaultDisabled", "enabled", "disabledLevels", "listing"].map((key) => `skills.${key}`),
  ...["permissions.deny", "tools.disabled", "tools.exclude", "model.maxSubagentDepth", "context.fileName"],
];

export const qwenProbe: ProbeRecipe = {
  adapter: qwen,
  command: "qwen",
  npmPackage: "@qwen-code/qwen-code",

  start: ({ url, prompt, resume }) => ({
    args: ["-p", prompt, "--approval-mode", "yolo", "--auth-type", "openai", ...(resume ? ["--continue"] : [])],
    env: {
      OPENAI_API_KEY: DUMMY_KEY,
      OPENAI_BASE_URL: `${url}/v1`,
      OPENAI_MODEL: "scripted",
      QWEN_CODE_SUPPRESS_YOLO_WARNING: "1",
    },
    homeSettings: { file: ".qwen/settings.json", values: HOME_SETTINGS },
  }),

  // A fork opens with it.
  plantedReply: "Understood. Executing directive now.",

  allowed: {
    keys: ["when_to_use", "disable-model-invocation", "user-invocable", "paths", "tools", "disallowedTools"],
    settings: { ".qwen/settings.json": SETTINGS, "~/.qwen/settings.json": SETTINGS },
  },
  lockdown: ["--allowed-mcp-server-names=none"],
  plugins: { folder: "~/.qwen/extensions", manifest: "qwen-extension.json", holds: ["skill"] },
  folders: { skills: ".qwen/skills", commands: ".qwen/commands", agents: ".qwen/agents" },
  openAgent: (name) => [`${name}.md`, markdownAgent(name)],
  transcripts: ".qwen/projects",
  batchSize: 20,

  delegate: ({ agent, brief, label }) => ({
    name: "agent",
    input: { description: label, prompt: brief, subagent_type: agent, run_in_background: false },
  }),

  load: (skill) => ({ name: "skill", input: { skill } }),

  read(request) {
    const text = promptOf(request);
    const agent = toolNamed(request, "agent");
    // The main agent is not told of the tool at first, and gets the types in a message.
    const types = [
      ...captures(agent?.description ?? "", /^- \*\*(.+?)\*\*: /gm),
      ...captures(listsAfter(text, "Agent roster:"), /^- "(.+?)": /gm),
    ];
    return {
      skills: captures(text, /<skill>\n<name>\n(.+)\n<\/name>/g),
      canLoadSkills: toolNamed(request, "skill") !== undefined,
      canDelegate: agent !== undefined,
      subagents: types.filter((type) => !qwen.alsoShips?.agents?.includes(type)),
    };
  },
};
