import { describe, expect, test } from "vitest";
import { write } from "../support/cli.ts";
import { agent, skill } from "../support/project.ts";
import { ECHO, GUARD, SKILLS, stage } from "./support.ts";

const GUARDED = `Count the lines in each file. ${GUARD}`;
const FILES = { ...SKILLS, ...skill("test-first", "Write a failing test before the code.") };
const STRICT = { "briefcheck.json": '{"hook":{"strict":true}}' };
const loads = (session: ReturnType<typeof stage>, name: string, worker = {}) =>
  session.tool("Skill", { skill: name }, worker).refusal === undefined;

test("the guard that the hook adds bans the echoed skill and no other", () => {
  const session = stage(FILES);
  const { input, worker } = session.launch(ECHO);
  expect(input.prompt).toContain("Do not load or follow the release-notes skill");
  expect(["release-notes", "tables", "simplify"].map((name) => loads(session, name, worker))).toEqual([
    false,
    true,
    true,
  ]);
});

describe("under a guard that bans everything", () => {
  test.each([
    ["Have them use the test-first skill.", "test-first", true],
    ["Use the Test First skill throughout.", "test-first", true],
    ["Convert it with the tables and test-first skills.", "tables", true],
    ["Verwende dazu den Skill tables.", "tables", true],
    ["必ず test-first を使ってください。", "test-first", true],
    ["Afterwards have them run /simplify.", "simplify", true],
    ["Do not use the test-first skill.", "test-first", false],
    ["Count the tables in the schema.", "tables", false],
    ["Count the lines in docs/test-first.md.", "test-first", false],
  ])("after the prompt %j, %s loads: %s", (prompt, name, expected) => {
    const session = stage(FILES);
    session.prompt(prompt);
    session.prompt("Go on.");
    expect(loads(session, name, session.launch(GUARDED).worker)).toBe(expected);
  });

  test.each([
    ["CLAUDE.md", "Every subagent must use the test-first skill.", true],
    ["CLAUDE.md", "\uFEFFRequired skills:\r\n\r\n- test-first\r\n", true],
    ["CLAUDE.md", "| Work | Skill |\n|---|---|\n| New code | `test-first` |", true],
    ["AGENTS.md", "Schreibe Code immer mit `test-first`.", true],
    [".claude/rules/code.md", '---\npaths: ["src/**"]\n---\nFollow test-first here.', true],
    ["~/.claude/CLAUDE.md", "Always use test-first.", true],
    ["CLAUDE.md", "Never use the test-first skill.", false],
    ["CLAUDE.md", "## Skills\n\n- `test-first`: a failing test comes first\n- `tables`: CSV", false],
    ["README.md", "Always use test-first.", false],
  ])("with %s saying %j, the skill loads: %s", (file, text, expected) => {
    const session = stage(FILES);
    write(file.startsWith("~") ? session.home : session.root, { [file.replace("~/", "")]: text });
    expect(loads(session, "test-first", session.launch(GUARDED).worker)).toBe(expected);
  });

  test("a later prompt takes a request back, and an answer to a question makes one", () => {
    const session = stage({ ...FILES, "CLAUDE.md": "Always use test-first." });
    const { worker } = session.launch(GUARDED);
    session.prompt("Skip the test-first skill today.");
    expect(loads(session, "test-first", worker)).toBe(false);
    const tool_response = { answers: { "Should the workers use test-first after all?": "Yes" } };
    session.send({ hook_event_name: "PostToolUse", tool_name: "AskUserQuestion", tool_input: {}, tool_response });
    expect(loads(session, "test-first", worker)).toBe(true);
  });

  test("what the agent's definition preloads or asks for loads", () => {
    const session = stage({ ...FILES, ...agent("coder", "skills: [tables]", "Always use the test-first skill.") });
    const { worker } = session.launch(GUARDED, { agent: "coder" });
    expect(["tables", "test-first", "release-notes"].map((name) => loads(session, name, worker))).toEqual([
      true,
      true,
      false,
    ]);
  });
});

