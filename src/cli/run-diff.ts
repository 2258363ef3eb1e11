import { readFileSync, statSync } from "node:fs";
import { diffSnapshots } from "../analysis/scope/diff.ts";
import { systemReasonOf, UnreadableFile, UserError } from "../model/errors.ts";
import type { Snapshot } from "../model/scope.ts";
import { diffReport } from "../report/diff.ts";
import { diffJson, diffTsv } from "../report/diff-rows.ts";
import { parseSnapshot } from "../workspace/snapshot-file.ts";
import type { SurveyFlags } from "./options.ts";
import { choicesOf, surveyFolder, tableStyle } from "./survey.ts";
import { print, warn } from "./terminal.ts";

export interface DiffFlags extends SurveyFlags {
  readonly format: "pretty" | "tsv" | "json";
  readonly all?: boolean;
}

export function runDiff(beforeFile: string, afterPath: string | undefined, flags: DiffFlags): void {
  const before = readSnapshot(beforeFile);
  const after = snapshotAfter(before, afterPath, flags);
  if (before.harness !== after.harness) warn(`comparing two harnesses, ${before.harness} and ${after.harness}`);
  const changes = diffSnapshots(before, after);
  if (flags.format === "json") print(diffJson(changes));
  else if (changes.length === 0) print("no change\n");
  else print(flags.format === "tsv" ? diffTsv(changes) : diffReport(changes, before, after, tableStyle(), flags.all));
  process.exitCode = changes.length > 0 ? 1 : 0;
}

function snapshotAfter(before: Snapshot, path: string | undefined, flags: DiffFlags): Snapshot {
  if (path === undefined || statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    const harness = flags.harness ?? before.harness;
    const earlier = harness === before.harness ? before.options : { user: before.options?.user };
    return surveyFolder(path, harness, choicesOf(flags, earlier)).snapshot;
  }
  if (flags.harness || Object.values(choicesOf(flags)).some((value) => value !== undefined)) {
    throw new UserError(
      `${path} is a snapshot already, so no option can change what it holds; leave out one or the other`,
    );
  }
  return readSnapshot(path);
}

function readSnapshot(file: string): Snapshot {
  let text: string;
  try {
    text = readFileSync(file, "utf8");
  } catch (error) {
    throw new UnreadableFile(file, systemReasonOf(error));
  }
  return parseSnapshot(file, text);
}
