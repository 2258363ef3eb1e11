import { captures } from "../harness/model-request.ts";

/** Gives out a line of text for each thing, by which it is known again in a request, whatever the harness. */
export class Marks<T> {
  readonly #numbers = new Map<T, number>();

  constructor(private readonly word: string) {}

  for(thing: T): string {
    if (!this.#numbers.has(thing)) this.#numbers.set(thing, this.#numbers.size);
    return `[briefcheck ${this.word} ${this.#numbers.get(thing)}]`;
  }

  foundIn(text: string): T[] {
    const found = new Set(captures(text, new RegExp(`\\[briefcheck ${this.word} (\\d+)\\]`, "g")).map(Number));
    return [...this.#numbers].filter(([, number]) => found.has(number)).map(([thing]) => thing);
  }
}
