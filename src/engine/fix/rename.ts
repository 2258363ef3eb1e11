// Renames a skill, command or agent in memory, and takes from that project the fixes that `--fix` would write in it.

import type { Project } from "../../analysis/project.ts";
import { declaredName, nameAt } from "../../analysis/references/name-at.ts";
import { kindOf } from "../../analysis/references/names.ts";
import { homeOf, segmentOf } from "../../analysis/references/renamed.ts";
import { spellingAt } from "../../analysis/references/spellings.ts";
import { type Change, changesOf, textAfter } from "../../model/change.ts";
import { uniqueBy } from "../../model/collections.ts";
import { bareName, type Definition, isWorkflow } from "../../model/definition.ts";
import { UserError } from "../../model/errors.ts";
import type { Files } from "../../model/files.ts";
import type { Edit } from "../../model/finding.ts";
import { baseName, childOf, folderOf, isInHome } from "../../model/paths.ts";
import type { Span } from "../../model/span.ts";
import { code } from "../../model/wording.ts";
import type { Workspace } from "../../model/workspace.ts";
import { withoutHome } from "../../workspace/file-views.ts";
import { MemoryFiles } from "../../workspace/memory-files.ts";
import { type Move, movedPath, reversedMoves, withMoves } from "../../workspace/moved-files.ts";
import { type Opened, openProject } from "../open.ts";
import { copyFinderOf } from "./copies.ts";
import { isCertain } from "./index.ts";
import { foreignReasonOf, vetted } from "./ownership.ts";

export interface RenamePlan {
  /** By the paths that the files have now, so they come before the moves. */
  readonly changes: readonly Change[];
  readonly moves: readonly Move[];
  /** The places that may mean the old name, and were left. */
  readonly left: readonly Span[];
  /** Symbolic links that will lead nowhere. */
  readonly links: readonly string[];
}

/** What the Agent Skills format allows. Codex's agents have underscores too. */
const VALID = { skill: /^[a-z\d]+(?:-[a-z\d]+)*$/, agent: /^[a-z\d]+(?:[-_][a-z\d]+)*$/ } as const;
const LONGEST_NAME = 64;

/** @throws UserError if it is not the project's to rename, or its name is kept where no edit is sure. */
export function assertRenamable(workspace: Workspace, definition: Definition): void {
  const reason =
    foreignReasonOf(workspace)(definition.file) ??
    (definition.entry ? "a settings file defines it" : undefined) ??
    (isWorkflow(definition) ? "it is a script" : undefined);
  if (reason) throw new UserError(`${code(definition.name)} cannot be renamed here: ${reason}.`);
}

function assertFree({ project }: Opened, definition: Definition, name: string): void {
  const kind = kindOf(definition);
  const bare = bareName(name);
  // YAML would read these as something other than text.
  if (!VALID[kind].test(bare) || bare.length > LONGEST_NAME || /^(?:\d+(?:e\d+)?|true|false|null)$/.test(bare))
    throw new UserError(`A name is up to ${LONGEST_NAME} small letters, digits and single hyphens.`);
  const { skills, agents } = project.workspace;
  const holder = [...skills, ...agents].find(
    (other) => other !== definition && kindOf(other) === kind && other.aliases.includes(name),
  );
  if (holder) throw new UserError(`${code(name)} is taken by ${holder.file}.`);
  if (project.scopes.isBuiltIn(kind, name)) throw new UserError(`A harness has a ${code(name)} of its own.`);
}

/** An agent's file need not bear its name, and settings may point at a TOML file, so those stay. */
function movesOf({ kind, name, placements, fields }: Definition, bare: string): Move[] {
  return placements.flatMap(({ file }) => {
    const from = kind === "agent" && baseName(file) === "agent.md" ? folderOf(file) : homeOf(file);
    const segment = segmentOf(from);
    const isNamedByKey = kind === "agent" && fields.name !== undefined;
    if (from === "" || isInHome(from) || segment === bare) return [];
    if (isNamedByKey && (segment !== name || file.endsWith(".toml"))) return [];
    return { from, to: childOf(folderOf(from), bare + (from === file ? baseName(from).slice(segment.length) : "")) };
  });
}

