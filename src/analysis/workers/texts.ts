import { type Cache, computation, type Input } from "../../model/cache.ts";
import type { Definition } from "../../model/definition.ts";
import type { Document } from "../../model/document.ts";
import { lazy, recent } from "../../model/lazy.ts";
import type { Brief, BriefForm, Launch, Site } from "../../model/site.ts";
import type { Range } from "../../model/span.ts";
import type { Worker } from "../../model/worker.ts";
import type { Workspace } from "../../model/workspace.ts";
import { type Outline, outlineOf, outlineOfText } from "../../text/outline.ts";
import { matchesOf } from "../../text/search.ts";
import type { Scopes } from "../scope/index.ts";

/** The words of a worker's text, apart from any project. */
export interface Wording {
  readonly form: BriefForm;
  /** What to search. Ranges, also those of `outline`, refer to it. */
  readonly text: string;
  outline(): Outline;
}

/** A text that a worker is given: an agent's body, launched or not, or a brief. */
export interface WorkerText extends Wording {
  readonly results: Cache;
  readonly document: Document;
  /** The agent itself, or the host of the launch. */
  readonly owner: Definition | undefined;
  /** Prose that is the object of the launch, as in "an agent to run the tests", and so not meant for the parent. */
  readonly isErrand?: boolean;
  /** Undefined for an agent's body. */
  readonly site: Site | undefined;
  /** Its reader on the likeliest harness. Undefined if the type is unknown, or nothing shows which harness it is for. */
  worker(): Worker | undefined;
  /** The same words in the document, unless escapes hide them. */
  locate(range: Range): Range | undefined;
  /** Where it starts in the document. */
  readonly start: number;
}

/** The whole body of a file, whose outline other analyses share. The front matter is blanked to keep the offsets. */
function bodyOf(document: Document): Pick<WorkerText, "text" | "outline" | "locate" | "start"> {
  const { bodyOffset } = document.frontMatter;
  return {
    start: bodyOffset,
    text: " ".repeat(bodyOffset) + document.text.slice(bodyOffset),
    outline: () => outlineOf(document),
    locate: (range) => range,
  };
}

const outlineOfBrief = recent(outlineOfText);

/** A brief has lost its quote marks and indentation, so a place in it is found again by counting its words. */
function partOf(
  document: Document,
  { text, start, end }: Pick<Brief, "text" | "start" | "end">,
): ReturnType<typeof bodyOf> {
  return {
    start,
    text,
    outline: () => outlineOfBrief(text),
    locate(range) {
      const words = text.slice(range.start, range.end);
      let at = start - 1;
      for (let left = text.slice(0, range.end).split(words).length - 1; left > 0 && at < end; left--) {
        at = document.text.indexOf(words, at + 1);
        if (at < 0) return undefined;
      }
      return at < end ? { start: at, end: at + words.length } : undefined;
    },
  };
}

/** The words after "an agent to", "have it" or "the worker must", up to the parent's next step. */
const ERRAND =
  /(?:\b(?:(?:sub-?)?agent|worker)\W{0,2} (?:to|should|must)|\b(?:tell|ask|instruct) (?:it|them) to|\b[Hh]ave (?:it|them)|\b(?:It|They) (?:should|must)) ((?:(?!,? (?:and )?then\b)(?:[^.;→\n]|\.(?=\S)|\n(?=[ \t]*[a-z`])))+)/g;
const ERRAND_REACH = 600;

/** What the paragraph of a launch says that its worker is to do. */
function errandsAt({ line }: Site, document: Document): ReturnType<typeof bodyOf>[] {
  const from = document.offsetOfLine(line);
  const [paragraph = ""] = document.text.slice(from, from + ERRAND_REACH).split(/\n\s*(?:\n|[-*#|>`]|\d+\.)/, 1);
  return matchesOf(ERRAND, paragraph).map(({ index, 0: whole, 1: text = "" }) => {
    const end = from + index + whole.length;
    return partOf(document, { text, start: end - text.length, end });
  });
}

/** Makes a search of a worker's text whose result is kept. Call it at the top of a module. */
export function searchOf<Inputs extends readonly Input[], Result>(
  name: string,
  search: (wording: Wording, ...inputs: Inputs) => Result,
): (source: WorkerText, ...inputs: Inputs) => Result {
  const work = computation(name, (form: BriefForm, whole: Document | string, ...inputs: Inputs) => {
    const words = typeof whole === "string" ? { text: whole, outline: () => outlineOfBrief(whole) } : bodyOf(whole);
    return search({ form, ...words }, ...inputs);
  });
  return ({ results, form, document, text }, ...inputs) =>
    results.of(work, form, form === "agent-body" || form === "fork-body" ? document : text, ...inputs);
}

export function findWorkerTexts(workspace: Workspace, scopes: Scopes, sites: readonly Site[]): WorkerText[] {
  const { results } = workspace;
  const ifEvident = (worker: Worker | undefined, owner: Definition | undefined): Worker | undefined =>
    worker && !worker.assumed && scopes.evidentFor(owner).includes(worker.harness) ? worker : undefined;

  function readerOf(site: Site, { agent }: Launch): Worker | undefined {
    const [worker] = scopes.workersAt(site, agent);
    return ifEvident(worker, worker?.definition ?? site.host);
  }

  const bodies = workspace.agents
    .filter(({ origin, file }) => origin === "project" && !file.endsWith(".toml"))
    .map((agent): WorkerText => {
      const worker = lazy(() => ifEvident(scopes.workerOf(agent), agent));
      const { document } = agent;
      return { form: "agent-body", results, document, owner: agent, site: undefined, worker, ...bodyOf(document) };
    });
  // A command line starts a main agent, which is no worker. A brief in doubt may hold words for the parent.
  const briefs = sites
    .filter(({ kind }) => kind !== "cli")
    .flatMap((site) =>
      site.launches.flatMap((launch) => {
        const worker = lazy(() => readerOf(site, launch));
        return launch.briefs.flatMap((brief): WorkerText[] => {
          const { form } = brief;
          const document = form === "agent-body" || brief.doubt ? undefined : workspace.document(brief.file);
          // An agent's file is judged as its own, whoever else is sent to it.
          if (!document || (form === "template" && workspace.definedIn(brief.file)?.kind === "agent")) return [];
          const content = form === "fork-body" ? bodyOf(document) : partOf(document, brief);
          return [{ form, results, document, owner: site.host, site, worker, ...content }];
        });
      }),
    );
  const errands = sites.flatMap((site): WorkerText[] => {
    const [launch, another] = site.launches;
    const isInProse = site.kind !== "cli" && site.kind !== "fork" && !site.isInCode;
    const document = isInProse && !another ? workspace.document(site.file) : undefined;
    if (!document || !launch?.agent) return [];
    const worker = lazy(() => readerOf(site, launch));
    const shared = { form: "prose", isErrand: true, results, document, owner: site.host, site, worker } as const;
    return errandsAt(site, document).map((content) => ({ ...shared, ...content }));
  });
  return [...bodies, ...briefs, ...errands];
}
