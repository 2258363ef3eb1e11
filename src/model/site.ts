import type { Definition } from "./definition.ts";
import type { HarnessId } from "./harness.ts";
import type { LaunchWay } from "./scope.ts";
import type { Range, Span } from "./span.ts";

export type SiteKind = "call" | "block" | "file" | "fork" | "cli" | "improvised";

/** How a brief is written down, which decides how text can be added to it. */
export type BriefForm =
  | "fence"
  | "quote"
  /** Between quote marks, in a call or in prose. */
  | "string"
  | "yaml-block"
  | "shell-argument"
  | "heredoc"
  /** Paragraphs, bullets or table rows that say what the worker is told. */
  | "prose"
  | "template"
  | "agent-body"
  | "fork-body";

/** Text that a worker is given. The range is the content in its document, without fence lines or quote marks. */
export interface Brief extends Span, Range {
  readonly form: BriefForm;
  /** As the worker receives it: no quote markers, indentation or escapes. */
  readonly text: string;
  /** Why this may not be exactly the text that the worker gets, as a clause. Nothing is written into such a brief. */
  readonly doubt?: string;
  /** Set if code puts the text together, so that the range does not spell it. Only this string may be written into. */
  readonly firstLiteral?: Range;
}

/** What the options of an SDK query or a command line say of the Claude Code session that it starts. */
export interface Session {
  /** The only built-in tools that it has. */
  readonly tools?: readonly string[] | undefined;
  readonly disallowedTools?: readonly string[] | undefined;
  /** The only places that it reads skills from: "user", "project". */
  readonly settingSources?: readonly string[] | undefined;
  /** The only skills that it has. */
  readonly skills?: readonly string[] | undefined;
  /** It is given plugins by path, which load whatever `settingSources` says. */
  readonly addsPlugins?: boolean;
  /** The options also define the worker, so no file does. */
  readonly definesAgent?: boolean;
  readonly howToCloseMenu?: string;
}

/** One worker of a site. It gets all its briefs together, so a guard in any of them covers it. */
export interface Launch {
  /** The worker type as written, if any. */
  readonly agent: string | null;
  /** The prompt first, the agent's definition last. Empty if nothing is written. */
  readonly briefs: readonly Brief[];
}

/** A template or agent that a site names and that does not exist. */
export interface MissingTarget extends Span {
  readonly kind: "template" | "agent";
  readonly name: string;
}

/** One instruction to launch a worker or a group. */
export interface Site extends Span {
  readonly kind: SiteKind;
  /** Undefined in a procedure file that nothing links to. */
  readonly host: Definition | undefined;
  /** The words that order the launch. For an improvised site they are all that is known of the task. */
  readonly directive: string;
  /** How likely it is that the words order a launch: 1 for a call, a command, a fork or a marked brief. */
  readonly confidence: number;
  /** At least one. */
  readonly launches: readonly Launch[];
  /** The harness that the site's own words select, as `codex exec` does. */
  readonly harness?: HarnessId;
  /** It was parsed from a script, so its lines are no prose. */
  readonly isInCode?: boolean;
  readonly as?: LaunchWay | undefined;
  readonly session?: Session | undefined;
  /** The directive tells the parent to give the worker the host's own file. */
  readonly handsOverHost?: boolean;
  readonly missing?: readonly MissingTarget[];
}

/** A place that may launch a worker, and was not judged. */
export interface Unsure extends Span {
  /** As a clause: "it stands among examples". */
  readonly reason: string;
}

/** A place past which sites were not looked for. */
export interface Skipped extends Span {
  /** As a clause: "it is nested more than 100 levels deep". */
  readonly reason: string;
}
