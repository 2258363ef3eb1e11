import {
  code,
  type Document,
  matchesOf,
  outlineOf,
  type Problem,
  type Project,
  type Rule,
  type Site,
  uniqueBy,
  usageAt,
} from "../../src/engine/rule-api.ts";

/** "per page found", "for each changed file": the words that name the item. */
const EACH = /\b(?:per|for (?:each|every)|each of the)[ -]((?:[\w`*'-]+ ?){1,6})/gi;
const WORKER = /agent|worker|\btasks?\b|reviewer/i;
/** Things that a project has any number of. */
const MANY =
  /^(?:file|page|finding|issue|comment|thread|failure|error|test|package|module|directory|folder|component|url|link|repo|repository|pr|ticket|dependency|match|result|candidate|function|endpoint|document|doc|commit|item|violation|bug|skill|row|record|image|paper|source|claim)$/;
const FOUND =
  /\b(?:found|discovered|detected|identified|matching|matched|flagged|changed|modified|failing|affected|returned|unresolved)\b/i;
const SEARCH = /\b(?:search|scan|glob|grep|find|discover|enumerate|list all|git (?:diff|ls-files)|gh \w+ list)\b/i;
const NUMBER = String.raw`(?:\d+|two|three|four|five|six|seven|eight|ten|twelve|twenty|N\b)`;
/** A limit on how many start, or a way of starting them that needs none. */
const BOUND = new RegExp(
  String.raw`\b(?:at most|up to|no more than|max(?:imum)?(?: of)?|limit(?:ed)?(?: \w+){0,3} to|top|first|more than|exceeds?)[ :*=~]{1,4}${NUMBER}|\b(?:batch(?:es|ed|ing)?|waves?|chunks?|cap(?:s|ped)?|concurren(?:cy|t limit)|max[_-]\w+|sequential(?:ly)?|serially|one at a time|one by one|in turn)\b|\b${NUMBER} (?:\w+ ){0,2}at (?:a time|once)|[≤<]=? ?\d|\b\d+ ?[-–] ?\d+ (?:\w+ )?(?:sub-?)?agents`,
  "i",
);
const AT_ONCE =
  /\b(?:parallel|concurrent(?:ly)?|simultaneous(?:ly)?|at once|(?:single|one|same) (?:message|turn|response)|background)\b/i;
const BEFORE = 1500;
const AROUND = 2500;

/** What a launch starts one worker for, if that is a set of any size. */
function openSetOf({ line }: Site, document: Document): { readonly item: string; readonly start: number } | undefined {
  const { text } = document;
  const from = document.offsetOfLine(line);
  const passage = outlineOf(document).at(document.offsetOfLine(line + 1) - 2);
  if (!passage || passage.kind === "fence") return undefined;
  for (const { index, 1: words = "" } of matchesOf(EACH, passage.text)) {
    const start = passage.start + index;
    const usage = usageAt(outlineOf(document), start);
    const item = words
      .toLowerCase()
      .split(/[^a-z]+/)
      .slice(0, 3)
      .find((word) => MANY.test(word.replace(/s$/, "")));
    if (!usage || !WORKER.test(usage.sentence.text)) continue;
    const isFound = FOUND.test(words);
    if (!item || !(isFound || SEARCH.test(text.slice(Math.max(document.frontMatter.bodyOffset, from - BEFORE), start))))
      continue;
    return { item, start };
  }
  return undefined;
}

function problemAt(site: Site, { workspace, scopes }: Project): Problem | undefined {
  const document = site.kind === "fork" ? undefined : workspace.document(site.file);
  if (!document) return undefined;
  const { text } = document;
  const [from, to] = [document.offsetOfLine(site.line), document.offsetOfLine(site.endLine + 1)];
  if (!/per\b|each|every/i.test(text.slice(Math.max(0, from - 200), to))) return undefined;
  const set = openSetOf(site, document);
  const around = text.slice(Math.max(0, from - AROUND), to + AROUND);
  if (!set || BOUND.test(around)) return undefined;
  const [harness] = scopes.harnessesOf(site.host).all;
  const { mostAtOnce } = scopes.limitsOf(harness);
  const limit = mostAtOnce ? `; ${scopes.titleOf(harness)} runs ${mostAtOnce} at once and refuses the rest` : "";
  return {
    ...document.spanOf({ start: set.start, end: set.start + 1 }),
    severity: AT_ONCE.test(around) ? "warning" : "note",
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
