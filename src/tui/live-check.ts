import type { Project } from "../analysis/project.ts";
import type { Checked } from "../engine/check-location.ts";
import { Checker, type CheckerOptions } from "../engine/checker.ts";
import type { CheckResult } from "../engine/result.ts";
import { UserError } from "../model/errors.ts";
import type { Steps } from "../model/steps.ts";
import type { Location } from "../workspace/locate.ts";
import { glanceAt } from "./glance.ts";

/** Past either of these a check is slow enough to see, so a change is shown ahead of it. */
const MANY_SITES = 150;
const MANY_FILES = 400;

/** The latest check of a project, and the next one, which runs a little at a time. */
export class LiveCheck {
  latest: Checked;
  /** Why the last check failed, in which case `latest` is the one before. */
  problem: string | undefined;
  /** The sites as far as the running check has them. */
  glance: CheckResult | undefined;
  #running: Steps | undefined;
  readonly #changed = new Set<string>();

  readonly #checker: Checker;

  constructor(location: Location, options: CheckerOptions) {
    this.#checker = new Checker(location, options);
    this.latest = this.#checker.check();
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  get isSlow(): boolean {
    const { project } = this.latest.result;
    return project.sites().length > MANY_SITES || project.workspace.markdownFiles.length > MANY_FILES;
  }

  /** Gives up the check that is running, if any. */
  restart(changed: Iterable<string>): void {
    for (const path of changed) this.#changed.add(path);
    this.#running = this.#check();
  }

  /** Works for about this long, or until there is something new to show. */
  advance(milliseconds: number): void {
    const { glance } = this;
    const end = performance.now() + milliseconds;
    do {
      if (this.#running?.next().done) this.#running = undefined;
    } while (this.#running && this.glance === glance && performance.now() < end);
  }

  *#check(): Steps {
    let isFirst = true;
    const prepare = (project: Project): Steps => {
      const wantsGlance = isFirst && this.isSlow && this.#changed.size > 0;
      isFirst = false;
      return this.#prepare(project, wantsGlance);
    };
    try {
      this.latest = yield* this.#checker.checkInSteps({ prepare, allowEmpty: true });
      this.problem = undefined;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.problem = error.message;
    }
    this.glance = undefined;
    this.#changed.clear();
  }

  *#prepare(project: Project, wantsGlance: boolean): Steps {
    const { workspace, siteFinder } = project;
    yield;
    if (wantsGlance) this.glance = yield* glanceAt(this.latest.result, project, this.#changed);
    for (const host of [...workspace.skills, ...workspace.agents]) {
      yield;
      if (host.origin === "project") siteFinder.of(host);
    }
    for (const site of siteFinder.all()) {
      yield;
      project.judged(site);
    }
  }
}
