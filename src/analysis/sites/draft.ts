import { bareName } from "../../model/definition.ts";
import type { HarnessId } from "../../model/harness.ts";
import type { Brief, MissingTarget } from "../../model/site.ts";
import type { Range } from "../../model/span.ts";
import type { Passage } from "../../text/passages.ts";
import type { Sentence } from "../../text/sentences.ts";

// What the steps of reading a page hand to one another.

/** A worker type as a document names it. */
export interface NamedAgent {
  readonly name: string;
  readonly at: number;
  /** Written so that it can only be a defined type, as a `subagent_type` is. */
  readonly mustExist: boolean;
}

/** The same for every spelling of one agent's name. */
export const agentKey = ({ name }: Pick<NamedAgent, "name">): string => bareName(name).toLowerCase();

/** One prompt, and the worker that it is for if that is said beside it. */
export interface Prompt {
  readonly agent?: NamedAgent | undefined;
  readonly briefs: readonly Brief[];
  /** The name that stands for the prompt in a call. */
  readonly variable?: string | undefined;
  /** Where the words start that give it to one worker of a group. */
  readonly labelAt?: number | undefined;
}

export interface Template {
  readonly file: string;
  /** Why it may be something other than the worker's prompt. */
  readonly doubt?: string | undefined;
}

/** Words that start a worker: a sentence that the model takes for an order, or a launch in a formal notation. */
export interface Start extends Range {
  readonly passage: Passage;
  readonly confidence: number;
  readonly agents: readonly NamedAgent[];
  /** Undefined for a formal launch. */
  readonly sentence?: Sentence;
  readonly formal?: Formal;
}

export interface Formal {
  /** A "block" is one that its author has marked as a brief. */
  readonly kind: "call" | "cli" | "block";
  readonly directive: string;
  readonly prompts: readonly Prompt[];
  readonly templates: readonly Template[];
  readonly harness?: HarnessId | undefined;
}

/** A site as one document tells it, before agents and templates are looked up and a host is known. */
export interface Draft extends Range {
  readonly kind: Formal["kind"] | undefined;
  readonly directive: string;
  readonly confidence: number;
  readonly agents: readonly NamedAgent[];
  /** The words by which it tells its worker from others. */
  readonly topic: readonly string[];
  readonly prompts: readonly Prompt[];
  readonly templates: readonly Template[];
  /** Files that the worker is sent to, other than its prompt. */
  readonly handed: readonly string[];
  readonly missing: readonly MissingTarget[];
  readonly handsOverHost: boolean;
  readonly harness: HarnessId | undefined;
  /** The passage and the section of its main order. */
  readonly passage: Passage;
  readonly section: Passage | undefined;
  /** How many titles, orders and calls speak of it. */
  readonly starts: number;
  readonly namesWorker: boolean;
  readonly isOnlyTitle: boolean;
  /** One of them has a verb for the launch, and is more than the label of a prompt. */
  readonly hasVerb: boolean;
}

/** Words that read as a launch and are no site. */
export interface PassedOver extends Range {
  /** As a clause. */
  readonly reason: string;
  /** They may start a worker all the same, so the report says that they were not judged. */
  readonly isUnsure: boolean;
}

export const agentsOf = ({ agents, prompts }: Pick<Draft, "agents" | "prompts">): NamedAgent[] => [
  ...agents,
  ...prompts.flatMap(({ agent }) => agent ?? []),
];

/** In the words that the worker gets, and not only described. */
export const isWrittenOut = ({ briefs }: Prompt): boolean => briefs.some(({ form }) => form !== "prose");

/** A template, or a prompt that is written out. */
export const hasExactBrief = ({ prompts, templates }: Pick<Draft, "prompts" | "templates">): boolean =>
  templates.length > 0 || prompts.some(isWrittenOut);
