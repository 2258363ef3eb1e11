// Names that are written as references, and that nothing answers to.
import { computation } from "../../model/cache.ts";
import { groupBy } from "../../model/collections.ts";
import { bareName } from "../../model/definition.ts";
import type { Document } from "../../model/document.ts";
import { lazy, memo } from "../../model/lazy.ts";
import { baseName, folderOf, isWithin, resolvePath } from "../../model/paths.ts";
import type { MissingTarget } from "../../model/site.ts";
import type { Span } from "../../model/span.ts";
import type { Workspace } from "../../model/workspace.ts";
import type { KnownNames } from "./known.ts";
import { isBackground, isManual, isSampleName } from "./material.ts";
import { isPlainWord, isStandIn, type Kind, prefixOf } from "./names.ts";
import { dependsOn, usesPlugins } from "./plugins.ts";
import type { DanglingReference } from "./reference.ts";
import { frontMatterNames, type Setting, scanNames } from "./scan.ts";
import { isInvoked, isLiteral, isLookedUp, pathAround, type Spelling, spellingAt } from "./spellings.ts";
import { isIllustrated, proseOf, tellsHistory, type Usage, usageAt } from "./usage.ts";
import { means } from "./vocabulary.ts";

interface Use {
  readonly document: Document;
  readonly spelling: Spelling;
  readonly usage: Usage;
  /** Its prefix is none of the project's, and one of the project's plugins has the name after the colon. */
  readonly isUnderOtherPrefix?: boolean;
}

/** "Run `build:docs`" names a script. */
const LOADS = /^(?:use|load|invoke|follow)$/;

/** "the domain-specific skill" describes one. */
const ADJECTIVE =
  /-(?:specific|level|based|related|only|facing|scoped|class|in|up|like|side|party|ready|wide|[a-z]+ed|running|matching)$/;
/** What lies in a harness's own folder is installed with all that it needs. */
const INSTALLED = /^\.[a-z]+\/(?:skill|agent|command|prompt)s?\//;
const SHIPPED_PATH = /^(?:\.\.?\/|\$\{CLAUDE_PLUGIN_ROOT\}\/skills\/)/;
/** A missing name is reported once in a file, at the worst of its first uses. */
const USES_READ = 20;
const FALLBACK_REACH = 300;

/** Whether the reader is meant to look for a skill or agent of this name. */
function isReference({ document: { text }, spelling, usage, isUnderOtherPrefix }: Use, hasOwnPrefix: boolean): boolean {
  const { name, form, noun, start } = spelling;
  const { stance, section, sentence, at } = usage;
  if (form === "field") return true;
  if (stance === "bans" || section === "ban" || section === "comment" || isIllustrated(usage)) return false;
  // In code, `Skill(step)` passes a variable.
  if (isLookedUp(spelling))
    return isLiteral(text, spelling) && !(usage.isFenced && isPlainWord(name) && text[start - 1] === "(");
  if (tellsHistory(usage)) return false;
  if (form === "launch") return true;
  if (usage.isFenced) return false;
  const isAsked = stance !== "cites";
  if (form === "path") {
    const { head, tail, start } = pathAround(text, spelling);
    if (tail !== "/SKILL.md" || head.includes("://")) return false;
    return (
      text.endsWith("](", start) ||
      head.endsWith("PLUGIN_ROOT}/skills/") ||
      (isAsked && /(?:skills|\.\.)\/$/.test(head))
    );
  }
  if (isUnderOtherPrefix && LOADS.test(usage.governor ?? "")) return isAsked;
  if (isUnderOtherPrefix && noun === undefined && form !== "slash") return false;
  if (hasOwnPrefix) {
    if (noun !== undefined || form === "slash") return true;
    // A plugin also puts its prefix on MCP tools, labels and events.
    if (name.includes("_") || usage.governor === "as" || means("tag", proseOf(usage)) || text.endsWith("<!-- ", start))
      return false;
    const isAmongSkills = /\b(?:skill|(?:sub)?agent|command|related|see also)s?\b/i.test(
      `${usage.frame} ${sentence.text}`,
    );
    return (
      isInvoked(text, spelling) ||
      (form === "bare"
        ? name.includes("-") && isAmongSkills
        : (isAmongSkills && usage.governor === undefined) || isAsked)
    );
  }
  if (form === "slash" || form === "dollar") {
    return (
      isAsked && (noun === "skill" || !(isPlainWord(name) || name.includes("_") || means("place", proseOf(usage))))
    );
  }
  // "the house-style skills" is a kind of skill, and "only **active** skills" stresses an adjective.
  const hasArticle = sentence.tokens[at - 1]?.word === "the";
  if (
    noun === undefined ||
    (form !== "code" &&
      (ADJECTIVE.test(name) || /^(?:sub-?)?(?:skill|agent)s$/.test(sentence.tokens[at + 1]?.word ?? "")))
  )
    return false;
  if (!hasArticle && (form === "bare" || (form === "bold" && isPlainWord(name)))) return false;
  return isAsked || (form === "code" && hasArticle && !isPlainWord(name) && text[start - 1] === "`");
}

