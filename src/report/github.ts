import type { CheckResult } from "../engine/result.ts";
import { compareSeverity, type Finding, type Severity } from "../model/finding.ts";
import { nextStepOf } from "./fix.ts";
import { repositoryPath } from "./repository-path.ts";
import { oneLine, printable } from "./text.ts";

const COMMANDS: Readonly<Record<Severity, string>> = { error: "error", warning: "warning", note: "notice" };

const escapeData = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string): string => text.replace(/[%\r\n:,]/g, encodeURIComponent);

/**
 * GitHub Actions workflow commands, one a finding. GitHub shows only the first few, so the worst come first.
 * @param folder The project's place in its repository, since GitHub resolves paths from the repository's root.
 */
export function toGithub({ findings, project }: Pick<CheckResult, "findings" | "project">, folder = ""): string {
  return findings
    .toSorted((a, b) => compareSeverity(b.severity, a.severity))
    .map((finding) => annotation(finding, repositoryPath(project.workspace.files, folder, finding.file)))
    .join("");
}

function annotation(finding: Finding, path: string): string {
  const { rule, severity, file, line, endLine, column, message, related = [] } = finding;
  const properties = {
    title: `briefcheck ${rule}`,
    file: printable(path),
    line,
    endLine,
    // The runner drops columns from an annotation that spans lines.
    ...(line === endLine && { col: column }),
  };
  const header = Object.entries(properties).map(([key, value]) => `${key}=${escapeProperty(String(value))}`);
  // The log shows the message without its properties, so the place is repeated there.
  const body = [
    `${file}:${line}: ${message}`,
    nextStepOf(finding),
    // Last, since the runner cuts a message at 4,096 characters.
    ...related.map((place) => `${place.file}:${place.line}: ${place.label}`),
  ];
  return `::${COMMANDS[severity]} ${header.join(",")}::${escapeData(body.map(oneLine).join("\n"))}\n`;
}
