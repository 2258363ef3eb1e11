import { createSiteFinder } from "../../src/analysis/sites/index.ts";
import { loadWorkspace } from "../../src/workspace/load.ts";
import { agent, memory, skill } from "../support/project.ts";

export const HOST = ".claude/skills/harbour/SKILL.md";

export const withHost = (body: string, others: Record<string, string> = {}, extra = "") => ({
  ...skill("harbour", "Plan a day in the harbour.", body, extra),
  ...agent("tide-reader", "", "Read the tide table."),
  ...agent("wind-reader", "", "Read the wind gauge."),
  ...others,
});

export function open(files: Record<string, string>) {
  const workspace = loadWorkspace(memory(files));
  return { workspace, finder: createSiteFinder(workspace) };
}

export const sitesOf = (body: string, others: Record<string, string> = {}, extra = "") =>
  open(withHost(body, others, extra)).finder.all();

export const briefsOf = (site) => site.launches.flatMap((launch) => launch.briefs);

export const TASK = "Count the boats in the north basin.";
export const fence = (text: string, info = "") => `\`\`\`${info}\n${text}\n\`\`\``;

/** Each way of writing down a launch whose brief is TASK: body, kind of site, form of brief. */
export const FORMS: Record<string, [string, string, string]> = {
  "keyword call": [fence(`Agent(\n  prompt="${TASK}",\n  subagent_type="general-purpose"\n)`), "call", "string"],
  "object call": [fence(`Task({ subagent_type: 'Explore', prompt: \`${TASK}\` })`, "js"), "call", "string"],
  "triple quotes": [fence(`Task(subagent_type="Explore", prompt="""\n${TASK}\n""")`, "python"), "call", "string"],
  "positional call": [fence(`Task("${TASK}")`), "call", "string"],
  "Codex call": [fence(`spawn_agent(agent_type="worker", message="${TASK}")`), "call", "string"],
  "Codex call as YAML": [fence(`spawn_agent:\n  model: small\n  message: |\n    ${TASK}`), "call", "yaml-block"],
  "quote after settings": [
    `Delegate the count to a subagent. Limits:\n\n- \`--max 4\` boats\n\n> ${TASK}`,
    "block",
    "quote",
  ],
  "quote after a task that names results": [`Hand the result listing to a subagent:\n\n> ${TASK}`, "block", "quote"],
  JSON: [fence(`{\n  "subagent_type": "Explore",\n  "prompt": "${TASK}"\n}`, "json"), "call", "string"],
  YAML: [fence(`Task:\n  subagent_type: Explore\n  prompt: |\n    ${TASK}\n  model: haiku`), "call", "yaml-block"],
  tag: [`<Task>\nsubagent_type: Explore\nprompt: |\n  ${TASK}\n</Task>`, "call", "yaml-block"],
  "prompt above its call": [
    `Launch a subagent.\n\n**Prompt:**\n\n${fence(TASK)}\n\n${fence("Task tool:\n  subagent_type: Explore\n  prompt: {the prompt above}")}`,
    "call",
    "fence",
  ],
  "XML parameters": [
    fence(
      `<invoke name="Task">\n<parameter name="subagent_type">Explore</parameter>\n<parameter name="prompt">\n${TASK}\n</parameter>\n</invoke>`,
    ),
    "call",
    "fence",
  ],
  bullets: [`- Use the Task tool with subagent_type="Explore"\n- Prompt: |\n  ${TASK}`, "call", "yaml-block"],
  "fence after prose": [`Spawn a subagent with this prompt:\n\n${fence(TASK, "text")}`, "block", "fence"],
  "tilde fence in a step": [
    `1. Look outside.\n2. Launch one sub-agent:\n\n   ~~~\n   ${TASK}\n   ~~~\n3. Go home.`,
    "block",
    "fence",
  ],
  "fence after a table": [
    `Spawn two subagents.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n**Prompt:**\n\n${fence(TASK)}`,
    "block",
    "fence",
  ],
  "fence in the next section": [
    `## Go\n\nDispatch a subagent.\n\n## Prompt template\n\n${fence(TASK)}`,
    "block",
    "fence",
  ],
  "fence under a role": [`## Go\n\nSpawn two agents.\n\n### Judge 1\n\n${fence(`${TASK}`)}`, "block", "fence"],
  "heading as directive": [`## Launch the counting agent\n\nGive it this task:\n\n${fence(TASK)}`, "block", "fence"],
  "described, with its prompt": [`Each worker receives this prompt:\n\n> ${TASK}`, "block", "quote"],
  "prompt in a tag": [`Spawn a subagent with this prompt:\n\n<prompt>\n${TASK}\n</prompt>`, "block", "fence"],
  "indented prompt": [`Create a subagent with the following prompt:\n\n    ${TASK}`, "block", "fence"],
  "plain paragraph": [`Spawn a Task with this prompt:\n\n${TASK}`, "block", "prose"],
  backticks: [`Spawn a subagent with the prompt \`${TASK}\``, "block", "string"],
  "numbered worker": [`Launch two agents.\n\n### Agent 1: Boats\n\n${TASK}\n\n### Afterwards`, "block", "prose"],
  "name, then prompt": [fence(`Task(Explore, "${TASK}")`), "call", "string"],
  "label alone": [`**Subagent prompt:**\n\n> ${TASK}`, "block", "quote"],
  "type in the sentence": [
    `Dispatch a subagent with \`subagent_type: "Explore"\`.\n\n**Subagent prompt:** send these words:\n\n> ${TASK}`,
    "block",
    "quote",
  ],
  "fence under a key": [
    `Use the Task tool:\n\n- subagent_type: Explore\n- prompt:\n  ~~~\n  ${TASK}\n  ~~~`,
    "block",
    "fence",
  ],
  quote: [`Hand the count to a subagent. Send it:\n\n> ${TASK}`, "block", "quote"],
  "quote marks": [`Then spawn **tide-reader**: "${TASK}" Wait for it.`, "block", "string"],
  "typographic quotes": [`Launch a subagent with the prompt “${TASK}”`, "block", "string"],
  "quoted paragraph": [`Spawn an agent:\n\n"${TASK}"`, "block", "string"],
  "hard wrap and upper case": [`SPAWN A FRESH\nSUBAGENT WITH THIS\nPROMPT:\n\n> ${TASK}`, "block", "quote"],
  "variable in code": [
    `Spawn two agents.\n\n${fence(`COUNT_PROMPT = """\n${TASK}\n"""`, "python")}`,
    "block",
    "string",
  ],
  pseudocode: [fence(`for each basin:\n  Spawn subagent:\n    "${TASK}"`), "block", "string"],
  list: [`Launch three agents. Each agent should:\n\n- ${TASK}`, "block", "prose"],
  "claude -p": [
    fence(`timeout 60 claude -p "${TASK}" \\\n  --allowedTools "Read Grep Glob Bash Edit Write Agent Skill"`, "bash"),
    "cli",
    "shell-argument",
  ],
  "here-document": [fence(`codex exec - <<'EOF'\n${TASK}\nEOF`, "sh"), "cli", "heredoc"],
  pipe: [fence(`echo '${TASK}' | gemini -p -`, "bash"), "cli", "shell-argument"],
  "prompt file": [fence(`cat > "$JOB" <<EOF\n${TASK}\nEOF\ncodex exec - < "$JOB"`, "bash"), "cli", "heredoc"],
  "indented command": [`Run:\n\n    claude -p "${TASK}"`, "cli", "shell-argument"],
  "command run on loading": [`!\`claude -p "${TASK}"\``, "cli", "shell-argument"],
  "shelling out": [`Shell out to \`codex exec "${TASK}"\`.`, "cli", "shell-argument"],
  "Codex over MCP": [fence(`mcp__codex__codex:\n  model: big\n  prompt: |\n    ${TASK}`), "call", "yaml-block"],
  "OpenClaw call": [fence(`sessions_spawn({ task: "${TASK}", label: "count" })`, "js"), "call", "string"],
  "OpenClaw command": [fence(`openclaw agent --local --message "${TASK}"`, "bash"), "cli", "shell-argument"],
  "Qwen Code call": [fence(`agent({ subagent_type: "Explore", prompt: "${TASK}" })`, "js"), "call", "string"],
  "Qwen Code command": [fence(`qwen -p "${TASK}"`, "bash"), "cli", "shell-argument"],
  "tool as a key": [fence(`{"tool":"Task","prompt":"${TASK}"}`, "json"), "call", "string"],
  "untyped call in Python": [fence(`Task(description="count", prompt="${TASK}")`, "python"), "call", "string"],
  "type in brackets": [fence(`Task(tide-reader): "${TASK}"`), "call", "string"],
  "sent to a worker": [`Send this to each worker:\n\n${fence(TASK)}`, "block", "fence"],
  "given to an agent": [`Give the agent these instructions:\n\n${fence(TASK)}`, "block", "fence"],
  "told to a subagent": [`Tell a subagent:\n\n> ${TASK}`, "block", "quote"],
  "a helper": [`Delegate this to a helper:\n\n> ${TASK}`, "block", "quote"],
  "its prompt": [`A subagent does the counting. Its prompt:\n\n${fence(TASK)}`, "block", "fence"],
  "single quote marks": [`Spawn a subagent: '${TASK}'`, "block", "string"],
  "run in after a colon": [`Spawn a subagent with the prompt: ${TASK}`, "block", "prose"],
  "a step among commands": [fence(`git pull\nDispatch tide-reader agent: "${TASK}"`, "bash"), "block", "string"],
  "a step with an aside's word": [`## Step 2: Find pitfalls\n\nSpawn a subagent:\n\n> ${TASK}`, "block", "quote"],
  "order and string in a fence": [
    `Launch two agents:\n\n${fence(`Launch an agent (subagent_type: Explore) with prompt:\n"${TASK}"`)}`,
    "call",
    "string",
  ],
  "behind npx": [fence(`npx -y @anthropic-ai/claude-code@latest -p "${TASK}"`, "bash"), "cli", "shell-argument"],
  "prompt to spawn with": [`Use this prompt to spawn an agent:\n\n${fence(TASK)}`, "block", "fence"],
  "inline command": [`Run \`opencode run "${TASK}"\` and wait.`, "cli", "shell-argument"],
};

