import {
  code,
  groupBy,
  listOf,
  matchesOf,
  nearestName,
  type Problem,
  type Project,
  type Range,
  type Rule,
  spanIn,
  uniqueBy,
  usageAt,
  type WorkerText,
} from "../../src/engine/rule-api.ts";

/** `{NAME}`, `{{name}}`, `[NAME]` and `<NAME>`. `${NAME}` is the shell's, and `[NAME](…)` a link. */
const SLOT =
  /(?<!\$)(?:\{\{ ?([A-Za-z][\w-]{2,40}) ?\}\}|\{([A-Za-z][\w-]{2,40})\}|\[([A-Z][A-Z0-9_]{2,40})\](?!\()|<([A-Z][A-Z0-9_]{2,40})>)/g;
/** From here on, slots are the worker's to fill in its answer. */
const ANSWER =
  /^[ \t>]*(?:#+ |\*\*|<)?[^\n]{0,30}\b(?:output|report|response|return|result)s?\b[^\n]{0,30}(?:format|template|structure|contract|schema)|^[ \t>]*#+ (?:output|report|response|return)\b/im;
const FEWEST_FILLED = 2;

interface Slot extends Range {
  readonly written: string;
  readonly name: string;
  /** Its brackets and the case of its name. One template's inputs share a style. */
  readonly style: string;
}

const slotsIn = (text: string): Slot[] =>
  matchesOf(SLOT, text).map((match) => {
    const { index: start, 0: written } = match;
    const name = match.slice(1).find(Boolean) as string;
    const style = `${match.slice(1).findIndex(Boolean)} ${name === name.toUpperCase()}`;
    return { written, name, style, start, end: start + written.length };
  });

/** The texts in which the parent may be told what to put in: the launch's file, its host, and a template's own notes. */
function instructionsFor({ document, site, owner, start, text }: WorkerText, { workspace }: Project): string {
  const files = new Set([site?.file, owner?.file].filter((file) => file !== undefined && file !== document.file));
  const legend = document.text.match(/^[ \t]*(?:[-*|]) *[`*]*[{[<]+[\w-]+[}\]>]+[`*]* *[-—–:|=].*/gm) ?? [];
  const notes =
    start > document.frontMatter.bodyOffset + 1
      ? document.text.slice(0, start) + document.text.slice(start + text.length * 1.2)
      : "";
  return [...[...files].map((file) => workspace.document(file as string)?.text ?? ""), ...legend, notes].join("\n");
}

function problemIn(source: WorkerText, project: Project): Problem | undefined {
  const { text, site } = source;
  const all = slotsIn(text);
  if (all.length === 0 || !site) return undefined;
  const instructions = instructionsFor(source, project);
  const named = slotsIn(instructions);
  const isListed = ({ name }: Slot): boolean =>
    named.some((slot) => slot.name === name) ||
    (name === name.toUpperCase() && new RegExp(`\\b${name}\\b`).test(instructions));
  const plain = instructions.toLowerCase().replace(/[_-]/g, " ");
  const isDescribed = ({ name }: Slot): boolean => plain.includes(name.toLowerCase().replace(/[_-]/g, " "));
  const answer = text.search(ANSWER);
  const inputs = uniqueBy(all, ({ name }) => name).filter(({ start }) => answer < 0 || start < answer);
  for (const slots of groupBy(inputs, ({ style }) => style).values()) {
    const filled = slots.filter(isListed);
    const spare = named.filter(
      ({ name, style }) => style === slots[0]?.style && !all.some((slot) => slot.name === name),
    );
    const open = slots.filter((slot) => !isListed(slot) && !isDescribed(slot) && usageAt(source.outline(), slot.start));
    // Only a launch that lists its slots shows that one is missing.
    if (open.length === 0 || filled.length + Math.min(1, spare.length) < FEWEST_FILLED || open.length > filled.length)
      continue;
    const [first] = open as [Slot];
    const other = nearestName(
      first.written,
      spare.map(({ written }) => written),
    );
    return {
      ...spanIn(source, first),
      message: `${site.file} never fills ${listOf(
        open.map(({ written }) => code(written)),
        3,
      )}${other ? `, but it fills ${code(other)}` : ""}`,
      help: other
        ? `Write ${code(other)} here, if that is the same slot.`
        : `Add ${code(first.written)} to the slots that the launch fills, or write one of those here.`,
      key: first.name,
      related: [{ file: site.file, line: site.line, endLine: site.endLine, label: "the launch" }],
    };
  }
  return undefined;
}

export const unfilledPlaceholder: Rule = {
  id: "unfilled-placeholder",
  summary: "a slot in a template that its launch never fills",
  severity: "warning",
  *check(project) {
    for (const source of project.workerTexts()) {
      const problem = source.site && source.document.file !== source.site.file ? problemIn(source, project) : undefined;
      if (problem) yield problem;
    }
  },
};
