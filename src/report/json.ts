import { notRead } from "../engine/not-read.ts";
import type { CheckResult } from "../engine/result.ts";
import { uniqueBy } from "../model/collections.ts";
import type { Definition } from "../model/definition.ts";
import type { Span } from "../model/span.ts";
import type { JudgedSite, Match } from "../model/verdict.ts";
import { fixJson } from "./fix.ts";

export const spanJson = ({ file, line, endLine }: Span) => ({ file, line, endLine });

const definitionJson = ({ name, file, origin, kind }: Definition) => ({ name, file, origin, kind });

export const matchJson = ({ name, score, strength, visible, intended, terms, bundled, catchAll }: Match) => ({
  skill: name,
  score: Math.round(score * 1000) / 1000,
  strength,
  visible,
  intended,
  terms,
  bundled,
  catchAll,
});

export function siteJson(site: JudgedSite) {
  const written = [site.worst, ...site.launches].flatMap((launch) => launch.briefs);
  const [brief = null, ...otherBriefs] = uniqueBy(written, ({ file, start }) => `${file}:${start}`).map(spanJson);
  return {
    ...spanJson(site),
    host: site.host?.name ?? "",
    agent: site.worst.agent,
    harness: site.worst.worker.harness,
    kind: site.kind,
    confidence: Math.round(site.confidence * 100) / 100,
    brief,
    otherBriefs,
    guard: site.guard,
    risk: site.risk,
    matches: site.matches.map(matchJson),
  };
}

/** The contract that docs/commands.md describes. */
export function checkJson(result: CheckResult) {
  const { project, sites, unsure, findings, hidden, staleBaseline, comparison } = result;
  return {
    version: 1,
    skills: project.workspace.skills.map(definitionJson),
    agents: project.workspace.agents.map(definitionJson),
    sites: sites.map(siteJson),
    unsure: unsure.map(({ file, line, reason }) => ({ file, line, reason })),
    findings: findings.map(
      ({ rule, severity, file, line, column, endLine, message, help, related = [], fingerprint, fix }) => ({
        rule,
        severity,
        file,
        line,
        column,
        endLine,
        message,
        help,
        related: related.map((place) => ({ ...spanJson(place), label: place.label })),
        fingerprint,
        fix: fix ? fixJson(project.workspace, fix) : null,
      }),
    ),
    notChecked: notRead(result),
    unknownHarnesses: project.workspace.unknownHomes,
    hidden: { suppressed: hidden.suppressed.length, baselined: hidden.baselined.length, old: hidden.old.length },
    staleBaseline: staleBaseline.map(({ rule, file }) => ({ rule, file })),
    ...(comparison && { renames: comparison.renames.map(({ kind, from, to }) => ({ kind, from, to })) }),
  };
}

export const toJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
