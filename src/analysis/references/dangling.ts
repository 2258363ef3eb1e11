import { matchesWildcard } from "../../harness/values.ts";
import { groupBy, uniqueBy } from "../../model/collections.ts";
import type { Skill } from "../../model/definition.ts";
import type { Document } from "../../model/document.ts";
import { lazy, memo } from "../../model/lazy.ts";
import { baseName, folderOf, isInHome } from "../../model/paths.ts";
import type { FormerName } from "../../model/rename.ts";
import type { Site } from "../../model/site.ts";
import type { Workspace } from "../../model/workspace.ts";
import { knownNames } from "./known.ts";
import { findBrokenPaths } from "./manifests.ts";
import { tellsThePast } from "./material.ts";
import { findMissingNames } from "./missing.ts";
import type { Kind } from "./names.ts";
import type { DanglingReference } from "./reference.ts";
import { findStaleNames, oldNames } from "./renamed.ts";
import { findMissingTemplates } from "./templates.ts";

export interface ReferenceOptions {
  readonly isBuiltIn: (kind: Kind, name: string) => boolean;
  /** Patterns of names that come from outside the project. */
  readonly installedElsewhere?: readonly string[] | undefined;
  readonly sites: () => readonly Site[];
  /** The files that were searched for sites. */
  readonly searched: () => readonly string[];
  /** The files that a sparse checkout does not put on disk. */
  readonly leftOut: () => readonly string[];
  readonly renames: () => readonly FormerName[];
}

const GUIDE = /^(?:README|CLAUDE|AGENTS|GEMINI|copilot-instructions)\.md$/i;

/** The project's definitions, the files that hold its sites and briefs, and the Markdown files in its skills' folders. */
function procedureFiles(workspace: Workspace, sites: readonly Site[]): Set<string> {
  const files = new Set<string>();
  const add = (file: string): unknown => isInHome(file) || files.add(workspace.definedIn(file)?.file ?? file);
  for (const { file, origin } of [...workspace.skills, ...workspace.agents]) if (origin === "project") files.add(file);
  for (const site of sites) {
    add(site.file);
    for (const { briefs } of site.launches) for (const { file } of briefs) add(file);
  }
  const isInSkill = memo(
    (folder: string): boolean =>
      folder !== "" &&
      (workspace.definedIn(`${folder}/SKILL.md`)?.file === `${folder}/SKILL.md` || isInSkill(folderOf(folder))),
  );
  for (const file of workspace.markdownFiles) {
    if (!files.has(file) && isInSkill(folderOf(file)) && !GUIDE.test(baseName(file)) && !tellsThePast(file)) add(file);
  }
  return files;
}

/** A skill that takes over from others may claim their commands: "Triggers: /old-one, /old-two". */
const triggersOf = ({ description }: Skill): string[] =>
  /\btriggers?\b.*/is.exec(description)?.[0].match(/\/[\w:-]+/g) ?? [];

export function findDanglingReferences(workspace: Workspace, options: ReferenceOptions): DanglingReference[] {
  const { isBuiltIn, installedElsewhere = [], sites, searched, renames } = options;
  const open = (paths: Iterable<string>): Document[] => [...paths].flatMap((file) => workspace.document(file) ?? []);
  const isElsewhere = (name: string): boolean => installedElsewhere.some((pattern) => matchesWildcard(pattern, name));
  const known = knownNames(workspace, (kind, name) => isBuiltIn(kind, name) || isElsewhere(name));
  const files = procedureFiles(workspace, sites());
  const documents = open(files);
  const launched = groupBy(
    sites().flatMap((site) => site.missing?.filter(({ kind }) => kind === "agent") ?? []),
    ({ file }) => file,
  );

  const triggers = lazy(() => new Set(workspace.skills.flatMap(triggersOf)));
  // Once the change is past, a harness's own skill of the old name is what a reference means.
  const isStale = ({ kind, from, to, isPending }: FormerName): boolean =>
    (isPending || !isBuiltIn(kind, from)) && !isElsewhere(from) && (to !== undefined || !triggers().has(`/${from}`));
  const old = oldNames(renames().filter(isStale), known);
  // A rename that is being made is followed into every page; an older one, only to where agents and new users read.
  const isFollowedWidely = old.some(({ isPending, target }) => isPending && target);
  const pages = workspace.markdownFiles.filter((file) => isFollowedWidely || GUIDE.test(baseName(file)));
  const isCurrent = (file: string): boolean =>
    (workspace.definedIn(file)?.file ?? (tellsThePast(file) ? "" : file)) === file;
  const read = old.length > 0 ? open([...new Set([...files, ...searched(), ...pages])].filter(isCurrent)) : [];

  return uniqueBy(
    [
      ...findStaleNames(workspace, known, read, old),
      ...findMissingNames(workspace, known, documents, launched),
      ...findMissingTemplates(workspace, documents),
      ...findBrokenPaths(workspace, old, options.leftOut),
    ],
    ({ file, line, column }) => `${line}:${column} ${file}`,
  );
}
