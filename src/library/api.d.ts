// The library's public types. The build ships this file as it is, so it imports nothing.

export type Harness =
  "claude-code" | "codex" | "opencode" | "gemini" | "copilot" | "cursor" | "antigravity" | "qwen" | "openclaw";
export type Risk = "none" | "low" | "medium" | "high";
export type GuardLevel = "none" | "partial" | "full";
export type Severity = "note" | "warning" | "error";

export interface ProjectOptions {
  /** A folder in the project. Default: the working folder. */
  readonly cwd?: string;
  /** Whether the skills, agents and plugins in the home folder count. Default: true. */
  readonly user?: boolean;
  readonly harness?: Harness;
  readonly harnessVersion?: string;
}

export interface JudgeOptions extends ProjectOptions {
  /** Judge against these skills, and read nothing from disk. */
  readonly skills?: readonly { readonly name: string; readonly description: string }[];
  /** The skill, command or agent that sends the brief. */
  readonly host?: string;
  /** The type of worker that gets it. Default: the harness's general worker. */
  readonly agent?: string;
}

export interface GuardOptions {
  /** Skills to keep usable, besides the installed ones that the brief asks for. */
  readonly allow?: readonly string[];
  /** Replaces the project's or the default guard. `{except}` marks where allowed skills are named. */
  readonly wording?: string;
}

export interface Match {
  readonly skill: string;
  /** From 0 to 1. */
  readonly score: number;
  readonly strength: "weak" | "strong";
  /** The worker is shown the skill and can load it. */
  readonly visible: boolean;
  /** The brief asks for the skill. */
  readonly intended: boolean;
  /** The words that the two share, heaviest first. */
  readonly terms: readonly string[];
  /** The skill ships with the harness. */
  readonly bundled: boolean;
  /** Its description claims every task. */
  readonly catchAll: boolean;
}

export interface Judgement {
  readonly risk: Risk;
  readonly guard: GuardLevel;
  /** Riskiest first. */
  readonly matches: readonly Match[];
}

export interface Judge {
  judge(brief: string): Judgement;
  /** The brief with a guard as its last paragraph. One that has a full guard comes back unchanged. */
  addGuard(brief: string, options?: GuardOptions): string;
}

/** Lines of a file, from 1 and inclusive. The path is relative to the project, or starts with `~/`. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly endLine: number;
}

export interface Site extends Place, Judgement {
  readonly host: string;
  readonly agent: string | null;
  readonly harness: Harness;
  /** That this is a site, from 0 to 1. */
  readonly confidence: number;
  readonly kind: "call" | "block" | "file" | "fork" | "cli" | "improvised";
  readonly brief: Place | null;
  readonly otherBriefs: readonly Place[];
}

export interface Finding extends Place {
  readonly rule: string;
  readonly severity: Severity;
  readonly column: number;
  readonly message: string;
  readonly help: string;
  readonly related: readonly (Place & { readonly label: string })[];
  /** Stays the same when lines move. */
  readonly fingerprint: string;
  readonly fix: Fix | null;
}

export interface Fix {
  readonly title: string;
  /** `--fix` writes it. Otherwise `reason` says why not. */
  readonly certain: boolean;
  readonly reason: string | null;
  /** Each replaces the text up to, and not including, `endColumn`. */
  readonly edits: readonly (Place & { readonly column: number; readonly endColumn: number; readonly text: string })[];
  /** Symbolic links that get another target. */
  readonly links?: readonly {
    readonly file: string;
    readonly from: string;
    readonly to: string;
    readonly movedTo?: string | undefined;
  }[];
}

export interface Definition {
  readonly name: string;
  readonly file: string;
  readonly origin: "project" | "user" | "plugin";
}

/** What `briefcheck check --format json` prints. */
export interface Report {
  readonly version: number;
  readonly skills: readonly Definition[];
  readonly agents: readonly Definition[];
  readonly sites: readonly Site[];
  /** Places that may be sites. They get no finding. */
  readonly unsure: readonly { readonly file: string; readonly line: number; readonly reason: string }[];
  readonly findings: readonly Finding[];
  readonly notChecked: readonly { readonly file: string; readonly reason: string }[];
  readonly hidden: { readonly suppressed: number; readonly baselined: number; readonly old: number };
}

/** Reads the skills once, for judging many briefs. */
export function createJudge(options?: JudgeOptions): Judge;

export function judgeBrief(brief: string, options?: JudgeOptions): Judgement;

export function addGuard(brief: string, options?: JudgeOptions & GuardOptions): string;

/** Runs every rule, with the project's config, baseline and suppressions. */
export function checkProject(options?: ProjectOptions & { readonly paths?: readonly string[] }): Report;
