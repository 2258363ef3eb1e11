import type { HarnessId } from "../model/harness.ts";
import type { Adapter } from "./adapter.ts";
import { antigravity } from "./antigravity/adapter.ts";
import { claudeCode } from "./claude-code/adapter.ts";
import { codex } from "./codex/adapter.ts";
import { copilot } from "./copilot/adapter.ts";
import { cursor } from "./cursor/adapter.ts";
import { gemini } from "./gemini/adapter.ts";
import { openclaw } from "./openclaw/adapter.ts";
import { opencode } from "./opencode/adapter.ts";
import { qwen } from "./qwen/adapter.ts";

export const ADAPTERS: Readonly<Record<HarnessId, Adapter>> = {
  "claude-code": claudeCode,
  codex,
  opencode,
  gemini,
  copilot,
  cursor,
  antigravity,
  qwen,
  openclaw,
};
