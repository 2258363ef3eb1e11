import { type HookFormat, NO_SURROUNDINGS, OTHER } from "../hook-events.ts";

const NOTHING = "{}";

/**
 * Cursor runs the hooks in `.claude/settings.json` with its own events, and may block a call on an empty answer.
 * Its events do not tie a worker to a brief, so nothing is judged: each gets valid JSON that grants nothing.
 */
export const cursorHook: HookFormat = {
  harness: "cursor",
  recognises: (payload) => ["cursor_version", "conversation_id", "workspace_roots"].some((key) => key in payload),
  read: () => ({ action: OTHER, session: "", cwd: "" }),
  write: () => NOTHING,
  silence: NOTHING,
  surroundings: () => NO_SURROUNDINGS,
  filesOfSkill: () => [],
};
