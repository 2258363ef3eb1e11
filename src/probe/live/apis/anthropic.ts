// Anthropic's Messages API.
import * as v from "valibot";
import { rowOf, rowsOf, textOf } from "../../../harness/transcript.ts";
import { type Api, Count, STUB } from "./api.ts";

const FIRST_VERSION = "2023-06-01";
const OWN_ENDINGS = ["end_turn", "tool_use", "stop_sequence"];

const Reply = v.object({
  content: v.array(v.looseObject({ type: v.string() })),
  stop_reason: v.string(),
  usage: v.nullish(
    v.object({
      input_tokens: Count,
      cache_creation_input_tokens: Count,
      cache_read_input_tokens: Count,
      output_tokens: Count,
    }),
    {} as never,
  ),
});

export const anthropic: Api = {
  id: "anthropic",
  path: /^\/v1\/messages(?:\?|$)/,
  vendor: {
    urlVariable: "ANTHROPIC_BASE_URL",
    defaultUrl: "https://api.anthropic.com",
    keyVariables: ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY"],
    basePath: "",
    headers: ({ ANTHROPIC_AUTH_TOKEN: token, ANTHROPIC_API_KEY: key }, sent) => ({
      // The body was built for the version and the betas that the harness named.
      "anthropic-version": textOf(sent["anthropic-version"]) || FIRST_VERSION,
      "anthropic-beta": textOf(sent["anthropic-beta"]),
      ...(token ? { authorization: `Bearer ${token}` } : { "x-api-key": key }),
    }),
  },

  read(reply, request) {
    const { content, stop_reason, usage } = v.parse(Reply, reply);
    const uses = content.filter(({ type }) => type === "tool_use");
    const results = uses.map(({ id }) => ({ type: "tool_result", tool_use_id: id, content: STUB }));
    // Thinking blocks must go back unchanged.
    const added = [
      { role: "assistant", content },
      { role: "user", content: results },
    ];
    return {
      calls: uses.map(({ name, input }) => ({ name: textOf(name), input: rowOf(input) })),
      cutShortBy: OWN_ENDINGS.includes(stop_reason) ? undefined : stop_reason,
      usage: {
        input: usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens,
        output: usage.output_tokens,
      },
      next: { ...request, messages: [...rowsOf(request.messages), ...added] },
    };
  },
};
