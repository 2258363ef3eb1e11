// Launches in code. A script is parsed only if a reader sees its sign there, and nothing is ever run.
import { groupBy, uniqueBy } from "../../../model/collections.ts";
import { type Definition, isWorkflow } from "../../../model/definition.ts";
import type { Document } from "../../../model/document.ts";
import { lazy, memo } from "../../../model/lazy.ts";
import { folderOf } from "../../../model/paths.ts";
import { languageOfScript } from "../../../model/script.ts";
import type { Brief, Site, Unsure } from "../../../model/site.ts";
import type { Span } from "../../../model/span.ts";
import type { NotRead, ScriptFile, Workspace } from "../../../model/workspace.ts";
import { bodyOf, briefAt, withDoubt } from "../briefs.ts";
import type { SiteBuilder } from "../launches.ts";
import type { Procedures } from "../procedures.ts";
import { isNamedAsPrompt } from "../templates.ts";
import { type Stretch, workflowFences } from "./fences.ts";
import { type CodeDraft, type CodePrompt, SCRIPT_READING } from "./read-script.ts";
import { scriptIn } from "./reader.ts";
import { readersFor } from "./readers.ts";
import { callerOf, foldersPassedOver, isForWork, isLargeCodeBase, textOf, worthReading } from "./scripts.ts";

export interface CodeReading {
  readonly sites: readonly Site[];
  readonly unsure: readonly Unsure[];
  /** The stretches of a page that were read as code, and so are no prose. */
  readonly fences: readonly Span[];
}

export interface CodeFinder {
  /** The project's scripts that are searched, each with its host. */
  scripts(): ReadonlyMap<string, Definition | undefined>;
  /** The scripts of a large code base that were searched because their folder was named. */
  askedFor(): readonly string[];
  /** The scripts, or their folders, that a limit or a fault kept from the search. */
  notRead(): readonly NotRead[];
  /** Those in a definition's own folder, or that are the definition. */
  scriptsOf(host: Definition): readonly string[];
  /** A script, or the fences of a page. */
  read(file: string, host: Definition | undefined): CodeReading;
}

const NOTHING_IN_CODE: CodeReading = { sites: [], unsure: [], fences: [] };

