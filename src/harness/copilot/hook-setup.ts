import { HOOK_HALVES } from "../hook-events.ts";
import { entriesFor, type Needs, OR_SAY_SO, type SettingsSetup } from "../hook-setup.ts";

const SHELLS = ["bash", "powershell"];
const EDITS = ["create", "edit", "str_replace_editor", "apply_patch"];

const NEEDS: Needs = {
  userPromptSubmitted: { isolation: [], drift: [] },
  preToolUse: { isolation: ["task", "skill", "view", ...SHELLS], drift: ["task", "skill", ...SHELLS, ...EDITS] },
  postToolUse: { isolation: EDITS, drift: [...SHELLS, ...EDITS] },
};

export const copilotSetup: SettingsSetup = {
  kind: "settings",
  harness: "copilot",
  file: ".github/hooks/briefcheck.json",
  halves: HOOK_HALVES,
  marks: ["hooks", "skills", "agents", "copilot", "copilot-instructions.md"].map((name) => `.github/${name}`),
  preamble: { version: 1 },
  projectVariable: "CLAUDE_PROJECT_DIR",
  entries: (command, halves) =>
    entriesFor(NEEDS, halves, {
      type: "command",
      bash: command + OR_SAY_SO,
      powershell: `${command.replace("$CLAUDE_", "$env:CLAUDE_")}; exit 0`,
    }),
};
