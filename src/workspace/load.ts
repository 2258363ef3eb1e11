import { NO_CACHE } from "../model/cache.ts";
import { groupBy } from "../model/collections.ts";
import type { Definition } from "../model/definition.ts";
import type { Document } from "../model/document.ts";
import { UnreadableFile } from "../model/errors.ts";
import type { Files } from "../model/files.ts";
import { memo } from "../model/lazy.ts";
import { LIMITS } from "../model/limits.ts";
import type { Workspace } from "../model/workspace.ts";
import { TextDocument } from "../parse/document.ts";
import { parseSettings } from "../parse/settings.ts";
import type { ContentCache } from "./cache/content-cache.ts";
import { configuredAgents } from "./configured-agents.ts";
import { readDefinition } from "./definitions.ts";
import { type WalkOptions, walk } from "./walk.ts";

export interface LoadOptions extends WalkOptions {
  /** What is known from earlier loads and runs. */
  readonly results?: ContentCache | undefined;
}

export function loadWorkspace(files: Files, options: LoadOptions = {}): Workspace {
  const unreadable = new Map<string, string>();
  function orNoted<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      unreadable.set(error.file, error.reason);
      return undefined;
    }
  }

  const document = memo((file: string): Document | undefined => {
    const text = orNoted(() => files.read(file));
    if (text === undefined) return undefined;
    return options.results?.document(file, text) ?? new TextDocument(file, text);
  });

  const settings = memo((file: string) =>
    orNoted(() => {
      const text = files.read(file);
      return text === undefined ? undefined : parseSettings(file, text);
    }),
  );

  const { candidates, tooDeep, empty, agentSettings, ...noted } = walk(files, settings, options);
  for (const folder of empty) orNoted(() => files.read(folder));
  for (const folder of tooDeep) unreadable.set(folder, `it is more than ${LIMITS.folderDepth} folders deep`);

  const projectName = files.identity("").split(/[\\/]/).at(-1) || "skill";
  const merged = mergeCopies(
    files,
    candidates.flatMap((candidate) => {
      const found = document(candidate.file);
      return (found && orNoted(() => readDefinition(candidate, found, projectName))) ?? [];
    }),
  );
  const links = new Set(candidates.flatMap(({ file, linked }) => (linked ? [file] : [])));
  const definitions = links.size > 0 ? withRealFiles(files, merged, links) : merged;
  const byFile = new Map(definitions.flatMap((found) => found.placements.map(({ file }) => [file, found] as const)));
  const configured = configuredAgents(agentSettings, { document, settings }, definitions);
  // A prompt's file is its agent's, but a settings file may hold many.
  for (const agent of configured)
    if (agent.file !== agent.entry?.file && !byFile.has(agent.file)) byFile.set(agent.file, agent);

  return {
    files,
    results: options.results ?? NO_CACHE,
    skills: definitions.filter((found) => found.kind !== "agent"),
    agents: [...definitions.filter((found) => found.kind === "agent"), ...configured],
    ...noted,
    unreadable,
    document,
    settings,
    definedIn: (file) => byFile.get(file),
  };
}

/** Folds symlinked and identical copies into the one that a maintainer would edit. */
function mergeCopies(files: Files, definitions: readonly Definition[]): Definition[] {
  const root = files.identity("");
  const isOriginal = ({ file }: Definition): boolean =>
    [file, `${root}/${file}`].includes(files.identity(file).replaceAll("\\", "/"));
  const rank = (copy: Definition): number =>
    (copy.origin === "project" ? 0 : 4) + (isOriginal(copy) ? 0 : 2) + (copy.placements[0]?.harnesses.length ? 1 : 0);

  return [...groupBy(definitions, ({ kind, name }) => `${kind} ${name}`).values()].flatMap((namesakes) => {
    if (namesakes.length === 1) return namesakes;
    return [...groupBy(namesakes, ({ document }) => document.text).values()].map((copies) => {
      const ranked = copies.sort((a, b) => rank(a) - rank(b));
      const aliases = [...new Set(ranked.flatMap((copy) => copy.aliases))];
      return { ...(ranked[0] as Definition), aliases, placements: ranked.flatMap((copy) => copy.placements) };
    });
  });
}

/** A link may make a skill of a command or an agent. It stays a definition of its own, but is reported at the real file. */
function withRealFiles(files: Files, definitions: readonly Definition[], links: ReadonlySet<string>): Definition[] {
  const real = new Map(
    definitions.flatMap((found) => (links.has(found.file) ? [] : [[files.identity(found.file), found] as const])),
  );
  return definitions.map((found) => {
    const target = links.has(found.file) ? real.get(files.identity(found.file)) : undefined;
    return target ? { ...found, file: target.file, document: target.document } : found;
  });
}
