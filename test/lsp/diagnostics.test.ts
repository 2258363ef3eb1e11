import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { run, tree, write } from "../support/cli.ts";
import { skill } from "../support/project.ts";
import { eventually, HOST, NOTES, PROJECT, SHIP, startEditor, uriOf, WRITER } from "./support.ts";

const DANGLING = "dangling-reference";

describe("diagnostics", () => {
  it("are the findings of check, with notes only in open files", async () => {
    const root = tree(PROJECT);
    const findings = run(["--format", "json"], { cwd: root })
      .json()
      .findings.filter(({ file }) => file === HOST);
    const rules = (some) => some.map(({ rule }) => rule);
    const editor = await startEditor(root);
    await eventually(() => editor.codes(HOST)).toEqual(rules(findings.filter(({ severity }) => severity !== "note")));
    await editor.open(HOST);
    expect(editor.codes(HOST)).toEqual(rules(findings));
    expect(editor.diagnostics(HOST).find(({ code }) => code === "brief-echoes-host")).toMatchObject({
      severity: 1,
      source: "briefcheck",
      range: { start: { line: 5, character: 0 } },
    });
  });

  it("follow unsaved text into other files, and go with it", async () => {
    const root = tree(PROJECT);
    const editor = await startEditor(root);
    const added = ".claude/skills/change-log/SKILL.md";
    await editor.open(WRITER);
    await editor.replace(WRITER, "record-notes", "change-log");
    expect(editor.marked(WRITER, DANGLING)).toBe("change-log");
    await editor.open(added, Object.values(skill("change-log", "Keep the log of changes."))[0]);
    await eventually(() => editor.codes(WRITER)).not.toContain(DANGLING);
    await editor.close(added);
    await eventually(() => editor.codes(WRITER)).toContain(DANGLING);
    await editor.close(WRITER);
    await eventually(() => editor.codes(WRITER)).toEqual([]);
    expect(readFileSync(join(root, WRITER), "utf8")).toBe(PROJECT[WRITER]);
  });

  it("reach a closed file when an edit elsewhere affects it", async () => {
    const editor = await startEditor(tree(PROJECT));
    await editor.open(NOTES);
    await editor.replace(NOTES, "description:", "disable-model-invocation: true\ndescription:");
    await eventually(() => editor.codes(WRITER)).toContain("unreachable-skill");
    await editor.replace(NOTES, "disable-model-invocation: true\n", "");
    await eventually(() => editor.codes(WRITER)).toEqual([]);
  });

  it("follow the disk with no word from the editor", async () => {
    const root = tree(PROJECT);
    const editor = await startEditor(root, { capabilities: {} });
    await editor.open(SHIP);
    rmSync(join(root, NOTES, ".."), { recursive: true });
    await eventually(() => editor.codes(WRITER)).toContain(DANGLING);
    write(root, { [NOTES]: PROJECT[NOTES] });
    await eventually(() => editor.codes(WRITER)).toEqual([]);
    rmSync(join(root, HOST));
    await eventually(() => editor.codes(HOST)).toEqual([]);
    write(root, { [HOST]: PROJECT[HOST] });
    await eventually(() => editor.codes(HOST)).toContain("brief-echoes-host");
  });

  it.each([
    ["CRLF and a byte order mark", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["lone carriage returns", (text) => text.replaceAll("\n", "\r")],
  ])("mark the name after an emoji, in a file with %s", async (_, saved) => {
    const editor = await startEditor(tree({ ...PROJECT, [SHIP]: saved(PROJECT[SHIP]) }));
    await editor.open(SHIP);
    await editor.replace(SHIP, "record-notes", "recrod-notes");
    expect(editor.marked(SHIP, DANGLING)).toBe("recrod-notes");
  });

  it("count a byte order mark that the editor shows", async () => {
    const command = ".claude/commands/go.md";
    const editor = await startEditor(tree(PROJECT));
    await editor.open(command, "\ufeffInvoke the `recrod-notes` skill.\n");
    expect(editor.marked(command, DANGLING)).toBe("recrod-notes");
  });

  it("use the editor's spelling of an odd path, reached through a link", async () => {
    const outer = tree(Object.fromEntries(Object.entries(PROJECT).map(([file, text]) => [`real/${file}`, text])));
    const root = join(outer, "a #b%20 é+c");
    symlinkSync("real", root);
    const editor = await startEditor(root);
    await eventually(() => editor.codes(HOST)).toContain("brief-echoes-host");
    const spelt = uriOf(root, HOST).replace("+", "%2b");
    await editor.open(spelt);
    expect(editor.codes(spelt)).toContain("brief-echoes-host");
    expect(editor.codes(HOST)).toEqual([]);
  });

  it("take an edit to a skill as an edit to its links", async () => {
    const root = tree({ ...PROJECT, ".agents/skills/.keep": "" });
    symlinkSync("../../.claude/skills/ship", join(root, ".agents/skills/ship"));
    const linked = ".agents/skills/ship/SKILL.md";
    const editor = await startEditor(root);
    await editor.open(linked);
    await editor.replace(linked, "record-notes", "recrod-notes");
    expect(editor.codes(linked)).toEqual([DANGLING]);
    expect(editor.codes(SHIP)).toEqual([]);
  });

  it("say that a text past the limit was not checked", async () => {
    const editor = await startEditor(tree(PROJECT));
    await editor.open(HOST, PROJECT[HOST] + "word ".repeat(500_000));
    expect(editor.diagnostics(HOST).map(({ message }) => message)).toEqual([
      expect.stringMatching(/^Not checked.*2 MB/),
    ]);
  });
});

describe("projects", () => {
  it("are kept apart, and come and go with their folders", async () => {
    const [first, second] = [tree(PROJECT), tree({ [WRITER]: PROJECT[WRITER] })];
    const editor = await startEditor(first);
    const folder = [{ uri: uriOf(second), name: "second" }];
    await editor.notify("workspace/didChangeWorkspaceFolders", { event: { added: folder, removed: [] } });
    await eventually(() => editor.codes(uriOf(second, WRITER))).toContain(DANGLING);
    expect(editor.codes(WRITER)).toEqual([]);
    await editor.notify("workspace/didChangeWorkspaceFolders", { event: { added: [], removed: folder } });
    await eventually(() => editor.codes(uriOf(second, WRITER))).toEqual([]);
    expect(editor.codes(HOST)).toContain("brief-echoes-host");
  });

  it("are found from a file when no folder is open, but not from a stray note", async () => {
    const [root, stray] = [tree(PROJECT), tree({ "note.md": "Hello.", "deep/skills/a/SKILL.md": PROJECT[HOST] })];
    const editor = await startEditor(root, { folders: [] });
    await editor.open(uriOf(stray, "note.md"));
    await editor.open(HOST);
    expect(editor.codes(HOST)).toContain("brief-echoes-host");
    expect(editor.codes(uriOf(stray, "deep/skills/a/SKILL.md"))).toEqual([]);
  });

  it("go on under a broken config, which is marked and stops fixes", async () => {
    const root = tree({ ...PROJECT, "briefcheck.json": '{\n"rules": {\n' });
    const editor = await startEditor(root);
    await editor.open(HOST);
    await eventually(() => editor.diagnostics("briefcheck.json")).toMatchObject([
      { severity: 1, message: /not valid JSON/ },
    ]);
    expect(editor.messages).toEqual([expect.stringContaining("briefcheck.json: not valid JSON")]);
    expect(editor.codes(HOST)).toContain("brief-echoes-host");
    expect(await editor.actions(HOST, "Task(")).toEqual([]);
    write(root, { "briefcheck.json": '{ "rules": { "brief-echoes-host": "off" } }' });
    await eventually(() => editor.codes(HOST)).not.toContain("brief-echoes-host");
    await eventually(() => editor.diagnostics("briefcheck.json")).toEqual([]);
  });
});

describe("the server", () => {
  it("has no answer for what is no file", async () => {
    const editor = await startEditor(tree(PROJECT));
    const textDocument = { uri: "untitled:Untitled-1", languageId: "markdown", version: 1, text: PROJECT[HOST] };
    await editor.notify("textDocument/didOpen", { textDocument });
    expect(
      await editor.request("textDocument/hover", { textDocument, position: { line: 5, character: 0 } }),
    ).toBeNull();
  });

  it("refuses requests after shutdown, and exits with 0", async () => {
    const editor = await startEditor(tree(PROJECT));
    await editor.open(HOST);
    await editor.request("shutdown");
    await expect(editor.request("textDocument/hover", editor.at(HOST, "Task("))).rejects.toMatchObject({
      code: -32600,
    });
    await editor.notify("exit");
    expect(await editor.exited).toBe(0);
  });

  it("exits with 1 when the editor goes away", async () => {
    const editor = await startEditor(tree(PROJECT));
    await editor.open(HOST);
    editor.server.stdin.end();
    expect(await editor.exited).toBe(1);
  });
});
