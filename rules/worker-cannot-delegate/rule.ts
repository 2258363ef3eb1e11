import {
  atSite,
  type Brief,
  bareName,
  code,
  type Definition,
  ordersLaunch,
  type Problem,
  type Project,
  type Rule,
  type Site,
  uniqueBy,
  type Worker,
} from "../../src/engine/rule-api.ts";

const OPTIONAL = /\b(?:optional(?:ly)?|may|can|consider|if (?:available|needed|possible)|prefer(?:red|ably)?)\b/i;
/** A list of who does what is not the reader's job routes its caller. */
const ROUTING = /\b(?:not handle|out of scope|hand(?:s|ing)? ?off|escalat|delegate to other|when to delegate)/i;
/** "If sub-agents are unavailable, do the steps in turn" */
const WITHOUT_WORKERS =
  /\b(?:if|when|where|without)\b[^.\n]{0,40}\b(?:sub-?agents?|(?:task|agent)\W? tool)\b[^.\n]{0,40}\b(?:unavailable|not (?:available|supported)|inline|yourself|sequentially)\b/i;

/**
 * Whether a worker that reads the site must start another. A command line needs only a shell, and a fork only the skill
 * tool. A launch of the worker itself shows its callers how to start it, or is delegation-cycle's matter.
 */
function needsAgentTool(
  { kind, launches, directive, file, line }: Site,
  reader: Worker,
  { workspace }: Project,
): boolean {
  if (kind === "cli" || kind === "fork" || OPTIONAL.test(directive)) return false;
  if (launches.every(({ agent }) => agent !== null && bareName(agent) === bareName(reader.name))) return false;
  if (kind === "improvised" && !ordersLaunch(directive)) return false;
  const document = workspace.document(file);
  const opening =
    document?.text.slice(document.offsetOfLine(Math.max(1, line - 2)), document.offsetOfLine(line + 1)) ?? "";
  return !(kind !== "call" && ROUTING.test(opening)) && !WITHOUT_WORKERS.test(document?.text ?? "");
}

const remedy = ({ howToDelegate }: Worker): string =>
  howToDelegate ?? "No worker can start another here, so let the main session launch them.";

/** The worker that an agent's or a forked skill's own text is given to. */
function readerOf(host: Definition, { scopes }: Project): Worker | undefined {
  if (host.kind === "agent") return scopes.workerOf(host);
  const { context, agent } = host.fields;
  if (context !== "fork") return undefined;
  const [worker] = scopes.workersFor({ agent: typeof agent === "string" ? agent : null, host, fork: true });
  return worker?.harness === "claude-code" ? worker : undefined;
}

function* inOwnText(project: Project): Iterable<Problem> {
  const seen = new Set<Definition>();
  for (const site of project.sites()) {
    const { host, file, line, endLine } = site;
    // A procedure file that an agent links to is often shared with the skill that launches it.
    if (!host || seen.has(host) || (host.kind === "agent" && file !== host.file)) continue;
    const worker = readerOf(host, project);
    if (!worker || worker.canDelegate || worker.neverStarts || !needsAgentTool(site, worker, project)) continue;
    seen.add(host);
    const subject =
      host.kind === "agent" ? code(worker.name) : `${code(host.name)} runs as ${code(worker.name)}, which`;
    const message = `${subject} is told to start workers and has no tool for it`;
    yield { file, line, endLine, message, help: remedy(worker), key: host.name, subjects: [host.name] };
  }
}

/** Prose speaks to the parent, and a definition's own text has its own sites. */
const isPrompt = ({ form }: Brief): boolean => form !== "prose" && form !== "agent-body" && form !== "fork-body";

/** "Use the x subagent to…" is how some authors open the prompt of x. */
const withoutOwnName = (text: string, { name }: Worker): string =>
  text
    .split("\n")
    .filter((line) => !line.includes(bareName(name)))
    .join("\n");

function* inBriefs(project: Project): Iterable<Problem> {
  for (const site of project.sites()) {
    const launch = site.launches.find(
      ({ worker, briefs }) =>
        !worker.canDelegate &&
        !worker.neverStarts &&
        briefs.some((brief) => isPrompt(brief) && ordersLaunch(withoutOwnName(brief.text, worker))),
    );
    if (!launch) continue;
    const { worker } = launch;
    const message = `The brief tells ${code(worker.name)} to start workers, and it has no tool for it`;
    yield { ...atSite(site, launch), message, help: remedy(worker), key: worker.name };
  }
}

function* inSkillsGiven(project: Project): Iterable<Problem> {
  const given = project
    .handovers()
    .filter(({ launch, isConditional }) => !launch.worker.canDelegate && !launch.worker.neverStarts && !isConditional);
  // What an agent's file asks for is one fault, however many sites launch it.
  const distinct = uniqueBy(given, (step) =>
    step.launch.worker.definition ? `${step.launch.worker.name} ${step.to.file}` : step,
  );
  for (const { from, site, launch, to, how } of distinct) {
    const { worker } = launch;
    // A worker that is handed its own host is delegation-cycle's matter, and a forked skill gets a worker of its own.
    if (how === "is" || to === from || (how === "loads" && to.fields.context === "fork")) continue;
    // A skill's other files are mostly for its other modes.
    const inner = project.siteFinder
      .of(to)
      .find((found) => found.file === to.file && needsAgentTool(found, worker, project));
    if (!inner) continue;
    const related = {
      file: inner.file,
      line: inner.line,
      endLine: inner.endLine,
      label: `${to.name} starts workers here`,
    };
    const preload = how === "preloads" ? worker.definition?.document.spanOfKey("skills") : undefined;
    yield {
      ...(preload ? { ...preload, related: [related] } : atSite(site, launch, related)),
      message: `${code(worker.name)} ${how} ${code(to.name)}, which starts workers, and has no tool for it`,
      help: remedy(worker),
      key: to.name,
      subjects: [to.name],
    };
  }
}

/** One finding for each cause, however many sites it stops. */
function* neverStarted(project: Project): Iterable<Problem> {
  // Prose that names an agent may mean a switch to it, and a launch that names none leaves the parent a choice.
  const stopped = project
    .sites()
    .filter(
      ({ kind, worst }) =>
        worst.worker.neverStarts &&
        ((kind === "call" && worst.agent !== null) || project.scopes.whyNoWorker(worst.worker.harness)),
    );
  for (const site of uniqueBy(stopped, ({ worst }) => worst.worker.neverStarts)) {
    const { harness, neverStarts } = site.worst.worker;
    yield {
      ...atSite(site, site.worst),
      message: `${project.scopes.titleOf(harness)} does not start this worker: ${neverStarts}`,
      help: "Change that setting, or do the work without a worker.",
      key: `never starts on ${harness}`,
    };
  }
}

export const workerCannotDelegate: Rule = {
  id: "worker-cannot-delegate",
  summary: "a worker that must start others and has no tool for it",
  severity: "warning",
  *check(project) {
    yield* neverStarted(project);
    yield* inOwnText(project);
    yield* inBriefs(project);
    yield* inSkillsGiven(project);
  },
};
