/** A name that a skill or agent had at an earlier revision, and that none has now. */
export interface FormerName {
  readonly kind: "skill" | "agent";
  readonly from: string;
  /** Undefined if it was removed. */
  readonly to?: string | undefined;
  /** The two texts are only alike, so the new one may be something else. */
  readonly isGuess?: boolean | undefined;
  /** The change is uncommitted, or is the one under review. */
  readonly isPending?: boolean | undefined;
  /** Its uses are wanted though others still have the name. The caller tells them apart. */
  readonly despiteNamesakes?: boolean | undefined;
  /** Where it was defined. */
  readonly file?: string | undefined;
}

export interface Rename extends FormerName {
  readonly to: string;
}

export const isRename = (former: FormerName): former is Rename => former.to !== undefined;
