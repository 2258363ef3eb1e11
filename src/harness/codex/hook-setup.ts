import { entriesFor, type Needs, type SettingsSetup } from "../hook-setup.ts";

const NEEDS: Needs = {
  UserPromptSubmit: { isolation: [] },
  PreToolUse: { isolation: ["Bash", "spawn_agent", "collaborationspawn_agent"] },
  SubagentStart: { isolation: [] },
};

export const codexSetup: SettingsSetup = {
  kind: "settings",
  harness: "codex",
  file: ".codex/hooks.json",
  halves: ["isolation"],
  marks: [".codex"],
  nextStep: "The hook needs your review: approve it under /hooks in Codex, which until then skips it without a word.",
  preamble: {},
  // Codex reports a hook that cannot start and goes on, so the command needs no fallback.
  entries: (command, halves) => entriesFor(NEEDS, halves, { hooks: [{ type: "command", command }] }),
};