export const ORDERS = [
  "Spawn a background subagent to count the boats.",
  "If the basin is large, delegate the count to a sub-agent.",
  "Use a Haiku agent to count the boats.",
  "Read the chart, then launch 3 parallel agents to count the boats.",
  "Count the boats in a separate subagent.",
  "Give each basin to its own subagent.",
  "You MUST dispatch a subagent for each basin.",
  "Spin up an agent that counts the boats.",
  "Use the Task tool to count the boats.",
  "Run #tool:runSubagent to count the boats.",
  "If no chart exists, spawn a subagent to draw one.",
  "Do not count them yourself; spawn a subagent to do it.",
  "Invoke the matching survey agent.",
  "Spawn agent **B1: Boats** to count them.",
  "Use a second agent to count the boats.",
  "Survey the basins (spawn two agents for the big ones).",
  "Call the small model via `spawn_agent` to count the boats.",
  "When sub-agents are available, run these side by side.",
  "Spawn 2–3 agents to count the boats.",
  "Have a subagent count the boats.",
  "Ask another agent to count the boats.",
  "Spawn a worker to count the boats.",
  "Run one agent per basin.",
  "Create a subagent for each basin.",
  "Count the boats with a subagent.",
  "If the basin is full, check the count via a Haiku agent.",
  "Each basin must be counted by a fresh subagent.",
  "A fresh subagent should count the boats.",
  "At dawn, conduct a count using the `chart-checker` subagent.",
  "Emit two Agent calls to count the boats.",
  "Use the chart-checker agent to look for wrecks.",
];

