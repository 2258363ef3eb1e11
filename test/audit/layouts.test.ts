// The ways in which versions of Claude Code have saved their workers.
import { describe, expect, test } from "vitest";
import { skill } from "../support/project.ts";
import { auditOf } from "./support.ts";
import { claude, jsonl, runAudit } from "./transcripts.ts";

const { say, load, read, call, worker, session } = claude;
const [LADDERS, BASKETS] = ["Count the ladders.", "Weigh the baskets."];
const NOTHING_SKIPPED = { rows: { torn: 0, unknown: 0, tooLong: 0 }, files: [], workers: [] };

const reply = { type: "assistant", message: { content: [{ type: "text", text: "Ready." }] } };
const order = (id: string, prompt: string, subagent_type?: string) => ({
  type: "assistant",
  message: { content: [{ type: "tool_use", id, name: "Task", input: { prompt, subagent_type } }] },
});
const result = (id: string, toolUseResult: unknown = {}, is_error = false) =>
  say([{ type: "tool_result", tool_use_id: id, content: "Done.", is_error }], { toolUseResult });
const summary = ({ workers }) => workers.map(({ agent, brief, leaks }) => [agent, brief.opening, leaks.length]);

describe("workers among their session's rows, with no id (1.0)", () => {
  const chain = (name: string, rows: unknown[]) =>
    rows.flat().map((row, at) => ({
      ...(row as object),
      isSidechain: true,
      uuid: `${name}${at}`,
      parentUuid: at > 0 ? `${name}${at - 1}` : null,
    }));
  const orders = [say("Harvest."), order("c1", LADDERS), order("c2", BASKETS, "weigher")];
  const [first, second] = [chain("a", [say(LADDERS), reply, reply]), chain("b", [say(BASKETS), read("pruning")])];
  const APART = [
    ["general-purpose", LADDERS, 0],
    ["weigher", BASKETS, 1],
  ];

  test.each([
    ["one after the other", [first, result("c1"), second, result("c2")]],
    ["interleaved", [first.flatMap((row, at) => [row, second[at]]), result("c2"), result("c1")]],
    ["cut short", [first, second]],
  ])("keeps parallel workers apart: %s", (_, rows) => {
    const found = auditOf(session([...orders, ...rows]));
    expect(summary(found)).toEqual(APART);
    expect(found.skipped).toEqual(NOTHING_SKIPPED);
  });

  test("two types with one brief are told apart by the order of their results", () => {
    const rows = [order("c1", BASKETS, "picker"), order("c2", BASKETS, "weigher"), second, result("c2")];
    expect(summary(auditOf(session([...rows, chain("a", [say(BASKETS), reply]), result("c1")])))).toEqual([
      ["weigher", BASKETS, 1],
      ["picker", BASKETS, 0],
    ]);
  });

  test("a resumed session's copy of the history counts once", () => {
    const rows = [...orders, first, result("c1"), second, result("c2")];
    expect(summary(auditOf({ ...session(rows), ...session(rows, { id: "s2" }) }))).toEqual(APART);
  });

  test("a finished launch with no rows is missing, and a refused one is not", () => {
    const rows = [...orders, order("c3", "Sweep."), first, result("c1"), result("c2"), result("c3", "Error", true)];
    expect(auditOf(session(rows)).skipped.workers).toEqual(["c2"]);
  });
});

describe("workers beside their session, without their brief (2.0)", () => {
  const beside = (agentId: string, rows: unknown[], sessionId = "s1") => ({
    [`agent-${agentId}.jsonl`]: jsonl(
      rows.flat().map((row) => ({ isSidechain: true, agentId, sessionId, ...(row as object) })),
    ),
  });
  const running = say("<command-message>It runs</command-message>\n<command-name>pruning</command-name>", {
    sourceToolUseID: "x",
  });
  const files = (brief: string) => ({
    ...session([say("Harvest."), order("c1", brief, "Explore"), result("c1", { agentId: "w" })]),
    ...beside("w", [load("pruning"), running, reply]),
    ...beside("stub", [reply]),
    ...beside("warm", [say("Warmup"), read("pruning"), reply]),
  });

  test.each(["", "s1.jsonl"])("takes brief and type from the launch, and counts no warm-up (path %j)", (path) => {
    const found = auditOf(files(BASKETS), {}, path);
    expect(summary(found)).toEqual([["Explore", BASKETS, 1]]);
    expect(found.skipped).toEqual(NOTHING_SKIPPED);
  });

  test("that brief can ask for the skill", () => {
    expect(auditOf(files("Use the pruning skill.")).workers[0].expected).toMatchObject([{ because: "brief" }]);
  });

  test("another session's worker is left out", () => {
    expect(auditOf({ ...files(BASKETS), ...beside("x", [load("taxes")], "s2") }, {}, "s1.jsonl").workers).toHaveLength(
      1,
    );
  });

  test("without the session, the brief is said to be missing", () => {
    expect(auditOf(files(BASKETS), {}, "agent-w.jsonl").workers[0].brief).toEqual({ state: "missing", opening: "" });
  });

  test("a session alone names where its workers are kept", () => {
    const { status, stderr } = runAudit(session([order("c1", BASKETS), result("c1", { agentId: "w" })]));
    expect(status).toBe(2);
    expect(stderr).toContain("agent-ID.jsonl beside the session");
  });
});

