import { ADAPTERS } from "../../harness/index.ts";
import { computation } from "../../model/cache.ts";
import { groupBy, uniqueBy } from "../../model/collections.ts";
import { type Agent, bareName, type Definition } from "../../model/definition.ts";
import type { Document } from "../../model/document.ts";
import { lazy, memo } from "../../model/lazy.ts";
import type { Brief, Launch, MissingTarget, Site } from "../../model/site.ts";
import type { Workspace } from "../../model/workspace.ts";
import { agentBody, bodyOf, briefAt, withDoubt } from "./briefs.ts";
import { agentsOf, type NamedAgent } from "./draft.ts";
import { hasPlaceholder } from "./links.ts";
import { CUTS } from "./score.ts";
import type { PlainDraft } from "./summary.ts";
import {
  addressesWorker,
  isNamedAsGuide,
  isNamedAsPrompt,
  promptsMeant,
  type TemplatePrompt,
  templatePrompts,
} from "./templates.ts";
import { topicOf } from "./topic.ts";

export interface SiteBuilder {
  /** Every spelling of an agent's name, in lower case. */
  agentNames(): string[];
  /** A file that is written as a prompt: by its name, its first words or its fence. */
  isPlainlyPrompt(file: string): boolean;
  /** Looks up a draft's agents and templates. */
  build(draft: PlainDraft, document: Document, host: Definition | undefined): Site;
  /** A worker with its prompts, and the body of the agent that the name means in the file `from`. */
  launch(name: string | undefined, prompts: readonly Brief[], from: string): Launch;
  missingAmong(agents: readonly NamedAgent[], document: Document): MissingTarget[];
  /** The site of a skill with `context: fork`, or of an OpenCode command that runs as a subtask. */
  fork(host: Definition): Site | undefined;
}

const TEMPLATE_PROMPTS = computation("template", templatePrompts);
const DESCRIBED = "the brief is described, and not written out";
const STANDS_FOR_NAME = /(?:^|[-_:])(?:name|type|example|my|your|some|foo|x+)(?:$|[-_])|^(?:string|agent|[A-Z_]+)$/;

/** OpenCode names an agent in a subfolder by its path below the agents folder. */
const pathName = ({ file }: Agent): string[] => /(?:^|\/)agents?\/(.+\/.+)\.md$/.exec(file)?.slice(1) ?? [];

const isOpenCodeCommand = ({ kind, placements }: Definition): boolean =>
  kind === "command" && placements.some(({ harnesses }) => harnesses.length === 0 || harnesses.includes("opencode"));

function doubtOfSite(draft: PlainDraft, { file }: Document): string | undefined {
  const isMadeUp = ({ name }: NamedAgent): boolean => /^<.*>$/.test(name) || /^(?:my|your|example)-/.test(name);
  if (isNamedAsGuide(file) || agentsOf(draft).some(isMadeUp)) return "the launch may be a sample";
  return draft.confidence < CUTS.sureSite ? "the words may not order a launch" : undefined;
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.lastIndexOf("/", length - 1);
}

