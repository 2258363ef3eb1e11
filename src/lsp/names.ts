// Definition, completion and rename for the names of skills, commands and agents.
import {
  type CompletionItem,
  CompletionItemKind,
  type CompletionList,
  type Location,
  type Range,
  type WorkspaceEdit,
} from "vscode-languageserver";
import { declaredName, type NameUse, nameAt, openNameAt } from "../analysis/references/name-at.ts";
import { kindOf } from "../analysis/references/names.ts";
import { assertRenamable, planRename } from "../engine/fix/rename.ts";
import { uniqueBy } from "../model/collections.ts";
import { bareName, type Definition } from "../model/definition.ts";
import { UserError } from "../model/errors.ts";
import { listOf, plural } from "../model/wording.ts";
import { oneLine } from "../report/text.ts";
import { placeOf } from "../report/words.ts";
import type { Client } from "./client.ts";
import { atLine, type Cursor } from "./view.ts";
import { workspaceEditOf } from "./workspace-edit.ts";

export const COMPLETION_TRIGGERS = ["/", "$", "`", '"', "'", "(", ":"];
/** In plain prose, fewer letters would open the list at every word. */
const LETTERS_IN_PROSE = 3;
const PLACES_SHOWN = 5;

export function definitionsAt({ view, document, offset }: Cursor): Location[] {
  return (nameAt(view.workspace, document, offset)?.definitions ?? []).map((definition) => {
    const { entry, file } = definition;
    const declared = declaredName(definition);
    const range = declared ? view.rangeOf(definition.document, declared) : atLine(entry?.line ?? 1);
    return { uri: view.addressOf(entry?.file ?? file).uri, range };
  });
}

export function completionsAt({ view, document, offset }: Cursor): CompletionList {
  const { skills, agents } = view.workspace;
  const open = openNameAt(document, offset);
  if (!open) return { isIncomplete: false, items: [] };
  const typed = document.text.slice(open.start, open.end);
  if (open.isUnmarked && typed.length < LETTERS_IN_PROSE) return { isIncomplete: true, items: [] };

  const range = view.rangeOf(document, open);
  const items = [...skills, ...agents]
    .filter((definition) => (open.kind ?? kindOf(definition)) === kindOf(definition))
    .map(({ name, kind, plugin, description, origin }): CompletionItem & { filterText: string } => {
      const qualified = plugin && !name.startsWith(`${plugin.name}:`) ? `${plugin.name}:${name}` : name;
      const label = open.isExact || typed.includes(":") ? qualified : name;
      return {
        label,
        kind: kind === "agent" ? CompletionItemKind.Class : CompletionItemKind.Function,
        detail: origin === "project" ? kind : `${kind}, in your home folder`,
        documentation: oneLine(description),
        filterText: name.startsWith(typed) && typed !== "" ? name : label,
        textEdit: { range, newText: label },
      };
    })
    .filter(({ filterText }) => !open.isUnmarked || filterText.startsWith(typed));
  return { isIncomplete: open.isUnmarked, items: uniqueBy(items, ({ kind, label }) => `${kind} ${label}`) };
}

/** @throws UserError unless the cursor is on the name of one definition that may be renamed. */
function renamableAt({ view, document, offset }: Cursor): NameUse & { definition: Definition } {
  const use = nameAt(view.workspace, document, offset);
  const [definition, ...others] = use?.definitions ?? [];
  if (!use || !definition) throw new UserError("This is not the name of a skill, command or agent.");
  if (others.length > 0) {
    const files = use.definitions.map(({ file }) => file);
    throw new UserError(`This may mean ${listOf(files, PLACES_SHOWN)}. Rename it from its own file.`);
  }
  assertRenamable(view.workspace, definition);
  return { ...use, definition };
}

export function prepareRename(cursor: Cursor): { range: Range; placeholder: string } | null {
  if (!nameAt(cursor.view.workspace, cursor.document, cursor.offset)) return null;
  const { start, end, definition } = renamableAt(cursor);
  return { range: cursor.view.rangeOf(cursor.document, { start, end }), placeholder: bareName(definition.name) };
}

/** The edit, and what the user still has to look at. */
export function renameAt(cursor: Cursor, name: string, client: Client): { edit: WorkspaceEdit; notices: string[] } {
  const { view } = cursor;
  const { changes, moves, left, links } = planRename(view.result, renamableAt(cursor).definition, name);
  const places = [...new Set(left.map(placeOf))];
  const notices = [
    places.length > 0 &&
      `Left ${plural(places.length, "place")} that may mean the old name: ${listOf(places, PLACES_SHOWN)}.`,
    links.length > 0 &&
      `An editor cannot change a link. Save, and \`briefcheck --fix\` mends ${listOf(links, PLACES_SHOWN)}.`,
  ].filter((notice) => notice !== false);
  return { edit: workspaceEditOf(view, client, changes, moves), notices };
}
