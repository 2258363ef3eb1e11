import type { CheckResult } from "../../engine/result.ts";
import { lazy, memo } from "../../model/lazy.ts";
import type { Span } from "../../model/span.ts";
import type { JudgedLaunch, JudgedSite, Match } from "../../model/verdict.ts";
import { plural } from "../../model/wording.ts";
import { widthOf } from "../../report/layout.ts";
import type { Style } from "../../report/text.ts";
import { placeOf, riskLabel } from "../../report/words.ts";
import { passage } from "../draw/passage.ts";
import { asRow, MARKER_WIDTH } from "../draw/table.ts";
import { cellsOf, fitted, fittedPath, labelled } from "../draw/text.ts";
import { type Canvas, tintOf } from "../draw/theme.ts";
import { type Branch, type Node, type Step, type Tree, treesOf } from "./delegation.ts";
import { leadingMatches, siteDetail } from "./site-detail.ts";
import { siteIdentities } from "./sites.ts";
import { type Standing, standingsBySite, stillOpen } from "./standing.ts";
import type { Detail, Row, Sheet, View } from "./view.ts";

interface TreeRow extends Row, Branch {
  readonly standings: readonly Standing[];
}

const siteOf = (node: Node): JudgedSite => (node.kind === "step" ? node.step.site : node.site);

function nameOf(node: Node): string {
  if (node.kind === "worker") return node.launch.agent ?? node.launch.worker.name;
  return node.kind === "host" ? node.name : node.step.to.name;
}

const verbOf = ({ match, how }: Step): string => (match ? "may load" : how === "is" ? "follows" : how);

const isByClaim = ({ catchAll, strength }: Match): boolean => catchAll && strength === "weak";

/** What stands before and after a node's name. */
function affixesOf(node: Node, { colors }: Style): [string, string] {
  if (node.kind === "host") return ["", colors.dim(node.host?.kind ?? "file")];
  if (node.kind === "worker") return [colors.dim("starts "), riskLabel(node.launch.verdict.risk, colors)];
  const { step, isRepeat } = node;
  const cycle = node.cycle();
  const notes = [
    step.match &&
      tintOf(step.match.risk, colors)(isByClaim(step.match) ? "claims every task" : step.match.score.toFixed(2)),
    cycle && (cycle.some(({ match }) => match) ? colors.yellow("↻ may loop") : colors.bold(colors.red("↻ cycle"))),
    isRepeat && !cycle && colors.dim("shown elsewhere"),
  ];
  return [colors.dim(`${verbOf(step)} `), notes.filter(Boolean).join("  ")];
}

/** Several workers of one site are told apart by their briefs. */
const ownPlace = (site: JudgedSite, { briefs: [brief] }: JudgedLaunch): Span =>
  (site.launches.length > 1 && brief) || site;

function lineOf({ node, twig }: Branch, style: Style): string {
  const { colors, width } = style;
  const [before, after] = affixesOf(node, style);
  const room = width - MARKER_WIDTH - twig.length - cellsOf(before + after) - 2;
  const name = (node.kind === "host" ? fittedPath : fitted)(nameOf(node), room);
  const left = room - widthOf(name) - 2;
  const place =
    node.kind === "worker" && left > 12
      ? `  ${colors.dim(fittedPath(placeOf(ownPlace(node.site, node.launch)), left))}`
      : "";
  return `${colors.dim(twig)}${before}${node.kind === "host" ? colors.bold(name) : name}  ${after}${place}`;
}

function cycleLines(cycle: readonly Step[], style: Style): string[] {
  const hops = cycle.map(({ launch, how, to }) => (how === "is" ? to.name : `${launch.worker.name} → ${to.name}`));
  const isSure = cycle.every(({ match }) => !match);
  const chain = [cycle[0]?.from.name, ...hops].join(" → ");
  return [
    ...labelled(isSure ? "cycle" : "may loop", isSure ? style.colors.red : style.colors.yellow, chain, style),
    "",
  ];
}

function detailOf({ node, standings }: TreeRow, result: CheckResult, canvas: Canvas, inFull: boolean): Detail {
  const { colors, width, height } = canvas;
  if (node.kind === "host" && node.host) {
    const { name, description, kind } = node.host;
    const lines = passage(description || "It has no description.", [], canvas, inFull ? undefined : height);
    return { title: colors.bold(fitted(name, width - 14)), corner: colors.dim(kind), lines };
  }
  const site = siteOf(node);
  const launch = node.kind === "step" ? node.step.launch : node.kind === "worker" ? node.launch : site.worst;
  const matches = leadingMatches({ ...site, matches: launch.verdict.matches });
  const match = matches.find(({ skill }) => node.kind !== "step" || skill === node.step.to);
  const cycle = node.kind === "step" && node.cycle();
  const lead = cycle ? cycleLines(cycle, canvas) : [];
  const subject = { result, site: { ...site, worst: launch, risk: launch.verdict.risk, matches }, standings, match };
  const detail = siteDetail(subject, { ...canvas, height: height - lead.length }, inFull);
  return { ...detail, lines: [...lead, ...detail.lines] };
}

function open(result: CheckResult): Sheet<TreeRow> {
  const standingsOf = standingsBySite(result);
  const stateOf = memo((site: JudgedSite) => {
    const standings = standingsOf(site);
    return { standings, findings: stillOpen(standings) };
  });
  const trees = treesOf(result);
  // A filter keeps or drops whole trees, so that no branch loses its stem.
  function rowsOf({ branches, risk }: Tree): TreeRow[] {
    const words = lazy(() => branches.map(({ node }) => `${nameOf(node)} ${siteOf(node).file}`).join(" "));
    return branches.map(({ node, twig }) => {
      const site = siteOf(node);
      const host = node.kind === "host" ? node.host : undefined;
      const { standings, findings } = host ? { standings: [], findings: [] } : stateOf(site);
      const identities = (): string[] => {
        const label = `${node.kind} ${nameOf(node)}`;
        return host ? [label] : siteIdentities(site).map((known) => `${label} ${known}`);
      };
      const place = host ? { file: host.file, line: 1, endLine: 1 } : site;
      const match = node.kind === "step" ? node.step.match : undefined;
      return { node, twig, risk, words, standings, identities, place, findings, match, site: host ? undefined : site };
    });
  }
  const cycles = result.findings.filter(({ rule }) => rule === "delegation-cycle").length;
  return {
    rows: trees.flatMap(rowsOf),
    empty: ["Nothing delegates.", "When a skill starts a sub-agent, the tree shows it and what it may go on to load."],
    headingLines: 0,
    tally: ({ red, dim }) =>
      dim(plural(trees.length, "tree")) + (cycles > 0 ? dim(" · ") + red(plural(cycles, "cycle")) : ""),
    draw: (rows, { row: selected }, style) => rows.map((row) => asRow(lineOf(row, style), row === selected, style)),
    detail: ({ row }, canvas, inFull) => detailOf(row, result, canvas, inFull),
  };
}

export const treeView: View = { title: "Tree", isNested: true, detailLines: 14, open };