export function createSiteBuilder(workspace: Workspace): SiteBuilder {
  const byAlias = lazy(() =>
    groupBy(
      workspace.agents.flatMap((agent) =>
        // `log-reader/AGENT.md` does not make every "agent" its name.
        [...agent.aliases, ...pathName(agent)]
          .filter((alias) => alias.toLowerCase() !== "agent")
          .map((alias) => ({ alias, agent })),
      ),
      ({ alias }) => alias.toLowerCase(),
    ),
  );
  const namesakes = (name: string): Agent[] =>
    (byAlias().get(name.toLowerCase()) ?? byAlias().get(bareName(name).toLowerCase()) ?? []).map(({ agent }) => agent);
  /** Of agents with one name, the one nearest in the tree: that of the host's own plugin, if it has one. Then the one in the plainest file. */
  const agentNamed = (name: string, from: string): Agent | undefined =>
    namesakes(name).sort(
      (a, b) => sharedLength(b.file, from) - sharedLength(a.file, from) || a.file.length - b.file.length,
    )[0];
  const bodyOfAgent = memo(agentBody);
  const template = memo((file: string): TemplatePrompt[] => {
    const document = workspace.document(file);
    return document ? workspace.results.of(TEMPLATE_PROMPTS, document) : [];
  });

  function launch(name: string | undefined, prompts: readonly Brief[], from: string): Launch {
    const agent = name === undefined ? undefined : agentNamed(name, from);
    const body = agent && bodyOfAgent(agent);
    const briefs = body
      ? [...prompts.filter(({ file, form }) => form !== "template" || file !== body.file), body]
      : prompts;
    return { agent: name === undefined || hasPlaceholder(name) ? null : name, briefs };
  }

  function launchesOf(draft: PlainDraft, from: string): Launch[] {
    // A call may name its part of the template in the words that stand for the prompt.
    const isCall = draft.kind === "call" && draft.templates.length > 0;
    const topic = isCall ? topicOf(draft.prompts[0]?.briefs[0]?.text ?? draft.directive) : draft.topic;
    const templates = draft.templates.flatMap(({ file, doubt }) =>
      promptsMeant(template(file), topic).map((brief) => withDoubt(brief, doubt)),
    );
    // Templates in one folder are one for each worker; one from elsewhere is the frame that they all fill.
    const groups = [...groupBy(templates, ({ file }) => file.slice(0, file.lastIndexOf("/"))).values()];
    const frames = groups.filter((group) => group.length === 1).flat();
    const variants = groups.filter((group) => group.length > 1).flat();
    const fillings = variants.length > 0 ? variants.map((variant) => [...frames, variant]) : [frames];
    const prompted = new Set(draft.prompts.map(({ agent }) => agent?.name.toLowerCase()));
    const others = draft.agents.map(({ name }) => name).filter((name) => !prompted.has(name.toLowerCase()));
    const hasShared = draft.prompts.some(({ agent }) => !agent);
    const needsBare = !hasShared && (others.length > 0 || draft.prompts.length === 0);
    const prompts = needsBare ? [...draft.prompts, { agent: undefined, briefs: [] }] : draft.prompts;
    const all = prompts.flatMap(({ agent, briefs }) => {
      const names = agent ? [agent.name] : others.length > 0 ? others : [undefined];
      return names.flatMap((name) => fillings.map((filling) => launch(name, [...briefs, ...filling], from)));
    });
    return uniqueBy(all, ({ agent, briefs }) => `${agent} ${briefs.map(({ file, start }) => `${file}:${start}`)}`);
  }

  function isSubagent(name: string | undefined, from: string): boolean {
    if (name === undefined) return false;
    const mode = agentNamed(name, from)?.fields.mode;
    return mode === undefined ? ADAPTERS.opencode.builtInWorkers.includes(name) : mode === "subagent";
  }

  function missingAmong(agents: readonly NamedAgent[], document: Document): MissingTarget[] {
    const isMissing = ({ name, mustExist }: NamedAgent): boolean =>
      mustExist && /^[\w:-]+$/.test(name) && !STANDS_FOR_NAME.test(name) && namesakes(name).length === 0;
    return uniqueBy(agents.filter(isMissing), ({ name }) => name).map(({ name, at }) => {
      const start = at + Math.max(0, document.text.slice(at, at + 20_000).indexOf(name));
      return { ...document.spanOf({ start, end: start + name.length }), kind: "agent", name };
    });
  }

  return {
    agentNames: () => [...byAlias().keys()].sort(),
    launch,
    missingAmong,
    isPlainlyPrompt(file) {
      const brief = template(file)[0]?.brief;
      return isNamedAsPrompt(file) || brief?.form !== "template" || addressesWorker(brief.text.slice(0, 1000));
    },
    build(draft, document, host) {
      const doubt = doubtOfSite(draft, document);
      const launches = launchesOf(draft, host?.file ?? document.file).map(({ agent, briefs }) => ({
        agent,
        briefs: briefs.map((brief) => withDoubt(brief, brief.form === "prose" ? DESCRIBED : doubt)),
      }));
      const isWritten = draft.prompts.some(({ briefs }) => briefs.length > 0);
      const kind =
        draft.kind ?? (isWritten ? "block" : launches.some(({ briefs }) => briefs.length > 0) ? "file" : "improvised");
      const missing = [...draft.missing, ...missingAmong(agentsOf(draft), document)];
      const handsOverHost =
        host !== undefined && (draft.handsOverHost || draft.handed.some((path) => workspace.definedIn(path) === host));
      const { file, line, endLine, column } = document.spanOf(draft);
      return {
        file,
        line,
        endLine,
        column,
        kind,
        host,
        directive: draft.directive,
        confidence: draft.confidence,
        launches,
        ...(draft.harness && { harness: draft.harness }),
        ...(handsOverHost && { handsOverHost }),
        ...(missing.length > 0 && { missing }),
      };
    },
    fork(host) {
      const { document, fields, kind, file } = host;
      const agent = typeof fields.agent === "string" ? fields.agent : undefined;
      const isSubtask = isOpenCodeCommand(host) && (fields.subtask ?? isSubagent(agent, file)) === true;
      if (kind === "agent" || (fields.context !== "fork" && !isSubtask)) return undefined;
      const body = briefAt(document, bodyOf(document), "fork-body");
      const setting = !isSubtask ? "context" : fields.subtask ? "subtask" : "agent";
      const key = document.spanOfKey(setting);
      return {
        ...key,
        endLine: Math.max(key.endLine, body.endLine),
        kind: "fork",
        host,
        directive: `${setting}: ${fields[setting]}`,
        confidence: 1,
        launches: [launch(agent, [body], file)],
        ...(isSubtask && { harness: "opencode" }),
      };
    },
  };
}
