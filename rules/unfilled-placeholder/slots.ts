import { matchesOf, type Range } from "../../src/engine/rule-api.ts";

/** `{NAME}`, `{{name}}`, `[NAME]` and `<name>`. `${NAME}` is the shell's, and `[NAME](…)` a link. */
const SLOT =
  /(?<!\$)(?:\{\{ ?([A-Za-z][\w-]{2,40}) ?\}\}|\{([A-Za-z][\w-]{2,40})\}|\[([A-Z][A-Z_]{2,40})\](?!\()|<([A-Z][A-Z_]{2,40}|[a-z][a-z_]{2,40})>)/g;
/** A line that opens with a slot and says what goes in it: "- `{FILE}`: the original", or "FILE: the original". */
const ENTRY =
  /^[ \t]*(?:[-*|]|\d+\.)? *[`*]*(?:\{\{? ?[\w-]+ ?\}?\}|\[[A-Z_]+\]|<[A-Z_]+>|([A-Z][A-Z_]{2,40}))[`*]* *(?:[-—–:|=→←(]|with\b).*/gm;
/** A sentence that does the same: "Fill in `{A}` and `{B}`". */
const FILLING =
  /^.*?\b(?:fill(?:ing|ed)?|replac(?:e|ed|ing)|substitut(?:e|ed|ing)|set(?:ting)?(?= `?[{<[])|placeholders)\b(?:[^\n]|\n(?![\n#]))*/gim;

/** In such a sentence a slot may go by its bare name: "Fill in FILE and PLAN". */
const BARE_NAME = /(?<=[ `])[A-Z][A-Z_]{2,40}(?=[ `,]|\.(?!\w))/g;
/** "with `file` = the path" */
const ASSIGNED = /`([A-Za-z]\w{2,40})` = /g;

export interface Slot extends Range {
  readonly written: string;
  readonly name: string;
  /** Its brackets and the case of its name. One template's inputs share a style. */
  readonly style: string;
}

export const slotsIn = (text: string): Slot[] =>
  matchesOf(SLOT, text).flatMap((match) => {
    const { index: start, 0: written } = match;
    const name = match.slice(1).find(Boolean) as string;
    if (written.startsWith("<") && text.includes(`</${name}>`)) return [];
    const style = `${match.slice(1).findIndex(Boolean)} ${name === name.toUpperCase()}`;
    return { written, name, style, start, end: start + written.length };
  });

/** The slots that a text says how to fill. One that is listed by its bare name has no style. */
export function slotsListedIn(text: string): Pick<Slot, "name" | "written" | "style">[] {
  const named = (name: string): Pick<Slot, "name" | "written" | "style"> => ({ name, written: name, style: "" });
  const entries = matchesOf(ENTRY, text).flatMap(({ 0: line, 1: bare }) =>
    bare ? [named(bare)] : slotsIn(line).slice(0, 1),
  );
  const filled = matchesOf(FILLING, text).flatMap(([sentence]) => [
    ...slotsIn(sentence),
    ...(sentence.match(BARE_NAME) ?? []).map(named),
  ]);
  return [...entries, ...filled, ...matchesOf(ASSIGNED, text).map(([, name = ""]) => named(name))];
}
