import { groupBy } from "../model/collections.ts";
import { compareRisk } from "../model/verdict.ts";
import { code, listOf, plural } from "../model/wording.ts";
import { oneLine, type Style } from "../report/text.ts";
import { ROW_BYTES } from "./lines.ts";
import { type AuditedWorker, type AuditResult, leaked, nodesOf, type SkillUse, type WorkerNode } from "./result.ts";
import { deepest, treeReport, typeOf, withDescendants } from "./tree-report.ts";

const MOST_LEAKS = 20;
const MOST_TREES = 5;
const MOST_BRIEFS = 5;
const MOST_FILES = 3;

const who = (count: number, worker: AuditedWorker): string =>
  count > 1 ? `${count} workers` : worker.agent ? `1 ${typeOf(worker)} worker` : "1 worker";

function originOf({ site, host }: AuditedWorker): string {
  if (site) return oneLine(`${site.file}:${site.line}`);
  return host ? `not identified; the parent had loaded ${code(oneLine(host))}` : "not identified";
}

function briefOf({ brief, opening, harness }: AuditedWorker): string {
  if (brief === "readable") return `“${oneLine(opening)}”`;
  const cause = brief === "hidden" ? `hidden: ${harness} encrypts it` : "missing from the transcript";
  return `${cause}, so it may have asked for the skill`;
}

function judgementOf({ judgement }: AuditedWorker): string | undefined {
  if (!judgement) return undefined;
  const { risk, guard, handoff, matches } = judgement;
  const match = matches.find(({ visible, intended }) => visible && !intended);
  const terms = match?.terms.length ? ` (${match.terms.slice(0, 4).join(", ")})` : "";
  const cause = handoff
    ? "; sends the worker to its host's file"
    : match
      ? `; resembles ${code(match.skill)}${terms}`
      : "";
  return oneLine(`${risk}, ${guard === "none" ? "no" : guard} guard${cause}`);
}

function evidenceOf({ transcript }: AuditedWorker, { tool, path, line, confirmed }: SkillUse): string {
  const call = [tool, path].filter(Boolean).join(" ") + (confirmed ? "" : ", with no answer recorded");
  return oneLine(`${transcript}:${line} (${call})`);
}

const facts = (rows: Record<string, string | undefined>, { colors }: Style): string[] =>
  Object.entries(rows).flatMap(([label, text]) => (text ? `  ${colors.dim(label.padEnd(9))}${text}` : []));

/** The first groups in full, and a count of the others. */
function capped<T>(groups: readonly T[], most: number, noun: string, draw: (group: T) => string[]): string[][] {
  const rest = groups.length - most;
  const more = rest > 0 ? [[`${plural(rest, `more ${noun}`)} not shown; --format json lists every worker.`]] : [];
  return [...groups.slice(0, most).map(draw), ...more];
}

/** One block for each skill and origin, however many workers it caught. */
function leakBlocks(nodes: readonly WorkerNode[], style: Style): string[][] {
  const cases = nodes.flatMap((node) => node.worker.leaks.map((leak) => ({ node, leak })));
  const groups = groupBy(cases, ({ node, leak }) => `${leak.how} ${leak.skill} ${originOf(node.worker)}`);
  const largestFirst = [...groups.values()].sort((a, b) => b.length - a.length);
  return capped(largestFirst, MOST_LEAKS, "leak", (group) => {
    const { node, leak } = group[0] as (typeof cases)[number];
    const { worker } = node;
    const below = withDescendants(group.flatMap((found) => found.node.children));
    const skill =
      code(oneLine(leak.skill)) + (leak.skill === worker.host ? ", which the parent was already running" : "");
    return [
      `${style.colors.red(style.colors.bold("leak"))}: ${who(group.length, worker)} ${leak.how} ${skill}`,
      ...facts(
        {
          site: originOf(worker),
          brief: briefOf(worker),
          risk: judgementOf(worker),
          spread:
            below.length > 0
              ? `launched ${plural(below.length, "more worker")}, down to depth ${deepest(below)}`
              : undefined,
          evidence: evidenceOf(worker, leak),
        },
        style,
      ),
    ];
  });
}

const sourceOf = ({ worker }: WorkerNode): string => (worker.site ? originOf(worker) : worker.opening);

