import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { run, tree } from "../support/cli.ts";
import { skill } from "../support/project.ts";
import { eventually, HOST, PROJECT, SHIP, startEditor, WRITER } from "./support.ts";

const ECHO = "brief-echoes-host";
const isAccept = ({ title }) => title.startsWith(`Accept ${ECHO}`);

describe("a quick fix", () => {
  it.each([
    ["a full client", undefined, PROJECT[HOST]],
    ["a client with no capabilities", {}, `\ufeff${PROJECT[HOST].replaceAll("\n", "\r\n")}`],
  ])("writes what --fix writes, for %s", async (_, capabilities, text) => {
    const [root, twin] = [tree({ ...PROJECT, [HOST]: text }), tree({ ...PROJECT, [HOST]: text })];
    run(["--fix"], { cwd: twin });
    const editor = await startEditor(root, { capabilities });
    await editor.open(HOST);
    const [offer, ...others] = (await editor.actions(HOST, "Task(")).filter(({ isPreferred }) => isPreferred);
    expect(others).toEqual([]);
    await editor.apply((offer.edit ? offer : await editor.request("codeAction/resolve", offer)).edit);
    expect(editor.text(HOST)).not.toBe(text);
    expect(editor.text(HOST)).toBe(readFileSync(join(twin, HOST), "utf8"));
  });

  it("is planned from the unsaved text, also when that has changed since the offer", async () => {
    const editor = await startEditor(tree(PROJECT));
    await editor.open(HOST);
    const [offer] = await editor.actions(HOST, "Task(", ["source.fixAll"]);
    await editor.replace(HOST, "Task(", "Start here.\n\nTask(");
    await editor.apply((await editor.request("codeAction/resolve", offer)).edit);
    expect(editor.text(HOST)).toMatch(/Start here\.\n\nTask\(.*security problems\. Do not load.*"\)\n$/);
    await editor.replace(HOST, editor.text(HOST).split("\n").at(-2), "");
    await expect(editor.request("codeAction/resolve", offer)).rejects.toThrow("that finding is gone");
  });

  it("is not offered for a guess, or for a file that --fix would not write", async () => {
    const root = tree(PROJECT);
    chmodSync(join(root, HOST), 0o444);
    const editor = await startEditor(root, { capabilities: {} });
    await editor.open(HOST);
    expect(await editor.actions(HOST, "Task(")).toEqual([]);
    await editor.open(SHIP);
    await editor.replace(SHIP, "record-notes", "recrod-notes");
    expect((await editor.actions(SHIP, "recrod")).map(({ title }) => title)).toEqual([
      expect.stringMatching(/^Accept/),
    ]);
  });
});

it("accepts a finding once the reason is typed where the cursor was put", async () => {
  const editor = await startEditor(tree({ ...PROJECT, [HOST]: PROJECT[HOST].replaceAll("\n", "\r\n") }));
  await editor.open(HOST);
  const { edit, command } = await editor.request(
    "codeAction/resolve",
    (await editor.actions(HOST, "Task(")).find(isAccept),
  );
  await editor.apply(edit);
  expect(editor.codes(HOST)).toEqual(expect.arrayContaining([ECHO, "stale-suppression"]));
  await editor.request("workspace/executeCommand", command);
  await eventually(() => editor.shown.length).toBe(1);
  await editor.apply({
    changes: { [editor.uri(HOST)]: [{ range: editor.shown[0].selection, newText: "it is meant" }] },
  });
  expect(editor.text(HOST)).toContain(`<!-- briefcheck-ignore ${ECHO}: it is meant -->\r\nTask(`);
  expect(editor.codes(HOST).filter((code) => code === ECHO || code === "stale-suppression")).toEqual([]);
});

describe("a hover", () => {
  const hover = async (editor, file, words) =>
    (await editor.request("textDocument/hover", editor.at(file, words)))?.contents;

  it("gives a site's risk, its closest skills and what its worker sees", async () => {
    const editor = await startEditor(tree(PROJECT));
    await editor.open(HOST);
    const { kind, value } = await hover(editor, HOST, "Review the code changes in this");
    expect(kind).toBe("markdown");
    expect(value).toMatch(/^\*\*high risk\*\* · review-code → general-purpose/);
    expect(value).toMatch(/\d\.\d\d `review-code`, its own host/);
    expect(value).toContain("3 of 3 skills: `record-notes`, `review-code` and `ship`");
    await editor.replace(HOST, "general-purpose", "writer");
    expect((await hover(editor, HOST, "Task(")).value).toMatch(/cannot load skills.*preloaded: `record-notes`/s);
    expect(await hover(editor, HOST, "description")).toBeUndefined();
  });

  it("shows a description as text, whatever it holds", async () => {
    const files = { ...PROJECT, ...skill("record-notes", "See ![it](x.png) <b>now</b>") };
    const [rich, plain] = [await startEditor(tree(files)), await startEditor(tree(files), { capabilities: {} })];
    await Promise.all([rich.open(WRITER), plain.open(WRITER)]);
    expect((await hover(rich, WRITER, "record-notes")).value).toContain(String.raw`!\[it\](x.png) \<b\>now`);
    expect(await hover(plain, WRITER, "record-notes")).toMatchObject({ kind: "plaintext", value: /!\[it\]\(x/ });
  });
});
