import * as v from "valibot";
import { compareText } from "../model/collections.ts";
import type { Files } from "../model/files.ts";
import { RULE_IDS, SEVERITIES } from "../model/finding.ts";
import { parseJson } from "../parse/settings.ts";
import { validate } from "../workspace/validate.ts";
import type { Identity } from "./identity.ts";

export const BASELINE_FILE = "briefcheck-baseline.json";

const VERSION = 2;

const schema = () =>
  v.object({
    version: v.picklist([1, VERSION]),
    findings: v.array(
      v.object({
        file: v.string(),
        rule: v.picklist(RULE_IDS),
        severity: v.picklist(SEVERITIES),
        key: v.string(),
        anchors: v.tuple([v.string(), v.string()]),
        migrated: v.optional(v.literal(true)),
      }),
    ),
  });

/**
 * Empty if the project has no baseline.
 * @throws UnreadableFile
 */
export function readBaseline(files: Files): Identity[] {
  const text = files.read(BASELINE_FILE);
  if (text === undefined) return [];
  const { version, findings } = validate(BASELINE_FILE, schema(), parseJson(BASELINE_FILE, text));
  return version === 1 ? findings.map((finding) => ({ ...finding, migrated: true })) : findings;
}

/** One sorted line a finding, with no line numbers, so that it merges well and changes only when findings do. */
export function baselineText(findings: readonly Identity[]): string {
  const lines = findings
    .map(
      ({ file, rule, severity, key, anchors, migrated }) =>
        `\n    ${JSON.stringify({ file, rule, severity, key, anchors, migrated })}`,
    )
    .sort(compareText);
  return `{\n  "version": ${VERSION},\n  "findings": [${lines.join(",")}\n  ]\n}\n`;
}
