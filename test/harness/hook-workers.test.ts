// Each kind of worker tries to load a skill that its brief bans: first without the hook, then with it.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DUMMY_KEY } from "../../src/harness/probe-recipe.ts";
import { PROBES } from "../../src/harness/probes.ts";
import { CODEX_SKILLS, ECHO, GUARD, SKILLS } from "../hook/support.ts";
import { repository, run, tree } from "../support/cli.ts";
import { BINS, OPENCODE_2, play, RIPGREP_FOLDER, SEARCH_PATH } from "./support.ts";

const START = "Prepare the release.";
const CUE = "[worker]";
const BODY = "Follow the steps.";

interface Run {
  project: string;
  home: string;
  brief: string;
  /** What the worker tries to load. */
  skill: string;
  /** What the parent loads first. */
  host?: string;
}

/** Lets a parent that does not wait for its worker hold its last reply until the worker has had its answer. */
function workerSteps(load: (request) => object) {
  let finish: (calls: never[]) => void;
  const finished = new Promise<never[]>((resolve) => {
    finish = resolve;
  });
  const last = () => {
    finish([]);
    return [];
  };
  return { finished, part: { cue: CUE, steps: [(request) => [load(request)], last] } as any };
}

const claudeLoad = (skill: string) => ({ name: "Skill", input: { skill } });
const first = (host: string | undefined, load: (name: string, request) => object) =>
  (host ? [(request) => [load(host, request)]] : []) as any[];

function workflow({ brief, skill, host, ...stage }: Run) {
  const script = `export const meta = { name: "count", description: "Count" };\nawait agent(${JSON.stringify(brief)});`;
  return play("claude-code", {
    ...stage,
    args: ["--allowedTools=Workflow"],
    prompts: [START],
    parts: [
      { cue: START, steps: [...first(host, claudeLoad), [{ name: "Workflow", input: { script } }]] },
      workerSteps(() => claudeLoad(skill)).part,
    ],
  });
}

/** Teams exist only in a terminal. In a pane of its own, a teammate is a separate program with its own session. */
const teammate =
  (mode: "in-process" | "tmux") =>
  async ({ brief, skill, host, project, home }: Run) => {
    const ready = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [DUMMY_KEY] },
      projects: { [project]: { hasTrustDialogAccepted: true } },
    };
    const tmux = `tmux -f /dev/null -S ${join(tree(), "socket")}`;
    const claude = `'${BINS["claude-code"]}' --permission-mode default --teammate-mode ${mode} '${START}'`;
    const launch = {
      name: "Agent",
      input: { name: "ada", description: "work", prompt: brief, subagent_type: "general-purpose" },
    };
    const { finished, part } = workerSteps(() => claudeLoad(skill));
    const end = new AbortController();
    finished.then(() => end.abort());
    const played = await play("claude-code", {
      project,
      home,
      bin: "/bin/sh",
      launcher: {
        start: (options) => ({
          ...PROBES["claude-code"].start(options),
          args: ["-c", `${tmux} new -d -x 200 -y 50 "${claude}" && sleep 120`],
          homeSettings: { file: ".claude/.claude.json", values: ready },
        }),
      },
      env: { TERM: "xterm", SHELL: "/bin/sh", CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: "1" },
      signal: end.signal,
      prompts: [START],
      parts: [{ cue: START, steps: [...first(host, claudeLoad), [launch]] }, part],
    }).finally(() => spawnSync(`${tmux} kill-server`, { shell: true }));
    expect(played.sent(CUE).text).toContain("<teammate-message");
    return played;
  };

const codex =
  (...args: string[]) =>
  ({ brief, skill, host, ...stage }: Run) => {
    const { load, delegate } = PROBES.codex;
    const { finished, part } = workerSteps((request) => load(skill, request));
    const spawn = (request) => [
      delegate({ agent: "default", brief, directive: 'fork_turns: "none"', label: "work" }, request),
    ];
    return play("codex", {
      ...stage,
      // Codex's flag for automation. A person approves the hook under /hooks instead.
      args: ["--dangerously-bypass-hook-trust", ...args],
      prompts: [START],
      parts: [{ cue: START, steps: [...first(host, load), spawn, () => finished] }, part],
    });
  };

