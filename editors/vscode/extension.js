// Starts `briefcheck lsp`. Everything else is the server's work.
const { existsSync } = require("node:fs");
const { join } = require("node:path");
const { commands, window, workspace } = require("vscode");
const { LanguageClient, TransportKind } = require("vscode-languageclient/node");

const INSTALLED = "node_modules/briefcheck/bin/briefcheck.js";
// By name, since VS Code gives skills and agents languages of their own.
const documentSelector = [{ scheme: "file", pattern: "**/*.{md,toml,json,jsonc}" }];

function serverOptions() {
  const settings = workspace.getConfiguration("briefcheck");
  const args = ["lsp", ...settings.get("arguments")];
  const own = (workspace.workspaceFolders ?? []).map(({ uri }) => join(uri.fsPath, INSTALLED)).find(existsSync);
  const program = settings.get("path") || own || "briefcheck";
  const transport = TransportKind.stdio;
  if (program.endsWith(".js")) return { module: program, args, transport };
  // On Windows npm installs a .cmd file, which only a shell starts.
  const shell = process.platform === "win32";
  return { command: shell && program.includes(" ") ? `"${program}"` : program, args, transport, options: { shell } };
}

exports.activate = async ({ subscriptions }) => {
  const outputChannel = window.createOutputChannel("briefcheck", { log: true });
  let client;
  const stop = () => (client?.isRunning() ? client.stop() : undefined);
  async function restart() {
    await stop();
    client = new LanguageClient("briefcheck", serverOptions(), { documentSelector, outputChannel });
    await client.start().catch(() => {
      window.showErrorMessage("briefcheck did not start. Install version 0.2 or later, or set briefcheck.path.");
    });
  }
  subscriptions.push(
    outputChannel,
    { dispose: stop },
    commands.registerCommand("briefcheck.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("briefcheck") && restart()),
  );
  await restart();
};
