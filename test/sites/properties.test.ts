import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { findCalls } from "../../src/analysis/sites/calls.ts";
import { TextDocument } from "../../src/parse/document.ts";
import { parseMarkdown } from "../../src/parse/markdown.ts";
import { Outline } from "../../src/text/outline.ts";
import { briefsOf, fence, HOST, open, sitesOf, withHost } from "./support.ts";

const SEEDED = { seed: 7, numRuns: 300 };
const soup = (...parts: string[]) =>
  fc.array(fc.constantFrom(...parts), { maxLength: 40, size: "max" }).map((list) => list.join(""));
const SYNTAX = [
  "Agent(",
  "Task:\n",
  "Task a-b(",
  "<Task>",
  "subagent_type",
  "prompt",
  '">',
  "=",
  ": ",
  "|\n",
  '"',
  '"""',
  "'",
  "`",
  "\\",
  ")",
  "}",
  ", ",
  " + ",
  "\n",
  "  ",
  "some words here",
];
const PROSE = [
  "Spawn a subagent",
  " with this prompt:",
  "\n\n",
  "```\n",
  "> ",
  "- ",
  "1. ",
  "## ",
  "claude -p ",
  "<<EOF\n",
  "EOF\n",
  "Tell it to ",
  "`tide-reader`",
  "a.md",
  "constructor ",
];

test("calls lie within the text, in order, whatever the text", () => {
  fc.assert(
    fc.property(soup(...SYNTAX), (text) => {
      let from = 0;
      for (const { start, end, prompt } of findCalls(text, { start: 0, end: text.length }, () => text.length)) {
        const offsets = [from, start, ...(prompt ? [prompt.start, prompt.end] : []), end, text.length];
        expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
        from = end;
      }
    }),
    SEEDED,
  );
});

test("a prompt that is written as a JSON string is read back", () => {
  const prompts = soup("count", " the ", '"', "\n", ")", ", model=", "prompt: ", "Agent(", "é", "'", "\\").map(
    (text) => `Go ${text} now`,
  );
  fc.assert(
    fc.property(prompts, fc.boolean(), (prompt, isFirst) => {
      const parts = [`prompt=${JSON.stringify(prompt)}`, 'subagent_type="Explore"'];
      const sites = sitesOf(fence(`Agent(${(isFirst ? parts : parts.toReversed()).join(", ")})`));
      expect(sites.map(({ launches }) => launches)).toMatchObject([[{ agent: "Explore", briefs: [{ text: prompt }] }]]);
    }),
    SEEDED,
  );
});

test("any document gives sites and briefs that lie within it", () => {
  fc.assert(
    fc.property(soup(...SYNTAX, ...PROSE), (body) => {
      const files = withHost(body);
      for (const site of open(files).finder.all()) {
        expect(site.line).toBeLessThanOrEqual(site.endLine);
        expect(site.launches).not.toEqual([]);
        for (const { file, start, end } of briefsOf(site)) expect(start <= end && end <= files[file].length).toBe(true);
        expect(site.file).toBe(HOST);
      }
    }),
    SEEDED,
  );
});

const LINES = [
  "# One",
  "## Two",
  "### Three",
  "",
  "",
  "words",
  "- item",
  "1. step",
  "> quote",
  "---",
  "| a |\n|---|",
  "\tcode",
  "  ",
  "```",
  "````md",
  "~~~",
  "  ```",
  "   ~~~",
  "  inner",
  "> ```",
];
const markdown = soup(...LINES.map((line) => `${line}\n`));

test("a document has the same passages section by section as in one piece", () => {
  const passagesOf = (text, inOnePiece) =>
    new Outline(new TextDocument("a.md", text), inOnePiece).all().map(({ kind, start, end }) => [kind, start, end]);
  fc.assert(
    fc.property(markdown, (text) => {
      expect(passagesOf(text, false)).toEqual(passagesOf(text, true));
    }),
    SEEDED,
  );
});

test("the lean parser state gives the paragraphs and fences that markdown-it's own does", () => {
  const plain = new MarkdownIt();
  const leaves = (blocks) => blocks.flatMap((block) => [block, ...leaves(block.children)]);
  fc.assert(
    fc.property(markdown, fc.constantFrom("", "  ", " end"), (lines, ending) => {
      const tokens = plain.parse(lines + ending, {});
      const expected = tokens.flatMap(({ type, map, content }, at) =>
        type === "fence" ? [[map[0], content]] : type === "paragraph_open" ? [[map[0], tokens[at + 1].content]] : [],
      );
      const found = leaves(parseMarkdown(lines + ending, 0).blocks).filter(
        ({ kind }) => kind === "fence" || kind === "paragraph",
      );
      expect(found.map(({ line, text }) => [line, text])).toEqual(expected);
    }),
    SEEDED,
  );
});

test("a passage stands under the same heading in pieces as in one, below the second level", () => {
  const headingsOf = (text, inOnePiece) =>
    new Outline(new TextDocument("a.md", text), inOnePiece)
      .all()
      .map(({ block, heading }) => (block.level === 2 ? undefined : heading?.start));
  fc.assert(
    fc.property(soup("# One\n", "## Two\n", "### Three\n", "#### Four\n", "\n", "words\n", "- item\n"), (text) => {
      expect(headingsOf(text, false)).toEqual(headingsOf(text, true));
    }),
    SEEDED,
  );
});
