import { surveyScopes } from "../analysis/scope/survey.ts";
import { type Opened, openProject } from "../engine/open.ts";
import type { Launcher, ProbeRecipe, Start } from "../harness/probe-recipe.ts";
import { PROBES, recipeAt } from "../harness/probes.ts";
import type { Agent, Definition } from "../model/definition.ts";
import { UserError } from "../model/errors.ts";
import { PROBED_HARNESSES, type ProbedHarness } from "../model/probed-harness.ts";
import type { Location } from "../workspace/locate.ts";
import { copyProject } from "./copy/index.ts";
import { lastWords } from "./doubts.ts";
import { type Run, scriptRuns } from "./launch.ts";
import { type Plan, planProbe } from "./plan.ts";
import { createSandbox, type Sandbox } from "./sandbox.ts";
import { runSession, type Session, type SessionOptions, writeFiles } from "./session.ts";
import type { TallyOptions } from "./tally.ts";

export interface ProbeOptions {
  /** The config's, or else the project's likeliest, by default. */
  readonly harness?: ProbedHarness | undefined;
  readonly bin?: string | undefined;
  /** The user's PATH. */
  readonly searchPath: string;
  /** For each run of the harness. */
  readonly timeoutSeconds: number | undefined;
  /** A file to write what was seen to, unless the probe is inconclusive. */
  readonly snapshot?: string | undefined;
  /** A folder to copy the harness's transcripts to. */
  readonly keepTranscripts?: string | undefined;
  /** Ends the harness and removes the temporary folders; the probe then throws the signal's reason. */
  readonly signal: AbortSignal;
  readonly onProgress: (text: string) => void;
}

const USUAL_SECONDS = 120;
const secondsFor = (launcher: Launcher, { timeoutSeconds }: ProbeOptions): number =>
  timeoutSeconds ?? launcher.timeoutSeconds ?? USUAL_SECONDS;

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
  options: ProbeOptions,
): Promise<Session | "timed out"> {
  const { signal } = options;
  signal.throwIfAborted();
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, secondsFor(launcher, options) * 1000);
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

const tooSlow = (recipe: ProbeRecipe, options: ProbeOptions): string =>
  `${recipe.adapter.title} did not finish in ${secondsFor(recipe, options)} s; --timeout sets the limit`;

export interface Prepared extends TallyOptions, Opened {
  readonly plan: Plan;
  readonly harnessVersion: string | undefined;
  /** Why the harness cannot be used, as a clause. */
  readonly unusable: string | undefined;
}

/** Asks the harness for its version, and plans the probe and the copy for that. */
export async function prepare(
  sandbox: Sandbox,
  location: Location,
  harness: ProbedHarness,
  options: ProbeOptions,
): Promise<Prepared> {
  const anyVersion = PROBES[harness];
  const { named } = location;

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
  const silence = exit ? `${sandbox.bin} printed no version${lastWords(exit)}` : tooSlow(recipe, options);
  const unusable = harnessVersion ? undefined : silence;
  return { recipe, copy, project, config, prediction, expectations, plan, harnessVersion, unusable };
}

/** Writes the copy, and yields each run of the harness in it. A session that took too long is a clause that says so. */
export async function* play(
  sandbox: Sandbox,
  { recipe, copy, plan, harnessVersion, project: { scopes } }: Prepared,
  options: ProbeOptions,
  extra: Partial<Pick<Start, "args" | "env">> = {},
): AsyncGenerator<{ run: Run; session: Session | string }> {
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
    const script = {
      prompts: [run.prompt],
      parts: run.parts,
      args: [...args, ...(extra.args ?? [])],
      env: extra.env ?? {},
    };
    const session = await runInTime(recipe, sandbox, script, options);
    yield { run, session: session === "timed out" ? tooSlow(recipe, options) : session };
  }
}

/**
 * Gives the work temporary folders and a harness, and removes the folders afterwards.
 * @throws UserError
 */
export async function inSandbox<T>(
  location: Location,
  { harness: given, bin, searchPath }: ProbeOptions,
  work: (sandbox: Sandbox, harness: ProbedHarness) => Promise<T>,
): Promise<T> {
  const harness = chooseHarness(location, given);
  const sandbox = createSandbox({ recipe: PROBES[harness], root: location.root, bin, searchPath });
  try {
    return await work(sandbox, harness);
  } finally {
    sandbox.remove();
  }
}
