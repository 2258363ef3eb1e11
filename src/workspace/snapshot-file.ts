import * as v from "valibot";
import { isRecord } from "../model/collections.ts";
import { messageOf, UnreadableFile } from "../model/errors.ts";
import { HARNESS_IDS } from "../model/harness.ts";
import { LAUNCH_WAYS, SNAPSHOT_VERSION, type Snapshot } from "../model/scope.ts";
import { cleanText } from "../parse/text.ts";
import { validate } from "./validate.ts";

/** Read as a map, since a plain record loses keys such as `constructor`. */
const mapOf = <T extends v.GenericSchema>(value: T) =>
  v.pipe(
    v.unknown(),
    v.transform((input) => (isRecord(input) ? new Map(Object.entries(input)) : input)),
    v.map(v.string(), value),
  );

function snapshotSchema() {
  const names = v.optional(v.array(v.string()), []);
  const agent = v.object({
    inherit: v.boolean(),
    declared: v.boolean(),
    canLoadSkills: v.boolean(),
    canDelegate: v.boolean(),
    skills: v.array(v.string()),
    rules: names,
    subagents: names,
    preloaded: names,
  });
  return v.object({
    version: v.literal(SNAPSHOT_VERSION),
    harness: v.picklist(HARNESS_IDS),
    harnessVersion: v.optional(v.string()),
    options: v.optional(
      v.object({
        harnessVersion: v.optional(v.string()),
        inheritDefault: v.optional(v.boolean()),
        as: v.optional(v.picklist(LAUNCH_WAYS)),
        user: v.optional(v.boolean()),
      }),
    ),
    agents: mapOf(agent),
    bundledSkills: names,
    problems: v.optional(mapOf(v.string())),
  });
}

/** @throws UnreadableFile */
export function parseSnapshot(file: string, raw: string): Snapshot {
  const text = cleanText(file, raw);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new UnreadableFile(
      file,
      `not a snapshot, since it is not valid JSON (${messageOf(error).replace(/\s+/g, " ")})`,
    );
  }
  const { version: _, ...snapshot } = validate(file, snapshotSchema(), value);
  return snapshot;
}
