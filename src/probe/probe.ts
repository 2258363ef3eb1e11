import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { surveyScopes } from "../analysis/scope/survey.ts";
import { openProject } from "../engine/open.ts";
import type { Launcher } from "../harness/probe-recipe.ts";
import { PROBES, recipeAt } from "../harness/probes.ts";
import type { Agent, Definition } from "../model/definition.ts";
import { messageOf, UserError } from "../model/errors.ts";
import { PROBED_HARNESSES, type ProbedHarness } from "../model/probed-harness.ts";
import { snapshotJson } from "../report/scope-json.ts";
import type { Location } from "../workspace/locate.ts";
import { writeNamedFile } from "../workspace/write.ts";
import { copyProject } from "./copy/index.ts";
import { lastWords } from "./doubts.ts";
import { scriptRuns } from "./launch.ts";
import { planProbe } from "./plan.ts";
import type { ProbeResult } from "./result.ts";
import { createSandbox, type Sandbox } from "./sandbox.ts";
import { runSession, type Session, type SessionOptions, writeFiles } from "./session.ts";
import { Tally } from "./tally.ts";

export interface ProbeOptions {
  /** The config's, or else the project's likeliest, by default. */
  readonly harness?: ProbedHarness | undefined;
  readonly bin?: string | undefined;
  /** The user's PATH. */
  readonly searchPath: string;
  /** For each run of the harness. */
  readonly timeoutSeconds: number;
  /** A file to write what was seen to, unless the probe is inconclusive. */
  readonly snapshot?: string | undefined;
  /** A folder to copy the harness's transcripts to. */
  readonly keepTranscripts?: string | undefined;
  /** Ends the harness and removes the temporary folders; the probe then throws the signal's reason. */
  readonly signal: AbortSignal;
  readonly onProgress: (text: string) => void;
}

const VERSION = /\d+\.\d+\.\d+(?:-[\w.]*\w)?/;

/** @throws UserError if there is nothing to probe, or the project's harness cannot be probed. */
function chooseHarness(location: Location, given: ProbedHarness | undefined): ProbedHarness {
  const { workspace, scopes } = openProject(location.open(), { named: location.named }).project;
  if (![...workspace.skills, ...workspace.agents].some(({ origin }) => origin === "project")) {
    throw new UserError(`found no skill, command or agent in ${location.root}`);
  }
  const [likeliest] = scopes.harnessesOf().all;
  const harness = given ?? PROBED_HARNESSES.find((id) => id === likeliest);
  if (harness) return harness;
  throw new UserError(
    `${scopes.titleOf(likeliest)} cannot be probed; choose one of ${PROBED_HARNESSES.join(", ")} with --harness`,
  );
}

async function runInTime(
  launcher: Launcher,
  sandbox: Sandbox,
  script: Omit<SessionOptions, "signal">,
  { signal, timeoutSeconds }: ProbeOptions,
): Promise<Session | "timed out"> {
  signal.throwIfAborted();
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, timeoutSeconds * 1000);
  signal.addEventListener("abort", abort);
  try {
    const session = await runSession(launcher, sandbox, { ...script, signal: stop.signal });
    signal.throwIfAborted();
    return stop.signal.aborted ? "timed out" : session;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

async function probeIn(
  sandbox: Sandbox,
  location: Location,
  harness: ProbedHarness,
  options: ProbeOptions,
): Promise<ProbeResult> {
  const anyVersion = PROBES[harness];
  const { named } = location;
  const tooSlow = `${anyVersion.adapter.title} did not finish in ${options.timeoutSeconds} s; --timeout sets the limit`;

  const askingVersion: Launcher = { start: (start) => ({ env: anyVersion.start(start).env, args: ["--version"] }) };
  const asked = await runInTime(askingVersion, sandbox, { prompts: [""], parts: [] }, options);
  const [exit] = asked === "timed out" ? [] : asked.exits;
  const harnessVersion = exit?.status === 0 ? VERSION.exec(exit.stdout)?.[0] : undefined;
  const recipe = harnessVersion ? recipeAt(anyVersion, harnessVersion) : anyVersion;

  const { config, project } = openProject(location.open(), { harness, harnessVersion, named });
  const { workspace, scopes } = project;
  const prediction = {
    ...surveyScopes(workspace, { harness, harnessVersion, listingBudget: config.listingBudget }).snapshot,
    harnessVersion,
  };
  const expectations = new Map(
    Object.entries(config.expect ?? {}).map(([agent, expected]) => [
      scopes.workersFor({ agent })[0]?.name ?? agent,
      expected,
    ]),
  );
  const plan = planProbe(project, { recipe, prediction, expected: [...expectations.keys()], named });
  const predictedRules = [...prediction.agents.values()].flatMap(({ rules }) => rules);
  const suits = (found: Definition): boolean => found.kind !== "agent" || scopes.workerOf(found) !== undefined;
  const copy = copyProject(workspace, { harness, recipe, suits, predictedRules, absolute: sandbox.absolute });
  const tally = new Tally({ recipe, copy, project, prediction, expectations }, plan);
  if (!harnessVersion) return tally.abandon(exit ? `${sandbox.bin} printed no version${lastWords(exit)}` : tooSlow);

  writeFiles(
    "/",
    [...copy.files].map(([path, text]) => [sandbox.absolute(path), text]),
  );
  const flag = recipe.plugins?.flag;
  const args = [...recipe.lockdown, ...(flag ? copy.plugins.map((path) => `${flag}=${sandbox.absolute(path)}`) : [])];
  const nameOf = (agent: Agent): string => scopes.workerOf(agent)?.name ?? agent.name;
  let done = 0;
  const showProgress = (): void =>
    options.onProgress(
      `Probing ${recipe.adapter.title} ${harnessVersion}: ${done++} of ${plan.workers.length} workers done`,
    );
  showProgress();

  for (const run of scriptRuns(plan.workers, { recipe, copy, nameOf, onWorkerDone: showProgress })) {
    const session = await runInTime(recipe, sandbox, { prompts: [run.prompt], parts: run.parts, args }, options);
    const fatal = session === "timed out" ? tooSlow : tally.add(run, session);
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
export async function probe(location: Location, options: ProbeOptions): Promise<ProbeResult> {
  const harness = chooseHarness(location, options.harness);
  const recipe = PROBES[harness];
  const sandbox = createSandbox({ recipe, root: location.root, bin: options.bin, searchPath: options.searchPath });
  try {
    const result = await probeIn(sandbox, location, harness, options);
    const transcripts = join(sandbox.home, recipe.transcripts);
    if (existsSync(transcripts)) {
      save(options.keepTranscripts, (to) => cpSync(transcripts, join(to, recipe.transcripts), { recursive: true }));
    }
    if (result.outcome !== "inconclusive") {
      const snapshot = { ...result.snapshot, options: { user: location.home === undefined ? false : undefined } };
      save(options.snapshot, (file) => writeNamedFile(file, snapshotJson(snapshot)));
    }
    return result;
  } finally {
    sandbox.remove();
  }
}
