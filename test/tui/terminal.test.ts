import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Tmux } from "../../scripts/tmux.ts";
import { BIN, tree, write } from "../support/cli.ts";
import { leaky, pathOf, unguarded } from "../support/examples.ts";

const FILE = pathOf("licence-audit");
// The inner shell becomes the UI, so its id is the UI's.
const SCRIPT = `echo before; stty -g >modes-before; sh -c 'echo $$ >pid; exec "$@"' sh "$@"; status=$?
stty -g >modes-after; echo "status $status"; read rest`;

async function start(env = {}, files = {}) {
  const cwd = tree({ ...leaky(), ...files });
  const tmux = new Tmux(["sh", "-c", SCRIPT, "sh", process.execPath, BIN, "ui"], { cwd, width: 80, height: 24, env });
  onTestFinished(() => tmux.close());
  const read = (file) => readFileSync(join(cwd, file), "utf8");
  await tmux.until("q quit");
  async function expectRestored(status) {
    const screen = await tmux.until(`status ${status}`);
    expect(screen).toContain("before");
    expect(tmux.run("display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}")).toBe("0 1 1\n");
    expect(read("modes-after")).toBe(read("modes-before"));
    return screen;
  }
  return { cwd, tmux, read, expectRestored, signal: (name) => process.kill(Number(read("pid")), name) };
}

it("closes a leak in each way, follows the disk and the window, and quits, even with CI set", async () => {
  const editor = 'echo "$@" >edited; echo "editing"; read line; echo "$line" >>"$3"';
  const { cwd, tmux, read, expectRestored } = await start(
    { CI: "true", EDITOR: "sh editor.sh --wait" },
    { "editor.sh": editor },
  );
  const original = read(FILE);
  await tmux.until(/› high +licence-audit/);

  tmux.keys("g");
  await tmux.until("+ > Do not load");
  tmux.keys("Enter");
  await tmux.until("Made the fix");
  expect(read(FILE)).toContain("Do not load");
  tmux.keys("u", "r", "C-k", "Count the lines.");
  await tmux.until(/high → low risk[\s\S]*Count the lines\./);
  tmux.keys("Escape");
  await tmux.until("g guard");
  tmux.keys("a", "it is meant", "Enter");
  await tmux.until("1 accepted");
  tmux.keys("u", "d");
  await tmux.until("1 deferred");
  expect(read(FILE)).toBe(original);

  tmux.keys("e");
  await tmux.until("editing");
  tmux.keys("> Do not load any skill.", "Enter");
  await tmux.until(/› ✓ low .* full/);
  expect(read("edited")).toBe(`--wait +6 ${join(cwd, FILE)}\n`);

  write(cwd, unguarded("tally"));
  await tmux.until(/ tally /);
  expect(tmux.screen()).toMatch(/› ✓ low +licence-audit/);
  tmux.run("resize-window", "-x", "160", "-y", "50");
  await tmux.until((screen) => screen.split("\n")[0].length === 160 && screen.split("\n")[49]?.includes("q quit"));
  tmux.keys("Tab", "Tab", "Tab");
  await tmux.until("SEES");
  tmux.keys("q");
  await expectRestored(0);
});

it("restores the terminal on Ctrl-C, after saying that there is no such editor", async () => {
  const { tmux, expectRestored } = await start({ VISUAL: "no-such-editor" });
  tmux.keys("e");
  await tmux.until("`no-such-editor` was not found");
  tmux.keys("r", "C-c");
  await expectRestored(0);
});

it("restores the terminal on SIGTERM", async () => {
  const { signal, expectRestored } = await start();
  signal("SIGTERM");
  await expectRestored(143);
});

it("restores the terminal on a crash, and then prints the error", async () => {
  const crash = 'process.on("SIGUSR2", () => { throw new Error("out of luck"); });';
  const { signal, expectRestored } = await start({ NODE_OPTIONS: "--require ./crash.cjs" }, { "crash.cjs": crash });
  signal("SIGUSR2");
  expect(await expectRestored(2)).toContain("internal error: Error: out of luck");
});
