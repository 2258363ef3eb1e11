import type { CheckResult, Reported } from "../../engine/result.ts";
import type { Document } from "../../model/document.ts";
import type { Severity } from "../../model/finding.ts";
import type { Risk } from "../../model/verdict.ts";
import { plural } from "../../model/wording.ts";
import { truncate } from "../../report/layout.ts";
import { printable, type Style } from "../../report/text.ts";
import { placeOf } from "../../report/words.ts";
import { type Column, createTable } from "../draw/table.ts";
import { clamp, fittedPath, labelled } from "../draw/text.ts";
import { type Canvas, tintOf } from "../draw/theme.ts";
import { comparison, withKeys, workerName } from "./site-detail.ts";
import { byUrgency, type Standing, standingsOf, tallyOf } from "./standing.ts";
import type { Detail, Row, Sheet, View } from "./view.ts";

interface FindingRow extends Row, Standing {}

const RISK_OF: Readonly<Record<Severity, Risk>> = { error: "high", warning: "medium", note: "low" };
const SOURCE_LINES = 9;
const TERMS_SHOWN = 5;

/** The names, since the rule says the rest and in a narrow column its messages all start alike. */
function aboutOf({ echo, subjects, site, message }: Reported): string {
  const terms = echo?.match.terms.slice(0, TERMS_SHOWN) ?? [];
  if (echo && terms.length > 0) return `${echo.match.name} (${terms.join(", ")})`;
  return subjects?.join(", ") || (site ? workerName(site) : message);
}

const COLUMNS: readonly Column<FindingRow>[] = [
  {
    title: "LEVEL",
    text: ({ finding, closure }) => closure ?? finding.severity,
    tint: ({ finding, closure }, colors) => (closure ? colors.dim : tintOf(finding.severity, colors)),
  },
  { title: "RULE", share: 5, text: ({ finding }) => finding.rule },
  { title: "FILE", share: 7, text: ({ finding }) => placeOf(finding), fit: fittedPath, tint: (_, { dim }) => dim },
  { title: "ABOUT", share: 5, text: ({ finding }) => aboutOf(finding) },
];

function rowOf({ finding, closure }: Standing): FindingRow {
  const { rule, key, file, site, severity, fingerprint, message } = finding;
  return {
    finding,
    closure,
    site,
    place: finding,
    match: finding.echo?.match,
    risk: RISK_OF[severity],
    findings: closure ? [] : [finding],
    identities: () => [`${file} ${fingerprint}`, `${file} ${rule} ${key}`, fingerprint],
    words: () => [closure ?? severity, rule, placeOf(finding), message].join(" "),
  };
}

/** The lines of a file around one of them, numbered. */
function sourceLines(document: Document, line: number, count: number, { width, colors }: Style): string[] {
  const first = Math.max(1, line - Math.floor((count - 1) / 2));
  const text = document.text.slice(document.offsetOfLine(first), document.offsetOfLine(first + count));
  const digits = `${first + count}`.length;
  return text
    .replace(/\n$/, "")
    .split("\n")
    .map((source, index) => {
      const margin = `${first + index === line ? "›" : " "} ${`${first + index}`.padStart(digits)} │ `;
      const shown = truncate(printable(source.slice(0, width)).replaceAll("\t", "  "), width - margin.length);
      return colors.dim(margin) + (first + index === line ? shown : colors.dim(shown));
    });
}

function detailOf({ finding, closure }: FindingRow, result: CheckResult, canvas: Canvas, inFull: boolean): Detail {
  const { colors, height } = canvas;
  const { severity, message, related = [], site, echo, file, line } = finding;
  const said = [
    ...labelled(severity, tintOf(severity, colors), message, canvas),
    ...labelled("next", colors.green, withKeys(finding), canvas),
  ];
  const elsewhere = related
    .filter((place) => place.file !== file)
    .flatMap((place) => labelled("see", colors.dim, `${placeOf(place)}, ${place.label}`, canvas));
  const room = Math.max(3, height - said.length - 1);
  const document = result.project.workspace.document(file);
  const evidence = site
    ? comparison({ result, site, standings: [], match: echo?.match }, canvas, inFull ? undefined : room - 1)
    : document
      ? sourceLines(document, line, clamp(room - elsewhere.length, 3, inFull ? room : SOURCE_LINES), canvas)
      : [];
  return {
    title: colors.bold(finding.rule),
    corner: closure ? colors.dim(closure === "accepted" ? "accepted by a comment" : "in the baseline") : "",
    lines: [...said, "", ...evidence, ...(elsewhere.length > 0 ? ["", ...elsewhere] : [])],
  };
}

function open(result: CheckResult): Sheet<FindingRow> {
  const rows = standingsOf(result).sort(byUrgency).map(rowOf);
  const table = createTable(COLUMNS, rows);
  return {
    rows,
    empty: ["No findings.", "Leave this open while you edit: a new one appears as soon as you save."],
    headingLines: 1,
    tally: tallyOf(
      ["error", "warning", "note", "deferred", "accepted"],
      rows.map(({ finding, closure }) => closure ?? finding.severity),
      (count, kind) => (kind === "accepted" || kind === "deferred" ? `${count} ${kind}` : plural(count, kind)),
    ),
    draw: (shown, { row }, style) => table(shown, row, style),
    detail: ({ row }, canvas, inFull) => detailOf(row, result, canvas, inFull),
  };
}

export const findingsView: View = { title: "Findings", detailLines: 14, open };
