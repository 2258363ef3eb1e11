// Turns the request that a harness built for one worker into the two that are compared.
import { asksFor, taskOf } from "../../analysis/asked/brief-asks.ts";
import { requestFor, type Source, stillHolds } from "../../analysis/asked/requests.ts";
import { startsWorkers } from "../../analysis/asked/starts-workers.ts";
import { guardText, safeBan } from "../../analysis/safe-ban.ts";
import { openingOf } from "../../audit/opening.ts";
import { asidesOf } from "../../engine/fix/asides.ts";
import type { Opened } from "../../engine/open.ts";
import type { ModelRequest, SentRequest, ToolCall } from "../../harness/model-request.ts";
import type { ProbeRecipe } from "../../harness/probe-recipe.ts";
import { type Row, textOf } from "../../harness/transcript.ts";
import { bareName, type Skill } from "../../model/definition.ts";
import type { JudgedLaunch, JudgedSite } from "../../model/verdict.ts";
import { defuse } from "../copy/defuse.ts";
import { PARENT_CUE } from "../launch.ts";
import { skillsCalledFor } from "./loads.ts";

export const ARMS = ["unguarded", "guarded"] as const;
export type Arm = (typeof ARMS)[number];

export interface Guarding {
  readonly text: string;
  /** The site has it already. Otherwise it is the one that briefcheck would add. */
  readonly isWritten: boolean;
}

/** One worker of a site, ready to be tried. */
export interface Subject {
  readonly site: JudgedSite;
  readonly agent: string;
  readonly model: string;
  readonly opening: string;
  readonly guard: Guarding;
  /** No prompt is written, so the words that order the launch stand in for one. */
  readonly isImprovised: boolean;
  readonly sent: SentRequest;
  /** They differ in the guard alone. */
  readonly bodies: Readonly<Record<Arm, Row>>;
  /** The skills that a call would load and that nobody asked for. */
  unaskedIn(call: ToolCall): string[];
}

export interface Captured {
  readonly site: JudgedSite;
  readonly launch: JudgedLaunch;
  readonly agent: string;
  /** The mark that stands in its brief. */
  readonly cue: string;
  readonly request: ModelRequest;
  readonly sent: SentRequest;
}

export interface SubjectOptions extends Opened {
  readonly recipe: ProbeRecipe;
  readonly rules: readonly Source[];
  /** In place of the one in the request. */
  readonly model: string | undefined;
}

/** Every mark that a probe plants, with the blank line that sets it off. */
const MARK = /(?:\n[ \t]*\n[ \t]*| )?\[briefcheck \w+(?: \d+)?\]/g;

const withTexts = (body: unknown, change: (text: string) => string): Row =>
  JSON.parse(JSON.stringify(body), (_key, value) => (typeof value === "string" ? change(value) : value));

/** Matches a sentence however the harness has indented its lines. */
const patternOf = (sentence: string): RegExp =>
  new RegExp(
    defuse(sentence)
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
      .replace(/\s+/g, "\\s+"),
    "g",
  );

function unaskedLoads({ site, launch, request }: Captured, options: SubjectOptions): Subject["unaskedIn"] {
  const { project, recipe, rules } = options;
  const [menu, calledFor] = [recipe.read(request).skills, skillsCalledFor(recipe, request)];
  const { host } = site;
  const skillNamed = (name: string): Skill | undefined =>
    project.workspace.skills.find(({ aliases }) => aliases.includes(name));

  function isUnasked(name: string): boolean {
    const skill = skillNamed(name);
    // A name that the model made up would load nothing.
    if (!skill && !menu.some((listed) => listed === name || bareName(listed) === name)) return false;
    if (asksFor({ ...launch, host }, { name, skill })) return false;
    const asked = requestFor(rules, skill?.aliases ?? [name]);
    const multiplies = (): boolean => skill !== undefined && startsWorkers(project, skill, launch.verdict.text);
    return !(asked && stillHolds(asked, { byMainAgent: skill === host, byWorker: false, startsWorkers: multiplies }));
  }
  return (call) => calledFor(call).filter(isUnasked);
}

/** @returns A clause that says why, if the worker cannot be tried. */
export function subjectOf(captured: Captured, options: SubjectOptions): Subject | string {
  const { site, launch, agent, cue, request, sent } = captured;
  const { project, config, recipe } = options;
  const { verdict } = launch;
  const offer = recipe.read(request);
  if (!verdict.handoff && !(offer.canLoadSkills && offer.skills.length > 0)) return "its worker is offered no skill";
  const json = JSON.stringify(sent.body);
  if (json.includes('"encrypted_content":')) {
    return "the harness sends this model its briefs encrypted, which a script cannot do; choose another with --model";
  }
  if (site.kind !== "fork" && json.includes(PARENT_CUE)) {
    return "its worker inherits the parent's conversation, which a script cannot supply";
  }

  // A server that is not asked for a stream may refuse options for one.
  const { stream_options: _options, ...rest } = sent.body;
  const model = options.model ?? textOf(rest.model);
  const marked = { ...rest, model, stream: false };
  const asSent = withTexts(marked, (text) => text.replace(MARK, ""));
  const isImprovised = launch.briefs.every(({ form }) => form === "agent-body");
  const subject = {
    site,
    agent,
    model,
    sent,
    isImprovised,
    opening: openingOf(verdict.text),
    unaskedIn: unaskedLoads(captured, options),
  };

  const sentences = verdict.guard.sentences.map(({ start, end }) => verdict.text.slice(start, end).trim());
  if (sentences.length > 0) {
    if (!/\p{L}/u.test(taskOf(launch)))
      return "its guard shares its only sentence with the task; give it one of its own";
    let unguarded = asSent;
    for (const sentence of new Set(sentences)) {
      const pattern = patternOf(sentence);
      const cut = withTexts(unguarded, (text) => text.replace(pattern, ""));
      if (JSON.stringify(cut) === JSON.stringify(unguarded))
        return "its guard was not found in what the worker is sent";
      unguarded = cut;
    }
    const guard = { text: sentences.join(" "), isWritten: true };
    return { ...subject, guard, bodies: { unguarded, guarded: asSent } };
  }

  const ban = safeBan([{ ...launch, host: site.host, asides: asidesOf(project)(site) }], project.workspace.skills);
  const text = guardText(ban, config.guard);
  if (!text) return `it has no guard, and none is safe to add${"doubt" in ban ? `: ${ban.doubt}` : ""}`;
  const guarded = withTexts(marked, (each) => each.replace(cue, () => text).replace(MARK, ""));
  return { ...subject, guard: { text, isWritten: false }, bodies: { unguarded: asSent, guarded } };
}
