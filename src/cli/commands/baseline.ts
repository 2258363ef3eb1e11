import type { Command } from "commander";
import { BASELINE_FILE, baselineText } from "../../engine/baseline.ts";
import { checkLocation } from "../../engine/check-location.ts";
import { plural } from "../../model/wording.ts";
import { locateProject } from "../../workspace/locate.ts";
import { type ProjectFlags, withProjectFlags } from "../options.ts";
import { print } from "../terminal.ts";

interface BaselineFlags extends ProjectFlags {
  readonly prune?: boolean;
}

async function writeBaseline({ prune = false, ...flags }: BaselineFlags): Promise<void> {
  // The file is shared, so nothing from one person's home folder belongs in it.
  const location = locateProject({ user: false });
  const { bytesOf, replaceFiles, writableFile } = await import("../../workspace/safe-write.ts");
  const before = bytesOf(location.root, writableFile(location.root, BASELINE_FILE));
  const { result } = checkLocation(location, { ...flags, baseline: prune });
  if (prune && result.staleBaseline.length === 0) return print("There is no stale entry to remove.\n");
  const findings = prune ? result.hidden.baselined : result.findings;
  replaceFiles(location.root, [{ file: BASELINE_FILE, before, after: Buffer.from(baselineText(findings)) }]);
  print(
    prune
      ? `Removed ${plural(result.staleBaseline.length, "stale entry", "stale entries")} from ${BASELINE_FILE}; ${findings.length} left.\n`
      : `Wrote ${plural(findings.length, "finding")} to ${BASELINE_FILE}. Commit it, and only new findings are reported.\n`,
  );
}

export function addBaseline(program: Command): void {
  withProjectFlags(program.command("baseline"))
    .description("record today's findings, so that only new ones are reported")
    .option("--prune", "only remove the entries that no longer apply")
    .action(writeBaseline);
}
