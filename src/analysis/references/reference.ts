import type { Document } from "../../model/document.ts";
import type { Fix } from "../../model/finding.ts";
import type { Range, Span } from "../../model/span.ts";
import type { Kind } from "./names.ts";

/** A name or path in a project file that leads to nothing. */
export interface DanglingReference extends Span {
  /** "path" is an entry of a manifest, and "link" a symbolic link. */
  readonly kind: Kind | "template" | "path" | "link";
  readonly name: string;
  /** A step or a program depends on it. Otherwise it is only listed or spoken of, or the text allows for its absence. */
  readonly isNeeded: boolean;
  /** Who should supply it. A plugin or someone's home folder may supply what nothing here has. */
  readonly owner: "project" | "unknown" | "others";
  /** The harness itself looks the name up. */
  readonly isLookedUp?: boolean;
  /** git shows that it existed, and has no successor. */
  readonly wasRemoved?: boolean;
  /** What to write in its place, if it was renamed. */
  readonly renamedTo?: string | undefined;
  /** The name of that successor, which is the same for every spelling. */
  readonly successor?: string | undefined;
  readonly fix?: Fix | undefined;
}

export const rewrite = ({ file }: Document, { start, end }: Range, text: string, doubt?: string): Fix => ({
  title: `Write \`${text}\``,
  edits: [{ file, start, end, text }],
  doubt,
});
