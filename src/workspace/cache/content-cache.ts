import type { Cache, Computation, Input, Questions } from "../../model/cache.ts";
import type { Document } from "../../model/document.ts";
import { memo, weakMemo } from "../../model/lazy.ts";
import { TextDocument } from "../../parse/document.ts";
import { digestOf } from "./digest.ts";

export type Asked = readonly [question: string, args: readonly unknown[], answer: string | undefined];

/** A result, and the answers under which it holds. A run may see one file with and without the home folder. */
export type Outcome = readonly [result: unknown, asked?: readonly Asked[]];

/** By key: a result, or the latest outcomes of work that asks questions. */
export type Entries = Map<string, unknown>;

const MOST_OUTCOMES = 4;
const LONGEST_IN_KEY = 48;
const SHORT_LIST = 4;
/** For each entry in use, so many that are not are kept too: an edit is often undone. */
const SPARE = 0.25;

function recording<Asks extends Questions>(questions: Asks, asked: Map<string, Asked>): Asks {
  const record =
    (question: string) =>
    (...args: never[]): unknown => {
      const answer = questions[question]?.(...args);
      asked.set(question + JSON.stringify(args), [question, args, JSON.stringify(answer)]);
      return answer;
    };
  return Object.fromEntries(Object.keys(questions).map((question) => [question, record(question)])) as unknown as Asks;
}

const stillHolds = ([, asked = []]: Outcome, questions: Questions): boolean =>
  asked.every(([question, args, answer]) => JSON.stringify(questions[question]?.(...(args as never[]))) === answer);

export class ContentCache implements Cache {
  #entries: Entries;
  #used: Entries = new Map();
  #added: Entries = new Map();
  #partOfText = memo(digestOf);
  readonly #documents = new Map<string, Document>();

  readonly #partOfObject = weakMemo((input: object): string =>
    input.constructor === TextDocument
      ? digestOf((input as Document).text, (input as Document).file)
      : this.#partOf(JSON.stringify(input)),
  );

  /** @param entries Oldest first. */
  constructor(entries: Entries = new Map()) {
    this.#entries = entries;
  }

  get size(): number {
    return this.#entries.size;
  }

  /** The same document while a file's text stays the same, so that its parse and its digest are kept too. */
  document(file: string, text: string): Document {
    return this.#documentOf(file, text);
  }

  #documentOf(file: string, text: string): Document {
    const known = this.#documents.get(file);
    if (known?.text === text) return known;
    const document = new TextDocument(file, text, this);
    this.#documents.set(file, document);
    return document;
  }

  /** Lets go of the documents of files that are gone. */
  keepDocuments(exists: (file: string) => boolean): void {
    for (const file of this.#documents.keys()) if (!exists(file)) this.#documents.delete(file);
  }

  of<Inputs extends readonly Input[], Result>(work: Computation<Inputs, Result>, ...given: Inputs): Result {
    const inputs = given.map(this.plain) as unknown as Inputs;
    const key = this.#keyOf(work.name, inputs);
    let result = this.#entries.get(key) as Result;
    if (result === undefined && !this.#entries.has(key)) result = this.#add(key, work.compute(...inputs));
    else this.#used.set(key, result);
    this.used(work as Computation<never, unknown>, key, given, [result]);
    return result;
  }

  asking<Asks extends Questions, Inputs extends readonly Input[], Result>(
    questions: Asks,
    work: Computation<[Asks, ...Inputs], Result>,
    ...given: Inputs
  ): Result {
    const inputs = given.map(this.plain) as unknown as Inputs;
    const key = this.#keyOf(work.name, inputs);
    const outcomes = (this.#entries.get(key) ?? []) as readonly Outcome[];
    let outcome = outcomes.find((known) => stillHolds(known, questions));
    if (outcome) this.#used.set(key, outcomes);
    else {
      const asked = new Map<string, Asked>();
      outcome = [work.compute(recording(questions, asked), ...inputs), [...asked.values()]];
      this.#add(key, [outcome, ...outcomes].slice(0, MOST_OUTCOMES));
    }
    this.used(work as Computation<never, unknown>, key, given, outcome);
    return outcome[0] as Result;
  }

  /** An input as a computation gets it. */
  protected plain(input: Input): Input {
    return input;
  }

  /** Told of every result that is handed out. */
  protected used(
    _work: Computation<never, unknown>,
    _key: string,
    _inputs: readonly Input[],
    _outcome: Outcome,
  ): void {}

  protected digestOfFile(file: string, text: string): string {
    return this.#partOfObject(this.#documentOf(file, text));
  }

  /** What has been computed since the last call. */
  takeAdded(): Entries {
    const added = this.#added;
    this.#added = new Map();
    return added;
  }

  /** Keeps what has been used since the last call, and of the rest the newest, up to `atLeast` entries in all. */
  trim(atLeast = 0): Entries {
    const room = Math.ceil(Math.max(this.#used.size * SPARE, atLeast - this.#used.size, 1));
    const unused = [...this.#entries].filter(([key]) => !this.#used.has(key));
    this.#entries = new Map([...unused.slice(-room), ...this.#used]);
    this.#used = new Map();
    this.#added = new Map();
    this.#partOfText = memo(digestOf);
    return this.#entries;
  }

  #add<T>(key: string, value: T): T {
    for (const entries of [this.#entries, this.#used, this.#added]) entries.set(key, value);
    return value;
  }

  #partOf(input: Input): string {
    // A short list is mostly made anew of items that are not.
    if (Array.isArray(input) && input.length <= SHORT_LIST) return `${this.#keyOf("[", input)} ]`;
    if (typeof input === "object" && input !== null) return `{${this.#partOfObject(input)}`;
    if (typeof input !== "string") return String(input);
    return input.length > LONGEST_IN_KEY ? `#${this.#partOfText(input)}` : `${input.length}"${input}`;
  }

  #keyOf(name: string, inputs: readonly Input[]): string {
    let key = name;
    for (const input of inputs) key += ` ${this.#partOf(input)}`;
    return key;
  }
}
