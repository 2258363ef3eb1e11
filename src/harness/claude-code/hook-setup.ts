import { HOOK_HALVES } from "../hook-events.ts";
import { entriesFor, type Needs, OR_SAY_SO, type SettingsSetup } from "../hook-setup.ts";

// Copilot reads Claude Code's settings too, and keeps the name `skill` there.
const DELEGATION = ["Agent", "Task", "SendMessage", "Skill", "skill"];
const CHANGES = ["Bash", "PowerShell", "Write", "Edit", "MultiEdit", "NotebookEdit"];
/** What may hold a task that the user only pointed to. */
const LOOKUPS = ["Read", "WebFetch", "mcp__.*[iI]ssue.*", "mcp__.*[tT]icket.*"];

const NEEDS: Needs = {
  UserPromptSubmit: { isolation: [], drift: [] },
  PreToolUse: { isolation: [...DELEGATION, "Workflow"], drift: [...DELEGATION, ...CHANGES] },
  PostToolUse: {
    isolation: ["Write", "Edit", "MultiEdit", "ExitPlanMode", "AskUserQuestion"],
    drift: [...CHANGES, "ExitPlanMode", "AskUserQuestion", ...LOOKUPS],
  },
  // Every other worker's brief passes through PreToolUse.
  SubagentStart: { isolation: ["workflow-subagent"] },
};

export const claudeCodeSetup: SettingsSetup = {
  kind: "settings",
  harness: "claude-code",
  file: ".claude/settings.json",
  halves: HOOK_HALVES,
  marks: [],
  preamble: {},
  projectVariable: "CLAUDE_PROJECT_DIR",
  entries(command, halves) {
    const hook = { type: "command", command: command + OR_SAY_SO };
    const entries = entriesFor(NEEDS, halves, { hooks: [hook] });
    const watch = (matcher: string, condition: string): unknown =>
      entries.get("PreToolUse")?.push({ matcher, hooks: [{ ...hook, if: `${matcher}(${condition})` }] });
    if (halves.includes("isolation")) watch("Read", "//**/SKILL.md");
    // Drift sees every command already.
    if (!halves.includes("drift")) watch("Bash", "*SKILL.md*");
    return entries;
  },
};
