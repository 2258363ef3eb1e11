import { expect, it } from "vitest";
import { whatIsNew } from "../../src/engine/what-is-new.ts";
import { agent, checkOf, findingsOf } from "../support/project.ts";
import { defined, fixed, levels, PLUGIN } from "./support.ts";

const RULE = "unqualified-agent-type";
const kit = (body: string, keys = "") => ({
  ...PLUGIN,
  ...defined("agents/taster.md", "", "Taste."),
  ...defined("agents/sub/deep.md", "", "Dig."),
  ...defined("skills/s/SKILL.md", keys, body),
});

it.each([
  'Call Agent with `subagent_type: "NAME"`.',
  "Task(subagent_type='NAME', prompt='Go.')",
  "- **subagent_type**: `NAME`",
  '```json\n{ "subagent_type": "NAME" }\n```',
  "subagent_type: NAME\n\nLater, subagent_type: NAME",
  'Task ツールで subagent_type="NAME" を起動する。',
])("qualifies %s", (body) => {
  const named = (name: string) => kit(body.replaceAll("NAME", name));
  expect(levels(RULE, named("taster"))).toBe("error");
  expect(fixed(RULE, named("taster"))).toEqual(named("kit:taster"));
  expect(fixed(RULE, named("kit:deep"))).toEqual(named("kit:sub:deep"));
  expect(levels(RULE, named("kit:taster"))).toBe("");
});

const CALL = "Call Agent with `subagent_type: taster`.";

it.each([
  [kit("Call Agent with `subagent_type: Explore`."), ""],
  [kit("Call Agent with `subagent_type: old:taster`."), ""],
  [kit("Never write `subagent_type: taster`."), ""],
  [kit("Use `kit:taster`, or `subagent_type: taster` outside the plugin."), ""],
  [{ ...kit(CALL), ...agent("taster") }, ""],
  [
    {
      ...kit("Use `subagent_type: kit:deep`."),
      ".claude-plugin/plugin.json": '{"name":"kit","agents":["./agents/sub/deep.md"]}',
    },
    "",
  ],
  [{ ...kit(CALL), "install.sh": "cp agents/* ~/.claude/agents" }, "warning"],
  [{ ...kit("Work."), ...defined("agents/boss.md", "tools: Agent(kit:sub:deep, taster)", "Lead.") }, "warning"],
  [kit(`Start \`kit:taster\`.\n\n${"Stir. ".repeat(60)}\n\n${CALL}`), "warning"],
  [kit("Use the Task tool to launch the `taster` agent on the soup."), "warning"],
  [kit(`Read ~/.claude/agents/taster.md. ${CALL}`), "warning"],
])("case %#", (files, level) => {
  expect(levels(RULE, files)).toBe(level);
  expect(fixed(RULE, files)["skills/s/SKILL.md"]).toBe(files["skills/s/SKILL.md"]);
});

it("takes the one plugin of a marketplace for a plugin, though it has no manifest", () => {
  const { ".claude-plugin/plugin.json": _, ...files } = kit(CALL) as Record<string, string>;
  const market = { ".claude-plugin/marketplace.json": '{"name":"m","plugins":[{"name":"kit","source":"./"}]}' };
  expect(levels(RULE, files)).toBe("");
  expect(levels(RULE, { ...files, ...market })).toBe("error");
});

it("reports a fork's agent once, and mends it", () => {
  const files = kit("Work.", "context: fork\nagent: taster");
  expect(levels(RULE, files)).toBe("error");
  expect(findingsOf("false-isolation", files)).toEqual([]);
  expect(fixed(RULE, files)).toEqual(kit("Work.", "context: fork\nagent: kit:taster"));
});

it("stays hidden by a baseline or comment that knows a fork's agent as false-isolation", () => {
  const { findings, project } = checkOf(kit("Work.", "context: fork\nagent: taster"));
  const now = findings.filter(({ rule }) => rule === RULE);
  const recorded = now.map((finding) => ({
    ...finding,
    rule: "false-isolation" as const,
    severity: "warning" as const,
    migrated: true as const,
  }));
  expect(whatIsNew(recorded, now, project)).toMatchObject({ fresh: [], known: [{ rule: RULE }], gone: [] });
  const accepted = kit("Work.", "# briefcheck-ignore false-isolation: meant\ncontext: fork\nagent: taster");
  expect(checkOf(accepted).hidden.suppressed).toMatchObject([{ rule: RULE }]);
});
