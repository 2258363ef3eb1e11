import type { ProbedHarness } from "../model/probed-harness.ts";
import { claudeCodeProbe } from "./claude-code/probe.ts";
import { codexProbe } from "./codex/probe.ts";
import { copilotProbe } from "./copilot/probe.ts";
import { geminiProbe } from "./gemini/probe.ts";
import { openclawProbe } from "./openclaw/probe.ts";
import { opencodeProbe } from "./opencode/probe.ts";
import type { ProbeRecipe } from "./probe-recipe.ts";
import { qwenProbe } from "./qwen/probe.ts";
import { adapterAt } from "./version.ts";

export const PROBES: Readonly<Record<ProbedHarness, ProbeRecipe>> = {
  "claude-code": claudeCodeProbe,
  codex: codexProbe,
  opencode: opencodeProbe,
  gemini: geminiProbe,
  copilot: copilotProbe,
  qwen: qwenProbe,
  openclaw: openclawProbe,
};

export const recipeAt = (recipe: ProbeRecipe, version: string): ProbeRecipe => ({
  ...recipe,
  adapter: adapterAt(recipe.adapter, version),
  ...recipe.at?.(version),
});
