import { computation } from "../../model/cache.ts";
import { groupBy } from "../../model/collections.ts";
import type { Definition } from "../../model/definition.ts";
import type { Document } from "../../model/document.ts";
import { lazy, memo } from "../../model/lazy.ts";
import { LIMITS } from "../../model/limits.ts";
import { baseName, childOf, folderOf, isInHome } from "../../model/paths.ts";
import type { Span } from "../../model/span.ts";
import type { Workspace } from "../../model/workspace.ts";
import { createLinkResolver, findLinks, type Link, type LinkResolver } from "./links.ts";

// A skill that names CLAUDE.md or README.md means its user's, not the one in its own repository.
const NEVER_PROCEDURE =
  /(?:^|\/)(?:(?:README|CHANGELOG|CONTRIBUTING|LICENSE|RELEASE-NOTES)[^/]*|(?:CLAUDE|AGENTS|GEMINI|CHANGES|HISTORY)\.md|(?:TODO|ROADMAP)(?:\.\w+)?\.md)$/;
const FOR_PEOPLE_FOLDER =
  /(?:^|\/)(?:docs?|blog|posts|plans|specs|website|tests?|evals?|examples?|transcripts|archived?|\.planning)\//i;
const FOR_AGENTS =
  /(?:^|\/)(?:workflows|instructions|procedures|playbooks|prompts|commands)\/|\.(?:prompt|instructions|chatmode)\.md$/i;
/** A harness gives these to the main agent. They have no host. */
const RULES_FILE = /(?:^|\/)(?:CLAUDE(?:\.local)?|AGENTS|GEMINI|QWEN|copilot-instructions)\.md$/;
export const isRulesFile = (file: string): boolean => RULES_FILE.test(file);
const ORDERS_FOLLOWING = /\b(?:follow|execute|carry out|procedure|steps|instructions)\b|(?:^|\s)@$/i;

const procedureLinksIn = ({ text }: Document): Link[] =>
  findLinks(text).filter(({ target }) => !NEVER_PROCEDURE.test(target));

/** Without their places, which any edit moves. */
export const LINKS = computation("links", (document: Document) =>
  procedureLinksIn(document).map(({ target, start, end }) => {
    const before = document.text.slice(Math.max(0, start - 200), start);
    const line = before.slice(before.lastIndexOf("\n") + 1) + document.text.slice(end, end + 100).split("\n", 1)[0];
    return { target, isOrdered: ORDERS_FOLLOWING.test(line) };
  }),
);

/** Which files make up whose procedure. */
export interface Procedures {
  readonly links: LinkResolver;
  /** The folder of the skill, or of a copy of it, that a file lies in. */
  skillFolderOf(file: string): string | undefined;
  /** A definition's own file, the rest of its folder, and the files that those link to. */
  filesOf(host: Definition): readonly string[];
  /** The skill in whose folder a file lies, if the file is for agents. */
  ownerOf(file: string): Definition | undefined;
  /** The project's definition that reaches a file by the fewest links. Reads every definition. */
  linkerOf(file: string): Definition | undefined;
  /** Its place says that agents follow it, though nothing links to it. */
  isPlainlyProcedure(file: string): boolean;
  /** The links that were not followed because of the depth limit. */
  readonly tooDeep: Span[];
}

