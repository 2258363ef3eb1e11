import type { CheckResult, Reported } from "../engine/result.ts";
import { groupBy } from "../model/collections.ts";
import type { RuleId } from "../model/finding.ts";
import type { Span } from "../model/span.ts";
import type { JudgedSite } from "../model/verdict.ts";
import { code, listOf, plural } from "../model/wording.ts";
import { evidence, quoted } from "./evidence.ts";
import { nextStepOf } from "./fix.ts";
import { type Group, groupFindings } from "./groups.ts";
import { beside, padEnd, truncate, widthOf, wrap } from "./layout.ts";
import { summary } from "./summary.ts";
import { oneLine, type Style } from "./text.ts";
import { guardWords, paint, riskLabel, routeOf } from "./words.ts";

/** Errors are always shown in full. Warnings and notes are too, until the report has this many entries. */
const IN_FULL = 3;
const NAMES_A_LINE = 3;
const PLACES_A_RULE = 3;
const MARGIN = 9;
/** Their message says no more than their id. */
const ABOUT_THE_WHOLE_SITE: readonly RuleId[] = ["missing-guard", "improvised-brief"];

const placeOf = ({ file, line }: Span): string => `${oneLine(file)}:${line}`;

const labelled = (label: string, tint: (text: string) => string, text: string, { width }: Style): string[] =>
  beside(label, tint, MARGIN, text, width - 2).map((line) => `  ${line}`);

function findingLines({ severity, rule, message }: Reported, style: Style): string[] {
  const { colors } = style;
  const lines = labelled(severity, (text) => paint(severity, text, colors), `${message} [${rule}]`, style);
  return lines.map((line) => line.replace(`[${rule}]`, (tag) => colors.dim(tag)));
}

function siteHeading(site: JudgedSite, { colors }: Style): string[] {
  const more = site.launches.length > 1 ? `, the worst of ${site.launches.length} workers` : "";
  return [
    colors.bold(placeOf(site)),
    `  ${riskLabel(site.risk, colors)} ${colors.dim(`· ${oneLine(routeOf(site, site.worst))}${more} · ${guardWords(site)}`)}`,
  ];
}

function siteEvidence({ site, findings }: Group, style: Style): string[] {
  const echo = findings.find((finding) => finding.echo?.match.terms.length)?.echo;
  if (echo) return evidence(echo.text, echo.match, style);
  if (!site) return [];
  const { briefs, verdict } = site.worst;
  return quoted(briefs.length > 0 ? "brief" : "launch", verdict.text, [], style);
}

/** Why a brief that reads like a description is not high risk, where it is the harness that lowers it. */
function namesOnlyLines({ site, lead: { echo } }: Group, style: Style): string[] {
  const skill = echo?.match.strength === "strong" && echo.match.skill;
  if (!skill || site?.risk !== "medium" || site.worst.worker.sight(skill).listed !== "name-only") return [];
  const why = "The worker is shown only this skill's name, which lowers the risk one step.";
  return labelled("why", style.colors.dim, why, style);
}

/** A site's first echo speaks for the rest, which share one line unless they are errors. */
function findingsLines({ findings }: Group, style: Style, all: boolean): string[] {
  const firstEcho = findings.find(({ echo }) => echo);
  const lesser = findings.filter(
    (finding) => !all && finding.echo && finding !== firstEcho && finding.severity !== "error",
  );
  const names = lesser.flatMap(({ subjects = [] }) => subjects.map(code));
  return findings.flatMap((finding) => {
    if (!lesser.includes(finding)) return findingLines(finding, style);
    const message = `The worker may also load ${listOf(names, NAMES_A_LINE)}`;
    return finding === lesser[0] ? findingLines({ ...finding, message }, style) : [];
  });
}

const itemOf = (finding: Reported): string => placeOf(finding.site ?? finding);

/** The other places that have the lead's cause, and so its fix. */
const otherPlacesOf = ({ lead, findings }: Group): string[] =>
  [...new Set(findings.map(itemOf))].filter((place) => place !== itemOf(lead));

function otherPlacesLines(group: Group, style: Style, all: boolean): string[] {
  const places = otherPlacesOf(group);
  const shown = all || places.length <= PLACES_A_RULE + 1 ? places : places.slice(0, PLACES_A_RULE);
  const lines = [...shown, ...(shown.length < places.length ? [`and ${places.length - shown.length} more`] : [])];
  return lines.map((line, at) => style.colors.dim(`  ${padEnd(at === 0 ? "also at" : "", MARGIN)}${line}`));
}

