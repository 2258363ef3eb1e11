import type { Cache } from "../model/cache.ts";
import type { Block, Document, FrontMatter } from "../model/document.ts";
import type { Range, Span } from "../model/span.ts";
import { parseFrontMatter } from "./front-matter.ts";
import { parseMarkdown } from "./markdown.ts";
import { parseWorkflowMeta } from "./workflow-script.ts";

export class TextDocument implements Document {
  readonly #results: Cache | undefined;
  #frontMatter: FrontMatter | undefined;
  #blocks: readonly Block[] | undefined;
  #lineStarts: number[] | undefined;

  constructor(
    readonly file: string,
    readonly text: string,
    results?: Cache,
  ) {
    this.#results = results;
  }

  get frontMatter(): FrontMatter {
    this.#frontMatter ??=
      (this.file.endsWith(".js") && parseWorkflowMeta(this.text)) || parseFrontMatter(this.text, this.#results);
    return this.#frontMatter;
  }

  get head(): string {
    return this.text.slice(0, this.frontMatter.bodyOffset);
  }

  includes(words: string): boolean {
    return this.text.includes(words);
  }

  get blocks(): readonly Block[] {
    const { bodyOffset } = this.frontMatter;
    this.#blocks ??= parseMarkdown(this.text.slice(bodyOffset), this.lineAt(bodyOffset)).blocks;
    return this.#blocks;
  }

  lineAt(offset: number): number {
    const starts = this.#starts();
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return low + 1;
  }

  offsetOfLine(line: number): number {
    return this.#starts()[line - 1] ?? this.text.length;
  }

  spanOf({ start, end }: Range): Span {
    const line = this.lineAt(start);
    const endLine = this.lineAt(Math.max(start, end - 1));
    return { file: this.file, line, endLine, column: start - this.offsetOfLine(line) + 1 };
  }

  spanOfKey(key: string): Span {
    if (this.file.endsWith(".js")) {
      const start = Math.max(0, this.text.search(new RegExp(`\\b${key.replace(/\W/g, "")}["']?\\s*:`)));
      return this.spanOf({ start, end: start });
    }
    const isToml = this.file.endsWith(".toml");
    const lines = (isToml ? this.text : this.text.slice(0, this.frontMatter.bodyOffset)).split("\n");
    const first = lines.findIndex(
      (line) => line.includes(key) && /^["']?([^"':=\s]+)["']?\s*[:=]/.exec(line)?.[1] === key,
    );
    if (first < 0) return { file: this.file, line: 1, endLine: 1, column: 1 };
    let last = first;
    while (/^(?:[ \t]|- )/.test(lines[last + 1] ?? "")) last++;
    return { file: this.file, line: first + 1, endLine: last + 1, column: 1 };
  }

  #starts(): number[] {
    if (this.#lineStarts) return this.#lineStarts;
    const starts = [0];
    for (let at = this.text.indexOf("\n"); at >= 0; at = this.text.indexOf("\n", at + 1)) starts.push(at + 1);
    this.#lineStarts = starts;
    return starts;
  }
}
