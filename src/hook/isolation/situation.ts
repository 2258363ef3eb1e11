import type { Named } from "../../analysis/asked/brief-asks.ts";
import { type Request, requestFor, ruleSources, type Source, stillHolds } from "../../analysis/asked/requests.ts";
import { startsWorkers } from "../../analysis/asked/starts-workers.ts";
import type { Project } from "../../analysis/project.ts";
import type { Reader } from "../../analysis/safe-ban.ts";
import { openProject } from "../../engine/open.ts";
import type { Skill } from "../../model/definition.ts";
import { lazy, memo } from "../../model/lazy.ts";
import type { Worker } from "../../model/worker.ts";
import type { Config } from "../../workspace/config.ts";
import type { Context } from "../context.ts";
import { filesOf } from "../project-files.ts";
import type { EntryOf } from "../session.ts";

/** What the user has said or agreed to, the latest last. */
const saidIn = ({ session }: Context): Source[] =>
  session.entries.flatMap((entry) =>
    entry.is === "prompt" || entry.is === "reply" || entry.is === "accepted" || entry.is === "chosen"
      ? [{ text: entry.text }]
      : [],
  );

/** The project as it stands for one worker: what the agents above it are running, and what has been asked for. */
export class Situation {
  readonly project: Project;
  readonly config: Config;
  readonly #sources: () => readonly Source[];
  readonly #requests = memo((named: Skill | string) =>
    requestFor(this.#sources(), typeof named === "string" ? [named] : named.aliases),
  );

  /** @param above The workers above it, and null for the main agent. */
  constructor(
    readonly context: Context,
    private readonly above: readonly (string | null)[],
  ) {
    const opened = openProject(filesOf(context), { harness: context.format.harness });
    this.project = opened.project;
    this.config = opened.config;
    this.#sources = lazy(() => [...ruleSources(this.project, context.format.harness), ...saidIn(context)]);
  }

  /** A plugin's skill answers to its name with or without the prefix; two plugins' skills of one name stay apart. */
  skillsNamed(name: string): Skill[] {
    const key = name.trim().replace(/^[/$]/, "").toLowerCase();
    return this.project.workspace.skills.filter(({ aliases }) => aliases.some((alias) => alias.toLowerCase() === key));
  }

  #loaded(loads: readonly EntryOf<"load">[], by = this.above): Skill[] {
    const names = new Set(loads.flatMap((load) => (by.includes(load.by) ? load.skill : [])));
    return [...names].flatMap((name) => this.skillsNamed(name));
  }

  /** The skills that start workers and that an agent above has loaded since the user's last prompt, the latest last. */
  hosts(brief: string): Skill[] {
    return this.#loaded(this.context.session.recent("load")).filter((skill) =>
      startsWorkers(this.project, skill, brief),
    );
  }

  /** How a worker of this type fares with a brief. */
  reader(brief: string, agent: string | null): Reader {
    const host = this.hosts(brief).at(-1);
    const worker = this.project.scopes.workersFor({ agent, host, harness: this.context.format.harness })[0] as Worker;
    const document = worker.definition?.document;
    const texts = document ? [brief, document.text.slice(document.frontMatter.bodyOffset)] : [brief];
    return { worker, host, verdict: this.project.judge.judge({ texts, worker, host }) };
  }

  /** The request of the user or the rules that lets a worker load a skill. */
  requestFor({ name, skill }: Named, brief: string): Request | undefined {
    const request = this.#requests(skill ?? name);
    if (!request || !skill) return request;
    const loadedBy = (isMain: boolean): boolean => {
      const agents = this.above.filter((agent) => (agent === null) === isMain);
      return this.#loaded(this.context.session.all("load"), agents).includes(skill);
    };
    const holds = stillHolds(request, {
      byMainAgent: loadedBy(true),
      byWorker: loadedBy(false),
      startsWorkers: () => startsWorkers(this.project, skill, brief),
    });
    return holds ? request : undefined;
  }
}