/** Text that speaks of workers and launches none. */
export const NOT_SITES: Record<string, string> = {
  negation: "Do not spawn a subagent for this.",
  "negated series": "Never edit files, run tests or launch agents.",
  "no worker": "Launch no subagents.",
  description: "The planner spawns a subagent for each basin.",
  "someone else's mood": "Skills can read files and spawn subagents to help.",
  passive: "You are spawned by the harbour skill as a subagent.",
  "another verb's object": "Run the tests and cancel the parallel subagents.",
  "a noun": "Dispatch is slow with many subagents; see `prompts/speed.md`.",
  "a prompt about agents": `Use this prompt to write agent files:\n\n${fence(TASK)}`,
  question: "Spawn a subagent for this?",
  "another worker": "Launch four workers for the queue, and dispatch events to them.",
  "another noun": "Launch the agent dashboard and use the agent SDK.",
  definition: "Create a subagent that reviews code.",
  argument: "Pass the resolved path to any subagent.",
  "argument of a call": 'Pass `model: "opus"` in the `Agent(subagent_type="tide-reader")` call.',
  "quoted speech": 'The user may say "spawn a subagent to count the boats".',
  "example tag": "<example>\nSpawn a subagent to count the boats.\n</example>",
  comment: "<!--\nSpawn a subagent to count the boats.\n-->",
  "example section": `## Example session\n\n${fence(`Task(subagent_type="Explore", prompt="${TASK}")`)}`,
  "list of bans": "**Never:**\n\n- Dispatch subagents for small jobs",
  tip: "## Tips\n\n- Use subagents for big harbours",
  framework: fence('crew = Agent(name="pilot", prompt="Steer the ship into port")', "python"),
  diagram: fence('digraph { "Dispatch tide-reader subagent" -> done }', "dot"),
  "other commands": fence(
    'claude mcp add tides\ncodex login\n# claude -p "count the boats"\necho "try claude -p later"',
    "bash",
  ),
  "banned command": 'Never run `claude -p "count the boats"` here.',
  "a library's task": fence('task("count the boats again", 3)', "ts"),
  "failure modes": "## Failure modes\n\n### Counting alone\n\nLaunch a subagent to count the boats.",
  "a worker of a machine": "Spawn a worker for each CPU core.",
  "a helper script": "Spawn no subagents. Delegate to the shipped helper.",
  "a feature": "- Spawns a subagent for each basin",
  "another recipient": `Send this to each customer:\n\n${fence(TASK)}`,
  "another agent": "Start the ssh agent, then ask the support agent for a refund.",
  "workers in general": "Delegate work to specialized subagents.",
  "the tools at hand": "Use the shell and subagent tools.",
  "a table of contents": "## Contents\n\n- Spawn a subagent to count the boats",
  "what the tool does": "1. Task tool spawns subagent, which counts",
  "a design": "1. Split into sub-agents.",
  "a wrong call": fence(`# WRONG: too slow\nTask(subagent_type="Explore", prompt="${TASK}")`),
  "a skill": "Delegate to `chart-drawing`.",
};