/** The text says what to do without it. */
export const mayLack = ({ document: { text }, spelling: { start, end, form }, usage }: Use): boolean =>
  form !== "field" &&
  (means("mayLack", `${usage.frame}\n${usage.sentence.text}`) ||
    text
      .slice(Math.max(0, start - FALLBACK_REACH), end + FALLBACK_REACH)
      .split(/(?<=\.)\s|\n/)
      .some((line) => /skill|agent|plugin/i.test(line) && means("mayLack", line)));

/** Nothing is skipped for want of a name that is only listed, shown or pointed to. */
export function isNeeded({ document, spelling, usage, isUnderOtherPrefix }: Use, isOwn: boolean): boolean {
  if (spelling.form === "field") return true;
  if (usage.section === "example" || (!isOwn && isBackground(document.file) && !INSTALLED.test(document.file)))
    return false;
  if (isLookedUp(spelling) || spelling.form === "launch") return true;
  const isFurtherReading =
    /^(?:see|to)$/.test(usage.governor ?? "") &&
    /\bfor (?:\w+ ){0,2}(?:more|further|detail|examples)/i.test(usage.sentence.text);
  // "Use `router:ready`" may speak of an event.
  const isNamedAsSkill =
    isUnderOtherPrefix ||
    spelling.noun !== undefined ||
    (spelling.form !== "code" && spelling.form !== "bare") ||
    usage.governor !== "use";
  const isAsked = usage.stance === "orders" || (usage.stance === "points" && isOwn && !isFurtherReading);
  return isAsked && isNamedAsSkill && !usage.isFenced && document.frontMatter.bodyOffset <= spelling.start;
}

/** An agent that a site launches by some other form of words than `subagent_type`, which the scan finds itself. */
function launchedAt(document: Document, { name, line, column = 1 }: MissingTarget): Spelling[] {
  const start = document.offsetOfLine(line) + column - 1;
  const spelling = document.text.startsWith(name, start)
    ? spellingAt(document.text, start, start + name.length)
    : undefined;
  return spelling && spelling.form !== "agent-type" ? [{ ...spelling, form: "launch", noun: "agent" }] : [];
}

/** What a reading of one document needs to know of the project. */
type Asks = {
  hasOwnPrefix(prefix: string): boolean;
  isInPlugin(bare: string): boolean;
  isUnknown(name: string, kind: Kind): boolean;
  answers: KnownNames["answers"];
  isFile(path: string): boolean;
};

/** What a document's own words say of a missing name. */
interface Missing extends Pick<Spelling, "name" | "form" | "noun"> {
  readonly span: Span;
  readonly isLookedUp: boolean;
  readonly mayLack: boolean;
  readonly isCalledForeign: boolean;
  /** Whose name it is, unless the rest of the project shows otherwise. */
  readonly owner: "project" | "unknown";
  readonly isNeededIfOwn: boolean;
  readonly isNeededOtherwise: boolean;
}

