import {
  code,
  groupBy,
  listOf,
  nearestName,
  type Problem,
  type Project,
  type Rule,
  type Site,
  spanIn,
  uniqueBy,
  usageAt,
  type WorkerText,
} from "../../src/engine/rule-api.ts";
import { type Slot, slotsIn, slotsListedIn } from "./slots.ts";

/** From here on, slots are the worker's to fill in its answer. */
const ANSWER =
  /^[ \t>]*(?:#+ |\*\*|<)?[^\n]{0,30}\b(?:output|report|response|return|result)s?\b[^\n]{0,30}(?:format|template|structure|contract|schema)|^[ \t>]*#+ (?:output|report|response|return)\b/im;
/** How far from a launch its list of slots may stand, in characters. */
const REACH = { before: 600, after: 1500 };
/** `{yes_or_no}` says itself what goes in. */
const CHOICE = /^[a-z]+_or_[a-z]+$/;
/** The launch sends the template as it is, so it fills nothing. */
const AS_IT_IS = /\b(?:unchanged|verbatim|as[- ]is|word for word)\b/i;
const SHOWN = 3;

const asWords = (text: string): string => text.toLowerCase().replace(/[_-]/g, " ");

/** The launch's own section, as far as it is near. */
function textAround({ file, line, endLine }: Site, { workspace }: Project): string {
  const document = workspace.document(file);
  if (!document) return "";
  const [from, to] = [document.offsetOfLine(line), document.offsetOfLine(endLine + 1)];
  const before = document.text.slice(Math.max(0, from - REACH.before), from);
  const after = document.text.slice(to, to + REACH.after);
  return `${before.split(/^## /m).at(-1)}${document.text.slice(from, to)}${after.split(/^## /m)[0]}`;
}

function problemIn(source: WorkerText, site: Site, project: Project): Problem | undefined {
  const { text, document, owner } = source;
  const all = slotsIn(text);
  const atLaunch = all.length > 0 ? slotsListedIn(textAround(site, project)) : [];
  const fillsNothing = atLaunch.length === 0 && source.form === "template" && AS_IT_IS.test(site.directive);
  if (atLaunch.length === 0 && !fillsNothing) return undefined;
  const parentsText = [site.file, owner?.file ?? site.file]
    .map((file) => project.workspace.document(file)?.text)
    .join("\n");
  // A template may have its own key to its slots.
  const known = new Set(
    [...atLaunch, ...slotsIn(parentsText), ...slotsListedIn(document.text)].map(({ name }) => name),
  );
  const answer = text.search(ANSWER);
  const inputs = uniqueBy(all, ({ name }) => name).filter(({ start }) => answer < 0 || start < answer);
  const isInProse = ({ start }: Slot): boolean => {
    const usage = usageAt(source.outline(), start);
    return usage !== undefined && !/^(?:json|ya?ml|bash|sh)/.test(usage.passage.block.info);
  };

  for (const [style, slots] of groupBy(inputs, (slot) => slot.style)) {
    const filled = slots.filter(({ name }) => atLaunch.some((slot) => slot.name === name));
    const spare = atLaunch.filter(
      (slot) => slot.style === style && !document.text.includes(slot.name.concat(slot.written.slice(-1))),
    );
    // "Pass it the glossary" fills `{GLOSSARY}`, unless the list has another name for it.
    const isDescribed = ({ name }: Slot): boolean => spare.length === 0 && asWords(parentsText).includes(asWords(name));
    const open = slots.filter(
      (slot) => !known.has(slot.name) && !CHOICE.test(slot.name) && !isDescribed(slot) && isInProse(slot),
    );
    const [first] = open;
    // The list must be this template's, and meant to be whole.
    const isWhole = fillsNothing
      ? first?.written.startsWith("{") && !/\b(?:fill|replac|substitut|placeholder)/i.test(parentsText)
      : open.length <= filled.length + spare.length && (filled.length > 0 || spare.length === open.length);
    if (!first || !isWhole) continue;
    const spareNames = [...new Set(spare.map(({ written }) => written))];
    const other = spareNames.length === 1 ? spareNames[0] : nearestName(first.written, spareNames);
    const names = listOf(
      open.map(({ written }) => code(written)),
      SHOWN,
    );
    return {
      ...spanIn(source, first),
      message: `The launch never fills ${names}${other ? `, and fills ${code(other)}, which the template lacks` : ""}`,
      help: other
        ? `Write ${code(other)} here, if that is the same slot.`
        : `Add ${code(first.written)} to the slots that ${site.file} fills, or write one of those here.`,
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
      const { site, document } = source;
      const problem = site && document.file !== site.file ? problemIn(source, site, project) : undefined;
      if (problem) yield problem;
    }
  },
};
