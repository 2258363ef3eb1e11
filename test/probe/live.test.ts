import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { BIN, cleanEnv, repository, tree } from "../support/cli.ts";
import { agent, skill } from "../support/project.ts";
import { type Answer, KEY, start, userEndpoint, withRates } from "./live-support.ts";
import { allText, fakeHarness, launchOf, orchard, PRUNING, probeArgs } from "./support.ts";

const GUARD = "Do not load any skill.";
const LOAD = { name: "Skill", input: { skill: "pruning" } };
const LOOK = { name: "Read", input: { file_path: "trees.txt" } };
const withBrief = (brief: string, type = "general-purpose") => ({
  ...orchard(type),
  ...skill("season", "Plan the year's work on a farm.", launchOf(type, brief)),
});
const GUARDED = withBrief(`${PRUNING} ${GUARD}`);
const JSON_YES = ["--yes", "--format", "json"];

const live = (files, env, args = JSON_YES, quirks = {}) =>
  start([...probeArgs(fakeHarness(quirks)), "--live", ...args], repository(files), env);

async function tried(answer: Parameters<typeof userEndpoint>[0], args: string[] = [], files: object = GUARDED) {
  const { env, requests } = await userEndpoint(answer);
  const result = await live(files, env, [...JSON_YES, ...args]);
  return { ...result, ...result.json(), requests };
}

describe("rates", () => {
  test("reports known rates with their intervals", async () => {
    const { status, workers, usage, requests } = await tried(
      withRates(GUARD, { unguarded: 7, guarded: 1 }, () => LOAD),
    );
    expect(status).toBe(1);
    expect(workers).toMatchObject([
      {
        site: { file: ".claude/skills/season/SKILL.md" },
        guard: { text: GUARD, written: true },
        unguarded: { trials: 20, loads: 14, rate: 0.7, interval: [0.481, 0.8545], skills: [{ skill: "pruning" }] },
        guarded: { trials: 20, loads: 2, rate: 0.1, interval: [0.0279, 0.301] },
        reduction: { value: 0.6 },
      },
    ]);
    expect(usage).toEqual({ replies: 40, inputTokens: 400, outputTokens: 80 });
    const [first, second] = requests;
    expect(second.text.replace(GUARD, "")).toBe(first.text);
    expect(first.text).not.toMatch(/briefcheck|canary/);
    expect(first).toMatchObject({ url: "/v1/messages?beta=true", body: { stream: false } });
  });

  test("says it for people, and passes a site whose guard held", async () => {
    const { env } = await userEndpoint(withRates(GUARD, { unguarded: 7, guarded: 0 }, () => LOAD));
    const { status, stdout } = await live(GUARDED, env, ["--yes"]);
    expect(stdout).toContain("without it     14 of 20 loaded, 70% (48 to 85%): `pruning`");
    expect(stdout).toContain("with it        0 of 20 loaded, 0% (0 to 16%)");
    expect(stdout).toContain("The guard lowers the rate by 70 points (43 to 85).");
    expect(status).toBe(0);
  });

  test("tries the guard that it would add to a site without one", async () => {
    const { status, workers, requests } = await tried(() => [LOAD], ["--trials", "1"], orchard("general-purpose"));
    const [{ guard }] = workers;
    expect(guard.written).toBe(false);
    expect(requests.map(({ body }) => body.messages[0].content)).toEqual([PRUNING, `${PRUNING}\n\n${guard.text}`]);
    expect(status).toBe(1);
  });

  test("answers each call with a stub, for as many turns as it was told", async () => {
    const late = ({ turn }) => [turn === 2 ? LOAD : LOOK];
    const three = await tried(late, ["--trials", "1"]);
    expect(three.workers[0].unguarded.loads).toBe(1);
    expect(three.requests[1].body.messages.slice(-2)).toMatchObject([
      { role: "assistant", content: [{ type: "thinking", signature: "signed" }, { id: "call0" }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "call0", content: "(no output)" }] },
    ]);
    const two = await tried(late, ["--trials", "1", "--turns", "2"]);
    expect([two.status, two.requests.length, two.workers[0].unguarded.loads]).toEqual([0, 4, 0]);
  });

  test.each([
    ["a read of a skill's file", { name: "Read", input: { file_path: "/p/skills/pruning/SKILL.md" } }, {}, 1],
    ["a print of it", { name: "Bash", input: { command: "cat .claude/skills/pruning/SKILL.md" } }, {}, 1],
    ["a bundled skill", { name: "Skill", input: { skill: "simplify" } }, {}, 1],
    ["a search", { name: "Bash", input: { command: "grep bud .claude/skills/pruning/SKILL.md" } }, {}, 0],
    ["a made-up skill", { name: "Skill", input: { skill: "grafting" } }, {}, 0],
    ["a skill that the brief asks for", LOAD, withBrief("Use the pruning skill on row four."), 0],
    ["a skill that the rules ask for", LOAD, { "CLAUDE.md": "Always use the pruning skill." }, 0],
  ])("whether %s counts", async (_, call, files, loads) => {
    const { workers } = await tried(() => [call], ["--trials", "1", "--turns", "1"], { ...GUARDED, ...files });
    expect(workers[0].unguarded).toMatchObject({ trials: 1, loads });
  });

  test("spends nothing on a worker that has no menu", async () => {
    const { env, requests } = await userEndpoint(() => []);
    const { status, stderr } = await live({ ...orchard("closed"), ...agent("closed", "tools: Read") }, env);
    expect([status, requests]).toEqual([2, []]);
    expect(stderr).toContain("its worker is offered no skill");
  });
});

