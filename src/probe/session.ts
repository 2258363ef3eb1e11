import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { dirname, join } from "node:path";
import type { Launcher, Start } from "../harness/probe-recipe.ts";
import { isRecord } from "../model/collections.ts";
import { parseSettings } from "../parse/settings.ts";
import { type ChildOptions, type Exit, runChild } from "./child.ts";
import { type Exchange, type Part, scriptModel } from "./mock/script.ts";
import { startMockServer } from "./mock/server.ts";

/** The folders and programs that a harness runs with. */
export interface Stage {
  readonly bin: string;
  readonly project: string;
  readonly home: string;
  readonly temporary: string;
  /** The value of PATH. */
  readonly searchPath: string;
}

export interface SessionOptions {
  /** What the user types. Each prompt after the first resumes the session. */
  readonly prompts: readonly string[];
  readonly parts: readonly Part[];
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly signal: AbortSignal;
}

export interface Session {
  readonly exchanges: readonly Exchange[];
  /** One for each prompt. */
  readonly exits: readonly Exit[];
  readonly refused: readonly string[];
  readonly faults: readonly string[];
}

const PROXY_VARIABLES = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy"];

/** The whole environment of a harness, with `proxy` as the only way out. Nothing is inherited. */
const environmentOf = ({ home, temporary, searchPath }: Stage, proxy: string): Record<string, string> => ({
  PATH: searchPath,
  HOME: home,
  TMPDIR: temporary,
  NO_COLOR: "1",
  DO_NOT_TRACK: "1",
  GIT_CONFIG_NOSYSTEM: "1",
  ...Object.fromEntries(PROXY_VARIABLES.map((name) => [name, proxy])),
  NO_PROXY: "127.0.0.1",
  no_proxy: "127.0.0.1",
});

export function writeFiles(folder: string, files: Iterable<readonly [string, string]>): void {
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

function merged(earlier: unknown, values: unknown): unknown {
  if (!isRecord(earlier) || !isRecord(values)) return values;
  return {
    ...earlier,
    ...Object.fromEntries(Object.entries(values).map(([key, value]) => [key, merged(earlier[key], value)])),
  };
}

function writeSettings(home: string, settings: NonNullable<Start["homeSettings"]>): void {
  const path = join(home, settings.file);
  const earlier = existsSync(path) ? parseSettings(settings.file, readFileSync(path, "utf8")) : {};
  const data = "rewrite" in settings ? settings.rewrite(earlier) : merged(earlier, settings.values);
  writeFiles(home, [[settings.file, JSON.stringify(data)]]);
}

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Runs a program while its service is up. If the service ends before it is ready, that is the run's exit. */
async function runWithService(
  bin: string,
  args: readonly string[],
  service: NonNullable<Start["service"]>,
  options: ChildOptions,
): Promise<Exit> {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  options.signal.addEventListener("abort", abort);
  let announce = (): void => {};
  const ready = new Promise<void>((resolve) => (announce = resolve));
  const onOutput = (text: string): void => void (service.ready.test(text) && announce());
  if (options.signal.aborted) abort();
  const served = runChild(bin, service.args, { ...options, signal: stop.signal, onOutput });
  try {
    return (await Promise.race([served, ready])) ?? (await runChild(bin, args, options));
  } finally {
    options.signal.removeEventListener("abort", abort);
    abort();
    await served;
  }
}

/** Runs a real harness against a scripted model, and records what the model was sent. */
export async function runSession(launcher: Launcher, stage: Stage, options: SessionOptions): Promise<Session> {
  const { prompts, parts, signal } = options;
  const { model, exchanges } = scriptModel(parts, launcher.finish, launcher.plantedReply);
  const { url, refused, faults, close } = await startMockServer(model);
  try {
    const exits: Exit[] = [];
    for (const [index, prompt] of prompts.entries()) {
      const start = launcher.start({
        url,
        prompt,
        resume: index > 0,
        home: stage.home,
        project: stage.project,
        sparePort: await freePort(),
      });
      if (start.homeSettings) writeSettings(stage.home, start.homeSettings);
      const env = { ...environmentOf(stage, url), ...start.env, ...options.env };
      const args = [...start.args, ...(options.args ?? [])];
      const child = { cwd: stage.project, env, signal };
      exits.push(
        await (start.service
          ? runWithService(stage.bin, args, start.service, child)
          : runChild(stage.bin, args, child)),
      );
    }
    return { exchanges, exits, refused, faults };
  } finally {
    close();
  }
}
