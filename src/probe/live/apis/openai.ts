// OpenAI's Chat Completions and Responses APIs, and the servers that imitate them.
import * as v from "valibot";
import { parseRow, rowsOf, textOf } from "../../../harness/transcript.ts";
import { type Api, Count, STUB, type Vendor } from "./api.ts";

const vendor: Vendor = {
  urlVariable: "OPENAI_BASE_URL",
  defaultUrl: "https://api.openai.com/v1",
  keyVariables: ["OPENAI_API_KEY"],
  basePath: "/v1",
  headers: ({ OPENAI_API_KEY: key, OPENAI_ORG_ID, OPENAI_PROJECT_ID }) => ({
    authorization: key && `Bearer ${key}`,
    "openai-organization": OPENAI_ORG_ID,
    "openai-project": OPENAI_PROJECT_ID,
  }),
};

const OWN_ENDINGS = ["stop", "tool_calls"];

const Call = v.looseObject({ id: v.string(), function: v.looseObject({ name: v.string(), arguments: v.string() }) });
const Completion = v.object({
  choices: v.tupleWithRest(
    [v.object({ message: v.looseObject({ tool_calls: v.nullish(v.array(Call), []) }), finish_reason: v.string() })],
    v.unknown(),
  ),
  usage: v.nullish(v.object({ prompt_tokens: Count, completion_tokens: Count }), {} as never),
});

export const chatCompletions: Api = {
  id: "openai-chat",
  path: /^\/v1\/chat\/completions(?:\?|$)/,
  vendor,

  read(reply, request) {
    const { choices, usage } = v.parse(Completion, reply);
    const [{ message, finish_reason }] = choices;
    const results = message.tool_calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: STUB }));
    return {
      calls: message.tool_calls.map(({ function: call }) => ({
        name: call.name,
        input: parseRow(call.arguments) ?? {},
      })),
      cutShortBy: message.refusal ? "refusal" : OWN_ENDINGS.includes(finish_reason) ? undefined : finish_reason,
      usage: { input: usage.prompt_tokens, output: usage.completion_tokens },
      next: { ...request, messages: [...rowsOf(request.messages), message, ...results] },
    };
  },
};

const Response = v.object({
  status: v.string(),
  output: v.array(v.looseObject({ type: v.string() })),
  usage: v.nullish(v.object({ input_tokens: Count, output_tokens: Count }), {} as never),
});

export const responses: Api = {
  id: "openai-responses",
  path: /^\/v1\/responses(?:\?|$)/,
  vendor,

  read(reply, request) {
    const { status, output, usage } = v.parse(Response, reply);
    const calls = output.filter(({ type }) => type === "function_call" || type === "custom_tool_call");
    const results = calls.map(({ type, call_id }) => ({ type: `${type}_output`, call_id, output: STUB }));
    // Any other call is one that the harness would have to answer in a shape of its own.
    const unanswerable = output.find((item) => item.execution === "client" || item.type === "local_shell_call");
    return {
      calls: calls.map((call) => ({
        name: textOf(call.name),
        input: call.type === "function_call" ? (parseRow(textOf(call.arguments)) ?? {}) : textOf(call.input),
      })),
      cutShortBy: status === "completed" ? unanswerable?.type : status,
      usage: { input: usage.input_tokens, output: usage.output_tokens },
      next: { ...request, input: [...rowsOf(request.input), ...output, ...results] },
    };
  },
};
