import type { Edit, Span } from "./span.ts";
import type { JudgedLaunch, JudgedSite, Match } from "./verdict.ts";

/** From least to most. */
export const SEVERITIES = ["note", "warning", "error"] as const;
export type Severity = (typeof SEVERITIES)[number];

export const compareSeverity = (a: Severity, b: Severity): number => SEVERITIES.indexOf(a) - SEVERITIES.indexOf(b);

export const RULE_IDS = [
  "brief-echoes-host",
  "brief-echoes-skill",
  "brief-names-skill",
  "skill-file-handoff",
  "missing-guard",
  "weak-guard",
  "improvised-brief",
  "fork-reentry",
  "delegation-cycle",
  "description-collision",
  "name-shadowing",
  "dangling-reference",
  "unreachable-skill",
  "worker-cannot-delegate",
  "false-isolation",
  "implicit-inheritance",
  "unreadable-front-matter",
  "worker-lacks-tool",
  "unqualified-agent-type",
  "worker-cannot-ask",
  "unresolvable-worker-path",
  "unfilled-placeholder",
  "unbounded-fan-out",
  "listing-over-budget",
  "stale-suppression",
] as const;
export type RuleId = (typeof RULE_IDS)[number];

export type { Edit };

/** Gives a symbolic link another target. Both targets are as the link spells them. */
export interface Relink {
  readonly file: string;
  readonly from: string;
  readonly to: string;
  /** Set if the link itself gets another path. */
  readonly movedTo?: string | undefined;
}

/** A change that mends a problem. It is made whole or not at all. */
export interface Fix {
  /** What it does, as an order with no full stop: "Write `new-name`". */
  readonly title: string;
  /** Copies of a file get the same edits. There may be none if there is a doubt. */
  readonly edits: readonly Edit[];
  readonly relinks?: readonly Relink[];
  /** Why it is not certain, as a clause. Such a fix is only shown: `--fix` never writes it. */
  readonly doubt?: string | undefined;
}

export interface Related extends Span {
  readonly label: string;
}

/** What a rule says of one place. */
export interface Problem extends Span {
  /** Defaults to the rule's own. */
  readonly severity?: Severity;
  /** One sentence, with no full stop. Names and keys stand in backticks. */
  readonly message: string;
  /** The one next step, as a sentence. */
  readonly help: string;
  /** Tells it from others of its rule in its file or site. Holds no line number or path, so that it survives moves. */
  readonly key: string;
  readonly related?: readonly Related[];
  readonly site?: JudgedSite;
  /** The brief and the description that it resembles. */
  readonly echo?: { readonly text: string; readonly match: Match };
  /** Names of the skills and agents that it concerns. */
  readonly subjects?: readonly string[];
  readonly fix?: Fix | undefined;
  /** A launch of `site` whose remedy takes the place of `help` and `fix`. */
  readonly toClose?: JudgedLaunch;
  /** Findings of one rule that share this are one item in the report for people. */
  readonly cause?: string | undefined;
}

export interface Finding extends Problem {
  readonly rule: RuleId;
  readonly severity: Severity;
  readonly column: number;
}
