import { describe, expect, test } from "vitest";
import { AUDIT_SHAPES, writeAuditInput } from "../../bench/audit-input.ts";
import { run, tree } from "../support/cli.ts";
import { auditOf } from "./support.ts";
import { claude, codex, copilot, gemini, jsonl, runAudit, under } from "./transcripts.ts";

const { say, load, launch, worker, session } = claude;
const BRIEF = "Count the ladders in the shed.";
const PARENT = session([say("Start."), launch("w")]);
const LEAKY = { ...PARENT, ...worker("w", [say(BRIEF), load("pruning")]) };

test("exits 1 on a leak and 0 when clean", () => {
  const leaky = runAudit(LEAKY, {}, "--format", "json");
  expect(leaky.status).toBe(1);
  expect(leaky.json()).toMatchObject({
    version: 1,
    workers: [{ id: "w", agent: "general-purpose", site: null, leaks: [{ skill: "pruning", how: "loaded" }] }],
  });
  expect(runAudit({ ...PARENT, ...worker("w", [say(BRIEF)]) })).toMatchObject({
    status: 0,
    stdout: "No leak in 1 worker (2 transcripts).\n",
  });
});

test.each([
  ["an empty folder", {}, "no transcript (*.jsonl)"],
  ["an empty file", { "a.jsonl": "" }, "could be understood"],
  ["other data", { "a.jsonl": '{"type":"order","id":1}\n' }, "could be understood"],
  [
    "a format that has changed",
    { "a.jsonl": jsonl({ type: "user", sessionId: "s", said: "Hi." }) },
    "could be understood",
  ],
  ["a parent without its workers", PARENT, "no transcript of the 1 worker"],
])("gives no all-clear for %s", (_, files, message) => {
  const { status, stdout, stderr } = runAudit(files);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(message);
});

test("says which workers it could not see", () => {
  const { report } = auditOf({ ...session([launch("w"), launch("lost")]), ...worker("w", [say(BRIEF)]) });
  expect(report).toContain("Found no full transcript of 1 launched worker: lost.");
  expect(report).toContain("the rest is unknown");
});

test.each(["", "s1.jsonl", "s1", "s1/subagents/agent-w.jsonl"])("finds the leak from the path %j", (path) => {
  expect(auditOf(LEAKY, {}, path).leaks).toEqual(["w loaded pruning"]);
});

test("by default it reads this project's transcripts, of every harness, and no others", () => {
  const cwd = tree({ ".git/HEAD": "" });
  const folder = cwd.replace(/[^a-zA-Z0-9]/g, "-");
  const rows = [say(BRIEF), load("pruning")];
  const codexWorker = (id: string, cwd: string) => jsonl(codex.header(id, "s", { cwd }), codex.say(BRIEF));
  const copilotWorker = (id: string, cwd: string) => jsonl(copilot.start(cwd), copilot.launch(id, BRIEF));
  const geminiWorker = (id: string, root: string) =>
    under(`.gemini/tmp/${id}`, {
      ".project_root": root,
      [`chats/s/${id}.jsonl`]: jsonl(gemini.header(id, "subagent"), gemini.say(BRIEF)),
    });
  const moved = tree({
    ...under(`projects/${folder}`, worker("claude", rows, { cwd })),
    ...under(`projects/${folder}-pkg`, worker("subfolder", rows, { cwd: `${cwd}/pkg`, session: "s2" })),
    ...under(`projects/${folder}-old`, worker("other", rows, { cwd: `${cwd}-old`, session: "s3" })),
  });
  const home = tree({
    ".codex/sessions/2027/01/02/a.jsonl": codexWorker("codex", cwd),
    ".codex/sessions/2027/01/02/b.jsonl": codexWorker("other", "/elsewhere"),
    ".copilot/session-state/a/events.jsonl": copilotWorker("copilot", cwd),
    ".copilot/session-state/b/events.jsonl": copilotWorker("other", "/elsewhere"),
    ...geminiWorker("gemini", cwd),
    ...geminiWorker("other", `${cwd}-old`),
  });
  const idsWith = (...args: string[]) =>
    run(["audit", "--format", "json", ...args], { cwd, env: { HOME: home, CLAUDE_CONFIG_DIR: moved } })
      .json()
      .workers.map(({ id }: { id: string }) => id)
      .sort();
  expect(idsWith("--no-user")).toEqual(["claude", "codex", "copilot", "gemini", "subfolder"]);
  expect(idsWith("--harness", "codex")).toEqual(["codex"]);
  expect(run(["audit"], { cwd: tree(), env: { HOME: home } }).status).toBe(2);
});

