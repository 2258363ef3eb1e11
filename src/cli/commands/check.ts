import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import { checkLocation } from "../../engine/check-location.ts";
import { reportOn } from "../../engine/repeat.ts";
import { type CheckResult, fails } from "../../engine/result.ts";
import { unknownName } from "../../engine/unknown-name.ts";
import { UserError } from "../../model/errors.ts";
import { RULE_IDS, type RuleId, SEVERITIES, type Severity } from "../../model/finding.ts";
import { nearestName } from "../../model/nearest-name.ts";
import { checkJson, toJson } from "../../report/json.ts";
import { toPretty } from "../../report/pretty.ts";
import { inert } from "../../report/text.ts";
import { openStoredCache } from "../../workspace/cache/stored-cache.ts";
import { folderInRepository } from "../../workspace/git/run.ts";
import { type Location, locateProject } from "../../workspace/locate.ts";
import { formatOption, noCacheOption, type ProjectFlags, withProjectFlags } from "../options.ts";
import { rulePage } from "../package-root.ts";
import { comparisonFor } from "../pre-commit.ts";
import { print, printExactly, terminalStyle, warn } from "../terminal.ts";
import { faultyFiles, unstagedNote } from "../unstaged.ts";

const FORMATS = ["pretty", "json", "sarif", "github"] as const;

interface CheckFlags extends ProjectFlags {
  readonly format: (typeof FORMATS)[number];
  readonly failOn?: Severity;
  readonly all?: boolean;
  readonly cache: boolean;
  readonly baseline: boolean;
  readonly staged?: boolean;
  readonly since?: string;
  readonly allowEmpty?: boolean;
  readonly fix?: boolean;
  readonly dryRun?: boolean;
  readonly rule?: RuleId[];
}

async function render(result: CheckResult, root: string, { format, all }: CheckFlags): Promise<string> {
  if (format === "pretty") return toPretty(result, terminalStyle(), all);
  if (format === "json") return toJson(checkJson(result));
  const folder = folderInRepository(root) ?? "";
  if (format === "github") return (await import("../../report/github.ts")).toGithub(result, folder);
  return (await import("../../report/sarif.ts")).toSarif(result, { folder, pageOf: ({ id }) => rulePage(id) });
}

/** A report that follows from the result alone can be stored. */
function reportPlainly(location: Location, flags: CheckFlags): void {
  const style = flags.format === "pretty" ? terminalStyle() : undefined;
  const { output, caveat, hasFailed, faulty } = reportOn(location, flags, {
    settings: [flags, style?.width, style?.colors.isColorSupported],
    report: (result) => ({
      output: Buffer.from(inert(style ? toPretty(result, style, flags.all) : toJson(checkJson(result)))),
      caveat: result.project.scopes.caveat,
      hasFailed: fails(result, flags.failOn),
      faulty: faultyFiles(result),
    }),
  });
  if (caveat) warn(caveat);
  printExactly(output);
  const note = hasFailed && flags.staged && unstagedNote(location.root, faulty);
  if (note) warn(note);
  process.exitCode = hasFailed ? 1 : 0;
}

async function runCheck(paths: readonly string[], given: CheckFlags): Promise<void> {
  const location = locateProject({ paths, user: given.user });
  const flags = { ...given, ...comparisonFor(location.root, given) };
  const isFixing = flags.fix || flags.dryRun;
  if (flags.rule && !isFixing) throw new UserError("--rule chooses what --fix or --dry-run changes; add one of them");
  if (!isFixing && (flags.format === "pretty" || flags.format === "json")) return reportPlainly(location, flags);
  const stored = openStoredCache(location.root, flags);
  const options = { ...flags, results: stored?.cache };
  const checked = checkLocation(location, options);
  const { result } = checked;
  const { caveat } = result.project.scopes;
  if (caveat) warn(caveat);
  const checkAgain = (): CheckResult => checkLocation(location, options).result;
  const fixed = isFixing ? (await import("../fix.ts")).runFix(location.root, checked, flags, checkAgain) : undefined;
  const show = flags.format === "github" ? printExactly : print;
  if (!flags.dryRun) show(await render(fixed?.result ?? result, location.root, flags));
  // A fix is never staged, so the index still holds what was found.
  const judged = flags.staged ? result : (fixed?.result ?? result);
  const hasFailed = fails(judged, flags.failOn);
  const note = hasFailed && flags.staged && !isFixing && unstagedNote(location.root, faultyFiles(result));
  if (note) warn(note);
  stored?.save();
  process.exitCode = fixed?.refused ? 2 : hasFailed ? 1 : 0;
}

/** `check` is the default command, so a misspelt command arrives here as a path. */
function rejectMisspeltCommand(word: string | undefined, program: Command): void {
  if (word === undefined || !/^[a-z]+$/.test(word) || existsSync(word)) return;
  const nearest = nearestName(
    word,
    program.commands.map((command) => command.name()),
  );
  if (nearest) throw new UserError(`${word}: no such command, file or folder. Did you mean \`briefcheck ${nearest}\`?`);
}

function withRule(id: string, earlier: readonly RuleId[] = []): RuleId[] {
  const rule = RULE_IDS.find((known) => known === id);
  if (!rule) throw unknownName("rule", id, RULE_IDS);
  return [...earlier, rule];
}

export function addCheck(program: Command): void {
  withProjectFlags(program.command("check [paths...]", { isDefault: true }))
    .description("find delegation sites and report their leak risk (the default)")
    .addOption(formatOption(FORMATS))
    .addOption(
      new Option("--fail-on <severity>", "the lowest severity that exits 1 (default: error)").choices(SEVERITIES),
    )
    .option("--all", "show every finding in full")
    .option("--no-baseline", "report the findings in the baseline too")
    .addOption(new Option("--staged", "report what the staged changes make worse").conflicts("since"))
    .option("--since <ref>", "report what has become worse since a git revision")
    .option("--allow-empty", "exit 0, not 2, when the project has no skill, command or agent")
    .addOption(noCacheOption())
    .option("--fix", "write the fixes that are certain")
    .option("--rule <id>", "fix only this rule, its notes too (repeatable)", withRule)
    .option("--dry-run", "print the diff of --fix and write nothing")
    .action((paths: string[], flags: CheckFlags) => {
      if (program.args[0] !== "check") rejectMisspeltCommand(paths[0], program);
      return runCheck(paths, flags);
    });
}
