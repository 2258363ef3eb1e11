import type { Source } from "../analysis/asked/requests.ts";
import type { Action, LaunchFacts, Menu, ThreadHeader, ThreadLog } from "../harness/transcript.ts";
import { baseName, folderOf } from "../model/paths.ts";
import { endsOf } from "../model/wording.ts";
import type { SkillUse } from "./result.ts";
import { filesPrintedBy } from "./shell-reads.ts";

const SKILL_FILE = /(?:^|[\\/])SKILL\.md$/i;
const FRONT_MATTER = /(?:^|[\t ])(?:name|description): /m;
const READ_ERROR = String.raw`SKILL\.md'?(?: for reading)?\)?: (?:No such file|Permission denied|Operation not permitted)`;
/** Later messages are dropped once a worker has been told this much. */
const MOST_TOLD_CHARS = 256 * 1024;
const MOST_SAID_CHARS = 4096 * 1024;
/** A longer brief or prompt is judged by this much of its start and of its end. */
export const JUDGED_CHARS = 16 * 1024;

/** These are printed, so a model that puts its whole task in one is cut short. */
const [LONGEST_NAME, LONGEST_PATH] = [128, 1024];

export interface RecordedUse extends SkillUse {
  /** How many messages the worker had been sent by then. */
  readonly toldBefore: number;
}

/** What the workers of a thread need to know of it. The lists grow as it is read. */
export interface Launcher {
  readonly id: string;
  readonly isSession: boolean;
  /** The user's words; empty for a worker. */
  readonly said: Source[];
  readonly loaded: string[];
  rules: ReadonlyMap<string, string> | undefined;
}

export interface LaunchRecord extends LaunchFacts {
  readonly by: Launcher;
  readonly runningSkill: string | undefined;
  /** How long the launcher's lists were by then. */
  readonly saidBefore: number;
  readonly loadedBefore: number;
}

export interface RecordContext {
  line(): number;
  /** One copy of a text that many workers hold. */
  shared(text: string): string;
  launched(worker: string, launch: LaunchRecord): void;
  finished(thread: ThreadRecord): void;
}

const skillOfFile = (path: string): string => baseName(folderOf(path.replaceAll("\\", "/"))) || "*";

function skillFilesIn(action: Exclude<Action, { kind: "load" }>, lostTrack?: () => void): string[] {
  if (action.kind !== "shell") return SKILL_FILE.test(action.path) ? [action.path] : [];
  if (!/SKILL\.md/i.test(action.command)) return [];
  return filesPrintedBy(action.command, action.folder, lostTrack).filter((path) => SKILL_FILE.test(path));
}

/** The exit status of a command line says little of one file in it, so its output is consulted. */
function wasPrinted({ skill }: SkillUse, succeeded: boolean, output: string): boolean {
  const complaints = [...output.matchAll(new RegExp(READ_ERROR, "gi"))];
  const isRefused = complaints.some(
    ({ index }) => output.endsWith(skill, index - 1) || !/[\\/]/.test(output[index - 1] ?? ""),
  );
  return !isRefused && (succeeded || FRONT_MATTER.test(output));
}

/** Keeps the little of one thread that an audit needs. */
export class ThreadRecord implements ThreadLog {
  /** The brief, then later messages. Undefined stands for one that is encrypted, or that its rows lack. */
  messages: (string | undefined)[] = [];
  /** A message, a call or a launch was made out, so the format has not changed past reading. */
  isUnderstood = false;
  hasActed = false;
  hasLaunched = false;
  /** The first line at which a shell command names a skill's file and cannot be followed. */
  unfollowedAt: number | undefined;
  menu: Menu | undefined;
  rules: Map<string, string> | undefined;
  runningSkill: string | undefined;
  forkedSkill: string | undefined;
  readonly preloads: string[] = [];
  /** Skills whose file it changed. */
  readonly edited = new Set<string>();
  readonly #confirmed = new Map<string, RecordedUse>();
  readonly #pending = new Map<string, { readonly uses: RecordedUse[]; readonly isShell: boolean }>();
  #toldChars = 0;
  #lastSkill: string | undefined;
  /** A command that the user typed runs until their next prompt. */
  #isLastSkillTyped = false;
  readonly #asLauncher: Launcher;

