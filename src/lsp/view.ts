import { readFileSync } from "node:fs";
import type { Position, Range, TextEdit } from "vscode-languageserver";
import type { CheckResult } from "../engine/result.ts";
import type { Change } from "../model/change.ts";
import type { Document } from "../model/document.ts";
import { memo } from "../model/lazy.ts";
import type { Range as Offsets, Span } from "../model/span.ts";
import type { Workspace } from "../model/workspace.ts";
import type { LiveProject, LiveResult, OpenFile } from "./live-project.ts";
import type { Address } from "./paths.ts";
import type { Session } from "./session.ts";

/** The place that a request is about. */
export interface Cursor {
  readonly view: View;
  readonly document: Document;
  readonly offset: number;
}

/**
 * The latest check of a project in the editor's terms: URIs for paths, and positions for offsets.
 * Both count UTF-16 units and end lines alike, so only a byte order mark that the editor shows sets them apart.
 */
export class View {
  readonly live: LiveResult;
  readonly result: CheckResult;
  readonly workspace: Workspace;

  /** @throws UserError if the project cannot be checked. */
  constructor(
    private readonly session: Session,
    readonly project: LiveProject,
  ) {
    this.live = project.current();
    this.result = this.live.result;
    this.workspace = this.result.project.workspace;
  }

  readonly addressOf = memo((file: string): Address | OpenFile => this.session.addressIn(this.project, file));

  get openFiles(): OpenFile[] {
    return this.session.openFiles;
  }

  openFileOf(file: string): OpenFile | undefined {
    const address = this.addressOf(file);
    return "text" in address ? address : undefined;
  }

  /** Findings stand in one of a definition's identical copies, and hold for all. */
  originalOf(file: string): string {
    return this.workspace.definedIn(file)?.file ?? file;
  }

  cursorAt(open: OpenFile, { line, character }: Position): Cursor | undefined {
    const file = this.project.fileOf(open);
    const isRefused = this.live.refused.some((refusal) => refusal.file === file);
    const document = file && !isRefused ? this.workspace.document(file) : undefined;
    if (!document) return undefined;
    const { start, end } = lineOf(document, line + 1);
    const offset = start + Math.max(0, character - this.#markWidth(document.file, line));
    return { view: this, document, offset: Math.min(offset, end) };
  }

  /** `shownIn` is the file's copy that the editor shows. */
  rangeOf(document: Document, { start, end }: Offsets, shownIn = document.file): Range {
    const positionOf = (offset: number): Position => {
      const line = document.lineAt(offset) - 1;
      return { line, character: offset - document.offsetOfLine(line + 1) + this.#markWidth(shownIn, line) };
    };
    return { start: positionOf(start), end: positionOf(end) };
  }

  /** The first of `words` that starts the span, or else the rest of its first line: a site may fill a file. */
  markOf({ file, line, column = 1 }: Span, words: readonly string[] = [], shownIn = file): Range {
    const document = this.workspace.document(file);
    if (!document) return atLine(line);
    const whole = lineOf(document, line);
    const from = Math.min(whole.start + column - 1, whole.end);
    const rest = document.text.slice(from, whole.end);
    const start = whole.end - rest.trimStart().length;
    const word = words.find((each) => rest.trimStart().startsWith(each)) ?? rest.trim();
    return this.rangeOf(document, { start, end: start + word.length }, shownIn);
  }

  /** With the file's own line ends. */
  editsOf({ file, edits }: Change): TextEdit[] {
    const document = this.workspace.document(file) as Document;
    const raw = this.openFileOf(file)?.text ?? readFileSync(this.addressOf(file).real, "utf8");
    const lineEnds = raw.match(/\r\n?|\n/g) ?? [];
    return edits.map((edit) => {
      const range = this.rangeOf(document, edit);
      return { range, newText: edit.text.replaceAll("\n", lineEnds[range.start.line] ?? lineEnds.at(-1) ?? "\n") };
    });
  }

  #markWidth(file: string, line: number): number {
    return line === 0 && this.openFileOf(file)?.text.startsWith("\ufeff") ? 1 : 0;
  }
}

export const atLine = (line: number): Range => ({
  start: { line: line - 1, character: 0 },
  end: { line: line - 1, character: 0 },
});

function lineOf(document: Document, line: number): Offsets {
  const start = document.offsetOfLine(line);
  const end = document.text.indexOf("\n", start);
  return { start, end: end < 0 ? document.text.length : end };
}
