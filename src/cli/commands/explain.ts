import type { Command } from "commander";
import { RULES } from "../../../rules/index.ts";
import { unknownName } from "../../engine/unknown-name.ts";
import { RULE_IDS } from "../../model/finding.ts";
import { padEnd } from "../../report/layout.ts";
import { formatOption, type ProjectFlags, withProjectFlags } from "../options.ts";
import { rulePage } from "../package-root.ts";
import { print, terminalStyle } from "../terminal.ts";

interface ExplainFlags extends ProjectFlags {
  readonly format: "pretty" | "json";
}

function ruleList(): string {
  const width = Math.max(...RULE_IDS.map((id) => id.length)) + 2;
  return RULES.map(({ id, summary }) => `${padEnd(id, width)}${summary}\n`).join("");
}

function pageOf(name: string): string {
  if (RULE_IDS.some((id) => id === name)) return rulePage(name);
  throw unknownName("rule", name, RULE_IDS);
}

async function placeReport(path: string, line: number, flags: ExplainFlags): Promise<string> {
  const { explainPlace } = await import("../../engine/explain-place.ts");
  const { openProject } = await import("../../engine/open.ts");
  const { explanationJson, explanationReport } = await import("../../report/explanation.ts");
  const { toJson } = await import("../../report/json.ts");
  const { locateProject } = await import("../../workspace/locate.ts");
  const { open, named } = locateProject({ paths: [path], user: flags.user });
  const explanation = explainPlace(openProject(open(), { ...flags, named }).project, named[0] ?? path, line);
  return flags.format === "json"
    ? toJson(explanationJson(explanation))
    : explanationReport(explanation, terminalStyle());
}

/** As reports and editors write a place, with or without its column. */
const PLACE = /^(.+?):([1-9]\d*)(?::\d+)?$/;

async function run(subject: string | undefined, flags: ExplainFlags): Promise<void> {
  const [, path, line] = PLACE.exec(subject ?? "") ?? [];
  print(path ? await placeReport(path, Number(line), flags) : subject === undefined ? ruleList() : pageOf(subject));
}

export function addExplain(program: Command): void {
  const command = program
    .command("explain [rule|file:line]")
    .description("say why a line is or is not a site, print a rule's page, or list the rules")
    .addOption(formatOption(["pretty", "json"]));
  withProjectFlags(command).action(run);
}
