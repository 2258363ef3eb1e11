import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { textAfter } from "../../src/model/change.ts";
import { cleanText } from "../../src/parse/text.ts";
import { replaceFiles, reversed } from "../../src/workspace/safe-write.ts";
import { spliceBytes } from "../../src/workspace/splice-bytes.ts";
import { refusalOf, writeChanges, writeText } from "../../src/workspace/write.ts";
import { git, repository, tree, write } from "../support/cli.ts";

const clean = (bytes: Buffer) => cleanText("a.md", bytes.toString());
const insert = (file: string, before: string, at: number, text: string) => ({
  file,
  before,
  edits: [{ file, start: at, end: at, text }],
});
const read = (root: string, file: string) => readFileSync(join(root, file), "utf8");

describe("spliceBytes", () => {
  it("puts an edit between the same pieces of bytes, and touches no other", () => {
    const text = ["a", " ", "é", "語", "😀", "\ufffd", "x\n", "\r\n", "\rx"].map((piece) => Buffer.from(piece));
    const invalid = [[0xff], [0xe9, 0x20], [0xf0, 0x9f, 0x98, 0x20], [0xc0, 0x80]].map((bytes) => Buffer.from(bytes));
    const run = fc.array(fc.constantFrom(...text, ...invalid)).map((pieces) => Buffer.concat(pieces));
    fc.assert(
      fc.property(fc.constantFrom("", "\ufeff"), run, run, run, run, (mark, head, cut, middle, tail) => {
        const first = Buffer.concat([Buffer.from(mark), head]);
        const start = clean(first).length;
        const end = start + clean(cut).length;
        const later = end + clean(middle).length;
        const edits = [
          { file: "a.md", start, end, text: "ü" },
          { file: "a.md", start: later, end: later, text: "!" },
        ];
        expect(spliceBytes(Buffer.concat([first, cut, middle, tail]), edits)).toEqual(
          Buffer.concat([first, Buffer.from("ü"), middle, Buffer.from("!"), tail]),
        );
      }),
      { numRuns: 500 },
    );
  });

  it.each([
    ["a\r\nb\nc", 1, "a\r\n+\r\nb\nc"],
    ["a\r\nb\nc", 3, "a\r\nb\n+\nc"],
    ["a\nb\r\nc", 5, "a\nb\r\nc\r\n+"],
    ["a\rb", 1, "a\r+\rb"],
    ["a", 1, "a\n+"],
  ])("ends a new line in %j at %i as its neighbour ends", (raw, at, expected) => {
    expect(spliceBytes(Buffer.from(raw), insert("a.md", "", at, "\n+").edits).toString()).toBe(expected);
  });
});

describe("writeChanges", () => {
  it("keeps the mode and the link, and leaves no draft", () => {
    const root = tree({ "a.md": "\ufeffone\r\n" });
    chmodSync(join(root, "a.md"), 0o775);
    symlinkSync("a.md", join(root, "link.md"));
    writeChanges(root, [insert("link.md", "one\n", 3, "\ntwo"), insert("a.md", "one\n", 3, "\ntwo")]);
    expect(read(root, "a.md")).toBe("\ufeffone\r\ntwo\r\n");
    expect(statSync(join(root, "a.md")).mode & 0o777).toBe(0o775);
    expect(lstatSync(join(root, "link.md")).isSymbolicLink()).toBe(true);
    expect(readdirSync(root)).toEqual(["a.md", "link.md"]);
  });

  it("makes several changes to one file in order, and undoes them as one", () => {
    const root = tree({ "a.md": "b\r\n" });
    const first = insert("a.md", "b\n", 0, "a");
    const written = writeChanges(root, [first, insert("a.md", textAfter(first), 2, "c")]);
    expect(read(root, "a.md")).toBe("abc\r\n");
    replaceFiles(root, written.map(reversed));
    expect(read(root, "a.md")).toBe("b\r\n");
  });

  it("does not undo over a later edit", () => {
    const root = tree({ "a.md": "b" });
    const written = writeChanges(root, [insert("a.md", "b", 0, "a")]);
    writeFileSync(join(root, "a.md"), "mine");
    expect(() => replaceFiles(root, written.map(reversed))).toThrow("a.md was not changed: it has been edited since");
    expect(read(root, "a.md")).toBe("mine");
  });

  const conflict = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n";
  it("tells a merge conflict from a file that shows the markers", () => {
    const root = repository({ "shown.md": conflict, "real.md": "start\n" });
    git(root, "checkout", "-b", "topic");
    git(write(root, { "real.md": "theirs\n" }), "commit", "-am", "theirs");
    git(root, "checkout", "-");
    git(write(root, { "real.md": "ours\n" }), "commit", "-am", "ours");
    expect(() => git(root, "merge", "topic")).toThrow();
    expect(refusalOf(root, "real.md", read(root, "real.md"))?.message).toContain("merge conflict");
    expect(refusalOf(root, "shown.md", conflict)).toBeUndefined();
  });

  it.each([
    ["edited.md", "as checked", "differs from the text that was checked"],
    ["locked.md", "text", "read-only"],
    ["conflict.md", conflict, "merge conflict"],
    ["out/far.md", "text", "outside the project"],
    ["far-link.md", "text", "outside the project"],
    ["../far.md", "text", "outside the project"],
    ["gone.md", "text", "no such file"],
  ])("refuses %s, and then changes no file", (file, checked, reason) => {
    const outer = tree({
      "far.md": "text",
      "project/good.md": "text",
      "project/edited.md": "unstaged work",
      "project/locked.md": "text",
      "project/conflict.md": conflict,
    });
    const root = join(outer, "project");
    chmodSync(join(root, "locked.md"), 0o444);
    symlinkSync("..", join(root, "out"));
    symlinkSync("../far.md", join(root, "far-link.md"));
    expect(refusalOf(root, file, checked)?.message).toContain(reason);
    expect(() => writeChanges(root, [insert("good.md", "text", 0, "+"), insert(file, checked, 0, "+")])).toThrow(
      reason,
    );
    expect([read(root, "good.md"), read(outer, "far.md")]).toEqual(["text", "text"]);
  });

  it("changes no file when a later one cannot be drafted", () => {
    const root = tree({ "a.md": "a", "b.md": "b", [`.briefcheck-${process.pid}-1.tmp`]: "" });
    expect(() => writeChanges(root, [insert("a.md", "a", 0, "+"), insert("b.md", "b", 0, "+")])).toThrow(/^b\.md was/);
    expect(readdirSync(root).map((file) => read(root, file))).toEqual(["a", "b"]);
  });
});

it("writeText creates a file, but not through a link that leaves the project", () => {
  const outer = tree({ "project/a.md": "" });
  const root = join(outer, "project");
  writeText(root, "new.json", "{}");
  expect(read(root, "new.json")).toBe("{}");
  symlinkSync("../elsewhere.json", join(root, "link.json"));
  expect(() => writeText(root, "link.json", "{}")).toThrow("link.json was not changed");
  expect(readdirSync(outer)).toEqual(["project"]);
});
