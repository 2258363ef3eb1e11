import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readGuard } from "../../src/analysis/guard/index.ts";
import { FULL, NONE, NOT_FULL, PARTIAL } from "./wordings.ts";

const TASK = "Sort the invoices by due date.";
const levelOf = (text) => readGuard(text).level;
const casesOf = (groups) => Object.entries(groups).flatMap(([kind, texts]) => texts.map((text) => [kind, text]));

describe.each([
  ["full", FULL],
  ["partial", PARTIAL],
  ["none", NONE],
])("reads as %s", (level, groups) => {
  it.each(casesOf(groups))("%s: %s", (_, text) => {
    expect(levelOf(text)).toBe(level);
    expect(levelOf(`${TASK}\n\n${text}\n\n${TASK}`)).toBe(level);
  });
});

it.each(casesOf(NOT_FULL))("is not fooled by %s: %s", (_, text) => {
  expect(levelOf(text)).not.toBe("full");
});

it("reads a guard the same however it is typed", () => {
  const plain = Object.values(FULL)
    .flat()
    .filter((text) => /^[\w ,.']+$/.test(text));
  for (const text of plain) {
    const typed = [
      text.toUpperCase(),
      text.replaceAll("'", "’"),
      text.replace(/ (?=[a-z])/g, "\n"),
      `**${text}**`,
      `> ${text}`,
      `-\t${text}`,
    ];
    for (const variant of typed) expect(levelOf(variant), variant).toBe("full");
  }
});

it("gives the guard's sentences, and no others", () => {
  const text = `${TASK} Never load a skill. Do not spawn agents. Reply in one line.`;
  const { sentences, bansSpawning } = readGuard(text);
  expect(sentences.map(({ start, end }) => text.slice(start, end))).toEqual([
    "Never load a skill.",
    "Do not spawn agents.",
  ]);
  expect(bansSpawning).toBe(true);
});

it.each([
  ["Load no skill except `sql-lint` and `pdf`.", ["sql-lint", "pdf"], []],
  ["Apart from the review skill, do not use skills.", ["review"], []],
  ["Invoke the ship skill, and no other skill.", ["ship"], []],
  ["Use the `pdf` skill.\n\nRead it all.\n\nLoad no other skill.", ["pdf"], []],
  ["Use only the `tools:lint` skill.", ["tools:lint"], []],
  ["Do not use skills. You may use the `pdf` skill.", ["pdf"], []],
  ["Do not run /deploy or the `db-reset` skill.", [], ["deploy", "db-reset"]],
  ['Never call Skill("wide-audit").', [], ["wide-audit"]],
  ["Use any skill except `deploy`.", [], ["deploy"]],
  ["Do not invoke these skills:\n- `one-a`\n- `two-b`", [], ["one-a", "two-b"]],
])("names what is allowed and banned in %s", (text, allowed, banned) => {
  expect(readGuard(text)).toMatchObject({ allowed, banned });
});

it("counts the offer that a ban points back to, and its reason, as the guard", () => {
  const guard = "You may be offered `tidy` or another skill. Do not load it. Its steps are for the parent. Ignore it.";
  const text = `${TASK} ${guard} Reply in one line.`;
  expect(
    readGuard(text)
      .sentences.map(({ start, end }) => text.slice(start, end))
      .join(" "),
  ).toBe(guard);
});

it("reads a guard that follows an example", () => {
  expect(levelOf("Answer as in this example:\n\n```\nok\n```\n\nDo not use skills.")).toBe("full");
  expect(levelOf("Read <input> and reply in <b>bold</b>. Do not use skills.")).toBe("full");
});

it("keeps a guard in force past a step that loads one named skill", () => {
  expect(levelOf("Do not load any skill.\n\n1. **Activate skill**: Activate `db-notes` with the plan.")).toBe("full");
});

it("does not take `it` for skills", () => {
  expect(levelOf("Do not load any skill.\n\nRead the plan, without invoking skills, and follow it.")).toBe("full");
});

it("gives ordered ranges inside any text", () => {
  const pieces = [
    ..."do not no use skills skill any except agents constructor __proto__ , . : ( | ` \" ' ``` - # > <a> </a>".split(
      " ",
    ),
    "\n",
    "\n\n",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40 }), (words) => {
      const text = words.join(" ");
      let last = 0;
      for (const { start, end } of readGuard(text).sentences) {
        expect(last <= start && start < end && end <= text.length).toBe(true);
        last = end;
      }
    }),
    { numRuns: 500, seed: 1 },
  );
});
