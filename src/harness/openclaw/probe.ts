import { isRecord } from "../../model/collections.ts";
import { type ModelRequest, promptOf, toolNamed } from "../model-request.ts";
import { CANARY, CONTROL, DUMMY_KEY, type ProbeRecipe, type StartOptions } from "../probe-recipe.ts";
import { valueAt } from "../values.ts";
import { openclaw } from "./adapter.ts";
import { agentsIn, CONFIG_FILE, type Config, MAIN_AGENT } from "./config.ts";

/** The most children that a session may have. */
const BATCH_SIZE = 20;
const POLICY = ["profile", "allow", "alsoAllow", "deny"];
const AGENT_KEYS = ["id", "skills", ...POLICY.map((key) => `tools.${key}`)];
const SETTINGS = [
  ...[
    "skills.entries.*.enabled",
    "skills.allowBundled",
    "agents.defaults.skills",
    "agents.defaults.subagents.maxSpawnDepth",
  ],
  ...POLICY.flatMap((key) => [`tools.${key}`, `tools.subagents.tools.${key}`]),
  ...AGENT_KEYS.flatMap((key) => [`agents.entries.*.${key}`, `agents.list.*.${key}`]),
];
const ENTRY = /<name>([^<\n]+)<\/name>[\s\S]*?<location>([^<\n]+)<\/location>/g;

/** Each listed skill's file, by its name. */
const menuOf = (request: ModelRequest): Map<string, string> =>
  new Map([...promptOf(request).matchAll(ENTRY)].map(([, name = "", file = ""]) => [name, file]));

const recordAt = (config: Config, ...keys: string[]): object => {
  const value = valueAt(config, ...keys);
  return isRecord(value) ? value : {};
};

/** The copied settings, with the scripted model, a private gateway, and the project as every agent's workspace. */
function configFor(copied: Config, { url, sparePort, project, home }: StartOptions): object {
  const entries = [[MAIN_AGENT, {}] as const, ...agentsIn(copied)].map(([name, entry]) => [
    name,
    { skills: valueAt(entry, "skills"), tools: valueAt(entry, "tools"), workspace: project },
  ]);
  // The control is also the parent, since a worker inherits its parent's limits on tools.
  const control = { default: true, skills: [CANARY], subagents: { allowAgents: ["*"] }, workspace: project };
  const model = { id: "scripted", name: "scripted", contextWindow: 1_000_000, maxTokens: 8_000 };
  return {
    gateway: {
      mode: "local",
      bind: "loopback",
      port: sparePort,
      auth: { mode: "token", token: crypto.randomUUID() },
      controlUi: { enabled: false },
    },
    logging: { file: `${home}/openclaw.log` },
    update: { checkOnStart: false },
    plugins: { enabled: false },
    models: {
      catalogRefresh: { enabled: false },
      providers: { probe: { baseUrl: `${url}/v1`, apiKey: DUMMY_KEY, api: "openai-completions", models: [model] } },
    },
    skills: recordAt(copied, "skills"),
    // Otherwise most tools are found by a search, and are not in the request.
    tools: { ...recordAt(copied, "tools"), toolSearch: false },
    agents: {
      defaults: {
        ...recordAt(copied, "agents", "defaults"),
        workspace: project,
        skipBootstrap: true,
        heartbeat: { every: "0m" },
        model: { primary: "probe/scripted" },
        subagents: {
          ...recordAt(copied, "agents", "defaults", "subagents"),
          maxChildrenPerAgent: BATCH_SIZE,
          maxConcurrent: BATCH_SIZE,
        },
      },
      entries: { ...Object.fromEntries(entries), [CONTROL]: control },
    },
  };
}

export const openclawProbe: ProbeRecipe = {
  adapter: openclaw,
  command: "openclaw",
  npmPackage: "openclaw",

  start: (options) => ({
    // `agent --local` cannot start a worker.
    service: { args: ["gateway", "run"], ready: /\[gateway\] ready/ },
    args: ["agent", "--agent", CONTROL, "--message", options.prompt],
    env: {
      OPENCLAW_NO_RESPAWN: "1",
      OPENCLAW_NO_AUTO_UPDATE: "1",
      OPENCLAW_DISABLE_BONJOUR: "1",
      OPENCLAW_SKIP_CHANNELS: "1",
      OPENCLAW_SKIP_CRON: "1",
    },
    homeSettings: { file: CONFIG_FILE.slice("~/".length), rewrite: (copied) => configFor(copied, options) },
  }),

  // The gateway sets up a database for each agent.
  timeoutSeconds: 600,

  // Without `metadata`, a skill is listed whatever programs or keys it requires.
  allowed: { keys: ["disable-model-invocation", "user-invocable"], settings: { [CONFIG_FILE]: SETTINGS } },
  lockdown: [],
  folders: { skills: "skills" },
  transcripts: ".openclaw/agents",
  batchSize: BATCH_SIZE,

  delegate: ({ agent, brief, label }) => ({
    name: "sessions_spawn",
    input: { task: brief, label, agentId: agent, expectsCompletionMessage: false },
  }),
  hasSpawned: (result) => /"status":\s*"accepted"/.test(result),

  // There is no skill tool: a model reads the file that the menu names.
  load(skill, worker) {
    const path = menuOf(worker).get(skill);
    return path === undefined ? undefined : { name: "read", input: { path } };
  },

  read: (request) => ({
    skills: [...menuOf(request).keys()],
    canLoadSkills: toolNamed(request, "read") !== undefined,
    canDelegate: toolNamed(request, "sessions_spawn") !== undefined,
    subagents: [],
  }),
};
