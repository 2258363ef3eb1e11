import { execSync } from "node:child_process";
import { existsSync, lstatSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addHarnessHooks, removeHarnessHooks } from "../../src/cli/init/harness-hooks.ts";
import { ECHO, SKILLS, stage } from "../hook/support.ts";
import { BIN, cleanEnv, repository, tree } from "../support/cli.ts";

const SETTINGS = ".claude/settings.json";
const COPILOT = ".github/hooks/briefcheck.json";
const install = (root: string, halves: string[], more: any = {}) =>
  (more.remove ? removeHarnessHooks : addHarnessHooks)({ root, halves, script: BIN, env: {}, ...more }, more.harness);
const text = (root: string, file = SETTINGS) => readFileSync(join(root, file), "utf8");

const THEIRS = `${JSON.stringify(
  {
    permissions: { allow: ["Bash(ls)"] },
    hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "./audit.sh" }] }], Stop: [] },
  },
  null,
  "\t",
)}\n`;

test.each([
  ["tabs", THEIRS],
  ["CRLF and a BOM", `\uFEFF${THEIRS.replaceAll("\n", "\r\n")}`],
  ["one line", JSON.stringify(JSON.parse(THEIRS))],
  [
    "comments at line ends",
    THEIRS.replace('"Stop": []', '"Stop": [] // none yet').replace("}\n\t\t]", "} // audit\n\t\t]"),
  ],
  ["trailing commas", THEIRS.replace('"Stop": []', '"Stop": [],').replace("}\n\t\t]", "},\n\t\t]")],
  ["a comment", `// ours\n${THEIRS}`],
])("settings with %s come back byte for byte, and a second run changes nothing", (_, before) => {
  const root = tree({ [SETTINGS]: before });
  expect(install(root, ["isolation"])).toMatchObject([{ outcome: "updated", active: ["isolation"] }]);
  expect(install(root, ["drift"])).toMatchObject([{ outcome: "updated", active: ["isolation", "drift"] }]);
  expect(install(root, ["drift"])).toMatchObject([{ outcome: "unchanged" }]);
  expect(text(root)).toContain("./audit.sh");
  expect(install(root, ["isolation"], { remove: true })).toMatchObject([{ active: ["drift"] }]);
  install(root, ["drift"], { remove: true });
  expect(text(root)).toBe(before);
});

test("a hook of theirs that shares a group with ours stays", () => {
  const hooks = [
    { type: "command", command: "briefcheck hook" },
    { type: "command", command: "briefcheck check" },
  ];
  const root = tree({ [SETTINGS]: JSON.stringify({ hooks: { PreToolUse: [{ hooks }] } }) });
  install(root, ["isolation", "drift"], { remove: true });
  expect(JSON.parse(text(root))).toEqual({ hooks: { PreToolUse: [{ hooks: hooks.slice(1) }] } });
});

test("Copilot gets a file of its own where the project uses it, and files of ours alone are deleted", () => {
  const root = tree({ ".github/copilot-instructions.md": "" });
  expect(install(root, ["drift"]).map(({ file, outcome }) => [file, outcome])).toEqual([
    [SETTINGS, "created"],
    [COPILOT, "created"],
  ]);
  expect(JSON.parse(text(root, COPILOT))).toMatchObject({
    version: 1,
    hooks: { preToolUse: [{ bash: expect.stringContaining("hook --only drift") }] },
  });
  install(root, ["drift"], { remove: true });
  expect([SETTINGS, COPILOT].some((file) => existsSync(join(root, file)))).toBe(false);
});

test.each(["{", "[]", '{"hooks":[]}', '{"hooks":{"Stop":{}}}'])(
  "broken settings are refused before any write: %s",
  (broken) => {
    const root = tree({ [COPILOT]: broken });
    expect(() => install(root, ["isolation"])).toThrow(COPILOT);
    expect([text(root, COPILOT), existsSync(join(root, SETTINGS))]).toEqual([broken, false]);
  },
);