describe("workers in progress rows (2.1)", () => {
  const relayed = (agentId: string, parentToolUseID: string, rows: unknown[]) =>
    rows.flat().map((message) => ({
      type: "progress",
      parentToolUseID,
      data: { type: "agent_progress", agentId, prompt: "", message },
    }));
  const rows = (status = "completed") => [
    order("c1", LADDERS),
    order("c2", BASKETS, "Explore"),
    relayed("a", "c1", [say(LADDERS)]),
    relayed("b", "c2", [say(BASKETS), load("pruning")]),
    relayed("a", "c1", [load("pruning", { failed: true })]),
    result("c1", { agentId: "a", status }),
    result("c2", { agentId: "b" }),
  ];
  const BOTH = [
    ["general-purpose", LADDERS, 0],
    ["Explore", BASKETS, 1],
  ];

  test("reads them from the parent's file alone", () => {
    const found = auditOf(session(rows()));
    expect(summary(found)).toEqual(BOTH);
    expect(found.workers[1].leaks[0].evidence).toMatchObject({ line: 5, confirmed: true });
    expect(found.skipped).toEqual(NOTHING_SKIPPED);
  });

  test("a worker's own file takes the place of the copy", () => {
    const found = auditOf({ ...session(rows()), ...worker("b", [say(BASKETS), load("pruning")], { agentType: "" }) });
    expect(summary(found)).toEqual(BOTH);
    expect(found.workers[1].transcript).toBe("logs/s1/subagents/agent-b.jsonl");
  });

  test("a worker that went to the background is not cleared without its own file", () => {
    expect(auditOf(session(rows("async_launched"))).skipped.workers).toEqual(["a"]);
    expect(auditOf({ ...session(rows("async_launched")), ...worker("a", [say(LADDERS)]) }).skipped.workers).toEqual([]);
  });

  test("a fork that is saved under another id than its launch gives is not missing", () => {
    const launch = call(
      "Skill",
      { skill: "sort" },
      { result: { status: "forked", commandName: "sort", agentId: "x" } },
    );
    const body = say("Base directory for this skill: /p/.claude/skills/sort\n\nSort the pears.");
    const found = auditOf({ ...session([launch]), ...worker("y", [body], { agentType: "" }) }, skill("sort", "Sort."));
    expect(summary(found)).toEqual([["general-purpose", "Sort the pears.", 0]]);
    expect(found.skipped).toEqual(NOTHING_SKIPPED);
  });
});

describe("workflows and teams", () => {
  const run = session([call("Workflow", {}, { result: { taskType: "local_workflow", runId: "wf_1" } })]);
  const fromLead = say(`<teammate-message teammate_id="team-lead">\n${LADDERS}\n</teammate-message>`);

  test("a workflow's brief is read without its preamble, and its journal is no transcript", () => {
    const own = worker("w", [say(`[Workflow harness — computed task] It follows:\n  ${LADDERS}`), load("pruning")]);
    const moved = Object.entries(own).map(([path, text]) => [path.replace("/agent-", "/workflows/wf_1/agent-"), text]);
    const journal = { "s1/subagents/workflows/wf_1/journal.jsonl": jsonl({ type: "launched" }) };
    const found = auditOf({ ...run, ...Object.fromEntries(moved), ...journal });
    expect(summary(found)).toEqual([["general-purpose", LADDERS, 1]]);
    expect(found.skipped).toEqual(NOTHING_SKIPPED);
  });

  test("a workflow whose workers were not found is no all-clear", () => {
    expect(runAudit(run).status).toBe(2);
  });

  test("a teammate has its type, not its name", () => {
    const found = auditOf(worker("w", [fromLead], { agentType: "ada", spawnedAgentType: "Explore" }));
    expect(summary(found)).toEqual([["Explore", LADDERS, 0]]);
  });

  test.each(["", "s1.jsonl"])("a teammate in its own pane is its lead's worker (path %j)", (path) => {
    const own = [fromLead, ...load("pruning")].map((row) => ({ ...row, agentName: "ada", teamName: "session-s1" }));
    const lead = [order("c1", LADDERS, "Explore"), result("c1", { agentId: "ada@session-s1" })];
    const found = auditOf({ ...session(own, { id: "a0" }), ...session(lead) }, {}, path);
    expect(summary(found)).toEqual([["Explore", LADDERS, 1]]);
    expect(found).toMatchObject({ skipped: NOTHING_SKIPPED, workers: [{ session: "s1" }] });
  });
});
