import { groupBy } from "../model/collections.ts";
import { listOf, plural } from "../model/wording.ts";
import { spanJson, toJson } from "../report/json.ts";
import { beside, wrap } from "../report/layout.ts";
import { oneLine, type Style } from "../report/text.ts";
import type { ProbedWorker, ProbeResult, SiteCount } from "./result.ts";

const LABEL_WIDTH = 11;
const MOST_NAMES = 24;
const LIMIT = "A probe shows what a worker is offered and allowed, not how often a real model takes the offer.";

export function probeJson({ snapshot, outcome, reasons, workers, sites, skipped, refused }: ProbeResult): string {
  return toJson({
    version: 1,
    harness: snapshot.harness,
    harnessVersion: snapshot.harnessVersion ?? "",
    outcome,
    reasons,
    sites,
    workers: workers.map(({ agent, site, risk, isOpen, observed, differences, failures }) => ({
      agent,
      site: site ? spanJson(site) : null,
      risk: risk ?? null,
      open: isOpen,
      agrees: differences.length === 0,
      differences,
      failures,
      observed,
    })),
    skipped,
    refusedRequests: refused,
  });
}

const placeOf = ({ site }: ProbedWorker): string => (site ? `${site.file}:${site.line}` : "");

/** A labelled line that wraps under its own text. */
function row(label: string, text: string, { colors, width }: Style, paint = colors.dim): string {
  return `  ${beside(label, paint, LABEL_WIDTH, text, width - 2).join("\n  ")}`;
}

/** What a worker is shown. Workers for which this is the same are reported together. */
function scopeRows({ observed }: ProbedWorker, style: Style): string {
  const { skills, bundledSkills, preloaded, rules, canLoadSkills, canDelegate } = observed;
  const own = bundledSkills.length > 0 ? ` (and ${bundledSkills.length} of the harness's own)` : "";
  const can = (able: boolean): string => (able ? "can" : "cannot");
  return [
    row("skills", `${listOf(skills, MOST_NAMES) || "none"}${own}`, style),
    ...(preloaded.length > 0 ? [row("preloaded", listOf(preloaded, MOST_NAMES), style)] : []),
    row("rules", listOf(rules, MOST_NAMES) || "none", style),
    row("tools", `${can(canLoadSkills)} load skills, ${can(canDelegate)} delegate`, style),
  ].join("\n");
}

function verdictRows({ differences, failures }: ProbedWorker, style: Style): string[] {
  const { colors } = style;
  return [
    ...differences.map((text) => row("differs", `unlike the prediction, ${text}`, style, colors.yellow)),
    ...failures.map((text) => row("fails", text, style, colors.red)),
  ];
}

function agentBlocks(agents: readonly ProbedWorker[], style: Style): string[] {
  const rowsOf = (worker: ProbedWorker): string => [scopeRows(worker, style), ...verdictRows(worker, style)].join("\n");
  return [...groupBy(agents, rowsOf)].map(([rows, alike]) => {
    const title = wrap(oneLine(alike.map(({ agent }) => agent).join(", ")), style.width).join("\n");
    return `${style.colors.bold(title)}\n${rows}`;
  });
}

/** A site's scope is printed only where it is not that of its agent. */
function siteBlock(worker: ProbedWorker, place: string, agents: readonly ProbedWorker[], style: Style): string {
  const { colors } = style;
  const scope = scopeRows(worker, style);
  const isUsual = agents.some((other) => other.agent === worker.agent && scopeRows(other, style) === scope);
  const loads = groupBy(worker.observed.loads, ({ outcome }) => outcome);
  return [
    `${colors.bold(oneLine(place))}  ${oneLine(worker.agent)}  ${colors.dim(`${worker.isOpen ? "open" : "closed"}, risk ${worker.risk}`)}`,
    ...(isUsual ? [] : [scope]),
    ...[...loads].map(([outcome, tried]) =>
      row(outcome === "not offered" ? "unlisted" : outcome, listOf(tried.map(({ skill }) => skill)), style),
    ),
    ...verdictRows(worker, style),
  ].join("\n");
}

/** How many sites are open, as a clause. */
function openSites({ open, closed, unknown }: SiteCount): string {
  const all = open + closed + unknown;
  if (all === 0) return "no site was found, so 0 sites are open";
  const meaning = open > 0 ? " to skills" : "";
  const rest = unknown > 0 ? `, and ${plural(unknown, "was", "were")} not probed` : "";
  return `${open} of ${plural(all, "site")} ${open === 1 || all === 1 ? "is" : "are"} open${meaning}${rest}`;
}

/** The last line gives the outcome and the open sites together, so that neither is taken for the other. */
function summary({ title, snapshot, outcome, reasons, workers, sites }: ProbeResult, style: Style): string {
  const { colors, width } = style;
  const on = oneLine(`${title} ${snapshot.harnessVersion ?? ""}`);
  if (outcome === "inconclusive") {
    const lines = reasons.map((reason) => row("because", reason, style));
    const word = colors.bold(colors.yellow("Inconclusive"));
    return [`${word} on ${on}.`, ...lines, `As far as was seen, ${openSites(sites)}.`].join("\n");
  }
  const failing = workers.filter(({ failures }) => failures.length > 0).length;
  const differing = workers.filter(({ differences }) => differences.length > 0).length;
  const agreement = differing > 0 ? plural(differing, "differs from", "differ from") : "All agree with";
  const isAllClosed = sites.open + sites.unknown === 0;
  const verdict =
    outcome === "failed"
      ? `${colors.bold(colors.red("Failed"))}: ${plural(failing, "worker fails", "workers fail")};`
      : isAllClosed
        ? `${colors.bold(colors.green("Passed"))}:`
        : `${colors.bold(colors.yellow("No failure"))}, but`;
  return [
    `${plural(workers.length, "worker")} on ${on}. ${agreement} the prediction.`,
    colors.dim(wrap(LIMIT, width).join("\n")),
    `${verdict} ${openSites(sites)}.`,
  ].join("\n");
}

export function probeText(result: ProbeResult, style: Style): string {
  const agents = result.workers.filter(({ site }) => !site);
  const atSites = result.workers.filter(({ site }) => site);
  const sites = [...groupBy(atSites, placeOf)].flatMap(([place, group]) =>
    group.map((worker, index) => siteBlock(worker, group.length > 1 ? `${place} #${index + 1}` : place, agents, style)),
  );
  const skipped = result.skipped.map(({ what, reason }) => row("skipped", `${what}: ${reason}`, style));
  const blocks = [...agentBlocks(agents, style), sites.join("\n"), skipped.join("\n"), summary(result, style)];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
