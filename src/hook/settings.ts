import type { HookHalf } from "../harness/hook-events.ts";

export const HOOK_HARNESSES = ["claude-code", "copilot"] as const;
export type HookHarness = (typeof HOOK_HARNESSES)[number];

/** The tools for which each half needs an event. An event without tools is needed whole. */
type Needs = Readonly<Record<string, Readonly<Partial<Record<HookHalf, readonly string[]>>>>>;

/** How one harness is told to call the hook. */
export interface HookSettings {
  readonly file: string;
  /** What a new file holds besides its hooks. */
  readonly preamble: Readonly<Record<string, unknown>>;
  /** The entries to add under each event. */
  entries(command: string, halves: readonly HookHalf[]): Map<string, object[]>;
}

const CLAUDE_CODE_CHANGES = ["Bash", "PowerShell", "Write", "Edit", "MultiEdit", "NotebookEdit"];
/** What may hold a task that the user only pointed to. */
const CLAUDE_CODE_LOOKUPS = ["Read", "WebFetch", "mcp__.*[iI]ssue.*", "mcp__.*[tT]icket.*"];
// Copilot reads Claude Code's settings too, and keeps the name `skill` there.
const CLAUDE_CODE_NEEDS: Needs = {
  UserPromptSubmit: { isolation: [], drift: [] },
  PreToolUse: {
    isolation: ["Agent", "Task", "SendMessage", "Skill", "skill"],
    drift: ["Agent", "Task", "SendMessage", "Skill", "skill", ...CLAUDE_CODE_CHANGES],
  },
  PostToolUse: {
    isolation: ["Write", "Edit", "MultiEdit"],
    drift: [...CLAUDE_CODE_CHANGES, "ExitPlanMode", "AskUserQuestion", ...CLAUDE_CODE_LOOKUPS],
  },
};

const COPILOT_EDITS = ["create", "edit", "str_replace_editor", "apply_patch"];
const COPILOT_CHANGES = ["bash", "powershell", ...COPILOT_EDITS];
const COPILOT_NEEDS: Needs = {
  userPromptSubmitted: { isolation: [], drift: [] },
  preToolUse: { isolation: ["task", "skill", "view"], drift: ["task", "skill", ...COPILOT_CHANGES] },
  postToolUse: { isolation: COPILOT_EDITS, drift: COPILOT_CHANGES },
};

function matchers(needs: Needs, halves: readonly HookHalf[]): [event: string, { matcher?: string }][] {
  return Object.entries(needs).map(([event, byHalf]) => {
    const tools = new Set(halves.flatMap((half) => byHalf[half] ?? []));
    return [event, tools.size > 0 ? { matcher: [...tools].join("|") } : {}];
  });
}

const NOT_FOUND = "briefcheck could not be started, so its hook checked nothing";

/** Copilot refuses a call whose hook exits with an error, as it would for a teammate who lacks briefcheck. */
const failingOpen = (command: string): string => `${command} || echo '{"systemMessage":"${NOT_FOUND}"}'`;

function claudeCodeEntries(command: string, halves: readonly HookHalf[]): Map<string, object[]> {
  const hook = { type: "command", command };
  const entries = new Map<string, object[]>(
    matchers(CLAUDE_CODE_NEEDS, halves).map(([event, matcher]) => [event, [{ ...matcher, hooks: [hook] }]]),
  );
  if (halves.includes("isolation")) {
    entries.get("PreToolUse")?.push({ matcher: "Read", hooks: [{ ...hook, if: "Read(//**/SKILL.md)" }] });
  }
  return entries;
}

export const HOOK_SETTINGS: Readonly<Record<HookHarness, HookSettings>> = {
  "claude-code": {
    file: ".claude/settings.json",
    preamble: {},
    entries: (command, halves) => claudeCodeEntries(failingOpen(command), halves),
  },
  copilot: {
    file: ".github/hooks/briefcheck.json",
    preamble: { version: 1 },
    entries(command, halves) {
      const powershell = `${command.replace("$CLAUDE_", "$env:CLAUDE_")}; exit 0`;
      const hook = { type: "command", bash: failingOpen(command), powershell };
      return new Map(matchers(COPILOT_NEEDS, halves).map(([event, matcher]) => [event, [{ ...matcher, ...hook }]]));
    },
  },
};
