// Which ban takes nothing from a worker that it may want. Whatever speaks of skills and is not a plain order is a doubt.
import { type Cache, computation, NO_CACHE } from "../model/cache.ts";
import { bareName, type Definition, type Skill } from "../model/definition.ts";
import { recent, weakMemo } from "../model/lazy.ts";
import type { Range } from "../model/span.ts";
import type { JudgedLaunch, Match, Mention } from "../model/verdict.ts";
import { code } from "../model/wording.ts";
import { writeBan, writeGuard } from "./guard/write.ts";
import { withoutRanges } from "./reading.ts";

/** One worker that gets the brief. */
export interface Reader extends Pick<JudgedLaunch, "verdict" | "worker"> {
  readonly host?: Definition | undefined;
  /** What its host says of it outside the brief, which the parent may pass on. */
  readonly asides?: readonly string[] | undefined;
}

/** `doubt` is a clause that says why no general ban is safe. */
export type Ban =
  | { readonly kind: "total" }
  | { readonly kind: "all-but"; readonly names: readonly string[] }
  | { readonly kind: "by-name"; readonly names: readonly string[]; readonly doubt: string }
  | { readonly kind: "none"; readonly doubt: string };

/** What a text shows of skills that its reader may want. */
interface Signs {
  /** It speaks of skills without saying which, so any may be meant. */
  readonly isOpen: boolean;
  /** Commands and installed skills, as `keyOf` spells them. */
  readonly names: readonly string[];
}

