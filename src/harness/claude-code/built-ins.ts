import { bundled } from "../facts.ts";

/** The built-in types that the Agent tool starts. */
export const AGENT_TYPES = ["general-purpose", "Explore", "Plan", "claude", "fork", "statusline-setup"] as const;
/** What `agent()` starts in a workflow when it names no type. The Agent tool does not know it. */
export const WORKFLOW_WORKER = "workflow-subagent";

export const BUNDLED_SKILLS = bundled({
  "claude-api": "Reference for building on the Claude API and Anthropic SDK: models, pricing, tool use, caching.",
  "code-review": "Review the current diff or a pull request for correctness bugs and report the findings.",
  dataviz: "Design a chart, graph, plot or dashboard to visualise data.",
  "fewer-permission-prompts": "Scan transcripts for read-only commands and allowlist them to cut permission prompts.",
  init: "Create a CLAUDE.md file that documents the codebase.",
  "keybindings-help": "Customise keyboard shortcuts and rebind keys in keybindings.json.",
  loop: "Run a prompt or slash command again on a recurring interval.",
  "plugin-authoring": "Write or debug a Claude Code plugin and its hooks.",
  run: "Launch the project's app and drive it to see a change working.",
  "security-review": "Do a security review of the pending changes on the current branch.",
  simplify: "Review changed code for reuse, simplification and efficiency, then apply the cleanups.",
  "update-config": "Configure Claude Code through settings.json: hooks, permissions and environment variables.",
  "workflow-authoring": "Reference for writing a script for the Workflow tool.",
});

export const BUILT_IN_COMMANDS =
  `add-dir advisor agents artifacts auto-mode-setup autocompact autofix-pr background branch btw bug cd chrome clear color
compact config context copy cost design-login desktop diff doctor effort exit export fast feedback focus fork goal
heapdump help hooks ide import insights install-github-app install-slack-app keybindings list-agents login logout mcp
memory mobile model output-style passes permissions plan plugin powerup privacy-settings radio recap release-notes
reload-plugins reload-skills remote-control remote-env rename resume rewind sandbox scroll-speed setup-bedrock
setup-vertex skills stats status statusline stickers stop subtask tasks team-onboarding teleport terminal-setup theme tui
ultrareview upgrade usage usage-credits voice web-setup workflows`.split(/\s/);
