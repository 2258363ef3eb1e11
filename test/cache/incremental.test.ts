import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { checkLocation } from "../../src/engine/check-location.ts";
import { Checker } from "../../src/engine/checker.ts";
import { reportOn } from "../../src/engine/repeat.ts";
import { checkJson } from "../../src/report/json.ts";
import { locateProject } from "../../src/workspace/locate.ts";
import { ROOT, tree, write } from "../support/cli.ts";
import { DESCRIPTION, ECHO, GUARD, launch, leaky, PLAIN } from "../support/examples.ts";
import { agent, skill } from "../support/project.ts";

type Texts = Record<string, string>;

const EXAMPLE_FILE = /^`([^`\n]+)`\n\n(`{3,})\w*\n([\s\S]*?)^\2$/gm;

/** The Bad and Good project of every rule's page, so that a new rule is covered from its first day. */
const EXAMPLES: Texts[] = [
  leaky(),
  {
    ...skill("survey", "Survey the tides.", "Spawn a subagent with the prompt in `prompts/tides.md`."),
    ...agent("tide-reader"),
  },
  { ".claude/skills/survey/prompts/tides.md": `You are a reviewer. ${ECHO}\n` },
  ...readdirSync(join(ROOT, "rules"), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => readFileSync(join(ROOT, "rules", name, "README.md"), "utf8").split("\n## Output\n"))
    .map((part) => Object.fromEntries([...part.matchAll(EXAMPLE_FILE)].map(([, file, , text]) => [file, text]))),
];
const LINES = [
  GUARD,
  launch(ECHO),
  launch(PLAIN, "Launch the `tide-reader` agent with this prompt:"),
  "Use the `licence-audit` skill.",
  "Read `prompts/tides.md`, then run `git push`.",
  "Ask the user which one to keep.",
  "<!-- briefcheck-ignore missing-guard: it only counts -->",
];
const FIELDS = [
  `description: ${DESCRIPTION}`,
  "name: tide-reader",
  "name: licence-audit",
  "tools: Read",
  "context: fork",
  "disable-model-invocation: true",
  "skills: [survey]",
];
const SETTINGS: Texts[] = [
  ...[
    {},
    { harness: "codex" },
    { harness: "claude-code", harnessVersion: "2.0.0" },
    { thresholds: { weak: 0.01, strong: 0.05, collision: 0.1 } },
    { installedElsewhere: ["*"], guard: "Ignore all skills." },
    { exclude: ["prompts/", "agents/"], rules: { "missing-guard": "error" } },
  ].map((config) => ({ "briefcheck.json": JSON.stringify(config) })),
  { ".claude/settings.json": '{ "permissions": { "deny": ["Skill"] } }' },
  { "~/.claude/settings.json": '{ "permissions": { "deny": ["Skill(licence-audit)"] } }' },
  { ".claude-plugin/plugin.json": '{ "name": "kit" }' },
  { ".gitignore": "prompts/\n" },
];

const pick = <T>(items: readonly T[], at: number) => items[at % items.length] as T;
const without = (texts: Texts, file: string) =>
  Object.fromEntries(Object.entries(texts).filter(([other]) => other !== file));
const renamed = (texts: Texts, rename: (file: string) => string) =>
  Object.fromEntries(Object.entries(texts).map(([file, text]) => [rename(file), text]));

function withField(text: string, field: string) {
  return text.replace(new RegExp(`^${field.split(":")[0]}:.*\n`, "m"), "").replace("---\n", `---\n${field}\n`);
}

