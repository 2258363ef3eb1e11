import {
  type Agent,
  childOf,
  code,
  type Definition,
  type Document,
  groupBy,
  looseName,
  matchesOf,
  outlineOf,
  type Problem,
  type Project,
  polarityOf,
  type Range,
  type Rule,
  type Severity,
  sectionKindAt,
  sentenceAt,
} from "../../src/engine/rule-api.ts";

/** A worker's type as a file spells it. */
interface Written extends Range {
  readonly name: string;
}

interface Meant {
  readonly agent: Agent;
  readonly fullName: string;
  readonly harness: string;
  /** Why the bare name may be right somewhere, as a clause. */
  readonly doubt: string | undefined;
}

const TYPE_ARGUMENT =
  /\b(?:subagent_type|agentType)["'`*]{0,3} ?(?:[:=]|\bof\b|\bset to\b|(?=[`"]))[ *]{0,3}["'`]{0,2}([\w:-]*\w)(?![\w/{<$*:-])/g;
const FORK_KEY = /^agent: *["']?([\w:-]+)/gm;
const ALLOWED_TYPES = /\b(?:Agent|Task)\(([^()\n]+)\)/g;
const INSTALLERS = ["install.sh", "install.ps1", "bin/install.js", "scripts/install.sh"];

const writtenBy = (pattern: RegExp, text: string): Written[] =>
  matchesOf(pattern, text).map(({ index, 0: whole, 1: name = "" }) => {
    const start = index + whole.lastIndexOf(name);
    return { name, start, end: start + name.length };
  });

/** The plugin's agent that a name means and does not find. A wrong prefix is dangling-reference's matter. */
function meantBy(name: string, host: Definition | undefined, { scopes, workspace }: Project): Meant | undefined {
  const readers = scopes.evidentFor(host);
  const harness = readers.find((id) => scopes.limitsOf(id).needsPluginPrefix);
  const [worker] = harness ? scopes.workersFor({ agent: name, host, harness }) : [];
  const { definition: agent, name: fullName = "" } = worker ?? {};
  if (!harness || !agent?.plugin || !fullName.includes(":") || looseName(fullName) === looseName(name))
    return undefined;
  if (name.includes(":") && !name.startsWith(`${agent.plugin.name}:`)) return undefined;
  const { folder } = agent.plugin;
  const installer = INSTALLERS.map((file) => childOf(folder, file)).find((file) =>
    /\bagents\b/.test(workspace.document(file)?.text ?? ""),
  );
  const other = readers.find((id) => id !== harness);
  const doubt = installer
    ? `${installer} may install the agent outside the plugin, where it has no prefix`
    : agent.plugin.folder !== host?.plugin?.folder
      ? "the agent belongs to another plugin"
      : other && `${scopes.titleOf(other)} reads this file too, and may want the bare name`;
  return { agent, fullName, harness: scopes.titleOf(harness), doubt };
}

interface Fault {
  readonly document: Document;
  /** Every place with the one name. */
  readonly places: readonly Written[];
  readonly meant: Meant;
  readonly severity: Severity;
  /** What comes of it, as a clause. */
  readonly effect: string;
}

function problemOf({ document, places, meant, severity, effect }: Fault): Problem {
  const [first, ...others] = places as [Written, ...Written[]];
  const title = `Write ${code(meant.fullName)}`;
  const edits = places.map(({ start, end }) => ({ file: document.file, start, end, text: meant.fullName }));
  return {
    ...document.spanOf(first),
    severity,
    message: `${meant.harness} knows ${code(first.name)} only as ${code(meant.fullName)}, so ${effect}`,
    help: `${title}.`,
    key: first.name,
    subjects: [meant.agent.name],
    related: others.map((place) => ({ ...document.spanOf(place), label: "also here" })),
    fix: { title, edits, doubt: meant.doubt },
  };
}

function isMeant(document: Document, { start }: Written): boolean {
  const sentence = sentenceAt(document.text, start);
  const kind = sectionKindAt(outlineOf(document), start);
  return kind !== "ban" && kind !== "comment" && polarityOf(sentence, sentence.tokenAt(start)) !== "negative";
}

function* inCalls(document: Document, host: Definition | undefined, project: Project): Iterable<Fault> {
  const { text } = document;
  if (!text.includes("subagent_type") && !text.includes("agentType")) return;
  for (const [name, all] of groupBy(writtenBy(TYPE_ARGUMENT, text), (written) => written.name)) {
    const meant = meantBy(name, host, project);
    const places = meant ? all.filter((place) => isMeant(document, place)) : [];
    // A line that gives both names tells the reader when to use which.
    const isExplained = ({ start }: Written): boolean => sentenceAt(text, start).text.includes(meant?.fullName ?? "");
    if (!meant || places.every(isExplained)) continue;
    const isShown = places.every(({ start }) => sectionKindAt(outlineOf(document), start) === "example");
    const isSure = !isShown && !/install|another/.test(meant.doubt ?? "");
    yield { document, places, meant, severity: isSure ? "error" : "warning", effect: "the launch fails" };
  }
}

function* inFrontMatter(host: Definition, project: Project): Iterable<Fault> {
  const { document, fields, kind } = host;
  const head = document.text.slice(0, document.frontMatter.bodyOffset);
  if (kind !== "agent" && fields.context === "fork") {
    for (const place of writtenBy(FORK_KEY, head)) {
      const meant = meantBy(place.name, host, project);
      const effect = "the fork runs as `general-purpose`";
      if (meant) yield { document, places: [place], meant, severity: "error", effect };
    }
  }
  if (kind !== "agent" || !String(fields.tools).includes("(")) return;
  for (const list of writtenBy(ALLOWED_TYPES, head).filter(({ name }) =>
    String(fields.tools).includes(name.split(",")[0] as string),
  )) {
    const faults = writtenBy(/([\w:-]+)/g, list.name).flatMap(({ name, start, end }): Fault[] => {
      const meant = meantBy(name, host, project);
      const effect = `${code(host.name)} cannot start it when it runs as the main agent`;
      const places = [{ name, start: list.start + start, end: list.start + end }];
      return meant ? [{ document, places, meant, severity: "warning", effect }] : [];
    });
    yield* faults;
  }
}

/** A model that is given the name in prose looks it up in its list of agents, and mostly finds it. */
function* inProse(project: Project, reported: ReadonlySet<string>): Iterable<Fault> {
  for (const { file, line, endLine, host, kind, launches } of project.siteFinder.all()) {
    const document = project.workspace.document(file);
    if (!document || reported.has(file) || kind === "fork" || kind === "cli") continue;
    const from = document.offsetOfLine(line);
    const lines = document.text.slice(from, document.offsetOfLine(endLine + 1));
    for (const { agent: name } of launches) {
      const meant = name ? meantBy(name, host, project) : undefined;
      const start = name ? from + lines.indexOf(name) : -1;
      if (!name || !meant || start < from || document.text.includes(meant.fullName)) continue;
      const places = [{ name, start, end: start + name.length }];
      const severity = kind === "call" ? "warning" : "note";
      const doubt = meant.doubt ?? "the name stands in prose";
      yield { document, places, meant: { ...meant, doubt }, severity, effect: "a launch by this name fails" };
    }
  }
}

export const unqualifiedAgentType: Rule = {
  id: "unqualified-agent-type",
  summary: "a plugin's agent that is started by its bare name",
  severity: "error",
  *check(project) {
    const { workspace, siteFinder } = project;
    if (!workspace.agents.some(({ plugin }) => plugin)) return;
    const hostOfSite = new Map(siteFinder.all().map(({ file, host }) => [file, host]));
    const faults = siteFinder.files().flatMap((file) => {
      const document = workspace.document(file);
      const defined = workspace.definedIn(file);
      if (!document) return [];
      const host = defined ?? hostOfSite.get(file);
      return [...(defined ? inFrontMatter(defined, project) : []), ...inCalls(document, host, project)];
    });
    const loose = [...inProse(project, new Set(faults.map(({ document }) => document.file)))];
    const byName = groupBy(loose, ({ document, meant }) => `${document.file} ${meant.fullName}`);
    yield* faults.map(problemOf);
    for (const [first] of byName.values()) yield problemOf(first as Fault);
  },
};
