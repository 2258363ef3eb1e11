import { type Remedy, remedyOf } from "../../engine/fix/remedy.ts";
import type { CheckResult, Reported } from "../../engine/result.ts";
import type { Brief } from "../../model/site.ts";
import type { JudgedLaunch, JudgedSite, Match } from "../../model/verdict.ts";
import { code, listOf } from "../../model/wording.ts";
import { withFix } from "../../report/fix.ts";
import { groupFindings } from "../../report/groups.ts";
import { padEnd, widthOf } from "../../report/layout.ts";
import type { Style } from "../../report/text.ts";
import { guardWords, placeOf, riskLabel, routeOf } from "../../report/words.ts";
import { markedLine, passage } from "../draw/passage.ts";
import { clamp, fitted, fittedPath, halves, labelled, sideBySide } from "../draw/text.ts";
import { type Canvas, scoreBar, tintOf } from "../draw/theme.ts";
import { byUrgency, findingLines, type Standing, stillOpen } from "./standing.ts";
import type { Detail } from "./view.ts";

export interface Subject {
  readonly result: CheckResult;
  readonly site: JudgedSite;
  readonly standings: readonly Standing[];
  /** The one to set beside the brief. */
  readonly match: Match | undefined;
}

const BAR_CELLS = 10;
const LEAST_PASSAGE = 3;
const MATCHES_SHOWN = 5;
/** From this width the matches stand in a table of their own. */
const WIDE = 120;

export function workerName({ worst, launches }: JudgedSite): string {
  return (worst.agent ?? worst.worker.name) + (launches.length > 1 ? ` +${launches.length - 1}` : "");
}

/** Accidents first, then the skills that the brief asks for. */
export const leadingMatches = ({ matches }: JudgedSite): Match[] =>
  matches.toSorted((a, b) => Number(a.intended) - Number(b.intended));

export const launchOf = (site: JudgedSite, match: Match | undefined): JudgedLaunch =>
  site.launches.find(({ verdict }) => match && verdict.matches.includes(match)) ?? site.worst;

/** Of a worker's briefs, the one that holds most of the shared words. */
export function briefBehind({ briefs }: JudgedLaunch, match: Match | undefined): Brief | undefined {
  if (briefs.length < 2 || !match) return briefs[0];
  const counts = briefs.map(({ text }) => {
    const lower = text.toLowerCase();
    return match.terms.filter((term) => lower.includes(term)).length;
  });
  return briefs[counts.indexOf(Math.max(...counts))];
}

/** Advice as the command line words it, with the key that does the same here. */
export const withKeys = ({ help, fix }: Remedy): string => withFix(help, fix, "Press g to do it.");

function natureOf({ intended, visible, isHost, bundled, catchAll }: Match): string {
  if (intended) return "asked for";
  if (!visible) return "not visible";
  return isHost ? "its own host" : bundled ? "bundled" : catchAll ? "claims every task" : "";
}

function whyLine({ agent, worker }: JudgedLaunch, match: Match | undefined): [string, string] {
  const name = code(agent ?? worker.name);
  if (match?.skill) {
    const { listed, reason } = worker.sight(match.skill);
    if (!match.visible) return ["why", `${name} cannot load this skill: ${reason}.`];
    if (listed === "name-only") return ["why", `${name} sees only its name: ${reason}.`];
    // Where nothing is special about the skill, the reason is just its file, and it is the worker that needs explaining.
    if (!worker.inherits || reason.includes(" ")) return ["why", `${name} sees this skill: ${reason}.`];
    const cause = worker.declared ? "as it is set up" : worker.definition ? "as nothing limits it" : "by default";
    return ["why", `${name} gets the whole skill menu, ${cause}.`];
  }
  if (match) return ["why", `The harness bundles this skill and shows it to ${name}.`];
  const delegates = worker.canDelegate ? ", but can start a worker that may" : " or start workers";
  return ["worker", worker.canLoadSkills ? `${name} can load skills.` : `${name} cannot load skills${delegates}.`];
}

function adviceLines({ result, site, standings, match }: Subject, style: Style): string[] {
  const { colors } = style;
  const launch = launchOf(site, match);
  const [label, why] = whyLine(launch, match);
  const lead = groupFindings(stillOpen(standings))[0]?.lead;
  const remedy =
    lead ?? (site.risk === "none" || !launch.worker.canLoadSkills ? undefined : remedyOf(result, site, launch));
  return [
    ...labelled(label, colors.dim, why, style),
    ...(remedy ? labelled("next", colors.green, withKeys(remedy), style) : []),
  ];
}

/** One skill with its score. The name takes `nameWidth`. */
export function matchLine(match: Match, nameWidth: number, { colors }: Style): string {
  const tint = match.risk === "none" ? colors.dim : tintOf(match.risk, colors);
  const score = `${scoreBar(match.score, BAR_CELLS)} ${match.score.toFixed(2)}`;
  return `${padEnd(fitted(match.name, nameWidth), nameWidth)} ${tint(score)}`;
}

