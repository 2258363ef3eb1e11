import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UserError } from "../model/errors.ts";
import { snapshotJson } from "../report/scope-json.ts";
import type { Location } from "../workspace/locate.ts";
import { writeNamedFile } from "../workspace/write.ts";
import { inSandbox, type Prepared, type ProbeOptions, play, prepare } from "./prepare.ts";
import type { ProbeResult } from "./result.ts";
import type { Sandbox } from "./sandbox.ts";
import { Tally } from "./tally.ts";

async function probeIn(sandbox: Sandbox, prepared: Prepared, options: ProbeOptions): Promise<ProbeResult> {
  const tally = new Tally(prepared, prepared.plan);
  if (prepared.unusable) return tally.abandon(prepared.unusable);
  for await (const { run, session } of play(sandbox, prepared, options)) {
    const fatal = typeof session === "string" ? session : tally.add(run, session);
    if (fatal) return tally.abandon(fatal);
  }
  return tally.result();
}

function save(path: string | undefined, write: (path: string) => void): void {
  try {
    if (path !== undefined) write(path);
  } catch (error) {
    throw new UserError(`could not write ${path}: ${messageOf(error)}`);
  }
}

/**
 * Starts the real harness on a defused copy of the project, and reports what each worker is sent.
 * @throws UserError
 */
export const probe = (location: Location, options: ProbeOptions): Promise<ProbeResult> =>
  inSandbox(location, options, async (sandbox, harness) => {
    const prepared = await prepare(sandbox, location, harness, options);
    const { recipe } = prepared;
    const result = await probeIn(sandbox, prepared, options);
    const transcripts = join(sandbox.home, recipe.transcripts);
    if (existsSync(transcripts)) {
      save(options.keepTranscripts, (to) => cpSync(transcripts, join(to, recipe.transcripts), { recursive: true }));
    }
    if (result.outcome !== "inconclusive") {
      const snapshot = { ...result.snapshot, options: { user: location.home === undefined ? false : undefined } };
      save(options.snapshot, (file) => writeNamedFile(file, snapshotJson(snapshot)));
    }
    return result;
  });