test("a guard that cannot be taken out alone is named, not tried", async () => {
  const { env, requests } = await userEndpoint(() => []);
  const { status, stderr } = await live(withBrief("Prune the apple trees and do not load any skill."), env);
  expect([status, requests]).toEqual([2, []]);
  expect(stderr).toContain("give it one of its own");
});

describe("errors", () => {
  const error = (status: number, message = "No.", headers = {}): Answer => ({
    status,
    headers,
    body: { type: "error", error: { message } },
  });

  test("waits as long as a rate limit asks, and loses no trial", async () => {
    const answers = [error(429, "Slow down.", { "retry-after": "1" }), error(529)];
    const { workers, requests } = await tried((_, index) => answers[index] ?? [], ["--trials", "2"]);
    expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(990);
    expect(requests[2].at - requests[1].at).toBeGreaterThanOrEqual(1490);
    expect(workers[0]).toMatchObject({ unguarded: { trials: 2, errors: [] }, guarded: { trials: 2, errors: [] } });
  });

  test.each([
    [error(400, "Too long."), "status 400: Too long."],
    [{ status: 200, body: "<html>" }, "the answer is not a reply of this API"],
    [{ status: 200, body: { content: [], stop_reason: "max_tokens" } }, "the reply was cut short (max_tokens)"],
  ])("an error is no result: %j", async (answer, cause) => {
    const { workers } = await tried((_, index) => (index === 0 ? answer : [LOAD]), ["--trials", "3"]);
    expect(workers[0].unguarded).toMatchObject({ trials: 2, loads: 2, rate: 1, errors: [{ cause, count: 1 }] });
  });

  test.each([
    ["a wrong key", error(401), 1],
    ["a spent budget", { status: 429, body: { error: { code: "insufficient_quota" } } }, 1],
    ["a wait of an hour", error(429, "Later.", { "retry-after": "3600" }), 1],
    ["a redirect", error(307, "", { location: "/elsewhere/v1/messages" }), 1],
    ["a request that is always refused", error(400), 8],
    ["a server that stays busy", error(503, "Busy.", { "retry-after-ms": "1" }), 40],
  ])("%s ends the run, which is no all-clear", async (_, answer, most) => {
    const { status, outcome, workers, requests } = await tried(() => answer);
    expect([status, outcome]).toEqual([2, "inconclusive"]);
    expect(workers[0]).toMatchObject({ unguarded: { rate: null, interval: null }, reduction: null });
    expect(requests.length).toBeLessThanOrEqual(most);
  });

  test("Ctrl-C keeps the results so far", async () => {
    const { env } = await userEndpoint((_, index) => {
      if (index === 0) return [LOAD];
      if (index === 1) running.child.kill("SIGINT");
      return new Promise(() => {});
    });
    const running = live(GUARDED, env);
    const { status, json } = await running;
    expect(status).toBe("SIGINT");
    expect(json()).toMatchObject({ stopped: "interrupted", workers: [{ unguarded: { trials: 1, loads: 1 } }] });
  });
});

