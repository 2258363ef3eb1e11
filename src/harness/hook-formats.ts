import { claudeCodeHook } from "./claude-code/hook.ts";
import { codexHook } from "./codex/hook.ts";
import { copilotHook } from "./copilot/hook.ts";
import { cursorHook } from "./cursor/hook.ts";
import type { HookFormat } from "./hook-events.ts";
import { opencodeHook } from "./opencode/hook.ts";

/** The first that recognises an event reads it. Claude Code is last, since three others borrow its keys. */
export const HOOK_FORMATS: readonly HookFormat[] = [cursorHook, opencodeHook, codexHook, copilotHook, claudeCodeHook];
