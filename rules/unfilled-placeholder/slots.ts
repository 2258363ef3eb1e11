import { matchesOf, type Range } from "../../src/engine/rule-api.ts";

/** `{NAME}`, `{{name}}`, `[NAME]` and `<NAME>`. `${NAME}` is the shell's, and `[NAME](…)` a link. */
const SLOT =
  /(?<!\$)(?:\{\{ ?([A-Za-z][\w-]{2,40}) ?\}\}|\{([A-Za-z][\w-]{2,40})\}|\[([A-Z][A-Z_]{2,40})\](?!\()|<([A-Z][A-Z_]{2,40})>)/g;
/** A line that opens with a slot and says what goes in it: "- `{FILE}`: the original", or "FILE: the original". */
const ENTRY =
  /^[ \t]*(?:[-*|]|\d+\.)? *[`*]*(?:\{\{? ?[\w-]+ ?\}?\}|\[[A-Z_]+\]|<[A-Z_]+>|([A-Z][A-Z_]{2,40}))[`*]* *(?:[-—–:|=→←(]|with\b).*/gm;
/** A sentence that does the same: "Fill in `{A}` and `{B}`". */
const FILLING =
  /^.*?\b(?:fill(?:ing|ed)?|replac(?:e|ed|ing)|substitut(?:e|ed|ing)|placeholders)\b(?:[^\n]|\n(?![\n#]))*/gim;

export interface Slot extends Range {
  readonly written: string;
  readonly name: string;
  /** Its brackets and the case of its name. One template's inputs share a style. */
  readonly style: string;
}

export const slotsIn = (text: string): Slot[] =>
  matchesOf(SLOT, text).map((match) => {
    const { index: start, 0: written } = match;
    const name = match.slice(1).find(Boolean) as string;
    const style = `${match.slice(1).findIndex(Boolean)} ${name === name.toUpperCase()}`;
    return { written, name, style, start, end: start + written.length };
  });

/** The slots that a text says how to fill. One that is listed by its bare name has no style. */
export function slotsListedIn(text: string): Pick<Slot, "name" | "written" | "style">[] {
  const entries = matchesOf(ENTRY, text).flatMap(({ 0: line, 1: bare }) =>
    bare ? [{ name: bare, written: bare, style: "" }] : slotsIn(line).slice(0, 1),
  );
  return [...entries, ...matchesOf(FILLING, text).flatMap(([sentence]) => slotsIn(sentence))];
}
