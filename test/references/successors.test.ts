import { expect, it } from "vitest";
import { findRenames } from "../../src/engine/renames.ts";
import { agent, projectOf } from "../support/project.ts";

const TEMPLATE =
  "Read the task twice before you begin.\nKeep each change small, and say why it works.\nEnd with a summary.";
const grower = (name: string, crop: string) =>
  agent(name, "", `${TEMPLATE}\nYou know all there is to know of ${crop}.`);
const successors = (before, after) =>
  findRenames(projectOf(before).workspace, projectOf(after).workspace).map(({ to }) => to);

it("does not take another agent from the same template for a removed one", () => {
  const others = { ...grower("plum-hand", "plums"), ...grower("fig-hand", "figs") };
  expect(successors(grower("pear-hand", "pears"), others)).toEqual([undefined]);
  expect(successors(grower("pear-hand", "pears"), { ...others, ...grower("perry", "pears") })).toEqual(["perry"]);
});
