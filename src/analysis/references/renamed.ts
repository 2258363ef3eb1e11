// The uses of a name that git shows a skill or agent to have lost.
import { groupBy } from "../../model/collections.ts";
import { bareName, type Definition } from "../../model/definition.ts";
import type { Document } from "../../model/document.ts";
import { baseName, childOf, folderOf, isWithin, resolvePath } from "../../model/paths.ts";
import type { FormerName } from "../../model/rename.ts";
import type { Workspace } from "../../model/workspace.ts";
import { isA } from "../../text/lexicon.ts";
import type { KnownNames } from "./known.ts";
import { isManual } from "./material.ts";
import { isNeeded, mayLack } from "./missing.ts";
import { isPlainWord, kindOf, nameKey } from "./names.ts";
import { type DanglingReference, rewrite } from "./reference.ts";
import { createNameFinder, frontMatterNames } from "./scan.ts";
import {
  isInvoked,
  isLookedUp,
  isVariable,
  MOST_USES,
  pathAround,
  type Spelling,
  spellingAt,
  spellingsOf,
} from "./spellings.ts";
import { isIllustrated, proseOf, tellsHistory, type Usage, usageAt } from "./usage.ts";
import { means } from "./vocabulary.ts";

/** One spelling that a rename or a removal made stale. */
export interface OldName extends FormerName {
  /** Undefined if it was removed. */
  readonly target?: Definition;
  /** Something else still has the name, so a use must say which kind it means. */
  readonly isShared: boolean;
}

/** A skill is often named after the package that it is about. */
const isNamedAfterPackage = ({ document: { text } }: Definition, name: string): boolean =>
  spellingsOf(text, name).some(({ start }) =>
    /\b(?:(?:npm|pip|brew|cargo|gem) (?:i|install|add)|npx|import|require)\W+(?:@[\w-]+\/)?$/.test(
      text.slice(Math.max(0, start - 60), start),
    ),
  );

/** Follows chains of renames to a definition that exists. A name that is back in use is not stale. */
export function oldNames(renames: readonly FormerName[], known: KnownNames): OldName[] {
  const { named, prefixes } = known;
  const holders = (name: string, kind: FormerName["kind"]): Definition[] =>
    named(name, kind).filter(({ origin }) => origin === "project");
  const next = new Map(renames.map(({ kind, from, to }) => [`${kind} ${from}`, to]));

  return renames.flatMap((former): OldName[] => {
    const { kind, from } = former;
    let { to } = former;
    for (let steps = 0; to !== undefined && holders(to, kind).length === 0 && steps < renames.length; steps++) {
      to = next.get(`${kind} ${to}`);
    }
    const [target] = to === undefined ? [] : holders(to, kind);
    if (to === undefined || !target) {
      if (named(from).length > 0 || known.answers(from, kind, false)) return [];
      return [from, ...[...prefixes].map((plugin) => `${plugin}:${from}`)].map((old) => ({
        ...former,
        from: old,
        to: undefined,
        isShared: false,
      }));
    }
    if (nameKey(target.name) === nameKey(from) || bareName(to) === from) return [];
    const pairs: [string, string][] = [[from, to]];
    const prefix = target.plugin && `${target.plugin.name}:`;
    if (prefix && !from.startsWith(prefix)) pairs.push([prefix + from, to.startsWith(prefix) ? to : prefix + to]);
    if (from.includes(":")) pairs.push([from.replaceAll(":", "-"), to.replaceAll(":", "-")]);
    const isRival = (found: Definition): boolean =>
      found !== target && !(former.despiteNamesakes && kindOf(found) === kind);
    return pairs
      .filter(([old]) => !holders(old, kind).some(isRival))
      .map(([old, now]) => {
        const isShared = prefixes.has(old) || isNamedAfterPackage(target, old) || named(old).some(isRival);
        return { ...former, from: old, to: now, target, isShared };
      });
  });
}

/** A skill's folder, or the one file of anything else. */
export const homeOf = (file: string): string => (baseName(file) === "SKILL.md" ? folderOf(file) : file);

/** What stands for a definition in a path. */
export const segmentOf = (file: string): string => baseName(homeOf(file)).replace(/\..*/, "");

/** Whether a place means the old skill or agent. "maybe" is reported, and never rewritten. */
type Reading = "surely" | "maybe" | "no";

const ROOT_VARIABLE = /^(?:@|\$?\{?[A-Z_]+\}?\/)/;

