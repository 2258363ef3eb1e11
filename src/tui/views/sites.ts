import { siteAnchors } from "../../engine/identity.ts";
import type { CheckResult } from "../../engine/result.ts";
import { lazy } from "../../model/lazy.ts";
import { compareRisk, type JudgedSite, type Match } from "../../model/verdict.ts";
import { placeOf } from "../../report/words.ts";
import { type Column, createTable } from "../draw/table.ts";
import { fittedName, fittedPath } from "../draw/text.ts";
import { scoreBar, tintOf } from "../draw/theme.ts";
import { leadingMatches, siteDetail, workerName } from "./site-detail.ts";
import { type Closure, type Standing, standingsBySite, stillOpen, tallyOf } from "./standing.ts";
import type { Row, Sheet, View } from "./view.ts";

interface SiteRow extends Row {
  readonly site: JudgedSite;
  readonly standings: readonly Standing[];
  /** Set when all its findings are closed. */
  readonly closure: Closure | undefined;
  readonly closest: Match | undefined;
}

const WIDE = 100;
const GUARD_CELLS = { none: "none", partial: "part", full: "full" } as const;

const scoreTint: Column<SiteRow>["tint"] = ({ closest, closure }, colors) =>
  closest && !closure && closest.risk !== "none" ? tintOf(closest.risk, colors) : colors.dim;

const COLUMNS: readonly Column<SiteRow>[] = [
  {
    title: "RISK",
    text: ({ site, closure }) => (closure ? `✓ ${site.risk.replace("medium", "med")}` : site.risk),
    tint: ({ site, closure }, colors) => (closure ? colors.dim : tintOf(site.risk, colors)),
  },
  { title: "HOST", share: 5, text: ({ site }) => site.host?.name ?? "–", fit: fittedName },
  { title: "FILE", share: 4, text: ({ site }) => placeOf(site), fit: fittedPath, tint: (_, colors) => colors.dim },
  { title: "WORKER", share: 3, from: 70, text: ({ site }) => workerName(site), fit: fittedName },
  {
    title: "GUARD",
    text: ({ site }) => (site.kind === "improvised" ? "–" : GUARD_CELLS[site.guard]),
    tint: ({ site }, colors) => ({ none: colors.dim, partial: colors.yellow, full: colors.green })[site.guard],
  },
  {
    title: "CLOSEST SKILL",
    share: 5,
    text: ({ closest }) => closest?.name ?? "–",
    fit: fittedName,
    tint: ({ closest }, colors) => (closest && closest.risk !== "none" ? undefined : colors.dim),
  },
  { title: "SCORE", text: ({ closest }) => (closest ? scoreBar(closest.score, 5) : ""), tint: scoreTint },
  { title: "", from: WIDE, text: ({ closest }) => closest?.score.toFixed(2) ?? "", tint: scoreTint },
];

export function siteIdentities(site: JudgedSite): string[] {
  const [directive, brief] = siteAnchors(site);
  const { file } = site;
  const both = `${directive} ${brief}`;
  return [`${file} ${both}`, `${file} ${brief}`, `${file} ${directive}`, both, placeOf(site)];
}

function rowOf(site: JudgedSite, standings: readonly Standing[]): SiteRow {
  const findings = stillOpen(standings);
  const names = (): string[] => site.matches.map(({ name }) => name);
  return {
    site,
    standings,
    findings,
    place: site,
    risk: site.risk,
    closure: findings.length === 0 ? standings[0]?.closure : undefined,
    closest: site.matches.find(({ intended }) => !intended),
    identities: lazy(() => siteIdentities(site)),
    words: () => [site.risk, site.host?.name, placeOf(site), workerName(site), ...names()].join(" "),
  };
}

const byUrgency = (a: SiteRow, b: SiteRow): number =>
  Number(Boolean(a.closure)) - Number(Boolean(b.closure)) ||
  compareRisk(b.site.risk, a.site.risk) ||
  (b.closest?.score ?? 0) - (a.closest?.score ?? 0);

function open(result: CheckResult): Sheet<SiteRow> {
  const standingsOf = standingsBySite(result);
  const rows = result.sites.map((site) => rowOf(site, standingsOf(site))).sort(byUrgency);
  const table = createTable(COLUMNS, rows);
  return {
    rows,
    empty: [
      "No delegation sites.",
      "A site is a place where a skill, command or agent starts a sub-agent. Save one and it appears here.",
    ],
    headingLines: 1,
    tally: tallyOf(
      ["high", "medium", "low", "none", "deferred", "accepted"],
      rows.map(({ site, closure }) => closure ?? site.risk),
      (count, kind) => `${count} ${kind === "none" ? "no risk" : kind}`,
    ),
    choices: ({ site }) => leadingMatches(site).length,
    draw: (shown, { row }, style) => table(shown, row, style),
    detail: ({ row: { site, standings }, across }, canvas, inFull) =>
      siteDetail({ result, site, standings, match: leadingMatches(site)[across] }, canvas, inFull),
  };
}

export const sitesView: View = { title: "Sites", across: "match", detailLines: 22, open };
