export const HARNESS_IDS = [
  "claude-code",
  "codex",
  "opencode",
  "gemini",
  "copilot",
  "cursor",
  "antigravity",
  "qwen",
  "openclaw",
] as const;

export type HarnessId = (typeof HARNESS_IDS)[number];
