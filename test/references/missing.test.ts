import { expect, it } from "vitest";
import { findingsOf, skill } from "../support/project.ts";

const levels = (files: Record<string, string>) =>
  findingsOf("dangling-reference", files).map(({ severity }) => severity);
const host = (body: string) => skill("host", "Host.", body);
const definition = (name: string, body = "Go.") => `---\nname: ${name}\ndescription: Work.\n---\n\n${body}\n`;

it.each([
  ["Pass `subagent_type: fee-desk` and this prompt.", ["error"]],
  ["Pass subagent_type: fee-desk with the order.", ["error"]],
  ["Pass `subagent_type: clerk`.", ["error"]],
  ["```\nTask(subagent_type=fee-desk)\n```", ["error"]],
  ["```\nTask(subagent_type=kind, prompt=text)\n```", []],
  ['You must not call `Task(subagent_type="fee-desk")`.', []],
  ['Under no circumstances call `Task(subagent_type="fee-desk")`.', []],
  ['## What not to do\n\n`Task(subagent_type="fee-desk")`', []],
  ["The `fee-desk` skill was retired in May.", []],
  ["## Changelog\n\n- Added the `fee-desk` skill", []],
])("%j gives %j", (body, expected) => expect(levels(host(body))).toEqual(expected));

it.each([
  ['Pass `subagent_type: "all:reader"`.', ["error"]],
  ["Call `Skill(all:tidy)`.", ["error"]],
  ['Pass `subagent_type: "old:reader"`.', ["warning"]],
  ["Call `Skill(old:tidy)`.", ["warning"]],
  ["Call `Skill(far:tidy)`, then `Skill(far:sweep)`.", ["note", "note"]],
  ['Pass `subagent_type: "core:reader"`.', []],
])("in a plugin, %j gives %j", (body, expected) => {
  const files = {
    "all/.claude-plugin/plugin.json": '{"name": "all"}',
    "core/.claude-plugin/plugin.json": '{"name": "core"}',
    "core/agents/reader.md": definition("reader"),
    "core/skills/tidy/SKILL.md": definition("tidy"),
    "core/skills/plan/SKILL.md": definition("plan", body),
  };
  expect(levels(files)).toEqual(expected);
});

it.each([
  ["briefcheck.json", '{"installedElsewhere": ["fee-*"]}'],
  [".gitignore", ".claude/skills/fee-desk/\n"],
])("accepts a name that %s lists", (file, text) => {
  expect(levels({ ...host("Invoke the `fee-desk` skill."), [file]: text })).toEqual([]);
});

it("does not miss an agent in an unknown harness's folder", () => {
  const files = { ".works/skills/notes/SKILL.md": definition("notes", 'Pass `subagent_type: "writer"`.') };
  expect(levels({ ...files, ".works/hands/writer.md": definition("writer") })).toEqual([]);
  expect(levels(files)).toEqual(["note"]);
});
