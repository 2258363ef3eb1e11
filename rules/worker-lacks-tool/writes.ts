import { code, matchesOf, type Usage, type Wording } from "../../src/engine/rule-api.ts";
import { type Demand, inProse, strengthOf } from "./demands.ts";

const WRITING =
  /\b(?:(?:[Ww]rite|[Ss]ave|[Aa]ppend|[Pp]ersist)s?|WRITE|[Cc]reate|[Uu]pdate|[Ee]dit|[Ss]tore|[Rr]ecord|[Gg]enerate|[Oo]utput|[Pp]ut)\b/g;
const FOREIGN_WRITING =
  /保存|書き(?:込|出)|写入|寫入|저장|[Сс]охрани|[Зз]апиши|\b(?:[Ss]alva|[Ss]crivi|[Zz]apisz|[Ss]chreibe|[Ss]peichere|[Ee]scribe|[Gg]uarda|[Ee]screva|[Ss]alve|[Ee]nregistre)|[Éé]cris/g;
/** A file, a folder, or the name of a slot for one. */
const FILE =
  /^[^\s(]*[\w>}\]]\.(?:md|json|jsonl|ya?ml|txt|csv|html|log|toml|xml|sql|[jt]sx?|py|go|rs|sh)$|^[\w.${}<>-]+\/[^\s]*\/$|^\W*\w+(?:_path|_PATH|Path|_file|_FILE|File|_dir|Dir)\W*$/;
/** Spares the parse of a section whose sentence has nothing like a file in it. */
const MAY_HAVE_TARGET =
  /^(?:[^.\n]|\.(?=\S)|\n(?=[ \t]*[a-z`]))*?(?:\.[a-z]{2,5}\b|\/`|\bto (?:\w+ ){0,3}(?:file|disk|path)\b|\w(?:_path|_PATH|Path|_file|_FILE|File|_dir|Dir)\b)/;
const TARGET_REACH = 200;
const INTO = /^(?:to|into|at|under)$/;
const FILLER = /^(?:the|a|an|your|new|named|called|given|provided|specified|output|report|markdown|json)$/;
/** These verbs mean a file only where one is their target. */
const NEEDS_TARGET = /^(?:generate|output|put)$/;

/** The file that a verb of writing has as its object or its target. */
function targetOf({ sentence, at }: Usage, verb: string): string | undefined {
  const rest = sentence.tokens.slice(at + 1, sentence.clauseOf(at).to).filter(({ word }) => !FILLER.test(word));
  const isSaving = /^(?:write|save|append|persist)/.test(verb);
  const target = rest.find(({ text, word }, number) => {
    const [before, earlier] = [rest[number - 1]?.word, rest[number - 2]?.word];
    if (/^(?:file|disk|path)$/.test(word)) return before === "to" || (isSaving && earlier === "to");
    const isObject = (before === undefined || before === "file" || before === "as") && !NEEDS_TARGET.test(verb);
    // "The results in x" says where they go, and "a report as described in x" where to look.
    const isPlace = before === "in" && number <= 2 && !/ed$|ly$|^(?:as|format|template)$/.test(earlier ?? "");
    return FILE.test(text) && !/^[A-Z]\w+\.js$/.test(text) && (isObject || isPlace || INTO.test(before ?? ""));
  });
  return target && (FILE.test(target.text) ? code(target.text) : "a file");
}

/** "You write the plan to…", or "Writes `plan.md`" in a list of what the worker does. */
function isSaidOfReader({ sentence: { tokens }, at }: Usage, verb: string): boolean {
  const before = tokens.slice(0, at).filter(({ kind }) => kind !== "mark");
  return before.map(({ word }) => word).join(" ") === (verb.endsWith("s") ? "" : "you");
}

/** The files that a text tells its reader to write. */
export function* writesIn(source: Wording): Iterable<Demand> {
  for (const { index: start, 0: written } of matchesOf(WRITING, source.text)) {
    if (!MAY_HAVE_TARGET.test(source.text.slice(start, start + TARGET_REACH))) continue;
    const verb = written.toLowerCase();
    const usage = inProse(source, start);
    const isMeant = usage && (usage.verb === verb || (source.form === "agent-body" && isSaidOfReader(usage, verb)));
    const target = isMeant ? targetOf(usage, verb) : undefined;
    if (usage && target)
      yield { start, end: start + verb.length, what: `write ${target}`, strength: strengthOf(usage) };
  }
  for (const { index: start, 0: verb } of matchesOf(FOREIGN_WRITING, source.text)) {
    const file = inProse(source, start)?.sentence.tokens.find(({ kind, text }) => kind === "code" && FILE.test(text));
    if (file) yield { start, end: start + verb.length, what: `write ${code(file.text)}`, strength: "likely" };
  }
}
