import { captures, listsAfter, promptOf, toolNamed } from "../model-request.ts";
import { DUMMY_KEY, markdownAgent, type ProbeRecipe } from "../probe-recipe.ts";
import { claudeCode } from "./adapter.ts";
import { WORKFLOW_WORKER } from "./built-ins.ts";

const SKILLS_HEADING = "The following skills are available for use with the Skill tool:";
const AGENTS_HEADING = "Available agent types for the Agent tool:";
/** "- name", then perhaps " (other name)", then perhaps ": description". */
const ENTRY = /^- (.+?)(?: \([^()\n]*\))?(?:: |:?$)/gm;
const TOOLS_KEY = /^tools:.*(?:\n[ \t-].*)*/m;

const SETTINGS = [
  "permissions.deny",
  "skillOverrides",
  "disableBundledSkills",
  "skillListingMaxDescChars",
  "skillListingBudgetFraction",
  "claudeMdExcludes",
  "model",
  "env.CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH",
  "env.SLASH_COMMAND_TOOL_CHAR_BUDGET",
];

export const claudeCodeProbe: ProbeRecipe = {
  adapter: claudeCode,
  command: "claude",
  npmPackage: "@anthropic-ai/claude-code",

  start: ({ url, prompt, resume, home }) => ({
    args: ["-p", prompt, ...(resume ? ["--continue"] : [])],
    env: {
      CLAUDE_CONFIG_DIR: `${home}/.claude`,
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: DUMMY_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    },
  }),

  useModel: (name) => ({ env: { ANTHROPIC_MODEL: name } }),
  modelVariable: "ANTHROPIC_MODEL",

  allowed: {
    keys: [
      ...["when_to_use", "disable-model-invocation", "user-invocable", "paths", "context", "agent", "model"],
      ...["allowed-tools", "disallowed-tools", "tools", "disallowedTools", "skills", "omitClaudeMd"],
    ],
    settings: {
      ".claude/settings.json": SETTINGS,
      ".claude/settings.local.json": SETTINGS,
      "~/.claude/settings.json": SETTINGS,
    },
  },
  // The copy has no MCP servers, and an agent that is left with no tool does not start.
  adaptAgent: (frontMatter) => frontMatter.replace(TOOLS_KEY, (entry) => entry.replace(/mcp__[\w*-]+/g, "Read")),
  lockdown: [
    "--strict-mcp-config",
    `--settings=${JSON.stringify({ disableAllHooks: true, disableSkillShellExecution: true, apiKeyHelper: "" })}`,
    // A load that a person would be asked to approve is not a refusal. Deny rules still win.
    "--allowedTools=Skill,Workflow",
  ],
  plugins: {
    folder: "~/plugins",
    manifest: ".claude-plugin/plugin.json",
    holds: ["skill", "command", "agent"],
    flag: "--plugin-dir",
  },
  folders: {
    skills: ".claude/skills",
    commands: ".claude/commands",
    workflows: ".claude/workflows",
    agents: ".claude/agents",
  },
  openAgent: (name) => [`${name}.md`, markdownAgent(name)],
  transcripts: ".claude/projects",
  batchSize: 40,

  delegate({ agent, brief, label, inWorkflow }, parent) {
    if (inWorkflow || agent === WORKFLOW_WORKER) {
      const meta = JSON.stringify({ name: label, description: label });
      const options = JSON.stringify(agent === WORKFLOW_WORKER ? {} : { agentType: agent });
      const script = `export const meta = ${meta};\nawait agent(${JSON.stringify(brief)}, ${options});`;
      return { name: "Workflow", input: { script } };
    }
    return {
      name: toolNamed(parent, "Agent", "Task")?.name ?? "Agent",
      input: { description: label, prompt: brief, subagent_type: agent, run_in_background: false },
    };
  },

  load: (skill) => ({ name: "Skill", input: { skill } }),

  hosts: {
    limitsWorkers: ({ kind, fields }) => kind !== "agent" && "disallowed-tools" in fields,
    promptFor: ({ fields }, name) => (String(fields["user-invocable"]) === "false" ? undefined : `/${name}`),
    confirmsLoad: (result, name) =>
      (result.startsWith(`Skill "${name}" `) && result.includes("forked execution")) ||
      result.includes(`Run the "${name}" workflow.`),
  },

  read(request) {
    const text = promptOf(request);
    return {
      skills: captures(listsAfter(text, SKILLS_HEADING), ENTRY),
      canLoadSkills: toolNamed(request, "Skill") !== undefined,
      canDelegate: toolNamed(request, "Agent", "Task") !== undefined,
      subagents: captures(listsAfter(text, AGENTS_HEADING), ENTRY),
    };
  },
};
