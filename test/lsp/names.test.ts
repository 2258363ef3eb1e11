import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { repository, run, tree } from "../support/cli.ts";
import { agent, skill } from "../support/project.ts";
import { eventually, HOST, NOTES, PROJECT, SHIP, startEditor, uriOf, WRITER } from "./support.ts";

const defined = (name: string, body = "Do it.") =>
  `---\nname: ${name}\ndescription: Does ${name} things.\n---\n\n${body}\n`;

const PLUGINS = {
  "plugins/web/.claude-plugin/plugin.json": '{ "name": "web", "agents": ["./agents/code-checker.md"] }',
  "plugins/web/agents/code-checker.md": defined("code-checker", "Check pages."),
  "plugins/web/skills/audit/SKILL.md": defined(
    "audit",
    'Task(subagent_type="web:code-checker", prompt="Look.")\n\nAsk the `code-checker` agent.',
  ),
  "plugins/api/.claude-plugin/plugin.json": '{ "name": "api" }',
  "plugins/api/agents/code-checker.md": defined("code-checker", "Check routes."),
  "plugins/api/skills/probe/SKILL.md": defined("probe", 'Task(subagent_type="api:code-checker", prompt="Look.")'),
  "README.md": "Use the `code-checker` agent.\n",
};
const AUDIT = "plugins/web/skills/audit/SKILL.md";

describe("go to definition", () => {
  const targets = async (editor, file, words) =>
    (await editor.request("textDocument/definition", editor.at(file, words))).map(({ uri }) => uri);

  it("follows a name in prose, in front matter and into the home folder, but no plain word", async () => {
    const home = tree(skill("my-habits", "Keep my habits."));
    const editor = await startEditor(tree(PROJECT), { env: { HOME: home } });
    await editor.open(
      WRITER,
      `${PROJECT[WRITER]}Run /my-habits, then ship it. Read .claude/skills/review-code/SKILL.md.\n`,
    );
    expect(await editor.request("textDocument/definition", editor.at(WRITER, "notes"))).toEqual([
      { uri: editor.uri(NOTES), range: { start: { line: 1, character: 6 }, end: { line: 1, character: 18 } } },
    ]);
    expect(await targets(editor, WRITER, "my-habits")).toEqual([uriOf(home, ".claude/skills/my-habits/SKILL.md")]);
    expect(await targets(editor, WRITER, "review-code")).toEqual([editor.uri(HOST)]);
    expect(await targets(editor, WRITER, "ship it")).toEqual([]);
    await expect(editor.rename(WRITER, "my-habits", "habits")).rejects.toThrow("outside the project");
  });

  it("takes the namesake in the same plugin, and else offers all", async () => {
    const editor = await startEditor(tree(PLUGINS));
    await Promise.all([editor.open(AUDIT), editor.open("README.md")]);
    expect(await targets(editor, AUDIT, "code-checker` agent")).toEqual([
      editor.uri("plugins/web/agents/code-checker.md"),
    ]);
    expect(await targets(editor, "README.md", "code-checker")).toHaveLength(2);
    await expect(editor.rename("README.md", "code-checker", "linter")).rejects.toThrow("from its own file");
  });
});

it.each([
  ['Task(subagent_type="‸', ["writer", "api:code-checker", "web:code-checker"]],
  ["Skill(‸)", ["record-notes", "review-code", "ship", "api:probe", "web:audit"]],
  ["Then run /re‸", ["record-notes", "review-code", "ship", "api:probe", "web:audit"]],
  ["Use the agent `‸`", ["writer", "code-checker"]],
  ["See rec‸", ["record-notes"]],
  ["See re‸", []],
  ["Open src/‸", []],
  ["---\nskills:\n  - ‸\n---\n", ["record-notes", "review-code", "ship", "api:probe", "web:audit"]],
])("completes %j", async (typed, labels) => {
  const editor = await startEditor(tree({ ...PROJECT, ...PLUGINS }));
  await editor.open("notes.md", typed);
  const place = editor.at("notes.md", "‸");
  await editor.replace("notes.md", "‸", "");
  const { items } = await editor.request("textDocument/completion", place);
  expect(items.map(({ label }) => label)).toEqual(labels);
  for (const { textEdit } of items)
    expect(textEdit.range.start.character).toBe(
      typed
        .split("\n")
        .find((line) => line.includes("‸"))
        .search(/\w*‸/),
    );
});

