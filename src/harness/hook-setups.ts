import { claudeCodeSetup } from "./claude-code/hook-setup.ts";
import { codexSetup } from "./codex/hook-setup.ts";
import { copilotSetup } from "./copilot/hook-setup.ts";
import type { HookSetup } from "./hook-setup.ts";
import { opencodeSetup } from "./opencode/hook-setup.ts";

export const HOOK_SETUPS: readonly HookSetup[] = [claudeCodeSetup, copilotSetup, codexSetup, opencodeSetup];
