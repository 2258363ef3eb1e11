// Each file is a series of records, each with its length, its digest and some entries. Every entry is
// true whenever it was written, so runs need no lock: the worst that a race or a kill can do is lose some.
import { appendFileSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { ContentCache, type Entries } from "./content-cache.ts";
import { DIGEST_LENGTH, digestOf } from "./digest.ts";
import { cacheFolderFor, makeFolder, prune } from "./folder.ts";

/** A digest of all the bundles, which the build fills in. */
declare const BUILD: string | undefined;

const HEAD_BYTES = 4 + DIGEST_LENGTH;
const MOST_BYTES = 64 * 1024 * 1024;
const MOST_RECORDS = 40;
const SMALL_BYTES = 32 * 1024;

export interface StoredCache<T extends ContentCache = ContentCache> {
  readonly cache: T;
  /** Keeps what has been computed for the next run. Never fails: a cache that cannot be written only costs time. */
  save(): void;
}

export interface CacheOptions {
  /** False neither reads nor writes the stored cache. */
  readonly cache?: boolean | undefined;
  readonly env?: NodeJS.ProcessEnv | undefined;
  /** Names the code that computes the results. Without it, as when run from source, nothing is stored. */
  readonly build?: string | undefined;
}

/** What a file holds, up to any damage. */
interface Contents {
  readonly entries: Entries;
  /** The number of entries in its first record. */
  readonly firstSize: number;
  /** The bytes that may be added before it is written anew. */
  readonly room: number;
}

function recordOf(entries: Entries, stamp: string): Buffer {
  const body = serialize(entries);
  const head = Buffer.alloc(HEAD_BYTES);
  head.write(digestOf(body, stamp), head.writeUInt32LE(body.length), "latin1");
  return Buffer.concat([head, body]);
}

function contentsOf(bytes: Buffer, stamp: string): Contents {
  const records: Entries[] = [];
  let at = 0;
  while (at + HEAD_BYTES <= bytes.length) {
    const end = at + HEAD_BYTES + bytes.readUInt32LE(at);
    const body = bytes.subarray(at + HEAD_BYTES, end);
    if (end > bytes.length || bytes.toString("latin1", at + 4, at + HEAD_BYTES) !== digestOf(body, stamp)) break;
    records.push(deserialize(body));
    at = end;
  }
  const [entries = new Map(), ...later] = records;
  const firstSize = entries.size;
  for (const record of later) for (const [key, value] of record) entries.set(key, value);
  const isSound = at === bytes.length && at > 0 && records.length < MOST_RECORDS;
  return {
    entries,
    firstSize,
    room: isSound ? Math.min(1.5 * bytes.readUInt32LE() + SMALL_BYTES, MOST_BYTES) - at : 0,
  };
}

function orUndefined<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

function replace(file: string, record: Buffer): void {
  if (record.length > MOST_BYTES) return;
  const draft = `${file}.${process.pid}`;
  makeFolder(dirname(file));
  try {
    writeFileSync(draft, record, { mode: 0o600 });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
  prune(dirname(file));
}

/** What earlier runs in one project have left in the user's cache folder. */
export interface Store {
  results<T extends ContentCache>(open: (entries: Entries | undefined) => T): StoredCache<T>;
  /** A file that holds one value, which is found only under the same key. */
  slot<T>(name: string, key: string): { read(): T | undefined; write(value: T): void };
}

/** Undefined if there is none to use. */
export function openStore(root: string, options: CacheOptions = {}): Store | undefined {
  const { env = process.env, build = typeof BUILD === "string" ? BUILD : undefined } = options;
  const folder = options.cache === false || !build ? undefined : orUndefined(() => cacheFolderFor(root, env));
  if (folder === undefined) return undefined;
  const fileOf = (name: string): string => join(folder, `${digestOf(name, root)}.results`);
  const stamp = `${build} ${process.version} ${process.platform}`;
  const read = (file: string): Contents | undefined => orUndefined(() => contentsOf(readFileSync(file), stamp));
  return {
    results(open) {
      const file = fileOf("");
      const { entries, firstSize = 0, room = 0 } = read(file) ?? {};
      const cache = open(entries);
      function save(): void {
        const added = cache.takeAdded();
        if (added.size === 0) return;
        const record = room > 0 ? recordOf(added, stamp) : undefined;
        if (record && record.length <= room) appendFileSync(file, record, { mode: 0o600 });
        else replace(file, recordOf(cache.trim(firstSize), stamp));
      }
      return { cache, save: () => orUndefined(save) };
    },
    slot: <T>(name: string, key: string) => ({
      read: () => read(fileOf(name))?.entries.get(key) as T | undefined,
      write: (value: T) => orUndefined(() => replace(fileOf(name), recordOf(new Map([[key, value]]), stamp))),
    }),
  };
}

export const openStoredCache = (root: string, options?: CacheOptions): StoredCache | undefined =>
  openStore(root, options)?.results((entries) => new ContentCache(entries));
