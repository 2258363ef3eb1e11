import { lastSettingsLine, leafAt } from "../analysis/suppressions.ts";
import { groupBy } from "../model/collections.ts";
import type { Document } from "../model/document.ts";
import type { Edit, Finding } from "../model/finding.ts";
import { commentMarkOf } from "../model/script.ts";
import type { Span } from "../model/span.ts";
import { SUPPRESSION_MARK, type Suppression } from "../model/suppression.ts";
import type { Workspace } from "../model/workspace.ts";
import { formerRuleOf } from "./identity.ts";

const reaches = ({ file, covers }: Suppression, place: Span | undefined): boolean =>
  place?.file === file && covers.line <= place.line && place.line <= covers.endLine;

/** Splits findings into those that a comment accepts and the rest. */
export function applySuppressions<T extends Finding>(
  findings: readonly T[],
  suppressions: readonly Suppression[],
): { kept: T[]; suppressed: T[] } {
  const valid = suppressions.filter(
    ({ reason, insideBrief, rule }) => reason && !insideBrief && rule !== "stale-suppression",
  );
  const byPlace = groupBy(valid, ({ rule, file }) => `${rule} ${file}`);
  const used = new Set<string>();
  const kept: T[] = [];
  const suppressed: T[] = [];
  for (const finding of findings) {
    const accepting = [finding, finding.site].flatMap((place) =>
      [finding.rule, formerRuleOf(finding)]
        .flatMap((rule) => byPlace.get(`${rule} ${place?.file}`) ?? [])
        .filter((suppression) => reaches(suppression, place)),
    );
    for (const { rule, file, line } of accepting) used.add(`${rule} ${file}:${line}`);
    (accepting.length > 0 ? suppressed : kept).push(finding);
  }
  const isWithdrawn = ({ rule, key, file, line }: T): boolean =>
    rule === "stale-suppression" && used.has(`${key} ${file}:${line}`);
  return { kept: kept.filter((finding) => !isWithdrawn(finding)), suppressed };
}

/** A comment after a line that ends in a backslash would cut its command in two. */
function unbrokenStart(document: Document, line: number): number {
  let first = line;
  while (first > 1 && document.text[document.offsetOfLine(first) - 2] === "\\") first--;
  return first;
}

/** The comments that accept these findings: one for each site or block, outside any brief. */
export function suppressionEdits(workspace: Workspace, findings: readonly Finding[], reason: string): Edit[] {
  const safeReason = reason.replace(/\s+/g, " ").replace(/-{2,}/g, "–").trim();
  const placed = findings.flatMap(({ rule, site, ...finding }) => {
    const { file, line } = site ?? finding;
    const document = workspace.document(file);
    if (!document) return [];
    const inCode = commentMarkOf(file);
    const inSettings = !inCode && line <= lastSettingsLine(document);
    const settingsLine = file.endsWith(".toml") ? 1 : 2;
    const first = inCode ? unbrokenStart(document, line) : (leafAt(document.blocks, line)?.line ?? line);
    const start = document.offsetOfLine(inSettings ? settingsLine : first);
    const margin = inSettings ? "" : (/^[ \t>]*/.exec(document.text.slice(start, start + 80))?.[0] ?? "");
    return [{ rule, file, start, margin, mark: inSettings ? "#" : inCode }];
  });
  return [...groupBy(placed, ({ file, start }) => `${start} ${file}`).values()].flatMap((group) =>
    group.slice(0, 1).map(({ file, start, margin, mark }) => {
      const words = `${SUPPRESSION_MARK} ${[...new Set(group.map(({ rule }) => rule))].join(", ")}: ${safeReason}`;
      return { file, start, end: start, text: mark ? `${margin}${mark} ${words}\n` : `${margin}<!-- ${words} -->\n` };
    }),
  );
}
