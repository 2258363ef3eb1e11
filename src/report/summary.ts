import { notRead } from "../engine/not-read.ts";
import type { CheckResult } from "../engine/result.ts";
import { groupBy } from "../model/collections.ts";
import { SEVERITIES } from "../model/finding.ts";
import { RISKS } from "../model/verdict.ts";
import { listOf, plural } from "../model/wording.ts";
import type { NotRead } from "../model/workspace.ts";
import { type Colors, oneLine, type Style } from "./text.ts";
import { paint, placeOf } from "./words.ts";

const nonZero = (counts: readonly (readonly [number, string])[]): string[] =>
  counts.filter(([count]) => count > 0).map(([, text]) => text);

function whatWasChecked({ project: { workspace }, named: given }: CheckResult, unread: readonly NotRead[]): string[] {
  const named = given.filter((path) => !unread.some(({ file }) => file === path));
  if (named.length === 0 && given.length > 0) return [];
  const definitions = [...workspace.skills, ...workspace.agents];
  const own = (["skill", "command", "agent"] as const).map((kind) => {
    const count = definitions.filter((found) => found.kind === kind && found.origin === "project").length;
    return [count, plural(count, kind)] as const;
  });
  const installed = workspace.skills.filter(({ origin }) => origin !== "project").length;
  const found = listOf(nonZero(own)) || "no readable skill";
  const subject = named.length > 0 ? `${listOf(named.map(oneLine), 2)} against ${found}` : found;
  return [`Checked ${subject}${installed > 0 ? `, with ${installed} more from your home folder` : ""}.`];
}

const whatWasNot = (unread: readonly NotRead[]): string[] =>
  [...groupBy(unread, ({ reason }) => reason)].map(
    ([reason, paths]) =>
      `Not checked: ${listOf(
        paths.map(({ file }) => oneLine(file)),
        2,
      )} (${oneLine(reason)}).`,
  );

function unknownHarnesses({ project: { workspace } }: CheckResult): string[] {
  const folders = listOf(workspace.unknownHomes.map(oneLine), 3);
  return folders
    ? [`Unknown harness in ${folders}: what it shows a worker is assumed, and its commands are on no menu.`]
    : [];
}

function sitesByRisk({ sites, unsure }: CheckResult, colors: Colors): string {
  if (sites.length === 0) return unsure.length > 0 ? "No site is certain." : "No delegation sites.";
  const counts = RISKS.toReversed().map((risk) => {
    const count = sites.filter((site) => site.risk === risk).length;
    return [count, paint(risk, `${count} ${risk === "none" ? "with no risk" : risk}`, colors)] as const;
  });
  return `${plural(sites.length, "delegation site")}: ${nonZero(counts).join(", ")}.`;
}

function notJudged({ unsure }: CheckResult): string[] {
  const places = listOf(unsure.map(placeOf).map(oneLine), 2);
  return places ? [`Not judged, and may launch a worker: ${places} (\`briefcheck explain FILE:LINE\` says why).`] : [];
}

function totals({ findings, hidden, comparison }: CheckResult, colors: Colors): string {
  const counts = SEVERITIES.toReversed().map((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return [count, paint(severity, plural(count, severity), colors)] as const;
  });
  const since = comparison && `since ${oneLine(comparison.base)}`;
  const found =
    findings.length === 0
      ? colors.green(since ? `Nothing new ${since}` : hidden.baselined.length > 0 ? "Nothing new" : "No findings")
      : `${since ? `New ${since}: ` : ""}${nonZero(counts).join(", ")}`;
  const aside = nonZero([
    [hidden.old.length, `${hidden.old.length} already there`],
    [hidden.baselined.length, `${hidden.baselined.length} in the baseline`],
    [hidden.suppressed.length, `${hidden.suppressed.length} accepted by comment`],
  ]);
  return `${colors.bold(found)}${aside.length > 0 ? ` (${aside.join(", ")})` : ""}.`;
}

/** The lines that end a report. */
export function summary(result: CheckResult, { colors }: Style): string[] {
  const unread = notRead(result);
  const stale = result.staleBaseline.length;
  return [
    ...whatWasChecked(result, unread),
    ...whatWasNot(unread),
    ...unknownHarnesses(result),
    sitesByRisk(result, colors),
    ...notJudged(result),
    ...(stale > 0
      ? [`${plural(stale, "stale entry", "stale entries")} in the baseline: \`briefcheck baseline --prune\` tidies it.`]
      : []),
    totals(result, colors),
  ];
}
