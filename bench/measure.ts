import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";

export const ROOT = join(__dirname, "..");
export const BIN = join(ROOT, "bin/briefcheck.js");

/** One whole process to time. */
export interface Job {
  readonly label: string;
  /** Arguments of `node`. */
  readonly args: readonly string[];
  readonly cwd: string;
  readonly input?: string;
  readonly home?: string;
  /** Changes the project before each run, which then starts from the cache of the last. Other jobs start with none. */
  readonly edit?: (round: number) => void;
}

export interface Timing {
  readonly wallMs: number;
  readonly slowestMs: number;
  /** User and system time, child processes included. */
  readonly cpuMs: number;
  readonly megabytes: number;
}

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

function runOnce({ label, args, cwd, input = "", home, edit }: Job, emptyHome: string, ...nodeFlags: string[]): string {
  const cache = join(emptyHome, edit ? "kept-cache" : "no-cache");
  if (!edit) rmSync(cache, { recursive: true, force: true });
  const env = {
    PATH: process.env.PATH,
    HOME: home ?? emptyHome,
    XDG_CACHE_HOME: cache,
    NO_COLOR: "1",
    TIMEFORMAT: "time %3R %3U %3S",
  };
  const script = 'time "$@" >/dev/null';
  const command = ["-c", script, "bash", process.execPath, ...nodeFlags, ...args];
  const { status, stderr } = spawnSync("bash", command, { cwd, env, input, encoding: "utf8" });
  if (status !== 0 && status !== 1) throw new Error(`${label} could not run: ${stderr}`);
  return stderr;
}

/** Medians for each job. The jobs take turns, so that a busy moment slows them all alike. */
export function measure(jobs: readonly Job[], rounds: number, emptyHome: string): Timing[] {
  for (const job of jobs) if (job.edit) runOnce(job, emptyHome);
  const memory = jobs.map((job) => runOnce(job, emptyHome, "--require", join(__dirname, "report-memory.cjs")));
  const samples = Array.from({ length: rounds }, (_, round) =>
    jobs.map((job) => {
      job.edit?.(round);
      return (/time (\S+) (\S+) (\S+)\n$/.exec(runOnce(job, emptyHome)) ?? []).map((seconds) => Number(seconds) * 1000);
    }),
  );
  return jobs.map((_, index) => {
    const own = samples.map((round) => round[index] ?? []);
    return {
      wallMs: median(own.map(([, wall = 0]) => wall)),
      slowestMs: Math.round(Math.max(...own.map(([, wall = 0]) => wall))),
      cpuMs: median(own.map(([, , user = 0, system = 0]) => user + system)),
      megabytes: Number(/peak (\d+)/.exec(memory[index] ?? "")?.[1]) / 1024,
    };
  });
}

/** Prints a Markdown table in which each job is set against the first. */
export function compare(title: string, jobs: readonly Job[], rounds: number, emptyHome: string): void {
  const timings = measure(jobs, rounds, emptyHome);
  const [unit] = timings as [Timing];
  console.log(`\n### ${title}\n\n| | wall ms | ratio | CPU ms | ratio | MB |\n|---|--:|--:|--:|--:|--:|`);
  timings.forEach(({ wallMs, cpuMs, megabytes }, index) => {
    const cells = [
      wallMs.toFixed(0),
      (wallMs / unit.wallMs).toFixed(2),
      cpuMs.toFixed(0),
      (cpuMs / unit.cpuMs).toFixed(2),
    ];
    console.log(`| ${jobs[index]?.label} | ${cells.join(" | ")} | ${megabytes.toFixed(0)} |`);
  });
}
