import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { projectFolder } from "../../src/hook/store.ts";
import { stage } from "../hook/support.ts";
import { git, write } from "../support/cli.ts";

const FILES = { "src/auth/util.ts": "work\n", "src/config.ts": "old\n", "notes.txt": "notes\n", "old/.keep": "" };

function scene(files: Record<string, string> = {}) {
  const session = stage({ ...FILES, ...files });
  const { root } = session;
  rmSync(join(root, ".git"), { recursive: true });
  git(root, "init", "-q");
  git(root, "add", "-A");
  session.prompt("Fix the login bug. Edit only src/auth.");
  const read = (file: string) => (existsSync(join(root, file)) ? readFileSync(join(root, file), "utf8") : undefined);

  /** The call is paused, approved and sent again. `meanwhile` is what the user does while the harness asks. */
  function approved(tool_name: string, tool_input: object, act: () => void, meanwhile = () => {}) {
    const { refusal } = session.tool(tool_name, tool_input);
    if (refusal) session.prompt("1");
    expect(session.tool(tool_name, tool_input).refusal).toBeUndefined();
    meanwhile();
    act();
    session.send({ hook_event_name: "PostToolUse", tool_name, tool_input });
    return refusal;
  }
  const shell = (command: string, meanwhile?: () => void) =>
    approved("Bash", { command }, () => execFileSync("sh", ["-c", command], { cwd: root }), meanwhile);
  const edit = (file: string, from: string, to: string, meanwhile?: () => void) =>
    approved(
      "Edit",
      { file_path: join(root, file), old_string: from, new_string: to },
      () => write(root, { [file]: read(file)?.replace(from, to) ?? "" }),
      meanwhile,
    );
  const revert = () => {
    session.bash("touch ~/x");
    return session.cli("drift", "revert");
  };
  const stored = () =>
    readdirSync(projectFolder(session.env, root), { recursive: true, withFileTypes: true })
      .flatMap((entry) => (entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), "utf8") : []))
      .join("\n");
  return { ...session, read, approved, shell, edit, revert, stored };
}

describe("a move", () => {
  test.each([
    "mv src/auth/util.ts src/util.ts",
    "git mv src/auth/util.ts src/util.ts",
    "cp src/auth/util.ts src/util.ts && rm src/auth/util.ts",
    "mv src/auth/util.ts src/b.ts && mv src/b.ts src/util.ts",
    "mv src/auth/util.ts src/util.ts && sed -i s/work/more/ src/util.ts",
    "cat src/auth/util.ts > src/util.ts; rm src/auth/util.ts",
  ])("by %s is undone whole, or not at all", (command) => {
    const { shell, revert, read } = scene();
    shell(command);
    const moved = read("src/util.ts");
    const { status } = revert();
    expect(status).toBe(command.startsWith("cat") ? 1 : 0);
    expect([read("src/auth/util.ts"), read("src/util.ts")]).toEqual(
      status ? [undefined, moved] : ["work\n", undefined],
    );
  });

  test("into the task's folder, and over another file, is undone at both ends", () => {
    const { shell, revert, read } = scene();
    shell("mv src/config.ts src/auth/util.ts");
    revert();
    expect([read("src/config.ts"), read("src/auth/util.ts")]).toEqual(["old\n", "work\n"]);
  });

  test("made of a write and a later removal is undone whole", () => {
    const session = scene();
    const content = "work\n";
    session.approved("Write", { file_path: join(session.root, "src/util.ts"), content }, () =>
      write(session.root, { "src/util.ts": content }),
    );
    session.shell("rm src/auth/util.ts");
    session.revert();
    expect([session.read("src/auth/util.ts"), session.read("src/util.ts")]).toEqual([content, undefined]);
  });

  test.each([
    ["mv *.txt old/notes.txt", "old/notes.txt"],
    ["mv $(ls | grep notes) old/notes.txt", "old/notes.txt"],
    ["mv src/auth old/auth", "old/auth/util.ts"],
  ])("by %s is refused", (command, kept) => {
    const { shell, revert, read } = scene();
    shell(command);
    expect([revert().status, read(kept)]).toEqual([1, expect.any(String)]);
  });

  test.each(["src/util.ts", "src/auth/util.ts"])("is refused at both ends once the user has written %s", (file) => {
    const { shell, revert, read, root } = scene();
    shell("mv src/auth/util.ts src/util.ts");
    write(root, { [file]: "mine\n" });
    const before = [read("src/util.ts"), read("src/auth/util.ts")];
    expect(revert().stdout).toContain("one end of a move");
    expect([read("src/util.ts"), read("src/auth/util.ts")]).toEqual(before);
  });
});

