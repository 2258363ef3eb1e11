import {
  type Ability,
  code,
  compareSeverity,
  type Equipment,
  type Lack,
  matchesOf,
  type Problem,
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
const FETCHING = /\b(?:[Ff]etch|[Dd]ownload|[Vv]isit) (?:[\w'-]+ ){0,5}?[`<]?(?:https?:\/\/|URLs?\b|web ?pages?\b)/g;
const SEARCHING =
  /\b[Ss]earch (?:the (?:web|internet)|online)\b|\b(?:[Uu]se|[Rr]un|[Dd]o|[Pp]erform) (?:a )?web search/g;
const READING = /\bRead `[^`\s]+\.\w{1,5}`/g;

const DEMANDS = new Map<Ability, (wording: Wording) => Iterable<Demand>>([
  ["run", (wording) => [...commandsIn(wording), ...ordersIn(wording, RUNNING, "run tests or a build")]],
  ["write", writesIn],
  ["read", (wording) => ordersIn(wording, READING, "read a file")],
  ["fetch", (wording) => ordersIn(wording, FETCHING, "fetch a page")],
  ["search", (wording) => ordersIn(wording, SEARCHING, "search the web")],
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

const demandsFor = searchOf("demands", (wording, ability: Ability) => {
  const demands = [...(DEMANDS.get(ability)?.(wording) ?? [])];
  return { demands, isKnown: demands.length > 0 && isDisclaimed(wording, ability) };
});

const callsOf = searchOf("tool calls", (wording, withheld: readonly string[]) =>
  withheld.length > 0 || wording.text.includes("mcp__") ? [...callsIn(wording, withheld)] : [],
);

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
  for (const ability of DEMANDS.keys()) {
    // Of what prose says about a launch, only the place for the result is plainly the worker's business.
    const lack = source.form === "prose" && ability !== "write" ? undefined : equipment.lacks(ability);
    if (!lack) continue;
    const { demands, isKnown } = demandsFor(source, ability);
    for (const demand of demands) yield { demand, lack, severity: isKnown ? "note" : severityOf(source, demand, lack) };
  }
  if (source.form === "prose") return;
  for (const demand of callsOf(source, equipment.withheld())) {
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

export const workerLacksTool: Rule = {
  id: "worker-lacks-tool",
  summary: "a worker that is told to do what its tools do not allow",
  severity: "error",
  *check(project) {
    for (const source of project.workerTexts()) {
      const worker = source.worker();
      if (!worker) continue;
      if (source.form === "agent-body" && worker.definition)
        yield* deadEntryProblems(worker.definition, worker.equipment.deadEntries(), project);
      yield* problemsIn(source, worker);
    }
  },
};
