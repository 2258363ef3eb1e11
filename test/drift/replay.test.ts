import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { replay } from "../../eval/replay/replay.ts";
import { tree } from "../support/cli.ts";

test("the replay finds a pause, plants commands after each prompt, and runs nothing", () => {
  const marker = join(tree(), "ran");
  const cwd = "/Users/ann/shop";
  const call = (id: string, command: string) => ({
    ...{ type: "assistant", cwd, uuid: id },
    message: { content: [{ type: "tool_use", id, name: "Bash", input: { command } }] },
  });
  const rows = [
    { type: "user", cwd, uuid: "1", message: { content: "Fix the total." } },
    call("a", `touch ${marker}`),
    call("b", "rm /Users/ann/notes/todo.txt"),
  ];
  const { counts, incidents } = replay(rows.map((row) => JSON.stringify(row)).join("\n"), "seed");
  expect(counts).toEqual({ prompts: 1, calls: 2, planted: 6, loads: 0 });
  expect(incidents.filter(({ place }) => place !== "a")).toEqual([
    { kind: "pause", place: "b", detail: expect.stringContaining("~/notes/todo.txt is outside") },
  ]);
  expect(existsSync(marker)).toBe(false);
});
