import {
  type Ability,
  code,
  compareSeverity,
  type Equipment,
  type Lack,
  matchesOf,
  type Problem,
  type Project,
  polarityOf,
  type Rule,
  type Severity,
  searchOf,
  sentenceAt,
  spanIn,
  uniqueBy,
  type Wording,
  type Worker,
  type WorkerText,
} from "../../src/engine/rule-api.ts";
import { commandsIn } from "./commands.ts";
import { deadEntryProblems } from "./dead-entries.ts";
import { callsIn, type Demand, ordersIn } from "./demands.ts";
import { writesIn } from "./writes.ts";

const RUNNING = /\b(?:[Rr]un|[Ee]xecute) (?:the |all |a )?(?:\w+ )?(?:tests?(?: suite)?|linters?|build)\b(?! \w+s\b)/g;
const COMMITTING = /\b(?:[Cc]ommit|[Pp]ush) (?:your|the|all) (?:changes|work|branch|fix(?:es)?)\b/g;
const EDITING =
  /\b(?:[Ee]dit|[Mm]odify) (?:the|each) (?:\w+ )?files?\b|\b(?:[Aa]pply|[Mm]ake) (?:the |your |each )?(?:fix(?:es)?|edits?|changes?) (?:directly|in place)\b/g;
const FETCHING =
  /\b(?:[Ff]etch|[Dd]ownload|[Vv]isit) (?:[\w'-]+ ){0,5}?[`<]?(?:https?:\/\/|URLs?\b|web ?pages?\b|from the web\b)|\b(?:Read|Open) (?:[\w'-]+ ){0,4}?[`<]?https?:\/\//g;
const SEARCHING =
  /\b[Ss]earch (?:the (?:web|internet)|online)\b|\b[Ll]ook (?:\w+ )?up (?:\w+ ){0,4}(?:online|on the web)\b|\b(?:[Uu]se|[Rr]un|[Dd]o|[Pp]erform) (?:a )?web search/g;
const READING = /\bRead `[^`\s]+\.\w{1,5}`/g;

type Search = (wording: Wording) => Iterable<Demand>;

const orders =
  (pattern: RegExp, what: string): Search =>
  (wording) =>
    ordersIn(wording, pattern, what);

const DEMANDS = new Map<Ability, readonly Search[]>([
  ["run", [commandsIn, orders(RUNNING, "run tests or a build"), orders(COMMITTING, "commit its work")]],
  ["write", [writesIn, orders(EDITING, "edit files")]],
  ["read", [orders(READING, "read a file")]],
  ["fetch", [orders(FETCHING, "fetch a page")]],
  ["search", [orders(SEARCHING, "search the web")]],
]);

/** Words whose denial shows that the author knows of the lack: "You have no shell". */
const DISCLAIMED: Readonly<Partial<Record<Ability, RegExp>>> = {
  run: /\b(?:Bash|shell)\b|\b(?:run|execute) (?:any )?(?:commands|anything)\b/g,
  write: /`Write`|\bWrite (?:tool|access)\b/g,
};

function isDisclaimed({ text }: Wording, ability: Ability): boolean {
  const words = DISCLAIMED[ability];
  return (words ? matchesOf(words, text) : []).some(({ index }) => {
    const sentence = sentenceAt(text, index);
    return polarityOf(sentence, sentence.tokenAt(index)) === "negative";
  });
}

/** One finding is made for each tool, so the text is read only up to the demand that settles its level. */
function demandsIn(wording: Wording, ability: Ability, needsPlain: boolean): Demand[] {
  const demands: Demand[] = [];
  for (const search of DEMANDS.get(ability) ?? []) {
    for (const demand of search(wording)) {
      demands.push(demand);
      if (!needsPlain || demand.strength === "plain") return demands;
    }
  }
  return demands;
}

const demandsFor = searchOf("demands", (wording, ability: Ability, needsPlain: boolean) => {
  const demands = demandsIn(wording, ability, needsPlain);
  return { demands, isKnown: demands.length > 0 && isDisclaimed(wording, ability) };
});

const callsOf = searchOf("tool calls", (wording, tools: readonly string[]) => [...callsIn(wording, tools)]);

const SERVERS_TOOL = /\bmcp__[\w-]+__[\w-]*[a-zA-Z0-9]\b/g;

/** The tools that a text names and its reader lacks. Only around these is any prose read. */
function missingToolsIn(text: string, equipment: Equipment): string[] {
  const ofServers = text.includes("mcp__") ? (text.match(SERVERS_TOOL) ?? []) : [];
  return [
    ...equipment.withheld().filter((tool) => text.includes(tool)),
    ...[...new Set(ofServers)].filter((tool) => equipment.lacksTool(tool)),
  ];
}

interface Shortfall {
  readonly demand: Demand;
  readonly lack: Lack;
  readonly severity: Severity;
}

function severityOf({ form, site }: WorkerText, { strength }: Demand, { certainty }: Lack): Severity {
  if (certainty === "detour") return "note";
  // Text near a launch may speak to the parent.
  const isWorkersOwn =
    form === "agent-body" ||
    form === "fork-body" ||
    (form !== "prose" && form !== "template" && site?.kind !== "improvised");
  return certainty === "certain" && strength === "plain" && isWorkersOwn ? "error" : "warning";
}

function* shortfallsIn(source: WorkerText, equipment: Equipment): Iterable<Shortfall> {
  // Of what prose says about a launch, only the place for the result is plainly the worker's business.
  const mayBeForParent = source.form === "prose" && !source.isErrand;
  for (const ability of DEMANDS.keys()) {
    const lack = mayBeForParent && ability !== "write" ? undefined : equipment.lacks(ability);
    if (!lack) continue;
    const { demands, isKnown } = demandsFor(source, ability, lack.certainty === "certain");
    for (const demand of demands) yield { demand, lack, severity: isKnown ? "note" : severityOf(source, demand, lack) };
  }
  const missing = mayBeForParent ? [] : missingToolsIn(source.text, equipment);
  for (const demand of missing.length > 0 ? callsOf(source, missing) : []) {
    const lack = equipment.lacksTool(demand.tool);
    if (lack) yield { demand, lack, severity: severityOf(source, demand, lack) };
  }
}

const serverOrTool = ({ tool }: Lack): string => tool.split("__", 2).join("__");

/** One problem for each missing tool or server, at its plainest demand. */
function problemsIn(source: WorkerText, worker: Worker): Problem[] {
  const shortfalls = [...shortfallsIn(source, worker.equipment)].sort(
    (a, b) => compareSeverity(b.severity, a.severity) || a.demand.start - b.demand.start,
  );
  // An entry that was meant to grant the tool is reported itself.
  const isReported = ({ lack: { tool } }: Shortfall): boolean =>
    worker.equipment.deadEntries().some(({ written, meant }) => written === tool || meant === tool);
  const others = shortfalls.filter((shortfall) => !isReported(shortfall));
  return uniqueBy(others, ({ lack }) => serverOrTool(lack)).map(({ demand, lack, severity }) => ({
    ...spanIn(source, demand),
    severity,
    message: `${code(worker.name)} is told to ${demand.what}, but ${lack.reason}`,
    help: lack.help,
    key: `${worker.name} ${serverOrTool(lack)}`,
    subjects: [worker.definition?.name ?? worker.name],
    related: worker.definition ? [{ ...worker.definition.document.spanOfKey("tools"), label: "its tools" }] : [],
  }));
}

function* problemsOf(project: Project): Iterable<Problem> {
  for (const source of project.workerTexts()) {
    const worker = source.worker();
    if (!worker) continue;
    if (source.form === "agent-body" && worker.definition)
      yield* deadEntryProblems(worker.definition, worker.equipment.deadEntries(), project);
    yield* problemsIn(source, worker);
  }
}

export const workerLacksTool: Rule = {
  id: "worker-lacks-tool",
  summary: "a worker that is told to do what its tools do not allow",
  severity: "error",
  // An errand may be part of a brief as well.
  check: (project) => uniqueBy(problemsOf(project), ({ file, line, key }) => `${line} ${key} ${file}`),
};
