import type { Opened } from "../engine/open.ts";
import { TRANSCRIPT_FORMATS } from "../harness/transcripts.ts";
import { UserError } from "../model/errors.ts";
import type { HarnessId } from "../model/harness.ts";
import { memo } from "../model/lazy.ts";
import { baseName, childOf, folderOf } from "../model/paths.ts";
import { listOf, plural } from "../model/wording.ts";
import type { Location } from "../workspace/locate.ts";
import { createAssessor } from "./assess.ts";
import { reasonOf, TranscriptFinder } from "./find-transcripts.ts";
import { Ledger } from "./ledger.ts";
import { LineReader } from "./lines.ts";
import type { AuditResult, SkippedFile } from "./result.ts";
import { TranscriptFile } from "./transcript-file.ts";
import { sessionTrees } from "./tree.ts";

export { auditJson } from "./json.ts";
export { auditReport } from "./report.ts";
export { hasLeak } from "./result.ts";

export interface AuditOptions {
  /** Files and folders as the user typed them. With none, the project's own transcripts are read. */
  readonly paths: readonly string[];
  readonly cwd: string;
  /** Search only this harness's folders. */
  readonly harness?: HarnessId | undefined;
}

/**
 * Reads saved transcripts and finds the workers that used a skill unasked.
 * @throws UserError if there is nothing that could be audited, which is no all-clear.
 */
export function audit(
  location: Location,
  { project, config }: Opened,
  { paths, cwd, harness }: AuditOptions,
): AuditResult {
  const formats = TRANSCRIPT_FORMATS.filter((format) => harness === undefined || format.harness === harness);
  const readable = listOf(TRANSCRIPT_FORMATS.map((format) => format.harness));
  if (formats.length === 0) throw new UserError(`audit reads the transcripts of ${readable}, not those of ${harness}`);

  const files = location.open();
  const shownFolder = memo((folder: string) => files.locate(folder));
  function shown(path: string): string {
    const folder = shownFolder(folderOf(path));
    return folder === undefined ? path : childOf(folder, baseName(path));
  }
  const lines = new LineReader();
  const finder = new TranscriptFinder(lines);
  const found = paths.length > 0 ? finder.named(paths, cwd) : finder.ofProject(location.root, files, formats);
  const skippedFiles: SkippedFile[] = finder.skipped
    .filter(({ file }) => !found.includes(file))
    .map(({ file, reason }) => ({ file: shown(file), reason }));

  const ledger = new Ledger(createAssessor(project, config.thresholds));
  for (const path of found) {
    if (TRANSCRIPT_FORMATS.some(({ isOtherFile }) => isOtherFile?.(path))) continue;
    try {
      if (ledger.enter(new TranscriptFile(path, lines), shown(path))) continue;
      skippedFiles.push({ file: shown(path), reason: "it holds no conversation in a format that audit knows" });
    } catch (error) {
      skippedFiles.push({ file: shown(path), reason: reasonOf(error) });
    }
  }

  const { transcripts, rows, skippedRows } = ledger;
  if (transcripts === 0) {
    const [first] = skippedFiles;
    if (first) throw new UserError(`no transcript could be understood; ${first.file}: ${first.reason}`);
    throw new UserError(
      paths.length > 0
        ? `no transcript (*.jsonl) in ${listOf(paths, 3)}`
        : `no transcript of this project in ${listOf(formats.map(({ home }) => home))}; name a file or folder to read`,
    );
  }
  const { workers, missingWorkers } = ledger.close();
  if (workers.length === 0 && missingWorkers.length > 0) {
    const launched = plural(missingWorkers.length, "worker");
    const hints = [...ledger.formats].flatMap(({ workersAreIn }) => (workersAreIn ? ` (${workersAreIn})` : []));
    throw new UserError(
      `found no transcript of the ${launched} launched here; name the folder that holds them too${hints.join("")}`,
    );
  }
  return { sessions: sessionTrees(workers), transcripts, rows, skippedRows, skippedFiles, missingWorkers };
}
