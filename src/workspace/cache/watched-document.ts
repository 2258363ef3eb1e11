import type { Computation } from "../../model/cache.ts";
import { computation } from "../../model/cache.ts";
import type { Document } from "../../model/document.ts";
import type { Range } from "../../model/span.ts";
import type { Asked } from "./content-cache.ts";

/** One computation on a document, which is its first input, and what came of it. */
export type Use = readonly [name: string, inputs: readonly unknown[], result: unknown, asked?: readonly Asked[]];

const HEAD = computation("head", ({ head, frontMatter }: Document) => [head, frontMatter.problem]);
const INCLUDES = computation("includes", (document: Document, words: string) => document.includes(words));
export const OWN_COMPUTATIONS: readonly Computation<never, unknown>[] = [HEAD, INCLUDES];

/**
 * A document that knows how a run has used it. Computations get the document inside, so nothing that they remember of
 * it can reach other code unseen.
 */
export class WatchedDocument implements Document {
  readonly file: string;
  readonly #inner: Document;
  /** Undefined once any code has seen the body itself. */
  #uses: Map<string, Use> | undefined = new Map();

  constructor(inner: Document) {
    this.file = inner.file;
    this.#inner = inner;
  }

  /** For a computation, which `note` then records. */
  unwatched(): Document {
    return this.#inner;
  }

  note(key: string, use: Use | undefined): void {
    if (use) this.#uses?.set(key, use);
    else this.#uses = undefined;
  }

  uses(): Use[] | undefined {
    return this.#uses && [[HEAD.name, [], HEAD.compute(this.#inner)], ...this.#uses.values()];
  }

  /** The front matter follows from the head, in a Markdown file. */
  get frontMatter(): Document["frontMatter"] {
    return (this.file.endsWith(".md") ? this.#inner : this.#opened()).frontMatter;
  }

  get head(): string {
    return this.#inner.head;
  }

  includes(words: string): boolean {
    const isFound = this.#inner.includes(words);
    this.#uses?.set(words, [INCLUDES.name, [words], isFound]);
    return isFound;
  }

  get text(): string {
    return this.#opened().text;
  }

  get blocks(): Document["blocks"] {
    return this.#opened().blocks;
  }

  lineAt(offset: number): number {
    return this.#reaching(offset).lineAt(offset);
  }

  offsetOfLine(line: number): number {
    const offset = this.#inner.offsetOfLine(line);
    this.#reaching(offset);
    return offset;
  }

  spanOf(range: Range): ReturnType<Document["spanOf"]> {
    return this.#reaching(Math.max(range.start, range.end)).spanOf(range);
  }

  spanOfKey(key: string): ReturnType<Document["spanOf"]> {
    return this.#reaching(0).spanOfKey(key);
  }

  toJSON(): unknown {
    return [this.file, this.text];
  }

  #reaching(offset: number): Document {
    return offset < this.frontMatter.bodyOffset ? this.#inner : this.#opened();
  }

  #opened(): Document {
    this.#uses = undefined;
    return this.#inner;
  }
}