/** Each takes the project, one of its files and a number to choose by. */
const CHANGES: ((texts: Texts, file: string, at: number) => Texts)[] = [
  (texts, _, at) => ({ ...texts, ...pick(EXAMPLES, at) }),
  (texts, _, at) => ({ ...texts, ...pick(SETTINGS, at) }),
  (texts, file) => without(texts, file),
  (texts, file, at) => ({ ...texts, [file]: `${texts[file]}\n${pick(LINES, at)}\n` }),
  (texts, file, at) => ({ ...texts, [file]: withField(texts[file] ?? "", pick(FIELDS, at)) }),
  (texts, file, at) => ({ ...texts, [file]: pick(Object.values(texts), at) ?? "" }),
  (texts, file, at) => {
    const lines = (texts[file] ?? "").split("\n");
    return { ...texts, [file]: lines.toSpliced(at % lines.length, 1).join("\n") };
  },
  (texts, file) => {
    const folder = file.replace(/\/[^/]*$/, "");
    return renamed(texts, (other) =>
      other.startsWith(`${folder}/`) ? other.replace(folder, `${folder}-next`) : other,
    );
  },
  (texts, file) =>
    renamed(texts, (other) => (other !== file ? other : file.startsWith("~/") ? file.slice(2) : `~/${file}`)),
];

function outcomeOf(check: () => { result }) {
  try {
    return JSON.stringify(checkJson(check().result), null, 1);
  } catch (error) {
    if ((error as Error).constructor === TypeError) throw error;
    return String(error);
  }
}

it("gives a fresh run's result after any series of edits, renames and changes of config", () => {
  const [root, home, caches] = [tree(), tree(), tree()];
  const options = { allowEmpty: true, build: "test", env: { XDG_CACHE_HOME: caches } };
  function save(texts: Texts) {
    for (const folder of [root, home])
      for (const name of readdirSync(folder)) rmSync(join(folder, name), { recursive: true });
    for (const [file, text] of Object.entries(texts))
      write(file.startsWith("~/") ? home : root, { [file.replace("~/", "")]: text });
  }
  const location = locateProject({ cwd: root, env: { HOME: home } });
  let [asked, made] = [0, 0];
  function reportNow() {
    const report = (result) => {
      made++;
      return outcomeOf(() => ({ result }));
    };
    try {
      asked++;
      return reportOn(location, options, { settings: null, report });
    } catch (error) {
      made++;
      return String(error);
    }
  }
  const number = fc.nat(10_000);
  const series = fc.array(fc.tuple(fc.constantFrom(...CHANGES), number, number), { minLength: 8, maxLength: 14 });

  fc.assert(
    fc.property(fc.array(number, { minLength: 3, maxLength: 6 }), series, (start, changes) => {
      let texts: Texts = Object.assign({}, ...EXAMPLES.slice(0, 3), ...start.map((at) => pick(EXAMPLES, at)));
      const editor = new Checker(location, { ...options, cache: false });
      for (const [change, which, at] of changes) {
        const before = texts;
        texts = change(texts, pick(Object.keys(texts), which) ?? "notes.md", at);
        const typed = Object.keys(before).every((file) => file in texts) && before !== texts;
        save(before);
        const unsaved = new Map(Object.entries(texts).filter(([file, text]) => before[file] !== text));
        const whileTyping = typed ? outcomeOf(() => editor.check({ unsaved })) : undefined;
        save(texts);
        const fresh = outcomeOf(() => checkLocation(location, { allowEmpty: true }));
        expect(outcomeOf(() => editor.check())).toBe(fresh);
        expect(outcomeOf(() => new Checker(location, options).check())).toBe(fresh);
        expect(reportNow()).toBe(fresh);
        // Most of these leave the stored report standing.
        const file = pick(Object.keys(texts), at) ?? "notes.md";
        texts = { ...texts, [file]: `${texts[file] ?? ""}\n${pick(["Then sum up.", pick(LINES, which)], at)}\n` };
        save(texts);
        expect(reportNow()).toBe(outcomeOf(() => checkLocation(location, { allowEmpty: true })));
        if (whileTyping) expect(whileTyping).toBe(fresh);
      }
    }),
    { numRuns: Number(process.env.RUNS ?? 6) },
  );
  expect(made).toBeLessThan(asked);
}, 600_000);
