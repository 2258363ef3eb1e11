import { computation } from "../../../model/cache.ts";
import { groupBy, uniqueBy } from "../../../model/collections.ts";
import type { Document } from "../../../model/document.ts";
import type { Brief, Site, Unsure } from "../../../model/site.ts";
import type { Range } from "../../../model/span.ts";
import { parseJavaScript } from "../../../parse/code/javascript.ts";
import type { Call, Program } from "../../../parse/code/program.ts";
import { parsePython } from "../../../parse/code/python.ts";
import { parseShellScript } from "../../../parse/code/shell.ts";
import { holds } from "../../../text/search.ts";
import { briefOf, runsOf } from "./briefs.ts";
import { createEvaluator, TooIntricate } from "./evaluate.ts";
import { type CodeLaunch, type Script, scriptIn } from "./reader.ts";
import { readersFor } from "./readers.ts";

/** A site as its script tells it, before agents and files are looked up and a host is known. */
export interface CodeDraft extends Range, Pick<Site, "harness" | "as" | "session" | "directive"> {
  readonly kind: CodeLaunch["kind"];
  readonly prompts: readonly CodePrompt[];
}

export interface CodePrompt {
  readonly agent: string | undefined;
  readonly briefs: readonly Brief[];
  /** How the paths end of the files whose text it takes in. */
  readonly files: readonly string[];
}

export interface ScriptReading {
  readonly drafts: readonly CodeDraft[];
  readonly unsure: readonly Unsure[];
}

const LONGEST_DIRECTIVE = 120;

/** @param range The script's place in its document. */
function parseScript({ language, file }: Script, { text }: Document, { start, end }: Range): Program {
  if (language === "javascript")
    return parseJavaScript(text.slice(0, end), { from: start, jsx: !/\.[cm]?ts$/.test(file) });
  return language === "python" ? parsePython(text) : parseShellScript(text);
}

interface Placed extends CodePrompt {
  readonly launch: CodeLaunch;
  readonly at: Range;
  /** The same for ways that differ only in a label or a path. */
  readonly key: string;
  /** It has a brief, but that is not its prompt. */
  readonly lacksPrompt: boolean;
}

/** A launch in a wrapper belongs where the wrapper is given its prompt. */
function place(launch: CodeLaunch, call: Call, document: Document): Placed {
  const texts = launch.prompts.filter((prompt) => prompt.kind === "text");
  const found = texts.flatMap((text) => briefOf(document, text, launch.at ?? call) ?? []);
  const files = texts.flatMap(({ pieces }) => pieces.flatMap(({ file }) => file || []));
  const starts = texts.flatMap(runsOf).map(([piece]) => piece?.source.run.start);
  const [prompt] = launch.prompts;
  const isFollowed =
    prompt?.kind === "text" && prompt.pieces.some(({ source, file, text }) => file || (source && /\p{L}/u.test(text)));
  return {
    launch,
    lacksPrompt: !isFollowed && found.length + files.length > 0,
    files,
    agent: launch.agent,
    briefs: found.map(({ brief }) => brief),
    at: launch.at ?? found[0]?.caller ?? call,
    key: `${launch.agent} ${starts} ${files} ${found[0]?.brief.start}`,
  };
}

/** Where its ways differ in their options, a site is judged by the one that limits its worker least. */
function loosest(launches: readonly CodeLaunch[]): CodeLaunch {
  const limitsOf = ({ session: own }: CodeLaunch): number =>
    [own?.tools, own?.settingSources, own?.skills].filter(Boolean).length + (own?.disallowedTools?.length ?? 0);
  return launches.reduce((best, launch) => (limitsOf(launch) < limitsOf(best) ? launch : best));
}

function draftOf(all: readonly Placed[], { text }: Document): CodeDraft {
  const launched = all.filter(({ launch }) => !launch.isOnlyDefined);
  const named = all.filter(({ agent }) => agent !== undefined);
  const group = [launched, named].find(({ length }) => length > 0) ?? all;
  const { start, end } = (group[0] as Placed).at;
  const { kind, harness, isInWorkflow, session } = loosest(group.map(({ launch }) => launch));
  const prompts = uniqueBy(group, ({ key }) => key).map(({ agent, briefs, files }) => ({ agent, briefs, files }));
  const written = prompts.filter(({ briefs, files }) => briefs.length + files.length > 0);
  // Up to the prompt, so that a guard does not change it.
  const briefAt = written[0]?.briefs.find((brief) => holds({ start, end }, brief.start))?.start ?? end;
  const directive = text
    .slice(start, Math.min(briefAt, start + LONGEST_DIRECTIVE))
    .replace(/\s+/g, " ")
    .trim();
  return { start, end, kind, harness, directive, session, as: isInWorkflow ? "workflow" : undefined, prompts };
}

/** @param range The whole of a script, or a fence in a page. */
function readScript(document: Document, range: Range, hasHost: boolean): ScriptReading {
  const script = scriptIn(document.file, document.text.slice(range.start, range.end));
  const readers = readersFor(script, hasHost);
  if (readers.length === 0) return { drafts: [], unsure: [] };
  const unsure: Unsure[] = [];
  const doubt = ({ start }: Pick<Range, "start">, reason: string): void =>
    void unsure.push({ ...document.spanOf({ start, end: start }), reason });
  let program: Program;
  try {
    program = parseScript(script, document, range);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    doubt(range, "its code is nested too deeply to be read");
    return { drafts: [], unsure };
  }

  const evaluator = createEvaluator(program);
  const placed: Placed[] = [];
  for (const call of program.calls) {
    let isLaunch = false;
    try {
      evaluator.eachWay(call, (way) => {
        const launches = readers.flatMap((reader) => reader.read(way, call));
        placed.push(...launches.map((launch) => place(launch, call, document)));
        isLaunch ||= launches.length > 0;
        return launches;
      });
    } catch (error) {
      if (!(error instanceof TooIntricate)) throw error;
      if (isLaunch) doubt(call, "its prompt is made in more ways than are followed");
      if (!evaluator.isSpent()) continue;
      doubt(call, "the code from here on is too intricate to follow");
      break;
    }
  }

  for (const { at, lacksPrompt } of placed)
    if (lacksPrompt) doubt(at, "its prompt is only known when the code runs, so only what goes with it was judged");
  const followed = new Set(placed.map(({ launch }) => launch.trace?.start));
  for (const trace of readers.flatMap((reader) => reader.traces?.(program) ?? []))
    if (!followed.has(trace.start))
      doubt(trace, "it makes an agent's command line, which was not followed to where it runs");
  if (program.brokenAt !== undefined && placed.length === 0)
    doubt({ start: program.brokenAt }, "the code may launch a worker, and does not parse here");
  const groups = groupBy(placed, ({ at, launch }) => `${at.start} ${launch.harness} ${launch.kind}`);
  return { drafts: [...groups.values()].map((group) => draftOf(group, document)), unsure };
}

export const SCRIPT_READING = computation("script", readScript);