describe("rename", () => {
  it("rewrites what surely means the skill, moves its folder and names what it left", async () => {
    const guide = (name) =>
      `Run /${name} or read [it](.claude/skills/${name}/tone.md).\n\nOur record-notes-bot posts to https://example.com/record-notes.\n\n\`\`\`\nrecord-notes\n\`\`\`\n`;
    const root = tree({
      ...PROJECT,
      [NOTES]: `${PROJECT[NOTES]}To start again, run /record-notes.\n`.replaceAll("\n", "\r\n"),
      ".claude/skills/record-notes/tone.md": "The `record-notes` skill is brief.\n",
      "README.md": guide("record-notes"),
      "CHANGELOG.md": "Added the `record-notes` skill.\n",
    });
    const editor = await startEditor(root);
    await editor.open(SHIP);
    await editor.replace(SHIP, "🚀", "Not saved.\n\n🚀");
    expect(await editor.request("textDocument/prepareRename", editor.at(SHIP, "notes"))).toEqual({
      range: editor.rangeOf(SHIP, "record-notes"),
      placeholder: "record-notes",
    });
    await editor.apply(await editor.rename(SHIP, "record-notes", "write-news"));
    expect(editor.has(".claude/skills/record-notes")).toBe(false);
    expect(editor.text(".claude/skills/write-news/SKILL.md")).toMatch(
      /^---\r\nname: write-news\r\n.*run \/write-news\.\r\n$/s,
    );
    expect(editor.text(".claude/skills/write-news/tone.md")).toBe("The `write-news` skill is brief.\n");
    expect(editor.text(SHIP)).toContain("Not saved.\n\n🚀 First invoke the `write-news` skill.");
    expect(editor.text(WRITER)).toContain("  - write-news\n");
    expect(editor.text("README.md")).toBe(guide("write-news"));
    expect(editor.text("CHANGELOG.md")).toContain("record-notes");
    expect(editor.messages).toEqual([expect.stringMatching(/Left 1 place.*README\.md:6/)]);
    await editor.replace(SHIP, "Not saved", "Still not saved");
    await eventually(() => [...editor.codes(SHIP), ...editor.codes(WRITER)]).toEqual([]);
  });

  it("keeps an agent's file that has a name of its own, and the uses of that name", async () => {
    const file = ".claude/agents/first-draft.md";
    const guide = "Start the `long-drafter` agent, or the `first-draft` agent.\n";
    const editor = await startEditor(tree({ [file]: defined("long-drafter"), "README.md": guide }), {
      capabilities: {},
    });
    await editor.open(file);
    expect(await editor.request("textDocument/prepareRename", editor.at(file, "Do it"))).toBeNull();
    await editor.apply(await editor.rename(file, "long-drafter", "short-drafter"));
    expect(editor.text(file)).toContain("name: short-drafter\n");
    expect(editor.text("README.md")).toBe(guide.replace("long", "short"));
  });

  it("leaves a plain word alone", async () => {
    const editor = await startEditor(tree({ ...PROJECT, "README.md": "We ship weekly: run /ship.\n" }));
    await editor.open("README.md");
    await editor.apply(await editor.rename("README.md", "ship.", "publish-it"));
    expect(editor.text("README.md")).toBe("We ship weekly: run /publish-it.\n");
  });

  it("moves a plugin's agent, with its manifest, and not its namesake", async () => {
    const root = tree(PLUGINS);
    const editor = await startEditor(root);
    await editor.open(AUDIT);
    await editor.apply(await editor.rename(AUDIT, "web:code-checker", "web:page-checker"));
    expect(editor.text("plugins/web/agents/page-checker.md")).toContain("name: page-checker\n");
    expect(editor.text(AUDIT)).toContain('subagent_type="web:page-checker"');
    expect(editor.text("plugins/web/.claude-plugin/plugin.json")).toContain("./agents/page-checker.md");
    expect(editor.text("plugins/api/skills/probe/SKILL.md")).toContain("api:code-checker");
    expect(editor.text("README.md")).toBe(PLUGINS["README.md"]);
    expect(editor.messages).toEqual([expect.stringMatching(/Left 1 place.*README\.md:1/)]);
    expect(editor.text(AUDIT)).toContain("Ask the `page-checker` agent.");
  });

  it("renames copies together, and leaves a link to --fix", async () => {
    const copy = ".codex/skills/record-notes/SKILL.md";
    const root = repository({ ...PROJECT, [copy]: PROJECT[NOTES], ".agents/skills/.keep": "" });
    symlinkSync("../../.claude/skills/record-notes", join(root, ".agents/skills/record-notes"));
    const editor = await startEditor(root);
    await editor.open(WRITER);
    await editor.apply(await editor.rename(WRITER, "record-notes", "write-news"));
    expect(editor.text(".codex/skills/write-news/SKILL.md")).toContain("name: write-news\n");
    expect(editor.messages).toEqual([expect.stringMatching(/--fix.*\.agents\/skills\/record-notes/)]);
    run(["--fix", "--rule", "dangling-reference"], { cwd: root });
    expect(readFileSync(join(root, ".agents/skills/write-news/SKILL.md"), "utf8")).toContain("name: write-news\n");
  });

  it("says why it will not", async () => {
    const root = tree({ ...PROJECT, ...agent("other"), ".claude/skills/drafts/idea.txt": "" });
    const [editor, plain] = [await startEditor(root), await startEditor(root, { capabilities: {} })];
    await Promise.all([editor.open(SHIP), plain.open(SHIP)]);
    await expect(editor.rename(SHIP, "record-notes", "review-code")).rejects.toThrow(`is taken by ${HOST}`);
    await expect(editor.rename(SHIP, "record-notes", "drafts")).rejects.toThrow("exists already");
    await expect(editor.rename(SHIP, "record-notes", "../Notes")).rejects.toThrow("small letters");
    await expect(editor.rename(SHIP, "Then", "x")).rejects.toThrow("not the name of a skill");
    await expect(plain.rename(SHIP, "record-notes", "write-news")).rejects.toThrow("cannot move files");
  });
});
