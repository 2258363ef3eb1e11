// What a host says of its workers outside their briefs. The parent may pass any of it on.

import type { Project } from "../../analysis/project.ts";
import { withoutRanges } from "../../analysis/reading.ts";
import { computation } from "../../model/cache.ts";
import { groupBy } from "../../model/collections.ts";
import type { Document } from "../../model/document.ts";
import { lazy, memo, weakMemo } from "../../model/lazy.ts";
import type { Site } from "../../model/site.ts";
import type { Range } from "../../model/span.ts";
import { polarityOf } from "../../text/polarity.ts";
import { splitSentences } from "../../text/sentences.ts";

const ABOUT_WORKERS =
  /(?<![\w./-])(?:(?:sub-?)?agents?|workers?|teammates?|(?:the|its|each|every|their) (?:prompt|brief)s?)(?![\w/-])|エージェント|代理|에이전트/i;
/** A sentence that only sets a worker and a skill side by side asks nothing of the one. */
const GIVES_OR_USES =
  /\b(?:tell|ask|have|let|instruct|pass|give|includ|inject|add|append|list|us(?:e|ing)|invok|load|call|run|follow|appl|activat|access|availab|need|should|must|may|can)|[^\p{Script=Latin}\P{L}]/iu;
/** In a host, these are the host itself or the folder that it lies in. */
const OWN_SKILL = /\bthe skill\b(?!\W+tool)|\bskills\/|\bSKILL\.md/gi;
/** A remark just after a launch needs no word for the worker: "Tell it to use …". */
const LINES_AFTER = 2;
const LONGEST_LIST = 12;
const SPEAKS_OF_IT = /\b(?:it|them|they|each)\b/i;

const withoutOwnSkill = (text: string): string => text.replace(OWN_SKILL, "");

/** "Workers must not use skills" is a wish for the very ban. */
function onlyForbids(text: string): boolean {
  const [sentence] = /\b(?:except|other than|unless|but|only)\b/i.test(text) ? [] : splitSentences(text);
  const uses = sentence?.tokens.flatMap(({ word }, at) =>
    /^(?:use|load|invoke|call|run|follow)$/.test(word) ? polarityOf(sentence, at) : [],
  );
  return uses !== undefined && uses.length > 0 && uses.every((polarity) => polarity === "negative");
}

/** The list that a line leads in to. */
function listAfter(lines: readonly string[], at: number): string[] {
  if (!/:\W*$/.test(lines[at] ?? "")) return [];
  const below = lines.slice(at + 1, at + 1 + LONGEST_LIST);
  const end = below.findIndex((line, index) => !/^\s*[-*+] /.test(line) && (index > 0 || line !== ""));
  return end < 0 ? below : below.slice(0, end);
}

function sentencesWith(cue: RegExp, lines: readonly string[]): string {
  const kept = lines.flatMap((line, at) => {
    if (!cue.test(line)) return [];
    const sentences = line.includes(". ") ? splitSentences(line).map(({ text }) => text) : [line];
    const own = sentences.filter(
      (sentence) => cue.test(sentence) && GIVES_OR_USES.test(sentence) && !onlyForbids(sentence),
    );
    return own.length > 0 ? [...own, ...listAfter(lines, at)] : [];
  });
  return withoutOwnSkill(kept.join("\n"));
}

/** Of a document, given the ranges of its briefs. */
const linesOutside = weakMemo((briefs: readonly Range[]) =>
  weakMemo((document: Document): string[] => {
    const cut = [{ start: 0, end: document.frontMatter.bodyOffset }, ...briefs];
    return withoutRanges(document.text, cut, (text) => text.replace(/[^\n]+/g, "")).split("\n");
  }),
);

const ABOUT_ITS_WORKERS = computation("about workers", (document: Document, briefs: readonly Range[]) =>
  sentencesWith(ABOUT_WORKERS, linesOutside(briefs)(document)),
);

const AROUND_LAUNCH = computation(
  "around a launch",
  (document: Document, briefs: readonly Range[], line: number, endLine: number, last: number) => {
    const lines = linesOutside(briefs)(document);
    return [
      withoutOwnSkill(lines.slice(line - 1, endLine).join("\n")),
      sentencesWith(SPEAKS_OF_IT, lines.slice(last - 1, last + LINES_AFTER)),
    ];
  },
);

export function asidesOf(project: Project): (site: Site) => readonly string[] {
  const { document: documentOf, results } = project.workspace;
  const briefsIn = lazy(() =>
    groupBy(
      project.sites().flatMap(({ launches }) => launches.flatMap(({ briefs }) => briefs)),
      ({ file }) => file,
    ),
  );
  const rangesIn = memo((file: string) => (briefsIn().get(file) ?? []).map(({ start, end }) => ({ start, end })));
  const aboutWorkers = memo((file: string): string => {
    const document = documentOf(file);
    return document ? results.of(ABOUT_ITS_WORKERS, document, rangesIn(file)) : "";
  });

  return memo((site) => {
    const { file, line, endLine, host, launches } = site;
    const document = documentOf(file);
    // A fork's host is its brief.
    if (site.kind === "fork" || !document) return [];
    const briefs = launches.flatMap((launch) => launch.briefs).filter((brief) => brief.file === file);
    const last = briefs.reduce((end, brief) => Math.max(end, brief.endLine + 1), endLine);
    return [
      ...results.of(AROUND_LAUNCH, document, rangesIn(file), line, endLine, last),
      ...[...new Set([file, host?.file ?? file])].map(aboutWorkers),
    ];
  });
}
