// An adapter holds the facts of one harness. analysis/scope applies them to a workspace.
import type { Agent, Definition, Placement, Skill } from "../model/definition.ts";
import type { FrontMatterProblem } from "../model/document.ts";
import type { Equipment, ListingBudget, WorkerLimits } from "../model/equipment.ts";
import type { Files } from "../model/files.ts";
import type { Edit } from "../model/finding.ts";
import type { HarnessId } from "../model/harness.ts";
import type { Fact, IgnoredSetting, LaunchWay, Reasoned } from "../model/scope.ts";
import type { Session } from "../model/site.ts";
import type { BundledSkill, Sight, Worker } from "../model/worker.ts";
import type { Workspace } from "../model/workspace.ts";

export interface Adapter {
  readonly id: HarnessId;
  readonly title: string;
  /** The range of versions that the facts cover. Undefined if they come from docs that name no version. */
  readonly versions: { readonly oldest: string; readonly newest: string } | undefined;
  /** The facts were observed on the real program. */
  readonly measured: boolean;
  readonly folders: Folders;
  /** Paths whose presence in a project's or plugin's folder shows that it is used with this harness. */
  readonly signs: readonly string[];
  /** It counts only where a project shows a sign of it, though it reads a folder that others share. */
  readonly needsSign?: boolean;
  /** Whether a definition's own keys are a sign of it. */
  isWrittenFor?(definition: Definition): boolean;
  /** The file that makes a folder one of its plugins, where it is known to load a plugin's `agents` folder. */
  readonly manifest?: string;
  /** Skills of one name: the first folder's hides the rest, all are listed, or no winner is known. */
  readonly namesakes: "first wins" | "both listed" | "unknown";
  /** It lists a skill under the name of its folder, whatever its `name` says. */
  readonly namesSkillsByFolder?: boolean;
  /** A folder among its skills that has a manifest is a plugin. */
  readonly findsPluginsAmongSkills?: boolean;
  /** It drops a skill whose file starts with a byte order mark. */
  readonly mindsByteOrderMark?: boolean;
  /** A skill is loaded by reading its file, so a worker is closed by hiding the menu and keeps the tool. */
  readonly loadsByReading: boolean;
  /** The first is started when a launch names no type. */
  /** The type that a workflow starts if it names none. */
  readonly workflowWorker?: string;
  readonly builtInWorkers: readonly [string, ...string[]];
  readonly bundledSkills: readonly BundledSkill[];
  /** Slash commands that share their namespace with skills. */
  readonly builtInCommands: readonly string[];
  /** Names that it has only in some sessions, or whose scope is not known. A reference to one is not dangling. */
  readonly alsoShips?: { readonly skills?: readonly string[]; readonly agents?: readonly string[] };
  /** Whether it drops a file whose front matter only a lenient reader can read. By default it does not. */
  rejectsLooseYaml?(definition: Definition, problem: FrontMatterProblem): boolean;
  /** Whether it still gets the name and description from YAML that is beyond the usual repair. By default it does not. */
  readsBrokenYaml?(skill: Definition, problem: FrontMatterProblem): boolean;
  /** Enabled plugins, and other folders that the user's settings add. */
  addedFolders?(files: Files, settings: ReadSettings): AddedFolder[];
  /** The facts that depend on the version, in place of those above. */
  at?(version: string): Partial<Adapter>;
  /** The version that the project's files are written for, if they show it. */
  versionIn?(workspace: Workspace): string | undefined;
  open(context: Context): Install;
}

/** Highest precedence first. A folder that starts with `~/` is the user's. */
export interface Folders {
  readonly skills: readonly string[];
  readonly commands: readonly string[];
  readonly agents: readonly string[];
  /** Set if it lists saved workflows on the menu. */
  readonly workflows?: readonly string[];
}

export interface AddedFolder {
  readonly folder: string;
  /** Undefined for a plain folder of skills. */
  readonly plugin?: string;
}

export type ReadSettings = Workspace["settings"];

export interface Context {
  readonly workspace: Workspace;
  readonly settings: ReadSettings;
  readonly version: string;
  /** The user or the program gave the version. Otherwise it is the project's likeliest. */
  readonly isVersionStated: boolean;
  /** Replaces the version's default for agents that declare nothing. */
  readonly inheritDefault: boolean | undefined;
  /** The project's root, then each folder down to the one that the harness starts in. */
  readonly startPath: readonly string[];
}

