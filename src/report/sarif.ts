import { createHash } from "node:crypto";
import { version } from "../../package.json";
import { RULES } from "../../rules/index.ts";
import type { CheckResult, Reported } from "../engine/result.ts";
import type { Rule } from "../engine/rule-api.ts";
import { compareSeverity } from "../model/finding.ts";
import { isInHome } from "../model/paths.ts";
import type { Span } from "../model/span.ts";
import type { Workspace } from "../model/workspace.ts";
import { nextStepOf } from "./fix.ts";
import { toJson } from "./json.ts";
import { repositoryPath } from "./repository-path.ts";
import { oneLine } from "./text.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ROOT_ID = "%SRCROOT%";
/** Code scanning rejects a whole run that has more. */
const MOST_RESULTS = 25_000;

export interface SarifOptions {
  /** The project's place in its repository, since code scanning resolves paths from the repository's root. */
  readonly folder?: string;
  /** A rule's page, in Markdown. */
  pageOf?(rule: Rule): string;
}

/** A SARIF 2.1.0 log with one run. */
export function toSarif(
  { findings, project }: Pick<CheckResult, "findings" | "project">,
  options: SarifOptions = {},
): string {
  const driver = {
    name: "briefcheck",
    version,
    semanticVersion: version,
    rules: RULES.map((rule) => descriptorOf(rule, options.pageOf?.(rule))),
  };
  const locate = (span: Span): object => locationOf(span, project.workspace, options.folder ?? "");
  const surplus = findings.length - MOST_RESULTS;
  const worstFirst = (a: Reported, b: Reported): number => compareSeverity(b.severity, a.severity);
  const kept = surplus > 0 ? findings.toSorted(worstFirst).slice(0, MOST_RESULTS) : findings;
  const leftOut = { level: "warning", message: { text: `Left out, as the least severe findings: ${surplus}.` } };
  const run = {
    tool: { driver },
    ...(surplus > 0 && { invocations: [{ executionSuccessful: true, toolExecutionNotifications: [leftOut] }] }),
    originalUriBaseIds: { [ROOT_ID]: { description: { text: "The top of the repository." } } },
    columnKind: "utf16CodeUnits",
    results: kept.map((finding) => resultOf(finding, locate)),
  };
  return toJson({ $schema: SCHEMA, version: "2.1.0", runs: [run] });
}

function descriptorOf({ id, summary, severity }: Rule, page: string | undefined): object {
  const text = `Finds ${summary}.`;
  return {
    id,
    name: id.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase()),
    shortDescription: { text },
    fullDescription: { text },
    help: { text: `Run \`briefcheck explain ${id}\` for examples and remedies.`, ...(page && { markdown: page }) },
    defaultConfiguration: { level: severity },
  };
}

function resultOf(finding: Reported, locate: (span: Span) => object): object {
  const { rule, severity, message, related = [], fingerprint } = finding;
  const inProject = related.filter(({ file }) => !isInHome(file));
  const relatedLocations = inProject.map((place, index) => ({
    id: index + 1,
    ...locate(place),
    message: { text: literal(place.label) },
  }));
  const sentences = [
    literal(`${message}. ${nextStepOf(finding)}`),
    // Code scanning shows a related place only where the message links to it.
    ...inProject.map(
      ({ file, line, label }, index) => `[${literal(`${file}:${line}`)}](${index + 1}): ${literal(label)}.`,
    ),
    // A file in the home folder is in no repository, so it is named in the message alone.
    ...related.filter(({ file }) => isInHome(file)).map(({ file, label }) => literal(`${file}: ${label}.`)),
  ];
  return {
    ruleId: rule,
    ruleIndex: RULES.findIndex(({ id }) => id === rule),
    level: severity,
    message: { text: sentences.join(" ") },
    locations: [locate(finding)],
    ...(relatedLocations.length > 0 && { relatedLocations }),
    partialFingerprints: { "briefcheck/v1": createHash("sha256").update(`${rule}\n${fingerprint}`).digest("hex") },
  };
}

/** In a SARIF message, brackets make a link, a backslash escapes, and braces make a placeholder. */
const literal = (text: string): string =>
  oneLine(text)
    .replace(/[[\]\\]/g, "\\$&")
    .replace(/[{}]/g, "$&$&");

function locationOf({ file, line, endLine, column = 1 }: Span, workspace: Workspace, folder: string): object {
  const uri = repositoryPath(workspace.files, folder, file).split("/").map(encodeURIComponent).join("/");
  const document = workspace.document(file);
  const lastLine = document?.text.slice(document.offsetOfLine(endLine), document.offsetOfLine(endLine + 1)) ?? "";
  const endColumn = Math.max(lastLine.trimEnd().length + 1, line === endLine ? column : 1);
  return {
    physicalLocation: {
      artifactLocation: { uri, uriBaseId: ROOT_ID },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  };
}