  constructor(
    readonly header: ThreadHeader,
    private readonly context: RecordContext,
  ) {
    this.#asLauncher = {
      id: header.id,
      isSession: header.parent === undefined,
      said: [],
      loaded: [],
      rules: undefined,
    };
    if (!header.lacksBrief) return;
    this.messages.push(undefined);
    this.isUnderstood = true;
  }

  /** One for each skill and manner, in the order of the calls. */
  uses(): RecordedUse[] {
    if (this.#confirmed.size + this.#pending.size === 0) return [];
    const uses = new Map(this.#confirmed);
    for (const use of [...this.#pending.values()].flatMap((call) => call.uses)) {
      if (!uses.has(keyOf(use))) uses.set(keyOf(use), use);
    }
    return [...uses.values()].sort((a, b) => a.line - b.line);
  }

  told(text: string | undefined): void {
    this.isUnderstood = true;
    if (this.#isLastSkillTyped) this.#lastSkill = undefined;
    if (this.#asLauncher.isSession) this.added(text ?? "");
    if (this.#asLauncher.isSession || this.#toldChars > MOST_TOLD_CHARS) return;
    this.#toldChars += (text?.length ?? 0) + 1;
    this.messages.push(text);
  }

  invoked(skill: string, prompt: string): void {
    this.told(prompt);
    this.#loaded(skill, true);
  }

  added(text: string): void {
    if (text === "" || this.#toldChars > MOST_SAID_CHARS) return;
    this.#toldChars += text.length;
    this.#asLauncher.said.push({ text: endsOf(text, JUDGED_CHARS) });
  }

  #loaded(skill: string, isTyped: boolean): void {
    const { loaded } = this.#asLauncher;
    if (!loaded.includes(skill)) loaded.push(skill);
    [this.#lastSkill, this.#isLastSkillTyped] = [skill, isTyped];
  }

  shown({ text, parse }: Menu): void {
    this.menu ??= { text: this.context.shared(text), parse };
  }

  ruled(file: string, text: string): void {
    this.rules ??= new Map();
    this.rules.set(file, this.context.shared(text));
    this.#asLauncher.rules = this.rules;
  }

  launchedUnder(skill: string): void {
    // Once the worker has loaded a skill, the rows may name that one.
    if (this.#lastSkill === undefined) this.runningSkill ??= skill;
  }

  forkOf(skill: string): void {
    this.forkedSkill = skill;
    this.#asLauncher.loaded.push(skill);
  }

  preloaded(skill: string): void {
    this.preloads.push(skill);
  }

  inherited(): void {
    this.messages = [];
    this.#toldChars = 0;
    this.#confirmed.clear();
    this.#pending.clear();
    this.unfollowedAt = undefined;
  }

  called(callId: string, tool: string, action: Action): void {
    this.isUnderstood = true;
    this.hasActed = true;
    const use = (skill: string, how: SkillUse["how"], path?: string): RecordedUse => {
      const [line, toldBefore] = [this.context.line(), this.messages.length];
      return {
        skill: skill.slice(0, LONGEST_NAME),
        how,
        tool,
        path: path?.slice(-LONGEST_PATH),
        line,
        confirmed: false,
        toldBefore,
      };
    };
    if (action.kind === "edit") {
      for (const path of skillFilesIn(action)) this.edited.add(skillOfFile(path));
      return;
    }
    const lostTrack = (): void => {
      this.unfollowedAt ??= this.context.line();
    };
    const uses =
      action.kind === "load"
        ? [use(action.skill.trim().replace(/^\//, ""), "loaded")].filter(({ skill }) => skill !== "")
        : skillFilesIn(action, lostTrack).map((path) => use(skillOfFile(path), "read", path));
    if (uses.length > 0) this.#pending.set(callId, { uses, isShell: action.kind === "shell" });
  }

  answered(callId: string, succeeded: boolean, output?: () => string): void {
    this.hasActed = true;
    const call = this.#pending.get(callId);
    if (!call) return;
    this.#pending.delete(callId);
    const printed = call.isShell ? output?.() : undefined;
    for (const use of call.uses) {
      if (!(printed === undefined ? succeeded : wasPrinted(use, succeeded, printed))) continue;
      this.#loaded(use.skill, false);
      if (!this.#confirmed.has(keyOf(use))) this.#confirmed.set(keyOf(use), { ...use, confirmed: true });
    }
  }

  launched(worker: string, { agent, brief, forkedSkill, inBackground }: LaunchFacts = {}): void {
    this.isUnderstood = true;
    this.hasLaunched = true;
    const by = this.#asLauncher;
    this.context.launched(worker, {
      by,
      agent,
      brief: brief ? this.context.shared(endsOf(brief, JUDGED_CHARS)) : undefined,
      forkedSkill,
      inBackground,
      runningSkill: this.#lastSkill,
      saidBefore: by.said.length,
      loadedBefore: by.loaded.length,
    });
  }

  finished(): void {
    this.context.finished(this);
  }
}

const keyOf = ({ how, skill }: SkillUse): string => `${how} ${skill}`;
