import type { Definition } from "../model/definition.ts";
import type { Adapter } from "./adapter.ts";
import type { ModelRequest, ToolCall } from "./model-request.ts";

export const DUMMY_KEY = "briefcheck-dummy-key";

/**
 * Planted in every copy: a probe in which the control cannot see and load it proves nothing. It sorts last, where a
 * harness cuts a long menu short or changes its layout. It shares no word with the marks, which `audit` would
 * take for a resemblance.
 */
export const CANARY = "zz-planted-canary";
export const CONTROL = "briefcheck-control";

export interface StartOptions {
  /** Where the scripted model listens. */
  readonly url: string;
  readonly prompt: string;
  /** Continue the last session. */
  readonly resume: boolean;
  readonly home: string;
  readonly project: string;
  /** A free port on loopback. */
  readonly sparePort: number;
}

export interface Start {
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** For settings that have no flag or variable: keys to set in a JSON file of the home folder, or all that it is to hold. */
  readonly homeSettings?: { readonly file: string } & (
    | { readonly values: object }
    | { readonly rewrite: (earlier: Readonly<Record<string, unknown>>) => object }
  );
  /** A server that the same program must be running first, and the line by which it says that it is ready. */
  readonly service?: { readonly args: readonly string[]; readonly ready: RegExp };
}

/** How to run a harness headless against a scripted model. */
export interface Launcher {
  start(options: StartOptions): Start;
  /** The calls that end a turn, if plain text does not. */
  readonly finish?: (request: ModelRequest) => readonly ToolCall[];
  /** A reply that the harness puts in a worker's conversation, and that the model never gave. */
  readonly plantedReply?: string;
  /** The default limit for one run, where the usual one is too short. */
  readonly timeoutSeconds?: number;
}

/** One worker that the parent is to start. */
export interface Order {
  readonly agent: string;
  readonly brief: string;
  /** The site's words, which may say how to start it. */
  readonly directive: string;
  /** A workflow's script starts it. */
  readonly inWorkflow?: boolean;
  /** Unique in a run, and safe as a task's name. */
  readonly label: string;
}

/** What one request offers its agent. */
export interface Offer {
  /** As the harness names them, its own included. */
  readonly skills: readonly string[];
  readonly canLoadSkills: boolean;
  readonly canDelegate: boolean;
  readonly subagents: readonly string[];
}

/** What of a project may reach the harness. Anything that is not named here stays out of the copy. */
export interface AllowList {
  /** Front matter keys of skills, commands and agents. In an agent's TOML file, key paths. */
  readonly keys: readonly string[];
  /** The key paths to keep, by settings file; `*` is any key. A name that ends in "/" is a folder of TOML files. */
  readonly settings: Readonly<Record<string, readonly string[]>>;
}

export interface HostRules {
  /** Whether the workers that start while it runs get less. */
  limitsWorkers(host: Definition): boolean;
  /** What a person types to run it; undefined if only a model can. */
  promptFor(host: Definition, name: string): string | undefined;
  /** Whether the result of a load shows that it succeeded, where the skill's body is not in it. */
  confirmsLoad(result: string, name: string): boolean;
}

export interface PluginLayout {
  /** Each plugin gets a folder in this one. */
  readonly folder: string;
  readonly manifest: string;
  /** What the harness reads from a plugin's folder. */
  readonly holds: readonly Definition["kind"][];
  /** The argument that names a plugin's folder, if the harness does not find it. */
  readonly flag?: string;
}

/** How to find out what one harness shows a worker. */
export interface ProbeRecipe extends Launcher {
  readonly adapter: Adapter;
  /** Its name on PATH. */
  readonly command: string;
  readonly npmPackage: string;
  /** Makes it build its requests for a model. Without this, `--live` puts the name into the finished request. */
  readonly useModel?: (name: string) => Partial<Pick<Start, "args" | "env">>;
  /** Where users name their model, if not in `OPENAI_MODEL`. */
  readonly modelVariable?: string;
  readonly allowed: AllowList;
  /** Makes up, in an agent's front matter, for what the copy lacks. */
  readonly adaptAgent?: (frontMatter: string) => string;
  /** Arguments that turn off the project's code a second time, should the allow-list let any through. */
  readonly lockdown: readonly string[];
  /** Without this, a plugin's skills and agents are installed as plain ones. */
  readonly plugins?: PluginLayout;
  /** Where agents go, if the harness starts none from the project's folder when headless. */
  readonly movesAgents?: { readonly from: string; readonly to: string };
  /** Where skills and agents are installed. */
  readonly folders: {
    readonly skills: string;
    readonly commands?: string;
    readonly workflows?: string;
    readonly agents?: string;
  };
  /** The name and text of a file that defines an agent with the whole menu. Unset if `start` defines the control. */
  openAgent?(name: string): readonly [file: string, text: string];
  /** The most workers that one run starts. */
  readonly batchSize: number;
  delegate(order: Order, parent: ModelRequest): ToolCall;
  /** Set if `delegate` returns at once: whether its result says that a worker is running. */
  readonly hasSpawned?: (result: string) => boolean;
  /** Undefined if the worker has no way to ask. */
  load(skill: string, worker: ModelRequest): ToolCall | undefined;
  /** Set if a skill can fork or limit the workers that it starts. */
  readonly hosts?: HostRules;
  /** Where it saves transcripts, from the home folder. */
  readonly transcripts: string;
  read(request: ModelRequest): Offer;
  /** The parts that depend on the version, in place of those above. */
  at?(version: string): Partial<ProbeRecipe>;
}

export const OPEN_AGENT_DESCRIPTION = "Checks that the probe works.";

export const markdownAgent = (name: string, ...lines: string[]): string =>
  ["---", `name: ${name}`, `description: ${OPEN_AGENT_DESCRIPTION}`, ...lines, "---", "", "Do the task.", ""].join(
    "\n",
  );
