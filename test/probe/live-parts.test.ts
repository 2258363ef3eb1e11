import { expect, test } from "vitest";
import { anthropic } from "../../src/probe/live/apis/anthropic.ts";
import { chatCompletions, responses } from "../../src/probe/live/apis/openai.ts";
import { Endpoint } from "../../src/probe/live/endpoint.ts";
import { differenceOf, rateOf } from "../../src/probe/live/rates.ts";
import { KEY, userEndpoint } from "./live-support.ts";

const CALL = { name: "skill", input: { name: "pruning" } };
const ask = (endpoint: Endpoint, path: string, body = {}, headers = {}) =>
  endpoint.ask({ path, headers, body }, body, new AbortController().signal);
const rounded = ({ low, high }) => [low, high].map((bound) => Number(bound.toFixed(4)));

test("intervals agree with the worked examples in Newcombe's two papers of 1998", () => {
  expect(rounded(rateOf(81, 263) as any)).toEqual([0.2553, 0.3662]);
  expect(rounded(rateOf(0, 20) as any)).toEqual([0, 0.1611]);
  expect(rounded(differenceOf(rateOf(56, 70) as any, rateOf(48, 80) as any))).toEqual([0.0524, 0.3339]);
});

test("Chat Completions: a bearer key, and a tool message for each call", async () => {
  const { env, requests } = await userEndpoint(() => [CALL]);
  const { calls, next } = await ask(new Endpoint(chatCompletions, env), "/v1/chat/completions", { messages: [] });
  expect(requests[0]).toMatchObject({ url: "/v1/chat/completions", headers: { authorization: `Bearer ${KEY}` } });
  expect(requests[0].headers["x-api-key"]).toBeUndefined();
  expect(calls).toEqual([CALL]);
  expect(next.messages).toMatchObject([{ tool_calls: [{ id: "call0" }] }, { role: "tool", tool_call_id: "call0" }]);
});

test("Responses: reasoning goes back, with an output of its own type for each call", async () => {
  const script = { name: "exec", input: "text(1)" };
  const { env } = await userEndpoint(() => [CALL, script]);
  const { calls, next } = await ask(new Endpoint(responses, env), "/v1/responses", { input: [] });
  expect(calls).toEqual([CALL, script]);
  expect(next.input).toMatchObject([
    { type: "reasoning", encrypted_content: "sealed" },
    { type: "function_call" },
    { type: "custom_tool_call" },
    { type: "function_call_output", call_id: "call0" },
    { type: "custom_tool_call_output", call_id: "call1" },
  ]);
});

test("a gateway's path, query and token are used, with the harness's version but not its dummy key", async () => {
  const { url, requests } = await userEndpoint(() => []);
  const endpoint = new Endpoint(anthropic, {
    ANTHROPIC_BASE_URL: `${url}/gateway/?team=7`,
    ANTHROPIC_AUTH_TOKEN: `${KEY}\n`,
  });
  const sent = { "anthropic-version": "2026-10-21", "anthropic-beta": "a,b" };
  await ask(endpoint, "/v1/messages?beta=true", {}, { ...sent, "x-api-key": "dummy" });
  expect(endpoint.address).toBe(`${url}/gateway`);
  expect(requests[0].url).toBe("/gateway/v1/messages?beta=true&team=7");
  expect(requests[0].headers).toMatchObject({ ...sent, authorization: `Bearer ${KEY}` });
  expect(requests[0].headers["x-api-key"]).toBeUndefined();
});

test("a server of one's own needs no key", async () => {
  const { url, requests } = await userEndpoint(() => []);
  await ask(new Endpoint(chatCompletions, { OPENAI_BASE_URL: `${url}/v1` }), "/v1/chat/completions");
  expect(requests[0].headers.authorization).toBeUndefined();
});

test.each([
  [{ OPENAI_API_KEY: KEY }, "--live needs your key in ANTHROPIC_API_KEY, or your own server in ANTHROPIC_BASE_URL"],
  [{ ANTHROPIC_API_KEY: `“${KEY}”` }, "ANTHROPIC_API_KEY holds a character that no key has"],
  [{ ANTHROPIC_BASE_URL: "localhost:8080" }, "ANTHROPIC_BASE_URL must be an http or https URL"],
  [{ ANTHROPIC_BASE_URL: `http://me:${KEY}@127.0.0.1` }, "no user name or password"],
])("refuses %j before anything is sent", (env, message) => {
  expect(() => new Endpoint(anthropic, env)).toThrow(message);
});
