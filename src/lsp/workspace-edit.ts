import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { RenameFile, WorkspaceEdit } from "vscode-languageserver";
import type { Change } from "../model/change.ts";
import { uniqueBy } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { baseName } from "../model/paths.ts";
import { pathBelow } from "../workspace/disk-files.ts";
import type { Move } from "../workspace/moved-files.ts";
import { refusalIn, writableFile } from "../workspace/safe-write.ts";
import { refusalOf } from "../workspace/write.ts";
import type { Client } from "./client.ts";
import type { Address } from "./paths.ts";
import type { View } from "./view.ts";

/** Why no edit is offered in a file. It is what stops `--fix`, save that the editor's text may differ from the disk's. */
export function refusalToEdit(view: View, file: string): UserError | undefined {
  const { broken, refused } = view.live;
  const { root } = view.project.location;
  return (
    broken[0] ??
    refused.find((refusal) => refusal.file === file) ??
    (view.openFileOf(file)
      ? refusalIn(() => writableFile(root, file))
      : refusalOf(root, file, view.workspace.document(file)?.text ?? ""))
  );
}

/** @throws UserError if a file may not be edited, or the editor cannot move one. */
export function workspaceEditOf(
  view: View,
  client: Client,
  changes: readonly Change[],
  moves: readonly Move[] = [],
): WorkspaceEdit {
  const [refusal] = [...view.live.broken, ...changes.flatMap(({ file }) => refusalToEdit(view, file) ?? [])];
  if (refusal) throw refusal;
  // A link and its target both have the change.
  const edits = uniqueBy(changes, ({ file }) => view.addressOf(file).real).map((change) => ({
    textDocument: { uri: view.addressOf(change.file).uri, version: view.openFileOf(change.file)?.version ?? null },
    edits: view.editsOf(change),
  }));
  const { documentChanges, resourceOperations = [] } = client.workspace?.workspaceEdit ?? {};
  const [move] = moves;
  if (move && !resourceOperations.includes("rename")) {
    throw new UserError(
      `This editor cannot move files. Move ${move.from} to ${move.to} and set its name; \`briefcheck --fix\` then follows the rename.`,
    );
  }
  if (!move && !documentChanges)
    return { changes: Object.fromEntries(edits.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
  const buffers = [...view.openFiles, ...changes.map(({ file }) => view.addressOf(file))];
  return { documentChanges: [...edits, ...moves.flatMap((each) => renamesOf(view, client, each, buffers))] };
}

function renamesOf(view: View, client: Client, { from, to }: Move, buffers: readonly Address[]): RenameFile[] {
  const { uri, path, real } = view.addressOf(from);
  const renamed = (oldUri: string, below = ""): RenameFile => ({
    kind: "rename",
    oldUri,
    newUri: pathToFileURL(join(path, "..", baseName(to), below)).href,
  });
  // Helix 25 leaves the buffers of a moved folder at their old paths. It moves one when told, though its file has gone.
  const stranded = (client.name === "helix" ? uniqueBy(buffers, (buffer) => buffer.real) : []).flatMap((buffer) => {
    const below = pathBelow(real, buffer.real);
    return below ? renamed(buffer.uri, below) : [];
  });
  return [renamed(uri), ...stranded];
}
