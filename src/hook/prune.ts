import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { namesIn, replace } from "./store.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const KEPT_DAYS = { sessions: 14, pauses: 90, log: 90 };

/** A folder is as fresh as the freshest thing directly in it. */
function ageInDays(path: string): number {
  const times = [path, ...namesIn(path).map((name) => join(path, name))].map(
    (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0,
  );
  return (Date.now() - Math.max(...times)) / DAY_MS;
}

/** Drops old state of every project, at most once a day. */
export function prune(state: string): void {
  // Also keeps the state out of git for those whose home folder is a repository.
  const marker = join(state, ".gitignore");
  if (ageInDays(marker) < 1) return;
  replace(marker, "*\n");
  for (const project of namesIn(state).map((name) => join(state, name))) {
    const isIdle = project !== marker && ageInDays(project) > KEPT_DAYS.sessions;
    for (const [kind, days] of Object.entries(KEPT_DAYS)) {
      for (const name of namesIn(join(project, kind))) {
        const path = join(project, kind, name);
        if (ageInDays(path) > days) rmSync(path, { recursive: true, force: true });
      }
    }
    const isEmpty = namesIn(project).every(
      (name) => Object.hasOwn(KEPT_DAYS, name) && namesIn(join(project, name)).length === 0,
    );
    if (isIdle && isEmpty) rmSync(project, { recursive: true, force: true });
  }
}
