import { readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { git, repository, run, write } from "../support/cli.ts";

const STEPS = "Read every page with care.\nList what is out of date, and say why.\nEnd with a summary for the team.";
const skillAt = (folder: string, body = STEPS, description = "Look over the pages.") => ({
  [`${folder}/SKILL.md`]: `---\nname: ${folder.split("/").at(-1)}\ndescription: ${description}\n---\n\n${body}\n`,
});
const caller = (body: string) => skillAt("skills/ship", body, "Ship a release.");
const textOf = (cwd: string, file: string) => readFileSync(join(cwd, file), "utf8");
const findingsIn = (cwd: string) =>
  run(["--format", "json"], { cwd })
    .json()
    .findings.filter(({ rule }) => rule === "dangling-reference");

function renamed(files: Record<string, string>, from = "page-check", prepare = (_cwd: string) => {}) {
  const cwd = repository({ ...skillAt(`skills/${from}`), ...files });
  prepare(cwd);
  git(cwd, "mv", `skills/${from}`, "skills/doc-audit");
  write(cwd, { "skills/doc-audit/SKILL.md": textOf(cwd, "skills/doc-audit/SKILL.md").replace(from, "doc-audit") });
  return cwd;
}

describe("a deletion", () => {
  const sibling = skillAt("skills/link-check", `${STEPS}\nTry each link.`, "Look over the links.");
  const files = { ...skillAt("skills/page-check"), ...caller("Use the `page-check` skill.") };

  it.each([false, true])("is no rename to an older sibling; committed: %s", (isCommitted) => {
    const cwd = repository({ ...files, ...sibling });
    git(cwd, "rm", "-rq", "skills/page-check");
    if (isCommitted) git(cwd, "commit", "-qm", "drop");
    expect(findingsIn(cwd)).toMatchObject([{ message: expect.stringContaining("was removed") }]);
  });

  it("is only guessed to be one when a similar skill comes with it", () => {
    const cwd = repository(files);
    git(cwd, "rm", "-rq", "skills/page-check");
    write(cwd, sibling);
    run(["--fix"], { cwd });
    expect(findingsIn(cwd)).toMatchObject([{ severity: "warning", message: expect.stringContaining("may have been") }]);
  });
});

it("follows a name that is a word of the skill's own text", () => {
  const own = skillAt("skills/read", "First read the pages.\nThen read the links.", "Use to read the pages.");
  const cwd = renamed({ ...own, ...caller("Run /read first.") }, "read");
  run(["--fix"], { cwd });
  expect(textOf(cwd, "skills/ship/SKILL.md")).toContain("Run /doc-audit first.");
});

it("rewrites what surely means the skill, and nothing else", () => {
  const sure = [
    "It is one step of [`/page-check`](../page-check/SKILL.md).",
    "- `/page-check`: finds pages that were removed or merged",
    "Run /page-check first.",
    "Run `skills/page-check/scan.py`.",
    "See [page-check](../page-check/).",
  ];
  const others = [
    "Open `/page-check` in the browser.",
    "Mount the volume at `/page-check`.",
    "Comment `/page-check` on the pull request.",
    "Write `page-check/summary.md` into the `page-check/` folder.",
    "Push the `page-check` branch.",
    "See `vendor/x/skills/page-check/SKILL.md`.",
    "See [page-check](https://example.com/skills/page-check).",
    "It is modelled on the upstream `page-check` skill.",
  ];
  const cwd = renamed({ "skills/page-check/scan.py": "", ...caller([...sure, ...others].join("\n\n")) });
  run(["--fix"], { cwd });
  const expected = [...sure.map((line) => line.replaceAll("page-check", "doc-audit")), ...others];
  expect(textOf(cwd, "skills/ship/SKILL.md")).toBe(caller(expected.join("\n\n"))["skills/ship/SKILL.md"]);
});

it("follows it into manifests, pages and symbolic links, as one item", () => {
  const files = {
    ".claude-plugin/plugin.json": '{"name": "kit", "skills": ["./skills/page-check"]}',
    ".claude-plugin/marketplace.json":
      '{"plugins": [{"name": "kit", "source": "./", "skills": ["./skills/page-check/"]}]}',
    "docs/guide.md": "See [the audit](../skills/page-check/SKILL.md#steps).",
    ".agents/skills/.keep": "",
  };
  const cwd = renamed(files, "page-check", (root) =>
    symlinkSync("../../skills/page-check", join(root, ".agents/skills/page-check")),
  );
  expect(findingsIn(cwd).map(({ severity }) => severity)).toEqual(Array(4).fill("error"));
  expect(run([], { cwd }).stdout.match(/\[dangling-reference\]/g)).toHaveLength(1);
  expect(run(["--fix"], { cwd }).status).toBe(0);
  for (const [file, text] of Object.entries(files))
    expect(textOf(cwd, file)).toBe(text.replace("page-check", "doc-audit"));
  expect(readlinkSync(join(cwd, ".agents/skills/doc-audit"))).toBe("../../skills/doc-audit");
});

it("reports a manifest's path that leads nowhere, unless a build may make it", () => {
  const cwd = repository({
    ...skillAt("skills/doc-audit"),
    ".gitignore": "dist/\n",
    ".claude-plugin/plugin.json": '{"name": "kit", "agents": ["./agents/gone.md"], "commands": "./dist/commands"}',
  });
  expect(findingsIn(cwd).map(({ severity }) => severity)).toEqual(["error", "note"]);
});
