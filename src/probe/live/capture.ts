// Has the real harness build each worker's first request, against the scripted model. No key is involved.
import { ruleSources } from "../../analysis/asked/requests.ts";
import { CANARY, CONTROL } from "../../harness/probe-recipe.ts";
import { UserError } from "../../model/errors.ts";
import type { ProbedHarness } from "../../model/probed-harness.ts";
import type { JudgedSite } from "../../model/verdict.ts";
import type { Location } from "../../workspace/locate.ts";
import { doubtOfRun, doubtOfWorker } from "../doubts.ts";
import { requestsOf } from "../observe.ts";
import { inSandbox, type ProbeOptions, play, prepare } from "../prepare.ts";
import type { Skipped } from "../result.ts";
import type { Api, Environment } from "./apis/api.ts";
import { apiAt } from "./apis/index.ts";
import { type Subject, subjectOf } from "./subject.ts";

export interface CaptureOptions extends ProbeOptions {
  readonly model?: string | undefined;
  /** Only the model's name is read from it. */
  readonly env: Environment;
}

export interface Capture {
  readonly harness: ProbedHarness;
  readonly title: string;
  readonly harnessVersion: string;
  readonly api: Api;
  /** At least one. */
  readonly subjects: readonly Subject[];
  readonly skipped: readonly Skipped[];
}

const MODEL_VARIABLE = "OPENAI_MODEL";
const REASONS_SHOWN = 3;

export const placeOf = ({ file, line }: JudgedSite): string => `${file}:${line}`;

function nothingToTry(skipped: readonly Skipped[]): UserError {
  if (skipped.length === 0) return new UserError("found no delegation site to try");
  const reasons = skipped.slice(0, REASONS_SHOWN).map(({ what, reason }) => `${what}: ${reason}`);
  const more = skipped.length > REASONS_SHOWN ? `; and ${skipped.length - REASONS_SHOWN} more` : "";
  return new UserError(`no site can be tried. ${reasons.join("; ")}${more}`);
}

/** @throws UserError if there is nothing that could be sent. */
export const capture = (location: Location, options: CaptureOptions): Promise<Capture> =>
  inSandbox(location, options, async (sandbox, harness) => {
    const prepared = await prepare(sandbox, location, harness, options);
    const { recipe, plan, copy, project, config, harnessVersion = "", unusable } = prepared;
    if (unusable) throw new UserError(unusable);
    const { title } = recipe.adapter;
    const variable = recipe.modelVariable ?? MODEL_VARIABLE;
    const model = options.model || options.env[variable] || undefined;

    const skipped = [...plan.skipped];
    const workers = plan.workers.flatMap((planned) => (planned.origin ? { ...planned, targets: [] } : []));
    if (workers.length === 0) throw nothingToTry(skipped);

    // The model is to see the project's own menu, with nothing planted on it.
    const files = new Map([...copy.files].filter(([path]) => !path.includes(CANARY) && !path.includes(CONTROL)));
    const stage = { ...prepared, copy: { ...copy, files }, plan: { ...plan, workers } };
    const rules = ruleSources(project, harness);
    const shaping = { project, config, recipe, rules, model: recipe.useModel ? undefined : model };
    const subjects: Subject[] = [];
    let api: Api | undefined;
    for await (const { run, session } of play(sandbox, stage, options, model ? recipe.useModel?.(model) : undefined)) {
      if (typeof session === "string") throw new UserError(session);
      const broken = doubtOfRun(session, recipe);
      if (broken) throw new UserError(broken);
      api ??= apiAt(session.exchanges[0]?.request.sent?.path ?? "");
      if (!api) throw new UserError(`--live speaks the Anthropic and OpenAI APIs, and ${title} uses neither`);
      if (!model && !recipe.useModel) throw new UserError(`name the model to try with --model, or in ${variable}`);

      for (const actor of run.actors) {
        const { agent, cue, planned } = actor;
        if (!planned?.origin) continue;
        const [request] = requestsOf(session, cue);
        const subject = request?.sent
          ? subjectOf({ ...planned.origin, agent, cue, request, sent: request.sent }, shaping)
          : doubtOfWorker(actor, "never started", session, recipe);
        if (typeof subject === "string") skipped.push({ what: placeOf(planned.origin.site), reason: subject });
        else subjects.push(subject);
      }
    }
    if (!api || subjects.length === 0) throw nothingToTry(skipped);
    return { harness, title, harnessVersion, api, subjects, skipped };
  });
