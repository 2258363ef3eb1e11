import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { expect, it, onTestFinished, vi } from "vitest";
import { editorArguments } from "../../src/tui/system/editor.ts";
import { readKeys } from "../../src/tui/system/keyboard.ts";
import { Workbench } from "../../src/tui/workbench.ts";
import { locateProject } from "../../src/workspace/locate.ts";
import { Watcher } from "../../src/workspace/watcher.ts";
import { run, tree, write } from "../support/cli.ts";
import { leaky, pathOf, unguarded } from "../support/examples.ts";

it.each([
  ["vim", "+7 a b.md"],
  ["emacsclient -nw", "+7 a b.md"],
  ["code --wait", "--goto a b.md:7"],
  ['"C:\\Program Files\\Sublime Text\\subl.exe" -w', "a b.md:7"],
  ["/usr/local/bin/hx", "a b.md:7"],
  ["idea.sh", "--line 7 a b.md"],
])("opens %s at the line", (editor, expected) => {
  expect(editorArguments(editor, "a b.md", 7).join(" ")).toBe(expected);
});

it("reads keys however they are cut into chunks", () => {
  const bytes = Buffer.from("jJ\x1b[A\x1b[Z\x7f\x1b[3~é\r\x1b[200~a\r\nq\x1b[201~\x1bq\x03");
  for (const size of [1, 3, bytes.length]) {
    const [input, keys] = [new PassThrough(), []];
    readKeys(input, ({ name, text }) => keys.push(name === "paste" ? `<${text}>` : name));
    for (let at = 0; at < bytes.length; at += size) input.emit("data", bytes.subarray(at, at + size));
    expect(keys.join(" ")).toBe("j J up shift+tab backspace delete é enter <a\nq> escape q ctrl+c");
  }
});

it("follows atomic saves, new folders and folders made again, and nothing in ignored ones", async () => {
  const root = tree({ ...leaky(), "briefcheck.json": '{ "version": 1 }', "node_modules/x/a.md": "", ".git/a.md": "" });
  const location = locateProject({ cwd: root });
  const changes = [];
  const watcher = new Watcher(location, {
    onChange(paths) {
      changes.push(paths);
      bench.check.restart(paths);
      bench.check.advance(Number.POSITIVE_INFINITY);
    },
    onLimit() {},
  });
  onTestFinished(() => watcher.close());
  const bench = new Workbench({ ...location, open: () => watcher.open() }, {});
  const shows = (...expected) =>
    vi.waitFor(
      () => expect(bench.result.sites.map(({ host, risk }) => `${host.name} ${risk}`)).toEqual(expected),
      20_000,
    );
  function saveAtomically(files) {
    for (const [file, text] of Object.entries(files)) {
      write(root, { [`${file}.swp`]: text });
      renameSync(join(root, `${file}.swp`), join(root, file));
    }
  }

  write(root, { "node_modules/x/a.md": "new", ".git/a.md": "new", "build.log": "new" });
  saveAtomically(unguarded("licence-audit"));
  await shows("licence-audit low");
  expect(changes).toEqual([[pathOf("licence-audit")]]);
  saveAtomically(leaky());
  await shows("licence-audit high");
  write(root, unguarded("tally"));
  await shows("licence-audit high", "tally low");
  rmSync(join(root, ".claude"), { recursive: true });
  mkdirSync(join(root, ".claude/skills/tally"), { recursive: true });
  await shows();
  write(root, unguarded("tally"));
  await shows("tally low");
});

it("prints the ordinary report, with its exit status, when there is no terminal", () => {
  const cwd = tree(leaky());
  const { status, stdout } = run(["ui"], { cwd });
  expect([status, stdout]).toEqual([1, run(["check"], { cwd }).stdout]);
  expect(run(["ui"], { cwd: tree() }).status).toBe(2);
});