describe("an edit that the user saves while the harness asks", () => {
  const calls: [string, (session: ReturnType<typeof scene>, meanwhile?: () => void) => unknown][] = [
    ["an edit", (session, meanwhile) => session.edit("src/config.ts", "old", "new", meanwhile)],
    ["sed", (session, meanwhile) => session.shell("sed -i 's/old/new/' src/config.ts", meanwhile)],
    ["an append", (session, meanwhile) => session.shell("echo new >> src/config.ts", meanwhile)],
  ];

  test.each(calls)("outlives the revert of %s, which works without it", (_, call) => {
    const [mixed, alone] = [scene(), scene()];
    call(mixed, () => appendFileSync(join(mixed.root, "src/config.ts"), "mine\n"));
    call(alone);
    expect([mixed.revert().status, alone.revert().status]).toEqual([1, 0]);
    expect([mixed.read("src/config.ts"), alone.read("src/config.ts")]).toEqual([
      expect.stringContaining("mine"),
      "old\n",
    ]);
  });

  test("cannot be told from what an unknown command wrote, so the user is given the copy", () => {
    const { shell, revert } = scene();
    shell("date >> src/config.ts");
    const copy = /the earlier text is in (\S+)\./.exec(revert().stdout)?.[1] ?? "";
    expect(readFileSync(copy, "utf8")).toBe("old\n");
  });

  test("outlives the revert of an install", () => {
    const { approved, revert, read, root } = scene({ "package.json": '{"name":"a"}' });
    const text = '{"name":"mine","dependencies":{"zod":"^3.1.0"}}';
    approved("Bash", { command: "npm i zod" }, () => write(root, { "package.json": text }));
    expect([revert().status, read("package.json")]).toEqual([1, text]);
  });
});

test("a call that never ran does not stand in the way", () => {
  const session = scene();
  session.edit("src/config.ts", "old", "new");
  session.tool("Edit", { file_path: join(session.root, "src/config.ts"), old_string: "new", new_string: "denied" });
  session.edit("src/config.ts", "new", "newer");
  expect([session.revert().status, session.read("src/config.ts")]).toEqual([0, "old\n"]);
});

describe("copies", () => {
  test.each([
    ["local.json", "git ignores it", ""],
    [".env.production", "it may hold a secret", ""],
    ["src/keys.ts", "it may hold a secret", 'const apiKey = "k9f2m1x7q4"'],
  ])("are never kept of %s, and the pause says so", (file, why, more) => {
    const { edit, stored, revert } = scene({ ".gitignore": "local.json\n", [file]: `port 1\nplum-pudding\n${more}` });
    expect(edit(file, "port 1", "port 2")).toContain(`no copy is kept of ${file}, as ${why}`);
    expect(revert().stdout).toContain(`Refused to revert ${file}: no copy was kept, as ${why}`);
    expect(stored()).not.toContain("plum-pudding");
  });

  test("hold only the text before, and go once no revert could need them", () => {
    const { edit, stored, prompt } = scene({ "src/auth/a.ts": "plum-pudding\n" });
    edit("src/auth/a.ts", "plum", "rice");
    expect(stored()).toContain("plum-pudding");
    expect(stored()).not.toContain("rice-pudding");
    prompt("Thanks.");
    prompt("What is left?");
    expect(stored()).not.toContain("plum-pudding");
  });
});

test("the log, the contract and the copies of version 0.1.0 open whole", () => {
  const session = stage({ "src/b.ts": "new b\n", "src/d.ts": "d\n" });
  const lines = (...records: object[]) =>
    records.map((record) => `\n${JSON.stringify({ version: 1, ...record })}\n`).join("");
  const at = "2026-01-02T03:04:05.000Z";
  const task = "Edit only src/a.ts.";
  const pause = (action: string, kind: string, subject: string) => ({
    ...{ at, session: "s1", worker: null, task, action, reason: "needed" },
    crossings: [{ kind, subject, boundary: "it is beyond" }],
  });
  const change = (id: string, relative: string, was: string) => ({
    ...{ id, path: join(session.root, relative), relative, approvedIn: 1, was, turn: 1 },
  });
  write(projectFolder(session.env, session.root), {
    "contract.jsonl": lines({ files: [], forbidden: ["vendor"], allowed: ["zod"], limits: [] }),
    "pauses/1.jsonl": lines(pause("write src/b.ts", "boundary", join(session.root, "src/b.ts")), {
      ...{ choice: "proceed", by: "reply", note: "shared", at },
    }),
    "pauses/2.jsonl": lines(pause("run `npm publish`", "external", "the package registry")),
    "sessions/s1/journal.jsonl": lines(
      { is: "prompt", text: task },
      { is: "pause", id: 1 },
      { is: "reply", text: "1" },
    ),
    "sessions/s1/changes.jsonl": lines(change("x", "src/b.ts", "file"), change("y", "src/d.ts", "absent")),
    "sessions/s1/copies/x.before": "b\n",
    "sessions/s1/copies/x.after": "new b\n",
    "sessions/s1/copies/y.after": "d\n",
  });
  expect(session.cli("drift", "log").stdout).toMatch(
    /1 write src\/b\.ts.*proceeded +shared.*2 run `npm publish`.*waiting/s,
  );
  expect([session.bash("npm i zod").refusal, session.write("src/b.ts", "newer b\n").refusal]).toEqual([
    undefined,
    undefined,
  ]);
  expect(session.cli("drift", "revert", "2").status).toBe(0);
  expect([readFileSync(join(session.root, "src/b.ts"), "utf8"), existsSync(join(session.root, "src/d.ts"))]).toEqual([
    "b\n",
    false,
  ]);
  expect(session.write("vendor/a.js", "").refusal).toContain("never change vendor");
});
