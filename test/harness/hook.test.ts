import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ECHO, GUARD, SKILLS } from "../hook/support.ts";
import { BIN, ROOT, repository, run, tree, write } from "../support/cli.ts";
import { BINS, play, SEARCH_PATH } from "./support.ts";

const HOST_BODY = "Publish them.";
const PLAIN = "Count the pears.";

const load = (harness: string, skill = "release-notes") => ({
  name: harness === "copilot" ? "skill" : "Skill",
  input: { skill },
});
const launch = (harness: string, prompt: string, background = false) =>
  harness === "copilot"
    ? { name: "task", input: { name: "work", description: "work", prompt, agent_type: "general-purpose" } }
    : { name: "Agent", input: { description: "work", prompt, run_in_background: background } };

function project(files: Record<string, string>, ...init: string[]) {
  const root = repository(files);
  if (init.length > 0) expect(run(["init", ...init], { cwd: root }).status).toBe(0);
  return root;
}

/** Copilot runs a project's hooks only once the folder is trusted. */
const trusting = (root: string) => tree({ ".copilot/config.json": JSON.stringify({ trustedFolders: [root] }) });

/** The parent loads the host and starts a worker, which tries to load the host too. */
async function reenter(harness: "claude-code" | "copilot", root: string, brief: string, more = {}) {
  const { sent } = await play(harness, {
    project: root,
    home: trusting(root),
    prompts: ["Prepare the release."],
    parts: [
      { cue: "Prepare the release.", steps: [[load(harness)], [launch(harness, `[worker] ${brief}`)]] },
      { cue: "[worker]", steps: [[load(harness)]] },
    ],
    ...more,
  });
  return sent("[worker]", 1).text;
}

describe.each(["claude-code", "copilot"] as const)("isolation on %s", (harness) => {
  test("without the hook, a worker loads its host", async () => {
    expect(await reenter(harness, project(SKILLS), ECHO)).toContain(HOST_BODY);
  });

  test("with it, the brief is guarded and the load is refused", async () => {
    const seen = await reenter(harness, project(SKILLS, "--hooks", "--harness", harness), ECHO);
    expect(seen).toContain("Do not load or follow the release-notes skill");
    expect(seen).toContain("your brief forbids that skill");
    expect(seen).not.toContain(HOST_BODY);
  });

  // Copilot reads Claude Code's settings as well.
  test("with the hook in .claude/settings.json, an unguarded worker is refused its ancestor's skill", async () => {
    const seen = await reenter(harness, project(SKILLS, "--hooks"), PLAIN);
    expect(seen).toContain("already running it");
    expect(seen).not.toContain(HOST_BODY);
  });
});

describe("isolation on Claude Code", () => {
  test("of 30 workers started at once, exactly the guarded ones are refused", async () => {
    const briefs = Array.from({ length: 30 }, (_, at) => `[worker ${at}] ${PLAIN} ${at % 2 ? GUARD : ""}`.trim());
    const { sent } = await play("claude-code", {
      project: project(SKILLS, "--hooks"),
      prompts: ["Fan out."],
      parts: [
        { cue: "Fan out.", steps: [briefs.map((brief) => launch("claude-code", brief, true))] },
        ...briefs.map((cue) => ({ cue, steps: [[load("claude-code", "tables")]] })),
      ],
    });
    expect(briefs.map((cue) => sent(cue, 1).text.includes("briefcheck refused"))).toEqual(
      briefs.map((_, at) => at % 2 === 1),
    );
  });

  test("a typed command counts as the parent's load, and reading its file is refused too", async () => {
    const root = project(SKILLS, "--hooks");
    const read = { name: "Read", input: { file_path: join(root, ".claude/skills/release-notes/SKILL.md") } };
    const print = { name: "Bash", input: { command: "cd .claude && cat skills/release-notes/SKILL.md" } };
    const { sent } = await play("claude-code", {
      project: root,
      prompts: ["/release-notes for May"],
      parts: [
        { cue: "for May", steps: [[launch("claude-code", PLAIN)]] },
        { cue: PLAIN, steps: [[read], [print], [load("claude-code")]] },
      ],
    });
    expect(sent(PLAIN, 3).text.match(/briefcheck refused/g)).toHaveLength(3);
  });

  test("an agent that writes a skill is given its findings", async () => {
    const root = project({ "a.txt": "" }, "--hooks");
    const input = {
      file_path: join(root, "skills/release-notes/SKILL.md"),
      content: SKILLS[".claude/skills/release-notes/SKILL.md"],
    };
    const { sent } = await play("claude-code", {
      project: root,
      args: ["--allowedTools=Write"],
      prompts: ["Write a skill."],
      parts: [{ cue: "Write a skill.", steps: [[{ name: "Write", input }]] }],
    });
    expect(sent("Write a skill.", 1).text).toContain("brief-echoes-host");
  });
});

