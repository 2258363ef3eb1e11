import { describe, expect, it } from "vitest";
import { agent, findingsOf, skill } from "../support/project.ts";

const HOST = ".claude/skills/host/SKILL.md";
const installed = { ...skill("draft-notes", "Draft notes."), ...agent("log-reader") };
const dangling = (files, options = {}) => findingsOf("dangling-reference", files, options);
const inBody = (body, files = {}, options = {}) =>
  dangling({ ...installed, ...files, ...skill("host", "Host.", body) }, options);
const plugin = (body) => ({
  "kit/.claude-plugin/plugin.json": '{"name": "kit"}',
  "kit/skills/lint/SKILL.md": `---\nname: lint\ndescription: Lint.\n---\n\n${body}\n`,
});

it.each([
  ["Invoke the `gone-away` skill.", "error"],
  ["Then use the gone-away skill.", "error"],
  ["Call `Skill(gone-away)`.", "error"],
  ['Skill(skill="gone-away", args="x")', "error"],
  ['```\nAgent(subagent_type="gone-away", prompt="Go")\n```', "error"],
  ["See [it](../gone-away/SKILL.md).", "error"],
  ["Use the **gone-away** agent to look.", "error"],
  ["The rest is in the `gone-away` skill.", "warning"],
  ["## Example\n\nCall `Skill(gone-away)`.", "warning"],
  ["Invoke the `gone-away` skill if it is installed.", "warning"],
  ["Use the `other:gone-away` skill.", "note"],
  ["- [Gone](../gone-away/SKILL.md): a related skill", "warning"],
  ["Run /gone-away first.", "warning"],
  ["Use $gone-away first.", "warning"],
])("reports %s", (body, severity) => {
  expect(inBody(body)).toMatchObject([{ file: HOST, severity, message: expect.stringContaining("gone-away") }]);
});

it.each([
  "Invoke the `draft-notes` skill, and run /draft-notes.",
  'Agent(subagent_type="general-purpose")',
  "Call `Skill(my-skill)` or the `skill-name` skill.",
  "Call /health-check with curl, or use the /user-list endpoint.",
  "Use a name such as the `pdf-tools` skill has.",
  "This replaces the `old-notes` skill.",
  "Use the domain-specific skill, and only **active** skills.",
  'Log `{"skill":"some-event"}`.',
  "```markdown\nUse the `pdf-tools` skill.\n```",
  "Do not use the `pdf-tools` skill.",
  'create_executor(llm, agent_type="tool-calling")',
  "Set `subagent_type`: the role that fits.",
])("passes %s", (body) => {
  expect(inBody(body)).toEqual([]);
});

it("reports a name once in a file, at its column, with the nearest name", () => {
  const found = inBody("Use the `draft-note` skill.\nUse the `draft-note` skill again.");
  expect(found).toMatchObject([{ line: 6, column: 10, help: "Did you mean `draft-notes`?" }]);
});

it.each([
  ["darft-notes", "draft-notes"],
  ["notes", "draft-notes"],
  ["notes-draft", "draft-notes"],
  ["write-notes", undefined],
  ["draft-notes-again", "draft-notes"],
  ["web-search", undefined],
  ["craft-boxes", undefined],
])("takes %s for %s", (name, meant) => {
  const searches = { ...skill("code-search", "Search code."), ...skill("mail-search", "Search mail.") };
  const [{ help }] = inBody(`Invoke the \`${name}\` skill.`, searches);
  expect(/Did you mean `(.*)`/.exec(help)?.[1]).toBe(meant);
});

it("reads an agent's skills, as a list or with commas", () => {
  for (const field of [
    "skills: [draft-notes, gone]",
    "skills: draft-notes, gone",
    "skills:\n  - draft-notes\n  - gone",
  ]) {
    expect(dangling({ ...installed, ...agent("writer", field) })).toMatchObject([
      { severity: "error", subjects: ["gone"] },
    ]);
  }
});

it("says so when a skill is launched as an agent", () => {
  expect(inBody('Agent(subagent_type="draft-notes")')).toMatchObject([
    { help: expect.stringContaining("That is a skill") },
  ]);
});

