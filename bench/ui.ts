// Times the UI in a real terminal. tmux's control mode reports each frame as it is written.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { checkLocation } from "../src/engine/check-location.ts";
import type { Span } from "../src/model/span.ts";
import { sitesView } from "../src/tui/views/sites.ts";
import { locateProject } from "../src/workspace/locate.ts";
import { BIN, median } from "./measure.ts";

const SIZE = ["-x", "160", "-y", "50"];
const FRAME_END = "[?2026l";
const BUSY = "Checking";
const ROUNDS = 5;
/** Keys come no faster than a person repeats them. */
const KEY_GAP_MS = 30;
const PAUSE_MS = 100;
const NEW_FOLDER = ".claude/skills/bench-tally";
const NEW_SKILL =
  "---\nname: bench-tally\ndescription: Tally boats.\n---\n\nSpawn a sub-agent with this prompt:\n\n> Count.\n";
const PATIENCE_MS = 120_000;

interface Clock {
  readonly wallMs: number;
  /** Of the main thread, where Linux tells it. A busy machine does not stretch it. */
  readonly cpuMs: number;
}

interface Running {
  press(key: string): void;
  /** Waits for a new frame that draws this text. */
  frameWith(text: string): Promise<unknown>;
  isChecking(): boolean;
  clock(): Clock;
  stop(): Promise<void>;
}

/** The UI, waiting for Enter before it starts. */
async function startUi(cwd: string, home: string): Promise<Running> {
  const command = ["sh", "-c", 'read go; exec "$@"', "sh", process.execPath, BIN, "ui"];
  const server = ["-u", "-C", "-f", "/dev/null", "-S", join(home, "socket")];
  const env = { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8" };
  const tmux = spawn("tmux", [...server, "new-session", ...SIZE, "-c", cwd, ...command], { env });
  const tell = (text: string): boolean => tmux.stdin.write(`${text}\n`);
  const watchdog = setTimeout(() => tell("kill-server"), PATIENCE_MS);
  const lines = createInterface(tmux.stdout);
  let output = "";
  let latest = "";
  let waiter: { mark: string; resolve(text: string): void; reject(error: Error): void } | undefined;
  lines.on("close", () => waiter?.reject(new Error(`The UI did not show "${waiter.mark}" in ${cwd}`)));
  lines.on("line", (line) => {
    output += line.replace(/^%output %\d+ /, "");
    if (!output.includes(FRAME_END) && !output.includes("pid=")) return;
    [latest, output] = [output, ""];
    if (waiter && latest.includes(waiter.mark)) waiter.resolve(latest);
  });
  const outputWith = (mark: string): Promise<string> =>
    new Promise((resolve, reject) => {
      waiter = { mark, resolve, reject };
    });

  tell("display -p 'pid=#{pane_pid}'");
  const schedule = `/proc/${(await outputWith("pid=")).split("pid=")[1]}/schedstat`;
  const cpuMs = (): number =>
    existsSync(schedule) ? Number.parseInt(readFileSync(schedule, "utf8"), 10) / 1e6 : Number.NaN;
  return {
    press: (key: string) => tell(`send-keys ${key}`),
    frameWith: outputWith,
    isChecking: () => latest.includes(BUSY),
    clock: (): Clock => ({ wallMs: performance.now(), cpuMs: cpuMs() }),
    async stop() {
      clearTimeout(watchdog);
      tell("kill-server");
      if (tmux.exitCode === null) await once(tmux, "exit");
    },
  };
}

async function timeOneRun(
  cwd: string,
  site: Span,
  sites: number,
  home: string,
  samples: Map<string, Clock[]>,
): Promise<void> {
  const file = join(cwd, site.file);
  const ui = await startUi(cwd, home);
  function record(label: string, start: Clock): void {
    const { wallMs, cpuMs } = ui.clock();
    samples.set(label, [...(samples.get(label) ?? []), { wallMs: wallMs - start.wallMs, cpuMs: cpuMs - start.cpuMs }]);
  }
  async function press(label: string, ...keys: string[]): Promise<void> {
    for (const key of keys) {
      await sleep(KEY_GAP_MS);
      const start = ui.clock();
      ui.press(key);
      await ui.frameWith(FRAME_END);
      record(label, start);
    }
  }
  /** Keys are pressed from the first sight of the change until the check ends. */
  async function save(label: string, path: string, text: string, shown: string): Promise<void> {
    await sleep(PAUSE_MS);
    const start = ui.clock();
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    await ui.frameWith(shown);
    record(`${label}, to the screen`, start);
    // The status line names the selected row, so each move draws it again.
    for (let moves = 0; ui.isChecking() || moves % 2 === 1; moves++)
      await press("move during a check", moves % 2 === 0 ? "j" : "k");
    record("a change, to the end of the check", start);
  }

  const text = readFileSync(file, "utf8");
  try {
    await press("first frame", "Enter");
    // The selected site moves down a line and back, which the screen shows.
    await save("a body edit", file, text.replace("\n\n", "\n\n\n"), `.md:${site.line + 1}`);
    await save("a front-matter edit", file, text.replace("\n", "\nlicense: MIT\nx: y\n"), `.md:${site.line + 2}`);
    await save("a body edit", file, text, `.md:${site.line}`);
    await save("a new file", join(cwd, NEW_FOLDER, "SKILL.md"), NEW_SKILL, ` of ${sites + 1}`);
    await press("move", ..."jkjkjkjk", "End", "Home");
    await press("type in the filter", "/", ..."med", "C-u", "Enter");
    await press("type in a brief", "r", ..."Check.it", "Escape");
    await press("open a view for the first time", ..."2345");
  } finally {
    await ui.stop();
    rmSync(join(cwd, NEW_FOLDER), { recursive: true, force: true });
  }
}

/** Prints a table for a copy of each project. */
export async function timeUi(folders: readonly string[], scratch: string): Promise<void> {
  for (const folder of folders) {
    const cwd = join(mkdtempSync(join(scratch, "ui-")), basename(folder));
    cpSync(folder, cwd, { recursive: true, verbatimSymlinks: true });
    const { result } = checkLocation(locateProject({ cwd, user: false }));
    const first = sitesView.open(result, {}).rows[0]?.site;
    if (!first || result.sites.length < 2) continue;
    const samples = new Map<string, Clock[]>();
    for (let round = 0; round < ROUNDS; round++)
      await timeOneRun(cwd, first, result.sites.length, mkdtempSync(join(scratch, "home-")), samples);

    console.log(`\n### ui at 160x50: ${basename(folder)}, ${result.sites.length} sites\n`);
    console.log("| | wall ms | slowest | main thread ms | slowest |\n|---|--:|--:|--:|--:|");
    for (const [label, own] of samples) {
      const series = [own.map(({ wallMs }) => wallMs), own.map(({ cpuMs }) => cpuMs)];
      const cells = series.flatMap((values) => [median(values), Math.max(...values)]);
      console.log(`| ${label} | ${cells.map((value) => value.toFixed(0)).join(" | ")} |`);
    }
  }
}
