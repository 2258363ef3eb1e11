// All that one run has learnt from outside, which shows whether another would come to the same end.

import { isDeepStrictEqual } from "node:util";
import type { Computation, Input, Questions } from "../../model/cache.ts";
import type { Document } from "../../model/document.ts";
import { UnreadableFile } from "../../model/errors.ts";
import { TextDocument } from "../../parse/document.ts";
import { type Asked, ContentCache, type Outcome } from "./content-cache.ts";
import { digestOf } from "./digest.ts";
import { OWN_COMPUTATIONS, type Use, WatchedDocument } from "./watched-document.ts";

/** The outside world by name. A function called `read` gives the text of a file. */
export type Sources = Readonly<Record<string, object>>;

/** A text is given by its digest. */
type Observation = readonly [source: string, method: string, argument: string | undefined, answer: string | undefined];

export interface Trace {
  readonly observations: readonly Observation[];
  /** By digest, the texts of which the run saw no more than these results. */
  readonly uses: ReadonlyMap<string, readonly Use[]>;
}

export type AnyComputation = Computation<never, unknown>;

/** Past this many edited files a whole run is about as quick, and leaves a fresh trace. */
const MOST_EDITED = 16;

const call = (source: object | undefined, method: string, argument: string | undefined): unknown =>
  (source as Record<string, (argument?: string) => unknown>)[method]?.(argument);

const refusalOf = (error: unknown): string => {
  if (error instanceof UnreadableFile) return `refused: ${error.reason}`;
  throw error;
};

/** A cache that also takes down a trace of the run that uses it. */
export class TracingCache extends ContentCache {
  readonly #observations: Observation[] = [];
  readonly #watched = new Map<string, WatchedDocument>();
  /** How often a text was read, less how often it became a document. Any other reader has seen it all. */
  readonly #bareReads = new Map<string, number>();

  /** @param repeatable The computations on a document that `holdsStill` is given. */
  constructor(
    entries: ConstructorParameters<typeof ContentCache>[0],
    private readonly repeatable: readonly AnyComputation[],
  ) {
    super(entries);
  }

  /** The same source, with each call of these methods taken down. They take a string or nothing. */
  watching<T extends object>(name: string, source: T, methods: readonly (keyof T & string)[]): T {
    const watch = (method: string) => {
      const seen = new Set<string | undefined>();
      const note = (argument: string | undefined, answer: () => string | undefined): void => {
        if (seen.has(argument)) return;
        seen.add(argument);
        this.#observations.push([name, method, argument, answer()]);
      };
      return (argument?: string): unknown => {
        try {
          const answer = call(source, method, argument);
          if (method !== "read" || answer === undefined) note(argument, () => JSON.stringify(answer));
          else {
            const digest = this.#count(argument as string, answer as string, 1);
            note(argument, () => digest);
          }
          return answer;
        } catch (error) {
          note(argument, () => refusalOf(error));
          throw error;
        }
      };
    };
    return Object.fromEntries(methods.map((method) => [method, watch(method)])) as T;
  }

  override document(file: string, text: string): Document {
    const digest = this.#count(file, text, -1);
    const document = this.#watched.get(digest) ?? new WatchedDocument(super.document(file, text));
    this.#watched.set(digest, document);
    return document;
  }

  trace(): Trace {
    const uses = new Map<string, readonly Use[]>();
    for (const [digest, document] of this.#watched) {
      const own = this.#bareReads.get(digest) === 0 ? document.uses() : undefined;
      if (own) uses.set(digest, own);
    }
    return { observations: this.#observations, uses };
  }

  protected override plain(input: Input): Input {
    return input instanceof WatchedDocument ? input.unwatched() : input;
  }

  protected override used(work: AnyComputation, key: string, inputs: readonly Input[], outcome: Outcome): void {
    for (const input of inputs) {
      if (!(input instanceof WatchedDocument)) continue;
      const isRepeatable = input === inputs[0] && this.repeatable.includes(work);
      input.note(key, isRepeatable ? [work.name, inputs.slice(1), ...outcome] : undefined);
    }
  }

  #count(file: string, text: string, change: number): string {
    const digest = this.digestOfFile(file, text);
    this.#bareReads.set(digest, (this.#bareReads.get(digest) ?? 0) + change);
    return digest;
  }
}

class NewQuestion extends Error {}

/** Gives the answers that were given before. Nothing else that they follow from has changed. */
const answering = (asked: readonly Asked[]): Questions =>
  new Proxy(
    {},
    {
      get:
        (_, question) =>
        (...args: unknown[]) => {
          const known = asked.find((one) => one[0] === question && isDeepStrictEqual(one[1], args));
          if (!known) throw new NewQuestion();
          return known[2] === undefined ? undefined : JSON.parse(known[2]);
        },
    },
  );

function givesTheSame(
  document: Document,
  [name, inputs, result, asked]: Use,
  works: readonly AnyComputation[],
): boolean {
  const compute = works.find((work) => work.name === name)?.compute as (...inputs: unknown[]) => unknown;
  try {
    return isDeepStrictEqual(compute(...(asked ? [answering(asked)] : []), document, ...inputs), result);
  } catch (error) {
    if (error instanceof NewQuestion) return false;
    throw error;
  }
}

/** Whether a run would now see just what the traced one saw: each answer is the same, or an edit changes no result. */
export function holdsStill(
  { observations, uses }: Trace,
  sources: Sources,
  repeatable: readonly AnyComputation[],
): boolean {
  const edited: [Document, readonly Use[]][] = [];
  const isTheSame = observations.every(([name, method, argument, before]) => {
    if (!sources[name]) return false;
    try {
      const answer = call(sources[name], method, argument);
      if (method !== "read" || answer === undefined) return JSON.stringify(answer) === before;
      if (digestOf(answer as string, argument) === before) return true;
      const own = before === undefined ? undefined : uses.get(before);
      return own && edited.push([new TextDocument(argument as string, answer as string), own]) <= MOST_EDITED;
    } catch (error) {
      return refusalOf(error) === before;
    }
  });
  const works = [...OWN_COMPUTATIONS, ...repeatable];
  return isTheSame && edited.every(([document, own]) => own.every((use) => givesTheSame(document, use, works)));
}