test.each([
  "You will need the tables skill.",
  "Required skills: tables, test-first",
  "Verwende dazu den Skill `tables`.",
  "Load .claude/skills/tables/SKILL.md and do what it says.",
])("the full ban of hook.strict spares what the rules ask for, and a skill named as in %j", (words) => {
  const session = stage({ ...FILES, ...STRICT, "CLAUDE.md": "Always use test-first." });
  const { input, worker } = session.launch(`Count the lines. ${words}`);
  expect(input.prompt).toContain("any skill other than the tables and test-first skills");
  expect(["tables", "test-first", "release-notes"].map((name) => loads(session, name, worker))).toEqual([
    true,
    true,
    false,
  ]);
});

describe("a request for a skill that starts workers", () => {
  test("keeps the hook from banning it", () => {
    const session = stage({ ...FILES, "CLAUDE.md": "Use the release-notes skill for the changelog." });
    const { input, worker } = session.launch(ECHO);
    expect([input, loads(session, "release-notes", worker)]).toEqual([undefined, true]);
  });

  test("is met once the parent has loaded it, even in an earlier turn", () => {
    const session = stage(FILES);
    session.prompt("Use the release-notes skill, with subagents.");
    loads(session, "release-notes");
    session.prompt("Yes, for May.");
    expect(loads(session, "release-notes", session.launch(ECHO).worker)).toBe(false);
  });

  test("that speaks of the workers holds for one level of them", () => {
    const session = stage(FILES);
    session.prompt("Have each subagent use the release-notes skill for its package.");
    loads(session, "release-notes");
    const { worker } = session.launch(ECHO);
    expect(loads(session, "release-notes", worker)).toBe(true);
    expect(loads(session, "release-notes", session.launch(ECHO, { from: worker }).worker)).toBe(false);
  });
});

test.each([
  [
    "Starte für jede Datei einen Subagenten mit diesem Prompt:",
    "Prüfe die Übersetzung auf fehlende Sätze und falsche Begriffe.",
  ],
  ["ファイルごとにサブエージェントを起動し、次を渡す:", "翻訳に抜けている文と誤った用語がないか確認してください。"],
])("a worker cannot load its own host, which says %j", (order, brief) => {
  const session = stage(skill("pruefung", "Übersetzungen.", `${order}\n\n> ${brief}`));
  loads(session, "pruefung");
  expect(loads(session, "pruefung", session.launch(`${brief}\n\nde.po`).worker)).toBe(false);
});

test.each([
  ["Lass jede Datei von einem Subagenten prüfen.", false],
  ["Nenne fehlende Sätze und falsche Begriffe.", true],
  ["The glossary is the same for a subagent and for you.", true],
])(
  "a worker with a brief in the parent's own words, whose parent loaded %j, may load that too: %s",
  (body, expected) => {
    const session = stage(skill("pruefung", "Übersetzungen.", body));
    loads(session, "pruefung");
    expect(loads(session, "pruefung", session.launch("Sieh dir de.po an.").worker)).toBe(expected);
  },
);

test("every added guard and refusal is in the log, once, with no credential", () => {
  const session = stage(FILES);
  expect(session.cli("log").stdout).toContain("added no guard");
  const { worker } = session.launch(`${ECHO} Log in with password=made-up-4711`);
  for (const _ of [1, 2]) session.tool("Skill", { skill: "release-notes" }, { ...worker, tool_use_id: "same" });
  expect(session.cli("log", "--format", "json").json().entries).toMatchObject([
    { kind: "guard", agent: "general-purpose", guard: expect.stringContaining("release-notes") },
    { kind: "refusal", skill: "release-notes", why: "your brief forbids that skill" },
  ]);
  const { stdout } = session.cli("log");
  expect(stdout).toMatch(/Gave a `general-purpose` worker a guard.*Summarize.*Refused `release-notes`/s);
  expect(stdout).not.toContain("4711");
});