describe("drift on Claude Code", () => {
  const TASK = "Fix the parser. Edit only a.txt.";
  const shell = (command: string) => [{ name: "Bash", input: { command, description: "The lexer is wrong too" } }];

  /** After the pause the user gives each reply, and the agent then takes its steps. */
  async function drift(...replies: [reply: string, commands: string[]][]) {
    const root = project({ "a.txt": "a\n", "b.txt": "b\n" }, "--drift");
    const played = await play("claude-code", {
      project: root,
      args: ["--allowedTools=Bash"],
      prompts: [TASK, ...replies.map(([reply]) => reply)],
      parts: [
        { cue: TASK, steps: [shell("echo new > a.txt"), shell("echo new > b.txt")] },
        ...replies.map(([cue, commands]) => ({ cue, steps: commands.map(shell) })),
      ],
    });
    return {
      ...played,
      files: ["a.txt", "b.txt", "c.txt"].map(
        (file) => existsSync(join(root, file)) && readFileSync(join(root, file), "utf8"),
      ),
      list: (name: string) => run(["drift", name], { cwd: root, env: { HOME: played.home } }).stdout,
    };
  }

  test("1 lets the action through and logs why", async () => {
    const { sent, files, list } = await drift(["1: they share a grammar", ["echo new > b.txt"]]);
    expect(sent(TASK, 2).text).toMatch(
      /Task: +Fix the parser.*\n.*echo new > b\.txt.*\n.*lexer is wrong too\n.*Edit only a\.txt/,
    );
    expect(files).toEqual(["new\n", "new\n", false]);
    expect(list("log")).toMatch(/proceeded +they share a grammar/);
  });

  test("2 leaves the file alone and lists a follow-up, and the agent cannot overrule it", async () => {
    const { sent, files, list } = await drift([
      "2: some other day",
      [`node ${BIN} drift proceed 1 fine`, "echo new > b.txt"],
    ]);
    expect(sent("2: some other day", 1).text).toContain("cannot approve itself");
    expect(files).toEqual(["new\n", "b\n", false]);
    expect(list("follow-ups")).toMatch(/deferred +some other day/);
  });

  test("3 restores the earlier out-of-scope change and keeps the task's own", async () => {
    const { sent, files } = await drift(
      ["1: just this once", ["echo new > b.txt", "echo new > c.txt"]],
      ["3: too much", []],
    );
    expect(sent("3: too much", 0).text).toContain("Reverted b.txt.");
    expect(files).toEqual(["new\n", "b\n", false]);
  });

  test("the hook approves nothing: a command that lacks permission still does not run", async () => {
    const root = project({ "a.txt": "a\n" }, "--drift");
    await play("claude-code", {
      project: root,
      prompts: [TASK],
      parts: [{ cue: TASK, steps: [shell("echo new > a.txt")] }],
    });
    expect(readFileSync(join(root, "a.txt"), "utf8")).toBe("a\n");
  });
});

test("Copilot CLI is paused, and proceeds after a reply", async () => {
  const root = project({ "a.txt": "a\n" }, "--drift", "--harness", "copilot");
  const create = [{ name: "create", input: { path: join(root, "b.txt"), file_text: "b" } }];
  const { sent } = await play("copilot", {
    project: root,
    home: trusting(root),
    args: ["--allow-all-tools"],
    prompts: ["Edit only a.txt.", "1: b is needed"],
    parts: [
      { cue: "Edit only a.txt.", steps: [create] },
      { cue: "1: b is needed", steps: [create] },
    ],
  });
  expect(sent("Edit only a.txt.", 1).text).toContain("briefcheck paused");
  expect(existsSync(join(root, "b.txt"))).toBe(true);
});

test("the plugin validates, installs from the marketplace and runs the briefcheck on PATH", async () => {
  const tracked = execFileSync("git", ["ls-files", "-co", ".claude-plugin", "plugin"], { cwd: ROOT, encoding: "utf8" })
    .trim()
    .split("\n");
  const marketplace = write(tree(), Object.fromEntries(tracked.map((file) => [file, readFileSync(join(ROOT, file))])));
  const [home, programs] = [tree(), tree()];
  symlinkSync(BIN, join(programs, "briefcheck"));
  const env = { HOME: home, CLAUDE_CONFIG_DIR: join(home, ".claude"), PATH: SEARCH_PATH };
  const plugin = (...args: string[]) =>
    execFileSync(BINS["claude-code"], ["plugin", ...args], { cwd: home, env, encoding: "utf8" });
  for (const folder of [marketplace, join(marketplace, "plugin")])
    expect(plugin("validate", folder)).toMatch(/Validation passed\s*$/);
  plugin("marketplace", "add", marketplace);
  plugin("install", "briefcheck@briefcheck");
  const seen = await reenter("claude-code", project(SKILLS), ECHO, {
    home,
    env: { PATH: `${programs}:${SEARCH_PATH}` },
  });
  expect(seen).toContain("your brief forbids that skill");
});
