import { expect, it } from "vitest";
import { textAfter } from "../../src/model/change.ts";
import { TextDocument } from "../../src/parse/document.ts";
import { addToList, addToMap, addTomlLine, removeFromList, setField } from "../../src/parse/field-edits.ts";

const fileOf = (fields: string) => `---\nname: a\n${fields}\nmodel: small\n---\nBody.\n`;
function edited(before: string, edit, file = "a.md") {
  const edits = edit(new TextDocument(file, before));
  return edits && textAfter({ file, before, edits });
}

it.each([
  ["tools: Read", "tools: Read, Skill"],
  ["tools: Read Grep # Grep is quick", "tools: Read Grep Skill # Grep is quick"],
  ['tools: "Read, Bash(git add:*)"', 'tools: "Read, Bash(git add:*), Skill"'],
  ['tools: ["Read", "Grep"]', 'tools: ["Read", "Grep", "Skill"]'],
  ["tools: [Read]", "tools: [Read, Skill]"],
  ["tools:\n  - Read # files\n  - 'Grep'", "tools:\n  - Read # files\n  - 'Grep'\n  - 'Skill'"],
  ["tools:\n- Read", "tools:\n- Read\n- Skill"],
])("adds to and removes from the list in %j", (without, added) => {
  expect(edited(fileOf(without), (file) => addToList(file, "tools", "Skill"))).toBe(fileOf(added));
  expect(edited(fileOf(added), (file) => removeFromList(file, "tools", (item) => item === "Skill"))).toBe(
    fileOf(without),
  );
});

it.each([
  ["tools: Skill, Skill(x), Read, Skill(y)", fileOf("tools: Read")],
  ["tools: ['Skill', 'Read']", fileOf("tools: ['Read']")],
  ["tools: Skill", undefined],
  ["tools: Read", undefined],
])("removes each such item of %j, and never the last", (fields, expected) => {
  expect(edited(fileOf(fields), (file) => removeFromList(file, "tools", (item) => /^Skill/.test(item)))).toBe(expected);
});

it.each([
  ["permission:\n    bash:\n      '*': ask", fileOf("permission:\n    bash:\n      '*': ask\n    skill: deny")],
  ["permission: { edit: ask }", fileOf("permission: { edit: ask, skill: deny }")],
  ["tools: {}", fileOf("tools: {}\npermission:\n  skill: deny")],
  ["permission: allow", undefined],
])("adds to the map in %j", (fields, expected) => {
  expect(edited(fileOf(fields), (file) => addToMap(file, "permission", "skill", "deny"))).toBe(expected);
});

it("sets a key only where the block reads back", () => {
  const set = (file) => setField(file, "open", "false");
  expect(edited(fileOf("open: true"), set)).toBe(fileOf("open: false"));
  expect(edited("---\ndescription: Use when: asked\n---\n", set)).toBe(
    "---\ndescription: Use when: asked\nopen: false\n---\n",
  );
  for (const text of ["No block.\n", '---\n{"name": "a"}\n---\n']) expect(edited(text, set)).toBeUndefined();
});

it("adds a TOML line unless its table is there", () => {
  const add = (file) => addTomlLine(file, "skills.on = false");
  expect(edited('# Note\nname = "a"\n', add, "a.toml")).toBe('# Note\nskills.on = false\nname = "a"\n');
  expect(edited("[skills]\nx = 1\n", add, "a.toml")).toBeUndefined();
});
