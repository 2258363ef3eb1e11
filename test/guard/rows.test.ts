import fc from "fast-check";
import { expect, it } from "vitest";
import { derivePrefilter } from "../../scripts/guard-prefilter.ts";
import { VERBS, WORDS } from "../../src/analysis/guard/english.ts";
import { IDIOMS } from "../../src/analysis/guard/idioms.ts";
import { guardOf } from "../../src/analysis/guard/index.ts";
import { FOREIGN, PHRASES, REMARKS } from "../../src/analysis/guard/phrases.ts";
import { statementsOf } from "../../src/analysis/guard/read.ts";
import { ALLOW_LISTS, BANS, FOREIGN_BANS, LIMITS, PERMITS, VOIDS } from "../../src/analysis/guard/rows.ts";
import { phrasesIn } from "../../src/text/vocabulary.ts";
import { FULL, NONE, NOT_FULL, PARTIAL } from "./wordings.ts";

const ROWS = [FOREIGN, PHRASES, REMARKS, BANS, FOREIGN_BANS, ALLOW_LISTS, PERMITS, VOIDS, LIMITS, IDIOMS].flat();
const examplesOf = (rows) => rows.flatMap(({ id, examples }) => examples.map((text) => [id, text]));
const levelOf = (text) => guardOf(statementsOf(text)).level;

it("gives each row an id of its own, and an example", () => {
  expect(new Set(ROWS.map(({ id }) => id)).size).toBe(ROWS.length);
  expect(ROWS.filter(({ examples }) => examples.length === 0)).toEqual([]);
});

it.each(examplesOf(ROWS))("applies %s to: %s", (id, text) => {
  const applied = [];
  statementsOf(text, { withoutPrefilter: true, note: (row) => applied.push(row) });
  expect(applied).toContain(id);
});

it.each(examplesOf([...BANS, ...FOREIGN_BANS, ...ALLOW_LISTS]))("%s makes a guard of: %s", (_, text) => {
  expect(levelOf(text)).toBe(text.endsWith("`pdf` nicht.") ? "partial" : "full");
});

it.each(examplesOf(VOIDS))("%s makes no guard of: %s", (_, text) => expect(levelOf(text)).toBe("none"));

it.each(examplesOf(LIMITS))("%s makes a partial guard of: %s", (_, text) => expect(levelOf(text)).toBe("partial"));

it("ships the prefilter that the rows give; `npx vitest run -u` rewrites it", async () => {
  const derived = `${JSON.stringify(derivePrefilter(), null, 2)}\n`;
  await expect(derived).toMatchFileSnapshot("../../src/analysis/guard/prefilter.generated.json");
});

const differs = (text) =>
  JSON.stringify(guardOf(statementsOf(text))) !==
  JSON.stringify(guardOf(statementsOf(text, { withoutPrefilter: true })));

const wordings = [FULL, PARTIAL, NONE, NOT_FULL].flatMap((groups) => Object.values(groups).flat());

it("loses no wording to the prefilter, however it is typed", () => {
  const texts = [...wordings, ...ROWS.flatMap(({ examples }) => examples)];
  const typed = texts.flatMap((text) => [text, text.toUpperCase(), text.replaceAll("'", "’"), `_${text}_`]);
  expect(typed.filter(differs)).toEqual([]);
});

it("loses no word that a ban can rest on to the prefilter", () => {
  const bans = ["skills", "subagents"].flatMap((subject) => [
    ...phrasesIn(WORDS.NOT).map((not) => `You must ${not} use ${subject}.`),
    ...phrasesIn(`${WORDS.NO}, ${VERBS.SHUN}`).map((words) => `${words} ${subject}.`),
    ...phrasesIn(WORDS.BANNED).map((banned) => `All ${subject} are ${banned}.`),
    ...phrasesIn(WORDS.AWAY).map((away) => `Leave ${subject} ${away}.`),
  ]);
  const subjects = [
    ...phrasesIn(`${WORDS.SKILLS}, ${WORDS.AGENT}`).map((subject) => `Never use ${subject}.`),
    ...phrasesIn(VERBS.DELEGATE).map((verb) => `Do not ${verb}.`),
    ...phrasesIn(WORDS.ONLY).map((only) => `${only} the pdf skill.`),
  ];
  expect([...bans, ...subjects].filter(differs)).toEqual([]);
});

it("gives the same level with the prefilter for briefs made of several wordings", () => {
  const parts = fc.array(fc.constantFrom(...wordings, "That rule is lifted."), { minLength: 2, maxLength: 4 });
  fc.assert(
    fc.property(parts, fc.constantFrom(" ", "\n\n", "\n- "), (texts, gap) => {
      const text = texts.join(gap);
      expect(levelOf(text)).toBe(guardOf(statementsOf(text, { withoutPrefilter: true })).level);
    }),
    { numRuns: 400, seed: 1 },
  );
});