export function createProcedures(workspace: Workspace): Procedures {
  const skillsByFolder = lazy(
    () =>
      new Map(
        workspace.skills
          .filter(({ kind }) => kind === "skill")
          .flatMap((skill) => skill.placements.map(({ file }) => [folderOf(file), skill] as const)),
      ),
  );
  const enclosingFolder = memo((folder: string): string | undefined =>
    skillsByFolder().has(folder)
      ? folder
      : folder === "" || folder === "~"
        ? undefined
        : enclosingFolder(folderOf(folder)),
  );
  const skillFolderOf = (file: string): string | undefined => enclosingFolder(folderOf(file));
  const links = createLinkResolver(workspace, skillFolderOf);
  const tooDeep: Span[] = [];

  function isForPeople(file: string): boolean {
    const folder = skillFolderOf(file);
    const path = folder ? file.slice(folder.length + 1) : file;
    return NEVER_PROCEDURE.test(path) || FOR_PEOPLE_FOLDER.test(path);
  }

  const ownerOf = memo((file: string): Definition | undefined => {
    if (workspace.definedIn(file)) return undefined;
    const folder = skillFolderOf(file);
    const skill = folder === undefined ? undefined : skillsByFolder().get(folder);
    // A skill at the root shares its folder with the whole repository.
    const isOwn =
      skill &&
      folderOf(skill.file) === folder &&
      (folder !== "" || /^(?:references?|steps|workflows|prompts)\//.test(file));
    return isOwn && !isForPeople(file) ? skill : undefined;
  });

  const owned = lazy(() => groupBy(workspace.markdownFiles, ownerOf));

  function markdownBelow(folder: string, depth: number): string[] {
    return workspace.files.list(folder).flatMap(({ name, kind, linked }) => {
      const path = childOf(folder, name);
      if (kind === "file") return name.endsWith(".md") ? [path] : [];
      return linked || name === "node_modules" || name.startsWith(".") || depth === 0
        ? []
        : markdownBelow(path, depth - 1);
    });
  }

  const folderFilesOf = (host: Definition): readonly string[] =>
    host.kind === "skill" && isInHome(host.file)
      ? markdownBelow(folderOf(host.file), 3).filter((file) => ownerOf(file) === host)
      : (owned().get(host) ?? []);

  function linksFrom(file: string, mayLead: (target: string) => boolean): { file: string; at: number }[] {
    const document = workspace.document(file);
    return (document ? workspace.results.of(LINKS, document) : []).flatMap(({ target, isOrdered }, at) => {
      const linked = mayLead(target) ? links.resolve(file, target) : undefined;
      if (linked === undefined || workspace.definedIn(linked)) return [];
      return !isForPeople(linked) || isOrdered ? [{ file: linked, at }] : [];
    });
  }

  /** The names of the project's files that have a host only if something links to them. */
  const looseNames = lazy(
    () =>
      new Set(
        (owned().get(undefined) ?? [])
          .filter((file) => !workspace.definedIn(file) && !NEVER_PROCEDURE.test(file))
          .map(baseName),
      ),
  );
  const isLoose = (target: string): boolean => looseNames().has(baseName(target));

  /** Follows links breadth first from files whose hosts are known. */
  function spread(reached: Map<string, Definition>, mayLead: (target: string) => boolean): Map<string, Definition> {
    let front = [...reached.keys()];
    for (let depth = 0; front.length > 0; depth++) {
      const next: string[] = [];
      for (const from of front) {
        for (const { file, at } of linksFrom(from, mayLead)) {
          if (reached.has(file)) continue;
          if (depth === LIMITS.linkDepth) {
            const document = workspace.document(from);
            const start = document && procedureLinksIn(document)[at]?.start;
            if (document && start !== undefined) tooDeep.push(document.spanOf({ start, end: start + 1 }));
            continue;
          }
          reached.set(file, reached.get(from) as Definition);
          next.push(file);
        }
      }
      front = next;
    }
    return reached;
  }

  const startsOf = (host: Definition): [string, Definition][] =>
    [host.file, ...folderFilesOf(host)].map((file) => [file, host]);
  const linkers = lazy(() => {
    const hosts = [...workspace.skills, ...workspace.agents].filter(({ origin }) => origin === "project");
    return spread(new Map(hosts.flatMap(startsOf)), isLoose);
  });

  return {
    links,
    tooDeep,
    skillFolderOf,
    ownerOf,
    filesOf: (host) => [...spread(new Map(startsOf(host)), () => true).keys()],
    linkerOf: (file) => (isLoose(file) ? linkers().get(file) : undefined),
    isPlainlyProcedure: (file) =>
      isRulesFile(file)
        ? !FOR_PEOPLE_FOLDER.test(file)
        : FOR_AGENTS.test(file) && !isForPeople(file) && skillFolderOf(file) === undefined,
  };
}
