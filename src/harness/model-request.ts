// What a harness sends to its model and gets back, whatever the wire format.

export interface ToolCall {
  readonly name: string;
  /** Arguments, or plain text for a tool that takes code. */
  readonly input: Readonly<Record<string, unknown>> | string;
  readonly namespace?: string | undefined;
}

export interface Tool {
  readonly name: string;
  readonly description: string;
  readonly namespace?: string | undefined;
  /** Its JSON Schema. */
  readonly parameters?: unknown;
}

export interface Message {
  /** "tool" is the result of one call. */
  readonly role: "system" | "user" | "assistant" | "tool";
  readonly text: string;
}

/** A request as it came over the wire. */
export interface SentRequest {
  /** With its query. */
  readonly path: string;
  readonly headers: Readonly<Record<string, unknown>>;
  readonly body: Readonly<Record<string, unknown>>;
}

export interface ModelRequest {
  readonly sent?: SentRequest;
  readonly messages: readonly Message[];
  readonly tools: readonly Tool[];
}

export const toolNamed = (request: ModelRequest, ...names: string[]): Tool | undefined =>
  request.tools.find((tool) => names.includes(tool.name));

/** All that the model is told, tool descriptions aside. */
export const promptOf = ({ messages }: Pick<ModelRequest, "messages">): string =>
  messages.map((message) => message.text).join("\n\n");

/** The newest tool results, one for each call of the last reply. */
export const resultsIn = ({ messages }: ModelRequest): ModelRequest["messages"] =>
  messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);

/** The first group of every match. */
export const captures = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map((match) => match[1] ?? "");

/** The bullets of each list that follows a heading, up to the next blank line. */
export const listsAfter = (text: string, heading: string): string =>
  text
    .split(heading)
    .slice(1)
    .map((rest) => rest.trimStart().split("\n\n", 1)[0])
    .join("\n");

/** The names in an `<available_skills>` menu, the layout that the Agent Skills standard suggests. */
export const namesInSkillTags = (text: string): string[] =>
  captures(text, /<skill>\s*<name>([^<\n]+)<\/name>\s*<description>/g);
