import { check } from "../engine/check.ts";
import type { FileEdit, HookAnswer } from "../harness/hook-events.ts";
import type { Files } from "../model/files.ts";
import { plural } from "../model/wording.ts";
import { oneLine } from "../report/text.ts";
import type { ContentCache } from "../workspace/cache/content-cache.ts";
import { openStoredCache } from "../workspace/cache/stored-cache.ts";
import { MemoryFiles } from "../workspace/memory-files.ts";
import type { Context } from "./context.ts";
import { withReplacements } from "./edits.ts";
import { filesOf, projectPath } from "./project-files.ts";

const MOST_SHOWN = 10;

/** Undefined for a new file, or one whose earlier text cannot be worked out. */
function textBefore({ original, replacements }: FileEdit, now: string): string | undefined {
  if (original !== undefined) return original ?? undefined;
  const undone = replacements?.toReversed().map(({ from, to, all }) => ({ from: to, to: from, all }));
  return undone && withReplacements(now, undone);
}

function findingsIn(
  { session }: Context,
  files: Files,
  file: string,
  edit: FileEdit,
  results: ContentCache | undefined,
): string[] {
  const before = textBefore(edit, files.read(file) ?? "");
  const base =
    before === undefined ? undefined : { name: "the edit", files: new MemoryFiles(new Map([[file, before]]), files) };
  const { findings } = check(files, { named: [file], base, results });
  // With nothing to compare, what is new is what the agent has not been told.
  const told = new Set(base ? [] : session.all("findings").flatMap(({ fingerprints }) => fingerprints));
  const fresh = findings.filter(({ severity, fingerprint }) => severity !== "note" && !told.has(fingerprint));
  if (fresh.length > 0) session.record({ is: "findings", fingerprints: fresh.map(({ fingerprint }) => fingerprint) });
  return fresh.map((found) =>
    oneLine(`${found.file}:${found.line} ${found.severity} ${found.rule}: ${found.message}. ${found.help}`),
  );
}

/** Tells an agent what its edit to a skill or agent has brought about. */
export function reportFindings(context: Context, edits: readonly FileEdit[]): HookAnswer | undefined {
  const files = filesOf(context);
  const stored = openStoredCache(context.root, { env: context.env });
  const lines = edits.flatMap((edit) => {
    const file = projectPath(context, files, edit.path);
    return file === undefined ? [] : findingsIn(context, files, file, edit, stored?.cache);
  });
  stored?.save();
  if (lines.length === 0) return undefined;
  const heading = `briefcheck: your edit brought ${plural(lines.length, "new finding")}.`;
  const more = lines.length > MOST_SHOWN ? ["Run `briefcheck` for the rest."] : [];
  return { toAgent: [heading, ...lines.slice(0, MOST_SHOWN), ...more].join("\n") };
}
