// How many times as fast as the fastest peer `check` is, in wall time.
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, mkdirSync, mkdtempSync } from "node:fs";
import { basename, join } from "node:path";
import { BIN, type Job, measure, ROOT, type Timing } from "./measure.ts";
import { skillFilesIn } from "./real-skills.ts";

const PEER = "skill-check@1.2.0";
const ROWS = ["first run, nothing cached", "again, after one file was edited"];
const ROUNDS = 15;
const ROUNDS_IF_LARGE = 9;
const LARGE = 1000;

function installPeer(): string {
  const folder = join(ROOT, ".bench");
  const bin = join(folder, "node_modules/.bin/skill-check");
  if (!existsSync(bin)) {
    mkdirSync(folder, { recursive: true });
    execFileSync("npm", ["install", "--prefix", folder, "--ignore-scripts", "--no-save", PEER], { stdio: "ignore" });
  }
  return bin;
}

/** The peer, a first run and a repeat, on a copy of the folder. */
function timeIn(folder: string, peer: string, scratch: string): Timing[] {
  const cwd = join(mkdtempSync(join(scratch, "peer-")), basename(folder));
  cpSync(folder, cwd, { recursive: true, verbatimSymlinks: true });
  const skills = skillFilesIn(cwd);
  const rounds = skills.length > LARGE ? ROUNDS_IF_LARGE : ROUNDS;
  /** Each round edits another skill, so those that launch workers have their turn. */
  const edit = (round: number): void =>
    appendFileSync(skills[Math.floor((round / rounds) * skills.length)] as string, `\nThen do step ${round}.\n`);
  const check: Job = { label: "check", args: [BIN, "check", "--format", "json"], cwd };
  const jobs = [
    { label: PEER, args: [peer, "check", ".", "--no-security-scan", "--no-installs", "--format", "json"], cwd },
    check,
    { ...check, edit },
  ];
  return measure(jobs, rounds, mkdtempSync(join(scratch, "home-")));
}

/** Prints the ratios, and on standard error the times behind them. */
export function againstPeer(folders: readonly string[], scratch: string): void {
  const peer = installPeer();
  const columns = folders.map((folder) => {
    const timings = timeIn(folder, peer, scratch);
    const cells = timings.map(({ wallMs, cpuMs, megabytes }) => [wallMs, cpuMs, megabytes].map(Math.round).join(" / "));
    console.error(
      `${basename(folder)}, wall ms / CPU ms / MB: ${PEER} ${cells[0]}; first ${cells[1]}; again ${cells[2]}, slowest ${timings[2]?.slowestMs}`,
    );
    const [theirs, ...ours] = timings as [Timing, ...Timing[]];
    return ours.map(({ wallMs }) => (theirs.wallMs / wallMs).toFixed(2));
  });
  console.log(`| | ${folders.map((folder) => basename(folder)).join(" | ")} |\n|---|${"---|".repeat(folders.length)}`);
  for (const [at, row] of ROWS.entries()) console.log(`| ${row} | ${columns.map((cells) => cells[at]).join(" | ")} |`);
}
