// Finds the places where a text writes a name, before anything is known of what the sentence says.
import { uniqueBy } from "../../model/collections.ts";
import type { Definition } from "../../model/definition.ts";
import type { Document } from "../../model/document.ts";
import { lazy, weakMemo } from "../../model/lazy.ts";
import { matchAt } from "../../text/search.ts";
import type { Kind } from "./names.ts";
import { NAME, type Spelling, spellingAt, spellingsOf } from "./spellings.ts";
import { USE_VERBS } from "./vocabulary.ts";

/** The matches of a sticky pattern that opens with `anchor`. `indexOf` is several times faster than a search. */
export function matchesAt(text: string, anchor: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let at = text.indexOf(anchor); at >= 0; at = text.indexOf(anchor, at + 1)) {
    // Marks are many, and a name starts with a small letter.
    const match = anchor.length === 1 && !((text[at + 1] as string) >= "a") ? null : matchAt(pattern, text, at);
    if (match) matches.push(match);
  }
  return matches;
}

/** Where a name was found: as a worker type, after a plugin's prefix and nothing more, or in any other form. */
export type Setting = "agent-type" | "prefixed" | "other";

/** Each pattern opens with one of its anchors and looks around from there. Its one group is the name. */
type Form = readonly [setting: Setting, anchors: readonly string[], source: string];

const VERB = USE_VERBS.map((verb) => `[${verb[0]}${verb[0]?.toUpperCase()}]${verb.slice(1).replace(/e$/, "")}`).join(
  "|",
);
const ARGUMENT = String.raw`\(\{?\s*(?:["']?(?:skill|name|command)["']?\s*[:=]\s*)?\\?["']?/?`;
const FORMS: readonly Form[] = [
  ["other", ["kill", "gent"], String.raw`....(?<=(?:[\`*]|the )[/$]?(${NAME})[\`*]{0,3}\s+(?:sub-?)?(?:skill|agent))`],
  ["other", ["kill"], String.raw`kill(?:${ARGUMENT}| \`[/$]?|["']?\s?[:=] ?["'])(${NAME})`],
  ["agent-type", ["_type"], String.raw`(?<=agent)_type["'\`*]*\s*[:=>][\s*]*\\?["'\`]*(${NAME})`],
  ["other", ["KILL.md"], `(?<=/(${NAME})/S)KILL`],
  ["other", ["/", "$"], String.raw`(?<=\b(?:${VERB})(?:e|n?ing)? (?:the )?[\`*]{0,3})[/$](${NAME})`],
];
const PREFIXED: Form = ["prefixed", [":"], String.raw`:(?<=[\`/* ](?=(${NAME}))[a-z][\w-]{1,60}:)`];

interface Candidate {
  readonly setting: Setting;
  readonly name: string;
  readonly start: number;
}

function createScanner(forms: readonly Form[]): (document: Pick<Document, "text">) => Candidate[] {
  const searches = lazy(() =>
    forms.map(([setting, anchors, source]) => ({ setting, anchors, pattern: new RegExp(source, "yd") })),
  );
  return weakMemo(({ text }) =>
    searches().flatMap(({ setting, anchors, pattern }) =>
      anchors
        .flatMap((anchor) => matchesAt(text, anchor, pattern))
        .map((match) => ({ setting, name: match[1] as string, start: match.indices?.[1]?.[0] as number })),
    ),
  );
}

const scanAll = createScanner([...FORMS, PREFIXED]);
const scanUnprefixed = createScanner(FORMS);

/**
 * The names in a document that are written as references, whether or not anything has that name.
 * Colons are many, so a project with no prefix of its own does not look behind them.
 */
export function scanNames(
  document: Pick<Document, "text">,
  isWanted: (name: string, setting: Setting) => boolean,
  hasPrefixes = true,
): Spelling[] {
  const found = (hasPrefixes ? scanAll : scanUnprefixed)(document).flatMap(
    ({ setting, name, start }) =>
      (isWanted(name, setting) && spellingAt(document.text, start, start + name.length)) || [],
  );
  return found.length > 1 ? uniqueBy(found, ({ start }) => start).sort((a, b) => a.start - b.start) : found;
}

/** The names under one key of the front matter, given as a list or separated by commas. */
function namesUnder({ fields, document }: Definition, key: string, noun: Kind): Spelling[] {
  if (fields[key] === undefined) return [];
  const start = document.offsetOfLine(document.spanOfKey(key).line) + key.length;
  const head = document.head;
  return [fields[key]]
    .flat()
    .flatMap((value) => (typeof value === "string" ? value.trim().split(/\s*,\s*/) : []))
    .filter((name) => /^\w[\w:-]*$/.test(name))
    .flatMap((name) => spellingsOf(head, name).find((spelling) => spelling.start > start) ?? [])
    .map((spelling) => ({ ...spelling, form: "field", noun }));
}

/** The skills that an agent preloads, or the agent that runs a fork. */
export function frontMatterNames(definition: Definition | undefined): Spelling[] {
  if (definition?.kind === "agent") return definition.entry ? [] : namesUnder(definition, "skills", "skill");
  return definition?.fields.context === "fork" ? namesUnder(definition, "agent", "agent") : [];
}

const LETTERS = String.raw`[a-zA-ZÀ-ɏ\d]+`;
/** A word after a mark, the rest of one from its first joint, or a plain word beside the noun. */
const NAME_LIKE = lazy(
  () =>
    new RegExp(
      String.raw`[-_:/\\$\`"'“(*[](${LETTERS}(?:(?:[-_]|::?)${LETTERS}){0,12})|(?:[Ss]kill|SKILL|agent)(?<=(${LETTERS})[*]{0,2}[\s/\\]{1,12}(?:sub-?)?.{5})(?: (?:named|called) (${LETTERS}))?`,
      "g",
    ),
);
const WORD_BEFORE = /(?<=([a-zA-ZÀ-ɏ\d]{0,64}))/y;

/** Finds the spellings of some names in one pass over a text, however many they are. */
export function createNameFinder(
  keys: Iterable<string>,
  keyOf: (name: string) => string,
): (text: string) => Set<string> {
  const names = new Set(keys);
  const endings = new Set([...names].map((key) => key.replace(/^[^-_:]*/, "")));
  return (text) => {
    const found = new Set<string>();
    const add = (name: string | undefined): unknown => name && names.has(keyOf(name)) && found.add(name);
    const pattern = NAME_LIKE();
    for (let match = matchAt(pattern, text, 0); match; match = pattern.exec(text)) {
      add(match[1] ?? match[2]);
      add(match[3]);
      if (endings.has(keyOf(match[0]))) add(matchAt(WORD_BEFORE, text, match.index)?.[1] + match[0]);
    }
    return found;
  };
}
