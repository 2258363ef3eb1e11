import type { FileEdit } from "../harness/hook-events.ts";
import type { Act } from "./orders/acts.ts";

interface Spelled {
  /** The simple command that has this effect, as it was typed. */
  readonly command?: string | undefined;
}

/** A file or folder that a call uses. */
export interface Access extends Spelled {
  readonly kind: "read" | "write";
  /** Absolute, with "/", before links are followed. */
  readonly path: string;
  /** The folder that a relative path started from. */
  readonly from?: string | undefined;
  /**
   * How much of a folder is meant. "names": it is only listed or created. "some": unknown files in it change.
   * "upkeep": a tool works there in its usual way, as git and npm do.
   */
  readonly extent?: "names" | "some" | "upkeep" | undefined;
  /** The call acts on a link itself, as `rm` does, and not on its target. */
  readonly keepsLink?: boolean | undefined;
  /** A word that asks for this wherever the path leads. */
  readonly askedBy?: string | undefined;
  /** Only the layout changes. */
  readonly formats?: boolean | undefined;
  /** What becomes of the file, where that is known. */
  readonly edit?: Edit | undefined;
}

export interface Edit extends Omit<FileEdit, "path"> {
  readonly appends?: string | undefined;
  /** The file that it becomes a copy of. With `moves`, that one goes. */
  readonly source?: string | undefined;
  readonly moves?: boolean | undefined;
  /** What the call makes of its text, where `replacements` only hint at it. */
  readonly rewrite?: ((text: string) => string) | undefined;
}

/** A change to something that is no file: a server, a cluster, the machine. */
export interface External {
  readonly kind: "external";
  /** As a report names it. */
  readonly what: string;
  readonly act: Act;
  /** A larger act of which it may be a step. */
  readonly partOf?: Act | undefined;
  /** The command's own word for the act. */
  readonly verb?: string | undefined;
  /** What people call the program or the service. */
  readonly called: readonly string[];
  /** The words that say what it acts on: "namespace", "shop-pr-88". */
  readonly target: readonly string[];
  readonly host?: string | undefined;
  /** It logs in or queries, and changes nothing there. */
  readonly onlyLooks?: boolean | undefined;
  /** For a push. Empty if it is not known. */
  readonly branch?: string | undefined;
  readonly isCheckedOut?: boolean | undefined;
  /** One of these words must be in the order too. */
  readonly needs?: string | undefined;
}

/** What a tool call would do, as far as can be told without running it. */
export type Effect = (
  | Access
  /** `folder` is undefined for an install on the whole machine. */
  | { readonly kind: "dependency"; readonly name: string; readonly folder: string | undefined }
  | External
  /** Answers a pause, or changes the contract. */
  | { readonly kind: "approval" }
  /** Takes the hook out of the harness's settings. */
  | { readonly kind: "unhook" }
) &
  Spelled;

export type CrossingKind = "outside-write" | "outside-read" | "external" | "boundary" | "dependency" | "aside";

/** One way in which a call leaves its contract. */
export interface Crossing {
  readonly kind: CrossingKind;
  /** What a "proceed" lets through: an absolute path, a package or an outside resource. */
  readonly subject: string;
  /** The boundary and how it is crossed, as a sentence with no full stop. */
  readonly boundary: string;
}
