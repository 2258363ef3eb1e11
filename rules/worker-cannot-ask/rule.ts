import {
  type Agent,
  bareName,
  childOf,
  code,
  fieldText,
  lazy,
  matchesOf,
  type Problem,
  type Project,
  type Rule,
  searchOf,
  spanIn,
  type Worker,
  type WorkerText,
} from "../../src/engine/rule-api.ts";
import { type Question, questionsIn } from "./questions.ts";

/** The text says what to do when nobody answers, or hands its questions to its parent. */
const WAYS_OUT = [
  /\b(?:as|you are|inside|in) an? (?:forked |background )?sub-?agent\b[^.\n]{0,80}\b(?:not|cannot|can't|no|skip|return)\b/i,
  /\b(?:non-?interactive|headless|unattended|NEEDS_(?:CONTEXT|INPUT|CLARIFICATION|USER\w*))\b/i,
  /\b(?:cannot|can't|can not|unable to|no way to) (?:\w+ )?(?:ask|interact|prompt|talk)\b/i,
  /AskUserQuestion\W{0,3}(?: tool)? (?:is )?(?:not|un)\s?available/i,
  /\b(?:return|relay|surface|send)\b[^.\n]{0,40}\bquestions?\b[^.\n]{0,40}\b(?:caller|parent|orchestrator|main|lead)\b/i,
];
const FOR_A_FORK =
  "Remove `context: fork`, or have the skill end with its question and take the answer as an argument.";
const RETURN_QUESTIONS = "`You cannot ask the user: return your questions to the caller and stop.`";
const FEW_TOOLS = 8;
const AGENT_FLAG = /--agent[ =]["']?([\w:-]+)/g;
const WHAT = { tool: "put a question to the user", wait: "wait for the user", ask: "ask the user" } as const;

const questionsOf = searchOf("questions", (wording, tool: string) => [...questionsIn(wording, tool)]);

/** The agents that the project's pages start with `--agent`. */
function startedByFlag({ workspace }: Project): Set<string> {
  const texts = workspace.markdownFiles.map((file) => {
    const document = workspace.document(file);
    return document?.includes("--agent") ? document.text : "";
  });
  return new Set(texts.flatMap((text) => matchesOf(AGENT_FLAG, text).map(([, name = ""]) => bareName(name))));
}

function isMainBySettings({ name, fields, plugin }: Agent, { workspace }: Project): boolean {
  const files = [".claude/settings.json", ...(plugin ? [childOf(plugin.folder, "settings.json")] : [])];
  return "initialPrompt" in fields || files.some((file) => bareName(String(workspace.settings(file)?.agent)) === name);
}

function problemOf(source: WorkerText, worker: Worker, question: Question): Problem {
  const isFork = source.form === "fork-body";
  const name = isFork ? (source.owner?.name ?? "") : worker.name;
  const subject = isFork ? `${code(name)} runs as a fork and` : code(name);
  return {
    ...spanIn(source, question),
    severity: question.isFallback ? "note" : "warning",
    message: `${subject} is told to ${WHAT[question.kind]}, whose answer cannot reach it`,
    help: isFork ? FOR_A_FORK : `Ask before the launch, or write ${RETURN_QUESTIONS}`,
    key: bareName(name),
    subjects: [name],
  };
}

/** The tool among those that an agent or a fork asks for. */
function listingOf({ form, owner }: WorkerText, tool: string): Problem | undefined {
  const key = form === "agent-body" ? "tools" : form === "fork-body" ? "allowed-tools" : undefined;
  if (!key || !owner || !fieldText(owner, key).includes(tool)) return undefined;
  const isFork = form === "fork-body";
  return {
    ...owner.document.spanOfKey(key),
    // Many agents list every tool that there is.
    severity: isFork || fieldText(owner, "tools").split(",").length <= FEW_TOOLS ? "warning" : "note",
    message: `${code(owner.name)} lists ${code(tool)}, which ${isFork ? "a fork" : "a worker"} is never given`,
    help: isFork ? FOR_A_FORK : `Remove it, and write ${RETURN_QUESTIONS}`,
    key: owner.name,
    subjects: [owner.name],
  };
}

export const workerCannotAsk: Rule = {
  id: "worker-cannot-ask",
  summary: "a worker that is told to ask the user or to wait for approval",
  severity: "warning",
  *check(project) {
    const started = lazy(() => startedByFlag(project));
    for (const source of project.workerTexts()) {
      // Prose about a launch speaks to the parent, which can ask.
      const worker = source.form === "prose" ? undefined : source.worker();
      const { asking } = worker ? project.scopes.limitsOf(worker.harness) : {};
      if (!worker || !asking || asking.keptBy.includes(worker.name)) continue;
      const questions = questionsOf(source, asking.tool);
      const question = questions.find(({ isFallback }) => !isFallback) ?? questions[0];
      const listing = listingOf(source, asking.tool);
      const isPlain = question && !(listing && question.isFallback);
      const problem = isPlain ? problemOf(source, worker, question) : listing;
      if (!problem || WAYS_OUT.some((words) => words.test(source.text))) continue;
      // The main agent can ask.
      const agent = source.form === "agent-body" ? worker.definition : undefined;
      if (agent && (isMainBySettings(agent, project) || started().has(agent.name))) continue;
      yield problem;
    }
  },
};
