import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkLocation } from "../../src/engine/check-location.ts";
import { LIMITS } from "../../src/model/limits.ts";
import { checkJson } from "../../src/report/json.ts";
import { summary } from "../../src/report/summary.ts";
import { createStyle } from "../../src/report/text.ts";
import { locateProject } from "../../src/workspace/locate.ts";
import { skill } from "../support/project.ts";

const QUERY = 'import { query } from "@anthropic-ai/claude-agent-sdk";\nquery({ prompt: "Count the boats." });\n';
const HUGE = `${QUERY}//${"x".repeat(LIMITS.fileBytes)}`;
const many = (ending: string, count = LIMITS.looseScripts + 1) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`src/${at}.${ending}`, ""]));

function run(files: Record<string, string>, paths: string[] = []) {
  const cwd = mkdtempSync(join(tmpdir(), "briefcheck-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [file, text] of Object.entries({ ...skill("survey", "Survey the harbour."), ...files })) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), text);
  }
  const { result } = checkLocation(locateProject({ cwd, paths, user: false }), {});
  const { notChecked } = checkJson(result);
  return { notChecked, sites: result.sites, text: summary(result, createStyle(false, 100)).join("\n") };
}

test("a folder of scripts past the limit is reported once, and searched when it is named", () => {
  const files = { ...many("ts"), "src/deep/run.ts": QUERY };
  const whole = run(files);
  expect(whole.notChecked).toEqual([{ file: "src", reason: expect.stringContaining("over 200 scripts") }]);
  expect(whole.text).toContain("Not checked: src (over 200 scripts");
  expect(run(files, ["src"])).toMatchObject({ notChecked: [], sites: [{ file: "src/deep/run.ts" }] });
  expect(run(many("ts"), ["src"])).toMatchObject({ notChecked: [], sites: [] });
});

test.each([".claude/skills/survey/scripts/run.js", "src/run.js"])("%s is reported if it is too large", (file) => {
  const notChecked = [{ file, reason: "it is larger than the limit of 2 MB" }];
  expect(run({ [file]: HUGE })).toMatchObject({ notChecked, text: expect.stringContaining(`Not checked: ${file}`) });
});

test.each([
  ["are within the limit", many("ts", LIMITS.looseScripts)],
  ["are all searched", { ...many("ts"), "package.json": '{"dependencies":{"@anthropic-ai/claude-agent-sdk":"*"}}' }],
  ["are shell that no definition names", many("sh")],
  ["are ignored", { ...many("ts"), "big.js": HUGE, ".gitignore": "*.ts\nbig.js\n" }],
  ["are built", { "app.min.js": HUGE }],
])("nothing is said of scripts that %s", (_, files) => {
  expect(run(files).notChecked).toEqual([]);
});
