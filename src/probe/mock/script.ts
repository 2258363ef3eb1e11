import type { Message, ModelRequest, ToolCall } from "../../harness/model-request.ts";
import type { Model } from "./server.ts";

type Calls = readonly ToolCall[];

/** The tool calls of one reply. A function may look at the request, or hold the reply back. */
export type Step = Calls | ((request: ModelRequest) => Calls | Promise<Calls>);

/** What the model does in answer to one user prompt or one brief. */
export interface Part {
  /** Text that only this prompt or brief holds. */
  readonly cue: string;
  /** One for each reply. After the last, the model ends its turn. */
  readonly steps: readonly Step[];
}

export interface Exchange {
  /** Undefined if the request held no cue. */
  readonly cue: string | undefined;
  /** How many replies the model had given since the cue. */
  readonly step: number;
  readonly request: ModelRequest;
}

export interface ScriptedModel {
  readonly model: Model;
  /** In order of arrival. */
  readonly exchanges: readonly Exchange[];
}

/** A reply may arrive back as several messages, one for each call. */
const countReplies = (messages: readonly Message[]): number =>
  messages.filter(({ role }, index) => role === "assistant" && messages[index - 1]?.role !== "assistant").length;

/** The part whose cue entered the conversation last: a fork and a resumed session also hold earlier ones. */
function locate(parts: readonly Part[], messages: readonly Message[]): { part: Part | undefined; step: number } {
  let part: Part | undefined;
  let start = -1;
  for (const candidate of parts) {
    const at = messages.findIndex(({ role, text }) => role === "user" && text.includes(candidate.cue));
    if (at > start) [part, start] = [candidate, at];
  }
  return { part, step: countReplies(messages.slice(start + 1)) };
}

/**
 * A model that plays each part. It finds its place from the request alone, so workers may interleave and retry.
 * @param finish The calls that end a turn, for a harness that needs some.
 * @param plantedReply A reply that the harness puts in a worker's conversation, and that the model never gave.
 */
export function scriptModel(
  parts: readonly Part[],
  finish?: (request: ModelRequest) => Calls,
  plantedReply?: string,
): ScriptedModel {
  const exchanges: Exchange[] = [];
  return {
    exchanges,
    async model(request) {
      const { part, step } = locate(
        parts,
        request.messages.filter(({ text }) => text !== plantedReply),
      );
      exchanges.push({ cue: part?.cue, step, request });
      const next = part?.steps[step] ?? [];
      const calls = typeof next === "function" ? await next(request) : next;
      return calls.length > 0 ? calls : (finish?.(request) ?? []);
    },
  };
}