/** The project as it would be with these edits and moves, and with the old names known as such. */
function projectAfter(
  opened: Opened,
  definition: Definition,
  name: string,
  edits: readonly Edit[],
  moves: readonly Move[],
): Project {
  const { workspace } = opened.project;
  const { aliases, plugin, file } = definition;
  const texts = new Map(changesOf(workspace, edits).map((change) => [change.file, textAfter(change)]));
  const rename = { kind: kindOf(definition), to: name, file, isPending: true, despiteNamesakes: true };
  const { project } = openProject(withoutHome(withMoves(new MemoryFiles(texts, workspace.files), moves)), {
    config: opened.config,
    renames(after) {
      // An agent's file that stays where it is goes on giving it a name.
      const kept = after.definedIn(movedPath(moves, file))?.aliases ?? [];
      const lost = aliases.filter((alias) => !kept.includes(alias) && !(plugin && alias.startsWith(`${plugin.name}:`)));
      return lost.map((from) => ({ ...rename, from }));
    },
  });
  if (project.workspace.definedIn(movedPath(moves, file))?.name !== name)
    throw new UserError(`${file} would not be read as ${code(name)}, so nothing was changed.`);
  return project;
}

/** Whom a rewritten name means now, where several definitions have it. A path is never in doubt. */
function namesakesAt(workspace: Workspace, definition: Definition, { file, start, end }: Edit): readonly Definition[] {
  const document = workspace.document(file);
  const spelling = document && spellingAt(document.text, start, end);
  if (!spelling || spelling.form === "path" || spelling.name.includes("/")) return [definition];
  const meant = nameAt(workspace, document, start)?.definitions.filter((each) => kindOf(each) === kindOf(definition));
  return meant?.length ? meant : [definition];
}

const isLink = (files: Files, path: string): boolean =>
  files.list(folderOf(path)).some(({ name, linked }) => linked && name === baseName(path));

/**
 * Only the last part of a name changes: a plugin's or a group's prefix stays.
 * @throws UserError to say why it cannot be done.
 */
export function planRename(opened: Opened, definition: Definition, typed: string): RenamePlan {
  const { workspace } = opened.project;
  const { files } = workspace;
  assertRenamable(workspace, definition);
  const bare = bareName(typed.trim());
  const name = definition.name.slice(0, -bareName(definition.name).length) + bare;
  if (name === definition.name) return { changes: [], moves: [], left: [], links: [] };
  assertFree(opened, definition, name);

  const moves = movesOf(definition, bare);
  const taken = moves.find(({ to }) => files.kind(to));
  if (taken) throw new UserError(`${taken.to} exists already.`);
  const inCopies = (edit: Edit): Edit[] => copyFinderOf(workspace)(edit.file).map((file) => ({ ...edit, file }));
  const declared = declaredName(definition);
  const own = declared ? inCopies({ ...declared, file: definition.file, text: name }) : [];

  const back = reversedMoves(moves);
  const asItIsNow = ({ file: moved, start, end, text }: Edit): Edit => {
    const file = movedPath(back, moved);
    const shift = own.some((edit) => edit.file === file && edit.start < start)
      ? name.length - definition.name.length
      : 0;
    return { file, start: start - shift, end: end - shift, text };
  };
  const keyOf = ({ file, line }: Span): string => `${line} ${file}`;
  const broken = new Set(opened.project.danglingReferences().map(keyOf));
  const edits = [...own];
  const left: Span[] = [];
  for (const { fix, successor, ...reference } of projectAfter(
    opened,
    definition,
    name,
    own,
    moves,
  ).danglingReferences()) {
    const place = { ...reference, file: movedPath(back, reference.file) };
    if (!fix || successor !== name) {
      if (!broken.has(keyOf(place))) left.push(place);
      continue;
    }
    const rewrite = vetted(workspace, { ...fix, edits: fix.edits.map(asItIsNow) });
    const meant = rewrite.edits.flatMap((edit) => namesakesAt(workspace, definition, edit));
    if (isCertain(rewrite) && meant.every((each) => each === definition))
      edits.push(...rewrite.edits.flatMap(inCopies));
    else if (meant.includes(definition)) left.push(place);
  }

  const realMoves = moves.filter(({ from }) => !isLink(files, from));
  const links = definition.placements.flatMap(
    ({ file }) => [file, homeOf(file)].find((path) => isLink(files, path)) ?? [],
  );
  return {
    changes: changesOf(
      workspace,
      uniqueBy(edits, ({ file, start }) => `${start} ${file}`),
    ),
    moves: uniqueBy(realMoves, ({ from }) => files.identity(from)),
    left,
    links: realMoves.length > 0 ? links : [],
  };
}
