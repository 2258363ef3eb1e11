// What the rows of one thread say, whichever file they stand in.
import { baseName } from "../../model/paths.ts";
import {
  type Action,
  between,
  type LaunchFacts,
  parseBulletMenu,
  type Row,
  rowOf,
  rowsOf,
  type ThreadLog,
  textOf,
  textsOf,
} from "../transcript.ts";
import { briefIn } from "./envelope.ts";

const LAUNCH_TOOLS = ["Agent", "Task"];
const DEFAULT_AGENT = "general-purpose";
const SKILL_BODY = /^Base directory for this skill: (.*)\s*/;
const FORK_DIRECTIVE = /<\/fork-boilerplate>\s*(?:Your directive: )?/;
/** Sent in the user's role, though nobody said it. */
const INJECTED = /^\s*<(?:task-notification|system-reminder|local-command-\w+|bash-\w+|ide_\w+|command-name)>/;
const FROM_TEAMMATE = /^(?:.*\n)?<teammate-message /;

interface Order extends LaunchFacts {
  readonly agent: string;
  readonly brief: string;
}

function actionOf(tool: string, input: Row): Action | undefined {
  if (tool === "Skill") return { kind: "load", skill: textOf(input.skill) || textOf(input.command) };
  if (tool === "Read") return { kind: "read", path: textOf(input.file_path) };
  if (tool === "Edit" || tool === "MultiEdit" || tool === "Write")
    return { kind: "edit", path: textOf(input.file_path) };
  return tool === "Bash" || tool === "PowerShell" ? { kind: "shell", command: textOf(input.command) } : undefined;
}

const commandIn = (text: string): string => between(text, "<command-name>", "</command-name>") ?? "";

export class Conversation {
  /** Calls that launch a worker and have no result yet, by their id. */
  readonly #orders = new Map<string, Order>();
  /** Workers with no id of the harness's, whose launch has no result yet. */
  readonly #unnamed: { readonly id: string; readonly brief: string }[] = [];
  #hasSpoken = false;

  constructor(
    readonly id: string,
    private readonly log: ThreadLog,
    private readonly isWorker: boolean,
  ) {}

  read(row: Row): void {
    if (row.type === "attachment") this.#readAttachment(rowOf(row.attachment));
    else {
      if (row.type === "user") this.#readUser(row);
      else this.#readAssistant(row);
      this.#hasSpoken = true;
    }
  }

  /** A worker reports its progress on one of this thread's calls. */
  heardFrom(worker: string, callId: string, brief: string): void {
    this.log.launched(worker, this.#orders.get(callId) ?? { brief });
  }

  /** Only its brief ties such a worker to a call. Where two types got the same brief, the order of results tells. */
  startedUnnamed(id: string, first: Row): void {
    const brief = textsOf(rowOf(first.message).content).join("\n\n");
    const [order, ...others] = [...this.#orders.values()].filter((each) => each.brief === brief);
    if (order && others.every(({ agent }) => agent === order.agent)) this.log.launched(id, order);
    if (order) this.#unnamed.push({ id, brief });
  }

  #readAttachment({ type, content, files, path, prompt }: Row): void {
    if (type === "skill_listing") this.log.shown({ text: textOf(content), parse: parseBulletMenu });
    else if (type === "instructions")
      for (const file of rowsOf(files)) this.log.ruled(textOf(file.path), textOf(file.content));
    else if (type === "nested_memory") this.log.ruled(textOf(path), textOf(rowOf(content).content));
    else if (type === "queued_command" && !this.isWorker) for (const text of this.#said(prompt)) this.log.added(text);
  }

  #readAssistant(row: Row): void {
    // On a worker's rows this is the parent's running skill, whether or not the worker loaded one.
    if (typeof row.attributionSkill === "string") this.log.launchedUnder(row.attributionSkill);
    for (const block of rowsOf(rowOf(row.message).content)) {
      if (block.type !== "tool_use") continue;
      const [callId, tool, input] = [textOf(block.id), textOf(block.name), rowOf(block.input)];
      const action = actionOf(tool, input);
      if (action) this.log.called(callId, tool, action);
      else if (LAUNCH_TOOLS.includes(tool))
        this.#orders.set(callId, { agent: textOf(input.subagent_type) || DEFAULT_AGENT, brief: textOf(input.prompt) });
    }
  }

  #readUser(row: Row): void {
    const { log } = this;
    const { content } = rowOf(row.message);
    const text = textsOf(content).join("\n\n");
    if (text.startsWith("<fork-boilerplate>")) {
      log.inherited();
      log.told(text.split(FORK_DIRECTIVE)[1] ?? "");
      return;
    }
    for (const block of rowsOf(content)) if (block.type === "tool_result") this.#readResult(block, row);
    if (text === "" || row.isCompactSummary === true || row.sourceToolUseID !== undefined) return;

    if (this.isWorker && !this.#hasSpoken) {
      const folder = SKILL_BODY.exec(text)?.[1];
      if (folder) log.forkOf(baseName(folder.trim().replaceAll("\\", "/")));
      log.told(briefIn(text.replace(SKILL_BODY, "")));
    } else if (row.isMeta === true) {
      if (text.startsWith("<command-")) log.preloaded(commandIn(text));
    } else if (text.startsWith("<command-message>")) {
      const name = commandIn(text).replace(/^\//, "");
      if (!this.isWorker) log.invoked(name, `/${name} ${between(text, "<command-args>", "</command-args>") ?? ""}`);
    } else {
      const said = this.#said(content).join("\n\n");
      if (said) log.told(briefIn(said));
    }
  }

  /** A teammate's words are a worker's orders, but never the user's. */
  #said(content: unknown): string[] {
    return textsOf(content).filter((text) => !INJECTED.test(text) && (this.isWorker || !FROM_TEAMMATE.test(text)));
  }

  #readResult(block: Row, row: Row): void {
    const { log } = this;
    const [callId, outcome] = [textOf(block.tool_use_id), rowOf(row.toolUseResult)];
    const succeeded = block.is_error !== true && outcome.success !== false;
    log.answered(callId, succeeded, () => textsOf(block.content).join("\n"));
    for (const text of [outcome.plan, ...Object.values(rowOf(outcome.answers))]) {
      if (typeof text === "string" && !this.isWorker) log.added(text);
    }

    const order = this.#orders.get(callId);
    this.#orders.delete(callId);
    const at = this.#unnamed.findIndex(({ brief }) => brief === order?.brief);
    const unnamed = at < 0 ? undefined : this.#unnamed.splice(at, 1)[0]?.id;
    const run = outcome.taskType === "local_workflow" ? textOf(outcome.runId) : "";
    const worker =
      textOf(outcome.agentId) || textOf(outcome.agent_id) || run || unnamed || (order && succeeded && callId);
    if (!worker) return;
    log.launched(worker, {
      agent: textOf(outcome.agentType) || order?.agent,
      brief: order?.brief ?? textOf(outcome.prompt),
      forkedSkill: outcome.status === "forked" ? textOf(outcome.commandName) : undefined,
      inBackground: outcome.status === "async_launched",
    });
  }
}