/** A path surely means it if it led into the old place, and with the new name leads to something in the new one. */
function readPath({ files }: Workspace, document: Document, spelling: Spelling, old: OldName): Reading {
  const { head, tail, start } = pathAround(document.text, spelling);
  const { target } = old;
  if (head.includes("://") || head.endsWith("$")) return "no";
  const folder = folderOf(document.file);
  const isLink = document.text.endsWith("](", start);
  if (head.startsWith("/") && !isLink) return "no";
  const bases =
    isLink && !head.startsWith("/") ? [folder] : [folder, "", folderOf(folder), target?.plugin?.folder ?? ""];
  const ends = (segment: string): string[] =>
    bases.flatMap((base) => resolvePath(base, head.replace(ROOT_VARIABLE, "") + segment + tail) ?? []);
  if (ends(spelling.name).some((path) => files.kind(path))) return "no";
  if (!target)
    return old.file &&
      (isLink || head !== "") &&
      ends(spelling.name).some((path) => isWithin(homeOf(old.file as string), path))
      ? "surely"
      : "no";

  const segment = segmentOf(target.file);
  const homes = target.placements.map(({ file }) => homeOf(file));
  const arrives = ends(segment).some((path) => files.kind(path) && homes.some((home) => isWithin(home, path)));
  // A bare `name/` may as well be a folder that the skill writes to.
  if (arrives) return isLink || tail.length > 1 || head.replace(/^\.\//, "") !== "" ? "surely" : "no";
  // An installed copy, which follows when it is installed again; or a move to another folder as well.
  const isInstalled = /^(?:(?:~|\$HOME)\/)?\.[a-z]+\/(?:skill|agent|command)s\/$/.test(head);
  const wasOld =
    old.file !== undefined && ends(spelling.name).some((path) => isWithin(homeOf(old.file as string), path));
  const isThere = files.kind(childOf(folderOf(homeOf(target.file)), segment) + tail.replace(/\/$/, "")) !== undefined;
  return isThere && (isInstalled || (wasOld && (isLink || head !== ""))) ? "maybe" : "no";
}

const SPEAKS_OF_SKILLS = /\b(?:skill|agent|command)s?\b/i;

/** `/name` is also how routes, mount points and other programs' commands are written. */
function readCommand({ name, noun }: Spelling, usage: Usage): Reading {
  const { governor, stance } = usage;
  if (noun !== undefined || governor === "run" || governor === "invoke") return "surely";
  // What follows a colon or a dash says what the command does, which may well be about pages.
  if (
    means("place", proseOf(usage).replace(/(?<=@.*) [:—|] .*/, "")) ||
    /^(?:at|under|into|open|get|post)$/.test(governor ?? "")
  )
    return "no";
  if (stance === "orders" || means("use", governor) || /^(?:see|try|type|)$/.test(governor ?? ""))
    return means("place", usage.frame.toLowerCase()) ? "maybe" : "surely";
  const isObjectOfOtherVerb = isA("verb", governor) || usage.sentence.clauseOf(usage.at).verb === usage.at - 1;
  return (isPlainWord(name) && !SPEAKS_OF_SKILLS.test(usage.sentence.text)) || isObjectOfOtherVerb ? "maybe" : "surely";
}

function readName(text: string, spelling: Spelling, usage: Usage, { kind, isShared }: OldName): Reading {
  const { name, form, noun, start } = spelling;
  const { sentence, at, stance } = usage;
  if (noun !== undefined && noun !== kind) return "no";
  if (isLookedUp(spelling)) return "surely";
  if (form === "slash" || form === "dollar") {
    return kind === "agent" || (form === "dollar" && isVariable(text, spelling)) ? "no" : readCommand(spelling, usage);
  }
  const isPlain = isPlainWord(name);
  // "the debugging skill" may only describe it.
  if (form === "bare" && isPlain)
    return noun === undefined || !/^(?:the)$/.test(sentence.tokens[at - 1]?.word ?? "")
      ? "no"
      : stance === "cites"
        ? "maybe"
        : "surely";
  if (noun !== undefined || name.includes(":") || isInvoked(text, spelling) || text.endsWith("@agent-", start))
    return "surely";
  const next = sentence.tokens[at + 1];
  if (isPlain || isShared || means("otherNoun", next?.word) || means("otherNoun", sentence.tokens[at - 1]?.word))
    return "no";
  if (form !== "bare" || text[start - 1] === "`" || text[start - 1] === "[") return usage.isFenced ? "maybe" : "surely";
  // With no marks, "error-handling" may be an adjective.
  const qualifiesNoun =
    next?.kind === "word" &&
    !(["auxiliary", "preposition", "and", "or", "adverb"] as const).some((part) => isA(part, next.word)) &&
    !means("thing", next.word);
  const isLong = kind === "agent" || /[-_].*[-_]/.test(name);
  const speaksOfSkills = SPEAKS_OF_SKILLS.test(`${sentence.text} ${usage.governor === undefined ? usage.frame : ""}`);
  if (qualifiesNoun && !isLong) return speaksOfSkills ? "maybe" : "no";
  return !usage.isFenced && (isLong || speaksOfSkills || means("use", usage.governor)) ? "surely" : "maybe";
}

/** The text of a link means what its target does. */
function readLinkText(workspace: Workspace, document: Document, { end }: Spelling, old: OldName): Reading | undefined {
  const link = /^[`*]*\]\([^)]*/.exec(document.text.slice(end, end + 300))?.[0];
  if (link === undefined || link.includes("://")) return link === undefined ? undefined : "no";
  const name = bareName(old.from);
  const start = end + link.lastIndexOf(name);
  const inTarget = link.includes(name) ? spellingAt(document.text, start, start + name.length) : undefined;
  return inTarget && readPath(workspace, document, inTarget, old) === "surely" ? "surely" : undefined;
}

function staleUses(workspace: Workspace, known: KnownNames, document: Document, old: OldName): DanglingReference[] {
  const { text, file } = document;
  const { kind, from, to, target } = old;
  const definition = workspace.definedIn(file);
  const fields = frontMatterNames(definition);
  return spellingsOf(text, from, target ? undefined : MOST_USES).flatMap((found): DanglingReference[] => {
    const spelling = fields.find(({ start }) => start === found.start) ?? found;
    const isPath = spelling.form === "path";
    const pathReading = isPath ? readPath(workspace, document, spelling, old) : undefined;
    // What was removed may have been named after something that is still there.
    const isUnmarked = spelling.form === "bare" && spelling.noun === undefined && !from.includes(":");
    if (pathReading === "no" || (isUnmarked && (!target || isPlainWord(from)) && !isInvoked(text, spelling))) return [];
    const usage = usageAt(document, spelling);
    const reading =
      pathReading ?? readLinkText(workspace, document, spelling, old) ?? readName(text, spelling, usage, old);
    // A sentence that gives both names tells of the change.
    const givesBoth =
      to !== undefined &&
      !isPath &&
      spellingsOf(usage.sentence.text, to).some(({ form }) => form !== "path" && (form !== "bare" || !isPlainWord(to)));
    const isNote =
      !isLookedUp(spelling) &&
      !text.endsWith("](", pathAround(text, spelling).start) &&
      (tellsHistory(usage) || givesBoth);
    if (reading === "no" || isNote) return [];
    const place = { ...document.spanOf(spelling), kind, name: from, isLookedUp: isLookedUp(spelling) };
    const isForeign =
      !isLookedUp(spelling) &&
      !isPath &&
      /\b(?:upstream|vendor|third-party|external|their|https?)\b|\w's (?:own )?@/.test(proseOf(usage));

    if (target && to !== undefined) {
      const renamedTo = isPath ? segmentOf(target.file) : to;
      const doubt = old.isGuess
        ? `\`${target.name}\` only resembles \`${from}\`, and may be something else`
        : reading === "maybe" || isForeign
          ? `this may not mean the project's ${kind}`
          : undefined;
      if (renamedTo === from) return [];
      const fix = rewrite(document, spelling, renamedTo, doubt);
      return [
        {
          ...place,
          renamedTo,
          successor: target.name,
          fix,
          owner: "project",
          isNeeded: reading === "surely" && !isForeign,
        },
      ];
    }
    // Nothing is to be mended in a ban or a sample.
    if (reading === "maybe" || usage.stance === "bans" || usage.section === "comment" || isIllustrated(usage))
      return [];
    if (isManual(file, definition !== undefined, usage)) return [];
    const use = { document, spelling: { ...spelling, noun: kind }, usage };
    // A whole group that is gone has mostly moved to a plugin.
    const hasMoved = isForeign || means("foreign", proseOf(usage)) || (from.includes(":") && !known.hasOwnPrefix(from));
    return [
      {
        ...place,
        wasRemoved: true,
        owner: hasMoved ? "unknown" : "project",
        isNeeded: isNeeded(use, !hasMoved) && !mayLack(use),
      },
    ];
  });
}

/** Every use of an old name in some documents. A long history has hundreds of names, so they share one pass. */
export function findStaleNames(
  workspace: Workspace,
  known: KnownNames,
  documents: readonly Document[],
  old: readonly OldName[],
): DanglingReference[] {
  const byKey = groupBy(old, ({ from }) => nameKey(from));
  const namesIn = createNameFinder(byKey.keys(), nameKey);
  const found = documents.flatMap((document) =>
    [...new Set([...namesIn(document.text)].map(nameKey))]
      .flatMap((key) => byKey.get(key) ?? [])
      .flatMap((name) => staleUses(workspace, known, document, name)),
  );
  // One line that says where a removed name has gone holds for all its uses.
  const moved = new Set(found.flatMap(({ name, owner }) => (owner === "unknown" ? name : [])));
  return found.map((use) => (moved.has(use.name) ? { ...use, owner: "unknown" } : use));
}
