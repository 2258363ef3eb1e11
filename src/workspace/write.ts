// Edits to the text of project files, as the bytes that the safe write takes.
import { lstatSync, writeFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { type Change, textAfter } from "../model/change.ts";
import type { Relink } from "../model/finding.ts";
import { cleanText } from "../parse/text.ts";
import { pathBelow } from "./disk-files.ts";
import { gitAnswer } from "./git/run.ts";
import {
  bytesOf,
  type Replacement,
  refusalIn,
  replaceFiles,
  StaleFile,
  UnwritableFile,
  writableFile,
} from "./safe-write.ts";
import { spliceBytes } from "./splice-bytes.ts";

/** Is told of a file that cannot be written, which is then left out. By default that is thrown. */
type OnRefusal = (refusal: UnwritableFile) => void;

const rethrow: OnRefusal = (refusal) => {
  throw refusal;
};

/**
 * Makes all the changes or none. Several changes to one file are made in order.
 * @throws UnwritableFile
 */
export function writeChanges(root: string, changes: readonly Change[], relinks: readonly Relink[] = []): Replacement[] {
  const replacements = [...previewChanges(root, changes), ...previewRelinks(root, relinks)];
  replaceFiles(root, replacements);
  return replacements;
}

/** What `writeChanges` would write. The paths have their links followed. */
export function previewChanges(root: string, changes: readonly Change[], onRefusal = rethrow): Replacement[] {
  const written = new Map<string, Replacement>();
  const refused = new Set<string>();
  const add = (change: Change): void => {
    const file = writableFile(root, change.file);
    const earlier = written.get(file);
    // A link and its target both get the change.
    if (earlier?.after && textOf(file, earlier.after) === textAfter(change)) return;
    const bytes = earlier?.after ?? existingBytes(root, file);
    assertEditable(root, change.file, bytes, change.before);
    written.set(file, { file, before: earlier?.before ?? bytes, after: spliceBytes(bytes, change.edits) });
  };
  for (const change of changes) {
    const refusal = refused.has(change.file) ? undefined : refusalIn(() => add(change));
    if (!refusal) continue;
    refused.add(change.file);
    onRefusal(refusal);
  }
  return [...written.values()];
}

/** A link that moves is made anew, and the old one is deleted. */
export function previewRelinks(root: string, relinks: readonly Relink[], onRefusal = rethrow): Replacement[] {
  return relinks.flatMap(({ file, from, to, movedTo = file }): Replacement[] => {
    const [before, after] = [Buffer.from(from), Buffer.from(to)];
    const refusal = refusalIn(() => {
      for (const path of [file, movedTo]) writableFile(root, path, true);
      if (movedTo !== file && lstatSync(resolve(root, movedTo), { throwIfNoEntry: false }))
        throw new UnwritableFile(file, `${movedTo} is taken`);
    });
    if (refusal) {
      onRefusal(refusal);
      return [];
    }
    if (movedTo === file) return [{ file, before, after, isLink: true }];
    return [
      { file: movedTo, before: undefined, after, isLink: true },
      { file, before, after: undefined, isLink: true },
    ];
  });
}

/**
 * Creates or replaces a whole file of our own, whatever it holds now.
 * @throws UnwritableFile
 */
export function writeText(root: string, file: string, text: string): void {
  replaceFiles(root, [{ file, before: bytesOf(root, writableFile(root, file)), after: Buffer.from(text) }]);
}

/**
 * `writeText` for a path that the user typed, which may lie anywhere.
 * @throws UnwritableFile
 */
export function writeNamedFile(named: string, text: string): void {
  const path = resolve(named);
  const below = pathBelow(process.cwd(), path);
  if (below !== undefined) writeText(process.cwd(), below, text);
  // A link out here is the user's own, and may lead to a stream, as /dev/stdout does.
  else if (lstatSync(path, { throwIfNoEntry: false })?.isFile() === false) writeFileSync(path, text);
  else writeText(dirname(path), basename(path), text);
}

/** Why `writeChanges` would refuse a file that was checked with this text, if it would. */
export const refusalOf = (root: string, file: string, checked: string): UnwritableFile | undefined =>
  refusalIn(() => assertEditable(root, file, existingBytes(root, writableFile(root, file)), checked));

const textOf = (file: string, bytes: Buffer): string => cleanText(file, bytes.toString());

function existingBytes(root: string, file: string): Buffer {
  const bytes = bytesOf(root, file);
  if (!bytes) throw new StaleFile(file, "there is no such file");
  return bytes;
}

function assertEditable(root: string, file: string, bytes: Buffer, checked: string): void {
  const text = bytes.includes(0) ? undefined : textOf(file, bytes);
  if (text !== undefined && hasConflict(root, file, text))
    throw new UnwritableFile(file, "it has a merge conflict; resolve it first");
  if (text !== checked) throw new StaleFile(file, "it differs from the text that was checked");
}

/** A skill about git may only show the markers. Where git cannot say, they count. */
function hasConflict(root: string, file: string, text: string): boolean {
  const markers = [/^<{7} /m, /^={7}$/m, /^>{7} /m];
  if (!markers.every((marker) => marker.test(text))) return false;
  return gitAnswer(root, ["ls-files", "--unmerged", "--", `:(literal)${file}`]) !== "";
}