it("is sure of a name with the project's own prefix, and not of a bare one in a source folder", () => {
  expect(dangling(plugin("Then run `kit:format`."))).toMatchObject([{ severity: "error" }]);
  expect(dangling(plugin("Related: `kit:format`."))).toMatchObject([{ severity: "warning" }]);
  expect(dangling(plugin("Apply the `kit:blocked` label."))).toEqual([]);
  expect(dangling(plugin("Use the `code-format` skill."))).toMatchObject([{ severity: "warning" }]);
  expect(
    dangling({ ...plugin("Run `/kit:sweep`."), "kit/workflows/run.js": "export const meta = { name: 'sweep' }" }),
  ).toEqual([]);
});

it("reports a missing worker type once, though its site names it too", () => {
  expect(inBody('```\nAgent(subagent_type="log-readr", prompt="Read the log.")\n```')).toMatchObject([
    { help: "Did you mean `log-reader`?" },
  ]);
});

it("says where a missing template really is", () => {
  const body = "Dispatch a subagent using the prompt template in `prompts/reader.md`.";
  expect(inBody(body, { "tools/prompts/reader.md": "Read." })).toMatchObject([
    { severity: "error", help: expect.stringContaining("`tools/prompts/reader.md`") },
  ]);
  expect(inBody(body, { ".claude/skills/host/prompts/readers.md": "Read." })).toMatchObject([
    { help: expect.stringContaining("readers.md") },
  ]);
});

describe("after a rename", () => {
  function rewritten(body, from, { kind = "skill", to = "draft-notes", files = {} } = {}) {
    const findings = inBody(body, files, { renames: () => [{ kind, from, to }] });
    let text = skill("host", "Host.", body)[HOST];
    for (const { start, end, text: name } of findings
      .flatMap(({ fix }) => (fix?.doubt ? [] : (fix?.edits ?? [])))
      .reverse()) {
      text = text.slice(0, start) + name + text.slice(end);
    }
    return text.split("---\n\n")[1].trimEnd();
  }

  it.each([
    "See `jot-down`, /jot-down, $jot-down and Skill(jot-down).",
    "Read [jot-down](../jot-down/SKILL.md) and .claude/skills/jot-down/SKILL.md.",
    "> Do not use the jot-down skill.",
    "> Never run jot-down.",
    "Load no other skill; jot-down is next.",
  ])("rewrites %s", (body) => {
    expect(rewritten(body, "jot-down")).toBe(body.replaceAll("jot-down", "draft-notes"));
  });

  it.each([
    [
      "jot-down",
      "See `jot-down-more`, `re-jot-down`, `jot-down.ts`, the jot-down habit, src/jot-down/ and https://example.com/skills/jot-down/.",
    ],
    ["jot-down", "It was formerly `jot-down`, and is not `other:jot-down`."],
    ["jot-down", "Write `draft-notes`, not `jot-down`."],
    ["jot", "cat skills/$jot/SKILL.md"],
    ["jot", 'Now jot it, set mode to `jot`, call GET /jot and echo "$jot".'],
  ])("leaves %s alone in %s", (from, body) => {
    expect(rewritten(body, from)).toBe(body);
  });

  it("rewrites a plain word only where it names the skill", () => {
    expect(rewritten("Run /jot, or jot with the `jot` skill.", "jot")).toBe(
      "Run /draft-notes, or jot with the `draft-notes` skill.",
    );
  });

  it("rewrites a worker type", () => {
    expect(rewritten('subagent_type: "tail"', "tail", { kind: "agent", to: "log-reader" })).toBe(
      'subagent_type: "log-reader"',
    );
  });

  it("keeps a plugin's prefix, follows a chain of renames and reads the README", () => {
    const renames = () => [
      { kind: "skill", from: "vet", to: "check" },
      { kind: "skill", from: "check", to: "lint" },
    ];
    const files = { ...plugin("Run `/kit:vet`."), "README.md": "Try /vet.", "CHANGELOG.md": "Added /vet." };
    expect(dangling(files, { renames }).map(({ file, severity, message }) => `${file} ${severity} ${message}`)).toEqual(
      [
        "README.md error The skill `vet` was renamed to `lint`",
        "kit/skills/lint/SKILL.md error The skill `kit:vet` was renamed to `kit:lint`",
      ],
    );
  });

  it("reads a procedure file outside the skill's folder", () => {
    const options = { renames: () => [{ kind: "skill", from: "jot", to: "draft-notes" }] };
    const found = inBody("Follow shared/steps.md.", { "shared/steps.md": "Run /jot." }, options);
    expect(found).toMatchObject([{ file: "shared/steps.md", fix: { edits: [{ text: "draft-notes" }] } }]);
  });

  it("finds an old name that would not be missed without the history", () => {
    const renames = () => [{ kind: "agent", from: "log-tailer", to: "log-reader" }];
    expect(inBody("Hand the file to log-tailer afterwards.", {}, { renames })).toMatchObject([
      { severity: "error", fix: { edits: [{ text: "log-reader" }] } },
    ]);
  });

  it.each([
    "Try `jot-down --all`, or read `jot-down/SKILL.md`.",
    "Run /jot-down. The jot-down command ends with a list.",
  ])("rewrites the looser uses in %s", (body) => {
    expect(rewritten(body, "jot-down")).toBe(body.replaceAll("jot-down", "draft-notes"));
  });

  it.each(['<parameter name="subagent_type">log-tailer</parameter>', "Ask @agent-log-tailer."])(
    "rewrites %s",
    (body) => {
      expect(rewritten(body, "log-tailer", { kind: "agent", to: "log-reader" })).toBe(body.replace("tailer", "reader"));
    },
  );

  it.each([
    ["Run /jot-down first.", ["error"]],
    ["Run /jot-down first, if it is installed.", ["warning"]],
    ["- `jot-down`: takes notes", ["warning"]],
    ["We retired `jot-down` in May.", []],
    ["Keep up the jot-down habit.", []],
  ])("reports a removed skill in %s", (body, severities) => {
    const found = inBody(body, {}, { renames: () => [{ kind: "skill", from: "jot-down" }] });
    expect(found.map(({ severity }) => severity)).toEqual(severities);
    for (const { message } of found) expect(message).toContain("was removed");
  });

  it("passes a removed skill whose command another has taken over", () => {
    const heir = skill("note-desk", "Keeps notes. Triggers: /jot, /note-desk.");
    const options = { renames: () => [{ kind: "skill", from: "jot" }] };
    expect(inBody("Run `/jot` first.", heir, options)).toEqual([]);
    expect(inBody("Run `/jot` first.", {}, options)).toHaveLength(1);
  });

  it("leaves a recorded run alone", () => {
    const options = { renames: () => [{ kind: "skill", from: "jot", to: "draft-notes" }] };
    const at = (folder: string) => inBody("Go.", { [`.claude/skills/host/${folder}/a.md`]: "Run /jot." }, options);
    expect([at("evals").length, at("steps").length]).toEqual([0, 1]);
  });

  it("leaves the package that a skill was named after", () => {
    const files = skill("draft-notes", "Draft notes.", "First:\n\n    npm install jot-down");
    expect(rewritten("Import `jot-down` as the `jot-down` skill says.", "jot-down", { files })).toBe(
      "Import `jot-down` as the `draft-notes` skill says.",
    );
  });
});