const SKILL_WORD =
  /skill(?!ed|ful)|スキル|技能|스킬|habilidad|compétence|abilità|fähigkeit|навык|скилл|kỹ năng|\bslash.command|\/(?<=(?:^|[\s`"])\/)[{<[$]\{?\w*(?:command|cmd|name)/i;
/** The word stands for the reader's own host, or for what a person is good at. */
const NOT_ANOTHER_SKILL =
  /\b(?:this|parent|calling|invoking)[ -]skill\b|\$\{?\w*SKILL_(?:DIR|ROOT)\b|\b(?:soft|technical|analytical|communication) skills\b|\bskills? (?:level|set|gap)s?\b/gi;
/** `/name` or `$some-name`, and not a path, a closing tag or a variable. */
const COMMAND =
  /[/$](?<=(?:^|\s)[`"'(*]{0,3}.)(?:(?<=\/)([a-z][\w-]*(?::[\w-]+)*)|(?<=\$)([a-z]\w*[-:][\w:-]+))(?![\w/-]|\.\w|\*\/)/gm;
const CALLED_A_SKILL =
  /(?<=`)[\w:-]{1,80}(?=` skill\b)|(?<=\bthe )\w{1,40}[-:][\w:-]{1,40}(?= skill\b)|(?<=\bSkill\(["']?)[\w:-]+/g;
const SYSTEM_FOLDER = /^(?:tmp|etc|usr|var|dev|home|opt|api)$/;
const WORD = /[\p{L}\p{N}]+/gu;
/** A name of one word is an ordinary word too, unless it is set off or follows a verb of use. */
const SET_OFF =
  /[`"'](\w+)[`"']|\b(?:use|using|invoke|load|run|call|apply|follow)\s+(\w+)(?=[.,;)]|$|\s+(?:to|on|for)\b)/gim;
const LEADS_TO_USE =
  /\b(?:us(?:e|ing)|invok\w+|load|run|call|appl\w+|follow\w*|consult|see|per|via|need\w*|requir\w+|(?:keep|stick|according|adhere) to)\W+(?:\w+\W+){0,2}$/i;
const SAYS_SKILL_BEFORE = /(?:\bskill(?: tool)?(?: (?:with|to (?:load|invoke|run)))?\W{1,4}){1,2}$/i;
const SAYS_SKILL_AFTER = /^\W{1,3}skill\b(?: (?:via|with|using) the \W?skill\W? tool)?/i;

/** "SQL style", `sql_style` and `tools:sql-style` are one name. */
const keyOf = (name: string): string => (bareName(name).toLowerCase().match(WORD) ?? []).join("-");

/** With spaces between its words a name is also a plain phrase, unless it is in title case or follows a word of use. */
function standsAsName(text: string, key: string): boolean {
  for (const { 0: written, index } of text.matchAll(new RegExp(key.replaceAll("-", "[-_ ]"), "gi"))) {
    if (!written.includes(" ")) return true;
    const before =
      text
        .slice(Math.max(0, index - 60), index)
        .split("\n")
        .at(-1) ?? "";
    if (LEADS_TO_USE.test(before) || (/ \p{Lu}\p{Ll}/u.test(written) && !before.startsWith("#"))) return true;
  }
  return false;
}

const aliasesOf = weakMemo((skills: readonly Skill[]) => skills.flatMap(({ aliases }) => aliases));
const keysOf = weakMemo((aliases: readonly string[]) => new Set(aliases.map(keyOf)));

const signReader = weakMemo((aliases: readonly string[]): ((text: string) => Signs) => {
  const keys = keysOf(aliases);
  const openings = new Set([...keys].flatMap((key) => [...key.matchAll(/-/g)].map(({ index }) => key.slice(0, index))));
  return recent((text) => {
    const names = new Set(/skill/i.test(text) ? text.match(CALLED_A_SKILL)?.map(keyOf) : []);
    for (const [, slash, dollar] of text.matchAll(COMMAND)) {
      const key = keyOf(slash ?? dollar ?? "");
      if (keys.has(key) || !SYSTEM_FOLDER.test(key)) names.add(key);
    }
    for (const [, marked, used] of text.matchAll(SET_OFF)) {
      const key = (marked ?? used ?? "").toLowerCase();
      if (keys.has(key)) names.add(key);
    }
    for (const acronym of text.match(/\b[A-Z]{3,4}\b/g) ?? [])
      if (keys.has(acronym.toLowerCase())) names.add(acronym.toLowerCase());
    const words = openings.size > 0 ? (text.toLowerCase().match(WORD) ?? []) : [];
    const seen = new Set<string>();
    for (let at = 0; at < words.length; at++) {
      for (let key = words[at] as string, next = at + 1; openings.has(key) && next < words.length; next++) {
        key += `-${words[next]}`;
        if (keys.has(key)) seen.add(key);
      }
    }
    for (const key of seen) if (standsAsName(text, key)) names.add(key);
    return { isOpen: SKILL_WORD.test(text) && SKILL_WORD.test(text.replace(NOT_ANOTHER_SKILL, "")), names: [...names] };
  });
});

const SIGNS = computation("signs of skills", (text: string, aliases: readonly string[]) => signReader(aliases)(text));

/** A mention with the rest of its path, or with the words that call it a skill. */
function phraseOf(text: string, { start, end }: Mention): Range {
  const [before, after] = [text.slice(Math.max(0, start - 80), start), text.slice(end, end + 80)];
  const lead = /[\w.~${}/-]+\/$/.exec(before) ?? SAYS_SKILL_BEFORE.exec(before);
  return { start: start - (lead?.[0].length ?? 0), end: end + (SAYS_SKILL_AFTER.exec(after)?.[0].length ?? 0) };
}

/** The skills that a worker is plainly told to use, or that it preloads. Never one that is only pointed to. */
export function orderedSkills({ verdict: { mentions }, worker, host }: Reader): Skill[] {
  const ordered = mentions.filter(
    (mention) =>
      !(mention.skill === host && mention.form.startsWith("skill-")) &&
      worker.sight(mention.skill).loadable &&
      mention.isOrder,
  );
  return [...new Set([...ordered.map(({ skill }) => skill), ...worker.assigned])];
}

/** The signs in all that a worker is told, with a clause for the first. */
function signsFor(
  reader: Reader,
  skills: readonly Skill[],
  results: Cache = NO_CACHE,
): Signs & { readonly doubt: string | undefined } {
  const { verdict, worker, host, asides = [] } = reader;
  const { text, guard, mentions } = verdict;
  const read = (text: string): Signs => results.of(SIGNS, text, aliasesOf(skills));
  const ordered = orderedSkills(reader);
  const pointedTo = mentions.filter(({ skill, intent }) => skill !== host && intent !== "bans");
  const task = withoutRanges(text, [...guard.sentences, ...mentions.map((mention) => phraseOf(text, mention))]);
  const own = read(task);
  const bundled = worker.bundled
    .map(({ name }) => name)
    .filter((name) => task.includes(name.includes("-") ? name : code(name)));
  const { description = "", fields } = worker.definition ?? {};
  const preloads = [fields?.skills ?? []].flat().flatMap((list) => String(list).match(/[\w:-]+/g) ?? []);
  const sources: [string, Signs][] = [
    ["the brief", { ...own, names: [...pointedTo.map(({ skill }) => keyOf(skill.name)), ...own.names, ...bundled] }],
    // A description names the agent's callers, and they are not what it wants.
    [
      "the agent",
      { isOpen: /\b(?:uses?|loads?|invokes?) [^.]{0,30}skills\b/i.test(description), names: preloads.map(keyOf) },
    ],
    ...asides.map((aside): [string, Signs] => ["its host", read(aside)]),
    // A skill that is allowed may call on others in turn.
    ...ordered.map(({ name, document }): [string, Signs] => [code(name), { ...read(document.text), isOpen: false }]),
  ];
  // An agent often bears the name of a skill, and a brief may say who sends it.
  const settled = [...ordered, host, worker.definition].flatMap((definition) => definition?.aliases.map(keyOf) ?? []);
  const unsettled = sources.map(([who, { isOpen, names }]) => ({
    who,
    isOpen,
    names: names.filter((name) => !settled.includes(name)),
  }));
  const first = unsettled.find(({ isOpen, names }) => isOpen || names.length > 0);
  const [name] = first?.names ?? [];
  return {
    isOpen: unsettled.some(({ isOpen }) => isOpen),
    names: [...unsettled.flatMap(({ names }) => names), ...ordered.map(({ name }) => keyOf(name))],
    doubt: first && `${first.who} ${name ? `names ${code(name)}` : "speaks of skills"}, which the worker may need`,
  };
}

const isSentToHost = ({ verdict: { handoff, mentions }, host }: Reader): boolean =>
  handoff || mentions.some(({ skill, form, intent }) => skill === host && form === "skill-file" && intent !== "bans");

export interface BanOptions {
  readonly results?: Cache;
  /** A reason of the caller's to think that the workers may want skills. */
  readonly grounds?: string | undefined;
  /** Which matches deserve a ban by name. By default all do. */
  readonly isWorthNaming?: (match: Match) => boolean;
}

/** The widest ban that is safe for all the workers that get one brief. */
export function safeBan(readers: readonly Reader[], skills: readonly Skill[], options: BanOptions = {}): Ban {
  const { grounds, isWorthNaming = () => true } = options;
  if (readers.some(isSentToHost))
    return { kind: "none", doubt: "the worker is sent to its host's own file, which a ban would contradict" };
  const signs = readers.map((reader) => signsFor(reader, skills, options.results));
  const doubt = signs.find((found) => found.doubt)?.doubt ?? grounds;
  if (!doubt) {
    const names = namesOf(readers.flatMap(orderedSkills));
    return names.length > 0 ? { kind: "all-but", names } : { kind: "total" };
  }
  const named = new Set(signs.flatMap(({ names }) => names));
  const isOpen = signs.some((found) => found.isOpen);
  // A worker that picks its own skills is meant to pick those that match. Only its host is never one of them.
  const isUnwanted = ({ name, risk, closed, isHost, catchAll }: Match): boolean =>
    risk !== "none" && !closed && !named.has(keyOf(name)) && (isHost || !(isOpen || catchAll));
  const names = sortedNames(readers.flatMap(({ verdict }) => verdict.matches.filter(isUnwanted).filter(isWorthNaming)));
  return names.length > 0 ? { kind: "by-name", names, doubt } : { kind: "none", doubt };
}

/** A name with spaces in it would not read as one, so its folder's stands in. */
const sortedNames = (named: readonly { readonly name: string; readonly skill?: Skill | undefined }[]): string[] =>
  [
    ...new Set(
      named.map(({ name, skill }) => [name, ...(skill?.aliases ?? [])].find((one) => !/\s/.test(one)) ?? name),
    ),
  ].sort();

const namesOf = (skills: readonly Skill[]): string[] =>
  sortedNames(skills.map((skill) => ({ name: skill.name, skill })));

/** Whether anything that a worker is told may mean the skill of this name, which need not be installed. */
export function mayWant(reader: Reader, name: string, skills: readonly Skill[]): boolean {
  const { isOpen, names } = signsFor(reader, skills);
  return isOpen || names.includes(keyOf(name));
}

/** For a caller who wants a general ban whatever the doubts: what is ordered, and what is named but not installed. */
export function skillsToAllow(reader: Reader, skills: readonly Skill[]): string[] {
  const installed = keysOf(aliasesOf(skills));
  const elsewhere = signsFor(reader, skills).names.filter((name) => !installed.has(name));
  return [...namesOf(orderedSkills(reader)), ...elsewhere];
}

/** The sentence for a ban. `wording` is the project's own for a general one. */
export function guardText(ban: Ban, wording?: string): string | undefined {
  if (ban.kind === "none") return undefined;
  return ban.kind === "by-name" ? writeBan(ban.names) : writeGuard(ban.kind === "total" ? [] : ban.names, wording);
}
