// Where a text names an installed skill, and whether it asks for it.
import { type Cache, computation, NO_CACHE } from "../../model/cache.ts";
import type { Skill } from "../../model/definition.ts";
import { lazy, recent, weakMemo } from "../../model/lazy.ts";
import { baseName, folderOf } from "../../model/paths.ts";
import type { Range } from "../../model/span.ts";
import type { Mention } from "../../model/verdict.ts";
import { isA } from "../../text/lexicon.ts";
import { matchesOf } from "../../text/search.ts";
import { indexByName, isPlainWord, nameKey } from "./names.ts";
import { createNameFinder } from "./scan.ts";
import { isInvoked, isVariable, MOST_USES, pathAround, type Spelling, spellingsOf } from "./spellings.ts";
import { intentOf, type Usage, usageAt } from "./usage.ts";
import { means } from "./vocabulary.ts";

/** Finds where a text names an installed skill. `host` gives "this skill" and a bare `SKILL.md` their meaning. */
export type MentionFinder = (text: string, host?: Skill) => Mention[];

/** A longer text is a manual, which refers to much that it does not mean its reader to open. */
const LONGEST_PROMPT = 3000;
const FORMS: Partial<Record<Spelling["form"], Mention["form"]>> = {
  call: "call",
  slash: "slash",
  dollar: "dollar",
  code: "code",
  bold: "code",
  bare: "prose",
};

