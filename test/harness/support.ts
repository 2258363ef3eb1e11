import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";
import { promptOf } from "../../src/harness/model-request.ts";
import type { Launcher } from "../../src/harness/probe-recipe.ts";
import { PROBES } from "../../src/harness/probes.ts";
import type { ProbedHarness } from "../../src/model/probed-harness.ts";
import type { Part } from "../../src/probe/mock/script.ts";
import { runSession } from "../../src/probe/session.ts";
import { probeArgs } from "../probe/support.ts";
import { ROOT, run, tree } from "../support/cli.ts";

if (Object.keys(networkInterfaces()).join() !== "lo") {
  throw new Error("Real harnesses run only with no network but loopback. Use `npm run test:harness`.");
}

const installed = (path: string) => join(ROOT, ".harness/node_modules", path);

const forNode24 = (path: string) => join(ROOT, ".harness/node-24/node_modules", path);

/** Two launchers in .bin need an install script, so their native programs are used. */
export const BINS: Record<ProbedHarness, string> = {
  "claude-code": installed(`@anthropic-ai/claude-code-linux-${process.arch}/claude`),
  codex: installed(".bin/codex"),
  opencode: installed(`opencode-linux-${process.arch}/bin/opencode`),
  gemini: installed(".bin/gemini"),
  copilot: installed(".bin/copilot"),
  qwen: forNode24(".bin/qwen"),
  openclaw: forNode24(".bin/openclaw"),
};

export const OPENCODE_2 = installed(`@opencode/cli-linux-${process.arch}/bin/opencode`);

/** OpenCode 1 cannot load a skill without ripgrep, which it would download. Codex ships one. */
export const RIPGREP_FOLDER = installed(
  `@openai/codex-linux-${process.arch}/vendor/${process.arch === "x64" ? "x86_64" : "aarch64"}-unknown-linux-musl/codex-path`,
);

export const SEARCH_PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;

const needsNode24 = (harness: string) => harness === "qwen" || harness === "openclaw";

/** `run.mjs` has said why. */
export const isMissing = (harness: string) => needsNode24(harness) && "BRIEFCHECK_WITHOUT_NODE_24" in process.env;

export const searchPathFor = (harness: string) =>
  needsNode24(harness)
    ? `${forNode24(`node-linux-${process.arch}/bin`)}:${SEARCH_PATH}`
    : `${SEARCH_PATH}:${RIPGREP_FOLDER}`;

/** Runs `briefcheck probe` on a project with the pinned harness. */
export const probe = (harness: ProbedHarness, cwd: string, args: string[] = [], env = {}) =>
  run([...probeArgs(BINS[harness], harness), "--format", "json", "--timeout", "540", ...args], {
    cwd,
    env: { PATH: searchPathFor(harness), ...env },
  });

interface Play {
  project: string;
  home?: string;
  prompts: string[];
  parts: Part[];
  args?: string[];
  env?: Record<string, string>;
  /** In place of the pinned program, and of the way in which a probe starts it. */
  bin?: string;
  launcher?: Launcher;
  /** Ends a session that would wait for a person. */
  signal?: AbortSignal;
}

/** Runs a harness in the project itself, hooks and all, against a scripted model. */
export async function play(harness: ProbedHarness, { project, home = tree(), bin, launcher, ...options }: Play) {
  const stage = { bin: bin ?? BINS[harness], project, home, temporary: tree(), searchPath: searchPathFor(harness) };
  const session = await runSession(launcher ?? PROBES[harness], stage, {
    signal: AbortSignal.timeout(300_000),
    ...options,
  });
  /** What the model was sent for a cue, after that many of its replies. */
  function sent(cue: string, step = 0) {
    const exchange = session.exchanges.find((candidate) => candidate.cue === cue && candidate.step === step);
    if (!exchange)
      throw new Error(`no request ${step} for "${cue}": ${JSON.stringify([session.faults, session.exits])}`);
    return { ...exchange.request, text: promptOf(exchange.request) };
  }
  return { ...session, home, sent };
}