test("counts and skips a torn last line and an unknown row, with CRLF and a byte order mark", () => {
  const [text] = Object.values(worker("w", [say(BRIEF), { type: "hologram" }, load("pruning")]));
  const { leaks, skipped } = auditOf({ "w.jsonl": `\ufeff${text?.replaceAll("\n", "\r\n")}{"type":"assi` });
  expect(leaks).toEqual(["w loaded pruning"]);
  expect(skipped.rows).toEqual({ torn: 1, unknown: 1, tooLong: 0 });
});

test("prints only a brief's opening and the evidence, as text", () => {
  const brief = `Count \u001b[2J the\nladders. ${"Then rest. ".repeat(20)}The code is SECRET.`;
  const rows = [
    say(brief),
    claude.call("Bash", { command: "TOKEN=SECRET cat skills/\u0007x/SKILL.md" }, { output: "SECRET" }),
  ];
  const { report, ...json } = auditOf({
    ...session([say("SECRET")]),
    ...worker("w", rows, { agentType: "\u001b]0;" }),
  });
  expect(report + JSON.stringify(json)).not.toContain("SECRET");
  expect(report).toContain("Count \\x1b[2J the ladders.");
  expect(report.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

describe.each([
  ["a tree", (index: number) => Math.floor((index - 1) / 3), 7],
  ["a chain", (index: number) => index - 1, 900],
])("900 workers in %s", (_, parentOf, depth) => {
  test("fit on one screen", () => {
    const launches = Array.from({ length: 900 }, (_, index) => [
      ...copilot.launch(`w${index}`, BRIEF, index > 0 ? `w${parentOf(index)}` : undefined),
      ...copilot.call(`w${index}`, "skill", { skill: "pruning" }),
    ]);
    const ends = launches.map((_, index) => copilot.event("subagent.completed", {}, `w${index}`));
    const { report, workers } = auditOf({ "events.jsonl": jsonl(copilot.start(), launches, ends) });
    expect(workers).toHaveLength(900);
    expect(workers[0].descendants).toBe(899);
    expect(report).toContain(`900 workers, ${depth} deep`);
    expect(report.split("\n").length).toBeLessThan(30);
  });
});

test("workers that name each other as parents are still reported", () => {
  const looped = (id: string, parentAgentId: string) => worker(id, [say(BRIEF), load("pruning")], { parentAgentId });
  expect(auditOf({ ...looped("a", "b"), ...looped("b", "a"), ...looped("c", "c") }).leaks).toHaveLength(3);
});

test.each(AUDIT_SHAPES)("the benchmark's %s input holds the leaks that it claims", (shape) => {
  const folder = tree();
  const { workers, leaking } = writeAuditInput(folder, 2_500_000, shape);
  const { summary, skipped } = run(["audit", folder, "--format", "json"], { cwd: tree() }).json();
  expect(summary).toMatchObject({ workers, leaking });
  expect(skipped).toEqual({ rows: { torn: 0, unknown: 0, tooLong: 0 }, files: [], workers: [] });
});

describe("what it could not judge in full", () => {
  const FILE = "skills/pruning/SKILL.md";
  const afterCommand = (command: string) =>
    auditOf({ ...PARENT, ...worker("w", [say(BRIEF), claude.call("Bash", { command })]) });

  test.each([
    ["a script", `python3 -c 'print(open("${FILE}").read())'`],
    ["xargs", `echo ${FILE} | xargs cat`],
    ["a very long command", `${"true; ".repeat(3000)}cat ${FILE}`],
  ])("names the worker that hands a skill's file to %s", (_, command) => {
    const { workers, leaks, report } = afterCommand(command);
    expect({ leaks, line: workers[0].unfollowed }).toEqual({ leaks: [], line: 2 });
    expect(report).toContain("agent-w.jsonl:2");
  });

  test.each([`grep -c ladder ${FILE}`, "python3 count.py"])("says nothing of %s", (command) => {
    expect(afterCommand(command).report).toBe("No leak in 1 worker (2 transcripts).\n");
  });

  test("counts a brief that was judged by its ends", () => {
    const { workers, report } = auditOf({ ...PARENT, ...worker("w", [say(`${BRIEF} `.repeat(1200))]) });
    expect(workers[0].brief.cut).toBe(true);
    expect(report).toContain("the start and the end of 1 long brief");
  });
});
