// What makes a finding the same one after an edit. Baselines store these values: changing them needs a migration.

import { withoutRanges } from "../analysis/reading.ts";
import { computation } from "../model/cache.ts";
import type { Document } from "../model/document.ts";
import type { Finding, RuleId, Severity } from "../model/finding.ts";
import { memo } from "../model/lazy.ts";
import type { Steps } from "../model/steps.ts";
import type { JudgedSite } from "../model/verdict.ts";
import type { Workspace } from "../model/workspace.ts";

/** Two digests of the text at a finding. It stays the same finding while either of them holds. */
export type Anchors = readonly [string, string];

export interface Identity {
  readonly rule: RuleId;
  readonly severity: Severity;
  readonly file: string;
  readonly key: string;
  readonly anchors: Anchors;
  /** From a baseline of version 1, which drew the edges of sites and the levels of findings elsewhere. */
  readonly migrated?: true | undefined;
}

export interface Reported extends Finding, Identity {
  /** Unique in a run, and the same when lines move or the file is renamed. */
  readonly fingerprint: string;
  /** Only the user's own skills or settings bring it about, so it never changes the exit status. */
  readonly personal?: boolean;
}

/** The rule that reported this in 0.1.0, if it was another. Baselines and comments that name that rule still hold. */
export const formerRuleOf = ({ rule, key }: Pick<Identity, "rule" | "key">): RuleId | undefined =>
  rule === "unqualified-agent-type" && key === "agent" ? "false-isolation" : undefined;

const ANCHOR_LETTERS = 100;
const ANCHOR_CHARACTERS = 400;

/** Two rounds of 32-bit FNV-1a. Loading node:crypto would cost more than all the hashing of a run. */
function digest(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (low >>> 15), 0x01000193);
  }
  return (high >>> 0).toString(16).padStart(8, "0") + (low >>> 0).toString(16).padStart(8, "0");
}

/** Ignores wrapping, markup and the numbering of steps. */
export const anchorOf = (text: string): string =>
  digest(
    text
      .slice(0, ANCHOR_CHARACTERS)
      .toLowerCase()
      .replace(/[^a-z\u00c0-\u1fff\u3040-\uffff]+/g, "")
      .slice(0, ANCHOR_LETTERS),
  );

export function siteAnchors({ directive, launches: [launch], host, kind }: JudgedSite): Anchors {
  const brief = launch ? withoutRanges(launch.verdict.text, launch.verdict.guard.sentences) : "";
  return [anchorOf(kind === "fork" ? (host?.name ?? "") : directive), anchorOf(brief)];
}

export const LINE = computation("line", (document: Document, line: number) =>
  document.text.slice(document.offsetOfLine(line), document.offsetOfLine(line + 1)).slice(0, ANCHOR_CHARACTERS),
);

function placeAnchors({ file, line }: Finding, workspace: Workspace): Anchors {
  const definition = workspace.definedIn(file);
  const document = workspace.document(file);
  const text = document ? workspace.results.of(LINE, document, line) : "";
  return [
    anchorOf(definition?.name ?? file),
    anchorOf(`${text.replace(/^name:.*/, "")} ${definition?.description || file}`),
  ];
}

export function* identify(findings: readonly Finding[], workspace: Workspace): Steps<Reported[]> {
  const anchorsOfSite = memo(siteAnchors);
  const seen = new Map<string, number>();
  const reported: Reported[] = [];
  for (const finding of findings) {
    const anchors = finding.site ? anchorsOfSite(finding.site) : placeAnchors(finding, workspace);
    const content = `${finding.rule} ${finding.key} ${anchors[1]}`;
    const occurrence = seen.get(content) ?? 0;
    seen.set(content, occurrence + 1);
    reported.push({ anchors, fingerprint: digest(`${content} ${occurrence}`), ...finding });
    yield;
  }
  return reported;
}
