import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import type { Reported } from "../engine/result.ts";
import { groupBy } from "../model/collections.ts";
import type { Severity } from "../model/finding.ts";
import { isInHome } from "../model/paths.ts";
import { withFix } from "../report/fix.ts";
import { oneLine } from "../report/text.ts";
import type { OpenFile } from "./live-project.ts";
import { atLine, type View } from "./view.ts";

const SOURCE = "briefcheck";

const SEVERITY: Readonly<Record<Severity, DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  note: DiagnosticSeverity.Hint,
};

export function diagnosticOf(view: View, finding: Reported, shownIn: string): Diagnostic {
  const { rule, severity, message, help, fix, subjects, personal } = finding;
  const related = finding.related?.filter(({ file, line }) => file !== finding.file || line !== finding.line) ?? [];
  // An editor has no edit that changes a link.
  const means = fix?.relinks?.length ? "`briefcheck --fix` does it." : "A quick fix does it.";
  const relatedInformation = related.map((place) => ({
    location: { uri: view.addressOf(place.file).uri, range: view.markOf(place) },
    message: oneLine(place.label),
  }));
  return {
    range: view.markOf(finding, subjects, shownIn),
    severity: SEVERITY[severity],
    code: rule,
    source: SOURCE,
    message: `${oneLine(message)}.\n${oneLine(personal ? help : withFix(help, fix, means))}`,
    ...(related.length > 0 && { relatedInformation }),
  };
}

/** No rule speaks here, so it has no code. */
const aboutFile = (message: string, severity: DiagnosticSeverity): Diagnostic => ({
  range: atLine(Number(/\bon line (\d+)/.exec(message)?.[1] ?? 1)),
  severity,
  source: SOURCE,
  message: oneLine(message),
});

/** What to show in each file of a project, by URI. Notes are many, so they show only in open files. */
export function diagnosticsOf(view: View, openFiles: readonly OpenFile[]): Map<string, Diagnostic[]> {
  const { result, live, workspace, project } = view;
  const all = new Map<string, Diagnostic[]>();
  const findingsIn = groupBy(result.findings, ({ file }) => file);
  for (const [file, findings] of findingsIn) {
    const shown = findings.filter(({ severity }) => severity !== "note");
    if (shown.length > 0)
      all.set(
        view.addressOf(file).uri,
        shown.map((finding) => diagnosticOf(view, finding, file)),
      );
  }
  for (const open of openFiles) {
    const file = project.fileOf(open);
    if (!file || isInHome(file)) continue;
    const isRefused = live.refused.some((refusal) => refusal.file === file);
    const findings = isRefused ? [] : (findingsIn.get(view.originalOf(file)) ?? []);
    all.set(
      open.uri,
      findings.map((finding) => diagnosticOf(view, finding, file)),
    );
  }

  const add = (file: string, diagnostic: Diagnostic): void => {
    const { uri } = view.addressOf(file);
    all.set(uri, [...(all.get(uri) ?? []), diagnostic]);
  };
  const tooLarge = live.refused.filter(
    ({ file }) => workspace.markdownFiles.includes(file) || file.endsWith("SKILL.md"),
  );
  for (const [file, reason] of new Map([
    ...workspace.unreadable,
    ...tooLarge.map(({ file, reason }) => [file, reason] as const),
  ])) {
    if (!isInHome(file)) add(file, aboutFile(`Not checked: ${reason}`, DiagnosticSeverity.Warning));
  }
  for (const { file, reason } of live.broken) add(file, aboutFile(`Not in use: ${reason}`, DiagnosticSeverity.Error));
  return all;
}