test("the project's own copy is preferred, then the one on PATH; where it is missing nothing is blocked", () => {
  const env = { PATH: tree({ briefcheck: "" }) };
  const commandIn = (root: string) => {
    install(root, ["isolation", "drift"], { env });
    return JSON.parse(text(root)).hooks.PreToolUse[0].hooks[0].command;
  };
  expect(commandIn(tree({ "node_modules/briefcheck/bin/briefcheck.js": "" }))).toMatch(
    /^node "\$CLAUDE_PROJECT_DIR\/node_modules/,
  );
  const command = commandIn(tree());
  expect(command).toMatch(/^briefcheck hook \|\|/);
  expect(
    JSON.parse(execSync(command, { env: { PATH: tree() }, encoding: "utf8", stdio: "pipe" })).systemMessage,
  ).toContain("could not be started");
});

test.each([
  [["--hooks"], [true, false]],
  [["--drift"], [false, true]],
  [
    ["--hooks", "--drift"],
    [true, true],
  ],
])("what init %j installs runs those halves alone", (flags, expected) => {
  const session = stage(SKILLS);
  expect(session.cli("init", ...flags).status).toBe(0);
  const { command } = JSON.parse(text(session.root)).hooks.PreToolUse[0].hooks[0];
  const answers = (tool_name: string, tool_input: object) => {
    const input = JSON.stringify(session.event({ hook_event_name: "PreToolUse", tool_name, tool_input }));
    return execSync(command, { input, env: cleanEnv(session.env), encoding: "utf8" }).includes("hookSpecificOutput");
  };
  expect([answers("Agent", { prompt: ECHO }), answers("Bash", { command: "touch ~/x" })]).toEqual(expected);
});

test("any settings come back byte for byte, bytes that are not UTF-8 included", () => {
  const root = tree({ [SETTINGS]: "" });
  const values = fc.dictionary(fc.stringMatching(/^[a-g]{1,5}$/), fc.jsonValue({ maxDepth: 2 }));
  const layout = fc.tuple(fc.constantFrom(0, 2, 4, "\t"), fc.constantFrom("\n", "\r\n"), fc.boolean());
  const roundTrip = fc.property(values, layout, (settings, [indent, lineEnd, hasHooks]) => {
    const json = JSON.stringify({ deny: "donn\xe9es", ...(hasHooks && JSON.parse(THEIRS)), ...settings }, null, indent);
    const before = Buffer.from(json.replaceAll("\n", lineEnd), "latin1");
    writeFileSync(join(root, SETTINGS), before);
    install(root, ["isolation"]);
    install(root, ["drift"]);
    expect(JSON.parse(text(root)).hooks.UserPromptSubmit).toHaveLength(1);
    install(root, ["isolation", "drift"], { remove: true });
    expect(readFileSync(join(root, SETTINGS))).toEqual(before);
  });
  fc.assert(roundTrip, { seed: 7, numRuns: 25 });
});

test.each([
  "./block-secrets.sh && briefcheck hook; ./log.sh",
  "briefcheck hook || exit 2",
  "briefcheck hook | tee -a hook.log",
  "DEBUG=1 briefcheck hook",
  "npx briefcheck hook",
  "./my-briefcheck hook",
  "node 'a'; node '/x/bin/briefcheck.js' hook",
])("the user's own command %j is never touched", (command) => {
  const before = JSON.stringify({
    hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command }] }] },
  });
  const root = tree({ [SETTINGS]: before });
  install(root, ["isolation"]);
  expect(JSON.parse(text(root)).hooks.PreToolUse[0]).toEqual(JSON.parse(before).hooks.PreToolUse[0]);
  expect(install(root, ["isolation", "drift"], { remove: true })[0].note).toContain("A command of your own");
  expect(text(root)).toBe(before);
});

