// npm run bench -- [suite…] [folder…]
// Each folder is a real skill repository, which is only read. Without one, skills are generated, and those flatter us.

import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { memo } from "../src/model/lazy.ts";
import { type AuditShape, writeAuditInput } from "./audit-input.ts";
import { timeEditor } from "./editor.ts";
import { BIN, compare, type Job, ROOT } from "./measure.ts";
import { againstPeer } from "./peer.ts";
import { writeProject } from "./project-input.ts";
import { skillFilesIn, writeSample } from "./real-skills.ts";
import { timeUi } from "./ui.ts";

const BRIEF = "Review the API endpoints for security faults and write tests for each one that you find.";

const scratch = mkdtempSync(join(tmpdir(), "briefcheck-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const home = mkdtempSync(join(scratch, "home-"));
const project = memo((skills: number) => writeProject(join(scratch, `skills-${skills}`), skills));

const bareNode: Job = { label: "`node -e 0`", args: ["-e", "0"], cwd: scratch };
const command = (cwd: string, ...args: string[]): Job => ({
  label: `\`${args.join(" ")}\``,
  args: [BIN, ...args],
  cwd,
});

const peer = (folders: readonly string[]): void =>
  againstPeer(folders.length > 0 ? folders : [14, 181, 2000].map(project), scratch);

function growth(folders: readonly string[]): void {
  const files = (folders.length > 0 ? folders : [project(5000)]).flatMap(skillFilesIn);
  const samples = [10, 1].map((step) => ({
    label: `${Math.ceil(files.length / step)} skills`,
    cwd: writeSample(join(scratch, `every-${step}`), files, step),
  }));
  for (const args of [["check"], ["check", "--dry-run"], ["collisions"]]) {
    const jobs = samples.map(({ cwd, label }) => ({ ...command(cwd, ...args), label }));
    compare(`${args.join(" ")}: ten times the input`, jobs, 3, home);
  }
}

/** A repository in which one reworded skill is staged. */
function stagedProject(skills: number): string {
  const cwd = writeProject(join(scratch, `staged-${skills}`), skills);
  const env = { PATH: process.env.PATH, HOME: home };
  const git = (...args: string[]): unknown =>
    execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid", ...args], {
      cwd,
      env,
      stdio: "ignore",
    });
  git("init");
  git("add", "-A");
  git("commit", "-m", "start");
  appendFileSync(
    join(cwd, ".claude/skills", readdirSync(join(cwd, ".claude/skills"))[0] ?? "", "SKILL.md"),
    "\nOne more step.\n",
  );
  git("add", "-A");
  return cwd;
}

function commands(): void {
  for (const skills of [14, 2000]) {
    const cwd = stagedProject(skills);
    const snapshot = execFileSync(process.execPath, [BIN, "scope", "--no-user", "--format", "json"], {
      cwd,
      maxBuffer: 2 ** 28,
    });
    writeFileSync(join(cwd, "scope.json"), snapshot);
    const library = (call: string): Job => ({
      label: `library \`${call.split("(")[0]}\``,
      args: ["-e", `require(${JSON.stringify(ROOT)}).${call}`],
      cwd,
    });
    const jobs = [
      command(cwd, "check"),
      command(cwd, "check", "--staged"),
      { ...command(cwd, "check", "--staged"), label: "`check --staged`, again", edit: () => {} },
      command(cwd, "check", "--since", "HEAD"),
      command(cwd, "check", "--dry-run"),
      command(cwd, "check", "--format", "sarif"),
      { ...command(cwd, "check"), label: "`check`, 50 more skills at home", home: project(50) },
      { ...command(cwd, "try", BRIEF), label: "`try`" },
      command(cwd, "collisions"),
      command(cwd, "scope"),
      command(cwd, "diff", "scope.json"),
      command(cwd, "explain", "missing-guard"),
      library(`judgeBrief(${JSON.stringify(BRIEF)})`),
      library("checkProject()"),
    ];
    compare(`commands: ${skills} skills`, jobs, 7, home);
  }
}

function hook(): void {
  const cwd = project(200);
  const event = (label: string, name: string, fields: object): Job => ({
    ...command(cwd, "hook"),
    label,
    input: JSON.stringify({
      session_id: "bench",
      transcript_path: join(home, "bench.jsonl"),
      cwd,
      hook_event_name: name,
      ...fields,
    }),
  });
  const call = (label: string, tool: string, input: object): Job =>
    event(label, "PreToolUse", { tool_name: tool, tool_input: input, tool_use_id: "call" });
  const jobs = [
    bareNode,
    event("a prompt", "UserPromptSubmit", { prompt: "Fix the rounding in src/total.ts" }),
    call("an edit", "Edit", { file_path: join(cwd, "src/total.ts"), old_string: "floor", new_string: "round" }),
    call("a shell command", "Bash", { command: "npm test 2>&1 | tail -20" }),
    call("a shell command that writes", "Bash", { command: "sed -i s/floor/round/ src/total.ts" }),
    call("a brief, 200 skills", "Agent", { description: "review", prompt: BRIEF }),
  ];
  compare("hook", jobs, 31, home);
}

function audit(): void {
  const job = (megabytes: number, shape: AuditShape): Job => {
    const folder = join(scratch, `${shape}-${megabytes}`);
    writeAuditInput(folder, megabytes * 1e6, shape);
    return { ...command(project(14), "audit", folder), label: `${megabytes} MB, ${shape}` };
  };
  compare("audit", [job(1, "sessions"), job(1000, "sessions"), job(1000, "many-workers")], 3, home);
}

function ui(folders: readonly string[]): Promise<void> {
  const sites = writeProject(join(scratch, "2000-sites"), 2000, 1);
  return timeUi([project(14), project(181), sites, ...folders], scratch);
}

async function editor(folders: readonly string[]): Promise<void> {
  for (const folder of [project(181), ...folders]) await timeEditor(BIN, folder, home);
}

const words = process.argv.slice(2);
const SUITES = new Map<string, (folders: readonly string[]) => unknown>(
  Object.entries({ peer, growth, commands, hook, audit, ui, editor }),
);
const named = words.filter((word) => SUITES.has(word));
const folders = words.filter((word) => !SUITES.has(word)).map((folder) => resolve(process.env.INIT_CWD ?? ".", folder));

async function main(): Promise<void> {
  console.error(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}.`);
  for (const [name, suite] of SUITES) if ((named.length > 0 ? named : ["peer"]).includes(name)) await suite(folders);
}

void main();
