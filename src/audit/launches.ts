import type { LaunchRecord, ThreadRecord } from "./thread-record.ts";

/** Past this, the agents above a worker are taken as unknown, so that one long chain costs no more than a wide one. */
const MOST_LEVELS = 32;

/** A worker's own launch, then its parent's, and so on up. */
export interface Ancestry {
  readonly launches: readonly LaunchRecord[];
  /** The last of them was made by a person's session. */
  readonly isComplete: boolean;
}

/** Ties each worker to its launch, which another file may hold. */
export class Launches {
  readonly #byWorker = new Map<string, LaunchRecord>();
  /** Those whose worker has not been read in full. */
  readonly #missing = new Set<string>();
  /** The ids that launches of forked skills gave, by launcher and skill. Some versions save the fork under another. */
  readonly #forks = new Map<string, string[]>();

  /** A launch is told of again when it ends, and by each copy of its parent's history. */
  add(worker: string, launch: LaunchRecord): void {
    const known = this.#byWorker.get(worker);
    this.#byWorker.set(worker, known ? { ...known, inBackground: known.inBackground || launch.inBackground } : launch);
    if (known) return;
    this.#missing.add(worker);
    if (!launch.forkedSkill) return;
    const key = `${launch.by.id} ${launch.forkedSkill}`;
    if (!this.#forks.get(key)?.push(worker)) this.#forks.set(key, [worker]);
  }

  #idOf({ header: { id, group, parent }, forkedSkill }: ThreadRecord): string {
    if (this.#byWorker.has(id)) return id;
    const forks = forkedSkill === undefined ? undefined : this.#forks.get(`${parent} ${forkedSkill}`);
    return group ?? forks?.find((fork) => this.#missing.has(fork)) ?? id;
  }

  above(thread: ThreadRecord): Ancestry {
    const launches: LaunchRecord[] = [];
    for (let launch = this.#byWorker.get(this.#idOf(thread)); launch; launch = this.#byWorker.get(launch.by.id)) {
      launches.push(launch);
      if (launch.by.isSession) return { launches, isComplete: true };
      if (launches.length >= MOST_LEVELS) break;
    }
    return { launches, isComplete: false };
  }

  /** The worker has been read, so its launch is kept only if the workers below it, or its own file, will need it. */
  settle(thread: ThreadRecord): void {
    const id = this.#idOf(thread);
    const launch = this.#byWorker.get(id);
    // A parent's file follows a worker only until it goes to the background.
    if (!launch || (thread.header.isCopy && launch.inBackground)) return;
    this.#missing.delete(id);
    if (thread.hasLaunched) this.#byWorker.set(thread.header.id, { ...launch, brief: undefined });
    else if (id === thread.header.id && !thread.header.isCopy) this.#byWorker.delete(id);
  }

  /** For a worker that was read before its launch was. */
  found(id: string): void {
    this.#missing.delete(id);
  }

  missing(): string[] {
    return [...this.#missing];
  }
}