test("an upgrade replaces an older list of tools, and keeps a key that the user added", () => {
  const command = `briefcheck hook --only isolation || echo '{"systemMessage":"briefcheck could not be started, so its hook checked nothing"}'`;
  const older = { matcher: "Agent|Skill", hooks: [{ type: "command", command, timeout: 5 }] };
  const root = tree({ [SETTINGS]: JSON.stringify({ hooks: { PreToolUse: [older] } }, null, 2) });
  expect([install(root, ["isolation"]), install(root, ["isolation"])]).toMatchObject([
    [{ outcome: "updated" }],
    [{ outcome: "unchanged" }],
  ]);
  expect(JSON.parse(text(root)).hooks.PreToolUse[0]).toEqual({
    ...older,
    matcher: expect.stringContaining("Workflow"),
  });
});

test("no link is followed out of the project, and a link inside it stays a link", () => {
  const [root, outside] = [tree(), tree()];
  install(root, ["isolation"]);
  renameSync(join(root, SETTINGS), join(outside, "shared.json"));
  symlinkSync(join(outside, "shared.json"), join(root, SETTINGS));
  const before = text(outside, "shared.json");
  expect(() => install(root, ["drift"])).toThrow("outside the project");
  expect(install(root, ["isolation"], { remove: true })).toMatchObject([{ outcome: "failed" }]);
  expect(text(outside, "shared.json")).toBe(before);

  const inner = tree({ "shared.json": before, ".claude/x": "" });
  symlinkSync("../shared.json", join(inner, SETTINGS));
  install(inner, ["isolation"], { remove: true });
  expect([lstatSync(join(inner, SETTINGS)).isSymbolicLink(), text(inner)]).toEqual([true, "{}\n"]);
});

test("Codex's hook finds the project's copy from any folder, and the user is told to review it", () => {
  const root = repository({
    "kit/node_modules/briefcheck/bin/briefcheck.js": "console.log(process.argv.slice(2).join())",
    "kit/a/b": "",
  });
  const project = join(root, "kit");
  expect(install(project, ["isolation"], { harness: "codex" })[0].note).toContain("needs your review");
  const { command } = JSON.parse(text(project, ".codex/hooks.json")).hooks.SubagentStart[0].hooks[0];
  expect(execSync(command, { cwd: join(project, "a"), env: cleanEnv(), encoding: "utf8" })).toBe(
    "hook,--only,isolation\n",
  );
  expect(install(project, ["isolation", "drift"], { remove: true })).toMatchObject([{ outcome: "deleted" }]);
});

test("OpenCode's plugin is offered where it is used, and replaced or deleted only while unedited", () => {
  const [root, file] = [tree({ "opencode.json": "{}" }), ".opencode/plugins/briefcheck.js"];
  expect(install(root, ["isolation"])[1]).toMatchObject({
    outcome: "skipped",
    note: expect.stringContaining("--harness opencode"),
  });
  const outcome = (more = {}) => install(root, ["isolation"], { harness: "opencode", ...more })[0].outcome;
  expect([outcome(), outcome(), outcome({ script: "/moved/bin/briefcheck.js" })]).toEqual([
    "created",
    "unchanged",
    "updated",
  ]);
  const written = text(root, file);
  writeFileSync(join(root, file), `${written}// mine\n`);
  expect([outcome(), outcome({ remove: true }), text(root, file)]).toEqual([
    "failed",
    "skipped",
    `${written}// mine\n`,
  ]);
  writeFileSync(join(root, file), written.replaceAll("\n", "\r\n"));
  expect(outcome({ remove: true })).toBe("deleted");
});

test("--remove offers to delete this project's state, once no half needs it", () => {
  const session = stage(SKILLS);
  session.cli("init", "--hooks", "--drift");
  session.launch(ECHO);
  expect(session.cli("init", "--remove", "--drift").stdout).not.toContain("--delete-state");
  expect(session.cli("init", "--remove").stdout).toContain("--delete-state");
  expect(session.cli("log").stdout).toContain("release-notes");
  expect(session.cli("init", "--remove", "--delete-state").stdout).toMatch(/^deleted /);
  expect(session.cli("log").stdout).toContain("added no guard");
});
