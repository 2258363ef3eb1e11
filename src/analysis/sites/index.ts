import { compareText, uniqueBy } from "../../model/collections.ts";
import type { Definition } from "../../model/definition.ts";
import { lazy, memo } from "../../model/lazy.ts";
import { LIMITS } from "../../model/limits.ts";
import { languageOfScript } from "../../model/script.ts";
import type { Site, Skipped, Unsure } from "../../model/site.ts";
import type { Span } from "../../model/span.ts";
import type { NotRead, Workspace } from "../../model/workspace.ts";
import { createCodeFinder } from "./code/index.ts";
import { createSiteBuilder } from "./launches.ts";
import type { Page } from "./page.ts";
import { createProcedures } from "./procedures.ts";
import { NOTHING_READ, type PageReading, readPage } from "./read-page.ts";
import type { Model } from "./score.ts";
import { EMPTY_SUMMARY, PAGE_SUMMARY, type PageSummary, type PlainDraft, pageFrom } from "./summary.ts";
import { isNamedAsPrompt } from "./templates.ts";

export interface SiteFinder {
  /** Every site in the project's own files, by file and line. */
  all(): readonly Site[];
  /** The sites in one definition and the files that it links to, without reading the rest. Works for `~/` too. */
  of(host: Definition): readonly Site[];
  /** The project's definitions and procedure files. */
  files(): readonly string[];
  /** The project's scripts that were parsed for launches. */
  scripts(): readonly string[];
  /** The scripts of a large code base that were searched because their folder was named. */
  scriptsAskedFor(): readonly string[];
  /** The scripts, or their folders, that a limit or a fault kept from the search. */
  scriptsNotRead(): readonly NotRead[];
  /** The places in those files that may launch a worker and are no site, by file and line. */
  unsure(): readonly Unsure[];
  /** The places where a limit stopped the search of the project. */
  skipped(): readonly Skipped[];
  /** A file as the model sees it. */
  pageOf(file: string): Page | undefined;
  readingOf(file: string): PageReading;
}

/** An agent's file that shows how the agent itself is called. */
const showsOwnLaunch = ({ file, host, launches }: Site): boolean =>
  host?.kind === "agent" &&
  launches.every(({ briefs }) => briefs.some((brief) => brief.form === "agent-body" && brief.file === file));

const outside = <T extends Span>(fences: readonly Span[], places: readonly T[]): T[] =>
  places.filter(({ line }) => !fences.some((fence) => fence.line <= line && line <= fence.endLine));

/** @param model Another than the one that ships, for training. */
export function createSiteFinder(workspace: Workspace, model?: Model): SiteFinder {
  const procedures = createProcedures(workspace);
  const builder = createSiteBuilder(workspace);
  const code = createCodeFinder(workspace, procedures, builder);

  const agentNames = lazy(() => (workspace.agents.length > 0 ? builder.agentNames() : undefined));

  function partsOf(file: string): Parameters<typeof pageFrom> | undefined {
    const document = languageOfScript(file) ? undefined : workspace.document(file);
    const defined = workspace.definedIn(file);
    const defines = defined && { kind: defined.kind, name: defined.name };
    return document && [procedures.links, document, defines, agentNames(), model];
  }

  const pageOf = memo((file: string): Page | undefined => {
    const parts = partsOf(file);
    return parts && pageFrom(...parts);
  });
  const summaryOf = memo((file: string): PageSummary => {
    const parts = partsOf(file);
    if (!parts) return EMPTY_SUMMARY;
    const [links, ...inputs] = parts;
    return workspace.results.asking(links, PAGE_SUMMARY, ...inputs);
  });
  const readingOf = memo((file: string): PageReading => {
    const page = pageOf(file);
    return page ? readPage(page) : NOTHING_READ;
  });

  /** A linked file that gives launches of its own is more of the procedure, unless it speaks to the worker. */
  const isTemplate = memo(
    (file: string): boolean =>
      isNamedAsPrompt(file) || summaryOf(file).drafts.length <= Number(builder.isPlainlyPrompt(file)),
  );
  const draftsIn = memo((file: string): PlainDraft[] =>
    summaryOf(file).drafts.map((draft) => ({
      ...draft,
      templates: draft.templates.filter((template) => draft.kind !== undefined || isTemplate(template.file)),
    })),
  );

  /** A template is a brief, so what it says is no site of the host. */
  function proceduresAmong(hosts: ReadonlyMap<string, Definition | undefined>): [string, Definition | undefined][] {
    const templates = new Set(
      [...hosts.keys()].flatMap(draftsIn).flatMap((draft) => draft.templates.map(({ file }) => file)),
    );
    return [...hosts].filter(([file, host]) => !templates.has(file) || host?.file === file || !isTemplate(file));
  }

  function sitesIn([file, host]: [string, Definition | undefined]): Site[] {
    const document = workspace.document(file);
    if (!document) return [];
    const fork = host?.file === file ? builder.fork(host) : undefined;
    const sites = draftsIn(file).map((draft) => builder.build(draft, document, host));
    const inCode = code.read(file, host);
    const inProse = outside(inCode.fences, sites).filter((site) => !showsOwnLaunch(site));
    return [...(fork ? [fork] : []), ...inProse, ...inCode.sites];
  }

  function unsureIn([file, host]: [string, Definition | undefined]): Unsure[] {
    const { fences, unsure } = code.read(file, host);
    return [...outside(fences, summaryOf(file).unsure), ...unsure].sort((a, b) => a.line - b.line);
  }

  const projectHosts = lazy(() => {
    const hosts = new Map<string, Definition | undefined>();
    for (const file of workspace.markdownFiles) {
      const defined = workspace.definedIn(file);
      if (defined && defined.file !== file) continue;
      const host = defined ?? procedures.ownerOf(file) ?? procedures.linkerOf(file);
      if (host || procedures.isPlainlyProcedure(file)) hosts.set(file, host);
    }
    return hosts;
  });
  const searched = lazy(() =>
    [...proceduresAmong(projectHosts()), ...code.scripts()].sort(([a], [b]) => compareText(a, b)),
  );

  function tooNestedIn(file: string): Skipped[] {
    const line = summaryOf(file).tooDeepAtLine;
    const reason = `it is nested more than ${LIMITS.markdownNesting} levels deep`;
    return line === undefined ? [] : [{ file, line, endLine: line, reason }];
  }

  return {
    pageOf,
    readingOf,
    all: lazy(() => searched().flatMap((entry) => sitesIn(entry).sort((a, b) => a.line - b.line))),
    files: () => [...projectHosts().keys()],
    scripts: () => [...code.scripts().keys()],
    scriptsAskedFor: code.askedFor,
    scriptsNotRead: code.notRead,
    of: memo((host: Definition) =>
      proceduresAmong(
        new Map([...procedures.filesOf(host), ...code.scriptsOf(host)].map((file) => [file, host])),
      ).flatMap(sitesIn),
    ),
    unsure: lazy(() => searched().flatMap(unsureIn)),
    skipped() {
      const tooNested = searched().flatMap(([file]) => tooNestedIn(file));
      const reason = `it is more than ${LIMITS.linkDepth} links from its skill`;
      const tooFar = procedures.tooDeep.map((span) => ({ ...span, reason }));
      return uniqueBy([...tooNested, ...tooFar], ({ file, line }) => `${file}:${line}`);
    },
  };
}