export function createCodeFinder(workspace: Workspace, procedures: Procedures, builder: SiteBuilder): CodeFinder {
  const unreadable = new Map<string, string>();
  const hasSign = (file: string, hasHost: boolean): boolean =>
    readersFor(
      scriptIn(
        file,
        textOf(workspace, file, ({ reason }) => unreadable.set(file, reason)),
      ),
      hasHost,
    ).length > 0;

  /** Null for a script that is not searched: a test, or a copy's. */
  function ownerOf(script: ScriptFile): Definition | undefined | null {
    const { file } = script;
    const defined = workspace.definedIn(file);
    if (defined) return defined.file === file ? defined : null;
    const folder = procedures.skillFolderOf(file);
    if (!isForWork(script, folder)) return null;
    // A skill at the root shares its folder with the whole repository.
    if (folder === undefined || (folder === "" && !file.startsWith("scripts/"))) return undefined;
    const skill = workspace.definedIn(folder ? `${folder}/SKILL.md` : "SKILL.md");
    return skill && folderOf(skill.file) === folder ? skill : null;
  }
  const byOwner = lazy(() => groupBy(workspace.scripts, ownerOf));
  const mayLaunch = ({ file, isLeftOut }: ScriptFile): boolean => hasSign(file, true) && !isLeftOut();

  const scriptsOf = memo((host: Definition): string[] =>
    isWorkflow(host) ? [host.file] : (byOwner().get(host) ?? []).filter(mayLaunch).map(({ file }) => file),
  );

  function templatesOf({ files, briefs }: CodePrompt, from: string): Brief[] {
    return files.flatMap((path) => {
      const file = /\.(?:md|txt)$/.test(path) ? procedures.links.resolve(from, path) : undefined;
      const document = file && (briefs.length === 0 || isNamedAsPrompt(file)) && workspace.document(file);
      return document
        ? withDoubt(briefAt(document, bodyOf(document), "template"), "code reads the file, and may change its text")
        : [];
    });
  }

  function siteOf(
    { start, end, prompts, ...draft }: CodeDraft,
    document: Document,
    host: Definition | undefined,
  ): Site {
    const { file } = document;
    const launches = prompts.map((prompt) => {
      const briefs = [...prompt.briefs, ...templatesOf(prompt, file)];
      const { agent } = prompt;
      return agent && draft.session?.definesAgent
        ? { agent, briefs }
        : builder.launch(agent, briefs, host?.file ?? file);
    });
    const handsOverHost = prompts.some(({ files }) =>
      files.some((path) => host && path.endsWith(".md") && procedures.links.resolve(file, path) === host.file),
    );
    const named = prompts.flatMap(({ agent }) =>
      agent && draft.as ? { name: agent, at: start, mustExist: true } : [],
    );
    const missing = builder.missingAmong(named, document);
    return {
      ...document.spanOf({ start, end }),
      ...draft,
      host,
      confidence: 1,
      isInCode: true,
      launches,
      ...(handsOverHost && { handsOverHost }),
      ...(missing.length > 0 && { missing }),
    };
  }

  /** A script is one stretch of code, and a page may have several. */
  function stretchesOf(document: Document): Stretch[] {
    const { file } = document;
    if (languageOfScript(file)) return [{ start: 0, end: document.text.length, doubt: undefined }];
    return workflowFences(document, workspace.definedIn(file) !== undefined);
  }

  function read(document: Document, host: Definition | undefined): CodeReading {
    const readings = stretchesOf(document).flatMap(({ start, end, doubt }) => {
      const { drafts, unsure } = workspace.results.of(SCRIPT_READING, document, { start, end }, host !== undefined);
      const [first] = [...drafts.map((draft) => document.spanOf(draft)), ...unsure];
      const fence = document.spanOf({ start, end });
      if (!first) return [];
      return doubt
        ? { fence, drafts: [], unsure: [{ ...first, reason: doubt }], doubt }
        : { fence, drafts, unsure, doubt };
    });
    // A manual is named once, and not for each of its samples.
    const unsure = uniqueBy(readings, ({ doubt, fence }) => doubt ?? fence).flatMap((reading) => reading.unsure);
    return {
      sites: readings.flatMap(({ drafts }) => drafts.map((draft) => siteOf(draft, document, host))),
      unsure: uniqueBy(unsure, ({ line }) => line),
      fences: readings.map(({ fence }) => fence),
    };
  }

  const readingOf = memo((file: string) =>
    memo((host: Definition | undefined): CodeReading => {
      const document = workspace.document(file);
      return document ? read(document, host) : NOTHING_IN_CODE;
    }),
  );

  const loose = (): readonly ScriptFile[] => byOwner().get(undefined) ?? [];
  const looseToRead = lazy(() => worthReading(workspace, loose()));
  const scripts = lazy(() => {
    const hosts = new Map<string, Definition | undefined>();
    for (const host of workspace.skills)
      if (host.origin === "project") for (const file of scriptsOf(host)) hosts.set(file, host);
    for (const { file } of looseToRead().filter(mayLaunch)) {
      const host = callerOf(workspace, file);
      if (host || hasSign(file, false)) hosts.set(file, host);
    }
    return hosts;
  });

  const notRead = lazy((): NotRead[] => {
    // The search finds out which scripts cannot be read.
    scripts();
    const searched = new Set(looseToRead());
    return [
      ...workspace.scripts.flatMap(({ file, isLeftOut }) => {
        const reason = unreadable.get(file);
        return reason && !isLeftOut() ? { file, reason } : [];
      }),
      ...foldersPassedOver(
        workspace,
        loose().filter((script) => !searched.has(script)),
      ),
    ];
  });

  return {
    scriptsOf,
    read: (file, host) => readingOf(file)(host),
    scripts,
    notRead,
    askedFor: () =>
      isLargeCodeBase(loose())
        ? loose().flatMap(({ file, isInNamedFolder, isLeftOut }) => (isInNamedFolder && !isLeftOut() ? file : []))
        : [],
  };
}
