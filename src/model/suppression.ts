import type { Span } from "./span.ts";

export const SUPPRESSION_MARK = "briefcheck-ignore";
export const BRIEF_MARK = "briefcheck-brief";

/** One rule of one `briefcheck-ignore` comment. Its span is the comment. */
export interface Suppression extends Span {
  /** As written. */
  readonly rule: string;
  readonly reason: string;
  /** The lines whose findings it accepts. */
  readonly covers: Pick<Span, "line" | "endLine">;
  /** It would be sent to the worker, and so does not count. */
  readonly insideBrief: boolean;
}