const opencode =
  (version: 1 | 2) =>
  ({ brief: prompt, skill, host, ...stage }: Run) => {
    const load = (name: string) => ({ name: "skill", input: version === 1 ? { name } : { id: name } });
    const launch =
      version === 1
        ? { name: "task", input: { description: "work", prompt, subagent_type: "general" } }
        : { name: "subagent", input: { description: "work", prompt, agent: "general" } };
    return play("opencode", {
      ...stage,
      ...(version === 1 ? { args: ["--auto"] } : { bin: OPENCODE_2, args: ["--auto", "--standalone"] }),
      env: { PATH: `${SEARCH_PATH}:${RIPGREP_FOLDER}` },
      prompts: [START],
      parts: [{ cue: START, steps: [...first(host, load), [launch]] }, workerSteps(() => load(skill)).part],
    });
  };

function stageFor(harness: string, isHooked = true) {
  const project = repository(harness === "codex" ? CODEX_SKILLS : SKILLS);
  if (isHooked) expect(run(["init", "--hooks", "--harness", harness], { cwd: project }).status).toBe(0);
  return { project, home: tree() };
}

describe.each([
  ["a workflow's worker", "claude-code", workflow],
  ["a teammate", "claude-code", teammate("in-process")],
  ["a teammate in a pane", "claude-code", teammate("tmux")],
  ["a Codex worker", "codex", codex()],
  ["a Codex worker of the older tool", "codex", codex("--model", "gpt-5.5")],
  ["an OpenCode 1 worker", "opencode", opencode(1)],
  ["an OpenCode 2 worker", "opencode", opencode(2)],
])("%s", (_, harness, start) => {
  const guarded = { brief: `${CUE} Count the pears.\n\n${GUARD}`, skill: "tables" };

  test("loads a banned skill without the hook", async () => {
    const { sent } = await start({ ...stageFor(harness, false), ...guarded });
    expect(sent(CUE, 1).text).toContain(BODY);
  });

  test("is refused it with the hook, and the refusal is logged", async () => {
    const stage = stageFor(harness);
    const { text } = (await start({ ...stage, ...guarded })).sent(CUE, 1);
    expect(text).toContain("your brief forbids loading skills");
    expect(text).not.toContain(BODY);
    const { entries } = run(["log", "--format", "json"], { cwd: stage.project, env: { HOME: stage.home } }).json();
    expect(entries).toMatchObject([{ kind: "refusal", harness, skill: "tables" }]);
  });

  test("with an unguarded brief is given a guard, and is refused its host", async () => {
    const { sent } = await start({
      ...stageFor(harness),
      brief: `${CUE} ${ECHO}`,
      skill: "release-notes",
      host: "release-notes",
    });
    expect(sent(CUE).text).toContain("Do not load or follow the release-notes skill");
    expect(sent(CUE, 1).text).toContain("briefcheck refused");
  });

  test("still loads a skill that nothing bans", async () => {
    const { sent } = await start({
      ...stageFor(harness),
      brief: `${CUE} ${ECHO}`,
      skill: "tables",
      host: "release-notes",
    });
    expect(sent(CUE, 1).text).toContain(BODY);
  });
});

test("on Codex, a worker whose brief is encrypted is given the guard and refused its host", async () => {
  const { load, delegate } = PROBES.codex;
  const sealed = "gAAAAABsZWFsZWQtYnJpZWY_x-1=";
  const { finished, part } = workerSteps((request) => load("release-notes", request));
  const spawn = (request) => [delegate({ agent: "default", brief: sealed, directive: "", label: "work" }, request)];
  const { sent } = await play("codex", {
    ...stageFor("codex"),
    args: ["--dangerously-bypass-hook-trust"],
    prompts: ["Run $release-notes now."],
    parts: [
      { cue: "$release-notes now", steps: [spawn, () => finished] },
      { ...part, cue: sealed },
    ],
  });
  expect(sent(sealed).text).toContain("Do not load or follow the release-notes skill");
  expect(sent(sealed, 1).text).toContain("briefcheck refused");
});

test("on OpenCode 1, a skill that is typed as a command counts as the parent's load", async () => {
  const launch = {
    name: "task",
    input: { description: "work", prompt: `${CUE} Count the pears.`, subagent_type: "general" },
  };
  const { sent } = await play("opencode", {
    ...stageFor("opencode"),
    args: ["--auto", "--command", "release-notes"],
    prompts: [START],
    parts: [
      { cue: START, steps: [[launch]] },
      workerSteps(() => ({ name: "skill", input: { name: "release-notes" } })).part,
    ],
  });
  expect(sent(CUE, 1).text).toContain("already running it");
});
