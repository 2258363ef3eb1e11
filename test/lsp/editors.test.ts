// Real editors, set up with the lines of docs/editors.md.
import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Tmux } from "../../scripts/tmux.ts";
import { BIN, cleanEnv, ROOT, repository, run, tree } from "../support/cli.ts";
import { eventually, HOST, NOTES, PROJECT, SHIP, WRITER } from "./support.ts";

const MOVED = ".claude/skills/write-news/SKILL.md";

function setUp(language: string, configFile: string) {
  const lines = readFileSync(join(ROOT, "docs/editors.md"), "utf8").split(`\`\`\`${language}\n`)[1].split("```")[0];
  const [home, bin, root] = [tree({ [configFile]: lines }), tree(), repository(PROJECT)];
  symlinkSync(BIN, join(bin, "briefcheck"));
  const env = cleanEnv({ HOME: home, PATH: [bin, process.env.PATH, join(ROOT, ".editors/bin")].join(delimiter) });
  const versionOf = (program: string, flag = "--version") =>
    spawnSync(program, [flag], { env, encoding: "utf8" }).stdout ?? "";
  return { root, env, home, versionOf, read: (file: string) => readFileSync(join(root, file), "utf8") };
}

function expectMended({ root, read }) {
  expect(read(HOST)).toContain("Do not load");
  expect(read(MOVED)).toContain("name: write-news\n");
  expect(read(SHIP)).toContain("`write-news`");
  expect(read(WRITER)).toContain("- write-news\n");
  const { status, json } = run(["--format", "json"], { cwd: root });
  expect([status, json().skills.map(({ name }) => name)]).toEqual([0, ["review-code", "ship", "write-news"]]);
}

it("works in Neovim", ({ skip }) => {
  const place = setUp("lua", ".config/nvim/init.lua");
  const { root, env, home, versionOf } = place;
  skip(!/^NVIM v(?!0\.(?:\d|10)\.)/.test(versionOf("nvim")), "needs Neovim 0.11 or later, which .ci/run installs");
  const args = ["--headless", "-u", join(home, ".config/nvim/init.lua"), "-l", join(import.meta.dirname, "neovim.lua")];
  const { status, stdout, stderr } = spawnSync("nvim", args, { cwd: root, env, encoding: "utf8", timeout: 55_000 });
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toEqual({
    hover: expect.stringMatching(/high risk.*3 of 3 skills/s),
    accepted: "<!-- briefcheck-ignore brief-echoes-host: it is meant -->",
    marked: "recrod-notes",
    completions: ["record-notes", "review-code", "ship", "writer"],
  });
  expectMended(place);
});

it("works in Helix", async ({ skip }) => {
  const place = setUp("toml", ".config/helix/languages.toml");
  const { root, env, versionOf, read } = place;
  skip(!versionOf("hx") || !versionOf("tmux", "-V"), "needs Helix and tmux, which .ci/run installs");
  const tmux = new Tmux(["env", `PATH=${env.PATH}`, "hx", `${HOST}:6`], { cwd: root, width: 160, height: 40, env });
  onTestFinished(() => tmux.close());
  const type = (text: string) => tmux.run("send-keys", "-l", text, ";", "send-keys", "Enter");

  await tmux.until("brief-echoes-host");
  tmux.keys("Space", "k");
  await tmux.until("3 of 3 skills");
  tmux.keys("Escape");
  await tmux.until((screen) => !screen.includes("3 of 3 skills"));
  tmux.keys("Space", "a");
  await tmux.until("Add a guard");
  tmux.keys("Enter");
  await tmux.until("[+]");

  type(`:open ${SHIP}:6:22`);
  await tmux.until("Then tag it");
  tmux.keys("g", "d");
  await tmux.until(NOTES);
  tmux.keys("Space", "r");
  await tmux.until("rename-to:");
  tmux.keys("C-u");
  type("write-news");
  await tmux.until("name: write-news");
  type(":write-all");
  await eventually(() => read(SHIP) + read(WRITER) + read(HOST) + read(MOVED)).toMatch(
    /(?:write-news.*){2}Do not load.*write-news/s,
  );
  expectMended(place);
});
