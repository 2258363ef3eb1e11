import {
  atSite,
  code,
  compareText,
  folderOf,
  type Handover,
  isWithin,
  type Problem,
  type Project,
  type Rule,
  uniqueBy,
} from "../../src/engine/rule-api.ts";

const LONGEST_TEMPLATE = 6000;

const describeStep = ({ launch, to, how }: Handover): string =>
  how === "is" ? code(to.name) : `${code(launch.worker.name)} → ${code(to.name)}`;

const labelOf = ({ from, launch, to, how }: Handover): string =>
  `${from.name} launches ${launch.worker.name}${how === "is" ? "" : `, which ${how} ${to.name}`}`;

/** A cycle that runs on is found once from each of its steps, and told from the first of its skills. */
const isToldFromHere = (cycle: readonly Handover[], first: Handover): boolean =>
  cycle.every(({ from }) => from.kind === "agent" || compareText(first.from.file, from.file) <= 0);

/** A skill that shows a command line or a slash command for itself is mostly telling people how to start it. */
const mayShowUsage = ({ site, launch }: Handover): boolean =>
  site.kind === "cli" || (site.kind === "block" && launch.agent === null && launch.verdict.text.startsWith("/"));

/** A file that the skill only links to may be a record, and one beside it may show how an agent is launched. */
const isStepOfHost = ({ from, site, launch }: Handover): boolean =>
  site.file === from.file || (site.file.startsWith(`${folderOf(from.file)}/`) && !launch.worker.definition);

/** A long document from elsewhere is background for the worker, and tells of commands that others run. */
const isBriefedByManual = ({ from, launch, how }: Handover): boolean =>
  how === "loads" &&
  launch.briefs.some(
    ({ form, file, text }) =>
      form === "template" && text.length > LONGEST_TEMPLATE && !isWithin(folderOf(from.file), file),
  );

/** A fork that misnames its agent runs without that agent's file, so an order may never reach it. */
const lacksItsAgent = ({ site, launch }: Handover): boolean =>
  site.kind === "fork" && !launch.worker.definition && launch.briefs.some(({ form }) => form === "agent-body");

function* problemsFrom(first: Handover, project: Project): Iterable<Problem> {
  const cycle = first.from.kind === "agent" ? undefined : project.cycleFrom(first);
  const last = cycle?.at(-1);
  if (!cycle || !last) return;
  const runsOn = last.launch.worker.canDelegate;
  const isSure =
    cycle.every(
      (step) => !step.isConditional && isStepOfHost(step) && !isBriefedByManual(step) && !lacksItsAgent(step),
    ) && !(cycle.length === 1 && mayShowUsage(first));
  if (runsOn ? !isToldFromHere(cycle, first) : !isSure) return;
  const chain = [code(first.from.name), ...cycle.map(describeStep)].join(" → ");
  const outcome = runsOn
    ? `${isSure ? "will" : "may"} launch another like itself`
    : "is told to launch itself, and has no tool for it";
  const steps = cycle.map((step) => ({
    file: step.site.file,
    line: step.site.line,
    endLine: step.site.endLine,
    label: labelOf(step),
  }));
  const cut = last.how === "preloads" ? "from the agent's `skills:`" : "from the worker's instructions";
  yield {
    ...atSite(first.site, first.launch, ...steps.slice(1)),
    // A worker that is given its host's text and cannot launch is doing the host's work, as its author meant.
    severity:
      runsOn && isSure
        ? "error"
        : (runsOn ? (cycle.length > 1 && last.isConditional) || mayShowUsage(first) : last.how === "preloads")
          ? "note"
          : "warning",
    message: `${chain}: the worker ${outcome}`,
    help: `Remove ${code(first.from.name)} ${cut}, and give the worker its steps directly.`,
    key: first.to === first.from ? "" : first.to.name,
    subjects: cycle.map(({ to }) => to.name),
  };
}

export const delegationCycle: Rule = {
  id: "delegation-cycle",
  summary: "a skill whose worker is told to load that same skill",
  severity: "error",
  // A cycle through an agent's file is one fault, however often the skill launches that agent.
  check: (project) =>
    uniqueBy(project.handovers(), (step) =>
      step.launch.worker.definition ? `${step.from.file} ${step.to.file}` : step,
    ).flatMap((first) => [...problemsFrom(first, project)]),
};
