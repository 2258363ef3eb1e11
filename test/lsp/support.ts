import { spawn } from "node:child_process";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { BIN, cleanEnv } from "../support/cli.ts";
import { agent, skill } from "../support/project.ts";

export const HOST = ".claude/skills/review-code/SKILL.md";
export const NOTES = ".claude/skills/record-notes/SKILL.md";
export const SHIP = ".claude/skills/ship/SKILL.md";
export const WRITER = ".claude/agents/writer.md";

export const PROJECT = {
  ...skill(
    "review-code",
    "Review the code changes in a pull request for bugs and security problems.",
    'Task(subagent_type="general-purpose", prompt="Review the code changes in this pull request for bugs and security problems.")',
  ),
  ...skill("record-notes", "Write the notes for a release from its commits."),
  ...skill("ship", "Publish a version to the registry.", "🚀 First invoke the `record-notes` skill.\n\nThen tag it."),
  ...agent("writer", "tools: Read\nskills:\n  - record-notes"),
};

export const FULL_CLIENT = {
  workspace: { workspaceFolders: true, workspaceEdit: { documentChanges: true, resourceOperations: ["rename"] } },
  window: { showDocument: { support: true } },
  textDocument: {
    hover: { contentFormat: ["markdown"] },
    rename: { prepareSupport: true },
    codeAction: { dataSupport: true, resolveSupport: { properties: ["edit"] } },
  },
};

export const uriOf = (...path: string[]) => pathToFileURL(join(...path)).href;

export const eventually = (read: () => unknown) => expect.poll(read, { timeout: 30_000, interval: 10 });

/** An editor, as far as the protocol sees one, talking to the built server. Files are relative to `root`, or URIs. */
export async function startEditor(
  root: string,
  { capabilities = FULL_CLIENT as object, folders = [root], env = {} } = {},
) {
  const server = spawn(process.execPath, [BIN, "lsp", "--stdio"], { cwd: root, env: cleanEnv(env) });
  onTestFinished(() => void server.kill());
  const exited = new Promise((resolve) => server.on("exit", resolve));
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  const published = new Map<string, any>();
  const buffers = new Map<string, TextDocument>();
  const messages: string[] = [];
  const shown: any[] = [];
  connection.onNotification("textDocument/publishDiagnostics", (params: any) => void published.set(params.uri, params));
  connection.onNotification("window/showMessage", ({ message }: any) => void messages.push(message));
  connection.onRequest("window/showDocument", (params: any) => ({ success: shown.push(params) > 0 }));
  connection.listen();
  const request = (method: string, params?: object): Promise<any> => connection.sendRequest(method, params);
  const notify = (method: string, params?: object) => connection.sendNotification(method, params);
  const workspaceFolders = folders.map((folder) => ({ uri: uriOf(folder), name: folder }));
  await request("initialize", { processId: null, rootUri: null, capabilities, workspaceFolders });
  await notify("initialized", {});

  const uri = (file: string) => (/^\w+:/.test(file) ? file : uriOf(root, file));
  const buffer = (file: string) => buffers.get(uri(file)) as TextDocument;
  const onDisk = (file: string) => readFileSync(fileURLToPath(uri(file)), "utf8");
  const diagnostics = (file: string): any[] => published.get(uri(file))?.diagnostics ?? [];
  const answered = (file: string) => eventually(() => published.get(uri(file))?.version).toBe(buffer(file).version);
  const rangeOf = (file: string, words: string) => {
    const start = buffer(file).getText().indexOf(words);
    expect(start, words).not.toBe(-1);
    return { start: buffer(file).positionAt(start), end: buffer(file).positionAt(start + words.length) };
  };
  const at = (file: string, words: string) => ({
    textDocument: { uri: uri(file) },
    position: rangeOf(file, words).start,
  });

  async function open(file: string, text = onDisk(file)) {
    buffers.set(uri(file), TextDocument.create(uri(file), "markdown", 1, text));
    await notify("textDocument/didOpen", {
      textDocument: { uri: uri(file), languageId: "markdown", version: 1, text },
    });
    await answered(file);
  }

  async function change(file: string, contentChanges: any[]) {
    const { version } = TextDocument.update(buffer(file), contentChanges, buffer(file).version + 1);
    await notify("textDocument/didChange", { textDocument: { uri: uri(file), version }, contentChanges });
    await answered(file);
  }

  /** Open files change in their buffers, and the rest on disk. */
  async function apply({ changes = {}, documentChanges = [] }: any) {
    const plain = Object.entries(changes).map(([uri, edits]) => ({ textDocument: { uri }, edits }));
    for (const { kind, oldUri, newUri, textDocument, edits } of [...plain, ...documentChanges]) {
      if (kind === "rename") renameSync(fileURLToPath(oldUri), fileURLToPath(newUri));
      else if (buffer(textDocument.uri))
        await change(textDocument.uri, [{ text: TextDocument.applyEdits(buffer(textDocument.uri), edits) }]);
      else {
        const closed = TextDocument.create("", "", 0, onDisk(textDocument.uri));
        writeFileSync(fileURLToPath(textDocument.uri), TextDocument.applyEdits(closed, edits));
      }
    }
  }

  return {
    ...{ server, exited, request, notify, messages, shown, uri, open, apply, at, rangeOf, diagnostics },
    text: (file: string) => buffer(file)?.getText() ?? onDisk(file),
    has: (file: string) => existsSync(join(root, file)),
    codes: (file: string) => diagnostics(file).map(({ code }) => code),
    marked: (file: string, code: string) =>
      buffer(file).getText(diagnostics(file).find((each) => each.code === code).range),
    replace: (file: string, words: string, text: string) => change(file, [{ range: rangeOf(file, words), text }]),
    actions: (file: string, words: string, only?: string[]) =>
      request("textDocument/codeAction", {
        ...at(file, words),
        range: rangeOf(file, words),
        context: { diagnostics: [], only },
      }),
    rename: (file: string, words: string, newName: string) =>
      request("textDocument/rename", { ...at(file, words), newName }),
    close(file: string) {
      buffers.delete(uri(file));
      return notify("textDocument/didClose", { textDocument: { uri: uri(file) } });
    },
  };
}
