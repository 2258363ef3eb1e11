// The one way in which briefcheck changes a user's file.
import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { systemReasonOf, UserError } from "../model/errors.ts";
import { isInHome } from "../model/paths.ts";
import { pathBelow } from "./disk-files.ts";

export class UnwritableFile extends UserError {
  constructor(
    readonly file: string,
    readonly reason: string,
  ) {
    super(`${file} was not changed: ${reason}`);
  }
}

/** The file is no longer as the writer last saw it. */
export class StaleFile extends UnwritableFile {}

/** One file before and after a write. Undefined stands for no file, so a write can also create or delete. */
export interface Replacement {
  /** Relative to the root, which it may not leave by `..` or by a link. */
  readonly file: string;
  readonly before: Buffer | undefined;
  readonly after: Buffer | undefined;
  /** For a file that is created. One that exists keeps its own. */
  readonly mode?: number | undefined;
  /** The file is a symbolic link, and the bytes are its target. */
  readonly isLink?: boolean | undefined;
}

interface Step extends Replacement {
  readonly path: string;
  readonly draft: string;
}

const WRITE_BITS = 0o222;
const PERMISSION_BITS = 0o7777;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Makes all the replacements or none.
 * @throws UnwritableFile
 */
export function replaceFiles(root: string, replacements: readonly Replacement[]): void {
  withDrafts(root, replacements, (steps) => {
    for (const step of steps) assertUnchanged(step);
    const done: Step[] = [];
    try {
      for (const step of steps) {
        putInPlace(step);
        done.push(step);
      }
    } catch (error) {
      if (done.length > 0) replaceEach(root, done.map(reversed));
      throw error;
    }
  });
}

/**
 * Like `replaceFiles`, but a file that was saved meanwhile is left and the rest go ahead.
 * @returns Why each of those was left.
 * @throws UnwritableFile before any file has changed
 */
export function replaceEach(root: string, replacements: readonly Replacement[]): UnwritableFile[] {
  return withDrafts(root, replacements, (steps) => steps.flatMap((step) => refusalIn(() => putInPlace(step)) ?? []));
}

/** The replacement that takes this one back. */
export const reversed = (done: Replacement): Replacement => ({ ...done, before: done.after, after: done.before });

/**
 * What to pass as `before`. Undefined if there is no such file.
 * @throws UnwritableFile
 */
export const bytesOf = (root: string, file: string): Buffer | undefined =>
  attempt(file, () => bytesAt(join(root, file)));

/**
 * The path of a file below `root` once links are followed. It need not exist yet.
 * @throws UnwritableFile if it may not be written
 */
export function writableFile(root: string, file: string, isLink = false): string {
  return attempt(file, () => {
    const named = resolve(root, file);
    const path = isLink ? join(realPathOf(dirname(named)), basename(named)) : realPathOf(named);
    const real = pathBelow(realPathOf(resolve(root)), path);
    if (isInHome(file) || real === undefined) throw new UnwritableFile(file, "it lies outside the project");
    const stats = fs.lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return real;
    fs.accessSync(dirname(path), fs.constants.W_OK);
    if (isLink) return real;
    if (!stats.isFile()) throw new UnwritableFile(file, "it is not a plain file");
    // A rename would replace a read-only file, and so would root; the mode says what its owner wants.
    if ((stats.mode & WRITE_BITS) === 0) throw new UnwritableFile(file, "it is read-only");
    // A new file would split the two, and a write in place would reach a name that may be anywhere.
    if (stats.nlink > 1) throw new UnwritableFile(file, "it is a hard link, which shares its text with another file");
    fs.accessSync(path, fs.constants.W_OK);
    return real;
  });
}

/** Turns a failure of the file system into one message about `file`. */
export function attempt<T>(file: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (error instanceof UnwritableFile) throw error;
    throw new UnwritableFile(file, systemReasonOf(error));
  }
}

/** The refusal that `action` ends in, if any. */
export function refusalIn(action: () => unknown): UnwritableFile | undefined {
  try {
    action();
    return undefined;
  } catch (error) {
    if (error instanceof UnwritableFile) return error;
    throw error;
  }
}

const entryAt = (path: string): fs.Stats | undefined => fs.lstatSync(path, { throwIfNoEntry: false });

const realPathOf = (path: string): string =>
  entryAt(path) ? fs.realpathSync(path) : join(realPathOf(dirname(path)), basename(path));

function bytesAt(path: string, isLink = false): Buffer | undefined {
  if (!entryAt(path)) return undefined;
  return isLink ? fs.readlinkSync(path, "buffer") : fs.readFileSync(path);
}

/** Every new file is complete on disk before `commit` runs, so a full disk changes nothing. */
function withDrafts<T>(root: string, replacements: readonly Replacement[], commit: (steps: Step[]) => T): T {
  const steps = replacements.map((replacement, index): Step => {
    const { file, after, isLink } = replacement;
    const path = join(root, writableFile(root, file, isLink));
    if (!after && !isLink && entryAt(resolve(root, file))?.isSymbolicLink())
      throw new UnwritableFile(file, "it is a symbolic link, and deleting its target would leave it dangling");
    return { ...replacement, path, draft: join(dirname(path), `.briefcheck-${process.pid}-${index}.tmp`) };
  });
  const newFolders: string[] = [];
  const release = holdSignals();
  try {
    for (const step of steps) attempt(step.file, () => writeDraft(step, newFolders));
    return commit(steps);
  } catch (error) {
    for (const { draft } of steps) if (entryAt(dirname(draft))) fs.rmSync(draft, { force: true });
    for (const folder of newFolders.reverse()) if (fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
    throw error;
  } finally {
    release();
  }
}

function makeFolder(folder: string, made: string[]): void {
  if (entryAt(folder)) return;
  makeFolder(dirname(folder), made);
  fs.mkdirSync(folder);
  made.push(folder);
}

function writeDraft({ path, draft, after, mode, isLink }: Step, newFolders: string[]): void {
  if (!after) return;
  makeFolder(dirname(path), newFolders);
  if (isLink) {
    fs.symlinkSync(after, draft);
    return;
  }
  const stats = entryAt(path);
  const kept = stats?.mode ?? mode;
  fs.writeFileSync(draft, after, { flag: "wx", flush: true, mode: kept });
  if (stats && process.getuid?.() === 0) fs.chownSync(draft, stats.uid, stats.gid);
  // The umask has narrowed the mode that the draft was made with.
  if (kept !== undefined) fs.chmodSync(draft, kept & PERMISSION_BITS);
}

function assertUnchanged({ file, path, before, isLink }: Step): void {
  const now = attempt(file, () => bytesAt(path, isLink));
  if (now && before ? !now.equals(before) : now !== before) throw new StaleFile(file, "it has been edited since");
}

function putInPlace(step: Step): void {
  const { file, path, draft, after } = step;
  try {
    assertUnchanged(step);
    attempt(file, () => (after ? fs.renameSync(draft, path) : fs.rmSync(path, { force: true })));
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}

/** Ctrl+C waits until the write is over and no draft is left. The process then dies of it, as a shell expects. */
function holdSignals(): () => void {
  // A listener runs only between tasks, so any listener at all holds its signal back.
  const held = SIGNALS.filter((signal) => process.listenerCount(signal) === 0);
  const stop = (): void => {
    for (const signal of held) process.off(signal, deliver);
  };
  function deliver(signal: NodeJS.Signals): void {
    stop();
    process.kill(process.pid, signal);
  }
  for (const signal of held) process.on(signal, deliver);
  // A signal that came meanwhile is read in the next whole turn of the event loop.
  return () => setImmediate(() => setImmediate(stop));
}
