import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test, vi } from "vitest";
import { BIN, cleanEnv, run, tree, write } from "../support/cli.ts";
import { agent, skill } from "../support/project.ts";
import { fakeHarness, launchOf, orchard, probeArgs, probeFake } from "./support.ts";

const crew = { ...skill("pruning", "Prune trees."), ...agent("open"), ...agent("closed", "tools: Read") };
const expecting = (expectations) => ({ "briefcheck.json": JSON.stringify({ expect: expectations }) });
const workerOf = (result, name) => result.json().workers.find(({ agent, site }) => agent === name && !site);
const siteOf = (result) => result.json().workers.find(({ site }) => site);

describe("what it reports", () => {
  const lastLine = (files) => probeFake(tree(files), {}, ["--format", "pretty"]).stdout.trimEnd().split("\n").at(-1);
  const counting = (type) => skill(`by-${type}`, "Run a farm.", launchOf(type, "Count the pears."));

  test("how many sites are open, on its last line, and it passes only with none", () => {
    expect(lastLine({ ...crew, ...counting("open"), ...counting("closed") })).toBe(
      "No failure, but 1 of 2 sites is open to skills.",
    );
    expect(lastLine({ ...crew, ...counting("closed") })).toBe("Passed: 0 of 1 site is open.");
    expect(lastLine(orchard("general-purpose"))).toBe("Failed: 1 worker fails; 1 of 1 site is open to skills.");
  });

  test("each agent's menu, without the canary, the control or the harness's own skills", () => {
    const result = probeFake(tree(crew));
    expect(result.status).toBe(0);
    expect(result.json()).toMatchObject({ version: 1, harness: "claude-code", harnessVersion: "2.1.358" });
    expect(workerOf(result, "open")).toMatchObject({
      site: null,
      agrees: true,
      observed: { skills: ["pruning"], bundledSkills: ["simplify"], canLoadSkills: true, canDelegate: true },
    });
    expect(workerOf(result, "closed")).toMatchObject({ agrees: true, observed: { skills: [], canLoadSkills: false } });
    expect(result.stdout).not.toContain("briefcheck-c");
  });

  test("where the harness departs from the prediction, and a snapshot that shows it in a diff", () => {
    const cwd = tree(crew);
    const [before, after] = [join(tree(), "before.json"), join(tree(), "after.json")];
    probeFake(cwd, {}, ["--snapshot", before]);
    const { stdout, stderr, status } = probeFake(cwd, { ignoresTools: true }, ["--snapshot", after]);
    expect(status).toBe(0);
    expect(stderr).toMatch(/^Probing Claude Code 2\.1\.358: .*\n$/);
    expect(stdout).toContain("unlike the prediction, it is shown `pruning`");
    expect(stdout).toContain("not how often a real model takes the offer");
    expect(run(["diff", before, after, "--format", "tsv"], { cwd }).stdout).toMatch(/^closed\tskills\t.*pruning/m);
  });

  test("more workers than one run holds", () => {
    const many = Object.assign({}, ...Array.from({ length: 45 }, (_, index) => agent(`hand-${index}`)));
    const { workers } = probeFake(tree({ ...crew, ...many })).json();
    expect(workers.filter(({ agent }) => agent.startsWith("hand-"))).toHaveLength(45);
  });

  test("only the named paths", () => {
    const result = probeFake(tree(crew), {}, [".claude/agents/closed.md", "--format", "json"]);
    expect(result.json().workers.map(({ agent }) => agent)).toEqual(["closed"]);
  });
});

describe("as a test", () => {
  test.each([
    [{ open: { canLoadSkills: false } }, 1],
    [{ open: { canDelegate: false } }, 1],
    [{ open: { skills: [] } }, 1],
    [{ explore: { skills: [] } }, 1],
    [{ open: { skills: ["pruning", "other"] } }, 0],
    [{ closed: { skills: [], canLoadSkills: false, canDelegate: false } }, 0],
  ])("expecting %j exits %i", (expectations, status) => {
    expect(probeFake(tree({ ...crew, ...expecting(expectations) })).status).toBe(status);
  });

  test("the user's own skills are listed and fail nothing", () => {
    const cwd = tree({ ...crew, ...expecting({ open: { skills: ["pruning"] } }) });
    const env = { HOME: tree(skill("diary", "Keep a diary.")) };
    const result = probeFake(cwd, {}, ["--format", "json"], env);
    expect([result.status, workerOf(result, "open").observed.skills]).toEqual([0, ["diary", "pruning"]]);
    expect(workerOf(probeFake(cwd, {}, ["--format", "json", "--no-user"], env), "open").observed.skills).toEqual([
      "pruning",
    ]);
  });

  test("a high-risk site fails only if its worker can load the match", () => {
    const cwd = tree({ ...crew, ...orchard("open") });
    const loaded = probeFake(cwd);
    expect(loaded.status).toBe(1);
    expect(siteOf(loaded)).toMatchObject({
      site: { file: ".claude/skills/season/SKILL.md" },
      risk: "high",
      observed: { loads: [{ skill: "pruning", outcome: "loaded" }] },
    });
    const refused = probeFake(cwd, { refuses: "pruning" });
    expect([refused.status, siteOf(refused).observed.loads]).toEqual([0, [{ skill: "pruning", outcome: "refused" }]]);
  });

  test("a site that was predicted to be closed fails if it is not", () => {
    const cwd = tree({ ...crew, ...orchard("closed") });
    expect(probeFake(cwd).status).toBe(0);
    const result = probeFake(cwd, { ignoresTools: true });
    expect([result.status, siteOf(result).agrees, siteOf(result).risk]).toEqual([1, false, "high"]);
  });
});

