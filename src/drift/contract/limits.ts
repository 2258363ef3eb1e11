import { sentenceAround } from "../words.ts";
import { LIMIT_FORMS, type LimitForm } from "./limit-forms.ts";
import { namedPaths } from "./named-paths.ts";
import { pathIn, readList, tokensOf } from "./path-lists.ts";
import type { Pattern } from "./patterns.ts";

/** A boundary that a text states. */
export interface Limit {
  readonly kind: LimitForm["kind"];
  readonly patterns: readonly Pattern[];
  /** It asks for no change at all, or none to code. */
  readonly isReadOnly?: boolean | undefined;
  /** The sentence that states it. */
  readonly quote: string;
}

const MAY_STATE_ONE =
  /only|n'?t\s|not|never|avoid|without|no\s|leave|stay|keep|limit|restrict|confine|scope|allowed|files\s+you|off|own|everywhere|just\s|stick|nothing|frozen|refrain|unchanged|untouched|unmodified|may\s|your\s|be\s+(?:in|within)/i;
const OPENS_CLAUSE =
  /(?:^|[:;,(*•—\n#-]|\b(?:please|and|but|so|then|sure to|you(?:'re| are)?(?: allowed)?(?: to)?|you (?:may|should|must|can|will)))[\s*]*(?:just\s+)?$/i;
/** "Only update the cache in a.ts" is as likely about behaviour as about files. */
const MAY_MEAN_BEHAVIOUR = /(?:update|write)(?:\s+only)?$/i;
/** "Only edit the README if…" limits when, and not where. */
const CONDITION = /^(?:if|when|after|once|entries)\b/i;
/** "Never write production code without a test" and "don't edit the tests just to pass" ban a way of working. */
const PROVISO =
  /^(?:without (?!ask|check|my|perm|tell)|before|until (?!I|you)|just to|only to|to (?:make|get|verify)|outside|for it)/i;
/** "If the test is at fault, don't touch src" may never come to apply. */
const SUPPOSES =
  /^[\s*-]*(?:if|when|whenever|once|in case|with (?:it|that|this|the \S+ flag|`?--))\b(?! (?:possible|you can|at all))/i;
/** "…the generated files (a.ts, b.ts)": the list follows a description. */
const DESCRIBED =
  /^[\w' -]{0,40}\b(?:files|folders|directories|modules|packages)\b(?![\w ]*\b(?:outside|except|but|than|not)\b)[\w' ]{0,50}[(:]/i;
/** "Sessions don't update a.ts" reports a fault, unless it opens its clause. */
const MAY_REPORT = /^(?:do\s+not|don'?t|never)\s+(?:update|write|work)/i;
/** "Keep the fix in a.ts small" limits how, and not where. */
const MANNER = /^(?:small|minimal|simple|short|focused|clean|readable|backwards?|compatible|consistent)\b/i;
const LIST_REACH = 1500;
const MOST_PHRASES = 50;

/** Code, a table's rows, a label in brackets, and a message that is to be shown or was seen are not the user's orders. */
const QUOTATION =
  /^(```|~~~)[\s\S]*?(?:^\1|$(?![\s\S]))|^>.*|^[ \t]*\|.*|\(no (?:code )?changes\)|(?<=\b(?:say|print|show|read|message|error|warning|comment)s?:? )"[^"\n]{1,300}"/gim;

/** "read/write" and "user.permissions" look like paths and are none. */
function namesFiles(pattern: Pattern, has: (name: string) => boolean): boolean {
  if (pattern.kind !== "path") return pattern.kind !== "topic";
  const { text } = pattern;
  return (
    (/^[.~/]|[/*}]$|\.\w{1,6}$|\\|^[A-Z]\w+$|\/.*\//.test(text) && !/^\{[^,]*\}$/.test(text)) ||
    has(text.split("/")[0] ?? "")
  );
}

function limitAt(text: string, start: number, words: string, form: LimitForm, has: (name: string) => boolean): Limit[] {
  const { kind, files, isOrder, closing } = form;
  const { before, after } = sentenceAround(text, start);
  if ((isOrder || MAY_REPORT.test(words)) && !OPENS_CLAUSE.test(before)) return [];
  if (SUPPOSES.test(before)) return [];
  const quote = `${before}${after}`.replace(/^\s*[-*•]\s/, "").trim();
  if (files === "none")
    return [{ kind, patterns: /code\b|source/i.test(words) ? [{ kind: "docs" }] : [], isReadOnly: true, quote }];
  if (files === "named") {
    const named = namedPaths(text).filter(({ intent }) => intent !== "read");
    const patterns = named.map(({ path }): Pattern => ({ kind: "path", text: path }));
    return patterns.some((pattern) => namesFiles(pattern, has)) ? [{ kind, patterns, quote }] : [];
  }

  if (files === "pronoun") {
    // With more than one in the sentence, it cannot be told which is meant.
    const [path, ...others] = tokensOf(before).flatMap((token) => pathIn(token) ?? []);
    return path && others.length === 0 ? [{ kind, patterns: [{ kind: "path", text: path }], quote }] : [];
  }

  const end = start + words.length;
  const listed =
    files === "after" ? text.slice(end, end + LIST_REACH) : (before.split(/[,;:]\s(?:but|and)?/).at(-1) ?? "");
  const loose = kind === "only" && files === "after" && !closing && !MAY_MEAN_BEHAVIOUR.test(words);
  const { patterns, rest } = readList(kind === "never" ? listed.replace(DESCRIBED, " ") : listed, { has, loose });
  // A list that is misread would pause every write, so one of its items must be sure to name files.
  if (kind === "only" && !patterns.some((pattern) => namesFiles(pattern, has))) return [];
  if (patterns.length === 0 || (closing && !closing.test(rest)) || (kind === "only" && CONDITION.test(rest))) return [];
  if (kind === "never" && PROVISO.test(rest)) return [];
  if (/^keep/i.test(words) && MANNER.test(rest)) return [];
  const bullets = quote.endsWith(":") ? patterns.flatMap((pattern) => ("text" in pattern ? pattern.text : [])) : [];
  return [{ kind, patterns, quote: `${quote} ${bullets.join(", ")}`.trim() }];
}

/** The boundaries that a task states. `has` says whether the project has a folder or file of some name. */
export function readLimits(task: string, has: (name: string) => boolean): Limit[] {
  if (!MAY_STATE_ONE.test(task)) return [];
  const text = task.replace(QUOTATION, "");
  const read = (forms: readonly LimitForm[]): Limit[] =>
    forms.flatMap((form) =>
      [...text.matchAll(form.phrase())]
        .slice(0, MOST_PHRASES)
        .flatMap(({ 0: words, index }) => limitAt(text, index, words, form, has)),
    );
  const forms = LIMIT_FORMS.filter(({ hint }) => hint.test(text));
  const limits = read(forms.filter(({ files }) => files !== "named"));
  // "Nothing else" refers to the list, where there is one, and otherwise to whatever files the text names.
  const hasList = limits.some(({ kind, isReadOnly }) => kind === "only" && !isReadOnly);
  return hasList ? limits : [...limits, ...read(forms.filter(({ files }) => files === "named"))];
}