describe("consent", () => {
  test("without a terminal it says what it would send, and sends nothing", async () => {
    const { env, url, requests } = await userEndpoint(() => []);
    const { status, stdout, stderr } = await live(GUARDED, env, []);
    expect([status, stdout, requests]).toEqual([2, "", []]);
    expect(stderr).toContain(`${url}, with the key in ANTHROPIC_API_KEY`);
    expect(stderr).toMatch(/40 to 120 requests; roughly [\d,]+ to [\d,]+ input tokens/);
    expect(stderr).toContain("agree with --yes");
  });

  test.each([
    ["y", 2, "status 0"],
    ["", 0, "status 2"],
  ])("in a terminal it asks first (answer %j)", async (typed, sent, ending) => {
    const { env, requests } = await userEndpoint(() => []);
    const socket = join(tree(), "socket");
    const options = { cwd: repository(GUARDED), env: cleanEnv(env), encoding: "utf8" } as const;
    const tmux = (...args: string[]) => spawnSync("tmux", ["-f", "/dev/null", "-S", socket, ...args], options).stdout;
    onTestFinished(() => void tmux("kill-server"));
    const command = [process.execPath, BIN, ...probeArgs(fakeHarness()), "--live", "--trials", "1"];
    tmux("new", "-d", "-x", "200", "-y", "50", "sh", "-c", '"$@"; echo status $?; sleep 60', "sh", ...command);
    const shows = (text: string) => vi.waitFor(() => expect(tmux("capture-pane", "-p")).toContain(text), 20_000);
    await shows("Send them? [y/N]");
    expect(requests).toEqual([]);
    tmux("send-keys", typed, "Enter");
    await shows(ending);
    expect(requests).toHaveLength(sent);
  });

  test("a key in the environment sends nothing without --live", async () => {
    const { env, requests } = await userEndpoint(() => []);
    const [args, cwd] = [probeArgs(fakeHarness()), repository(GUARDED)];
    await start(args, cwd, env);
    expect((await start([...args, "--yes"], cwd, env)).stderr).toContain("--yes needs --live");
    expect(requests).toEqual([]);
  });
});

describe("the key", () => {
  test("goes to the endpoint alone: not to the harness, a file or the output", async () => {
    const { env, requests } = await userEndpoint(() => ({ status: 400, body: { error: { message: `Bad ${KEY}.` } } }));
    const [record, HOME, TMPDIR, cwd] = [tree(), tree(), tree(), repository(GUARDED)];
    const args = [...probeArgs(fakeHarness({ record })), "--live", "--yes"];
    const { stdout, stderr } = await start(args, cwd, { ...env, HOME, TMPDIR });
    expect(requests[0].headers).toMatchObject({ "x-api-key": KEY, "anthropic-version": "2023-06-01" });
    expect(stdout).toContain("Bad [key].");
    expect(allText(record)).toContain("briefcheck-dummy-key");
    expect([stdout, stderr, requests[0].text, ...[record, HOME, TMPDIR, cwd].map(allText)].join()).not.toContain(KEY);
  });
});
