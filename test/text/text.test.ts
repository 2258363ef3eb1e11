import fc from "fast-check";
import { expect, test } from "vitest";
import { isConditional } from "../../src/text/clauses.ts";
import { outlineOfText } from "../../src/text/outline.ts";
import { polarityOf } from "../../src/text/polarity.ts";
import { sectionKindAt } from "../../src/text/sections.ts";
import { Sentence, sentenceAt, splitSentences } from "../../src/text/sentences.ts";

const around = (text) => {
  const sentence = new Sentence(text);
  return [sentence, sentence.tokenAt(text.indexOf("TIDE"))] as const;
};

test.each([
  ["Read it. Then `a. b` stays, e.g. here.", ["Read it.", "Then `a. b` stays, e.g. here."]],
  ["- one\n- two", ["one", "two"]],
  ["# Title\nbody goes\non", ["Title", "body goes\non"]],
  ["No skills\nNever push", ["No skills", "Never push"]],
  ['Say "Stop. Now." Then go.', ['Say "Stop. Now."', "Then go."]],
  ["読む。書く。", ["読む。", "書く。"]],
])("splits %j", (text, sentences) => {
  expect(splitSentences(text).map((sentence) => sentence.text)).toEqual(sentences);
});

test("a name, a path or a flag is one token", () => {
  const { tokens } = new Sentence("Don’t run **kit:tide-log**, /review or `a b` on ./src/a.ts --force; agentを起動");
  expect(tokens.map(({ word }) => word).join(" ")).toBe(
    "don't run kit:tide-log , /review or a b on ./src/a.ts --force ; agent を起動",
  );
});

test.each([
  ["negative", "You must not call TIDE."],
  ["negative", "Under no circumstances call TIDE."],
  ["negative", "Do not, for any reason, call TIDE."],
  ["negative", "Do not edit files, run TIDE or push the branch."],
  ["negative", "Never edit files or run TIDE."],
  ["negative", "Read it yourself instead of calling TIDE."],
  ["negative", "Calling TIDE is not allowed."],
  ["negative", "Never: call TIDE"],
  ["negative", "❌ Call TIDE"],
  ["negative", "Verwende TIDE nicht."],
  ["negative", "N'utilise pas TIDE."],
  ["negative", "TIDE を使わないでください"],
  ["negative", "不要调用 TIDE"],
  ["unclear", "Do not edit files and run TIDE."],
  ["positive", "Never skip TIDE."],
  ["positive", "Do not merge without running TIDE."],
  ["positive", "If the log is not there, call TIDE."],
  ["positive", "Do not read it yourself; call TIDE."],
  ["positive", "Do not read it, just call TIDE."],
  ["positive", "Skip the lint and run TIDE."],
  ["positive", "Call TIDE and do not wait."],
  ["positive", "Run no more than three TIDE workers."],
])("%s: %s", (polarity, text) => {
  expect(polarityOf(...around(text))).toBe(polarity);
});

test.each([
  ["order", "Spawn TIDE."],
  ["order", "For each file, now spawn TIDE."],
  ["order", "You must not call TIDE."],
  ["order", "Can you push TIDE?"],
  ["order", "Read the log and hand it to TIDE."],
  ["order", "**Step 2**: Quiz the TIDE agent"],
  ["order", "Have a TIDE agent count them."],
  ["option", "You can call TIDE."],
  ["option", "Consider calling TIDE."],
  ["statement", "The planner spawns TIDE."],
  ["statement", "The planner may read it and spawn TIDE."],
  ["statement", "Review is done by TIDE."],
  ["statement", "Stop if TIDE fails."],
  ["question", "Should I push TIDE?"],
  ["unknown", "TIDE を起動する"],
])("%s: %s", (mood, text) => {
  const [sentence, at] = around(text);
  expect(sentence.clauseOf(at).mood).toBe(mood);
});

test("a concession is no condition", () => {
  expect(isConditional(new Sentence("Load none, even if one fits."))).toBe(false);
  expect(isConditional(new Sentence("Load none unless one fits."))).toBe(true);
});

test.each([
  ["step", "## Generate examples\n\nTIDE"],
  ["step", "## Find common mistakes\n\nTIDE"],
  ["example", "## Usage examples\n\n### One\n\nTIDE"],
  ["example", "<example>\nTIDE\n</example>"],
  ["ban", "## What not to do\n\nTIDE"],
  ["ban", "You must never:\n\n- push\n- TIDE"],
  ["ban", "```\n# WRONG\nTIDE\n```"],
  ["advice", "## Tips\n\nTIDE"],
  ["about", "## Related skills\n\nTIDE"],
  ["comment", "<!-- TIDE -->"],
])("%s: %j", (kind, text) => {
  expect(sectionKindAt(outlineOfText(text), text.indexOf("TIDE"))).toBe(kind);
});

test("ranges always lead back to the text, and clauses cover the tokens", () => {
  const piece = fc.constantFrom(...'not run , . ( ) ` " \n \n\n - if and or 使わない : the ?'.split(" "), " ");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), fc.nat(60), (pieces, offset) => {
      const text = pieces.join(" ");
      for (const sentence of [...splitSentences(text), sentenceAt(text, Math.min(offset, text.length))]) {
        expect(text.slice(sentence.start, sentence.end)).toBe(sentence.text);
        expect(sentence.clauses.map(({ to }) => to).at(-1)).toBe(sentence.tokens.length);
        sentence.tokens.forEach((token, at) => {
          expect(text.slice(token.start, token.end)).toContain(token.text);
          expect(polarityOf(sentence, at)).toMatch(/positive|negative|unclear/);
        });
      }
    }),
    { seed: 7, numRuns: 500 },
  );
});
