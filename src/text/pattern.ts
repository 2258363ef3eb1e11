// A sentence's shape has one character for the tag of each word, so that a grammar can be written as patterns.
import { lazy, memo } from "../model/lazy.ts";

export interface Tagged {
  readonly tag: string;
}

export interface Notation {
  readonly tags: readonly string[];
  /** A name for several tags, which may also stand inside `[…]`. One that is a tag's own name widens that tag. */
  readonly sets?: Readonly<Record<string, string>>;
  /** A name for part of a pattern. */
  readonly parts?: Readonly<Record<string, string>>;
}

/** Past ASCII, so that no code means anything in a regular expression. The first 128 tags take one byte each. */
const FIRST_CODE = 0x80;
const NAME = /[A-Z]+/g;
const CUE = /<([A-Z ]+)>/g;

/**
 * Regular expressions over shapes. They are written with tag names, and their spaces mean nothing. `<A B>` is `[A B]`,
 * and also marks a cue: the pattern cannot match without one of its cues, so a prefilter can be derived from them.
 */
export function createPatterns({ tags, sets = {}, parts = {} }: Notation) {
  const codes = lazy(() => new Map(tags.map((tag, index) => [tag, String.fromCharCode(FIRST_CODE + index)])));
  const tagsOf = (name: string): string[] =>
    sets[name]?.split(" ").flatMap((inner) => (inner === name ? name : tagsOf(inner))) ?? [name];
  const codesOf = memo((name: string): string =>
    tagsOf(name)
      .map((tag) => {
        const code = codes().get(tag);
        if (code === undefined) throw new Error(`A pattern names the unknown tag ${tag}`);
        return code;
      })
      .join(""),
  );
  const compile = memo((source: string): string =>
    source.replace(CUE, "[$1]").replace(/\[[^\]]*\]|[A-Z]+/g, (found) => {
      if (found.startsWith("[")) return found.replace(NAME, codesOf);
      const part = parts[found];
      return part === undefined ? `[${codesOf(found)}]` : `(?:${compile(part)})`;
    }),
  );
  const regExpOf = memo((source: string) => new RegExp(compile(source).replace(/[ \n]/g, ""), "g"));
  const shapeOf = (words: readonly Tagged[]): string => words.map(({ tag }) => codes().get(tag)).join("");

  function find(source: string, shape: string, from = 0): RegExpExecArray | null {
    const pattern = regExpOf(source);
    pattern.lastIndex = from;
    return pattern.exec(shape);
  }

  return {
    shapeOf,
    find,
    has: (source: string, shape: string): boolean => find(source, shape) !== null,
    /** The part of a shape that a pattern matches; empty if it does not. */
    part: (source: string, shape: string): string => find(source, shape)?.[0] ?? "",
    /** Whether a word has this tag, or one of this set. */
    is: (name: string, word: Tagged | undefined): boolean =>
      word !== undefined && codesOf(name).includes(codes().get(word.tag) as string),
    /** The tags that a pattern marks as its cues. */
    cuesOf: memo((source: string): string[] =>
      Array.from(source.matchAll(CUE), ([, names = ""]) => names.split(" ").flatMap(tagsOf)).flat(),
    ),
  };
}
