/** The harnesses that can be run against a scripted model. */
export const PROBED_HARNESSES = ["claude-code", "codex", "opencode", "gemini", "copilot", "qwen", "openclaw"] as const;

export type ProbedHarness = (typeof PROBED_HARNESSES)[number];
