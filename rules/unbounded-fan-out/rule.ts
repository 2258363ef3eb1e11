import {
  code,
  computation,
  type Document,
  lazy,
  matchesOf,
  outlineOf,
  type Problem,
  type Project,
  type Rule,
  type Site,
  splitSentences,
  uniqueBy,
  usageAt,
} from "../../src/engine/rule-api.ts";

/** "per page found", "for each changed file", "each file gets its own": the words that name the item. */
const EACH =
  /\b(?:per|for (?:each|every)|(?:each|every)(?=[^.\n]{0,50}\b(?:its own|a separate|a dedicated)\b)) ((?:[\w`*'./-]+ ?){1,6})/gi;
const WORKER = /agent|worker|\btasks?\b|reviewer|teammate/i;
/** Things that a project has any number of. */
const MANY =
  /^(?:file|page|comment|thread|failure|package|directory|folder|url|link|pr|dependency|match|function|endpoint|test|todo|document|doc|image|paper)$/;
/** Lists that are mostly short, as those that the model makes itself are. */
const OWN =
  /^(?:finding|issue|candidate|claim|bug|error|gap|question|hypothesis|task|topic|area|domain|problem|item|result|concern|skill|plugin)$/;
/** A worker for each of these has several items already. */
const GROUP =
  /^(?:group|batch|chunk|cluster|category|wave|phase|dimension|lens|angle|role|type|step|round|agent|member|reviewer|team)$/;
const FOUND =
  /^(?:found|find|discovered|detected|matching|matched|flagged|changed|modified|failing|affected|returned|unresolved|identified)$/;
/** What a tracker lists is no list of the model's own. */
const FROM_TRACKER = /\b(?:gh|glab) \w+ list\b|\b(?:all|each|every) open issue/i;
const SEARCH =
  /\b(?:search|scan|glob|grep|find|discover|enumerate|list (?:all|every)|git (?:diff|ls-files)|gh \w+ list)\b/i;
const NUMBER = String.raw`(?:\d+|two|three|four|five|six|seven|eight|ten|twelve|twenty|N\b)`;
/** A limit on how many start, or a way of starting them that needs none. */
const bound = lazy(
  () =>
    new RegExp(
      [
        String.raw`\b(?:at most|up to|no more than|max(?:imum)?(?: of)?|limit(?:ed)?(?: \w+){0,3} to|top|first|more than|exceeds?)[ :*=~]{1,4}${NUMBER}(?! (?:words|lines|sentences|characters|tokens|seconds|minutes|retries|times))`,
        String.raw`\b(?:batch(?:es|ed|ing)?|waves?|chunks?|cap(?:s|ped)?|concurren(?:cy|t limit)|max[_-]\w+|groups of)\b`,
        String.raw`\b(?<!not |never )(?:sequential(?:ly)?|serially|one by one|in turn)\b|\b(?:one|${NUMBER}) (?:\w+ ){0,2}at (?:a time|once)`,
        String.raw`\b\d+ ?[-–] ?\d+ (?:\w+ )?(?:sub-?)?agents|≤ ?\d`,
      ].join("|"),
      "i",
    ),
);
const AT_ONCE =
  /\b(?:parallel|concurrent(?:ly)?|simultaneous(?:ly)?|at once|(?:single|one|same) (?:message|turn|response)|background)\b/i;
/** How far from a launch its cap may stand, in characters. */
const REACH = 2000;

/** Items that are no known noun count only right after a search for them. */
const SEARCH_REACH = 300;
const ONE_EACH = /\b(?:one|an?|separate) (?:[\w`*:-]+ ){0,3}(?:sub-?)?(?:agent|worker)\b/i;

interface OpenSet {
  readonly item: string;
  readonly start: number;
  readonly sentence: string;
}

/** The noun for the items that a phrase names, if they are found at run time. */
function itemOf(phrase: string, before: string): string | undefined {
  const words = phrase
    .toLowerCase()
    .split(/[^a-z]+/)
    .slice(0, 5);
  const nouns = words
    .filter((word) => word.length > 1 && !FOUND.test(word) && !/^(?:of|the|one)$/.test(word))
    .map((word) => word.replace(/(?<!s)s$/, ""));
  const item = nouns.slice(0, 3).find((word) => [MANY, OWN, GROUP].some((kind) => kind.test(word))) ?? nouns[0];
  if (item === undefined || GROUP.test(item)) return undefined;
  // "The files below" are a fixed list.
  if (MANY.test(item))
    return /\b(?:below|above|listed|following|two|three|four|five|\d+)\b/.test(phrase) ? undefined : item;
  const isSearchedFor = splitSentences(before).some(
    ({ text }) => SEARCH.test(text) && text.toLowerCase().includes(item),
  );
  return isSearchedFor || words.some((word) => FOUND.test(word)) ? item : undefined;
}

/** What a launch starts one worker for, if that is a set of any size. */
function openSetOf(document: Document, line: number): OpenSet | undefined {
  const outline = outlineOf(document);
  const passage = outline.at(document.offsetOfLine(line + 1) - 2);
  // "For each file:" may lead in to the launch.
  const leadIn = passage?.previous();
  for (const { kind, text, start: from } of [passage ?? [], leadIn?.text.endsWith(":") ? leadIn : []].flat()) {
    for (const { index, 1: phrase = "" } of kind === "fence" ? [] : matchesOf(EACH, text)) {
      const start = from + index;
      const usage = usageAt(outline, start);
      if (!usage || (from === passage?.start && !WORKER.test(usage.sentence.text))) continue;
      const before = document.text.slice(Math.max(document.frontMatter.bodyOffset, start - SEARCH_REACH), start);
      const item = usage.sentence.tokens[usage.at]?.kind === "word" ? itemOf(phrase, before) : undefined;
      if (item) return { item, start, sentence: usage.sentence.text };
    }
  }
  return undefined;
}

const HAS_BOUND = computation("bound", (text: string) => bound().test(text));
const OPEN_SET = computation("open set", openSetOf);

function problemAt(site: Site, { workspace, scopes }: Project): Problem | undefined {
  const document = site.kind === "fork" || site.isInCode ? undefined : workspace.document(site.file);
  if (!document) return undefined;
  const { text } = document;
  const [from, to] = [document.offsetOfLine(site.line), document.offsetOfLine(site.endLine + 1)];
  if (!/\b(?:per|each|every) /i.test(text.slice(Math.max(0, from - 200), Math.min(to, from + 600)))) return undefined;
  const set = workspace.results.of(OPEN_SET, document, site.line);
  const around = text.slice(Math.max(document.frontMatter.bodyOffset, from - REACH), to + REACH);
  if (!set || workspace.results.of(HAS_BOUND, around)) return undefined;
  const [harness] = scopes.harnessesOf(site.host).all;
  const { mostAtOnce } = scopes.limitsOf(harness);
  const limit = mostAtOnce ? `; ${scopes.titleOf(harness)} runs up to ${mostAtOnce} at once` : "";
  const isAtOnce = AT_ONCE.test(
    text.slice(Math.max(0, from - SEARCH_REACH), Math.min(to, from + REACH) + SEARCH_REACH),
  );
  const isOwn =
    OWN.test(set.item) && !FROM_TRACKER.test(text.slice(Math.max(0, set.start - SEARCH_REACH), set.start + 30));
  const isLarge = !isOwn && (isAtOnce || (MANY.test(set.item) && ONE_EACH.test(`${set.sentence} ${site.directive}`)));
  return {
    ...document.spanOf({ start: set.start, end: set.start + 1 }),
    severity: isLarge ? "warning" : "note",
    message: `One worker starts for each ${set.item}, however many there are${limit}`,
    help: `Add a cap, such as ${code("Start at most 5 workers, and share the work among them.")}`,
    key: set.item,
  };
}

export const unboundedFanOut: Rule = {
  id: "unbounded-fan-out",
  summary: "one worker for each item of a set of any size, with no cap",
  severity: "warning",
  check: (project) =>
    uniqueBy(
      project.siteFinder.all().flatMap((site) => problemAt(site, project) ?? []),
      ({ file, key }) => `${file} ${key}`,
    ),
};
