import type { Replacement } from "../harness/hook-events.ts";
import { textAfterEdit } from "../hook/edits.ts";
import { readUsersFile } from "../hook/users-files.ts";
import type { Touched } from "./boundaries.ts";
import type { Access, Effect } from "./effect.ts";
import type { Parts } from "./parts.ts";
import type { Place, Places } from "./places.ts";

export type PlacedAccess = Access & { readonly place: Place };

/** One tool call, and what is known around it. */
export interface Hearing {
  readonly accesses: readonly PlacedAccess[];
  readonly others: readonly Exclude<Effect, Access>[];
  readonly places: Places;
  readonly parts: Parts;
  /** What the agent said of the call. */
  said(): string;
  /** Files changed in this session, and in this task. */
  touched(): readonly Touched[];
  touchedInTask(): readonly Touched[];
  wasPausedFor(said: string): boolean;
}

/** A write as old and new text: whole where that can be worked out, otherwise the pieces that the call shows. */
export function textsOf({ edit = {}, place }: PlacedAccess): readonly Replacement[] {
  const from = readUsersFile(place.path) ?? "";
  // An appended line is read as one, even if the file lacks its last line break.
  const to = textAfterEdit(edit.appends === undefined ? from : `${from}\n`, edit);
  return to === undefined ? (edit.replacements ?? []) : [{ from, to }];
}
