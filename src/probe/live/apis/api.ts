import * as v from "valibot";
import type { ToolCall } from "../../../harness/model-request.ts";
import type { Row } from "../../../harness/transcript.ts";

/** The answer to every tool call. No tool is ever run. */
export const STUB = "(no output)";

export interface Usage {
  readonly input: number;
  readonly output: number;
}

/** One reply of the model. */
export interface Turn {
  readonly calls: readonly ToolCall[];
  /** Why the reply did not end by the model's own choice, in the API's word. */
  readonly cutShortBy: string | undefined;
  readonly usage: Usage;
  /** The next request: this one, the reply as it came, and a stub for each call. */
  readonly next: Row;
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** Who serves an API, and the variables by which their own SDK finds them. */
export interface Vendor {
  readonly urlVariable: string;
  readonly defaultUrl: string;
  /** The first that is set is used. */
  readonly keyVariables: readonly string[];
  /** The part of a request's path that a base URL already holds. */
  readonly basePath: string;
  /** @param sent The headers of the harness's own request. */
  headers(env: Environment, sent: Row): Record<string, string | undefined>;
}

/** One model API, from the client's side. */
export interface Api {
  readonly id: string;
  readonly path: RegExp;
  readonly vendor: Vendor;
  /** @throws ValiError */
  read(reply: unknown, request: Row): Turn;
}

export const Count = v.fallback(v.number(), 0);
