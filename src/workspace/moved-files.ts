import { compareText } from "../model/collections.ts";
import type { Files } from "../model/files.ts";
import { baseName, childOf, folderOf, isWithin } from "../model/paths.ts";
import { viewOf } from "./file-views.ts";

/** A file or folder gets another name, in the folder that holds it. */
export interface Move {
  readonly from: string;
  readonly to: string;
}

export const reversedMoves = (moves: readonly Move[]): Move[] => moves.map(({ from, to }) => ({ from: to, to: from }));

export function movedPath(moves: readonly Move[], path: string): string {
  const move = moves.find(({ from }) => isWithin(from, path));
  return move ? move.to + path.slice(move.from.length) : path;
}

/** The files as they would be after the moves. No `to` may exist yet. */
export function withMoves(files: Files, moves: readonly Move[]): Files {
  // An old path leads to the new one, where there is nothing.
  const swaps = [...moves, ...reversedMoves(moves)];
  const source = (path: string): string => movedPath(swaps, path);
  return viewOf(files, {
    list(folder) {
      const entries = files.list(source(folder));
      if (!moves.some(({ from }) => folderOf(from) === folder)) return entries;
      return entries
        .map((entry) => ({ ...entry, name: baseName(movedPath(moves, childOf(folder, entry.name))) }))
        .sort((a, b) => compareText(a.name, b.name));
    },
    kind: (path) => files.kind(source(path)),
    read: (path) => files.read(source(path)),
    isTracked: (path) => files.isTracked(source(path)),
    identity: (path) => files.identity(source(path)),
  });
}
