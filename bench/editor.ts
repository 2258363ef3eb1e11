// How long the language server takes to answer an edit, and what that costs in CPU time.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { checkLocation } from "../src/engine/check-location.ts";
import { locateProject } from "../src/workspace/locate.ts";

const EDITS = 41;
const NANOSECONDS_A_MS = 1e6;

/** Of the thread that answers. Only Linux says. */
const cpuOf = (pid: number | undefined): number =>
  process.platform === "linux"
    ? Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8"), 10) / NANOSECONDS_A_MS
    : Number.NaN;

const share = (values: readonly number[], part: number): string =>
  (values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * part)] as number).toFixed(0);

/** Types into the first brief that is written at its site, and then into its host's description. */
export async function timeEditor(bin: string, cwd: string, home: string): Promise<void> {
  const { sites } = checkLocation(locateProject({ cwd, user: false })).result;
  const site = sites.find(
    ({ host, file, worst }) => host?.description && host.file === file && worst.briefs[0]?.file === file,
  );
  const brief = site?.worst.briefs[0];
  if (!site?.host || !brief) return;
  const { text } = site.host.document;
  const uri = pathToFileURL(join(cwd, site.file)).href;

  const server = spawn(process.execPath, [bin, "lsp", "--stdio"], { cwd, env: { PATH: process.env.PATH, HOME: home } });
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  let version = 0;
  let answered = (): void => {};
  connection.onNotification("textDocument/publishDiagnostics", (params: { version?: number }) => {
    if (params.version === version) answered();
  });
  connection.listen();
  async function timed(method: string, params: object): Promise<{ wall: number; cpu: number }> {
    const [wall, cpu] = [performance.now(), cpuOf(server.pid)];
    await new Promise<void>((resolve) => {
      answered = resolve;
      void connection.sendNotification(method, params);
    });
    return { wall: performance.now() - wall, cpu: cpuOf(server.pid) - cpu };
  }

  await connection.sendRequest("initialize", { processId: null, rootUri: pathToFileURL(cwd).href, capabilities: {} });
  await connection.sendNotification("initialized", {});
  const first = await timed("textDocument/didOpen", { textDocument: { uri, languageId: "markdown", version, text } });
  console.log(`\n### editor: ${basename(cwd)}\n\n| | median, ms | 9 in 10, ms | median CPU, ms |\n|---|--:|--:|--:|`);
  console.log(`| first diagnostics | ${first.wall.toFixed(0)} | | ${first.cpu.toFixed(0)} |`);
  const places = {
    brief: brief.start,
    description: text.indexOf(" ", text.indexOf("description: ") + "description: ".length),
  };
  for (const [name, at] of Object.entries(places)) {
    const times = [];
    for (let letters = 1; letters <= EDITS; letters++) {
      const contentChanges = [
        {
          text: `${text.slice(0, at)} ${"and also check every test for the release".slice(0, letters)}${text.slice(at)}`,
        },
      ];
      times.push(await timed("textDocument/didChange", { textDocument: { uri, version: ++version }, contentChanges }));
    }
    const [walls, cpus] = [times.map(({ wall }) => wall), times.map(({ cpu }) => cpu)];
    console.log(`| a key in a ${name} | ${share(walls, 0.5)} | ${share(walls, 0.9)} | ${share(cpus, 0.5)} |`);
  }
  connection.dispose();
  server.stdin.end();
}