function ownerByWords({ document: { file, text }, spelling, usage }: Use, isDefinition: boolean): Missing["owner"] {
  const { name, form, noun } = spelling;
  const isInstalled = INSTALLED.test(file);
  if (form === "path") {
    const { head } = pathAround(text, spelling);
    return SHIPPED_PATH.test(head) || (isInstalled && INSTALLED.test(head)) ? "project" : "unknown";
  }
  // A step that drives another harness speaks of that one's agents.
  const harness =
    noun === "agent" &&
    /\b(?:opencode|codex|gemini)\b/i.exec(`${baseName(file)} ${usage.frame} ${proseOf(usage)}`)?.[0].toLowerCase();
  if (harness && !file.startsWith(`.${harness}/`)) return "unknown";
  // A text that gives a long name in full may shorten it later.
  const isShortened = form === "bare" && [`-${name}`, `${name}-`].some((part) => text.includes(part));
  const isOwn = isInstalled && noun !== undefined && !isShortened && (isDefinition || !isBackground(file));
  return form === "field" || isOwn ? "project" : "unknown";
}

function missingOf(use: Use, isDefinition: boolean): Missing {
  const { document, spelling, usage } = use;
  const { name, form, noun } = spelling;
  return {
    span: document.spanOf(spelling),
    name,
    form,
    noun,
    isLookedUp: isLookedUp(spelling),
    mayLack: mayLack(use),
    isCalledForeign: form !== "field" && means("foreign", proseOf(usage)),
    owner: ownerByWords(use, isDefinition),
    isNeededIfOwn: isNeeded(use, true),
    isNeededOtherwise: isNeeded(use, false),
  };
}

/** @param given The names in its front matter, and those of the unknown agents that its sites launch. */
function missingIn(
  asks: Asks,
  document: Document,
  given: readonly [Spelling[], Spelling[]] | undefined,
  isDefinition: boolean,
  hasPrefixes: boolean,
): Missing[] {
  const counts = new Map<string, number>();
  const hasOwnPrefix = memo(asks.hasOwnPrefix);
  const isInPlugin = memo(asks.isInPlugin);
  const isUnderOtherPrefix = (name: string): boolean =>
    name.includes(":") && !hasOwnPrefix(prefixOf(name)) && isInPlugin(bareName(name));
  function isWanted(name: string, setting: Setting): boolean {
    if (setting === "prefixed" && !hasOwnPrefix(prefixOf(name)) && !isUnderOtherPrefix(name)) return false;
    if (!asks.isUnknown(name, setting === "agent-type" ? "agent" : "skill")) return false;
    return (counts.set(name, (counts.get(name) ?? 0) + 1).get(name) as number) <= USES_READ;
  }
  // A skill that is excluded from the check is still there for a link.
  function leadsToFile(spelling: Spelling): boolean {
    const { head, tail } = pathAround(document.text, spelling);
    return [folderOf(document.file), ""].some((base) =>
      asks.isFile(resolvePath(base, head + spelling.name + tail) ?? "~/.."),
    );
  }
  const isMeant = (spelling: Spelling): boolean =>
    !(spelling.form === "bare" && isPlainWord(spelling.name)) &&
    !isStandIn(spelling.name) &&
    !(spelling.form === "path" && leadsToFile(spelling)) &&
    !isSampleName(document, spelling.name);
  const [fields = [], launched = []] = given ?? [];
  return [...fields, ...scanNames(document, isWanted, hasPrefixes), ...launched]
    .filter(
      (spelling) =>
        (spelling.form === "field" || isMeant(spelling)) &&
        !asks.answers(spelling.name, spelling.noun ?? "skill", isLookedUp(spelling)),
    )
    .map((spelling) => ({
      document,
      spelling,
      usage: usageAt(document, spelling),
      isUnderOtherPrefix: isUnderOtherPrefix(spelling.name),
    }))
    .filter((use) => use.spelling.form === "field" || !isManual(document.file, isDefinition, use.usage))
    .filter((use) => isReference(use, hasOwnPrefix(prefixOf(use.spelling.name))))
    .map((use) => missingOf(use, isDefinition));
}

