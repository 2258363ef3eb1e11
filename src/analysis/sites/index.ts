import { compareText, uniqueBy } from "../../model/collections.ts";
import type { Definition } from "../../model/definition.ts";
import type { Document } from "../../model/document.ts";
import { lazy, memo } from "../../model/lazy.ts";
import { LIMITS } from "../../model/limits.ts";
import type { Site, Skipped, Unsure } from "../../model/site.ts";
import type { Workspace } from "../../model/workspace.ts";
import { mayNestTooDeep } from "../../parse/markdown.ts";
import { commandPromptOf } from "../../parse/toml-string.ts";
import { outlineOf } from "../../text/outline.ts";
import type { Draft } from "./draft.ts";
import { createSiteBuilder } from "./launches.ts";
import shipped from "./model.generated.json";
import type { Page } from "./page.ts";
import { createProcedures } from "./procedures.ts";
import { NOTHING_READ, type PageReading, readPage } from "./read-page.ts";
import type { Model } from "./score.ts";
import { isNamedAsPrompt } from "./templates.ts";

export interface SiteFinder {
  /** Every site in the project's own files, by file and line. */
  all(): readonly Site[];
  /** The sites in one definition and the files that it links to, without reading the rest. Works for `~/` too. */
  of(host: Definition): readonly Site[];
  /** The project's definitions and procedure files. */
  files(): readonly string[];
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

/** @param model Another than the one that ships, for training. */
export function createSiteFinder(workspace: Workspace, model: Model = shipped): SiteFinder {
  const procedures = createProcedures(workspace);
  const builder = createSiteBuilder(workspace);

  function markdownOf(file: string): Document | undefined {
    const document = workspace.document(file);
    if (!document || !file.endsWith(".toml")) return document;
    return workspace.definedIn(file) ? undefined : commandPromptOf(document);
  }

  const pageOf = memo((file: string): Page | undefined => {
    const document = markdownOf(file);
    if (!document) return undefined;
    const { links } = procedures;
    return {
      document,
      outline: outlineOf(document),
      defines: workspace.definedIn(file),
      isAgent: builder.isAgent,
      links,
      model,
      hasAgents: workspace.agents.length > 0,
    };
  });
  const readingOf = memo((file: string): PageReading => {
    const page = pageOf(file);
    return page ? readPage(page) : NOTHING_READ;
  });

  /** A linked file that gives launches of its own is more of the procedure, unless it speaks to the worker. */
  const isTemplate = memo(
    (file: string): boolean =>
      isNamedAsPrompt(file) || readingOf(file).drafts.length <= Number(builder.isPlainlyPrompt(file)),
  );
  const draftsIn = memo((file: string): Draft[] =>
    readingOf(file).drafts.map((draft) => ({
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
    return [...(fork ? [fork] : []), ...sites.filter((site) => !showsOwnLaunch(site))];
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
  const searched = lazy(() => proceduresAmong(projectHosts()).sort(([a], [b]) => compareText(a, b)));

  function unsureIn(file: string): Unsure[] {
    const places = readingOf(file).passedOver.filter(({ isUnsure }) => isUnsure);
    const { document } = pageOf(file) ?? {};
    return document
      ? uniqueBy(
          places.map((place) => ({ ...document.spanOf(place), reason: place.reason })),
          ({ line }) => line,
        )
      : [];
  }

  function tooNestedIn(file: string): Skipped[] {
    const page = pageOf(file);
    if (page && mayNestTooDeep(page.document.text)) page.outline.all();
    const line = page?.outline.tooDeepAtLine;
    const reason = `it is nested more than ${LIMITS.markdownNesting} levels deep`;
    return line === undefined ? [] : [{ file, line, endLine: line, reason }];
  }

  return {
    pageOf,
    readingOf,
    all: lazy(() => searched().flatMap((entry) => sitesIn(entry).sort((a, b) => a.line - b.line))),
    files: () => [...projectHosts().keys()],
    of: memo((host: Definition) =>
      proceduresAmong(new Map(procedures.filesOf(host).map((file) => [file, host]))).flatMap(sitesIn),
    ),
    unsure: lazy(() => searched().flatMap(([file]) => unsureIn(file))),
    skipped() {
      const tooNested = searched().flatMap(([file]) => tooNestedIn(file));
      const reason = `it is more than ${LIMITS.linkDepth} links from its skill`;
      const tooFar = procedures.tooDeep.map((span) => ({ ...span, reason }));
      return uniqueBy([...tooNested, ...tooFar], ({ file, line }) => `${file}:${line}`);
    },
  };
}
