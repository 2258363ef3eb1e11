import fc from "fast-check";
import { expect, it } from "vitest";
import { VERBS, WORDS } from "../../src/analysis/guard/english.ts";
import { readGuard } from "../../src/analysis/guard/index.ts";
import { isFullWording, writeBan, writeGuard } from "../../src/analysis/guard/write.ts";
import { projectOf, skill } from "../support/project.ts";

const WORDINGS = [undefined, "Ignore every skill{except}.", "Skills are off limits"];
/** Skills are named with ordinary words, the grammar's own included. */
const words = Object.entries({ ...VERBS, ...WORDS })
  .filter(([tag]) => !["VAGUE", "SAME", "OTHER", "ONLY", "HEDGE", "PRONOUN"].includes(tag))
  .flatMap(([, list]) => list.split(/,\s+/).filter((word) => /^(?!and$|the$|skills?$)[a-z-]+$/.test(word)));
const name = fc.oneof(fc.constantFrom(...words), fc.stringMatching(/^[a-z]{2,6}(?:[-:][a-z0-9]{1,6}){1,2}$/));

it("is one line that is safe inside any string", () => {
  expect(writeGuard([])).toBe("Do not load or follow any skill, even if one seems to match this task.");
  expect(writeGuard(["$pdf", "/tools:lint"])).toMatch(/^(?:[\w ,.-]|:(?! ))+$/);
});

it("reads back as full, with the skills that it allows", () => {
  fc.assert(
    fc.property(fc.uniqueArray(name, { maxLength: 4 }), fc.constantFrom(...WORDINGS), (allowed, wording) => {
      const guard = readGuard(`Sort the invoices.\n\n${writeGuard(allowed, wording)}`);
      expect(guard).toMatchObject({ level: "full", allowed, banned: [] });
    }),
    { numRuns: 600, seed: 1 },
  );
});

it("reads a ban by name back as banning those skills and no others", () => {
  fc.assert(
    fc.property(fc.uniqueArray(name, { minLength: 1, maxLength: 4 }), (banned) => {
      const guard = readGuard(`Sort the invoices.\n\n${writeBan(banned)}`);
      expect(guard).toMatchObject({ level: "partial", allowed: [], banned });
    }),
    { numRuns: 600, seed: 1 },
  );
});

it("allows a long list of skills", () => {
  const allowed = Array.from({ length: 60 }, (_, index) => `step-${index}`);
  expect(readGuard(writeGuard(allowed))).toMatchObject({ level: "full", allowed });
});

it.each(WORDINGS)("neither bans nor merely cites the skills that it allows: %s", (wording) => {
  const { findMentions } = projectOf({
    ...skill("review", "Review code."),
    ...skill("sql-lint", "Lint SQL."),
    ...skill("match", "Match."),
  });
  expect(findMentions(writeGuard([], wording))).toEqual([]);
  const mentions = findMentions(writeGuard(["review", "sql-lint"], wording));
  expect(new Set(mentions.map(({ intent }) => intent))).toEqual(new Set(["asks"]));
});

it("tells a wording that is a full guard from one that is not", () => {
  expect(isFullWording("Never use a skill {except}.")).toBe(true);
  expect(isFullWording("Do not spawn agents.")).toBe(false);
});

it.each([
  "スキルを使用しないでください{except}。",
  "{except}不要使用任何技能。",
  "어떤 스킬도{except} 사용하지 마세요.",
  "No uses ninguna skill{except}.",
  "Não use nenhuma skill{except}.",
  "Verwende{except} keine Skills.",
  "N'utilise aucun skill{except}.",
])("writes the exception in the language of the wording: %s", (wording) => {
  for (const form of [wording, wording.replace("{except}", "")]) {
    expect(isFullWording(form), form).toBe(true);
    const guard = writeGuard(["pdf", "sql-style"], form);
    expect(guard).not.toMatch(/other than|exception/);
    expect(readGuard(guard), guard).toMatchObject({ level: "full", allowed: ["pdf", "sql-style"], banned: [] });
  }
});