/** A harness with its settings read. */
export interface Install {
  list(found: Found<Skill>): Listing;
  register(found: Found<Agent>): Registration;
  grant(type: WorkerType, occasion: Occasion): Grant;
  /** The instruction files that a worker with rules gets at its start. */
  ruleFiles(): Reasoned[];
  readonly advice: Advice;
  ignoredSettings(definition: Definition): IgnoredSetting[];
  /** By default a worker is taken to have every tool. */
  equip?(type: WorkerType, occasion: Occasion): Equipment;
  readonly limits?: WorkerLimits;
  /** That of a worker, or else the main agent's. Unset if no limit to the listing is known. */
  listingBudget?(type?: WorkerType): ListingBudget;
  /** Why no worker can start at all, as a clause. */
  readonly startsNoWorker?: string | undefined;
  /** The other ways in which it starts workers. */
  readonly launchWays?: readonly LaunchWay[];
  /** Workers that only the settings define. */
  readonly configuredWorkers?: readonly string[];
  readonly refusesForkReentry?: boolean;
  readonly expands?: Worker["expands"];
}

/** A definition at a place that the harness reads. */
export interface Found<T extends Definition> extends Placement {
  readonly definition: T;
  /** In one of the harness's folders, in an installed plugin, or in a source folder that counts as installed. */
  readonly via: "folder" | "plugin" | "source";
  /** The folders between the harness's own and a skill's; none for a direct child, and outside such a folder. */
  readonly groups: readonly string[];
}

/** How a skill stands on the menu, before any worker's limits. */
export interface Listing extends Omit<Sight, "text"> {
  readonly name: string;
  /** The harness does not take it for a skill at all, so its name is free. */
  readonly dropped?: boolean;
  /** Defaults to the description. */
  readonly text?: () => string;
  /** It is missing from the first listing and appears later, as this clause says. */
  readonly condition?: string | undefined;
  /** Set where an agent's preload of it departs from `loadable`. */
  readonly preload?: Pick<Sight, "loadable" | "reason" | "howToLoad"> | undefined;
}

export type Registration =
  | {
      readonly name: string;
      /** Others can start it, and it has no scope of its own to report. */
      readonly poolOnly?: boolean;
    }
  | { readonly refused: string };

/** Something that a launch can name. */
export interface WorkerType {
  readonly name: string;
  /** Undefined for a built-in worker, a main agent, or one that only the settings define. */
  readonly agent: Found<Agent> | undefined;
}

/** The circumstances of one launch. */
export interface Occasion {
  readonly host?: Definition | undefined;
  /** The host is an agent, and some site of the project launches it. */
  readonly isHostLaunched?: (() => boolean) | undefined;
  readonly fork?: boolean | undefined;
  /** The words that order the launch, with the arguments of its call. */
  readonly directive?: string | undefined;
  /** Set where it is known without `directive`. */
  readonly as?: LaunchWay | undefined;
  readonly session?: Session | undefined;
  /** A new process runs the harness's main agent. */
  readonly main?: boolean | undefined;
}

/** What a harness gives one type of worker. */
export interface Grant {
  readonly declared: boolean;
  /** It gets the skill menu as a whole. */
  readonly inherit: Fact;
  readonly canLoadSkills: Fact;
  readonly canDelegate: Fact;
  /** It is offered the tool for loading, and every call is refused. */
  readonly loadsRefused?: boolean;
  /** It is offered the tool for delegating, and every call is refused. */
  readonly launchesRefused?: boolean;
  readonly rules: Fact;
  /** Whether it is offered other workers; `canDelegate` by default. */
  readonly subagents?: Fact;
  /** Skills to preload, as its file spells them. */
  readonly preloads?: readonly string[];
  /** Why it gets none of `preloads`, and what to do instead. */
  readonly dropsPreloads?: Pick<Sight, "reason" | "howToLoad"> | undefined;
  /** Why the harness does not start this type, as a clause. */
  readonly neverStarts?: string | undefined;
  /** It is shown the skills on a list, and no others. */
  readonly hasAllowlist?: boolean;
  /** It gets no tool that its host lacks. */
  readonly limitedByHost?: boolean;
  readonly copiesParent?: Worker["copiesParent"];
  /** What its file lists and it gets whatever it inherits. */
  readonly own?: Readonly<Record<"skills" | "rules" | "subagents", readonly Reasoned[]>>;
  /** Where one skill departs from `inherit` and `canLoadSkills`. A bundled skill has no file. */
  readonly exception?: ((name: string, found?: Found<Skill>) => Exception | undefined) | undefined;
  canStart?(type: WorkerType): boolean;
}

export interface Exception extends Pick<Sight, "loadable" | "reason" | "howToLoad"> {
  readonly shown: boolean;
}

/** Sentences that give the exact line to write. Undefined where the harness has no such line. */
export interface Advice {
  /** How an agent says whether it gets the menu, either way. */
  readonly declare: string | undefined;
  closeMenu(type: WorkerType): string | undefined;
  /** What `closeMenu` says, as edits. Only where they are enough, and take nothing but skills from the agent. */
  closing?(agent: Found<Agent>): Edit[] | undefined;
  loadSkills(type: WorkerType, skills: readonly string[]): string | undefined;
  delegate(type: WorkerType): string | undefined;
}