/** Briefs that have not leaked yet. */
function riskBlocks(nodes: readonly WorkerNode[], style: Style): string[][] {
  const riskOf = ({ worker }: WorkerNode) => worker.judgement?.risk ?? "none";
  const reported = new Set(nodes.filter(leaked).map(sourceOf));
  const risky = nodes.filter((node) => compareRisk(riskOf(node), "medium") >= 0 && !reported.has(sourceOf(node)));
  risky.sort((a, b) => compareRisk(riskOf(b), riskOf(a)));
  const groups = groupBy(risky, sourceOf);
  return capped([...groups.values()], MOST_BRIEFS, "risky brief", (group) => {
    const { worker } = group[0] as WorkerNode;
    return [
      `${style.colors.yellow(style.colors.bold("risky"))}: ${who(group.length, worker)} got a brief that could have leaked`,
      ...facts(
        { site: originOf(worker), brief: briefOf(worker), risk: judgementOf(worker), seen: oneLine(worker.transcript) },
        style,
      ),
    ];
  });
}

/** What the verdict does not cover. */
function gaps({ skippedRows, skippedFiles, missingWorkers }: AuditResult, nodes: readonly WorkerNode[]): string[] {
  const briefs = (state: AuditedWorker["brief"]): number => nodes.filter(({ worker }) => worker.brief === state).length;
  const unfollowed = nodes.flatMap(({ worker: { transcript, unfollowedAt } }) =>
    unfollowedAt === undefined ? [] : `${transcript}:${unfollowedAt}`,
  );
  const counted: [number, (count: number) => string][] = [
    [briefs("hidden"), (count) => `${plural(count, "brief")} hidden by the harness could not be judged.`],
    [briefs("missing"), (count) => `${plural(count, "brief")} missing from the transcripts could not be judged.`],
    [
      missingWorkers.length,
      (count) =>
        `Found no full transcript of ${plural(count, "launched worker")}: ${oneLine(listOf(missingWorkers, MOST_FILES))}.`,
    ],
    [
      nodes.filter(({ worker }) => worker.isBriefCut).length,
      (count) => `Judged only the start and the end of ${plural(count, "long brief")}.`,
    ],
    [
      unfollowed.length,
      (count) =>
        `Could not tell whether a command of ${plural(count, "worker")} printed the SKILL.md that it names: ${oneLine(listOf(unfollowed, MOST_FILES))}.`,
    ],
    [skippedRows.torn, (count) => `Skipped ${plural(count, "torn line")}.`],
    [skippedRows.unknown, (count) => `Skipped ${plural(count, "row")} of an unknown type.`],
    [skippedRows.tooLong, (count) => `Skipped ${plural(count, "row")} past the limit of ${ROW_BYTES / 2 ** 20} MB.`],
  ];
  return [
    ...counted.flatMap(([count, sentence]) => (count > 0 ? sentence(count) : [])),
    ...skippedFiles.slice(0, MOST_FILES).map(({ file, reason }) => `Skipped ${oneLine(file)}: ${reason}.`),
    ...(skippedFiles.length > MOST_FILES ? [`Skipped ${plural(skippedFiles.length - MOST_FILES, "more file")}.`] : []),
  ];
}

function verdict(
  { transcripts, missingWorkers, skippedFiles }: AuditResult,
  nodes: readonly WorkerNode[],
  { colors }: Style,
): string[] {
  const [read, workers] = [plural(transcripts, "transcript"), plural(nodes.length, "worker")];
  const leaking = nodes.filter(leaked).length;
  if (nodes.length === 0) return [`No worker was launched in ${read}.`];
  if (leaking === 0 && missingWorkers.length + skippedFiles.length > 0) {
    return [`No leak in the ${workers} that could be read (${read}); the rest is unknown.`];
  }
  if (leaking === 0) return [`${colors.green("No leak")} in ${workers} (${read}).`];
  return [
    `${colors.red(`${leaking} of ${workers}`)} used a skill unasked (${read}).`,
    "Take the skill tool from these workers or refuse the load with a hook; failing that, put a guard in the brief.",
  ];
}

export function auditReport(result: AuditResult, style: Style): string {
  const nodes = nodesOf(result);
  const trees = result.sessions
    .filter((tree) => tree.nodes.some(leaked))
    .sort((a, b) => b.nodes.length - a.nodes.length);
  const blocks = [
    ...leakBlocks(nodes, style),
    ...capped(trees, MOST_TREES, "session", (tree) => treeReport(tree, style)),
    ...riskBlocks(nodes, style),
    [...gaps(result, nodes), ...verdict(result, nodes, style)],
  ];
  return `${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
