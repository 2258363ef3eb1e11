import type { Fix, Range, WorkerText } from "../../src/engine/rule-api.ts";

/** Rewrites places of a worker's text in its file. */
export function fixFor(
  { document: { file }, locate }: WorkerText,
  title: string,
  changes: readonly (Range & { readonly text: string })[],
  doubt?: string,
): Fix {
  const edits = changes.flatMap((change) => {
    const range = locate(change);
    return range ? [{ file, start: range.start, end: range.end, text: change.text }] : [];
  });
  return { title, edits, doubt: edits.length < changes.length ? "the path is written with escapes" : doubt };
}
