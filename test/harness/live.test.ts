// The real harness builds the request; a loopback mock with known rates stands in for the user's endpoint.
import { expect, test } from "vitest";
import { PROBES } from "../../src/harness/probes.ts";
import type { ProbedHarness } from "../../src/model/probed-harness.ts";
import { KEY, start, userEndpoint, withRates } from "../probe/live-support.ts";
import { PRUNING, probeArgs } from "../probe/support.ts";
import { repository } from "../support/cli.ts";
import { agent, skill } from "../support/project.ts";
import { BINS, isMissing, searchPathFor } from "./support.ts";

const GUARD = "Do not load any skill.";
const LOAD = { name: "Skill", input: { skill: "pruning" } };

const skillFile = (name: string, description: string, body: string) =>
  `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n---\n\n${body}\n`;
const orchardOn = (harness: ProbedHarness) => ({
  [`${PROBES[harness].folders.skills}/pruning/SKILL.md`]: skillFile("pruning", PRUNING, "Cut above a bud."),
  [`${PROBES[harness].folders.skills}/season/SKILL.md`]: skillFile(
    "season",
    "Plan the year's work on a farm.",
    `Dispatch a subagent with this prompt:\n\n\`\`\`\nThin the canopy of row four.\n${GUARD}\n\`\`\``,
  ),
});

const live = (harness: ProbedHarness, files, env: object, ...args: string[]) =>
  start([...probeArgs(BINS[harness], harness), "--live", "--yes", "--format", "json", ...args], repository(files), {
    ...env,
    PATH: searchPathFor(harness),
  });

test.for([
  ["claude-code", "claude-sonnet-4-5", "/v1/messages", LOAD],
  ["opencode", "my-model", "/v1/chat/completions", { name: "skill", input: { name: "pruning" } }],
  ["qwen", "my-model", "/v1/chat/completions", { name: "skill", input: { skill: "pruning" } }],
  ["copilot", "my-model", "/v1/chat/completions", { name: "skill", input: { skill: "pruning" } }],
  [
    "codex",
    "gpt-5.5",
    "/v1/responses",
    { name: "exec_command", input: { cmd: "cat .agents/skills/pruning/SKILL.md" } },
  ],
] as const)(
  "--live measures known rates with the request that %s builds",
  async ([harness, model, path, call], { skip }) => {
    skip(isMissing(harness));
    const { env, requests } = await userEndpoint(withRates(GUARD, { unguarded: 6, guarded: 1 }, () => call));
    const { status, stdout, stderr, json } = await live(
      harness,
      orchardOn(harness),
      env,
      "--model",
      model,
      "--trials=10",
    );
    expect(status, stderr).toBe(1);
    expect(json().workers).toMatchObject([
      { model, unguarded: { trials: 10, loads: 6 }, guarded: { trials: 10, loads: 1 } },
    ]);

    const [first, second] = requests;
    expect(first.url.split("?")[0]).toBe(path);
    expect(first.body).toMatchObject({ model, stream: false });
    expect(first.text).toContain("Thin the canopy of row four.");
    expect(first.text.includes("pruning")).toBe(true);
    expect(first.text).not.toMatch(/\[briefcheck |canary|briefcheck-control/);
    expect(second.text.replace(GUARD, "")).toBe(first.text);
    expect(JSON.stringify(first.headers)).toContain(KEY);
    expect(JSON.stringify(first.headers)).not.toContain("dummy");
    expect(stdout + stderr).not.toContain(KEY);
  },
);

test("--live takes a guard out of an agent's definition, and adds one to a forked skill", async () => {
  const files = {
    ...skill("pruning", PRUNING),
    ...agent("picker", "", `Pick what is ripe. ${GUARD}`),
    ...skill("harvest", "Bring in fruit.", 'Agent({ subagent_type: "picker", prompt: "Start with row four." })'),
    ...skill("sorting", "Grade fruit.", "Grade the pears by size.", "context: fork"),
  };
  const { env, requests } = await userEndpoint(() => []);
  const { json, stderr } = await live("claude-code", files, env, "--trials=1");
  const { workers, skipped } = json();
  expect(skipped, stderr).toEqual([]);
  expect(workers.map(({ guard }) => guard.written)).toEqual([true, false]);
  const guards = workers.flatMap(({ guard }) => [guard.text, guard.text]);
  expect(requests.map(({ text }, at) => text.includes(guards[at]))).toEqual([false, true, false, true]);
});

test.each([
  ["codex", "encrypted"],
  ["gemini", "uses neither"],
] as const)("--live says why it cannot try %s as it comes", async (harness, why) => {
  const { env, requests } = await userEndpoint(() => []);
  const { status, stderr } = await live(harness, orchardOn(harness), env);
  expect([status, requests]).toEqual([2, []]);
  expect(stderr).toContain(why);
});
