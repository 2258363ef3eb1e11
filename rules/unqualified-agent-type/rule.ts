import {
  CUTS,
  code,
  computation,
  type Definition,
  type Document,
  fieldText,
  groupBy,
  HARNESS_IDS,
  matchesOf,
  outlineOf,
  type Problem,
  type Project,
  plural,
  polarityOf,
  type Range,
  type Rule,
  type Severity,
  sectionKindAt,
  sentenceAt,
  uniqueBy,
} from "../../src/engine/rule-api.ts";
import { type Meant, meantBy } from "./meant.ts";

/** A worker's type as a file spells it. */
interface Written extends Range {
  readonly name: string;
}

interface Fault {
  readonly document: Document;
  /** Every place with the one name. */
  readonly places: readonly Written[];
  readonly meant: Meant;
  readonly severity: Severity;
  /** What comes of it, as a clause. */
  readonly effect: string;
  readonly key?: string;
  /** No call is written out. */
  readonly isInProse?: boolean;
}

const TYPE_ARGUMENT =
  /\bsubagent_type["'`*]{0,3} ?(?:[:=：]|\bof\b|\bset to\b|[为為はを]|(?=[`"]))[ *]{0,3}["'`]{0,2}([\w:-]*\w)(?![\w/{<$*:-])/g;
/** "Task reviewer(the diff)" */
const SHORT_CALL = /\bTask ([a-z][\w:-]*\w)\(/g;
const FORK_KEY = /^agent: *["']?([\w:-]+)/gm;
const ALLOWED_TYPES = /\b(?:Agent|Task)\(([^()\n]+)\)/g;
/** "Use the Task tool with the `x` agent" is a call in all but form. */
const NAMES_TOOL = /\b(?:Task|Agent)\W{0,3}(?:tool\b|ツール|工具|도구)/;
const STARTS = /\b(?:launch|spawn|dispatch|invoke|delegate to)\W{1,4}(?:(?:the|an?)\W{1,4})?$/i;
const IS_AGENT = /^[`*"']{0,3} ?(?:(?:sub-?)?agents?\b|エージェント|에이전트)/i;
const NEAR = 250;
const NAME = /([\w:-]+)/g;

const writtenBy = (pattern: RegExp, text: string, offset = 0): Written[] =>
  matchesOf(pattern, text).map(({ index, 0: whole, 1: name = "" }) => {
    const start = offset + index + whole.lastIndexOf(name);
    return { name, start, end: start + name.length };
  });

function problemOf({ document, places, meant, severity, effect, key }: Fault): Problem {
  const [first, ...others] = places as [Written, ...Written[]];
  const title = `Write ${code(meant.fullName)}`;
  const edits = places.map(({ start, end }) => ({ file: document.file, start, end, text: meant.fullName }));
  return {
    ...document.spanOf(first),
    severity,
    message: `${meant.harness} knows ${code(first.name)} only as ${code(meant.fullName)}, so ${effect}`,
    help: `${title}.`,
    key: key ?? first.name,
    subjects: [meant.agent.name],
    related: others.map((place) => ({ ...document.spanOf(place), label: "also here" })),
    fix: { title, edits, doubt: meant.doubt },
  };
}

const USE = computation("use of a type", (document: Document, start: number): "used" | "shown" | undefined => {
  const sentence = sentenceAt(document.text, start);
  const kind = sectionKindAt(outlineOf(document), start);
  if (kind === "ban" || kind === "comment" || polarityOf(sentence, sentence.tokenAt(start)) === "negative")
    return undefined;
  return kind === "example" ? "shown" : "used";
});

/** `references/opencode.md` and `codex/skills/…` are written for that harness. */
const isPort = (file: string): boolean =>
  file
    .split(/[/.]/)
    .some((part) => part !== "claude-code" && HARNESS_IDS.some((id) => part === id || part === `${id}-plugin`));

function* inCalls(document: Document, host: Definition | undefined, project: Project): Iterable<Fault> {
  const patterns = [
    ...(document.includes("subagent_type") ? [TYPE_ARGUMENT] : []),
    ...(document.includes("Task ") ? [SHORT_CALL] : []),
  ];
  if (patterns.length === 0 || isPort(document.file)) return;
  const { text, file, frontMatter } = document;
  const written = patterns
    .flatMap((pattern) => writtenBy(pattern, text))
    .filter(({ start }) => start >= frontMatter.bodyOffset);
  const useAt = ({ start }: Written): string | undefined => project.workspace.results.of(USE, document, start);
  for (const [name, all] of groupBy(written, (place) => place.name)) {
    const meant = meantBy(name, file, host, project);
    if (!meant) continue;
    // Where both names stand together, the text says when to use which, or shows a change.
    const places = all.filter(
      (place) =>
        useAt(place) && !text.slice(Math.max(0, place.start - NEAR), place.end + NEAR).includes(meant.fullName),
    );
    if (places.length === 0) continue;
    // An agent's own file only shows how to start it.
    const isShown = meant.agent.file === file || places.every((place) => useAt(place) === "shown");
    const isKnown = text.includes(meant.fullName);
    const doubt =
      meant.doubt ?? (isKnown ? "the file has the full name too, so this one may be a fallback" : undefined);
    const severity = isShown ? "note" : meant.isSure && !isKnown ? "error" : "warning";
    yield { document, places, meant: { ...meant, doubt }, severity, effect: "the launch fails" };
  }
}

function* inFrontMatter(host: Definition, project: Project): Iterable<Fault> {
  const { document, fields, kind, file } = host;
  if (kind !== "agent" && fields.context === "fork") {
    for (const place of writtenBy(FORK_KEY, document.head)) {
      const meant = meantBy(place.name, file, host, project);
      const effect = "the fork runs as `general-purpose`";
      if (meant)
        yield { document, places: [place], meant, severity: meant.isSure ? "error" : "warning", effect, key: "agent" };
    }
  }
  if (kind !== "agent" || !fieldText({ fields }, "tools").includes("(")) return;
  const { line, endLine } = document.spanOfKey("tools");
  const from = document.offsetOfLine(line);
  const lists = writtenBy(ALLOWED_TYPES, document.text.slice(from, document.offsetOfLine(endLine + 1)), from);
  for (const place of lists.flatMap(({ name, start }) => writtenBy(NAME, name, start))) {
    const meant = meantBy(place.name, file, host, project);
    const effect = `${code(host.name)} cannot start it when it runs as the main agent`;
    if (meant) yield { document, places: [place], meant, severity: "warning", effect };
  }
}

/** A model that is given the name in prose may look it up in its list of agents, or pass it on as it stands. */
function* inOtherLaunches(project: Project, reported: ReadonlySet<string>): Iterable<Fault> {
  for (const { file, line, endLine, host, kind, launches, confidence } of project.siteFinder.all()) {
    const document = project.workspace.document(file);
    if (!document || reported.has(file) || kind === "fork" || kind === "cli" || isPort(file)) continue;
    const from = document.offsetOfLine(line);
    const lines = document.text.slice(from, document.offsetOfLine(endLine + 1));
    for (const { agent: name } of launches) {
      const start = name ? from + lines.indexOf(name) : -1;
      const meant = name && start >= from ? meantBy(name, file, host, project) : undefined;
      if (!name || !meant || document.text.includes(meant.fullName)) continue;
      const { text } = document;
      const isCall = kind === "call" || NAMES_TOOL.test(sentenceAt(text, start).text);
      // "The reviewer" is a role, which the model has to look up.
      const isSpeltOut = name === meant.agent.name && (name.includes("-") || /[`*@"']/.test(text.charAt(start - 1)));
      const isOrdered =
        isSpeltOut &&
        confidence >= CUTS.sureSite &&
        (STARTS.test(text.slice(Math.max(0, start - 40), start)) ||
          IS_AGENT.test(text.slice(start + name.length, start + name.length + 16)));
      yield {
        document,
        places: [{ name, start, end: start + name.length }],
        meant: { ...meant, doubt: meant.doubt ?? "the name is not the value of `subagent_type`" },
        severity: (isCall || isOrdered) && meant.isSure && meant.agent.file !== file ? "warning" : "note",
        effect: "a launch by this name fails",
        isInProse: !isCall,
      };
    }
  }
}

/** Bare names in prose are a habit of a whole plugin, so it gets one warning. */
function habitOf(faults: readonly Fault[]): Problem {
  const [first, ...others] = faults.map(problemOf) as [Problem, ...Problem[]];
  if (others.length === 0) return first;
  return {
    ...first,
    help: `${first.help?.slice(0, -1)}, and add the prefix in ${plural(others.length, "other place")}.`,
    related: others.map(({ file, line, endLine }) => ({ file, line, endLine, label: "also here" })),
  };
}

export const unqualifiedAgentType: Rule = {
  id: "unqualified-agent-type",
  summary: "a plugin's agent that is started by its bare name",
  severity: "error",
  *check(project) {
    const { workspace, siteFinder } = project;
    if (!workspace.agents.some(({ plugin }) => plugin)) return;
    const hostOfSites = new Map(siteFinder.all().map(({ file, host }) => [file, host]));
    const faults = siteFinder.files().flatMap((file) => {
      const document = workspace.document(file);
      const defined = workspace.definedIn(file);
      if (!document) return [];
      const host = defined ?? hostOfSites.get(file);
      return [...(defined ? inFrontMatter(defined, project) : []), ...inCalls(document, host, project)];
    });
    const others = inOtherLaunches(project, new Set(faults.map(({ document }) => document.file)));
    const distinct = uniqueBy(others, ({ document, meant, severity }) =>
      severity === "note" ? document.file : `${document.file} ${meant.fullName}`,
    );
    const isHabit = ({ isInProse, severity }: Fault): boolean => isInProse === true && severity === "warning";
    yield* [...faults, ...distinct.filter((fault) => !isHabit(fault))].map(problemOf);
    yield* [...groupBy(distinct.filter(isHabit), ({ meant }) => meant.agent.plugin?.folder).values()].map(habitOf);
  },
};