function matchTable({ site, match: chosen }: Subject, style: Style, most: number): string[] {
  const { width, colors } = style;
  const all = leadingMatches(site);
  const first = Math.max(0, all.indexOf(chosen as Match) - most + 1);
  const shown = all.slice(first, first + most);
  const nameWidth = Math.min(width - BAR_CELLS - 22, Math.max(...all.map(({ name }) => widthOf(name))));
  const rest = all.length - first - shown.length;
  return [
    ...shown.map(
      (match) => `${match === chosen ? "›" : " "} ${matchLine(match, nameWidth, style)} ${colors.dim(natureOf(match))}`,
    ),
    ...(rest > 0 ? [colors.dim(`  and ${rest} more`)] : []),
  ];
}

function briefColumn({ site, match }: Subject, style: Style, mostLines: number | undefined): string[] {
  const { colors, width } = style;
  const launch = launchOf(site, match);
  const { briefs } = launch;
  const brief = briefBehind(launch, match);
  const column = (heading: string, note: string, text: string): string[] => [
    `${colors.bold(heading)}  ${colors.dim(fittedPath(note, width - heading.length - 2))}`,
    ...passage(text, match?.terms ?? [], style, mostLines),
  ];
  if (!brief) return column("Launch", "no brief is written", site.directive);
  const shown = mostLines === undefined ? briefs : [brief];
  return shown.flatMap((own, index) => {
    const heading = briefs.length > 1 ? `Brief ${briefs.indexOf(own) + 1}/${briefs.length}` : "Brief";
    return [...(index > 0 ? [""] : []), ...column(heading, placeOf(own), own.text)];
  });
}

function descriptionColumn(match: Match, style: Style, mostLines: number | undefined): string[] {
  const { colors, width } = style;
  const score = match.score.toFixed(2);
  const name = fitted(match.name, width - score.length - 2);
  const nature = widthOf(name + score + natureOf(match)) + 4 <= width ? natureOf(match) : "";
  const tint = match.risk === "none" ? colors.dim : tintOf(match.risk, colors);
  return [
    `${colors.bold(markedLine(name, match.terms, colors))}  ${tint(score)}${nature && `  ${colors.dim(nature)}`}`,
    ...passage(match.description, match.terms, style, mostLines),
  ];
}

/** The brief beside the description that it resembles. */
export function comparison(subject: Subject, style: Style, mostLines: number | undefined): string[] {
  if (!subject.match) return briefColumn(subject, style, mostLines);
  const [left, right] = halves(style);
  return sideBySide(briefColumn(subject, left, mostLines), descriptionColumn(subject.match, right, mostLines), left);
}

/** The message, less what the pane already shows, so that the common findings take a line each. */
function gistOf({ rule, echo, message }: Reported): string {
  if (rule === "missing-guard") return "The brief has no guard";
  if (!echo) return message;
  const { isHost, name, strength, catchAll } = echo.match;
  if (catchAll && strength === "weak") return `${code(name)} claims every task`;
  return `${strength === "strong" ? "Reads like" : "Resembles"} ${isHost ? "its own host" : code(name)}`;
}

function notes(subject: Subject, style: Style, inFull: boolean): { first: string[]; rest: string[] } {
  const { site, standings, match } = subject;
  const { colors } = style;
  // The list of matches speaks for the lesser echoes.
  const told = standings
    .filter(
      ({ finding: { echo, severity }, closure }) =>
        closure || !echo || severity === "error" || echo.match.name === match?.name,
    )
    .sort(byUrgency);
  const findings = (room: Style): string[] =>
    told.flatMap((standing) =>
      findingLines(standing, inFull ? standing.finding.message : gistOf(standing.finding), room),
    );
  if (style.width >= WIDE && match) {
    const [left, right] = halves(style);
    const table = matchTable(subject, right, inFull ? site.matches.length : MATCHES_SHOWN);
    return { first: sideBySide([...adviceLines(subject, left), ...findings(left)], table, left), rest: [] };
  }
  const others = leadingMatches(site).filter((other) => other !== match && other.risk !== "none");
  const names = others.map(
    (other) => `${other.name} ${other.catchAll ? "(claims every task)" : other.score.toFixed(2)}`,
  );
  const also = others.length > 0 ? labelled("also", colors.dim, listOf(names, inFull ? undefined : 3), style) : [];
  return { first: adviceLines(subject, style), rest: [...findings(style), ...also] };
}

export function siteDetail(subject: Subject, canvas: Canvas, inFull: boolean): Detail {
  const { site, match } = subject;
  const { colors, width, height } = canvas;
  const { first, rest } = notes(subject, canvas, inFull);
  const room = height - first.length - 2;
  const mostLines = clamp(room - rest.length, Math.min(LEAST_PASSAGE + 1, Math.max(LEAST_PASSAGE, room)), height);
  const guard = guardWords(site);
  const route = routeOf(site, launchOf(site, match));
  const compared = comparison(subject, canvas, inFull ? undefined : mostLines);
  return {
    title: colors.bold(fitted(route, width - guard.length - 18)),
    corner: `${riskLabel(site.risk, colors)} ${colors.dim(`· ${guard}`)}`,
    lines: inFull ? [...first, ...rest, "", ...compared] : [...compared, "", ...first, ...rest],
  };
}
