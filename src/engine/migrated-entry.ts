// Version 1 of the baseline digested a site's order and brief as 0.1.0 cut them out of the page. Today's cut may be
// another, so such an entry is known by whether the words that it digested still stand at the finding.
import { withoutRanges } from "../analysis/reading.ts";
import { memo } from "../model/lazy.ts";
import type { Span } from "../model/span.ts";
import type { JudgedSite } from "../model/verdict.ts";
import type { Workspace } from "../model/workspace.ts";
import { splitSentences } from "../text/sentences.ts";
import { anchorOf, type Identity, type Reported } from "./identity.ts";

/** How far from today's site that one's order may stand. */
const LINES_AROUND = 12;
const MOST_LINES = 80;
/** An order was a sentence or a line, and some of the next few. */
const PARTS_OF_ORDER = 5;

const runsOf = (parts: readonly string[]): string[] =>
  parts.flatMap((first, at) => {
    const rest = parts.slice(at + 1, at + PARTS_OF_ORDER);
    return [first, ...rest.flatMap((later, count) => [first + later, first + rest.slice(0, count + 1).join("")])];
  });

function textsAt({ file, line, endLine }: Span, workspace: Workspace): string[] {
  const lines = workspace.document(file)?.text.split("\n") ?? [];
  const near = lines.slice(Math.max(0, line - 1 - LINES_AROUND), Math.min(endLine + LINES_AROUND, line + MOST_LINES));
  return [splitSentences(near.join("\n")).map(({ text }) => text), near.filter(Boolean)].flatMap(runsOf);
}

const briefTextsOf = ({ launches }: JudgedSite): string[] =>
  launches.flatMap(({ briefs, verdict }) => [
    withoutRanges(verdict.text, verdict.guard.sentences),
    ...briefs.map(({ text }) => text),
  ]);

function sharesName(a: string, b: string): boolean {
  const names = b.split(" ");
  return a.split(" ").some((name) => names.includes(name));
}

export function migratedMatcher(workspace: Workspace): (entry: Identity, finding: Reported) => boolean {
  const anchorsAt = memo((site: JudgedSite) => {
    const anchors = new Set([...textsAt(site, workspace), ...briefTextsOf(site)].map(anchorOf));
    anchors.delete(anchorOf(""));
    return anchors;
  });
  return (entry, { key, anchors, site }) =>
    sharesName(entry.key, key) &&
    (`${entry.anchors}` === `${anchors}` ||
      (site !== undefined && entry.anchors.some((anchor) => anchorsAt(site).has(anchor))));
}