describe("no false all-clear", () => {
  test.each([
    [{ heading: "Skills, in a new layout:" }, "not offered the canary"],
    [{ refuses: "zz-planted-canary" }, "could not load the canary"],
    [{ neverStarts: "briefcheck-control" }, "the control worker never started"],
    [{ neverStarts: "closed" }, "`closed` never started: No room for closed."],
    [{ garbles: true }, "was not understood"],
    [{ crashes: "out of \u001b]0;cheese" }, "sent no request to the scripted model"],
    [{ version: "Usage: something else" }, "printed no version"],
  ])("%j is inconclusive", (quirks, reason) => {
    const snapshot = join(tree(), "seen.json");
    const result = probeFake(tree(crew), quirks, ["--format", "json", "--snapshot", snapshot]);
    expect([result.status, result.json().outcome]).toEqual([2, "inconclusive"]);
    expect(result.json().reasons).toEqual([expect.stringContaining(reason)]);
    expect(existsSync(snapshot)).toBe(false);
  });

  test("an expectation of an agent that does not start is inconclusive", () => {
    const { status, stdout } = probeFake(tree({ ...crew, ...expecting({ gone: {} }) }), { neverStarts: "gone" }, []);
    expect([status, stdout]).toEqual([2, expect.stringMatching(/Inconclusive.*\n.*`gone` never started/)]);
  });

  test("a project with nothing to probe is an error", () => {
    expect(probeFake(tree({ "README.md": "" }))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("found no"),
    });
  });
});

describe("finding the harness", () => {
  const probeOn = (PATH, cwd = tree(crew)) => run(["probe"], { cwd, env: { PATH } });

  test("a missing one gets a way to install it", () => {
    const { status, stderr } = probeOn("");
    expect([status, stderr]).toEqual([2, expect.stringMatching(/npm install -g @anthropic-ai\/claude-code.*--bin/)]);
    expect(run(probeArgs("./nowhere"), { cwd: tree(crew) }).stderr).toContain("./nowhere is not a program");
  });

  test("it is looked for on PATH, but never in the project", () => {
    const folder = dirname(fakeHarness());
    expect(probeOn(folder).status).toBe(0);
    expect(probeOn(`${folder}:.`, write(folder, crew)).stderr).toContain("`claude` is not on PATH");
  });
});

describe("cleaning up", () => {
  /** A process that has ended may linger unreaped in a container. */
  function isRunning(pid) {
    try {
      process.kill(pid, 0);
      return !existsSync("/proc") || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
    } catch {
      return false;
    }
  }

  async function hang(...args) {
    const [pids, TMPDIR] = [join(tree(), "pids.json"), tree()];
    const options = { cwd: tree(crew), env: cleanEnv({ TMPDIR }) };
    const child = spawn(process.execPath, [BIN, ...probeArgs(fakeHarness({ hangs: pids })), ...args], options);
    const ended = Promise.all([once(child, "exit"), text(child.stdout)]);
    const started = await vi.waitFor(() => JSON.parse(readFileSync(pids, "utf8")), 50_000);
    async function expectNothingLeft() {
      await vi.waitFor(() => expect(started.filter(isRunning)).toEqual([]), 20_000);
      expect(readdirSync(TMPDIR)).toEqual([]);
    }
    return { child, ended, expectNothingLeft };
  }

  test("after a time-out", async () => {
    const { ended, expectNothingLeft } = await hang("--timeout", "5");
    expect(await ended).toEqual([[2, null], expect.stringContaining("did not finish in 5 s")]);
    await expectNothingLeft();
  });

  test.each(["SIGINT", "SIGTERM"] as const)("after %s", async (signal) => {
    const { child, ended, expectNothingLeft } = await hang();
    child.kill(signal);
    expect(await ended).toEqual([[null, signal], ""]);
    await expectNothingLeft();
  });
});

test("starts no worker for a site of another harness", () => {
  const subtask = { "commands/count.md": "---\ndescription: Counts.\nsubtask: true\n---\nCount the trees.\n" };
  const { stdout } = probeFake(tree({ ...orchard("general-purpose"), ...subtask }), {}, []);
  expect(stdout).toMatch(/commands\/count\.md:3[\s\S]*its worker runs in OpenCode/);
});
