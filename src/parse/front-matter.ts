// Only gray-matter's YAML engine is used: its main entry runs `---js` blocks as code and caches failures.

import { yaml } from "gray-matter/lib/engines.js";
import { type Cache, computation, NO_CACHE } from "../model/cache.ts";
import { isRecord } from "../model/collections.ts";
import type { FrontMatter, FrontMatterFault, FrontMatterProblem } from "../model/document.ts";
import { messageOf } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";
import { readPlainPairs } from "./plain-pairs.ts";

const NO_DATA: FrontMatter["data"] = Object.freeze(Object.create(null));
const OPENING = /^---([a-z]*)[ \t]*\n/i;
/** A block that is preceded by blank lines, comments or a title. */
const LATE_OPENING = /^((?:[ \t\n]|<!--[^>]*-->|# .*\n)+)---[ \t]*\n[a-z][\w-]*:/;
const NO_OPENING = /^(?:name|description):.*\n(?:.+\n)*?---/;
const HEAD_CHARS = 2000;
const KEY_AND_VALUE = /^([\w-]+):[ \t]+(\S.*)$/;
/** Keys whose text a model reads, so that losing part of it changes what loads. */
const CUT_PROSE = /^(description|when_to_use):[ \t]+(?!["'|>#\s])(.*?)[ \t]#/m;
/** `key: "a" b: c`, which this parser alone takes for two keys. */
const SECOND_KEY = /^[\w-]+:[ \t]+(?:"[^"\\\n]*"|'[^'\n]*'|\[[^[\]"'\n]*\])[ \t]+[^\s#].*:(?:\s|$)/m;
const ODD_SPACE = /^(?:[\w-]+:| *-?)[\u00a0\u2000-\u200b\u202f\u3000]/m;
/** YAML may accept such a line, as plain text or as some other key. */
const ODD_SPACE_AFTER_KEY = /^[\w-]+:[\u00a0\u2000-\u200b\u202f\u3000]/m;

export function parseFrontMatter(text: string, results: Cache = NO_CACHE): FrontMatter {
  const opening = OPENING.exec(text);
  if (!opening) {
    const head = text.slice(0, HEAD_CHARS);
    if (NO_OPENING.test(head)) return lost(0, "not-first-line", 1, "the block has no opening ---");
    const gap = LATE_OPENING.exec(head)?.[1];
    if (gap === undefined) return { data: NO_DATA, bodyOffset: 0 };
    return lost(0, "not-first-line", gap.split("\n").length, "the opening --- is not at the very start of the file");
  }
  const closing = /^---[ \t]*$\n?/gm;
  closing.lastIndex = opening[0].length;
  const end = closing.exec(text);
  if (!end) return lost(0, "unclosed", 1, "the block has no closing ---");

  const bodyOffset = closing.lastIndex;
  const block = text.slice(opening[0].length, end.index);
  if (opening[1] && !/^ya?ml$/i.test(opening[1])) {
    return lost(bodyOffset, "not-yaml", 1, `the block is marked as ${opening[1]}, and only YAML is read`);
  }
  if (block.length > LIMITS.frontMatterChars) {
    return lost(bodyOffset, "too-large", 1, `the block is longer than ${LIMITS.frontMatterChars} characters`);
  }
  const plain = readPlainPairs(block);
  if (plain) return { data: plain, bodyOffset };
  const read = results.of(YAML_BLOCK, block, bodyOffset);
  return { ...read, data: Object.assign(Object.create(null), read.data) };
}

const YAML_BLOCK = computation("front matter", readBlock);

function readBlock(block: string, bodyOffset: number): FrontMatter {
  const odd = oddSpaceIn(block, ODD_SPACE_AFTER_KEY);
  if (odd) return { data: NO_DATA, bodyOffset, problem: odd };
  let value: unknown;
  let problem: FrontMatterProblem | undefined;
  try {
    value = yaml.parse(block);
    if (SECOND_KEY.test(block)) throw new Error("text follows a closing quote or bracket");
    problem = cutAtHash(block);
  } catch (error) {
    value = parseLeniently(block);
    problem = describeFailure(error, block, value !== undefined);
    if (value === undefined) return { data: NO_DATA, bodyOffset, problem };
  }
  if (value === undefined || value === null) return { data: NO_DATA, bodyOffset };
  if (!isRecord(value)) return lost(bodyOffset, "not-a-map", 2, "the block is not a list of `key: value` lines");
  if (block.includes("*") && expandsTooFar(value)) {
    return lost(bodyOffset, "too-large", 1, `its aliases expand to more than ${LIMITS.frontMatterValues} values`);
  }
  return problem ? { data: value, bodyOffset, problem } : { data: value, bodyOffset };
}

/** Claude Code takes a top-level value that YAML refuses for text, unless it is in quotes from end to end. */
function repaired(line: string, at: number, lines: readonly string[]): string {
  const [, key, value] = KEY_AND_VALUE.exec(line.trimEnd()) ?? [];
  if (value === undefined || /^(["']).*\1$/.test(value)) return line;
  const goesOn = /^["'[{]/.test(value) && /^[\s\]}]/.test(lines[at + 1] ?? "");
  const isValid = goesOn || (tryYaml(line) !== undefined && !SECOND_KEY.test(line));
  return isValid ? line : `${key}: ${JSON.stringify(value)}`;
}

/** The last duplicate key wins. */
const parseLeniently = (block: string): unknown => tryYaml(block.split("\n").map(repaired).join("\n"));

function tryYaml(text: string): unknown {
  try {
    return yaml.parse(text, { json: true });
  } catch {
    return undefined;
  }
}

function describeFailure(error: unknown, block: string, recovered: boolean): FrontMatterProblem {
  const { mark, reason } = error as { mark?: { line: number; column: number }; reason?: string };
  const lines = block.trimEnd().split("\n");
  const isDuplicate = reason?.includes("duplicated");
  // The parser may notice an open bracket or quote only lines later.
  const loose = recovered && !isDuplicate ? lines.findIndex((line, at) => repaired(line, at, lines) !== line) : -1;
  const index = loose >= 0 ? loose : Math.min(mark?.line ?? 0, lines.length - 1);
  const place = { line: index + 2, column: mark?.line === index ? mark.column + 1 : 1, recovered };
  const unseen = recovered ? undefined : oddSpaceIn(block, ODD_SPACE);
  if (unseen) return unseen;
  const why = reason?.startsWith("incomplete explicit") ? 'a value has ": " in it and no quotes' : reason;
  if (!recovered) return { ...place, fault: "syntax", cause: `the YAML is broken (${why ?? messageOf(error)})` };
  const key = /^[\w-]+/.exec(lines.slice(0, index + 1).findLast((line) => /^[\w-]+:/.test(line)) ?? "")?.[0];
  return isDuplicate
    ? { ...place, fault: "duplicate-key", cause: `\`${key}\` is set twice` }
    : { ...place, fault: "unquoted-value", cause: `the value of \`${key}\` needs quotes to be valid YAML` };
}

/** Pasted from a web page, it looks like a space, and YAML takes it for a letter. */
function oddSpaceIn(block: string, pattern: RegExp): FrontMatterProblem | undefined {
  const found = pattern.exec(block);
  if (!found) return undefined;
  const unit = found[0]
    .charCodeAt(found[0].length - 1)
    .toString(16)
    .toUpperCase()
    .padStart(4, "0");
  const cause = `a ${unit === "00A0" ? "no-break" : "special"} space (U+${unit}) stands where YAML needs an ordinary one`;
  return { fault: "syntax", ...endOf(found), cause, recovered: false };
}

/** The place in the file of the last character that a pattern matched in the block, from the start of a line. */
const endOf = ({ input, index, 0: text }: RegExpExecArray): { line: number; column: number } => ({
  line: input.slice(0, index).split("\n").length + 1,
  column: text.length,
});

function cutAtHash(block: string): FrontMatterProblem | undefined {
  const cut = block.includes("#") ? CUT_PROSE.exec(block) : null;
  if (!cut) return undefined;
  return {
    fault: "cut-at-hash",
    ...endOf(cut),
    cause: `\`${cut[1]}\` is cut short at " #", which starts a YAML comment`,
    recovered: false,
  };
}

function expandsTooFar(root: unknown): boolean {
  const pending = [root];
  for (let seen = 0; pending.length > 0; seen++) {
    if (seen + pending.length > LIMITS.frontMatterValues) return true;
    const value = pending.pop();
    if (typeof value === "object" && value !== null) for (const child of Object.values(value)) pending.push(child);
  }
  return false;
}

function lost(bodyOffset: number, fault: FrontMatterFault, line: number, cause: string): FrontMatter {
  return { data: NO_DATA, bodyOffset, problem: { fault, line, column: 1, cause, recovered: false } };
}
