import { describe, expect, test } from "vitest";
import { auditOf } from "./support.ts";
import { codex, copilot, gemini, jsonl } from "./transcripts.ts";

const BRIEF = "Count the ladders in the shed.";
const cat = (skill: string) => `cat .agents/skills/${skill}/SKILL.md`;

describe("Codex", () => {
  const { header, say, shell, script, sealed, turn } = codex;
  const workerOf = (...rows: unknown[]) => auditOf({ "w.jsonl": jsonl(header("w", "s"), ...rows) });

  test("finds reads by the shell and by a script, past the context that the harness sends first", () => {
    const { leaks, workers } = workerOf(
      say("<environment_context>…</environment_context>"),
      say("# AGENTS.md instructions for /p\nUse the pruning skill."),
      say(BRIEF),
      shell(cat("pruning")),
      shell(cat("denied"), 1),
      script(`await tools.exec_command({cmd: "${cat("harvest")}"})`),
      script(`await tools.exec_command({cmd: '${cat("gone")}'})`, "cat: .agents/skills/gone/SKILL.md: No such file"),
    );
    expect(leaks).toEqual(["w read harvest"]);
    expect(workers[0].expected).toMatchObject([{ skill: "pruning", how: "read", because: "rules" }]);
    expect(workers[0]).toMatchObject({ agent: "default", harness: "codex", brief: { opening: BRIEF } });
  });

  test("a skill pasted in for `$name` is a leak only if the brief did not want it", () => {
    const pasted = say("<skill>\n<name>pruning</name>\nCut.\n</skill>");
    expect(workerOf(say("Do not use $pruning."), pasted).leaks).toEqual(["w loaded pruning"]);
    expect(workerOf(say("Use $pruning."), pasted).leaks).toEqual([]);
  });

  test("says when a brief is encrypted, and does not clear the worker", () => {
    const { leaks, workers, report } = workerOf(sealed("gAAAAABk3x9Qw"), shell(cat("pruning")));
    expect(leaks).toEqual(["w read pruning"]);
    expect(workers[0]).toMatchObject({ brief: { state: "hidden", opening: "" }, risk: null });
    expect(report).toContain("hidden: codex encrypts it");
    expect(workerOf(sealed(BRIEF)).workers[0].brief.opening).toBe(BRIEF);
  });

  test.each([
    ["numbered", { subagent_history_start_ordinal: 6 }, turn("1")],
    ["told by the turn's id", { forked_from_id: "s" }, turn("3")],
  ])("leaves out a fork's inherited history, %s", (_, extra, boundary) => {
    const inherited = [header("s"), turn("1"), say("Tidy up."), ...shell(cat("pruning"))];
    const rows = jsonl(header("2", "s", extra), inherited, boundary, say(BRIEF), shell(cat("harvest")));
    const { leaks, workers } = auditOf({ "w.jsonl": rows });
    expect(leaks).toEqual(["2 read harvest"]);
    expect(workers[0].brief.opening).toBe(BRIEF);
  });

  test("a session's file brings its workers from later days, and no others", () => {
    const files = {
      "2027/01/01/a.jsonl": jsonl(header("s"), say("Start.")),
      "2027/01/02/b.jsonl": jsonl(header("child", "s"), say(BRIEF)),
      "2027/01/02/c.jsonl": jsonl(header("grandchild", "child"), say(BRIEF)),
      "2027/01/02/d.jsonl": jsonl(header("stranger", "t"), say(BRIEF)),
    };
    expect(auditOf(files, {}, "2027/01/01/a.jsonl").workers).toMatchObject([
      { id: "child", descendants: 1 },
      { id: "grandchild", parent: "child", depth: 2 },
    ]);
  });
});

test("Copilot's workers are told apart within one file", () => {
  const { start, launch, call, event } = copilot;
  const { leaks, workers } = auditOf({
    "events.jsonl": jsonl(
      start(),
      call(undefined, "skill", { skill: "harvest" }),
      launch("a", BRIEF),
      launch("b", BRIEF),
      event("skill.invoked", { name: "taxes", trigger: "context-load" }, "b"),
      call("b", "skill", { skill: "denied" }, false),
      call("a", "skill", { skill: "pruning" }),
      event("skill.invoked", { name: "pruning", trigger: "agent-invoked" }, "a"),
      launch("c", BRIEF, "a"),
      call("c", "view", { path: "/p/.github/skills/harvest/SKILL.md" }),
    ),
  });
  expect(leaks).toEqual(["a loaded pruning", "c read harvest"]);
  expect(workers).toMatchObject([{ id: "a", host: "harvest" }, { id: "c", parent: "a" }, { id: "b" }]);
});

test("Copilot's second record of a skill, which only points to the first, counts too", () => {
  const { start, launch, event } = copilot;
  const load = event("skill.invoked_ref", { name: "pruning", trigger: "agent-invoked" }, "a");
  expect(auditOf({ "events.jsonl": jsonl(start(), launch("a", BRIEF), load) }).leaks).toEqual(["a loaded pruning"]);
});

test("Gemini's worker takes its type from the parent, and a failed command is no read", () => {
  const { header, say, call } = gemini;
  const files = {
    "chats/session-1.jsonl": jsonl(
      header("s", "main"),
      call("invoke_agent", { agent_name: "generalist" }, { agentId: "w" }),
    ),
    "chats/s/w.jsonl": jsonl(
      header("w", "subagent"),
      say("Rules: use the pruning skill.", BRIEF),
      call("activate_skill", { name: "denied" }, { status: "error" }),
      {
        type: "gemini",
        toolCalls: [{ id: "x", name: "activate_skill", args: { name: "closed" }, status: "scheduled" }],
      },
      { type: "user", content: [{ functionResponse: { id: "x", response: { error: "Not allowed." } } }] },
      call("activate_skill", { name: "pruning" }),
      call("run_shell_command", { command: cat("gone") }, { output: "Output: \nExit Code: 1" }),
      call("read_file", { file_path: "skills/harvest/SKILL.md" }),
    ),
  };
  const { leaks, workers, skipped } = auditOf(files, {}, "chats/session-1.jsonl");
  expect(leaks).toEqual(["w loaded pruning", "w read harvest"]);
  expect(workers).toMatchObject([{ agent: "generalist", session: "s", brief: { opening: BRIEF } }]);
  expect(skipped.rows.unknown).toBe(0);
});
