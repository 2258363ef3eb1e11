import type { TextPlace, WorkerLimits } from "../../model/equipment.ts";

const inPlugin = (place: TextPlace): boolean => place !== "opened file" && place.plugin !== undefined;
const inSkill = (place: TextPlace): boolean => place !== "opened file" && place.kind === "skill";
const onMenu = (place: TextPlace): boolean => place !== "opened file" && place.kind !== "agent";

const braced = (name: string): { name: string; written: string } => ({ name, written: `\${${name}}` });

export const workerLimits = (): WorkerLimits => ({
  asking: { tool: "AskUserQuestion", keptBy: ["fork"] },
  // None of them is set in the shell.
  variables: [
    { ...braced("CLAUDE_PLUGIN_ROOT"), standsFor: "plugin folder", isReplacedIn: inPlugin },
    { ...braced("CLAUDE_PLUGIN_DATA"), standsFor: "plugin data", isReplacedIn: inPlugin },
    { ...braced("CLAUDE_SKILL_DIR"), standsFor: "skill folder", isReplacedIn: inSkill },
    { ...braced("CLAUDE_PROJECT_DIR"), standsFor: "project folder", isReplacedIn: (at) => inPlugin(at) || onMenu(at) },
    { name: "ARGUMENTS", written: "$ARGUMENTS", standsFor: "arguments", isReplacedIn: onMenu },
  ],
  needsPluginPrefix: true,
  mostAtOnce: 64,
});