function groupLines(group: Group, style: Style, all: boolean): string[] {
  const { site, lead } = group;
  const { colors } = style;
  const atLead = { ...group, findings: group.findings.filter((finding) => itemOf(finding) === itemOf(lead)) };
  const elsewhere = (lead.related ?? []).filter(({ file }) => file !== site?.file);
  return [
    ...(site ? siteHeading(site, style) : [colors.bold(placeOf(lead))]),
    ...siteEvidence(atLead, style),
    ...(site ? findingsLines(atLead, style, all) : findingLines(lead, style)),
    ...otherPlacesLines(group, style, all),
    ...namesOnlyLines(group, style),
    ...elsewhere
      .slice(0, PLACES_A_RULE)
      .map((place) => colors.dim(`  ${padEnd("see", MARGIN)}${placeOf(place)}, ${oneLine(place.label)}`)),
    ...labelled("next", colors.green, nextStepOf(lead), style),
    "",
  ];
}

/** What tells a folded entry from its neighbours. */
function gistOf({ echo, site, rule, message }: Reported): string {
  if (echo?.match.isHost) return "like its own host";
  if (echo) return echo.match.terms.length > 0 ? `like ${code(echo.match.name)}` : message;
  if (!site || !ABOUT_THE_WHOLE_SITE.includes(rule)) return message;
  return `starts ${code(site.worst.agent ?? site.worst.worker.name)}`;
}

/** Many entries with the same leading rule, as a count, the first places and one next step. */
function foldedLines(groups: readonly Group[], style: Style): string[] {
  const { colors, width } = style;
  const { severity, rule, site } = (groups[0] as Group).lead;
  const help = nextStepOf((groups[0] as Group).lead);
  // "and 1 more" would take the line that the place itself needs.
  const shown = groups.length > PLACES_A_RULE + 1 ? groups.slice(0, PLACES_A_RULE) : groups;
  const places = shown.map((group) => {
    const { lead } = group;
    const others = otherPlacesOf(group).length;
    const place = itemOf(lead) + (others > 0 ? ` +${others}` : "");
    const room = width - widthOf(place) - 4;
    return `  ${place}${room > 20 ? `  ${colors.dim(truncate(oneLine(gistOf(lead)), room))}` : ""}`;
  });
  const unguarded = groups.filter(({ findings }) =>
    findings.slice(1).some((other) => other.rule === "missing-guard"),
  ).length;
  const alongside = unguarded > 0 ? `, ${unguarded === groups.length ? "" : `${unguarded} `}with missing-guard` : "";
  const next = groups.every(({ lead }) => nextStepOf(lead) === help) ? help : `For the first: ${help}`;
  const rest = groups.length - places.length;
  return [
    `${colors.bold(paint(severity, severity, colors))} ${colors.bold(rule)} ${colors.dim(`· ${plural(groups.length, site ? "site" : "place")}${alongside}`)}`,
    ...places,
    ...(rest > 0 ? [colors.dim(`  and ${rest} more`)] : []),
    ...labelled("next", colors.green, next, style),
    "",
  ];
}

/** The report for people: the worst entries in full, repeated warnings folded, then a summary. */
export function toPretty(result: CheckResult, style: Style, all = false): string {
  const groups = groupFindings(result.findings);
  // Its author has done what was asked, and need not read about it on every run.
  const isSettled = (site: JudgedSite | undefined): boolean => site?.guard === "full" && result.named.length === 0;
  const isPressing = ({ lead, site }: Group, index: number): boolean =>
    lead.severity === "error" ||
    site?.risk === "high" ||
    (index < IN_FULL && (lead.severity === "warning" || (groups.length <= IN_FULL && !isSettled(site))));
  const inFull = new Set(all ? groups : groups.filter(isPressing));
  const folded = groupBy(
    groups.filter((group) => !inFull.has(group)),
    ({ lead }) => `${lead.severity} ${lead.rule}`,
  );
  const renames = (result.comparison?.renames ?? []).map(({ kind, from, to }) =>
    oneLine(`Renamed ${kind} ${code(from)} to ${code(to)}.`),
  );
  const hint = "`briefcheck --all` unfolds the rest, `briefcheck ui` browses it, `briefcheck explain RULE` says why.";
  const lines = [
    ...(renames.length > 0 ? [...renames, ""] : []),
    ...[...inFull].flatMap((group) => groupLines(group, style, all)),
    ...[...folded.values()].flatMap((same) => foldedLines(same, style)),
    ...(folded.size > 0 ? [...wrap(hint, style.width).map((line) => style.colors.dim(line)), ""] : []),
    ...summary(result, style),
  ];
  return `${lines.join("\n")}\n`;
}