describe("a template that is named away from its launch", () => {
  const files = { ".claude/skills/host/prompts/counter-v2.md": "Count." };
  const listing = (line) => `Each subagent has a file.\n\n${line}`;

  it.each([
    "| count | `./prompts/counter.md` |",
    "- [Counter](prompts/counter.md)",
    "`<skill-dir>/prompts/counter.md`",
  ])("is missed in %s", (line) => {
    expect(inBody(listing(line), files)).toMatchObject([
      { severity: "error", help: expect.stringContaining("prompts/counter-v2.md") },
    ]);
  });

  it.each([
    "Save the result as `prompts/counter.md`.",
    "Their repository keeps it in `personas/counter.md`.",
    "Name it after its job, e.g. `prompts/counter.md`.",
    '```json\n{ "file": "prompts/counter.md" }\n```',
  ])("is not missed in %s", (line) => {
    expect(inBody(listing(line), files)).toEqual([]);
  });
});

it("names a skill file whose name is in lower case", () => {
  expect(inBody("Invoke the `tidy-up` skill.", { ".claude/skills/tidy-up/skill.md": "Tidy." })).toMatchObject([
    { help: expect.stringContaining("Rename `.claude/skills/tidy-up/skill.md`") },
  ]);
});

it("takes one line that calls a name optional for all its uses", () => {
  const other = skill("other", "Other.", "If the `gone-away` skill is installed, use the `gone-away` skill.");
  expect(inBody("Call `Skill(gone-away)`.", other).map(({ severity }) => severity)).toEqual(["warning", "warning"]);
});

it("accepts a skill that the installer's lock file lists", () => {
  const lock = { "skills-lock.json": '{ "skills": { "gone-away": { "source": "a/b" } } }' };
  expect(inBody("Invoke the `gone-away` skill.", lock)).toEqual([]);
});