/** A command that is typed as a prompt: it opens its sentence, and no verb says something of it. */
function isTyped(text: string, { sentence, at, stance }: Usage, { start }: Range): boolean {
  const next = sentence.tokens[at + 1];
  const isDescribed =
    next?.kind === "mark" ||
    isA("auxiliary", next?.word) ||
    (text[start - 2] === "`" && next !== undefined && (text.length > LONGEST_PROMPT || /s$/.test(next.word)));
  return (
    at === 0 &&
    stance === "cites" &&
    !isDescribed &&
    /(?:^|\n)[ \t>]*`?.$/.test(text.slice(Math.max(0, start - 16), start))
  );
}

/** "Use the x skill or `pandoc`": another means, which is no skill, will do. */
function hasOtherMeans({ sentence: { tokens }, at }: Usage): boolean {
  const rest = tokens.slice(at + 1).filter(({ word }) => word !== ",");
  const or = Number(means("thing", rest[0]?.word));
  return isA("or", rest[or]?.word) && !rest.slice(or).some(({ word }) => /skill|^\//.test(word));
}

function mentionOf(text: string, range: Range, form: Mention["form"], usage: Usage): Omit<Mention, "skill"> {
  const { sentence, at, isFenced, section } = usage;
  const isCommand =
    (form === "call" && usage.stance !== "bans") ||
    ((form === "slash" || form === "dollar") && isTyped(text, usage, range));
  const stance = isCommand ? "orders" : usage.stance;
  // "Follow the sign-off checklist" speaks of a checklist, and a fence in a brief is mostly the form of the answer.
  const isOfSomethingElse =
    form === "prose" && sentence.tokens[at - 1]?.word === "the" && !means("thing", sentence.tokens[at + 1]?.word);
  const isSample =
    (isFenced && !(form === "call" && sentence.tokens.slice(0, 2).some(({ word }) => word === "skill"))) ||
    section === "example" ||
    section === "comment";
  // The range leaves out the `@` that includes a file.
  const start = range.start + Number(text[range.start] === "@");
  return {
    start,
    end: range.end,
    written: text.slice(start, range.end),
    form,
    intent: intentOf({ ...usage, stance }),
    isOrder: stance === "orders" && !isOfSomethingElse && !isSample,
    isOptional: usage.isOptional || (sentence.tokens[at]?.kind === "quote" && /\s/.test(sentence.tokens[at].text)),
    hasOtherMeans: hasOtherMeans(usage),
    isSample,
  };
}

function namedUse(text: string, spelling: Spelling): Omit<Mention, "skill"> | undefined {
  const { start, name, noun } = spelling;
  const form = FORMS[spelling.form];
  if (!form || noun === "agent") return undefined;
  if (form === "dollar" && (name !== name.toLowerCase() || isVariable(text, spelling))) return undefined;
  // "any review skill" is a kind of skill, where "the review skill" is one.
  if (
    form === "prose" &&
    isPlainWord(name) &&
    !/(?:\bthe\s+|["'“]|named |called )$/i.test(text.slice(Math.max(0, start - 8), start))
  )
    return undefined;
  const isDistinct = form === "prose" ? /:|[-_].*[-_]/.test(name) : form !== "code" || !isPlainWord(name);
  if (!isDistinct && noun !== "skill" && !isInvoked(text, spelling)) return undefined;
  return mentionOf(text, spelling, form, usageAt(text, spelling));
}

const AMONG_SKILLS = /(?:^|\/)skills?\/$|^\.\.\/$/;
const NEAR_SKILLS = /(?:^|\/)(?:skills?(?:\/[\w-]+)?|\.\.)\/$/;

const PATH_USE = computation(
  "use of a path",
  (text: string, start: number, end: number, form: Mention["form"], isPart: boolean) => {
    const usage = usageAt(text, { start, end });
    // "dispatched by x/SKILL.md" names the reader's caller.
    if (usage.governor === "by" && usage.stance === "cites") return undefined;
    // To read or run one file of a skill is not to ask for the skill.
    return mentionOf(
      text,
      { start, end },
      form,
      isPart && usage.stance !== "bans" ? { ...usage, stance: "cites" } : usage,
    );
  },
);

/** A path in which `segment` is the skill's folder, or a command's file. */
function pathMention(
  text: string,
  segment: Spelling,
  namesakes: readonly Skill[],
  results: Cache,
): Mention | undefined {
  const { head, tail, ...range } = pathAround(text, segment);
  if (head.includes("://")) return undefined;
  const ending = `${baseName(head.slice(0, -1))}/${segment.name}`;
  const isSkillFile = /^\/SKILL\.md(?::\d+)?$/i.test(tail);
  const likely = namesakes.filter(({ kind, placements }) => {
    if (kind === "command") return placements.some(({ file }) => `/${file}`.endsWith(`/${ending}${tail}`));
    if (isSkillFile || (tail !== "" && !tail.startsWith("/"))) return isSkillFile;
    if (head.length > 1 && placements.some(({ file }) => folderOf(file).endsWith(ending))) return true;
    // `../../docs/` and `skills/agents/hooks` are more often other folders than a skill called "docs" or "hooks".
    return (isPlainWord(segment.name) ? AMONG_SKILLS : NEAR_SKILLS).test(head);
  });
  const written = `${head}${segment.name}`.replace(/^[@./]+(?=\.?\w)/, "");
  const skill =
    likely.find(({ placements }) => placements.some(({ file }) => folderOf(file).endsWith(written))) ?? likely[0];
  if (!skill) return undefined;
  const form = isSkillFile || skill.kind === "command" ? "skill-file" : "skill-folder";
  const use = results.of(PATH_USE, text, range.start, range.end, form, form === "skill-folder" && tail.length > 1);
  return use && { skill, ...use };
}

const OWN_FOLDER =
  /^@?(?:\.{1,2}\/|\$?\{{0,2}<?(?:claude[_-]|this[_-])?(?:skill[_-]?(?:dir|root|folder)|base_?dir)>?\}{0,2}\/)?$/i;
const OWN_FILE =
  /\b(?:this|the (?:parent|calling|current|host|orchestrating)) skill['’]s (?:own |full |whole )?(?:`?SKILL\.md`?|instructions|file\b)|SKILL\.md/gi;
/** The text works on other skills, whose file a bare `SKILL.md` then means. */
const SKILL_AS_INPUT =
  /[{<$[][\w-]{0,20}skill[_ -]?(?:path|name|under)|[>}*]\/SKILL\.md(?<!(?:dir|root|folder)\W+SKILL\.md)|\b(?:each|every|existing|target) (?:\w+ )?skill/i;

/** Whether a `SKILL.md` with no skill's name before it is the file of the skill that wrote it, given to the worker. */
function isOwnFile(text: string, head: string, usage: Usage): boolean {
  const { sentence, at } = usage;
  const [before, after] = [sentence.tokens[at - 1]?.word, sentence.tokens[at + 1]?.word];
  const isSomeSkills =
    (isA("determiner", before) && before !== "the" && before !== "this") ||
    /'s$/.test(before ?? "") ||
    /^(?:files|of|for|from|at|under|inside|that|which)$/.test(after ?? "");
  // "(see SKILL.md)" and "[paste the rules from SKILL.md]" speak to the parent.
  const isAside =
    sentence.clauseOf(at)?.link === "aside" ||
    /\[(?![^\]]*\b(?:full|whole|entire|all)\b)[^\]]*$/.test(text.slice(sentence.start, sentence.tokens[at]?.start));
  return OWN_FOLDER.test(head) && !isSomeSkills && !isAside && (head.includes("/") || !SKILL_AS_INPUT.test(text));
}

/** Where a text sends its reader to the host's own file without naming the host. */
function ownFileUses(text: string): Omit<Mention, "skill">[] {
  if (!/skill(?:\.md|['’]s )/i.test(text)) return [];
  return matchesOf(OWN_FILE, text)
    .slice(0, MOST_USES)
    .flatMap(({ 0: words, index }) => {
      const found = { start: index, end: index + words.length };
      const path = words.includes(" ") ? undefined : pathAround(text, found);
      if (path && !OWN_FOLDER.test(path.head)) return [];
      const usage = usageAt(text, path ?? found);
      const mention = mentionOf(text, path ?? found, "skill-file", usage);
      return !path ||
        (isOwnFile(text, path.head, usage) && mention.intent === "asks" && !isCrossReference(text, mention))
        ? [mention]
        : [];
    });
}

/** A manual's "per SKILL.md". */
const isCrossReference = (text: string, { intent, isOrder }: Pick<Mention, "intent" | "isOrder">): boolean =>
  intent === "asks" && !isOrder && text.length > LONGEST_PROMPT;

const finderOf = weakMemo((keys: readonly string[]) => createNameFinder(keys, nameKey));

const NAMED_USES = computation("named uses", (text: string, keys: readonly string[]) =>
  [...finderOf(keys)(text)].flatMap((name) =>
    spellingsOf(text, name, MOST_USES).flatMap((spelling) => {
      const named = namedUse(text, spelling);
      return named || spelling.form === "path" ? { spelling, named } : [];
    }),
  ),
);
const OWN_FILE_USES = computation("own file", ownFileUses);

const keysOf = weakMemo((skills: readonly Skill[]) => [...indexByName(skills).keys()]);

export function createMentionFinder(skills: readonly Skill[], results: Cache = NO_CACHE): MentionFinder {
  const byName = lazy(() => indexByName(skills));
  // An agent's body is read at every site that launches it.
  const usesIn = recent((text) => results.of(NAMED_USES, text, keysOf(skills)));
  const ownFileIn = recent((text) => results.of(OWN_FILE_USES, text));
  return (text, host) => {
    const mentions: Mention[] = host ? ownFileIn(text).map((use) => ({ skill: host, ...use })) : [];
    const nearness = (skill: Skill): number =>
      Number(skill === host) + Number(skill.plugin?.name === host?.plugin?.name);
    for (const { spelling, named } of usesIn(text)) {
      const nearest = (byName().get(nameKey(spelling.name)) ?? []).toSorted((a, b) => nearness(b) - nearness(a));
      const mention =
        spelling.form === "path"
          ? pathMention(text, spelling, nearest, results)
          : named && { skill: nearest[0] as Skill, ...named };
      if (!mention) continue;
      const isHostsFile = mention.skill === host && mention.form === "skill-file";
      mentions.push(isHostsFile && isCrossReference(text, mention) ? { ...mention, intent: "cites" } : mention);
    }
    // Where a path runs through the folders of two skills, it belongs to the inner one.
    mentions.sort((a, b) => a.start - b.start || b.skill.file.length - a.skill.file.length);
    return mentions.filter((mention, at) => mention.start !== mentions[at - 1]?.start);
  };
}
