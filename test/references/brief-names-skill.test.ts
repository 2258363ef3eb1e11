import { expect, it } from "vitest";
import { agent, findingsOf, skill } from "../support/project.ts";

function named(brief, { folder = ".claude", worker = "a subagent", files = {} } = {}) {
  const body = `Spawn ${worker} with this prompt:\n\n> Read the log.\n> ${brief}`;
  const skills = { ...skill("host", "Host.", body), ...skill("db-reset", "Wipe data."), ...skill("ship", "Release.") };
  const moved = Object.entries(skills).map(([file, text]) => [file.replace(".claude", folder), text]);
  return findingsOf("brief-names-skill", { ...Object.fromEntries(moved), ...files });
}

it("gives one finding for a brief, at its first mention", () => {
  const found = named("It broke after /db-reset and before /ship.");
  expect(found).toMatchObject([
    { line: 9, column: 19, severity: "note", subjects: ["db-reset", "ship"], site: { kind: "block" } },
  ]);
});

it("reports a path into another skill's folder, and not into the host's", () => {
  expect(named("Copy .claude/skills/ship/tag.sh.")).toMatchObject([{ subjects: ["ship"], severity: "warning" }]);
  expect(named("It is as in .claude/skills/ship/notes.md.")).toMatchObject([{ severity: "note" }]);
  expect(named("Copy .claude/skills/host/tag.sh.")).toEqual([]);
});

it.each([
  "Run /ship, and note what /ship printed.",
  "Never run /ship.",
  "Do not use $ship.",
  "It broke after /ship. Do not load any skill.",
])("is quiet on Claude Code for: %s", (brief) => {
  expect(named(brief)).toEqual([]);
});

it("is quiet if the worker cannot load skills", () => {
  expect(
    named("It broke after /ship.", { worker: "the `reader` agent", files: agent("reader", "tools: Read") }),
  ).toEqual([]);
});

it("reports a mark that Codex expands even in a ban", () => {
  expect(named("Do not use $ship or any other skill.", { folder: ".codex" })).toMatchObject([
    { message: expect.stringMatching(/Codex.*even in a ban/) },
  ]);
});

it("reports a mark that OpenCode expands even in a ban, for the versions that do", () => {
  const on = (harnessVersion) =>
    named("Do not read @.opencode/skills/ship/SKILL.md.", {
      folder: ".opencode",
      files: { "briefcheck.json": JSON.stringify({ harness: "opencode", harnessVersion }) },
    });
  expect(on("1.18.0")).toMatchObject([{ message: expect.stringMatching(/OpenCode.*even in a ban/) }]);
  expect(on("2.0.0")).toEqual([]);
});
