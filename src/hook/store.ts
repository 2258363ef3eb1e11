import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Environment } from "../harness/hook-events.ts";
import { maskedRecord } from "./secrets.ts";

// The hook's files. Each is either appended to with one write or replaced by a rename, so that neither parallel
// workers nor a kill can spoil what is already there.

const VERSION = 1;
const PRIVATE_FILE = { mode: 0o600 };

export const homeOf = (env: Environment): string => env.HOME || env.USERPROFILE || require("node:os").homedir();

export const stateFolder = (env: Environment): string =>
  join(env.XDG_STATE_HOME || join(homeOf(env), ".local/state"), "briefcheck");

/** A short name for a text. Not node:crypto, which takes longer to load than the hook takes to run. */
export function digest(text: string | Int32Array): string {
  let [a, b] = [0x811c9dc5, 0x9e3779b9];
  const { imul } = Math;
  const [{ length }, isText] = [text, typeof text === "string"];
  for (let at = 0; at < length; at++) {
    a = imul(a ^ (isText ? (text as string).charCodeAt(at) : (text[at] as number)), 0x01000193);
    b = imul(b ^ (b >>> 15) ^ a, 0x85ebca6b);
  }
  return (a >>> 0).toString(36) + (b >>> 0).toString(36);
}

/** An id from an event as a file name. */
export const fileNameOf = (id: string): string => (/^[\w-]{1,80}$/.test(id) ? id : digest(id));

export const projectFolder = (env: Environment, root: string): string =>
  join(stateFolder(env), `${fileNameOf(basename(root))}-${digest(root)}`);

const hasCode = (error: unknown, code: string): boolean => (error as NodeJS.ErrnoException).code === code;

function orMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG"].some((code) => hasCode(error, code))) return undefined;
    throw error;
  }
}

function inFolder(file: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    if (!hasCode(error, "ENOENT")) throw error;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    write();
  }
}

/**
 * Every record passes through here, so none holds a credential. The line break in front parts a record from whatever a
 * killed writer left.
 */
const lineOf = (record: object): string => `\n${JSON.stringify({ version: VERSION, ...maskedRecord(record) })}\n`;

export function append(file: string, record: object): void {
  inFolder(file, () => appendFileSync(file, lineOf(record), PRIVATE_FILE));
}

/** Starts a file of records. False if another process got there first. */
export function create(file: string, record: object): boolean {
  try {
    inFolder(file, () => writeFileSync(file, lineOf(record), { ...PRIVATE_FILE, flag: "ax" }));
    return true;
  } catch (error) {
    if (hasCode(error, "EEXIST")) return false;
    throw error;
  }
}

export function remove(file: string): void {
  if (existsSync(file)) orMissing(() => unlinkSync(file));
}

/** A reader finds the old content, no file or the new content, and never a part. */
export function replace(file: string, content: string | Uint8Array): void {
  const temporary = `${file}.${process.pid}.tmp`;
  inFolder(file, () => writeFileSync(temporary, content, PRIVATE_FILE));
  // A rename onto an existing file makes ext4 flush it, which would be the dearest step of an ordinary edit.
  remove(file);
  renameSync(temporary, file);
}

/** Looks first, since a thrown error is slow and most files that the hook asks for are not there. */
export const readBytes = (file: string): Buffer | undefined =>
  existsSync(file) ? orMissing(() => readFileSync(file)) : undefined;

export const readText = (file: string): string | undefined => readBytes(file)?.toString();

export const namesIn = (folder: string): string[] => orMissing(() => readdirSync(folder)) ?? [];

/** The objects in JSON lines, without those that were cut short. */
export function parseLines(text: string): Record<string, unknown>[] {
  return text.split("\n").flatMap((line) => {
    try {
      return line.startsWith("{") ? [JSON.parse(line)] : [];
    } catch {
      return [];
    }
  });
}

export const readRecords = <T>(file: string): T[] =>
  parseLines(readText(file) ?? "").filter((record) => record.version === VERSION) as T[];
