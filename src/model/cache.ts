import type { Document } from "./document.ts";

/** What JSON can hold. An object is never changed once it has been an input. */
export type Input = Document | string | number | boolean | null | undefined | object;

/** The only way in which a computation sees the project. Arguments and answers are what JSON can hold. */
export type Questions = Readonly<Record<string, (...args: never[]) => unknown>>;

/**
 * Work whose result follows from its inputs and from the answers to its questions. Define it at the top of a module,
 * where it can see nothing else. The result is plain data, which nobody changes.
 */
export interface Computation<Inputs extends readonly Input[], Result> {
  /** Unique in the program. */
  readonly name: string;
  readonly compute: (...inputs: Inputs) => Result;
}

export const computation = <Inputs extends readonly Input[], Result>(
  name: string,
  compute: (...inputs: Inputs) => Result,
): Computation<Inputs, Result> => ({ name, compute });

/** Results by the content of their inputs. Nothing is ever invalidated: other content has another key. */
export interface Cache {
  of<Inputs extends readonly Input[], Result>(work: Computation<Inputs, Result>, ...inputs: Inputs): Result;
  /** Records what the work asks, and uses its result again only if each question still has the same answer. */
  asking<Asks extends Questions, Inputs extends readonly Input[], Result>(
    questions: Asks,
    work: Computation<[Asks, ...Inputs], Result>,
    ...inputs: Inputs
  ): Result;
}

export const NO_CACHE: Cache = {
  of: ({ compute }, ...inputs) => compute(...inputs),
  asking: (questions, { compute }, ...inputs) => compute(questions, ...inputs),
};
