import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { replaceEach, replaceFiles, reversed } from "../../src/workspace/safe-write.ts";
import { tree } from "../support/cli.ts";

const bytes = (text?: string) => (text === undefined ? undefined : Buffer.from(text));
const swap = (file: string, before?: string, after?: string) => ({ file, before: bytes(before), after: bytes(after) });
const contents = (root: string) =>
  Object.fromEntries(fs.readdirSync(root).map((file) => [file, fs.readFileSync(join(root, file), "utf8")]));

it("creates, replaces and deletes together, and takes it all back", () => {
  const root = tree({ a: "a", b: "b" });
  const all = [swap("a", "a", "A"), swap("b", "b"), { ...swap("c", undefined, "C"), mode: 0o755 }];
  replaceFiles(root, all);
  expect(contents(root)).toEqual({ a: "A", c: "C" });
  expect(fs.statSync(join(root, "c")).mode & 0o777).toBe(0o755);
  replaceFiles(root, all.map(reversed));
  expect(contents(root)).toEqual({ a: "a", b: "b" });
});

it.each([swap("b", "old", "B"), swap("b", undefined, "B"), swap("b", "old"), swap("gone", "old", "B")])(
  "changes nothing if a file is not as it was seen (%#)",
  (stale) => {
    const root = tree({ a: "a", b: "mine" });
    const all = [swap("a", "a", "A"), swap("new/deep/c", undefined, "C"), stale];
    expect(() => replaceFiles(root, all)).toThrow("edited since");
    expect(contents(root)).toEqual({ a: "a", b: "mine" });
  },
);

it("can leave just the file that was saved meanwhile", () => {
  const root = tree({ a: "mine", b: "b" });
  expect(replaceEach(root, [swap("a", "a", "A"), swap("b", "b", "B")]).map(({ file }) => file)).toEqual(["a"]);
  expect(contents(root)).toEqual({ a: "mine", b: "B" });
});

it("does not split a hard link", () => {
  const root = tree({ a: "a" });
  fs.linkSync(join(root, "a"), join(root, "twin"));
  expect(() => replaceFiles(root, [swap("a", "a", "A")])).toThrow("hard link");
  expect(contents(root)).toEqual({ a: "a", twin: "a" });
});

it("makes no folder through a link that leaves the project", () => {
  const outer = tree({ "project/a": "" });
  fs.symlinkSync("..", join(outer, "project/out"));
  expect(() => replaceFiles(join(outer, "project"), [swap("out/new/b", undefined, "B")])).toThrow("outside");
  expect(fs.readdirSync(outer)).toEqual(["project"]);
});

it("points a dangling link elsewhere", () => {
  const root = tree({ new: "text" });
  fs.symlinkSync("old", join(root, "link"));
  replaceFiles(root, [{ ...swap("link", "old", "new"), isLink: true }]);
  expect(fs.readlinkSync(join(root, "link"))).toBe("new");
});

it("finishes before it dies of Ctrl+C, and leaves no draft", () => {
  const root = tree({ a: "a" });
  const script = `
    const fs = require("node:fs"), write = fs.writeFileSync;
    fs.writeFileSync = (file, ...rest) => {
      write(file, ...rest);
      if (String(file).includes(".briefcheck-")) process.kill(process.pid, "SIGINT");
    };
    const { replaceFiles } = require(${JSON.stringify(resolve("src/workspace/safe-write.ts"))});
    replaceFiles(${JSON.stringify(root)}, [{ file: "a", before: Buffer.from("a"), after: Buffer.from("A") }]);`;
  expect(spawnSync(process.execPath, ["--require", "tsx/cjs", "-e", script]).signal).toBe("SIGINT");
  expect(contents(root)).toEqual({ a: "A" });
});
