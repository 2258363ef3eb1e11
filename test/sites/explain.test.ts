import { expect, test } from "vitest";
import { explainPlace } from "../../src/engine/explain-place.ts";
import { projectOf } from "../support/project.ts";
import { HOST, TASK, withHost } from "./support.ts";

/** Explains the line that holds some words. */
function explain(body: string, words: string) {
  const files = withHost(body);
  const line = files[HOST].split("\n").findIndex((text) => text.includes(words)) + 1;
  return explainPlace(projectOf(files), HOST, line);
}

test.each(["Spawn", TASK])("a site is explained from its order and from its brief: %s", (words) => {
  const { verdict, sites } = explain(`Spawn a subagent:\n\n> ${TASK}`, words);
  expect([verdict, sites.length]).toEqual(["site", 1]);
});

test("the features that decided are listed, from the most in favour", () => {
  const [{ step, probability, cut, features }] = explain("Spawn a subagent to count the boats.", "Spawn").weighings;
  const weights = features.map(({ weight }) => weight);
  expect([step, probability > cut]).toEqual(["sentence", true]);
  expect(weights).toEqual(weights.toSorted((a, b) => b - a));
  expect(weights[0]).toBeGreaterThan(0);
});

test.each([
  ["Do not spawn a subagent for this.", "none"],
  ["Count the boats.", "none"],
  ["## Examples\n\nSpawn a subagent to count the boats.", "unsure"],
])("a line that is no site says so: %s", (body, verdict) => {
  expect(explain(body, body.slice(-12))).toMatchObject({ verdict, sites: [] });
});

test("a line past the end is a mistake of the user's", () => {
  expect(() => explainPlace(projectOf(withHost("Rest.")), HOST, 99)).toThrow("has no line 99");
});