export const MISSING_NAMES = computation("missing names", missingIn);

/** The references in documents that nothing answers to. `launched` has the unknown agents of each file's sites. */
export function findMissingNames(
  workspace: Workspace,
  known: KnownNames,
  documents: readonly Document[],
  launched: ReadonlyMap<string, readonly MissingTarget[]>,
): DanglingReference[] {
  const asks: Asks = {
    hasOwnPrefix: (prefix) => known.prefixes.has(prefix),
    isInPlugin: (bare) => known.named(bare).some(({ plugin, origin }) => plugin && origin === "project"),
    isUnknown: (name, kind) => known.named(name, kind).length === 0,
    answers: known.answers,
    isFile: (path) => workspace.files.kind(path) === "file",
  };
  const uses = documents.flatMap((document) => {
    const definition = workspace.definedIn(document.file);
    const fields = frontMatterNames(definition);
    const agents = launched.get(document.file)?.flatMap((target) => launchedAt(document, target)) ?? [];
    const given = fields.length + agents.length > 0 ? ([fields, agents] as const) : undefined;
    return workspace.results.asking(asks, MISSING_NAMES, document, given, Boolean(definition), known.prefixes.size > 0);
  });
  const byName = groupBy(uses, ({ name }) => name);
  const hasPlugins = lazy(() => usesPlugins(workspace));
  const missingUnder = groupBy(byName.keys(), prefixOf);
  // What one line says of a name holds for all its uses.
  const isCalledOptional = memo((name: string) => byName.get(name)?.some((use) => use.mayLack));
  const isCalledForeign = memo((name: string) => byName.get(name)?.some((use) => use.isCalledForeign));
  const strangersUnder = memo(
    (prefix: string) =>
      (missingUnder.get(prefix) ?? []).filter((other) => known.named(bareName(other)).length === 0).length,
  );

  function ownerUnder(prefix: string, { name, noun, span, isLookedUp }: Missing): DanglingReference["owner"] {
    const strangers = strangersUnder(prefix);
    // A prefix under which more names are missing than defined is shared with a plugin from elsewhere.
    if (known.prefixes.has(prefix)) return strangers <= Math.max(2, known.countUnder(prefix)) ? "project" : "unknown";
    const namesakes = known.named(bareName(name), noun).filter(({ origin }) => origin === "project");
    const found = (missingUnder.get(prefix)?.length ?? 0) - strangers;
    // A plugin's old name, unless the project asks for such a plugin or many of its names were never here.
    if (namesakes.length === 0 || found <= strangers || dependsOn(workspace, prefix)) return "others";
    const isInOwnPlugin = namesakes.some(({ plugin }) => plugin && isWithin(plugin.folder, span.file));
    // Two plugins may share one name, such as `code-reviewer`, and hardly several.
    return isLookedUp && isInOwnPlugin && strangers === 0 && found > 1 ? "project" : "unknown";
  }

  function ownerOf(use: Missing): DanglingReference["owner"] {
    const { span, name, form, owner } = use;
    if (workspace.unknownHomes.some((home) => isWithin(home, span.file))) return "others";
    if (name.includes(":")) return ownerUnder(prefixOf(name), use);
    if (isCalledForeign(name)) return "others";
    return form !== "path" && hasPlugins() ? "unknown" : owner;
  }

  return uses.map((use) => {
    const { span, name, form, noun = "skill", isLookedUp } = use;
    const owner = ownerOf(use);
    const isNeeded =
      (owner === "project" ? use.isNeededIfOwn : use.isNeededOtherwise) &&
      (form === "field" || !(known.hasOwnPrefix(name) ? use.mayLack : isCalledOptional(name)));
    return { kind: noun, name, owner, isNeeded, isLookedUp, ...span };
  });
}
