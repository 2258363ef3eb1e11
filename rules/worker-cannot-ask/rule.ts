import {
  type Agent,
  code,
  compareSeverity,
  lazy,
  matchesOf,
  type Problem,
  type Project,
  type Range,
  type Rule,
  type Severity,
  spanIn,
  usageAt,
  type Worker,
  type WorkerText,
} from "../../src/engine/rule-api.ts";

const PERSON = "(?:the )?(?:user|human|operator)";
const CONSENT = "(?:approval|confirmation|consent|sign-?off|go-ahead|permission)";
/** Each opens with the verb of its order. */
const ASKING = [
  ["wait", String.raw`(?:wait for|await) (?:\w+ )?(?:${PERSON}\b|their \w+|${CONSENT})`],
  [
    "wait",
    `(?:get|obtain|request|require|ask for) (?:explicit )?(?:${PERSON}(?:'s)? ${CONSENT}|${CONSENT} (?:from ${PERSON}|before))`,
  ],
  [
    "ask",
    String.raw`(?:ask|prompt|interview) ${PERSON}\b(?!')|(?:confirm|check|clarify) (?:\w+ ){0,3}with ${PERSON}\b`,
  ],
] as const;
const asking = lazy(() => new RegExp(`\\b(?:${ASKING.map(([, words]) => `(${words})`).join("|")})`, "gi"));
const MAY_ASK = /user|human|operator|approval|confirmation|their /i;

/** The text says what to do when nobody answers, or hands its questions to its parent. */
const WAY_OUT =
  /\b(?:as an?|you are an?|when (?:run|invoked) as an?|inside an?|in an?) (?:forked |background )?sub-?agent\b[^.\n]{0,80}\b(?:not|cannot|can't|no|skip|return)\b|\b(?:non-?interactive|headless|unattended|NEEDS_(?:CONTEXT|INPUT|CLARIFICATION|USER\w*))\b|\b(?:cannot|can't|can not|unable to|no way to) (?:\w+ )?(?:ask|interact|prompt|talk)\b|AskUserQuestion\W{0,3}(?: tool)? (?:is )?(?:not|un)\s?available|\b(?:return|relay|surface|send)\b[^.\n]{0,40}\bquestions?\b[^.\n]{0,40}\b(?:caller|parent|orchestrator|main|lead)\b/i;

interface Question extends Range {
  readonly kind: "tool" | "wait" | "ask";
  readonly isConditional: boolean;
}

function* questionsIn({ text, outline }: WorkerText, tool: string): Iterable<Question> {
  for (let start = text.indexOf(tool); start >= 0; start = text.indexOf(tool, start + 1)) {
    const usage = usageAt(outline(), start);
    const isCall = text[start + tool.length] === "(" && usage?.passage.kind === "fence";
    const isOrdered =
      usage?.passage.kind !== "fence" &&
      /^(?:use|call|ask|invoke|present|confirm|prompt|offer|get|gather|clarify)$/.test(usage?.verb ?? "");
    if (usage && (isCall || isOrdered || usage.isForeign))
      yield { start, end: start + tool.length, kind: "tool", isConditional: usage.isConditional };
  }
  for (const match of matchesOf(asking(), text)) {
    const usage = usageAt(outline(), match.index);
    if (!usage?.verb || usage.passage.kind !== "paragraph" || usage.verb !== usage.sentence.tokens[usage.at]?.word)
      continue;
    // "Ask the user to run it" can be said in the answer.
    if (/^ to (?!confirm|choose|pick|select|approve)/.test(text.slice(match.index + match[0].length))) continue;
    const [kind] = ASKING[match.slice(1).findIndex(Boolean)] ?? ASKING[0];
    yield { start: match.index, end: match.index + match[0].length, kind, isConditional: usage.isConditional };
  }
}

/** People start it with `--agent`, or the settings do, and the main agent can ask. */
function runsAsMain({ name, fields, plugin }: Agent, { workspace }: Project, started: () => string): boolean {
  const settings = [".claude/settings.json", ...(plugin ? [`${plugin.folder}/settings.json`.replace(/^\//, "")] : [])];
  const isNamed = (text: unknown): boolean =>
    new RegExp(`(?:^|[ :])${name.replace(/\W/g, "\\$&")}(?![\\w-])`).test(String(text));
  return (
    "initialPrompt" in fields || settings.some((file) => isNamed(workspace.settings(file)?.agent)) || isNamed(started())
  );
}

const WHAT = { tool: "put a question to the user", wait: "wait for the user", ask: "ask the user" } as const;

function problemOf(source: WorkerText, worker: Worker, question: Question, severity: Severity): Problem {
  const isFork = source.form === "fork-body";
  const name = isFork ? (source.owner?.name ?? "") : worker.name;
  const subject = isFork ? `${code(name)} runs as a fork and` : code(name);
  return {
    ...spanIn(source, question),
    severity,
    message: `${subject} is told to ${WHAT[question.kind]}, whose answer cannot reach it`,
    help: isFork
      ? "Remove `context: fork`, or have the skill end with its question and take the answer as an argument."
      : 'Ask before the launch, or write: "You cannot ask the user. Return your questions to the caller and stop."',
    key: name,
    subjects: [name],
  };
}

export const workerCannotAsk: Rule = {
  id: "worker-cannot-ask",
  summary: "a worker that is told to ask the user or to wait for approval",
  severity: "warning",
  *check(project) {
    const { workspace, scopes } = project;
    const launched = lazy(
      () => new Set(project.sites().flatMap(({ launches }) => launches.map(({ worker }) => worker.definition))),
    );
    const started = lazy(() =>
      workspace.markdownFiles
        .flatMap((file) => workspace.document(file)?.text.match(/--agent[ =]["']?[\w:-]+/g) ?? [])
        .join(" ")
        .replace(/["'=]/g, " "),
    );
    for (const source of project.workerTexts()) {
      // Prose about a launch speaks to the parent, which can ask.
      if (source.form === "prose" || !MAY_ASK.test(source.text)) continue;
      const worker = source.worker();
      const { asking } = worker ? scopes.limitsOf(worker.harness) : {};
      if (!worker || !asking || asking.keptBy.includes(worker.name)) continue;
      const questions = [...questionsIn(source, asking.tool)];
      if (questions.length === 0 || WAY_OUT.test(source.text)) continue;
      const agent = source.form === "agent-body" ? worker.definition : undefined;
      if (agent && runsAsMain(agent, project, started)) continue;
      const severityOf = ({ kind, isConditional }: Question): Severity =>
        kind === "tool" || !isConditional || (kind === "wait" && (!agent || launched().has(agent)))
          ? "warning"
          : "note";
      const [worst] = questions.sort((a, b) => compareSeverity(severityOf(b), severityOf(a)) || a.start - b.start) as [
        Question,
      ];
      yield problemOf(source, worker, worst, severityOf(worst));
    }
  },
};
